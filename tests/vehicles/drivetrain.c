// The engine, gears, differentials and rolling resistance.
#include "cars.h"

static const float TORQUE = 200, FINAL_DRIVE = 4;

// 1 t, with wheels that add 40 kg to what has to be sped up.
static Car manual_car(void) {
  Car car = car_of(1000, 0.35, 1.8, 2.8, 2);
  for (size_t i = 0; i < car.count; i++) car.wheels[i].inertia = 10 * 0.35f * 0.35f;
  car.def.manual = true;
  car.def.engine = (KeelEngine){TORQUE, 90, 560, {1, 1, 1, 1, 0.5f, 0.5f, 0.5f, 0.5f}, 0};
  car.def.gearbox = (KeelGearbox){{2, 1}, 2, 1.5f, FINAL_DRIVE, 0.25f};
  return car;
}

static double acceleration_of(KeelWorld *world, KeelBody body) {
  double before = velocity_of(world, body).z;
  run(world, RATE / 4);
  return 4 * (velocity_of(world, body).z - before);
}

// The load is 0.04 of the footprint's half length ahead of the axle.
static double rolling_resistance(const KeelWorld *world, KeelBody body) {
  return 0.04 * sqrt(2 * wheel_of(world, body, 0).resting_deflection / 0.35) * mass_of(world, body).mass * GRAVITY;
}

TEST(the_pull_is_the_torque_on_the_curve_through_the_gears) {
  static const struct {
    int gear;
    double ratio, speed, share;
  } cases[] = {{1, 2, 0, 1}, {2, 1, 0, 1}, {-1, -1.5, 0, 1}, {1, 2, 15, 0.5}, {2, 1, 15, 1}, {0, 0, 15, 0}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("case %zu", i);
    KeelWorld *world = make_road(0.6);
    Car car = manual_car();
    car.body.velocity.z = cases[i].speed;
    KeelBody body = build_car(world, &car);
    assert_ok(keel_vehicle_set_gear(world, body, cases[i].gear));
    hold_controls(world, body, (KeelControls){.throttle = 0.8f}, 5 * RATE / 4);
    double pull = 0.8 * cases[i].share * TORQUE * cases[i].ratio * FINAL_DRIVE / 0.35;
    pull -= copysign(rolling_resistance(world, body), cases[i].ratio);
    assert_close(acceleration_of(world, body), pull / 1040, 0.02);
    assert_int_equal(running_of(world, body).gear, cases[i].gear);
    keel_world_destroy(world);
  }
}

TEST(a_manual_gear_ends_at_the_engines_most_speed_and_a_change_takes_its_time) {
  KeelWorld *world = make_road(0.6);
  Car car = manual_car();
  KeelBody body = build_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 1}, 12 * RATE);
  assert_close(speed_of(world, body), 560 * 0.35 / (2 * FINAL_DRIVE), 0.005);
  assert_close(running_of(world, body).engine_speed, 560, 0.005);
  assert_ok(keel_vehicle_set_gear(world, body, 2));
  assert_true(running_of(world, body).shifting);
  assert_at_most(acceleration_of(world, body), 0);
  assert_at_least(acceleration_of(world, body), 1);
  assert_true(!running_of(world, body).shifting && running_of(world, body).engine_load == 1);
  keel_world_destroy(world);
}

TEST(off_the_throttle_the_engine_holds_back) {
  KeelWorld *world = make_road(0.6);
  Car car = manual_car();
  car.def.engine.braking = 0.2f;
  car.body.velocity.z = 20;
  KeelBody body = build_car(world, &car);
  run(world, RATE);
  double drag = 0.2 * TORQUE * (running_of(world, body).engine_speed - 90) / (560 - 90) * 2 * FINAL_DRIVE / 0.35;
  assert_close(acceleration_of(world, body), -(drag + rolling_resistance(world, body)) / 1040, 0.03);
  keel_world_destroy(world);
}

TEST(soft_tires_and_soft_ground_resist_rolling) {
  KeelWorld *world = make_world();
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC, def.position.y = -1;
  KeelShapeDef sand = keel_shape_def();
  sand.material.rolling_resistance = 0.02f;
  attach(world, make_bare_body(world, &def), box(400, 2, 400), &sand);
  Car car = manual_car();
  car.body.velocity.z = 10;
  for (size_t i = 0; i < car.count; i++) car.wheels[i].tire.pressure = 220000.0f / 4;
  KeelBody body = build_car(world, &car);
  run(world, 3 * RATE);
  assert_between(rolling_resistance(world, body) / (1000 * GRAVITY), 0.02, 0.03);
  assert_close(acceleration_of(world, body), -(rolling_resistance(world, body) + 0.02 / 0.35 * 1000 * GRAVITY) / 1040,
               0.02);
  keel_world_destroy(world);
}

TEST(the_automatic_goes_up_through_every_gear_and_down_again) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody body = build_car(world, &car);
  for (int braking = 0; braking < 2; braking++) {
    for (int step = 0; step < (braking ? 12 : 40) * RATE; step++) {
      int before = running_of(world, body).gear;
      hold_controls(world, body, (KeelControls){.throttle = braking ? 0 : 1, .brake = 0.4f * (float)braking}, 1);
      KeelVehicleState now = running_of(world, body);
      assert_in_range(braking ? before - now.gear : now.gear - before, 0, 1);
      assert_between(now.engine_speed, 90, 630 * 1.01);
    }
    assert_int_equal(running_of(world, body).gear, braking ? 1 : 5);
    assert_near(speed_of(world, body), braking ? 0 : 50, 0.5);
  }
  keel_world_destroy(world);
}

TEST(the_opposite_throttle_brakes_and_then_reverses) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody body = build_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 1}, 4 * RATE);
  hold_controls(world, body, (KeelControls){.throttle = -1}, RATE / 2);
  assert_close(acceleration_of(world, body), -GRIP * GRAVITY, 0.05);
  run(world, 4 * RATE);
  assert_int_equal(running_of(world, body).gear, -1);
  assert_at_most(running_of(world, body).speed, -8);
  hold_controls(world, body, (KeelControls){.throttle = 1}, 4 * RATE);
  assert_at_least(running_of(world, body).speed, 8);
  keel_world_destroy(world);
}

// Some of its wheels have no friction at all. Returns how fast it is after two seconds.
static double speed_with_slick_wheels(unsigned slick, float axle_lock, float center_lock, bool traction_control) {
  KeelWorld *world = make_road(0.6);
  Car car = manual_car();
  car.def.axle_lock = axle_lock, car.def.center_lock = center_lock, car.def.traction_control = traction_control;
  for (size_t i = 0; i < car.count; i++) car.wheels[i].tire.friction = slick >> i & 1 ? 0 : 1;
  KeelBody body = park_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 0.4f}, 2 * RATE);
  for (size_t i = 0; i < car.count && axle_lock + center_lock == 2; i++)
    assert_close(wheel_of(world, body, i).spin, wheel_of(world, body, 0).spin, 0.002);
  double speed = speed_of(world, body);
  keel_world_destroy(world);
  return speed;
}

TEST(a_locked_differential_passes_on_what_a_slipping_wheel_cannot_use) {
  enum { DIAGONAL = 1 | 8, FRONT = 1 | 2 };
  double whole = speed_with_slick_wheels(0, 0, 0, false), half = 0.5 * whole;
  assert_at_most(speed_with_slick_wheels(DIAGONAL, 0, 0, false), 0.8 * half);
  assert_close(speed_with_slick_wheels(DIAGONAL, 0, 0, true), half, 0.1);
  assert_close(speed_with_slick_wheels(DIAGONAL, 1, 0, false), whole, 0.03);
  assert_at_most(speed_with_slick_wheels(FRONT, 1, 0, false), 0.8 * half);
  assert_close(speed_with_slick_wheels(FRONT, 0, 1, false), whole, 0.03);
  assert_close(speed_with_slick_wheels(FRONT, 1, 1, false), whole, 0.03);
}

// In the air, with one wheel held and the other driven by a force of half the engine's.
TEST(a_limited_slip_differential_passes_on_its_share_of_the_resting_load) {
  KeelWorld *world = make_weightless_world();
  Car car = manual_car();
  car.def.axle_lock = 0.2f;
  car.wheels[2].drive = car.wheels[3].drive = false;
  car.wheels[0].handbrake_torque = 1e5f;
  KeelBody body = build_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 0.5f, .handbrake = 1}, RATE / 4);
  double load = 1000 * GRAVITY / 4, drive = 0.5 * TORQUE * 2 * FINAL_DRIVE / 0.35 / 2;
  double net = drive - load * 0.2 / (1 - 0.2) - rolling_resistance(world, body) / 4;
  assert_close(wheel_of(world, body, 1).spin * 0.35, net / 10 * 0.25, 0.02);
  assert_true(wheel_of(world, body, 0).spin == 0);
  keel_world_destroy(world);
}

TEST(traction_control_keeps_the_wheels_from_spinning_on_ice) {
  for (int assisted = 0; assisted < 2; assisted++) {
    KeelWorld *world = make_road(0.01);
    Car car = usual_car();
    car.def.traction_control = assisted;
    KeelBody body = park_car(world, &car);
    hold_controls(world, body, (KeelControls){.throttle = 1}, 3 * RATE);
    assert_close(speed_of(world, body), 3 * 0.1 * GRAVITY, 0.1);
    assert_holds(assisted ? wheel_of(world, body, 0).slip_ratio < 0.05 : wheel_of(world, body, 0).skid > 5);
    keel_world_destroy(world);
  }
}

TEST(spinning_the_wheels_in_the_air_pitches_it_the_other_way) {
  KeelWorld *world = make_weightless_world();
  Car car = manual_car();
  car.body.angular_drag = 0;
  KeelBody body = build_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 1}, RATE);
  double spin = wheel_of(world, body, 0).spin;
  assert_close(spin, 560.0 / (2 * FINAL_DRIVE), 0.01);
  assert_vector_close(inertia_times(world, body, spin_of(world, body)), vector(-4 * car.wheels[0].inertia * spin, 0, 0),
                      0.01);
  assert_true(!wheel_of(world, body, 0).ground.value && total_load_of(world, body) == 0);
  keel_world_destroy(world);
}
