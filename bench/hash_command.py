"""Times whole runs of `hashlode hash` on the CPU: python3 -m bench.hash_command build/hashlode [ALGORITHM...]

Prints milliseconds for 1, 16 and 1,000 headers, then nanoseconds a header and the peak memory for a million.
A million that would take more than one second is cut down to that.
"""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROWS = Path(__file__).resolve().parents[1] / "tests/data/pow.tsv"


def run(program: str, algorithm: str, header: str, count: int) -> tuple[float, float]:
    """Returns the processor's seconds, and the peak MiB."""
    with tempfile.TemporaryFile("w+") as lines:
        lines.writelines(f"{header[:72]}{number:08x}{header[80:]}\n" for number in range(count))
        lines.seek(0)
        command = [program, "hash", "-a", algorithm, "--backend", "cpu"]
        process = subprocess.Popen(command, stdin=lines, stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"{algorithm} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(program: str, names: list[str]) -> None:
    with ROWS.open() as file:
        headers = {row["algorithm"]: row["header_hex"] for row in csv.DictReader(file, delimiter="\t")}
    print("| Algorithm | 1, ms | 16, ms | 1,000, ms | 1,000,000, ns each | MiB |\n" + "|---" * 6 + "|")
    for name in names or sorted(headers):
        small = [run(program, name, headers[name], count)[0] for count in (1, 16, 1000)]
        large = int(min(1e6, 1000 / max(small[2] - small[0], 1e-3)))
        seconds, memory = run(program, name, headers[name], large)
        times = " | ".join(f"{each * 1e3:.0f}" for each in small)
        print(f"| {name} | {times} | {(seconds - small[0]) / large * 1e9:.0f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
