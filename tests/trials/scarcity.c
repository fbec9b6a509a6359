// Refusing each allocation in turn, with every feature in play.
#include "support/measure.h"
#include "trials/churn.h"

#include <string.h>

enum { STEPS = 16 };

#ifndef STRIDE
#define STRIDE 1
#endif

typedef struct Trial {
  Churn churn; // first, so that its functions find the rest
  Heap heap;
  uint64_t hash; // before the present call
  int refusals;
  bool detours; // after a refusal, the world is used and restored before the call is made again
  bool strayed; // that was in the middle of a step, whose contacts were then made twice
} Trial;

static void note_hash(Churn *churn) {
  Trial *trial = (Trial *)churn;
  // Only the call that is refused needs it, and none makes so many requests.
  if (trial->heap.requests < trial->heap.refuse && trial->heap.requests + 400 > trial->heap.refuse)
    trial->hash = keel_world_hash(churn->world);
}

static void take_detour(KeelWorld *world) {
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  run(world, 2);
  size_t size;
  const uint8_t *bytes = keel_world_save(world, &size);
  KeelWorld *other = make_world();
  assert_ok(keel_world_load(other, bytes, size));
  keel_world_destroy(other);
  assert_ok(keel_world_restore(world, snapshot));
  keel_snapshot_destroy(snapshot);
}

static void check_refusal(Churn *churn, const char *call) {
  Trial *trial = (Trial *)churn;
  describe_case("request %d, in %s", (int)trial->heap.refuse, call);
  assert_holds(++trial->refusals == 1 && trial->heap.requests >= trial->heap.refuse);
  // A step that fails promises only that nothing has moved, and the hash at the end shows that.
  bool is_step = strstr(call, "keel_world_step");
  if (!is_step) assert_holds(keel_world_hash(churn->world) == trial->hash);
  // A detour would spend the bytes of a save or a parcel.
  if (!trial->detours || !churn->world || strstr(call, "bytes")) return;
  take_detour(churn->world);
  trial->strayed = is_step;
}

// Returns the hash at the end.
static uint64_t play(Trial *trial) {
  Churn *churn = &trial->churn;
  *churn = (Churn){
      .dice = {5}, .allocator = heap_allocator(&trial->heap), .before_call = note_hash, .refused = check_refusal};
  open_churn(churn, test_world_def());
  for (int slot = 0; slot < SLOTS; slot++) replace_thing(churn, &churn->things[slot], (ThingKind)slot);
  admit_client(churn);
  for (int step = 0; step < STEPS; step++) {
    step_churn(churn);
    if (step >= 5 && step < 5 + CHORES) do_chore(churn, step - 5);
    if (step == 11) replace_thing(churn, &churn->things[FERRY], FERRY);
  }
  dismiss_client(churn);
  uint64_t hash = keel_world_hash(churn->world);
  close_churn(churn);
  assert_heap_settled(&trial->heap);
  return hash;
}

// The step that finds it clear of the frame is the one that matters.
TEST(a_step_that_fails_as_a_body_leaves_a_ship_behind_does_not_mislead_the_next_call) {
  for (int steps = 0; steps < 20; steps++) {
    for (uint64_t request = 1;; request++) {
      describe_case("request %d after %d steps", (int)request, steps);
      Heap heap = {0};
      KeelWorldDef def = test_world_def();
      def.allocator = heap_allocator(&heap), def.gravity = vec3(0, 0, 0);
      KeelWorld *world = make_world_from(&def);
      make_ship(world, ZERO, ZERO);
      KeelBody crate = place(world, cube(1), vector(0, 9, 0));
      assert_ok(keel_body_set_velocity(world, crate, vector(0, 30, 0)));
      run(world, steps);
      keel_world_trim(world);
      heap.refuse = heap.requests + request;
      bool failed = keel_world_step(world) != KEEL_OK;
      heap.refuse = 0;
      assert_ok(keel_body_set_role(world, crate, KEEL_AUTHORITY, 1));
      assert_holds(!is_asleep(world, crate));
      keel_world_destroy(world);
      if (!failed) break;
    }
  }
}

TEST(each_allocation_may_fail_and_all_comes_out_the_same) {
  Trial plenty = {0};
  uint64_t expected = play(&plenty);
  assert_at_least((double)plenty.churn.tally.replays, 1);
  assert_at_least((double)plenty.churn.tally.dents, 1);
  print_message("%d requests\n", (int)plenty.heap.requests);
  for (uint64_t request = 1; request <= plenty.heap.requests; request += STRIDE) {
    describe_case("request %d", (int)request);
    Trial trial = {.heap.refuse = request, .detours = request % 2};
    assert_holds(play(&trial) == expected || trial.strayed);
  }
}
