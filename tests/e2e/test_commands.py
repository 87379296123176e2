"""The command line: the demo, the offline commands, and bad input."""

import csv
import json
import os
import pty
import re
import signal
import subprocess

from tests.e2e.case import ON_ONE_THREAD, PASSWORD, Case
from tests.e2e.coins import sha256d
from tests.e2e.harness import BUILD, ROOT

HEADER = bytes(range(80))
POOL = ["-o", "stratum+tcp://127.0.0.1:1", "-u", "rig", "--dry-run"]


class Demo(Case):
    def test_shares_are_accepted(self):
        for algorithm in (
            "x11",
            "quark",
            "heavy",
            "mjollnir",
            "gostcoin",
            "sha256d",
            "scrypt",
            "lbry",
            "chain:jh512,luffa512",
        ):
            with self.subTest(algorithm):
                miner = self.start("-a", algorithm, "--demo", "--shares-limit", 2)
                self.assertEqual(miner.wait(), 0, miner.log)
                self.assertRegex(miner.log, r"accepted: 2/2 \(diff [\d.]+\), [\d.]+ [kM]?H/s \(yes!\)")

    def test_no_share_is_a_failure(self):
        miner = self.start("-a", "scrypt", "--demo", "--time-limit", 0.01)
        self.assertEqual(miner.wait(), 2)
        self.assertIn("accepted no share", miner.log)

    def test_a_refused_share_is_a_failure(self):
        miner = self.start("-a", "sha256d", "--demo", "-f", 4)  # which sends shares that are too easy
        miner.wait_for("reject reason: low difficulty share")
        miner.wait_for("yes!")
        self.assertEqual(miner.stop(), 2)
        self.assertIn(f"the demo pool refused {miner.totals()['rejected']} shares", miner.lines[-1])

    def test_signals_end_it_with_a_summary(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            miner = self.start("-a", "sha256d", "--demo")
            miner.wait_for("accepted: 1/1")
            self.assertEqual(miner.stop(number), 0)
            self.assertGreater(miner.totals()["accepted"], 0)

    def test_rates_and_the_table_reach_the_log_file(self):
        path = self.folder / "log"
        miner = self.start(
            "-a", "x11", "--demo", "--log-file", path, "--max-log-rate=1", "--status-interval=1"
        )
        miner.wait_for(r"\| cpu-\w+ +mining +[\d.]+ k?H/s")
        miner.wait_for(r"\[\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\] CPU: .*, \d+\.\d\d k?H/s\n")
        miner.stop()
        self.assertEqual(path.read_text(), miner.log)

    def test_affinity_and_priority(self):
        processor = min(os.sched_getaffinity(0))
        options = ["-t", 0, "--cpu-affinity", hex(1 << processor), "--cpu-priority", 0]
        miner = self.start("-a", "sha256d", "--demo", *options)
        miner.wait_for(r"(?s), 1 thread\).*Connecting")
        threads = [int(name) for name in os.listdir(f"/proc/{miner.process.pid}/task")]
        self.assertEqual(os.sched_getaffinity(max(threads)), {processor})
        self.assertIn(19, [os.getpriority(os.PRIO_PROCESS, thread) for thread in threads])

    def test_colour_on_a_terminal(self):
        for options, no_color, has_colour in (([], "", True), ([], "1", False), (["--no-color"], "", False)):
            screen, terminal = pty.openpty()
            command = [BUILD / "hashlode", "-asha256d", "--demo", "-q", "-b0", "--shares-limit=1", *options]
            environment = {**os.environ, "NO_COLOR": no_color}
            subprocess.run(command + ON_ONE_THREAD, stdout=terminal, env=environment, check=True)
            self.assertEqual(b"\x1b[32m" in os.read(screen, 65536), has_colour)
            os.close(screen)
            os.close(terminal)


class Offline(Case):
    def test_hash_gives_the_known_answers(self):
        with open(ROOT / "tests/data/pow.tsv") as file:
            rows = [row for row in csv.reader(file, delimiter="\t") if row[0] == "heavy"]
        text = "\ufeff" + "\r\n\r\n".join("0x" + row[1].upper() for row in rows)
        result = self.run_hashlode("hash", "-a", "HEAVY", input=text)
        self.assertEqual(result.stdout.split(), [row[2] for row in rows])
        self.assertGreater(len(rows), 10)

    def test_hash_streams_more_than_its_buffers_hold(self):
        headers = [sha256d(bytes([i % 256, i // 256])) * 2 + HEADER[:16] for i in range(20000)]
        result = self.run_hashlode("hash", "-a", "sha256d", input="\n".join(each.hex() for each in headers))
        self.assertEqual(result.stdout, "".join(sha256d(each).hex() + "\n" for each in headers))

    def test_hash_refuses_the_neighbours_of_the_digits(self):
        for place, character in zip([0, 15, 16, 81, 159, 160, 166, 167], "/:@G`g\x11!"):
            line = "0" * place + character + "0" * (167 - place)
            self.assert_refused(["hash", "-a", "heavy"], f"line 2: .* character {place + 1} ", "\n" + line)

    def test_scan_up_to_the_last_nonce(self):
        nonces = range(2**32 - 5003, 2**32)
        hashes = {nonce: sha256d(HEADER[:76] + nonce.to_bytes(4, "little"))[::-1] for nonce in nonces}
        target = sorted(hashes.values())[40]
        where = ["--header", HEADER.hex(), "--target", target.hex(), "--from", nonces[0], "--count", 5003]
        found = self.run_hashlode("scan", "-a", "sha256d", *where).stdout.split()
        self.assertEqual(found, [str(nonce) for nonce in nonces if hashes[nonce] <= target])

    def test_benchmark_lines(self):
        one = self.run_hashlode("--algo=x11", "--benchmark", "--time-limit", 0.1)
        self.assertRegex(one.stdout, r"\] Total: [\d.]+ k?H/s\n.*\] Benchmark: \d+\.\d\d k?H/s\n")
        self.assertGreater(int(one.stderr), 0)
        several = self.run_hashlode("-a", "x11,quark", "--benchmark", "--time-limit", 0.1).stdout
        self.assertIn("Measuring quark (2 of 2)", several)
        self.assertRegex(several, r"\]        quark : +[\d.]+ kH/s, +\d+ MB, +[1-9]\d* thr\.\n")

    def test_benchmark_as_json(self):
        result = self.run_hashlode(
            "-a", "x11,gostd", "--benchmark", "--json", "--stages", "--time-limit", 0.1
        )
        x11, gostd = map(json.loads, result.stdout.splitlines())
        self.assertEqual((x11["algorithm"], len(x11["stages"])), ("x11", 11))
        self.assertGreater(gostd["hashes_per_second"], 0)

    def test_lists(self):
        self.assertRegex(self.run_hashlode("algorithms").stdout, r"gostd .*gostcoin")
        self.assertIn("CPU: ", self.run_hashlode("devices").stdout)
        self.assertRegex(self.run_hashlode("--version").stdout, r"hashlode \d.*\nCPU: scalar.*CUDA: ")
        self.assertRegex(
            self.run_hashlode("selftest", "-a", "sha256d").stdout, r"\[1/1\].*ok\n1 passed, 0 failed"
        )


class BadInput(Case):
    def test_one_clear_line(self):
        scan = ["scan", "-a", "x11", "--target", "0" * 64, "--count", 2, "--header"]
        for arguments, pattern in [
            (["-a", "qaurk", "--demo"], "nearest is 'quark'"),
            (["--demo"], "add -a NAME"),
            (["-a", "x11"], "add -o URL"),
            (["-a", "x11", "--benchmrk"], "nearest is --benchmark"),
            (["selftets"], "nearest is 'selftest'"),
            (["-a"], "needs a value"),
            (["-a", "x11", "--demo", "-t", "many"], "whole number"),
            (["-a", "x11", "--demo", "-d", "7"], "no GPU '7'"),
            (["-a", "x11", "--demo", "-i", "32"], "from 8 to 31"),
            (["-a", "x11", "--demo", "--backend", "opencl"], "unknown back end"),
            (["-a", "x11", "--demo", "-b", "70000"], "--api-bind"),
            (["-a", "x11", "--demo", "--resume-temp", "70"], "needs a --max-temp"),
            (["-a", "x11", "-o", f"ftp://rig:{PASSWORD}@127.0.0.1:1"], "use stratum"),
            (["-a", "x11", "-o", f"stratum+tcp://rig:{PASSWORD}@127.0.0.1"], "needs a host and a port"),
            (["-a", "x11", "-o", "stratum+tcp://127.0.0.1:1"], "add -u USER"),
            (["-a", "x11", *POOL, "-p", "half", PASSWORD], "quote values with spaces"),
            (["-a", "x11", *POOL, "-x", f"sock://me:{PASSWORD}@127.0.0.1:1"], "--proxy must be"),
            (["-a", "x11", *POOL, "--tls-pin", "sha256//x"], "needs a TLS URL"),
            (["-a", "x11", *POOL, "--cert", self.folder / "none"], "cannot read --cert"),
            ([*scan, "0g" * 80], "character 2"),
            ([*scan, "00" * 79], "must have 160"),
            ([*scan, "00" * 80, "--from", 2**32 - 1], "past the last nonce"),
        ]:
            with self.subTest(pattern):
                self.assert_refused(arguments, re.escape(pattern))

    def test_a_bad_header_is_located(self):
        self.assert_refused(["hash", "-a", "heavy"], "line 2: .*must have 168", input="\n" + HEADER.hex())
