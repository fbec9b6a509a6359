"""Scenes of contacts: bodies that rest on each other, or tumble."""

import math
import random
from statistics import fmean

from .case import Bodies, Case, lost
from .parts import Json, any_rotation, body, grid, ground, primitive, rock, rotate, scene, terrain, walls


def pyramid(base: int, size: float, x: float, z: float, name: str) -> list[Json]:
    boxes = [
        body([x + size * (i + (row - base + 1) / 2), size * (row + 0.5), z], {"box": [size] * 3})
        for row in range(base)
        for i in range(base - row)
    ]
    boxes[-1]["name"] = name
    return boxes


def moved_mm(first: Bodies, last: Bodies) -> float:
    return 1000 * max(math.dist(first[name]["position"], last[name]["position"]) for name in first)


def stacks(dice: random.Random, scale: float) -> Case:
    """Many small islands at rest."""
    size = dice.uniform(0.9, 1.1)
    places = grid(round(100 * scale), 14)
    boxes = [box for i, (x, z) in enumerate(places) for box in pyramid(10, size, x, z, f"top{i}")]
    return Case(scene([ground(15 * len(places) ** 0.5 + 20)] + boxes), 200, "top moved, mm", moved_mm)


def great_pyramid(dice: random.Random, scale: float) -> Case:
    """One huge island at rest."""
    boxes = pyramid(round(80 * scale**0.5), dice.uniform(0.9, 1.1), 0, 0, "top")
    return Case(scene([ground(400)] + boxes), 200, "top moved, mm", moved_mm)


def heap(dice: random.Random, scale: float) -> Case:
    """Boxes, balls and capsules poured into a bin: contacts come and go."""
    places = grid(round(256 * scale), 1.3)
    width = 1.3 * math.ceil(len(places) ** 0.5) + 1
    things = [
        body(
            [x + dice.uniform(-0.1, 0.1), 1 + 1.3 * level, z],
            primitive(dice),
            rotation=any_rotation(dice),
            name=f"t{level}-{i}",
        )
        for level in range(16)
        for i, (x, z) in enumerate(places)
    ]
    radii = {t["name"]: t["shapes"][0]["sphere"] for t in things if "sphere" in t["shapes"][0]}

    def overlap_mm(first: Bodies, last: Bodies) -> float:
        balls = sorted((last[name]["position"], radius) for name, radius in radii.items())
        depths = [r + s - math.dist(p, q) for i, (p, r) in enumerate(balls) for q, s in balls[i + 1 : i + 200]]
        return 1000 * fmean([depth for depth in depths if depth > 0] or [0])

    bin_walls = {"type": "static", "shapes": walls(width, width, 30)}
    return Case(scene([ground(width + 4), bin_walls] + things), 300, "balls overlap, mm", overlap_mm)


def rubble(dice: random.Random, scale: float) -> Case:
    """Convex rocks tumbling onto a triangle mesh."""
    places = grid(round(500 * scale), 1.6)
    floor, height = terrain(dice, round(1.6 * len(places) ** 0.5) + 50, 1, 1.2)
    kinds = [rock(dice, 0.7) for _ in range(12)]
    rocks = [
        body([x, 3 + 1.6 * level, z], dice.choice(kinds), rotation=any_rotation(dice), name=f"r{level}-{i}")
        for level in range(5)
        for i, (x, z) in enumerate(places)
    ]
    return Case(
        scene([floor] + rocks),
        300,
        "under the ground, %",
        lost(lambda b: b["position"][1] < height(*b["position"][::2]) - 0.7),
    )


def drum(dice: random.Random, scale: float) -> Case:
    """Debris of every convex kind in a turning drum with paddles: nothing ever rests."""
    radius, length, staves = 6 * scale**0.25, round(24 * scale**0.5), 16
    shell: list[Json] = []
    for i in range(staves):
        angle = 2 * math.pi * i / staves
        turn = [0, 0, math.sin(angle / 2), math.cos(angle / 2)]
        stave = {"box": [0.5, 0.42 * (radius + 0.5), length], "position": rotate(turn, [radius + 0.25, 0, 0])}
        paddle = {"box": [radius / 6, 0.3, length], "position": rotate(turn, [radius * 11 / 12, 0, 0])}
        shell += [{**part, "rotation": turn} for part in ([stave] if i % 4 else [stave, paddle])]
    shell += [{"box": [2.2 * radius, 2.2 * radius, 1], "position": [0, 0, end * (length + 1) / 2]} for end in (-1, 1)]
    kinds = [rock(dice, 0.4) for _ in range(8)] + [{"cylinder": {"radius": 0.25, "height": 0.6}}] * 4
    across = [p for p in grid(round(2 * radius) ** 2, 1) if math.hypot(*p) < radius * 5 / 6 - 0.1]
    debris = [
        body(
            [x, y, z - (length - 1) / 2],
            dice.choice(kinds) if dice.random() < 0.3 else primitive(dice),
            rotation=any_rotation(dice),
            name=f"d{z}-{i}",
        )
        for z in range(length)
        for i, (x, y) in enumerate(across)
    ]
    turning = {"type": "kinematic", "angular_velocity": [0, 0, 3.6 / radius], "shapes": shell}
    escaped = lost(lambda b: math.hypot(*b["position"][:2]) > radius + 0.1 or abs(b["position"][2]) > length / 2)
    return Case(scene([turning] + debris), 300, "out of the drum, %", escaped)
