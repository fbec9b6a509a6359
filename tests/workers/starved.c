// Workers that run out of memory, on the NATS server whose URL is the argument.
#include "table.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { TABLES = 12, KEEPER = 0, VICTIM = 1 };

// A victim takes everything from a keeper that leaves, and gives it to the next. Wherever it starves, it crashes.
typedef enum Act { WAITING, JOINING, TAKING, MEETING, GIVING } Act;

typedef struct Trial {
  Table table;
  Heap heap;
  Act act;
} Trial;

typedef struct Sweep {
  uint64_t refused; // the last request that a victim was to be refused
  uint64_t starved;
  bool is_over; // a victim has come through without reaching its request
} Sweep;

static void end_trial(Trial *trial, Sweep *sweep, KeelWorkerPhase keeper_phase) {
  Seat *keeper = &trial->table.seats[KEEPER], *victim = &trial->table.seats[VICTIM];
  sweep->starved += victim->has_starved;
  sweep->is_over |= trial->heap.requests < trial->heap.refuse;
  crash(victim);
  if (keeper_phase >= KEEL_WORKER_LEAVING || trial->act == TAKING) {
    crash(keeper);
    sit_down(&trial->table, keeper, NULL);
  }
  trial->act = WAITING;
}

// Returns whether the table has nothing more to do.
static bool play_trial(Trial *trial, Sweep *sweep) {
  Table *table = &trial->table;
  Seat *keeper = &table->seats[KEEPER], *victim = &table->seats[VICTIM];
  KeelTurn keepers, victims;
  run_once(table, keeper, &keepers);
  run_once(table, victim, &victims);
  if (victim->has_starved || victims.phase == KEEL_WORKER_LEFT) {
    end_trial(trial, sweep, keepers.phase);
  } else if (trial->act == WAITING && keepers.phase == KEEL_WORKER_RUNNING && has_all_runners(keeper)) {
    if (sweep->is_over) return true;
    trial->heap = (Heap){.refuse = ++sweep->refused};
    sit_down(table, victim, &trial->heap);
    trial->act = JOINING;
  } else if (trial->act == JOINING && victims.phase == KEEL_WORKER_RUNNING) {
    keel_worker_leave(keeper->worker);
    trial->act = TAKING;
  } else if (trial->act == TAKING && keepers.phase == KEEL_WORKER_LEFT && has_all_runners(victim)) {
    crash(keeper);
    sit_down(table, keeper, NULL);
    trial->act = MEETING;
  } else if (trial->act == MEETING && keepers.phase == KEEL_WORKER_RUNNING) {
    keel_worker_leave(victim->worker);
    trial->act = GIVING;
  }
  return false;
}

TEST(whichever_allocation_of_a_world_fails_no_body_is_lost_and_nothing_leaks) {
  static Trial trials[TABLES];
  for (int i = 0; i < TABLES; i++) {
    Table *table = &trials[i].table;
    (void)snprintf(table->world_name, sizeof table->world_name, "starved %d", i);
    sit_down(table, &table->seats[KEEPER], NULL);
  }
  Sweep sweep = {0};
  double end = seconds_now() + 120;
  for (int done = 0; done < TABLES; doze(0.004)) {
    assert_at_most(seconds_now(), end);
    done = 0;
    for (int i = 0; i < TABLES; i++) done += play_trial(&trials[i], &sweep);
  }
  print_message("%d of %d workers starved\n", (int)sweep.starved, (int)sweep.refused);
  assert_at_least((double)sweep.starved, 0.5 * (double)sweep.refused);
  for (int i = 0; i < TABLES; i++) crash(&trials[i].table.seats[KEEPER]);
}

// The linker sends the calls of a static Keel here. Only those from the threads of a worker are counted.
static _Thread_local bool is_main_thread;
static atomic_long calls_to_refusal;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_malloc(size_t size) { return !is_main_thread && --calls_to_refusal == 0 ? NULL : __real_malloc(size); }
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

// Among the first news is the scene, which a worker that missed it would wait for as long as it lived.
TEST(a_worker_that_loses_news_fails_rather_than_wait) {
  static Table table;
  Seat *seat = table.seats;
  for (long call = 1;; call++) {
    describe_case("call %ld", call);
    (void)snprintf(table.world_name, sizeof table.world_name, "deaf %ld", call);
    memset(table.claims, 0, sizeof table.claims);
    calls_to_refusal = call;
    Heap heap = {0};
    sit_down(&table, seat, &heap);
    KeelTurn turn;
    for (double end = seconds_now() + 20; !seat->has_starved && !has_all_runners(seat); doze(0.002)) {
      assert_at_most(seconds_now(), end);
      run_once(&table, seat, &turn);
    }
    bool was_refused = calls_to_refusal <= 0;
    crash(seat);
    if (!was_refused) break;
  }
  calls_to_refusal = 0;
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  nats_url = arguments[1];
  is_main_thread = true;
  return run_enrolled_tests(NULL, NULL);
}
