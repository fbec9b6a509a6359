// Bodies that are made inside walls and hills, or teleported there.
#include "trials/watch.h"

static const KeelShapeKind kinds[] = {KEEL_BOX, KEEL_SPHERE, KEEL_HULL};

// Overlaps open at 3 m/s at most, and that speed ends with them.
TEST(a_body_inside_a_wall_comes_out_by_the_nearest_side_and_stops) {
  for (KeelShapeKind wall = KEEL_BOX; wall <= KEEL_MESH; wall += wall == KEEL_BOX ? KEEL_HULL : 1) {
    for (size_t i = 0; i < COUNT(kinds); i++) {
      for (int halves = 2; halves >= 0; halves--) {
        double depth = 0.5 * halves - 0.1;
        describe_case("kind %d at %g m in kind %d", kinds[i], depth, wall);
        KeelWorld *world = make_weightless_world();
        place_as(world, KEEL_STATIC, (Solid){wall, {2, 20, 20}}, ZERO);
        KeelBody body = place(world, (Solid){kinds[i], {1, 1, 1}}, vector(1 - depth, 1, 3));
        assert_at_most(watch(world, &body, 1, 2).speed, 3);
        assert_between(position_of(world, body).x, 1.49, 2);
        assert_at_most(length(velocity_of(world, body)), 0.3);
        keel_world_destroy(world);
      }
    }
  }
}

TEST(a_body_that_is_walled_in_stays_calm) {
  for (size_t i = 0; i < COUNT(kinds); i++) {
    for (KeelShapeKind wall = KEEL_BOX; wall <= KEEL_MESH; wall += wall == KEEL_BOX ? KEEL_HULL : 1) {
      describe_case("kind %d between two of kind %d", kinds[i], wall);
      KeelWorld *world = make_world();
      make_ground(world);
      place_as(world, KEEL_STATIC, (Solid){wall, {2, 20, 20}}, vector(-1.3, 5, 0));
      place_as(world, KEEL_STATIC, (Solid){wall, {2, 20, 20}}, vector(1.3, 5, 0));
      KeelBody body = place(world, (Solid){kinds[i], {1, 1, 1}}, vector(0.05, 0.5, 0));
      assert_at_most(watch(world, &body, 1, 4).speed, 3);
      assert_vector_near(position_of(world, body), vector(0, 0.5, 0), 0.2);
      keel_world_destroy(world);
    }
  }
}

// The nearest side of the wall is then its bottom, where the ground is.
TEST(a_body_in_a_wall_that_stands_on_the_ground_comes_out_sideways) {
  for (int rate = 10; rate <= 250; rate *= 5) {
    for (KeelShapeKind wall = KEEL_BOX; wall <= KEEL_MESH; wall += wall == KEEL_BOX ? KEEL_HULL : 1) {
      for (KeelShapeKind kind = KEEL_BOX; kind <= (wall == KEEL_MESH ? KEEL_HULL : KEEL_MESH); kind++) {
        describe_case("kind %d in kind %d at rate %d", kind, wall, rate);
        KeelWorld *world = make_world_at(rate);
        make_ground(world);
        place_as(world, KEEL_STATIC, (Solid){wall, {4, 6, 20}}, vector(0, 3, 0));
        KeelBody body = place(world, (Solid){kind, {1, 1, 1}}, vector(-0.2, 0.5, 3));
        assert_at_most(watch(world, &body, 1, 1.2).speed, 3);
        assert_vector_near(position_of(world, body), vector(-2.7, 0.5, 3), 0.5);
        keel_world_destroy(world);
      }
    }
  }
}

// Both sides are then as near, and all that has a say must choose the same.
TEST(a_body_in_the_very_middle_of_a_wall_comes_out_at_a_low_rate) {
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HULL; kind++) {
    describe_case("kind %d", kind);
    KeelWorld *world = make_world_at(10);
    place_as(world, KEEL_STATIC, (Solid){KEEL_HULL, {2, 10, 20}}, ZERO);
    KeelBody body = place(world, (Solid){kind, {1, 1, 1}}, vector(0, -3, 3));
    run(world, 7);
    assert_between(fabs(position_of(world, body).x), 1.4, 2);
    keel_world_destroy(world);
  }
}

TEST(a_body_comes_out_of_a_wall_that_it_is_teleported_into_or_that_is_put_on_it) {
  for (int moved = 0; moved < 2; moved++) {
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody both[] = {place_as(world, KEEL_STATIC, box(4, 6, 20), vector(moved ? 0 : 30, 3, 0)),
                       place(world, cube(1), vector(moved ? 30 : 0.2, 0.5, 0))};
    run(world, RATE);
    assert_ok(keel_body_teleport(world, both[moved], moved ? vector(0.2, 0.5, 0) : vector(0, 3, 0), IDENTITY));
    assert_at_most(watch(world, &both[1], 1, 1.5).speed, 3);
    assert_vector_near(position_of(world, both[1]), vector(2.5, 0.5, 0), 0.1);
    keel_world_destroy(world);
  }
}

static void fix_and_release(KeelWorld *world, KeelAsset *asset) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  assert_holds(keel_body_add_asset(world, make_bare_body(world, &def), asset, vec3(1, 1, 1), NULL).value);
  keel_asset_release(asset);
}

// A plateau 3 m high in a plain.
static void make_hill(KeelWorld *world) {
  static const float heights[] = {0, 0, 0, 0, 0, 3, 3, 0, 0, 3, 3, 0, 0, 0, 0, 0};
  KeelAsset *hill = keel_height_field_create(
      &(KeelHeightFieldDef){.heights = heights, .columns = 4, .rows = 4, .spacing = 10}, NULL, NULL);
  fix_and_release(world, hill);
}

TEST(a_body_in_a_hill_rises_to_its_top_unless_it_is_in_a_cave) {
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HULL; kind++) {
    describe_case("kind %d", kind);
    KeelWorld *world = make_world();
    make_hill(world);
    place_as(world, KEEL_STATIC, box(2, 0.2, 2), vector(18, 0.4, 18));
    place_as(world, KEEL_STATIC, box(2, 0.2, 2), vector(18, 2, 18));
    KeelBody bodies[] = {place(world, (Solid){kind, {1, 1, 1}}, vector(13, 1, 14)),
                         place(world, (Solid){kind, {1, 1, 1}}, vector(18, 1, 18))};
    assert_at_most(watch(world, bodies, COUNT(bodies), 2).speed, 3);
    assert_vector_near(position_of(world, bodies[0]), vector(13, 3.5, 14), 0.1);
    assert_vector_near(position_of(world, bodies[1]), vector(18, 1, 18), 0.01);
    keel_world_destroy(world);
  }
}

// A cube of 6 m about the origin, which faces inward. Its ends along Z are the last two faces.
static void make_room(KeelWorld *world, size_t faces, bool two_sided) {
  static const uint32_t quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                       {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  KeelVec3 corners[8];
  for (int i = 0; i < 8; i++) corners[i] = vec3(i & 1 ? 3 : -3, i & 2 ? 3 : -3, i & 4 ? 3 : -3);
  uint32_t indices[6 * 12];
  size_t count = 0;
  for (size_t face = 0; face < faces; face++) {
    for (int i = 0; two_sided && i < 6; i++) indices[count++] = quads[face][(i - i / 3) % 4];
    for (int i = 5; i >= 0; i--) indices[count++] = quads[face][(i - i / 3) % 4];
  }
  KeelAsset *room = keel_mesh_create(
      &(KeelMeshDef){.vertices = corners, .vertex_count = 8, .indices = indices, .triangle_count = count / 3}, NULL,
      NULL);
  fix_and_release(world, room);
}

TEST(a_body_in_a_room_or_a_tunnel_of_triangles_is_left_there) {
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HULL; kind++) {
    for (int i = 0; i < 4; i++) {
      describe_case("kind %d in room %d", kind, i);
      KeelWorld *world = make_world();
      make_room(world, i & 1 ? 4 : 6, i & 2);
      KeelBody body = place(world, (Solid){kind, {1, 1, 1}}, vector(2.5, -2.52, 0));
      run(world, 30);
      assert_vector_near(position_of(world, body), vector(2.5, -2.5, 0), 0.02);
      keel_world_destroy(world);
    }
  }
}

TEST(a_body_in_a_sensor_or_in_a_wall_that_it_does_not_meet_is_left_there) {
  for (KeelShapeKind wall = KEEL_BOX; wall <= KEEL_MESH; wall += KEEL_MESH) {
    for (int way = 0; way < 3; way++) {
      describe_case("kind %d, way %d", wall, way);
      KeelWorld *world = make_weightless_world();
      KeelBodyDef def = keel_body_def();
      def.type = KEEL_STATIC;
      KeelShapeDef shape = keel_shape_def();
      shape.sensor = way == 0;
      if (way == 1) shape.filter.mask = 0;
      KeelBody fixed = make_bare_body(world, &def), body = place(world, cube(1), vector(1, 0, 0));
      attach(world, fixed, (Solid){wall, {4, 4, 4}}, &shape);
      assert_ok(keel_body_ignore(world, body, fixed, way == 2));
      run(world, 10);
      assert_vector_near(position_of(world, body), vector(1, 0, 0), 0);
      keel_world_destroy(world);
    }
  }
}

// Most of its triangles have the middle of the ground behind them, and the far end of it too.
TEST(a_small_mesh_far_from_the_middle_of_its_ground_lands_where_it_falls) {
  for (int rate = 10; rate <= 250; rate *= 5) {
    for (int power = -2; power <= 0; power++) {
      double size = pow(10, power);
      describe_case("%g m at rate %d", size, rate);
      KeelWorld *world = make_world_at(rate);
      place_as(world, KEEL_STATIC, box(100, 1, 100), vector(0, -0.5, 0));
      KeelBody body = place(world, (Solid){KEEL_MESH, {size, size, size}}, vector(15, 0.2 * size, 0));
      assert_ok(keel_body_set_velocity(world, body, vector(0, -0.1, 0)));
      assert_at_most(watch(world, &body, 1, 2).speed, 1);
      assert_vector_near(position_of(world, body), vector(15, size / 2, 0), 0.1 * size);
      keel_world_destroy(world);
    }
  }
}

// Spin sweeps no room for a ball, but it is motion all the same.
TEST(a_ball_that_dips_into_the_ground_keeps_its_spin) {
  for (int by_torque = 0; by_torque < 2; by_torque++) {
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody top = place(world, ball(0.5), vector(0, 0.35, 0));
    assert_ok(by_torque ? keel_body_add_torque(world, top, vec3(0, 20, 0), KEEL_VELOCITY_CHANGE)
                        : keel_body_set_angular_velocity(world, top, vec3(0, 20, 0)));
    run(world, 15);
    assert_near(position_of(world, top).y, 0.5, 0.01);
    assert_near(spin_of(world, top).y, 20, 1);
    keel_world_destroy(world);
  }
}
