// Placing the copies of bodies that other processes simulate.
//
// For one step a copy has the velocities that take it to its destination, so contacts, wheels and riders see an
// ordinary kinematic body. Then it is given its original's, which are what frames sample and users read: the first are
// differences of rounded positions, and far too rough for that.
#include "frames/sample.h"
#include "world/roles.h"

KeelStatus kl_reserve_goals(KeelWorld *world) {
  if (kl_table_enrich(&world->memory, &world->state.bodies.table)) return KEEL_OK;
  return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for the places of copies");
}

Destination kl_goal_now(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  return (Destination){bodies->center[body],
                       bodies->velocity[body],
                       table_handle(&state->spaces.table, bodies->links[body].space),
                       bodies->attitude[body].rotation,
                       bodies->attitude[body].spin,
                       !body_is_awake(bodies, body)};
}

// Whether the tree of frames lets a body be in a space.
static bool may_move_to(const State *state, uint32_t body, uint32_t space) {
  return space == state->bodies.links[body].space ||
         (!kl_body_carries(state, body, space) &&
          kl_space_depth(state, space) + kl_carried_depth(state, body) <= KEEL_MAX_FRAME_DEPTH);
}

// Returns whether the body is now in the goal's space.
static bool enter_space(KeelWorld *world, uint32_t body, const Destination *goal) {
  const State *state = &world->state;
  uint32_t space = table_find(&state->spaces.table, goal->frame);
  if ((goal->frame && !space) || !may_move_to(state, body, space)) return false;
  if (space != state->bodies.links[body].space) kl_move_to_space(world, body, space);
  return true;
}

static void take_velocities(KeelWorld *world, uint32_t body, KeelPos velocity, Vec3 spin) {
  Bodies *bodies = &world->state.bodies;
  if (bodies->links[body].carried)
    kl_jolt_frame(world, body, pos_sub(velocity, bodies->velocity[body]), sub(spin, bodies->attitude[body].spin));
  bodies->velocity[body] = velocity;
  bodies->attitude[body].spin = spin;
}

bool kl_is_at(const State *state, uint32_t body, const Destination *goal) {
  Destination now = kl_goal_now(state, body);
  return now.asleep == goal->asleep && now.frame == goal->frame &&
         pos_within(pos_sub(goal->center, now.center), 1e-9) && chord(goal->rotation, now.rotation) <= 1e-7f &&
         pos_is_zero(pos_sub(goal->velocity, now.velocity)) && same3(goal->spin, now.spin);
}

void kl_jump_to(KeelWorld *world, uint32_t body, const Destination *goal) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  if (goal->asleep && kl_is_at(state, body, goal)) return;
  kl_frames_before_jump(state, body);
  if (enter_space(world, body, goal)) {
    bodies->center[body] = goal->center;
    bodies->velocity[body] = goal->velocity;
    bodies->attitude[body] = (Attitude){goal->rotation, goal->spin, 0};
  }
  bit_clear(bodies->guided, body);
  bit_clear(bodies->arrived, body);
  kl_admit_body(world, body);
  kl_frames_after_jump(state, body);
  body_set_flag(bodies, body, BODY_RESTLESS, body_is_copy(bodies, body) && !goal->asleep);
  kl_spoil_contacts(world, body, 0);
  kl_wake_neighbors(state, &world->plan, body);
  if (goal->asleep && state->globals.sleep_allowed && !body_is_dynamic(bodies, body))
    kl_put_to_sleep(state, &world->plan, body);
}

Destination kl_goal_earlier(Destination goal, double time) {
  goal.center = pos_snap(pos_sub(goal.center, pos_scale(goal.velocity, time)));
  if (!is_zero(goal.spin))
    goal.rotation = snap4(normalize(compose(kl_rotation_by(scale(goal.spin, (float)-time)), goal.rotation)));
  return goal;
}

// Its velocity may have changed at any time within the step.
static bool is_within_glide(const Bodies *bodies, uint32_t body, const Destination *goal, double time) {
  Vec3 off = pos_between(pos_add(bodies->center[body], pos_scale(goal->velocity, time)), goal->center);
  return length(off) <= KEEL_LONGEST_GLIDE + length(pos_between(bodies->velocity[body], goal->velocity)) * time;
}

void kl_guide(KeelWorld *world, uint32_t body, const Destination *goal) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  double rate = state->globals.rate;
  if (!enter_space(world, body, goal)) return;
  bool mobile = body_is_mobile(bodies, body);
  if (goal->asleep && kl_is_at(state, body, goal)) return;
  if (!mobile || body_is(bodies, body, BODY_FRESH) || !is_within_glide(bodies, body, goal, 1 / rate)) {
    Destination start = mobile ? kl_goal_earlier(*goal, 1 / rate) : *goal;
    kl_jump_to(world, body, &start);
    if (!body_is_awake(bodies, body) || table_handle(&state->spaces.table, bodies->links[body].space) != goal->frame)
      return;
  }
  Quat rotation = bodies->attitude[body].rotation;
  KeelPos velocity = pos_snap(pos_scale(pos_sub(goal->center, bodies->center[body]), rate));
  Vec3 spin = chord(rotation, goal->rotation) > 0
                  ? snap3(scale(kl_rotation_vector(compose(goal->rotation, conjugate(rotation))), (float)rate))
                  : zero3();
  take_velocities(world, body, velocity, spin);
  bodies->destination[body] = *goal;
  bit_set(bodies->guided, body);
  bit_clear(bodies->arrived, body);
  body_set_flag(bodies, body, BODY_TARGETED, false);
  body_set_flag(bodies, body, BODY_RESTLESS, body_is_copy(bodies, body));
  kl_wake(state, &world->plan, body);
  if (!body_is_still(bodies, body)) kl_wake_neighbors(state, &world->plan, body);
}

// As kl_guide, for a place that has come from another process, which prediction may have its own use for.
static void place_copy(KeelWorld *world, uint32_t body, const Destination *goal) {
  const Watcher *predictor = world->watchers[PREDICTOR];
  if (world->state.bodies.identity[body].predicted)
    world->state.bodies.destination[body] = *goal;
  else if (!predictor || !predictor->divert(world, body, goal))
    kl_guide(world, body, goal);
}

void kl_land_copies(KeelWorld *world) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  if (!bodies->table.census.rich) return;
  EACH_BIT (body, bodies->guided, bodies->table.census.rows) {
    const Destination *goal = &bodies->destination[body];
    if (world->replaying && !bit_test(world->cast.items, body)) continue;
    stamp_body(state, body);
    bit_clear(bodies->guided, body);
    // A call may have stopped it since, or taken it elsewhere.
    if (!body_is_awake(bodies, body) || !pos_within(pos_sub(goal->center, bodies->center[body]), 1e-2)) continue;
    bodies->center[body] = goal->center;
    bodies->attitude[body].rotation = goal->rotation;
    take_velocities(world, body, goal->velocity, goal->spin);
    if (goal->asleep && state->globals.sleep_allowed) kl_halt(state, &world->plan, body);
  }
}

static KeelStatus check_place(KeelWorld *world, KeelCopyPlace place) {
  const State *state = &world->state;
  KeelError *error = &world->error;
  uint32_t body, space;
  TRY(nudge_body(world, "body", place.body, &body));
  if (state->bodies.identity[body].role == KEEL_AUTHORITY)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "body is no copy: this world has authority over it");
  TRY(find_space(world, place.frame, &space));
  if (!state->bodies.identity[body].predicted && !may_move_to(state, body, space))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "frame is the body's own, is inside that, or is nested too deep");
  TRY(kl_check_pose(error, place.position, &place.rotation));
  return kl_check_velocities(error, KEEL_KINEMATIC, place.velocity, place.angular_velocity);
}

static Destination goal_of(const Bodies *bodies, const KeelCopyPlace *place) {
  uint32_t body = (uint32_t)place->body.value;
  Destination goal = {.frame = place->frame.value,
                      .rotation = place->rotation,
                      .asleep = place->asleep || !body_is_mobile(bodies, body)};
  KeelStatus checked = kl_check_rotation(NULL, "rotation", &goal.rotation); // which normalises it
  (void)checked;
  goal.center = pos_snap(pos_add(place->position, center_offset(bodies, body, goal.rotation)));
  if (!place->asleep && bodies->settings[body].type != KEEL_STATIC)
    goal.velocity = pos_snap(place->velocity), goal.spin = snap3(place->angular_velocity);
  return goal;
}

KeelStatus keel_world_place_copies(KeelWorld *world, const KeelCopyPlace *places, size_t count) {
  USE_OUR_FLOAT_MODE;
  TRY(edit_world(world));
  if (!count) return KEEL_OK;
  if (!places) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "places is null");
  for (size_t i = 0; i < count; i++)
    if (check_place(world, places[i]) != KEEL_OK) return kl_fail_at(&world->error, i);
  TRY(kl_reserve_goals(world));
  for (size_t i = 0; i < count; i++) {
    Destination goal = goal_of(&world->state.bodies, &places[i]);
    place_copy(world, (uint32_t)places[i].body.value, &goal);
  }
  return KEEL_OK;
}
