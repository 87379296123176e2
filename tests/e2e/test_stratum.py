"""Stratum V1, judged by what the pool receives."""

import json
import os

from tests.e2e.case import ENDLESS_WORK, Case, usual_work
from tests.e2e.harness import free_port, wait_until


def nonce_of(share):
    return int.from_bytes(share.header[76:80], "little")


def hashes_of(miner):
    return miner.summary()["devices"][0]["hashes"]


def mine_an_easy_job(pool):
    pool.client.set_work(usual_work())
    job = pool.client.notify()
    pool.wait_for_shares(job=job)
    return [share.parameters for share in pool.accepted(job)]


class Jobs(Case):
    def test_each_coin(self):
        for algorithm in ("x11", "quark", "heavy", "mjollnir", "gostd", "lbry", "scrypt"):
            with self.subTest(algorithm):
                pool = self.pool(algorithm)
                miner = self.mine(pool, "-a", algorithm, "--vote", 300, "--shares-limit", 4)
                self.assertEqual((miner.wait(), len(pool.accepted())), (0, 4))
                self.assertEqual(pool.shares[0].parameters[5:], ["012c"] if algorithm == "heavy" else [])

    def test_a_vote_is_lowered_to_the_limit(self):
        pool = self.pool("heavy")
        self.mine(pool, "-a", "heavy", "--vote", 1000, "--shares-limit", 1).wait()
        self.assertEqual(pool.accepted()[0].parameters[5], "0200")

    def test_every_solution_arrives(self):
        pool = self.pool(work=16)
        self.mine(pool, "--shares-limit", 3000).wait()
        nonces, start = [nonce_of(share) for share in pool.accepted()], pool.shares[0].header[:76]
        meets = pool.coin.meets
        solutions = [
            n for n in range(max(nonces) + 1) if meets(start + n.to_bytes(4, "little"), pool.client.target)
        ]
        self.assertEqual((len(nonces), nonces), (3000, solutions))

    def test_extranonce_widths(self):
        for size in (0, 1, 2, 8, 16):
            pool = self.pool(extranonce2_size=size)
            self.mine(pool, "--shares-limit", 2).wait()
            self.assertEqual([len(share.parameters[2]) for share in pool.accepted()], [2 * size] * 2)

    def test_the_extranonce_rolls(self):
        pool = self.pool(work=ENDLESS_WORK)
        miner = self.mine(pool, **self.fake_cards("0.01 race"))
        miner.wait_for("Stratum difficulty")
        wait_until(lambda: hashes_of(miner) > 2**33)
        self.assertGreater(int.from_bytes(bytes.fromhex(mine_an_easy_job(pool)[0][2]), "little"), 1)

    def test_it_waits_when_the_nonces_run_out(self):
        pool = self.pool(work=ENDLESS_WORK, extranonce2_size=0)
        miner = self.mine(pool, **self.fake_cards("0.01 race"))
        miner.wait_for("Stratum difficulty")
        wait_until(lambda: hashes_of(miner) == 2**32)
        pool.client.call("mining.notify", *pool.client.jobs["1"].notify[:8], False)
        wait_until(lambda: miner.request("/health")[0] == 503)
        self.assertEqual(hashes_of(miner), 2**32)
        mine_an_easy_job(pool)

    def test_a_repeated_job_brings_no_duplicates(self):
        pool = self.pool()
        self.mine(pool)
        for _ in range(3):
            pool.wait_for_shares()
            pool.client.call("mining.notify", *pool.client.jobs["1"].notify)
        pool.wait_for_shares()

    def test_a_clean_job_voids_a_long_batch(self):
        for options, is_sent in (([], False), (["--submit-stale"], True)):
            pool = self.pool(work=2**11)
            miner = self.mine(pool, *options, **self.fake_cards("0.5 sound"))
            pool.wait_for_shares(1)
            for _ in range(2):
                pool.wait_for_shares(1, pool.client.notify())
            miner.stop()
            self.assertEqual("the pool had voided its job" in miner.log, not is_sent)
            if is_sent:
                self.assertIn("stale", [share.verdict for share in pool.shares])

    def test_a_new_extranonce_starts_with_the_next_job(self):
        pool = self.pool()
        self.mine(pool)
        pool.wait_for_shares()
        self.assertEqual(pool.calls("mining.extranonce.subscribe"), [[]])
        pool.client.set_extranonce(3)
        pool.wait_for_shares(5, "1")
        pool.wait_for_shares(job=pool.client.notify(clean=False))

    def test_a_job_before_the_login_is_kept(self):
        pool = self.pool()

        def subscribe(client, request):
            client.set_work(pool.work)
            client.notify()
            pool.subscribe(client, request)

        pool.handlers |= {"mining.subscribe": subscribe, "mining.authorize": lambda *_: None}
        miner = self.mine(pool)
        wait_until(lambda: pool.calls("mining.authorize"))
        self.assertEqual((hashes_of(miner), pool.shares), (0, []))
        pool.client.answer(pool.messages[-1], True)
        pool.wait_for_shares(job="1")

    def test_a_huge_job_is_mined_and_a_larger_refused(self):
        pool = self.pool()
        miner = self.mine(pool)
        pool.wait_for_shares()
        pool.wait_for_shares(job=pool.client.notify(coinbase=1_900_000, branches=2000))
        pool.client.notify(coinbase=2**21)
        miner.wait_for("longer than 4 MiB")
        pool.wait_for_shares()

    def test_nonsense_is_passed_over(self):
        pool = self.pool()
        miner = self.mine(pool)
        pool.wait_for_shares()
        pool.client.write(os.urandom(3000) + b'\n\r\n[1]\n{"id":999,"result":true}\n')
        pool.client.call("mining.set_difficulty", 0)
        pool.client.call("mining.notify", "broken", 5)
        for byte in (
            json.dumps({"method": "client.show_message", "params": ["a\x1b[2J\nb"]}).encode() + b"\r\n"
        ):
            pool.client.write(bytes([byte]))
        miner.wait_for(r"says: a\?\[2J\?b\n")
        pool.wait_for_shares()
        self.assertEqual(len(pool.clients), 1)


class Difficulty(Case):
    def test_the_target_is_exact(self):
        pool = self.pool("scrypt", work=64)
        self.mine(pool, "-a", "scrypt", "--shares-limit", 60).wait()
        self.assertFalse(all(pool.coin.meets(share.header, pool.client.target // 2) for share in pool.shares))

    def test_a_change_waits_for_the_next_job(self):
        for factor in (1 / 16, 8):
            pool = self.pool()
            miner = self.mine(pool)
            pool.wait_for_shares()
            harder = pool.client.target // 8
            pool.client.set_work(factor * pool.work)
            pool.wait_for_shares(40, "1")  # the pool refuses any that are too easy
            self.assertFalse(all(pool.coin.meets(share.header, harder) for share in pool.shares[-10:]))
            pool.wait_for_shares(job=pool.client.notify(clean=False))
            miner.stop()

    def test_a_pool_that_raises_at_once(self):
        pool = self.pool(strict=False)
        pool.raises_at_once = True
        self.mine(pool)
        pool.wait_for_shares()
        pool.client.set_work(4 * pool.work)
        wait_until(pool.invalid)
        pool.wait_for_shares(5)
        refused = len(pool.invalid())
        pool.wait_for_shares(10)
        self.assertEqual((len(pool.invalid()), len(pool.clients)), (refused, 1))

    def test_another_factor(self):
        pool = self.pool(work=16 * usual_work(), strict=False)
        pool.factor = 1 / 256
        miner = self.mine(pool)
        miner.wait_for("refused for low difficulty.*check -a.*-m 256")
        miner.stop()
        for option in (["-m", 256], ["-f", 1 / 256]):
            pool = self.pool()
            pool.factor = 1 / 256
            self.mine(pool, *option, "--shares-limit", 5).wait()
            self.assertEqual(len(pool.accepted()), 5)

    def test_set_target_and_a_suggestion(self):
        pool = self.pool(work=ENDLESS_WORK)
        self.mine(pool, "--suggest-diff", 16)
        self.assertEqual(wait_until(lambda: pool.calls("mining.suggest_difficulty")), [[16]])
        pool.client.target = 2**242
        pool.client.call("mining.set_target", f"{2**242:064x}")
        pool.wait_for_shares(job=pool.client.notify())


class Conversation(Case):
    def test_calls_are_answered_under_their_ids(self):
        pool = self.pool()
        self.mine(pool)
        pool.wait_for_shares()
        for id, method in ((7, "mining.ping"), ("7", "client.get_version"), (0, "client.get_stats")):
            pool.client.call(method, id=id)
        wait_until(lambda: any(message["id"] == 0 for message in pool.messages))
        ping, version, stats = [message for message in pool.messages if "method" not in message]
        self.assertEqual((ping["id"], ping["result"], version["id"]), (7, "pong", "7"))
        self.assertRegex(version["result"], r"^hashlode/\d")
        self.assertTrue(stats["error"] and not stats["result"])

    def test_each_shape_of_rejection(self):
        pool = self.pool()
        shapes = [
            {"result": False, "error": None, "reject-reason": "Above target"},
            {"result": False, "error": "as text"},
            {"result": None, "error": [21, "in a pair"]},
            {"result": False, "error": [26, "in a triple", None]},
            {"error": {"code": 1, "message": "in an object"}},
            {"result": False},
        ]

        def submit(client, request):
            return client.send(id=request["id"], **shapes.pop()) if shapes else pool.submit(client, request)

        pool.handlers["mining.submit"] = submit
        pool.handlers["mining.extranonce.subscribe"] = lambda client, request: client.answer(
            request, False, "no"
        )
        miner = self.mine(pool, "--shares-limit", 2)
        miner.wait()
        self.assertEqual((miner.totals()["accepted"], miner.totals()["rejected"]), (2, 6))
        for reason in (
            "Above target",
            "as text",
            "in a pair",
            "in a triple",
            "in an object",
            "no reason given",
        ):
            self.assertIn(f"1 rejected: {reason}\n", miner.log)

    def test_version_rolling(self):
        pool = self.pool(work=ENDLESS_WORK, extranonce2_size=0)

        def configure(client, request):
            client.version_mask = 0x1FFFC000
            client.answer(request, {"version-rolling": True, "version-rolling.mask": "1fffc000"})

        pool.handlers["mining.configure"] = configure
        miner = self.mine(pool, "--version-rolling", **self.fake_cards("0.01 race"))
        miner.wait_for("Stratum difficulty")
        wait_until(lambda: hashes_of(miner) > 2**33)
        self.assertEqual(pool.messages[0]["method"], "mining.configure")
        self.assertNotEqual(mine_an_easy_job(pool)[0][5], "00000000")
        pool.client.call("mining.set_version_mask", "1fff0000")
        self.assertRegex(mine_an_easy_job(pool)[0][5], "^(?!0000)....0000")

    def test_version_rolling_that_gets_no_answer(self):
        pool = self.pool()
        self.mine(pool, "--version-rolling", "--no-extranonce")
        pool.wait_for_shares()
        self.assertEqual(pool.calls("mining.extranonce.subscribe"), [])

    def test_a_pool_that_hangs_up_on_the_extranonce(self):
        pool = self.pool()
        pool.handlers["mining.extranonce.subscribe"] = lambda client, _: client.hang_up()
        self.mine(pool)
        pool.wait_for_shares(5)

    def test_a_redirect_to_another_port(self):
        pool, other = self.pool(), self.pool()
        self.mine(pool)
        pool.wait_for_shares()
        pool.client.call("client.reconnect", "127.0.0.1", str(other.port), 0)
        other.wait_for_shares()
        other.close()
        pool.wait_for_shares()

    def test_a_redirect_to_another_host_needs_leave(self):
        pool, other = self.pool(), self.pool(host="127.0.0.2")
        miner = self.mine(pool)
        pool.wait_for_shares()
        pool.client.call("client.reconnect", "127.0.0.2", other.port)
        miner.wait_for("needs --allow-redirect")
        miner.stop()
        self.assertEqual(other.clients, [])
        self.mine(pool, "--allow-redirect").wait_for("accepted: ")
        pool.client.call("client.reconnect", "127.0.0.2", other.port)
        other.wait_for_shares()

    def test_a_refused_login_is_retried(self):
        pool = self.pool()
        pool.handlers["mining.authorize"] = lambda client, request: client.answer(
            request, False, [24, "no wallet"]
        )
        miner = self.mine(pool)
        miner.wait_for("refused the login of rig.*no wallet; trying again", 2)
        pool.handlers["mining.authorize"] = pool.authorize
        pool.wait_for_shares()

    def test_an_unreachable_pool_is_retried(self):
        port = free_port()
        arguments = ["-a", "sha256d", "-o", f"stratum+tcp://127.0.0.1:{port}", "-u", "rig"]
        limited = self.run_hashlode(*arguments, "-r", 2)
        self.assertEqual((limited.returncode, limited.stdout.count("Connecting")), (2, 3))
        self.assertRegex(limited.stdout, r"again in 1 s\n.*\n.*again in 2 s\n")
        self.start(*arguments).wait_for("onnect.*; trying again in 0.05 s", 3)
        self.pool(port=port).wait_for_shares()

    def test_silence_stops_the_hashing(self):
        pool = self.pool()
        miner = self.mine(pool, "-T", 1)
        pool.wait_for_shares()
        handlers, pool.handlers = pool.handlers, {}
        miner.wait_for("silent for 1 s|answered no share")
        miner.wait_for("did not answer the login")
        hashes = hashes_of(miner)
        miner.wait_for("did not answer the login", 2)
        self.assertEqual(hashes_of(miner), hashes)
        self.assertEqual(miner.request("/health"), (503, "no pool has work\n"))
        pool.handlers = handlers
        pool.wait_for_shares()
