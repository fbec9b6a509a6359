// Setting up bundles of footprints, once a step.
#include "solver/tread.h"

// A rim is a soft constraint much as a contact is. On the mass that it bears at rest, it keeps 9 parts of an impulse
// in 10.
static const float RIM_FIRMNESS = 9;

static const float IN_THE_AIR = 1e6f; // a gap

// Fills in the rows and seats, and finds the ground and the vehicle in the state.
INLINE void seat_treads(Treads *treads, const Solve *solve, uint32_t index, Rows *rows, Rows bodies[2]) {
  const State *state = solve->state;
  Span span = solve->batch->bundles[index];
  uint32_t seats = 0, spare_seat = solve->batch->seat_count + index;
  treads->coupled = 0;
  for (uint32_t lane = 0; lane < LANES; lane++) {
    rows->at[lane] = span.begin + lane < span.end ? span.begin + lane : span.end - 1;
    Row row = solve->batch->rows[rows->at[lane]];
    uint32_t wheel = print_wheel(row.contact);
    const Fitting *fitting = &state->wheels.fitting[wheel];
    const Chassis *chassis = &state->vehicles.chassis[fitting->vehicle];
    bool leading = row.contact % FOOTPRINTS == 0;
    treads->prints.at[lane] = row.contact, treads->wheels.at[lane] = wheel, treads->mates.at[lane] = fitting->mate;
    treads->leading[lane] = -leading;
    treads->mate_behind[lane] = -(leading && state->wheels.fitting[fitting->mate].index > fitting->index);
    treads->a.seats.at[lane] = row.seat[0];
    treads->a.targets.at[lane] = row.seat[0] == FIXED_SEAT ? spare_seat : row.seat[0];
    treads->b.seats.at[lane] = treads->b.targets.at[lane] = row.seat[1];
    bodies[0].at[lane] = print_link(&state->wheels, row.contact)->ground;
    bodies[1].at[lane] = chassis->body;
    seats |= row.seat[0];
    if (leading && !fitting->index && span.begin + lane < span.end && chassis->axle_lock + chassis->center_lock > 0)
      treads->coupled |= 1u << lane;
  }
  treads->two_sided = seats != FIXED_SEAT;
}

INLINE void load_ground(Treads *treads, const Solve *solve, const Rows *rows, const Rows *indices,
                        const Rows bodies[2]) {
  const KeelPos *centers = solve->state->bodies.center;
  Vec3 offset = gather_between(centers, &bodies[1], centers, &bodies[0]), lever = zero3();
  Strangers strangers = find_strangers(solve->batch, rows, 0);
  if (strangers.any) {
    offset = STRANGERS_OR(solve, &strangers, offset, offset);
    lever = STRANGERS_OR(solve, &strangers, lever, lever);
  }
  load_side(&treads->a, solve, add(sub(treads->b.arm, offset), lever));
  split_side(&treads->a, solve->batch->tread_splits, indices, 0);
  if (!strangers.any) return;
  treads->turning = turn_side(solve, &strangers, &treads->a.inverse_mass, &treads->a.inverse_inertia);
  treads->turned = &treads->turning;
}

// The speed that a unit impulse along each axis adds along it.
INLINE Vec3 side_yields(const Side *side, Axes axes) {
  Axes torques = {cross(side->arm, axes.x), cross(side->arm, axes.y), cross(side->arm, axes.z)};
  return add(into_axes((Axes){multiply(axes.x, axes.x), multiply(axes.y, axes.y), multiply(axes.z, axes.z)},
                       side->inverse_mass),
             vec3(dot(torques.x, transform(side->inverse_inertia, torques.x)),
                  dot(torques.y, transform(side->inverse_inertia, torques.y)),
                  dot(torques.z, transform(side->inverse_inertia, torques.z))));
}

// Springs are implicit, so each stands here with what its damper adds over a substep.
INLINE void load_springs(Treads *treads, const Solve *solve, Real share, Real resting_load) {
  const Wheels *wheels = &solve->state->wheels;
  float time = solve->substep_time;
  Quat suspension = GATHER(wheels->fitting, stiffness, &treads->wheels);
  treads->spring = suspension.x;
  Mask mated;
  memcpy(&mated, &treads->mates, sizeof mated);
  treads->anti_roll = only(mated != 0, suspension.z);
  treads->travel = suspension.w;
  treads->suspension_yield = 1.0f / (suspension.y + (treads->spring + 2.0f * treads->anti_roll) * time + 1e-20f);

  Quat carcass = GATHER(wheels->carcass, stiffness, &treads->wheels);
  treads->stiffness = carcass.x * share;
  treads->damping = carcass.y * share * (1 / time);
  treads->shear_stiffness = carcass.z * share;
  treads->shear_damping = carcass.w * share * (1 / time);
  treads->inverse_relaxation = 1.0f / GATHER(wheels->carcass, relaxation, &treads->wheels).x;
  treads->rim_stiffness = maximum(resting_load * share * (RIM_FIRMNESS / STANDARD_GRAVITY / (time * time)),
                                  treads->stiffness + treads->damping);
  treads->inverse_resting_load = inverse_above(resting_load * share, splat(0));
}

INLINE void load_efforts(Treads *treads, const Solve *solve, Quat rotation, Real radius, Real mass) {
  const Effort *efforts = solve->state->wheels.effort;
  Quat forces = GATHER(efforts, drive, &treads->wheels), rest = GATHER(efforts, drive_slip, &treads->wheels);
  treads->wheel_yield = solve->substep_time / mass;
  treads->drive = forces.x * treads->wheel_yield, treads->top_speed = forces.y;
  treads->brake = forces.z * treads->wheel_yield, treads->hold = forces.w * treads->wheel_yield;
  treads->drive_slip = rest.x, treads->brake_slip = rest.y;
  Vec3 axle = rotate(rotation, vec3(rest.w, splat(0), -rest.z));
  treads->recoil = transform(treads->b.inverse_inertia, scale(axle, -mass * radius));
  treads->gained = treads->distance = splat(0);
}

INLINE void prepare(const Solve *solve, Treads *treads, uint32_t index) {
  const Bodies *all = &solve->state->bodies;
  const Wheels *wheels = &solve->state->wheels;
  const Footprint *footprints = wheels->footprints->at;
  Rows rows, bodies[2];
  seat_treads(treads, solve, index, &rows, bodies);
  const Rows *prints = &treads->prints;
  Rows indices = ROWS_OF(lane, rows.at[lane] - solve->batch->first_tread_row);

  Quat rotation = GATHER(all->attitude, rotation, &bodies[1]), normal = GATHER(footprints, normal, prints);
  Quat heading = GATHER(footprints, heading, prints), point = GATHER(footprints, point, prints);
  Axes turn = axes_of(rotation);
  treads->axes.x = from_axes(turn, xyz(heading));
  treads->axes.z = from_axes(turn, xyz(normal));
  treads->axes.y = cross(treads->axes.z, treads->axes.x);
  load_side(&treads->b, solve, from_axes(turn, sub(xyz(point), xyz(GATHER(all->extent, center_of_mass, &bodies[1])))));
  split_side(&treads->b, solve->batch->tread_splits, &indices, 1);
  treads->turned = NULL;
  Vec3 yields = side_yields(&treads->b, treads->axes);
  if (treads->two_sided) {
    load_ground(treads, solve, &rows, &indices, bodies);
    yields = add(yields, side_yields(&treads->a, treads->axes));
  }
  treads->normal_yield = yields.z * solve->substep_time;
  treads->sliding_yield = maximum(yields.x, yields.y) * solve->substep_time;

  Quat velocity = GATHER(footprints, velocity, prints), shear = GATHER(footprints, shear, prints);
  treads->velocity = xyz(velocity), treads->depth = velocity.w;
  treads->force = xyz(GATHER(footprints, force, prints));
  treads->shear[0] = shear.x, treads->shear[1] = shear.y, treads->rolls = shear.w;
  treads->friction = heading.w;
  treads->upright = vec3(heading.y, cross(xyz(normal), xyz(heading)).y, normal.y);
  Real compression = GATHER(wheels->motion, compression, &treads->wheels).x;
  treads->gap = choose(point.w > 0.0f, normal.w - normal.y * compression, splat(IN_THE_AIR));

  Quat wheel = GATHER(wheels->fitting, radius, &treads->wheels);
  treads->load_sensitivity = wheel.w;
  load_springs(treads, solve, point.w, wheel.z);
  Real aslant = treads->upright.x * treads->upright.x + treads->upright.y * treads->upright.y;
  treads->sliding_yield += only(treads->travel > 0.0f, aslant * treads->suspension_yield);
  load_efforts(treads, solve, rotation, wheel.x, wheel.y);
}

void WIDE(kl_prepare_treads)(const Solve *solve, Span bundles) {
  for (uint32_t index = bundles.begin; index < bundles.end; index++)
    prepare(solve, &solve->treads[index - solve->batch->linkages_end], index);
}
