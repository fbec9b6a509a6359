#!/usr/bin/env python3
"""Times building, loading and removal at two sizes, and fails if any grows much faster than n log n."""
import argparse
import json
import math
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from scenes.parts import Json, body, grid, ground, primitive, rock, scene, terrain

sys.path.insert(0, str(Path(__file__).parent.parent / "examples" / "scenes"))
import make_level  # noqa: E402

# Of the time, for ten times the size. Linear work takes 10 times as long, or up to 30 if the larger size leaves a cache
# that held the smaller; quadratic work takes 100.
MOST_GROWTH = 40
LEAST_MS = 5  # at the larger size; a shorter time is mostly noise

Times = dict[str, float]


def text(document: Json) -> bytes:
    return json.dumps(document).encode()


def standing(count: int, shape: Callable[[], Json]) -> list[Json]:
    return [body([x, 0.3, z], shape(), name=str(i)) for i, (x, z) in enumerate(grid(count, 2))]


def bodies(dice: random.Random, count: int) -> bytes:
    return text(scene([ground(2000)] + standing(count, lambda: primitive(dice))))


def assets(dice: random.Random, count: int) -> bytes:
    return text(scene([ground(2000)] + standing(count, lambda: rock(dice, 0.4))))


def jointed(count: int, partner: Callable[[int], str]) -> bytes:
    hub = body([0, -1, 0], {"box": [2000, 2, 2000]}, name="hub")
    balls = standing(count, lambda: {"sphere": 0.3})
    ends = [{"a": ball["name"], "b": partner(i), "anchor": ball["position"]} for i, ball in enumerate(balls)]
    return text(scene([hub] + balls, joints=[{"type": "ball", **keys} for keys in ends]))


def chain(_: random.Random, count: int) -> bytes:
    return jointed(count, lambda i: str(i - 1) if i else "hub")


def hub(_: random.Random, count: int) -> bytes:
    return jointed(count, lambda i: "hub")


def compound(dice: random.Random, count: int) -> bytes:
    tiles = [{"box": [1.9, 1, 1.9], "position": [x, -0.5, z]} for x, z in grid(count, 2)]
    return text(scene([{"type": "static", "shapes": tiles}] + standing(count, lambda: primitive(dice))))


def triangles(dice: random.Random, count: int) -> bytes:
    return text(scene([terrain(dice, math.isqrt(count // 2), 1, 1.2)[0]]))


def glb_triangles(_: random.Random, count: int) -> bytes:
    return bytes(make_level.pack_glb(*make_level.level(2 * math.isqrt(count // 8))))


def glb_nodes(_: random.Random, count: int) -> bytes:
    document, data = make_level.level()
    stone = document["nodes"][-1]
    document["nodes"] = [{**stone, "name": str(i), "translation": [x, 0, z]} for i, (x, z) in enumerate(grid(count, 2))]
    document["scenes"][0]["nodes"] = list(range(count))
    return bytes(make_level.pack_glb(document, data))


# Each has its larger size.
FILES = {
    "scene of bodies": (bodies, 50_000),
    "scene of unlike hulls": (assets, 20_000),
    "scene of a chain of joints": (chain, 50_000),
    "scene of joints to one body": (hub, 50_000),
    "scene of crates on a compound": (compound, 20_000),
    "scene of triangles": (triangles, 200_000),
    "GLB of nodes": (glb_nodes, 50_000),
    "GLB of triangles": (glb_triangles, 500_000),
}
TASKS = {
    "mesh": 1_000_000,
    "rough_hull": 1_000_000,
    "round_hull": 16_000,
    "static": 1_000_000,
    "dynamic": 1_000_000,
    "static_removal": 1_000_000,
    "dynamic_removal": 1_000_000,
}


def best_times(command: str, arguments: list[object], repeats: int) -> Times:
    line = shlex.split(command) + [str(argument) for argument in arguments]
    runs = [json.loads(subprocess.check_output(line)) for _ in range(repeats)]
    return {stage: min(run[stage] for run in runs) for stage in runs[0] if stage != "answers"}


def measure(name: str, share: float, file: Path, options: argparse.Namespace) -> tuple[int, Times]:
    if name in TASKS:
        count = round(share * TASKS[name])
        file.write_bytes(text(scene([])))
        return count, best_times(options.keel_task, [name, file, count, 100, options.seed], options.repeats)
    make, count = FILES[name][0], round(share * FILES[name][1])
    file.write_bytes(make(random.Random(options.seed), count))
    return count, best_times(options.bench_life, [file], options.repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keel_task")
    parser.add_argument("bench_life")
    parser.add_argument("--only", default="", help="a word of the names to run")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"seed {options.seed}; ms at a tenth of the size and at all of it (growth)\n")
    steep = []
    with tempfile.TemporaryDirectory() as folder:
        for name in (name for name in [*TASKS, *FILES] if options.only in name):
            (_, small), (count, large) = (measure(name, share, Path(folder, "file"), options) for share in (0.1, 1))
            growth = {stage: large[stage] / small[stage] for stage in large if large[stage] >= LEAST_MS}
            cells = [f"{stage} {small[stage]:.3g}, {large[stage]:.4g} ({by:.1f}x)" for stage, by in growth.items()]
            print(f"| {name} | {count:,} | {' | '.join(cells)} |", flush=True)
            steep += [f"{name} ({stage})" for stage, by in growth.items() if by > MOST_GROWTH]
    if steep:
        sys.exit(f"too steep: {', '.join(steep)}")


if __name__ == "__main__":
    main()
