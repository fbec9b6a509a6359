"""Its frame is physical, so it lists when its cargo shifts."""

import math
import random

from .parts import ALONG_Z, Entry, about_y, about_z, cylinder, mirrored, pyramid, rock, roof


def shore(dice: random.Random) -> Entry:
    shapes: list[Entry] = [
        {"name": "quay", "box": [30, 9, 110], "position": [43, -2.5, 0]},
        {"name": "mole", "box": [44, 9, 7], "position": [6, -2.8, 46]},
        {"name": "footing", **cylinder(5.5, 9.6), "position": [-16, -2.6, 46]},
        {"name": "pier", "box": [16, 0.3, 3.6], "position": [20, 1.7, -22]},
        {"name": "lantern", **cylinder(1.1, 1.8), "position": [-16, 15.7, 46]},
        {"name": "gallery", **cylinder(2.2, 0.3), "position": [-16, 14.8, 46]},
        {"name": "cap", "sphere": 1.25, "position": [-16, 17, 46]},
    ]
    for level in range(5):
        name = f"{'red' if level % 2 else 'white'} tower {level}"
        shapes.append({"name": name, **cylinder(2.3 - 0.17 * level, 2.5), "position": [-16, 3.45 + 2.5 * level, 46]})
    for number in range(10):
        position = [12.6 + 3.4 * (number // 2), -2.2, -23.9 + 3.8 * (number % 2)]
        shapes.append({"name": f"pile {number}", **cylinder(0.22, 9.6), "position": position})
    for number in range(22):
        position = [-21 + 2.2 * number, dice.uniform(-0.8, 0), 41.8 + dice.uniform(-0.6, 0.6)]
        shapes.append({"name": f"rock {number}", **rock(dice, dice.uniform(1.6, 2.6)), "position": position})
    for number in range(12):
        size = [7.5, dice.choice([6, 8, 10]), 10]
        plot = {"position": [46, 2 + size[1] / 2, -48 + 8.6 * number], "rotation": about_y(math.pi / 2)}
        shapes += [{"name": f"house {number}", "box": size, **plot}, {"name": f"roof {number}", **roof(*size), **plot}]
    for stack in range(8):
        for level in range(dice.randint(1, 3)):
            position = [32 + 2.7 * (stack % 2), 3.3 + 2.6 * level, -6 + 13 * (stack // 2)]
            shapes.append({"name": f"container {stack}.{level}", "box": [2.4, 2.6, 6], "position": position})
    return {"name": "shore", "type": "static", "shapes": shapes}


def barge() -> list[Entry]:
    hull = mirrored([[3.6, 0, -9], [3.6, 0, 8], [1.6, 0, 11.5], [3.3, -2.2, -8], [3.3, -2.2, 7], [1.2, -2.2, 9]])
    shapes: list[Entry] = [
        {"name": "barge hull", "hull": hull},
        {"name": "barge deck", "box": [6.8, 0.2, 16.6], "position": [0, 0, -0.5]},
        {"name": "barge cabin", "box": [4.6, 2.6, 2.6], "position": [0, 1.4, -7.3]},
        {"name": "bow rail", "box": [7.2, 0.7, 0.2], "position": [0, 0.35, 7.9]},
        *({"name": f"rail {x}", "box": [0.2, 0.7, 16.8], "position": [x, 0.35, -0.6]} for x in (-3.5, 3.5)),
    ]
    frame = {"size": [7.2, 6, 17], "center": [0, 3, -0.5], "physical": True}
    bodies: list[Entry] = [
        {"name": "barge", "position": [19, 1.2, 20], "mass": 1.2e5, "shapes": shapes, "frame": frame}
    ]
    for number, (row, across) in enumerate(pyramid(3)):
        crate = {"position": [1.45 * across, 0.8 + 1.4 * row, -3.5], "mass": 600, "shapes": [{"box": [1.4] * 3}]}
        drum = {"position": [across * 2, 0.65, 1 + 2.2 * row], "rotation": ALONG_Z, "shapes": [cylinder(0.55, 1.5)]}
        bodies += [{"name": f"cargo crate {number}", "in": "barge", **crate}]
        bodies += [{"name": f"cargo drum {number}", "in": "barge", "mass": 400, **drum}]
    return bodies


def boat_hull(scale: float) -> Entry:
    points = [[1, 0.45, -2.5], [1.1, 0.5, 0], [0.8, 0.58, 1.8], [0, 0.68, 3.3], [0.85, -0.35, -2.5], [0.8, -0.35, 0.8]]
    return {"hull": [[scale * along for along in point] for point in mirrored([*points, [0, -0.35, 2.3]])]}


def port() -> Entry:
    """A harbour in a swell, with a launch to drive, a laden barge, yachts on moorings, and flotsam."""
    dice = random.Random(2)
    swell = [(26, 0.36, [1, 0, 0.3]), (15, 0.17, [1, 0, -0.6]), (8, 0.08, [0.3, 0, 1]), (4.3, 0.035, [1, 0, -0.1])]
    waves = [{"length": length, "amplitude": height, "direction": way} for length, height, way in swell]

    launch: list[Entry] = [{"name": "launch hull", **boat_hull(1)}]
    launch += [{"name": "launch cabin", "box": [1.4, 0.9, 1.5], "position": [0, 0.95, 0.1], "density": 50}]
    outboard = [
        {"type": "keel", "position": [0, -0.45, -0.8], "area": 0.4},
        {"type": "rudder", "position": [0, -0.55, -2.6], "area": 0.1},
        {"type": "propeller", "position": [0, -0.55, -2.6], "thrust": 9000, "steer_angle": 0.35},
    ]
    bodies: list[Entry] = [
        {"name": "seabed", "type": "static", "position": [0, -8, 0], "shapes": [{"box": [4000, 2, 4000]}]},
        shore(dice),
        *barge(),
        {"name": "launch", "position": [6, 0.2, -14], "mass": 1800, "boat": {"parts": outboard}, "shapes": launch},
    ]
    for number, (x, z) in enumerate([(-24, 28), (-34, 8), (19, -9), (0, 33)]):
        rig: list[Entry] = [{"name": f"yacht hull {number}", **boat_hull(1.3)}]
        rig += [{"name": f"mast {number}", **cylinder(0.07, 8), "position": [0, 4.6, 1], "density": 100}]
        sail = mirrored([[0.02, 1.5, 0.85], [0.02, 8.4, 0.85], [0.02, 1.5, -2.9]])
        rig += [{"name": f"sail {number}", "hull": sail, "density": 10}]
        pose = {"position": [x, 0.1, z], "rotation": about_y(dice.uniform(0.6, 2.4))}
        bodies.append(
            {"name": f"yacht {number}", **pose, "mass": 5000, "center_of_mass": [0, -0.6, -0.3], "shapes": rig}
        )
    for number, (x, z) in enumerate([(-8, 0), (11, 2), (-26, -14)]):
        floats = [{**cylinder(0.7, 0.9)}, {**cylinder(0.18, 1.6), "position": [0, 1.2, 0]}]
        bodies.append({"name": f"buoy {number}", "position": [x, 0, z], "mass": 600, "shapes": floats})
        bodies[-1]["center_of_mass"] = [0, -0.5, 0]
    joints = [
        {"type": "distance", "a": body["name"], "anchor_b": [body["position"][0], -7, body["position"][2]]}
        | {"limits": [0, 9]}
        for body in bodies
        if body["name"].startswith(("barge", "yacht", "buoy"))
    ]

    flotsam: list[tuple[str, Entry]] = [("crate", {"box": [0.9] * 3}), ("drum", cylinder(0.38, 1.1))]
    for number in range(40):
        kind, shape = flotsam[number % 2]
        position = [dice.uniform(-12, 10), 0.5 + 0.3 * number, dice.uniform(4, 26)]
        body = {"position": position, "rotation": about_z(dice.uniform(0, 3)), "shapes": [shape | {"density": 300}]}
        bodies.append({"name": f"{kind} {number}", **body})

    actions = [{"body": "launch", "to": 3600, "drive": {"throttle": 0.45}}]
    actions += [{"body": "launch", "from": 210, "to": 3600, "drive": {"steer": -0.6}}]
    sea = {"name": "sea", "ocean": True, "density": 1025, "waves": waves}
    return {"fluids": [sea], "bodies": bodies, "joints": joints, "actions": actions}
