// A parcel that only names its assets finds those that the world's shapes use, whatever has happened to them.
#include "archive/courier.h"

#include <string.h>

enum { KINDS = 6, SLOTS = 8 };

static KeelBody add_rock(KeelWorld *world, const KeelAsset *asset) {
  KeelBody body = make_bare_body(world, NULL);
  assert_holds(keel_body_add_asset(world, body, asset, vec3(1, 1, 1), NULL).value);
  return body;
}

// A plain search of the shapes says what the parcel must find.
static KeelBody send_rock(KeelWorld *from, KeelWorld *to, const KeelAsset *asset, bool whole) {
  KeelBody rock = add_rock(from, asset);
  KeelPackDef def = keel_pack_def();
  def.bodies = &rock, def.body_count = 1, def.assets = whole;
  Parcel parcel;
  parcel.bytes = keel_world_pack(from, &def, &parcel.size);
  const KeelAsset *held = keel_world_find_asset(to, keel_asset_digest(asset));
  assert_status(unpack_as(to, parcel, KEEL_AUTHORITY), held || whole ? KEEL_OK : KEEL_MISSING);
  return twin(from, rock, to);
}

static KeelBody add_carrier(KeelWorld *world, const KeelAsset *interior) {
  KeelBody body = make_bare_body(world, NULL);
  KeelProbe part = keel_hull_probe(ZERO, interior, vec3(1, 1, 1));
  assert_ok(keel_frame_set_interior(world, keel_frame_create(world, body, NULL), &part, 1));
  return body;
}

TEST(through_calls_parcels_restores_and_trims) {
  KeelAsset *assets[KINDS];
  for (int kind = 0; kind < KINDS; kind++)
    assets[kind] = keel_hull_create((KeelVec3[]){{0}, {1, 0, 0}, {0, 1, 0}, vec3(0, 0, 1 + kind)}, 4, NULL, NULL);
  KeelWorld *from = make_world(), *to = make_world();
  assert_ok(keel_world_set_id_range(from, 1000000, 2000000));
  KeelSnapshot *snapshot = keel_snapshot_create(to);
  KeelBody slots[SLOTS] = {0}, kept[SLOTS] = {0};
  Dice dice = {5};
  for (int round = 0; round < 4000; round++) {
    describe_case("round %d", round);
    int deed = roll_integer(&dice, 0, 39);
    KeelBody *slot = &slots[roll_integer(&dice, 0, SLOTS - 1)];
    const KeelAsset *asset = assets[roll_integer(&dice, 0, KINDS - 1)];
    if (slot->value) assert_ok(keel_body_destroy(to, *slot));
    *slot = deed < 3 ? add_rock(to, asset) : deed < 6 ? add_carrier(to, asset) : send_rock(from, to, asset, deed < 16);
    if (deed == 37) keel_world_trim(to);
    if (deed == 38) assert_ok(keel_snapshot_update(to, snapshot)), memcpy(kept, slots, sizeof slots);
    if (deed == 39) assert_ok(keel_world_restore(to, snapshot)), memcpy(slots, kept, sizeof slots);
  }
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(from), keel_world_destroy(to);
  for (int kind = 0; kind < KINDS; kind++) keel_asset_release(assets[kind]);
}
