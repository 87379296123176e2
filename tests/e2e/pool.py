"""A Stratum pool that rebuilds every header with its own code, and can be told to misbehave."""

import contextlib
import itertools
import json
import os
import socket
import ssl
import struct
import threading
import time
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Callable, Optional

from tests.e2e.coins import COINS, swap_words
from tests.e2e.harness import wait_until

Message = dict[str, Any]
VERSION = 0x20000000


@dataclass
class Job:
    notify: list[Any]
    extranonce1: bytes
    extranonce2_size: int
    target: int
    claim: bytes
    is_void: bool = False


@dataclass
class Share:
    parameters: list[str]
    verdict: str  # accepted, stale, or what was wrong with it
    header: bytes = b""


class Server:
    """Listens on loopback, and serves each connection in a thread."""

    def __init__(self, host: str = "127.0.0.1", port: int = 0) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.listener = socket.create_server((host, port), family=family)
        self.port: int = self.listener.getsockname()[1]
        self.address = f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self.attend, args=self.listener.accept()[:1], daemon=True).start()

    def attend(self, connection: socket.socket) -> None:
        with contextlib.suppress(OSError), connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.serve(connection)

    def serve(self, connection: socket.socket) -> None:
        raise NotImplementedError

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()


class Client:
    """One miner's connection."""

    def __init__(self, pool: "Pool", connection: socket.socket) -> None:
        self.pool, self.connection = pool, connection
        self.lock = threading.RLock()
        self.extranonce1, self.extranonce2_size = os.urandom(4), pool.extranonce2_size
        self.target = self.version_mask = 0
        self.jobs: dict[str, Job] = {}
        self.parent = os.urandom(32).hex()
        self.is_open = True

    def write(self, data: bytes) -> None:
        with self.lock, contextlib.suppress(OSError):
            self.connection.sendall(data)

    def send(self, **message: Any) -> None:
        self.write(json.dumps(message).encode() + b"\n")

    def call(self, method: str, *parameters: Any, id: Any = None) -> None:
        self.send(id=id, method=method, params=parameters)

    def answer(self, request: Message, result: Any, error: Any = None) -> None:
        self.send(id=request["id"], result=result, error=error)

    def set_work(self, hashes: float) -> None:
        """Sets the difficulty at which a share takes about this many hashes."""
        difficulty = hashes / 2**32 * self.pool.factor
        self.target = int((0xFFFF << 208) * Fraction(self.pool.factor) / Fraction(difficulty))
        self.call("mining.set_difficulty", difficulty)

    def set_extranonce(self, size: int) -> None:
        self.extranonce1, self.extranonce2_size = os.urandom(5), size
        self.call("mining.set_extranonce", self.extranonce1.hex(), size)

    def notify(
        self, clean: bool = True, coinbase: int = 60, branches: int = 3, bits: str = "1a00ffff"
    ) -> str:
        with self.lock:
            if clean:
                self.parent = os.urandom(32).hex()
                for job in self.jobs.values():
                    job.is_void = True
            name = f"{next(self.pool.job_numbers):x}"
            notify: list[Any] = [name, self.parent, os.urandom(50).hex(), os.urandom(coinbase).hex()]
            notify += [[os.urandom(32).hex() for _ in range(branches)], f"{VERSION:08x}", bits]
            notify += [f"{int(time.time()):08x}", clean, *(["0123", "0200"] * self.pool.coin.has_vote)]
            claim = os.urandom(32 * self.pool.coin.has_claim)
            self.jobs[name] = Job(notify, self.extranonce1, self.extranonce2_size, self.target, claim)
            self.call("mining.notify", *notify[:2], *[claim.hex()] * bool(claim), *notify[2:])
            return name

    def rebuild(self, job: Job, parameters: list[str]) -> bytes:
        coin = self.pool.coin
        _, parent, start, end, branches, _, bits, job_time = job.notify[:8]
        extranonce2, ntime, nonce, *rest = map(bytes.fromhex, parameters[2:])
        if not coin.sends_header_order:
            ntime, nonce = ntime[::-1], nonce[::-1]
        if len(extranonce2) != job.extranonce2_size or ntime[::-1].hex() != job_time or len(nonce) != 4:
            raise ValueError
        if len(rest) != int(coin.has_vote or self.version_mask != 0):
            raise ValueError
        rolled = int.from_bytes(rest[0], "big") if self.version_mask else 0
        version = VERSION & ~self.version_mask | rolled & self.version_mask
        root = coin.tree(bytes.fromhex(start) + job.extranonce1 + extranonce2 + bytes.fromhex(end))
        for branch in branches:
            root = coin.join(root, bytes.fromhex(branch))
        header = struct.pack("<I", version) + swap_words(bytes.fromhex(parent)) + root
        header += swap_words(job.claim) + ntime + bytes.fromhex(bits)[::-1] + nonce
        return header + rest[0][::-1] + bytes.fromhex(job.notify[9])[::-1] if coin.has_vote else header

    def judge(self, parameters: list[str]) -> Share:
        try:
            job = self.jobs[parameters[1]]
            header = self.rebuild(job, parameters)
        except (KeyError, ValueError):
            return Share(parameters, "malformed share")
        if header in self.pool.headers:
            return Share(parameters, "duplicate share", header)
        self.pool.headers.add(header)
        if not self.pool.coin.meets(header, self.target if self.pool.raises_at_once else job.target):
            return Share(parameters, "low difficulty share", header)
        return Share(parameters, "stale" if job.is_void else "accepted", header)

    def hang_up(self, reset: bool = False) -> None:
        with contextlib.suppress(OSError):
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
            socket.socket.shutdown(self.connection, socket.SHUT_RD if reset else socket.SHUT_RDWR)


class Pool(Server):
    """A test changes its manners by replacing entries of `handlers`."""

    def __init__(
        self,
        algorithm: str = "sha256d",
        work: float = 2**17,
        extranonce2_size: int = 4,
        tls: Optional[ssl.SSLContext] = None,
        host: str = "127.0.0.1",
        port: int = 0,
    ) -> None:
        self.coin, self.work, self.extranonce2_size, self.tls = COINS[algorithm], work, extranonce2_size, tls
        self.factor: float = self.coin.factor
        self.raises_at_once = False
        self.job_numbers = itertools.count(1)
        self.clients: list[Client] = []
        self.messages: list[Message] = []
        self.shares: list[Share] = []
        self.headers: set[bytes] = set()
        self.handlers: dict[str, Callable[[Client, Message], object]] = {
            "mining.subscribe": self.subscribe,
            "mining.authorize": self.authorize,
            "mining.submit": self.submit,
        }
        super().__init__(host, port)
        self.url = f"stratum+{'ssl' if tls else 'tcp'}://{self.address}"

    def subscribe(self, client: Client, request: Message) -> None:
        client.answer(request, [[["mining.notify", "1"]], client.extranonce1.hex(), client.extranonce2_size])

    def authorize(self, client: Client, request: Message) -> None:
        with client.lock:
            client.answer(request, True)
            client.set_work(self.work)
            client.notify()

    def submit(self, client: Client, request: Message) -> None:
        share = client.judge(request["params"])
        self.shares.append(share)
        is_good = share.verdict == "accepted"
        client.answer(request, is_good or None, None if is_good else [23, share.verdict, None])

    def serve(self, connection: socket.socket) -> None:
        if self.tls:
            connection = self.tls.wrap_socket(connection, server_side=True)
        client = Client(self, connection)
        self.clients.append(client)
        try:
            with connection, connection.makefile("rb") as lines:
                for line in itertools.takewhile(lambda line: line.endswith(b"\n"), lines):
                    message = json.loads(line)
                    self.messages.append(message)
                    self.handlers.get(message.get("method"), lambda *_: None)(client, message)
        finally:
            client.is_open = False

    def close(self) -> None:
        super().close()
        for client in self.clients:
            client.hang_up()

    @property
    def client(self) -> Client:
        return self.clients[-1]

    def calls(self, method: str) -> list[Any]:
        return [message["params"] for message in self.messages if message.get("method") == method]

    def accepted(self, job: Optional[str] = None) -> list[Share]:
        return [s for s in self.shares if s.verdict == "accepted" and job in (None, s.parameters[1])]

    def invalid(self) -> list[Share]:
        return [share for share in self.shares if share.verdict not in ("accepted", "stale")]

    def wait_for_shares(self, count: int = 3, job: Optional[str] = None) -> None:
        """Waits for that many more to be accepted."""
        goal = len(self.accepted(job)) + count
        wait_until(lambda: len(self.accepted(job)) >= goal, "accepted shares")
