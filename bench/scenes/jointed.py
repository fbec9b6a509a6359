"""Scenes of joints."""

import math
import random
from collections.abc import Callable
from statistics import fmean

from .case import Bodies, Case
from .parts import Json, body, grid, rotate, scene, terrain


def joint_gap_mm(joints: list[Json]) -> Callable[[Bodies, Bodies], float]:
    def flaw(first: Bodies, last: Bodies) -> float:
        def anchor(joint: Json, end: str) -> list[float]:
            if end not in joint:
                return list(joint["anchor"])
            start, now = first[joint[end]], last[joint[end]]
            arm = rotate(now["rotation"], [a - p for a, p in zip(joint["anchor"], start["position"])])
            return [p + a for p, a in zip(now["position"], arm)]

        return 1000 * fmean(math.dist(anchor(joint, "a"), anchor(joint, "b")) for joint in joints)

    return flaw


def ragdolls(dice: random.Random, scale: float) -> Case:
    """Eleven capsules each, on ball joints and limited hinges, thrown onto a triangle mesh."""
    places = grid(round(200 * scale), 2.5)
    floor, _ = terrain(dice, round(2.5 * len(places) ** 0.5) + 20, 1, 0.6)
    # name, parent, x, top, bottom, radius, hinge limits
    parts: list[tuple[str, str | None, float, float, float, float, list[float] | None]] = [
        ("hips", None, 0, 1.15, 0.85, 0.13, None),
        ("chest", "hips", 0, 1.55, 1.15, 0.15, [-0.4, 0.8]),
        ("head", "chest", 0, 1.85, 1.55, 0.11, [-0.6, 0.6]),
    ]
    for side, sign in (("l", 1), ("r", -1)):
        parts += [
            (f"{side}arm", "chest", sign * 0.23, 1.5, 1.2, 0.06, None),
            (f"{side}hand", f"{side}arm", sign * 0.23, 1.2, 0.85, 0.05, [-2.3, 0]),
            (f"{side}leg", "hips", sign * 0.1, 0.85, 0.45, 0.08, None),
            (f"{side}foot", f"{side}leg", sign * 0.1, 0.45, 0, 0.07, [0, 2.3]),
        ]
    limbs, joints = [], []
    for i, (x, z) in enumerate(places):
        lift, throw = dice.uniform(1, 4), [dice.uniform(-2, 2), 0, dice.uniform(-2, 2)]
        for name, parent, offset, top, bottom, radius, limits in parts:
            capsule = {"capsule": {"radius": radius, "height": top - bottom}}
            limbs.append(body([x + offset, lift + (top + bottom) / 2, z], capsule, name=f"{name}{i}", velocity=throw))
            if parent:
                anchor = [x + offset, lift + (bottom if offset == 0 else top), z]
                kind = {"type": "hinge", "axis": [1, 0, 0], "limits": limits} if limits else {"type": "ball"}
                joints.append({"a": f"{name}{i}", "b": f"{parent}{i}", "anchor": anchor, **kind})
    return Case(scene([floor] + limbs, joints=joints), 240, "joint gap, mm", joint_gap_mm(joints))


def nets(dice: random.Random, scale: float) -> Case:
    """Swinging nets of balls: joints, and hardly a contact."""
    knots: list[Json] = []
    joints: list[Json] = []
    side = 20
    for n, (x, z) in enumerate(grid(max(round(12 * scale), 1), 50)):
        step = dice.uniform(0.9, 1.1)
        for r, c in ((r, c) for r in range(side) for c in range(side)):
            at = [x + c * step, 0, z + r * step]
            knots.append(body(at, {"sphere": 0.3}, name=f"k{n}-{r}-{c}"))
            link: Json = {"type": "ball", "a": knots[-1]["name"]}
            behind: Json = {"b": f"k{n}-{r - 1}-{c}"} if r else {}
            joints.append({**link, "anchor": [at[0], 0, at[2] - step / 2], **behind})
            if c:
                joints.append({**link, "anchor": [at[0] - step / 2, 0, at[2]], "b": f"k{n}-{r}-{c - 1}"})
    return Case(scene(knots, joints=joints), 200, "joint gap, mm", joint_gap_mm(joints))
