// A query that is refused says why and writes no results.
#include "gallery.h"
#include "support/heap.h"

#include <string.h>

static KeelError error;
static KeelHit hits[2];

#define assert_turned_away(call, expected, word)                                                                       \
  do {                                                                                                                 \
    error = (KeelError){0};                                                                                            \
    hits[0].triangle = 77;                                                                                             \
    assert_status(call, expected);                                                                                     \
    describe_case("%s", error.message);                                                                                \
    assert_holds(error.status == (expected) && strstr(error.message, word) && hits[0].triangle == 77);                 \
  } while (0)

#define assert_invalid(call, word) assert_turned_away(call, KEEL_INVALID_ARGUMENT, word)

static const KeelRay RAY = {{0, 5, 0}, {0, -9, 0}};

static KeelQueryDef reporting_def(void) {
  KeelQueryDef def = keel_query_def();
  def.error = &error;
  return def;
}

TEST(null_pointers_and_stale_frames) {
  KeelWorld *world = make_world();
  KeelQueryDef def = reporting_def();
  size_t count;
  assert_invalid(keel_world_cast_ray(NULL, RAY, &def, hits), "world");
  assert_invalid(keel_world_cast_ray(world, RAY, &def, NULL), "hit");
  assert_invalid(keel_world_test_ray(world, RAY, &def, NULL), "blocked");
  assert_invalid(keel_world_pierce_ray(world, RAY, &def, hits, 1, NULL), "count");
  assert_invalid(keel_world_pierce_ray(world, RAY, &def, NULL, 1, &count), "hits");
  assert_invalid(keel_world_pierce_ray(world, RAY, &def, hits, SIZE_MAX, &count), "capacity");
  assert_invalid(keel_world_cast_shapes(world, NULL, 1, &def, hits), "casts");
  assert_turned_away(keel_world_cast_rays(world, &RAY, SIZE_MAX, &def, hits), KEEL_LIMIT_REACHED, "count");
  assert_ok(keel_world_cast_rays(world, NULL, 0, &def, NULL));
  assert_status(keel_world_cast_ray(NULL, RAY, NULL, hits), KEEL_INVALID_ARGUMENT);
  def.skip_count = 1;
  assert_invalid(keel_world_cast_ray(world, RAY, &def, hits), "skip");
  def = reporting_def();
  def.frame = make_ship(world, ZERO, ZERO).hold;
  assert_ok(keel_frame_destroy(world, def.frame));
  assert_turned_away(keel_world_cast_ray(world, RAY, &def, hits), KEEL_INVALID_HANDLE, "frame");
  assert_status(keel_world_error(world)->status, KEEL_OK);
  keel_world_destroy(world);
}

TEST(numbers_that_are_not_finite_or_past_a_limit) {
  KeelWorld *world = make_world();
  KeelQueryDef def = reporting_def();
  const float bad[] = {NAN, INFINITY, -INFINITY, 2e13f};
  for (size_t i = 0; i < COUNT(bad); i++) {
    KeelRay rays[] = {RAY, {{0, bad[i], 0}, {1, 0, 0}}};
    assert_invalid(keel_world_cast_rays(world, rays, 2, &def, hits), "index 1: origin");
    assert_invalid(keel_world_cast_ray(world, (KeelRay){ZERO, {0, 0, bad[i]}}, &def, hits), "travel");
    assert_invalid(keel_world_closest_point(world, rays[1].origin, 1, &def, hits), "point");
    KeelCast cast = {keel_sphere_probe(ZERO, 1), {bad[i], 0, 0}};
    assert_invalid(keel_world_cast_shape(world, cast, &def, hits), "travel");
  }
  assert_invalid(keel_world_closest_point(world, ZERO, -1, &def, hits), "range");
  assert_invalid(keel_world_closest_point(world, ZERO, NAN, &def, hits), "range");
  keel_world_destroy(world);
}

TEST(probes_that_are_no_convex_shape) {
  Gallery *gallery = open_gallery(1, NULL);
  KeelQueryDef def = reporting_def();
  KeelVec3 one = {1, 1, 1};
  const struct {
    KeelProbe probe;
    const char *word;
  } cases[] = {
      {keel_sphere_probe(vector(NAN, 0, 0), 1), "position"},
      {keel_sphere_probe(ZERO, 0), "radius"},
      {keel_box_probe(ZERO, vec3(1, -1, 1)), "size"},
      {keel_capsule_probe(ZERO, 1, 1), "height"},
      {keel_cylinder_probe(ZERO, 1, NAN), "height"},
      {keel_hull_probe(ZERO, NULL, one), "hull"},
      {keel_hull_probe(ZERO, gallery->mesh.asset, one), "hull"},
      {keel_hull_probe(ZERO, gallery->hull.asset, vec3(1, 0, 1)), "scale"},
      {{.kind = KEEL_BOX, .size = one}, "rotation"},
      {{.rotation = IDENTITY, .kind = KEEL_MESH}, "kind"},
      {{.rotation = IDENTITY, .kind = KEEL_SPHERE, .size = {1, 2, 1}}, "size"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    size_t count;
    assert_invalid(keel_world_overlap_shape(gallery->world, cases[i].probe, &def, hits, 1, &count), cases[i].word);
    assert_invalid(keel_world_cast_shape(gallery->world, (KeelCast){cases[i].probe, one}, &def, hits), cases[i].word);
  }
  close_gallery(gallery);
}

TEST(a_query_that_runs_out_of_memory_can_be_asked_again) {
  Gallery *plain = open_gallery(2, NULL);
  fill_gallery(plain, 60);
  KeelRay rays[100];
  KeelHit expected[COUNT(rays)], found[COUNT(rays)];
  for (size_t i = 0; i < COUNT(rays); i++) rays[i] = roll_ray(plain);
  assert_ok(keel_world_cast_rays(plain->world, rays, COUNT(rays), NULL, expected));
  KeelQueryDef def = reporting_def();
  uint64_t refusals = 0;
  for (bool refused = true; refused; refusals += refused) {
    Heap heap = {0};
    KeelWorldDef world_def = test_world_def();
    world_def.allocator = heap_allocator(&heap);
    Gallery *gallery = open_gallery(2, &world_def);
    fill_gallery(gallery, 60);
    heap.refuse = heap.requests + refusals + 1;
    KeelStatus status = keel_world_cast_ray(gallery->world, RAY, &def, hits);
    refused = heap.requests >= heap.refuse;
    assert_status(status, refused ? KEEL_OUT_OF_MEMORY : KEEL_OK);
    heap.refuse = 0;
    assert_ok(keel_world_cast_rays(gallery->world, rays, COUNT(rays), NULL, found));
    assert_holds(same_hits(found, expected, COUNT(rays)));
    assert_holds(keel_world_hash(gallery->world) == keel_world_hash(plain->world));

    uint64_t requests = heap.requests;
    assert_ok(keel_world_cast_rays(gallery->world, rays, COUNT(rays), NULL, found));
    assert_holds(heap.requests == requests);
    close_gallery(gallery);
    assert_heap_settled(&heap);
  }
  assert_holds(refusals > 0);
  close_gallery(plain);
}
