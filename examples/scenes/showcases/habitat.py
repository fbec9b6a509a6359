"""A ring with no gravity but its spin, and a fountain whose jet the Coriolis force bends."""

import math
import random

from .parts import ALONG_Z, Entry, about_z, cylinder, pyramid, roof


def habitat() -> Entry:
    radius, width, panels = 24, 16, 48
    dice = random.Random(1)

    def standing(angle: float, height: float, z: float) -> Entry:
        reach = radius - height
        return {"position": [reach * math.sin(angle), -reach * math.cos(angle), z], "rotation": about_z(angle)}

    chord = 2 * (radius + 1) * math.tan(math.pi / panels)
    shapes: list[Entry] = [{"name": "hub", **cylinder(1.4, width + 3), "rotation": ALONG_Z}]
    for panel in range(panels):
        angle = math.tau * panel / panels
        shapes.append({"name": f"path {panel}", "box": [chord, 1, 4], **standing(angle, -0.5, 0)})
        for side in 1, -1:
            name = f"{panel}{'ab'[side < 0]}"
            shapes.append({"name": f"lawn {name}", "box": [chord, 1, 6], **standing(angle, -0.5, side * 5)})
            shapes.append({"name": f"wall {name}", "box": [chord, 2.2, 0.5], **standing(angle, -0.1, side * 8.25)})
            if panel % 16 == 8:
                spoke = standing(angle, radius / 2, side * 8.25)
                shapes.append({"name": f"spoke {name}", **cylinder(0.22, radius), **spoke})
            elif (panel + 2 * side) % 6 == 1:
                plot = standing(angle, 1, side * 5.5)
                shapes.append({"name": f"house {name}", "box": [2.8, 2.2, 3.2], **plot})
                shapes.append({"name": f"roof {name}", **roof(2.8, 2.2, 3.2), **plot})
            elif (panel + 2 * side) % 6 in (3, 4, 5) and dice.random() < 0.65:
                z, size = side * dice.uniform(3.4, 6.8), dice.uniform(0.8, 1.2)
                shapes.append({"name": f"trunk {name}", **cylinder(0.15, 1.6), **standing(angle, 0.8, z)})
                shapes.append({"name": f"crown {name}", "sphere": size, **standing(angle, 1.2 + size, z)})
    frame = {"physical": True, "interior": [{**cylinder(radius + 2, width + 8), "rotation": ALONG_Z}]}
    ring = {"name": "habitat", "type": "kinematic", "angular_velocity": [0, 0, math.sqrt(9.81 / radius)]}
    bodies: list[Entry] = [ring | {"shapes": shapes, "frame": frame}]
    bodies.append({"name": "walker", "in": "habitat", **standing(math.tau * -3 / panels, 0, 1), "character": {}})

    for number, (row, across) in enumerate(pyramid(4)):
        pose = standing(math.tau * 5 / panels, 0.4 + 0.8 * row, 0.84 * across)
        bodies.append({"name": f"crate {number}", "in": "habitat", **pose, "mass": 6, "shapes": [{"box": [0.8] * 3}]})

    balls, nozzle = 30, standing(math.tau * -1.5 / panels, 0.6, 0)
    upward = [-17 * along / (radius - 0.6) for along in nozzle["position"]]
    ball = {"sphere": 0.45, "restitution": 0.4, "rolling_resistance": 0.03}
    for number in range(balls):
        pose = standing(math.tau * (number + 12) / panels, 0.45, 1.3)
        bodies.append({"name": f"ball {number}", "in": "habitat", **pose, "mass": 1, "shapes": [ball]})
    throw = {"set_position": nozzle["position"], "set_velocity": upward}
    actions = [{"body": f"ball {number}", "from": 7 * number, **throw} for number in range(balls)]
    return {"gravity": [0, 0, 0], "bodies": bodies, "actions": actions}
