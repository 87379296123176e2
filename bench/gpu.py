"""Measures the four core algorithms on the first GPU, and prints their tables for docs/performance.md.

    python3 -m bench.gpu build [--seconds 30]
"""

import argparse
import json
import queue
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path
from typing import Any

from bench import instructions
from tests.e2e.harness import PATIENCE, Miner
from tests.e2e.pool import Client, Message, Pool

CARD = ["--backend", "cuda", "-d", "0"]
# MH/s on an H100: the best ccminer fork, and the target.
RATES = {"x11": (116.4, 233), "quark": (181, 362), "heavy": (360.3, 721), "gostd": (130.0, 390)}
# The stages that only some nonces go through, by their place in the output of --stages.
SHARES: dict[str, dict[int, float]] = {
    "quark": dict.fromkeys([2, 3, 6, 7, 10, 11], 0.5),
    "heavy": {1: 1 / 256},
}


def benchmark(program: Path, algorithm: str, seconds: float) -> tuple[Any, float]:
    """Returns the program's result, and the card's median power in watts while it ran."""
    query = [
        "nvidia-smi",
        "-i",
        "0",
        "--query-gpu=power.draw",
        "--format=csv,noheader,nounits",
        "-lms",
        "250",
    ]
    options = ["--benchmark", "--stages", "--json", "-q", "--time-limit", str(seconds), *CARD]
    with subprocess.Popen(query, stdout=subprocess.PIPE, text=True) as meter:
        try:
            result = json.loads(subprocess.check_output([program, "-a", algorithm, *options]))
        finally:
            meter.terminate()
        return result, statistics.median(map(float, meter.communicate()[0].split()))


def waits(program: Path, algorithm: str, rate: float) -> tuple[float, float]:
    """Seconds from the start to the first share, and the most from a new job to its first share."""
    pool = Pool(algorithm, work=rate / 200)
    arrivals: queue.Queue[tuple[str, float]] = queue.Queue()

    def accept(client: Client, request: Message) -> None:
        arrivals.put((request["params"][1], time.monotonic()))
        client.answer(request, True)

    def wait_for_share(job: str) -> float:
        start = time.monotonic()
        while (arrival := arrivals.get(timeout=PATIENCE))[0] != job:
            pass
        return arrival[1] - start

    pool.handlers["mining.submit"] = accept
    miner = Miner("-a", algorithm, "-o", pool.url, "-u", "bench", *CARD, program=program)
    first = wait_for_share("1")
    longest = max(wait_for_share(pool.clients[0].notify()) for _ in range(10))
    miner.stop()
    pool.close()
    return first, longest


def stage_rows(build: Path, algorithm: str, stages: list[Any], rows: dict[str, str]) -> Counter[str]:
    """Adds the stages that are new to `rows`, and returns the slots that the average nonce takes."""
    total: Counter[str] = Counter()
    for place, stage in enumerate(stages):
        name = f"{stage['name']}_{84 if algorithm == 'heavy' else 64 if place else 80}"
        share = SHARES.get(algorithm, {}).get(place, 1)
        is_last = place >= len(stages) - (2 if algorithm == "quark" else 1)
        slots = instructions.count(build, name, "last_step" if is_last else "any_step")
        total.update({pipe: round(count * share) for pipe, count in slots.items()})
        rows.setdefault(name, f"{instructions.row(name, slots)} {stage['ns_per_hash'] / share:.3f} |")
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--seconds", type=float, default=30)
    arguments = parser.parse_args()
    program = arguments.build.resolve() / "hashlode"
    rows: dict[str, str] = {}
    print(
        "| Algorithm | MH/s | Target | Best fork | Ratio | W | MH/J | Busiest pipe | First share | New job |"
    )
    print("|---" * 10 + "|")
    for algorithm, (fork, target) in RATES.items():
        result, watts = benchmark(program, algorithm, arguments.seconds)
        rate = result["hashes_per_second"] / 1e6
        floor, pipe = instructions.floor(stage_rows(arguments.build, algorithm, result["stages"], rows))
        first, longest = waits(program, algorithm, rate * 1e6)
        print(f"| {algorithm} | {rate:.1f} | {target} | {fork} | {rate / fork:.2f} | {watts:.0f} ", end="")
        print(f"| {rate / watts:.2f} | {pipe}, {floor * rate / 1e3:.0%} ", end="")
        print(f"| {first:.1f} s | {longest * 1e3:.0f} ms |", flush=True)
    print("", instructions.HEADINGS + " Measured, ns |", "|---" * 9 + "|", *rows.values(), sep="\n")


if __name__ == "__main__":
    main()
