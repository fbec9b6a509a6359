// Builds a hull, a mesh or a height field from any numbers, checks what comes out, and drops things on it.
#include "fuzz/input.h"
#include "fuzz/ordeal.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS = 128, MOST_TRIANGLES = 96, LONGEST_SIDE = 11, MATERIALS = 3 };

typedef struct Cloud {
  KeelVec3 points[MOST_POINTS];
  size_t count;
} Cloud;

static KeelVec3 between(KeelVec3 a, KeelVec3 b, float share) {
  return (KeelVec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

// Builders go wrong on points that are all but equal, in line or in one plane, so many are made from earlier ones.
static KeelVec3 take_point(Input *input, const Cloud *cloud) {
  uint8_t how = take_byte(input);
  if (!cloud->count || how % 4 < 2) return take_vec3(input);
  KeelVec3 from = cloud->points[take_byte(input) % cloud->count], to = cloud->points[take_byte(input) % cloud->count];
  KeelVec3 point = between(from, to, take_float(input) / 4);
  return how % 4 == 2 ? point : between(point, take_vec3(input), ldexpf(1, -8 - how / 8));
}

static void take_cloud(Input *input, Cloud *cloud) {
  KeelVec3 scale = take_sizes(input), origin = take_vec3(input);
  for (size_t count = take_byte(input) % MOST_POINTS; cloud->count < count; cloud->count++)
    cloud->points[cloud->count] = take_point(input, cloud);
  for (KeelVec3 *point = cloud->points; point < cloud->points + cloud->count; point++)
    *point = (KeelVec3){origin.x + scale.x * point->x, origin.y + scale.y * point->y, origin.z + scale.z * point->z};
}

static KeelAsset *build(Input *input, KeelAssetKind kind, const Cloud *cloud, KeelError *error) {
  if (kind == KEEL_ASSET_HULL) return keel_hull_create(cloud->points, cloud->count, NULL, error);
  const KeelMaterial materials[MATERIALS] = {keel_material(), keel_material(), keel_material()};
  size_t material_count = take_byte(input) % (MATERIALS + 1);
  uint16_t surfaces[LONGEST_SIDE * LONGEST_SIDE] = {0};
  for (int left = take_byte(input) % 8; left; left--)
    surfaces[take_byte(input) % MOST_TRIANGLES] = (uint16_t)take_whole(input, MATERIALS);
  if (kind == KEEL_ASSET_HEIGHT_FIELD) {
    KeelHeightFieldDef def = {.heights = &cloud->points->x, .material_indices = surfaces};
    def.materials = material_count ? materials : NULL, def.material_count = material_count;
    def.columns = take_byte(input) % LONGEST_SIDE, def.rows = take_byte(input) % LONGEST_SIDE;
    def.spacing = take_size(input);
    return keel_height_field_create(&def, NULL, error);
  }
  uint32_t indices[3 * MOST_TRIANGLES];
  KeelMeshDef def = {cloud->points, cloud->count, indices, .triangle_count = take_byte(input) % MOST_TRIANGLES};
  for (size_t i = 0; i < 3 * def.triangle_count; i++) indices[i] = take_byte(input) % (uint32_t)(cloud->count | 1);
  if (material_count) def.material_indices = surfaces, def.materials = materials, def.material_count = material_count;
  return keel_mesh_create(&def, NULL, error);
}

static void check_surface(const KeelAsset *asset, const KeelAssetInfo *info) {
  size_t count = keel_asset_get_triangles(asset, NULL, 0);
  KeelVec3 *corners = malloc(count * sizeof *corners + 1);
  INSIST(corners && count % 3 == 0 && keel_asset_get_triangles(asset, corners, count) == count);
  for (size_t i = 0; i < count; i++) INSIST(isfinite(corners[i].x + corners[i].y + corners[i].z));
  INSIST(isfinite(info->volume + info->centroid.x + info->centroid.y + info->centroid.z));
  free(corners);
}

// A hull holds every point, to within a thousandth of its reach from the origin.
static void check_hull(const KeelAsset *hull, const KeelAssetInfo *info, const Cloud *cloud) {
  float reach = 0;
  for (int axis = 0; axis < 3; axis++) reach = fmaxf(reach, fmaxf((&info->upper.x)[axis], -(&info->lower.x)[axis]));
  INSIST(info->volume > 0 && info->vertex_count >= 4 && info->face_count >= 4);
  INSIST(keel_hull_get_vertices(hull, (KeelVec3[3]){0}, 3) == info->vertex_count);
  KeelWorld *world = make_empty_world();
  KeelShape shape = keel_body_add_asset(world, keel_body_create(world, NULL), hull, (KeelVec3){1, 1, 1}, NULL);
  for (const KeelVec3 *point = cloud->points; shape.value && point < cloud->points + cloud->count; point++) {
    KeelHit hit;
    INSIST(keel_world_closest_point(world, (KeelPos){point->x, point->y, point->z}, INFINITY, NULL, &hit) == KEEL_OK);
    INSIST(hit.shape.value && hit.distance <= 1e-3 * reach);
  }
  keel_world_destroy(world);
}

static void check_packing(const KeelAsset *asset) {
  size_t size = keel_asset_pack(asset, NULL, 0);
  uint8_t *bytes = malloc(size);
  INSIST(bytes && keel_asset_pack(asset, bytes, size) == size);
  KeelError error;
  KeelAsset *copy = keel_asset_unpack(bytes, size, NULL, &error);
  if (!copy) (void)fprintf(stderr, "%s\n", error.message);
  INSIST(copy && keel_asset_digest(copy) == keel_asset_digest(asset));
  keel_asset_release(copy);
  free(bytes);
}

static void meet(Input *input, const KeelAsset *asset, KeelVec3 center) {
  KeelWorld *world = make_empty_world();
  KeelBodyDef def = keel_body_def();
  def.type = take_flag(input) ? KEEL_STATIC : KEEL_DYNAMIC;
  keel_body_add_asset(world, keel_body_create(world, &def), asset, (KeelVec3){1, 1, 1}, NULL);
  KeelPos near = take_pos(input);
  def = keel_body_def();
  def.position = (KeelPos){center.x + near.x / 4, center.y + near.y / 4, center.z + near.z / 4};
  KeelBody visitor = keel_body_create(world, &def);
  switch (take_byte(input) % 4) {
  case 0: keel_body_add_box(world, visitor, take_sizes(input), NULL); break;
  case 1: keel_body_add_sphere(world, visitor, take_size(input), NULL); break;
  case 2: keel_body_add_cylinder(world, visitor, take_size(input), take_size(input), NULL); break;
  default: keel_body_add_asset(world, visitor, asset, take_sizes(input), NULL);
  }
  KeelHit hit = {0};
  keel_world_cast_ray(world, (KeelRay){def.position, take_vec3(input)}, NULL, &hit);
  keel_world_cast_shape(world, (KeelCast){keel_sphere_probe(def.position, 1), take_vec3(input)}, NULL, &hit);
  keel_world_closest_point(world, def.position, INFINITY, NULL, &hit);
  INSIST(isfinite(hit.distance + hit.point.x + hit.normal.x));
  keel_fluid_create(world, NULL);
  for (int step = 0; step < 2; step++) keel_world_step(world);
  keel_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Input input = {bytes, size};
  KeelAssetKind kind = (KeelAssetKind)(take_byte(&input) % 5 % 3);
  Cloud cloud = {0};
  take_cloud(&input, &cloud);
  KeelError error = {0};
  KeelAsset *asset = build(&input, kind, &cloud, &error);
  INSIST(asset || (error.status == KEEL_INVALID_ARGUMENT && error.message[0]));
  KeelAssetInfo info;
  if (keel_asset_get_info(asset, &info) != KEEL_OK) return 0;
  check_surface(asset, &info);
  if (kind == KEEL_ASSET_HULL) check_hull(asset, &info, &cloud);
  check_packing(asset);
  meet(&input, asset, info.centroid);
  keel_asset_release(asset);
  return 0;
}

void fuzz_give_seeds(SeedTaker *take) { give_plain_seeds(take, 60, 900); }
