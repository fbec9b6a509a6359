// Setting up the ends of a bundle of joints, and storing what they bore, once a step.
#include "solver/joint.h"

// Of the gap to the present stress, closed in a step. Both are slow, so that only a lasting load changes the substeps.
static const float STRESS_RISE = 0.05f, STRESS_FALL = 0.04f;

// Locks take up the stiffness of more substeps by this factor a step. At once, a stretched joint would throw its load.
static const float STIFFENING = 1.03f;

// Tension turns a body with little inertia as a stiff spring would. This weighs that against an error.
static const float WOBBLE = 0.01f;

static const float FARTHEST_BEND = 0.05f; // in a substep, in parts of the joint's size

// Has a bridged end stand for its stranger. A borne one moves with its bearer, and so takes that body's centre.
static void bridge_end(const Solve *solve, Ends *ends, const Strangers *strangers, int side) {
  End *end = side ? &ends->b : &ends->a;
  Vec3 lever = STRANGERS_OR(solve, strangers, lever, zero3());
  Real sign = splat(side ? -1 : 1);
  end->spin = STRANGERS_OR(solve, strangers, spin, end->spin);
  end->arm = add(end->arm, lever);
  Vec3 offset = sub(STRANGERS_OR(solve, strangers, offset, zero3()), lever);
  Vec3 velocity = sub(STRANGERS_OR(solve, strangers, velocity, zero3()), cross(end->spin, lever));
  ends->offset = choose3(strangers->present, scale(offset, sign), ends->offset);
  ends->velocity = choose3(strangers->present, scale(velocity, sign), ends->velocity);
  ends->turnings[side] = turn_side(solve, strangers, &end->inverse_mass, &end->inverse_inertia);
  end->turned = &ends->turnings[side];
}

// Returns the end's part of the joint's size.
static Real prepare_end(const Solve *solve, Ends *ends, const Rows *rows, const Rows *bodies, int side,
                        Quat *rotation) {
  const Bodies *all = &solve->state->bodies;
  const Mounts *mounts = solve->state->joints.mounts;
  End *end = side ? &ends->b : &ends->a;
  Strangers strangers = find_strangers(solve->batch, rows, (uint32_t)side);
  Rows natives = *bodies; // a stranger in another batch may be moving now
  if (strangers.any) natives = ROWS_OF(lane, strangers.bridges.at[lane] ? 0 : bodies->at[lane]);
  *rotation = GATHER(all->attitude, rotation, &natives);
  // The root space's row is all zeros.
  rotation->w = choose(dot(xyz(*rotation), xyz(*rotation)) == 0.0f, splat(1), rotation->w);
  if (strangers.any)
    *rotation = choose4(strangers.present, GATHER(solve->batch->bridges, rotation, &strangers.bridges), *rotation);
  Quat center = GATHER(all->extent, center_of_mass, bodies);
  Vec3 mount = xyz(side ? GATHER(mounts, position_b, &ends->joints) : GATHER(mounts, position_a, &ends->joints));
  end->arm = rotate(*rotation, sub(mount, xyz(center)));
  end->spin = xyz(GATHER(all->attitude, spin, &natives));
  end->inverse_mass = xyz(GATHER(solve->yield, mass, &end->seats));
  end->inverse_inertia = gather_inverse_inertia(solve, &end->seats);
  end->turned = NULL;
  Symmetric turning = end->inverse_inertia;
  Mask moves = largest(end->inverse_mass) + turning.xx + turning.yy + turning.zz > 0.0f;
  Real radius = only(moves, maximum(length(end->arm), center.w));
  if (!strangers.any) return radius;
  bridge_end(solve, ends, &strangers, side);
  return choose(strangers.present, splat(0), radius);
}

static void split_end(End *end, const Batch *batch, const Rows *rows, int side) {
  Real shares;
  EACH_LANE (lane) {
    const Split *split = &batch->splits[rows->at[lane] - batch->first_crowded_row];
    shares[lane] = split->shares[side];
    if (end->seats.at[lane] != FIXED_SEAT) end->targets.at[lane] = split->target[side];
  }
  end->inverse_mass = scale(end->inverse_mass, shares);
  end->inverse_inertia = symmetric_scale(end->inverse_inertia, shares);
}

void WIDE(kl_prepare_ends)(const Solve *solve, Ends *ends, uint32_t index, Quat rotations[2]) {
  const Batch *batch = solve->batch;
  const Bodies *all = &solve->state->bodies;
  const Joints *joints = &solve->state->joints;
  Span span = batch->bundles[index];
  uint32_t spare_seat = batch->seat_count + index;
  Rows rows, bodies[2], natives[2], locks;
  Four offsets[LANES];
  for (uint32_t lane = 0; lane < LANES; lane++) {
    rows.at[lane] = span.begin + lane < span.end ? span.begin + lane : span.end - 1;
    Row row = batch->rows[rows.at[lane]];
    uint32_t joint = ends->joints.at[lane] = row.contact;
    uint32_t a = bodies[0].at[lane] = joints->tie[joint].body[0], b = bodies[1].at[lane] = joints->tie[joint].body[1];
    ends->a.seats.at[lane] = row.seat[0], ends->b.seats.at[lane] = row.seat[1];
    ends->a.targets.at[lane] = row.seat[0] == FIXED_SEAT ? spare_seat : row.seat[0];
    ends->b.targets.at[lane] = row.seat[1] == FIXED_SEAT ? spare_seat : row.seat[1];
    KeelVec3 offset = {0};
    if (!row.bridge)
      offset =
          pos_between(*(b ? &all->center[b] : &joints->ground[joint]), *(a ? &all->center[a] : &joints->ground[joint]));
    natives[0].at[lane] = row.bridge ? 0 : a, natives[1].at[lane] = row.bridge ? 0 : b;
    offsets[lane] = (Four){offset.x, offset.y, offset.z, 0};
    locks.at[lane] = all->settings[a].locks | all->settings[b].locks;
  }
  ends->offset = xyz(lanes_from_fours(offsets));
  ends->velocity = gather_between(all->velocity, &natives[1], all->velocity, &natives[0]);
  Real radius_a = prepare_end(solve, ends, &rows, &bodies[0], 0, &rotations[0]);
  Real radius_b = prepare_end(solve, ends, &rows, &bodies[1], 1, &rotations[1]);
  if (span.begin < batch->first_colored_joint) {
    split_end(&ends->a, batch, &rows, 0);
    split_end(&ends->b, batch, &rows, 1);
  }
  Mask hampered;
  memcpy(&hampered, &locks, sizeof hampered);
  ends->least = only(hampered != 0, splat(1e-5f));
  ends->size = maximum(radius_a + radius_b, splat(0.05f));
  ends->impulse = scale(xyz(GATHER(joints->load, force, &ends->joints)), splat(solve->substep_time));
  ends->total = zero3();
  Real full = splat(1 / (solve->substep_time * solve->substep_time));
  Real before = GATHER(joints->load, mean_torque, &ends->joints).w;
  ends->stiffness = choose(before > 0.0f, minimum(STIFFENING * before, full), full);
  ends->recovery = ends->stiffness * (JOINT_RECOVERY * solve->substep_time);
  Real share = solve->substep_time / (FARTHEST_BEND * ends->size);
  ends->unbending = share * share;
}

// Moves a notch toward what the stress calls for. `ceiling` is the stress that the present hardness is good for.
static void adjust_hardness(const Solve *solve, const Rows *joints, Real stress) {
  Tie *ties = solve->state->joints.tie;
  Rows hardness = ROWS_OF(lane, ties[joints->at[lane]].hardness);
  Mask notches;
  memcpy(&notches, &hardness, sizeof notches);
  Real ceiling = HARD_JOINT_STRESS * __builtin_convertvector(1 << 2 * notches, Real);
  Mask harder = (stress > ceiling) & (ceiling < HARD_JOINT_STRESS * (1 << 2 * MAX_HARDNESS)),
       softer = (8.0f * stress < ceiling) & (notches > 0);
  if (!any(harder | softer)) return;
  EACH_LANE (lane) ties[joints->at[lane]].hardness = (uint8_t)(notches[lane] - harder[lane] + softer[lane]);
  atomic_store_explicit(&solve->outcome->hardness_changed, true, memory_order_relaxed);
}

void WIDE(kl_store_ends)(const Solve *solve, const Ends *ends, Real yield, Vec3 mean_torque, Real winding) {
  const Joints *all = &solve->state->joints;
  const Rows *joints = &ends->joints;
  float rate = 1 / solve->substep_time;
  Vec3 force = scale(ends->impulse, splat(rate)), mean_force = scale(ends->total, splat(1 / solve->time));
  Real stress = GATHER(all->load, force, joints).w, pull = length(mean_force);
  Real now = maximum(ends->strain * ends->stiffness, WOBBLE * pull * yield / ends->size);
  now = minimum(now, 2.0f * maximum(stress, splat(HARD_JOINT_STRESS))); // far more than usual is only a blow
  stress += choose(now > stress, splat(STRESS_RISE), splat(STRESS_FALL)) * (now - stress);
  SCATTER(all->load, force, joints, storable(quat(force, stress)));
  SCATTER(all->load, mean_force, joints, storable(quat(mean_force, winding)));
  SCATTER(all->load, mean_torque, joints, storable(quat(mean_torque, ends->stiffness)));
  adjust_hardness(solve, joints, stress);

  Mask broken = (pull > GATHER(all->mounts, position_a, joints).w) |
                (length(mean_torque) > GATHER(all->mounts, position_b, joints).w);
  if (!any(broken)) return;
  EACH_LANE (lane) all->tie[joints->at[lane]].broken = lane_bits(broken) >> lane & 1;
  atomic_store_explicit(&solve->outcome->joint_broke, true, memory_order_relaxed);
}
