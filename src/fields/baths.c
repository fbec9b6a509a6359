// The fluids that are near a body.
#include "fields/baths.h"

typedef struct Search {
  const State *state;
  const KeelPos *point;
  float radius;
  Baths *baths;
} Search;

// With the surface raised by `rise`.
INLINE float depth_within(const Fluid *fluid, KeelPos point, float rise) {
  float depth = (float)calm_depth(fluid, point) + rise;
  return fluid->kind == KEEL_FLUID_BOX ? minimum(depth, depth_within_sides(fluid, point)) : depth;
}

static bool counts_before(const Fluid *a, const Fluid *b) {
  if (a->rank >> 32 != b->rank >> 32) return a->rank > b->rank;
  if (a->density != b->density) return a->density > b->density;
  if ((a->kind == KEEL_FLUID_OCEAN) != (b->kind == KEEL_FLUID_OCEAN)) return b->kind == KEEL_FLUID_OCEAN;
  return a->rank > b->rank;
}

INLINE void consider(void *context, uint32_t row) {
  Search *search = context;
  const Fluid *fluid = &search->state->fluids.fluid[row];
  KeelPos place = pos_sub(*search->point, fluid->position);
  if (!is_zero(xyz(fluid->rotation))) place = pos_rotate(conjugate(fluid->rotation), place);
  if (depth_within(fluid, place, fluid->swell) < -search->radius) return;
  Baths *baths = search->baths;
  if (baths->count == KEEL_MAX_FLUIDS_FELT && !counts_before(fluid, baths->bath[baths->count - 1].fluid)) return;
  Bath *bath = &baths->bath[baths->count == KEEL_MAX_FLUIDS_FELT ? baths->count - 1 : baths->count++];
  for (; bath > baths->bath && counts_before(fluid, bath[-1].fluid); bath--) *bath = bath[-1];
  bath->fluid = fluid, bath->row = row, bath->axes = axes_of(fluid->rotation), bath->place = place;
}

void kl_find_baths(const State *state, const Atlas *atlas, uint32_t space, const KeelPos *point, float radius,
                   float lead, Baths *baths) {
  baths->count = 0;
  if (atlas && atlas->charts.items[space].sole_fluid)
    consider(&(Search){state, point, radius, baths}, atlas->charts.items[space].sole_fluid);
  else
    kl_visit_fluids(state, atlas, space, point, radius, consider, &(Search){state, point, radius, baths});
  for (Bath *bath = baths->bath; bath < baths->bath + baths->count; bath++) {
    bath->sea.count = 0;
    if (bath->fluid->wave_count)
      kl_sea_near(&bath->sea, bath->fluid, &state->fluids.waves[bath->row], bath->place,
                  (double)state->globals.steps / state->globals.rate + lead);
  }
}

static float rise_at(const Bath *bath, const float *amplitudes, Vec3 offset) {
  return kl_sea_swell(&bath->sea, amplitudes, into_axes(bath->axes, offset)).height;
}

float kl_bath_depth(const Bath *bath, Vec3 offset) {
  float rise = bath->sea.count ? rise_at(bath, bath->sea.waves->amplitude, offset) : 0;
  return depth_within(bath->fluid, bath_point(bath, offset), rise);
}

Vec3 kl_bath_flow(const Bath *bath, const float *amplitudes, Vec3 offset, float *stir) {
  *stir = 0;
  if (!bath->sea.count) return bath->fluid->current;
  if (!amplitudes) amplitudes = bath->sea.waves->amplitude;
  float depth = (float)calm_depth(bath->fluid, bath_point(bath, offset)) + rise_at(bath, amplitudes, offset);
  Vec3 velocity = kl_sea_velocity(&bath->sea, amplitudes, into_axes(bath->axes, offset), depth, stir);
  return add(bath->fluid->current, from_axes(bath->axes, velocity));
}
