// Control of bodies, inputs, and the clock that has them arrive just in time.
#include "support/build.h"
#include "support/measure.h"
#include "support/session.h"

#include <string.h>

typedef struct Tally {
  KeelBody body;
  size_t size; // of each input
  int ticks, missing;
  bool renumbering;      // inputs that are on their way were made for other step counts
  double lead, view_lag; // sums
} Tally;

// Each input is a function of its tick, which the server can check.
static void fill_input(uint8_t *bytes, size_t size, uint64_t tick) {
  for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)scramble(tick * KEEL_MAX_INPUT + i);
}

static void press_keys(Guest *guest, uint64_t tick) {
  const Tally *tally = guest->session->context;
  uint8_t bytes[KEEL_MAX_INPUT];
  fill_input(bytes, tally->size, tick);
  assert_ok(keel_client_set_input(guest->client, bytes, tally->size));
}

static void read_keys(Session *session) {
  Tally *tally = session->context;
  KeelInput input;
  assert_ok(keel_server_get_input(session->server, tally->body, &input));
  assert_int_equal(input.tick, keel_world_step_count(session->world));
  tally->ticks++;
  tally->missing += input.missing;
  tally->lead += (double)time_of(&session->guests[0]).tick - (double)input.tick;
  tally->view_lag += (double)input.tick - input.view_tick;
  if (input.missing || tally->renumbering) return;
  uint8_t bytes[KEEL_MAX_INPUT];
  fill_input(bytes, tally->size, input.tick);
  assert_int_equal(input.byte_count, tally->size);
  assert_memory_equal(input.bytes, bytes, tally->size);
}

static Guest *open_game(Tally *tally, Weather weather) {
  Session *session = open_session(make_weightless_world(), NULL);
  tally->body = place(session->world, cube(1), ZERO);
  session->context = tally;
  session->before_step = read_keys;
  Guest *guest = add_guest(session, weather, NULL);
  guest->before_step = press_keys;
  assert_ok(keel_server_set_controller(session->server, tally->body, guest->peer));
  return guest;
}

static void count_after(Session *session, Tally *tally, int settling, int ticks) {
  run_session(session, settling);
  *tally = (Tally){.body = tally->body, .size = tally->size};
  run_session(session, ticks);
}

TEST(inputs_arrive_just_in_time_whatever_the_delay_and_the_clocks) {
  const double delays[] = {0, 0.05, 0.25}, paces[] = {1, 1.002, 0.998};
  for (size_t i = 0; i < COUNT(delays); i++) {
    describe_case("a delay of %g s", delays[i]);
    Tally tally = {.size = i == 1 ? KEEL_MAX_INPUT : 3};
    Guest *guest = open_game(&tally, (Weather){.delay = delays[i]});
    guest->clock_pace = paces[i];
    count_after(guest->session, &tally, 3 * RATE, 20 * RATE);
    assert_int_equal(tally.missing, 0);
    assert_between(tally.lead / tally.ticks, delays[i] * RATE, delays[i] * RATE + 4.5);
    // There and back, the interval between keys, and a tick or two at each end.
    assert_between(tally.view_lag / tally.ticks, 2 * delays[i] * RATE + 3, 2 * delays[i] * RATE + 11);
    assert_near(traffic_of(guest).round_trip, 2 * delays[i], 2.5 * DT);
    assert_near(peer_traffic_of(guest).round_trip, 2 * delays[i], 2.5 * DT);
    close_session(guest->session);
  }
}

TEST(in_a_storm_under_one_input_in_a_hundred_is_missing) {
  Tally tally = {.size = 8};
  Guest *guest = open_game(&tally, STORM);
  count_after(guest->session, &tally, 3 * RATE, 60 * RATE);
  assert_at_most(tally.missing, 0.01 * tally.ticks);
  assert_at_most(tally.lead / tally.ticks, (STORM.delay + STORM.jitter) * RATE + 6);
  assert_between(traffic_of(guest).loss, 0.02, 0.25);
  close_session(guest->session);
}

TEST(the_clock_recovers_from_a_longer_route_a_stall_and_a_leap_of_the_step_count) {
  Tally tally = {.size = 2};
  Guest *guest = open_game(&tally, (Weather){.delay = 0.03});
  Session *session = guest->session;
  for (int upset = 0; upset < 5; upset++) {
    describe_case("upset %d", upset);
    run_session(session, 2 * RATE);
    if (upset == 0) guest->up.weather.delay = 0.2;
    tally.renumbering = upset >= 3;
    guest->frozen = upset == 1;
    session->paused = upset == 2;
    if (upset == 3) assert_ok(keel_world_set_step_count(session->world, 1000000000000));
    if (upset == 4) assert_ok(keel_world_set_step_count(session->world, 5));
    run_session(session, 2 * RATE);
    guest->frozen = session->paused = false;
    count_after(session, &tally, 6 * RATE, RATE);
    assert_int_equal(tally.missing, 0);
    assert_at_most(tally.lead / tally.ticks, 0.2 * RATE + 5);
  }
  close_session(session);
}

static void press_own_number(Guest *guest, uint64_t tick) {
  (void)tick;
  assert_ok(keel_client_set_input(guest->client, &(uint8_t){(uint8_t)(1 + guest - guest->session->guests)}, 1));
}

// The number of the guest whose input the body has, or 0.
static int driver_of(const Session *session, KeelBody body) {
  KeelInput input;
  assert_ok(keel_server_get_input(session->server, body, &input));
  assert_true(input.byte_count || input.missing);
  return input.byte_count ? input.bytes[0] : 0;
}

TEST(a_client_controls_only_what_it_was_given_and_while_it_has_it) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelBody boat = place(session->world, cube(1), ZERO), walker = place(session->world, cube(1), vector(5, 0, 0));
  Guest *first = join(session, STORM), *second = join(session, STORM);
  first->before_step = second->before_step = press_own_number;
  assert_ok(keel_server_set_controller(session->server, walker, first->peer));
  run_session(session, 2 * RATE);
  assert_int_equal(driver_of(session, walker), 1);
  assert_int_equal(driver_of(session, boat), 0);
  KeelBody controlled[2];
  assert_int_equal(keel_client_get_controlled(first->client, controlled, 2), 1);
  assert_int_equal(controlled[0].value, copy_for(first, walker).value);
  assert_int_equal(keel_client_get_controlled(second->client, controlled, 2), 0);

  assert_ok(keel_server_set_controller(session->server, walker, second->peer));
  assert_ok(keel_server_set_controller(session->server, boat, second->peer));
  assert_int_not_equal(driver_of(session, walker), 1);
  run_session(session, 2 * RATE);
  assert_true(driver_of(session, walker) == 2 && driver_of(session, boat) == 2);
  assert_true(first->events[KEEL_COPY_GRANTED] == 1 && first->events[KEEL_COPY_REVOKED] == 1);
  assert_int_equal(second->events[KEEL_COPY_GRANTED], 2);

  // The body that takes its row is no one's.
  assert_ok(keel_body_destroy(session->world, walker));
  KeelBody crate = place(session->world, cube(1), vector(9, 0, 0));
  assert_int_equal(driver_of(session, crate), 0);
  run_session(session, 2 * RATE);
  assert_int_equal(driver_of(session, crate), 0);
  assert_int_equal(keel_client_get_controlled(second->client, controlled, 2), 1);
  assert_ok(keel_server_remove_peer(session->server, second->peer));
  KeelPeer controller;
  assert_ok(keel_server_get_controller(session->server, boat, &controller));
  assert_int_equal(controller.value, 0);
  close_session(session);
}

TEST(a_body_that_is_given_and_destroyed_between_two_sends_leaves_no_trace) {
  for (int limited = 0; limited < 2; limited++) {
    Session *session = open_session(make_weightless_world(), NULL);
    KeelBody kept = place(session->world, cube(1), ZERO), own;
    Guest *guest = join(session, CALM);
    KeelViewpoint viewpoint = keel_viewpoint();
    assert_ok(keel_server_set_viewpoint(session->server, guest->peer, limited ? &viewpoint : NULL));
    KeelBody fleeting = place(session->world, cube(1), vector(5, 0, 0));
    assert_ok(keel_server_set_controller(session->server, fleeting, guest->peer));
    assert_ok(keel_server_set_controller(session->server, kept, guest->peer));
    assert_ok(keel_body_destroy(session->world, fleeting));
    run_session(session, RATE / 2);
    assert_int_equal(keel_client_get_controlled(guest->client, &own, 1), 1);
    assert_int_equal(own.value, copy_for(guest, kept).value);
    close_session(session);
  }
}

TEST(a_missing_input_repeats_the_last_for_a_while_and_then_lets_go) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelBody boat = place(session->world, cube(1), ZERO);
  Guest *guest = join(session, CALM);
  guest->before_step = press_own_number;
  assert_ok(keel_server_set_controller(session->server, boat, guest->peer));
  run_session(session, RATE);
  guest->up.weather.loss = 1;
  run_session(session, RATE / 2);
  assert_int_equal(driver_of(session, boat), 1);
  run_session(session, RATE);
  assert_int_equal(driver_of(session, boat), 0);
  close_session(session);
}
