"""Scenes like a game's level, in which most bodies sleep."""

import random

from .case import Case, lost
from .parts import Json, any_rotation, body, grid, ground, rock, scene, terrain, walls


def yard(dice: random.Random, scale: float) -> Case:
    """A game's usual frame: sleep is on, most things rest, and a few are kicked."""
    places = grid(round(4000 * scale), 4)
    crates = [
        body([x, 0.5 + level, z], {"box": [1, 1, 1]}, name=f"c{i}-{level}")
        for i, (x, z) in enumerate(places)
        for level in range(3)
    ]
    kicks = [
        {
            "body": f"c{dice.randrange(len(places))}-1",
            "from": step,
            "force": [dice.uniform(-3, 3), 2, dice.uniform(-3, 3)],
            "mode": "velocity_change",
        }
        for step in range(60, 1200, 2)
    ]
    return Case(
        scene([ground(4 * len(places) ** 0.5 + 40)] + crates, sleep=True, actions=kicks),
        1200,
        "awake, %",
        lost(lambda b: not b["asleep"] and b["position"][1] > 0),
    )


def collapse(dice: random.Random, scale: float) -> Case:
    """Sleeping towers of pillars, slabs and bricks, knocked down by heavy balls."""
    places = grid(max(round(4 * scale), 1), 40)
    bays, storeys, parts = 3, 10 if scale >= 0.25 else max(round(40 * scale), 1), []
    for x, z in places:
        for storey in range(storeys):
            floor = 2.8 * storey
            for u, v in grid(bays**2, 4):
                parts.append(body([x + u, floor + 2.65, z + v], {"box": [3.95, 0.3, 3.95]}))
                for p, q in grid(4, 3.2):
                    parts.append(body([x + u + p, floor + 1.25, z + v + q], {"box": [0.6, 2.5, 0.6]}))
            for bay, row, i in ((b, r, i) for b in range(bays) for r in range(4) for i in range(3 - r % 2)):
                along = 4 * (bay - (bays - 1) / 2) + 0.82 * (i - 1 + row % 2 / 2)
                parts.append(body([x + along, floor + 0.2 + 0.4 * row, z + 2 * bays - 0.4], {"box": [0.8, 0.4, 0.4]}))
    for i, part in enumerate(parts):
        part["name"] = f"p{i}"
    balls = [
        body([x - 19, 2, z + side], {"sphere": 2, "density": 8000}, name=f"ball{n}{side:+}")
        for n, (x, z) in enumerate(places)
        for side in (-4, 1)
    ]
    throws = [
        {"body": ball["name"], "from": 60, "set_velocity": [dice.uniform(22, 28), 2, dice.uniform(-1, 1)]}
        for ball in balls
    ]
    return Case(
        scene([ground(40 * len(places) ** 0.5 + 400)] + parts + balls, sleep=True, actions=throws),
        400,
        "under the ground, %",
        lost(lambda b: b["position"][1] < 0.1),
    )


def village(dice: random.Random, scale: float) -> Case:
    """Huts on a terrain, with doors, tables, barrels, hanging lamps and turntables, under fire from fast shots."""
    places = grid(max(round(100 * scale), 1), 14)
    floor, _ = terrain(dice, round(7 * len(places) ** 0.5) + 40, 2, 0.3)
    legs: list[Json] = [{"box": [0.1, 0.7, 0.1], "position": [u, 0.35, v]} for u, v in grid(4, 1.2)]
    table = legs + [{"box": [1.5, 0.1, 1.5], "position": [0, 0.75, 0]}]
    rocks = [rock(dice, 0.4) for _ in range(6)]
    fixed = [floor]
    props: list[Json] = []
    joints: list[Json] = []
    shots: list[Json] = []

    def add(position: list[float], shapes: list[Json], **keys: object) -> str:
        props.append({"name": f"p{len(props)}", "position": position, "shapes": shapes, **keys})
        return f"p{len(props) - 1}"

    for n, (x, z) in enumerate(places):
        hut = walls(8, 8, 3)[:3] + [{"box": [10, 1, 10], "position": [0, -0.5, 0]}]
        fixed.append({"type": "static", "position": [x, 0.5, z], "shapes": hut})
        door = add([x - 3.3, 1.6, z + 4.5], [{"box": [1.2, 2, 0.1], "density": 400}])
        hinge = {"type": "hinge", "anchor": [x - 3.9, 1.6, z + 4.5], "axis": [0, 1, 0], "limits": [-1.5, 1.5]}
        joints.append({"a": door, **hinge})
        add([x - 2, 0.5, z - 2], table)
        for u, v in grid(4, 0.6):
            add([x - 2 + u, 1.45, z - 2 + v], [{"cylinder": {"radius": 0.1, "height": 0.3}}])
        for row, i in ((r, i) for r in range(3) for i in range(3 - r)):
            add([x + 1 + 0.85 * (i + row / 2), 0.9 + 0.8 * row, z - 3], [{"box": [0.8] * 3, "density": 300}])
        for i in range(3):
            add([x + 3, 1, z + i], [{"cylinder": {"radius": 0.35, "height": 1}, "density": 300}])
            add([x + 6.5, 1.2, z + 2 * i], [dice.choice(rocks)], rotation=any_rotation(dice))
        above: Json = {}
        for i in range(5):
            link = add([x, 4 - 0.4 * i, z], [{"capsule": {"radius": 0.06, "height": 0.4}}])
            joints.append({"type": "ball", "a": link, "anchor": [x, 4.2 - 0.4 * i, z], **above})
            above = {"b": link}
        if n % 5 == 0:
            fixed.append(body([x - 1, 0.55, z + 2], {"box": [2, 0.1, 2]}, type="kinematic", angular_velocity=[0, 1, 0]))
            add([x - 0.5, 0.85, z + 2], [{"box": [0.5] * 3}])
        for i in range(2):
            shot = add([x + i, 0.7, z + 4], [{"box": [0.4] * 3, "density": 3000}])
            aim = [dice.uniform(-15, 15), dice.uniform(2, 6), -dice.uniform(15, 40)]
            shots.append({"body": shot, "from": dice.randrange(30, 560), "set_velocity": aim})
    edge = 7 * len(places) ** 0.5 + 38
    return Case(
        scene(fixed + props, sleep=True, joints=joints, actions=shots),
        600,
        "under the ground, %",
        lost(lambda b: b["position"][1] < -0.5 and all(abs(c) < edge for c in b["position"][::2])),
    )
