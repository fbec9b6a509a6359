// What fluids do to a body in one step: lift, streams, drag and the parts of a boat.
#pragma once

#include "fields/soaking.h"

// A dynamic body as the step finds it, and what is being done to it. Vectors are in the axes of its space.
typedef struct Floater {
  State *state;
  uint32_t body;
  const Influencer *influencer;
  Quat rotation; // part of the way through the step
  Vec3 velocity, spin;
  float mass, time;
  Axes principal;
  Vec3 force, torque;
} Floater;

// Adds to the body's pending changes, and writes its Burden. Returns whether it is under power.
bool kl_float(State *state, uint32_t body, Quat rotation, const Soaking *soaking, const Baths *baths);

// Adds the force and torque of each part. Returns whether a propeller drives it.
bool kl_add_boat_parts(Floater *floater, const KeelBoatDef *boat, const Baths *baths);

// The change of spin from an angular impulse.
static inline Vec3 spin_from(const Floater *floater, Vec3 impulse) {
  Vec3 inverse_moments = floater->state->bodies.response[floater->body].inverse_moments;
  return from_axes(floater->principal, multiply(into_axes(floater->principal, impulse), inverse_moments));
}
