"""The library as it is linked: its symbols, and the share checkers of examples/."""

import os
import re
import subprocess
import sys
import unittest

from tests.e2e.harness import BUILD, ROOT

BLOCK = next(line.split("\t") for line in open(ROOT / "tests/data/blocks.tsv") if line.startswith("x11\t"))
DIFFICULTY = 0xFFFF * 2**208 / int.from_bytes(bytes.fromhex(BLOCK[4]), "little")
LIBRARY = BUILD / "libhashlode.so"


def symbols(*arguments):
    return subprocess.check_output(["nm", "--format=just-symbols", *arguments], text=True).split()


class Examples(unittest.TestCase):
    def check_checker(self, *command, **variables):
        def run(*arguments):
            environment = {**os.environ, "LD_LIBRARY_PATH": str(BUILD), **variables}
            whole = [*command, *map(str, arguments)]
            result = subprocess.run(whole, env=environment, capture_output=True, text=True)
            return result.returncode, result.stdout + result.stderr

        self.assertEqual(
            run("x11", BLOCK[3], DIFFICULTY * 0.999), (0, f"accepted: difficulty {DIFFICULTY:.6g}\n")
        )
        self.assertEqual(
            run("X11", BLOCK[3], DIFFICULTY * 1.001), (1, f"rejected: difficulty {DIFFICULTY:.6g}\n")
        )
        for name, header, cause in [
            ("x111", BLOCK[3], "x111"),
            ("x11", "00", "80 bytes"),
            ("x11", "zz", "hex"),
        ]:
            status, output = run(name, header, 1)
            self.assertEqual(status, 2)
            self.assertIn(cause, output)

    def test_in_c(self):
        self.check_checker(BUILD / "check_share")

    def test_in_python(self):
        # A library built with sanitizers needs their run time loaded first.
        linked = subprocess.check_output(["ldd", LIBRARY], text=True).split()
        preload = " ".join(word for word in linked if word.startswith("/") and "san.so" in word)
        script = ROOT / "examples/check_share.py"
        self.check_checker(sys.executable, script, LD_PRELOAD=preload, ASAN_OPTIONS="detect_leaks=0")

    def test_it_exports_only_its_prefix(self):
        for exported in symbols("-D", "--defined-only", LIBRARY), symbols(
            "-g", "--defined-only", BUILD / "libhashlode.a"
        ):
            self.assertIn("hashlode_hash", exported)
            self.assertEqual([name for name in exported if not name.startswith("hashlode_")], [])

    def test_the_shared_library_exports_only_what_the_header_declares(self):
        declared = set(re.findall(r"(hashlode_\w+)\((?!void \*)", (ROOT / "include/hashlode.h").read_text()))
        self.assertEqual(set(symbols("-D", "--defined-only", LIBRARY)), declared)

    def test_it_never_prints_or_exits(self):
        imported = {name.split("@")[0].strip("_") for name in symbols("-Du", LIBRARY)}
        self.assertIn("malloc", imported)
        self.assertEqual(imported & {"stdout", "stderr", "puts", "printf", "write", "exit", "abort"}, set())
