// Carrying riders with their parents.
#include "movers/ride.h"

#include "frames/sample.h"

#include <string.h>

static uint32_t parent_row(const State *state, uint32_t rider) {
  return table_find(&state->bodies.table, state->riders.ride[rider].parent);
}

// It is of the origin, so that moving the parent's centre of mass moves no rider.
static Trail trail_now(const State *state, uint32_t rider, uint32_t parent) {
  const Bodies *bodies = &state->bodies;
  uint32_t space = bodies->links[state->riders.ride[rider].body].space;
  parent = body_as_met(state, parent, space);
  Motion motion = motion_of_origin(bodies, parent, motion_in_effect(bodies, parent, motion_seen(state, parent, space)));
  return (Trail){pos_snap(motion.position), pos_snap(motion.velocity), snap4(motion.rotation), snap3(motion.spin), 0};
}

static Motion motion_of(Trail trail) { return (Motion){trail.position, trail.rotation, trail.velocity, trail.spin}; }

Motion kl_trailed_motion(const State *state, uint32_t rider) {
  Motion origin = motion_of(state->riders.trail[rider]);
  return motion_shift(origin, center_offset(&state->bodies, parent_row(state, rider), origin.rotation));
}

void kl_set_parent(State *state, uint32_t rider, uint32_t parent) {
  parent = body_behind(state, parent);
  state->riders.ride[rider].parent = table_handle(&state->bodies.table, parent);
  state->riders.trail[rider] = parent ? trail_now(state, rider, parent) : (Trail){0};
}

// Puts a rider at an arm from its parent, with velocities over it, all as they were before the parent's turn.
static void place(Bodies *bodies, uint32_t body, Motion parent, Quat turn, Motion relative) {
  Motion point = motion_shift(parent, pos_rotate(turn, relative.position));
  bodies->center[body] = pos_snap(point.position);
  bodies->velocity[body] = pos_snap(pos_add(point.velocity, pos_rotate(turn, relative.velocity)));
  bodies->attitude[body].spin = snap3(add(parent.spin, rotate(turn, relative.spin)));
}

bool kl_follow_parent(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body, parent = parent_row(state, rider);
  // Whatever moves a static body also asks for a new proxy.
  if (is_fixed_in(state, parent, bodies->links[body].space) && !bit_test(bodies->unplaced, parent)) return false;
  Trail *trail = &state->riders.trail[rider], fresh = trail_now(state, rider, parent);
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): state holds no padding, NaN or -0
  if (memcmp(trail, &fresh, sizeof fresh) == 0) return false;
  Motion before = motion_of(*trail), after = motion_of(fresh), own = center_motion(bodies, body);
  *trail = fresh;
  if (!body_is_mobile(bodies, body)) return false;
  Quat turn = turn_between(before.rotation, after.rotation);
  bool jumped = turn.w != 1 || !pos_is_zero(pos_sub(before.position, after.position));
  if (jumped) kl_frames_before_jump(state, body);
  place(bodies, body, after, turn,
        (Motion){.position = pos_sub(own.position, before.position),
                 .velocity = pos_sub(own.velocity, velocity_at(before, own.position)),
                 .spin = sub(own.spin, before.spin)});
  if (!is_zero(xyz(turn))) bodies->attitude[body].rotation = snap4(normalize(compose(turn, own.rotation)));
  if (jumped) kl_frames_after_jump(state, body);
  return true;
}

void kl_match_parent(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body;
  Motion parent = kl_trailed_motion(state, rider);
  bodies->velocity[body] = pos_snap(velocity_at(parent, bodies->center[body]));
  bodies->attitude[body].spin = parent.spin;
  state->riders.surge[rider] = (Surge){0};
}

static KeelInherit bequest_of(const State *state, uint32_t rider) {
  uint32_t bequest = state->bodies.links[parent_row(state, rider)].bequest;
  return bequest ? bequest - 1 : KEEL_INHERIT_POINT;
}

KeelPos kl_velocity_forfeited(const State *state, uint32_t rider, KeelPos point) {
  KeelInherit inherit = bequest_of(state, rider);
  if (inherit == KEEL_INHERIT_POINT) return (KeelPos){0};
  Motion parent = kl_trailed_motion(state, rider);
  return pos_sub(velocity_at(parent, point), inherit == KEEL_INHERIT_PARENT ? parent.velocity : (KeelPos){0});
}

void kl_leave_parent(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  Ride *ride = &state->riders.ride[rider];
  if (bequest_of(state, rider) != KEEL_INHERIT_POINT && body_is_mobile(bodies, ride->body)) {
    KeelPos *velocity = &bodies->velocity[ride->body];
    Vec3 *spin = &bodies->attitude[ride->body].spin;
    *velocity = pos_snap(pos_sub(*velocity, kl_velocity_forfeited(state, rider, bodies->center[ride->body])));
    *spin = snap3(sub(*spin, state->riders.trail[rider].spin));
  }
  ride->attached = false;
  kl_set_parent(state, rider, 0);
}

// What takes a point along the chord of its arc in a step, beyond its velocity. Contacts expect this of bodies that
// turn together.
static KeelPos bend_of(Motion parent, KeelPos arm, double time) {
  KeelPos spin = pos_from(parent.spin);
  return pos_scale(pos_cross(spin, pos_cross(spin, arm)), time / 2);
}

// Left to friction, a blow or a steady acceleration would tip a tall rider over. So it is given in advance what its
// parent can be expected to get.
static void anticipate(State *state, uint32_t rider, Vec3 arm) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body, parent = parent_row(state, rider);
  Surge surge = state->riders.surge[rider].steady ? state->riders.surge[rider] : (Surge){0};
  // What is pending for a parent that rides is not all its own.
  bool is_plain = !body_is_carried(state, parent) && bodies->links[parent].space == bodies->links[body].space;
  Pending blow = is_plain ? bodies->pending[parent] : (Pending){0}, *pending = &bodies->pending[body];
  Vec3 free = bodies->response[body].inverse_mass;
  Vec3 spread = keep_where(add(surge.linear, cross(surge.angular, arm)), free);
  Vec3 sudden = keep_where(add(blow.sudden_velocity, cross(blow.sudden_spin, arm)), free);
  *pending = (Pending){add(pending->sudden_velocity, sudden), add(pending->sudden_spin, blow.sudden_spin),
                       add(pending->spread_velocity, spread), add(pending->spread_spin, surge.angular), true};
  state->riders.onset[rider] = (Onset){.expected_velocity = add(sudden, spread),
                                       .expected_spin = add(blow.sudden_spin, surge.angular),
                                       .blow = blow.sudden_velocity,
                                       .twist = blow.sudden_spin};
}

void kl_start_ride(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body;
  Motion parent = kl_trailed_motion(state, rider);
  float time = step_time(state);
  KeelPos center = bodies->center[body], bend = bend_of(parent, pos_sub(center, parent.position), time);
  bodies->velocity[body] = pos_snap(pos_add(bodies->velocity[body], bend));
  Pending *pending = &bodies->pending[body];
  Response *response = &bodies->response[body];
  Onset *onset = &state->riders.onset[rider];
  *onset = (Onset){0};
  if (body_is_dynamic(bodies, body)) anticipate(state, rider, pos_between(parent.position, center));
  onset->velocity = pos_add(bodies->velocity[body], pos_from(add(pending->sudden_velocity, pending->spread_velocity)));
  onset->spin = add(bodies->attitude[body].spin, add(pending->sudden_spin, pending->spread_spin));

  // Neither drag nor tumbling is to act on what the parent has lent it.
  response->gyration = zero3();
  Vec3 lent = pos_narrow(pos_add(velocity_at(parent, center), bend));
  pending->sudden_velocity = add_scaled(pending->sudden_velocity, lent, minimum(response->drag * time, 1));
  pending->sudden_spin = add_scaled(pending->sudden_spin, parent.spin, minimum(response->angular_drag * time, 1));
  pending->any = true;
}

// Of the rider's nearest contact with its parent, or zero.
static Vec3 nearest_normal(const State *state, uint32_t body, uint32_t parent) {
  const Contacts *contacts = &state->contacts;
  Vec3 normal = zero3();
  float least = NO_POINT;
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge);
    if (edge_partner(contacts, edge) != parent || !contact_is_touching(contacts, contact) ||
        manifold_gap(&contacts->manifold[contact]) >= least)
      continue;
    least = manifold_gap(&contacts->manifold[contact]);
    Quat turn = kl_rotation_between(state, state->bodies.links[contact_mover(contacts, contact)].space,
                                    state->bodies.links[body].space);
    normal = rotate(turn, contacts->manifold[contact].normal);
  }
  return normal;
}

// The part of a change that a rider is still owed, given what it has gained anyway.
static Vec3 lacking(Vec3 change, Vec3 gained) {
  return scale(change, clamp(1 - dot(gained, change) * inverse_above(dot(change, change), 1e-20f), 0, 1));
}

// A contact may pass on all of a change along its normal, and none across it.
static Vec3 lacking_either_way(Vec3 change, Vec3 gained, Vec3 normal) {
  Vec3 across = without(change, normal);
  return add(lacking(across, gained), lacking(sub(change, across), gained));
}

static bool is_alike(Vec3 a, Vec3 b) { return length(sub(a, b)) <= 0.5f * length(a) + 1e-5f; }

// A rider that expected its parent's free fall would fall twice, and press the parent down.
static void note_surge(Surge *surge, Vec3 linear, Vec3 angular, Vec3 fall) {
  bool falls = !is_zero(fall) && is_alike(fall, linear);
  bool steady = !falls && is_alike(linear, surge->linear) && is_alike(angular, surge->angular);
  *surge = (Surge){snap3(linear), snap3(angular), steady};
}

// A dynamic parent also changes its motion within the step. Contacts or the same gravity may have given the rider some
// of what was not expected, and it is owed only the rest.
void kl_finish_ride(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body, parent = parent_row(state, rider);
  Motion before = kl_trailed_motion(state, rider), own = center_motion(bodies, body);
  kl_set_parent(state, rider, parent);
  Motion after = kl_trailed_motion(state, rider);
  Onset onset = state->riders.onset[rider];
  double time = 1 / state->globals.rate;
  Quat turn = turn_between(before.rotation, after.rotation);
  KeelPos start = bodies->earlier[body].position, arm = pos_sub(start, before.position),
          went = pos_sub(own.position, start);
  KeelPos lent = pos_add(velocity_at(before, start), bend_of(before, arm, time));
  Vec3 normal = nearest_normal(state, body, parent);

  Vec3 gain = pos_between(before.velocity, after.velocity), spin_gain = sub(after.spin, before.spin);
  note_surge(&state->riders.surge[rider], sub(gain, onset.blow), sub(spin_gain, onset.twist),
             scale(bodies->field[parent].acceleration, (float)time));
  gain = add(gain, cross(spin_gain, pos_narrow(arm)));
  Vec3 owed_velocity =
      lacking_either_way(sub(gain, onset.expected_velocity), pos_between(onset.velocity, own.velocity), normal);
  Vec3 owed_spin = lacking(sub(spin_gain, onset.expected_spin), sub(own.spin, onset.spin));

  Vec3 extra_turn = add_scaled(kl_rotation_vector(turn), before.spin, (float)-time);
  Vec3 extra_travel = add(pos_between(pos_add(before.position, pos_scale(before.velocity, time)), after.position),
                          cross(extra_turn, pos_narrow(arm)));
  Vec3 owed_travel = lacking_either_way(add_scaled(extra_travel, onset.expected_velocity, (float)-time),
                                        pos_between(pos_scale(onset.velocity, time), went), normal);
  Vec3 turned = kl_rotation_vector(turn_between(bodies->earlier[body].rotation, own.rotation));
  Vec3 owed_turn =
      lacking(add_scaled(extra_turn, onset.expected_spin, (float)-time), add_scaled(turned, onset.spin, (float)-time));

  KeelPos travel = pos_add(pos_sub(went, pos_scale(lent, time)), pos_from(sub(owed_travel, extra_travel)));
  place(bodies, body, after, turn,
        (Motion){.position = pos_add(arm, travel),
                 .velocity = pos_add(pos_sub(own.velocity, lent), pos_from(sub(owed_velocity, gain))),
                 .spin = sub(add(own.spin, owed_spin), after.spin)});
  if (!is_zero(owed_turn))
    bodies->attitude[body].rotation = snap4(normalize(compose(kl_rotation_by(owed_turn), own.rotation)));
  if (!is_zero(gain)) outdate_manifolds(state, body);
}
