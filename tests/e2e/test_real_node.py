"""Litecoin Core in regtest."""

import base64
import json
import socket
import subprocess
import urllib.request

from tests.e2e.case import Case, needs
from tests.e2e.harness import PATIENCE, free_port, wait_until


@needs("litecoind")
class RealNode(Case):
    def setUp(self):
        super().setUp()
        self.url, self.cookie = f"http://127.0.0.1:{free_port()}", self.folder / "regtest/.cookie"
        options = (
            "-regtest -connect=0 -listen=0 -dnsseed=0 -discover=0 -peertimeout=999999 -fallbackfee=0.001"
        )
        where = [f"-datadir={self.folder}", f"-rpcport={self.url.rpartition(':')[2]}", "-keypool=10"]
        self.launch("litecoind", *options.split(), *where, stdout=subprocess.DEVNULL)
        wait_until(self.is_ready, "the node to start")
        self.call("createwallet", "test")
        self.address = self.call("getnewaddress", "", "legacy")
        self.call("generatetoaddress", 1, self.address)

    def call(self, method, *parameters):
        login = {"Authorization": "Basic " + base64.b64encode(self.cookie.read_bytes()).decode()}
        request = urllib.request.Request(
            self.url, json.dumps({"method": method, "params": parameters}).encode(), login
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=PATIENCE
        ) as reply:
            return json.load(reply)["result"]

    def is_ready(self):
        try:
            return self.call("getblockcount") == 0
        except OSError:
            return False

    def add_peer(self):
        """Without one, the node hands out no template."""
        peer = self.keep(socket.create_server(("127.0.0.1", 0)))
        self.call("addnode", f"127.0.0.1:{peer.getsockname()[1]}", "onetry")

    def solve(self, address, *options):
        return self.start(
            "-a", "scrypt", "-o", self.url, "--cookie", self.cookie, "--coinbase-addr", address, *options
        )

    def mine_to(self, height):
        self.assertEqual(
            self.solve(self.address, "--shares-limit", height - self.call("getblockcount")).wait(), 0
        )
        self.assertEqual(self.call("getblockcount"), height)

    def mine_transactions(self, kind, *destinations):
        address = self.call("getnewaddress", "", kind)
        for destination in destinations:
            self.call("sendtoaddress", self.call("getnewaddress", "", destination), 1)

        def is_offered():  # the node keeps a template for 5 seconds
            template = self.call("getblocktemplate", {"rules": ["mweb", "segwit"]})
            return template["coinbasevalue"] > subsidy * 1e8

        subsidy = 50 / 2 ** ((self.call("getblockcount") + 1) // 150)
        wait_until(is_offered)
        miner = self.solve(address, "--shares-limit", 1)
        self.assertEqual((miner.wait(), miner.totals()["rejected"], self.call("getrawmempool")), (0, 0, []))
        block = self.call("getblock", self.call("getbestblockhash"), 2)
        self.assertGreater(len(block["tx"]), len(destinations))
        (reward,) = self.call("gettransaction", block["tx"][0]["txid"])["details"]
        self.assertEqual((reward["address"], reward["category"]), (address, "immature"))
        self.assertGreater(reward["amount"], subsidy)  # with the fees
        return block

    def test_blocks_before_and_after_mweb(self):
        self.add_peer()
        self.mine_to(130)
        for kind in ("legacy", "p2sh-segwit", "bech32"):
            self.assertNotIn("mweb", self.mine_transactions(kind, "bech32", "legacy", "bech32"))
        self.mine_to(431)
        self.assertIn("mweb", self.mine_transactions("bech32", "mweb"))
        self.mine_to(510)  # from 500 on, the node checks the height in the coinbase
        self.assertIn("mweb", self.mine_transactions("bech32", "bech32", "mweb"))

    def test_what_the_node_refuses(self):
        self.solve(self.address).wait_for("getblocktemplate failed: Litecoin Core is not connected!")
        self.add_peer()
        for address, reason in [
            ("1111111111111111111114oLvT2", "does not accept --coinbase-addr"),
            (self.call("getnewaddress", "", "mweb"), "gives no script for --coinbase-addr"),
        ]:
            miner = self.solve(address)
            self.assertEqual(miner.wait(), 1)
            self.assertIn(reason, miner.log)
