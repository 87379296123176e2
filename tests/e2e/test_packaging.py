"""The systemd unit, the HiveOS package, the man page and the completion."""

import json
import os
import re
import subprocess

from tests.e2e.case import Case, needs
from tests.e2e.harness import BUILD, ROOT, free_port, wait_until


class Packaging(Case):
    def shell(self, script, **variables):
        environment = {**os.environ, **variables}
        return subprocess.check_output(["bash", "-c", script], cwd=self.folder, env=environment, text=True)

    @needs("systemd-analyze")
    def test_the_unit(self):
        unit = (ROOT / "packaging/hashlode.service").read_text()
        (self.folder / "hashlode.service").write_text(unit.replace("ExecStart=", f"ExecStart={BUILD}/"))
        self.assertEqual(self.shell("systemd-analyze verify --man=no ./hashlode.service 2>&1"), "")

    @needs("jq", "curl")
    def test_hiveos(self):
        self.shell(f"tar -xf $('{ROOT}/packaging/hiveos/make-package' '{BUILD}/hashlode_faulty')")
        manifest = self.folder / "hashlode/h-manifest.conf"
        text = re.sub("/hive/miners/custom|/var/log/miner", str(self.folder), manifest.read_text())
        manifest.write_text(text.replace("4069", str(free_port())))
        first, second = self.pool(), self.pool()
        self.shell(
            ". hashlode/h-manifest.conf; . hashlode/h-config.sh",
            CUSTOM_ALGO="sha256d",
            CUSTOM_URL=f"{first.address}\r\n{second.url}",
            CUSTOM_TEMPLATE='wallet."rig"',
            CUSTOM_PASS="c=BTC,$(d)",
            CUSTOM_USER_CONFIG="-b 0\n--pool-name '$(touch x) *'",
        )

        def report():
            return json.loads(self.shell('. hashlode/h-stats.sh; echo "[$khs, $stats]"'))

        self.assertEqual(report(), [0, None])
        self.set_card("1.celsius", 66)
        environment = os.environ | self.fake_cards("0 sound", "0 sound")["environment"]
        self.launch("hashlode/h-run.sh", env=environment, stdout=subprocess.DEVNULL)
        first.wait_for_shares()
        self.assertEqual(first.calls("mining.authorize"), [['wallet."rig"', "c=BTC,$(d)"]])
        khs, stats = wait_until(
            lambda: (both := report())[1]["temp"] == [0, 66] and both[1]["ar"][0] and both
        )
        self.assertEqual((stats["bus_numbers"], stats["fan"], stats["algo"]), ([26, 27], [40, 41], "sha256d"))
        self.assertAlmostEqual(sum(stats["hs"]) / khs, 1)
        first.close()
        second.wait_for_shares()
        self.assertIn(
            "Switching to pool 1: $(touch x) *", (self.folder / "hashlode/hashlode.log").read_text()
        )

    @needs("groff")
    def test_the_man_page_has_every_option(self):
        page = self.shell(f"groff -man -ww -Tascii -P-cbou '{BUILD}/hashlode.1' 2>&1")
        self.assertNotIn("warning", page)
        options = set(re.findall(r"--[\w-]+", self.run_hashlode("--help").stdout))
        self.assertEqual(set(re.findall(r"--[\w-]+", page)), options)
        self.assertIn("--coinbase-addr", options)

    def test_completion(self):
        for previous, start, words in [
            ("hashlode", "--coin", ["--coinbase-addr"]),
            ("-q", "self", ["selftest"]),
            ("-a", "quar", ["quark"]),
            ("--user", "", []),
        ]:
            script = (
                f". '{BUILD}/hashlode.bash'; _hashlode hashlode '{start}' {previous}; echo ${{COMPREPLY[*]}}"
            )
            self.assertEqual(self.shell(script).split(), words)
