"""Piles of shapes that have many near pairs or many corners for their size. Keel's lead is least on these."""

import math
import random

from .case import Case, lost
from .parts import Json, any_rotation, body, grid, ground, primitive, scene, terrain, walls

RESTLESS = lost(lambda b: math.hypot(*b["velocity"]) > 0.1)


def tipped(dice: random.Random, shapes: list[Json], spacing: float, across: int, layers: int) -> Case:
    """Layers of one thing, turned every way, that fall into a bin."""
    side = spacing * math.ceil(across**0.5) + 1
    fixed = [ground(2 * side), {"type": "static", "shapes": walls(side, side, spacing * (layers + 1))}]
    things: list[Json] = [
        {"position": [x, spacing * (layer + 0.7), z], "shapes": shapes, "rotation": any_rotation(dice)}
        for layer in range(layers)
        for x, z in grid(across, spacing)
    ]
    named = [{**thing, "name": f"t{i}"} for i, thing in enumerate(things)]
    return Case(scene(fixed + named), 400, "still moving, %", RESTLESS)


def furniture(dice: random.Random, scale: float) -> Case:
    legs: list[Json] = [{"box": [0.06, 0.45, 0.06], "position": [u, 0.22, v]} for u, v in grid(4, 0.4)]
    chair = legs + [
        {"box": [0.5, 0.06, 0.5], "position": [0, 0.48, 0]},
        {"box": [0.5, 0.5, 0.06], "position": [0, 0.75, 0.22]},
    ]
    return tipped(dice, chair, 1.8, max(round(64 * scale), 1), 10)


def coins(dice: random.Random, scale: float) -> Case:
    return tipped(dice, [{"cylinder": {"radius": 0.3, "height": 0.06}}], 0.7, max(round(169 * scale), 1), 10)


def planks(dice: random.Random, scale: float) -> Case:
    return tipped(dice, [{"box": [3, 0.08, 0.3]}], 3.1, max(round(49 * scale), 1), 14)


def fine_ground(dice: random.Random, scale: float) -> Case:
    """Things that are three times as wide as the triangles under them."""
    places = grid(max(round(500 * scale), 1), 1.3)
    cells = round(6.5 * len(places) ** 0.5) + 60
    floor, height = terrain(dice, cells, 0.2, 0.5)
    things = [
        body([x, 2 + layer, z], primitive(dice), rotation=any_rotation(dice), name=f"t{layer}-{i}")
        for layer in range(2)
        for i, (x, z) in enumerate(places)
    ]

    def is_under(b: Json) -> bool:
        x, y, z = b["position"]
        return bool(max(abs(x), abs(z)) < 0.1 * cells - 1 and y < height(x, z))

    return Case(scene([floor] + things), 300, "under the ground, %", lost(is_under))
