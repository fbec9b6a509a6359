"""The examples show what they claim to."""

import itertools
import math
import re
import subprocess

from command import ROOT, CommandTest, example

SCENES = ROOT / "examples/scenes"


def output_of(program: str, *arguments: object) -> str:
    return subprocess.check_output([example(program), *map(str, arguments)], text=True)


def numbers_from(program: str, *arguments: object) -> list[float]:
    return [float(number) for number in re.findall(r"-?\d+\.\d+", output_of(program, *arguments))]


class Examples(CommandTest):
    def test_hello(self):
        speed, slide = numbers_from("hello")
        self.assertEqual(speed, 309)
        # The crate slips for the second of thrust, and then brakes. Smoothing takes a little off.
        grip = 0.6 * 9.81
        unsmoothed = (9 - grip) / 2 + (9 - grip) ** 2 / (2 * grip)
        self.assertTrue(0.8 * unsmoothed < slide < unsmoothed, slide)

    def test_door(self):
        self.assertEqual(output_of("door"), f"open by 1.50 rad, with {80 * 9.81:.0f} N on the hinge\n1 joint broke\n")

    def test_prediction(self):
        at_once, on_server, correction, *ends = numbers_from("prediction")
        self.assertEqual((at_once, on_server), (0.1, 0))
        # A shove of 3.6 m/s, which the client hears of a round trip of 10 ticks later, or a few more.
        self.assertTrue(2 * 10 / 60 < correction < 3.6 * 18 / 60, correction)
        self.assertEqual(ends, [4, 4])

    def test_replica(self):
        # Two seconds at 8 m/s^2, against friction of 5.9 m/s^2: the crate slips 4.2 m, and brakes in 1.5 m more, less
        # what smoothing takes off.
        lines = output_of("replica").splitlines()
        self.assertEqual(lines[:3], ["there is a ship", "there is a crate", "we control the ship"])
        self.assertEqual(lines[3:], ["the ship flies at 1016 m/s", "the crate slid 5 m aft"])

    def test_queries(self):
        # The height of the eyes, and the way to the crate's face less the capsule's radius.
        self.assertEqual(numbers_from("queries"), [1.7, 3.2])
        # The line of sight meets the crate 0.8 m up, and the blast reaches that and the floor.
        self.assertRegex(output_of("queries"), r"(?s)is hidden.*meeting wood.*reaches 2 shapes")

    def test_tire_host(self):
        # The resting deflection on the road, and 2.5 times that on the log, over which the bottom of the tread arches.
        output = output_of("tire_host")
        pictures = re.findall(r"(.*)\nat z = \S+ m, sunk by (\d+) mm", output)
        self.assertEqual([(len(bottom.split()), sink) for bottom, sink in pictures], [(1, "50"), (2, "125")])

    def test_the_barge_rolls_with_its_loose_cargo_and_the_launch_goes_round(self):
        states = [line["bodies"] for line in self.trace(SCENES / "harbour.json", 1500, "--every", 10)]

        def span(name: str, key: str, axis: int) -> float:
            values = [bodies[name][key][axis] for bodies in states]
            return max(values) - min(values)

        self.assertTrue(math.radians(20) < 2 * span("barge", "rotation", 2) < math.radians(60))
        self.assertGreater(span("ice", "position", 0), 2)
        self.assertLess(span("crate", "position", 0), 0.05)
        for bodies in states:
            self.assertTrue(
                all(bodies[name]["in"] == "barge" and not bodies[name]["submerged"] for name in ("ice", "drum"))
            )
            self.assertTrue(0.1 < bodies["barge"]["depth"] < 0.6)
        self.assertGreater(max(bodies["launch"]["velocity"][2] for bodies in states), 8)
        self.assertLess(states[120]["launch"]["velocity"][2], -2)

    def test_the_walker_goes_round_the_small_planet(self):
        states = [line["bodies"] for line in self.trace(SCENES / "small-planet.json", 1400, "--every", 10)]
        for bodies in states[1:]:
            self.assertTrue(bodies["walker"]["grounded"])
            self.assertAlmostEqual(math.hypot(*bodies["walker"]["position"]), 10, delta=0.01)
            self.assertAlmostEqual(math.hypot(*bodies["moon"]["position"]), 20, delta=0.04)
        self.assertLess(min(bodies["walker"]["position"][1] for bodies in states), -9.9)
        self.assert_vector(states[-1]["walker"]["position"], [0, 10, 0], 0.5)
        self.assertTrue(states[-1]["crate"]["asleep"] and states[-1]["lamp"]["asleep"])

    def test_the_truck_boards_the_moving_ferry_parks_and_softens_its_tires_for_the_rocks(self):
        lines = self.trace(SCENES / "ferry.json", 3000, "--every", 20)
        trucks, ferries = ([line["bodies"][name] for line in lines] for name in ("truck", "ferry"))
        self.assertEqual(
            [space for space, _ in itertools.groupby(truck["in"] for truck in trucks)], [None, "ferry", None]
        )
        self.assertTrue(all(ferry["velocity"][2] > 0.3 for ferry in ferries[:90]))
        for truck in trucks[24:93]:
            self.assert_vector(truck["position"], trucks[24]["position"], 0.02)
        self.assertAlmostEqual(sum(wheel["load"] for wheel in trucks[90]["wheels"]) / (7000 * 9.81), 1, delta=0.02)
        self.assertTrue(90 < trucks[-1]["position"][2] < 108)

        # A third of the pressure gives three times the dent for each kN.
        output = output_of("ferry", SCENES / "ferry.json")
        rows = [line.split() for line in output.splitlines()[1:]]
        softness = {row[3]: float(row[5]) / float(row[4]) for row in (rows[5], rows[12])}
        self.assertAlmostEqual(softness["150"] / softness["450"], 3, delta=0.3)

    def test_load_scene(self):
        position = numbers_from("load_scene", SCENES / "force-modes.json", "impulse")
        self.assert_vector(position, [4, 0, 60 / 2 * 10], 0.01)

    def test_force_modes(self):
        bodies = self.trace(SCENES / "force-modes.json", 2)[-1]["bodies"]
        self.assert_vector([body["velocity"][2] for body in bodies.values()], [60 / 2 / 60, 60 / 60, 60 / 2, 60], 1e-5)

    def test_the_cargo_ship_turns_and_its_crates_slide_as_friction_allows(self):
        lines = [line["bodies"] for line in self.trace(SCENES / "cargo-ship.json", 900, "--every", 30)]
        first, thrusting, last = lines[0], lines[5], lines[-1]
        self.assert_vector(last["ship"]["rotation"], [0, math.sqrt(0.5), 0, math.sqrt(0.5)], 1e-3)

        for name, friction in [("icy crate", 0.03), ("steel crate", 0.2), ("wooden crate", 0.4)]:
            gained = thrusting[name]["velocity"][2] - lines[4][name]["velocity"][2]
            self.assertAlmostEqual(gained / 0.5, math.sqrt(0.6 * friction) * 9.81 - 6, delta=0.05, msg=name)
        for name in ("rubber pallet", "damped crate"):
            self.assert_vector(last[name]["position"], first[name]["position"], 0.02)
        self.assertLess(last["tall locker"]["position"][1], 0.5)

        del last["ship"]
        for name, body in last.items():
            x, y, z = body["position"]
            self.assertTrue(abs(x) < 5 and y > 0 and abs(z) < 12 and body["asleep"], f"{name}: {body}")

    def test_the_crane_carries_its_drum_round_and_drops_it(self):
        lines = self.trace(SCENES / "crane.json", 720)
        # The jib stops from 2 m/s at about 4 s, and the swing that this leaves fades as exp(-drag t / 2).
        swing = 2 / math.sqrt(9.81 / 3.6) * math.exp(-6 / 2)
        self.assert_vector(lines[599]["bodies"]["drum"]["position"], [0, 2, -5], 1.5 * swing)
        self.assertAlmostEqual(lines[-1]["bodies"]["drum"]["position"][1], 0.5, delta=0.01)
        hit = next(event for line in lines for event in line.get("events", []) if event["type"] == "hit")
        self.assertEqual({hit["a"], hit["b"]}, {"drum", None})
        self.assertTrue(4 < hit["speed"] < math.sqrt(2 * 9.81 * 1.5), hit)

    def test_on_the_hillside_one_rock_stops_and_one_falls_through_the_hole(self):
        lines = self.trace(SCENES / "hillside.json", 480)
        x, y, _ = lines[-1]["bodies"]["boulder"]["position"]
        self.assertTrue(8 < x < 16 and y > 0, (x, y))
        events = [event for line in lines for event in line.get("events", [])]
        self.assertEqual(events, [{"type": "enter", "a": "pit", "b": "pebble"}])

    def test_in_the_playground_one_runs_the_course_and_two_go_round(self):
        lines = [line["bodies"] for line in self.trace(SCENES / "playground.json", 600)]
        runner = [line["runner"] for line in lines]
        self.assertTrue(all(state["grounded"] for state in runner[1:360]))
        self.assertAlmostEqual(max(state["position"][1] for state in runner), 0.6, delta=0.01)
        self.assertTrue(runner[260]["crouched"] and not runner[330]["crouched"])
        self.assert_vector(runner[330]["position"], [0, 0, 11], 0.1)
        self.assert_vector(runner[500]["velocity"], [0, 0, 400 / (120 + 80)], 0.01)
        self.assertEqual([runner[500]["seat"], runner[-1]["seat"], runner[-1]["ground"]], ["cart", None, "ground"])
        self.assert_vector(lines[-1]["bystander"]["position"], [10 + 3 * math.cos(10), 0.2, -3 * math.sin(10)], 0.005)
        self.assert_vector(lines[-1]["balloon"]["position"], [10 - 3 * math.cos(10), 2, 3 * math.sin(10)], 0.005)

    def test_the_pilot_boards_the_shuttle_which_flies_out_and_loses_a_parcel(self):
        lines = self.trace(SCENES / "station.json", 900)
        crossings = [(event["a"], event["from"], event["to"]) for line in lines for event in line.get("events", [])]
        self.assertEqual(
            crossings, [("pilot", "station", "shuttle"), ("shuttle", "station", None), ("parcel", "shuttle", None)]
        )
        bodies = [line["bodies"] for line in lines]
        self.assertTrue(all(state["pilot"]["grounded"] for state in bodies[1:]))
        # It leaves at the speed of its centre of mass round the axis, and then gains 40 m/s.
        self.assertAlmostEqual(math.hypot(*bodies[419]["shuttle"]["world_velocity"]), 0.44 * 48.5, delta=0.05)
        self.assertAlmostEqual(bodies[-1]["shuttle"]["velocity"][2], 40, delta=0.01)
        self.assertAlmostEqual(bodies[-1]["icy crate"]["position"][2], -3.4, delta=0.01)
        self.assertAlmostEqual(bodies[-1]["parcel"]["velocity"][2], 40 - 8, delta=0.01)

    def test_the_level_turns_its_wheel_and_keeps_its_rocks(self):
        bodies = self.trace(SCENES / "level.glb", 600, "--every", 600)[-1]["bodies"]
        self.assert_vector(bodies["wheel"]["position"] + bodies["wheel"]["angular_velocity"], [0, 3, 0, 0, 0, 2], 0.01)
        for name in ("boulder", "slab"):
            self.assertTrue(0 < bodies[name]["position"][1] < 1 and bodies[name]["asleep"], bodies[name])
