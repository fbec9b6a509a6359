// The fluids that are near a body, as seen from its centre of mass at one time.
#pragma once

#include "fields/atlas.h"
#include "fields/waves.h"

typedef struct Bath {
  const Fluid *fluid;
  uint32_t row;
  Axes axes;
  KeelPos place; // of the centre of mass, in the fluid's axes
  Sea sea;
} Bath;

// Those that count first come first.
typedef struct Baths {
  uint32_t count;
  Bath bath[KEEL_MAX_FLUIDS_FELT];
} Baths;

// Those whose surface could come within `radius` of a point, or that hold it, `lead` seconds into the step.
void kl_find_baths(const State *state, const Atlas *atlas, uint32_t space, const KeelPos *point, float radius,
                   float lead, Baths *baths);

// Offsets are from the centre of mass, in the space's axes.
static inline KeelPos bath_point(const Bath *bath, Vec3 offset) {
  return pos_add(bath->place, pos_from(into_axes(bath->axes, offset)));
}

// How far inside the fluid a point is, or outside if it is negative.
float kl_bath_depth(const Bath *bath, Vec3 offset);

// The fluid's velocity in the space's axes, with the waves at these amplitudes or, for null, their own. `stir` is the
// most that they ever add.
Vec3 kl_bath_flow(const Bath *bath, const float *amplitudes, Vec3 offset, float *stir);

// How far its calm surface, or the top of a box, is above a point in its own axes.
static inline double calm_depth(const Fluid *fluid, KeelPos point) {
  return fluid->half.y - (fluid->kind == KEEL_FLUID_SPHERE ? pos_length(point) : point.y);
}

// How far such a point is from the nearest side of a box, or its bottom.
static inline float depth_within_sides(const Fluid *fluid, KeelPos point) {
  float across = (float)(fluid->half.x - __builtin_fabs(point.x)),
        along = (float)(fluid->half.z - __builtin_fabs(point.z));
  return minimum(minimum(across, along), (float)(fluid->half.y + point.y));
}
