// What the kernels for joints share: the two ends of a bundle of joints, one joint in each lane.
//
// Unlike a contact's, a joint's arms turn within the step, or a taut chain would shake itself apart. Each pass takes
// out of the velocities what the joint last put in, which the warm start has repeated, and solves for the whole impulse
// afresh at the new arms.
#pragma once

#include "solver/bridge.h"

// A lock is a soft constraint, as a contact is: it lets go of 8% of its impulse in each pass, and aims to close
// this much of its error. A long chain is stable only while the second is less than the first.
#define JOINT_FIRMNESS 0.92f
#define JOINT_RECOVERY 0.076f
#define FASTEST_JOINT_RECOVERY 10.0f // m/s or rad/s

// Added to each yield in parts of the whole, so that rounding cannot make a nearly singular block overshoot.
#define ROUNDING 5e-7f

// The stages of a step. A warm start repeats the last step's impulses; a finish removes the speed that closed errors.
typedef enum Phase { WARMING, PUSHING, FINISHING } Phase;

typedef struct End {
  Rows seats, targets; // where its velocity is read, and written
  Vec3 arm, spin;      // at the start of the step
  Vec3 inverse_mass;
  Symmetric inverse_inertia;
  Vec3 spin_given;       // by the last impulse
  const Turning *turned; // its own among the turnings, if some lane has a bridge
} End;

typedef struct Ends {
  End a, b;
  Vec3 offset, velocity; // of a's centre from b's, at the start of the step
  Vec3 impulse, total;   // on a: the last, and the sum so far
  Real least;            // the share of the bodies' yield below which a direction counts as locked
  Real strain;           // the last error, in parts of `size`
  Real size;
  Real recovery, stiffness; // 1/s at which locks close their error; and as in a Load
  Real unbending;           // one over the square of the speed at which a bend has faded to nothing
  Rows joints;
  Turning turnings[2];
} Ends;

// The bodies as they stand in a pass.
typedef struct Moment {
  Motion a, b; // the velocities, without the joint's last impulse unless it is the finish
  Quat turn_a, turn_b;
  Vec3 arm_a, arm_b, gap;
  Vec3 spin_a, spin_b; // whole, and with that impulse
} Moment;

typedef struct Pivots {
  Ends ends;
} Pivots;

// The limit and the motor of one measure.
typedef struct Drive {
  Quat limit, motor; // as in a Rule
  Real max_force, acceleration, middle;
  Real impulse, stopped; // the last; and the sum so far of what hard stops gave
  Mask used;
} Drive;

typedef struct Linkages {
  Ends ends;
  uint32_t ruled;            // the measures that any lane has a drive for
  Quat frame[2];             // the mounts at the start of the step
  Vec3 torque, total_torque; // impulses on a, about its mount
  Real locked[6];            // 1 or 0
  Vec3 distance_axes, swing_axes, hinge_axis;
  Real winding;
  Real running; // positive while a motor drives it
  Mask sliding, hinged;
  Drive drives[KEEL_MEASURE_COUNT];
} Linkages;

// Fills in the ends of bundle `index` of the batch, and gives the rotations of their bodies.
void WIDE(kl_prepare_ends)(const Solve *solve, Ends *ends, uint32_t index, Quat rotations[2]);

// Stores the forces, and decides which joints break and which need more substeps.
void WIDE(kl_store_ends)(const Solve *solve, const Ends *ends, Real yield, Vec3 mean_torque, Real winding);

INLINE Moment take_moment(const Solve *solve, const Ends *ends, Phase phase, uint32_t substep) {
  const End *a = &ends->a, *b = &ends->b;
  Moment now = {.a = read_seats(solve->velocity, &a->seats, a->turned),
                .b = read_seats(solve->velocity, &b->seats, b->turned)};
  now.spin_a = add(a->spin, now.a.angular), now.spin_b = add(b->spin, now.b.angular);
  now.arm_a = a->arm, now.arm_b = b->arm, now.turn_a = now.turn_b = identity();
  Vec3 offset = ends->offset;
  if (substep) {
    Real elapsed = splat((float)substep * solve->substep_time);
    Motion moved_a = read_seats(solve->shift, &a->seats, a->turned),
           moved_b = read_seats(solve->shift, &b->seats, b->turned);
    now.turn_a = any_rotation(add_scaled(moved_a.angular, a->spin, elapsed));
    now.turn_b = any_rotation(add_scaled(moved_b.angular, b->spin, elapsed));
    now.arm_a = rotate(now.turn_a, a->arm), now.arm_b = rotate(now.turn_b, b->arm);
    offset = add(offset, add_scaled(sub(moved_a.linear, moved_b.linear), ends->velocity, elapsed));
  }
  now.gap = add(offset, sub(now.arm_a, now.arm_b));
  if (phase != PUSHING) return now;
  now.a = (Motion){sub(now.a.linear, multiply(a->inverse_mass, ends->impulse)), sub(now.a.angular, a->spin_given)};
  now.b = (Motion){add(now.b.linear, multiply(b->inverse_mass, ends->impulse)), add(now.b.angular, b->spin_given)};
  return now;
}

// Of a's mount from b's. In a push it is bent to the chord of the arc that the arms will follow: along the tangent, the
// joint would open in every substep, and closing it would drain the energy of a swing. Arms that turn too far in a
// substep cannot be followed, and there the bend would add energy, so it fades.
INLINE Vec3 parting_velocity(const Solve *solve, const Ends *ends, const Moment *now, Phase phase) {
  Vec3 turning =
      sub(cross(add(ends->a.spin, now->a.angular), now->arm_a), cross(add(ends->b.spin, now->b.angular), now->arm_b));
  Vec3 velocity = add(add(ends->velocity, sub(now->a.linear, now->b.linear)), turning);
  if (phase != PUSHING) return velocity;
  Vec3 bend =
      sub(cross(now->spin_a, cross(now->spin_a, now->arm_a)), cross(now->spin_b, cross(now->spin_b, now->arm_b)));
  bend = scale(bend, splat(solve->substep_time / 2));
  return add_scaled(velocity, bend, maximum(1.0f - dot(bend, bend) * ends->unbending, splat(0)));
}

// The speed at which a lock aims to undo an error.
INLINE Vec3 recovery(const Ends *ends, Vec3 error) {
  return clamp3(scale(error, ends->recovery), uniform(splat(FASTEST_JOINT_RECOVERY)));
}

// The torques are about each centre, and b takes the opposite of both its own and the impulse.
INLINE void give(const Solve *solve, Ends *ends, const Moment *now, Phase phase, Vec3 impulse, Vec3 torque_a,
                 Vec3 torque_b) {
  End *a = &ends->a, *b = &ends->b;
  Vec3 spin_a = transform(a->inverse_inertia, torque_a), spin_b = transform(b->inverse_inertia, torque_b);
  write_seats(solve->velocity, &a->targets, a->turned,
              (Motion){add(now->a.linear, multiply(a->inverse_mass, impulse)), add(now->a.angular, spin_a)});
  write_seats(solve->velocity, &b->targets, b->turned,
              (Motion){sub(now->b.linear, multiply(b->inverse_mass, impulse)), sub(now->b.angular, spin_b)});
  if (phase != WARMING) ends->total = add(ends->total, impulse);
  if (phase != FINISHING) ends->impulse = impulse, a->spin_given = spin_a, b->spin_given = spin_b;
}

// The spans count bundles. The finish is given the count of substeps.
void WIDE(kl_prepare_pivots)(const Solve *solve, Span bundles);
void WIDE(kl_warm_start_pivots)(const Solve *solve, Span bundles, uint32_t substep);
void WIDE(kl_push_pivots)(const Solve *solve, Span bundles, uint32_t substep);
void WIDE(kl_finish_pivots)(const Solve *solve, Span bundles, uint32_t substep);

void WIDE(kl_prepare_linkages)(const Solve *solve, Span bundles);
void WIDE(kl_warm_start_linkages)(const Solve *solve, Span bundles, uint32_t substep);
void WIDE(kl_push_linkages)(const Solve *solve, Span bundles, uint32_t substep);
void WIDE(kl_finish_linkages)(const Solve *solve, Span bundles, uint32_t substep);
