"""foundation-stratum, which checks shares with hash code of its own. tools/install-real-pool builds it."""

import json
import os
import unittest

from tests.e2e.case import Case, usual_work
from tests.e2e.harness import ROOT, free_port, wait_until

# For each of hashlode's names: the pool's name, its coinbase hash and its difficulty factor.
PLAIN = "sha256d x11 x13 x15 c11 quark qubit nist5 skein".split()
ALGORITHMS = {name: (name, "sha256d", 1) for name in PLAIN}
ALGORITHMS |= {name: (name, "sha256d", 256) for name in "allium x16r x16rt x16rv2".split()}
ALGORITHMS |= {"groestl": ("groestl", "sha256", 256), "dmd-gr": ("groestl", "sha256d", 256)}
ALGORITHMS |= {"keccak": ("keccak", "sha256", 256), "keccakc": ("keccak", "sha256d", 256)}
ALGORITHMS |= {"scrypt": ("scrypt", "sha256d", 65536)}


@unittest.skipUnless("REAL_POOL" in os.environ, "REAL_POOL names no folder with foundation-stratum")
class RealPool(Case):
    def mine_on_both_ports(self, algorithm):
        name, coinbase_hash, factor = ALGORITHMS[algorithm]
        difficulty = max(usual_work(algorithm) / 2**32 * factor, 4e-7)
        ports, path = (free_port(), free_port()), self.folder / "shares"
        with open(path, "w") as output:
            script = ROOT / "tests/e2e/real_pool.js"
            pool = self.launch(
                "node", script, name, coinbase_hash, f"{difficulty:.2g}", *ports, stdout=output
            )
        wait_until(path.read_text, "the pool to start")
        options = ["-a", algorithm, "-u", "rig", "--cert", self.folder / "localhost.pem"]
        options += ["-f", 2] if algorithm == "keccak" else []  # hashlode has ccminer's factor of 128
        miners = [
            self.start(*options, "-o", f"stratum+{scheme}://localhost:{port}")
            for scheme, port in zip(("tcp", "ssl"), ports)
        ]

        def shares():
            return [json.loads(line) for line in path.read_text().split("\n")[1:-1]]

        def has_enough(port):
            levels = [share["difficulty"] for share in shares() if share["port"] == port]
            return len(set(levels)) > 1 and levels.count(levels[-1]) >= 15

        wait_until(lambda: all(map(has_enough, ports)), "shares at a changed difficulty")
        self.assertEqual([miner.stop() for miner in miners], [0, 0])
        pool.terminate()
        self.assertEqual([miner.totals()["rejected"] for miner in miners], [0, 0])
        return shares()

    def test_every_share_is_accepted(self):
        self.certificate()
        known = [line.split()[0] for line in self.run_hashlode("algorithms").stdout.splitlines()]
        for algorithm in ALGORITHMS:
            if algorithm not in known:
                print(f"{algorithm}: skipped, as it is not in the table")
                continue
            with self.subTest(algorithm):
                shares = self.mine_on_both_ports(algorithm)
                self.assertEqual([share for share in shares if "error" in share], [])
                # Two processes never do the same work, and their target is no harder than it need be.
                self.assertEqual(len({share["header"] for share in shares}), len(shares))
                roots = [
                    {s["header"][72:136] for s in shares if s["port"] == port}
                    for port in {s["port"] for s in shares}
                ]
                self.assertEqual(roots[0] & roots[1], set())
                self.assertLess(min(share["reached"] / share["difficulty"] for share in shares), 1.9)
                print(f"{algorithm}: {len(shares)} shares accepted")
