// What making any asset takes: checks, scratch memory, the finished block, and mass.
#pragma once

#include "base/keys.h"
#include "geometry/asset.h"
#include "math/limits.h"

typedef struct Loan Loan;

typedef struct Workshop {
  Memory memory;
  KeelError *error;
  Loan *loans;      // scratch blocks, newest first
  bool starved;     // whether the allocator has refused one
  KeelAsset *asset; // once it is allocated
  char *unused;     // the part of its block that is still to be handed out
  // Set when an asset that was packed is made again: its bounds. The points that are given are then less their centre.
  const Bounds *kept;
} Workshop;

// Checks the allocator, calls `make`, and frees the scratch. Returns the asset that `make` allocated, or null.
typedef KeelStatus AssetMaker(Workshop *shop, const void *def);
KeelAsset *kl_make_asset(AssetMaker *make, const void *def, const KeelAllocator *allocator, KeelError *error);

AssetMaker kl_make_mesh, kl_make_height_field;

// Scratch, which is not cleared. Borrow all that a stage needs, then check once.
void *kl_borrow(Workshop *shop, uint64_t bytes);
#define BORROW(shop, Item, count) ((Item *)kl_borrow(shop, (uint64_t)(count) * sizeof(Item)))

// Frees the scratch that was borrowed since `shop->loans` was `mark`.
void kl_return_loans(Workshop *shop, const Loan *mark);

MUST_USE static inline KeelStatus check_loans(const Workshop *shop) {
  if (!shop->starved) return KEEL_OK;
  kl_fail(shop->error, KEEL_OUT_OF_MEMORY, "out of memory for an asset");
  return KEEL_OUT_OF_MEMORY;
}

// A count from `least` to `most`, of an array that is there unless the count is 0.
MUST_USE KeelStatus kl_check_array(KeelError *error, const char *name, const void *array, size_t count, size_t least,
                                   size_t most);
MUST_USE KeelStatus kl_check_points(KeelError *error, const char *name, const Vec3 *points, size_t count, size_t least);

// The materials of a mesh or a height field, and which of them each of its faces has.
typedef struct Palette {
  const KeelMaterial *materials;
  size_t count;
  const uint16_t *indices;
  size_t index_count;
} Palette;

MUST_USE KeelStatus kl_check_palette(KeelError *error, Palette palette, bool holes);

// Allocates the asset, with its palette's materials and room for `bytes` more, a sum of whole lines.
MUST_USE KeelStatus kl_allocate_asset(Workshop *shop, KeelAssetKind kind, Bounds bounds, Palette palette,
                                      uint64_t bytes);

// Hands out the next whole lines of that room.
static inline void *carve(Workshop *shop, uint64_t bytes) {
  shop->unused += whole_lines(bytes);
  return shop->unused - whole_lines(bytes);
}

// Integrals of 1, of position and of its products, over a volume or a surface.
typedef struct Moments {
  double amount;
  KeelPos first, squares, products; // xy, xz and yz
} Moments;

// Adds a triangle, or if `solid` the tetrahedron that it makes with the origin.
void kl_add_moments(Moments *moments, const KeelPos corner[3], bool solid);
void kl_set_mass(KeelAsset *asset, const Moments *moments, bool solid);

static inline KeelPos area_normal(const KeelPos corner[3]) {
  return pos_cross(pos_sub(corner[1], corner[0]), pos_sub(corner[2], corner[0]));
}

static inline Bounds no_bounds(void) { return (Bounds){uniform(__builtin_inff()), uniform(-__builtin_inff())}; }
static inline Bounds bounds_with(Bounds bounds, Vec3 point) { return bounds_union(bounds, (Bounds){point, point}); }
