// What an asset holds, and how collision and queries read it.
//
// Stored coordinates are the user's less `center`, so that they lie in a box about the origin as every core does.
// Everything here is in those coordinates, unscaled.
#pragma once

#include "base/bits.h"
#include "base/memory.h"
#include "geometry/measure.h"

// Each array of floats is padded to a multiple of four by repeating its first entry.
typedef struct Hull {
  uint32_t vertex_count, face_count;
  const float *vertex[3];          // x, y and z
  const float *normal[3], *offset; // of the faces: unit, outward, and normal . point = offset
  const Span *faces;               // of `corners`
  const uint16_t *corners;         // vertices, counter-clockwise from outside
} Hull;

INLINE Vec3 hull_vertex(const Hull *hull, uint32_t i) {
  return vec3(hull->vertex[0][i], hull->vertex[1][i], hull->vertex[2][i]);
}

INLINE Vec3 hull_normal(const Hull *hull, uint32_t i) {
  return vec3(hull->normal[0][i], hull->normal[1][i], hull->normal[2][i]);
}

#define SHELL_THICKNESS 0.01 // m

typedef struct Mesh Mesh;
typedef struct HeightField HeightField;

struct KeelAsset {
  _Atomic uint32_t references;
  KeelAssetKind kind;
  KeelAllocator allocator;
  uint64_t bytes;
  uint64_t hash; // of its contents, the same on every machine
  Bounds bounds; // in the user's coordinates
  uint32_t vertex_count, face_count;
  Vec3 center, half;
  float radius;                  // of its farthest vertex
  bool solid;                    // a hull or a closed mesh
  Lump lump;                     // at density 1: of the solid, or else of a shell 1 cm thick
  const KeelMaterial *materials; // null if the shape's serves
  uint32_t material_count;
  union {
    Hull hull;
    const Mesh *mesh;
    const HeightField *height_field;
  };
};

// What a scale multiplies the mass of its lump by. A shell's area is taken to grow as that of a cube does.
static inline float asset_growth(const KeelAsset *asset, Vec3 s) {
  return asset->solid ? s.x * s.y * s.z : (s.x * s.y + s.y * s.z + s.z * s.x) / 3;
}

typedef struct Triangle {
  Vec3 vertex[3];
  // For the edge from vertex i to the next: the cosine of the angle by which the surface falls away beyond it. It is 1
  // where the surface goes on flat or rises, and -1 where it ends.
  float edge_cosine[3];
  uint32_t index; // as the user numbers it
  uint32_t material;
} Triangle;

// Of a mesh or a height field. Visits at least the triangles whose bounds overlap these, in an order that is the same
// on every machine.
typedef void TriangleVisitor(void *context, const Triangle *triangle);
void kl_visit_triangles(const KeelAsset *asset, Bounds bounds, TriangleVisitor *visit, void *context);

// Visits, roughly nearest first, at least the triangles whose bounds a box meets while it moves by up to `limit` times
// `travel`. The visitor returns the new limit, or a negative one to stop.
typedef float SweepVisitor(void *context, const Triangle *triangle, float limit);
void kl_sweep_triangles(const KeelAsset *asset, Bounds box, Vec3 travel, float limit, SweepVisitor *visit,
                        void *context);

typedef struct AssetHit {
  float fraction;              // of the travel
  Vec3 normal;                 // outward, of any length
  uint32_t triangle, material; // 0 for a hull
} AssetHit;

// Of any asset: where a ray first enters it from outside, no later than `limit` times `travel`. No ray slips between
// two triangles that share an edge.
bool kl_asset_ray(const KeelAsset *asset, Vec3 origin, Vec3 travel, float limit, AssetHit *hit);
