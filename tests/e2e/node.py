"""A node that takes blocks apart with its own code. It stands in for those that cannot be installed."""

import base64
import io
import json
import os
import struct
import threading
from http.server import BaseHTTPRequestHandler
from typing import Any, Callable

from tests.e2e.coins import sha256d
from tests.e2e.pool import Server

SCRIPTS = {"ours": "0014" + "11" * 20, "theirs": "76a914" + "22" * 20 + "88ac"}


class NodeError(Exception):
    """Its arguments are a code and a message."""


def merkle_root(leaves: list[bytes]) -> bytes:
    while len(leaves) > 1:
        leaves = [sha256d(leaves[i] + leaves[min(i + 1, len(leaves) - 1)]) for i in range(0, len(leaves), 2)]
    return leaves[0]


def made_up_transactions(count: int, size: int = 250) -> list[dict[str, str]]:
    return [
        {"data": os.urandom(size).hex(), "txid": (id := os.urandom(32).hex()), "hash": id}
        for _ in range(count)
    ]


class Block:
    def __init__(self, data: bytes) -> None:
        self.stream = stream = io.BytesIO(data)
        self.header, self.count, self.version = stream.read(80), self.size(), stream.read(4)
        has_witness = data[stream.tell()] == 0
        start = stream.seek(2 * has_witness, os.SEEK_CUR)
        assert stream.read(37) == b"\1" + bytes(32) + b"\xff" * 4
        self.script, _ = stream.read(self.size()), stream.read(4)
        self.outputs = [
            (int.from_bytes(stream.read(8), "little"), stream.read(self.size()).hex())
            for _ in range(self.size())
        ]
        middle = data[start : stream.tell()]
        self.witness = stream.read(34 * has_witness)
        start = stream.tell()
        stream.read(4)
        self.payload = stream.read(self.size()) if self.version[2:] != bytes(2) else b""
        self.coinbase_id = sha256d(self.version + middle + data[start : stream.tell()])
        self.rest = stream.read().hex()

    def size(self) -> int:
        first = self.stream.read(1)[0]
        return (
            first if first < 0xFD else int.from_bytes(self.stream.read(2 if first == 0xFD else 4), "little")
        )

    def fits(self, template: dict[str, Any]) -> bool:
        transactions = template["transactions"]
        root = merkle_root([self.coinbase_id] + [bytes.fromhex(t["txid"])[::-1] for t in transactions])
        start = struct.pack("<I", template["version"]) + bytes.fromhex(template["previousblockhash"])[::-1]
        header = start + root + struct.pack("<II", template["curtime"], int(template["bits"], 16))
        rest = "".join(t["data"] for t in transactions) + (
            "01" + template["mweb"] if "mweb" in template else ""
        )
        return (
            (self.header[:76], self.count, self.rest) == (header, len(transactions) + 1, rest)
            and sum(amount for amount, _ in self.outputs) == template["coinbasevalue"]
            and sha256d(self.header)[::-1].hex() <= template["target"]
        )


class Node(Server):
    """A test changes its manners by replacing entries of `methods`, which may return a whole HTTP reply."""

    def __init__(self, **template: Any) -> None:
        self.template: dict[str, Any] = {
            "version": 0x20000000,
            "curtime": 1800000000,
            "height": 1000,
            "transactions": [],
        }
        self.template |= {"coinbasevalue": 5000, "previousblockhash": os.urandom(32).hex()}
        self.template |= {"bits": "1f00ffff", "target": "0000ffff".ljust(64, "0"), **template}
        self.login = "rpc:correct-horse"
        self.calls: list[tuple[str, list[Any]]] = []
        self.blocks: list[Block] = []
        self.changed = threading.Condition()
        self.methods: dict[str, Callable[..., Any]] = {
            "getblocktemplate": self.get_template,
            "validateaddress": lambda address: {
                "isvalid": address in SCRIPTS,
                "scriptPubKey": SCRIPTS.get(address),
            },
            "submitblock": self.submit,
        }
        super().__init__()
        self.url = f"http://{self.address}"

    def advance(self, **changes: Any) -> None:
        with self.changed:
            parent = os.urandom(32).hex()
            self.template = self.template | {"previousblockhash": parent, **changes}
            if "longpollid" in self.template:
                self.template["longpollid"] = parent
            self.changed.notify_all()

    def get_template(self, request: dict[str, Any]) -> dict[str, Any]:
        if "segwit" not in request["rules"]:
            raise NodeError(-8, "the segwit rule is required")
        with self.changed:
            while request.get("longpollid", "") == self.template.get("longpollid"):
                self.changed.wait()
            return self.template

    def submit(self, data: str, *_: Any) -> Any:
        block = Block(bytes.fromhex(data))
        if not block.fits(self.template):
            return "bad-block"
        self.blocks.append(block)
        self.advance(height=self.template["height"] + 1)
        return None

    def reply(self, request: dict[str, Any]) -> bytes:
        self.calls.append((request["method"], request["params"]))
        try:
            if request["method"] not in self.methods:
                raise NodeError(-32601, "Method not found")
            status, result, error = 200, self.methods[request["method"]](*request["params"]), None
        except NodeError as fault:
            status, result, error = 500, None, dict(zip(("code", "message"), fault.args))
        if isinstance(result, bytes):
            return result
        return f"HTTP/1.0 {status} \r\n\r\n{json.dumps({'result': result, 'error': error, 'id': 1})}".encode()

    def serve(self, connection: Any) -> None:
        node = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                is_known = (
                    self.headers["Authorization"] == "Basic " + base64.b64encode(node.login.encode()).decode()
                )
                self.wfile.write(node.reply(request) if is_known else b"HTTP/1.0 401 \r\n\r\n")

        Handler(connection, ("127.0.0.1", 0), self)  # type: ignore[arg-type]

    def calls_of(self, method: str) -> list[list[Any]]:
        return [parameters for name, parameters in self.calls if name == method]
