// The solver's view of a batch while it works on it.
//
// Its velocities are changes since the start of the step. What bodies were already doing is a constant in each row,
// taken from a difference of doubles. So floats serve at any speed, and static and kinematic bodies need no seat.
#pragma once

#include "lanes/gather.h"
#include "solver/batch.h"

// A velocity or a displacement.
typedef struct Screw {
  float linear[4], angular[4];
} Screw;

// A body that has three contacts or more is taken to be in a pile. But those of one with several shapes may all be
// with one other.
#define HEMMED_IN 1.0f
#define COMPOUND (-1.0f)

// The inverse mass along each axis, and the inverse inertia, in the axes of the space.
typedef struct Yield {
  float mass[4], diagonal[3];
  float lot; // HEMMED_IN, COMPOUND or 0
  float products[4];
} Yield;

typedef struct Bundle Bundle;
typedef struct Pivots Pivots;
typedef struct Linkages Linkages;
typedef struct Treads Treads;

typedef struct Solve {
  State *state;
  const Batch *batch;
  Outcome *outcome;
  Screw *velocity;      // for each seat, and then one for each bundle where its fixed lanes may write
  Screw *earlier;       // the velocity at the end of the last substep
  Screw *shift;         // the displacement that the velocities have added
  Screw *rebased_shift; // only if the batch is physical
  Yield *yield;
  char *bundles; // of contacts, which differ in size
  Pivots *pivots;
  Linkages *linkages;
  Treads *treads;
  float time, substep_time;
  _Atomic bool *struck; // the batch's
} Solve;

typedef struct Motion {
  Vec3 linear, angular;
} Motion;

INLINE Motion add_motions(Motion a, Motion b) { return (Motion){add(a.linear, b.linear), add(a.angular, b.angular)}; }

INLINE Motion choose_motion(Mask mask, Motion a, Motion b) {
  return (Motion){choose3(mask, a.linear, b.linear), choose3(mask, a.angular, b.angular)};
}

// As small_rotation, for the whole turns that a fast wheel makes in a step.
INLINE Quat any_rotation(Vec3 turn) {
  Mask large = dot(turn, turn) > 1.0f;
  if (!any(large)) return small_rotation(turn);
  Quat rotation = small_rotation(scale(clamp3(turn, uniform(splat(64))), splat(1.0f / 64)));
  for (int i = 0; i < 6; i++) rotation = compose(rotation, rotation);
  return choose4(large, normalize(rotation), small_rotation(turn));
}

INLINE Motion gather_motion(const Screw *screws, const Rows *seats) {
  return (Motion){xyz(GATHER(screws, linear, seats)), xyz(GATHER(screws, angular, seats))};
}

INLINE void scatter_motion(Screw *screws, const Rows *seats, Motion motion) {
  SCATTER(screws, linear, seats, quat(motion.linear, splat(0)));
  SCATTER(screws, angular, seats, quat(motion.angular, splat(0)));
}

INLINE Symmetric gather_inverse_inertia(const Solve *solve, const Rows *seats) {
  Vec3 diagonal = xyz(GATHER(solve->yield, diagonal, seats)), products = xyz(GATHER(solve->yield, products, seats));
  return (Symmetric){diagonal.x, diagonal.y, diagonal.z, products.x, products.y, products.z};
}

INLINE Real gather_lot(const Solve *solve, const Rows *seats) { return GATHER(solve->yield, diagonal, seats).w; }

// What a body that left the limits did to its rows must not reach the state.
BULKY Quat storable(Quat q) {
  Mask sound = absolute(q.x) + absolute(q.y) + absolute(q.z) + absolute(q.w) < 1e37f;
  return snap4((Quat){only(sound, q.x), only(sound, q.y), only(sound, q.z), only(sound, q.w)});
}

typedef struct Seated {
  Rows bodies, seats;
  uint32_t count;
} Seated;

INLINE Seated take_seats(const Batch *batch, Span rest) {
  Seated seated;
  seated.count = rows_from_list(&seated.bodies, batch->bodies + rest.begin, span_length(rest));
  seated.seats =
      ROWS_OF(lane, FIRST_SEAT + rest.begin + ((uint32_t)lane < seated.count ? (uint32_t)lane : seated.count - 1));
  return seated;
}

// Bodies. The spans count bodies, but for advancing, where they count pairs of seats.
void WIDE(kl_load_bodies)(const Solve *solve, Span span);
void WIDE(kl_advance_bodies)(const Solve *solve, Span seat_pairs, bool last);
void WIDE(kl_store_bodies)(const Solve *solve, Span span);

// Bodies in physical frames. The first follows their loading. The second comes before their storing, and writes what is
// to be stored to `earlier` and `rebased_shift`, for every body.
void WIDE(kl_follow_courses)(const Solve *solve, Span span);
void WIDE(kl_rebase_bodies)(const Solve *solve, Span span);

// Contacts. The spans count bundles.
void WIDE(kl_prepare_contacts)(const Solve *solve, Span bundles);
void WIDE(kl_warm_start_contacts)(const Solve *solve, Span bundles, uint32_t substep);
void WIDE(kl_push_contacts)(const Solve *solve, Span bundles, uint32_t substep);
// Given a substep of 0, it finishes only the contacts that were struck, and is not the last pass.
void WIDE(kl_finish_contacts)(const Solve *solve, Span bundles, uint32_t substep);
