"""Leaving a pool that lets the rig down, and coming back."""

from tests.e2e.case import PASSWORD, Case
from tests.e2e.harness import wait_until


class Failover(Case):
    def start_both(self, first, second, *options):
        return self.mine(first, *options, "-o", second.url, "-u", "spare", "-p", "y")

    def test_each_pool_has_its_login_and_algorithm(self):
        first, second = self.pool(), self.pool("scrypt")
        self.mine(first, "-o", second.url, "-u", "spare", "--pool-algo", "scrypt")
        first.wait_for_shares()
        self.assertEqual(second.clients, [])
        first.close()
        second.wait_for_shares()
        self.assertEqual(first.calls("mining.authorize"), [["rig", PASSWORD]])
        self.assertEqual(second.calls("mining.authorize"), [["spare", ""]])

    def test_a_pool_is_left(self):
        for fault, method, handler in [
            ("did not answer the login", "mining.subscribe", lambda *_: None),
            ("refused the login", "mining.authorize", lambda client, request: client.answer(request, False)),
            (
                "silent|no usable job",
                "mining.authorize",
                lambda client, request: client.answer(request, True),
            ),
            ("silent|answered no share", "mining.submit", lambda *_: None),
            ("answered no share", "mining.submit", lambda client, _: client.call("mining.ping")),
            (
                "shares in a row: no",
                "mining.submit",
                lambda client, request: client.answer(request, False, "no"),
            ),
        ]:
            with self.subTest(fault):
                first, second = self.pool(), self.pool()
                first.handlers[method] = handler
                miner = self.start_both(first, second, "-T", 1.5)
                miner.wait_for(fault)
                second.wait_for_shares()
                miner.stop()

    def test_it_returns_once_the_first_pool_is_stable(self):
        first, second = self.pool(), self.pool()
        miner = self.start_both(first, second, "--failback-time", 2)
        first.wait_for_shares()

        def flicker(client, request):
            first.authorize(client, request)
            client.hang_up()

        first.handlers["mining.authorize"] = flicker
        first.client.hang_up(reset=True)
        second.wait_for_shares()
        wait_until(lambda: len(first.clients) > 5)
        self.assertNotIn("Switching to pool 0", miner.log)
        first.handlers["mining.authorize"] = first.authorize
        miner.wait_for("Switching to pool 0")
        first.wait_for_shares()
        wait_until(lambda: not second.client.is_open)

    def test_pools_take_turns(self):
        for limit in (["--pool-shares-limit", 3], ["--pool-time-limit", 0.3]):
            first, second = self.pool(), self.pool()
            miner = self.start_both(first, second, *limit)
            second.wait_for_shares()
            self.assertEqual(miner.summary()["pools"][0]["last_fault"], None)
            miner.stop()

    def test_max_diff(self):
        pool = self.pool()
        miner = self.mine(pool, "--max-diff", 1e7, "--resume-diff", 1000)
        miner.wait_for("1.67772e.07 is too high")
        pool.client.notify(bits="1b00ffff")
        wait_until(lambda: miner.summary()["pools"][0]["network_difficulty"] == 65536)
        self.assertEqual((miner.summary()["devices"][0]["hashes"], pool.shares), (0, []))
        pool.wait_for_shares(job=pool.client.notify(bits="1c00ffff"))

    def test_a_pool_whose_own_max_diff_is_below_resume_diff(self):
        pool = self.pool()
        miner = self.mine(pool, "--max-diff", 1e9, "--resume-diff", 1e8, "--pool-max-diff", 1000)
        miner.wait_for("is too high")
        job = pool.client.notify()
        wait_until(lambda: miner.summary()["pools"][0]["job"] == job)
        self.assertNotIn("no longer above", miner.log)
        self.assertEqual(miner.summary()["devices"][0]["hashes"], 0)
        pool.wait_for_shares(job=pool.client.notify(bits="1c00ffff"))

    def test_the_time_limit(self):
        miner = self.mine(self.pool(), "--time-limit", 0.5)
        self.assertEqual(miner.wait(), 0)
        self.assertIn("Summary: ", miner.log)
