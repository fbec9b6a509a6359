// The same calls give the same bits, whatever the width, the threads, the host's floating-point mode or the caches.
#include "scenario/scenario.h"
#include "support/build.h"
#include "support/measure.h"

#include <fenv.h>
#include <string.h>

typedef struct Record {
  uint64_t hashes[SCENARIO_STEPS];
  KeelError error;
} Record;

static Record reference;

static Scenario begin(KeelWorldDef def) {
  Scenario scenario = {.world = make_world_from(&def)};
  scenario_build(&scenario, SCENARIO_FULL);
  return scenario;
}

// Plays the rest of the scenario, and trims the world every `trim_interval` steps unless that is 0.
static Record finish(Scenario *scenario, int trim_interval) {
  Record record = {0};
  for (int step = scenario->step; step < SCENARIO_STEPS; step++) {
    if (trim_interval && step % trim_interval == 0) keel_world_trim(scenario->world);
    scenario_advance(scenario);
    record.hashes[step] = scenario_hash(scenario);
  }
  record.error = scenario->error;
  return record;
}

static Record play(KeelWorldDef def, int trim_interval) {
  Scenario scenario = begin(def);
  Record record = finish(&scenario, trim_interval);
  keel_world_destroy(scenario.world);
  return record;
}

static void assert_matches_reference(const Record *record, int first_step) {
  if (record->error.status != KEEL_OK) fail_msg("%s", record->error.message);
  int step = first_step;
  while (step < SCENARIO_STEPS && record->hashes[step] == reference.hashes[step]) step++;
  assert_near(step, SCENARIO_STEPS, 0);
}

static int record_reference(void **fixture __attribute__((unused))) {
  reference = play(test_world_def(), 0);
  return 0;
}

// Equal hashes prove little unless the scenario reaches the paths that could differ.
TEST(scenario_has_a_huge_island_small_ones_and_sleepers) {
  Scenario scenario = begin(test_world_def());
  KeelWorld *world = scenario.world;
  while (scenario.step < 50) scenario_advance(&scenario);
  KeelProfile before = profile_of(world);
  assert_holds(is_asleep(world, scenario.tower_tops[1]));
  assert_at_least(before.islands, 5);
  assert_int_equal(before.frames, 3);

  for (int i = 0; i < SCENARIO_VISITORS; i++) assert_ok(keel_body_destroy(world, scenario.visitors[i]));
  assert_ok(keel_body_sleep(world, scenario.pile_bottom));
  KeelBody bodies[2000];
  size_t count = keel_world_get_bodies(world, bodies, COUNT(bodies));
  assert_in_range(count, 1500, COUNT(bodies));
  int sleepers = 0;
  for (size_t i = 0; i < count; i++) sleepers += is_asleep(world, bodies[i]);
  assert_at_least(sleepers - (double)(before.bodies - before.awake_bodies), 1500);
  keel_world_destroy(world);
}

TEST(every_width_gives_the_same_hashes) {
  const uint32_t widths[] = {1, 4, 8, 16};
  for (size_t i = 0; i < COUNT(widths); i++) {
    if (!keel_lanes_supported(widths[i])) {
      print_message("this processor cannot run %u lanes\n", widths[i]);
      continue;
    }
    describe_case("%u lanes", widths[i]);
    KeelWorldDef def = test_world_def();
    def.lanes = widths[i];
    Record record = play(def, 0);
    assert_matches_reference(&record, 0);
  }
}

TEST(every_thread_count_gives_the_same_hashes) {
  KeelWorldDef def = test_world_def();
  for (def.threads = 2; def.threads <= 8; def.threads++) {
    describe_case("%u threads", def.threads);
    Record record = play(def, 0);
    assert_matches_reference(&record, 0);
  }
}

typedef struct SerialHost {
  bool backwards;
  uint32_t most_workers;
} SerialHost;

static void run_serially(void *context, KeelJob *job, void *data, uint32_t count) {
  SerialHost *host = context;
  if (count > host->most_workers) host->most_workers = count;
  for (uint32_t i = 0; i < count; i++) job(data, host->backwards ? count - 1 - i : i);
}

TEST(a_host_may_run_the_workers_one_by_one_in_either_order) {
  for (int backwards = 0; backwards <= 1; backwards++) {
    describe_case(backwards ? "backwards" : "forwards");
    SerialHost host = {.backwards = backwards};
    KeelWorldDef def = test_world_def();
    def.threads = 5;
    def.tasks = (KeelTasks){run_serially, &host};
    Record record = play(def, 0);
    assert_matches_reference(&record, 0);
    assert_in_range(host.most_workers, 2, 5);
  }
}

TEST(the_hosts_rounding_mode_changes_nothing_and_is_kept) {
  const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  KeelWorldDef def = test_world_def();
  def.threads = 2;
  for (size_t i = 0; i < COUNT(modes); i++) {
    describe_case("rounding mode %d", modes[i]);
    assert_int_equal(fesetround(modes[i]), 0);
    volatile float one = 1;
    volatile float before[] = {one / 3, -one / 3};
    Record record = play(def, 0);
    volatile float after[] = {one / 3, -one / 3};
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_matches_reference(&record, 0);
    assert_holds(before[0] == after[0] && before[1] == after[1]);
  }
}

// Returns false on a processor whose switch we do not know.
static bool start_flushing_denormals(void) {
#if defined(__x86_64__)
  uint32_t mode = 0;
  __asm__ volatile("stmxcsr %0" : "=m"(mode));
  mode |= 0x8040u; // flush to zero, and denormals are zero
  __asm__ volatile("ldmxcsr %0" : : "m"(mode));
  return true;
#elif defined(__aarch64__)
  uint64_t mode = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  __asm__ volatile("msr fpcr, %0" : : "r"(mode | 1u << 24));
  return true;
#else
  return false;
#endif
}

TEST(a_host_that_flushes_denormals_changes_nothing_and_keeps_its_mode) {
  fenv_t environment;
  assert_int_equal(fegetenv(&environment), 0);
  if (!start_flushing_denormals()) skip();
  KeelWorldDef def = test_world_def();
  def.threads = 2;
  Record record = play(def, 0);
  volatile float tiny = 0x1p-126f;
  volatile float halved = tiny / 2;
  assert_int_equal(fesetenv(&environment), 0);
  assert_matches_reference(&record, 0);
  assert_holds(halved == 0);
}

TEST(trimming_at_any_step_changes_no_hash) {
  // Trimming at every step leaves no cache that has aged, so also trim now and then.
  const int intervals[] = {1, 7};
  for (size_t i = 0; i < COUNT(intervals); i++) {
    describe_case("every %d steps", intervals[i]);
    Record record = play(test_world_def(), intervals[i]);
    assert_matches_reference(&record, 0);
  }
}

// A plan gives each contact only the room that it needs. Here nothing else happens that would call for a new plan.
TEST(contacts_that_outgrow_their_plan_change_no_hash) {
  KeelWorld *worlds[] = {make_sleepless_world(), make_sleepless_world()};
  KeelBody rollers[2];
  for (int side = 0; side < 2; side++) {
    make_ground(worlds[side]);
    KeelBodyDef def = free_body_def(vector(0, 0.7, 0));
    def.rotation = turn(vector(1, 0, 0.3), 0.4);
    make_body(worlds[side], &def, cube(1));
    // Other bundles follow the roller's, to be overwritten if it has too little room.
    rollers[side] = place(worlds[side], ball(0.5), vector(3, 0.5, 0));
    for (int i = 2; i < 40; i++) place(worlds[side], ball(0.5), vector(3 * i, 0.5, 0));
    assert_ok(keel_body_set_velocity(worlds[side], rollers[side], vector(0, 0, 1)));
  }
  for (int step = 0; step < 120; step++) {
    describe_case("step %d", step);
    keel_world_trim(worlds[1]);
    for (int side = 0; side < 2; side++) {
      KeelMaterial rough = keel_shape_def().material;
      rough.rolling_resistance = 0.05f;
      if (step == 90)
        assert_ok(keel_shape_set_material(worlds[side], parts_of(worlds[side], rollers[side]).shapes[0], rough));
      run(worlds[side], 1);
    }
    assert_holds(keel_world_hash(worlds[0]) == keel_world_hash(worlds[1]));
  }
  for (int side = 0; side < 2; side++) keel_world_destroy(worlds[side]);
}

TEST(restore_and_replay_gives_the_same_hashes_and_handles) {
  enum { BRANCH = 24 };
  Scenario scenario = begin(test_world_def());
  while (scenario.step < BRANCH) scenario_advance(&scenario);
  const Scenario saved = scenario;
  KeelSnapshot *snapshot = keel_snapshot_create(scenario.world);
  assert_non_null(snapshot);
  Record record = finish(&scenario, 0);
  assert_matches_reference(&record, BRANCH);

  KeelWorldDef other_def = test_world_def();
  other_def.lanes = keel_lanes_supported(4) ? 4 : 1;
  other_def.threads = 3;
  KeelWorld *worlds[] = {scenario.world, make_world_from(&other_def)};
  for (size_t i = 0; i < COUNT(worlds); i++) {
    describe_case(i == 0 ? "into the same world" : "into a world of other lanes and threads");
    assert_ok(keel_world_restore(worlds[i], snapshot));
    scenario = saved;
    scenario.world = worlds[i];
    assert_int_equal(scenario_hash(&scenario), reference.hashes[BRANCH - 1]);
    record = finish(&scenario, 0);
    assert_matches_reference(&record, BRANCH);
    keel_world_destroy(worlds[i]);
  }
  keel_snapshot_destroy(snapshot);
}

// As in rollback networking: each step is first taken on a wrong guess, and undone.
TEST(rolling_back_every_step_changes_no_hash) {
  KeelWorldDef def = test_world_def();
  Scenario straight = {.world = make_world_from(&def)};
  Scenario rolled = {.world = make_world_from(&def)};
  scenario_build(&straight, SCENARIO_SMALL);
  scenario_build(&rolled, SCENARIO_SMALL);
  KeelSnapshot *snapshot = keel_snapshot_create(rolled.world);
  while (straight.step < SCENARIO_STEPS) {
    describe_case("step %d", straight.step);
    assert_ok(keel_snapshot_update(rolled.world, snapshot));
    assert_ok(keel_body_destroy(rolled.world, rolled.deck));
    place(rolled.world, ball(1), vector(-9, 1, 20));
    run(rolled.world, 2);
    assert_ok(keel_world_restore(rolled.world, snapshot));

    scenario_advance(&straight);
    scenario_advance(&rolled);
    assert_int_equal(scenario_hash(&rolled), scenario_hash(&straight));
  }
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(straight.world);
  keel_world_destroy(rolled.world);
}

// The argument "threads" selects the test of thread counts, which the thread sanitizer needs without the rest.
int main(int count, char **arguments) {
  if (count > 1 && strcmp(arguments[1], "threads") == 0)
    cmocka_set_test_filter("every_thread_count_*");
  else
    cmocka_set_skip_filter("every_thread_count_*");
  return run_enrolled_tests(record_reference, NULL);
}
