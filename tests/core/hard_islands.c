// Islands that the usual substeps could not hold: heavy loads, long arms, beams, and meshes on meshes.
#include "support/build.h"
#include "support/measure.h"

TEST(a_heavy_box_rests_off_centre_on_a_light_one) {
  const double sides[] = {0.1, 0.3, 1};
  for (size_t i = 0; i < COUNT(sides); i++) {
    double side = sides[i];
    describe_case("boxes of %g m", side);
    KeelWorld *world = make_world();
    make_ground(world);
    Vector top = vector(0.3 * side, 1.5 * side, 0);
    KeelBody light = place(world, cube(side), vector(0, side / 2, 0)), heavy = place(world, cube(side), top);
    assert_ok(keel_body_set_mass(world, light, 1));
    assert_ok(keel_body_set_mass(world, heavy, 1000));
    run(world, 5 * RATE);
    assert_vector_near(position_of(world, heavy), top, 0.02 * side);
    keel_world_destroy(world);
  }
}

static void join(KeelWorld *world, KeelJointType type, KeelBody a, KeelBody b, Vector anchor) {
  KeelJointDef def = keel_joint_def(type, a, b);
  assert_ok(keel_joint_def_place(world, &def, anchor, (KeelVec3){0, 1, 0}));
  assert_true(keel_joint_create(world, &def).value);
}

TEST(a_small_ball_whirls_on_a_long_arm) {
  const KeelJointType types[] = {KEEL_BALL_JOINT, KEEL_HINGE_JOINT};
  for (size_t i = 0; i < COUNT(types); i++) {
    describe_case("type %d", types[i]);
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(vector(1, 0, 0));
    def.velocity = vector(0, 0, -20);
    def.angular_velocity = (KeelVec3){0, 20, 0};
    KeelBody bob = make_body(world, &def, ball(0.02));
    join(world, types[i], bob, (KeelBody){0}, vector(0, 0, 0));
    run(world, RATE);
    assert_near(length(position_of(world, bob)), 1, 0.01);
    // Substeps of 3 degrees may cost it a little speed, but must add none.
    assert_at_most(length(velocity_of(world, bob)), 20);
    assert_at_least(length(velocity_of(world, bob)), 19);
    keel_world_destroy(world);
  }
}

TEST(a_slow_pendulum_stays_awake) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(vector(0.01, -0.5, 0));
  KeelBody bob = make_body(world, &def, ball(0.05));
  join(world, KEEL_BALL_JOINT, bob, (KeelBody){0}, vector(0, 0, 0));
  for (int step = 0; step < 5 * RATE; step++) {
    run(world, 1);
    assert_holds(!is_asleep(world, bob));
  }
  keel_world_destroy(world);
}

TEST(a_beam_of_ten_fixed_joints_stays_level) {
  KeelWorld *world = make_world();
  KeelBody last = {0};
  for (int i = 0; i < 10; i++) {
    KeelBody link = place(world, box(0.5, 0.1, 0.1), vector(0.5 * i + 0.25, 0, 0));
    join(world, KEEL_FIXED_JOINT, link, last, vector(0.5 * i, 0, 0));
    last = link;
  }
  for (int step = 0; step < 2 * RATE; step++) {
    run(world, 1);
    assert_near(position_of(world, last).y, 0, 0.02);
  }
  keel_world_destroy(world);
}

TEST(cubes_that_are_meshes_stack) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody top = {0};
  for (int level = 0; level < 5; level++) top = place(world, (Solid){KEEL_MESH, {1, 1, 1}}, vector(0, level + 0.5, 0));
  run(world, 5 * RATE);
  assert_vector_near(position_of(world, top), vector(0, 4.5, 0), 0.02);
  keel_world_destroy(world);
}

TEST(a_mesh_lands_on_a_thin_closed_mesh) {
  KeelWorld *world = make_world();
  place_as(world, KEEL_STATIC, (Solid){KEEL_MESH, {10, 0.02, 10}}, vector(0, -0.01, 0));
  KeelBody crate = place(world, (Solid){KEEL_MESH, {0.5, 0.5, 0.5}}, vector(0, 1.25, 0.1));
  run(world, 2 * RATE);
  assert_vector_near(position_of(world, crate), vector(0, 0.25, 0.1), 0.005);
  keel_world_destroy(world);
}

TEST(a_plank_rests_on_a_shallow_ridge) {
  const float heights[] = {-0.04f, 0, -0.04f, -0.04f, 0, -0.04f};
  KeelHeightFieldDef def = {.heights = heights, .columns = 3, .rows = 2, .spacing = 2};
  KeelAsset *ridge = keel_height_field_create(&def, NULL, NULL);
  KeelWorld *world = make_world();
  KeelBodyDef ground = keel_body_def();
  ground.type = KEEL_STATIC;
  assert_true(keel_body_add_asset(world, make_bare_body(world, &ground), ridge, (KeelVec3){1, 1, 1}, NULL).value);
  keel_asset_release(ridge);
  KeelBody plank = place(world, box(1.5, 0.04, 0.3), vector(2.03, 0.3, 1));
  run(world, 5 * RATE);
  assert_holds(is_asleep(world, plank));
  assert_near(position_of(world, plank).y, 0.02 - 0.03 * 0.02, 0.002);
  keel_world_destroy(world);
}

// Of a crate that bears 17 of its like. The stack beside it bears more, but its joint excuses it from asking for
// substeps.
static double sinking_of_stack(bool has_neighbor) {
  KeelWorld *world = make_sleepless_world();
  make_ground(world);
  KeelBody crates[2], loads[2];
  for (int i = 0; i <= has_neighbor; i++) {
    crates[i] = place(world, cube(1), vector(i, 0.5, 0)), loads[i] = place(world, cube(1), vector(i, 1.5, 0));
    assert_ok(keel_body_set_mass(world, loads[i], (i ? 48.0f : 17.0f) * mass_of(world, crates[i]).mass));
  }
  if (has_neighbor) {
    KeelJointDef tether = keel_joint_def(KEEL_GENERAL_JOINT, crates[1], loads[1]);
    tether.collide = true;
    assert_holds(keel_joint_create(world, &tether).value);
  }
  run(world, RATE);
  double sinking = 1.5 - position_of(world, loads[0]).y;
  keel_world_destroy(world);
  return sinking;
}

TEST(a_jointed_neighbor_does_not_unsettle_a_stack) {
  assert_near(sinking_of_stack(true), sinking_of_stack(false), 0.001);
}
