// Each feature at 10 and at 1,000 steps a second.
#include "support/joints.h"
#include "trials/watch.h"
#include "vehicles/cars.h"

// Defines a test whose body is run at both rates, in a new world for each.
#define TEST_AT_RATES(name)                                                                                            \
  static void name##_at(KeelWorld *world, int rate);                                                                   \
  TEST(name) {                                                                                                         \
    for (int rate = 10; rate <= 1000; rate *= 100) {                                                                   \
      describe_case("rate %d", rate);                                                                                  \
      KeelWorld *world = make_world_at(rate);                                                                          \
      name##_at(world, rate);                                                                                          \
      keel_world_destroy(world);                                                                                       \
    }                                                                                                                  \
  }                                                                                                                    \
  static void name##_at(KeelWorld *world, int rate)

TEST_AT_RATES(stacks_stand_and_sleep) {
  make_ground(world);
  KeelBody tops[] = {make_pyramid(world, 8, vector(20, 0, 0)), NO_BODY};
  for (int level = 0; level < 10; level++) tops[1] = place(world, cube(1), vector(0, level + 0.5, 0));
  run(world, 6 * rate);
  assert_vector_near(position_of(world, tops[0]), vector(20, 7.5, 0), 0.02);
  assert_vector_near(position_of(world, tops[1]), vector(0, 9.5, 0), 0.02);
  assert_holds(all_asleep(world, tops, COUNT(tops)));
}

// A ball of radius r, at l from its pivot, swings as a point does at l + 2 r^2 / 5 l.
TEST_AT_RATES(a_pendulum_keeps_its_period_and_its_swing) {
  double angle = 0.2, reach = 2,
         period = 2 * PI * sqrt((reach + 0.4 * 0.01 / reach) / GRAVITY) * (1 + angle * angle / 16);
  KeelBodyDef def = free_body_def(vector(reach * sin(angle), -reach * cos(angle), 0));
  KeelBody bob = make_body(world, &def, ball(0.1));
  KeelJointDef hinge = joint_at(world, KEEL_HINGE_JOINT, bob, NO_BODY, ZERO, AXIS_Z);
  make_joint(world, &hinge);
  for (int step = 1; step <= 6 * rate; step++) {
    run(world, 1);
    Vector place = position_of(world, bob);
    assert_near(atan2(place.x, -place.y), angle * cos(2 * PI * step / rate / period), 0.03 * angle);
  }
}

TEST_AT_RATES(a_car_drives_off_and_brakes_to_rest) {
  make_ground(world);
  Car design = usual_car();
  KeelBody car = build_car(world, &design);
  run(world, 4 * rate);
  assert_close(total_load_of(world, car), design.mass * GRAVITY, 0.02);
  hold_controls(world, car, (KeelControls){.throttle = 1}, 4 * rate);
  assert_between(velocity_of(world, car).z, 8, GRIP * GRAVITY * 4);
  hold_controls(world, car, (KeelControls){.steer = 0.5f}, 2 * rate);
  assert_at_least(velocity_of(world, car).x, 1);
  hold_controls(world, car, (KeelControls){.brake = 1}, 6 * rate);
  assert_at_most(speed_of(world, car), 0.02);
  assert_at_least(up_of(world, car).y, 0.999);
}

TEST_AT_RATES(a_character_walks_up_stairs_at_its_pace) {
  make_ground(world);
  for (int i = 0; i < 10; i++) place_as(world, KEEL_STATIC, box(4, 0.2, 40), vector(0, 0.1 + 0.2 * i, 23 + 0.35 * i));
  KeelBody walker = make_bare_body(world, NULL);
  assert_holds(keel_character_create(world, walker, NULL, NULL).value);
  for (int step = 0; step < 4 * rate; step++) {
    assert_ok(keel_character_walk(world, walker, vec3(0, 0, 3)));
    run(world, 1);
  }
  assert_near(position_of(world, walker).y, 2, 0.01);
  assert_close(position_of(world, walker).z, 12, 0.05);
}

TEST_AT_RATES(floaters_find_their_draft_and_a_boat_gets_under_way) {
  assert_holds(keel_fluid_create(world, NULL).value);
  KeelBody cork = place(world, box(1, 0.5, 1), vector(-30, 1, 0)), boat = place(world, box(2, 1, 6), ZERO);
  assert_ok(keel_body_set_mass(world, cork, 5));
  assert_ok(keel_body_set_mass(world, boat, 3000));
  KeelBoatDef def = keel_boat_def();
  assert_ok(keel_boat_def_motorize(world, boat, &def));
  assert_ok(keel_body_set_boat(world, boat, &def));
  run(world, 8 * rate);
  assert_near(position_of(world, cork).y, 0.25 - 0.005, 0.002);
  assert_near(position_of(world, boat).y, 0.5 - 0.25, 0.005);
  hold_controls(world, boat, (KeelControls){.throttle = 1}, 12 * rate);
  assert_between(velocity_of(world, boat).z, 8, 13);
  assert_at_least(up_of(world, boat).y, 0.95);
}

// Friction holds up to 0.6 g.
TEST_AT_RATES(cargo_holds_under_thrust_in_either_kind_of_frame) {
  Ship ships[2];
  KeelBody crates[2];
  for (int physical = 0; physical < 2; physical++) {
    Ship ship = ships[physical] = make_ship(world, vector(100 * physical, 0, 0), vector(0, 0, 300));
    KeelFrameDef def;
    assert_ok(keel_frame_get_def(world, ship.hold, &def));
    def.physical = physical;
    assert_ok(keel_frame_set_def(world, ship.hold, &def));
    assert_ok(keel_body_set_locks(world, ship.body, KEEL_LOCK_ROTATION | KEEL_LOCK_POSITION_Y));
    crates[physical] = place_in(world, ship.hold, cube(1), vector(0, 0.5, 0));
  }
  for (int step = 0; step < 3 * rate; step++) {
    for (int i = 0; i < 2; i++) assert_ok(keel_body_add_force(world, ships[i].body, vec3(0, 0, 3), KEEL_ACCELERATION));
    run(world, 1);
  }
  for (int i = 0; i < 2; i++) {
    assert_vector_near(position_of(world, crates[i]), vector(0, 0.5, 0), 0.02);
    assert_near(world_state_of(world, crates[i]).velocity.z, 309, 0.1);
  }
}
