// Characters in water.
#include "movers/course.h"

// Its surface is at y = 0.
static KeelWorld *make_sea(Vector current) {
  KeelWorld *world = make_world();
  KeelFluidDef sea = keel_fluid_def();
  sea.current = narrow(current);
  assert_holds(keel_fluid_create(world, &sea).value);
  return world;
}

// How far down its feet are when a share of its capsule is submerged, between the caps.
static double draft(double share) { return share * (HEIGHT - 2 * RADIUS / 3) + RADIUS / 3; }

TEST(it_floats_by_its_density_whatever_its_mass_and_sleeps_there) {
  const double masses[] = {30, MASS, 400};
  for (size_t i = 0; i < COUNT(masses); i++) {
    KeelWorld *world = make_sea(ZERO);
    KeelBody swimmer = place_character(world, vector(0, 2, 0));
    assert_ok(keel_body_set_mass(world, swimmer, (float)masses[i]));
    run(world, 15 * RATE);
    assert_near(position_of(world, swimmer).y, -draft(0.85), 0.005);
    assert_holds(character_state_of(world, swimmer).swimming && is_asleep(world, swimmer));
    keel_world_destroy(world);
  }
}

TEST(it_swims_at_its_wanted_velocity_through_a_current_and_dives) {
  Vector current = vector(0, 0, 1.5);
  KeelWorld *world = make_sea(current);
  KeelBody swimmer = place_character(world, vector(0, -draft(0.85), 0));
  walk(world, swimmer, vector(2, 0, 0), 2 * RATE);
  assert_vector_near(velocity_of(world, swimmer), add(current, vector(2, 0, 0)), 0.01);
  walk(world, swimmer, vector(-1, -1.5, 0), 3 * RATE);
  assert_vector_near(widen(character_state_of(world, swimmer).velocity), vector(-1, -1.5, 0), 0.01);
  walk(world, swimmer, vector(0, 1, 0), 10 * RATE);
  assert_near(position_of(world, swimmer).y, -draft(0.85), 0.01);
  walk(world, swimmer, vector(9, 0, 0), 4 * RATE);
  assert_close(velocity_of(world, swimmer).x, 12.0 / 3, 0.01); // its strokes against the drag
  keel_world_destroy(world);
}

TEST(it_wades_in_swims_across_and_walks_out) {
  KeelWorld *world = make_sea(ZERO);
  make_section(world, (Vector[]){{-5, 1, 0}, {1, 1, 0}, {9, -3, 0}, {17, 1, 0}, {50, 1, 0}}, 5);
  KeelBody swimmer = place_character(world, vector(0, 1, 0));
  int changes = 0;
  bool swam = false;
  for (int step = 0; step < 12 * RATE; step++) {
    walk(world, swimmer, vector(2, 0, 0), 1);
    KeelCharacterState state = character_state_of(world, swimmer);
    if (state.swimming != swam) assert_near(position_of(world, swimmer).y, -draft(0.7), 0.05);
    if (step > 5 && !changes) assert_near(state.velocity.x, 2, 0.01);
    changes += state.swimming != swam, swam = state.swimming;
  }
  assert_int_equal(changes, 2);
  assert_holds(is_grounded(world, swimmer));
  assert_at_least(position_of(world, swimmer).x, 20);
  keel_world_destroy(world);
}

TEST(it_jumps_from_the_surface_onto_a_bank) {
  KeelWorld *world = make_sea(ZERO);
  place_as(world, KEEL_STATIC, box(20, 10, 20), vector(11, -5.1, 0));
  KeelBody swimmer = place_character(world, vector(0, -draft(0.85), 0));
  walk(world, swimmer, vector(2, 0, 0), 2 * RATE);
  assert_ok(keel_character_jump(world, swimmer, 7));
  walk(world, swimmer, vector(2, 0, 0), 2 * RATE);
  assert_holds(is_grounded(world, swimmer));
  assert_near(position_of(world, swimmer).y, -0.1, 1e-3);
  keel_world_destroy(world);
}

TEST(a_weighted_diver_walks_along_the_bottom) {
  KeelWorld *world = make_sea(ZERO);
  place_as(world, KEEL_STATIC, box(50, 1, 50), vector(0, -10.5, 0));
  KeelCharacterDef def = keel_character_def();
  def.density = 1200, def.swim_depth = 2;
  KeelBody diver = make_character(world, ROOT_SPACE, vector(0, -10, 0), &def);
  assert_int_equal(walk(world, diver, vector(1, 0, 0), 2 * RATE), 0);
  assert_vector_near(velocity_of(world, diver), vector(1, 0, 0), 1e-3);
  keel_world_destroy(world);
}

TEST(it_keeps_its_place_on_a_raft_in_waves) {
  KeelWorld *world = make_world();
  KeelFluidDef sea = keel_fluid_def();
  sea.wave_count = 1;
  sea.waves[0] = (KeelWave){.length = 20, .amplitude = 0.6f, .direction = {1, 0, 0.5f}};
  assert_holds(keel_fluid_create(world, &sea).value);
  KeelBody raft = place(world, box(5, 1, 5), ZERO);
  assert_ok(keel_body_set_mass(world, raft, 6000));
  KeelBody sailor = place_character(world, vector(1, 0.5, 1));
  assert_int_equal(walk(world, sailor, ZERO, 20 * RATE), 0);
  assert_vector_near(position_on(world, sailor, raft), vector(1, 0.5, 1), 0.02 + RADIUS * 0.3);
  keel_world_destroy(world);
}
