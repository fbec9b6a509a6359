// Speeding up, stopping and turning.
#include "cars.h"

static KeelBody launch(KeelWorld *world, Car car, double speed) {
  car.body.velocity.z = speed;
  KeelBody body = build_car(world, &car);
  run(world, RATE);
  return body;
}

static double slide_angle_of(const KeelWorld *world, KeelBody body) {
  Vector velocity = unrotate(rotation_of(world, body), velocity_of(world, body));
  return fabs(atan2(velocity.x, velocity.z));
}

TEST(by_default_it_is_quick_turns_upright_and_stops) {
  for (int model = 0; model < MODELS; model++) {
    KeelWorld *world = make_road(0.6);
    Car car = model_car(model);
    KeelBody body = park_car(world, &car);
    hold_controls(world, body, (KeelControls){.throttle = 1}, 6 * RATE);
    assert_at_least(velocity_of(world, body).z, 15);
    assert_near(position_of(world, body).x, 0, 0.05);

    for (int step = 0; step < 4 * RATE; step++) {
      hold_controls(world, body, (KeelControls){.throttle = 1, .steer = 1}, 1);
      assert_at_least(up_of(world, body).y, cos(0.15));
    }
    assert_at_least(position_of(world, body).x, 20);

    hold_controls(world, body, (KeelControls){.brake = 1}, 8 * RATE);
    assert_holds(is_asleep(world, body));
    keel_world_destroy(world);
  }
}

static const double frictions[] = {0.04, 0.25, 0.6};

TEST(the_stopping_distance_agrees_with_the_friction) {
  for (int trial = 0; trial < 2 * MODELS * (int)COUNT(frictions); trial++) {
    double friction = frictions[trial % 3];
    KeelWorld *world = make_road(friction);
    Car car = model_car(trial / 6);
    car.def.anti_lock = trial / 3 % 2;
    KeelBody body = launch(world, car, 20);
    double start = position_of(world, body).z, speed = speed_of(world, body);
    hold_controls(world, body, (KeelControls){.brake = 1}, RATE);
    assert_holds(car.def.anti_lock ? wheel_of(world, body, 0).slip_ratio > -0.3 : wheel_of(world, body, 0).spin == 0);
    run(world, 11 * RATE);
    assert_close(position_of(world, body).z - start, speed * speed / (2 * sqrt(friction) * GRAVITY), 0.05);
    keel_world_destroy(world);
  }
}

TEST(it_stops_as_short_in_reverse) {
  for (int trial = 0; trial < 2 * MODELS; trial++) {
    double friction = trial % 2 ? 1 : 0.6;
    KeelWorld *world = make_road(friction);
    KeelBody body = launch(world, model_car(trial / 2), -12);
    double start = position_of(world, body).z, speed = speed_of(world, body);
    hold_controls(world, body, (KeelControls){.brake = 1}, 5 * RATE);
    assert_close(start - position_of(world, body).z, speed * speed / (2 * sqrt(friction) * GRAVITY), 0.1);
    keel_world_destroy(world);
  }
}

TEST(the_cornering_limit_agrees_with_the_friction) {
  for (int trial = 0; trial < MODELS * (int)COUNT(frictions); trial++) {
    double friction = frictions[trial % 3];
    KeelWorld *world = make_road(friction);
    KeelBody body = launch(world, model_car(trial / 3), 25);
    hold_controls(world, body, (KeelControls){.steer = -1}, 3 * RATE);
    Vector before = velocity_of(world, body);
    run(world, RATE);
    Vector after = velocity_of(world, body);
    double turned = acos(dot(unit(before), unit(after)));
    assert_between(turned * (length(before) + length(after)) / 2 / (sqrt(friction) * GRAVITY), 0.9, 1);
    assert_at_most(position_of(world, body).x, 0);
    keel_world_destroy(world);
  }
}

TEST(braking_and_turning_share_one_circle_of_friction) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  KeelBody body = launch(world, car, 25);
  hold_controls(world, body, (KeelControls){.brake = 1, .steer = 1}, RATE / 2);
  Vector before = velocity_of(world, body);
  run(world, RATE / 2);
  Vector acceleration = scale(subtract(velocity_of(world, body), before), 2);
  assert_between(length(acceleration) / (GRIP * GRAVITY), 0.9, 1);
  assert_at_least(acceleration.x, 1);
  assert_at_most(acceleration.z, -4);
  keel_world_destroy(world);
}

// With a share s of its friction lost at twice the load, and a share t of the weight thrown from one axle to the other,
// two axles together lose s t^2.
TEST(load_sensitivity_costs_grip_when_load_is_thrown_forward) {
  double slowing[2], thrown = 0;
  for (int sensitive = 0; sensitive < 2; sensitive++) {
    KeelWorld *world = make_road(0.6);
    Car car = usual_car();
    car.def.anti_lock = false;
    for (size_t i = 0; i < car.count; i++) car.wheels[i].tire.load_sensitivity = sensitive ? 0.4f : 0;
    KeelBody body = launch(world, car, 30);
    hold_controls(world, body, (KeelControls){.brake = 1}, 2 * RATE);
    double before = speed_of(world, body);
    run(world, RATE);
    slowing[sensitive] = before - speed_of(world, body);
    thrown = wheel_of(world, body, 0).load / wheel_of(world, body, 0).resting_load - 1;
    assert_close(thrown, slowing[sensitive] / GRAVITY * position_of(world, body).y / 1.4, 0.1);
    keel_world_destroy(world);
  }
  assert_close(slowing[0], GRIP * GRAVITY, 0.005);
  assert_close(slowing[1], GRIP * GRAVITY * (1 - 0.4 * thrown * thrown), 0.005);
}

TEST(a_small_slip_angle_gives_the_cornering_stiffness) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  for (size_t i = 0; i < car.count; i++) car.wheels[i].tire.cornering = i < 2 ? 10 : 14;
  KeelBody body = launch(world, car, 15);
  hold_controls(world, body, (KeelControls){.steer = 0.01f}, 2 * RATE);
  for (size_t i = 0; i < car.count; i++) {
    KeelWheelState wheel = wheel_of(world, body, i);
    double across = dot(widen(wheel.force), rotate(wheel.rotation, AXIS_X));
    assert_close(across, -car.wheels[i].tire.cornering * wheel.resting_load * wheel.slip_angle, 0.1);
    assert_true(wheel.skid == 0 && wheel.grip_used < 0.15);
  }
  keel_world_destroy(world);
}

TEST(a_slow_turn_is_about_one_point_whichever_wheels_steer) {
  // The wheels that steer, as bits for each axle; and how far the pivot is from the farthest of them.
  static const struct {
    unsigned axles;
    double pivot, wheelbase;
  } layouts[] = {{1, -1.4, 2.8}, {2, 1.4, 2.8}, {3, 0, 1.4}};
  for (size_t i = 0; i < COUNT(layouts); i++) {
    describe_case("axles %u", layouts[i].axles);
    KeelWorld *world = make_road(0.6);
    Car car = usual_car();
    for (size_t wheel = 0; wheel < car.count; wheel++) car.wheels[wheel].steer = layouts[i].axles >> wheel / 2 & 1;
    KeelBody body = park_car(world, &car);
    hold_controls(world, body, (KeelControls){.throttle = 0.1f, .steer = 0.8f}, 3 * RATE);
    double radius = layouts[i].wheelbase / tan(0.8 * 0.6), yaw = spin_of(world, body).y;
    assert_close(speed_of(world, body) / yaw, hypot(radius, layouts[i].pivot), 0.02);
    for (size_t wheel = 0; wheel < car.count; wheel++) {
      Vector from_center = subtract(widen(car.wheels[wheel].position), vector(radius, -0.55, layouts[i].pivot));
      assert_near(wheel_of(world, body, wheel).steer_angle, atan(from_center.z / -from_center.x), 1e-3);
      assert_close(wheel_of(world, body, wheel).spin * 0.35, yaw * length(from_center), 0.03);
    }
    keel_world_destroy(world);
  }
}

// Its suspension leans by moment / (sum of (spring + 2 bars) x half track^2).
TEST(anti_roll_bars_stiffen_it_in_a_turn) {
  for (int bar = 0; bar <= 60000; bar += 60000) {
    KeelWorld *world = make_road(0.6);
    Car car = usual_car();
    for (size_t i = 0; i < car.count; i++) car.wheels[i].stiffness = 80000, car.wheels[i].anti_roll = (float)bar;
    KeelBody body = launch(world, car, 15);
    hold_controls(world, body, (KeelControls){.throttle = 0.1f, .steer = 0.08f}, 4 * RATE);
    double moment = car.mass * speed_of(world, body) * spin_of(world, body).y * position_of(world, body).y, lean = 0;
    for (size_t i = 0; i < car.count; i++) lean -= wheel_of(world, body, i).compression / car.wheels[i].position.x / 4;
    assert_close(lean, moment / (4 * (80000 + 2 * bar) * 0.9 * 0.9), 0.1);
    keel_world_destroy(world);
  }
}

// Returns the least upright that it was, and the most that it slid sideways.
static double slalom(Car car, double *slide) {
  KeelWorld *world = make_road(1);
  KeelBody body = launch(world, car, 25);
  double upright = 1;
  *slide = 0;
  for (int step = 0; step < 6 * RATE; step++) {
    hold_controls(world, body, (KeelControls){.throttle = 0.5f, .steer = step / 40 % 2 ? -1 : 1}, 1);
    upright = fmin(upright, up_of(world, body).y);
    *slide = fmax(*slide, slide_angle_of(world, body));
  }
  keel_world_destroy(world);
  return upright;
}

TEST(the_steering_assist_keeps_it_from_spinning_and_a_tall_one_from_tipping) {
  Car car = usual_car();
  double slide;
  for (size_t i = 0; i < 2; i++) car.wheels[i].drive = false;
  assert_at_least(slalom(car, &slide), cos(0.15));
  assert_at_most(slide, 0.25);
  car.wheels[2].steer = car.wheels[3].steer = true;
  assert_at_least(slalom(car, &slide), cos(0.15));
  assert_at_most(slide, 0.25);
  car.wheels[2].steer = car.wheels[3].steer = false;
  car.center_of_mass.y = 0.45;
  assert_at_least(slalom(car, &slide), cos(0.2));
  car.def.steering_assist = false;
  assert_at_most(slalom(car, &slide), 0.5);
}

TEST(the_steering_assist_keeps_a_tall_one_upright_when_its_steered_wheels_trail) {
  for (int trial = 0; trial < 6; trial++) {
    describe_case("trial %d", trial);
    bool reversing = trial >= 2;
    KeelWorld *world = make_road(trial < 4 ? 1 : 0.6);
    Car car = car_of(2500, 0.35, 1.4, 2.4, 2);
    car.center_of_mass.y = 0.3;
    car.def.steering_assist = trial % 2;
    for (size_t i = 0; i < car.count; i++) car.wheels[i].steer = (i < 2) == reversing;
    KeelBody body = launch(world, car, reversing ? -11 : 11);
    double upright = 1, turned = 0;
    for (int step = 0; step < 9 * RATE; step++) {
      hold_controls(world, body, (KeelControls){.throttle = reversing ? -1 : 0.3f, .steer = 1}, 1);
      upright = fmin(upright, up_of(world, body).y);
      turned += spin_of(world, body).y * DT;
    }
    assert_holds(car.def.steering_assist ? upright > cos(0.2) && fabs(turned) > 1 : upright < 0.5);
    keel_world_destroy(world);
  }
}

TEST(anti_lock_brakes_keep_a_short_tall_vehicle_off_its_nose_and_its_tail) {
  for (int trial = 0; trial < 3; trial++) {
    bool assisted = trial > 0;
    KeelWorld *world = make_road(1);
    Car car = car_of(1500, 0.35, 1.8, 1.6, 2);
    car.center_of_mass.y = 0.3;
    car.def.anti_lock = assisted;
    KeelBody body = launch(world, car, trial < 2 ? 20 : -12);
    double upright = 1;
    for (int step = 0; step < 5 * RATE; step++) {
      hold_controls(world, body, (KeelControls){.brake = 1}, 1);
      upright = fmin(upright, up_of(world, body).y);
    }
    assert_holds(assisted ? upright > cos(0.15) && speed_of(world, body) < 0.1 : upright < cos(0.3));
    keel_world_destroy(world);
  }
}

TEST(the_handbrake_locks_the_rear_wheels_and_swings_the_tail) {
  KeelWorld *world = make_road(0.6);
  KeelBody body = launch(world, usual_car(), 18);
  hold_controls(world, body, (KeelControls){.steer = 0.3f, .handbrake = 1}, RATE / 2);
  assert_true(wheel_of(world, body, 0).spin > 30 && wheel_of(world, body, 2).spin == 0);
  run(world, RATE / 2);
  assert_at_least(slide_angle_of(world, body), 0.5);
  keel_world_destroy(world);
}

TEST(a_trailer_follows_inside_the_turn_and_brakes_with_its_tower) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car(), box_trailer = car_of(2000, 0.35, 1.8, 2, 1);
  box_trailer.body.position.z = -5;
  box_trailer.center_of_mass.z = 0.2;
  for (size_t i = 0; i < 2; i++) box_trailer.wheels[i].steer = box_trailer.wheels[i].drive = false;
  KeelBody tower = build_car(world, &car), trailer = build_car(world, &box_trailer);
  KeelJointDef hitch = keel_joint_def(KEEL_BALL_JOINT, trailer, tower);
  assert_ok(keel_joint_def_place(world, &hitch, vector(0, 0.7, -2.2), narrow(AXIS_X)));
  assert_true(keel_joint_create(world, &hitch).value);
  run(world, SETTLING);
  assert_close(total_load_of(world, trailer), 2000 * GRAVITY * (1 - 0.2 / 2.8), 0.01);
  assert_close(total_load_of(world, trailer) + total_load_of(world, tower), 4500 * GRAVITY, 0.01);

  // Its axle is at the foot of a tangent from the circle that the hitch follows.
  for (int step = 0; step < 20 * RATE; step++)
    hold_controls(world, tower, (KeelControls){.throttle = speed_of(world, tower) < 2 ? 0.15f : 0, .steer = 0.7f}, 1);
  double hitch_radius = hypot(2.8 / tan(0.7 * 0.6), 0.8);
  assert_close(running_of(world, trailer).speed / spin_of(world, trailer).y,
               sqrt(hitch_radius * hitch_radius - 2.8 * 2.8), 0.03);

  // The opposite throttle is a brake too.
  hold_controls(world, tower, (KeelControls){.throttle = 1}, 8 * RATE);
  hold_controls(world, tower, (KeelControls){.throttle = -1}, RATE / 2);
  double before = speed_of(world, tower);
  run(world, RATE / 2);
  assert_close(2 * (before - speed_of(world, tower)), GRIP * GRAVITY, 0.1);

  hold_controls(world, tower, (KeelControls){.throttle = 1}, 4 * RATE);
  Vector start = position_of(world, tower);
  double speed = speed_of(world, tower);
  hold_controls(world, tower, (KeelControls){.brake = 1}, 8 * RATE);
  assert_close(distance(position_of(world, tower), start), speed * speed / (2 * GRIP * GRAVITY), 0.1);
  assert_holds(is_asleep(world, trailer));
  keel_world_destroy(world);
}

TEST(it_drives_alike_at_any_step_rate) {
  static const int rates[] = {60, 20, 240};
  Vector reached[COUNT(rates)];
  for (size_t i = 0; i < COUNT(rates); i++) {
    KeelWorldDef def = test_world_def();
    def.rate = rates[i];
    KeelWorld *world = make_world_from(&def);
    make_ground(world);
    Car car = usual_car();
    KeelBody body = build_car(world, &car);
    hold_controls(world, body, (KeelControls){.throttle = 0.7f, .steer = 0.1f}, 6 * rates[i]);
    reached[i] = position_of(world, body);
    assert_vector_close(reached[i], reached[0], 0.03);
    keel_world_destroy(world);
  }
}
