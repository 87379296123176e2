"""Several cards, and cards that fail or run hot. The cards are those of tests/program/fake_gpus.c."""

import socket

from tests.e2e.case import Case, usual_work
from tests.e2e.harness import PATIENCE, wait_until

SOUND = "0.005 sound"


class Rig(Case):
    def rig(self, *cards, options=(), work=None):
        self.server = self.pool(work=work or usual_work() / 4)
        self.miner = self.mine(self.server, *options, **self.fake_cards(*cards))
        self.miner.wait_for("HTTP server on")

    def wait_for_state(self, index, state):
        return wait_until(
            lambda: (card := self.miner.summary()["devices"][index])["state"] == state and card, state
        )

    def wait_for_shares_of(self, index):
        def accepted():
            return self.miner.summary()["devices"][index]["shares"]["accepted"]

        goal = accepted() + 3
        wait_until(lambda: accepted() >= goal)

    def test_cards_of_unequal_speed(self):
        self.rig("0.01 sound", "0.1 sound", "0.5 sound", options=["-i", 9], work=512)
        self.wait_for_shares_of(2)

        def is_in_order():
            fast, middle, slow = [card["hashes_per_second"] for card in self.miner.summary()["devices"]]
            return fast > 2 * middle > 4 * slow > 0

        wait_until(is_in_order)

    def test_choosing_cards(self):
        cards = self.fake_cards(SOUND, SOUND, SOUND)
        for choice, used in (
            ("2,0", [2, 0]),
            ("gpu200", [1]),
            ("gpu#3", [2]),
            ("Simulated", [0, 1, 2]),
            ("1C:00.0, 1", [2, 1]),
        ):
            miner = self.mine(self.pool(), "-d", choice, "--dry-run", **cards)
            miner.wait()
            self.assertEqual(
                [int(line.split("#")[1][0]) for line in miner.lines if "Using GPU" in line], used
            )

    def test_intensities(self):
        self.rig(SOUND, SOUND, SOUND, options=["-i", "8,12"])
        self.server.wait_for_shares(1)
        self.assertEqual([card["THR"] for card in self.miner.records("threads")], ["256", "4096", "4096"])

    def test_one_error_is_survived(self):
        self.rig(SOUND)
        self.wait_for_shares_of(0)
        self.set_card(0, "0 once")
        self.miner.wait_for(r"GPU #0: .* has failed \(opening it anew\)")
        self.wait_for_state(0, "mining")
        self.wait_for_shares_of(0)
        self.assertNotIn("afresh", self.miner.log)

    def test_a_card_that_keeps_failing_is_left_out(self):
        self.rig(SOUND, "0 error", "0 wrong", "0 blind", "0 dead")
        for index, reason in enumerate(
            ["has failed", "wrong results", "found no solution", "does not open"], 1
        ):
            card = self.wait_for_state(index, "left_out")
            self.assertIn(reason, card["last_fault"])
            self.assertEqual(
                (card["hashes_per_second"], self.miner.records("threads")[index]["KHS"]), (0, "0.00")
            )
        self.wait_for_shares_of(0)
        self.assertEqual(self.miner.request("/health")[0], 200)

    def test_a_hung_card_holds_up_neither_mining_nor_the_end(self):
        self.rig(SOUND, SOUND, options=["--watchdog-time", 3])
        self.wait_for_shares_of(1)
        self.set_card(1, "0 hang")
        self.assertEqual(self.wait_for_state(1, "hung")["hashes_per_second"], 0)
        self.wait_for_shares_of(0)
        self.assertEqual(self.miner.stop(), 0)

    def test_a_spoilt_process_starts_afresh(self):
        self.rig(SOUND, SOUND)
        self.wait_for_shares_of(1)
        self.set_card(1, "0 poison")
        self.miner.wait_for(r"(?s)starting hashlode afresh.*GPU #1: [^\n]* is left out.*HTTP server on")
        self.wait_for_shares_of(0)
        self.wait_for_state(1, "left_out")

    def test_no_card_left(self):
        for orders in ("0 hang", "0 poison", "0 dead"):
            self.rig(orders, options=["--watchdog-time", 0.5])
            self.assertEqual(self.miner.wait(), 5)
            self.assertIn("hashlode: no device is left", self.miner.lines[-1])

    def test_a_hot_card_pauses(self):
        self.set_card("1.celsius", 81)
        self.rig(SOUND, SOUND, options=["--max-temp", 80, "--resume-temp", 60])
        self.wait_for_state(1, "too_hot")
        self.set_card("1.celsius", 70)
        card = wait_until(lambda: (card := self.miner.summary()["devices"][1])["celsius"] == 70 and card)
        self.miner.wait_for("GPU #0: .* reports no temperature")
        self.wait_for_shares_of(0)
        self.assertEqual(self.wait_for_state(1, "too_hot")["hashes"], card["hashes"])
        self.set_card("1.celsius", 60)
        self.wait_for_shares_of(1)
        card = self.wait_for_state(1, "mining")
        self.assertAlmostEqual(card["hashes_per_joule"] * 170 / card["hashes_per_second"], 1)

    def test_systemd_is_notified(self):
        supervisor = self.keep(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        supervisor.bind(str(self.folder / "notify"))
        supervisor.settimeout(PATIENCE)
        miner = self.mine(self.pool(), environment={"NOTIFY_SOCKET": supervisor.getsockname()})
        wait_until(lambda: supervisor.recv(100) == b"READY=1")
        self.assertEqual([supervisor.recv(100) for _ in range(2)], [b"WATCHDOG=1"] * 2)
        miner.stop()
        wait_until(lambda: supervisor.recv(100) == b"STOPPING=1")
