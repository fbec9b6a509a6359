"""A scene with its step count and its flaw: a figure read from the first and last trace lines, where less is better."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from .parts import Json

Bodies = dict[str, Json]


@dataclass
class Case:
    scene: Json
    steps: int
    flaw_name: str
    flaw: Callable[[Bodies, Bodies], float]


def lost(is_lost: Callable[[Json], object]) -> Callable[[Bodies, Bodies], float]:
    return lambda first, last: 100 * fmean(bool(is_lost(state)) for state in last.values())
