// The distances that the broad and narrow phases must agree on.
#pragma once

#include "lanes/either.h"

// A proxy has room for at most this many steps of its body's travel.
#define MOST_STEPS_AHEAD 4.0f

// How far a point is outside the box that a sweep spans.
INLINE Real beyond_sweep(Vec3 point, Vec3 sweep) {
  return length(sub(point, minimum3(maximum3(point, minimum3(sweep, zero3())), maximum3(sweep, zero3()))));
}

// Shapes nearer than this get contact points even if they are not closing, in case something pushes them together
// during the step. The last term is how far 20 m/s^2 moves a body in one.
INLINE Real speculative_distance(Real size, float step_time) {
  return minimum(0.1f * size, splat(0.02f)) + 10 * step_time * step_time;
}

// How far a shape may be from where its body's proxy has it, with its half of that distance.
INLINE Real room_margin(Real slack, Real size, float step_time) {
  return slack + 0.5f * speculative_distance(size, step_time);
}

// The half extents of bounds with that margin, for a core in a box that is swollen by a radius and all within `size`.
INLINE Vec3 room_extents(Axes axes, Vec3 half, Real radius, Real size, Real margin) {
  return add(minimum3(add(turned_extents(axes, half), uniform(radius)), uniform(size)), uniform(margin));
}

// How far bodies may move before their manifold is made anew.
INLINE Real reuse_allowance(Real size) { return minimum(0.006f * size, splat(0.01f)); }

// The same for manifolds that take a search, which cost more to make than a box's.
INLINE Real longer_allowance(Real size, Real near) { return minimum(4.0f * reuse_allowance(size), 0.75f * near); }

#define LEEWAY 0.01f // m: a step may end this far beyond an allowance, or at twice it if that is less

// The allowance of shapes that are apart. Where they have less than the leeway to spare, it leaves room for that.
INLINE Real clear_allowance(Real distance, Real near) {
  return distance - near - minimum(maximum(LEEWAY - 0.5f * near, splat(0)), 0.5f * (distance - near));
}

// Whether shapes are so far apart that their proxies may no longer overlap.
INLINE Mask is_far(Real distance, Real near, Real size) { return distance > near + 0.25f * size; }

// Points found from afar lie in a plane that a fast body may cross without ever meeting the shape. So such a body is
// moved along its path (conservative advancement), and either misses or gets the points where it will really hit.
INLINE Mask is_fast(Vec3 travel, Real near, Real size) { return dot(travel, travel) > near * size; }

#define ARRIVED 0.05f // how near it is moved, in parts of the speculative distance
enum { MOST_ADVANCES = 12 };
