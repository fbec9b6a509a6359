"""A pose at a height over the ground, whose Y axis is along `up`."""

import math
import random

from .parts import Entry, Vector, cylinder, pyramid, rock, roof


RADIUS = 10
GRAVITY = 9.81


def standing(up: Vector, height: float) -> Entry:
    x, y, z = (along / math.hypot(*up) for along in up)
    turn = [z, 0, -x, 1 + y]
    position = [(RADIUS + height) * along for along in (x, y, z)]
    return {"position": position, "rotation": [part / math.hypot(*turn) for part in turn]}


def garden_planet() -> Entry:
    """A planet that takes a quarter of a minute to walk round, with things to knock over and a ring in orbit."""
    dice = random.Random(3)
    shapes: list[Entry] = [{"name": "globe", "sphere": RADIUS}]
    places = 110
    for number in range(places):
        # A spiral at the golden angle spreads them evenly. The belt round X is kept clear to walk along.
        x = 1 - 2 * (number + 0.5) / places
        up = [x, math.sqrt(1 - x * x) * math.cos(2.39996 * number), math.sqrt(1 - x * x) * math.sin(2.39996 * number)]
        size, luck = dice.uniform(0.6, 1), dice.random()
        if abs(x) < 0.2 or luck < 0.25:
            continue
        if luck < 0.4:
            shapes.append({"name": f"house {number}", "box": [1.7, 1.9, 2], **standing(up, 0.75)})
            shapes.append({"name": f"roof {number}", **roof(1.7, 1.9, 2), **standing(up, 0.75)})
        elif luck < 0.55:
            shapes.append({"name": f"rock {number}", **rock(dice, size), **standing(up, 0.1)})
        else:
            shapes.append({"name": f"trunk {number}", **cylinder(0.13, 1.4), **standing(up, 0.65)})
            shapes.append({"name": f"crown {number}", "sphere": size, **standing(up, 1 + size)})
    bodies: list[Entry] = [
        {"name": "planet", "type": "static", "shapes": shapes},
        {"name": "walker", "position": [0, RADIUS, 0], "character": {}},
    ]

    for stack in range(3):
        angle = 1 + math.tau * stack / 3
        for number, (row, across) in enumerate(pyramid(3)):
            pose = standing([0.075 * across, math.cos(angle), math.sin(angle)], 0.36 + 0.71 * row)
            bodies.append({"name": f"crate {stack}.{number}", **pose, "mass": 4, "shapes": [{"box": [0.7] * 3}]})
        ball = {"sphere": 0.5, "restitution": 0.6, "rolling_resistance": 0.01}
        pose = standing([0.03, math.cos(angle + 1), math.sin(angle + 1)], 0.5)
        bodies.append({"name": f"ball {stack}", **pose, "mass": 2, "shapes": [ball]})

    tilt = 0.35
    for number in range(240):
        angle, reach = math.tau * number / 240, dice.uniform(15.5, 20)
        speed, size = RADIUS * math.sqrt(GRAVITY / reach), dice.uniform(0.12, 0.32)
        position, velocity = (
            [length * math.cos(at) * math.cos(tilt), length * math.cos(at) * math.sin(tilt), length * math.sin(at)]
            for length, at in ((reach, angle), (speed, angle + math.pi / 2))
        )
        motion = {"position": position, "velocity": velocity, "angular_velocity": [dice.gauss(0, 1) for _ in range(3)]}
        bodies.append({"name": f"moonlet {number}", **motion, "shapes": [{"asset": "rock", "scale": [size] * 3}]})

    zone = {"on": "planet", "sphere": 400, "pull": "center", "strength": GRAVITY, "inverse_square_from": RADIUS}
    assets = [{"name": "rock", **rock(dice, 1)}]
    return {"gravity": [0, 0, 0], "assets": assets, "gravity_zones": [zone], "bodies": bodies}
