"""ccminer's API and the HTTP server."""

import socket

from tests.e2e.case import Case
from tests.e2e.harness import PATIENCE, free_port, parse_records, read_to_end, wait_until

FIELDS = {
    "summary": "NAME VER API ALGO GPUS KHS SOLV ACC REJ ACCMN DIFF NETKHS POOLS WAIT UPTIME TS",
    "threads": "GPU BUS CARD TEMP POWER FAN RPM FREQ MEMFREQ GPUF MEMF KHS KHW PLIM ACC REJ HWF I THR",
    "pool": "POOL ALGO URL USER SOLV ACC REJ STALE H JOB DIFF BEST N2SZ N2 PING DISCO WAIT UPTIME LAST",
    "hwinfo": "GPU BUS CARD SM MEM TEMP FAN RPM FREQ MEMFREQ GPUF MEMF PST "
    "POWER PLIM VID PID NVML NVAPI SN BIOS",
    "histo": "GPU H KHS DIFF COUNT FOUND ID TS",
    "scanlog": "H P JOB ID DIFF N FROM SCANTO COUNT FOUND TS",
    "meminfo": "STATS HASHLOG MEM",
}


class Api(Case):
    def running(self, *options, **how):
        self.first, self.second = self.pool(), self.pool()
        miner = self.mine(self.first, "-o", self.second.url, *options, **how)
        miner.wait_for("accepted: ")
        wait_until(lambda: miner.summary()["shares"]["accepted"] and miner.summary()["hashes_per_second"])
        return miner

    def connect(self, port):
        return self.keep(socket.create_connection(("127.0.0.1", port), PATIENCE))


class Text(Api):
    def test_fields_and_their_order(self):
        self.set_card("1.celsius", 66)
        miner = self.running(**self.fake_cards("0 sound", "0 sound"))
        for command, fields in FIELDS.items():
            self.assertEqual(list(miner.records(command)[0]), fields.split())
        self.assertEqual(list(miner.records("hwinfo")[2]), "OS NVDRIVER CPUS CPUTEMP CPUFREQ".split())
        wait_until(lambda: miner.records("threads")[1]["TEMP"] == "66.0")
        first, second = miner.records("threads")
        self.assertEqual([second[key] for key in ("GPU", "BUS", "POWER", "FAN")], ["1", "27", "170000", "41"])
        self.assertEqual(first["TEMP"], "0")
        self.assertEqual(miner.records("pool|1")[0]["URL"], self.second.url)
        self.assertEqual(miner.records("summary")[0]["GPUS"], "2")

    def test_each_way_of_asking(self):
        miner = self.running()
        for request in (b"summary", b"summary|", b"summary\r\n", b"GET /summary HTTP/1.0\r\n\r\n"):
            self.assertRegex(miner.ask(request), rb"\ANAME=hashlode;.*;UPTIME=\d+;TS=\d+\|\0\Z")
        self.assertEqual(miner.ask(b"nonsense\n"), b"")
        self.assertIn(b"threads\n", miner.ask(b"help"))
        key = b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ=="  # the example of RFC 6455
        head, _, frame = miner.ask(b"GET /pool/1 HTTP/1.1\r\n" + key + b"\r\n\r\n").partition(b"\r\n\r\n")
        self.assertIn(b"Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=", head)
        self.assertEqual((frame[:2], int.from_bytes(frame[2:4], "big")), (b"\x81\x7e", len(frame) - 6))
        self.assertEqual(parse_records(frame[4:-2])[0]["URL"], self.second.url)

    def test_it_only_reads_by_default(self):
        miner = self.running()
        for request in (b"quit", b"switchpool|1", b"seturl|" + self.second.url.encode()):
            self.assertEqual(miner.ask(request + b"\n"), b"fail|\0")
        self.first.wait_for_shares(10)
        self.assertEqual(self.second.clients, [])

    def test_control(self):
        miner, third = self.running("--api-remote"), self.pool()
        self.assertEqual(miner.ask(b"switchpool|2\n"), b"fail|\0")
        self.assertEqual(miner.ask(b"switchpool\n"), b"ok|\0")
        self.second.wait_for_shares()
        self.assertEqual(miner.ask(f"seturl|{third.url}\n".encode()), b"ok|\0")
        third.wait_for_shares()
        self.assertEqual(third.calls("mining.authorize"), [["rig", ""]])
        self.assertEqual((miner.ask(b"quit"), miner.wait()), (b"bye|\0", 0))

    def test_what_a_browser_sends_controls_nothing(self):
        miner = self.running("--api-remote")
        for start in (b"GET /quit", b"GET /switchpool/1", b"POST /", b"quit| /", b"switchpool|1| /"):
            for headers in (b"Host: localhost", b"Sec-WebSocket-Key: a"):
                reply = miner.ask(start + b" HTTP/1.1\r\n" + headers + b"\r\n\r\nquit\n")
                self.assertNotRegex(reply, rb"bye\||ok\|")
        self.first.wait_for_shares(10)
        self.assertEqual(self.second.clients, [])

    def test_a_host_may_be_limited_to_reading(self):
        miner = self.running("--api-remote", "--api-allow", "R:127.0.1/24,W:127.0.0.1")
        self.assertEqual(miner.ask(b"quit", source="127.0.1.9"), b"fail|\0")
        self.assertIn(b"NAME=", miner.ask(b"summary", source="127.0.1.9"))

    def test_the_text_of_a_pool_cannot_add_fields(self):
        miner = self.running()
        job = self.first.client.jobs["1"]
        self.first.client.jobs["a;KHS=9|\nb"] = job
        self.first.client.call("mining.notify", "a;KHS=9|\nb", *job.notify[1:])
        wait_until(lambda: miner.records("pool")[0]["JOB"] == "a_KHS_9_?b")


class Http(Api):
    def test_both_apis_agree_with_the_pool(self):
        miner = self.running("--http-token", "secret")
        self.assertEqual(miner.request("/health"), (200, "ok\n"))
        self.assertEqual(miner.request("/api/v1/pause", "POST", "secret")[0], 200)
        wait_until(lambda: miner.request("/health") == (503, "mining is paused\n"))

        def counts():
            label = f'{{pool="0",url="{self.first.url}",outcome="accepted"}} '
            metric = miner.request("/metrics")[1].partition("hashlode_shares_total" + label)[2].split()[0]
            summary = miner.summary()["shares"]["accepted"]
            return {int(metric), summary, int(miner.records("summary")[0]["ACC"]), len(self.first.accepted())}

        wait_until(lambda: len(counts()) == 1)
        self.assertEqual(miner.summary()["hashes_per_second"], 0)
        miner.request("/api/v1/resume", "POST", "secret")
        self.first.wait_for_shares()
        self.assertEqual(miner.request("/api/v1/switch-pool?pool=2", "POST", "secret")[0], 400)
        self.assertEqual(miner.request("/api/v1/switch-pool?pool=1", "POST", "secret")[0], 200)
        self.second.wait_for_shares()

    def test_control_needs_the_token(self):
        miner = self.running("--http-token", "secret")
        for token in (None, "secre", "secretsecret", "Secret"):
            self.assertEqual(miner.request("/api/v1/pause", "POST", token)[0], 401)
        self.assertEqual(miner.request("/api/v1/pause", "GET", "secret")[0], 405)
        self.assertEqual(miner.request("/nothing")[0], 404)
        self.first.wait_for_shares(10)
        self.assertFalse(miner.summary()["paused"])
        self.assertEqual(self.running().request("/api/v1/pause", "POST", "secret")[0], 403)


class Limits(Api):
    def test_large_requests_are_refused(self):
        miner = self.running()
        self.assertEqual(miner.ask(b"summary|" + b"x" * 9000), b"")
        for request, code in [
            (b"POST /api/v1/pause HTTP/1.1\r\nHost: a\r\nContent-Length: 1000000\r\n\r\n", b"413"),
            (b"GET / HTTP/1.1\r\nHost: a\r\nFiller: " + b"x" * 20000 + b"\r\n\r\n", b"431"),
        ]:
            connection = self.connect(miner.http_port)
            connection.sendall(request)
            self.assertEqual(read_to_end(connection)[9:12], code)

    def test_idle_clients_are_dropped(self):
        miner = self.running()
        idle = [self.connect(port) for port in [miner.api_port] * 100 + [miner.http_port] * 100]
        self.assertEqual((len(miner.records("summary")), miner.request("/health")[0]), (1, 200))
        self.assertEqual({read_to_end(connection) for connection in idle}, {b""})

    def test_a_taken_port_is_a_warning(self):
        port = self.keep(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        pool = self.pool()
        miner = self.mine(pool, "-b", port, "--http-bind", port)
        pool.wait_for_shares()
        miner.wait_for("Mining without the .*Address already in use", 2)

    def test_loopback_is_the_default(self):
        port = free_port()
        miner = self.mine(self.pool(), "--http-bind", port)
        miner.wait_for(f"API on 127.0.0.1:{miner.api_port}\n.*HTTP server on 127.0.0.1:{port}\n")
