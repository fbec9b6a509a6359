"""How keel run ends when its input is bad, a write fails, or it is interrupted."""

import json
import resource
import signal
import time

from command import FALLING, CommandTest, parse_lines

FOREVER = 10**12


class BadInput(CommandTest):
    def assert_refused(self, arguments: list, message: str) -> None:
        done = self.keel(*arguments, status=2)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\Akeel: [^\x00-\x1f]+\n\Z")
        self.assertIn(message, done.stderr)

    def test_bad_arguments(self):
        run = ["run", self.save(FALLING), "--steps", 1]
        for arguments, message in [
            ([], "no command"),
            (["walk"], 'unknown command "walk"'),
            (["run", "--steps", 1], "needs a scene file"),
            (run[:2], "needs --steps"),
            (run[:3], "--steps needs a value"),
            (run + ["other.json"], '"other.json" is a second'),
            (run + ["--fast"], 'unknown option "--fast"'),
            (run + ["-xy"], 'unknown option "-xy"'),
            (run + ["--every", 0], "--every needs a whole number from 1"),
            (run + ["--threads", 257], "--threads needs a whole number from 1 to 256"),
            (run + ["--lanes", 2], "--lanes needs 1, 4, 8 or 16"),
            (run + ["--trace", "-", "--timing", "-"], "cannot both write to standard output"),
            (["run", "missing\x1b.json", "--steps", 1], "missing\\u001b.json: cannot read: No such file"),
            *((run[:3] + [steps], "--steps needs a whole number") for steps in (-1, 1.5, "", "9x", "nan", "1e30")),
        ]:
            with self.subTest(arguments):
                self.assert_refused(arguments, message)

    def test_existing_outputs_are_kept_and_no_new_one_is_left(self):
        old, new = self.folder / "old", self.folder / "new"
        old.write_text("precious")
        scene = self.save({"keel": 1, "bodies": [{"maas": 1}]})
        self.assert_refused(["run", scene, "--steps", 1, "--trace", old, "--timing", new], f"{scene}: bodies[0].maas: ")
        run = ["run", self.save(FALLING), "--steps", 1]
        for trace in (old, new):
            self.assert_refused(run + ["--trace", trace, "--timing", "nowhere/t"], "nowhere/t: cannot write")
            self.assert_refused(run + ["--trace", trace, "--timing", trace.name], "cannot both write")
        self.assertEqual(old.read_text(), "precious")
        self.assertFalse(new.exists())

    def test_the_scene_is_never_overwritten(self):
        scene = self.save(FALLING)
        (self.folder / "link").symlink_to(scene)
        for option, path in [("--trace", scene), ("--timing", "./scene.json"), ("--trace", "link")]:
            self.assert_refused(["run", scene, "--steps", 1, option, path], "would overwrite the scene file")
        self.assertEqual(json.loads(scene.read_text()), FALLING)


class Trouble(CommandTest):
    def test_a_full_disk_is_reported(self):
        run = ["run", self.save(FALLING), "--steps", 3]
        with open("/dev/full", "w") as full:
            for arguments, options in [
                (["--trace", full.name], {}),
                (["--timing", full.name], {}),
                ([], {"stdout": full}),
            ]:
                done = self.keel(*run, *arguments, status=1, **options)
                self.assertRegex(done.stderr, r"\Akeel: .*: cannot write: No space left on device\n\Z")

    def test_a_trace_that_runs_out_of_room_ends_with_a_whole_line(self):
        def limit_files() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))

        self.keel("run", self.save(FALLING), "--steps", FOREVER, "--trace", "t", status=1, preexec_fn=limit_files)
        text = (self.folder / "t").read_text()
        self.assertTrue(text.endswith("}}}\n"))
        self.assertGreater(len(parse_lines(text)), 1000)

    def test_lines_arrive_as_they_are_written_and_a_closed_pipe_ends_the_run(self):
        process = self.start("run", self.save(FALLING), "--steps", FOREVER, "--trace", "-")
        self.assertEqual(json.loads(process.stdout.readline())["step"], 0)
        process.stdout.close()
        self.assertEqual(process.wait(60), 1)
        self.assertEqual(process.stderr.read(), "keel: standard output: cannot write: Broken pipe\n")

    def test_an_interrupt_leaves_whole_files(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            trace, timing = self.folder / f"trace{number}", self.folder / f"timing{number}"
            arguments = ["--steps", FOREVER, "--every", FOREVER, "--trace", trace, "--timing", timing]
            process = self.start("run", self.save(FALLING), *arguments)
            while process.poll() is None and not (trace.exists() and trace.stat().st_size):
                time.sleep(0.01)
            time.sleep(0.3)  # long enough for a progress bar, which a pipe must not get
            process.send_signal(number)
            errors = process.communicate(timeout=60)[1]
            self.assertEqual(process.returncode, 128 + number)
            reached = parse_lines(trace.read_text())[-1]["step"]
            self.assertEqual(errors, f"keel: interrupted after {reached} of {FOREVER} steps\n")
            self.assertIn("mean_ms", json.loads(timing.read_text()))

    def test_an_action_that_passes_a_limit_ends_the_run_with_a_whole_trace(self):
        far_push = {"body": "ball", "from": 3, "force": [1e6, 0, 0], "at": [0, 1e6, 0]}
        done = self.keel("run", self.save({**FALLING, "actions": [far_push]}), "--steps", 9, "--trace", "-", status=1)
        self.assertIn("actions[0].force: at step 3: ", done.stderr)
        self.assertEqual(len(parse_lines(done.stdout)), 4)

    def test_a_diverged_body_is_reported_and_the_run_goes_on(self):
        runaway = {"name": "runaway", "position": [1e13 - 1e7, 0, 0], "velocity": [9e8, 0, 0]}
        scene = self.save({"keel": 1, "bodies": [runaway, *FALLING["bodies"]]})
        done = self.keel("run", scene, "--steps", 60, "--trace", "-")
        self.assertRegex(done.stderr, r"\Akeel: .*scene.json: at step 0: .+\n\Z")
        self.assert_vector(parse_lines(done.stdout)[-1]["bodies"]["ball"]["velocity"], [0, -9.81, 0], 1e-4)
