// The game that the workers at a table play, and the checks on each of its steps.
#include "table.h"
#include "support/measure.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SPAWN_PERIOD = 20, SPARK_LIFE = 100 };

const char *nats_url;

double seconds_now(void) {
  struct timespec now;
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void doze(double seconds) { nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds)}, NULL); }

// Runners have the ids from 1. They go to and fro through each other's regions, each in a lane of its own.
static double speed_of(uint64_t runner, uint64_t step) {
  return ((step + 7 * runner) / 90 % 2 ? -1 : 1) * (40 + (double)runner);
}
static Vector start_of(uint64_t runner) { return vector(40 * (double)(runner % 4), 0, 9 * (double)runner); }

KeelWorld *build_track(Heap *heap) {
  KeelWorldDef def = test_world_def();
  def.gravity = (KeelVec3){0};
  if (heap) def.allocator = heap_allocator(heap);
  KeelWorld *world = make_world_from(&def);
  for (uint64_t runner = 1; runner <= RUNNERS; runner++) place(world, ball(0.5), start_of(runner));
  return world;
}

// Only the worker's own requests are counted and refused, not the game's.
static void set_lenient(Seat *seat, bool is_lenient) {
  if (seat->heap) seat->heap->is_lenient = is_lenient;
}

static void note_failure(Seat *seat, const KeelError *error) {
  if (!seat->heap || error->status != KEEL_OUT_OF_MEMORY || !strstr(error->message, "memory"))
    fail_msg("%s", error->message);
  seat->has_starved = true;
}

void sit_down(Table *table, Seat *seat, Heap *heap) {
  char name[16];
  (void)snprintf(name, sizeof name, "worker %d", table->names_used++);
  KeelWorkerDef def = keel_worker_def();
  def.nats.url = nats_url;
  def.name = name;
  def.world = table->world_name;
  def.lease = 0.3;
  KeelError error;
  *seat = (Seat){.heap = heap};
  set_lenient(seat, true);
  seat->world = build_track(heap);
  set_lenient(seat, false);
  seat->worker = keel_worker_create(seat->world, &def, &error);
  set_lenient(seat, true);
  if (!seat->worker) note_failure(seat, &error);
}

void crash(Seat *seat) {
  keel_worker_destroy(seat->worker);
  keel_world_destroy(seat->world);
  if (seat->heap) assert_heap_settled(seat->heap);
  *seat = (Seat){0};
}

// Returns how many bodies the world has authority over.
static size_t list_held(const KeelWorld *world, KeelBody bodies[static 256], KeelIdentity identities[static 256]) {
  size_t count = keel_world_get_bodies(world, bodies, 256), held = 0;
  assert_at_most((double)count, 256);
  for (size_t i = 0; i < count; i++) {
    assert_ok(keel_body_get_identity(world, bodies[i], &identities[held]));
    if (identities[held].role == KEEL_AUTHORITY) bodies[held++] = bodies[i];
  }
  return held;
}

// Runner 1 throws off sparks, far from itself, each tagged with the step of its making and put out when it is old.
static void play_game(const KeelTurn *turn) {
  KeelBody bodies[256];
  KeelIdentity identities[256];
  for (size_t i = list_held(turn->world, bodies, identities); i-- > 0;) {
    uint64_t id = identities[i].id;
    if (id > RUNNERS) {
      if (turn->step >= identities[i].tag + SPARK_LIFE) assert_ok(keel_body_destroy(turn->world, bodies[i]));
      continue;
    }
    assert_ok(keel_body_set_velocity(turn->world, bodies[i], vector(speed_of(id, turn->step), 0, 0)));
    if (id != 1 || turn->step % SPAWN_PERIOD || turn->is_repeat) continue;
    KeelBodyDef spark = free_body_def(vector((double)(turn->step % 200), 5, 100));
    spark.tag = turn->step;
    make_body(turn->world, &spark, cube(0.1));
  }
}

static void check_runners(Table *table, const KeelWorld *world) {
  uint64_t step = keel_world_step_count(world);
  assert_at_most((double)step, MOST_STEPS - 1);
  KeelBody bodies[256];
  KeelIdentity identities[256];
  for (size_t i = list_held(world, bodies, identities); i-- > 0;) {
    uint64_t id = identities[i].id;
    if (id > RUNNERS) continue;
    describe_case("runner %d at step %d", (int)id, (int)step);
    assert_holds(!table->claims[step][id]++);
    Vector expected = start_of(id);
    for (uint64_t earlier = 0; earlier < step; earlier++) expected.x += speed_of(id, earlier) * DT;
    assert_vector_near(position_of(world, bodies[i]), expected, 0.01);
  }
}

bool run_once(Table *table, Seat *seat, KeelTurn *turn) {
  *turn = (KeelTurn){0};
  if (!seat->worker) return false;
  set_lenient(seat, false);
  if (keel_worker_poll(seat->worker, turn) != KEEL_OK) note_failure(seat, keel_worker_error(seat->worker));
  set_lenient(seat, true);
  if (turn->world) {
    play_game(turn);
    run(turn->world, 1);
    if (turn->world == seat->world) check_runners(table, seat->world);
  }
  KeelWorkerFigures figures;
  assert_ok(keel_worker_get_figures(seat->worker, &figures));
  uint64_t before = seat->trades;
  seat->trades = figures.bodies_given + figures.bodies_taken;
  return seat->trades > before;
}

bool has_all_runners(const Seat *seat) {
  KeelBody bodies[256];
  KeelIdentity identities[256];
  size_t runners = 0;
  for (size_t i = list_held(seat->world, bodies, identities); i-- > 0;) runners += identities[i].id <= RUNNERS;
  return runners == RUNNERS;
}

void gather(Table *table) {
  for (int i = 1; i < SEATS; i++) keel_worker_leave(table->seats[i].worker);
  uint64_t whole_since = 0, step = 0;
  for (double end = seconds_now() + 60; !whole_since || step < whole_since + 40;) {
    assert_at_most(seconds_now(), end);
    KeelTurn turn;
    for (int i = SEATS; i-- > 0;) run_once(table, &table->seats[i], &turn);
    if (!turn.world) doze(0.001);
    step = keel_world_step_count(table->seats[0].world);
    whole_since = !has_all_runners(&table->seats[0]) ? 0 : whole_since ? whole_since : step;
  }
}

void check_sparks(const KeelWorld *world) {
  KeelBody bodies[256];
  KeelIdentity identities[256];
  size_t count = list_held(world, bodies, identities), expected = RUNNERS;
  uint64_t step = keel_world_step_count(world);
  for (uint64_t made = 0; made < step; made += SPAWN_PERIOD) {
    int found = 0;
    for (size_t i = 0; i < count; i++) found += identities[i].id > RUNNERS && identities[i].tag == made;
    describe_case("the spark of step %d, at step %d", (int)made, (int)step);
    assert_near(found, made + SPARK_LIFE >= step, 0);
    expected += (size_t)found;
  }
  assert_int_equal(count, expected);
}
