// Queries whose answers can be worked out on paper: edges of the rules, ties, and extremes of size and distance.
#include "gallery.h"

static KeelHit shoot(const KeelWorld *world, Vector origin, Vector travel) {
  KeelHit hit;
  assert_ok(keel_world_cast_ray(world, (KeelRay){origin, narrow(travel)}, NULL, &hit));
  return hit;
}

static KeelHit sweep(const KeelWorld *world, KeelProbe probe, Vector travel) {
  KeelHit hit;
  assert_ok(keel_world_cast_shape(world, (KeelCast){probe, narrow(travel)}, NULL, &hit));
  return hit;
}

// Each is 1 m high and wide.
static KeelProbe unit_probe(KeelShapeKind kind, Vector position) {
  return (KeelProbe){.position = position, .rotation = IDENTITY, .kind = kind, .size = {1, 1, 1}};
}

static KeelBody place_unit(KeelWorld *world, KeelShapeKind kind, Vector position) {
  KeelBodyDef def = free_body_def(position);
  KeelBody body = make_bare_body(world, &def);
  if (kind == KEEL_CYLINDER)
    assert_true(keel_body_add_cylinder(world, body, 0.5f, 1, NULL).value);
  else
    attach(world, body, kind == KEEL_CAPSULE ? capsule(0.25, 1) : (Solid){kind, {1, 1, 1}}, NULL);
  return body;
}

// 32 m square from the origin, at y = 0.
static void make_field(KeelWorld *world) {
  static const float heights[33 * 33];
  KeelAsset *field = keel_height_field_create(&(KeelHeightFieldDef){heights, 33, 33, .spacing = 1}, NULL, NULL);
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  assert_true(keel_body_add_asset(world, make_bare_body(world, &def), field, vec3(1, 1, 1), NULL).value);
  keel_asset_release(field);
}

TEST(a_ray_hits_only_where_it_enters) {
  for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_CYLINDER; kind++) {
    describe_case("kind %d", kind);
    KeelWorld *world = make_world();
    KeelBody body = place_unit(world, kind, ZERO);
    KeelHit hit = shoot(world, vector(0, 2, 0), vector(0, -6, 0));
    assert_holds(hit.body.value == body.value);
    assert_near(hit.fraction, 0.25, 1e-6);
    assert_vector_near(hit.point, vector(0, 0.5, 0), 1e-6);
    assert_vector_near(widen(hit.normal), AXIS_Y, 1e-6);
    assert_holds(shoot(world, vector(0, 0.5, 0), vector(0, -1, 0)).body.value == body.value);
    assert_holds(!shoot(world, vector(0, 0.5, 0), AXIS_Y).body.value);
    assert_holds(!shoot(world, vector(0, 0.1, 0), vector(0, -6, 0)).body.value);
    assert_holds(!shoot(world, vector(0, 2, 0), vector(0, -1.499, 0)).body.value);
    assert_holds(!shoot(world, vector(0, 0.5, 0), ZERO).body.value);
    keel_world_destroy(world);
  }
}

TEST(no_ray_slips_through_the_seams_of_a_field_and_none_hits_its_back) {
  KeelWorld *world = make_world();
  make_field(world);
  for (int i = 1; i < 64; i++) {
    assert_near(shoot(world, vector(0.5 * i, 3, 0.5 * i), vector(0, -4, 0)).distance, 3, 1e-5);
    assert_holds(!shoot(world, vector(0.5 * i, -3, 7), vector(0, 4, 0)).body.value);
  }
  keel_world_destroy(world);
}

TEST(a_small_ball_is_hit_exactly_from_100000_km) {
  KeelWorld *world = make_world();
  place(world, ball(0.05), vector(0.03, 0, 0));
  Vector origin = {0, 6e7, 8e7}, way = {0, 0.6, 0.8}, travel = scale(origin, -2);
  KeelHit hit = shoot(world, origin, travel);
  assert_near(hit.distance, 1e8 - 0.04, 1e-6);
  assert_vector_near(hit.point, scale(way, 0.04), 1e-6);
  assert_near(sweep(world, keel_sphere_probe(origin, 0.05f), travel).distance, 1e8 - sqrt(0.01 - 0.0009), 1e-4);
  keel_world_destroy(world);
}

TEST(a_probe_on_the_ground_slides_and_leaves_but_cannot_sink) {
  for (int field = 0; field < 2; field++) {
    KeelWorld *world = make_world();
    if (field)
      make_field(world);
    else
      make_ground(world);
    for (KeelShapeKind kind = KEEL_BOX; kind <= KEEL_CYLINDER; kind++) {
      for (int sunk = 0; sunk < 2; sunk++) {
        describe_case("field %d, kind %d, sunk %d", field, kind, sunk);
        KeelProbe probe = unit_probe(kind, vector(3.3, 0.5 - 0.01 * sunk, 4.1));
        assert_holds(!sweep(world, probe, vector(20, 0, 13)).body.value);
        assert_holds(!sweep(world, probe, vector(1, 1, 0)).body.value);
        assert_holds(!sweep(world, probe, ZERO).body.value);
        KeelHit hit = sweep(world, probe, vector(1, -1, 0));
        assert_holds(hit.body.value);
        assert_near(hit.distance, 0, 1e-4);
        assert_vector_near(widen(hit.normal), AXIS_Y, 1e-3);
        probe.position.y = 3.5;
        assert_near(sweep(world, probe, vector(8, -6, 0)).distance, 5, 1e-3);
      }
    }
    keel_world_destroy(world);
  }
}

TEST(overlaps_come_deepest_first_and_closest_points_lead_out) {
  KeelWorld *world = make_world();
  KeelBody grazed = place(world, ball(1), vector(1.9, 0, 0)), deep = place(world, cube(2), vector(0, -1.7, 0));
  place(world, ball(1), vector(0, 0, 2.01));
  KeelHit hits[3];
  size_t count;
  assert_ok(keel_world_overlap_shape(world, keel_sphere_probe(ZERO, 1), NULL, NULL, 0, &count));
  assert_int_equal(count, 2);
  assert_ok(keel_world_overlap_shape(world, keel_sphere_probe(ZERO, 1), NULL, hits, COUNT(hits), &count));
  assert_holds(hits[0].body.value == deep.value && hits[1].body.value == grazed.value);
  assert_near(hits[0].distance, -0.3, 1e-5);
  assert_near(hits[1].distance, -0.1, 1e-5);

  assert_ok(keel_world_closest_point(world, vector(0.1, -1, 0.2), 0, NULL, hits));
  assert_near(hits->distance, -0.3, 1e-4);
  assert_vector_near(hits->point, vector(0.1, -0.7, 0.2), 1e-4);
  assert_ok(keel_world_closest_point(world, vector(1002.9, 0, 0), INFINITY, NULL, hits));
  assert_near(hits->distance, 1000, 1e-3);
  keel_world_destroy(world);
}

// Bodies that arrive one by one give other trees than bodies that arrive together.
TEST(ties_go_to_the_first_shape_whatever_the_trees) {
  KeelWorld *world = make_world();
  KeelBody bodies[100];
  for (size_t i = 0; i < COUNT(bodies); i++) {
    bodies[i] = place_as(world, (KeelBodyType)(i % 3), cube(1), ZERO);
    assert_holds(shoot(world, vector(0, 5, 0), vector(0, -9, 0)).body.value == bodies[0].value);
  }
  for (int trimmed = 0; trimmed < 2; trimmed++, keel_world_trim(world)) {
    assert_holds(sweep(world, unit_probe(KEEL_BOX, vector(5, 0, 0)), vector(-9, 0, 0)).body.value == bodies[0].value);
    KeelHit hits[37];
    size_t count;
    assert_ok(keel_world_closest_point(world, vector(3, 2, 1), 10, NULL, hits));
    assert_holds(hits->body.value == bodies[0].value);
    assert_ok(keel_world_pierce_ray(world, (KeelRay){{0, 5, 0}, {0, -9, 0}}, NULL, hits, COUNT(hits), &count));
    assert_int_equal(count, COUNT(bodies));
    for (size_t i = 0; i < COUNT(hits); i++) assert_holds(hits[i].body.value == bodies[i].value);
  }
  keel_world_destroy(world);
}

// The last step before each query leaves these bodies far from where its broad phase saw them, or asleep.
TEST(bodies_are_found_where_the_step_left_them) {
  KeelWorld *world = make_weightless_world();
  KeelBody struck = place(world, ball(0.1), ZERO), bullet = place(world, ball(0.5), vector(-1, 0, 0));
  assert_ok(keel_body_set_velocity(world, bullet, vector(300, 0, 0)));
  for (int step = 0; step < 4; step++) {
    run(world, 1);
    if (step == 2) assert_ok(keel_body_sleep(world, struck));
    if (step == 2) continue;
    KeelQueryDef def = keel_query_def();
    def.skip = &bullet, def.skip_count = 1;
    KeelBodyState state;
    KeelHit hit;
    assert_ok(keel_body_get_state(world, struck, &state));
    assert_at_least(state.position.x, 1);
    assert_ok(keel_world_cast_ray(world, (KeelRay){add(state.position, AXIS_Y), {0, -2, 0}}, &def, &hit));
    assert_near(hit.distance, 0.9, 1e-5);
  }
  keel_world_destroy(world);
}

TEST(a_body_that_is_struck_and_put_to_sleep_is_found_steps_later) {
  KeelWorld *world = make_weightless_world();
  KeelBody struck = place(world, ball(0.1), ZERO), bullet = place(world, ball(0.5), vector(-1, 0, 0));
  assert_ok(keel_body_set_velocity(world, bullet, vector(300, 0, 0)));
  run(world, 1);
  assert_ok(keel_body_destroy(world, bullet));
  assert_ok(keel_body_sleep(world, struck));
  run(world, 2);
  KeelBodyState state;
  assert_ok(keel_body_get_state(world, struck, &state));
  assert_near(shoot(world, add(state.position, AXIS_Y), vector(0, -2, 0)).distance, 0.9, 1e-5);
  keel_world_destroy(world);
}
