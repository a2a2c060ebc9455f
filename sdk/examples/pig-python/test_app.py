"""Run these with `python -m unittest`. They play the built module."""

import unittest

from parlor.testing import Match


class PigTest(unittest.TestCase):
    def test_an_empty_pot_cannot_be_banked(self) -> None:
        self.assertEqual(Match().act(0, {"type": "bank"}), "Roll before you bank.")

    def test_a_roll_shows_on_every_screen(self) -> None:
        match = Match()
        match.click(0, "Roll")
        self.assertIn(str(match.messages(1)[-1]["die"]), match.texts(1))

    def test_a_bot_beats_a_player_who_never_banks(self) -> None:
        match = Match(bots={1: "Steady"})
        while match.places() is None:
            match.act(0, {"type": "roll"})
            match.advance(1000)
        self.assertEqual(match.places(), [[1], [0]])
