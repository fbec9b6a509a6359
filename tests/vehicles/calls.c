// The calls on vehicles: what they refuse, what they read back, and a vehicle's life.
#include "cars.h"
#include "support/heap.h"
#include "support/refusal.h"

#include <string.h>

typedef struct BadValue {
  size_t offset;
  float value;
  const char *word;
} BadValue;

#define IN_WHEEL(field, value) {offsetof(Car, wheels[2].field), value, "wheels[2]." #field}
#define IN_DEF(field, value) {offsetof(Car, def.field), value, #field}

static const BadValue bad_values[] = {
    IN_WHEEL(radius, 0),
    IN_WHEEL(width, NAN),
    IN_WHEEL(travel, -0.1f),
    IN_WHEEL(tire.pressure, KEEL_SUITED),
    IN_WHEEL(tire.rim_radius, 0.36f),
    IN_WHEEL(tire.friction, INFINITY),
    IN_WHEEL(tire.load_sensitivity, 2),
    IN_WHEEL(tire.cornering, 0),
    IN_WHEEL(stiffness, -2),
    IN_WHEEL(damping, NAN),
    IN_WHEEL(anti_roll, -2),
    IN_WHEEL(inertia, INFINITY),
    IN_WHEEL(drive_share, -2),
    IN_WHEEL(brake_torque, NAN),
    IN_WHEEL(handbrake_torque, -2),
    {offsetof(Car, wheels[0].position.y), NAN, "wheels[0].position"},
    IN_DEF(engine.torque, -2),
    IN_DEF(engine.idle_speed, 700),
    IN_DEF(engine.max_speed, 0),
    IN_DEF(engine.braking, 2),
    {offsetof(Car, def.engine.curve[7]), NAN, "engine.curve"},
    {offsetof(Car, def.gearbox.ratios[2]), 3, "gearbox.ratios must fall"},
    {offsetof(Car, def.gearbox.gear_count), 0, "gearbox.gear_count"},
    IN_DEF(gearbox.reverse_ratio, -3),
    IN_DEF(gearbox.final_drive, 0),
    IN_DEF(gearbox.shift_time, -1),
    IN_DEF(steering.max_angle, 2),
    IN_DEF(steering.time, NAN),
    IN_DEF(steering.ackermann, -1),
    IN_DEF(axle_lock, 2),
    IN_DEF(center_lock, -1),
};

TEST(a_bad_setting_is_named_and_changes_nothing) {
  KeelWorld *world = make_road(0.6);
  Car good = usual_car();
  KeelBody bare = place(world, cube(1), vector(10, 1, 0)), body = build_car(world, &good);
  for (size_t i = 0; i < COUNT(bad_values); i++) {
    Car car = usual_car();
    memcpy((char *)&car + bad_values[i].offset, &bad_values[i].value, sizeof(float));
    car.def.wheels = car.wheels, car.def.wheel_count = car.count;
    describe_case("%s", bad_values[i].word);
    assert_refused(world, keel_vehicle_create(world, bare, &car.def), KEEL_INVALID_ARGUMENT, bad_values[i].word);
    assert_refused(world, keel_vehicle_set_def(world, body, &car.def), KEEL_INVALID_ARGUMENT, bad_values[i].word);
  }
  keel_world_destroy(world);
}

TEST(other_bad_calls_are_refused) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody bare = place(world, cube(1), vector(10, 1, 0)), body = build_car(world, &car);
  KeelVehicleDef def = keel_vehicle_def(car.wheels, 4), none = keel_vehicle_def(car.wheels, 0);
  KeelVehicleDef many = keel_vehicle_def(car.wheels, KEEL_MAX_WHEELS + 1), null = keel_vehicle_def(NULL, 4);
  const KeelStatus bad = KEEL_INVALID_ARGUMENT;
  assert_refused(world, keel_vehicle_create(world, body, &def), bad, "already");
  assert_not_created(world, keel_character_create(world, body, NULL, NULL), bad, "vehicle");
  assert_refused(world, keel_vehicle_create(world, bare, NULL), bad, "def");
  assert_refused(world, keel_vehicle_create(world, bare, &none), bad, "wheel_count");
  assert_refused(world, keel_vehicle_create(world, bare, &many), bad, "wheel_count");
  assert_refused(world, keel_vehicle_create(world, bare, &null), bad, "wheels");
  assert_refused(world, keel_vehicle_create(world, (KeelBody){0}, &def), KEEL_INVALID_HANDLE, "body");
  assert_refused(world, keel_vehicle_destroy(world, bare), bad, "not a vehicle");
  assert_refused(world, keel_vehicle_set_pressure(world, body, 4, 1e5f), bad, "wheel");
  assert_refused(world, keel_vehicle_set_pressure(world, body, 0, -1), bad, "pressure");
  assert_refused(world, keel_vehicle_set_gear(world, body, 6), bad, "gear");
  assert_refused(world, keel_vehicle_set_gear(world, body, -2), bad, "gear");
  assert_refused(world, keel_body_set_controls(world, body, (KeelControls){.throttle = NAN}), bad, "throttle");
  assert_refused(world, keel_body_set_controls(world, body, (KeelControls){.brake = -1}), bad, "brake");
  assert_refused(world, keel_body_set_controls(world, body, (KeelControls){.steer = 2}), bad, "steer");
  assert_refused(world, keel_body_set_controls(world, body, (KeelControls){.handbrake = 2}), bad, "handbrake");
  KeelVehicleState state;
  assert_status(keel_vehicle_get_state(world, bare, &state), bad);
  assert_status(keel_vehicle_get_state(world, body, NULL), bad);
  assert_status(keel_vehicle_get_wheels(world, body, NULL, 1, NULL), bad);
  assert_status(keel_vehicle_get_def(NULL, body, &def), bad);
  assert_true(keel_vehicle_exists(world, body) && !keel_vehicle_exists(world, bare) &&
              !keel_vehicle_exists(NULL, body));
  keel_world_destroy(world);
}

TEST(what_is_read_back_builds_the_same_vehicle) {
  KeelWorld *worlds[2] = {make_road(0.6), make_road(0.6)};
  Car car = model_car(3);
  KeelBody first = build_car(worlds[0], &car);
  assert_ok(keel_vehicle_get_def(worlds[0], first, &car.def));
  assert_ok(keel_vehicle_get_wheel_defs(worlds[0], first, car.wheels, MOST_WHEELS, &car.count));
  assert_close(car.wheels[0].stiffness, 24000 * GRAVITY / 8 / 0.1, 1e-5);
  assert_close(car.wheels[0].tire.rim_radius, 0.6 * 0.55, 1e-6);
  KeelBody second = build_car(worlds[1], &car);
  for (int i = 0; i < 2; i++) hold_controls(worlds[i], i ? second : first, (KeelControls){1, 0, 0.3f, 0}, 2 * RATE);
  assert_true(keel_world_hash(worlds[0]) == keel_world_hash(worlds[1]));
  for (int i = 0; i < 2; i++) keel_world_destroy(worlds[i]);
}

TEST(wheels_are_added_and_taken_away_while_it_runs) {
  KeelWorld *world = make_road(0.6);
  Car car = car_of(3000, 0.35, 1.8, 3, 3);
  KeelWheelDef middle[2] = {car.wheels[2], car.wheels[3]};
  memcpy(&car.wheels[2], &car.wheels[4], sizeof middle);
  memcpy(&car.wheels[4], middle, sizeof middle);
  KeelBody body = build_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 0.5f}, 2 * RATE);
  for (size_t count = 4; count <= 6; count += 2) {
    double spin = wheel_of(world, body, 0).spin;
    KeelVehicleDef def = keel_vehicle_def(car.wheels, count);
    assert_ok(keel_vehicle_set_def(world, body, &def));
    assert_true(wheel_of(world, body, 0).spin == spin);
    hold_controls(world, body, (KeelControls){0}, 3 * RATE);
    assert_close(wheel_of(world, body, count - 1).load, 3000 * GRAVITY / (double)count, 0.03);
  }
  assert_ok(keel_vehicle_destroy(world, body));
  run(world, SETTLING);
  assert_near(position_of(world, body).y, 0.25, 0.01);
  keel_world_destroy(world);
}

TEST(wheels_rest_while_the_body_is_not_dynamic_and_active) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody body = park_car(world, &car);
  for (int way = 0; way < 2; way++) {
    assert_ok(way ? keel_body_set_active(world, body, false) : keel_body_set_type(world, body, KEEL_KINEMATIC));
    hold_controls(world, body, (KeelControls){.throttle = 1}, RATE);
    assert_true(total_load_of(world, body) == 0 && speed_of(world, body) == 0);
    assert_ok(way ? keel_body_set_active(world, body, true) : keel_body_set_type(world, body, KEEL_DYNAMIC));
    hold_controls(world, body, (KeelControls){.brake = 1}, 2 * RATE);
    assert_close(total_load_of(world, body), car.mass * GRAVITY, 0.01);
  }
  keel_world_destroy(world);
}

TEST(a_wheel_is_posed_as_it_rolls_and_steers_and_is_drawn) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody body = park_car(world, &car);
  double rolled = wheel_of(world, body, 0).roll_angle;
  for (int step = 0; step < 3 * RATE; step++) {
    double before = wheel_of(world, body, 0).spin;
    hold_controls(world, body, (KeelControls){.throttle = 0.3f, .steer = -0.5f}, 1);
    rolled += (before + wheel_of(world, body, 0).spin) / 2 * DT;
  }
  KeelWheelState wheel = wheel_of(world, body, 0);
  KeelQuat own = compose(turn(AXIS_Y, wheel.steer_angle), turn(AXIS_X, rolled));
  assert_at_most(wheel.steer_angle, -0.3);
  assert_at_most(angle_between(wheel.rotation, compose(rotation_of(world, body), own)), 0.03);

  KeelDrawDef draw = keel_draw_def();
  draw.layers = KEEL_DRAW_CONTACTS;
  KeelLine lines[4];
  size_t count;
  assert_ok(keel_world_draw(world, &draw, lines, COUNT(lines), &count));
  assert_int_equal(count, 4);
  assert_vector_near(lines[0].from, wheel.point, 1e-6);
  assert_vector_near(lines[0].to, add(wheel.point, scale(widen(wheel.force), 0.25 / wheel.resting_load)), 1e-5);
  keel_world_destroy(world);
}

TEST(driving_allocates_nothing) {
  Heap heap = {0};
  KeelWorldDef def = test_world_def();
  def.allocator = heap_allocator(&heap);
  KeelWorld *world = make_world_from(&def);
  make_ground(world);
  Car car = usual_car();
  KeelBody body = park_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 1}, 2 * RATE);
  uint64_t requests = heap.requests;
  hold_controls(world, body, (KeelControls){.throttle = 1, .steer = 1}, 5 * RATE);
  assert_int_equal(heap.requests, requests);
  keel_world_destroy(world);
  assert_heap_settled(&heap);
}

// Whatever it does with them, no reading is ever anything but a number.
TEST(extreme_settings_stay_finite) {
  Dice dice = {2};
  static const float sizes[] = {1e-3f, 0.35f, 1e3f}, strengths[] = {0, KEEL_SUITED, 1, 1e24f};
  static const double masses[] = {1e-6, 1, 2500, 1e12};
  for (int trial = 0; trial < 300; trial++) {
    describe_case("trial %d", trial);
    KeelWorld *world = make_road(0.6);
    Car car = car_of(masses[roll_integer(&dice, 0, 3)], sizes[roll_integer(&dice, 0, 2)], 1.8, 2.8, 2);
    float *settings[] = {&car.wheels[0].stiffness, &car.wheels[0].damping,      &car.wheels[1].anti_roll,
                         &car.wheels[2].inertia,   &car.wheels[3].brake_torque, &car.def.engine.torque};
    for (size_t i = 0; i < COUNT(settings); i++) *settings[i] = strengths[roll_integer(&dice, 0, 3)];
    car.wheels[1].width = sizes[roll_integer(&dice, 0, 2)];
    car.wheels[2].tire.pressure = trial % 2 ? 0 : (float)KEEL_MAX_PRESSURE;
    car.wheels[3].travel = sizes[roll_integer(&dice, 0, 2)];
    car.def.axle_lock = car.def.center_lock = trial % 3 ? 0 : 1;
    KeelBody body = build_car(world, &car);
    assert_ok(keel_body_set_controls(world, body, (KeelControls){1, 0.2f, 1, 0}));
    for (int step = 0; step < 20; step++) {
      KeelStatus status = keel_world_step(world);
      assert_holds(status == KEEL_OK || status == KEEL_DIVERGED);
      KeelWheelState wheel = wheel_of(world, body, (size_t)step % 4);
      assert_holds(isfinite(length(wheel.position) + wheel.load + wheel.spin + wheel.rotation.w + wheel.slip_angle));
      assert_holds(isfinite(running_of(world, body).engine_speed));
    }
    keel_world_destroy(world);
  }
}
