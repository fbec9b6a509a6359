#!/usr/bin/env python3
"""Gives the most memory that each engine held in each scene, by its own count, in bytes a body."""
import argparse
import json
import random
import re
import shlex
import subprocess
import tempfile

from scenes import SCENES, Case


def peak_bytes(case: Case, command: str) -> int | None:
    """None if the engine cannot run the scene."""
    program, *own_flags = shlex.split(command)
    with tempfile.NamedTemporaryFile("w", suffix=".json") as scene:
        json.dump(case.scene, scene)
        scene.flush()
        flags = ["--steps", str(case.steps), "--every", str(case.steps), "--trace", "-", "--threads", "1", *own_flags]
        done = subprocess.run([program, "run", scene.name, *flags, "--profile"], capture_output=True, check=False)
    found = re.search(rb"peak bytes +(\d+)", done.stderr)
    return int(found[1]) if found else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keel", metavar="KEEL", help="for example 'build/bin/keel --lanes 8'")
    parser.add_argument("box3d", metavar="BOX3D")
    parser.add_argument("--scenes", default=",".join(SCENES))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    print(f"seed {options.seed}\n\n| scene | keel | box3d | share |\n|---|---|---|---|")
    for name in options.scenes.split(","):
        case = SCENES[name](random.Random(options.seed), 1)
        ours, theirs = peak_bytes(case, options.keel), peak_bytes(case, options.box3d)
        bodies = len(case.scene["bodies"])
        if ours and theirs:
            print(f"| {name} | {ours // bodies} | {theirs // bodies} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
