"""ccminer's command lines and config files."""

import json

from tests.e2e.case import PASSWORD, Case
from tests.e2e.harness import wait_until
from tests.e2e.node import Node

CCMINER_FLAGS = """api-remote api-mcast no-color no-extranonce no-gbt no-longpoll no-stratum no-autotune
show-diff hide-diff submit-stale keep-clocks trust-pool quiet debug protocol-dump background syslog"""
CCMINER_VALUES = """api-groups api-mcast-addr api-mcast-code api-mcast-port api-mcast-des cpu-affinity
cpu-priority cuda-schedule interactive texture-cache bfactor resume-temp max-diff max-rate resume-diff
resume-rate pool-name pool-scantime pool-shares-limit pool-time-limit pool-max-diff pool-max-rate gpu-clock
mem-clock pstate plimit tlimit led max-log-rate syslog-prefix shares-limit time-limit vote retries
retry-pause timeout scantime diff diff-factor diff-multiplier statsavg launch-config lookup-gap
scratchpad"""
URL = "stratum+tcp://127.0.0.1:1"


class Config(Case):
    def save(self, content):
        path = self.folder / "pools.conf"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    def test_every_option_of_ccminer(self):
        options = {name: True for name in CCMINER_FLAGS.split()} | {
            name: 2 for name in CCMINER_VALUES.split()
        }
        options |= {"algo": "x11", "url": URL, "user": "rig", "max-temp": 80, "intensity": "8,19.5,31"}
        options["cpu-affinity"] = -1
        flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
        for arguments in (flags, ["-c", self.save(options)]):
            result = self.run_hashlode(*arguments, "--dry-run")
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertEqual(result.stdout.count("--plimit has no effect"), 1)
            self.assertNotIn("unknown", result.stdout)

    def test_the_command_lines_of_rig_tools(self):
        for line in (
            "-T 50000 -R 1 -d 0,1 -a sha256d -q -o {} -u rig -p x -N 1 --submit-stale",
            "--algo=sha256d --url={} --userpass=rig:x --devices 0,1",
            "-d 0 -i 18 -a sha256d -u rig -p x -o {} --api-remote --api-allow=0/0",
        ):
            pool = self.pool()
            miner = self.start(*line.format(pool.url).split(), **self.fake_cards("0 sound", "0 sound"))
            pool.wait_for_shares()
            self.assertEqual(pool.calls("mining.authorize"), [["rig", "x"]])
            self.assertEqual(miner.stop(), 0)

    def test_a_file_from_windows(self):
        pool, disabled = self.pool(), self.pool()
        pools = [
            {"url": disabled.url, "user": "no", "disabled": 1},
            {"pass": PASSWORD, "user": "rig", "url": pool.url},
        ]
        settings = {"_note": "", "pools": pools, "algo": "SHA256D", "shares-limit": "3", "intesity": 20}
        text = "\ufeff" + json.dumps(settings, indent=1).replace("\n", "\r\n")
        miner = self.start("-c", self.save(text.encode()))
        self.assertEqual(miner.wait(), 0)
        self.assertEqual((len(pool.accepted()), disabled.clients), (3, []))
        self.assertEqual(pool.calls("mining.authorize"), [["rig", PASSWORD]])
        self.assertIn('unknown key "intesity" is ignored; the nearest is "intensity"', miner.log)
        self.assertNotIn("_note", miner.log)

    def test_mistakes_are_located(self):
        for content, pattern in [
            (f'{{\n"algo": "x11",\n"pass" "{PASSWORD}"}}'.encode(), r"pools.conf:3:\d+: "),
            ('{"algo": "x11"}'.encode("utf-16"), "saved as UTF-8"),
            (b"{}" + b" " * 2**20, "larger than 1 MiB"),
            ([], "one JSON object"),
            ({"pools": [{"url": URL}, {"user": "rig"}]}, 'pool 2 must be an object with a "url"'),
            ({"timeout": "1,5"}, "\"timeout\": '1,5' must be a number"),
            ({"devices": [0, 1]}, "write a list as text"),
        ]:
            with self.subTest(pattern):
                self.assert_refused(["-c", self.save(content)], pattern)
        self.assert_refused(["-c", self.folder / "none"], "cannot read the config file")

    def test_a_dry_run_connects_to_nothing(self):
        pool = self.pool()
        miner = self.mine(pool, "--dry-run")
        self.assertEqual((miner.wait(), pool.clients), (0, []))
        self.assertIn(f"Pool 0: sha256d at {pool.url} as rig", miner.log)

    def test_the_password_of_a_node_never_reaches_a_pool(self):
        pool = self.pool()
        self.start(
            "-a",
            "sha256d",
            "-o",
            self.keep(Node()).address,
            "-u",
            "rig",
            "-p",
            PASSWORD,
            "-o",
            pool.url,
            "-u",
            "rig",
        )
        self.assertEqual(wait_until(lambda: pool.calls("mining.authorize")), [["rig", ""]])

    def test_the_password_stays_out_of_sight(self):
        pool = self.pool()
        pool.handlers["mining.submit"] = lambda client, request: client.answer(
            request, False, f"no {PASSWORD}!"
        )
        url = pool.url.replace("//", f"//rig:{PASSWORD}@")
        miner = self.start("-a", "sha256d", "-o", url, "-P", "-D")
        miner.wait_for(r"reject reason: no \*\*\*!")
        self.assertIn('"mining.authorize","params":["rig","***"]', miner.log)
        wait_until(lambda: miner.summary()["reasons"])
        pages = [miner.request(path)[1] for path in ("/api/v1/summary", "/metrics")]
        self.assertNotIn(PASSWORD, str(pages) + str(miner.records("pool")))
