"""What scenes are built of."""

import math
import random
from collections.abc import Callable
from typing import Any


Json = dict[str, Any]


def scene(bodies: list[Json], **keys: object) -> Json:
    return {"keel": 1, "sleep": False, "bodies": bodies, **keys}


def body(position: list[float], shape: Json, **keys: object) -> Json:
    return {"position": position, "shapes": [shape], **keys}


def ground(size: float) -> Json:
    return body([0, -1, 0], {"box": [size, 2, size]}, type="static")


def walls(x: float, z: float, height: float) -> list[Json]:
    sides = [{"box": [1, height, z], "position": [side * (x + 1) / 2, height / 2, 0]} for side in (-1, 1)]
    return sides + [{"box": [x + 2, height, 1], "position": [0, height / 2, side * (z + 1) / 2]} for side in (-1, 1)]


def grid(count: int, spacing: float) -> list[tuple[float, float]]:
    side = math.ceil(math.sqrt(count))
    return [((i % side - (side - 1) / 2) * spacing, (i // side - (side - 1) / 2) * spacing) for i in range(count)]


def any_rotation(dice: random.Random) -> list[float]:
    q = [dice.gauss(0, 1) for _ in range(4)]
    return [c / math.hypot(*q) for c in q]


def rotate(q: list[float], v: list[float]) -> list[float]:
    def cross(a: list[float], b: list[float]) -> list[float]:
        return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]

    t = [2 * c for c in cross(q, v)]
    return [v[i] + q[3] * t[i] + cross(q, t)[i] for i in range(3)]


def primitive(dice: random.Random, **keys: float) -> Json:
    a, b, c = (round(dice.uniform(0.45, 0.8), 1) for _ in range(3))
    return {
        **dice.choice([{"box": [a, b, c]}, {"sphere": a * 0.6}, {"capsule": {"radius": a / 3, "height": 0.4 + b}}]),
        **keys,
    }


def rock(dice: random.Random, radius: float, **keys: float) -> Json:
    return {"hull": [rotate(any_rotation(dice), [radius, 0, 0]) for _ in range(14)], **keys}


def terrain(
    dice: random.Random, cells: int, step: float, relief: float
) -> tuple[Json, Callable[[float, float], float]]:
    phase = dice.uniform(0, 6)

    def height(x: float, z: float) -> float:
        return relief * (math.sin(x / 5 + phase) * math.cos(z / 7) + 0.2 * math.sin(x / 1.7 + z / 2.3))

    vertices = [[x, round(height(x, z), 4), z] for x, z in grid((cells + 1) ** 2, step)]
    corners = [r * (cells + 1) + c for r in range(cells) for c in range(cells)]
    triangles = [t for i in corners for t in ([i, i + cells + 1, i + 1], [i + 1, i + cells + 1, i + cells + 2])]
    return {"type": "static", "shapes": [{"mesh": {"vertices": vertices, "triangles": triangles}}]}, height
