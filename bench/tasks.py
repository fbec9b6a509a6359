#!/usr/bin/env python3
"""Times queries and building side by side, on one thread, and fails if the engines disagree on what they hit."""
import argparse
import json
import math
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from scenes import Json, any_rotation, body, grid, ground, primitive, rock, scene, terrain

REACH = 100  # m, from the middle of a level to the edge of where its queries start
NEAR = 0.05  # m: the peers stop a cast up to a few mm from the surface, which is more along a slanting path
LEAST_AGREEMENT = 0.995  # a probe that grazes one thing may rightly go on to hit another

Distances = list[float | None]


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


TASKS = {
    "field_rays": Task("ray", 100_000, field),
    "level_rays": Task("ray", 100_000, level),
    "sphere_casts": Task("sphere", 100_000, level),
    "capsule_casts": Task("capsule", 100_000, level),
    "box_casts": Task("box", 100_000, level),
    "mesh": Task("mesh", 1_000_000),
    "hasty_mesh": Task("hasty_mesh", 1_000_000),
    "static_bodies": Task("static", 100_000),
    "dynamic_bodies": Task("dynamic", 100_000),
}


def agree(a: float | None, b: float | None) -> bool:
    return a == b if a is None or b is None else abs(a - b) <= NEAR


def agreement(ours: Distances, *others: Distances) -> float:
    """The share that some other engine confirms, leaving out what all miss, so that misses cannot make it up."""
    rows = [row for row in zip(ours, *others, strict=True) if any(distance is not None for distance in row)]
    return sum(any(agree(row[0], other) for other in row[1:]) for row in rows) / max(len(rows), 1)


def measure(task: Task, engines: dict[str, str], options: argparse.Namespace) -> dict[str, tuple[float, Distances]]:
    """Runs the engines in turn, so that they share the machine's noise, and keeps each one's best time."""
    results: dict[str, tuple[float, Distances]] = {name: (math.inf, []) for name in engines}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "scene.json")
        file.write_text(json.dumps(task.scene(random.Random(options.seed))))
        arguments = map(str, [task.work, file, math.ceil(task.count * options.scale), REACH, options.seed])
        line = shlex.join(arguments)
        for name in list(engines) * options.repeats:
            answer = json.loads(subprocess.check_output(shlex.split(f"{engines[name]} {line}")))
            results[name] = min(results[name][0], answer["ms"]), answer["distances"]
    return results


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
    print(f"seed {options.seed}, scale {options.scale:g}; ms (share of hits that agree with {ours})\n")
    print(f"| task | {' | '.join(engines)} | lead of {ours} |\n" + "|---" * (len(engines) + 2) + "|")
    disputed = []
    for name in options.tasks.split(","):
        results = measure(TASKS[name], engines, options)
        ms, distances = results[ours]
        shares = {peer: agreement(distances, results[peer][1]) for peer in peers}
        cells = [f"{ms:.3g}"] + [f"{results[peer][0]:.4g} ({shares[peer]:.2%})" for peer in peers]
        lead = f"{min(results[peer][0] for peer in peers) / ms:.2f}x" if peers else ""
        print(f"| {name} | {' | '.join(cells)} | {lead} |", flush=True)
        if peers and agreement(distances, *(results[peer][1] for peer in peers)) < LEAST_AGREEMENT:
            disputed.append(name)
    if disputed:
        sys.exit(f"{ours} disagrees with its peers on {', '.join(disputed)}")


if __name__ == "__main__":
    main()
