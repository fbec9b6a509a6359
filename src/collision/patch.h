// What a collider takes and gives, for one pair of shapes in each lane.
//
// It works in the first shape's axes, with the origin at the second's centre. Then the points on a small shape stay
// exact however large the ground that it lies on.
#pragma once

#include "lanes/lanes.h"
#include "state/contacts.h"

// In parts of the smaller shape: shapes that overlap by no more than this in passing only graze.
#define GRAZE 4e-3f

typedef struct Meeting {
  Vec3 half_a, half_b;
  Real radius_a, radius_b;
  Vec3 offset; // from a's centre to b's
  Axes axes;   // b's
  Vec3 travel; // of b relative to a, in what is left of the step
  Real near;   // the speculative distance
  Real margin; // within which a point counts even if it is not closing
  Real size;   // of the smaller shape
} Meeting;

typedef struct Patch {
  Vec3 normal; // from a to b
  Real gap;    // no more than the distance between the shapes
  Real count;
  Vec3 point[MAX_POINTS]; // on b's surface
  Real separation[MAX_POINTS];
} Patch;

void WIDE(kl_collide_boxes)(const Meeting *meeting, Patch *patch);
void WIDE(kl_collide_box_capsule)(const Meeting *meeting, Patch *patch);
void WIDE(kl_collide_box_sphere)(const Meeting *meeting, Patch *patch);
void WIDE(kl_collide_rounds)(const Meeting *meeting, Patch *patch);

// The separation within which a point could touch before the step ends.
INLINE Real meeting_range(const Meeting *meeting, Vec3 normal) {
  return meeting->margin + maximum(-dot(meeting->travel, normal), splat(0));
}

INLINE void patch_start(Patch *patch, Vec3 normal, Real gap) {
  patch->normal = normal;
  patch->gap = gap;
  patch->count = splat(0);
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    patch->point[i] = zero3();
    patch->separation[i] = splat(NO_POINT);
  }
}

// Appends a point in the lanes that want it. `earlier` is how many calls came before.
INLINE void patch_add(Patch *patch, int earlier, Mask wanted, Vec3 point, Real separation) {
  UNROLLED
  for (int i = 0; i <= earlier; i++) {
    Mask here = wanted & (patch->count == (float)i);
    patch->point[i] = choose3(here, point, patch->point[i]);
    patch->separation[i] = choose(here, separation, patch->separation[i]);
  }
  patch->count += only(wanted, splat(1));
}

// One of three, for each lane: z wherever neither mask is set.
typedef struct Pick {
  Mask x, y;
} Pick;

INLINE Pick pick_largest(Vec3 v) {
  Mask x = (v.x >= v.y) & (v.x >= v.z);
  return (Pick){x, ~x & (v.y >= v.z)};
}

INLINE Real picked(Pick pick, Vec3 v) { return choose(pick.x, v.x, choose(pick.y, v.y, v.z)); }

INLINE Vec3 picked_axis(Pick pick, Real length) {
  return vec3(only(pick.x, length), only(pick.y, length), only(~(pick.x | pick.y), length));
}

// Rolls the components round until the picked one is z, and back.
INLINE Vec3 roll(Pick pick, Vec3 v) {
  return vec3(picked(pick, vec3(v.y, v.z, v.x)), picked(pick, vec3(v.z, v.x, v.y)), picked(pick, v));
}

INLINE Vec3 unroll(Pick pick, Vec3 v) {
  return vec3(picked(pick, vec3(v.z, v.y, v.x)), picked(pick, vec3(v.x, v.z, v.y)), picked(pick, vec3(v.y, v.x, v.z)));
}

// For clipping a line to a slab: 1 / value, or a huge number if the line runs along it.
INLINE Real slope_inverse(Real value) { return 1.0f / choose(absolute(value) < 1e-12f, splat(1e-12f), value); }

// Narrows [*enter, *leave] to where start + t / inverse lies in [low, high].
INLINE void clip_to_slab(Real start, Real inverse, Real low, Real high, Real *enter, Real *leave) {
  Real a = (low - start) * inverse, b = (high - start) * inverse;
  *enter = maximum(*enter, minimum(a, b));
  *leave = minimum(*leave, maximum(a, b));
}
