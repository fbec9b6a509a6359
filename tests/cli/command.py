"""Runs the keel command in a folder of its own."""

import json
import os
import resource
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KEEL = os.environ["KEEL"]
FALLING = {"keel": 1, "bodies": [{"name": "ball", "shapes": [{"sphere": 0.5}]}]}


def example(name: str) -> Path:
    return Path(os.environ["KEEL_EXAMPLES"], name)


def parse_lines(text: str) -> list[dict]:
    return [json.loads(line) for line in text.split("\n")[:-1]]


def files_up_to(size: int) -> Callable[[], None]:
    """For preexec_fn: a disk that is full at that size."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def await_contents(path: Path, process: subprocess.Popen) -> None:
    while process.poll() is None and not (path.exists() and path.stat().st_size):
        time.sleep(0.01)


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="keel tests ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save(self, scene: dict) -> Path:
        path = self.folder / "scene.json"
        path.write_text(json.dumps(scene))
        return path

    def keel(self, *arguments: object, status: int | None = 0, **options: object) -> subprocess.CompletedProcess:
        """Runs to the end, and checks the exit status unless that is None."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 300, **options}
        done = subprocess.run([KEEL, *map(str, arguments)], cwd=self.folder, encoding="utf-8", check=False, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def assert_refused(self, arguments: list, message: str) -> str:
        done = self.keel(*arguments, status=2)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\Akeel: [^\x00-\x1f]+\n\Z")
        self.assertIn(message, done.stderr)
        return done.stderr

    def start(self, *arguments: object, **options: object) -> subprocess.Popen:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([KEEL, *map(str, arguments)], cwd=self.folder, encoding="utf-8", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def trace(self, scene: dict | Path, steps: int, *arguments: object) -> list[dict]:
        path = scene if isinstance(scene, Path) else self.save(scene)
        done = self.keel("run", path, "--steps", steps, "--trace", "-", *arguments)
        self.assertEqual(done.stderr, "")
        return parse_lines(done.stdout)

    def assert_vector(self, actual: list[float], expected: list[float], delta: float) -> None:
        for got, wanted in zip(actual, expected, strict=True):
            self.assertAlmostEqual(got, wanted, delta=delta, msg=f"{actual} is not {expected}")
