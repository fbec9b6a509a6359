"""Seeded benchmark scenes. A seed varies sizes, places and masses, never the kind of work."""

from .case import Case
from .jointed import nets, ragdolls
from .levels import collapse, village, yard
from .odd_shapes import coins, fine_ground, furniture, planks
from .piles import drum, great_pyramid, heap, rubble, stacks
from .travellers import convoy, crowd, fleet, flotsam

__all__ = ["SCENES", "Case"]

SCENES = {
    f.__name__: f
    for f in (stacks, great_pyramid, heap, rubble, ragdolls, nets, fleet, flotsam, convoy, crowd, yard)
    + (drum, collapse, village, furniture, coins, planks, fine_ground)
}
