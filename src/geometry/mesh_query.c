// Finds the triangles of a mesh that a box overlaps, or that a moving box or a ray meets.
#include "geometry/mesh.h"
#include "geometry/strike.h"

INLINE uint32_t used_lanes(const Packet *packet) { return four_bits(packet->index != NO_TRIANGLE); }

Triangle kl_mesh_triangle(const KeelAsset *asset, const Quartet *quartet, int lane) {
  const Packet *packet = &asset->mesh->packets[quartet->place];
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

// For a path, whose way down the processor cannot guess. Near the leaves, where memory is coldest, a branch's children
// come right after it.
INLINE const Branch *open_and_look_ahead(const KeelAsset *asset, uint32_t place, Branch *room) {
  const Branch *branch = open_branch(asset, place, room);
  UNROLLED
  for (size_t at = sizeof *branch; at < 5 * sizeof *branch; at += CACHE_LINE)
    __builtin_prefetch((const char *)branch + at);
  return branch;
}

INLINE void prefetch_packet(const KeelAsset *asset, uint32_t place) {
  UNROLLED
  for (size_t at = 0; at < sizeof(Packet); at += CACHE_LINE)
    __builtin_prefetch((const char *)&asset->mesh->packets[place] + at);
}

INLINE float tell_packet(const KeelAsset *asset, uint32_t place, void *context, float limit) {
  const Listener *listener = context;
  const Packet *packet = &asset->mesh->packets[place];
  return listener->visit(listener->context, &(Quartet){&packet->triangles, used_lanes(packet), place, 0}, limit);
}

void kl_mesh_visit(const KeelAsset *asset, Bounds bounds, Listener *listener) {
  walk_within(asset, FIRST_BRANCH, bounds, open_branch, prefetch_packet, tell_packet, listener);
}

void kl_mesh_sweep(const KeelAsset *asset, const Probe *probe, Listener *listener, float limit) {
  walk(asset, FIRST_BRANCH, probe, limit, open_and_look_ahead, tell_packet, listener);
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
  walk(asset, FIRST_BRANCH, &probe, limit, open_and_look_ahead, strike_packet, &ray);
  return ray.found;
}
