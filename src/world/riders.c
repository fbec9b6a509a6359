// Riders and characters in the step.
#include "world/riders.h"

#include "fields/influence.h"
#include "movers/walker.h"

enum { CHARACTERS_PER_BLOCK = 16, CHARACTERS_PER_WORKER = 40 };

// A dynamic parent that is coming to rest must be able to sleep, and its riders with it.
static void wake_with_parent(KeelWorld *world, uint32_t rider, uint32_t parent) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body;
  if (!body_is_awake(bodies, body)) {
    // It lost what the parent had lent it when it fell asleep.
    state->riders.trail[rider].velocity = (KeelPos){0};
    state->riders.trail[rider].spin = zero3();
  }
  bool resting = body_is_dynamic(bodies, parent) && bodies->attitude[parent].rest_time > 0;
  if (kl_follow_parent(state, rider) || (!resting && !motion_is_still(kl_trailed_motion(state, rider))))
    kl_wake(state, &world->plan, body);
}

// A physical frame that has yet to move knows nothing of its thrust, and its spin alone might lay the crew flat.
static Quat first_turn(const Walker *walker) {
  State *state = walker->state;
  Vec3 *acceleration = &state->spaces.ambience[walker->space].acceleration, sampled = *acceleration;
  if (space_is_physical(state, walker->space) && is_zero(sampled)) {
    uint32_t carrier = state->spaces.space[walker->space].carrier;
    Vec3 thrust = scale(state->bodies.pending[carrier].spread_velocity, 1 / step_time(state));
    *acceleration = unrotate(state->bodies.attitude[carrier].rotation, thrust);
  }
  Quat turn = kl_righting_turn(walker, (float)(2 * PI));
  *acceleration = sampled;
  return turn;
}

// Before its first step a character has felt nothing. So it is shown its field, and stood up on its feet at once.
static void stand_up(KeelWorld *world, uint32_t character) {
  Bodies *bodies = &world->state.bodies;
  Walker walker = walker_of(&world->state, NULL, character);
  Field untouched = bodies->field[walker.body];
  if (senses_are_used(&world->state.senses)) kl_sense_gravity(&world->state, &world->atlas, walker.body);
  world->kernels->apply_fields(&world->state, &walker.body, 1);
  Quat turn = first_turn(&walker), *rotation = &bodies->attitude[walker.body].rotation;
  untouched.acceleration = bodies->field[walker.body].acceleration;
  bodies->field[walker.body] = untouched;
  if (is_zero(xyz(turn))) return;
  KeelPos feet = pos_sub(bodies->center[walker.body], center_offset(bodies, walker.body, *rotation));
  *rotation = snap4(normalize(compose(turn, *rotation)));
  bodies->center[walker.body] = pos_snap(pos_add(feet, center_offset(bodies, walker.body, *rotation)));
}

static void ready_character(KeelWorld *world, uint32_t character) {
  State *state = &world->state;
  Characters *all = &state->characters;
  if (!table_find(&state->joints.table, all->seat[character].joint)) kl_unseat(world, character);
  if (!character_is_afoot(state, character)) return;
  if (!all->footing[character].seasoned) stand_up(world, character);
  Walker walker = walker_of(state, NULL, character);
  kl_take_off(&walker);
  state->bodies.attitude[walker.body].spin = zero3();
}

static void lose_ground(State *state, uint32_t character) {
  Footing *footing = &state->characters.footing[character];
  *footing = (Footing){.crouched = footing->crouched, .seasoned = footing->seasoned};
  uint32_t rider = state->bodies.links[state->characters.physique[character].body].rider;
  if (!state->riders.ride[rider].attached) kl_set_parent(state, rider, 0);
}

// Nothing wakes a kinematic or inactive character when its ground moves, so it would be handed all of that on its
// return.
static bool is_benched(const State *state, Ride ride) {
  const Bodies *bodies = &state->bodies;
  return ride.character && !state->characters.seat[ride.character].joint &&
         !(body_is_dynamic(bodies, ride.body) && body_is(bodies, ride.body, BODY_ACTIVE));
}

// A step that runs out of memory must leave velocities as they were, but the forecast must know of the change.
static void hold_back(State *state, uint32_t rider, Motion before) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body;
  KeelPos velocity = pos_sub(bodies->velocity[body], before.velocity);
  Vec3 spin = sub(bodies->attitude[body].spin, before.spin);
  if ((pos_is_zero(velocity) && is_zero(spin)) || !body_is_awake(bodies, body)) return;
  Handout *handout = &state->riders.handout[rider];
  *handout = (Handout){pos_add(handout->velocity, velocity), add(handout->spin, spin), true};
  Pending *pending = &bodies->pending[body];
  pending->sudden_velocity = add(pending->sudden_velocity, pos_narrow(velocity));
  pending->sudden_spin = add(pending->sudden_spin, spin);
  pending->any = true;
  bodies->velocity[body] = before.velocity;
  bodies->attitude[body].spin = before.spin;
}

static void hand_out(State *state, uint32_t rider) {
  Bodies *bodies = &state->bodies;
  uint32_t body = state->riders.ride[rider].body;
  Handout handout = state->riders.handout[rider];
  Pending *pending = &bodies->pending[body];
  state->riders.handout[rider] = (Handout){0};
  if (!pending->any) return; // it has been stopped since
  pending->sudden_velocity = sub(pending->sudden_velocity, pos_narrow(handout.velocity));
  pending->sudden_spin = sub(pending->sudden_spin, handout.spin);
  bodies->velocity[body] = pos_snap(pos_add(bodies->velocity[body], handout.velocity));
  bodies->attitude[body].spin = snap3(add(bodies->attitude[body].spin, handout.spin));
}

// What holds its parent, and who sits there, may have changed since its pairs were found.
static void spare_holders(KeelWorld *world, uint32_t body) {
  const State *state = &world->state;
  if (state->bodies.identity[body].type != KEEL_KINEMATIC) return;
  EACH_EDGE (edge, state, body) {
    if (!is_fixture_of(state, body, edge_partner(&state->contacts, edge))) continue;
    kl_refilter_contacts(world, body, 0);
    return;
  }
}

void kl_ready_riders(KeelWorld *world) {
  State *state = &world->state;
  EACH_ROW (rider, &state->riders.table) {
    if (body_is_copy(&state->bodies, state->riders.ride[rider].body) || sits_out(world, state->riders.ride[rider].body))
      continue;
    if (is_benched(state, state->riders.ride[rider])) lose_ground(state, state->riders.ride[rider].character);
    Ride ride = state->riders.ride[rider];
    uint32_t parent = parent_of(state, ride.body);
    if (!parent && (ride.parent || ride.attached)) {
      state->riders.ride[rider].attached = false;
      kl_set_parent(state, rider, 0);
      kl_retire_rider(state, ride.body);
      if (!ride.character) continue;
    }
    // Whatever moves a character's ground or seat also wakes it, through its contact or its joint.
    if (!ride.attached && !body_is_awake(&state->bodies, ride.body)) continue;
    Motion before = center_motion(&state->bodies, ride.body);
    if (parent && ride.attached)
      wake_with_parent(world, rider, parent);
    else if (parent)
      kl_follow_parent(state, rider);
    if (ride.character)
      ready_character(world, ride.character);
    else if (body_is_awake(&state->bodies, ride.body))
      spare_holders(world, ride.body);
    hold_back(state, rider, before);
  }
}

static bool is_plain_rider_awake(const State *state, uint32_t rider) {
  const Ride *ride = &state->riders.ride[rider];
  return !ride->character && body_is_awake(&state->bodies, ride->body) && !body_is_copy(&state->bodies, ride->body);
}

static void footholds_job(void *data, Worker *worker) {
  KeelWorld *world = data;
  State *state = &world->state;
  EACH_SHARE (span, worker, state->characters.table.census.rows, CHARACTERS_PER_BLOCK) {
    for (uint32_t character = span.begin; character < span.end; character++) {
      state->characters.stride[character].active = character_is_afoot(state, character);
      if (!state->characters.stride[character].active) continue;
      Walker walker = walker_of(state, &world->broad.forest, character);
      kl_take_footholds(&walker);
    }
  }
}

static void landing_job(void *data, Worker *worker) {
  KeelWorld *world = data;
  State *state = &world->state;
  EACH_SHARE (span, worker, state->characters.table.census.rows, CHARACTERS_PER_BLOCK) {
    for (uint32_t character = span.begin; character < span.end; character++) {
      Stride *stride = &state->characters.stride[character];
      stride->active &= state->bodies.attitude[state->characters.physique[character].body].rest_time != DIVERGED;
      if (!stride->active) continue;
      Walker walker = walker_of(state, &world->broad.forest, character);
      kl_land(&walker);
    }
  }
}

static void share_characters(KeelWorld *world, TeamJob *job) {
  uint32_t count = world->state.characters.table.census.live;
  if (!count) return;
  uint32_t work = count < world->plan.dynamic_bodies ? count : world->plan.dynamic_bodies;
  kl_team_run(&world->team, team_workers(&world->team, work, CHARACTERS_PER_WORKER), job, world);
}

void kl_start_riders(KeelWorld *world) {
  EACH_ROW (rider, &world->state.riders.table)
    if (world->state.riders.handout[rider].any) hand_out(&world->state, rider);
  share_characters(world, footholds_job);
  EACH_ROW (rider, &world->state.riders.table)
    if (is_plain_rider_awake(&world->state, rider)) kl_start_ride(&world->state, rider);
}

static void commit(KeelWorld *world, uint32_t character) {
  State *state = &world->state;
  const Stride *stride = &state->characters.stride[character];
  uint32_t body = state->characters.physique[character].body;
  state->bodies.center[body] = pos_snap(stride->center);
  state->bodies.velocity[body] = pos_snap(stride->velocity);
  state->bodies.attitude[body].rotation = stride->rotation;
  if (!is_zero(stride->shove)) {
    Walker walker = walker_of(state, NULL, character);
    kl_shove_ground(&walker, stride->shoved, stride->shove_point, stride->shove);
  }
  if (stride->stands_up) kl_set_crouched(world, character, false);
}

// A rider that sleeps, sits or is not dynamic has not been carried, and must not be handed that step later.
static void catch_up(State *state, uint32_t rider) {
  const Ride *ride = &state->riders.ride[rider];
  if (ride->character && !state->characters.stride[ride->character].active &&
      (ride->attached || body_is_awake(&state->bodies, ride->body)))
    kl_set_parent(state, rider, parent_of(state, ride->body));
}

void kl_finish_riders(KeelWorld *world) {
  State *state = &world->state;
  EACH_ROW (rider, &state->riders.table) {
    if (!is_plain_rider_awake(state, rider))
      catch_up(state, rider);
    else if (state->bodies.attitude[state->riders.ride[rider].body].rest_time != DIVERGED)
      kl_finish_ride(state, rider);
  }
  share_characters(world, landing_job);
  EACH_ROW (character, &state->characters.table) {
    if (state->characters.stride[character].active) commit(world, character);
    Intent *intent = &state->characters.intent[character];
    *intent = (Intent){.crouch = intent->crouch};
  }
}

void kl_move_rider(State *state, uint32_t body, Quat turn) {
  uint32_t rider = state->bodies.links[body].rider, character = character_of(state, body);
  if (!rider) return;
  kl_set_parent(state, rider, parent_of(state, body));
  state->riders.surge[rider] = (Surge){0};
  if (!character) return;
  Footing *footing = &state->characters.footing[character];
  uint32_t ground = body_behind(state, table_find(&state->bodies.table, footing->ground));
  footing->ground = table_handle(&state->bodies.table, body_as_met(state, ground, state->bodies.links[body].space));
  Vec3 *vectors[] = {&footing->normal, &footing->gait, &footing->resistance, &state->characters.intent[character].walk};
  for (size_t i = 0; i < COUNT_OF(vectors); i++) *vectors[i] = snap3(rotate(turn, *vectors[i]));
}

void kl_bring_along(State *state, uint32_t body) {
  if (body_is_carried(state, body) && !body_is_copy(&state->bodies, body))
    kl_follow_parent(state, state->bodies.links[body].rider);
}

void kl_uproot(KeelWorld *world, uint32_t body, KeelPos center) {
  State *state = &world->state;
  kl_bring_along(state, body);
  uint32_t character = character_of(state, body);
  float radius = state->characters.physique[character].def.radius;
  if (!character || length(pos_between(state->bodies.center[body], center)) < radius) return;
  kl_unseat(world, character);
  lose_ground(state, character);
}
