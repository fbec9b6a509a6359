// Vehicles at rest: loads, the deflection of tyres, holding on a slope, and sleep.
#include "cars.h"

TEST(the_loads_sum_to_the_weight_under_any_gravity) {
  static const double gravities[] = {GRAVITY, 1.62, 24.8};
  for (int model = 0; model < MODELS; model++) {
    for (size_t i = 0; i < COUNT(gravities); i++) {
      KeelWorld *world = make_road(0.6);
      assert_ok(keel_world_set_gravity(world, vec3(0, -gravities[i], 0)));
      Car car = model_car(model);
      KeelBody body = park_car(world, &car);
      run(world, SETTLING);
      assert_holds(is_asleep(world, body));
      assert_close(total_load_of(world, body), car.mass * gravities[i], 0.01);
      keel_world_destroy(world);
    }
  }
}

TEST(an_uneven_weight_is_shared_by_the_lever_rule_and_the_springs_keep_it_level) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  car.center_of_mass.z = 0.56;
  KeelBody body = park_car(world, &car);
  for (size_t i = 0; i < car.count; i++) {
    KeelWheelState wheel = wheel_of(world, body, i);
    double load = car.mass * GRAVITY / 2 * (i < 2 ? 0.7 : 0.3);
    assert_close(wheel.load, load, 0.02);
    assert_close(wheel.resting_load, load, 1e-4);
    assert_near(wheel.compression, 0.3 / 3, 0.003);
    assert_near(wheel.position.y, 0.35 - wheel.deflection, 1e-4);
  }
  keel_world_destroy(world);
}

TEST(three_wheels_and_eighteen_stand_and_drive) {
  for (int many = 0; many < 2; many++) {
    KeelWorld *world = make_road(0.6);
    Car car = many ? car_of(30000, 0.45, 2.2, 9, 9) : car_of(400, 0.3, 1.6, 2, 2);
    if (!many) car.wheels[0].position.x = 0, car.wheels[1] = car.wheels[--car.count];
    KeelBody body = park_car(world, &car);
    assert_close(total_load_of(world, body), car.mass * GRAVITY, 0.01);
    hold_controls(world, body, (KeelControls){.throttle = 1}, 6 * RATE);
    assert_at_least(velocity_of(world, body).z, 15);
    keel_world_destroy(world);
  }
}

static KeelWheelState stand_truck_tire(double pressure, double load) {
  KeelWorld *world = make_road(0.6);
  Car car = car_of(4 * load / GRAVITY, 0.499, 2.2, 4, 2);
  for (size_t i = 0; i < car.count; i++) {
    car.wheels[i].width = 0.335f;
    car.wheels[i].tire.rim_radius = 0.2858f;
    car.wheels[i].tire.pressure = (float)pressure;
  }
  KeelWheelState wheel = wheel_of(world, park_car(world, &car), 0);
  keel_world_destroy(world);
  return wheel;
}

// A 335/65R22.5 in Project Chrono's tyre files: each one's nominal load, and that over its vertical stiffness.
TEST(a_truck_tire_deflects_as_published) {
  static const struct {
    double pressure, load, deflection;
  } rows[] = {{270e3, 16929, 0.0416}, {414e3, 21674, 0.0383}, {480e3, 24046, 0.0373}, {650e3, 29912, 0.0353}};
  for (size_t i = 0; i < COUNT(rows); i++) {
    describe_case("%g Pa", rows[i].pressure);
    KeelWheelState wheel = stand_truck_tire(rows[i].pressure, rows[i].load);
    assert_close(wheel.deflection, rows[i].deflection, 0.15);
    assert_close(wheel.resting_deflection, wheel.deflection, 0.01);
    assert_false(wheel.on_rim);
  }
}

TEST(a_tire_that_is_let_down_sinks_to_its_rim_and_no_further) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody body = park_car(world, &car);
  double full = wheel_of(world, body, 0).deflection;
  static const float pressures[] = {110000, 10000, 0};
  for (size_t p = 0; p < COUNT(pressures); p++) {
    for (size_t i = 0; i < car.count; i++) assert_ok(keel_vehicle_set_pressure(world, body, i, pressures[p]));
    run(world, 2 * SETTLING);
    KeelWheelState wheel = wheel_of(world, body, 0);
    assert_near(wheel.position.y, p ? 0.6 * 0.35 : 0.35 - 2 * full, 0.001);
    assert_int_equal(wheel.on_rim, p > 0);
    assert_close(total_load_of(world, body), car.mass * GRAVITY, 0.01);
  }
  keel_world_destroy(world);
}

TEST(braked_on_a_slope_it_does_not_creep_at_any_heading) {
  KeelQuat slope = turn(AXIS_X, atan(0.3));
  for (int heading = 0; heading < 8; heading++) {
    KeelWorld *world = make_sleepless_world();
    make_slope(world, slope);
    Car car = turned_car(model_car(heading % MODELS), compose(slope, turn(AXIS_Y, radians(47 * heading))));
    KeelBody body = park_car(world, &car);
    if (heading > 5) hold_controls(world, body, (KeelControls){.handbrake = 1}, SETTLING);
    Vector start = position_of(world, body);
    run(world, 60 * RATE);
    assert_vector_near(position_of(world, body), start, 0.001);
    keel_world_destroy(world);
  }
}

TEST(it_slides_down_a_slope_that_is_steeper_than_its_friction) {
  KeelWorld *world = make_world();
  double angle = atan(0.3), friction = 0.2;
  set_surface(world, make_slope(world, turn(AXIS_X, angle)), friction * friction, 0);
  Car car = turned_car(usual_car(), compose(turn(AXIS_X, angle), turn(AXIS_Y, 1)));
  car.def.anti_lock = false;
  KeelBody body = build_car(world, &car);
  hold_controls(world, body, (KeelControls){.brake = 1}, 2 * RATE);
  double before = speed_of(world, body);
  run(world, RATE);
  assert_close(speed_of(world, body) - before, GRAVITY * (sin(angle) - friction * cos(angle)), 0.03);
  assert_close(wheel_of(world, body, 0).skid, speed_of(world, body), 0.05);
  keel_world_destroy(world);
}

TEST(one_that_is_put_down_too_low_is_not_thrown_up) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody parked = park_car(world, &car);
  car.body.position = add(position_of(world, parked), vector(10, 0, 0));
  KeelBody body = build_car(world, &car);
  for (int step = 0; step < RATE; step++) {
    run(world, 1);
    assert_near(position_of(world, body).y, car.body.position.y, 0.002);
  }
  keel_world_destroy(world);
}

TEST(it_sleeps_until_its_controls_or_its_ground_change) {
  KeelWorld *world = make_world();
  KeelBody ground = place_as(world, KEEL_KINEMATIC, box(40, 2, 40), vector(0, -1, 0));
  Car car = usual_car();
  KeelBody body = park_car(world, &car);
  for (int change = 0; change < 5; change++) {
    describe_case("change %d", change);
    hold_controls(world, body, (KeelControls){.brake = 1}, 2 * SETTLING);
    assert_holds(is_asleep(world, body));
    double height = position_of(world, body).y;
    if (change == 0) hold_controls(world, body, (KeelControls){.throttle = 0.2f}, 0);
    if (change == 1) assert_ok(keel_body_teleport(world, ground, vector(0, -1.3, 0), IDENTITY));
    if (change == 2) assert_ok(keel_body_set_velocity(world, ground, vector(0, -0.6, 0)));
    if (change == 3) assert_ok(keel_vehicle_set_pressure(world, body, 0, 0));
    if (change == 4) assert_ok(keel_body_destroy(world, ground));
    run(world, RATE / 2 - 1);
    assert_false(is_asleep(world, body));
    assert_holds(change ? position_of(world, body).y < height - 0.01 : speed_of(world, body) > 0.1);
    if (change == 2) assert_ok(keel_body_set_velocity(world, ground, ZERO));
  }
  keel_world_destroy(world);
}

TEST(a_ball_that_rolls_into_a_sleeping_wheel_is_stopped_by_it) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody body = park_car(world, &car), pebble = place(world, ball(0.2), vector(3, 0.2, 1.4));
  assert_holds(is_asleep(world, body));
  assert_ok(keel_body_set_velocity(world, pebble, vector(-4, 0, 0)));
  for (int step = 0; step < 2 * RATE; step++) {
    run(world, 1);
    assert_at_least(position_of(world, pebble).x, 0.9 + 0.11 + 0.2 - 0.03);
  }
  keel_world_destroy(world);
}
