// The seven kinds of shape: their masses, every pair of them at rest, moving meshes, holes and large compounds.
#include "stage.h"

static void assert_mass(Solid solid, double mass, Vector moments_for_each_kg) {
  describe_case("kind %d", solid.kind);
  KeelWorld *world = make_world();
  KeelBody body = place(world, solid, ZERO);
  assert_close(mass_of(world, body).mass, mass, 1e-4);
  assert_vector_close(inertia_times(world, body, vector(1, 1, 1)), scale(moments_for_each_kg, mass), 1e-4);
  keel_world_destroy(world);
}

TEST(each_kind_has_the_mass_of_its_solid) {
  assert_mass(cylinder(0.5, 2), 500 * PI, vector(4.75 / 12, 0.125, 4.75 / 12));
  assert_mass((Solid){KEEL_HULL, {1, 2, 3}}, 6000, vector(13 / 12.0, 10 / 12.0, 5 / 12.0));
  assert_mass((Solid){KEEL_MESH, {1, 2, 3}}, 6000, vector(13 / 12.0, 10 / 12.0, 5 / 12.0));
  assert_mass((Solid){KEEL_HEIGHT_FIELD, {2, 2, 2}}, 40, vector(4 / 12.0, 8 / 12.0, 4 / 12.0));
}

TEST(only_a_closed_mesh_that_faces_outward_is_solid) {
  uint32_t indices[36];
  for (int i = 0; i < 36; i++) indices[i] = cube_indices[35 - i];
  const KeelMeshDef defs[] = {{cube_corners, 8, cube_indices, 12, NULL, NULL, 0},
                              {cube_corners, 8, cube_indices, 10, NULL, NULL, 0},
                              {cube_corners, 8, indices, 12, NULL, NULL, 0}};
  const double volumes[] = {1, 0, 0}, masses[] = {1000, 50, 60}, centers[] = {0, -0.1, 0};
  KeelWorld *world = make_world();
  for (size_t i = 0; i < COUNT(defs); i++) {
    describe_case("mesh %zu", i);
    KeelAsset *mesh = keel_mesh_create(&defs[i], NULL, NULL);
    KeelBody body = make_bare_body(world, NULL);
    assert_holds(keel_body_add_asset(world, body, mesh, vec3(1, 1, 1), NULL).value);
    assert_near(asset_info_of(mesh).volume, volumes[i], 1e-6);
    assert_close(mass_of(world, body).mass, masses[i], 1e-5);
    assert_vector_near(center_of(world, body), vector(centers[i], 0, 0), 1e-6);
    keel_asset_release(mesh);
  }
  keel_world_destroy(world);
}

// Something whose top is at y = 0 and is level there.
static void put_base(Stage stage, KeelShapeKind kind) {
  Vector size = kind == KEEL_CAPSULE ? vector(40, 50, 40) : vector(40, 40, 40);
  Vector position = kind == KEEL_HEIGHT_FIELD ? vector(-17, 0, -18) : vector(0, -size.y / 2, 0);
  put(stage, KEEL_STATIC, (Solid){kind, size}, position, NULL);
}

STAGED_TEST(every_kind_lands_on_every_other_and_sleeps) {
  for (KeelShapeKind below = KEEL_BOX; below <= KEEL_HEIGHT_FIELD; below++) {
    for (KeelShapeKind above = KEEL_BOX; above <= KEEL_HEIGHT_FIELD; above++) {
      describe_case("kind %d on kind %d, framed %d", above, below, framed);
      Stage stage = make_stage(framed);
      put_base(stage, below);
      KeelShapeDef def = keel_shape_def();
      def.material.rolling_resistance = 0.01f;
      if (above == KEEL_CAPSULE) def.rotation = turn(AXIS_X, PI / 2);
      // A height field is solid only from above, so it lands upside down.
      if (above == KEEL_HEIGHT_FIELD) def.rotation = turn(AXIS_X, PI), def.position = vec3(-0.5, -0.5, 0.5);
      Solid solid = {above, {1, above == KEEL_CAPSULE ? 2 : 1, 1}};
      KeelBody body = put(stage, KEEL_DYNAMIC, solid, vector(0, 1, 0), &def);
      run(stage.world, 180);
      assert_near(position_of(stage.world, body).y, 0.5, 0.01);
      assert_holds(is_asleep(stage.world, body));
      keel_world_destroy(stage.world);
    }
  }
}

STAGED_TEST(a_box_rides_a_moving_mesh_deck) {
  for (KeelBodyType type = KEEL_DYNAMIC, round = 0; round < 2; round++, type = KEEL_KINEMATIC) {
    describe_case("type %d, framed %d", type, framed);
    Stage stage = make_stage(framed);
    KeelBody deck = stage_body(stage, type, vector(0, -1, 0), vector(1, 0.2, 0));
    attach(stage.world, deck, (Solid){KEEL_MESH, {30, 2, 30}}, NULL);
    assert_ok(keel_body_set_use_gravity(stage.world, deck, false));
    KeelBody crate = put(stage, KEEL_DYNAMIC, cube(1), vector(0, 0.5, 0), NULL);
    run(stage.world, 180);
    // It slips until friction has brought it up to speed.
    Vector offset = subtract(position_of(stage.world, crate), position_of(stage.world, deck));
    assert_vector_near(offset, vector(-1 / (2 * 0.6 * GRAVITY), 1.5, 0), 0.03);
    assert_vector_near(velocity_of(stage.world, crate), velocity_of(stage.world, deck), 0.01);
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(a_ball_falls_through_a_hole_and_not_beside_it) {
  Stage stage = make_stage(framed);
  const float heights[16] = {0};
  const uint16_t cells[9] = {[5] = KEEL_HOLE};
  KeelAsset *field = make_terrain(KEEL_HEIGHT_FIELD, &(KeelHeightFieldDef){heights, 4, 4, 1, cells, NULL, 0});
  assert_int_equal(asset_info_of(field).face_count, 16);
  keel_body_add_asset(stage.world, stage_body(stage, KEEL_STATIC, ZERO, ZERO), field, vec3(1, 1, 1), NULL);
  keel_asset_release(field);
  KeelBody over = put(stage, KEEL_DYNAMIC, ball(0.3), vector(2.5, 1, 1.5), NULL);
  KeelBody beside = put(stage, KEEL_DYNAMIC, ball(0.3), vector(1.5, 1, 2.5), NULL);
  run(stage.world, 60);
  assert_vector_near(velocity_of(stage.world, over), vector(0, -GRAVITY, 0), 1e-3);
  assert_vector_near(position_of(stage.world, beside), vector(1.5, 0.3, 2.5), 0.005);
  keel_world_destroy(stage.world);
}

STAGED_TEST(a_compound_of_thousands_gains_and_loses_parts) {
  enum { SIDE = 45, MIDDLE = SIDE * SIDE / 2 };
  Stage stage = make_stage(framed);
  KeelWorld *world = stage.world;
  KeelBody raft = stage_body(stage, KEEL_KINEMATIC, vector(-22, -0.5, -22), ZERO);
  static KeelShape parts[SIDE * SIDE];
  for (int z = 0; z < SIDE; z++)
    for (int x = 0; x < SIDE; x++) parts[z * SIDE + x] = attach_at(world, raft, cube(1), vector(x, 0, z));
  KeelBody marble = put(stage, KEEL_DYNAMIC, ball(0.3), vector(0, 0.3, 0), NULL);
  run(world, 90);
  assert_near(position_of(world, marble).y, 0.3, 0.005);

  assert_ok(keel_shape_destroy(world, parts[MIDDLE]));
  attach_at(world, raft, cube(1), vector(22, -2, 22));
  run(world, 90);
  assert_near(position_of(world, marble).y, -1.7, 0.005);

  for (int i = SIDE; i < SIDE * SIDE; i++)
    if (i != MIDDLE) assert_ok(keel_shape_destroy(world, parts[i]));
  assert_close(mass_of(world, raft).mass, 1000 * (SIDE + 1), 1e-5);
  assert_vector_near(widen(mass_of(world, raft).center), vector(22, -2.0 / (SIDE + 1), 22.0 / (SIDE + 1)), 1e-3);
  keel_world_destroy(world);
}
