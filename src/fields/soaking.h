// What fluids a body is in, and how far.
#pragma once

#include "fields/baths.h"

extern const Influencer kl_usual_influencer;

// The settings of a body, which are the defaults unless it has its own.
static inline const Influencer *kl_influencer_of(const State *state, uint32_t body) {
  uint32_t row = state->senses.influencer[sense_row(&state->senses, body)];
  return row ? &state->influencers.influencer[row] : &kl_usual_influencer;
}

typedef struct Soaking {
  Immersion immersion;
  Lift lift;
  bool open;  // all that is near it is one flat surface
  bool awash; // waves may reach it, and may leave it
  float stir; // m/s, the most that waves move the fluid around it
} Soaking;

// The rows of the table of shapes that displace fluid for a body.
#define EACH_DISPLACER(shape, state, body)                                                                             \
  EACH_VOLUME (shape, state, first_displacer(state, body))                                                             \
    if (!(state)->shapes.surface[shape].sensor)

static inline uint32_t first_displacer(const State *state, uint32_t body) {
  uint32_t own = state->influencers.influencer[state->senses.influencer[sense_row(&state->senses, body)]].first_volume;
  return own ? own : state->bodies.links[body].first_shape;
}

// From its centre of mass, of what displaces and of its boat's parts.
static inline float kl_soaking_radius(const State *state, uint32_t body) {
  const Extent *extent = &state->bodies.extent[body];
  float reach = kl_influencer_of(state, body)->reach;
  return reach > 0 ? maximum(extent->radius, reach + length(extent->center_of_mass)) : extent->radius;
}

float kl_displacing_volume(const State *state, uint32_t body);
Bounds kl_displacing_bounds(const State *state, uint32_t body); // in body axes

// Lays out the points of the sampled method.
void kl_lay_samples(const State *state, uint32_t body, SamplePoints *points);

// For the body at a pose of its centre of mass, `lead` seconds into the step. It also fills `baths`, with those near
// its boat's parts too.
void kl_soak(const State *state, const Atlas *atlas, uint32_t body, const KeelPose *pose, float lead, Baths *baths,
             Soaking *soaking);
