// What motion costs, how true it is at that cost, and what gives way when a budget cannot carry it.
#include "hold.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Rates {
  double down, up; // kbit/s, with headers
} Rates;

static Rates rates_over(Guest *guest, int ticks) {
  uint64_t down = guest->down.bits, up = guest->up.bits;
  run_session(guest->session, ticks);
  return (Rates){(double)(guest->down.bits - down) / 1000 * RATE / ticks,
                 (double)(guest->up.bits - up) / 1000 * RATE / ticks};
}

// A cube that has landed on the very edge of another rocks for as long as the ship sways.
static void steady_perched_cubes(const Session *session, const Hold *hold) {
  for (size_t i = 0; i < CUBES; i++)
    if (fabs(position_of(session->world, hold->cubes[i]).y - 1.5) < 0.01)
      assert_ok(keel_body_set_locks(session->world, hold->cubes[i], KEEL_LOCK_ROTATION));
}

// After two seconds in which the cubes get going.
static Rates measure_over(Guest *guest, int ticks, Errors *errors) {
  Hold *hold = guest->session->context;
  run_session(guest->session, 2 * RATE);
  guest->context = errors;
  guest->after_step = measure_errors;
  hold->moving = hold->ticks = 0;
  return rates_over(guest, ticks);
}

static void print_errors(const Errors *errors) {
  printf("off by %.0f mm, 95%% within %.0f, 99%% within %.0f\n", 1000 * errors->sum / (double)errors->count,
         1000 * error_at_share(errors, 0.95), 1000 * error_at_share(errors, 0.99));
}

static void judge_hold(const char *name, Weather weather, const KeelPeerDef *def, double most_mean_error) {
  Session *session = open_hold(1000);
  Hold *hold = session->context;
  Guest *guest = add_guest(session, weather, def);
  double joining = run_until_phase(guest, KEEL_PHASE_PLAYING, 2);
  uint64_t world_bytes = guest->down.bits / 8;
  hold->restless = 100;
  hold->weaving = 0.02;
  Errors errors = {0};
  Rates moving = measure_over(guest, 5 * RATE, &errors);
  assert_between((double)hold->moving / (double)hold->ticks, 95, 115);
  assert_at_most(moving.down, 128);
  assert_at_most(errors.sum / (double)errors.count, most_mean_error);

  guest->after_step = NULL;
  hold->restless = 0;
  // The ship's swaying may yet topple a cube that leans on another.
  Rates resting = {0};
  for (int still = 0; still < 2; still = hold->moving ? 0 : still + 1) {
    hold->moving = 0;
    resting = rates_over(guest, 2 * RATE);
    assert_at_most(session->time, 30);
    if (hold->moving && session->time > 15) steady_perched_cubes(session, hold);
  }
  assert_at_most(resting.down + resting.up, 8);
  printf("%s: joined in %.2f s with %llu bytes; %.0f + %.0f kbit/s, at rest %.1f + %.1f; ", name, joining,
         (unsigned long long)world_bytes, moving.down, moving.up, resting.down, resting.up);
  print_errors(&errors);
  session->paused = true;
  run_session(session, RATE);
  assert_at_most(worst_mismatch(guest), 0.02);
  free(hold);
  close_session(session);
}

// A body is corrected when it is off by the tolerance of 2 cm, so it should be off by half of that in the mean.
TEST(a_hundred_tumbling_cubes_among_900_take_128_kbit_with_no_budget_to_hold_them_to_it) {
  KeelPeerDef def = keel_peer_def();
  def.motion_budget = def.body_budget = KEEL_MAX_BUDGET;
  judge_hold("no loss, no budget", (Weather){.delay = 0.05}, &def, 0.01);
}

// The budget is then too small, and the error may grow to twice the tolerance.
TEST(the_default_budget_keeps_them_to_it_in_a_storm) { judge_hold("storm", STORM, NULL, 0.04); }

// So it may when all of them tumble, since the budget grows with their number.
TEST(the_default_budget_carries_all_900_tumbling) {
  Session *session = open_hold(1000);
  Hold *hold = session->context;
  Guest *guest = join(session, (Weather){.delay = 0.05});
  hold->restless = CUBES;
  hold->blows = 60;
  Errors errors = {0};
  Rates rates = measure_over(guest, RATE, &errors);
  double moving = (double)hold->moving / (double)hold->ticks, all = CUBES;
  printf("%.0f moving: %.0f + %.0f kbit/s; ", moving, rates.down, rates.up);
  print_errors(&errors);
  assert_at_least(moving, 0.9 * all);
  assert_at_most(1000 * rates.down, keel_peer_def().body_budget * all);
  assert_at_most(errors.sum / (double)errors.count, 0.04);
  free(hold);
  close_session(session);
}

enum { SWARM = 400 };

typedef struct Swarm {
  KeelBody bodies[SWARM];
  Dice dice;
} Swarm;

// No key can foretell a random walk.
static void shake(Session *session) {
  Swarm *swarm = session->context;
  for (int i = 0; i < SWARM && keel_world_step_count(session->world) % 6 == 0; i++)
    assert_ok(keel_body_set_velocity(session->world, swarm->bodies[i], roll_vector(&swarm->dice, 1)));
}

static Session *open_swarm(Swarm *swarm) {
  Session *session = open_session(make_weightless_world(), NULL);
  for (int i = 0; i < SWARM; i++) swarm->bodies[i] = place(session->world, ball(0.1), vector(10.0 * i, 0, 0));
  session->context = swarm;
  session->before_step = shake;
  return session;
}

TEST(a_budget_is_kept_to_and_used) {
  Swarm swarm = {0};
  Session *session = open_swarm(&swarm);
  Guest *guest = join(session, STORM);
  const double budgets[] = {KEEL_LEAST_BUDGET, 32e3, 200e3};
  for (size_t i = 0; i < COUNT(budgets); i++) {
    KeelPeerDef def = keel_peer_def();
    def.motion_budget = budgets[i];
    assert_ok(keel_server_set_peer_def(session->server, guest->peer, &def));
    run_session(session, RATE);
    assert_close(1000 * rates_over(guest, 4 * RATE).down, budgets[i], 0.06);
    assert_int_equal(traffic_of(guest).phase, KEEL_PHASE_PLAYING);
  }
  close_session(session);
}

// Each body has a new velocity ten times a second, and a copy takes on the latest whenever it has its turn.
TEST(each_priority_has_four_times_the_turns_of_the_one_below) {
  Swarm swarm = {0};
  Session *session = open_swarm(&swarm);
  enum { URGENT = 4, SECONDS = 30 };
  KeelPriority priorities[SWARM];
  for (int i = 0; i < SWARM; i++) {
    priorities[i] = i < URGENT ? KEEL_PRIORITY_URGENT : (KeelPriority)(i % 3);
    assert_ok(keel_server_set_priority(session->server, swarm.bodies[i], priorities[i]));
  }
  KeelPeerDef def = keel_peer_def();
  def.motion_budget = 48e3;
  Guest *guest = add_guest(session, CALM, &def);
  run_session(session, 2 * RATE);
  double turns[4] = {0}, last[SWARM] = {0};
  bool changing[SWARM] = {0};
  for (int tick = 0; tick < SECONDS * RATE; tick++) {
    run_session(session, 1);
    for (int i = 0; i < SWARM; i++) {
      double speed = velocity_of(guest->world, copy_for(guest, swarm.bodies[i])).x;
      turns[priorities[i]] += speed != last[i] && !changing[i];
      changing[i] = speed != last[i];
      last[i] = speed;
    }
  }
  // Turns in consecutive rounds count as one, so an urgent body shows fewer than its ten.
  assert_between(turns[KEEL_PRIORITY_URGENT] / (URGENT * SECONDS), 5, 10.1);
  assert_between(turns[KEEL_PRIORITY_HIGH] / turns[KEEL_PRIORITY_NORMAL], 3, 5);
  assert_between(turns[KEEL_PRIORITY_NORMAL] / turns[KEEL_PRIORITY_LOW], 3, 5);
  close_session(session);
}

// Free fall for 0.3 s past a landing at 6 m/s is 2.25 m. Reckoning on without end would be tens of metres.
TEST(a_starved_client_stops_guessing_and_catches_up_in_the_end) {
  Session *session = open_session(make_world(), NULL);
  make_ground(session->world);
  KeelPeerDef def = keel_peer_def();
  def.motion_budget = 24e3;
  Guest *guest = add_guest(session, CALM, &def);
  run_until_phase(guest, KEEL_PHASE_PLAYING, 1);
  KeelBody bodies[SWARM];
  for (int i = 0; i < SWARM; i++) bodies[i] = place(session->world, cube(0.5), vector(0.9 * i - 180, 2, 0));
  run_session(session, 15);
  for (int tick = 0; tick < 5 * RATE; tick++) {
    run_session(session, 1);
    for (int i = 0; i < SWARM; i += 7) assert_at_least(position_of(guest->world, copy_for(guest, bodies[i])).y, -2);
  }
  run_session(session, 3 * RATE);
  assert_at_most(worst_mismatch(guest), 0.002);
  close_session(session);
}
