// Simple assets for tests.
#include "support/assets.h"

#include <stdlib.h>

const KeelVec3 cube_corners[8] = {{-0.5f, -0.5f, -0.5f}, {0.5f, -0.5f, -0.5f}, {-0.5f, 0.5f, -0.5f},
                                  {0.5f, 0.5f, -0.5f},   {-0.5f, -0.5f, 0.5f}, {0.5f, -0.5f, 0.5f},
                                  {-0.5f, 0.5f, 0.5f},   {0.5f, 0.5f, 0.5f}};
const uint32_t cube_indices[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                   2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

// No two triangles share a vertex, so every seam has to be joined.
KeelAsset *make_mesh_like(const KeelHeightFieldDef *field) {
  size_t across = field->columns - 1, count = 2 * across * (field->rows - 1);
  KeelVec3 *vertices = test_malloc(3 * count * sizeof *vertices);
  uint32_t *indices = test_malloc(3 * count * sizeof *indices);
  uint16_t *materials = test_malloc(count * sizeof *materials);
  static const size_t steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 0}, {0, 1}};
  for (size_t i = 0; i < 3 * count; i++) {
    size_t column = i / 6 % across + steps[i % 6][0], row = i / 6 / across + steps[i % 6][1];
    vertices[i] = (KeelVec3){(float)column * field->spacing, field->heights[row * field->columns + column],
                             (float)row * field->spacing};
    indices[i] = (uint32_t)i;
    if (field->materials) materials[i / 3] = field->material_indices[i / 6];
  }
  KeelMeshDef def = {vertices,
                     3 * count,
                     indices,
                     count,
                     field->materials ? materials : NULL,
                     field->materials,
                     field->material_count};
  KeelAsset *mesh = keel_mesh_create(&def, NULL, NULL);
  test_free(vertices);
  test_free(indices);
  test_free(materials);
  return mesh;
}

KeelAsset *make_terrain(KeelShapeKind kind, const KeelHeightFieldDef *field) {
  KeelAsset *asset = kind == KEEL_MESH ? make_mesh_like(field) : keel_height_field_create(field, NULL, NULL);
  assert_non_null(asset);
  return asset;
}

KeelAsset *make_unit_asset(KeelShapeKind kind) {
  static const float flat[25] = {0};
  if (kind == KEEL_HULL) return keel_hull_create(cube_corners, 8, NULL, NULL);
  if (kind == KEEL_HEIGHT_FIELD)
    return make_terrain(kind, &(KeelHeightFieldDef){.heights = flat, .columns = 5, .rows = 5, .spacing = 0.25f});
  KeelMeshDef def = {.vertices = cube_corners, .vertex_count = 8, .indices = cube_indices, .triangle_count = 12};
  return keel_mesh_create(&def, NULL, NULL);
}

KeelAssetInfo asset_info_of(const KeelAsset *asset) {
  KeelAssetInfo info;
  assert_ok(keel_asset_get_info(asset, &info));
  return info;
}
