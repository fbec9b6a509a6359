// Distance from the origin and speed through space cost no accuracy.
#include "support/build.h"
#include "support/measure.h"

enum { STACK = 5, PROPS = STACK + 3 };

typedef struct Yard {
  KeelWorld *world;
  KeelBody floor;
  KeelBody props[PROPS];
} Yard;

static Vector stack_position(int level) { return vector(0.03 * (level % 2), level + 0.5, 0.02 * (level % 3)); }

// A stack, a sliding box, a bouncing ball and a falling capsule. None is chaotic, so rounding errors do not grow.
static Yard make_yard(KeelBodyType floor_type, Vector origin, Vector velocity) {
  Yard yard = {.world = make_sleepless_world()};
  KeelWorld *world = yard.world;
  yard.floor = place_as(world, floor_type, box(60, 2, 60), add(origin, vector(0, -1, 0)));
  assert_ok(keel_body_set_velocity(world, yard.floor, velocity));
  for (int i = 0; i < STACK; i++) yard.props[i] = place(world, cube(1), add(origin, stack_position(i)));
  yard.props[STACK] = place(world, box(1, 0.5, 1), add(origin, vector(3.1, 0.25, 0.3)));
  yard.props[STACK + 1] = place(world, ball(0.3), add(origin, vector(-3.7, 2.1, 0.9)));
  yard.props[STACK + 2] = place(world, capsule(0.3, 2), add(origin, vector(0.1, 1.3, 5.3)));
  set_surface(world, yard.props[STACK + 1], 0.6, 0.5);
  assert_ok(keel_body_teleport(world, yard.props[STACK + 2], add(origin, vector(0.1, 1.3, 5.3)), turn(AXIS_X, 1)));
  for (int i = 0; i < PROPS; i++) assert_ok(keel_body_set_velocity(world, yard.props[i], velocity));
  assert_ok(keel_body_add_force(world, yard.props[STACK], vec3(4, 0, 3), KEEL_VELOCITY_CHANGE));
  return yard;
}

static Vector place_on_floor(const Yard *yard, int prop) {
  return subtract(position_of(yard->world, yard->props[prop]), position_of(yard->world, yard->floor));
}

static void assert_yards_match(Yard reference, Yard other) {
  for (int step = 0; step < 3 * RATE; step++) {
    run(reference.world, 1);
    run(other.world, 1);
    for (int i = 0; i < PROPS; i++) {
      describe_case("prop %d at step %d", i, step);
      assert_vector_near(place_on_floor(&other, i), place_on_floor(&reference, i), 1e-3);
    }
  }
  keel_world_destroy(reference.world);
  keel_world_destroy(other.world);
}

TEST(a_scene_10000_km_away_matches_the_one_at_the_origin) {
  assert_yards_match(make_yard(KEEL_STATIC, ZERO, ZERO), make_yard(KEEL_STATIC, vector(1e7, -1e7, 1e7), ZERO));
}

TEST(a_scene_on_a_platform_at_5_km_a_second_matches_the_one_at_rest) {
  assert_yards_match(make_yard(KEEL_KINEMATIC, ZERO, ZERO), make_yard(KEEL_KINEMATIC, ZERO, vector(3000, 0, 4000)));
}

TEST(a_stack_in_a_ship_at_5_km_a_second_matches_the_one_at_rest_and_sleeps) {
  KeelWorld *world = make_world();
  const Ship ships[] = {make_ship(world, ZERO, ZERO), make_ship(world, vector(100, 0, 0), vector(3000, 0, 4000))};
  KeelBody stacks[2][STACK - 1];
  for (size_t ship = 0; ship < COUNT(ships); ship++) {
    for (int i = 0; i < STACK - 1; i++) stacks[ship][i] = place_in(world, ships[ship].hold, cube(1), stack_position(i));
  }
  for (int step = 0; step < 3 * RATE; step++) {
    run(world, 1);
    for (int i = 0; i < STACK - 1; i++) {
      assert_vector_near(position_of(world, stacks[1][i]), position_of(world, stacks[0][i]), 1e-4);
    }
  }
  assert_vector_near(position_of(world, stacks[1][STACK - 2]), stack_position(STACK - 2), 0.01);
  assert_holds(all_asleep(world, stacks[1], STACK - 1));
  assert_vector_near(position_of(world, ships[1].body), vector(9100, 0, 12000), 1e-3);
  keel_world_destroy(world);
}

TEST(a_body_at_5_km_a_second_registers_a_gentle_acceleration) {
  for (int by_gravity = 0; by_gravity <= 1; by_gravity++) {
    describe_case(by_gravity ? "by gravity" : "by a force");
    KeelWorld *world = make_weightless_world();
    KeelBody body = place(world, cube(1), ZERO);
    assert_ok(keel_body_set_velocity(world, body, vector(5000, 0, 0)));
    if (by_gravity) assert_ok(keel_world_set_gravity(world, vec3(0.01, 0, 0)));
    for (int step = 0; step < 10 * RATE; step++) {
      if (!by_gravity) assert_ok(keel_body_add_force(world, body, vec3(0.01, 0, 0), KEEL_ACCELERATION));
      run(world, 1);
    }
    assert_close(velocity_of(world, body).x - 5000, 0.1, 0.001);
    assert_close(position_of(world, body).x - 50000, 0.5, 0.01);
    keel_world_destroy(world);
  }
}

TEST(bodies_far_apart_in_one_world_each_find_their_ground) {
  const double distances[] = {0, 1e3, -1e5, 1e7, -1e9, 1e11};
  KeelWorld *world = make_world();
  KeelBody balls[COUNT(distances)];
  for (size_t i = 0; i < COUNT(distances); i++) {
    place_as(world, KEEL_STATIC, box(2, 1, 2), vector(distances[i], -0.5, -distances[i]));
    balls[i] = place(world, ball(0.25), vector(distances[i], 2, -distances[i]));
  }
  run(world, 2 * RATE);
  for (size_t i = 0; i < COUNT(distances); i++) {
    assert_vector_near(position_of(world, balls[i]), vector(distances[i], 0.25, -distances[i]), 0.005);
  }
  keel_world_destroy(world);
}
