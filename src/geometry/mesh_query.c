// Finds the triangles of a mesh that a box overlaps, or that a moving box or a ray meets.
#include "geometry/mesh.h"

INLINE uint32_t used_lanes(const Packet *packet) { return four_bits(packet->index != NO_TRIANGLE); }

INLINE Triangle unpack(const Packet *packet, int lane) {
  Triangle triangle = {.index = (uint32_t)packet->index[lane], .material = packet->material[lane]};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    triangle.vertex[i] = triangle_corner(&packet->triangles, i, lane);
    triangle.edge_cosine[i] = cosine_of_fold(packet->fold[lane][i]);
  }
  return triangle;
}

INLINE const Branch *open_branch(const KeelAsset *asset, uint32_t place, Branch *room) {
  (void)room;
  return &asset->mesh->branches[place - FIRST_BRANCH];
}

void kl_mesh_visit(const KeelAsset *asset, Bounds bounds, TriangleVisitor *visit, void *context) {
  uint32_t waiting[WALK_DEPTH];
  waiting[0] = FIRST_BRANCH;
  for (uint32_t count = 1; count;) {
    uint32_t place = waiting[--count];
    if (place >= FIRST_BRANCH) {
      count += overlapping_children(open_branch(asset, place, NULL), bounds, waiting + count);
      continue;
    }
    const Packet *packet = &asset->mesh->packets[place];
    FourBounds four = triangle_bounds(&packet->triangles);
    for (uint32_t lanes = overlapping(&four, bounds) & used_lanes(packet); lanes;) {
      Triangle triangle = unpack(packet, next_lane(&lanes));
      visit(context, &triangle);
    }
  }
}

INLINE float sweep_packet(const KeelAsset *asset, uint32_t place, void *context, float limit) {
  const TriangleSweep *sweep = context;
  const Packet *packet = &asset->mesh->packets[place];
  return sweep->visit(sweep->context, &(Quartet){&packet->triangles, used_lanes(packet), place, 0}, limit);
}

Triangle kl_mesh_triangle(const KeelAsset *asset, const Quartet *quartet, int lane) {
  return unpack(&asset->mesh->packets[quartet->place], lane);
}

void kl_mesh_sweep(const KeelAsset *asset, TriangleSweep *sweep, float limit) {
  walk(asset, FIRST_BRANCH, &sweep->probe, limit, open_branch, sweep_packet, sweep);
}

INLINE float strike_packet(const KeelAsset *asset, uint32_t place, void *context, float limit) {
  ShearedRay *ray = context;
  const Packet *packet = &asset->mesh->packets[place];
  int lane = strike(ray, &packet->triangles, used_lanes(packet), &limit);
  if (lane >= 0) ray->hit->triangle = (uint32_t)packet->index[lane], ray->hit->material = packet->material[lane];
  return limit;
}

bool kl_mesh_ray(const KeelAsset *asset, Vec3 origin, Vec3 travel, float limit, AssetHit *hit) {
  Probe probe = probe_of(asset, (Bounds){origin, origin}, travel);
  ShearedRay ray = shear_ray(origin, travel, hit);
  walk(asset, FIRST_BRANCH, &probe, limit, open_branch, strike_packet, &ray);
  return ray.found;
}
