// The passes over linkages: any joint, as a block of up to six locks and a row for each limit and motor.
//
// The work is done in the axes of b's mount. Each row carries the impulses that keep the locks holding while it acts,
// so it meets the true inertia of its freedom, such as a door's about its hinge, and one pass solves a joint exactly.
#include "solver/drive.h"
#include "solver/measures.h"

// Along and about each axis.
typedef struct Six {
  Real at[6];
} Six;

// The relative motion that each unit impulse adds, and the LDL factors of the part of it that is locked.
typedef struct Block {
  Real yield[6][6], lower[6][6], mass[6];
} Block;

// A radian of error counts as this share of a joint's size.
static const float ANGLE_STRAIN = 0.2f;

enum { LENGTHS = LOCKED_TRAVEL | 1 << KEEL_DISTANCE }; // a bit for each such measure

#define EACH_OF_SIX(i)                                                                                                 \
  UNROLLED                                                                                                             \
  for (int i = 0; (i) < 6; (i)++) // NOLINT(bugprone-macro-parentheses)

INLINE Six six(Vec3 linear, Vec3 angular) {
  return (Six){{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}
INLINE Vec3 half_of(const Six *values, int first) {
  return vec3(values->at[first], values->at[first + 1], values->at[first + 2]);
}

INLINE Real dot6(const Six *a, const Six *b) {
  return dot(half_of(a, 0), half_of(b, 0)) + dot(half_of(a, 3), half_of(b, 3));
}

INLINE void find_yield(Block *block, const Ends *ends, const Moment *now, Axes axes) {
  Vec3 along[3] = {axes.x, axes.y, axes.z}, lever_a[3], lever_b[3], spin_a[3], spin_b[3];
  Vec3 inverse_mass = add(ends->a.inverse_mass, ends->b.inverse_mass);
  Symmetric inverse_inertia = symmetric_add(ends->a.inverse_inertia, ends->b.inverse_inertia);
  UNROLLED
  for (int i = 0; i < 3; i++) {
    lever_a[i] = cross(now->arm_a, along[i]), spin_a[i] = transform(ends->a.inverse_inertia, lever_a[i]);
    lever_b[i] = cross(now->arm_b, along[i]), spin_b[i] = transform(ends->b.inverse_inertia, lever_b[i]);
    Vec3 velocity = multiply(inverse_mass, along[i]), spin = transform(inverse_inertia, along[i]);
    UNROLLED
    for (int j = 0; j < 3; j++) {
      block->yield[3 + j][i] = block->yield[i][3 + j] = dot(add(spin_a[i], spin_b[i]), along[j]);
      if (j > i) continue;
      block->yield[i][j] = block->yield[j][i] =
          dot(velocity, along[j]) + (dot(spin_a[i], lever_a[j]) + dot(spin_b[i], lever_b[j]));
      block->yield[3 + i][3 + j] = block->yield[3 + j][3 + i] = dot(spin, along[j]);
    }
  }
}

INLINE Real trace_of(const Block *block, int first) {
  return block->yield[first][first] + block->yield[first + 1][first + 1] + block->yield[first + 2][first + 2];
}

// A row that is not locked, or that the bodies cannot move in, gets no mass and so drops out.
INLINE void factor(Block *block, const Linkages *bundle) {
  Real scaled[6][6];
  EACH_OF_SIX (i) {
    UNROLLED
    for (int j = 0; j <= i; j++) {
      Real rest = block->yield[i][j];
      UNROLLED
      for (int k = 0; k < j; k++) rest -= scaled[i][k] * block->lower[j][k];
      scaled[i][j] = rest;
      if (j < i) block->lower[i][j] = rest * block->mass[j];
    }
    Real trace = trace_of(block, i < 3 ? 0 : 3);
    block->mass[i] = bundle->locked[i] * inverse_above(scaled[i][i] + ROUNDING * trace, bundle->ends.least * trace);
  }
}

// The impulse of the locks that takes away their part of a relative motion.
INLINE Six hold(const Block *block, Six motion) {
  EACH_OF_SIX (i) {
    UNROLLED
    for (int j = 0; j < i; j++) motion.at[i] -= block->lower[i][j] * motion.at[j];
  }
  Six impulse;
  UNROLLED
  for (int i = 5; i >= 0; i--) {
    impulse.at[i] = -motion.at[i] * block->mass[i];
    UNROLLED
    for (int j = 5; j > i; j--) impulse.at[i] -= block->lower[j][i] * impulse.at[j];
  }
  return impulse;
}

// A drive's row: its unit impulse with the locks' answer, and the motion that the impulse alone would add.
typedef struct Lever {
  Six impulse, motion;
  Freedom freedom;
} Lever;

INLINE void find_lever(Lever *lever, const Linkages *bundle, const Block *block, uint32_t measure,
                       const Stance *stance) {
  Real hinge = measure == KEEL_ANGLE_X   ? bundle->hinge_axis.x
               : measure == KEEL_ANGLE_Y ? bundle->hinge_axis.y
                                         : bundle->hinge_axis.z;
  Reading reading = take_measure(measure, stance, measure == KEEL_SWING ? bundle->swing_axes : bundle->distance_axes,
                                 choose(hinge > 0.0f, bundle->winding, bundle->drives[measure].middle));
  int first = is_angle(measure) ? 3 : 0;
  Six own = first ? six(zero3(), reading.direction) : six(reading.direction, zero3());
  EACH_OF_SIX (i) {
    const Real *yield = &block->yield[i][first];
    lever->motion.at[i] = dot(vec3(yield[0], yield[1], yield[2]), reading.direction);
  }
  lever->impulse = hold(block, lever->motion);
  EACH_OF_SIX (i) lever->impulse.at[i] += own.at[i];
  Real alone = dot6(&lever->motion, &own), yield = maximum(dot6(&lever->motion, &lever->impulse), ROUNDING * alone);
  lever->freedom = (Freedom){reading.value, yield,
                             inverse_above(yield, bundle->ends.least * trace_of(block, first) + 1e-35f), splat(0)};
}

// Adds the impulses of the limits and motors. Each sees those of the others: the last pass's, or this one's once found.
static void drive_all(const Solve *solve, Linkages *bundle, const Block *block, const Stance *stance, const Six *motion,
                      Phase phase, Six *impulse) {
  Lever levers[KEEL_MEASURE_COUNT];
  Real given[KEEL_MEASURE_COUNT];
  for (uint32_t rest = bundle->ruled; rest; rest &= rest - 1) {
    uint32_t measure = (uint32_t)__builtin_ctz(rest);
    find_lever(&levers[measure], bundle, block, measure, stance);
    given[measure] = phase == PUSHING ? bundle->drives[measure].impulse : splat(0);
  }
  for (uint32_t rest = bundle->ruled; rest; rest &= rest - 1) {
    uint32_t measure = (uint32_t)__builtin_ctz(rest);
    Lever *lever = &levers[measure];
    Drive *drive = &bundle->drives[measure];
    Real rate = dot6(&lever->impulse, motion);
    if (measure == KEEL_DISTANCE && phase == PUSHING) {
      // Sideways motion lengthens a rod, as turning opens a pivot.
      Vec3 velocity =
          multiply(add_scaled(half_of(motion, 0), half_of(&lever->motion, 0), given[measure]), bundle->distance_axes);
      Vec3 across = cross(velocity, read_length(multiply(stance->offset, bundle->distance_axes)).direction);
      rate +=
          minimum(dot(across, across) * inverse_above(lever->freedom.value, splat(1e-6f)) * (solve->substep_time / 2),
                  0.25f * length(across));
    }
    for (uint32_t others = bundle->ruled & ~(1u << measure); others; others &= others - 1)
      rate += dot6(&lever->motion, &levers[__builtin_ctz(others)].impulse) * given[__builtin_ctz(others)];
    Freedom freedom = lever->freedom;
    freedom.halting = -freedom.mass * rate;
    if (phase == PUSHING) {
      given[measure] = drive->impulse = push_drive(drive, freedom, solve->substep_time, &bundle->running);
    } else {
      given[measure] = finish_drive(drive, freedom);
      Real past = maximum(drive->limit.x - freedom.value, freedom.value - drive->limit.y);
      past = is_angle(measure) ? ANGLE_STRAIN * past : past / bundle->ends.size;
      bundle->ends.strain = maximum(bundle->ends.strain, only(drive->used & is_infinite(drive->limit.z), past));
    }
    EACH_OF_SIX (i) impulse->at[i] += lever->impulse.at[i] * given[measure];
  }
}

INLINE Vec3 locked_half(const Linkages *bundle, int first) {
  return vec3(bundle->locked[first], bundle->locked[first + 1], bundle->locked[first + 2]);
}

static void store(const Solve *solve, const Linkages *bundle, Quat turn, Real yield) {
  const Joints *all = &solve->state->joints;
  const Rows *joints = &bundle->ends.joints;
  Real rate = splat(1 / solve->substep_time);
  Vec3 mean_torque = scale(bundle->total_torque, splat(1 / solve->time));
  SCATTER(all->load, torque, joints, storable(quat(scale(bundle->torque, rate), splat(0))));
  for (uint32_t rest = bundle->ruled; rest; rest &= rest - 1) {
    int measure = __builtin_ctz(rest);
    Real force = storable(quat(zero3(), bundle->drives[measure].impulse * rate)).w;
    EACH_LANE (lane) all->rule_forces[joints->at[lane]].of[measure] = force[lane];
  }
  EACH_LANE (lane) all->tie[joints->at[lane]].running = bundle->running[lane] > 0;
  Real winding = unwind(angle_from_half(dot(xyz(turn), bundle->hinge_axis), turn.w), bundle->winding);
  WIDE(kl_store_ends)(solve, &bundle->ends, yield, mean_torque, only(bundle->hinged, winding));
}

INLINE void apply(const Solve *solve, Linkages *bundle, const Moment *now, Phase phase, Vec3 impulse, Vec3 torque) {
  give(solve, &bundle->ends, now, phase, impulse, add(cross(now->arm_a, impulse), torque),
       add(cross(now->arm_b, impulse), torque));
  if (phase != WARMING) bundle->total_torque = add(bundle->total_torque, torque);
  if (phase != FINISHING) bundle->torque = torque;
}

INLINE Moment take_linkage_moment(const Solve *solve, const Linkages *bundle, Phase phase, uint32_t substep) {
  Moment now = take_moment(solve, &bundle->ends, phase, substep);
  now.arm_b = choose3(bundle->sliding, add(now.arm_b, now.gap), now.arm_b);
  return now;
}

static void pass(const Solve *solve, Linkages *bundle, Phase phase, uint32_t substep) {
  Ends *ends = &bundle->ends;
  Moment now = take_linkage_moment(solve, bundle, phase, substep);
  Quat frame = compose(now.turn_b, bundle->frame[1]);
  Axes axes = axes_of(frame);
  Stance stance = {into_axes(axes, now.gap),
                   short_way(compose(conjugate(frame), compose(now.turn_a, bundle->frame[0])))};
  Vec3 velocity = parting_velocity(solve, ends, &now, phase);
  Vec3 spin = sub(add(ends->a.spin, now.a.angular), add(ends->b.spin, now.b.angular));
  Six motion = six(into_axes(axes, velocity), into_axes(axes, spin)), goal = motion;
  Vec3 offset = multiply(stance.offset, locked_half(bundle, 0)),
       tilt = swing_vector(stance.turn, locked_half(bundle, 3));
  if (phase == PUSHING) {
    Six closing = six(recovery(ends, offset), recovery(ends, tilt));
    EACH_OF_SIX (i) goal.at[i] = JOINT_FIRMNESS * (motion.at[i] + closing.at[i]);
    bundle->running = splat(0);
  } else {
    ends->strain = maximum(length(offset) / ends->size, ANGLE_STRAIN * length(tilt));
  }

  Block block;
  find_yield(&block, ends, &now, axes);
  factor(&block, bundle);
  Six impulse = hold(&block, goal);
  if (bundle->ruled) drive_all(solve, bundle, &block, &stance, &motion, phase, &impulse);
  apply(solve, bundle, &now, phase, from_axes(axes, half_of(&impulse, 0)), from_axes(axes, half_of(&impulse, 3)));
  if (phase == PUSHING) {
    spin = add(spin, add(ends->a.spin_given, ends->b.spin_given));
    bundle->winding += dot(spin, from_axes(axes, bundle->hinge_axis)) * solve->substep_time;
  } else {
    store(solve, bundle, stance.turn, trace_of(&block, 0));
  }
}

INLINE Mask has_bit(Mask bits, int bit) { return (bits & 1 << bit) != 0; }
INLINE Vec3 three_bits(Mask bits, int first) {
  return vec3(only(has_bit(bits, first), splat(1)), only(has_bit(bits, first + 1), splat(1)),
              only(has_bit(bits, first + 2), splat(1)));
}

static void prepare_drive(const Solve *solve, Linkages *bundle, int measure, const Rule *const rules[LANES],
                          Mask used) {
  Drive *drive = &bundle->drives[measure];
  Quat rest = GATHER_AT(rules, max_force);
  Real force;
  EACH_LANE (lane) force[lane] = solve->state->joints.rule_forces[bundle->ends.joints.at[lane]].of[measure];
  *drive = (Drive){.limit = GATHER_AT(rules, limit),
                   .motor = GATHER_AT(rules, position),
                   .max_force = only(used, rest.x),
                   .acceleration = rest.y,
                   .middle = rest.z,
                   .impulse = force * solve->substep_time,
                   .used = used};
  // These two are never negative, so a low bound of zero is none.
  if (measure >= KEEL_DISTANCE)
    drive->limit.x = choose(drive->limit.x > 0.0f, drive->limit.x, splat(-__builtin_inff()));
}

// A measure that is ruled but has no row is one angle that is locked alone.
INLINE void prepare_drives(const Solve *solve, Linkages *bundle, Mask ruled) {
  static const Rule pinned = PINNED_RULE;
  const State *state = solve->state;
  const Rule *rules[KEEL_MEASURE_COUNT][LANES];
  for (uint32_t rest = bundle->ruled; rest; rest &= rest - 1)
    EACH_LANE (lane) rules[__builtin_ctz(rest)][lane] = &pinned;
  for (int lane = 0; lane < LANES; lane++)
    EACH_RULE (row, state, bundle->ends.joints.at[lane])
      rules[state->rules.rule[row].measure][lane] = &state->rules.rule[row];
  for (uint32_t rest = bundle->ruled; rest; rest &= rest - 1)
    prepare_drive(solve, bundle, __builtin_ctz(rest), rules[__builtin_ctz(rest)], has_bit(ruled, __builtin_ctz(rest)));
}

// The most that a measure of length can be.
INLINE Real bound_of(const Linkages *bundle, int measure) {
  Real free = splat(1e18f);
  if (!(bundle->ruled >> measure & 1)) return free;
  const Drive *drive = &bundle->drives[measure];
  Real most = measure == KEEL_DISTANCE ? drive->limit.y : maximum(-drive->limit.x, drive->limit.y);
  return choose(drive->used & is_infinite(drive->limit.z), minimum(most, free), free);
}

// A rope or a slider that a teleport has torn far apart draws its mounts straight together, as a ball joint does. If it
// were reeled in, the least sideways motion would end as a whirl.
static void mend_torn(Linkages *bundle) {
  const Ends *ends = &bundle->ends;
  Real reach = splat(0);
  for (int axis = 0; axis < 3; axis++) reach += (1.0f - bundle->locked[axis]) * bound_of(bundle, axis);
  Mask whole = dot(bundle->distance_axes, bundle->distance_axes) == 3.0f;
  reach = choose(whole, minimum(reach, bound_of(bundle, KEEL_DISTANCE)), reach);
  Mask torn = length(add(ends->offset, sub(ends->a.arm, ends->b.arm))) > 2.0f * reach + ends->size;
  for (int axis = 0; axis < 3; axis++) bundle->locked[axis] = choose(torn, splat(1), bundle->locked[axis]);
  bundle->sliding &= ~torn;
  for (uint32_t rest = bundle->ruled & LENGTHS; rest; rest &= rest - 1) {
    Drive *drive = &bundle->drives[__builtin_ctz(rest)];
    drive->used &= ~torn, drive->impulse = only(~torn, drive->impulse);
  }
}

static void prepare(const Solve *solve, Linkages *bundle, uint32_t index) {
  const Joints *all = &solve->state->joints;
  const Rows *joints = &bundle->ends.joints;
  WIDE(kl_prepare_ends)(solve, &bundle->ends, index, bundle->frame);
  bundle->frame[0] = compose(bundle->frame[0], GATHER(all->mounts, rotation[0], joints));
  bundle->frame[1] = compose(bundle->frame[1], GATHER(all->mounts, rotation[1], joints));
  bundle->torque = scale(xyz(GATHER(all->load, torque, joints)), splat(solve->substep_time));
  bundle->total_torque = zero3();
  bundle->winding = GATHER(all->load, mean_force, joints).w;

  enum { RULED = 8, DISTANCE_AXES = 16, SWING_AXES = 19, HINGE = 22 - KEEL_ANGLE_X, SLIDING = 25 };
  int32_t packed[LANES];
  bundle->ruled = 0;
  for (int lane = 0; lane < LANES; lane++) {
    Tie tie = all->tie[joints->at[lane]];
    packed[lane] = tie.locks | tie.ruled << RULED | tie.distance_axes << DISTANCE_AXES | tie.swing_axes << SWING_AXES |
                   (1 << hinge_measure(tie) & LOCKED_ANGLES) << HINGE | tie.sliding << SLIDING;
    bundle->ruled |= tie.ruled;
  }
  Mask bits;
  memcpy(&bits, packed, sizeof bits);
  EACH_OF_SIX (i) bundle->locked[i] = only(has_bit(bits, i), splat(1));
  bundle->distance_axes = three_bits(bits, DISTANCE_AXES), bundle->swing_axes = three_bits(bits, SWING_AXES);
  bundle->hinge_axis = three_bits(bits, HINGE + KEEL_ANGLE_X);
  bundle->hinged = largest(bundle->hinge_axis) > 0.0f, bundle->sliding = has_bit(bits, SLIDING);
  prepare_drives(solve, bundle, bits >> RULED);
  if (bundle->ruled & LENGTHS) mend_torn(bundle);
}

INLINE Linkages *bundle_at(const Solve *solve, uint32_t index) {
  return &solve->linkages[index - solve->batch->pivots_end];
}

void WIDE(kl_prepare_linkages)(const Solve *solve, Span bundles) {
  for (uint32_t index = bundles.begin; index < bundles.end; index++) prepare(solve, bundle_at(solve, index), index);
}

void WIDE(kl_warm_start_linkages)(const Solve *solve, Span bundles, uint32_t substep) {
  (void)substep;
  for (uint32_t index = bundles.begin; index < bundles.end; index++) {
    Linkages *bundle = bundle_at(solve, index);
    Moment now = take_linkage_moment(solve, bundle, WARMING, 0);
    apply(solve, bundle, &now, WARMING, bundle->ends.impulse, bundle->torque);
  }
}

void WIDE(kl_push_linkages)(const Solve *solve, Span bundles, uint32_t substep) {
  for (uint32_t index = bundles.begin; index < bundles.end; index++)
    pass(solve, bundle_at(solve, index), PUSHING, substep);
}

void WIDE(kl_finish_linkages)(const Solve *solve, Span bundles, uint32_t substep) {
  for (uint32_t index = bundles.begin; index < bundles.end; index++)
    pass(solve, bundle_at(solve, index), FINISHING, substep);
}
