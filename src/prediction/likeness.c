// Taking a body's likeness.
#include "prediction/likeness.h"

static uint64_t id_of(const State *state, uint32_t body) { return state->bodies.identity[body_behind(state, body)].id; }

static uint64_t trait_if(bool holds, Trait trait) { return holds ? trait : 0; }

static void liken_character(const State *state, uint32_t body, Likeness *likeness) {
  uint32_t character = character_of(state, body), senses = sense_row(&state->senses, body);
  const Footing *footing = &state->characters.footing[character];
  const Gravity *gravity = &state->senses.gravity[senses];
  const Immersion *immersion = &state->senses.immersion[senses];
  const Seat *seat = &state->characters.seat[character];
  uint32_t joint = table_find(&state->joints.table, seat->joint);
  likeness->traits |= TRAIT_CHARACTER | trait_if(joint, TRAIT_SEATED) | trait_if(footing->crouched, TRAIT_CROUCHED) |
                      trait_if(state->characters.intent[character].crouch, TRAIT_WOULD_CROUCH) |
                      trait_if(footing->righting, TRAIT_RIGHTING) | trait_if(footing->seasoned, TRAIT_SEASONED);
  likeness->support = footing->support;
  likeness->ground = id_of(state, table_find(&state->bodies.table, footing->ground));
  likeness->character = (CharacterPart){.normal = footing->normal,
                                        .gait = footing->gait,
                                        .resistance = footing->resistance,
                                        .level = footing->level,
                                        .time_in_air = footing->time_in_air,
                                        .time_stalled = footing->time_stalled,
                                        .local_gravity = gravity->local,
                                        .acting_gravity = gravity->acting,
                                        .zoned = gravity->zoned,
                                        .flow = immersion->flow,
                                        .stream = immersion->stream,
                                        .depth = immersion->depth,
                                        .displaced = immersion->displaced};
  if (!joint) return;
  likeness->character.seat_position = state->joints.mounts[joint].position_b;
  likeness->character.seat_rotation = state->joints.mounts[joint].rotation[1];
  likeness->character.seat_exit = seat->exit;
}

static void liken_rider(const State *state, uint32_t body, Likeness *likeness) {
  uint32_t rider = state->bodies.links[body].rider;
  const Surge *surge = &state->riders.surge[rider];
  likeness->traits |= TRAIT_RIDER | trait_if(state->riders.ride[rider].attached, TRAIT_ATTACHED) |
                      trait_if(surge->steady, TRAIT_STEADY);
  likeness->parent = id_of(state, parent_of(state, body));
  likeness->surge = (Kick){surge->linear, surge->angular};
  if (character_of(state, body)) liken_character(state, body, likeness);
}

Likeness kl_liken(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Spaces *spaces = &state->spaces;
  const Links *links = &bodies->links[body];
  const Pending *pending = &bodies->pending[body];
  Likeness likeness = {.id = id_of(state, body),
                       .traits = trait_if(!body_is_awake(bodies, body), TRAIT_ASLEEP),
                       .carrier = id_of(state, spaces->space[links->space].carrier),
                       .center = bodies->center[body],
                       .velocity = bodies->velocity[body],
                       .body = {bodies->attitude[body], bodies->field[body], pending->sudden_velocity,
                                pending->sudden_spin, .controls = controls_of(state, body)}};
  if (links->carried) {
    likeness.traits |= TRAIT_CARRIER;
    likeness.frame_velocity = spaces->velocity[links->carried];
    likeness.frame = (CarrierPart){spaces->ambience[links->carried], spaces->jolt[links->carried],
                                   spaces->push[links->carried], spaces->tremor[links->carried]};
  }
  if (links->rider) liken_rider(state, body, &likeness);
  if (vehicle_of(state, body)) {
    Running running = state->vehicles.running[vehicle_of(state, body)];
    likeness.traits |= TRAIT_VEHICLE | trait_if(running.landed, TRAIT_LANDED);
    likeness.gear = (uint32_t)(running.gear + 1);
    likeness.vehicle = (VehiclePart){running.steer_angle, running.speed, running.engine_speed, running.engine_load,
                                     running.shift_left};
  }
  return likeness;
}

static WheelPart liken_wheel(const Wheels *wheels, uint32_t wheel) {
  const WheelMotion *motion = &wheels->motion[wheel];
  WheelPart part = {motion->speed,
                    motion->speed_before,
                    motion->compression,
                    motion->compression_before,
                    motion->angle,
                    motion->axle_transfer,
                    .center_transfer = motion->center_transfer};
  for (int i = 0; i < FOOTPRINTS; i++) {
    const Footprint *print = &wheels->footprints[wheel].at[i];
    part.prints[i] = (PrintPart){print->normal, print->force,   print->velocity,
                                 print->gap,    print->share,   {print->shear[0], print->shear[1]},
                                 print->rolls,  print->friction};
  }
  return part;
}

JointLikeness kl_liken_joint(const State *state, uint32_t end) {
  const Joints *joints = &state->joints;
  uint32_t joint = end_joint(end);
  const Load *load = &joints->load[joint];
  uint64_t digest = kl_hash_bytes(&joints->mounts[joint], sizeof(Mounts), joints->tie[joint].type);
  JointLikeness likeness = {id_of(state, end_partner(joints, end)),
                            digest & 0x3fff,
                            joints->tie[joint].hardness,
                            {load->force, load->torque, load->stress, load->stiffness, .winding = load->winding}};
  for (int i = 0; i < KEEL_MEASURE_COUNT; i++) likeness.load.rule_forces[i] = joints->rule_forces[joint].of[i];
  return likeness;
}

// Each goes with the first of its bodies that is dynamic.
static void liken_joints(const State *state, uint32_t body, Likeness *likeness, Tableau *tableau) {
  likeness->first_joint = tableau->joints.count;
  EACH_END (end, state, body) {
    bool first = end % 2 == !end_is_dynamic(&state->bodies, state->joints.tie[end_joint(end)].body[0]);
    if (!first || !joint_acts(&state->joints, end_joint(end)) || likeness->joint_count == MOST_JOINTS) continue;
    PUSH(tableau->joints, kl_liken_joint(state, end));
    likeness->joint_count++;
  }
}

bool kl_liken_wholly(KeelWorld *world, uint32_t body, Tableau *tableau) {
  const State *state = &world->state;
  uint32_t vehicle = vehicle_of(state, body), wheel_count = vehicle ? state->vehicles.chassis[vehicle].wheel_count : 0;
  if (!RESERVE(&world->memory, tableau->likenesses, tableau->likenesses.count + 1) ||
      !RESERVE(&world->memory, tableau->wheels, tableau->wheels.count + wheel_count) ||
      !RESERVE(&world->memory, tableau->joints, tableau->joints.count + MOST_JOINTS))
    return false;
  Likeness likeness = kl_liken(state, body);
  likeness.first_wheel = tableau->wheels.count, likeness.wheel_count = wheel_count;
  EACH_WHEEL (wheel, state, vehicle) PUSH(tableau->wheels, liken_wheel(&state->wheels, wheel));
  liken_joints(state, body, &likeness, tableau);
  if (likeness.ground) {
    uint32_t underfoot = table_find(&state->shapes.table, state->characters.footing[character_of(state, body)].shape);
    EACH_SHAPE (shape, state, state->shapes.owner[underfoot].body) {
      if (shape == underfoot) break;
      likeness.ground_shape++;
    }
  }
  PUSH(tableau->likenesses, likeness);
  return true;
}

void kl_release_tableau(Memory *memory, Tableau *tableau) {
  RELEASE(memory, tableau->likenesses);
  RELEASE(memory, tableau->wheels);
  RELEASE(memory, tableau->joints);
  RELEASE(memory, tableau->fares);
}
