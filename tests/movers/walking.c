// Characters on ground that does not move: walking, jumping, slopes and brinks.
#include "movers/course.h"
#include "support/assets.h"

// Where the feet are when the round foot rests on a slope through the origin.
static double feet_on_slope(double angle) { return RADIUS / cos(angle) - RADIUS; }

TEST(it_stands_with_its_origin_on_the_ground_and_falls_asleep) {
  Trial trial = on_flat_ground();
  assert_int_equal(walk(trial.world, trial.walker, ZERO, RATE), 0);
  assert_vector_near(position_of(trial.world, trial.walker), ZERO, 5e-4);
  assert_holds(is_asleep(trial.world, trial.walker));
  assert_vector_near(widen(character_state_of(trial.world, trial.walker).ground_normal), AXIS_Y, 1e-6);
  assert_near(mass_of(trial.world, trial.walker).mass, MASS, 0);
  keel_world_destroy(trial.world);
}

TEST(it_reaches_its_wanted_velocity_at_its_acceleration_and_stops_likewise) {
  const double frictions[] = {0, 0.6, 5};
  for (size_t i = 0; i < COUNT(frictions); i++) {
    describe_case("friction %g", frictions[i]);
    KeelWorld *world = make_world();
    set_surface(world, make_ground(world), frictions[i], 1);
    KeelBody walker = place_character(world, ZERO);
    run(world, RATE);
    Vector wanted = vector(3, 0, -4), heading = unit(wanted);
    walk(world, walker, add(wanted, AXIS_Y), 5);
    assert_vector_close(velocity_of(world, walker), scale(heading, ACCELERATION * 5 * DT), 0.01);
    walk(world, walker, wanted, 55);
    assert_vector_near(velocity_of(world, walker), wanted, 1e-4);
    assert_vector_close(position_of(world, walker), scale(heading, distance_walked(5, 60)), 0.005);
    run(world, 5);
    assert_vector_close(velocity_of(world, walker), scale(heading, 5 - ACCELERATION * 5 * DT), 0.01);
    run(world, RATE);
    assert_holds(is_asleep(world, walker));
    keel_world_destroy(world);
  }
}

TEST(however_slowly_it_walks_it_does_not_fall_asleep) {
  Trial trial = on_flat_ground();
  walk(trial.world, trial.walker, vector(0.002, 0, 0), 5 * RATE);
  assert_close(position_of(trial.world, trial.walker).x, 0.01, 0.01);
  keel_world_destroy(trial.world);
}

TEST(a_jump_is_ballistic_and_cannot_be_repeated_in_the_air) {
  Trial trial = on_flat_ground();
  walk(trial.world, trial.walker, vector(4, 0, 0), RATE);
  double highest = 0, start = position_of(trial.world, trial.walker).x;
  int steps = 0;
  do {
    assert_ok(keel_character_jump(trial.world, trial.walker, 5));
    run(trial.world, 1);
    highest = fmax(highest, position_of(trial.world, trial.walker).y);
    if (++steps == 30) assert_near(character_state_of(trial.world, trial.walker).time_in_air, 0.5, 1e-4);
  } while (!is_grounded(trial.world, trial.walker) && steps < 2 * RATE);
  assert_close(highest, 5 * 5 / (2 * GRAVITY), 0.01);
  assert_near(steps * DT, 2 * 5 / GRAVITY, 1.5 * DT);
  assert_close(position_of(trial.world, trial.walker).x - start, 4 * steps * DT, 0.01);
  keel_world_destroy(trial.world);
}

TEST(it_steers_in_the_air_and_so_can_jump_onto_what_it_is_pressed_against) {
  Trial trial = on_flat_ground();
  place_block(trial.world, vector(1, 0, -2), vector(9, 1, 2));
  walk(trial.world, trial.walker, vector(2, 0, 0), RATE);
  assert_ok(keel_character_jump(trial.world, trial.walker, 5));
  walk(trial.world, trial.walker, vector(2, 0, 0), 2 * RATE);
  assert_near(position_of(trial.world, trial.walker).y, 1, 1e-3);

  KeelBody diver = place_character(trial.world, vector(0, 100, 0));
  walk(trial.world, diver, vector(0, 0, 9), RATE);
  assert_close(velocity_of(trial.world, diver).z, 5, 1e-4);
  keel_world_destroy(trial.world);
}

TEST(it_stands_still_on_slopes_up_to_its_steepest_and_slides_down_the_rest) {
  const double angles[] = {10, 30, 50, 52, 75};
  for (size_t i = 0; i < COUNT(angles); i++) {
    describe_case("%g degrees", angles[i]);
    double angle = radians(angles[i]);
    KeelWorld *world = make_sleepless_world();
    make_slope(world, turn(AXIS_Z, angle));
    Vector start = vector(0, feet_on_slope(angle), 0);
    KeelBody walker = place_character(world, start);
    int in_air = walk(world, walker, ZERO, 2 * RATE);
    bool holds = angles[i] <= 50;
    assert_int_equal(in_air, holds ? 0 : 2 * RATE);
    assert_near(distance(position_of(world, walker), start), holds ? 0 : GRAVITY * sin(angle) * 2, holds ? 1e-3 : 0.1);
    keel_world_destroy(world);
  }
}

TEST(it_keeps_its_level_speed_and_its_feet_over_a_ridge) {
  const double angles[] = {15, 30, 48}, speeds[] = {1, 8};
  for (size_t i = 0; i < COUNT(angles) * COUNT(speeds); i++) {
    double angle = angles[i / 2], speed = speeds[i % 2], run_up = 1 / tan(radians(angle));
    describe_case("%g degrees at %g m/s", angle, speed);
    KeelWorld *world = make_world();
    make_section(world, (Vector[]){{-5, 0, 0}, {2, 0, 0}, {2 + run_up, 1, 0}, {2 + 2 * run_up, 0, 0}, {99, 0, 0}}, 5);
    KeelBody walker = place_character(world, ZERO);
    int steps = (int)(12 / speed * RATE);
    assert_int_equal(walk(world, walker, vector(speed, 0, 0), steps), 0);
    assert_vector_near(position_of(world, walker), vector(distance_walked(speed, steps), 0, 0), 0.05);
    keel_world_destroy(world);
  }
}

TEST(without_snapping_it_flies_off_a_crest) {
  KeelWorld *world = make_world();
  make_section(world, (Vector[]){{-5, 0, 0}, {2, 0, 0}, {4, 1, 0}, {99, 1, 0}}, 4);
  KeelCharacterDef def = keel_character_def();
  def.snap_distance = 0;
  int in_air = walk(world, make_character(world, ROOT_SPACE, ZERO, &def), vector(8, 0, 0), 2 * RATE);
  assert_near(in_air * DT, 2 * (8 * 0.5) / GRAVITY, 0.05);
  keel_world_destroy(world);
}

TEST(it_cannot_run_up_a_steep_slope_and_is_not_drawn_into_a_wall_at_the_foot_of_a_hill) {
  KeelWorld *world = make_world();
  make_section(world, (Vector[]){{-5, 0, 0}, {3, 0, 0}, {6, 3 * tan(radians(55)), 0}}, 3);
  KeelBody walker = place_character(world, ZERO);
  assert_int_equal(walk(world, walker, vector(8, 0, 0), 2 * RATE), 0);
  assert_vector_near(position_of(world, walker), vector(3 - RADIUS * tan(radians(55) / 2), 0, 0), 2e-3);
  keel_world_destroy(world);

  world = make_world();
  make_slope(world, turn(AXIS_Z, -PI / 4));
  place_block(world, vector(3, -9, -9), vector(4, 9, 9));
  walker = place_character(world, vector(0, feet_on_slope(PI / 4), 0));
  walk(world, walker, vector(5, 0, 0), 2 * RATE);
  for (int step = 0; step < 10; step++) {
    walk(world, walker, vector(5, 0, 0), 1);
    assert_near(position_of(world, walker).x, 3 - RADIUS, 2e-3);
    assert_vector_near(velocity_of(world, walker), ZERO, 0.01);
  }
  keel_world_destroy(world);
}

TEST(it_runs_off_a_cliff_on_a_parabola) {
  KeelWorld *world = make_world();
  make_ground(world);
  place_block(world, vector(-5, 0, -5), vector(3, 5, 5));
  KeelBody walker = place_character(world, vector(0, 5, 0));
  walk(world, walker, vector(4, 0, 0), RATE);
  for (int step = 0; step < 2 * RATE && !is_grounded(world, walker); step++) walk(world, walker, vector(4, 0, 0), 1);
  // Its round foot leaves the edge within a radius of it, and it is seen within a step of landing.
  assert_between(position_of(world, walker).x - 4 * sqrt(2 * 5 / GRAVITY), 3, 3 + RADIUS + 4 * DT);
  keel_world_destroy(world);
}

TEST(it_crosses_a_rough_height_field_or_mesh_on_its_surface) {
  enum { SIDE = 40 };
  static float heights[SIDE * SIDE];
  Dice dice = {7};
  for (int i = 0; i < SIDE * SIDE; i++) heights[i] = (float)roll_integer(&dice, 0, 150) / 1000;
  for (int kind = KEEL_MESH; kind <= KEEL_HEIGHT_FIELD; kind++) {
    KeelWorld *world = make_world();
    KeelAsset *terrain = make_terrain(
        (KeelShapeKind)kind, &(KeelHeightFieldDef){.heights = heights, .columns = SIDE, .rows = SIDE, .spacing = 0.5f});
    KeelBodyDef def = keel_body_def();
    def.type = KEEL_STATIC;
    keel_body_add_asset(world, make_bare_body(world, &def), terrain, vec3(1, 1, 1), NULL);
    keel_asset_release(terrain);
    KeelBody walker = place_character(world, vector(2, 0.2, 2));
    run(world, RATE);
    for (int step = 0; step < 3 * RATE; step++) {
      assert_int_equal(walk(world, walker, vector(4, 0, 3), 1), 0);
      assert_between(position_of(world, walker).y, -0.01, 0.15 + 0.01);
    }
    Vector feet = position_of(world, walker);
    assert_vector_near(vector(feet.x - 2, 0, feet.z - 2), scale(vector(0.8, 0, 0.6), distance_walked(5, 3 * RATE)),
                       0.05);
    keel_world_destroy(world);
  }
}

TEST(it_can_jump_out_of_a_crevice) {
  KeelWorld *world = make_world();
  make_section(world, (Vector[]){{-2, 4, 0}, {0, 0, 0}, {2, 4, 0}}, 3);
  KeelBody walker = place_character(world, vector(0, 1, 0));
  run(world, 2 * RATE);
  assert_holds(is_grounded(world, walker));
  assert_ok(keel_character_jump(world, walker, 4));
  run(world, 1);
  assert_close(velocity_of(world, walker).y, 4 - GRAVITY * DT, 1e-3);
  keel_world_destroy(world);
}

TEST(a_belt_carries_it) {
  KeelWorld *world = make_world();
  KeelMaterial belt = keel_material();
  belt.surface_velocity = vec3(1.5, 0, 0);
  assert_ok(keel_shape_set_material(world, parts_of(world, make_ground(world)).shapes[0], belt));
  KeelBody walker = place_character(world, ZERO);
  walk(world, walker, vector(0, 0, 2), RATE);
  assert_vector_near(velocity_of(world, walker), vector(1.5, 0, 2), 1e-4);
  keel_world_destroy(world);
}

TEST(it_walks_alike_far_from_the_origin_and_at_other_rates) {
  const double rates[] = {20, 240};
  for (size_t i = 0; i < COUNT(rates); i++) {
    describe_case("%g Hz", rates[i]);
    KeelWorldDef def = test_world_def();
    def.rate = rates[i];
    KeelWorld *world = make_world_from(&def);
    Vector far = vector(1e9, -1e9, 1e9);
    place_block(world, add(far, vector(-9, -1, -9)), add(far, vector(9, 0, 9)));
    place_block(world, add(far, vector(2, 0, -9)), add(far, vector(9, 0.3, 9)));
    KeelBody walker = place_character(world, far);
    assert_int_equal(walk(world, walker, vector(2, 0, 0), 2 * (int)rates[i]), 0);
    assert_vector_near(subtract(position_of(world, walker), far), vector(distance_walked(2, 2 * RATE), 0.3, 0), 0.04);
    keel_world_destroy(world);
  }
}

TEST(steering_in_the_air_does_not_take_it_up_a_steep_slope_on_the_moon) {
  KeelWorld *world = make_world();
  assert_ok(keel_world_set_gravity(world, vec3(0, -1.62, 0)));
  make_slope(world, turn(AXIS_Z, radians(55)));
  KeelBody walker = place_character(world, vector(0, feet_on_slope(radians(55)), 0));
  assert_int_equal(walk(world, walker, vector(3, 0, 0), 2 * RATE), 2 * RATE);
  // It undoes half of the pull down the slope at most.
  assert_at_most(velocity_of(world, walker).y, -0.98 * 1.62 / 2 * pow(sin(radians(55)), 2) * 2);
  keel_world_destroy(world);
}

TEST(a_sprint_in_long_steps_does_not_throw_it_off_the_top_of_a_hill) {
  for (int i = 0; i < 10; i++) {
    describe_case("crest %d", i);
    KeelWorldDef def = test_world_def();
    def.rate = 30;
    KeelWorld *world = make_world_from(&def);
    double width = 5 + i / 30.0, top = width * tan(radians(42));
    const Vector hill[] = {{-9, 0, 0}, {2, 0, 0}, {2 + width, top, 0}, {50, top, 0}};
    make_section(world, hill, COUNT(hill));
    KeelBody walker = place_character(world, ZERO);
    assert_int_equal(walk(world, walker, vector(10, 0, 0), 40), 0);
    assert_near(position_of(world, walker).y, top, 1e-3);
    keel_world_destroy(world);
  }
}
