// Characters among things that do not move: stairs, steps and ceilings.
#include "movers/course.h"

enum { STAIRS = 5 };

// They begin at x = 2.
static void make_stairs(KeelWorld *world, double rise, double tread, bool as_mesh) {
  Vector points[2 * STAIRS + 2] = {{-50, 0, 0}};
  for (int i = 0; i < STAIRS; i++) {
    points[2 * i + 1] = vector(2 + i * tread, i * rise, 0);
    points[2 * i + 2] = vector(2 + i * tread, (i + 1) * rise, 0);
    if (!as_mesh) place_block(world, vector(2 + i * tread, i * rise, -9), vector(50, (i + 1) * rise, 9));
  }
  points[2 * STAIRS + 1] = vector(50, (double)STAIRS * rise, 0);
  as_mesh ? make_section(world, points, COUNT(points)) : make_ground(world);
}

TEST(it_takes_stairs_both_ways_without_slowing_or_leaving_them) {
  const double rises[] = {0.08, 0.18, 0.3, 0.39}, treads[] = {0.3, 0.28, 0.3, 0.5}, speeds[] = {0.7, 2, 6};
  for (size_t i = 0; i < 2 * COUNT(rises) * COUNT(speeds); i++) {
    double rise = rises[i / 2 % 4], speed = speeds[i / 8];
    describe_case("rise %g at %g m/s, %s", rise, speed, i % 2 ? "a mesh" : "boxes");
    KeelWorld *world = make_world();
    make_stairs(world, rise, treads[i / 2 % 4], i % 2);
    KeelBody walker = place_character(world, ZERO);
    int steps = (int)(6 / speed * RATE);
    assert_int_equal(walk(world, walker, vector(speed, 0, 0), steps), 0);
    assert_near(position_of(world, walker).x, distance_walked(speed, steps), 0.04);
    assert_near(position_of(world, walker).y, (double)STAIRS * rise, 1e-3);
    run(world, RATE);
    assert_int_equal(walk(world, walker, vector(-speed, 0, 0), steps), 0);
    assert_near(position_of(world, walker).y, 0, 1e-3);
    keel_world_destroy(world);
  }
}

TEST(it_climbs_a_step_at_a_slant_and_can_sleep_on_its_edge) {
  Trial trial = on_flat_ground();
  place_block(trial.world, vector(0.5, 0, -50), vector(9, 0.35, 50));
  walk(trial.world, trial.walker, vector(0.25, 0, 2), RATE);
  run(trial.world, 2 * RATE);
  Vector feet = position_of(trial.world, trial.walker);
  assert_near(feet.x, 0.25, 0.01);
  assert_near(distance(vector(feet.x, feet.y + RADIUS, 0), vector(0.5, 0.35, 0)), RADIUS, 5e-3);
  assert_holds(is_asleep(trial.world, trial.walker) && is_grounded(trial.world, trial.walker));
  keel_world_destroy(trial.world);
}

TEST(what_is_too_high_too_narrow_or_too_near_the_ceiling_is_no_step) {
  static const char *const names[] = {"high", "bricks", "rungs", "ceiling"};
  for (int kind = 0; kind < 4; kind++) {
    describe_case("%s", names[kind]);
    Trial trial = on_flat_ground();
    if (kind == 0) place_block(trial.world, vector(1, 0, -9), vector(5, 0.42, 9));
    for (int i = 0; i < 10 && (kind == 1 || kind == 2); i++)
      place_block(trial.world, vector(1, 0.3 * i + (kind == 2 ? 0.25 : 0), -9), vector(1.05, 0.3 * i + 0.3, 9));
    if (kind == 3) {
      place_block(trial.world, vector(1, 0, -9), vector(5, 0.3, 9));
      place_block(trial.world, vector(-5, 2, -9), vector(5, 3, 9));
    }
    assert_int_equal(walk(trial.world, trial.walker, vector(3, 0, 1), 2 * RATE), 0);
    Vector feet = position_of(trial.world, trial.walker);
    assert_vector_near(vector(feet.x, feet.y, 0), vector(1 - RADIUS, 0, 0), 2e-3);
    assert_near(velocity_of(trial.world, trial.walker).z, 1, 1e-3);
    keel_world_destroy(trial.world);
  }
}

TEST(it_fits_a_tunnel_only_crouched_and_stands_up_only_beyond_it) {
  Trial trial = on_flat_ground();
  place_block(trial.world, vector(1, 1.2, -2), vector(4, 3, 2));
  walk(trial.world, trial.walker, vector(2, 0, 0), RATE);
  assert_near(position_of(trial.world, trial.walker).x, 1 - RADIUS, 2e-3);
  assert_ok(keel_character_crouch(trial.world, trial.walker, true));
  assert_near(parts_of(trial.world, trial.walker).infos[0].size.y, 0.6 * HEIGHT, 1e-6);
  walk(trial.world, trial.walker, vector(2, 0, 0), RATE / 2);
  assert_ok(keel_character_crouch(trial.world, trial.walker, false));
  for (int step = 0; step < 2 * RATE; step++) {
    assert_int_equal(walk(trial.world, trial.walker, vector(2, 0, 0), 1), 0);
    Vector feet = position_of(trial.world, trial.walker);
    assert_near(feet.y, 0, 5e-4);
    if (fabs(feet.x - (4 + RADIUS)) > 0.01)
      assert_int_equal(character_state_of(trial.world, trial.walker).crouched, feet.x < 4 + RADIUS);
  }
  assert_near(parts_of(trial.world, trial.walker).infos[0].size.y, HEIGHT, 1e-6);
  assert_near(mass_of(trial.world, trial.walker).mass, MASS, 0);
  keel_world_destroy(trial.world);
}

TEST(a_ceiling_that_slants_down_stops_it_where_its_head_touches) {
  Trial trial = on_flat_ground();
  double slant = 0.1;
  make_section(trial.world, (Vector[]){{20, 2.3 - 20 * tan(slant), 0}, {0, 2.3, 0}}, 2);
  walk(trial.world, trial.walker, vector(5, 0, 0), 3 * RATE);
  double room = 2.3 - (HEIGHT - RADIUS) - RADIUS / cos(slant);
  assert_vector_near(position_of(trial.world, trial.walker), vector(room / tan(slant), 0, 0), 0.01);
  keel_world_destroy(trial.world);
}

TEST(a_broad_one_keeps_to_stairs_whose_treads_are_narrower_than_its_radius) {
  for (int mesh = 0; mesh < 2; mesh++) {
    KeelWorld *world = make_world();
    make_stairs(world, 0.35, 0.4, mesh);
    KeelCharacterDef def = keel_character_def();
    def.radius = 0.5f;
    KeelBody walker = make_character(world, ROOT_SPACE, vector(4, (double)STAIRS * 0.35, 0), &def);
    assert_int_equal(walk(world, walker, vector(-1, 0, 0), 3 * RATE), 0);
    assert_vector_near(position_of(world, walker), vector(4 - distance_walked(1, 3 * RATE), 0, 0), 0.02);
    keel_world_destroy(world);
  }
}

TEST(it_steps_over_a_round_thing_of_any_thickness_below_its_step_height) {
  for (int centimetres = 2; centimetres < 20; centimetres++) {
    describe_case("radius %d cm", centimetres);
    Trial trial = on_flat_ground();
    double radius = centimetres / 100.0;
    place_as(trial.world, KEEL_STATIC, ball(radius), vector(1, 0.38 - radius, 0));
    walk(trial.world, trial.walker, vector(1.5, 0, 0), 2 * RATE);
    assert_vector_near(position_of(trial.world, trial.walker), vector(distance_walked(1.5, 2 * RATE), 0, 0), 0.02);
    keel_world_destroy(trial.world);
  }
}
