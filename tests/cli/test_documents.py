"""The schema and the manual are true of the command."""

import json
import math
import random
import re
import shlex
import sys

import jsonschema
from command import ROOT, CommandTest

SCHEMA = json.loads((ROOT / "scene/keel-scene.schema.json").read_text())
VALIDATOR = jsonschema.Draft201909Validator(SCHEMA)


def page(name: str) -> str:
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name: str, language: str) -> list[str]:
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)
    assert found, f"{name} has no {language} block"
    return found


def tables(schema: object):
    """Every object's properties, at any depth."""
    if isinstance(schema, dict):
        if "properties" in schema:
            yield schema["properties"]
        for part in schema.values():
            yield from tables(part)


def defaults(properties: dict) -> dict:
    return {key: value["default"] for key, value in properties.items() if "default" in value}


class Schema(CommandTest):
    def test_is_a_valid_schema_that_the_examples_meet(self):
        VALIDATOR.check_schema(SCHEMA)
        paths = list((ROOT / "examples/scenes").glob("*.json"))
        self.assertTrue(paths)
        for path in paths:
            VALIDATOR.validate(json.loads(path.read_text()))
            self.keel("run", path, "--steps", 1)

    def test_accepts_the_benchmark_scenes(self):
        sys.path.append(str(ROOT / "bench"))
        from scenes import SCENES

        for make in SCENES.values():
            scene = make(random.Random(1), 0.05).scene
            VALIDATOR.validate(scene)
            self.keel("run", self.save(scene), "--steps", 1)

    def test_its_defaults_are_the_loaders(self):
        def scene(fill) -> dict:
            top = fill(SCHEMA["properties"])
            body, shape, frame, inertia, action = (
                fill(SCHEMA["$defs"][name]["properties"])
                for name in ("body", "shape", "frame", "frame_inertia", "action")
            )
            body |= {"name": "a", "shapes": [{"box": [1, 2, 3], **shape}], "frame_inertia": inertia}
            body |= {"frame": {"size": [4, 5, 6], **frame}}
            return {"keel": 1, **top, "bodies": [body], "actions": [{"body": "a", "torque": [9, 9, 9], **action}]}

        self.assertEqual(self.trace(scene(defaults), 5), self.trace(scene(lambda properties: {}), 5))


class Manual(CommandTest):
    def test_names_every_key_and_option(self):
        keys = {key for properties in tables(SCHEMA) for key in properties}
        self.assertEqual(keys - set(re.findall(r'`"?([\w$]+)"?`', page("scenes.md"))), set())
        options = [
            set(re.findall(r"--[a-z][a-z-]*", text)) for text in (self.keel("-h").stdout, page("command-line.md"))
        ]
        self.assertEqual(*options)

    def test_its_scenes_do_what_it_says(self):
        ship, puck = scenes = [json.loads(block) for block in blocks("scenes.md", "json")]
        for scene in scenes:
            VALIDATOR.validate(scene)

        # The crate slips for the second of thrust, and then brakes. Smoothing takes a little off.
        grip = math.sqrt(0.3 * 0.6) * 9.81
        slide = (8 - grip) / 2 + (8 - grip) ** 2 / (2 * grip)
        last = self.trace(ship, 300)[-1]["bodies"]
        self.assertAlmostEqual(last["ship"]["velocity"][2], 308, delta=1e-3)
        self.assertAlmostEqual(last["crate"]["position"][2], -slide, delta=0.1 * slide)

        states = [line["bodies"]["puck"] for line in self.trace(puck, 120)]
        self.assertTrue(states[30]["asleep"])
        self.assertGreater(states[50]["position"][1], 0.5)
        self.assert_vector(states[120]["position"], [0, 0.1, 0], 0.01)

    def test_its_trace_has_the_keys_of_a_real_one(self):
        shown = json.loads(blocks("command-line.md", "jsonl")[0])
        real = self.trace(json.loads(blocks("scenes.md", "json")[0]), 60)[-1]
        self.assertEqual(list(shown), list(real))
        self.assertEqual(list(shown["bodies"]["crate"]), list(real["bodies"]["crate"]))
        self.assert_vector(real["bodies"]["crate"]["world_position"], shown["bodies"]["crate"]["world_position"], 0.01)

    def test_its_events_are_those_of_a_real_trace(self):
        joint = {"name": "peg", "type": "ball", "a": "ball", "break_force": 5}
        lines = self.trace({"keel": 1, "bodies": [{"name": "ball"}], "joints": [joint]}, 2)
        self.assertEqual(["events" in line for line in lines], [False, True, False])
        (event,), (shown,) = lines[1]["events"], json.loads(blocks("command-line.md", "jsonl")[1])
        self.assert_vector(event.pop("force") + event.pop("torque"), shown.pop("force") + shown.pop("torque"), 1)
        self.assertEqual(event, shown)

    def test_its_commands_run(self):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        for command in blocks("command-line.md", "sh"):
            self.assertIn("ship", self.keel(*shlex.split(command)[1:]).stdout)
        self.assertIn("boulder", self.keel(*shlex.split(blocks("gltf.md", "sh")[0])[1:]).stdout)
