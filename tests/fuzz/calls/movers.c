// The calls of character.h, rider.h, vehicle.h and drive.h.
#include "calls.h"

static const KeelCharacterDef *take_character(Input *input, KeelCharacterDef *def) {
  *def = keel_character_def();
  spoil_words(input, def, sizeof *def);
  return def;
}

static KeelStatus sit(Game *game) {
  KeelSeat seat = keel_seat(take_body(game));
  spoil_words(game->input, WORDS(seat, position, rotation));
  return keel_character_sit(game->world, game->body, MAYBE(&seat));
}

static KeelStatus set_movement_parent(Game *game) {
  KeelMovementParentDef def = keel_movement_parent_def();
  def.inherit = (KeelInherit)take_whole(game->input, KEEL_INHERIT_NOTHING + 1);
  return keel_body_set_movement_parent(game->world, game->body, take_byte(game->input) % 4 == 3 ? NULL : &def);
}

typedef KeelStatus VehicleCall(KeelWorld *world, KeelBody body, const KeelVehicleDef *def);

static KeelStatus give_wheels(Game *game, VehicleCall *call, size_t count) {
  Input *input = game->input;
  KeelWheelDef wheels[FEW];
  for (int i = 0; i < FEW; i++) {
    wheels[i] = keel_wheel_def((KeelVec3){i % 2 ? 1.0f : -1.0f, -0.5f, i / 2 ? 1.0f : -1.0f});
    wheels[i].steer = take_flag(input), wheels[i].drive = take_flag(input);
  }
  KeelVehicleDef def = keel_vehicle_def(MAYBE(wheels), count);
  uint8_t choices = take_byte(input);
  if (choices & 1) spoil_words(input, WORDS(wheels[0], position, travel));
  if (choices & 2) spoil_words(input, WORDS(wheels[0], tire, handbrake_torque));
  if (choices & 4) spoil_words(input, WORDS(def, engine, center_lock));
  def.manual = choices & 8, def.anti_lock = choices & 16, def.traction_control = choices & 32;
  def.steering_assist = choices & 64;
  return call(game->world, game->body, MAYBE(&def));
}

static KeelControls take_controls(Input *input) {
  return (KeelControls){take_float(input) / 7, take_size(input) / 16, take_float(input) / 7, take_flag(input)};
}

static KeelStatus make(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelWorld *world = game->world;
  KeelBody body = game->body;
  switch (choice) {
    CALL_TO_CREATE(keel_character_create(world, body, MAYBE(take_character(input, &(KeelCharacterDef){0})), NULL));
    CALL(keel_character_destroy(world, body));
    CALL_FOR_EFFECT(keel_character_exists(world, body));
    CALL(keel_character_set_def(world, body, MAYBE(take_character(input, &(KeelCharacterDef){0}))));
    CALL(keel_character_get_def(world, body, OUT(KeelCharacterDef)));
    CALL(keel_character_walk(world, body, take_vec3(input)));
    CALL(keel_character_jump(world, body, take_size(input)));
    CALL(keel_character_crouch(world, body, take_flag(input)));
    CALL(keel_character_face(world, body, take_vec3(input)));
    CALL(sit(game));
    CALL(keel_character_leave_seat(world, body, MAYBE((KeelVec3[]){take_vec3(input)})));
    CALL(keel_character_get_state(world, body, OUT(KeelCharacterState)));

    CALL(set_movement_parent(game));
    CALL(keel_body_ride(world, take_body(game), body));
    CALL(keel_body_get_riding(world, body, OUT(KeelRiding)));

    CALL(give_wheels(game, keel_vehicle_create, room));
    CALL(give_wheels(game, keel_vehicle_set_def, room));
    CALL(keel_vehicle_destroy(world, body));
    CALL_FOR_EFFECT(keel_vehicle_exists(world, body));
    CALL(keel_vehicle_get_def(world, body, OUT(KeelVehicleDef)));
    CALL(keel_vehicle_get_wheel_defs(world, body, ROOM(KeelWheelDef), OUT(size_t)));
    CALL(keel_vehicle_set_pressure(world, body, take_whole(input, FEW), take_size(input)));
    CALL(keel_vehicle_set_gear(world, body, (int32_t)(take_whole(input, 8) - 1)));
    CALL(keel_vehicle_get_state(world, body, OUT(KeelVehicleState)));
    CALL(keel_vehicle_get_wheels(world, body, ROOM(KeelWheelState), OUT(size_t)));
    CALL(keel_body_set_controls(world, body, take_controls(input)));
    CALL(keel_body_get_controls(world, body, OUT(KeelControls)));
  default: abort();
  }
}

const Calls mover_calls = {make, CALL_COUNT};
