// What wheels make of the shapes and materials that they meet.
#include "cars.h"
#include "support/assets.h"

static KeelBody place_block(KeelWorld *world, double top, double from_z, double to_z) {
  return place_as(world, KEEL_STATIC, box(20, 1, to_z - from_z), vector(0, top - 0.5, (from_z + to_z) / 2));
}

static void crawl(KeelWorld *world, KeelBody body, double speed) {
  hold_controls(world, body, (KeelControls){.throttle = (float)fmax(0, fmin(1, 2 * (speed - speed_of(world, body))))},
                1);
}

// A rigid wheel would dip by r - sqrt(r^2 - (gap / 2)^2).
TEST(a_wheel_dips_into_a_gap_and_does_not_fall_in) {
  for (int model = 0; model < 3; model++) {
    KeelWorld *world = make_world();
    place_block(world, 0, -10, 3), place_block(world, 0, 3.3, 20);
    Car car = model_car(model);
    for (size_t i = 0; i < car.count; i++) car.wheels[i].radius = 0.5f;
    car.body.position.y += 0.25;
    KeelBody body = park_car(world, &car);
    double level = wheel_of(world, body, 0).position.y, lowest = level;
    for (int step = 0; step < 20 * RATE; step++) {
      crawl(world, body, 0.5);
      lowest = fmin(lowest, wheel_of(world, body, 0).position.y);
    }
    assert_near(level - lowest, 0.5 - sqrt(0.5 * 0.5 - 0.15 * 0.15), 0.004);
    assert_at_least(wheel_of(world, body, 3).position.z, 4);
    keel_world_destroy(world);
  }
}

TEST(it_climbs_a_kerb_from_a_standstill_and_at_speed) {
  for (int speed = 0; speed <= 30; speed += 15) {
    describe_case("%d m/s", speed);
    KeelWorld *world = make_road(0.6);
    place_block(world, 0.15, 1.75 + speed, 400);
    Car car = usual_car();
    car.body.velocity.z = speed;
    KeelBody body = build_car(world, &car);
    hold_controls(world, body, (KeelControls){.throttle = speed ? 0 : 0.8f}, 4 * RATE);
    assert_near(wheel_of(world, body, 3).point.y, 0.15, 0.002);
    assert_between(velocity_of(world, body).z, speed ? 0.9 * speed : 5, speed ? speed : 20);
    keel_world_destroy(world);
  }
}

// Each is low enough for the body to pass over.
TEST(a_wall_stops_the_treads_and_a_kerb_the_sidewalls) {
  KeelWorld *world = make_road(0.6);
  place_block(world, 0.42, 2, 3);
  Car car = usual_car();
  KeelBody body = park_car(world, &car);
  hold_controls(world, body, (KeelControls){.throttle = 0.2f}, 5 * RATE);
  assert_near(wheel_of(world, body, 0).position.z, 2 - 0.35, 0.02);
  assert_false(is_asleep(world, body));
  keel_world_destroy(world);

  world = make_road(0);
  place_as(world, KEEL_STATIC, box(1, 0.4, 20), vector(2.5, 0, 0));
  body = park_car(world, &car);
  assert_ok(keel_world_set_gravity(world, vec3(1, -GRAVITY, 0)));
  run(world, 20 * RATE);
  assert_near(wheel_of(world, body, 1).position.x, 2 - 0.11, 0.025);
  keel_world_destroy(world);
}

enum { SIDE = 161 };

// Level at y = 0, in cells a quarter of a metre across, from the origin to 40 m along x and z.
static void lay_floor(KeelWorld *world, KeelShapeKind kind) {
  static const float heights[SIDE * SIDE];
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  KeelBody floor = make_bare_body(world, &def);
  if (kind == KEEL_MESH || kind == KEEL_HEIGHT_FIELD) {
    KeelAsset *asset = make_terrain(kind, &(KeelHeightFieldDef){heights, SIDE, SIDE, 0.25f, NULL, NULL, 0});
    assert_true(keel_body_add_asset(world, floor, asset, vec3(1, 1, 1), NULL).value);
    keel_asset_release(asset);
    return;
  }
  for (int row = 0; row < 40; row++)
    for (int column = 0; column < 40; column++)
      attach_at(world, floor, (Solid){kind, {1, 1, 1}}, vector(column + 0.5, -0.5, row + 0.5));
}

static const KeelShapeKind floors[] = {KEEL_BOX, KEEL_HULL, KEEL_MESH, KEEL_HEIGHT_FIELD};

TEST(seams_between_boxes_and_triangles_are_not_felt) {
  for (size_t i = 0; i < COUNT(floors); i++) {
    describe_case("kind %d", floors[i]);
    KeelWorld *worlds[2] = {make_road(0.6), make_world()};
    lay_floor(worlds[1], floors[i]);
    Car car = usual_car();
    car.body.position.x = car.body.position.z = 5;
    KeelBody bodies[2] = {park_car(worlds[0], &car), park_car(worlds[1], &car)};
    for (int step = 0; step < 3 * RATE; step++) {
      for (int j = 0; j < 2; j++) hold_controls(worlds[j], bodies[j], (KeelControls){.throttle = 1, .steer = 0.2f}, 1);
      assert_near(wheel_of(worlds[1], bodies[1], 0).load, wheel_of(worlds[0], bodies[0], 0).load, 60);
    }
    assert_vector_near(position_of(worlds[1], bodies[1]), position_of(worlds[0], bodies[0]), 0.02);
    for (int j = 0; j < 2; j++) keel_world_destroy(worlds[j]);
  }
}

// The body has no shape low enough to help.
TEST(wheels_alone_catch_a_fall_of_more_than_their_radius_in_a_step) {
  for (size_t i = 0; i < COUNT(floors); i++) {
    describe_case("kind %d", floors[i]);
    KeelWorld *world = make_world();
    lay_floor(world, floors[i]);
    Car car = usual_car();
    for (size_t wheel = 0; wheel < car.count; wheel++) car.wheels[wheel].position.y = -1.5f;
    car.body.position = vector(20, 4, 20);
    car.body.velocity.y = -40;
    KeelBody body = build_car(world, &car);
    for (int step = 0; step < 5 * RATE; step++) {
      run(world, 1);
      assert_at_least(wheel_of(world, body, 0).position.y, 0);
    }
    assert_close(total_load_of(world, body), car.mass * GRAVITY, 0.05);
    keel_world_destroy(world);
  }
}

TEST(a_wheel_stands_on_round_shapes) {
  const Solid solids[] = {ball(0.5), capsule(0.1, 1), cylinder(0.3, 1)};
  for (size_t i = 0; i < COUNT(solids); i++) {
    KeelWorld *world = make_world();
    Car car = usual_car();
    for (size_t wheel = 0; wheel < car.count; wheel++)
      place_as(world, KEEL_STATIC, solids[i], vector(car.wheels[wheel].position.x, -0.5, car.wheels[wheel].position.z));
    KeelWheelState wheel = wheel_of(world, park_car(world, &car), 0);
    assert_near(wheel.position.y, 0.35 - wheel.resting_deflection, 0.001);
    keel_world_destroy(world);
  }
}

TEST(on_its_side_it_lies_on_its_sidewalls) {
  KeelWorld *world = make_road(0.6);
  Car car = usual_car();
  for (size_t i = 0; i < car.count; i++) car.wheels[i].position.y = 0;
  car.body.rotation = turn(AXIS_Z, PI / 2);
  car.body.position.y = 1.05;
  KeelBody body = park_car(world, &car);
  run(world, SETTLING);
  assert_holds(is_asleep(world, body));
  assert_near(position_of(world, body).y, 0.9 + 0.11 - 0.022, 0.01);
  assert_close(total_load_of(world, body), car.mass * GRAVITY, 0.01);
  keel_world_destroy(world);
}

// Over bumps that are far shorter than a step's travel, it may lose energy but never gain any.
TEST(rough_ground_adds_no_energy) {
  static float heights[SIDE * SIDE];
  Dice dice = {6};
  for (size_t i = 0; i < COUNT(heights); i++) heights[i] = (float)roll(&dice, -0.08, 0);
  for (int speed = 5; speed <= 35; speed += 15) {
    KeelWorld *world = make_world();
    KeelBodyDef def = keel_body_def();
    def.type = KEEL_STATIC, def.position = vector(-40, 0, -5);
    KeelAsset *asset = make_terrain(KEEL_MESH, &(KeelHeightFieldDef){heights, SIDE, SIDE, 0.5f, NULL, NULL, 0});
    assert_true(keel_body_add_asset(world, make_bare_body(world, &def), asset, vec3(1, 1, 1), NULL).value);
    keel_asset_release(asset);
    Car car = usual_car();
    car.body.velocity.z = speed;
    KeelBody body = build_car(world, &car);
    double start = speed * speed / 2.0 + GRAVITY * car.body.position.y;
    for (int step = 0; step < 2 * RATE; step++) {
      run(world, 1);
      assert_at_most(kinetic_energy_of(world, body) / car.mass + GRAVITY * position_of(world, body).y, start * 1.001);
      assert_at_least(up_of(world, body).y, cos(0.15));
    }
    assert_at_least(speed_of(world, body), 0.7 * speed);
    keel_world_destroy(world);
  }
}

TEST(each_wheel_takes_the_material_under_it) {
  KeelWorld *world = make_world();
  static const float heights[6];
  static const uint16_t cells[] = {0, 1};
  const KeelMaterial materials[] = {{.friction = 0.2f, .friction_combine = KEEL_COMBINE_MINIMUM, .tag = 7},
                                    {.friction = 0.25f, .tag = 8}};
  KeelAsset *field = make_terrain(KEEL_HEIGHT_FIELD, &(KeelHeightFieldDef){heights, 3, 2, 100, cells, materials, 2});
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC, def.position = vector(-100, 0, -10);
  KeelBody ground = make_bare_body(world, &def);
  KeelShape shape = keel_body_add_asset(world, ground, field, vec3(1, 1, 1), NULL);
  keel_asset_release(field);
  Car car = usual_car();
  car.def.anti_lock = false;
  car.body.velocity.z = 20;
  for (size_t i = 0; i < car.count; i++) car.wheels[i].tire.load_sensitivity = 0;
  KeelBody body = build_car(world, &car);
  hold_controls(world, body, (KeelControls){.brake = 1}, RATE / 3);
  for (size_t i = 0; i < car.count; i++) {
    KeelWheelState wheel = wheel_of(world, body, i);
    assert_true(wheel.ground.value == ground.value && wheel.ground_shape.value == shape.value);
    assert_int_equal(wheel.ground_tag, 7 + i % 2);
    assert_close(length(cross(widen(wheel.force), widen(wheel.normal))) / wheel.load, i % 2 ? 0.5 : 0.2, 1e-3);
    assert_near(wheel.slip_ratio, -1, 1e-6);
  }
  keel_world_destroy(world);
}

TEST(a_belt_carries_it) {
  KeelWorld *world = make_world();
  KeelShape belt = parts_of(world, make_ground(world)).shapes[0];
  KeelMaterial material = keel_material();
  material.surface_velocity = vec3(1, 0, 2);
  assert_ok(keel_shape_set_material(world, belt, material));
  Car car = usual_car();
  assert_vector_near(velocity_of(world, park_car(world, &car)), vector(1, 0, 2), 0.001);
  keel_world_destroy(world);
}

TEST(wheels_pass_through_sensors_and_what_is_filtered_out_or_ignored) {
  for (int way = 0; way < 4; way++) {
    describe_case("way %d", way);
    KeelWorld *world = make_road(0.6);
    KeelBodyDef def = keel_body_def();
    def.type = KEEL_STATIC;
    KeelShapeDef shape = keel_shape_def();
    shape.sensor = way == 1;
    shape.filter.layers = 2;
    KeelBody slab = make_bare_body(world, &def);
    attach(world, slab, box(10, 0.2, 10), &shape);
    Car car = usual_car();
    if (way == 2) car.def.filter.mask = 1;
    KeelBody body = park_car(world, &car);
    if (way == 3) assert_ok(keel_body_ignore(world, body, slab, true));
    run(world, SETTLING);
    assert_near(wheel_of(world, body, 0).point.y, way ? 0 : 0.1, 0.001);
    keel_world_destroy(world);
  }
}
