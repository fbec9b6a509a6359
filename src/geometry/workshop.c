// What making any asset takes: checks, scratch memory, the finished block, and mass.
#include "geometry/workshop.h"

#include "base/float_mode.h"
#include "geometry/material.h"

#include <stdio.h>
#include <string.h>

// The first line of a scratch block.
struct Loan {
  Loan *older;
  uint64_t bytes;
};

void *kl_borrow(Workshop *shop, uint64_t bytes) {
  Loan *loan = shop->starved ? NULL : kl_allocate(&shop->memory, CACHE_LINE + bytes);
  shop->starved = !loan;
  if (!loan) return NULL;
  *loan = (Loan){shop->loans, CACHE_LINE + bytes};
  shop->loans = loan;
  return (char *)loan + CACHE_LINE;
}

void kl_return_loans(Workshop *shop, const Loan *mark) {
  while (shop->loans != mark) {
    Loan *loan = shop->loans;
    shop->loans = loan->older;
    kl_release(&shop->memory, loan, loan->bytes);
  }
}

KeelAsset *kl_make_asset(AssetMaker *make, const void *def, const KeelAllocator *allocator, KeelError *error) {
  USE_OUR_FLOAT_MODE;
  Workshop shop = {.memory.allocator = allocator ? *allocator : kl_system_allocator(), .error = error};
  if (!def || !shop.memory.allocator.allocate || !shop.memory.allocator.release) {
    kl_fail(error, KEEL_INVALID_ARGUMENT, def ? "allocator needs both its functions" : "def is null");
    return NULL;
  }
  KeelStatus status = make(&shop, def);
  kl_return_loans(&shop, NULL);
  if (status == KEEL_OK) return shop.asset;
  keel_asset_release(shop.asset);
  return NULL;
}

KeelStatus kl_check_array(KeelError *error, const char *name, const void *array, size_t count, size_t least,
                          size_t most) {
  if (count < least || count > most)
    return kl_fail(error, count > most ? KEEL_LIMIT_REACHED : KEEL_INVALID_ARGUMENT,
                   "there are %zu %s, but there must be from %zu to %zu", count, name, least, most);
  return array || !count ? KEEL_OK : kl_fail(error, KEEL_INVALID_ARGUMENT, "the array of %s is null", name);
}

KeelStatus kl_check_points(KeelError *error, const char *name, const Vec3 *points, size_t count, size_t least) {
  TRY(kl_check_array(error, name, points, count, least, KEEL_MAX_TRIANGLES));
  for (size_t i = 0; i < count; i++) {
    if (pos_within(pos_from(points[i]), KEEL_MAX_SIZE)) continue;
    char entry[64];
    (void)snprintf(entry, sizeof entry, "%s[%zu]", name, i);
    return check_vector(error, entry, points[i], KEEL_MAX_SIZE);
  }
  return KEEL_OK;
}

KeelStatus kl_check_palette(KeelError *error, Palette palette, bool holes) {
  TRY(kl_check_array(error, "materials", palette.materials, palette.count, 0, KEEL_MAX_ASSET_MATERIALS));
  for (size_t i = 0; i < palette.count; i++) {
    KeelError cause;
    if (kl_check_material(&cause, palette.materials[i]) != KEEL_OK)
      return kl_fail(error, cause.status, "materials[%zu].%s", i, cause.message);
  }
  if (!palette.indices || (holes && !palette.count)) return KEEL_OK;
  for (size_t i = 0; i < palette.index_count; i++)
    if (palette.indices[i] >= palette.count && !(holes && palette.indices[i] == KEEL_HOLE))
      return kl_fail(error, KEEL_INVALID_ARGUMENT, "material_indices[%zu] is %u, but there are %zu materials", i,
                     palette.indices[i], palette.count);
  return KEEL_OK;
}

KeelStatus kl_allocate_asset(Workshop *shop, KeelAssetKind kind, Bounds bounds, Palette palette, uint64_t bytes) {
  size_t material_bytes = palette.indices ? palette.count * sizeof(KeelMaterial) : 0;
  bytes += whole_lines(sizeof(KeelAsset)) + whole_lines(material_bytes);
  shop->unused = kl_allocate(&shop->memory, bytes);
  shop->starved = !shop->unused;
  TRY(check_loans(shop));
  KeelAsset *asset = shop->asset = carve(shop, sizeof *asset);
  Vec3 center = bounds_center(bounds);
  *asset = (KeelAsset){.references = 1,
                       .kind = kind,
                       .allocator = shop->memory.allocator,
                       .bytes = bytes,
                       .hash = kind,
                       .bounds = bounds,
                       .center = center,
                       .half = maximum3(sub(bounds.upper, center), sub(center, bounds.lower))};
  if (palette.indices) asset->hash = kl_hash_bytes(palette.indices, palette.index_count * sizeof(uint16_t), kind);
  if (!material_bytes) return KEEL_OK;
  asset->materials = memcpy(carve(shop, material_bytes), palette.materials, material_bytes);
  asset->material_count = (uint32_t)palette.count;
  asset->hash = kl_hash_bytes(asset->materials, material_bytes, asset->hash);
  return KEEL_OK;
}

// Over a simplex of n corners, the mean of a product of coordinates is the sum of that product at the corners and at
// their sum, over n (n + 1). The division waits until the end.
void kl_add_moments(Moments *moments, const KeelPos corner[3], bool solid) {
  KeelPos normal = area_normal(corner), sum = pos_add(pos_add(corner[0], corner[1]), corner[2]);
  double amount = solid ? pos_dot(corner[0], normal) : pos_length(normal);
  KeelPos squares = {0}, products = {0};
  UNROLLED
  for (int i = 0; i < 4; i++) {
    KeelPos p = i < 3 ? corner[i] : sum;
    squares = pos_add(squares, (KeelPos){p.x * p.x, p.y * p.y, p.z * p.z});
    products = pos_add(products, (KeelPos){p.x * p.y, p.x * p.z, p.y * p.z});
  }
  moments->amount += amount;
  moments->first = pos_add(moments->first, pos_scale(sum, amount));
  moments->squares = pos_add(moments->squares, pos_scale(squares, amount));
  moments->products = pos_add(moments->products, pos_scale(products, amount));
}

void kl_set_mass(KeelAsset *asset, const Moments *moments, bool solid) {
  double corners = solid ? 4 : 3, share = 1 / (moments->amount * corners * (corners + 1));
  KeelPos c = pos_scale(moments->first, 1 / (moments->amount * corners));
  Vec3 square = pos_narrow(pos_sub(pos_scale(moments->squares, share), (KeelPos){c.x * c.x, c.y * c.y, c.z * c.z}));
  Vec3 product = pos_narrow(pos_sub((KeelPos){c.x * c.y, c.x * c.z, c.y * c.z}, pos_scale(moments->products, share)));
  product = snap3(product);
  asset->solid = solid;
  asset->lump =
      (Lump){(float)(moments->amount * (solid ? 1.0 / 6 : SHELL_THICKNESS / 2)),
             snap3(pos_narrow(c)),
             {square.y + square.z, square.x + square.z, square.x + square.y, product.x, product.y, product.z}};
}
