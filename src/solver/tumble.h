// How a body turns through a step, in its principal axes.
#pragma once

#include "solver/scratch.h"

#define LARGEST_TURN 0.125f // rad, in one piece

// Euler's equations for a free body, one axis at a time in mirrored order. That makes the step reversible, so energy
// and momentum wobble slightly but do not drift.
INLINE Vec3 gyrate(Vec3 spin, Vec3 gyration, Real time) {
  Vec3 half = scale(gyration, 0.5f * time);
  spin.x += half.x * spin.y * spin.z;
  spin.y += half.y * spin.z * spin.x;
  spin.z += 2.0f * half.z * spin.x * spin.y;
  spin.y += half.y * spin.z * spin.x;
  spin.x += half.x * spin.y * spin.z;
  return spin;
}

// Turns a free body through a step in its principal axes. Returns the turn, and leaves the spin in the turned axes.
BULKY Quat tumble(Vec3 *spin, Vec3 gyration, float step_time) {
  Real pieces =
      __builtin_convertvector(__builtin_convertvector(length(*spin) * (step_time / LARGEST_TURN), Mask), Real);
  Real time = step_time / (pieces + 1.0f);
  Quat turn = identity();
  for (Mask going = ~(Mask){0}; any(going); pieces -= 1.0f, going = pieces >= 0.0f) {
    Vec3 next = gyrate(*spin, gyration, time);
    turn = choose4(going, compose(turn, small_rotation(scale(add(*spin, next), 0.5f * time))), turn);
    *spin = choose3(going, next, *spin);
  }
  return turn;
}

typedef struct Tumble {
  Quat turn;
  Vec3 spin; // at the end, in the turned axes
} Tumble;

// Turns bodies by their mean spin over the step, and adds to their final spin what tumbling does to it.
INLINE Tumble tumble_bodies(const Solve *solve, const Rows *bodies, Axes axes, Vec3 mean, Vec3 spin) {
  const Response *response = solve->state->bodies.response;
  Vec3 own = into_axes(axes, mean);
  Quat turn = tumble(&own, xyz(GATHER(response, gyration, bodies)), solve->time);
  return (Tumble){turn, add(own, unrotate(turn, into_axes(axes, sub(spin, mean))))};
}
