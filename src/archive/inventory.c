// Finds the assets that a world's shapes use by their digests, so that a parcel need not search every shape.
//
// Each digest leads to one shape that had it, which is checked as it is read. So destroying a shape needs no upkeep.
#include "archive/post.h"

static bool enter(KeelWorld *world, Inventory *inventory, uint32_t shape) {
  const KeelAsset *asset = world->state.shapes.asset[shape];
  if (!asset) return true;
  uint32_t number = kl_number(&world->memory, &inventory->digests, asset->hash);
  if (!number || !EXTEND(&world->memory, inventory->shapes, number + 1)) return false;
  inventory->shapes.items[number] = shape;
  return true;
}

static bool take_stock(KeelWorld *world, Inventory *inventory) {
  kl_numbering_clear(&inventory->digests);
  world->inventoried = true;
  // Backwards, so that each digest ends with the first of its shapes: those tend to last.
  for (uint32_t shape = world->state.shapes.table.census.rows; world->inventoried && --shape;)
    world->inventoried = enter(world, inventory, shape);
  return world->inventoried;
}

// Returns false if the digest's shape has gone, which says nothing of whether another has it.
static bool look_up(const Shapes *shapes, const Inventory *inventory, uint64_t digest, const KeelAsset **asset) {
  uint32_t number = kl_number_of(&inventory->digests, digest), shape = number ? inventory->shapes.items[number] : 0;
  *asset = shape < shapes->table.census.rows ? shapes->asset[shape] : NULL;
  return !number || (*asset && (*asset)->hash == digest);
}

bool kl_find_asset(KeelWorld *world, Inventory *inventory, uint64_t digest, const KeelAsset **asset) {
  const Shapes *shapes = &world->state.shapes;
  if (world->inventoried && look_up(shapes, inventory, digest, asset)) return true;
  return take_stock(world, inventory) && look_up(shapes, inventory, digest, asset);
}

// Digests that no shape has any more are dropped once they could be half of all.
void kl_note_asset(KeelWorld *world, Inventory *inventory, uint32_t shape) {
  bool is_lean = inventory->digests.keys.count < 2 * world->state.shapes.table.census.rows;
  world->inventoried = world->inventoried && is_lean && enter(world, inventory, shape);
}

const KeelAsset *keel_world_find_asset(const KeelWorld *world, uint64_t digest) {
  for (uint32_t shape = 1; world && shape < world->state.shapes.table.census.rows; shape++) {
    const KeelAsset *asset = world->state.shapes.asset[shape];
    if (asset && asset->hash == digest) return asset;
  }
  return NULL;
}
