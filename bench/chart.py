"""Draws the README's chart from the first table of docs/performance.md: python3 -m bench.chart"""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
ROW = re.compile(r"^\| (\w+)(?: †)? \| ([\d.]+) \| \d+ \| ([\d.]+) \| ([\d.]+) \|", re.MULTILINE)
LEFT, WIDTH, BAR, TOP = 70, 440, 18, 44


def bar(y: int, length: float, colour: str, label: str) -> str:
    return (
        f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="{BAR - 2}" fill="{colour}"/>'
        f'<text x="{LEFT + length + 6:.0f}" y="{y + 13}">{label}</text>'
    )


def draw(rows: list[tuple[str, float, float, str]]) -> str:
    scale = WIDTH / max(ours for _, ours, _, _ in rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{TOP + 50 * len(rows)}" '
        'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="#fff"/>',
        '<text x="12" y="24" font-size="15">MH/s on an NVIDIA H100: <tspan fill="#1f6feb">hashlode</tspan> '
        'and <tspan fill="#6e7781">the fastest ccminer fork</tspan></text>',
    ]
    for place, (name, ours, theirs, ratio) in enumerate(rows):
        y = TOP + 50 * place
        parts.append(f'<text x="12" y="{y + BAR + 4}">{name}</text>')
        parts.append(bar(y, ours * scale, "#1f6feb", f"{ours:.0f} ({ratio} times)"))
        parts.append(bar(y + BAR, theirs * scale, "#afb8c1", f"{theirs:.0f}"))
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    table = ROW.findall((DOCS / "performance.md").read_text("utf-8"))[:4]
    rows = [(name, float(ours), float(fork), ratio) for name, ours, fork, ratio in table]
    (DOCS / "rates.svg").write_text(draw(rows))
