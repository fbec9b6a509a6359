// Kinematic bodies: how they move, and what they do to the bodies that they meet.
#include "support/build.h"
#include "support/measure.h"

typedef struct Ride {
  KeelWorld *world;
  KeelBody platform, rider;
} Ride;

// A crate asleep on a platform, 2 m from its middle.
static Ride board(void) {
  KeelWorld *world = make_world();
  KeelBody platform = place_as(world, KEEL_KINEMATIC, box(10, 1, 10), vector(0, -0.5, 0));
  KeelBody rider = place(world, cube(1), vector(2, 0.5, 0));
  run(world, 2 * RATE);
  assert_holds(is_asleep(world, rider));
  return (Ride){world, platform, rider};
}

TEST(it_keeps_its_velocities_through_gravity_drag_and_other_bodies) {
  KeelWorld *world = make_world();
  place_as(world, KEEL_STATIC, cube(1), vector(1, 0, 0));
  place_as(world, KEEL_KINEMATIC, cube(1), vector(2, 0, 0));
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_KINEMATIC;
  def.velocity = vector(3, 0, 0);
  def.angular_velocity = vec3(0.6, 0.8, 0);
  def.drag = 1;
  KeelBody body = make_body(world, &def, box(1, 2, 3));
  run(world, RATE);
  assert_vector_near(velocity_of(world, body), def.velocity, 0);
  assert_vector_near(spin_of(world, body), widen(def.angular_velocity), 0);
  assert_vector_near(position_of(world, body), vector(3, 0, 0), 1e-5);
  assert_at_most(angle_between(rotation_of(world, body), turn(vector(0.6, 0.8, 0), 1)), 1e-3);
  keel_world_destroy(world);
}

TEST(however_slowly_it_moves_it_does_not_fall_asleep) {
  KeelWorld *world = make_world();
  KeelBody body = place_as(world, KEEL_KINEMATIC, cube(1), ZERO);
  assert_ok(keel_body_set_velocity(world, body, vector(0.001, 0, 0)));
  run(world, 5 * RATE);
  assert_vector_close(position_of(world, body), vector(0.005, 0, 0), 1e-4);
  keel_world_destroy(world);
}

TEST(it_wakes_and_pushes_a_body_of_any_mass) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody crate = place(world, cube(1), vector(0, 0.5, 0));
  assert_ok(keel_body_set_mass(world, crate, 1e7f));
  KeelBody pusher = place_as(world, KEEL_KINEMATIC, cube(2), vector(-4.5, 1, 0));
  assert_ok(keel_body_set_velocity(world, pusher, AXIS_X));
  run(world, 2 * RATE);
  assert_holds(is_asleep(world, crate));
  run(world, 3 * RATE);
  assert_vector_near(position_of(world, pusher), vector(0.5, 1, 0), 1e-4);
  assert_vector_near(position_of(world, crate), vector(2, 0.5, 0), 0.02);
  keel_world_destroy(world);
}

TEST(a_rider_slips_until_friction_has_brought_it_up_to_speed) {
  Ride ride = board();
  assert_ok(keel_body_set_velocity(ride.world, ride.platform, vector(3, 0, 0)));
  run(ride.world, 3 * RATE);
  assert_vector_close(velocity_of(ride.world, ride.rider), vector(3, 0, 0), 1e-3);
  double slip = 2 - (position_of(ride.world, ride.rider).x - position_of(ride.world, ride.platform).x);
  assert_close(slip, 3 * 3 / (2 * 0.6 * GRAVITY), 0.05);
  keel_world_destroy(ride.world);
}

TEST(a_slow_lift_does_not_leave_its_rider_asleep_in_the_air) {
  Ride ride = board();
  assert_ok(keel_body_set_velocity(ride.world, ride.platform, vector(0, -0.01, 0)));
  run(ride.world, 10 * RATE);
  assert_near(position_of(ride.world, ride.rider).y, 0.4, 0.005);
  keel_world_destroy(ride.world);
}

TEST(move_to_arrives_in_one_step_and_stops_there) {
  const double angles[] = {0, 0.01, 1, 3};
  for (size_t i = 0; i < COUNT(angles); i++) {
    describe_case("a turn of %g", angles[i]);
    KeelWorld *world = make_world();
    KeelBodyDef def = keel_body_def();
    def.type = KEEL_KINEMATIC;
    def.rotation = turn(AXIS_X, 0.5);
    KeelBody body = make_bare_body(world, &def);
    attach_at(world, body, cube(1), vector(1, 0, 0));
    Vector target = {1, -2, 0.5};
    KeelQuat rotation = compose(turn(vector(1, 2, 3), angles[i]), def.rotation);
    assert_ok(keel_body_move_to(world, body, target, rotation));
    assert_vector_near(position_of(world, body), ZERO, 1e-6);
    for (int step = 0; step < 3; step++) {
      run(world, 1);
      assert_vector_near(position_of(world, body), target, 1e-4);
      assert_at_most(angle_between(rotation_of(world, body), rotation), 1e-4);
    }
    assert_vector_near(velocity_of(world, body), ZERO, 0);
    assert_vector_near(spin_of(world, body), ZERO, 0);
    keel_world_destroy(world);
  }
}

TEST(move_to_gives_the_velocities_of_the_short_way_round) {
  KeelWorld *world = make_world();
  KeelBody body = place_as(world, KEEL_KINEMATIC, cube(1), ZERO);
  assert_ok(keel_body_move_to(world, body, vector(0.1, 0, 0), turn(AXIS_Y, 2 * PI - 0.05)));
  assert_vector_close(velocity_of(world, body), vector(0.1 * RATE, 0, 0), 1e-4);
  assert_vector_close(spin_of(world, body), vector(0, -0.05 * RATE, 0), 1e-3);
  keel_world_destroy(world);
}

TEST(a_velocity_given_after_a_target_lasts) {
  KeelWorld *world = make_world();
  KeelBody body = place_as(world, KEEL_KINEMATIC, cube(1), ZERO);
  assert_ok(keel_body_move_to(world, body, AXIS_X, IDENTITY));
  run(world, 1);
  assert_ok(keel_body_set_velocity(world, body, AXIS_Z));
  run(world, RATE);
  assert_vector_near(position_of(world, body), vector(1, 0, 1), 1e-5);
  keel_world_destroy(world);
}

TEST(a_platform_that_follows_targets_carries_its_rider) {
  Ride ride = board();
  for (int step = 1; step <= 4 * RATE; step++) {
    // From rest, and never harder than friction can hold.
    double progress = 1 - cos(step * DT * PI / 4);
    Vector position = add(vector(0, -0.5, 0), scale(vector(1, 0.5, -0.5), progress));
    KeelQuat rotation = turn(AXIS_Y, progress);
    assert_ok(keel_body_move_to(ride.world, ride.platform, position, rotation));
    run(ride.world, 1);
    assert_vector_near(position_of(ride.world, ride.rider), add(position, rotate(rotation, vector(2, 1, 0))), 0.02);
    assert_at_most(angle_between(rotation_of(ride.world, ride.rider), rotation), 0.02);
  }
  keel_world_destroy(ride.world);
}

TEST(a_teleported_platform_leaves_its_rider_behind) {
  Ride ride = board();
  assert_ok(keel_body_teleport(ride.world, ride.platform, vector(1, -0.5, 0), IDENTITY));
  run(ride.world, RATE);
  assert_vector_near(position_of(ride.world, ride.rider), vector(2, 0.5, 0), 0.005);
  keel_world_destroy(ride.world);
}

// An overlap opens at no more than 3 m/s, and the plate has two.
TEST(a_plate_whose_corner_it_crushes_into_the_ground_is_not_fired_off_when_it_slips) {
  KeelWorld *world = make_world();
  KeelBody ground = place_as(world, KEEL_STATIC, box(100, 1, 100), vector(0, -0.5, 0));
  KeelBody plate = place(world, box(2, 0.3, 2), vector(0, 0.15, 0));
  KeelBody press = place_as(world, KEEL_KINEMATIC, ball(0.3), vector(-0.8, 0.65, -0.8));
  assert_ok(keel_body_set_velocity(world, press, vector(0.25, -1, -0.5)));
  double deepest = 0;
  for (int step = 0; step < RATE; step++) {
    run(world, 1);
    KeelContact contacts[2];
    size_t count;
    assert_ok(keel_body_get_contacts(world, ground, contacts, COUNT(contacts), &count));
    for (uint32_t i = 0; count && i < contacts->point_count; i++) deepest = fmin(deepest, contacts->separations[i]);
  }
  assert_at_most(deepest, -0.05);
  assert_at_most(length(velocity_of(world, plate)), 6);
  keel_world_destroy(world);
}
