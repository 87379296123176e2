"""getblocktemplate and getwork, judged by what the node receives."""

import json
import os

from tests.e2e.case import PASSWORD, Case
from tests.e2e.coins import COINS, swap_words
from tests.e2e.harness import ROOT, wait_until
from tests.e2e.node import SCRIPTS, Block, Node, NodeError, made_up_transactions

IMPOSSIBLE = "0" * 64


def recorded(name):
    return json.loads((ROOT / f"tests/data/transcripts/{name}.json").read_text())


def fail_with(code, message):
    def method(*_):
        raise NodeError(code, message)

    return method


class Solo(Case):
    def mine_at(self, node, *options):
        return self.start("-a", "sha256d", "-o", node.url, "-u", "rpc", "-p", PASSWORD, *options)

    def solve(self, node, *options):
        return self.mine_at(node, "--coinbase-addr", "ours", *options)

    def one_block(self, **template):
        node = self.keep(Node(**template))
        miner = self.solve(node, "--shares-limit", 1, "-r", 0)
        self.assertEqual((miner.wait(), len(node.blocks)), (0, 1), miner.log)
        self.assertIn("yay!!!", miner.log)
        return node.blocks[0]


class Templates(Solo):
    def test_recorded_templates(self):
        for name in ("litecoind-gbt", "litecoind-gbt-mweb"):
            template = recorded(name)["getblocktemplate_reply"]["result"]
            theirs, ours = Block(bytes.fromhex(recorded(name)["block_hex"])), self.one_block(**template)
            self.assertEqual((ours.rest, ours.count), (theirs.rest, theirs.count))
            commitment = (0, template["default_witness_commitment"])
            self.assertEqual(ours.outputs, [(template["coinbasevalue"], SCRIPTS["ours"]), commitment])
            self.assertEqual(ours.witness, b"\1\x20" + bytes(32))

    def test_the_commitment_is_computed_if_need_be(self):
        template = recorded("litecoind-gbt")["getblocktemplate_reply"]["result"]
        commitment = template.pop("default_witness_commitment")
        self.assertEqual(self.one_block(**template).outputs[1], (0, commitment))

    def test_no_witness_before_segwit(self):
        block = self.one_block(rules=["csv"], default_witness_commitment="6a24aa21a9ed" + "00" * 32)
        self.assertEqual(block.witness, b"")

    def test_heights(self):
        for height, start in {
            1: "51",
            16: "60",
            17: "0111",
            127: "017f",
            128: "028000",
            32768: "03008000",
        }.items():
            self.assertTrue(self.one_block(height=height).script.hex().startswith(start), height)

    def test_counts_of_transactions(self):
        for count in (1, 2, 251, 252, 10_000, 65_536):
            self.assertEqual(self.one_block(transactions=made_up_transactions(count)).count, count + 1)

    def test_dash(self):
        block = self.one_block(
            masternode=[{"payee": "", "script": "6a", "amount": 300}, {"script": "52", "amount": 700}],
            superblock=[{"payee": "unknown to the node", "script": "53", "amount": 50}],
            coinbase_payload="ab" * 300,
        )
        self.assertEqual(block.outputs, [(3950, SCRIPTS["ours"]), (300, "6a"), (700, "52"), (50, "53")])
        self.assertEqual((block.version.hex(), block.payload), ("03000500", b"\xab" * 300))

    def test_forks_of_dash(self):
        payment = {"payee": "theirs", "amount": 1000}
        for shape in (
            {"masternode": payment},
            {"founder": payment},
            {"payee": "theirs", "payee_amount": 1000},
        ):
            self.assertEqual(
                self.one_block(**shape).outputs, [(4000, SCRIPTS["ours"]), (1000, SCRIPTS["theirs"])]
            )

    def test_two_miners_with_one_address_differ(self):
        self.assertNotEqual(self.one_block().script, self.one_block().script)

    def test_long_polling(self):
        node = self.keep(Node(target=IMPOSSIBLE, longpollid="first", workid="w1"))
        self.solve(node, "--shares-limit", 1, "-s", 9999)
        wait_until(
            lambda: any(call[0].get("longpollid") == "first" for call in node.calls_of("getblocktemplate"))
        )
        node.advance(target="0000" + "f" * 60, workid="w2")
        wait_until(lambda: node.blocks)
        self.assertEqual(node.calls_of("submitblock")[0][1], {"workid": "w2"})
        self.assertLessEqual(
            sum("longpollid" not in call[0] for call in node.calls_of("getblocktemplate")), 2
        )

    def test_polling(self):
        node = self.keep(Node(target=IMPOSSIBLE, longpollid="first"))
        self.solve(node, "--no-longpoll", "-s", 0.1).wait_for("block 1000")
        node.advance(target="0000" + "f" * 60)
        wait_until(lambda: node.blocks)
        self.assertNotIn("longpollid", str(node.calls))


class Faults(Solo):
    def test_the_script_is_never_guessed(self):
        node = self.keep(Node())
        miner = self.mine_at(node, "--coinbase-addr", "foreign")
        self.assertEqual(miner.wait(), 1)
        self.assertIn("does not accept --coinbase-addr foreign", miner.log)
        node.methods["validateaddress"] = lambda _: {"isvalid": True}
        miner = self.solve(node)
        self.assertEqual((miner.wait(), node.calls_of("submitblock")), (1, []))
        self.assertIn("gives no script", miner.log)
        node.methods["getaddressinfo"] = lambda _: {"scriptPubKey": "54"}
        self.solve(node, "--shares-limit", 1).wait()
        self.assertEqual(node.blocks[0].outputs, [(5000, "54")])

    def test_the_reason_is_shown(self):
        too_large = b"HTTP/1.0 200 \r\nContent-Length: 67108865\r\n\r\n"
        for reason, method in [
            (
                "getblocktemplate failed: Dash Core is not connected!",
                fail_with(-9, "Dash Core is not connected!"),
            ),
            ("if it is a pool, use a stratum+tcp:// URL", lambda _: b""),
            ("demands the rule !future", lambda _: {"rules": ["!future"]}),
            ("larger than 64 MiB", lambda _: too_large),
            ("larger than 64 MiB", lambda _: b"HTTP/1.0 200 \r\n\r\n" + b" " * (2**26 + 1)),
            ("refused the login (HTTP 401)", lambda _: b"HTTP/1.0 401 \r\n\r\n"),
            (
                "(HTTP 503): Work queue depth exceeded",
                lambda _: b"HTTP/1.0 503 \r\n\r\nWork queue depth exceeded",
            ),
        ]:
            node = self.keep(Node())
            node.methods["getblocktemplate"] = method
            miner = self.solve(node, "-r", 0)
            self.assertEqual(miner.wait(), 2)
            self.assertIn(reason, miner.log)

    def test_a_new_cookie_is_read(self):
        node, cookie = self.keep(Node()), self.folder / ".cookie"
        miner = self.start(
            "-a", "sha256d", "-o", node.url, "--cookie", cookie, "--coinbase-addr", "ours", "-P"
        )
        miner.wait_for("cannot read --cookie")
        for restart in range(2):
            node.login = f"__cookie__:{PASSWORD}{restart}"
            cookie.write_text(node.login)
            goal = len(node.blocks) + 3
            wait_until(lambda: len(node.blocks) >= goal)

    def test_a_block_is_retried_until_the_node_answers(self):
        node = self.keep(Node())
        excuses = [lambda: b"", lambda: b"HTTP/1.0 503 \r\n\r\n", fail_with(-28, "Loading block index")]
        node.methods["submitblock"] = lambda data: excuses.pop()() if excuses else node.submit(data)
        miner = self.solve(node, "--shares-limit", 1)
        self.assertEqual((miner.wait(), len(node.blocks)), (0, 1))
        tries = node.calls_of("submitblock")
        self.assertEqual(tries, tries[:1] * 4)
        self.assertIn(f"submitblock {tries[0][0]}\n", miner.log)

    def test_the_verdict_on_a_block(self):
        for answer, line in (
            ("bad-cb-amount", "rejected: bad-cb-amount"),
            ("inconclusive", "stale: inconclusive"),
        ):
            node = self.keep(Node())
            node.methods["submitblock"] = lambda _: answer
            miner = self.solve(node)
            wait_until(lambda: len(node.calls_of("submitblock")) > 1)
            miner.stop()
            self.assertIn(line, miner.log)

    def test_a_dead_node_gives_way_to_a_pool(self):
        node, pool = self.keep(Node(longpollid="first")), self.pool()
        self.solve(node, "-o", pool.url, "-u", "rig")
        wait_until(lambda: node.blocks)
        node.close()
        node.advance()
        pool.wait_for_shares()


class Getwork(Solo):
    def test_each_coin(self):
        target = 2**248
        for algorithm, order in (
            ("sha256d", swap_words),
            ("gostcoin", swap_words),
            ("heavy", bytes),
            ("neoscrypt", bytes),
        ):
            node, data = self.keep(Node()), os.urandom(128)
            work = {
                "data": order(data).hex(),
                "target": target.to_bytes(32, "little").hex(),
                "maxvote": "0800",
            }
            node.methods = {"getwork": lambda solution=None: True if solution else work}
            self.mine_at(node, "-a", algorithm, "--vote", 512, "--shares-limit", 1).wait()
            (solution,) = [order(bytes.fromhex(call[0])) for call in node.calls_of("getwork") if call]
            coin = COINS[algorithm.replace("coin", "d")]
            vote = b"\x08\0" if coin.has_vote else data[80:82]
            self.assertEqual(solution, data[:76] + solution[76:80] + vote + data[82:])
            self.assertTrue(coin.meets(solution[: 84 if coin.has_vote else 80], target))

    def test_new_work_is_fetched_when_the_nonces_run_out(self):
        node = self.keep(Node())
        node.methods = {"getwork": lambda: {"data": os.urandom(128).hex(), "target": IMPOSSIBLE}}
        arguments = ["-a", "sha256d", "-o", node.url, "-O", node.login, "-s", 9999, "-T", 9999]
        self.start(*arguments, **self.fake_cards("0.01 race"))
        wait_until(lambda: node.calls_of("getwork").count([]) > 1)

    def test_a_node_without_it(self):
        miner = self.mine_at(self.keep(Node()))
        self.assertEqual(miner.wait(), 1)
        self.assertIn("add --coinbase-addr", miner.log)
