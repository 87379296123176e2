"""What large templates, jobs and config files cost, how quickly larger ones are refused, and how long Ctrl-C
takes. Times are those of the thread that does the parsing.

    python3 -m bench.limits build/hashlode
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

from bench.findings import Findings, report
from tests.e2e.harness import Miner, wait_until
from tests.e2e.node import Node, made_up_transactions
from tests.e2e.pool import Pool

PROGRAM = Path(sys.argv[1]).resolve()
Cost = tuple[float, float]  # in milliseconds and MiB


def start(*options: str) -> Miner:
    return Miner("-a", "sha256d", "--backend", "cpu", "-t", 1, "-u", "rpc", *options, program=PROGRAM)


def cost_so_far(miner: Miner) -> Cost:
    nanoseconds = int(Path(f"/proc/{miner.process.pid}/schedstat").read_text().split()[0])
    cost = nanoseconds / 1e6, miner.memory_kib("VmHWM") / 1024
    miner.stop()
    return cost


def template_cost(transactions: int) -> Cost:
    """From the template to the submitted block."""
    node = Node(transactions=made_up_transactions(transactions))
    node.methods["submitblock"] = lambda _: node.advance(transactions=[], target="0" * 64)
    miner = start("-o", node.url, "-O", node.login, "--coinbase-addr", "ours", "-s", "999")
    miner.wait_for("accepted: ")
    return cost_so_far(miner)


def job_cost(line_bytes: int) -> Cost:
    pool = Pool(work=2**60)
    miner = start("-o", pool.url)
    miner.wait_for("block.*diff")
    pool.client.notify(coinbase=line_bytes // 2)
    miner.wait_for("block.*diff", 2)
    return cost_so_far(miner)


def config_cost(file_bytes: int) -> Cost:
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump({f"key{number:08}": 1 for number in range(file_bytes // 18)}, file)
        file.flush()
        miner = start("-c", file.name, "--demo")
        miner.wait_for("HTTP server on")
        return cost_so_far(miner)


def growth(what: str, measure: Callable[[int], Cost], size: int) -> tuple[bool, str]:
    """Four times the size may cost up to eight times as much, where a quadratic would cost sixteen."""
    sizes = (0, size // 4, size)
    empty, small, large = costs = [min(measure(amount) for _ in range(3)) for amount in sizes]
    is_linear = all(large[i] - empty[i] <= 8 * max(small[i] - empty[i], 1) for i in (0, 1))
    figures = [f"{amount}: {cost[0]:.0f} ms, {cost[1]:.0f} MiB" for amount, cost in zip(sizes, costs)]
    return is_linear, f"{what}: {'; '.join(figures)}"


def refusal(what: str, miner: Miner) -> tuple[bool, str]:
    began_at = time.monotonic()
    code = miner.wait()
    seconds = time.monotonic() - began_at
    return (
        code != 0 and "the limit" in miner.log and seconds < 1,
        f"{what}: exit {code} after {seconds:.2f} s",
    )


def findings() -> Findings:
    yield growth("transactions of 250 bytes", template_cost, 40_000)
    yield growth("bytes in a Stratum line", job_cost, 4_000_000)
    yield growth("bytes in a config file", config_cost, 1_000_000)

    pool, node = Pool(), Node()
    pool.handlers["mining.subscribe"] = lambda client, _: client.write(b" " * 2**23)
    node.methods["getwork"] = lambda: b"HTTP/1.0 200 \r\n\r\n" + b" " * 2**27
    yield refusal("a line of 8 MiB", start("-o", pool.url, "-r", "0"))
    yield refusal("a reply of 128 MiB", start("-o", node.url, "-O", node.login, "-r", "0"))
    yield refusal("an endless config file", start("-c", "/dev/zero"))

    for manner in ("answers", "is mute"):
        pool = Pool()
        if manner == "is mute":
            del pool.handlers["mining.submit"]
        miner = start("-o", pool.url)
        wait_until(lambda: pool.calls("mining.submit"))
        began_at = time.monotonic()
        code = miner.stop()
        seconds = time.monotonic() - began_at
        yield code == 0 and seconds < 1, f"Ctrl-C at a pool that {manner}: {seconds:.2f} s"


if __name__ == "__main__":
    sys.exit(report(findings()))
