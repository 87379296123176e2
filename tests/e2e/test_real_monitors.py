"""The metrics in Prometheus, and the dashboard in Chromium. SCREENSHOTS names a folder for pictures."""

import http.client
import json
import os
import re
import subprocess
from pathlib import Path

from tests.e2e.case import Case, needs
from tests.e2e.harness import PATIENCE, ROOT, free_port, wait_until

MARKUP = '<img src=x onerror="document.title=1">\\'


@needs("prometheus", "promtool")
class Prometheus(Case):
    def test_the_alert_rules(self):
        command = ["promtool", "test", "rules", ROOT / "tests/e2e/alerts_test.yml"]
        self.assertEqual(subprocess.run(command).returncode, 0)

    def test_two_miners_are_scraped(self):
        self.set_card("0.celsius", 60)
        pool = self.pool()
        miners = [
            self.mine(pool, **self.fake_cards("0 sound", "0 dead")),
            self.mine(pool, "-o", pool.url + '/"\\'),
        ]
        for miner in miners:
            miner.wait_for("accepted: ")
            metrics = miner.request("/metrics")[1]
            check = subprocess.run(
                ["promtool", "check", "metrics"], input=metrics, text=True, capture_output=True
            )
            self.assertEqual((check.returncode, check.stderr), (0, ""))
            self.assertNotRegex(metrics, r"(?m)^(?!# |hashlode_|$)")
        targets = [{"targets": [f"127.0.0.1:{miner.http_port}" for miner in miners]}]
        settings = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(ROOT / "packaging/alerts.yml")],
            "scrape_configs": [{"job_name": "hashlode", "static_configs": targets}],
        }
        (self.folder / "settings.yml").write_text(json.dumps(settings))
        address = f"127.0.0.1:{free_port()}"
        options = [
            "--config.file=settings.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address={address}",
        ]
        self.launch("prometheus", *options, stderr=subprocess.DEVNULL)

        def query(expression):
            connection = self.keep(http.client.HTTPConnection(address))
            try:
                connection.request("GET", "/api/v1/query?query=" + expression)
                return [row["metric"] for row in json.load(connection.getresponse())["data"]["result"]]
            except (OSError, ValueError):  # it is still starting
                return []

        wait_until(lambda: len(query("hashlode_hashes_per_second>0")) == 2)
        (alert,) = wait_until(lambda: query('ALERTS{alertname="HashlodeCardDead"}'))
        self.assertEqual(alert["device"], "gpu1")


@needs("chromium")
class Dashboard(Case):
    def browse(self, miner, *options):
        command = (
            "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync --hide-scrollbars"
        )
        command += " --disable-background-networking --disable-component-update --virtual-time-budget=1500"
        command += " --no-sandbox" if os.geteuid() == 0 else ""
        options += (f"--user-data-dir={self.folder}/browser", f"http://127.0.0.1:{miner.http_port}/")
        return subprocess.run(
            [*command.split(), *options], capture_output=True, text=True, timeout=2 * PATIENCE
        ).stdout

    def test_the_page(self):
        pool = self.pool()
        refusals = [MARKUP]
        pool.handlers["mining.submit"] = lambda client, request: (
            client.answer(request, False, refusals.pop()) if refusals else pool.submit(client, request)
        )
        self.set_card("0.celsius", 64)
        miner = self.mine(pool, "--pool-name", MARKUP, **self.fake_cards("0.002 sound", "0 dead"))
        miner.wait_for("accepted: ")
        wait_until(lambda: len(json.loads(miner.request("/api/v1/history")[1])) >= 3)
        self.assertNotRegex(miner.request("/")[1], r"https?:|src=")

        page = re.sub(r"(?s)<script>.*</script>", "", self.browse(miner, "--dump-dom"))
        for pattern in (
            "64 °C",
            "150 W",
            r"\d k?H/J",
            "left out",
            "1 of 2",
            r"\d ms",
            "1 × &lt;img",
            "H/s · hashlode",
        ):
            self.assertRegex(page, pattern)
        self.assertEqual(len(re.findall(r'<polyline class="\w+" points="[\d., ]+"', page)), 2)
        self.assertNotIn("<img", page)

        pictures = set()
        for name, size in (("desktop", "1100,1000"), ("phone", "390,1500")):
            for scheme in ("dark", "light"):
                path = Path(os.environ.get("SCREENSHOTS", self.folder), f"{name}-{scheme}.png")
                preference = f"--blink-settings=preferredColorScheme={int(scheme == 'light')}"
                self.browse(miner, f"--screenshot={path}", f"--window-size={size}", preference)
                pictures.add(path.read_bytes())
        self.assertEqual(len(pictures), 4)
