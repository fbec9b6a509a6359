// The room that the broad phase allows each body, and the bounds that follow from it.
//
// Proxies are state, and they alone decide which pairs exist. Their tests are made on differences of positions, so
// they give the same pairs anywhere.
#pragma once

#include "geometry/measure.h"
#include "state/state.h"

// Anchors the proxy at the body's pose, with room for the next few steps of its forecast.
void kl_proxy_renew(State *state, uint32_t body);

// Relative to the body's anchor.
Bounds kl_proxy_body_bounds(const State *state, uint32_t body);
Bounds kl_proxy_shape_bounds(const State *state, uint32_t body, uint32_t shape);

// Where the body is now, relative to its centre.
Bounds kl_body_bounds(const State *state, uint32_t body);

// The places, in the turned axes of the body's proxy about its origin, that a shape must reach for its proxy bounds to
// overlap `bounds`. Those are relative to the body's anchor.
Bounds kl_proxy_reach(const State *state, uint32_t body, Bounds bounds);

// Takes the bounds of a shape of each body. Gives the same answer with the two swapped.
static inline bool proxy_bounds_overlap(const Bodies *bodies, uint32_t body_a, Bounds a, uint32_t body_b, Bounds b) {
  Vec3 between = pos_between(bodies->anchor[body_a], bodies->anchor[body_b]);
  return largest(maximum3(sub(sub(a.lower, b.upper), between), add(sub(b.lower, a.upper), between))) <= 0;
}
