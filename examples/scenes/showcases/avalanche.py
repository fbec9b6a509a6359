"""A wrecking ball fells a tower of bricks, while a spiral of blocks and balls pours down on it."""

import math
import random

from .parts import Entry, about_y


def avalanche() -> Entry:
    dice = random.Random(1)
    bodies: list[Entry] = [
        {"name": "ground", "type": "static", "position": [0, -1, 0], "shapes": [{"box": [4000, 2, 4000]}]},
        {"name": "wrecker", "position": [-38, 5, -2], "velocity": [24, 9, 0], "mass": 1e6, "shapes": [{"sphere": 5}]},
    ]
    bodies[-1]["shapes"][0]["rolling_resistance"] = 1.5
    for level in range(40):
        for place in range(36):
            angle = math.tau * (place + level % 2 / 2) / 36
            position = [7.5 * math.sin(angle), 0.3 + 0.6 * level, 7.5 * math.cos(angle)]
            bodies.append({"position": position, "rotation": about_y(angle), "shapes": [{"box": [1.2, 0.6, 1]}]})
    for number in range(1560):
        level, arm, place = number // 12, number % 3, number // 3 % 4
        angle, reach = 0.16 * level + math.tau * arm / 3, 3 + 1.3 * place + dice.uniform(-0.1, 0.1)
        shape: Entry = {"box": [0.7] * 3} if dice.random() < 0.6 else {"sphere": 0.42, "rolling_resistance": 0.08}
        bodies.append({"position": [reach * math.sin(angle), 44 + 0.9 * level, reach * math.cos(angle)], "drag": 0.5})
        bodies[-1]["shapes"] = [shape]
    return {"bodies": bodies}
