// Workers in one process, on the NATS server whose URL is the argument. They crash at the worst moments.
#include "table.h"

#include <math.h>
#include <string.h>

enum { CRASHES = 14 };

TEST(crashes_in_the_middle_of_handovers_lose_no_body_and_double_none) {
  static Table table = {.world_name = "crashes"};
  Dice dice = {1};
  for (int i = 0; i < SEATS; i++) sit_down(&table, &table.seats[i], NULL);
  double next_crash = seconds_now() + 1, end = next_crash + 60;
  for (int crashes = 0; crashes < CRASHES;) {
    assert_at_most(seconds_now(), end);
    bool is_idle = true;
    for (int i = 0; i < SEATS; i++) {
      KeelTurn turn;
      bool has_traded = run_once(&table, &table.seats[i], &turn);
      is_idle &= !turn.world;
      if (!has_traded || seconds_now() < next_crash) continue;
      // The entry, the commit and the receipt each take a fraction of a millisecond to be stored.
      doze(0.001 * pow(roll(&dice, 0, 1), 2));
      crash(&table.seats[i]);
      sit_down(&table, &table.seats[i], NULL);
      next_crash = seconds_now() + (++crashes % 3 ? 0.5 : 0);
    }
    if (is_idle) doze(0.001);
  }
  gather(&table);
  check_sparks(table.seats[0].world);
  for (int i = 0; i < SEATS; i++) crash(&table.seats[i]);
}

TEST(bad_calls_are_refused_with_the_cause) {
  KeelWorld *world = build_track(NULL);
  uint64_t hash = keel_world_hash(world);
  KeelWorkerDef def = keel_worker_def();
  KeelError error;
  def.nats.url = nats_url;
  assert_null(keel_worker_create(world, &def, &error));
  assert_non_null(strstr(error.message, "the name of a worker"));
  def.name = "lonely";
  def.horizon = NAN;
  assert_null(keel_worker_create(world, &def, &error));
  assert_non_null(strstr(error.message, "horizon is"));
  def.horizon = 1;
  def.nats.url = NULL;
  assert_null(keel_worker_create(world, &def, &error));
  assert_non_null(strstr(error.message, "URL is missing"));
  assert_int_equal(keel_world_hash(world), hash);

  def.nats.url = nats_url;
  KeelWorker *worker = keel_worker_create(world, &def, NULL);
  assert_non_null(worker);
  assert_status(keel_worker_watch(worker, &(KeelBall){.radius = NAN}, 1), KEEL_INVALID_ARGUMENT);
  assert_status(keel_worker_watch(worker, (KeelBall[KEEL_MAX_WATCHES + 1]){0}, KEEL_MAX_WATCHES + 1),
                KEEL_LIMIT_REACHED);
  run(world, 1);
  KeelTurn turn;
  assert_status(keel_worker_poll(worker, &turn), KEEL_INVALID_ARGUMENT);
  assert_non_null(strstr(keel_worker_error(worker)->message, "out of turn"));
  keel_worker_destroy(worker);
  assert_null(keel_worker_create(world, &def, &error));
  assert_non_null(strstr(error.message, "has been stepped"));
  keel_world_destroy(world);
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  nats_url = arguments[1];
  return run_enrolled_tests(NULL, NULL);
}
