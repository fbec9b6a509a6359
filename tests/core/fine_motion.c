// Motion that an engine easily loses or spoils: the slow, the grazing, and rest on a curved surface.
#include "support/build.h"
#include "support/measure.h"

TEST(a_box_just_past_the_friction_angle_slides_and_does_not_sleep) {
  double angle = atan(0.5) + 0.006, acceleration = GRAVITY * (sin(angle) - 0.5 * cos(angle));
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(vector(-0.5 * sin(angle), 0.5 * cos(angle), 0));
  def.rotation = (KeelQuat){0, 0, (float)sin(angle / 2), (float)cos(angle / 2)};
  KeelBody crate = make_body(world, &def, cube(1));
  set_surface(world, make_slope(world, def.rotation), 0.5, 0);
  set_surface(world, crate, 0.5, 0);
  run(world, 2 * RATE);
  double before = length(velocity_of(world, crate));
  run(world, 2 * RATE);
  assert_close(length(velocity_of(world, crate)) - before, 2 * acceleration, 0.03);
  keel_world_destroy(world);
}

TEST(a_slow_drift_and_a_slow_spin_go_on_for_ever) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(vector(0, 0, 0));
  def.velocity = vector(0.001, 0, 0);
  KeelBody drifter = make_body(world, &def, cube(1));
  def = free_body_def(vector(5, 0, 0));
  def.angular_velocity = (KeelVec3){0, 0.01f, 0};
  KeelBody spinner = make_body(world, &def, cube(0.1));
  run(world, 10 * RATE);
  assert_vector_near(position_of(world, drifter), vector(0.01, 0, 0), 1e-6);
  assert_vector_near(spin_of(world, spinner), vector(0, 0.01, 0), 1e-6);
  keel_world_destroy(world);
}

TEST(a_ball_slides_over_the_seams_of_a_floor_of_boxes) {
  const double speeds[] = {2, 10, 30};
  for (size_t i = 0; i < COUNT(speeds); i++) {
    describe_case("%g m/s", speeds[i]);
    KeelWorld *world = make_world();
    for (int slab = 0; slab < 40; slab++) place_as(world, KEEL_STATIC, box(1.7, 1, 4), vector(1.7 * slab, -0.5, 0));
    KeelBodyDef def = free_body_def(vector(0, 0.5, 0));
    def.velocity = vector(speeds[i], 0, 0);
    KeelBody slider = make_body(world, &def, ball(0.5));
    set_surface(world, slider, 0, 0);
    for (int step = 0; step < 2 * RATE; step++) {
      run(world, 1);
      assert_near(position_of(world, slider).y, 0.5, 0.002);
    }
    assert_vector_close(velocity_of(world, slider), def.velocity, 0.005);
    keel_world_destroy(world);
  }
}

TEST(flat_things_come_to_rest_on_a_large_ball) {
  const double radii[] = {2, 10, 100, 5000};
  const Solid solids[] = {box(1, 0.5, 1), cylinder(0.5, 0.5)};
  for (size_t i = 0; i < COUNT(radii) * COUNT(solids); i++) {
    double radius = radii[i / COUNT(solids)];
    describe_case("radius %g, solid %zu", radius, i % COUNT(solids));
    KeelWorld *world = make_world();
    place_as(world, KEEL_STATIC, ball(radius), vector(0, -radius, 0));
    KeelBodyDef def = keel_body_def();
    def.position = vector(0.03, 0.7, 0.05);
    def.rotation = (KeelQuat){0.02f, 0.3f, 0.03f, 1};
    KeelBody crate = make_body(world, &def, solids[i % COUNT(solids)]);
    run(world, 6 * RATE);
    assert_holds(is_asleep(world, crate));
    assert_near(distance(position_of(world, crate), vector(0, -radius, 0)), radius + 0.25, 0.005);
    keel_world_destroy(world);
  }
}

TEST(a_body_that_is_struck_does_not_pass_through_a_wall) {
  const double speeds[] = {20, 40, 100};
  for (size_t i = 0; i < COUNT(speeds); i++) {
    describe_case("%g m/s", speeds[i]);
    KeelWorld *world = make_weightless_world();
    place_as(world, KEEL_STATIC, box(0.1, 10, 10), vector(0.2, 0, 0));
    KeelBody struck = place(world, cube(0.2), vector(0, 0, 0));
    assert_ok(keel_body_set_velocity(world, place(world, cube(1), vector(-3, 0, 0)), vector(speeds[i], 0, 0)));
    for (int step = 0; step < RATE; step++) {
      run(world, 1);
      assert_at_most(position_of(world, struck).x, 0.2);
    }
    keel_world_destroy(world);
  }
}

TEST(cargo_that_is_put_to_sleep_before_its_first_step_stays_asleep) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, vector(0, 0, 0), vector(0, 0, 100));
  KeelBody crate = place_in(world, ship.hold, cube(1), vector(0, 2, 0));
  assert_ok(keel_body_sleep(world, crate));
  run(world, 10);
  assert_holds(is_asleep(world, crate));
  assert_vector_near(position_of(world, crate), vector(0, 2, 0), 1e-9);
  keel_world_destroy(world);
}

TEST(a_crate_may_sleep_on_a_platform_that_is_awake_and_wakes_when_it_moves) {
  KeelWorld *world = make_world();
  KeelBody platform = place_as(world, KEEL_KINEMATIC, box(4, 1, 4), vector(0, -0.5, 0));
  KeelBody crate = place(world, cube(1), vector(0, 0.5, 0));
  run(world, 5);
  assert_ok(keel_body_sleep(world, crate));
  run(world, 5);
  assert_holds(is_asleep(world, crate) && !is_asleep(world, platform));
  assert_ok(keel_body_set_velocity(world, platform, vector(0, 0.2, 0)));
  assert_ok(keel_body_sleep(world, crate));
  run(world, RATE);
  assert_near(position_of(world, crate).y, 0.7, 0.005);
  keel_world_destroy(world);
}

TEST(reserved_room_is_filled_without_allocating) {
  KeelWorld *world = make_world();
  assert_int_equal(keel_world_reserve(world, (size_t)KEEL_MAX_OBJECTS + 1, 0), KEEL_LIMIT_REACHED);
  assert_ok(keel_world_reserve(world, 1000, 1000));
  KeelProfile before, after;
  assert_ok(keel_world_get_profile(world, &before));
  for (int i = 0; i < 1000; i++) place(world, cube(1), vector(2.0 * i, 0, 0));
  assert_ok(keel_world_get_profile(world, &after));
  assert_int_equal(after.allocations, before.allocations);
  keel_world_destroy(world);
}
