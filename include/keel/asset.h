// Assets: convex hulls, triangle meshes and height fields.
//
// An asset never changes and belongs to no world, so any number of shapes, worlds, snapshots and threads may share it,
// each at its own scale. Each of those holds a reference, and so you may release yours as soon as you like.
// Every call that creates one copies what it is given, and on failure returns null and fills `error`, which may be
// null.
#ifndef KEEL_ASSET_H
#define KEEL_ASSET_H

#include "material.h"
#include "world.h"

typedef struct KeelAsset KeelAsset;

typedef enum KeelAssetKind { KEEL_ASSET_HULL, KEEL_ASSET_MESH, KEEL_ASSET_HEIGHT_FIELD } KeelAssetKind;

#define KEEL_MAX_HULL_VERTICES 16384 // on the hull; the cloud may have KEEL_MAX_TRIANGLES points
#define KEEL_MAX_TRIANGLES 67108864  // or vertices of a mesh, or heights of a field
#define KEEL_MAX_FIELD_SIDE 32768    // columns or rows of a height field
#define KEEL_MAX_ASSET_MATERIALS 65535

// The material index of a cell of a height field that is not there.
#define KEEL_HOLE 65535

// The smallest convex solid that holds the points. Duplicate and inner points are fine. A flat cloud gives a thin
// plate; one along a line is refused. A null allocator stands for the C library's.
KEEL_API KeelAsset *keel_hull_create(const KeelVec3 *points, size_t count, const KeelAllocator *allocator,
                                     KeelError *error);

// A surface that is solid from the side on which its triangles run counter-clockwise. Vertices at the same place are
// joined, so bodies slide across the seams. Triangles without area are left out.
typedef struct KeelMeshDef {
  const KeelVec3 *vertices;
  size_t vertex_count;
  const uint32_t *indices; // three for each triangle
  size_t triangle_count;
  const uint16_t *material_indices; // one for each triangle; null to use the shape's material for all
  const KeelMaterial *materials;    // their densities are not used
  size_t material_count;
} KeelMeshDef;

KEEL_API KeelAsset *keel_mesh_create(const KeelMeshDef *def, const KeelAllocator *allocator, KeelError *error);

// Ground that is solid from above. heights[row * columns + column] is at x = column * spacing, z = row * spacing. The
// cell between four heights is two triangles, which meet on the diagonal from (column + 1, row) to (column, row + 1).
// Cells are numbered row * (columns - 1) + column, and triangles at twice that and the next.
typedef struct KeelHeightFieldDef {
  const float *heights;
  size_t columns, rows; // from 2 to KEEL_MAX_FIELD_SIDE each
  float spacing;
  // One for each cell, or KEEL_HOLE; may be null. With no materials, any other index stands for the shape's material.
  const uint16_t *material_indices;
  const KeelMaterial *materials;
  size_t material_count;
} KeelHeightFieldDef;

KEEL_API KeelAsset *keel_height_field_create(const KeelHeightFieldDef *def, const KeelAllocator *allocator,
                                             KeelError *error);

// Takes one more reference, and gives one up. Both do nothing to null. The last release may come from any thread that
// destroys a shape, world or snapshot, and calls the asset's allocator there.
KEEL_API void keel_asset_retain(const KeelAsset *asset);
KEEL_API void keel_asset_release(const KeelAsset *asset);

typedef struct KeelAssetInfo {
  KeelAssetKind kind;
  KeelVec3 lower, upper; // its bounds
  float volume;          // of a hull or a closed mesh, else 0
  KeelVec3 centroid;     // of that volume, else of the surface
  uint32_t vertex_count;
  uint32_t face_count; // polygons of a hull, else triangles
  uint64_t bytes;
} KeelAssetInfo;

KEEL_API KeelStatus keel_asset_get_info(const KeelAsset *asset, KeelAssetInfo *info);

// Writes up to `capacity` of a hull's vertices, and returns how many it has; 0 if the asset is not a hull.
KEEL_API size_t keel_hull_get_vertices(const KeelAsset *asset, KeelVec3 *vertices, size_t capacity);

// For drawing any asset: three corners for each triangle of its surface, counter-clockwise from outside. Writes the
// whole triangles that fit in `capacity` corners, and returns how many corners there are.
KEEL_API size_t keel_asset_get_triangles(const KeelAsset *asset, KeelVec3 *corners, size_t capacity);

#endif
