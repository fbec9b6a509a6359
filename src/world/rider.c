// Marking movement parents, and attaching riders to them.
#include "movers/ride.h"
#include "world/riders.h"

KeelMovementParentDef keel_movement_parent_def(void) { return (KeelMovementParentDef){KEEL_INHERIT_POINT}; }

KeelStatus kl_reserve_rider(KeelWorld *world, uint32_t body) {
  if (world->state.bodies.links[body].rider) return KEEL_OK;
  return kl_reserve_rows(world, &world->state.riders.table, 1, "riders");
}

uint32_t kl_add_rider(State *state, uint32_t body) {
  uint32_t *rider = &state->bodies.links[body].rider;
  if (!*rider) *rider = kl_table_add(&state->riders.table);
  state->riders.ride[*rider].body = body;
  return *rider;
}

void kl_retire_rider(State *state, uint32_t body) {
  uint32_t *rider = &state->bodies.links[body].rider;
  if (!*rider || state->riders.ride[*rider].character || state->riders.ride[*rider].attached) return;
  kl_table_remove(&state->riders.table, *rider);
  *rider = 0;
  stamp_body(state, body);                  // it may be asleep
  kl_update_response(&state->bodies, body); // it may tumble again
}

// Or 0.
static uint32_t attached_parent(const State *state, uint32_t body) {
  return state->riders.ride[state->bodies.links[body].rider].attached ? parent_of(state, body) : 0;
}

KeelStatus kl_check_holder(KeelError *error, const State *state, const char *name, uint32_t holder, uint32_t body) {
  for (int depth = 0; holder; holder = holder_of(state, holder), depth++) {
    if (holder == body)
      return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is the body itself, or is carried by it as one of its riders",
                     name);
    if (depth == KEEL_MAX_RIDE_DEPTH)
      return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is already a rider %d deep, which is the limit", name,
                     KEEL_MAX_RIDE_DEPTH);
  }
  return KEEL_OK;
}

// See is_fixture_of.
static void refilter_rider(KeelWorld *world, uint32_t body) {
  if (world->state.bodies.identity[body].type == KEEL_KINEMATIC) kl_refilter_contacts(world, body, 0);
}

static void detach(KeelWorld *world, uint32_t body) {
  State *state = &world->state;
  if (!attached_parent(state, body)) return;
  bit_set(state->bodies.touched, body);
  kl_follow_parent(state, state->bodies.links[body].rider);
  kl_leave_parent(state, state->bodies.links[body].rider);
  kl_retire_rider(state, body);
  kl_wake(state, &world->plan, body);
  refilter_rider(world, body);
}

KeelStatus keel_body_set_movement_parent(KeelWorld *world, KeelBody handle, const KeelMovementParentDef *def) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  if (def && (unsigned)def->inherit > KEEL_INHERIT_NOTHING)
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "inherit is %d, which is not a KeelInherit",
                   (int)def->inherit);
  State *state = &world->state;
  if (!def && state->bodies.links[body].bequest)
    for (uint32_t rider = 1; rider < state->riders.table.census.rows; rider++)
      if (state->riders.ride[rider].parent == handle.value) detach(world, state->riders.ride[rider].body);
  state->bodies.links[body].bequest = def ? 1 + def->inherit : 0;
  return KEEL_OK;
}

static KeelStatus check_ride(KeelWorld *world, uint32_t body, uint32_t parent) {
  const State *state = &world->state;
  KeelError *error = &world->error;
  if (!state->bodies.links[parent].bequest)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "parent has not been marked as a movement parent");
  if (state->bodies.settings[body].type == KEEL_STATIC)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "body is static, and so cannot ride; make it kinematic");
  if (state->characters.seat[character_of(state, body)].joint)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "body is a character in a seat, which it must leave first");
  if (kl_body_moves_space(state, body, state->bodies.links[parent].space))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "parent is inside the body's own frame, or a rider's");
  return kl_check_holder(error, state, "parent", parent, body);
}

KeelStatus keel_body_ride(KeelWorld *world, KeelBody handle, KeelBody parent_handle) {
  USE_OUR_FLOAT_MODE;
  uint32_t body, parent;
  TRY(edit_body(world, handle, &body));
  State *state = &world->state;
  if (!parent_handle.value) {
    detach(world, body);
    return KEEL_OK;
  }
  TRY(edit_named_body(world, "parent", parent_handle, &parent));
  if (parent == attached_parent(state, body)) return KEEL_OK;
  TRY(check_ride(world, body, parent));
  TRY(kl_reserve_rider(world, body));
  uint32_t rider = kl_add_rider(state, body);
  state->riders.ride[rider].attached = true;
  kl_set_parent(state, rider, parent);
  kl_wake(state, &world->plan, body);
  kl_match_parent(state, rider);
  refilter_rider(world, body);
  return KEEL_OK;
}

KeelStatus keel_body_get_riding(const KeelWorld *world, KeelBody handle, KeelRiding *riding) {
  uint32_t body;
  TRY(read_body(world, handle, riding, &body));
  const State *state = &world->state;
  uint32_t bequest = state->bodies.links[body].bequest;
  *riding = (KeelRiding){{table_handle(&state->bodies.table, parent_of(state, body))},
                         attached_parent(state, body),
                         bequest,
                         {bequest ? bequest - 1 : KEEL_INHERIT_POINT}};
  return KEEL_OK;
}
