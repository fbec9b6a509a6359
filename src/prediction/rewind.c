// Making bodies as their likenesses have them. A part that a body lacks here, as when its description is still on its
// way, is passed over.
#include "fields/influence.h"
#include "movers/ride.h"
#include "prediction/likeness.h"
#include "world/riders.h"

// Where a likeness is, in this world's terms. Its carrier must be here, with a frame.
static Destination destination_of(KeelWorld *world, const Likeness *likeness) {
  const State *state = &world->state;
  uint32_t space = state->bodies.links[kl_find_id(world, likeness->carrier)].carried;
  const Attitude *attitude = &likeness->body.attitude;
  return (Destination){likeness->center,   likeness->velocity, table_handle(&state->spaces.table, space),
                       attitude->rotation, attitude->spin,     (likeness->traits & TRAIT_ASLEEP) != 0};
}

static KeelBody handle_of(const State *state, uint32_t body) {
  return (KeelBody){table_handle(&state->bodies.table, body)};
}

// This moves the character, so it comes before its pose.
static KeelStatus rewind_seat(KeelWorld *world, uint32_t body, const Likeness *likeness) {
  State *state = &world->state;
  uint32_t character = character_of(state, body);
  uint32_t holder = likeness->traits & TRAIT_SEATED ? kl_find_id(world, likeness->parent) : 0;
  const CharacterPart *part = &likeness->character;
  uint32_t joint = table_find(&state->joints.table, state->characters.seat[character].joint);
  if (!holder) {
    kl_unseat(world, character);
  } else if (!joint || holder != parent_of(state, body) ||
             !same3(state->joints.mounts[joint].position_b, part->seat_position)) {
    KeelSeat seat = {handle_of(state, holder), part->seat_position, part->seat_rotation};
    if (keel_character_sit(world, handle_of(state, body), &seat) == KEEL_OUT_OF_MEMORY) return KEEL_OUT_OF_MEMORY;
  }
  if (state->characters.seat[character].joint) state->characters.seat[character].exit = part->seat_exit;
  kl_set_crouched(world, character, likeness->traits & TRAIT_CROUCHED);
  return KEEL_OK;
}

static void rewind_senses(State *state, uint32_t body, const CharacterPart *part) {
  if (!sense_row(&state->senses, body)) return;
  Gravity gravity;
  Immersion immersion;
  kl_sense_now(state, body, &gravity, &immersion); // for which fluid it is in, since a handle cannot be sent
  state->senses.gravity[body] = (Gravity){part->local_gravity, part->zoned, part->acting_gravity, SENSED};
  state->senses.immersion[body] = (Immersion){part->flow, part->depth, part->stream, part->displaced, immersion.fluid};
}

static void rewind_footing(KeelWorld *world, uint32_t body, const Likeness *likeness) {
  State *state = &world->state;
  const CharacterPart *part = &likeness->character;
  uint32_t character = character_of(state, body), ground = kl_find_id(world, likeness->ground);
  uint32_t shape = ground == body ? 0 : state->bodies.links[ground].first_shape;
  for (uint64_t i = 0; shape && i < likeness->ground_shape; i++) shape = state->shapes.owner[shape].next;
  ground = shape ? body_as_met(state, ground, state->bodies.links[body].space) : 0;
  state->characters.footing[character] =
      (Footing){.ground = handle_of(state, ground).value,
                .shape = table_handle(&state->shapes.table, shape),
                .normal = part->normal,
                .level = part->level,
                .gait = part->gait,
                .resistance = part->resistance,
                .time_in_air = part->time_in_air,
                .time_stalled = part->time_stalled,
                .support = ground || likeness->support == SWIMMING ? (uint8_t)likeness->support : AIRBORNE,
                .crouched = state->characters.footing[character].crouched,
                .righting = likeness->traits & TRAIT_RIGHTING,
                .seasoned = likeness->traits & TRAIT_SEASONED};
  state->characters.intent[character] = (Intent){.crouch = (likeness->traits & TRAIT_WOULD_CROUCH) != 0};
  rewind_senses(state, body, part);
}

static KeelStatus rewind_ride(KeelWorld *world, uint32_t body, const Likeness *likeness) {
  State *state = &world->state;
  uint32_t parent = kl_find_id(world, likeness->parent), character = character_of(state, body);
  if (kl_check_holder(NULL, state, "", parent, body) != KEEL_OK) parent = 0;
  bool seated = state->characters.seat[character].joint;
  bool attached = parent && likeness->traits & TRAIT_ATTACHED && !seated;
  if (!attached && !state->bodies.links[body].rider) return KEEL_OK;
  TRY(kl_reserve_rider(world, body));
  uint32_t rider = kl_add_rider(state, body);
  state->riders.ride[rider].attached = attached;
  state->riders.surge[rider] =
      (Surge){likeness->surge.linear, likeness->surge.angular, (likeness->traits & TRAIT_STEADY) != 0};
  kl_set_parent(state, rider, seated ? parent_of(state, body) : parent);
  if (character && likeness->traits & TRAIT_CHARACTER) rewind_footing(world, body, likeness);
  kl_retire_rider(state, body);
  return KEEL_OK;
}

// A footprint keeps its ground, and all else that the next step works out afresh.
static void rewind_wheel(Wheels *wheels, uint32_t wheel, const WheelPart *part, bool footprints_too) {
  WheelMotion *motion = &wheels->motion[wheel];
  motion->speed = part->speed, motion->angle = clamp(part->angle, (float)(-2 * PI), (float)(2 * PI));
  motion->compression = clamp(part->compression, 0, wheels->fitting[wheel].travel);
  motion->speed_before = part->speed_before, motion->compression_before = part->compression_before;
  motion->axle_transfer = part->axle_transfer, motion->center_transfer = part->center_transfer;
  motion->transfer = part->axle_transfer + part->center_transfer;
  for (int i = 0; footprints_too && i < FOOTPRINTS; i++) {
    Footprint *print = &wheels->footprints[wheel].at[i];
    const PrintPart *sent = &part->prints[i];
    print->normal = sent->normal, print->force = sent->force, print->velocity = sent->velocity;
    print->gap = sent->gap, print->share = sent->share, print->rolls = sent->rolls, print->friction = sent->friction;
    print->shear[0] = sent->shear[0], print->shear[1] = sent->shear[1];
  }
}

static void rewind_vehicle(State *state, uint32_t vehicle, const Likeness *likeness, const Tableau *tableau) {
  const Chassis *chassis = &state->vehicles.chassis[vehicle];
  if (likeness->wheel_count != chassis->wheel_count || likeness->gear > chassis->gearbox.gear_count + 1) return;
  VehiclePart part = likeness->vehicle;
  state->vehicles.running[vehicle] = (Running){part.steer_angle,
                                               part.speed,
                                               part.engine_speed,
                                               part.engine_load,
                                               part.shift_left,
                                               (int32_t)likeness->gear - 1,
                                               (likeness->traits & TRAIT_LANDED) != 0};
  const WheelPart *next = &tableau->wheels.items[likeness->first_wheel];
  EACH_WHEEL (wheel, state, vehicle)
    rewind_wheel(&state->wheels, wheel, next++, !(likeness->traits & TRAIT_NO_FOOTPRINTS));
}

static void rewind_joint(KeelWorld *world, uint32_t body, const JointLikeness *sent) {
  Joints *joints = &world->state.joints;
  EACH_END (end, &world->state, body) {
    uint32_t joint = end_joint(end);
    JointLikeness own = kl_liken_joint(&world->state, end);
    if (own.partner != sent->partner || own.digest != sent->digest || !joint_acts(joints, joint)) continue;
    Load *load = &joints->load[joint];
    load->force = sent->load.force, load->torque = sent->load.torque, load->winding = sent->load.winding;
    load->stress = sent->load.stress, load->stiffness = sent->load.stiffness;
    for (int i = 0; i < KEEL_MEASURE_COUNT; i++) joints->rule_forces[joint].of[i] = sent->load.rule_forces[i];
    joints->tie[joint].hardness = (uint8_t)sent->hardness;
    world->plan.valid = false;
  }
}

static void rewind_frame(State *state, uint32_t space, const Likeness *likeness) {
  Spaces *spaces = &state->spaces;
  Ambience sent = likeness->frame.ambience, *own = &spaces->ambience[space];
  bool physical = space_is_physical(state, space);
  *own =
      (Ambience){physical ? sent.gravity : own->gravity, sent.acceleration, sent.spin, sent.spin_rate, own->physical};
  spaces->velocity[space] = likeness->frame_velocity;
  bit_set(spaces->lively, space);
  if (!physical) return;
  spaces->jolt[space] = likeness->frame.jolt;
  spaces->push[space] = likeness->frame.push;
  spaces->tremor[space] = likeness->frame.tremor;
}

static KeelStatus rewind_pose(KeelWorld *world, uint32_t body, const Likeness *likeness, const Tableau *tableau) {
  (void)tableau;
  kl_set_active(world, body, true); // the server sends no other, so it can only have diverged here
  if (character_of(&world->state, body)) TRY(rewind_seat(world, body, likeness));
  TRY(keel_body_set_controls(world, handle_of(&world->state, body), likeness->body.controls));
  Destination place = destination_of(world, likeness);
  kl_jump_to(world, body, &place);
  return KEEL_OK;
}

static KeelStatus rewind_sleep(KeelWorld *world, uint32_t body, const Likeness *likeness, const Tableau *tableau) {
  (void)tableau;
  if (likeness->traits & TRAIT_ASLEEP && world->state.globals.sleep_allowed)
    kl_put_to_sleep(&world->state, &world->plan, body);
  return KEEL_OK;
}

// An island sleeps whole, and may here have taken in a body that is to be awake.
static KeelStatus rewind_motion(KeelWorld *world, uint32_t body, const Likeness *likeness, const Tableau *tableau) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  const BodyPart *part = &likeness->body;
  if (!(likeness->traits & TRAIT_ASLEEP)) kl_wake(state, &world->plan, body);
  if (body_is_awake(bodies, body)) {
    bodies->velocity[body] = kl_unlocked_velocity(bodies, body, likeness->velocity);
    bodies->attitude[body].spin = part->attitude.spin;
    bodies->attitude[body].rest_time = part->attitude.rest_time;
  }
  if (body_is_dynamic(bodies, body)) {
    bodies->field[body] = part->field;
    if (body_is_awake(bodies, body))
      bodies->pending[body] = (Pending){part->sudden_velocity, part->sudden_spin,
                                        .any = !is_zero(part->sudden_velocity) || !is_zero(part->sudden_spin)};
  }
  if (bodies->links[body].carried && likeness->traits & TRAIT_CARRIER)
    rewind_frame(state, bodies->links[body].carried, likeness);
  if (vehicle_of(state, body)) rewind_vehicle(state, vehicle_of(state, body), likeness, tableau);
  for (uint32_t i = 0; i < likeness->joint_count; i++)
    rewind_joint(world, body, &tableau->joints.items[likeness->first_joint + i]);
  return KEEL_OK;
}

// A rider's trail is its parent's motion, so every body must have its own first.
static KeelStatus rewind_trail(KeelWorld *world, uint32_t body, const Likeness *likeness, const Tableau *tableau) {
  (void)tableau;
  return rewind_ride(world, body, likeness);
}

KeelStatus kl_rewind(KeelWorld *world, const Tableau *tableau) {
  static KeelStatus (*const passes[])(KeelWorld *, uint32_t, const Likeness *,
                                      const Tableau *) = {rewind_pose, rewind_sleep, rewind_motion, rewind_trail};
  for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
    for (uint32_t i = 0; i < tableau->likenesses.count; i++) {
      const Likeness *likeness = &tableau->likenesses.items[i];
      TRY(passes[pass](world, kl_find_id(world, likeness->id), likeness, tableau));
    }
  }
  return KEEL_OK;
}
