// The ids and tags that processes share.
#include "copy.h"
#include "fields/stage.h"
#include "support/heap.h"
#include "support/refusal.h"

static KeelBody make_any(KeelWorld *world) { return keel_body_create(world, NULL); }

TEST(bodies_are_found_by_id_through_churn_restores_and_trims) {
  enum { MOST = 3000 };
  static KeelBody by_id[MOST + 1];
  KeelWorld *world = make_world();
  KeelSnapshot *early = NULL;
  for (uint64_t id = 1; id <= MOST; id++) {
    by_id[id] = make_any(world);
    assert_int_equal(keel_world_find_body(world, id).value, by_id[id].value);
    if (id == 100) early = keel_snapshot_create(world);
    if (id == 2000) keel_world_trim(world);
    if (id > 100 && id % 2) {
      assert_ok(keel_body_destroy(world, by_id[id / 2]));
      assert_int_equal(keel_world_find_body(world, id / 2).value, 0);
    }
  }
  for (uint64_t id = 1; id <= MOST; id++)
    assert_int_equal(keel_world_find_body(world, id).value, id >= 50 && id < MOST / 2 ? 0 : by_id[id].value);
  assert_ok(keel_world_restore(world, early));
  for (uint64_t id = 0; id <= MOST; id++)
    assert_int_equal(keel_world_find_body(world, id).value, id <= 100 ? by_id[id].value : 0);
  keel_snapshot_destroy(early);
  keel_world_destroy(world);
}

TEST(a_body_is_found_even_with_no_memory_for_the_index) {
  Heap heap = {0};
  KeelWorldDef def = test_world_def();
  def.allocator = heap_allocator(&heap);
  KeelWorld *world = make_world_from(&def);
  make_any(world);
  KeelBody second = make_any(world);
  heap.refuse = heap.requests + 1;
  assert_int_equal(keel_world_find_body(world, 2).value, second.value);
  assert_int_equal(heap.requests, heap.refuse);
  keel_world_destroy(world);
  assert_heap_settled(&heap);
}

TEST(new_ids_come_from_the_range_pass_over_those_in_use_and_run_out) {
  KeelWorld *world = make_world();
  KeelBody stranger = make_any(world);
  assert_ok(keel_body_set_id(world, stranger, UINT64_MAX - 1));
  assert_int_equal(keel_world_find_body(world, 1).value, 0);
  assert_ok(keel_world_set_id_range(world, UINT64_MAX - 2, UINT64_MAX));
  assert_int_equal(identity_of(world, make_any(world)).id, UINT64_MAX - 2);
  assert_int_equal(identity_of(world, make_any(world)).id, UINT64_MAX);
  assert_not_created(world, make_any(world), KEEL_LIMIT_REACHED, "ids");
  assert_int_equal(keel_world_find_body(world, UINT64_MAX - 1).value, stranger.value);

  assert_refused(world, keel_body_set_id(world, stranger, UINT64_MAX), KEEL_INVALID_ARGUMENT, "another body");
  assert_refused(world, keel_body_set_id(world, stranger, 0), KEEL_INVALID_ARGUMENT, "id");
  assert_refused(world, keel_world_set_id_range(world, 0, 5), KEEL_INVALID_ARGUMENT, "first");
  assert_refused(world, keel_world_set_id_range(world, 6, 5), KEEL_INVALID_ARGUMENT, "first");
  keel_world_destroy(world);
}

TEST(a_tag_is_given_at_the_spawn_and_is_part_of_the_state) {
  KeelWorld *world = make_world();
  KeelBodyDef def = keel_body_def();
  def.tag = 77;
  KeelBody body = make_bare_body(world, &def);
  assert_int_equal(identity_of(world, body).tag, 77);
  uint64_t hash = keel_world_hash(world);
  assert_ok(keel_body_set_tag(world, body, 78));
  assert_int_equal(def_of(world, body).tag, 78);
  assert_int_not_equal(keel_world_hash(world), hash);
  keel_world_destroy(world);
}

TEST(the_step_count_can_be_set_and_no_timer_runs_backwards) {
  KeelWorld *world = make_sea(RATE, true);
  assert_ok(keel_world_set_step_count(world, 1000));
  KeelBody body = place(world, cube(1), ZERO);
  run(world, RATE);
  assert_int_equal(keel_world_step_count(world), 1000 + RATE);
  assert_near(influence_of(world, body).time_since_enter, 1, 1e-6);
  assert_ok(keel_world_set_step_count(world, 5));
  assert_near(influence_of(world, body).time_since_enter, 0, 0);
  assert_refused(world, keel_world_set_step_count(world, UINT64_MAX), KEEL_INVALID_ARGUMENT, "count");
  keel_world_destroy(world);
}
