"""How the benchmarks of the program print what they found."""

from typing import Iterator

Findings = Iterator[tuple[bool, str]]  # whether a target was met, and the figures


def report(findings: Findings) -> int:
    """Returns the exit status."""
    results = []
    for passed, text in findings:
        print("ok    " if passed else "FAILED", text, flush=True)
        results.append(passed)
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return int(not all(results))
