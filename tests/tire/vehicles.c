// Keel's own vehicles as the host.
#include "scenario/scenario.h"
#include "tire/garage.h"

#include <fenv.h>

enum { WHEELS = 4 };

#define RADIUS 0.45
#define WIDTH 0.3

typedef struct Drive {
  KeelWorld *world;
  KeelBody truck;
  KeelTireSystem *system; // null while the component is off
  KeelTires tires;
} Drive;

static void fit_wheels(const Drive *drive, float pressure) {
  KeelWheelDef wheels[WHEELS];
  for (int i = 0; i < WHEELS; i++) {
    wheels[i] = keel_wheel_def(vec3(i % 2 ? 0.9 : -0.9, -0.5, i < 2 ? 1.5 : -1.5));
    wheels[i].radius = (float)RADIUS;
    wheels[i].width = (float)WIDTH;
    wheels[i].steer = i < 2;
    wheels[i].drive = true;
    wheels[i].tire.pressure = pressure;
  }
  KeelVehicleDef def = keel_vehicle_def(wheels, WHEELS);
  assert_ok(keel_vehicle_create(drive->world, drive->truck, &def));
}

// Its body overhangs its wheels, so the rays that go upwards must pass through it.
static Drive make_truck(KeelWorld *world, KeelFrame frame, float pressure) {
  Drive drive = {world, place_in(world, frame, box(2.2, 0.4, 4), vector(0, 1, 0)), NULL, {0}};
  assert_ok(keel_body_set_mass(world, drive.truck, 2500));
  fit_wheels(&drive, pressure);
  return drive;
}

static void turn_on(Drive *drive) {
  drive->system = keel_tire_system_create(NULL, NULL, NULL);
  KeelTireHostDef host = keel_vehicle_tire_host(drive->world);
  KeelTireProfile profile = keel_tire_profile();
  KeelTiresDef def = {drive->truck.value, keel_tire_host_create(drive->system, &host), &profile};
  drive->tires = keel_tires_create(drive->system, &def);
}

static void finish(Drive *drive) {
  assert_ok(keel_tire_system_destroy(drive->system));
  keel_world_destroy(drive->world);
}

// The camera rides with the truck.
static void play(const Drive *drive, int frames) {
  for (int frame = 0; frame < frames; frame++) {
    run(drive->world, 1);
    if (!drive->system) continue;
    KeelBodyState state;
    assert_ok(keel_body_get_world_state(drive->world, drive->truck, &state));
    assert_ok(keel_tire_system_rank(drive->system, &(KeelTireViewer){state.position, 1}, 1));
    assert_ok(keel_tire_system_tick(drive->system, (float)DT));
  }
}

static KeelWheelState wheel_state(const Drive *drive, size_t index) {
  KeelWheelState wheels[WHEELS];
  size_t count;
  assert_ok(keel_vehicle_get_wheels(drive->world, drive->truck, wheels, WHEELS, &count));
  return wheels[index];
}

static const KeelTireDeformer *deformer_of(const Drive *drive, size_t wheel) {
  const KeelTireDeformer *deformer = keel_tires_get_deformer(drive->system, drive->tires, wheel);
  assert_non_null(deformer);
  return deformer;
}

// Draws a wheel as vehicle_tires.h says to, and gives the least distance of its tread from the ground.
static double tread_distance(const Drive *drive, size_t index, const Ground *ground) {
  enum { AROUND = 256, ACROSS = 9 };
  static KeelVec3 tread[AROUND * ACROSS];
  for (int i = 0; i < AROUND; i++)
    for (int j = 0; j < ACROSS; j++) {
      double angle = 2 * PI * i / (double)AROUND;
      tread[i * ACROSS + j] = vec3(WIDTH * (j / 8.0 - 0.5), RADIUS * cos(angle), RADIUS * sin(angle));
    }
  KeelWheelState wheel = wheel_state(drive, index);
  KeelTireMeshDef mesh = {COUNT(tread), tread, NULL, tread, NULL, 12, 12, turn(AXIS_X, wheel.roll_angle), 1};
  assert_ok(keel_tire_deform_mesh(&deformer_of(drive, index)->field, &mesh, NULL));

  KeelTireWheel tires[WHEELS];
  size_t count;
  KeelBodyState body;
  assert_ok(keel_tires_get_wheels(drive->system, drive->tires, tires, WHEELS, &count));
  assert_ok(keel_body_get_state(drive->world, drive->truck, &body));
  Vector hub = add(wheel.position, rotate(body.rotation, vector(0, wheel.deflection + tires[index].look.offset, 0)));
  double least = INFINITY;
  for (size_t i = 0; i < COUNT(tread); i++)
    least = fmin(least, ground_distance(ground, add(hub, rotate(wheel.rotation, widen(tread[i])))));
  return least;
}

// A kerb across the way at z = 3, and after it a stone under the wheels at +X.
static Ground lay_track(KeelWorld *world) {
  Ground ground = flat_ground();
  ground.obstacles[ground.count++] = (Obstacle){{0, 0, 3.5}, {5, 0.1, 0.5}, IDENTITY, 0};
  ground.obstacles[ground.count++] = (Obstacle){{0.95, 0, 6}, ZERO, IDENTITY, 0.1};
  make_ground(world);
  place_as(world, KEEL_STATIC, box(10, 0.2, 1), ground.obstacles[1].center);
  place_as(world, KEEL_STATIC, ball(0.1), ground.obstacles[2].center);
  return ground;
}

TEST(the_dent_is_as_deep_as_the_physical_tyre_is_deflected_at_any_pressure) {
  double dents[2];
  for (int soft = 0; soft < 2; soft++) {
    KeelWorld *world = make_world();
    make_ground(world);
    Drive drive = make_truck(world, ROOT_SPACE, soft ? 60000 : 250000);
    turn_on(&drive);
    play(&drive, 240);
    for (size_t i = 0; i < WHEELS; i++) {
      dents[soft] = deepest_dent(&deformer_of(&drive, i)->field);
      assert_near(dents[soft], wheel_state(&drive, i).deflection, 5e-4);
      assert_vector_near(deformer_of(&drive, i)->position, wheel_state(&drive, i).position, 5e-4);
    }
    finish(&drive);
  }
  assert_at_least(dents[1], 2 * dents[0]);
}

TEST(the_drawn_tread_follows_a_kerb_and_a_stone) {
  KeelWorld *world = make_world();
  Ground ground = lay_track(world);
  Drive drive = make_truck(world, ROOT_SPACE, 100000);
  turn_on(&drive);
  play(&drive, 90);
  KeelBodyState state = {0};
  for (int frame = 0; frame < 900 && state.position.z < 5.5; frame++) {
    describe_case("at z = %.2f", state.position.z);
    assert_ok(keel_body_set_controls(world, drive.truck, (KeelControls){.throttle = state.velocity.z < 1 ? 0.5f : 0}));
    play(&drive, 1);
    // A wheel that rolls off an edge is in the air for a moment.
    assert_between(tread_distance(&drive, 1, &ground), -0.005, wheel_state(&drive, 1).load > 0 ? 0.005 : INFINITY);
    assert_ok(keel_body_get_state(world, drive.truck, &state));
  }
  assert_at_least(state.position.z, 5.5);
  finish(&drive);
}

TEST(the_worlds_hash_is_the_same_with_the_component_on_and_off) {
  Drive drives[2];
  for (int i = 0; i < 2; i++) {
    KeelWorld *world = make_world();
    lay_track(world);
    place(world, cube(0.2), vector(-0.9, 0.1, 5));
    drives[i] = make_truck(world, ROOT_SPACE, 150000);
    assert_ok(keel_body_set_controls(world, drives[i].truck, (KeelControls){.throttle = 0.4f, .steer = 0.02f}));
  }
  turn_on(&drives[1]);
  double deepest = 0;
  for (int frame = 0; frame < 300; frame++) {
    for (int i = 0; i < 2; i++) play(&drives[i], 1);
    assert_int_equal(keel_world_hash(drives[0].world), keel_world_hash(drives[1].world));
    deepest = fmax(deepest, deepest_dent(&deformer_of(&drives[1], 0)->field));
  }
  assert_at_least(deepest, 0.02);
  for (int i = 0; i < 2; i++) finish(&drives[i]);
}

TEST(in_a_frame_that_is_far_out_and_turned_the_dents_are_at_the_deck) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, vector(4e8, -2e8, 1e8), vector(3000, 0, 4000));
  KeelBodyState carrier;
  assert_ok(keel_body_get_state(world, ship.body, &carrier));
  assert_ok(keel_body_teleport(world, ship.body, carrier.position, turn(vector(1, 2, 3), 2.5)));
  Drive drive = make_truck(world, ship.hold, 100000);
  assert_ok(keel_body_set_controls(world, drive.truck, (KeelControls){.throttle = 0.05f, .steer = 1}));
  turn_on(&drive);
  play(&drive, 120);
  assert_ok(keel_body_get_state(world, ship.body, &carrier));
  Ground deck = flat_ground();
  for (size_t i = 0; i < WHEELS; i++) {
    KeelWheelState wheel = wheel_state(&drive, i);
    const KeelTireDeformer *deformer = deformer_of(&drive, i);
    assert_vector_near(deformer->position, add(carrier.position, rotate(carrier.rotation, wheel.position)), 0.002);
    assert_vector_near(rotate(deformer->rotation, AXIS_X), rotate(compose(carrier.rotation, wheel.rotation), AXIS_X),
                       1e-5);
    assert_at_least(deepest_dent(&deformer->field), 0.02);
    assert_near(tread_distance(&drive, i, &deck), 0, 0.002);
  }
  assert_at_least(fabsf(wheel_state(&drive, 0).steer_angle), 0.2);
  finish(&drive);
}

TEST(what_the_wheels_pass_through_does_not_dent_them) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  KeelShape grass = attach(world, make_bare_body(world, &def), box(10, 0.3, 10), NULL);
  assert_ok(keel_shape_set_filter(world, grass, (KeelFilter){2, 2}));
  Drive drive = make_truck(world, ROOT_SPACE, 220000);
  turn_on(&drive);
  play(&drive, 240);
  assert_near(deepest_dent(&deformer_of(&drive, 0)->field), wheel_state(&drive, 0).deflection, 5e-4);
  finish(&drive);
}

TEST(meshes_have_the_same_bits_at_any_width_and_rounding_mode) {
  KeelWorldDef def = test_world_def();
  uint64_t expected = scenario_tires_hash(&def);
  assert_holds(expected);
  def.lanes = 1;
  def.threads = 3;
  assert_int_equal(fesetround(FE_UPWARD), 0);
  uint64_t actual = scenario_tires_hash(&def);
  assert_int_equal(fesetround(FE_TONEAREST), 0);
  assert_int_equal(actual, expected);
}

TEST(a_vehicle_that_has_gone_leaves_the_budget_and_one_that_comes_joins_it) {
  KeelWorld *world = make_world();
  make_ground(world);
  Drive drive = make_truck(world, ROOT_SPACE, 220000);
  turn_on(&drive);
  play(&drive, 30);
  assert_ok(keel_vehicle_destroy(world, drive.truck));
  play(&drive, 20);
  assert_null(keel_tire_system_get_deformer(drive.system, 0));
  assert_ok(keel_tires_forget_wheels(drive.system, drive.tires));
  play(&drive, 1);
  fit_wheels(&drive, 220000);
  play(&drive, 1);
  assert_non_null(keel_tire_system_get_deformer(drive.system, WHEELS - 1));

  assert_ok(keel_body_destroy(world, drive.truck));
  assert_ok(keel_tire_system_tick(drive.system, (float)DT));
  KeelTireHostDef host = keel_vehicle_tire_host(NULL);
  assert_int_equal(keel_tire_host_create(drive.system, &host).value, 0);
  finish(&drive);
}
