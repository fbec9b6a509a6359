// The keys of hulls, meshes and height fields. Equal ones in a file become one asset.
#include "format.h"

#include <stdlib.h>
#include <string.h>

// The items of a JSON list, packed.
typedef struct List {
  void *items;
  size_t count, size; // in items and in bytes
} List;

enum { POINTS, TRIANGLES, HEIGHTS, MATERIALS, MATERIAL_INDICES, HOLES, LIST_COUNT };

typedef struct AssetDraft {
  struct Header {
    KeelAssetKind kind;
    uint32_t columns, rows;
    float spacing;
  } header;
  List lists[LIST_COUNT];
} AssetDraft;

static bool read_packed(const Value *value, const Key *key, List *list, size_t item_size, ReadKey *read) {
  if (!json_is_array(value->json)) return kl_value_expected(value, "a list");
  size_t count = json_array_size(value->json);
  if (count > KEEL_MAX_TRIANGLES) return kl_value_refuse(value, "may have at most %d items", KEEL_MAX_TRIANGLES);
  *list = (List){calloc(count + 1, item_size), count, count * item_size};
  if (!list->items) return kl_value_out_of_memory(value);
  for (size_t i = 0; i < count; i++) {
    Value item = kl_value_item(value, i);
    if (!read(&item, key, (char *)list->items + i * item_size)) return false;
  }
  return true;
}

static bool read_triangle(const Value *value, const Key *key, void *target) {
  if (json_array_size(value->json) != 3) return kl_value_expected(value, "three vertex numbers [i, j, k]");
  size_t vertex_count = json_array_size(json_object_get(value->parent->parent->json, "vertices"));
  for (size_t i = 0; i < 3; i++) {
    Value item = kl_value_item(value, i);
    uint32_t *corner = (uint32_t *)target + i;
    if (!kl_read_uint32(&item, key, corner)) return false;
    if (*corner >= vertex_count)
      return kl_value_refuse(&item, "there is no vertex %u; the mesh has %zu, counted from 0", *corner, vertex_count);
  }
  return true;
}

static bool read_material(const Value *value, const Key *key, void *target) {
  *(KeelMaterial *)target = keel_material();
  return kl_read_object(value, key, target);
}

static bool read_material_index(const Value *value, const Key *key, void *target) {
  size_t count = json_array_size(json_object_get(value->parent->parent->json, "materials"));
  uint32_t index;
  if (!kl_read_uint32(value, key, &index)) return false;
  *(uint16_t *)target = (uint16_t)index;
  return index < count || kl_value_refuse(value, "there is no material %u; \"materials\" has %zu", index, count);
}

static bool read_points(const Value *value, const Key *key, void *target) {
  return read_packed(value, key, target, sizeof(KeelVec3), kl_read_vec3);
}

static bool read_triangles(const Value *value, const Key *key, void *target) {
  return read_packed(value, key, target, 3 * sizeof(uint32_t), read_triangle);
}

static bool read_heights(const Value *value, const Key *key, void *target) {
  return read_packed(value, key, target, sizeof(float), kl_read_float);
}

static bool read_materials(const Value *value, const Key *key, void *target) {
  return read_packed(value, key, target, sizeof(KeelMaterial), read_material);
}

static bool read_material_indices(const Value *value, const Key *key, void *target) {
  return read_packed(value, key, target, sizeof(uint16_t), read_material_index);
}

static bool read_holes(const Value *value, const Key *key, void *target) {
  return read_packed(value, key, target, sizeof(uint32_t), kl_read_uint32);
}

static size_t cell_count(const AssetDraft *draft) {
  return (size_t)(draft->header.columns - 1) * (draft->header.rows - 1);
}

static bool check_count(const Value *value, uint64_t count, const char *of_what) {
  return json_array_size(value->json) == count ||
         kl_value_refuse(value, "needs %llu items, one for each %s, but has %zu", (unsigned long long)count, of_what,
                         json_array_size(value->json));
}

static bool check_heights(const Value *value, const Key *key, void *target) {
  (void)key;
  const AssetDraft *draft = target;
  return check_count(value, (uint64_t)draft->header.columns * draft->header.rows, "column of each row");
}

static bool check_material_indices(const Value *value, const Key *key, void *target) {
  (void)key;
  const AssetDraft *draft = target;
  return draft->header.kind == KEEL_ASSET_MESH ? check_count(value, draft->lists[TRIANGLES].count, "triangle")
                                               : check_count(value, cell_count(draft), "cell");
}

static bool check_materials_used(const Value *value, const Key *key, void *target) {
  (void)key;
  const AssetDraft *draft = target;
  const char *indices = draft->header.kind == KEEL_ASSET_MESH ? "triangle_materials" : "cell_materials";
  return kl_value_has(value->parent, indices) || kl_value_refuse(value, "goes with \"%s\"", indices);
}

static bool cut_holes(const Value *value, const Key *key, void *target) {
  (void)key;
  AssetDraft *draft = target;
  size_t cells = cell_count(draft);
  List *indices = &draft->lists[MATERIAL_INDICES];
  if (!indices->items) *indices = (List){calloc(cells, sizeof(uint16_t)), cells, cells * sizeof(uint16_t)};
  if (!indices->items) return kl_value_out_of_memory(value);
  for (size_t i = 0; i < draft->lists[HOLES].count; i++) {
    uint32_t cell = ((const uint32_t *)draft->lists[HOLES].items)[i];
    Value item = kl_value_item(value, i);
    if (cell >= cells) return kl_value_refuse(&item, "there is no cell %u; the field has %zu", cell, cells);
    ((uint16_t *)indices->items)[cell] = KEEL_HOLE;
  }
  return true;
}

static const Key material_keys[] = {SURFACE_KEYS(0), {0}};

#define LIST(list, reader) .read = (reader), .offset = offsetof(AssetDraft, lists[list])
#define MATERIAL_KEYS(indices)                                                                                         \
  {"materials", LIST(MATERIALS, read_materials), .keys = material_keys, .then = check_materials_used}, {               \
    indices, LIST(MATERIAL_INDICES, read_material_indices), BETWEEN(0, KEEL_MAX_ASSET_MATERIALS - 1),                  \
        .then = check_material_indices                                                                                 \
  }

const Key kl_mesh_keys[] = {
    {"vertices", LIST(POINTS, read_points), OFFSET_RANGE, .required = true},
    {"triangles", LIST(TRIANGLES, read_triangles), BETWEEN(0, KEEL_MAX_TRIANGLES), .required = true},
    MATERIAL_KEYS("triangle_materials"),
    {0},
};

const Key kl_height_field_keys[] = {
    {"columns", FIELD(AssetDraft, header.columns, uint32), BETWEEN(2, KEEL_MAX_FIELD_SIDE), .required = true},
    {"rows", FIELD(AssetDraft, header.rows, uint32), BETWEEN(2, KEEL_MAX_FIELD_SIDE), .required = true},
    {"spacing", FIELD(AssetDraft, header.spacing, float), SIZE_RANGE, .required = true},
    {"heights", LIST(HEIGHTS, read_heights), OFFSET_RANGE, .required = true, .then = check_heights},
    MATERIAL_KEYS("cell_materials"),
    {"holes", LIST(HOLES, read_holes), BETWEEN(0, KEEL_MAX_TRIANGLES), .then = cut_holes},
    {0},
};

static KeelAsset *create(const AssetDraft *draft, KeelError *error) {
  const List *lists = draft->lists, *materials = &lists[MATERIALS];
  const KeelMaterial *palette = materials->count ? materials->items : NULL;
  if (draft->header.kind == KEEL_ASSET_HULL)
    return keel_hull_create(lists[POINTS].items, lists[POINTS].count, NULL, error);
  if (draft->header.kind == KEEL_ASSET_MESH)
    return keel_mesh_create(&(KeelMeshDef){lists[POINTS].items, lists[POINTS].count, lists[TRIANGLES].items,
                                           lists[TRIANGLES].count, lists[MATERIAL_INDICES].items, palette,
                                           materials->count},
                            NULL, error);
  return keel_height_field_create(&(KeelHeightFieldDef){lists[HEIGHTS].items, draft->header.columns, draft->header.rows,
                                                        draft->header.spacing, lists[MATERIAL_INDICES].items, palette,
                                                        materials->count},
                                  NULL, error);
}

// Everything that the asset is made from, end to end.
static char *write_recipe(const AssetDraft *draft, size_t *size) {
  *size = sizeof draft->header;
  for (int i = 0; i < LIST_COUNT; i++) *size += sizeof(size_t) + draft->lists[i].size;
  char *recipe = malloc(*size);
  if (!recipe) return NULL;
  char *end = (char *)memcpy(recipe, &draft->header, sizeof draft->header) + sizeof draft->header;
  for (const List *list = draft->lists; list < draft->lists + LIST_COUNT; list++) {
    end = (char *)memcpy(end, &list->size, sizeof list->size) + sizeof list->size;
    if (list->size) end = (char *)memcpy(end, list->items, list->size) + list->size;
  }
  return recipe;
}

static bool find_or_create(const Value *value, const AssetDraft *draft, uint32_t *asset) {
  size_t size;
  char *recipe = write_recipe(draft, &size);
  if (!recipe) return kl_value_out_of_memory(value);
  *asset = kl_scene_find_asset(value->scene, recipe, size);
  if (*asset == NOT_FOUND) {
    KeelError cause;
    *asset = kl_value_keep_asset(value, create(draft, &cause), &cause, recipe, size);
  }
  free(recipe);
  return *asset != NOT_FOUND;
}

bool kl_read_geometry(const Value *value, const Key *key, void *target) {
  AssetDraft draft = {.header.kind = key->keys == kl_mesh_keys ? KEEL_ASSET_MESH
                                     : key->keys               ? KEEL_ASSET_HEIGHT_FIELD
                                                               : KEEL_ASSET_HULL};
  bool read = key->keys ? kl_read_object(value, key, &draft) : read_points(value, key, &draft.lists[POINTS]);
  read = read && find_or_create(value, &draft, target);
  for (int i = 0; i < LIST_COUNT; i++) free(draft.lists[i].items);
  return read;
}
