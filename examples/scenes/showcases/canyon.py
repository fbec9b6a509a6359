"""A pickup on soft tyres, a trail of stones and logs to crawl over, and dunes and a ramp for going fast."""

import math
import random

from .parts import Entry, about_y, about_z, cylinder, mirrored, pyramid, rock

CELLS, SPACING = 80, 4


def height_at(x: float, z: float) -> float:
    """Level along the trail, with dunes beside it and a rim all round."""
    dunes = 1 + math.sin(0.13 * x + 2 * math.sin(0.05 * z)) * math.cos(0.09 * z + 0.04 * x)
    from_trail = math.hypot(x, max(0, abs(z - 30) - 50))
    return min(1, max(0, from_trail - 12) / 30) * 1.8 * dunes + (max(0, math.hypot(x, z) - 125) / 22) ** 2


def land(dice: random.Random) -> list[Entry]:
    corner = -CELLS * SPACING / 2
    steps = [corner + SPACING * step for step in range(CELLS + 1)]
    heights = [round(height_at(x, z), 2) for z in steps for x in steps]
    field = {"columns": CELLS + 1, "rows": CELLS + 1, "spacing": SPACING, "heights": heights}
    shapes: list[Entry] = [{"name": "desert", "heightfield": field, "position": [corner, 0, corner]}]

    for number in range(90):
        size = dice.uniform(0.13, 0.22) + 0.002 * number
        position = [(1.08 + dice.uniform(-0.25, 0.25)) * (-1) ** number, 0, 3.2 + 0.42 * number]
        shapes.append({"name": f"stone {number}", **rock(dice, size), "position": position})
    for number in range(4):
        log = {**cylinder(0.16, 4.5), "position": [0, 0.06, 44 + 1.9 * number], "rotation": about_z(math.pi / 2)}
        shapes.append({"name": f"log {number}", **log})
    shapes.append({"name": "ramp", "hull": mirrored([[2.5, 0, 62], [2.5, 0, 70], [2.5, 1.6, 70]])})

    for number in range(80):
        x, z = dice.uniform(5, 45) * (-1) ** number, dice.uniform(-40, 90)
        ground, tall = height_at(x, z), dice.uniform(2.2, 3.6)
        if number % 3:
            shapes.append({"name": f"boulder {number}", **rock(dice, tall - 1.6), "position": [x, ground, z]})
            continue
        for limb, (offset, y, height) in enumerate([(0, 0.4, 1), (0.36, 0.58, 0.4), (-0.36, 0.46, 0.34)]):
            stem = {"capsule": {"radius": 0.24 - abs(offset) / 5, "height": height * tall}}
            shapes.append({"name": f"cactus {number}.{limb}", **stem, "position": [x, ground + y * tall, z + offset]})
    for number in range(14):
        angle, wide, tall = math.tau * number / 14, dice.uniform(10, 20), dice.uniform(12, 26)
        rings = [
            (wide * dice.uniform(0.8, 1.1) * taper, y, k) for taper, y in ((1, -2), (0.62, tall)) for k in range(6)
        ]
        hull = [[round(reach * math.cos(k), 1), round(y, 1), round(reach * math.sin(k), 1)] for reach, y, k in rings]
        pose = {"position": [135 * math.sin(angle), 0, 135 * math.cos(angle)], "rotation": about_y(number)}
        shapes.append({"name": f"butte {number}", "hull": hull, **pose})
    return shapes


def pickup() -> Entry:
    body = [[0.9, 0.05, -0.45], [0.9, 0.75, -0.45], [0.9, 0.75, 1.2], [0.88, 0.66, 2.3], [0.88, 0.05, 2.3]]
    cab = [[0.82, 0.75, -0.4], [0.76, 1.35, -0.38], [0.76, 1.35, 0.76], [0.82, 0.75, 1.2]]
    shapes: list[Entry] = [
        {"name": "chassis", "box": [1.2, 0.3, 4.3], "position": [0, -0.08, 0]},
        {"name": "body", "hull": mirrored(body)},
        {"name": "cab", "hull": mirrored(cab)},
        {"name": "bed floor", "box": [1.64, 0.2, 1.8], "position": [0, 0.16, -1.35]},
        {"name": "bed gate", "box": [1.64, 0.7, 0.08], "position": [0, 0.4, -2.26]},
        *({"name": f"bed side {x}", "box": [0.08, 0.7, 1.85], "position": [x, 0.4, -1.375]} for x in (0.86, -0.86)),
    ]
    wheel = {
        "radius": 0.56,
        "width": 0.42,
        "travel": 0.4,
        "drive": True,
        "tire": {"pressure": 60000, "rim_radius": 0.27},
    }
    wheels = [{"position": [x, -0.62, z], "steer": z > 0, **wheel} for z in (1.55, -1.55) for x in (1.08, -1.08)]
    truck: Entry = {"name": "truck", "position": [0, 1.05, 0], "mass": 2400, "center_of_mass": [0, 0, 0.1]}
    return truck | {"shapes": shapes, "vehicle": {"wheels": wheels, "axle_lock": 0.5, "center_lock": 1}}


def canyon() -> Entry:
    bodies = [{"name": "land", "type": "static", "shapes": land(random.Random(4))}, pickup()]
    bodies.append({"name": "loaded crate", "position": [0.35, 1.7, -1], "mass": 30, "shapes": [{"box": [0.75] * 3}]})
    bodies.append({"name": "loaded drum", "position": [-0.4, 1.78, -1.8], "mass": 40, "shapes": [cylinder(0.3, 0.9)]})
    for number, (row, across) in enumerate(pyramid(5)):
        position = [0.95 * across, 0.45 + 0.9 * row, 78]
        bodies.append({"name": f"crate {number}", "position": position, "mass": 8, "shapes": [{"box": [0.9] * 3}]})
    return {"bodies": bodies}
