// Triangle meshes: a tree with four children to a branch, and four triangles to a leaf.
#pragma once

#include "geometry/walk.h"

enum { NO_TRIANGLE = -1 };

// A leaf holds its own vertices, so that reading it waits for memory only once.
typedef struct Packet {
  FourTriangles triangles;
  FourMask index;      // NO_TRIANGLE for a lane that is not used
  uint16_t fold[4][3]; // the sine of half the angle whose cosine Triangle has, which is finest where it is nearly flat
  uint16_t material[4];
} Packet;

_Static_assert(sizeof(Packet) == 3 * CACHE_LINE, "a packet fills its lines");

struct Mesh {
  const Branch *branches; // the root first
  const Packet *packets;
};

static inline uint16_t fold_of(float cosine) { return (uint16_t)(square_root((1 - cosine) / 2) * UINT16_MAX + 0.5f); }

static inline float cosine_of_fold(uint16_t fold) {
  float sine = (float)fold * (1.0f / UINT16_MAX);
  return 1 - 2 * sine * sine;
}

void kl_mesh_visit(const KeelAsset *asset, Bounds bounds, Listener *listener);
Triangle kl_mesh_triangle(const KeelAsset *asset, const Quartet *quartet, int lane);
void kl_mesh_sweep(const KeelAsset *asset, const Probe *probe, Listener *listener, float limit);
bool kl_mesh_ray(const KeelAsset *asset, Vec3 origin, Vec3 travel, float limit, AssetHit *hit);
