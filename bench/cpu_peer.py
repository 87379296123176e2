"""Times hashlode and cpuminer-opt in turn, offline, and prints the ratios, worst first.

For an algorithm that the peer lacks or hashes wrongly, the ratio is to hashlode's scalar code.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import time
from functools import partial
from typing import Callable

# cpuminer-opt 26.1 lacks these, or gives wrong hashes for them with AVX2 (blake, deep and sha256t),
# or hangs in its benchmark (x11evo).
WITHOUT_PEER = set(
    "bastion blake bmw deep fresh fugue256 gostd heavy luffa mjollnir s3 sha256q sha256t sha3t x11evo".split()
)
PEER_NAMES = {
    "bitcore": "timetravel10",
    "hsr": "x13sm3",
    "lyra2": "lyra2re",
    "lyra2v2": "lyra2rev2",
    "lyra2v3": "lyra2rev3",
    "penta": "pentablake",
    "sib": "x11gost",
    "whirlcoin": "whirlpool",
}
# The peer times these in the order that a header of zeros gives, so hashlode is given the same functions.
X16 = """blake512 bmw512 groestl512 jh512 keccak512 skein512 luffa512 cubehash512 shavite512 simd512 echo512
hamsi512 fugue512 shabal512 whirlpool sha512""".split()
PEER_ORDERS = {"x16r": "0" * 16, "x16rv2": "0" * 16, "x16rt": "FE17C8172501B98C"}
THREAD_RATE = re.compile(r"Thread (\d+), CPU \S+: ([\d.]+) (\w?)h/s")
PREFIXES = {"": 1, "k": 1e3, "M": 1e6, "G": 1e9}
PEER_SCANS = 3  # the first two size the third, which takes a second

Timer = Callable[[str, int], float]


def spelled_out(algorithm: str) -> str:
    names = [X16[int(digit, 16)] for digit in PEER_ORDERS.get(algorithm, "")]
    return "chain:" + ",".join(names) if names else algorithm


def time_hashlode(program: str, backend: str, algorithm: str, threads: int) -> float:
    command = [
        program,
        "-a",
        spelled_out(algorithm),
        "--benchmark",
        "--json",
        "--time-limit",
        "1",
        "--backend",
        backend,
    ]
    command += ["-t", str(threads), "--cpu-priority", "2"]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return float(json.loads(output)["hashes_per_second"])


def time_peer(program: str, algorithm: str, threads: int) -> float:
    command = [program, "-a", PEER_NAMES.get(algorithm, algorithm), "--benchmark", "--hash-meter", "-s", "1"]
    command += ["-t", str(threads), "--cpu-priority", "2", "--cpu-affinity", "0", "--time-limit", "20"]
    scans: list[list[float]] = [[] for _ in range(threads)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as peer:
        for match in filter(None, map(THREAD_RATE.search, peer.stdout or [])):
            scans[int(match[1])].append(float(match[2]) * PREFIXES[match[3]])
            if min(map(len, scans)) == PEER_SCANS:
                peer.kill()
                return sum(rates[-1] for rates in scans)
    raise SystemExit(f"{program} reported no rate for {algorithm}")


def undisturbed(timer: Timer, algorithm: str, threads: int) -> float:
    """The rate, corrected for the time that other programs took from the threads."""
    before, start = os.times(), time.monotonic()
    rate = timer(algorithm, threads)
    after, seconds = os.times(), time.monotonic() - start
    used = after.children_user + after.children_system - before.children_user - before.children_system
    share = used / (seconds * threads)
    return rate if share > 0.9 else rate / share


def compare(ours: Timer, theirs: Timer, names: list[str], threads: int, repeats: int, title: str) -> None:
    rows = []
    for name in names:
        turns = [[undisturbed(timer, name, threads) for timer in (ours, theirs)] for _ in range(repeats)]
        our_rate, their_rate = (statistics.median(turn[i] for turn in turns) for i in range(2))
        rows.append((our_rate / their_rate, name, our_rate, their_rate))
        print(f"{name}: {our_rate:.0f} and {their_rate:.0f} H/s", file=sys.stderr)
    if rows:
        print(f"| Algorithm | hashlode, kH/s | {title}, kH/s | Ratio |\n|---|---|---|---|")
        for ratio, name, our_rate, their_rate in sorted(rows):
            print(f"| {name} | {our_rate / 1e3:.1f} | {their_rate / 1e3:.1f} | {ratio:.2f} |")
        print(f"\nGeometric mean: {statistics.geometric_mean(row[0] for row in rows):.2f}\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the path of a cpuminer-opt binary")
    parser.add_argument("algorithms", nargs="*", help="all by default")
    parser.add_argument("--hashlode", default="build/hashlode")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_intermixed_args()
    listing = subprocess.run([options.hashlode, "algorithms"], check=True, capture_output=True, text=True)
    names = options.algorithms or re.findall(r"^(\S+) +\d+-byte header", listing.stdout, re.MULTILINE)
    ours = partial(time_hashlode, options.hashlode, options.backend)
    scalar = partial(time_hashlode, options.hashlode, "scalar")
    shared = [name for name in names if name not in WITHOUT_PEER]
    compare(ours, partial(time_peer, options.peer), shared, options.threads, options.repeats, "cpuminer-opt")
    compare(ours, scalar, sorted(set(names) & WITHOUT_PEER), options.threads, options.repeats, "scalar")


if __name__ == "__main__":
    main()
