// Queries agree with brute force on seeded scenes of every kind of shape, whatever has been done to the world.
#include "gallery.h"

static const double TOLERANCE = 1e-3;

typedef struct View {
  Gallery *gallery;
  KeelQueryDef def;
  Exhibit exhibits[MOST_EXHIBITS];
  size_t count;
} View;

// So that a test cannot pass by missing everything.
static int hits_by_kind[4][KEEL_HEIGHT_FIELD + 1];
enum { RAYS, CASTS, OVERLAPS, POINTS };

// Checks all that a hit says about its shape.
static const Piece *check_hit(const View *view, const KeelHit *hit, int query) {
  const Exhibit *exhibit = view->exhibits;
  while (exhibit + 1 < view->exhibits + view->count && exhibit->shape.value != hit->shape.value) exhibit++;
  assert_holds(exhibit->shape.value == hit->shape.value && exhibit->info.body.value == hit->body.value);
  uint64_t user_data;
  assert_ok(keel_body_get_user_data(view->gallery->world, hit->body, &user_data));
  assert_holds(hit->body_user_data == user_data && hit->shape_user_data == exhibit->info.def.user_data);
  assert_near(length(widen(hit->normal)), 1, 1e-5);

  const Piece *piece = &exhibit->piece, point = point_piece(hit->point);
  uint32_t tag = exhibit->info.def.material.tag;
  if (piece->kind < KEEL_MESH) {
    assert_holds(hit->triangle == 0);
    assert_at_most(brute_distance(&point, piece), TOLERANCE);
    assert_near(brute_extent(piece, widen(hit->normal), hit->point), 0, 5 * TOLERANCE);
  } else {
    size_t facet = 0;
    while (facet + 1 < piece->facets->count && piece->facets->numbers[facet] != hit->triangle) facet++;
    assert_at_most(brute_facet_distance(&point, piece, facet), TOLERANCE);
    if (piece->facets->tags[facet]) tag = piece->facets->tags[facet];
  }
  assert_holds(hit->material.tag == tag);
  hits_by_kind[query][piece->kind]++;
  return piece;
}

static void check_ray(const View *view, KeelRay ray) {
  const KeelWorld *world = view->gallery->world;
  double reach = length(widen(ray.travel));
  Vector direction = unit(widen(ray.travel));
  size_t expected = 0, count;
  for (size_t i = 0; i < view->count; i++)
    expected += brute_ray(&view->exhibits[i].piece, ray.origin, direction).distance <= reach;
  KeelHit hits[32] = {0}, first_two[2] = {0}, nearest;
  assert_ok(keel_world_pierce_ray(world, ray, &view->def, hits, COUNT(hits), &count));
  assert_near((double)count, (double)expected, 0);
  for (size_t i = 0; i < count; i++) {
    Truth truth = brute_ray(check_hit(view, &hits[i], RAYS), ray.origin, direction);
    assert_near(hits[i].distance, truth.distance, TOLERANCE);
    assert_near(hits[i].fraction * reach, truth.distance, TOLERANCE);
    assert_vector_near(widen(hits[i].normal), truth.normal, TOLERANCE);
    if (i) assert_holds(hits[i].distance >= hits[i - 1].distance && hits[i].shape.value != hits[i - 1].shape.value);
  }
  bool blocked;
  assert_ok(keel_world_pierce_ray(world, ray, &view->def, first_two, COUNT(first_two), &count));
  assert_ok(keel_world_cast_ray(world, ray, &view->def, &nearest));
  assert_ok(keel_world_test_ray(world, ray, &view->def, &blocked));
  assert_holds(count == expected && blocked == (expected > 0));
  assert_holds(same_hits(first_two, hits, 2) && same_hits(&nearest, hits, 1));
}

// Returns whether the probe is clear of everything.
static bool check_overlap(const View *view, KeelProbe probe) {
  Piece convex = probe_piece(view->gallery, probe);
  KeelHit hits[32];
  size_t count;
  assert_ok(keel_world_overlap_shape(view->gallery->world, probe, &view->def, hits, COUNT(hits), &count));
  for (size_t i = 0; i < count; i++) {
    assert_at_most(brute_distance(&convex, check_hit(view, &hits[i], OVERLAPS)), TOLERANCE);
    assert_between(hits[i].distance, i ? hits[i - 1].distance : -INFINITY, 0);
    // The depth is what it takes to get out along the normal.
    assert_near(brute_extent(&convex, scale(widen(hits[i].normal), -1), hits[i].point), -hits[i].distance,
                5 * TOLERANCE);
  }
  KeelQueryDef hasty = view->def;
  KeelHit listed[COUNT(hits)];
  size_t listed_count;
  hasty.which_only = true;
  assert_ok(keel_world_overlap_shape(view->gallery->world, probe, &hasty, listed, COUNT(listed), &listed_count));
  assert_near((double)listed_count, (double)count, 0);
  for (const KeelHit *hit = hits; hit < hits + count; hit++) {
    size_t older = 0;
    for (size_t i = 0; i < count; i++) older += (uint32_t)hits[i].shape.value < (uint32_t)hit->shape.value;
    KeelHit bare = {hit->body, hit->shape, .body_user_data = hit->body_user_data, hit->shape_user_data};
    assert_holds(same_hits(&listed[older], &bare, 1));
  }
  bool clear = true;
  for (size_t i = 0; i < view->count; i++) {
    if (distance(view->exhibits[i].piece.position, probe.position) > 11) continue; // beyond the two largest
    double apart = brute_distance(&convex, &view->exhibits[i].piece);
    bool found = false;
    for (size_t j = 0; j < count; j++) found |= hits[j].shape.value == view->exhibits[i].shape.value;
    assert_holds(found || apart > 0);
    clear &= apart > 2 * TOLERANCE;
  }
  return clear;
}

// A hit is no sooner than the probe comes near, and no later than it touches.
static void check_cast(const View *view, KeelCast cast) {
  Piece convex = probe_piece(view->gallery, cast.probe);
  Vector direction = unit(widen(cast.travel));
  double reach = length(widen(cast.travel)), first = INFINITY;
  for (size_t i = 0; i < view->count; i++)
    first = fmin(first, brute_cast(&convex, direction, fmin(reach, first), 0, &view->exhibits[i].piece));
  KeelHit hit;
  assert_ok(keel_world_cast_shape(view->gallery->world, cast, &view->def, &hit));
  if (!hit.body.value) {
    assert_at_least(first, reach);
    return;
  }
  double soonest = brute_cast(&convex, direction, reach, TOLERANCE, check_hit(view, &hit, CASTS));
  assert_between(hit.distance, soonest, fmin(first, reach) + TOLERANCE);
  assert_near(hit.fraction * reach, hit.distance, 1e-5);
  convex.position = add(convex.position, scale(direction, hit.distance));
  Piece point = point_piece(hit.point);
  assert_at_most(brute_distance(&point, &convex), TOLERANCE);
  assert_near(brute_extent(&convex, scale(widen(hit.normal), -1), hit.point), 0, 5 * TOLERANCE);
}

static void check_point(const View *view, Vector place, float range) {
  Piece point = point_piece(place);
  double least = INFINITY;
  for (size_t i = 0; i < view->count; i++) least = fmin(least, brute_distance(&point, &view->exhibits[i].piece));
  KeelHit hit;
  assert_ok(keel_world_closest_point(view->gallery->world, place, range, &view->def, &hit));
  assert_holds((hit.body.value != 0) == (least <= range));
  if (!hit.body.value) return;
  check_hit(view, &hit, POINTS);
  assert_near(fmax(hit.distance, 0), least, TOLERANCE);
  assert_vector_near(add(hit.point, scale(widen(hit.normal), hit.distance)), place, TOLERANCE);
}

// Asks with the default settings, and then with choosy ones.
static void check_gallery(Gallery *gallery, const char *occasion, int rounds) {
  static View view;
  uint64_t hash = keel_world_hash(gallery->world);
  for (int choosy = 0; choosy < 2; choosy++) {
    view.gallery = gallery;
    view.def = keel_query_def();
    if (choosy) view.def = (KeelQueryDef){.filter = {1ull << 40, 3ull << 41}, gallery->bodies, 4, .sensors = true};
    view.def.frame = gallery->frame;
    view.count = list_exhibits(gallery, &view.def, view.exhibits);
    for (int round = 0; round < rounds; round++) {
      describe_case("%s, choosy %d, round %d", occasion, choosy, round);
      for (int i = 0; i < 8; i++) check_ray(&view, roll_ray(gallery));
      KeelCast cast = roll_cast(gallery);
      if (check_overlap(&view, cast.probe)) check_cast(&view, cast);
      check_point(&view, roll_place(gallery), round % 2 ? INFINITY : 1);
    }
  }
  assert_holds(keel_world_hash(gallery->world) == hash);
}

TEST(every_query_finds_every_kind_of_shape) {
  for (uint64_t seed = 1; seed <= 5; seed++) {
    Gallery *gallery = open_gallery(seed, NULL);
    fill_gallery(gallery, 50);
    check_gallery(gallery, "as built", 30);
    close_gallery(gallery);
  }
  for (int query = RAYS; query <= POINTS; query++)
    for (int kind = KEEL_BOX; kind <= KEEL_HEIGHT_FIELD; kind++) assert_at_least(hits_by_kind[query][kind], 3);
}

// A search that starts from a poor direction is most easily misled beside the edge of a triangle.
TEST(a_probe_that_is_just_clear_of_a_mesh_does_not_overlap_it) {
  Gallery *gallery = open_gallery(6, NULL);
  Piece mesh = {KEEL_MESH, {2, 2, 1}, &gallery->mesh, ZERO, IDENTITY};
  KeelBody body = make_bare_body(gallery->world, NULL);
  assert_true(keel_body_add_asset(gallery->world, body, gallery->mesh.asset, narrow(mesh.size), NULL).value);
  for (int i = 0; i < 5000; i++) {
    describe_case("probe %d", i);
    KeelProbe probe = roll_cast(gallery).probe;
    probe.position = add(vector(2.5, 0.5, 1), roll_vector(&gallery->dice, 3));
    Piece convex = probe_piece(gallery, probe);
    size_t count, listed;
    KeelQueryDef hasty = keel_query_def();
    hasty.which_only = true;
    assert_ok(keel_world_overlap_shape(gallery->world, probe, NULL, NULL, 0, &count));
    assert_ok(keel_world_overlap_shape(gallery->world, probe, &hasty, NULL, 0, &listed));
    assert_holds(listed == count);
    if (count) assert_at_most(brute_distance(&convex, &mesh), TOLERANCE);
  }
  close_gallery(gallery);
}

TEST(queries_are_as_exact_a_million_km_away) {
  Gallery *gallery = open_gallery(11, NULL);
  add_exhibit_body(gallery, 1); // the trees' origin is then far from the rest
  gallery->center = vector(1e9, -3e8, 7e8);
  fill_gallery(gallery, 50);
  check_gallery(gallery, "far out", 15);
  close_gallery(gallery);
}

static void disturb(Gallery *gallery) {
  KeelWorld *world = gallery->world;
  for (size_t i = 6; i < 36; i++) {
    KeelBody body = gallery->bodies[i];
    Vector position = roll_place(gallery);
    if (i % 5 == 0) assert_ok(keel_body_teleport(world, body, position, roll_rotation(&gallery->dice)));
    if (i % 5 == 1) assert_ok(keel_body_set_type(world, body, (KeelBodyType)(i % 3)));
    if (i % 5 == 2) assert_ok(keel_body_set_active(world, body, roll_integer(&gallery->dice, 0, 1)));
    if (i % 5 == 3) add_exhibit(gallery, body, 3);
  }
  KeelShape parts[6];
  size_t count;
  assert_ok(keel_body_get_shapes(world, gallery->bodies[5], parts, COUNT(parts), &count));
  for (size_t i = 0; i < COUNT(parts); i++) assert_ok(keel_shape_destroy(world, parts[i]));
  for (size_t i = 0; i < COUNT(parts); i++) add_exhibit(gallery, gallery->bodies[5], 6);
}

TEST(queries_see_every_change_with_no_step_between) {
  Gallery *gallery = open_gallery(21, NULL);
  KeelWorld *world = gallery->world;
  check_gallery(gallery, "empty", 1);
  fill_gallery(gallery, 40);
  check_gallery(gallery, "created", 5);
  disturb(gallery);
  check_gallery(gallery, "disturbed before any step", 5);
  run(world, 1);
  check_gallery(gallery, "stepped once", 5);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  run(world, 20);
  check_gallery(gallery, "stepped on", 5);
  run(world, 1);
  disturb(gallery);
  check_gallery(gallery, "stepped and disturbed", 5);
  run(world, 1);
  for (size_t i = 0; i < 40; i += 5) assert_ok(keel_body_destroy(world, gallery->bodies[i]));
  check_gallery(gallery, "destroyed", 5);
  fill_gallery(gallery, 10);
  check_gallery(gallery, "rows used again", 5);
  assert_ok(keel_world_restore(world, snapshot));
  check_gallery(gallery, "restored", 5);
  run(world, 3);
  keel_world_trim(world);
  check_gallery(gallery, "trimmed", 5);
  keel_snapshot_destroy(snapshot);
  close_gallery(gallery);
}

TEST(queries_reach_across_the_boundary_of_a_frame) {
  Gallery *gallery = open_gallery(31, NULL);
  KeelBody carrier = add_exhibit_body(gallery, 24);
  assert_ok(keel_body_set_type(gallery->world, carrier, KEEL_KINEMATIC));
  assert_ok(keel_body_set_angular_velocity(gallery->world, carrier, vec3(1, 2, 3)));
  fill_gallery(gallery, 15);
  KeelFrameDef def = keel_frame_def();
  def.gravity = vec3(0, 0, 0);
  KeelFrame frame = gallery->frame = keel_frame_create(gallery->world, carrier, &def);
  fill_gallery(gallery, 25);
  for (int round = 0; round < 3; round++) {
    gallery->frame = frame;
    check_gallery(gallery, "inside", 5);
    gallery->frame = ROOT_SPACE;
    check_gallery(gallery, "outside", 3);
    run(gallery->world, 5);
    add_exhibit(gallery, carrier, 9);
    assert_ok(keel_body_set_frame(gallery->world, gallery->bodies[6 + round], frame));
  }
  close_gallery(gallery);
}

// One world is asked after every step, and its twin only at the end, with trees made anew.
TEST(neither_steps_nor_hits_depend_on_earlier_queries) {
  Gallery *asked = open_gallery(41, NULL), *twin = open_gallery(41, NULL);
  fill_gallery(asked, 60), fill_gallery(twin, 60);
  KeelCast casts[300];
  KeelHit hits[COUNT(casts)], twin_hits[COUNT(casts)];
  for (size_t i = 0; i < COUNT(casts); i++) casts[i] = roll_cast(asked);
  for (int step = 0; step < 30; step++) {
    assert_ok(keel_world_cast_shape(asked->world, casts[0], NULL, hits));
    run(asked->world, 1), run(twin->world, 1);
    assert_holds(keel_world_hash(asked->world) == keel_world_hash(twin->world));
  }
  keel_world_trim(twin->world);
  assert_ok(keel_world_cast_shapes(asked->world, casts, COUNT(casts), NULL, hits));
  assert_ok(keel_world_cast_shapes(twin->world, casts, COUNT(casts), NULL, twin_hits));
  assert_holds(same_hits(hits, twin_hits, COUNT(casts)));
  close_gallery(asked), close_gallery(twin);
}
