// The distances that the broad and narrow phases must agree on. Include math/scalar.h or lanes/lanes.h first.
#pragma once

// A proxy has room for at most this many steps of its body's travel.
#define MOST_STEPS_AHEAD 6.0f

// Shapes nearer than this get contact points even if they are not closing, in case something pushes them together
// during the step. The last term is how far 20 m/s^2 moves a body in one.
INLINE Real speculative_distance(Real size, float step_time) {
  return minimum(0.1f * size, splat(0.02f)) + 10 * step_time * step_time;
}
