"""Awkward scenes stay finite and calm through the command too. tests/trials has many more."""

import math

from command import CommandTest, parse_lines

GROUND = {"type": "static", "position": [0, -0.5, 0], "shapes": [{"box": [400, 1, 400]}]}


def top_speed(lines: list[dict]) -> float:
    return max(math.hypot(*body["velocity"]) for line in lines for body in line["bodies"].values())


class Awkward(CommandTest):
    def test_characters_and_crates_at_one_point_half_in_the_ground(self) -> None:
        kinds = [{"character": {}}, {"shapes": [{"box": [1, 1, 1]}]}]
        bodies = [{"name": f"body{i}", **kinds[i % 2]} for i in range(100)]
        lines = self.trace({"keel": 1, "bodies": [GROUND, *bodies]}, 300, "--every", 10)
        self.assertLess(top_speed(lines), 20)
        self.assertGreater(min(body["position"][1] for body in lines[-1]["bodies"].values()), -0.01)

    def test_a_rope_whose_end_is_teleported(self) -> None:
        scene = {
            "keel": 1,
            "gravity": [0, 0, 0],
            "bodies": [
                {"name": name, "position": [x, 0, 0], "shapes": [{"sphere": 0.2}]} for name, x in zip("ab", (0, 1))
            ],
            "joints": [
                {
                    "type": "distance",
                    "a": "a",
                    "b": "b",
                    "anchor": [0.2, 0, 0],
                    "anchor_b": [0.8, 0, 0],
                    "limits": [0, 0.6],
                }
            ],
            "actions": [{"body": "a", "set_position": [0, 60, 80]}, {"body": "a", "set_velocity": [1, 0, 0]}],
        }
        lines = self.trace(scene, 720)
        self.assertLess(top_speed(lines), 10)
        self.assertLess(math.dist(*(body["position"] for body in lines[-1]["bodies"].values())), 1.01)

    def test_a_body_that_leaves_the_limits_is_reported_and_the_run_goes_on(self) -> None:
        bodies = [{"name": "runaway", "position": [1e13, 0, 0], "velocity": [1e6, 0, 0]}, {"name": "faller"}]
        done = self.keel("run", self.save({"keel": 1, "bodies": bodies}), "--steps", 60, "--trace", "-")
        self.assertRegex(done.stderr, r"\Akeel: .* at step 0: the body with id 1 passed the limits.*\n\Z")
        last = parse_lines(done.stdout)[-1]["bodies"]
        self.assert_vector(last["runaway"]["position"], [1e13, 0, 0], 0)
        self.assert_vector(last["faller"]["velocity"], [0, -9.81, 0], 1e-3)
