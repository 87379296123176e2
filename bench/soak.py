"""Mines on the CPU at a pool that keeps misbehaving, and checks that nothing is lost, repeated or leaked.

python3 -m bench.soak build/hashlode [--minutes 10] [--seed 1] [--threads 1]
"""

import argparse
import math
import os
import random
import re
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Callable, Optional
from unittest import mock

from bench.findings import Findings, report
from tests.e2e.harness import Miner, wait_until
from tests.e2e.pool import Client, Pool

TIMEOUT = 2
FAULTS_PER_MINUTE = 50


def capture_jobs(client: Client, count: int) -> bytes:
    """What the pool would have sent for that many jobs."""
    with mock.patch.object(client, "write") as write:
        for _ in range(count):
            client.notify(clean=random.random() < 0.5)
    return b"".join(call.args[0] for call in write.call_args_list)


def split_line(client: Client) -> None:
    line = capture_jobs(client, 1)
    cuts = sorted(random.sample(range(len(line)), 8))
    for start, end in zip([0, *cuts], [*cuts, len(line)]):
        client.write(line[start:end])
        time.sleep(0.005)


def job_storm(client: Client) -> None:
    for _ in range(100):
        client.notify(clean=random.random() < 0.5)
        time.sleep(0.001)


def change_difficulty(client: Client) -> None:
    client.set_work(client.pool.work * 2 ** random.uniform(-2, 2))
    if random.random() < 0.5:
        client.notify(clean=False)


FAULTS: dict[str, Callable[[Client], object]] = {
    "reset": lambda client: client.hang_up(reset=True),
    "stall": lambda client: time.sleep(TIMEOUT + 0.5 if random.random() < 0.2 else 0.3),
    "split line": split_line,
    "merged lines": lambda client: client.write(capture_jobs(client, 5)),
    "garbage": lambda client: client.write(random.randbytes(random.randrange(5000)) + b"\n"),
    "job storm": job_storm,
    "difficulty": change_difficulty,
    "extranonce": lambda client: client.set_extranonce(random.choice([0, 1, 2, 4, 8, 16])),
}


def percentile(values: list[float], part: float) -> float:
    return sorted(values)[math.ceil(part * len(values)) - 1]


class Soak:
    def __init__(self, program: Path, threads: int) -> None:
        self.pool, self.threads = Pool(work=2**16), threads
        options = f"-a sha256d -u rig --backend cpu -t {threads} -D -T {TIMEOUT} -R 0.05 -o {self.pool.url}"
        self.miner = Miner(*options.split(), "--cpu-priority", 2, program=program)
        self.faults: Counter[str] = Counter()
        self.clean_jobs: dict[str, float] = {}  # when each was sent
        self.memory: list[int] = []
        self.descriptors: list[int] = []

    def recover(self) -> Client:
        """Returns a connection that has just brought a share."""

        def working_client() -> Optional[Client]:
            client = self.pool.client
            return client if client.is_open and self.pool.accepted(list(client.jobs or "-")[-1]) else None

        self.pool.wait_for_shares(1)
        return wait_until(working_client, "the miner to recover")

    def round(self) -> None:
        client, name = self.recover(), random.choice(list(FAULTS))
        for _ in range(2):
            sent_at = time.monotonic()
            self.clean_jobs[client.notify()] = sent_at
            time.sleep(0.1)
        self.memory.append(self.miner.memory_kib())
        self.descriptors.append(len(os.listdir(f"/proc/{self.miner.process.pid}/fd")))
        self.miner.records("threads"), self.miner.request("/metrics")
        with client.lock:  # which also holds back the pool's answers
            FAULTS[name](client)
        self.faults[name] += 1
        time.sleep(0.05)

    def delays(self) -> list[float]:
        """From sending each clean job until the last worker had it, in milliseconds."""
        starts: dict[str, list[float]] = {job: [] for job in self.clean_jobs}
        for job, at in re.findall(r"starts job (\w+) at ([\d.]+)", self.miner.log):
            starts.get(job, []).append(float(at))
        return [
            1e3 * (max(starts[job]) - sent_at) if len(starts[job]) == self.threads else math.inf
            for job, sent_at in self.clean_jobs.items()
        ]

    def findings(self, minutes: float) -> Findings:
        code, totals = self.miner.stop(), self.miner.totals()
        received = Counter(share.verdict for share in self.pool.shares)
        count = sum(self.faults.values())
        yield count >= FAULTS_PER_MINUTE * minutes, f"{count} faults: {dict(self.faults)}"
        is_clean = code == 0 and "Sanitizer" not in self.miner.log
        yield is_clean, f"exit {code}, {len(self.pool.clients)} connections"
        yield not self.pool.invalid(), f"the pool received {dict(received)}"
        lost_answers = [received["accepted"] - totals["accepted"], received["stale"] - totals["rejected"]]
        is_explained = min(lost_answers) >= 0 and sum(lost_answers) <= totals["unanswered"]
        yield is_explained and sum(totals.values()) == 2 * totals["found"], f"the miner counted {totals}"
        fifth = len(self.memory) // 5
        for name, samples, slack in (
            ("KiB resident", self.memory, 512),
            ("descriptors", self.descriptors, 0),
        ):
            early, late = (
                percentile(list(part), 0.5) for part in (samples[fifth : 2 * fifth], samples[-fifth:])
            )
            yield late <= early + slack, f"{name}: {early} in the second fifth, {late} in the last"
        delays = self.delays()
        median, tail = percentile(delays, 0.5), percentile(delays, 0.99)
        yield tail <= 20, f"{len(delays)} clean jobs: median {median:.1f} ms, 99th percentile {tail:.1f} ms"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    random.seed(options.seed)
    soak = Soak(options.program.resolve(), options.threads)
    end = time.monotonic() + 60 * options.minutes
    try:
        while time.monotonic() < end or sum(soak.faults.values()) < FAULTS_PER_MINUTE * options.minutes:
            soak.round()
        return report(soak.findings(options.minutes))
    finally:
        if soak.miner.stop() != 0:
            print(soak.miner.log[-5000:])


if __name__ == "__main__":
    sys.exit(main())
