// Simple assets for tests. The caller releases each.
#ifndef KEEL_TESTS_ASSETS_H
#define KEEL_TESTS_ASSETS_H

#include "support/check.h"

// Of a 1 m cube about the origin. Bits 0, 1 and 2 of a corner's number pick its side along x, y and z.
extern const KeelVec3 cube_corners[8];
extern const uint32_t cube_indices[36];

// A mesh of the same triangles as a height field, in the same order. Holes are not left out.
KeelAsset *make_mesh_like(const KeelHeightFieldDef *field);

// Fails the test if Keel refuses.
KeelAsset *make_terrain(KeelShapeKind kind, const KeelHeightFieldDef *field);

// A 1 m cube as a hull or a mesh, or a flat height field 1 m square, whose origin is at a corner.
KeelAsset *make_unit_asset(KeelShapeKind kind);

KeelAssetInfo asset_info_of(const KeelAsset *asset);

#endif
