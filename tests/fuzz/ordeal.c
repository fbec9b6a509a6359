// What the targets that end with a world share.
#include "fuzz/ordeal.h"

#include "archive/bytes.h"

enum { MOST_BODIES = 256 };

uint8_t *sealed_copy(const uint8_t *bytes, size_t size) {
  uint8_t *copy = malloc(size ? size : 1);
  INSIST(copy);
  if (size) memcpy(copy, bytes, size);
  if (size < SEAL_BYTES) return copy;
  uint64_t sum = checksum_of(copy, size - SEAL_BYTES);
  memcpy(copy + size - SEAL_BYTES, &sum, sizeof sum);
  return copy;
}

KeelWorld *make_empty_world(void) {
  KeelWorldDef def = keel_world_def();
  def.threads = 1, def.lanes = 4;
  KeelWorld *world = keel_world_create(&def, NULL);
  INSIST(world);
  return world;
}

const KeelSnapshot *exhibit_snapshot(bool late) {
  static KeelSnapshot *snapshots[2];
  if (!snapshots[late]) {
    KeelWorld *exhibit = make_exhibit(late ? EXHIBIT_STEPS : 5);
    snapshots[late] = keel_snapshot_create(exhibit);
    keel_world_destroy(exhibit);
  }
  return snapshots[late];
}

KeelWorld *copy_exhibit(bool late) {
  KeelWorld *world = make_empty_world();
  INSIST(keel_world_restore(world, exhibit_snapshot(late)) == KEEL_OK);
  return world;
}

void insist_on_equality(const KeelWorld *world, const KeelWorld *other) {
  if (keel_world_hash(world) == keel_world_hash(other)) return;
  KeelDifference difference;
  INSIST(keel_world_diff(world, other, &difference) == KEEL_OK);
  (void)fprintf(stderr, "the worlds differ: %s\n", difference.message);
  abort();
}

void insist_on_soundness(KeelWorld *world) {
  KeelWorld *other = make_empty_world();
  size_t size;
  const uint8_t *bytes = keel_world_save(world, &size);
  KeelStatus status = keel_world_load(other, bytes, size);
  if (status != KEEL_OK) (void)fprintf(stderr, "%s\n", keel_world_error(other)->message);
  INSIST(status == KEEL_OK);
  insist_on_equality(world, other);
  keel_world_destroy(other);
}

static void look_around(KeelWorld *world, const KeelBody *bodies, size_t count) {
  for (size_t i = 0; i < count; i++) {
    KeelBodyState state;
    KeelHit hit;
    if (keel_body_get_world_state(world, bodies[i], &state) != KEEL_OK) continue;
    KeelPos above = {state.position.x, state.position.y + 3, state.position.z};
    keel_world_cast_ray(world, (KeelRay){above, {0, -6, 0}}, NULL, &hit);
    keel_body_get_influence(world, bodies[i], &(KeelInfluence){0});
    keel_character_get_state(world, bodies[i], &(KeelCharacterState){0});
  }
}

void put_through_ordeal(KeelWorld *world) {
  KeelBody bodies[MOST_BODIES];
  size_t count = keel_world_get_bodies(world, bodies, MOST_BODIES);
  count = count < MOST_BODIES ? count : MOST_BODIES;
  look_around(world, bodies, count);
  KeelPackDef def = keel_pack_def();
  def.bodies = bodies, def.body_count = count, def.world = true;
  INSIST(keel_world_pack(world, &def, &(size_t){0}));
  for (int step = 0; step < 4; step++) {
    if (step == 2) keel_world_allow_sleep(world, false);
    keel_world_step(world);
  }
  look_around(world, bodies, count);
  for (size_t i = 0; i < count; i++) {
    keel_body_destroy(world, bodies[i * 7 % count]);
    if (i % 4) continue;
    keel_body_add_sphere(world, keel_body_create(world, NULL), 1, NULL);
    keel_world_step(world);
  }
  keel_world_destroy(world);
}
