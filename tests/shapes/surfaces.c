// Sliding over triangles, and what materials and gravity factors do.
#include "stage.h"

enum { COLUMNS = 81, ROWS = 6, CELLS = (COLUMNS - 1) * (ROWS - 1) };

// 40 m along x. It has no friction up to `grip_from`, and 0.5 beyond.
static void put_track(Stage stage, KeelShapeKind kind, int grip_from) {
  static const float heights[COLUMNS * ROWS] = {0};
  const KeelMaterial materials[] = {{.friction = 0}, {.friction = 0.5f}};
  uint16_t cells[CELLS];
  for (int i = 0; i < CELLS; i++) cells[i] = i % (COLUMNS - 1) >= 2 * grip_from;
  KeelAsset *track = make_terrain(kind, &(KeelHeightFieldDef){heights, COLUMNS, ROWS, 0.5f, cells, materials, 2});
  KeelBody body = stage_body(stage, KEEL_STATIC, vector(0, 0, -1.1), ZERO);
  assert_holds(keel_body_add_asset(stage.world, body, track, vec3(1, 1, 1), NULL).value);
  keel_asset_release(track);
}

static KeelBody launch(Stage stage, Solid solid, Vector velocity, const KeelShapeDef *def) {
  KeelBody body = stage_body(stage, KEEL_DYNAMIC, vector(1, 0.5, 0), velocity);
  attach(stage.world, body, solid, def);
  return body;
}

STAGED_TEST(inner_edges_neither_slow_nor_lift_what_slides_over_them) {
  for (int i = 0; i < 10; i++) {
    describe_case("case %d, framed %d", i, framed);
    const Solid solids[] = {cube(1), ball(0.5), cylinder(0.5, 1), cylinder(0.5, 1), {KEEL_HULL, {1, 1, 1}}};
    Stage stage = make_stage(framed);
    put_track(stage, i % 2 ? KEEL_MESH : KEEL_HEIGHT_FIELD, 40);
    KeelShapeDef def = keel_shape_def();
    if (i / 2 == 3) def.rotation = turn(AXIS_X, PI / 2);
    Vector velocity = vector(15, 0, 0.2);
    KeelBody body = launch(stage, solids[i / 2], velocity, &def);
    for (int step = 0; step < 140; step++) {
      run(stage.world, 1);
      assert_vector_close(velocity_of(stage.world, body), velocity, 0.005);
      assert_near(position_of(stage.world, body).y, 0.5, 0.002);
    }
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(each_triangle_has_its_own_friction) {
  for (KeelShapeKind kind = KEEL_MESH; kind <= KEEL_HEIGHT_FIELD; kind++) {
    Stage stage = make_stage(framed);
    put_track(stage, kind, 10);
    KeelBody body = launch(stage, cube(1), vector(10, 0, 0), NULL);
    run(stage.world, 45);
    assert_close(velocity_of(stage.world, body).x, 10, 1e-3);
    run(stage.world, 30);
    double speed = velocity_of(stage.world, body).x;
    run(stage.world, 60);
    assert_close(speed - velocity_of(stage.world, body).x, sqrt(0.5 * 0.6) * GRAVITY, 0.02);
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(frictions_combine_by_the_later_rule) {
  const double expected[] = {0.4, 0.16, 0.8, 0.2, 0.5};
  for (KeelCombine rule = KEEL_COMBINE_USUAL; rule <= KEEL_COMBINE_AVERAGE; rule++) {
    describe_case("rule %d", rule);
    Stage stage = make_stage(framed);
    KeelShapeDef def = keel_shape_def();
    def.material.friction = 0.2f;
    def.material.friction_combine = rule;
    put_floor(stage, &def);
    def.material.friction = 0.8f;
    def.material.friction_combine = rule / 2;
    KeelBody body = launch(stage, box(3, 1, 3), vector(10, 0, 0), &def);
    run(stage.world, 60);
    assert_close(10 - velocity_of(stage.world, body).x, expected[rule] * GRAVITY, 0.02);
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(restitutions_combine_by_the_later_rule) {
  const double expected[] = {0.8, 0.32, 0.8, 0.4, 0.6};
  for (KeelCombine rule = KEEL_COMBINE_USUAL; rule <= KEEL_COMBINE_AVERAGE; rule++) {
    describe_case("rule %d", rule);
    Stage stage = make_stage(framed);
    KeelShapeDef def = keel_shape_def();
    def.material.restitution = 0.4f;
    put(stage, KEEL_STATIC, (Solid){KEEL_MESH, {10, 2, 10}}, vector(0, -2, 0), &def);
    def.material.restitution = 0.8f;
    def.material.restitution_combine = rule;
    KeelBody body = launch(stage, ball(0.5), vector(0, -7, 0), &def);
    assert_ok(keel_body_set_use_gravity(stage.world, body, false));
    run(stage.world, 20);
    assert_vector_close(velocity_of(stage.world, body), vector(0, 7 * expected[rule], 0), 0.02);
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(rolling_resistance_slows_a_ball_as_its_torque_says) {
  Stage stage = make_stage(framed);
  KeelShapeDef def = keel_shape_def();
  def.material.rolling_resistance = 0.02f;
  put_floor(stage, &def);
  KeelBody body = launch(stage, ball(0.5), vector(3, 0, 0), NULL);
  assert_ok(keel_body_set_angular_velocity(stage.world, body, vec3(0, 0, -6)));
  run(stage.world, 120);
  // The torque acts on the inertia about the point of contact, 7/5 m r^2.
  assert_close(3 - velocity_of(stage.world, body).x, 2 * 0.02 * GRAVITY / (1.4 * 0.5), 0.03);
  keel_world_destroy(stage.world);
}

STAGED_TEST(a_belt_brings_a_box_to_its_speed) {
  Stage stage = make_stage(framed);
  KeelShapeDef def = keel_shape_def();
  def.rotation = turn(AXIS_Y, PI / 2);
  def.material.surface_velocity = vec3(0, 0, 2);
  put_floor(stage, &def);
  KeelBody body = launch(stage, cube(1), ZERO, NULL);
  run(stage.world, 120);
  assert_vector_near(velocity_of(stage.world, body), vector(2, 0, 0), 0.01);
  keel_world_destroy(stage.world);
}

STAGED_TEST(the_gravity_factor_scales_a_fall) {
  Stage stage = make_stage(framed);
  KeelBody body = launch(stage, cube(1), ZERO, NULL);
  assert_ok(keel_body_set_gravity_factor(stage.world, body, -0.25f));
  run(stage.world, 60);
  assert_vector_close(velocity_of(stage.world, body), vector(0, GRAVITY / 4, 0), 1e-4);
  keel_world_destroy(stage.world);
}
