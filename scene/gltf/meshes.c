// Gathers the triangles or points of glTF meshes into hulls and triangle meshes, each built once.
#include "file.h"

#include <stdlib.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 };

// The work of building on each, beside that of reading it.
enum { HULL_POINT_WORK = 8, TRIANGLE_WORK = 3 };

typedef struct Soup {
  bool is_hull; // which needs no triangles
  KeelVec3 *points;
  uint32_t *corners; // three for each triangle
  size_t point_count, corner_count, point_capacity, corner_capacity;
} Soup;

typedef struct Primitive {
  const Value *value;
  uint32_t mode;
  KeelVec3 *points;
  uint32_t *indices; // null if it takes its points in order
  uint32_t point_count, index_count;
} Primitive;

// Returns the array with room for `count` items, or null with the old array intact.
static void *reserve(void *items, size_t count, size_t *capacity, size_t item_size) {
  if (count < *capacity) return items;
  size_t larger = count + *capacity + 1;
  void *moved = larger <= SIZE_MAX / item_size ? realloc(items, larger * item_size) : NULL;
  if (moved) *capacity = larger;
  return moved;
}

static bool add_target(File *file, const Value *index, double weight, Primitive *primitive) {
  KeelVec3 *shifts = NULL;
  uint32_t count = 0;
  bool read = kl_gltf_read_points(file, index, &shifts, &count) &&
              (count == primitive->point_count || kl_value_refuse(index, "must have as many points as its primitive"));
  for (uint32_t i = 0; read && i < count; i++)
    primitive->points[i] = narrow(plus(widen(primitive->points[i]), times(widen(shifts[i]), weight)));
  free(shifts);
  return read;
}

static bool morph(File *file, const json_t *weights, Primitive *primitive) {
  Value targets = kl_gltf_member(primitive->value, "targets");
  if (!kl_gltf_spend(file, &targets, json_array_size(targets.json))) return false;
  for (size_t i = 0; i < json_array_size(targets.json); i++) {
    Value target = kl_value_item(&targets, i), shifts = kl_gltf_member(&target, "POSITION");
    double weight = json_number_value(json_array_get(weights, i));
    if (weight != 0 && shifts.json && !add_target(file, &shifts, weight, primitive)) return false;
  }
  return true;
}

// Draco leaves the accessors without views, unless the file also has a plain copy.
static bool is_compressed(const File *file, const Value *primitive, const Value *positions) {
  Value extensions = kl_gltf_member(primitive, "extensions"), accessor;
  return kl_value_has(&extensions, "KHR_draco_mesh_compression") &&
         kl_gltf_follow(positions, &file->lists.accessors, &accessor) && !kl_value_has(&accessor, "bufferView");
}

static bool read_primitive(File *file, const json_t *weights, Primitive *primitive) {
  const Key keys[] = {{"mode", FIELD(Primitive, mode, uint32), BETWEEN(0, TRIANGLE_FAN)}, {0}};
  const Value *value = primitive->value;
  if (!kl_read_known_keys(value, keys, primitive)) return false;
  Value attributes = kl_gltf_member(value, "attributes"), positions = kl_gltf_member(&attributes, "POSITION");
  Value indices = kl_gltf_member(value, "indices");
  if (!positions.json) return true;
  if (is_compressed(file, value, &positions))
    return kl_value_unsupported(value, "Draco compression of a collider's mesh; export it without compression");
  if (!kl_gltf_read_points(file, &positions, &primitive->points, &primitive->point_count) ||
      !morph(file, weights, primitive))
    return false;

  primitive->index_count = primitive->point_count;
  if (!indices.json) return true;
  if (!kl_gltf_read_indices(file, &indices, &primitive->indices, &primitive->index_count)) return false;
  for (uint32_t i = 0; i < primitive->index_count; i++)
    if (primitive->indices[i] >= primitive->point_count)
      return kl_value_refuse(&indices, "index %u is %u, but there are only %u points", i, primitive->indices[i],
                             primitive->point_count);
  return true;
}

static uint32_t index_at(const Primitive *primitive, uint32_t i) {
  return primitive->indices ? primitive->indices[i] : i;
}

// Primitives may share one list of points, so a hull takes only those that the indices name.
static bool add_points(Soup *soup, const Primitive *primitive, const Affine *map) {
  uint32_t count = soup->is_hull ? primitive->index_count : primitive->point_count;
  KeelVec3 *points = reserve(soup->points, soup->point_count + count, &soup->point_capacity, sizeof *points);
  if (!points) return false;
  soup->points = points;
  for (uint32_t i = 0; i < count; i++)
    points[soup->point_count++] =
        narrow(map_point(map, widen(primitive->points[soup->is_hull ? index_at(primitive, i) : i])));
  return true;
}

static uint32_t count_triangles(const Primitive *primitive) {
  uint32_t total = primitive->index_count;
  return primitive->mode == TRIANGLES || total < 3 ? total / 3 : total - 2;
}

static bool add_triangles(Soup *soup, const Primitive *primitive, bool is_mirrored) {
  uint32_t mode = primitive->mode, count = count_triangles(primitive);
  uint32_t *corners =
      reserve(soup->corners, soup->corner_count + (size_t)count * 3, &soup->corner_capacity, sizeof *corners);
  if (!corners) return false;
  soup->corners = corners;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t start = mode == TRIANGLES ? 3 * i : i;
    uint32_t flip = is_mirrored != (mode == TRIANGLE_STRIP && i % 2 == 1);
    uint32_t places[] = {mode == TRIANGLE_FAN ? 0 : start, start + 1 + flip, start + 2 - flip};
    for (int k = 0; k < 3; k++)
      corners[soup->corner_count++] = (uint32_t)soup->point_count + index_at(primitive, places[k]);
  }
  return true;
}

static bool add_primitive(File *file, Soup *soup, const Primitive *primitive, const Affine *map) {
  const Value *value = primitive->value;
  if (!soup->is_hull && primitive->mode < TRIANGLES)
    return kl_value_warn(value, "points and lines have no surface, and are left out of the collider");
  if (soup->point_count > KEEL_MAX_TRIANGLES || soup->corner_count / 3 > KEEL_MAX_TRIANGLES)
    return kl_value_refuse(value, "a collider may have at most %d points or triangles", KEEL_MAX_TRIANGLES);
  uint64_t used = primitive->index_count < primitive->point_count ? primitive->index_count : primitive->point_count;
  uint64_t work = soup->is_hull ? HULL_POINT_WORK * used : TRIANGLE_WORK * (uint64_t)count_triangles(primitive);
  if (!kl_gltf_spend(file, value, work)) return false;
  bool added = (soup->is_hull || add_triangles(soup, primitive, mirrors(map))) && add_points(soup, primitive, map);
  return added || kl_value_out_of_memory(value);
}

static bool add_mesh(File *file, Soup *soup, const Value *mesh, const json_t *weights, const Affine *map) {
  Value primitives = kl_gltf_member(mesh, "primitives");
  if (!json_is_array(primitives.json)) return kl_value_expected(&primitives, "a list");
  bool added = kl_gltf_spend(file, mesh, json_array_size(primitives.json));
  for (size_t i = 0; added && i < json_array_size(primitives.json); i++) {
    Value value = kl_value_item(&primitives, i);
    Primitive primitive = {.value = &value, .mode = TRIANGLES};
    added = read_primitive(file, weights ? weights : json_object_get(mesh->json, "weights"), &primitive) &&
            (!primitive.points || add_primitive(file, soup, &primitive, map));
    free(primitive.points);
    free(primitive.indices);
  }
  return added;
}

// The root's own transform does not count: its geometry is taken to be in the axes of the collider.
static bool add_nodes(File *file, Soup *soup, const Value *source, const Affine *bake) {
  const Node *root = &file->nodes[source->index];
  if (!kl_gltf_spend(file, source, root->extent)) return false;
  for (uint32_t i = 0; i < root->extent; i++) {
    uint32_t index = file->order[root->place + i];
    Node *node = &file->nodes[index];
    node->relative = i == 0 ? *bake : kl_affine_compose(&file->nodes[node->parent].relative, &node->local);
    Value value = kl_value_item(&file->lists.nodes, index), mesh;
    Value mesh_index = kl_gltf_member(&value, "mesh"), skin = kl_gltf_member(&value, "skin");
    if (!mesh_index.json) continue;
    if (skin.json && !kl_gltf_unsupported(file, &skin, "the skinning of a collider's mesh")) return false;
    if (!kl_gltf_follow(&mesh_index, &file->lists.meshes, &mesh) ||
        !add_mesh(file, soup, &mesh, json_object_get(value.json, "weights"), &node->relative))
      return false;
  }
  return true;
}

static KeelAsset *create(const Soup *soup, KeelError *error) {
  if (soup->is_hull) return keel_hull_create(soup->points, soup->point_count, NULL, error);
  KeelMeshDef def = {.vertices = soup->points,
                     .vertex_count = soup->point_count,
                     .indices = soup->corners,
                     .triangle_count = soup->corner_count / 3};
  return keel_mesh_create(&def, NULL, error);
}

// Blender's add-on used to give each collider a node of its own that holds only a mesh. That is the same as the mesh.
static bool skip_bare_node(const File *file, const Value *node, Value *source) {
  Value mesh = kl_gltf_member(node, "mesh");
  bool is_bare = file->nodes[node->index].extent == 1 && !kl_value_has(node, "skin") && !kl_value_has(node, "weights");
  return !is_bare || !mesh.json || kl_gltf_follow(&mesh, &file->lists.meshes, source);
}

bool kl_gltf_mesh_asset(File *file, const Value *given, bool is_hull, const Affine *bake, uint32_t *asset) {
  Value source = *given;
  if (given->parent == &file->lists.nodes && !skip_bare_node(file, given, &source)) return false;
  struct {
    uint64_t source, is_hull;
    Affine bake;
  } recipe = {(uintptr_t)source.json, is_hull, *bake};
  *asset = kl_scene_find_asset(file->scene, &recipe, sizeof recipe);
  if (*asset != NOT_FOUND) return true;

  Soup soup = {.is_hull = is_hull};
  bool gathered = source.parent == &file->lists.nodes ? add_nodes(file, &soup, &source, bake)
                                                      : add_mesh(file, &soup, &source, NULL, bake);
  if (gathered && !(is_hull ? soup.point_count : soup.corner_count))
    gathered = kl_value_refuse(&source, "is used as a collider, but has no %s", is_hull ? "points" : "triangles");
  KeelError cause;
  if (gathered) *asset = kl_value_keep_asset(&source, create(&soup, &cause), &cause, &recipe, sizeof recipe);
  free(soup.points);
  free(soup.corners);
  return *asset != NOT_FOUND;
}
