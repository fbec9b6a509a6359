// The interiors of frames: what is in one, what may enter, and how far its contents reach.
#pragma once

#include "frames/motion.h"

// Whether a point, in frame axes, is inside or no farther out than `margin`.
bool kl_interior_holds(const State *state, uint32_t space, KeelPos point, float margin);

// Whether a body may cross a frame's boundary by itself, either way.
bool kl_may_cross(const State *state, uint32_t body, uint32_t space);

// The deepest frame wins, then the smallest.
bool kl_frame_is_better(const State *state, uint32_t space, uint32_t home);

// Whether a body that is now best placed in `home` should rather be in a frame, given its centre in that frame's axes.
bool kl_should_enter(const State *state, uint32_t body, uint32_t space, KeelPos center, uint32_t home);

// A carrier enters only a frame that is larger than its own.
static inline bool is_small_enough(const State *state, uint32_t body, uint32_t space) {
  uint32_t carried = state->bodies.links[body].carried;
  return !carried || state->spaces.interior[carried].volume < state->spaces.interior[space].volume;
}

// Whether it has a frame with more in it than its hull.
static inline bool has_contents(const State *state, uint32_t body) {
  uint32_t space = state->bodies.links[body].carried;
  return space && state->bodies.links[state->spaces.space[space].first_member].next_member;
}

// From a carrier's centre of mass to the farthest of its frame, if that reaches so far from its own middle.
static inline float frame_radius(const State *state, uint32_t carrier, float reach) {
  const Interior *interior = &state->spaces.interior[state->bodies.links[carrier].carried];
  return reach + length(sub(interior->center, state->bodies.extent[carrier].center_of_mass));
}

static inline float frame_reach(const State *state, uint32_t carrier) {
  return state->spaces.interior[state->bodies.links[carrier].carried].reach;
}

// The radius of all that goes with a body: its shapes, and its frame if it has one.
static inline float whole_radius(const State *state, uint32_t body, float reach) {
  float radius = state->bodies.extent[body].radius;
  return state->bodies.links[body].carried ? maximum(radius, frame_radius(state, body, reach)) : radius;
}

// Measures a frame's reach from its interior and the proxies of its contents.
void kl_measure_reach(State *state, uint32_t space);

// How far a body's frame must reach to be round its proxy.
float kl_reach_for(const State *state, uint32_t body);

// Makes a body's frame reach round its proxy. Returns whether it had to grow.
bool kl_widen_reach(State *state, uint32_t body);
