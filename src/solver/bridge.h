// The side of a bundle whose seats may be in other axes than its rows. In a lane with no bridge nothing changes a bit.
#pragma once

#include "solver/scratch.h"

typedef struct Turning {
  Axes axes; // the seat's, in the row's
  Vec3 free; // zero along an axis of the seat's that its body is locked on
} Turning;

// The bridges of a bundle's rows that have their stranger on one side.
typedef struct Strangers {
  Rows bridges;
  Mask present;
  bool any;
} Strangers;

INLINE Strangers find_strangers(const Batch *batch, const Rows *rows, uint32_t side) {
  Strangers strangers = {0};
  uint32_t bridged = 0;
  EACH_LANE (lane) bridged |= strangers.bridges.at[lane] = batch->rows[rows->at[lane]].bridge;
  strangers.any = bridged;
  if (!bridged) return strangers;
  for (int lane = 0; lane < LANES; lane++) {
    uint32_t *bridge = &strangers.bridges.at[lane];
    if (batch->bridges[*bridge].side != side) *bridge = 0;
    strangers.present[lane] = -(*bridge != 0);
  }
  return strangers;
}

// A stranger's value of one of a bridge's vectors, and `otherwise` in the other lanes.
#define STRANGERS_OR(solve, strangers, field, otherwise)                                                               \
  choose3((strangers)->present, xyz(GATHER((solve)->batch->bridges, field, &(strangers)->bridges)), otherwise)

// Also brings the side's yield into the rows' axes. Those cannot express a lock on position, so the stranger is taken
// to yield alike every way, and what it may not have is dropped when its seat is written.
BULKY Turning turn_side(const Solve *solve, const Strangers *strangers, Vec3 *inverse_mass,
                        Symmetric *inverse_inertia) {
  Turning turning = {axes_of(GATHER(solve->batch->bridges, turn, &strangers->bridges)),
                     choose3(strangers->present, *inverse_mass, uniform(splat(1)))};
  *inverse_mass = choose3(strangers->present, uniform(largest(*inverse_mass)), *inverse_mass);
  *inverse_inertia = symmetric_turned(*inverse_inertia, turning.axes);
  return turning;
}

// `turning` is null for a side with no stranger.
INLINE Motion read_seats(const Screw *screws, const Rows *seats, const Turning *turning) {
  Motion motion = gather_motion(screws, seats);
  if (__builtin_expect(!turning, 1)) return motion;
  return (Motion){from_axes(turning->axes, motion.linear), from_axes(turning->axes, motion.angular)};
}

INLINE void write_seats(Screw *screws, const Rows *seats, const Turning *turning, Motion motion) {
  if (__builtin_expect(turning != NULL, 0))
    motion = (Motion){keep_where(into_axes(turning->axes, motion.linear), turning->free),
                      into_axes(turning->axes, motion.angular)};
  scatter_motion(screws, seats, motion);
}
