// The calls of body.h, shape.h, mass.h, motion.h, rotation.h and force.h.
#include "calls.h"

static KeelBody create_body(Game *game) {
  Input *input = game->input;
  KeelBodyDef def = keel_body_def();
  // Beside another body, so that they meet.
  if (take_flag(input)) keel_body_get_def(game->world, game->body, &def);
  KeelPos offset = take_pos(input);
  def.position = (KeelPos){def.position.x + offset.x, def.position.y + offset.y, def.position.z + offset.z};
  def.type = (KeelBodyType)(take_whole(input, 6) % 4);
  if (take_flag(input)) def.frame = take_frame(game), def.rotation = take_quat(input);
  if (take_flag(input)) def.velocity = take_pos(input), def.angular_velocity = take_vec3(input);
  if (take_flag(input)) spoil_words(input, WORDS(def, drag, gravity_factor));
  return game->body = keel_body_create(game->world, MAYBE(&def));
}

static KeelMaterial take_material(Input *input) {
  KeelMaterial material = keel_material();
  spoil_words(input, &material, sizeof material);
  return material;
}

static KeelShape add_shape(Game *game) {
  Input *input = game->input;
  KeelShapeDef given = keel_shape_def();
  if (take_flag(input)) {
    given.position = take_vec3(input), given.rotation = take_quat(input);
    given.material = take_material(input), given.filter = take_filter(input);
    given.sensor = take_byte(input) % 4 == 1, given.report_contacts = take_flag(input);
    given.sides = (KeelSides)(KEEL_SEEN_BOTH - take_whole(input, 3));
  }
  const KeelShapeDef *def = MAYBE(&given);
  KeelVec3 size = take_sizes(input);
  switch (take_byte(input) % 6) {
  case 0: return keel_body_add_box(game->world, game->body, size, def);
  case 1: return keel_body_add_sphere(game->world, game->body, size.x, def);
  case 2: return keel_body_add_capsule(game->world, game->body, size.x / 2, size.y, def);
  case 3: return keel_body_add_cylinder(game->world, game->body, size.x, size.y, def);
  default: return keel_body_add_asset(game->world, game->body, game->assets[take_byte(input) % ASSETS], size, def);
  }
}

static const KeelBodyState *take_states(Input *input, KeelBodyState *states) {
  for (int i = 0; i < FEW; i++)
    states[i] = (KeelBodyState){take_pos(input), take_quat(input), take_pos(input), take_vec3(input), false};
  return states;
}

static KeelStatus turn(Game *game) {
  KeelQuat rotation = keel_rotation_about(take_vec3(game->input), take_float(game->input));
  rotation = keel_rotation_combine(rotation, keel_rotation_inverse(take_quat(game->input)));
  KeelVec3 position = keel_rotation_apply(rotation, take_vec3(game->input));
  return keel_body_teleport(game->world, game->body, (KeelPos){position.x, position.y, position.z}, rotation);
}

static KeelForceMode take_mode(Input *input) { return (KeelForceMode)take_whole(input, KEEL_VELOCITY_CHANGE + 1); }

static KeelStatus make(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelWorld *world = game->world;
  KeelBody body = game->body;
  switch (choice) {
    CALL_TO_CREATE(create_body(game));
    CALL_TO_CREATE(add_shape(game));
    CALL_FOR_EFFECT((remember(game, create_body(game).value), add_shape(game)));
    CALL((remember(game, body.value), keel_body_destroy(world, body)));
    CALL_FOR_EFFECT(keel_body_exists(world, body));
    CALL(keel_body_get_def(world, body, OUT(KeelBodyDef)));
    CALL(keel_body_get_id(world, body, OUT(uint64_t)));
    CALL(keel_body_get_user_data(world, body, OUT(uint64_t)));
    CALL(keel_body_set_user_data(world, body, take_whole(input, 9)));
    CALL(keel_body_set_type(world, body, (KeelBodyType)take_whole(input, KEEL_STATIC + 1)));
    CALL(keel_body_set_active(world, body, take_flag(input)));
    CALL(keel_body_set_drag(world, body, take_size(input), take_size(input)));
    CALL(keel_body_set_use_gravity(world, body, take_flag(input)));
    CALL(keel_body_set_gravity_factor(world, body, take_float(input)));
    CALL(keel_body_set_gyroscopic(world, body, take_flag(input)));
    CALL(keel_body_set_locks(world, body, (uint32_t)take_whole(input, 64)));
    CALL(keel_body_wake(world, body));
    CALL(keel_body_sleep(world, body));

    CALL(keel_body_get_shapes(world, body, ROOM(KeelShape), OUT(size_t)));
    CALL(keel_shape_destroy(world, take_shape(game)));
    CALL_FOR_EFFECT(keel_shape_exists(world, take_shape(game)));
    CALL(keel_shape_get_info(world, take_shape(game), OUT(KeelShapeInfo)));
    CALL(keel_shape_set_material(world, take_shape(game), take_material(input)));
    CALL(keel_shape_set_filter(world, take_shape(game), take_filter(input)));
    CALL(keel_shape_set_user_data(world, take_shape(game), take_whole(input, 9)));

    CALL(keel_body_get_mass(world, body, OUT(KeelMass)));
    CALL(keel_body_set_mass(world, body, take_size(input)));
    CALL(keel_body_set_center_of_mass(world, body, take_vec3(input)));
    CALL(keel_body_set_inertia(world, body, take_sizes(input), take_quat(input)));
    CALL(keel_body_reset_center_of_mass(world, body));
    CALL(keel_body_reset_mass(world, body));
    CALL(keel_body_reset_center_of_mass(world, body));

    CALL(keel_body_get_state(world, body, OUT(KeelBodyState)));
    CALL(keel_body_get_world_state(world, body, OUT(KeelBodyState)));
    CALL(keel_body_get_point_velocity(world, body, take_pos(input), OUT(KeelVelocity)));
    CALL(keel_body_set_velocity(world, body, take_pos(input)));
    CALL(keel_body_set_angular_velocity(world, body, take_vec3(input)));
    CALL(keel_body_teleport(world, body, take_pos(input), take_quat(input)));
    CALL(turn(game));
    CALL(keel_body_move_to(world, body, take_pos(input), take_quat(input)));
    CALL(keel_bodies_get_states(world, BODIES, MAYBE((KeelBodyState[FEW]){0})));
    CALL(keel_bodies_get_world_states(world, BODIES, MAYBE((KeelBodyState[FEW]){0})));
    CALL(keel_bodies_get_world_poses(world, BODIES, take_size(input) / 4, MAYBE((KeelPose[FEW]){0})));
    CALL(keel_bodies_set_states(world, BODIES, MAYBE(take_states(input, (KeelBodyState[FEW]){0}))));

    CALL(keel_body_add_force(world, body, take_vec3(input), take_mode(input)));
    CALL(keel_body_add_torque(world, body, take_vec3(input), take_mode(input)));
    CALL(keel_body_add_relative_force(world, body, take_vec3(input), take_mode(input)));
    CALL(keel_body_add_relative_torque(world, body, take_vec3(input), take_mode(input)));
    CALL(keel_body_add_force_at(world, body, take_vec3(input), take_pos(input), take_mode(input)));
    CALL(keel_body_add_explosion(
        world, body, (KeelExplosion){take_pos(input), take_float(input), take_size(input), take_float(input)},
        take_mode(input)));
    CALL(keel_bodies_add_forces(world, BODIES, (KeelVec3[FEW]){take_vec3(input), take_vec3(input)}, take_mode(input)));
    CALL(keel_body_get_accumulated(world, body, OUT(KeelVec3), OUT(KeelVec3)));
  default: abort();
  }
}

const Calls body_calls = {make, CALL_COUNT};
