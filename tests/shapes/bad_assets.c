// Assets that are refused, for bad input or for want of memory.
#include "support/assets.h"
#include "support/build.h"
#include "support/heap.h"

#include <string.h>

static KeelError error;

static void assert_no_asset(const KeelAsset *asset, KeelStatus status, const char *word) {
  describe_case("\"%s\" in \"%s\"", word, error.message);
  assert_holds(!asset && error.status == status && strstr(error.message, word));
}

static const float heights[9] = {0, 1, 0, 1, 2, 1, 0, 1, 0};
static const KeelHeightFieldDef good_field = {.heights = heights, .columns = 3, .rows = 3, .spacing = 1};
static const KeelMeshDef good_mesh = {
    .vertices = cube_corners, .vertex_count = 8, .indices = cube_indices, .triangle_count = 12};

#define ASSERT_BAD(Def, good, create, change, status, word)                                                            \
  do {                                                                                                                 \
    Def def = good;                                                                                                    \
    change;                                                                                                            \
    assert_no_asset(create(&def, NULL, &error), status, word);                                                         \
  } while (0)
#define ASSERT_BAD_MESH(change, status, word) ASSERT_BAD(KeelMeshDef, good_mesh, keel_mesh_create, change, status, word)
#define ASSERT_BAD_FIELD(change, status, word)                                                                         \
  ASSERT_BAD(KeelHeightFieldDef, good_field, keel_height_field_create, change, status, word)

TEST(bad_clouds_are_refused) {
  const KeelVec3 line[] = {{0, 0, 0}, {1, 2, 3}, {2, 4, 6}, {NAN, 0, 0}}, same[3] = {{0}};
  assert_no_asset(keel_hull_create(NULL, 8, NULL, &error), KEEL_INVALID_ARGUMENT, "null");
  assert_no_asset(keel_hull_create(line, 2, NULL, &error), KEEL_INVALID_ARGUMENT, "2 points");
  assert_no_asset(keel_hull_create(line, 3, NULL, &error), KEEL_INVALID_ARGUMENT, "line");
  assert_no_asset(keel_hull_create(line, 4, NULL, &error), KEEL_INVALID_ARGUMENT, "points[3]");
  assert_no_asset(keel_hull_create(same, 3, NULL, &error), KEEL_INVALID_ARGUMENT, "across");
  assert_no_asset(keel_hull_create(line, SIZE_MAX, NULL, &error), KEEL_LIMIT_REACHED, "points");
  assert_no_asset(keel_hull_create(cube_corners, 8, &(KeelAllocator){0}, &error), KEEL_INVALID_ARGUMENT, "allocator");
}

TEST(bad_meshes_are_refused) {
  const uint32_t zeros[36] = {0};
  const uint16_t materials[12] = {[5] = 1};
  const KeelMaterial slick = {.friction = -1};
  assert_no_asset(keel_mesh_create(NULL, NULL, &error), KEEL_INVALID_ARGUMENT, "def");
  ASSERT_BAD_MESH(def.triangle_count = 0, KEEL_INVALID_ARGUMENT, "triangles");
  ASSERT_BAD_MESH(def.triangle_count = SIZE_MAX, KEEL_LIMIT_REACHED, "triangles");
  ASSERT_BAD_MESH(def.vertices = NULL, KEEL_INVALID_ARGUMENT, "vertices");
  ASSERT_BAD_MESH(def.vertex_count = 7, KEEL_INVALID_ARGUMENT, "indices[10]");
  ASSERT_BAD_MESH(def.indices = zeros, KEEL_INVALID_ARGUMENT, "area");
  ASSERT_BAD_MESH(def.material_indices = materials, KEEL_INVALID_ARGUMENT, "material_indices[0]");
  ASSERT_BAD_MESH((def.materials = &slick, def.material_count = 1), KEEL_INVALID_ARGUMENT, "materials[0].friction");
}

TEST(bad_fields_are_refused) {
  const float endless[9] = {[4] = INFINITY};
  const uint16_t holes[4] = {KEEL_HOLE, KEEL_HOLE, KEEL_HOLE, KEEL_HOLE};
  ASSERT_BAD_FIELD(def.columns = 1, KEEL_INVALID_ARGUMENT, "columns");
  ASSERT_BAD_FIELD(def.rows = SIZE_MAX, KEEL_LIMIT_REACHED, "rows");
  ASSERT_BAD_FIELD(def.rows = def.columns = KEEL_MAX_FIELD_SIDE, KEEL_LIMIT_REACHED, "heights");
  ASSERT_BAD_FIELD(def.spacing = NAN, KEEL_INVALID_ARGUMENT, "spacing");
  ASSERT_BAD_FIELD(def.heights = endless, KEEL_INVALID_ARGUMENT, "heights[4]");
  ASSERT_BAD_FIELD(def.material_indices = holes, KEEL_INVALID_ARGUMENT, "hole");
}

static KeelAsset *create(int which, Heap *heap) {
  KeelAllocator allocator = heap_allocator(heap);
  if (which < 2) return keel_hull_create(cube_corners, which ? 8 : 4, &allocator, &error);
  if (which == 2) return keel_mesh_create(&good_mesh, &allocator, &error);
  return keel_height_field_create(&good_field, &allocator, &error);
}

TEST(any_allocation_may_fail_and_only_one_block_stays) {
  for (int which = 0; which < 4; which++) {
    Heap whole = {0};
    KeelAsset *asset = create(which, &whole);
    assert_int_equal(whole.bytes, asset_info_of(asset).bytes);
    keel_asset_release(asset);
    assert_heap_settled(&whole);
    for (uint64_t refuse = 1; refuse <= whole.requests; refuse++) {
      Heap heap = {.refuse = refuse};
      assert_no_asset(create(which, &heap), KEEL_OUT_OF_MEMORY, "memory");
      assert_heap_settled(&heap);
    }
  }
}

TEST(a_snapshot_keeps_an_asset_alive) {
  Heap heap = {0};
  KeelAsset *asset = create(2, &heap);
  KeelWorld *world = make_world();
  KeelBody body = make_bare_body(world, NULL);
  assert_holds(keel_body_add_asset(world, body, asset, vec3(1, 1, 1), NULL).value);
  keel_asset_release(asset);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  assert_ok(keel_body_destroy(world, body));
  assert_holds(heap.bytes > 0);
  assert_ok(keel_world_restore(world, snapshot));
  keel_snapshot_destroy(snapshot);
  assert_holds(heap.bytes > 0);
  keel_world_destroy(world);
  assert_heap_settled(&heap);
}
