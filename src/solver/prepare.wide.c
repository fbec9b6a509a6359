// Setting up bundles of contacts from their manifolds, once a step.
#include "solver/bundle.h"

// A direction in which the bodies yield less than this, beside their freest, counts as locked.
static const float LOCKED = 1e-4f;

// The matrix from an impulse at the anchor to the relative motion there, in the contact's axes, as three blocks.
typedef struct Compliance {
  Symmetric linear, angular;
  Axes mixed;
} Compliance;

INLINE Symmetric project(Axes left, Axes right) {
  return (Symmetric){dot(left.x, right.x), dot(left.y, right.y), dot(left.z, right.z),
                     dot(left.x, right.y), dot(left.x, right.z), dot(left.y, right.z)};
}

INLINE Axes transform_axes(Symmetric matrix, Axes axes) {
  return (Axes){transform(matrix, axes.x), transform(matrix, axes.y), transform(matrix, axes.z)};
}

// Adds what one body's turning gives: the spin from an impulse along each axis, and the speed from that spin.
INLINE void add_turning(const Side *side, Axes axes, Axes *spins, Symmetric *linear) {
  Axes torques = {cross(side->arm, axes.x), cross(side->arm, axes.y), cross(side->arm, axes.z)};
  Axes own = transform_axes(side->inverse_inertia, torques);
  *spins = (Axes){add(spins->x, own.x), add(spins->y, own.y), add(spins->z, own.z)};
  *linear = symmetric_add(*linear, project(torques, own));
}

INLINE Compliance find_compliance(const Bundle *bundle, Vec3 inverse_mass) {
  Axes axes = bundle->axes, spins = {zero3(), zero3(), zero3()};
  Symmetric inverse_inertia = bundle->b.inverse_inertia;
  Compliance compliance = {.linear =
                               project(axes, (Axes){multiply(axes.x, inverse_mass), multiply(axes.y, inverse_mass),
                                                    multiply(axes.z, inverse_mass)})};
  add_turning(&bundle->b, axes, &spins, &compliance.linear);
  if (bundle->two_sided) {
    add_turning(&bundle->a, axes, &spins, &compliance.linear);
    inverse_inertia = symmetric_add(inverse_inertia, bundle->a.inverse_inertia);
  }
  if (bundle->points == 1) return compliance;
  compliance.angular = project(axes, transform_axes(inverse_inertia, axes));
  compliance.mixed = (Axes){into_axes(axes, spins.x), into_axes(axes, spins.y), into_axes(axes, spins.z)};
  return compliance;
}

INLINE void prepare_friction(Bundle *bundle, const Solve *solve, const Compliance *compliance, Motion start,
                             Real least) {
  // One mass for both tangents, that of the freer direction. With two, sliding friction would not oppose the slip.
  Symmetric linear = bundle->linear = compliance->linear, angular = compliance->angular;
  Real mean = 0.5f * (linear.xx + linear.yy), inverse_mean = inverse_above(mean, least);
  Real uneven = 0.5f * (linear.xx - linear.yy) * inverse_mean, skew = linear.xy * inverse_mean;
  bundle->grip_mass = inverse_mean / (1.0f + square_root(uneven * uneven + skew * skew));
  Vec3 grip =
      scale(xyz(GATHER(solve->state->contacts.manifold, grip_u, &bundle->contacts)), splat(solve->substep_time));
  bundle->grip[SUBSTEP][0] = grip.x, bundle->grip[SUBSTEP][1] = grip.y;
  bundle->grip[STEP][0] = bundle->grip[STEP][1] = splat(0);
  bundle->slip[0] = start.linear.x, bundle->slip[1] = start.linear.y;
  if (bundle->points == 1) return;
  Torques *torques = torques_of(bundle, (int)bundle->points);
  torques->angular = angular, torques->mixed = compliance->mixed;
  torques->twist_mass = inverse_above(angular.zz, 1e-3f * LOCKED * (angular.xx + angular.yy));
  torques->twist[SUBSTEP] = grip.z, torques->twist[STEP] = splat(0);
  torques->spin = start.angular.z;
}

INLINE void prepare_points(Bundle *bundle, const Solve *solve, const Compliance *compliance, Motion start, Real least) {
  const Manifold *manifolds = solve->state->contacts.manifold;
  Quat fours[] = {GATHER(manifolds, lever_u, &bundle->contacts), GATHER(manifolds, lever_v, &bundle->contacts),
                  GATHER(manifolds, separation, &bundle->contacts), GATHER(manifolds, force, &bundle->contacts)};
  Real values[4][MAX_POINTS], own[MAX_POINTS] = {0}, repeated[MAX_POINTS] = {0};
  UNROLLED
  for (int i = 0; i < 4; i++) unpack(fours[i], values[i]);
  int points = (int)bundle->points;
  Vec3 mixed = compliance->mixed.z;
  Symmetric angular = compliance->angular;
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    if (i == points) break;
    Point *point = &bundle->point[i];
    Real u = values[0][i], v = values[1][i];
    if (points > 1) point->lever_u = u, point->lever_v = v, point->radius = square_root(u * u + v * v);
    point->separation = values[2][i];
    point->speed = opening(point, points, start);
    point->push[SUBSTEP] = values[3][i] * solve->substep_time;
    point->push[STEP] = point->approach = splat(0);
    Motion response = {.linear.z = compliance->linear.zz + (mixed.x * u + mixed.y * v),
                       .angular.x = mixed.x + (angular.xx * u + angular.xy * v),
                       .angular.y = mixed.y + (angular.xy * u + angular.yy * v)};
    Mask present = point->separation < NO_POINT;
    own[i] = only(present, opening(point, points, response));
    UNROLLED
    for (int j = 0; j < i; j++) {
      Real coupling = only(present, opening(&bundle->point[j], MAX_POINTS, response));
      torques_of(bundle, points)->coupling[coupling_index(i, j)] = coupling;
      repeated[i] += coupling, repeated[j] += coupling;
    }
  }
  // Points that lie close together act as one, and at their full masses would add up to a spring too stiff to be
  // stable. So each is lighter by as much as the others repeat it. The corners of a cube's face do not at all.
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    if (i == points) break;

    bundle->point[i].mass = inverse_above(own[i] + maximum(repeated[i], splat(0)), least);
  }
}

INLINE void prepare_extras(Bundle *bundle, const Solve *solve, Motion start) {
  const Contacts *contacts = &solve->state->contacts;
  Mask special;
  EACH_LANE (lane) special[lane] = -contacts->touch[bundle->contacts.at[lane]].special;
  Quat extra = choose4(special, GATHER(contacts->extra, slide, &bundle->contacts), quat(zero3(), splat(0)));
  bundle->slip[0] += dot(xyz(extra), bundle->axes.x), bundle->slip[1] += dot(xyz(extra), bundle->axes.y);
  Rolling *rolling = &rarities_of(bundle)->rolling;
  rolling->resistance = extra.w;
  Vec3 torque = into_axes(bundle->axes, xyz(GATHER(contacts->extra, rolling_torque, &bundle->contacts)));
  Real carried = only(extra.w > 0.0f, splat(solve->substep_time));
  rolling->roll[SUBSTEP][0] = torque.x * carried, rolling->roll[SUBSTEP][1] = torque.y * carried;
  rolling->roll[STEP][0] = rolling->roll[STEP][1] = splat(0);
  rolling->tilt[0] = start.angular.x, rolling->tilt[1] = start.angular.y;
  Symmetric angular = torques_of(bundle, (int)bundle->points)->angular;
  rolling->mass = inverse_above(maximum(angular.xx, angular.yy) + absolute(angular.xy), splat(1e-30f));
}

// Fills in the rows and seats, and finds each side's body in the state.
INLINE void seat_bundle(Bundle *bundle, const Solve *solve, uint32_t index, Rows *rows, Rows bodies[2]) {
  const Contacts *contacts = &solve->state->contacts;
  Span span = solve->batch->bundles[index];
  uint32_t points = 0, seats = 0, special = 0, spare_seat = solve->batch->seat_count + index;
  EACH_LANE (lane) {
    rows->at[lane] = span.begin + (uint32_t)lane < span.end ? span.begin + (uint32_t)lane : span.end - 1;
    Row row = solve->batch->rows[rows->at[lane]];
    Touch touch = contacts->touch[row.contact];
    bundle->contacts.at[lane] = row.contact;
    bundle->a.seats.at[lane] = row.seat[0];
    bundle->a.targets.at[lane] = row.seat[0] == FIXED_SEAT ? spare_seat : row.seat[0];
    bundle->b.seats.at[lane] = bundle->b.targets.at[lane] = row.seat[1];
    // A stranger in another batch may be moving now.
    bodies[0].at[lane] = row.bridge ? 0 : contacts->pair[row.contact].body[touch.flipped];
    bodies[1].at[lane] = contacts->pair[row.contact].body[!touch.flipped];
    points |= touch.points - 1u;
    special |= touch.special;
    seats |= row.seat[0];
  }
  points |= special; // rolling resistance is a torque, which the kernel for one point leaves out
  bundle->special = special, bundle->spare_seat = spare_seat;
  bundle->points = points > 1 ? MAX_POINTS : points + 1;
  bundle->two_sided = seats != FIXED_SEAT;
}

// Bodies that turn together carry the anchor round an arc. This bends their relative velocity to its chord, or else a
// crate would follow the tangent through each step and creep off a turntable.
INLINE Vec3 chord_velocity(const Bundle *bundle, Vec3 spin_a, Vec3 spin_b, float time) {
  Vec3 shared = add(spin_a, spin_b), apart = sub(spin_a, spin_b);
  Real together = maximum(1.0f - 25.0f * dot(apart, apart) / (dot(shared, shared) + 1e-20f), splat(0));
  return scale(cross(shared, cross(shared, sub(bundle->b.arm, bundle->a.arm))), together * (time / 8));
}

INLINE void prepare(const Solve *solve, uint32_t index) {
  const Batch *batch = solve->batch;
  const Bodies *all = &solve->state->bodies;
  const Manifold *manifolds = solve->state->contacts.manifold;
  Bundle *bundle = bundle_of(solve, index);
  Rows rows, bodies[2];
  seat_bundle(bundle, solve, index, &rows, bodies);

  Quat normal = GATHER(manifolds, normal, &bundle->contacts), arm_a = GATHER(manifolds, arm_a, &bundle->contacts);
  bundle->axes = axes_around(xyz(normal));
  bundle->friction = normal.w;
  bundle->restitution = arm_a.w;
  bundle->bouncy = bundle->special || any(arm_a.w > 0.0f); // hit events need the approach too
  bundle->a.arm = xyz(arm_a);
  load_side(&bundle->b, solve, xyz(GATHER(manifolds, arm_b, &bundle->contacts)));
  if (bundle->two_sided) load_side(&bundle->a, solve, xyz(arm_a));
  if (rows.at[0] >= batch->first_crowded_row) {
    Rows indices = ROWS_OF(lane, rows.at[lane] - batch->first_crowded_row);
    split_side(&bundle->b, batch->splits, &indices, 1);
    if (bundle->two_sided) split_side(&bundle->a, batch->splits, &indices, 0);
  }

  Motion a = {zero3(), xyz(GATHER(all->attitude, spin, &bodies[0]))};
  Motion b = {gather_between(all->velocity, &bodies[0], all->velocity, &bodies[1]),
              xyz(GATHER(all->attitude, spin, &bodies[1]))};
  Strangers strangers = find_strangers(batch, &rows, 0);
  if (strangers.any) {
    a.angular = STRANGERS_OR(solve, &strangers, spin, a.angular);
    b.linear = negate(STRANGERS_OR(solve, &strangers, velocity, negate(b.linear)));
  }
  b.linear = add(b.linear, chord_velocity(bundle, a.angular, b.angular, solve->time));
  Motion start = relative_motion(bundle, true, a, b);
  bundle->turned = NULL;
  if (strangers.any && bundle->two_sided) {
    bundle->a.arm = add(bundle->a.arm, STRANGERS_OR(solve, &strangers, lever, zero3()));
    rarities_of(bundle)->turning = turn_side(solve, &strangers, &bundle->a.inverse_mass, &bundle->a.inverse_inertia);
    bundle->turned = &rarities_of(bundle)->turning;
  }

  Vec3 inverse_mass = bundle->two_sided ? add(bundle->b.inverse_mass, bundle->a.inverse_mass) : bundle->b.inverse_mass;
  Compliance compliance = find_compliance(bundle, inverse_mass);
  Real least = LOCKED * largest(vec3(compliance.linear.xx, compliance.linear.yy, compliance.linear.zz));
  least = choose(largest(inverse_mass) > 0.0f, LOCKED * largest(inverse_mass), least) + 1e-30f;
  prepare_friction(bundle, solve, &compliance, start, least);
  prepare_points(bundle, solve, &compliance, start, least);
  if (bundle->special) prepare_extras(bundle, solve, start);
  // A crowded row cannot be solved without all the others of its hubs.
  bundle->struck = rows.at[0] < batch->first_crowded_row && any(struck_lanes(solve, bundle));
  if (bundle->struck) atomic_store_explicit(solve->struck, true, memory_order_relaxed);
}

// A colour's contacts lie all over their table, where the processor cannot guess them.
INLINE void prefetch(const Solve *solve, uint32_t index) {
  const Contacts *contacts = &solve->state->contacts;
  Span span = solve->batch->bundles[index];
  for (uint32_t row = span.begin; row < span.end; row++) {
    uint32_t contact = solve->batch->rows[row].contact;
    __builtin_prefetch(&contacts->manifold[contact].normal);
    __builtin_prefetch(&contacts->manifold[contact].force);
    __builtin_prefetch(&contacts->pair[contact]);
  }
}

void WIDE(kl_prepare_contacts)(const Solve *solve, Span bundles) {
  for (uint32_t index = bundles.begin; index < bundles.end; index++) {
    if (index + 1 < solve->batch->bundle_count) prefetch(solve, index + 1);
    prepare(solve, index);
  }
}
