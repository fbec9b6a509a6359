// The lines of debug drawing: where they lie, their colours, the region and the buffer.
#include "stage.h"

static KeelLine lines[400];

static size_t draw(const KeelWorld *world, uint32_t layers) {
  KeelDrawDef def = keel_draw_def();
  def.layers = layers;
  size_t count;
  assert_ok(keel_world_draw(world, &def, lines, COUNT(lines), &count));
  assert_at_most((double)count, 400);
  return count;
}

static Vector seen_from(const KeelWorld *world, KeelBody body, Vector point) {
  KeelBodyState state = world_state_of(world, body);
  return unrotate(state.rotation, subtract(point, state.position));
}

STAGED_TEST(each_kind_is_drawn_on_its_surface) {
  // Circles have 24 sides; a cube of triangles has 18 edges, and a field of 4 by 4 cells 56.
  const size_t counts[] = {12, 100, 72, 52, 12, 18, 56};
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_HEIGHT_FIELD; kind++) {
    describe_case("kind %d, framed %d", kind, framed);
    Stage stage = make_stage(framed);
    KeelBody body = put(stage, KEEL_STATIC, (Solid){kind, {2, kind == KEEL_SPHERE ? 2 : 4, 2}}, vector(5, 6, 7), NULL);
    assert_int_equal(draw(stage.world, KEEL_DRAW_SHAPES), counts[kind]);
    for (size_t i = 0; i < 2 * counts[kind]; i++) {
      Vector p = seen_from(stage.world, body, i % 2 ? lines[i / 2].to : lines[i / 2].from);
      double corner = distance(vector(fabs(p.x), fabs(p.y), fabs(p.z)), vector(1, 2, 1)), across = hypot(p.x, p.z);
      const double errors[] = {corner,
                               hypot(across, fmax(fabs(p.y) - 1, 0)) - 1,
                               length(p) - 1,
                               hypot(across - 1, fabs(p.y) - 2),
                               corner,
                               corner,
                               p.y};
      assert_near(errors[kind], 0, 1e-5);
      assert_int_equal(lines[i / 2].color, KEEL_COLOR_STATIC);
    }
    assert_int_equal(draw(stage.world, KEEL_DRAW_BOUNDS), 12);
    keel_world_destroy(stage.world);
  }
}

STAGED_TEST(markers_follow_their_bodies) {
  Stage stage = make_stage(framed);
  KeelWorld *world = stage.world;
  KeelBody floor = put_floor(stage, NULL), marble = put(stage, KEEL_DYNAMIC, ball(0.5), vector(2, 0.5, 3), NULL);
  assert_int_equal(lines[draw(world, KEEL_DRAW_SHAPES) - 1].color, KEEL_COLOR_AWAKE);
  run(world, 90);
  assert_int_equal(lines[draw(world, KEEL_DRAW_SHAPES) - 1].color, KEEL_COLOR_ASLEEP);
  assert_int_equal(draw(world, KEEL_DRAW_CONTACTS), 1);
  assert_vector_near(seen_from(world, floor, lines[0].to), vector(2, 1.25, 3), 0.005);
  assert_int_equal(draw(world, KEEL_DRAW_CENTERS), 3);
  assert_vector_near(seen_from(world, marble, lines[0].from), ZERO, 1e-5);
  assert_int_equal(draw(world, KEEL_DRAW_FRAMES), framed ? 15 : 0);

  KeelJointDef rope = keel_joint_def(KEEL_DISTANCE_JOINT, marble, (KeelBody){0});
  rope.mount_b.position = vector(2, 4, 3);
  assert_holds(keel_joint_create(world, &rope).value);
  assert_ok(keel_body_ignore(world, marble, floor, true));
  assert_int_equal(draw(world, KEEL_DRAW_JOINTS), 8);
  assert_vector_near(seen_from(world, floor, lines[7].to), vector(2, 5, 3), 1e-5);
  keel_world_destroy(world);
}

TEST(a_region_and_a_short_buffer_limit_what_is_written) {
  KeelWorld *world = make_world();
  place(world, (Solid){KEEL_HEIGHT_FIELD, {4, 1, 4}}, vector(100, 0, 0));
  place(world, cube(1), ZERO);
  KeelDrawDef def = keel_draw_def();
  def.lower = vector(100.9, -1, 0.9);
  def.upper = vector(101.1, INFINITY, 1.1);
  size_t count;
  lines[2].color = KEEL_COLOR_JOINT;
  assert_ok(keel_world_draw(world, &def, lines, 2, &count));
  // Six edges meet at that vertex, and the bounds of two more diagonals reach it.
  assert_between((double)count, 6, 8);
  assert_int_equal(lines[2].color, KEEL_COLOR_JOINT);
  assert_ok(keel_world_draw(world, NULL, NULL, 0, &count));
  assert_int_equal(count, 56 + 12);
  assert_status(keel_world_draw(world, NULL, NULL, 1, &count), KEEL_INVALID_ARGUMENT);
  def.lower.x = NAN;
  assert_status(keel_world_draw(world, &def, lines, 2, &count), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}

// By the divergence theorem, outward triangles that close up give the volume. Flat ones give their area along +Y.
TEST(an_asset_gives_its_triangles) {
  for (KeelShapeKind kind = KEEL_HULL; kind <= KEEL_HEIGHT_FIELD; kind++) {
    KeelAsset *asset = make_unit_asset(kind);
    KeelVec3 corners[96];
    size_t count = keel_asset_get_triangles(asset, corners, COUNT(corners));
    assert_int_equal(count, kind == KEEL_HEIGHT_FIELD ? 96 : 36);
    double volume = 0;
    for (size_t i = 0; i < count; i += 3) {
      Vector a = widen(corners[i]), b = widen(corners[i + 1]), c = widen(corners[i + 2]);
      volume += dot(add(a, vector(0, 3, 0)), cross(subtract(b, a), subtract(c, a))) / 6;
    }
    assert_between(volume, 1 - 1e-6, 1 + 1e-6);

    corners[3].x = 7;
    assert_int_equal(keel_asset_get_triangles(asset, corners, 5), count);
    assert_true(corners[3].x == 7);
    assert_int_equal(keel_asset_get_triangles(asset, NULL, 5), count);
    keel_asset_release(asset);
  }
  assert_int_equal(keel_asset_get_triangles(NULL, NULL, 0), 0);
}

// Its box has 12 edges, and the rest shows what it pulls toward.
TEST(a_zone_is_drawn_with_its_way_of_pulling) {
  const Vector middle = {5, 6, 7};
  for (KeelPull pull = KEEL_PULL_DIRECTION; pull <= KEEL_PULL_CORES; pull++) {
    describe_case("pull %d", pull);
    KeelWorld *world = make_world();
    KeelZoneDef def = keel_zone_def();
    def.position = middle, def.pull = pull, def.radius = 2;
    KeelProbe volume = keel_box_probe(ZERO, vec3(20, 20, 20)), core = keel_sphere_probe(ZERO, 2);
    assert_ok(keel_zone_set_cores(world, keel_zone_create(world, &def, &volume, 1), &core, 1));
    size_t count = draw(world, KEEL_DRAW_ZONES);
    assert_at_least((double)count, 13);
    for (size_t i = 12; i < count; i++) {
      Vector from = subtract(lines[i].from, middle), to = subtract(lines[i].to, middle);
      if (pull >= KEEL_PULL_DISC)
        assert_near(length(to), 2, 1e-5);
      else if (pull == KEEL_PULL_CENTER)
        assert_near(length(from), 0, 1e-5);
      else
        assert_near(hypot(to.x, to.z), 0, 1e-5);
    }
    keel_world_destroy(world);
  }
}
