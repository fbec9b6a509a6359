"""The public test files of the glTF physics extensions, which are read from ../shared/gltf."""

import json
import math
import sys
from urllib.parse import quote

from command import ROOT, CommandTest

FILES = ROOT.parent / "shared/gltf"
SKIPPED = 77
G = 9.81
UPRIGHT = [0, 0, 0, 1]

if not FILES.is_dir():
    print(f"skipped: {FILES} is missing")
    sys.exit(SKIPPED)


def rotate(q: list[float], v: list[float]) -> list[float]:
    def cross(a, b):
        return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]

    once = cross(q, v)
    return [c + 2 * (q[3] * a + b) for c, a, b in zip(v, once, cross(q, once))]


def point_of(state: dict, local: list[float]) -> list[float]:
    return [p + arm for p, arm in zip(state["position"], rotate(state["rotation"], local))]


class Khronos(CommandTest):
    def run_file(self, group: str, number: int, steps: int) -> dict[int, list[dict]]:
        """Each body's states, by the number of its node."""
        lines = self.trace(FILES / f"khr/{group}/RigidBodies_{group}_{number:02}.gltf", steps, "--threads", 1)
        return {int(name[4:]): [line["bodies"][name] for line in lines] for name in lines[0]["bodies"]}

    def test_every_kind_of_collider_comes_to_rest_on_every_other(self):
        # Sphere, box, capsule, cylinder, hull and mesh: where the lower one's top is, and the upper one's underside.
        tops, depths = [1, -0.5, 1, 1, 0, 0], [1, 0.5, 0.75, 0.5, 0, 0]
        for number in range(36):
            with self.subTest(number):
                _, states = self.run_file("ColliderTypeMatrix", number, 300).values()
                self.assert_vector(states[-1]["position"], [0, tops[number // 6] + depths[number % 6], 0], 0.1)
                self.assertAlmostEqual(states[-1]["position"][1], tops[number // 6] + depths[number % 6], delta=0.01)
                self.assertLess(max(math.hypot(*state["velocity"]) for state in states[-30:]), 0.05)

    def test_filters(self):
        for number in (0, 1):
            bodies = self.run_file("CollisionFilter", number, 150)
            self.assertAlmostEqual(bodies[0][-1]["position"][1], 1, delta=0.01)
            self.assertLess(bodies[1][-1]["position"][1], -10)
        # Of two boxes a metre above and below the origin, only one is stopped. The second body is upside down.
        for number in (2, 3):
            bodies = self.run_file("CollisionFilter", number, 150)
            self.assertAlmostEqual(bodies[0][-1]["position"][1], 1.5, delta=0.01)
            self.assertAlmostEqual(bodies[3][-1]["position"][1], -0.5, delta=0.01)

    def test_a_fixed_joint_holds(self):
        state = self.run_file("Joint", 0, 120)[3][-1]
        self.assert_vector(state["position"] + state["rotation"], [0, -1, 0] + UPRIGHT, 0.005)

    def test_a_ball_joint_and_hinges_keep_their_corner_and_axis(self):
        # The frames of the hinge about Y are turned, so that it lies along Z.
        for number, axis in [(1, None), (2, [1, 0, 0]), (3, [0, 0, 1]), (4, [0, 0, 1])]:
            with self.subTest(number):
                states = self.run_file("Joint", number, 120)[3]
                for state in states:
                    self.assert_vector(point_of(state, [0.5, 0.5, 0.5]), [0.5, -0.5, 0.5], 0.01)
                    if axis:
                        self.assert_vector(rotate(state["rotation"], axis), axis, 0.01)
                self.assertLess(min(state["position"][1] for state in states), -1.15)

    def test_a_slider_ends_at_its_limit_or_on_its_base(self):
        for number, travel in [(5, -2), (6, 1)]:
            state = self.run_file("Joint", number, 180)[3][-1]
            self.assert_vector(state["position"], [-travel * math.sqrt(0.5), travel * math.sqrt(0.5), 0], 0.01)

    def test_a_limit_on_three_axes_is_a_rope(self):
        lengths = [math.dist(point_of(state, [0.5] * 3), [0, -0.5, 0]) for state in self.run_file("Joint", 7, 180)[3]]
        self.assertAlmostEqual(max(lengths), 1, delta=0.02)

    def test_an_offset_centre_of_mass_swings_a_hinged_box(self):
        states = self.run_file("Joint", 8, 120)[3]
        for state in states:
            self.assert_vector(state["position"], [1, 0, 0], 0.01)
        # From level, a drop of 0.25 m gives 2 g r / (1 / 6 + r^2) at the bottom.
        top = max(state["angular_velocity"][0] for state in states)
        self.assertAlmostEqual(top, math.sqrt(2 * G * 0.25 / (1 / 6 + 0.25**2)), delta=0.1)

    def test_drives(self):
        states = self.run_file("Joint", 9, 300)[3]
        for seconds in (1, 5):
            speed = math.pi / 2 * (1 - math.exp(-seconds))
            self.assert_vector(states[60 * seconds]["angular_velocity"], [speed, 0, 0], 0.02)
        self.assert_vector(self.run_file("Joint", 10, 600)[3][-1]["position"], [0, 2 - G / 100, 0], 0.01)

    def test_restitution_and_its_rules(self):
        for number, restitutions in [(0, (0.5, 1)), (1, (0, 0.5))]:
            bodies = self.run_file("Materials", number, 130)
            for node, restitution in enumerate(restitutions):
                rebound = max(state["position"][1] for state in bodies[node][56:]) - 1
                self.assertAlmostEqual(rebound, 4 * restitution**2, delta=0.15)

    def test_friction(self):
        bodies = self.run_file("Materials", 2, 60)
        slipping = G * math.sqrt(0.5) * (1 - (0 + 0.6) / 2)
        self.assertAlmostEqual(math.hypot(*bodies[0][-1]["velocity"]), slipping, delta=0.05)
        self.assertLess(math.dist(bodies[1][0]["position"], bodies[1][-1]["position"]), 0.01)

    def test_velocities_are_in_the_nodes_axes(self):
        still, along = [0, 0, 0], [1, 0, 0]
        for number, (linear, angular) in enumerate([(still, still)] + 2 * [(along, still), (still, along)]):
            (states,) = self.run_file("MotionProperties", number, 60).values()
            self.assert_vector(states[-1]["position"] + states[-1]["angular_velocity"], linear + angular, 1e-4)

    def test_a_kinematic_body_stays_in_what_it_overlaps(self):
        self.assertEqual(self.run_file("MotionProperties", 5, 60)[1][-1]["position"], [0, 0.5, 0])

    def test_masses_share_momentum(self):
        bodies = self.run_file("MotionProperties", 6, 60)
        for node, speed in enumerate(2 * [5 / 2, 500 / 101]):
            self.assert_vector(bodies[node][-1]["velocity"], [speed, 0, 0], 0.05)

    def test_infinite_inertia_balances_on_a_corner(self):
        state = self.run_file("MotionProperties", 7, 120)[1][-1]
        self.assert_vector(state["position"] + state["rotation"], [-0.75, 1, -0.75] + UPRIGHT, 0.01)


class Omi(CommandTest):
    def test_each_file_has_its_bodies_and_only_dynamic_ones_move(self):
        expected = {
            "compound_trigger": ["CompoundTriggerL", "SeparateTrigger"],
            "dynamic_box": ["DynamicBox"],
            "dynamic_with_velocity": ["DynamicWithVelocity"],
            "indirect_children": [a + b for b in ("Direct", "Indirect", "SameNode") for a in ("Kinematic", "Trigger")],
            "static_body_motion": ["StaticBodyMotion"],
            "static_compound_collider": ["StaticCompoundCollider"],
            "static_with_trigger": ["StaticBox"],
            "trigger_box": ["TriggerBox"],
            "two_boxes": ["StaticBody", "TriggerBody"],
        }
        for stem, names in expected.items():
            first, last = self.trace(FILES / f"omi/body/{stem}.gltf", 60, "--every", 60)
            self.assertEqual(list(last["bodies"]), names)
            for name, state in last["bodies"].items():
                if not name.startswith("Dynamic"):
                    self.assertEqual(state["position"], first["bodies"][name]["position"])
                elif name == "DynamicBox":
                    self.assert_vector(state["velocity"], [0, -G, 0], 1e-4)
                else:
                    self.assert_vector(state["velocity"] + state["angular_velocity"], [1, 2 - G, 3, 4, 5, 6], 1e-3)

    def test_a_ball_rests_on_top_of_each_shape(self):
        paths = sorted((FILES / "omi/shape").glob("*.gltf"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                document = json.loads(path.read_text())
                shapes = document["extensions"]["OMI_physics_shape"]["shapes"]
                top = 1 if shapes[0]["type"] in ("capsule", "cylinder") else 0.5
                if shapes[0]["type"] in ("convex", "trimesh"):
                    mesh = document["meshes"][shapes[0][shapes[0]["type"]]["mesh"]]
                    top = document["accessors"][mesh["primitives"][0]["attributes"]["POSITION"]]["max"][1]
                for buffer in document.get("buffers", []):
                    buffer["uri"] = quote(str(path.with_name(buffer["uri"])))
                physics = {"motion": {"type": "dynamic"}, "collider": {"shape": len(shapes)}}
                shapes.append({"type": "sphere"})
                document["scenes"][0]["nodes"].append(len(document["nodes"]))
                ball = {"name": "ball", "translation": [0, top + 1, 0], "extensions": {"OMI_physics_body": physics}}
                document["nodes"].append(ball)
                state = self.trace(document, 40, "--any-path")[-1]["bodies"]["ball"]
                self.assertAlmostEqual(state["position"][1], top + 0.5, delta=0.01)

    def with_balls(self, name: str, places: list[list[float]]) -> dict:
        path = FILES / "omi/gravity" / name
        document = json.loads(path.read_text())
        for buffer in document["buffers"]:
            buffer["uri"] = quote(str(path.with_name(buffer["uri"])))
        shapes = document["extensions"]["OMI_physics_shape"]["shapes"]
        physics = {"motion": {"type": "dynamic"}, "collider": {"shape": len(shapes)}}
        shapes.append({"type": "sphere", "sphere": {"radius": 0.1}})
        for i, place in enumerate(places):
            document["scenes"][0]["nodes"].append(len(document["nodes"]))
            document["nodes"].append(
                {"name": f"b{i}", "translation": place, "extensions": {"OMI_physics_body": physics}}
            )
        return document

    def test_gravity_files_load_without_warnings(self):
        paths = list((FILES / "omi/gravity").glob("*.gl*"))
        self.assertTrue(paths)
        for path in paths:
            self.assertEqual(self.keel("run", path, "--steps", 1).stderr, "")

    def test_a_rounded_cube_pulls_toward_its_nearest_point(self):
        g, slant = 9.80665, 9.80665 / math.sqrt(2)
        places = [[2.5, 0.2, 0.1], [0.3, -2.5, 0], [2, 2, 0], [4, 0, 0]]
        lines = self.trace(self.with_balls("rounded_cube.gltf", places), 120, "--any-path")
        for i, gravity in enumerate([[-g, 0, 0], [0, g, 0], [-slant, -slant, 0], [0, -G, 0]]):
            self.assert_vector(lines[0]["bodies"][f"b{i}"]["gravity"], gravity, 1e-4)
        self.assertLess(lines[-1]["bodies"]["b0"]["position"][0], 2)
        self.assertGreater(lines[-1]["bodies"]["b1"]["position"][1], -2)

    def test_a_ramp_pushes_away_from_its_shape(self):
        slant = 9.8 / math.sqrt(2)
        bodies = self.trace(
            self.with_balls("ramp_gravity.gltf", [[0, -4, 0], [0, 0, -4], [0, -3, -2.5]]), 1, "--any-path"
        )
        for i, gravity in enumerate([[0, -9.8, 0], [0, 0, -9.8], [0, -slant, -slant]]):
            self.assert_vector(bodies[0]["bodies"][f"b{i}"]["gravity"], gravity, 1e-4)
