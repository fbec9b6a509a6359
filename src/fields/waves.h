// The waves on one fluid, near one place and at one time. Everything is in the fluid's axes.
#pragma once

#include "geometry/walk.h"
#include "state/influences.h"

// Phases are found once in doubles, so that floats serve around the place however far out or late it is.
typedef struct Sea {
  const Waves *waves;
  uint32_t count;
  float phase[KEEL_MAX_WAVES]; // in turns
} Sea;

// Works out a fluid's Waves, and what it keeps of them, from the first `wave_count` that are given.
void kl_shape_waves(Fluid *fluid, Waves *waves);

void kl_sea_near(Sea *sea, const Fluid *fluid, const Waves *waves, KeelPos place, double time);

// The amplitudes of the waves as they are felt on average over a box that is swollen by a radius.
void kl_sea_average(const Sea *sea, const Vec3 half_axes[3], float radius, float amplitudes[KEEL_MAX_WAVES]);

// Their amplitudes with those faded out that cells of some size could not follow.
void kl_sea_resolve(const Sea *sea, float cell, float amplitudes[KEEL_MAX_WAVES]);

// The rest take offsets from the place, and the amplitudes to use.
typedef struct Swell {
  float height;
  Vec3 normal;
} Swell;

Swell kl_sea_swell(const Sea *sea, const float *amplitudes, Vec3 offset);
Four kl_sea_heights(const Sea *sea, const float *amplitudes, Four x, Four z);

// The velocity of the fluid at a depth under the surface, and in `most` the greatest speed that it ever has there.
Vec3 kl_sea_velocity(const Sea *sea, const float *amplitudes, Vec3 offset, float depth, float *most);
