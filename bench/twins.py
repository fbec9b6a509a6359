#!/usr/bin/env python3
"""Times Keel on scenes that should cost little more per step than a simpler twin."""
import argparse
import math
import random
from dataclasses import replace

from compare import Result, measure
from scenes.case import Bodies, Case
from scenes.parts import Json, body, grid, ground, scene
from scenes.travellers import flotsam

STEPS, SETTLING, LONG = 300, 60, 2000


def sunk_mm(first: Bodies, last: Bodies) -> float:
    return 1000 * max((float(first[name]["position"][1] - last[name]["position"][1]) for name in first), default=0)


def compound(dice: random.Random, simple: bool) -> Json:
    """A block of 10 by 10 by 20 parts that slides and turns on its lowest 100. The twin is those 100, as heavy."""
    parts = [
        {"box": [0.9, 0.5, 0.9], "position": [x, 0.5 * layer, z], "friction": 0}
        for layer in range(1 if simple else 20)
        for x, z in grid(100, 1)
    ]
    block = {"name": "block", "position": [0, 0.25, 0], "shapes": parts, "mass": 1e5}
    return scene([ground(400), {**block, "velocity": [dice.uniform(4, 6), 0, 0], "angular_velocity": [0, 0.3, 0]}])


def deck(dice: random.Random, simple: bool) -> Json:
    """900 crates on a dynamic deck that lies on the ground. The twin's deck is static."""
    crates = [
        body([x + dice.uniform(-0.1, 0.1), 1.5, z], {"box": [1, 1, 1], "density": 200}, name=f"c{i}")
        for i, (x, z) in enumerate(grid(900, 1.5))
    ]
    return scene(
        [ground(400), body([0, 0.5, 0], {"box": [50, 1, 50]}, type="static" if simple else "dynamic")] + crates
    )


def ships(dice: random.Random, count: int, crates: int, physical: bool = False) -> Json:
    """Ships that cruise side by side. Their cargo soon sleeps."""
    bodies = []
    frame = {"size": [8, 6, 16], "center": [0, 3, 0], "inertia": {"scale": 1}, "physical": physical}
    for n, (x, z) in enumerate(grid(count, 100)):
        velocity = [dice.uniform(-1, 1), 0, 200]
        floor = {"box": [8, 1, 16], "position": [0, -0.5, 0]}
        bodies.append(body([x, 0, z], floor, name=f"ship{n}", velocity=velocity, use_gravity=False, frame=frame))
        bodies += [body([u, 0.5, v], {"box": [1, 1, 1]}, **{"in": f"ship{n}"}) for u, v in grid(crates, 2)]
    return {**scene(bodies), "sleep": True, "gravity": [0, 0 if physical else -9.81, 0]}


def cruise(dice: random.Random, simple: bool) -> Json:
    """10,000 ships with nine crates each. The twin's are empty."""
    return ships(dice, 10000, 0 if simple else 9)


def physical_cruise(dice: random.Random, simple: bool) -> Json:
    """The same in physical frames."""
    return ships(dice, 10000, 0 if simple else 9, physical=True)


def tenfold(dice: random.Random, simple: bool) -> Json:
    """10,000 ships with four crates each, which stay awake. The twin is a tenth of them."""
    return {**ships(dice, 1000 if simple else 10000, 4), "sleep": False}


def settled_ms(case: Case, command: str, threads: int, repeats: int) -> Result:
    """The mean of the steps after the first SETTLING, from the difference between two runs."""
    short, long = (
        measure(replace(case, steps=steps), {"": command}, threads, repeats)[""] for steps in (SETTLING, LONG)
    )
    return replace(long, mean_ms=(long.mean_ms * (LONG - 1) - short.mean_ms * (SETTLING - 1)) / (LONG - SETTLING))


def swell(dice: random.Random, simple: bool) -> Json:
    """The 5,000 things of `flotsam`, on a sea of eight waves from 8 m to 90 m long. The twin's sea is calm."""
    sea = flotsam(dice, 1).scene
    for thing in sea["bodies"]:
        del thing["name"]  # none of them sinks
    lengths = [] if simple else [8 * math.sqrt(2) ** i for i in range(8)]
    sea["fluids"][0]["waves"] = [
        {"length": length, "amplitude": length / 200, "direction": [1, 0, dice.uniform(-1, 1)]} for length in lengths
    ]
    return sea


def crates_among(zones: list[Json], fluids: list[Json]) -> Json:
    crates = [body([x, 0.5, z], {"box": [1, 1, 1]}, name=f"c{i}") for i, (x, z) in enumerate(grid(5000, 3))]
    return scene([ground(400)] + crates, gravity_zones=zones, fluids=fluids)


def zones(dice: random.Random, simple: bool) -> Json:
    """5,000 crates on the ground, nearly all in one or more of 1,000 zones. In the twin, one zone holds them all."""
    places = [(0.0, 0.0)] if simple else grid(1000, 6.7)
    radius = 400 if simple else 4.5
    return crates_among(
        [{"sphere": radius, "position": [x, 0, z], "strength": dice.uniform(5, 10)} for x, z in places], []
    )


def faraway(_: random.Random, simple: bool) -> Json:
    """The same crates, 50 m under 1,000 zones and 1,000 pools. The twin has none."""
    volumes = [] if simple else [{"box": [5, 5, 5], "position": [x, 50, z]} for x, z in grid(1000, 6.7)]
    return crates_among(volumes, volumes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keel", metavar="COMMAND", help="for example 'build/bin/keel --lanes 8'")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"seed {options.seed}, {options.threads} threads; mean ms per step (sunk, mm)\n")
    print("| scene | whole | twin | ratio |\n|---|---|---|---|")
    for make in (compound, deck, cruise, physical_cruise, tenfold, swell, zones, faraway):
        cases = [
            Case(make(random.Random(options.seed), simple), STEPS, "sunk, mm", sunk_mm) for simple in (False, True)
        ]
        whole, twin = (
            settled_ms(case, options.keel, options.threads, options.repeats)
            if case.scene["sleep"]
            else measure(case, {"": options.keel}, options.threads, options.repeats)[""]
            for case in cases
        )
        cells = [result.refusal or f"{result.mean_ms:.3g} ({result.flaw:.3g})" for result in (whole, twin)]
        print(f"| {make.__name__} | {' | '.join(cells)} | {whole.mean_ms / twin.mean_ms:.2f} |", flush=True)


if __name__ == "__main__":
    main()
