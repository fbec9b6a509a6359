"""What the scenes are made of."""

import math
import random
from typing import Any

Entry = dict[str, Any]
Vector = list[float]

ALONG_Z = [math.sqrt(0.5), 0, 0, math.sqrt(0.5)]  # lays a cylinder along Z


def about_y(angle: float) -> Vector:
    return [0, math.sin(angle / 2), 0, math.cos(angle / 2)]


def about_z(angle: float) -> Vector:
    return [0, 0, math.sin(angle / 2), math.cos(angle / 2)]


def cylinder(radius: float, height: float) -> Entry:
    return {"cylinder": {"radius": radius, "height": height}}


def mirrored(points: list[Vector]) -> list[Vector]:
    return [[side * x, y, z] for x, y, z in points for side in (1, -1)]


def roof(width: float, height: float, length: float) -> Entry:
    """For a box of that size with the same centre."""
    eaves, ridge, end = height / 2, height / 2 + 0.42 * width, length / 2 + 0.2
    return {"hull": mirrored([[x, y, z] for x, y in ((0.6 * width, eaves), (0, ridge)) for z in (-end, end)])}


def rock(dice: random.Random, radius: float) -> Entry:
    points = [[dice.gauss(0, 1) for _ in range(3)] for _ in range(16)]
    return {"hull": [[round(radius * along / math.hypot(*point), 2) for along in point] for point in points]}


def pyramid(rows: int) -> list[tuple[int, float]]:
    """The row of each block, and how many widths it is from the middle."""
    return [(row, place - (rows - row - 1) / 2) for row in range(rows) for place in range(rows - row)]
