"""Times one x11 header in libhashlode and in npm's foundation-multi-hashing, in turns."""

import argparse
import subprocess
from pathlib import Path

SCRIPT = """
const hash = require(process.argv[1]).x11, header = Buffer.alloc(80);
let best = Infinity;
for (let run = 0; run < 2000; run++) {
  const start = process.hrtime.bigint();
  for (let i = 0; i < 8; i++) header[76] = i, hash(header);
  best = Math.min(best, Number(process.hrtime.bigint() - start) / 8);
}
console.log(best);
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench_library", type=Path, help="built by the CMake target of that name")
    parser.add_argument("module", type=Path, help="the folder of foundation-multi-hashing")
    arguments = parser.parse_args()
    ours, theirs = [], []
    for _ in range(3):
        table = subprocess.check_output([arguments.bench_library, "cpu", "x11"], text=True)
        ours.append(float(table.splitlines()[-1].split("|")[2]))
        theirs.append(float(subprocess.check_output(["node", "-e", SCRIPT, arguments.module.resolve()])))
    print(f"hashlode {min(ours):.0f} ns, npm {min(theirs):.0f} ns: {min(ours) / min(theirs):.2f} of its time")


if __name__ == "__main__":
    main()
