"""Predicts each stage's time on an H100 from its machine code. It needs cuobjdump and nvdisasm, but no GPU.

    python3 -m bench.instructions build [STAGE_BYTES...]
"""

import sys
from collections import Counter
from pathlib import Path

from bench import sass

# What the 132 multiprocessors get through in a nanosecond, at 1980 MHz.
LIMITS = {
    pipe: lanes * 132 * 1.98 for pipe, lanes in dict(alu=64, multiplier=64, shared=32, issue=128).items()
}
HEADINGS = "| Stage | ALU | Multiplier | Shared loads | All | Bank conflicts | Bound by | Floor, ns |"
CORE_STAGES = (
    "blake512_resume_80 blake512_64 bmw512_64 groestl512_64 skein512_64 jh512_64 keccak512_64 luffa512_64 "
    "cubehash512_64 shavite512_64 simd512_64 echo512_64 heavy_filter_84 streebog512_80 "
    "streebog256_reversed_64"
).split()


def count(build: Path, stage: str, kernel: str = "any_step") -> Counter[str]:
    """For the image with the most tables."""
    image = max(build.glob(f"generated/kernels/{stage}.*.fatbin"))
    return sass.count(sass.disassemble(image, kernel))


def floor(slots: Counter[str]) -> tuple[float, str]:
    return max((slots[pipe] / limit, pipe) for pipe, limit in LIMITS.items())


def row(stage: str, slots: Counter[str]) -> str:
    nanoseconds, pipe = floor(slots)
    counts = " | ".join(f"{slots[pipe]:,}" for pipe in [*LIMITS, "conflicts"])
    return f"| {stage} | {counts} | {pipe} | {nanoseconds:.3f} |"


if __name__ == "__main__":
    print(HEADINGS, "|---" * 8 + "|", sep="\n")
    for name in sys.argv[2:] or CORE_STAGES:
        print(row(name, count(Path(sys.argv[1]), name)))
