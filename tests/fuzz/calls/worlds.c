// The calls of world.h, snapshot.h, rollback.h, save.h, diff.h, parcel.h and role.h.
#include "calls.h"

static KeelStatus take_snapshot(Game *game, size_t slot) {
  KeelSnapshot **snapshot = &game->snapshots[slot];
  if (!*snapshot) *snapshot = keel_snapshot_create(game->world);
  KeelStatus status = keel_snapshot_update(game->world, *snapshot);
  if (status == KEEL_OK) game->snapshot_hashes[slot] = keel_world_hash(game->world);
  return status;
}

static KeelStatus restore(Game *game, size_t slot) {
  KeelStatus status = keel_world_restore(game->world, game->snapshots[slot]);
  INSIST(status != KEEL_OK || keel_world_hash(game->world) == game->snapshot_hashes[slot]);
  return status;
}

static KeelStatus begin_rollback(Game *game) {
  keel_rollback_destroy(game->rollback);
  game->rollback = keel_rollback_create(game->world, (uint32_t)take_whole(game->input, 4));
  return game->rollback ? KEEL_OK : KEEL_INVALID_ARGUMENT;
}

static KeelStatus load(Game *game, KeelWorld *source) {
  size_t size = 0;
  const uint8_t *bytes = keel_world_save(source, &size);
  INSIST(!bytes || keel_is_saved_world(bytes, size));
  KeelStatus status = keel_world_load(game->world, bytes, size);
  if (status == KEEL_BAD_DATA) (void)fprintf(stderr, "%s\n", keel_world_error(game->world)->message);
  INSIST(status != KEEL_BAD_DATA);
  return status;
}

// To the world of the call, from either.
static KeelStatus send_parcel(Game *game, KeelWorld *source, size_t room) {
  Input *input = game->input;
  KeelBody bodies[FEW] = {0};
  KeelWorld *world = game->world;
  game->world = source, take_bodies(game, bodies), game->world = world;
  uint8_t choices = take_byte(input);
  KeelPackDef pack = keel_pack_def();
  pack.bodies = MAYBE(bodies), pack.body_count = room;
  pack.detail = (KeelParcelDetail)take_whole(input, KEEL_PARCEL_HANDOVER + 1);
  pack.contents = !(choices & 1), pack.world = choices & 2, pack.assets = !(choices & 4);
  size_t size = 0;
  const uint8_t *bytes = keel_world_pack(source, MAYBE(&pack), MAYBE(&size));
  keel_parcel_get_ids(bytes, size, ROOM(uint64_t));
  keel_parcel_get_digests(bytes, size, ROOM(uint64_t));
  KeelUnpackDef unpack = keel_unpack_def();
  unpack.role = (KeelRole)take_whole(input, KEEL_CLIENT + 1);
  unpack.assets = MAYBE((const KeelAsset *const *)game->assets), unpack.asset_count = room;
  return keel_world_unpack(world, bytes, size, MAYBE(&unpack));
}

static KeelStatus set_role(Game *game) {
  uint32_t epoch = (uint32_t)take_whole(game->input, 4);
  if (!take_flag(game->input)) keel_body_next_epoch(game->world, game->body, MAYBE(&epoch));
  return keel_body_set_role(game->world, game->body, (KeelRole)take_whole(game->input, KEEL_CLIENT + 1), epoch);
}

static KeelCopyPlace take_place(Game *game, KeelBody body) {
  Input *input = game->input;
  return (KeelCopyPlace){
      body, take_frame(game), take_pos(input), take_quat(input), take_pos(input), take_vec3(input), take_flag(input)};
}

static KeelStatus make(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelWorld *world = game->world, *other = game->worlds[take_flag(input)];
  KeelBody body = game->body;
  uint64_t earlier = keel_rollback_oldest(game->rollback) + room;
  switch (choice) {
    CALL(keel_world_set_step_count(world, take_whole(input, 200)));
    CALL_FOR_EFFECT(keel_world_step_count(world));
    CALL_FOR_EFFECT(keel_lanes_supported((uint32_t)take_whole(input, 17)));
    CALL(keel_world_get_def(world, OUT(KeelWorldDef)));
    CALL(keel_world_set_gravity(world, take_vec3(input)));
    CALL(keel_world_allow_sleep(world, take_flag(input)));
    CALL(keel_world_reserve(world, take_whole(input, 200), take_whole(input, 200)));
    CALL((keel_world_trim(world), UNCHANGED));

    CALL(take_snapshot(game, room % SNAPSHOTS));
    CALL(restore(game, room % SNAPSHOTS));
    CALL(keel_world_diff(world, other, OUT(KeelDifference)));
    CALL(keel_world_diff_snapshot(world, game->snapshots[room % SNAPSHOTS], OUT(KeelDifference)));
    CALL(begin_rollback(game));
    CALL(keel_rollback_record(game->rollback));
    CALL(keel_rollback_rewind(game->rollback, earlier));
    CALL(keel_rollback_get_hash(game->rollback, earlier, OUT(uint64_t)));
    CALL(load(game, other));
    CALL(keel_world_set_note(world, ROOM(uint8_t)));
    CALL_FOR_EFFECT(keel_world_note(world, OUT(size_t)));

    CALL(send_parcel(game, other, room));
    CALL_FOR_EFFECT(keel_world_find_asset(world, keel_asset_digest(game->assets[room % ASSETS])));
    CALL_FOR_EFFECT(keel_world_revise(world));
    CALL_FOR_EFFECT(keel_world_get_revised(world, take_whole(input, 4), ROOM(KeelBody)));

    CALL(keel_body_get_identity(world, body, OUT(KeelIdentity)));
    CALL_TO_CREATE(keel_world_find_body(world, take_whole(input, 20)));
    CALL(keel_world_set_id_range(world, take_whole(input, 20), take_whole(input, 40)));
    CALL(keel_body_set_id(world, body, take_whole(input, 40)));
    CALL(keel_body_set_tag(world, body, take_whole(input, 9)));
    CALL(set_role(game));
    CALL(keel_world_place_copies(world, (KeelCopyPlace[]){take_place(game, body), take_place(game, take_body(game))},
                                 room % 3));
  default: abort();
  }
}

const Calls world_calls = {make, CALL_COUNT};
