// Vehicles on ground that moves or gives way, in frames, and on a planet.
#include "cars.h"

typedef enum Ferry { PLAIN, KINEMATIC, FRAMED, PHYSICAL, FERRIES } Ferry;

static const double FERRY_MASS = 50000;

// A deck 20 m long and 8 m wide at y = 0, which is free to move only along z. `frame` takes its frame, if it has one.
static KeelBody make_ferry(KeelWorld *world, Ferry kind, double z, KeelFrame *frame) {
  KeelBodyDef def = free_body_def(vector(0, 0, z));
  def.type = kind == KINEMATIC ? KEEL_KINEMATIC : KEEL_DYNAMIC;
  def.locks = KEEL_LOCK_ROTATION | KEEL_LOCK_POSITION_X | KEEL_LOCK_POSITION_Y;
  KeelBody ferry = make_bare_body(world, &def);
  attach_at(world, ferry, box(8, 1, 20), vector(0, -0.5, 0));
  assert_ok(keel_body_set_mass(world, ferry, (float)FERRY_MASS));
  KeelFrameDef hold = keel_frame_def();
  hold.size = vec3(8, 8, 20);
  hold.inertia.scale = 1;
  hold.physical = kind == PHYSICAL;
  *frame = kind >= FRAMED ? keel_frame_create(world, ferry, &hold) : ROOT_SPACE;
  return ferry;
}

TEST(it_keeps_its_place_on_a_ferry_that_pulls_away) {
  for (int trial = 0; trial < 2 * FERRIES; trial++) {
    Ferry kind = (Ferry)(trial / 2);
    KeelWorld *world = make_world();
    Car car = turned_car(model_car(trial % MODELS), turn(AXIS_Y, trial % 2 * PI / 2));
    KeelBody ferry = make_ferry(world, kind, 0, &car.body.frame), body = park_car(world, &car);
    describe_case("trial %d", trial);
    Vector start = world_position_on(world, body, ferry);
    for (int step = 0; step < 14 * RATE; step++) {
      if (step < 10 * RATE) assert_ok(keel_body_set_velocity(world, ferry, vector(0, 0, (step + 1) * DT)));
      run(world, 1);
      assert_vector_near(world_position_on(world, body, ferry), start, 0.02);
    }
    assert_vector_near(world_position_on(world, body, ferry), start, 0.002);
    assert_int_equal(is_asleep(world, body), kind >= FRAMED);
    keel_world_destroy(world);
  }
}

TEST(it_does_not_creep_on_a_turntable) {
  KeelWorld *world = make_world();
  KeelBody table = place_as(world, KEEL_KINEMATIC, box(30, 1, 30), vector(0, -0.5, 0));
  assert_ok(keel_body_set_angular_velocity(world, table, vec3(0, 0.5, 0)));
  Car car = usual_car();
  car.body.position.x = 8;
  KeelBody body = park_car(world, &car);
  run(world, SETTLING);
  Vector start = world_position_on(world, body, table);
  run(world, 30 * RATE);
  assert_vector_near(world_position_on(world, body, table), start, 0.005);
  keel_world_destroy(world);
}

TEST(driving_along_a_free_deck_pushes_it_back) {
  static const Ferry kinds[] = {PLAIN, PHYSICAL};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    KeelWorld *world = make_world();
    Car car = usual_car();
    KeelBody ferry = make_ferry(world, kinds[i], 0, &car.body.frame), bodies[3];
    for (int j = 0; j < 3; j++) {
      car.body.position.x = 2.5 * (j - 1), car.body.position.z = -7;
      bodies[j] = park_car(world, &car);
    }
    for (int j = 0; j < 3; j++) hold_controls(world, bodies[j], (KeelControls){.throttle = 1}, j == 2 ? 2 * RATE : 0);
    double momentum = 0;
    for (int j = 0; j < 3; j++) momentum += car.mass * world_state_of(world, bodies[j]).velocity.z;
    assert_at_least(momentum, 3 * car.mass * 7);
    assert_close(FERRY_MASS * velocity_of(world, ferry).z, -momentum, 1e-3);
    keel_world_destroy(world);
  }
}

TEST(its_weight_bears_on_what_it_stands_on_and_they_sleep_and_wake_together) {
  KeelWorld *world = make_world();
  KeelBody plank = place(world, box(4, 0.2, 8), vector(0, -0.1, 0));
  assert_ok(keel_body_set_mass(world, plank, 500));
  KeelJointDef clamp = keel_joint_def(KEEL_FIXED_JOINT, plank, (KeelBody){0});
  KeelJoint joint = keel_joint_create(world, &clamp);
  Car car = usual_car();
  car.body.position.z = 1.5;
  KeelBody body = park_car(world, &car);
  run(world, SETTLING);
  KeelJointState state;
  assert_ok(keel_joint_get_state(world, joint, &state));
  assert_close(state.force.y, 3000 * GRAVITY, 0.01);
  assert_close(state.torque.x, -2500 * GRAVITY * 1.5, 0.02);
  assert_holds(is_asleep(world, body) && is_asleep(world, plank));
  assert_ok(keel_body_wake(world, plank));
  assert_false(is_asleep(world, body));
  keel_world_destroy(world);
}

TEST(a_car_rides_on_a_lorry) {
  KeelWorld *world = make_road(0.6);
  Car lorry = model_car(3), car = model_car(0);
  car.body.position.y += lorry.body.position.y + 0.25;
  KeelBody under = build_car(world, &lorry), over = park_car(world, &car);
  assert_close(total_load_of(world, under), (lorry.mass + car.mass) * GRAVITY, 0.01);
  Vector start = world_position_on(world, over, under);
  hold_controls(world, under, (KeelControls){.throttle = 0.4f, .steer = 0.1f}, 5 * RATE);
  hold_controls(world, under, (KeelControls){.brake = 0.2f}, 8 * RATE);
  assert_at_least(position_of(world, over).z, 20);
  assert_vector_near(world_position_on(world, over, under), start, 0.005);
  keel_world_destroy(world);
}

// A quay that ends at z = 0, where the ferry begins.
static KeelBody make_berth(KeelWorld *world, Ferry kind) {
  KeelFrame frame;
  place_as(world, KEEL_STATIC, box(8, 1, 40), vector(0, -0.5, -20.01));
  return make_ferry(world, kind, 10, &frame);
}

TEST(driving_into_a_frame_and_out_is_not_felt) {
  for (Ferry kind = FRAMED; kind <= PHYSICAL; kind++) {
    KeelWorld *worlds[2] = {make_road(0.6), make_world()};
    assert_ok(keel_body_set_locks(worlds[1], make_berth(worlds[1], kind), KEEL_LOCK_ROTATION | KEEL_LOCK_POSITION));
    Car car = usual_car();
    car.body.position.z = -4;
    KeelBody bodies[2] = {park_car(worlds[0], &car), park_car(worlds[1], &car)};
    int crossings = 0;
    for (int step = 0; step < 8 * RATE; step++) {
      KeelControls controls = {.throttle = step < 3 * RATE ? 0.3f : -0.4f};
      for (int j = 0; j < 2; j++) hold_controls(worlds[j], bodies[j], controls, 1);
      assert_close(total_load_of(worlds[1], bodies[1]), total_load_of(worlds[0], bodies[0]), 0.01);
      size_t count;
      keel_world_cross_events(worlds[1], &count);
      crossings += (int)count;
    }
    assert_int_equal(crossings, 2);
    assert_vector_near(position_of(worlds[1], bodies[1]), position_of(worlds[0], bodies[0]), 0.02);
    for (int j = 0; j < 2; j++) keel_world_destroy(worlds[j]);
  }
}

// Its centre of mass is on one side or the other, and the ferry pulls against its brakes.
TEST(half_aboard_it_moors_the_ferry_to_the_quay) {
  for (int aboard = 0; aboard < 2; aboard++) {
    describe_case("aboard %d", aboard);
    KeelWorld *world = make_world();
    KeelBody ferry = make_berth(world, PHYSICAL);
    Car car = usual_car();
    car.body.position.z = aboard ? 0.5 : -0.5;
    KeelBody body = park_car(world, &car);
    run(world, SETTLING);
    assert_holds(is_asleep(world, body));
    assert_int_equal(def_of(world, body).frame.value != 0, aboard);
    assert_true(wheel_of(world, body, 0).ground.value == ferry.value);
    double pulls[4] = {0};
    for (int step = 0; step < 10 * RATE; step++) {
      assert_ok(keel_body_add_force(world, ferry, vec3(0, 0, 3000), KEEL_FORCE));
      run(world, 1);
      for (size_t i = 0; i < 4; i++) pulls[i] += wheel_of(world, body, i).force.z / (10 * RATE);
    }
    assert_near(position_of(world, ferry).z, 10, 0.03);
    assert_close(pulls[0] + pulls[1], 3000, 0.02);
    assert_close(pulls[2] + pulls[3], -3000, 0.02);
    keel_world_destroy(world);
  }
}

TEST(a_lorry_that_is_a_carrier_bears_its_sleeping_cargo) {
  KeelWorld *world = make_road(0.6);
  Car car = model_car(2);
  KeelBody lorry = build_car(world, &car);
  KeelFrameDef bed = keel_frame_def();
  bed.size = vec3(2, 3, 5);
  bed.physical = true;
  KeelBody crate = place_in(world, keel_frame_create(world, lorry, &bed), cube(1), vector(0, 0.75, -1));
  run(world, 3 * SETTLING);
  hold_controls(world, lorry, (KeelControls){.throttle = 0.01f}, SETTLING);
  assert_holds(is_asleep(world, crate) && !is_asleep(world, lorry));
  assert_close(wheel_of(world, lorry, 0).load, (9000 / 4.0 + 1000 / 8.0) * GRAVITY, 0.01);
  assert_close(wheel_of(world, lorry, 2).load, (9000 / 4.0 + 3000 / 8.0) * GRAVITY, 0.01);
  keel_world_destroy(world);
}

// Drives a little way from a pole of a small planet, and gives where it ends, turned back to the north.
static Vector drive_from_pole(KeelQuat pole, double *load) {
  const float radius = 80;
  KeelWorld *world = make_weightless_world();
  place_as(world, KEEL_STATIC, ball(radius), ZERO);
  KeelZoneDef zone = keel_zone_def();
  zone.pull = KEEL_PULL_CENTER;
  KeelProbe reach = keel_sphere_probe(ZERO, 2 * radius);
  assert_true(keel_zone_create(world, &zone, &reach, 1).value);
  Car car = usual_car();
  car.body.position.y += radius;
  car = turned_car(car, pole);
  KeelBody body = park_car(world, &car);
  *load = total_load_of(world, body);
  hold_controls(world, body, (KeelControls){.throttle = 0.6f, .steer = 0.05f}, 6 * RATE);
  Vector end = unrotate(pole, position_of(world, body));
  keel_world_destroy(world);
  return end;
}

TEST(it_rides_the_same_anywhere_on_a_planet) {
  double north_load, load;
  Vector north = drive_from_pole(IDENTITY, &north_load);
  assert_close(north_load, 2500 * GRAVITY, 0.01);
  assert_at_least(north.z, 30);
  const KeelQuat poles[] = {turn(AXIS_Z, PI), turn(AXIS_X, PI), turn(vector(1, 2, 3), 2)};
  for (size_t i = 0; i < COUNT(poles); i++) {
    assert_vector_near(drive_from_pole(poles[i], &load), north, 0.01);
    assert_close(load, north_load, 1e-3);
  }
}

TEST(it_drives_the_same_on_a_deck_that_is_far_out_and_very_fast) {
  Vector ends[2];
  for (int far = 0; far < 2; far++) {
    KeelWorld *world = make_world();
    KeelBodyDef def = free_body_def(vector(1e7 * far, -0.5, 0));
    def.type = KEEL_KINEMATIC;
    def.velocity.x = 2000 * far;
    KeelBody deck = make_body(world, &def, box(200, 1, 200));
    Car car = usual_car();
    car.body.position.x = def.position.x, car.body.velocity = def.velocity;
    KeelBody body = park_car(world, &car);
    hold_controls(world, body, (KeelControls){.throttle = 1, .steer = 0.1f}, 4 * RATE);
    ends[far] = world_position_on(world, body, deck);
    keel_world_destroy(world);
  }
  assert_vector_near(ends[1], ends[0], 0.01);
}
