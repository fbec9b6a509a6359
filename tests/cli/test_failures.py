"""How keel run ends when its input is bad, a write fails, or it is interrupted."""

import json
import os
import signal
import time

from command import FALLING, CommandTest, await_contents, files_up_to, parse_lines

FOREVER = 10**12
RUNAWAY = {"name": "runaway", "position": [1e13 - 1e7, 0, 0], "velocity": [9e8, 0, 0]}


class BadInput(CommandTest):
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
        run, path = ["run", self.save(FALLING), "--steps", FOREVER, "--trace"], self.folder / "t"
        self.keel(*run, path, status=1, preexec_fn=files_up_to(10**6))
        first = path.read_text()
        with path.open("a") as file:
            self.keel(*run, "-", status=1, stdout=file, preexec_fn=files_up_to(2 * 10**6))
        for text in (first, path.read_text()):
            self.assertTrue(text.startswith(first) and text.endswith("}}}\n"))
            self.assertGreater(len(parse_lines(text)), 1000)

    def test_commands_that_only_print_report_a_full_disk_and_a_closed_pipe(self):
        run = ["run", self.save(FALLING), "--steps", 1]
        reader, writer = os.pipe()
        os.close(reader)
        with open("/dev/full", "w") as full, os.fdopen(writer, "w") as pipe:
            for arguments in (["--help"], ["--version"], ["manual"], ["completion", "bash"], run):
                for output, cause in (full, "No space left on device"), (pipe, "Broken pipe"):
                    done = self.keel(*arguments, status=1, stdout=output)
                    self.assertEqual(done.stderr, f"keel: standard output: cannot write: {cause}\n")

    def test_a_message_for_a_closed_stream_does_not_land_in_the_trace(self):
        run = ["run", self.save({"keel": 1, "bodies": [RUNAWAY]}), "--steps", 2, "--trace", "t"]
        self.keel(*run, preexec_fn=lambda: os.close(2))
        self.assertEqual(len(parse_lines((self.folder / "t").read_text())), 3)

    def test_a_second_interrupt_ends_it_at_once(self):
        process = self.start("run", self.save(FALLING), "--steps", FOREVER, "--trace", "-")
        process.stdout.readline()  # and no more, so the pipe fills
        while process.poll() is None:
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
        self.assertIn(process.returncode, (-signal.SIGINT, 128 + signal.SIGINT))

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
            await_contents(trace, process)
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
        scene = self.save({"keel": 1, "bodies": [RUNAWAY, *FALLING["bodies"]]})
        done = self.keel("run", scene, "--steps", 60, "--trace", "-")
        self.assertRegex(done.stderr, r"\Akeel: .*scene.json: at step 0: .+\n\Z")
        self.assert_vector(parse_lines(done.stdout)[-1]["bodies"]["ball"]["velocity"], [0, -9.81, 0], 1e-4)
