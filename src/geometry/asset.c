// The life of an asset, and the queries that pick their way by its kind.
#include "base/float_mode.h"
#include "geometry/height_field.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"

void keel_asset_retain(const KeelAsset *asset) {
  if (asset) ((KeelAsset *)asset)->references++;
}

void keel_asset_release(const KeelAsset *asset) {
  if (asset && --((KeelAsset *)asset)->references == 0)
    asset->allocator.release(asset->allocator.context, (void *)asset, asset->bytes);
}

KeelStatus keel_asset_get_info(const KeelAsset *asset, KeelAssetInfo *info) {
  USE_OUR_FLOAT_MODE;
  if (!asset || !info) return KEEL_INVALID_ARGUMENT;
  *info = (KeelAssetInfo){.kind = asset->kind,
                          .lower = asset->bounds.lower,
                          .upper = asset->bounds.upper,
                          .volume = asset->solid ? asset->lump.mass : 0,
                          .centroid = add(asset->center, asset->lump.center),
                          .vertex_count = asset->vertex_count,
                          .face_count = asset->face_count,
                          .bytes = asset->bytes};
  return KEEL_OK;
}

void kl_visit_quartets(const KeelAsset *asset, Bounds bounds, QuartetVisitor *visit, void *context) {
  (asset->kind == KEEL_ASSET_MESH ? kl_mesh_visit : kl_field_visit)(asset, bounds, &(Listener){visit, context});
}

INLINE void follow(const KeelAsset *asset, const Probe *probe, Listener *listener, Bounds path, float limit) {
  if (asset->kind == KEEL_ASSET_MESH)
    kl_mesh_sweep(asset, probe, listener, limit);
  else
    kl_field_sweep(asset, probe, listener, path, limit);
}

void kl_sweep_quartets(const KeelAsset *asset, Bounds box, Vec3 travel, float limit, QuartetVisitor *visit,
                       void *context) {
  Probe probe = probe_of(asset, box, travel);
  follow(asset, &probe, &(Listener){visit, context}, path_of(box, travel, limit), limit);
}

void kl_approach_quartets(const KeelAsset *asset, Bounds box, Vec3 stretch, float limit, QuartetVisitor *visit,
                          void *context) {
  Probe probe = probe_of(asset, box, zero3());
  probe.swells = true;
  for (int axis = 0; axis < 3; axis++) probe.pace[axis] = four_of(component(stretch, axis));
  Vec3 reach = vec3(limit / stretch.x, limit / stretch.y, limit / stretch.z);
  follow(asset, &probe, &(Listener){visit, context}, (Bounds){sub(box.lower, reach), add(box.upper, reach)}, limit);
}

Triangle kl_quartet_triangle(const KeelAsset *asset, const Quartet *quartet, int lane) {
  return (asset->kind == KEEL_ASSET_MESH ? kl_mesh_triangle : kl_field_triangle)(asset, quartet, lane);
}

// Hands on one by one the triangles of quartets: those within some bounds, or those that a probe meets.
typedef struct Dealer {
  const KeelAsset *asset;
  void *context;
  Bounds bounds;
  TriangleVisitor *visit;
  const Probe *probe;
  SweepVisitor *visit_swept;
} Dealer;

static float deal_within(void *context, const Quartet *quartet, float limit) {
  const Dealer *dealer = context;
  FourBounds four = triangle_bounds(quartet->triangles);
  for (uint32_t lanes = overlapping(&four, dealer->bounds) & quartet->lanes; lanes;) {
    Triangle triangle = kl_quartet_triangle(dealer->asset, quartet, next_lane(&lanes));
    dealer->visit(dealer->context, &triangle);
  }
  return limit;
}

void kl_visit_triangles(const KeelAsset *asset, Bounds bounds, TriangleVisitor *visit, void *context) {
  kl_visit_quartets(asset, bounds, deal_within, &(Dealer){asset, context, bounds, visit, NULL, NULL});
}

static float deal_swept(void *context, const Quartet *quartet, float limit) {
  const Dealer *dealer = context;
  FourBounds four = triangle_bounds(quartet->triangles);
  Four entry;
  for (uint32_t lanes = probe_meets(dealer->probe, &four, limit, &entry) & quartet->lanes; lanes;) {
    int lane = next_lane(&lanes);
    if (entry[lane] > limit) continue;
    Triangle triangle = kl_quartet_triangle(dealer->asset, quartet, lane);
    limit = dealer->visit_swept(dealer->context, &triangle, limit);
  }
  return limit;
}

void kl_sweep_triangles(const KeelAsset *asset, Bounds box, Vec3 travel, float limit, SweepVisitor *visit,
                        void *context) {
  Probe probe = probe_of(asset, box, travel);
  kl_sweep_quartets(asset, box, travel, limit, deal_swept, &(Dealer){asset, context, box, NULL, &probe, visit});
}

bool kl_asset_ray(const KeelAsset *asset, Vec3 origin, Vec3 travel, float limit, AssetHit *hit) {
  if (is_zero(travel)) return false;
  if (asset->kind == KEEL_ASSET_HULL) return kl_hull_ray(&asset->hull, origin, travel, limit, hit);
  return (asset->kind == KEEL_ASSET_MESH ? kl_mesh_ray : kl_field_ray)(asset, origin, travel, limit, hit);
}
