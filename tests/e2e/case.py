"""What the suites share: everything that a test starts is stopped, and must have ended well."""

import functools
import json
import os
import re
import shutil
import ssl
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import BUILD, PATIENCE, Miner
from tests.e2e.pool import Pool

PASSWORD = "correct-horse"
ON_ONE_THREAD = ["--backend", "cpu", "-t", "1", "--cpu-priority", "2"]  # which a busy machine does not starve
ENDLESS_WORK = 2**60


@functools.cache
def usual_work(algorithm="sha256d"):
    """The hashes for a share that make about 50 shares a second, in a build with sanitizers too."""
    command = [BUILD / "hashlode", "-a", algorithm, "--benchmark", "--json", "-q", "--time-limit=0.1"]
    return max(json.loads(subprocess.check_output(command + ON_ONE_THREAD))["hashes_per_second"] / 50, 16)


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"not installed: {missing}")


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def keep(self, server):
        self.addCleanup(server.close)
        return server

    def launch(self, *command, **options):
        """Starts another program in the test's folder, for as long as the test lasts."""
        process = subprocess.Popen(list(map(str, command)), cwd=self.folder, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def pool(self, algorithm="sha256d", work=None, strict=True, **options):
        pool = self.keep(Pool(algorithm, work or usual_work(algorithm), **options))
        if strict:
            self.addCleanup(lambda: self.assertEqual(pool.invalid(), []))
        return pool

    def start(self, *arguments, program="hashlode", environment=None):
        miner = Miner(
            *ON_ONE_THREAD, "-R", 0.05, *arguments, program=BUILD / program, environment=environment
        )
        self.addCleanup(self.check_ending, miner)
        return miner

    def mine(self, pool, *arguments, **options):
        return self.start("-a", "sha256d", "-o", pool.url, "-u", "rig", "-p", PASSWORD, *arguments, **options)

    def check_ending(self, miner):
        if miner.process.returncode is None:
            self.assertEqual(miner.stop(), 0, miner.log[-3000:])
        self.assertNotIn(PASSWORD, miner.log)
        self.assertNotRegex(miner.log, "Sanitizer|runtime error|\x1b")
        if "Summary: " in miner.log:
            totals = miner.totals()
            self.assertEqual(totals.pop("found"), sum(totals.values()), "a share went missing")

    def run_hashlode(self, *arguments, input=""):
        command = [BUILD / "hashlode", *ON_ONE_THREAD, "-b", "0", *map(str, arguments)]
        return subprocess.run(command, input=input, capture_output=True, text=True, timeout=PATIENCE)

    def assert_refused(self, arguments, pattern, input=""):
        result = self.run_hashlode(*arguments, input=input)
        self.assertIn(result.returncode, (1, 4), result.stderr)
        self.assertRegex(result.stderr, re.compile(rf"\Ahashlode: [^\n]*{pattern}[^\n]*\n\Z"))
        self.assertNotIn(PASSWORD, result.stdout + result.stderr)

    def certificate(self, name="localhost"):
        """Returns a server's context and its self-signed certificate, whose key lies beside it."""
        path = self.folder / f"{name}.pem"
        command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
        options = ["-addext", f"subjectAltName=DNS:{name}", "-out", path, "-keyout", path.with_suffix(".key")]
        subprocess.run(command.split() + options, check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(path, path.with_suffix(".key"))
        return context, path

    def set_card(self, name, orders):
        """Writes a file that tests/program/fake_gpus.c or fake_nvml.c reads."""
        (self.folder / "new").write_text(str(orders))
        os.replace(self.folder / "new", self.folder / str(name))

    def fake_cards(self, *cards):
        """Returns the options of `start` that make it mine on these."""
        for index, orders in enumerate(cards):
            self.set_card(index, orders)
        environment = {"FAKE_GPUS": str(self.folder), "LD_LIBRARY_PATH": str(BUILD / "fake_driver")}
        return {"program": "hashlode_faulty", "environment": environment}
