"""TLS, IPv6 and proxies."""

import base64
import hashlib
import select
import socket
import subprocess

from tests.e2e.case import PASSWORD, Case
from tests.e2e.pool import Server


class Proxy(Server):
    """Speaks SOCKS 4a and 5, and HTTP CONNECT. It leads to one pool, whatever it is asked for."""

    def __init__(self, pool):
        self.pool, self.requests = pool, []
        super().__init__()

    def serve(self, connection):
        request = connection.recv(4096)
        if request[0] == 5:
            connection.sendall(b"\5\0")
            request = connection.recv(4096)
        self.requests.append(request)
        connection.sendall(
            {4: b"\0\x5a" + bytes(6), 5: b"\5\0\0\1" + bytes(6)}.get(request[0], b"HTTP/1.1 200 OK\r\n\r\n")
        )
        with socket.create_connection(("127.0.0.1", self.pool.port)) as onward:
            while data := (ready := select.select([connection, onward], [], [])[0][0]).recv(65536):
                (onward if ready is connection else connection).sendall(data)


def pin_of(certificate):
    key = subprocess.check_output(
        ["openssl", "pkey", "-pubout", "-outform", "der", "-in", certificate.with_suffix(".key")]
    )
    return "sha256//" + base64.b64encode(hashlib.sha256(key).digest()).decode()


class Transport(Case):
    def test_each_spelling_of_tls(self):
        context, certificate = self.certificate()
        names = []
        context.sni_callback = lambda connection, name, context: names.append(name)
        for scheme in ("stratum+ssl", "stratum+tls", "stratum+tcps", "stratums", "ssl", "tls", "STRATUM+SSL"):
            pool = self.pool(tls=context)
            pool.url = f"{scheme}://localhost:{pool.port}"
            self.mine(pool, "--cert", certificate, "--shares-limit", 1).wait()
            self.assertEqual(len(pool.accepted()), 1)
        self.assertEqual(names, ["localhost"] * 7)

    def test_an_unknown_certificate_needs_its_pin(self):
        context, certificate = self.certificate()
        pool = self.pool(tls=context)
        miner = self.mine(pool, "-r", 0)
        self.assertEqual((miner.wait(), pool.messages), (2, []))
        self.assertIn(f"add --tls-pin {pin_of(certificate)}", miner.log)
        self.mine(pool, "--tls-pin", pin_of(certificate))
        pool.wait_for_shares()
        pool.wait_for_shares(job=pool.client.notify(coinbase=200_000))  # more than one TLS record

    def test_the_wrong_name_or_pin_is_refused(self):
        context, certificate = self.certificate("elsewhere.test")
        pool = self.pool(tls=context)
        for trust in (["--cert", certificate], ["--tls-pin", pin_of(self.certificate()[1])]):
            miner = self.mine(pool, "-r", 0, *trust)
            self.assertEqual((miner.wait(), pool.messages), (2, []))
            self.assertIn(pin_of(certificate), miner.log)

    def test_tls_is_never_given_up(self):
        context, certificate = self.certificate()
        pool, plain = self.pool(tls=context), self.pool()
        heard = []
        plain.serve = lambda connection: heard.append(connection.recv(4096))
        miner = self.mine(pool, "--tls-pin", pin_of(certificate))
        pool.wait_for_shares()
        pool.client.call("client.reconnect", "", plain.port)
        miner.wait_for("trying again")
        self.assertEqual([data[:2] for data in heard], [b"\x16\x03"])  # a TLS handshake

    def test_ipv6(self):
        try:
            pool = self.pool(host="::1")
        except OSError:
            self.skipTest("loopback has no IPv6 address")
        self.mine(pool)
        pool.wait_for_shares()

    def test_each_kind_of_proxy(self):
        for scheme, sign in [
            ("socks4://", b"\x7f\0\0\1"),
            ("socks4a://", b"localhost"),
            ("socks5://", b"\5\1\0"),
            ("socks5h://", b"localhost"),
            (f"http://me:{PASSWORD}@", base64.b64encode(f"me:{PASSWORD}".encode())),
        ]:
            pool = self.pool()
            proxy = self.keep(Proxy(pool))
            pool.url = f"stratum+tcp://localhost:{pool.port}"
            self.mine(
                pool, "-x", scheme + proxy.address, "--shares-limit", 1, environment={"no_proxy": "*"}
            ).wait()
            self.assertEqual(len(pool.accepted()), 1)
            self.assertIn(sign, proxy.requests[0])

    def test_tls_through_a_proxy(self):
        context, certificate = self.certificate()
        pool = self.pool(tls=context)
        proxy = self.keep(Proxy(pool))
        self.mine(pool, "-x", proxy.address, "--tls-pin", pin_of(certificate))
        pool.wait_for_shares()
        self.assertTrue(proxy.requests[0].startswith(b"CONNECT "))

    def test_the_environment_sets_no_proxy(self):
        pool = self.pool()
        proxy = self.keep(Proxy(pool))
        self.mine(pool, environment={"http_proxy": proxy.address, "all_proxy": proxy.address, "no_proxy": ""})
        pool.wait_for_shares()
        self.assertEqual(proxy.requests, [])
