"""What keel run writes when all goes well."""

import json
import os
import pty
import re
import select
import struct

from command import FALLING, ROOT, CommandTest, parse_lines

CONTROL = "[\x00-\x09\x0b-\x1f\x7f-\x9f]"


class Trace(CommandTest):
    def test_has_the_first_every_kth_and_last_step_once(self):
        for steps, every, expected in [(0, 1, [0]), (2, 1, [0, 1, 2]), (7, 3, [0, 3, 6, 7]), (6, 3, [0, 3, 6])]:
            lines = self.trace({**FALLING, "rate": 30}, steps, "--every", every)
            self.assertEqual([(line["step"], line["time"]) for line in lines], [(n, n / 30) for n in expected])

    def test_gives_a_body_in_its_frame_and_in_the_world(self):
        # The ship's +Z points along the world's +X.
        ship = {"name": "ship", "type": "kinematic", "position": [100, 0, 0], "rotation": [0, 1, 0, 1]}
        ship |= {"velocity": [0, 0, 300], "angular_velocity": [0, 2, 0], "frame": {"size": [9, 9, 9]}}
        crate = {"name": "crate", "in": "ship", "position": [0, 0, 3], "velocity": [0, 1, 0]}
        bodies = self.trace({"keel": 1, "bodies": [crate, {}, ship]}, 0)[0]["bodies"]
        self.assertEqual(list(bodies), ["crate", "ship"])
        self.assertIsNone(bodies["ship"]["in"])
        self.assertNotIn("frame_inertia", bodies["ship"])
        crate = bodies["crate"]
        self.assertEqual((crate["in"], crate["position"], crate["velocity"]), ("ship", [0, 0, 3], [0, 1, 0]))
        self.assertEqual((crate["frame_inertia"], crate["asleep"]), ([0, 0, 0], False))
        self.assert_vector(crate["world_position"], [103, 0, 0], 1e-5)
        self.assert_vector(crate["world_velocity"], [0, 1, 294], 1e-5)
        self.assert_vector(crate["world_angular_velocity"], [0, 2, 0], 1e-5)

    def test_frame_inertia_is_a_step_late_and_smoothed(self):
        ship = {"name": "ship", "frame": {"size": [9, 9, 9], "inertia": {"scale": 1}}}
        scene = {"keel": 1, "gravity": [0, 0, 0], "bodies": [ship, {"name": "crate", "in": "ship"}]}
        scene["actions"] = [{"body": "ship", "to": 9, "force": [0, 0, 7], "mode": "acceleration"}]
        felt = [line["bodies"]["crate"]["frame_inertia"][2] for line in self.trace(scene, 3)]
        self.assert_vector(felt, [0, 0, -2, -2 - 5 * 2 / 7], 1e-4)

    def test_numbers_read_back_exactly(self):
        position, spin = [1e7 + 1 / 3, -1e-12, 0.1], [0.1, 1 / 3, -7e-5]
        scene = {"keel": 1, "bodies": [{"name": "a", "position": position, "angular_velocity": spin}]}
        body = self.trace(scene, 0)[0]["bodies"]["a"]
        self.assertEqual(body["position"], position)
        self.assertEqual(tuple(body["angular_velocity"]), struct.unpack("3f", struct.pack("3f", *spin)))

    def test_is_the_same_for_any_threads_and_lanes(self):
        scene = ROOT / "examples/scenes/cargo-ship.json"
        lines = self.trace(scene, 200, "--every", 100)
        self.assertRegex(lines[-1]["hash"], "^[0-9a-f]{16}$")
        self.assertEqual(len({line["hash"] for line in lines}), 3)
        for lanes, threads in [(1, 3), (4, 1)]:
            self.assertEqual(self.trace(scene, 200, "--every", 100, "--lanes", lanes, "--threads", threads), lines)

    def test_a_file_is_replaced_by_what_standard_output_would_get(self):
        path = self.folder / "trace.jsonl"
        path.write_text("old\n" * 10000)
        done = self.keel("run", self.save(FALLING), "--steps=3", "--trace", path)
        self.assertEqual(parse_lines(path.read_text()), self.trace(FALLING, 3))
        self.assertIn("Simulated 1 body", done.stdout)

    def test_standard_output_by_another_name_holds_the_trace_alone(self):
        done = self.keel("run", self.save(FALLING), "--steps", 1, "--trace", "/dev/stdout")
        self.assertEqual(len(parse_lines(done.stdout)), 2)

    def test_names_come_back_whole_and_never_control_the_terminal(self):
        names = ['say "hi"\\', "\x1b[2J\n\x7f\x9b", "货船 🚢", "", "long" * 50000]
        scene = {"keel": 1, "bodies": [{"name": name} for name in names]}
        self.assertEqual(list(self.trace(scene, 0)[0]["bodies"]), names)
        for arguments in ([], ["--trace", "-"]):
            self.assertNotRegex(self.keel("run", self.save(scene), "--steps", 0, *arguments).stdout, CONTROL)


class Input(CommandTest):
    def test_a_scene_may_come_from_a_pipe_with_a_byte_order_mark(self):
        done = self.keel("run", "--steps", "6e1", "--trace", "-", "/dev/stdin", input="\ufeff" + json.dumps(FALLING))
        self.assert_vector(parse_lines(done.stdout)[-1]["bodies"]["ball"]["velocity"], [0, -9.81, 0], 1e-4)

    def test_a_hundred_thousand_names_resolve(self):
        count = 100_000
        bodies = [{"name": f"b{i}", "position": [i, 0, 0]} for i in range(count)]
        actions = [{"body": f"b{i}", "from": i, "set_position": [i, 7, 0]} for i in reversed(range(count))]
        scene = self.save({"keel": 1, "gravity": [0, 0, 0], "bodies": bodies, "actions": actions})
        summary = self.keel("run", scene, "--steps", 2).stdout
        self.assertEqual(re.findall(r"^(b\d+) +- +7\.00 ", summary, re.M), ["b0", "b1"])
        self.assertIn(f"and {count - 20} more", summary)


class Reports(CommandTest):
    def test_help_and_version(self):
        version = re.search(r'KEEL_VERSION "(.*)"', (ROOT / "include/keel/types.h").read_text())[1]
        self.assertEqual(self.keel("--version").stdout, f"keel {version}\n")
        for arguments in (["--help"], ["run", "-h"]):
            self.assertIn("keel run FILE --steps N", self.keel(*arguments).stdout)

    def test_the_summary_measures_the_path(self):
        top = {"name": "top", "type": "kinematic", "velocity": [3, 0, 4], "angular_velocity": [0, 3.14159, 0]}
        done = self.keel("run", self.save({"keel": 1, "bodies": [top]}), "--steps", 180, "--threads", 3, "--lanes", 4)
        self.assertIn("1 body for 3 s in 180 steps, on 4 lanes and 3 threads", done.stdout)
        self.assertRegex(done.stdout, r"top +- +15\.00 +540 +5\.00 +5\.00 +0\.00 +awake")

    def test_timing_leaves_out_the_first_step(self):
        scene, path = self.save(FALLING), self.folder / "timing.json"
        self.keel("run", scene, "--steps", 20, "--timing", path)
        timing = json.loads(path.read_text())
        self.assertTrue(0 < timing["mean_ms"] <= timing["worst_ms"], timing)
        done = self.keel("run", scene, "--steps", 1, "--timing", "-")
        self.assertEqual(json.loads(done.stdout), {"mean_ms": 0, "worst_ms": 0})

    def test_the_profile_keeps_out_of_the_trace(self):
        arguments = ["run", self.save({"keel": 1, "bodies": [{}, {}]}), "--steps", 5, "--profile"]
        traced = self.keel(*arguments, "--trace", "-")
        self.assertEqual(len(parse_lines(traced.stdout)), 6)
        for profile in (traced.stderr, self.keel(*arguments).stdout):
            figures = {name: float(value) for name, value in re.findall(r"^([a-z ]+?)  +([\d.]+)", profile, re.M)}
            self.assertLessEqual(figures["solve"], figures["step"])
            self.assertEqual(figures["bytes a body"], figures["bytes in use"] // 2)
            self.assertGreaterEqual(figures["peak bytes"], figures["bytes in use"])
            self.assertGreater(figures["allocations"], 0)

    def test_a_terminal_gets_a_progress_bar(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.start("run", self.save(FALLING), "--steps", 10**12, stderr=terminal)
        self.assertTrue(select.select([screen], [], [], 60)[0])
        self.assertRegex(os.read(screen, 1000), rb"\r\[ +\] \d+/1000000000000, \d+ s left")
