"""The tutorial's game obeys mechanics, and is the one that the tutorial prints."""

import math
import re
import subprocess
import unittest

from command import ROOT, example

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
SECONDS_PER_KEY = 0.5


def play(*lines: str) -> str:
    return subprocess.check_output(example("supply_run"), input="\n".join(lines) + "\n", text=True)


def readings(pattern: str, output: str) -> list[float]:
    return [float(number) for number in re.findall(pattern, output)]


def unindented(text: str) -> str:
    return re.sub(r"(?m)^ +", "", text)


class Tutorial(unittest.TestCase):
    def test_the_ship_gathers_speed_against_its_drag(self):
        speeds = readings(r"Speed (\S+) m/s", play(*["wwww"] * 10))
        self.assertEqual(len(speeds), 11)
        for line, speed in enumerate(speeds):
            self.assertAlmostEqual(speed, 2.4 / 0.25 * (1 - math.exp(-0.25 * line * 4 * SECONDS_PER_KEY)), delta=0.06)

    def test_turning_left_puts_the_goal_further_right(self):
        before, after = readings(r"(\d+) m to the right", play("aa"))
        self.assertGreater(after, before + 20)

    def test_the_autopilot_delivers_the_crate_and_the_ferry_floats_by_archimedes(self):
        output = play(*"p" * 200)
        self.assertRegex(output, r"(?s)Land on.*Park on.*Sail to.*The crate was delivered")
        cargo, deck = 4000 + 200, 6 * 14
        drafts, loads = readings(r"draws (\S+) m", output), readings(r"bear (\S+) kN", output)
        parked = len(re.findall("Land on|Park on", output)) - 1
        self.assertAlmostEqual(drafts[0], 42000 / 1000 / deck, delta=0.005)
        self.assertAlmostEqual(drafts[parked], (42000 + cargo) / 1000 / deck, delta=0.005)
        self.assertAlmostEqual(loads[parked], cargo * 9.81 / 1000, delta=0.1)

    def test_a_ship_that_comes_down_at_sea_is_lost(self):
        # It sinks 11.8 m at 2 m/s² against a drag of 1.25 per second, and so lags its top speed by 1 / 1.25 s.
        (seconds,) = readings(r"was lost after (\d+) s", play("x" * 30))
        self.assertAlmostEqual(seconds, 11.8 / (2 / 1.25) + 1 / 1.25, delta=0.5)

    def test_a_crate_that_leaves_the_truck_is_lost(self):
        # Flat out, the truck overshoots the ferry.
        self.assertIn("was lost", play("p" * 56, "w" * 60))

    def test_it_prints_the_games_own_code(self):
        source = unindented("".join(path.read_text() for path in (ROOT / "examples/supply_run").glob("*.c")))
        excerpts = re.findall(r"(?ms)^```c\n(.*?)^```", TUTORIAL)
        self.assertTrue(excerpts)
        for excerpt in excerpts:
            self.assertIn(unindented(excerpt), source)

    def test_its_picture_is_of_the_truck_on_the_ferry(self):
        keys = int(re.findall(r"`p` (\d+) times", TUTORIAL)[0])
        shown = re.findall(r"(?ms)^```text\n(.*?)^```", TUTORIAL)[0]
        last_screen = play("p" * keys).split("Enter\n")[1]
        self.assertEqual(set(re.findall("[TF#S]", last_screen.split("Park on")[0])), set("TF#"))
        self.assertEqual(readings(r"draws (\S+) m", last_screen), readings(r"draws (\S+) m", shown))
