"""Checks on a real card what the tests can only imitate: the demo's rate and cost, the sensors, the APIs
under load, and recovery from a kernel that traps. It takes about two minutes.

    python3 -m bench.gpu_rig build/hashlode [demo] [sensors] [load] [trap]
"""

import http.client
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Optional

from bench.findings import Findings, report
from tests.e2e.harness import ROOT, Miner, wait_until

CARD = ["--backend", "cuda", "-d", "0"]
RUNNING: list[Miner] = []  # to be stopped if a check fails


def start_demo(program: Path, algorithm: str, environment: Optional[dict[str, str]] = None) -> Miner:
    miner = Miner("-a", algorithm, "--demo", *CARD, program=program, environment=environment)
    RUNNING.append(miner)
    miner.wait_for("accepted: ")
    return miner


def nvidia_smi(field: str, pci_id: str) -> float:
    query = ["nvidia-smi", "-i", pci_id, f"--query-gpu={field}", "--format=csv,noheader,nounits"]
    return float(subprocess.check_output(query))


def check_demo(program: Path) -> Findings:
    for algorithm in ("x11", "quark", "heavy", "gostd", "sha256d"):
        benchmark = [str(program), "-a", algorithm, "--benchmark", "--json", "-q", "--time-limit", "3", *CARD]
        offline = json.loads(subprocess.check_output(benchmark))["hashes_per_second"]
        miner = start_demo(program, algorithm)
        cpu_before = miner.cpu_seconds()
        time.sleep(6)
        core = (miner.cpu_seconds() - cpu_before) / 6
        device = miner.summary()["devices"][0]
        memory, ratio = nvidia_smi("memory.used", device["pci_id"]), device["hashes_per_second"] / offline
        asked_at = time.monotonic()
        code = miner.stop()
        stop_seconds = time.monotonic() - asked_at
        yield code == 0 and abs(ratio - 1) < 0.02 and core < 0.05 and memory < 2048 and stop_seconds < 1, (
            f"{algorithm} demo: {ratio:.1%} of the benchmark's {offline / 1e6:.1f} MH/s, "
            f"{core:.1%} of a core, {memory:.0f} MiB, Ctrl-C in {stop_seconds:.2f} s, "
            f"exit {code}, {miner.totals()}"
        )


def check_sensors(program: Path) -> Findings:
    miner = start_demo(program, "x11")
    time.sleep(3)
    device = miner.summary()["devices"][0]
    for key, field in (("celsius", "temperature.gpu"), ("watts", "power.draw"), ("core_mhz", "clocks.gr")):
        ours, theirs = device[key] or 0, nvidia_smi(field, device["pci_id"])
        yield abs(ours - theirs) <= 0.15 * theirs, f"{key}: {ours}; nvidia-smi has {theirs}"
    for command in ("summary", "threads", "hwinfo"):
        record = miner.records(command)[0]
        yield float(record.get("KHS") or record["SM"]) > 0, f"{command}: {record}"
    yield miner.request("/health")[0] == 200, "/health"
    yield "hashlode_device_power_watts{" in miner.request("/metrics")[1], "/metrics has the power"
    miner.stop()
    hot = Miner("-a", "x11", "--demo", *CARD, "-d", device["pci_id"], "--max-temp", 10, program=program)
    RUNNING.append(hot)
    hot.wait_for("pausing until it has cooled")
    yield wait_until(lambda: hot.request("/health")[0] == 503), "-d by PCI id; --max-temp pauses the card"
    hot.stop()


def rate_under_load(miner: Miner, requests_per_second: int, seconds: float) -> tuple[float, float]:
    """Returns the hash rate, and the rate at which requests were answered."""
    web = http.client.HTTPConnection("127.0.0.1", miner.http_port)
    began_at, count = time.monotonic(), 0
    while (elapsed := time.monotonic() - began_at) < seconds:
        if count >= elapsed * requests_per_second:
            time.sleep(0.001)
            continue
        if count % 3 == 0:
            miner.records("threads")
        else:
            web.request("GET", "/metrics" if count % 3 == 1 else "/api/v1/summary")
            web.getresponse().read()
        count += 1
    return miner.summary()["hashes_per_second"], count / seconds


def check_load(program: Path) -> Findings:
    miner = start_demo(program, "x11")
    quiet, _ = rate_under_load(miner, 0, 11)  # the rate spans up to 10 seconds
    loaded, answered = rate_under_load(miner, 1000, 11)
    yield loaded > 0.98 * quiet and answered > 980, (
        f"{answered:.0f} requests a second: {loaded / 1e6:.1f} MH/s, against {quiet / 1e6:.1f} without"
    )
    miner.stop()


def check_trap(program: Path) -> Findings:
    with tempfile.TemporaryDirectory() as folder:
        library, trigger = f"{folder}/trap.so", Path(folder, "trigger")
        subprocess.check_call(
            ["cc", "-shared", "-fPIC", "-pthread", "-o", library, ROOT / "bench/gpu_trap.c"]
        )
        miner = start_demo(program, "x11", {"LD_PRELOAD": library, "TRAP_TRIGGER": str(trigger)})
        for trap in range(1, 6):
            began_at, start = time.monotonic(), len(miner.lines)
            trigger.touch()
            miner.wait_for("trap launched", trap)

            def aftermath() -> str:
                return "".join(miner.lines[start:]).partition("has failed")[2]

            def has_recovered() -> bool:  # shares that were on their way do not count
                return aftermath().count("accepted: ") >= 4

            wait_until(lambda: has_recovered() or not miner.reader.is_alive(), f"the end of trap {trap}")
            if not has_recovered():
                break
            how = "in a fresh process" if "afresh" in aftermath() else "in the same process"
            yield True, f"trap {trap}: four more shares after {time.monotonic() - began_at:.1f} s, {how}"
        code = miner.wait()
        yield trap > 1 and code == 5, f"after trap {trap}: exit {code}, {miner.lines[-1].strip()}"


def run_checks(program: Path, names: list[str]) -> Findings:
    checks = {"demo": check_demo, "sensors": check_sensors, "load": check_load, "trap": check_trap}
    for name in names or checks:
        try:
            yield from checks[name](program)
        except (AssertionError, OSError, subprocess.SubprocessError) as error:
            yield False, f"{name}: {error}\n{RUNNING[-1].log[-2000:] if RUNNING else ''}"
        while RUNNING:
            RUNNING.pop().stop()


if __name__ == "__main__":
    sys.exit(report(run_checks(Path(sys.argv[1]).resolve(), sys.argv[2:])))
