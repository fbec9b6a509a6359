// Turning a collider's points into the manifold that the solver reads.
#pragma once

#include "collision/patch.h"
#include "lanes/gather.h"

// Where a patch's axes are in the space.
typedef struct Placement {
  Axes axes;
  Vec3 arm[2]; // from each body's centre of mass to the patch's origin
  Real shift;  // to add to the separations, for a patch that was found later in the step
  Mask flipped;
  Real size;
} Placement;

// Replaces the manifolds. The old forces pass to the nearest new points.
void WIDE(kl_store_manifolds)(Manifold *const manifolds[LANES], const Patch *patch, const Placement *placement);
