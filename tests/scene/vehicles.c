// The keys of vehicles, and the actions on them.
#include "stage.h"

#include <stdio.h>

static const char *with_vehicle(const char *vehicle, const char *actions) {
  static char text[4096];
  (void)snprintf(
      text, sizeof text,
      "{'keel': 1, 'actions': [%s], 'bodies': [{'name': 'car', 'mass': 900, 'vehicle': {%s}}, {'name': 'b'}]}", actions,
      vehicle);
  return text;
}

#define TWO_WHEELS "'wheels': [{'position': [-1, 0, 0]}, {'position': [1, 0, 0]}]"

TEST(every_key_reaches_its_setting) {
  Stage stage = open_stage(with_vehicle(
      "'wheels': [{'position': [1, 2, 3], 'radius': 4, 'width': 5, 'travel': 6, 'steer': true, 'drive': true,"
      " 'tire': {'pressure': 7, 'rim_radius': 2, 'friction': 9, 'load_sensitivity': 0.5, 'cornering': 11},"
      " 'stiffness': 12, 'damping': 13, 'anti_roll': 14, 'inertia': 15, 'drive_share': 16, 'brake_torque': 17,"
      " 'handbrake_torque': 18}],"
      "'engine': {'torque': 1, 'idle_speed': 2, 'max_speed': 3, 'curve': [0, 0, 0, 0, 0, 0, 0.5, 1], 'braking': 0.25},"
      "'gearbox': {'ratios': [3, 2], 'reverse_ratio': 4, 'final_drive': 5, 'shift_time': 6},"
      "'steering': {'max_angle': 1, 'time': 2, 'ackermann': 0.5}, 'axle_lock': 0.25, 'center_lock': 1, 'manual': true,"
      "'anti_lock': false, 'traction_control': false, 'steering_assist': false, 'layers': [1], 'mask': [0, 2]",
      ""));
  KeelWheelDef wheel;
  KeelVehicleDef def;
  assert_ok(keel_vehicle_get_wheel_defs(stage.world, body_of(&stage, "car"), &wheel, 1, NULL));
  assert_ok(keel_vehicle_get_def(stage.world, body_of(&stage, "car"), &def));
  const float numbers[] = {wheel.position.x,  wheel.position.y,   wheel.position.z,      wheel.radius,    wheel.width,
                           wheel.travel,      wheel.stiffness,    wheel.damping,         wheel.anti_roll, wheel.inertia,
                           wheel.drive_share, wheel.brake_torque, wheel.handbrake_torque};
  assert_memory_equal(numbers, ((float[]){1, 2, 3, 4, 5, 6, 12, 13, 14, 15, 16, 17, 18}), sizeof numbers);
  assert_memory_equal(&wheel.tire, (&(KeelWheelTire){7, 2, 9, 0.5f, 11}), sizeof wheel.tire);
  assert_memory_equal(&def.engine, (&(KeelEngine){1, 2, 3, {0, 0, 0, 0, 0, 0, 0.5f, 1}, 0.25f}), sizeof def.engine);
  assert_memory_equal(&def.gearbox, (&(KeelGearbox){{3, 2}, 2, 4, 5, 6}), sizeof def.gearbox);
  assert_memory_equal(&def.steering, (&(KeelSteering){1, 2, 0.5f}), sizeof def.steering);
  assert_true(wheel.steer && wheel.drive && def.axle_lock == 0.25f && def.center_lock == 1 && def.manual);
  assert_false(def.anti_lock || def.traction_control || def.steering_assist);
  assert_true(def.filter.layers == 2 && def.filter.mask == 5);
  close_stage(&stage);
}

TEST(what_is_left_out_has_its_default_or_suits_the_mass_and_actions_change_it) {
  Stage stage = open_stage(with_vehicle(TWO_WHEELS, "{'body': 'car', 'set_pressure': 1e5, 'set_gear': -1},"
                                                    "{'body': 'car', 'wheel': 1, 'set_pressure': 0}"));
  KeelBody car = body_of(&stage, "car");
  KeelWheelDef wheels[2];
  assert_ok(keel_vehicle_get_wheel_defs(stage.world, car, wheels, 2, NULL));
  assert_true(wheels[1].radius == 0.35f && wheels[1].width == 0.22f && wheels[1].travel == 0.3f);
  assert_true(!wheels[1].steer && !wheels[1].drive && wheels[1].tire.pressure == 220000 &&
              wheels[1].tire.friction == 1);
  assert_close(wheels[1].tire.rim_radius, 0.21, 1e-6);
  assert_close(wheels[1].stiffness, 450 * 9.81 / 0.1, 1e-5);

  play(&stage, 1);
  KeelVehicleState state;
  assert_ok(keel_vehicle_get_state(stage.world, car, &state));
  assert_ok(keel_vehicle_get_wheel_defs(stage.world, car, wheels, 2, NULL));
  assert_true(wheels[0].tire.pressure == 1e5f && wheels[1].tire.pressure == 0 && state.gear == -1);
  close_stage(&stage);
}

TEST(a_mistake_is_named_with_its_path) {
  static const struct {
    const char *vehicle, *action, *message;
  } cases[] = {
      {"", "", "bodies[0].vehicle.wheels: this key is required"},
      {"'wheels': []", "", "bodies[0].vehicle.wheels: must have from 1 to 256 wheels"},
      {"'wheels': [{}]", "", "vehicle.wheels[0].position: this key is required"},
      {"'wheels': [{'position': [0, 0, 0], 'tyre': {}}]", "", "\"tire\""},
      {"'wheels': [{'position': [0, 0, 0], 'tire': {'pressure': -1}}]", "", "wheels[0].tire.pressure: must be from 0"},
      {"'wheels': [{'position': [0, 0, 0], 'tire': {'rim_radius': 1}}]", "",
       "bodies[0].vehicle: wheels[0].tire.rim_radius"},
      {TWO_WHEELS ", 'engine': {'curve': [1]}", "", "vehicle.engine.curve: must have 8 numbers"},
      {TWO_WHEELS ", 'gearbox': {'ratios': [1, 2]}", "", "bodies[0].vehicle: gearbox.ratios must fall"},
      {TWO_WHEELS, "{'body': 'b', 'set_gear': 1}", "actions[0].set_gear: \"b\" is not a vehicle"},
      {TWO_WHEELS, "{'body': 'car', 'set_gear': 6}", "actions[0].set_gear: its top gear is 5"},
      {TWO_WHEELS, "{'body': 'car', 'set_gear': 1.5}", "actions[0].set_gear: must be a whole number"},
      {TWO_WHEELS, "{'body': 'car', 'wheel': 2, 'set_pressure': 1}", "\"wheel\" must be less than 2"},
      {TWO_WHEELS, "{'body': 'car', 'wheel': 1, 'wake': true}", "actions[0].wheel: goes with \"set_pressure\""},
      {TWO_WHEELS, "{'body': 'car', 'drive': {'steer': 2}}", "actions[0].drive.steer: must be from -1 to 1"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelError error;
    KeelScene *scene = parse(with_vehicle(cases[i].vehicle, cases[i].action), &error);
    KeelWorld *world = keel_world_create(NULL, NULL);
    if (scene) assert_null(keel_instance_create(world, scene, &error));
    assert_contains(error.message, cases[i].message);
    keel_world_destroy(world);
    keel_scene_destroy(scene);
  }
}
