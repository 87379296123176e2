"""Runs the real binary, and reads its log and its APIs as an operator's tools do."""

import atexit
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Callable, Optional, TypeVar, Union

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HASHLODE_BUILD", ROOT / "build")).resolve()
PATIENCE = 60  # in seconds; only a test that fails waits this long
PORTS_GIVEN: set[int] = set()

Result = TypeVar("Result")


def wait_until(look: Callable[[], Optional[Result]], what: str = "a condition") -> Result:
    deadline = time.monotonic() + PATIENCE
    while not (result := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.02)
    return result


def free_port() -> int:
    """Never the same one twice, as the first may not be in use yet."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
    if port in PORTS_GIVEN:
        return free_port()
    PORTS_GIVEN.add(port)
    return port


def read_to_end(connection: socket.socket) -> bytes:
    data = b""
    try:
        while piece := connection.recv(65536):
            data += piece
    except ConnectionResetError:
        pass
    return data


def parse_records(reply: bytes) -> list[dict[str, str]]:
    records = reply.decode().removesuffix("\0").split("|")[:-1]
    return [dict(field.split("=") for field in record.split(";")) for record in records]


class Miner:
    """A process, with both APIs on ports of its own."""

    def __init__(
        self, *arguments: Union[str, float, Path], program: Path, environment: Optional[dict[str, str]] = None
    ) -> None:
        self.api_port, self.http_port = free_port(), free_port()
        self.lines: list[str] = []
        self.process = subprocess.Popen(
            [program, "-b", str(self.api_port), "--http-bind", str(self.http_port), *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            env={**os.environ, **(environment or {})},
        )
        atexit.register(self.process.kill)
        self.reader = threading.Thread(target=self.read_log, daemon=True)
        self.reader.start()

    def read_log(self) -> None:
        assert self.process.stdout
        with self.process.stdout as log:
            for line in log:
                self.lines.append(line)

    @property
    def log(self) -> str:
        return "".join(self.lines)

    def wait_for(self, pattern: str, count: int = 1) -> None:
        def is_settled() -> bool:
            return not self.reader.is_alive() or len(re.findall(pattern, self.log)) >= count

        try:
            wait_until(is_settled)
        finally:
            assert len(re.findall(pattern, self.log)) >= count, f"no {pattern!r} in:\n{self.log[-3000:]}"

    def wait(self) -> int:
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.reader.join()

    def stop(self, signal_number: int = signal.SIGINT) -> int:
        self.process.send_signal(signal_number)
        return self.wait()

    def totals(self) -> dict[str, int]:
        """The counts of the closing summary: found, accepted, rejected, stale and unanswered."""
        line = re.findall(r"Summary: .*; (.*)", self.log)[-1].replace("shares ", "")
        return {name: int(count) for count, name in re.findall(r"(\d+) (\w+)", line)}

    def ask(self, request: bytes, source: str = "127.0.0.1") -> bytes:
        with socket.create_connection(("127.0.0.1", self.api_port), PATIENCE, (source, 0)) as connection:
            connection.sendall(request)
            return read_to_end(connection)

    def records(self, command: str) -> list[dict[str, str]]:
        return parse_records(self.ask(command.encode() + b"\n"))

    def request(self, path: str, method: str = "GET", token: Optional[str] = None) -> tuple[int, str]:
        connection = http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=PATIENCE)
        try:
            connection.request(method, path, headers={"Authorization": f"Bearer {token}"} if token else {})
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def summary(self) -> Any:
        return json.loads(self.request("/api/v1/summary")[1])

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory_kib(self, field: str = "VmRSS") -> int:
        return int(re.findall(field + r":\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0])
