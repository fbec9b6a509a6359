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
  Motion motion = motion_in(state, parent, bodies->links[state->riders.ride[rider].body].space);
  motion = motion_shift(motion, pos_scale(center_offset(bodies, parent, motion.rotation), -1));
  return (Trail){pos_snap(motion.position), pos_snap(motion.velocity), snap4(motion.rotation), snap3(motion.spin), 0};
}

static Motion motion_of(Trail trail) { return (Motion){trail.position, trail.rotation, trail.velocity, trail.spin}; }

Motion kl_trailed_motion(const State *state, uint32_t rider) {
  Motion origin = motion_of(state->riders.trail[rider]);
  return motion_shift(origin, center_offset(&state->bodies, parent_row(state, rider), origin.rotation));
}

void kl_set_parent(State *state, uint32_t rider, uint32_t parent) {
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
  uint32_t body = state->riders.ride[rider].body;
  Trail *trail = &state->riders.trail[rider], fresh = trail_now(state, rider, parent_row(state, rider));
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

void kl_start_ride(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body;
  Motion parent = kl_trailed_motion(state, rider);
  float time = step_time(state);
  KeelPos center = bodies->center[body], bend = bend_of(parent, pos_sub(center, parent.position), time);
  bodies->velocity[body] = pos_snap(pos_add(bodies->velocity[body], bend));
  Pending *pending = &bodies->pending[body];
  state->riders.onset[rider] =
      (Onset){pos_add(bodies->velocity[body], pos_from(add(pending->sudden_velocity, pending->spread_velocity))),
              add(bodies->attitude[body].spin, add(pending->sudden_spin, pending->spread_spin))};

  // Neither drag nor tumbling is to act on what the parent has lent it.
  Response *response = &bodies->response[body];
  response->gyration = zero3();
  Vec3 lent = pos_narrow(pos_add(velocity_at(parent, center), bend));
  pending->sudden_velocity = add_scaled(pending->sudden_velocity, lent, minimum(response->drag * time, 1));
  pending->sudden_spin = add_scaled(pending->sudden_spin, parent.spin, minimum(response->angular_drag * time, 1));
  pending->any = true;
}

// The normal of the contact by which a parent presses hardest on its rider, or zero.
static Vec3 bearing_normal(const State *state, uint32_t body, uint32_t parent) {
  const Contacts *contacts = &state->contacts;
  Vec3 normal = zero3();
  float most = 0;
  EACH_EDGE (edge, state, body) {
    const Manifold *manifold = &contacts->manifold[edge_contact(edge)];
    if (edge_partner(contacts, edge) != parent || !contact_is_touching(contacts, edge_contact(edge))) continue;
    if (manifold_force(manifold) > most) most = manifold_force(manifold), normal = manifold->normal;
  }
  return normal;
}

static float share_lacking(Vec3 wanted, Vec3 gained) {
  return clamp(1 - dot(gained, wanted) * inverse_above(dot(wanted, wanted), 1e-20f), 0, 1);
}

// A dynamic parent also changes its motion within the step. Contacts or the same gravity may have given the rider some
// of that change, and it is owed only the rest.
void kl_finish_ride(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body, parent = parent_row(state, rider);
  Motion before = kl_trailed_motion(state, rider), own = center_motion(bodies, body);
  kl_set_parent(state, rider, parent);
  Motion after = kl_trailed_motion(state, rider);
  Onset onset = state->riders.onset[rider];
  KeelPos start = bodies->earlier[body].position;
  double time = 1 / state->globals.rate;
  Quat turn = turn_between(before.rotation, after.rotation);
  KeelPos arm = pos_sub(start, before.position);
  KeelPos lent = pos_add(velocity_at(before, start), bend_of(before, arm, time));

  Vec3 spin_change = sub(after.spin, before.spin);
  Vec3 velocity_change = add(pos_between(before.velocity, after.velocity), cross(spin_change, pos_narrow(arm)));
  Vec3 extra_turn = add_scaled(kl_rotation_vector(turn), before.spin, (float)-time);
  Vec3 extra_travel = add(pos_between(pos_add(before.position, pos_scale(before.velocity, time)), after.position),
                          cross(extra_turn, pos_narrow(arm)));
  Vec3 normal = bearing_normal(state, body, parent);
  float owed = share_lacking(without(velocity_change, normal), pos_between(onset.velocity, own.velocity));
  float turn_owed = share_lacking(spin_change, sub(own.spin, onset.spin));
  Vec3 velocity_had = add_scaled(velocity_change, without(velocity_change, normal), -owed);
  Vec3 travel_had = add_scaled(extra_travel, without(extra_travel, normal), -owed);

  KeelPos travel = pos_sub(pos_sub(own.position, start), pos_add(pos_scale(lent, time), pos_from(travel_had)));
  place(bodies, body, after, turn,
        (Motion){.position = pos_add(arm, travel),
                 .velocity = pos_sub(own.velocity, pos_add(lent, pos_from(velocity_had))),
                 .spin = sub(add_scaled(own.spin, spin_change, turn_owed), after.spin)});
  if (!is_zero(extra_turn))
    bodies->attitude[body].rotation =
        snap4(normalize(compose(small_rotation(scale(extra_turn, turn_owed)), own.rotation)));
  if (!is_zero(velocity_change)) outdate_manifolds(state, body);
}
