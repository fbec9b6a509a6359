// Taking a seat and leaving it. A seat is a fixed joint, so weight, sleep and crossings need nothing of their own.
#include "movers/walker.h"
#include "world/joint.h"
#include "world/riders.h"

KeelSeat keel_seat(KeelBody body) { return (KeelSeat){.body = body, .rotation = identity()}; }

// Of a body's origin, in a character's space.
static Motion origin_motion(const State *state, uint32_t body, uint32_t character) {
  uint32_t space = state->bodies.links[state->characters.physique[character].body].space;
  body = body_as_met(state, body, space);
  return motion_of_origin(&state->bodies, body, motion_seen(state, body, space));
}

static KeelPos point_of(Motion origin, Vec3 position) {
  return pos_add(origin.position, pos_rotate(origin.rotation, pos_from(position)));
}

static KeelStatus check_seat(KeelWorld *world, uint32_t body, KeelSeat *seat, uint32_t *holder) {
  TRY(edit_named_body(world, "the seat's body", seat->body, holder));
  TRY(check_vector(&world->error, "position", seat->position, KEEL_MAX_SIZE));
  TRY(kl_check_rotation(&world->error, "rotation", &seat->rotation));
  const State *state = &world->state;
  TRY(kl_check_holder(&world->error, state, "the seat's body", *holder, body));
  if (kl_body_moves_space(state, body, state->bodies.links[*holder].space))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT,
                   "the seat's body is inside the character's own frame, or a rider's");
  return kl_reserve_joint(world);
}

KeelStatus keel_character_sit(KeelWorld *world, KeelBody handle, const KeelSeat *given) {
  USE_OUR_FLOAT_MODE;
  uint32_t character, holder;
  TRY(kl_edit_character(world, handle, &character));
  if (!given) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "seat is null");
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  uint32_t body = state->characters.physique[character].body, rider = bodies->links[body].rider;
  KeelSeat seat = *given;
  TRY(check_seat(world, body, &seat, &holder));

  bool inside = kl_body_carries(state, holder, bodies->links[body].space);
  uint32_t space = inside ? bodies->links[holder].carried : bodies->links[holder].space;
  TRY(keel_body_set_frame(world, handle, (KeelFrame){table_handle(&state->spaces.table, space)}));
  Seat *own = &state->characters.seat[character];
  uint32_t old_joint = table_find(&state->joints.table, own->joint);
  Motion origin = origin_motion(state, holder, character);
  if (!old_joint || holder != parent_of(state, body))
    own->exit =
        snap3(unrotate(origin.rotation, pos_between(origin.position, origin_motion(state, body, character).position)));
  if (old_joint) kl_remove_joint(world, old_joint);
  own->joint = 0;

  state->characters.footing[character] = (Footing){.crouched = state->characters.footing[character].crouched};
  kl_set_crouched(world, character, true);
  lock_rotation(bodies, body, false);
  state->riders.ride[rider].attached = false;
  kl_write_pose(world, body, point_of(origin, seat.position),
                snap4(normalize(compose(origin.rotation, seat.rotation))));
  kl_set_parent(state, rider, holder);
  kl_match_parent(state, rider);
  KeelJointDef def = keel_joint_def(KEEL_FIXED_JOINT, handle, seat.body);
  def.mount_b = (KeelMount){pos_from(seat.position), seat.rotation};
  own->joint = keel_joint_create(world, &def).value;
  kl_refilter_contacts(world, body, 0); // those with its fellow passengers
  return KEEL_OK;
}

void kl_unseat(KeelWorld *world, uint32_t character) {
  State *state = &world->state;
  uint32_t body = state->characters.physique[character].body;
  uint64_t handle = state->characters.seat[character].joint;
  if (!handle) return;
  if (table_find(&state->joints.table, handle)) kl_remove_joint(world, (uint32_t)handle);
  state->characters.seat[character] = (Seat){0};
  state->characters.footing[character].seasoned = true;
  lock_rotation(&state->bodies, body, true);
  kl_leave_parent(state, state->bodies.links[body].rider);
  state->bodies.attitude[body].spin = zero3();
  body_unplace(&state->bodies, body);
  kl_wake(state, &world->plan, body);
}

KeelStatus keel_character_leave_seat(KeelWorld *world, KeelBody handle, const KeelVec3 *exit) {
  USE_OUR_FLOAT_MODE;
  uint32_t character;
  TRY(kl_edit_character(world, handle, &character));
  if (exit) TRY(check_vector(&world->error, "exit", *exit, KEEL_MAX_SIZE));
  State *state = &world->state;
  Seat seat = state->characters.seat[character];
  uint32_t joint = table_find(&state->joints.table, seat.joint), body = state->characters.physique[character].body;
  if (!joint || !parent_of(state, body)) return KEEL_OK;
  KeelPos feet = point_of(origin_motion(state, parent_of(state, body), character), exit ? *exit : seat.exit);
  kl_bring_along(state, body);
  kl_unseat(world, character);
  Walker walker = walker_of(state, NULL, character);
  Quat upright = compose(kl_righting_turn(&walker, (float)(2 * PI)), state->bodies.attitude[body].rotation);
  kl_write_pose(world, body, feet, snap4(normalize(upright)));
  return KEEL_OK;
}
