// Any convex shape in each lane, in its own axes, and the two halves of the collider for such shapes.
#pragma once

#include "collision/patch.h"
#include "geometry/feature.h"
#include "lanes/gather.h"
#include "state/state.h"

enum { MOST_VERTICES = 64 }; // of a hull that is searched in lanes

// The core is a box, a cylinder or a hull. A capsule's is a box with only a height, and a sphere's one with no size.
typedef struct Solid {
  Vec3 half;
  Mask is_cylinder, is_hull;
  uint32_t vertex_count; // enough for every lane; a hull with fewer repeats some
  Geometry geometry[LANES];
  Vec3 vertex[MOST_VERTICES];
} Solid;

// In the axes of a, with the origin at the centre of b.
typedef struct Solids {
  Solid a, b;
  Vec3 position; // of a
  Axes axes;     // of b
} Solids;

// Where they are nearest, when b has gone `share` of its travel and taken the origin with it.
typedef struct Nearness {
  Vec3 normal;   // from a to b
  Real distance; // between the surfaces along it; for shapes out of range, no more than their true distance
  Vec3 point;    // on b's surface
  Real share;
} Nearness;

// `nearness` comes with a guess at the normal, and `witness` with the vertices that the last search ended on.
// Returns the lanes that it could not settle.
Mask WIDE(kl_search_solids)(const Solids *solids, const Meeting *meeting, Mask witness[3], Nearness *nearness);

// The corners of the overlap of their facing features, as seen along the normal.
void WIDE(kl_clip_solids)(const Solids *solids, const Meeting *meeting, const Nearness *nearness, Patch *patch);

// Both, for the shapes of some contacts. `guess` is zero where there is none. Returns the share of the travel.
Real WIDE(kl_collide_solids)(State *state, const Rows *contacts, const Meeting *meeting, Vec3 guess, Patch *patch);
