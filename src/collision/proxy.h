// The room that the broad phase allows each body, and the bounds that follow from it.
//
// Proxies are state, and they alone decide which pairs exist. Their tests are made on differences of positions, so
// they give the same pairs anywhere.
#pragma once

#include "geometry/measure.h"
#include "state/state.h"

// Anchors the proxy at the body's pose, with room for the next few steps of its forecast.
void kl_proxy_renew(State *state, uint32_t body);

// Whether the body is still inside the room that it was given.
bool kl_proxy_holds(const State *state, uint32_t body);

// Where something may be while its body's proxy holds, relative to the body's anchor: within the bounds, and also
// within `radius` of the path of its centre. For anything roundish that is turned at random, the second says far more.
typedef struct Room {
  Bounds bounds, path;
  float radius;
} Room;

Room kl_proxy_body_room(const State *state, uint32_t body);
Room kl_proxy_shape_room(const State *state, uint32_t body, uint32_t shape);

// Of the frame that a body carries, if that reaches so far.
Room kl_proxy_frame_room(const State *state, uint32_t carrier, float reach);

// The bounds of all that goes with a body: its shapes, and its frame if it has one.
Bounds kl_proxy_whole_bounds(const State *state, uint32_t body, float reach);

// For two bodies of one space: whether the room of either's frame overlaps the other's, or that of its frame.
bool kl_proxies_border(const State *state, uint32_t a, uint32_t b);

// Where the body is now, relative to its centre.
Bounds kl_body_bounds(const State *state, uint32_t body);

// The places, in the turned axes of the body's proxy about its origin, that a shape must reach for its proxy bounds to
// overlap `bounds`. Those are relative to the body's anchor.
Bounds kl_proxy_reach(const State *state, uint32_t body, Bounds bounds);

// How far apart two bounds are along each axis.
static inline Vec3 bounds_gaps(Bounds a, Bounds b, Vec3 between) {
  return maximum3(sub(sub(a.lower, b.upper), between), add(sub(b.lower, a.upper), between));
}

// Gives the same answer with the two swapped.
static inline bool rooms_overlap(const Bodies *bodies, uint32_t body_a, const Room *a, uint32_t body_b, const Room *b) {
  Vec3 between = pos_between(bodies->anchor[body_a], bodies->anchor[body_b]);
  Vec3 apart = maximum3(bounds_gaps(a->path, b->path, between), zero3());
  float radii = a->radius + b->radius;
  return (largest(bounds_gaps(a->bounds, b->bounds, between)) <= 0) && dot(apart, apart) <= radii * radii;
}
