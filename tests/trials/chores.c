// What a game does with its world besides stepping it.
#include "trials/churn.h"

#include <stdlib.h>

static void look_ahead(Churn *churn) {
  INSIST(churn, keel_snapshot_update(churn->world, churn->snapshot));
  INSIST(churn, keel_world_step(churn->world));
  INSIST(churn, keel_world_restore(churn->world, churn->snapshot));
}

static void replay(Churn *churn) {
  uint64_t step = keel_world_step_count(churn->world), hashes[2];
  INSIST(churn, keel_rollback_record(churn->rollback));
  for (size_t i = 0; i < COUNT(hashes); i++) {
    INSIST(churn, keel_world_step(churn->world));
    hashes[i] = keel_world_hash(churn->world);
    INSIST(churn, keel_rollback_rewind(churn->rollback, step));
  }
  assert_int_equal(hashes[0], hashes[1]);
}

// Loading checks every rule of the state.
static void save(Churn *churn) {
  const uint8_t *bytes;
  size_t size;
  INSIST(churn, keel_world_set_note(churn->world, (const uint8_t *)"note", 4));
  INSIST_ON(churn, bytes, keel_world_save(churn->world, &size), keel_world_error(churn->world));
  INSIST(churn, keel_world_load(churn->mirror, bytes, size));
  assert_int_equal(keel_world_hash(churn->mirror), keel_world_hash(churn->world));
}

// All that is outside frames goes, with its contents, to a new world.
static void hand_over(Churn *churn) {
  KeelWorld *heir = insist_on_world(churn, test_world_def());
  size_t count = keel_world_get_bodies(churn->world, NULL, 0), size;
  KeelBody *bodies = calloc(count, sizeof *bodies);
  keel_world_get_bodies(churn->world, bodies, count);
  KeelPackDef def = keel_pack_def();
  def.bodies = bodies, def.world = true;
  for (size_t i = 0; i < count; i++) {
    KeelFrame frame;
    assert_ok(keel_body_get_frame(churn->world, bodies[i], &frame));
    if (!frame.value) bodies[def.body_count++] = bodies[i];
  }
  const uint8_t *bytes;
  INSIST_ON(churn, bytes, keel_world_pack(churn->world, &def, &size), keel_world_error(churn->world));
  free(bodies);
  INSIST(churn, keel_world_unpack(heir, bytes, size, NULL));
  assert_int_equal(keel_world_get_bodies(heir, NULL, 0), count);
  INSIST(churn, keel_world_step(heir));
  keel_world_destroy(heir);
}

static void query(Churn *churn) {
  KeelQueryDef def = keel_query_def();
  KeelHit hits[4];
  size_t count;
  def.steps_ago = keel_world_history_length(churn->world) / 2.0;
  INSIST(churn, keel_world_cast_ray(churn->world, (KeelRay){{1, 30, 1}, {0, -40, 0}}, &def, hits));
  assert_holds(hits[0].body.value);
  INSIST(churn, keel_world_overlap_shape(churn->world, keel_sphere_probe(ZERO, 6), NULL, hits, COUNT(hits), &count));
  churn->tally.hits += count;
}

void do_chore(Churn *churn, int chore) {
  uint64_t hash = keel_world_hash(churn->world);
  static void (*const chores[CHORES - 1])(Churn *) = {query, look_ahead, save, replay, hand_over};
  if (chore < CHORES - 1)
    chores[chore](churn);
  else
    keel_world_trim(churn->world);
  assert_int_equal(keel_world_hash(churn->world), hash);
}
