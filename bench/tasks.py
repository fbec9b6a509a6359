#!/usr/bin/env python3
"""Times queries and building side by side, on one thread, and fails if the engines disagree on what they find."""
import argparse
import functools
import json
import math
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scenes.parts import Json, any_rotation, body, grid, ground, primitive, rock, scene, terrain

REACH = 100  # m, from the middle of a level to the edge of where its queries start
NEAR = 0.05  # m: the peers stop a cast up to a few mm from the surface, which is more along a slanting path
LEAST_AGREEMENT = 0.995  # a probe that grazes one thing may rightly go on to hit another
AGREEMENT_WITH_JOLT = 0.95  # where it is the only peer: it rounds the corners of boxes and hulls by 5 cm

Answers = Sequence[float | None]  # distances, counts of overlaps, or volumes of hulls


def empty(_: random.Random) -> Json:
    return scene([])


def clutter(dice: random.Random, shape: Callable[[], Json], height: Callable[[float, float], float]) -> list[Json]:
    """Ten thousand things within 4 m of the ground, half of them static."""
    return [
        body(
            [x + dice.uniform(-0.5, 0.5), height(x, z) + dice.uniform(0.3, 4), z + dice.uniform(-0.5, 0.5)],
            shape(),
            rotation=any_rotation(dice),
            type=dice.choice(["static", "dynamic"]),
        )
        for x, z in grid(10000, REACH / 50)
    ]


def field(dice: random.Random) -> Json:
    return scene([ground(4 * REACH)] + clutter(dice, lambda: primitive(dice), lambda x, z: 0))


def level(dice: random.Random) -> Json:
    land, height = terrain(dice, 300, 1, 1.2)
    rocks = [rock(dice, 0.6) for _ in range(16)]
    return scene([land] + clutter(dice, lambda: dice.choice(rocks) if dice.random() < 0.3 else primitive(dice), height))


@dataclass
class Task:
    work: str
    count: int
    scene: Callable[[random.Random], Json] = empty
    least_agreement: float = LEAST_AGREEMENT


TASKS = {
    "field_rays": Task("ray", 100_000, field),
    "level_rays": Task("ray", 100_000, level),
    "sphere_casts": Task("sphere", 100_000, level),
    "capsule_casts": Task("capsule", 100_000, level),
    "box_casts": Task("box", 100_000, level),
    "sphere_overlaps": Task("sphere_overlap", 100_000, level),
    "capsule_overlaps": Task("capsule_overlap", 100_000, level),
    "box_overlaps": Task("box_overlap", 100_000, level),
    "sphere_depths": Task("sphere_depth", 100_000, level, AGREEMENT_WITH_JOLT),
    "capsule_depths": Task("capsule_depth", 100_000, level, AGREEMENT_WITH_JOLT),
    "box_depths": Task("box_depth", 100_000, level, AGREEMENT_WITH_JOLT),
    "mesh": Task("mesh", 1_000_000),
    "hasty_mesh": Task("hasty_mesh", 1_000_000),
    "hulls": Task("hulls", 10_000),
    "static_bodies": Task("static", 100_000),
    "dynamic_bodies": Task("dynamic", 100_000),
    "static_removal": Task("static_removal", 100_000),
    "dynamic_removal": Task("dynamic_removal", 100_000),
}


@dataclass
class Result:
    ms: float = math.inf  # stays so if the engine cannot do it
    single_ms: float = math.inf  # stays so if the task is not one of queries
    answers: Answers = ()

    def best_ms(self) -> float:
        return min(self.ms, self.single_ms)


def agree(a: float | None, b: float | None) -> bool:
    return a == b if a is None or b is None else abs(a - b) <= NEAR


def agreement(ours: Answers, *others: Answers) -> float:
    """The share that some other engine confirms, leaving out what all miss, so that misses cannot make it up."""
    rows = [row for row in zip(ours, *others, strict=True) if any(answer is not None for answer in row)]
    return sum(any(agree(row[0], other) for other in row[1:]) for row in rows) / max(len(rows), 1)


@functools.cache
def scene_text(make: Callable[[random.Random], Json], seed: int) -> str:
    return json.dumps(make(random.Random(seed)))


def measure(task: Task, engines: dict[str, str], options: argparse.Namespace) -> dict[str, Result]:
    """Runs the engines in turn, so that they share the machine's noise, and keeps each one's best time."""
    results = {name: Result() for name in engines}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "scene.json")
        file.write_text(scene_text(task.scene, options.seed))
        arguments = map(str, [task.work, file, math.ceil(task.count * options.scale), REACH, options.seed])
        line = shlex.join(arguments)
        for name in list(engines) * options.repeats:
            old, new = results[name], Result(
                **json.loads(subprocess.check_output(shlex.split(f"{engines[name]} {line}")))
            )
            results[name] = Result(min(old.ms, new.ms), min(old.single_ms, new.single_ms), new.answers)
    return results


def row(name: str, ours: Result, peers: list[Result]) -> str:
    fastest = min((peer.best_ms() for peer in peers), default=math.inf)
    cells = [name, f"{ours.ms:.3g}", f"{ours.single_ms:.3g}" if ours.single_ms < math.inf else ""]
    cells += [
        f"{peer.best_ms():.4g} ({agreement(ours.answers, peer.answers):.2%})" if peer.answers else "cannot"
        for peer in peers
    ]
    cells += [f"{fastest / ms:.2f}x" if peers and ms < math.inf else "" for ms in (ours.ms, ours.single_ms)]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="+", metavar="NAME=COMMAND", help="for example keel=runners/keel_task")
    parser.add_argument("--tasks", default=",".join(TASKS))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of queries, triangles or bodies")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    engines = dict(engine.split("=", 1) for engine in options.engines)
    ours, *peers = engines
    print(f"seed {options.seed}, scale {options.scale:g}; ms (share of answers that agree with {ours})\n")
    heads = ["task", ours, "singly", *peers, "lead", "singly"]
    print(f"| {' | '.join(heads)} |\n" + "|---" * len(heads) + "|")
    disputed = []
    for name in options.tasks.split(","):
        first, *others = measure(TASKS[name], engines, options).values()
        print(row(name, first, others), flush=True)
        answers = [other.answers for other in others if other.answers]
        if answers and agreement(first.answers, *answers) < TASKS[name].least_agreement:
            disputed.append(name)
    if disputed:
        sys.exit(f"{ours} disagrees with its peers on {', '.join(disputed)}")


if __name__ == "__main__":
    main()
