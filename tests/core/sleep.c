// When islands fall asleep, and all that wakes them.
#include "support/build.h"
#include "support/measure.h"

enum { LEVELS = 3 };

typedef struct Yard {
  KeelWorld *world;
  KeelBody ground;
  KeelBody stack[LEVELS];
  KeelBody bystander; // on the same ground, and touching nothing else
} Yard;

static Yard make_sleeping_yard(void) {
  Yard yard = {.world = make_world()};
  yard.ground = make_ground(yard.world);
  for (int i = 0; i < LEVELS; i++) yard.stack[i] = place(yard.world, cube(1), vector(0, i + 0.5, 0));
  yard.bystander = place(yard.world, cube(1), vector(5, 0.5, 0));
  run(yard.world, 2 * RATE);
  assert_holds(all_asleep(yard.world, yard.stack, LEVELS) && is_asleep(yard.world, yard.bystander));
  return yard;
}

static void assert_only_the_stack_is_awake(const Yard *yard) {
  for (int i = 0; i < LEVELS; i++) assert_false(is_asleep(yard->world, yard->stack[i]));
  assert_holds(is_asleep(yard->world, yard->bystander));
}

TEST(a_sleeping_body_is_still_and_costs_no_work) {
  Yard yard = make_sleeping_yard();
  Vector position = position_of(yard.world, yard.stack[2]);
  run(yard.world, RATE);
  assert_vector_near(position_of(yard.world, yard.stack[2]), position, 0);
  assert_vector_near(velocity_of(yard.world, yard.stack[2]), ZERO, 0);
  KeelProfile profile = profile_of(yard.world);
  assert_int_equal(profile.awake_bodies + profile.contacts + profile.islands, 0);
  keel_world_destroy(yard.world);
}

TEST(waking_one_body_wakes_its_island_and_no_other) {
  Yard yard = make_sleeping_yard();
  Vector position = position_of(yard.world, yard.stack[2]);
  assert_ok(keel_body_wake(yard.world, yard.stack[0]));
  assert_only_the_stack_is_awake(&yard);
  // The contacts kept their impulses, so the stack does not sag.
  for (int step = 0; step < 2 * RATE; step++) {
    run(yard.world, 1);
    assert_vector_near(position_of(yard.world, yard.stack[2]), position, 1e-4);
  }
  assert_holds(all_asleep(yard.world, yard.stack, LEVELS));
  keel_world_destroy(yard.world);
}

TEST(putting_a_body_to_sleep_stills_its_island_and_clears_its_forces) {
  Yard yard = make_sleeping_yard();
  assert_ok(keel_body_wake(yard.world, yard.bystander));
  assert_ok(keel_body_set_velocity(yard.world, yard.stack[1], AXIS_X));
  assert_ok(keel_body_set_angular_velocity(yard.world, yard.stack[1], vec3(0, 1, 0)));
  assert_ok(keel_body_add_force(yard.world, yard.stack[2], vec3(0, 9, 0), KEEL_VELOCITY_CHANGE));
  assert_ok(keel_body_sleep(yard.world, yard.stack[0]));
  assert_holds(all_asleep(yard.world, yard.stack, LEVELS));
  assert_false(is_asleep(yard.world, yard.bystander));
  assert_vector_near(velocity_of(yard.world, yard.stack[1]), ZERO, 0);
  assert_vector_near(spin_of(yard.world, yard.stack[1]), ZERO, 0);

  assert_ok(keel_body_wake(yard.world, yard.stack[2]));
  run(yard.world, 1);
  assert_vector_near(velocity_of(yard.world, yard.stack[2]), ZERO, 0.01);
  keel_world_destroy(yard.world);
}

TEST(a_body_put_to_sleep_in_the_air_stays_there) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_sleep(world, body));
  run(world, RATE);
  assert_vector_near(position_of(world, body), ZERO, 0);
  keel_world_destroy(world);
}

TEST(forbidding_sleep_wakes_every_body_until_it_is_allowed_again) {
  Yard yard = make_sleeping_yard();
  assert_ok(keel_world_allow_sleep(yard.world, false));
  assert_false(is_asleep(yard.world, yard.bystander));
  assert_status(keel_body_sleep(yard.world, yard.bystander), KEEL_INVALID_ARGUMENT);
  run(yard.world, 3 * RATE);
  assert_int_equal(profile_of(yard.world).awake_bodies, LEVELS + 1);
  assert_ok(keel_world_allow_sleep(yard.world, true));
  run(yard.world, 2 * RATE);
  assert_holds(all_asleep(yard.world, yard.stack, LEVELS));
  keel_world_destroy(yard.world);
}

TEST(setting_a_velocity_wakes_a_body_only_if_it_changes_anything) {
  Yard yard = make_sleeping_yard();
  assert_ok(keel_body_set_velocity(yard.world, yard.stack[1], ZERO));
  assert_ok(keel_body_set_angular_velocity(yard.world, yard.stack[1], vec3(0, 0, 0)));
  assert_holds(all_asleep(yard.world, yard.stack, LEVELS));
  assert_ok(keel_body_set_velocity(yard.world, yard.stack[1], vector(0.001, 0, 0)));
  assert_only_the_stack_is_awake(&yard);
  assert_ok(keel_body_set_angular_velocity(yard.world, yard.bystander, vec3(0, 0.001, 0)));
  assert_false(is_asleep(yard.world, yard.bystander));
  keel_world_destroy(yard.world);
}

TEST(adding_a_shape_wakes_the_body) {
  Yard yard = make_sleeping_yard();
  attach(yard.world, yard.stack[1], ball(0.1), NULL);
  assert_only_the_stack_is_awake(&yard);
  keel_world_destroy(yard.world);
}

enum { WAYS_TO_REMOVE = 5 };

static void remove_support(KeelWorld *world, KeelBody body, int way) {
  describe_case("way %d", way);
  KeelBodyState elsewhere = {.position = {1000, 0.5, 0}, .rotation = IDENTITY};
  switch (way) {
  case 0: assert_ok(keel_body_destroy(world, body)); break;
  case 1: assert_ok(keel_body_set_active(world, body, false)); break;
  case 2: assert_ok(keel_shape_destroy(world, parts_of(world, body).shapes[0])); break;
  case 3: assert_ok(keel_body_teleport(world, body, elsewhere.position, elsewhere.rotation)); break;
  default: assert_ok(keel_bodies_set_states(world, &body, 1, &elsewhere)); break;
  }
}

TEST(a_stack_drops_when_its_lowest_box_is_taken_away) {
  for (int way = 0; way < WAYS_TO_REMOVE; way++) {
    Yard yard = make_sleeping_yard();
    remove_support(yard.world, yard.stack[0], way);
    assert_holds(is_asleep(yard.world, yard.bystander));
    run(yard.world, RATE);
    assert_near(position_of(yard.world, yard.stack[2]).y, 1.5, 0.01);
    keel_world_destroy(yard.world);
  }
}

TEST(everything_falls_when_the_ground_is_taken_away) {
  for (int way = 0; way < WAYS_TO_REMOVE; way++) {
    Yard yard = make_sleeping_yard();
    remove_support(yard.world, yard.ground, way);
    run(yard.world, RATE);
    assert_close(velocity_of(yard.world, yard.stack[2]).y, -GRAVITY, 0.01);
    assert_close(velocity_of(yard.world, yard.bystander).y, -GRAVITY, 0.01);
    keel_world_destroy(yard.world);
  }
}

TEST(a_sleeper_takes_a_hit_just_as_if_it_were_awake) {
  KeelWorld *world = make_weightless_world();
  KeelBody target = place(world, ball(0.5), ZERO);
  assert_ok(keel_body_sleep(world, target));
  KeelBody shot = place(world, ball(0.5), vector(-3, 0, 0));
  assert_ok(keel_body_set_velocity(world, shot, vector(10, 0, 0)));
  run(world, RATE);
  assert_vector_close(velocity_of(world, target), vector(5, 0, 0), 0.03);
  assert_vector_close(velocity_of(world, shot), vector(5, 0, 0), 0.03);
  keel_world_destroy(world);
}

TEST(a_hit_wakes_the_whole_island) {
  Yard yard = make_sleeping_yard();
  place(yard.world, cube(0.5), vector(0, 3.5, 0));
  run(yard.world, RATE / 3);
  assert_only_the_stack_is_awake(&yard);
  keel_world_destroy(yard.world);
}

TEST(a_body_that_leaves_an_island_lets_the_rest_sleep) {
  Yard yard = make_sleeping_yard();
  assert_ok(keel_body_set_use_gravity(yard.world, yard.stack[2], false));
  assert_ok(keel_body_set_velocity(yard.world, yard.stack[2], AXIS_Y));
  run(yard.world, 3 * RATE);
  assert_holds(all_asleep(yard.world, yard.stack, 2));
  assert_false(is_asleep(yard.world, yard.stack[2]));
  keel_world_destroy(yard.world);
}

TEST(a_force_at_every_step_keeps_the_island_awake) {
  Yard yard = make_sleeping_yard();
  for (int step = 0; step < 3 * RATE; step++) {
    assert_ok(keel_body_add_force(yard.world, yard.stack[2], vec3(0, -1, 0), KEEL_FORCE));
    run(yard.world, 1);
    assert_only_the_stack_is_awake(&yard);
  }
  keel_world_destroy(yard.world);
}

TEST(a_slow_drift_of_gravity_wakes_an_island_once_it_adds_up_to_5_cm_per_second_squared) {
  Yard yard = make_sleeping_yard();
  for (int step = 1; step <= 7; step++) {
    describe_case("a drift of %g", 0.008 * step);
    assert_ok(keel_world_set_gravity(yard.world, vec3(0.008 * step, -GRAVITY, 0)));
    run(yard.world, 1);
    assert_holds(is_asleep(yard.world, yard.stack[0]) == (step < 7));
  }
  keel_world_destroy(yard.world);
}

TEST(a_body_that_touches_nothing_sleeps_only_if_its_forces_balance) {
  const double pulls[] = {0, 0.025, 0.05};
  for (size_t i = 0; i < COUNT(pulls); i++) {
    describe_case("%g m/s^2", pulls[i]);
    KeelWorld *world = make_world();
    assert_ok(keel_world_set_gravity(world, vec3(0, -pulls[i], 0)));
    // Drag holds its speed far below that at which bodies sleep.
    KeelBody body = place(world, cube(1), ZERO);
    assert_ok(keel_body_set_drag(world, body, 20, 0));
    run(world, 3 * RATE);
    assert_holds(is_asleep(world, body) == (pulls[i] < 0.02));
    keel_world_destroy(world);
  }
}

TEST(giving_a_floating_sleeper_its_gravity_back_lets_it_fall) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_set_use_gravity(world, body, false));
  run(world, 2 * RATE);
  assert_holds(is_asleep(world, body));
  assert_ok(keel_body_set_use_gravity(world, body, true));
  run(world, RATE);
  assert_close(velocity_of(world, body).y, -GRAVITY, 1e-4);
  keel_world_destroy(world);
}

TEST(destroying_one_tile_of_a_floor_drops_only_what_stands_on_it) {
  enum { TILES = 12 };
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.type = KEEL_STATIC;
  KeelBody floor = make_bare_body(world, &def), crates[TILES][2];
  KeelShape tiles[TILES];
  // Each tile gains its second crate after the next has its first, so their contacts begin out of turn.
  for (int i = 0; i <= TILES; i++) {
    if (i < TILES) tiles[i] = attach_at(world, floor, box(2, 1, 3), vector(3 * i, -0.5, 0));
    if (i < TILES) crates[i][0] = place(world, cube(1), vector(3 * i, 0.5, -0.8));
    if (i) crates[i - 1][1] = place(world, cube(1), vector(3 * i - 3, 0.5, 0.8));
    run(world, 1);
  }
  bool gone[TILES] = {0};
  for (int round = 0; round < TILES; round++) {
    run(world, RATE);
    for (int i = 0; i < TILES; i++)
      for (int k = 0; k < 2; k++)
        assert_holds(gone[i] ? position_of(world, crates[i][k]).y < -2 : is_asleep(world, crates[i][k]));
    int next = round * 5 % TILES;
    assert_ok(keel_shape_destroy(world, tiles[next]));
    gone[next] = true;
  }
  keel_world_destroy(world);
}
