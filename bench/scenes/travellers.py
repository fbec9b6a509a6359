"""Scenes of ships, floaters, cars and characters."""

import math
import random
from statistics import fmean

from .case import Bodies, Case, lost
from .parts import any_rotation, body, grid, primitive, rock, rotate, scene, terrain, walls


def fleet(dice: random.Random, scale: float) -> Case:
    """Ships that thrust and turn, each with cargo that feels it."""
    bodies, actions = [], []
    hull = [{"box": [10, 1, 18], "position": [0, -0.5, 0]}] + walls(8, 16, 5)
    frame = {"size": [10, 8, 18], "center": [0, 3, 0], "inertia": {"scale": 1}}
    for n, (x, z) in enumerate(grid(round(128 * scale), 300)):
        ship = f"ship{n}"
        bodies.append(
            {
                "name": ship,
                "position": [x, 500, z],
                "velocity": [0, 0, 200],
                "mass": 1e6,
                "center_of_mass": [0, 0, 0],
                "use_gravity": False,
                "angular_drag": 0,
                "shapes": hull,
                "frame": frame,
            }
        )
        for i, (u, v) in enumerate(grid(12, 1.7)):
            for level in range(3):
                crate = {"box": [1.2 - 0.1 * level, 0.8, 1.2 - 0.1 * level]}
                bodies.append({"in": ship, **body([u, 0.4 + 0.8 * level, 2 * v], crate, name=f"c{n}-{i}-{level}")})
        for start in range(10, 300, 100):
            thrust = [dice.uniform(-4, 4), dice.uniform(-2, 2), dice.uniform(-8, 8)]
            actions.append({"body": ship, "from": start, "to": start + 60, "force": thrust, "mode": "acceleration"})
            actions.append({"body": ship, "from": start + 30, "set_angular_velocity": [0, dice.uniform(-0.4, 0.4), 0]})

    def overboard(first: Bodies, last: Bodies) -> float:
        cargo = [b["position"] for name, b in last.items() if name[0] == "c"]
        return 100 * fmean(abs(x) > 4 or y < 0.3 or abs(z) > 8 for x, y, z in cargo)

    return Case(scene(bodies, actions=actions), 300, "out of the hold, %", overboard)


def flotsam(dice: random.Random, scale: float) -> Case:
    """Light things of every convex kind dropped into a calm sea."""
    kinds = [rock(dice, 0.7, density=500) for _ in range(12)]
    things = [
        body(
            [x, dice.uniform(0, 1), z],
            dice.choice(kinds) if i % 4 == 0 else primitive(dice, density=500),
            rotation=any_rotation(dice),
            name=f"f{i}",
        )
        for i, (x, z) in enumerate(grid(round(5000 * scale), 3))
    ]
    return Case(
        scene(things, fluids=[{"ocean": True}]), 300, "not afloat, %", lost(lambda b: abs(b["position"][1]) > 0.7)
    )


def convoy(dice: random.Random, scale: float) -> Case:
    """Four-wheeled cars driving over a triangle mesh."""
    places = grid(round(400 * scale), 9)
    floor, height = terrain(dice, round(4.5 * len(places) ** 0.5) + 80, 2, 0.25)
    wheels = [{"position": [x, -0.55, z], "steer": z > 0, "drive": True} for z in (1.4, -1.4) for x in (-0.9, 0.9)]
    cars = [
        body([x, height(x, z) + 1.1, z], {"box": [1.7, 0.5, 4]}, mass=1500, name=f"v{i}", vehicle={"wheels": wheels})
        for i, (x, z) in enumerate(places)
    ]
    actions = [
        {"body": car["name"], "from": 30, "to": 300, "drive": {"throttle": 0.5, "steer": dice.uniform(-0.02, 0.02)}}
        for car in cars
    ]

    def stranded(first: Bodies, last: Bodies) -> float:
        return 100 * fmean(
            b["position"][2] - first[n]["position"][2] < 5 or rotate(b["rotation"], [0, 1, 0])[1] < 0.8
            for n, b in last.items()
        )

    return Case(scene([floor] + cars, actions=actions), 300, "stuck or overturned, %", stranded)


def crowd(dice: random.Random, scale: float) -> Case:
    """Characters walking over a triangle mesh, up and down steps and past pillars."""
    places = grid(round(1000 * scale), 3)
    floor, height = terrain(dice, round(3 * len(places) ** 0.5) + 50, 1, 0.8)
    obstacles = []
    for i, (x, z) in enumerate(grid(round(250 * scale), 6)):
        # Each stands between the places where characters start, and reaches well into the ground.
        x, z = 1.5 + min(places, key=lambda p: abs(p[0] - x))[0], 1.5 + min(places, key=lambda p: abs(p[1] - z))[1]
        steps = [{"box": [2.2 - 0.7 * n, 1, 2.2 - 0.7 * n], "position": [0, 0.15 * n - 0.35, 0]} for n in range(3)]
        pillar = [{"cylinder": {"radius": dice.uniform(0.3, 0.6), "height": 5}}]
        obstacles.append({"type": "static", "position": [x, height(x, z), z], "shapes": steps if i % 3 else pillar})
    walkers = [
        {"name": f"w{i}", "position": [x, height(x, z) + 0.05, z], "character": {}} for i, (x, z) in enumerate(places)
    ]
    actions = []
    for walker in walkers:
        heading, speed = dice.uniform(0, 2 * math.pi), dice.uniform(1.2, 4)
        for start in range(0, 300, 100):
            heading += dice.uniform(-0.7, 0.7)
            walk = [speed * math.cos(heading), 0, speed * math.sin(heading)]
            actions.append({"body": walker["name"], "from": start, "to": start + 100, "walk": walk})

    def astray(first: Bodies, last: Bodies) -> float:
        def is_astray(start: list[float], end: list[float]) -> bool:
            return math.dist(start, end) < 2 or not -0.05 < end[1] - height(*end[::2]) < 1

        return 100 * fmean(is_astray(first[name]["position"], b["position"]) for name, b in last.items())

    return Case(scene([floor] + obstacles + walkers, actions=actions), 300, "stuck or off the ground, %", astray)
