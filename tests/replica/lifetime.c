// Joining, goodbyes and silence.
#include "support/build.h"
#include "support/measure.h"
#include "support/session.h"

#include <stdio.h>

static Session *open_busy_world(int count) {
  KeelWorld *world = make_world();
  Dice dice = {7};
  Ship ship = make_ship(world, vector(0, 500, 0), vector(600, 0, 800));
  assert_ok(keel_body_set_angular_velocity(world, ship.body, vec3(0.1, 0.3, 0)));
  place_in(world, ship.hold, ball(0.5), vector(1, 3, 2));
  make_ground(world);
  Session *session = open_session(world, NULL);
  for (int i = 0; i < count; i++) {
    KeelBodyDef def = free_body_def(vector(3.0 * (i % 100) - 150, 2 + i % 23, 0.03 * i - 150));
    def.rotation = roll_rotation(&dice);
    char name[32];
    (void)snprintf(name, sizeof name, "crate %d", i);
    assert_ok(keel_server_set_label(session->server, make_body(world, &def, cube(1)), name));
  }
  return session;
}

TEST(a_late_joiner_has_a_large_world_within_two_seconds_of_storm) {
  Session *session = open_busy_world(3000);
  run_session(session, 5);
  Guest *guest = add_guest(session, STORM, NULL);
  run_until_phase(guest, KEEL_PHASE_PLAYING, 2);
  assert_int_equal(keel_world_get_bodies(guest->world, NULL, 0), 3003);
  assert_int_equal(guest->events[KEEL_COPY_MADE], 3003);
  close_session(session);
}

static void expect_view_to_rise(Guest *guest) {
  double *last = guest->context, view = time_of(guest).view_tick;
  assert_at_least(view, *last);
  if (traffic_of(guest).phase != KEEL_PHASE_ENDED)
    assert_holds(view < (double)keel_world_step_count(guest->session->world));
  *last = view;
}

static void expect_next_view(Guest *guest) {
  double *last = guest->context;
  assert_between(time_of(guest).view_tick - *last, 0, 1);
  *last = time_of(guest).view_tick;
}

TEST(a_goodbye_passes_over_no_tick) {
  Session *session = open_busy_world(0);
  Guest *guest = join(session, CALM);
  run_session(session, RATE);
  double view = time_of(guest).view_tick;
  guest->context = &view;
  guest->after_step = expect_next_view;
  session->paused = true;
  assert_ok(keel_server_say_goodbye(session->server, guest->peer));
  run_until_phase(guest, KEEL_PHASE_ENDED, 0.4);
  close_session(session);
}

TEST(a_goodbye_leaves_a_client_with_the_last_state_though_all_is_moving) {
  for (uint64_t seed = 0; seed < 6; seed++) {
    describe_case("seed %d", (int)seed);
    Session *session = open_busy_world(300);
    session->seed = seed;
    run_session(session, 20);
    Guest *guest = add_guest(session, seed < 2 ? CALM : STORM, NULL);
    double view = 0;
    guest->context = &view;
    if (seed < 2) guest->after_step = expect_view_to_rise;
    // Some hear of the goodbye before they have heard of anything else.
    run_session(session, seed % 2 ? 0 : RATE + (int)seed);
    session->paused = true;
    assert_ok(keel_server_say_goodbye(session->server, guest->peer));
    run_until_phase(guest, KEEL_PHASE_ENDED, 2.5);
    assert_near(time_of(guest).view_tick, (double)keel_world_step_count(session->world), 0);
    assert_int_equal(keel_world_step_count(guest->world), keel_world_step_count(session->world));
    assert_at_most(worst_mismatch(guest), 0.001);
    assert_false(keel_client_next_tick(guest->client, NULL));
    run_session(session, RATE / 2);
    assert_int_equal(peer_traffic_of(guest).phase, KEEL_PHASE_ENDED);
    close_session(session);
  }
}

// The packets that waited for it seem to have taken a long way, which puts its view far behind.
TEST(a_client_that_stalls_over_the_goodbye_ends_before_its_server_gives_up) {
  Session *session = open_busy_world(10);
  Guest *guest = join(session, CALM);
  guest->frozen = true;
  run_session(session, RATE);
  session->paused = true;
  assert_ok(keel_server_say_goodbye(session->server, guest->peer));
  run_session(session, RATE);
  guest->frozen = false;
  run_until_phase(guest, KEEL_PHASE_ENDED, 0.7);
  assert_near(time_of(guest).view_tick, (double)keel_world_step_count(session->world), 0);
  assert_at_most(worst_mismatch(guest), 0.001);
  close_session(session);
}

TEST(a_goodbye_does_not_repeat_what_a_late_joiner_was_given) {
  KeelWorld *world = make_world();
  make_ground(world);
  for (int row = 0; row < 20; row++)
    for (int column = 0; column < 25; column++) place(world, cube(1), vector(2.1 * column, 0.5, 2.3 * row));
  Session *session = open_session(world, NULL);
  run_session(session, 2 * RATE);
  Guest *guest = join(session, CALM);
  run_session(session, RATE);
  uint64_t before = peer_traffic_of(guest).bytes_sent;
  assert_ok(keel_server_say_goodbye(session->server, guest->peer));
  run_until_phase(guest, KEEL_PHASE_ENDED, 1);
  assert_at_most((double)(peer_traffic_of(guest).bytes_sent - before), 1000); // a second's worth at rest
  assert_at_most(worst_mismatch(guest), 0.001);
  close_session(session);
}

TEST(a_client_that_may_not_extrapolate_shows_only_ticks_that_were_taken) {
  Session *session = open_busy_world(0);
  Guest *guest = add_guest(session, STORM, NULL);
  KeelClientDef def = keel_client_def();
  keel_client_destroy(guest->client);
  def.extrapolation = -1;
  assert_null(keel_client_create(guest->world, &def));
  def.extrapolation = 0;
  guest->client = keel_client_create(guest->world, &def);
  double view = 0;
  guest->context = &view;
  guest->after_step = expect_view_to_rise;
  run_session(session, 5 * RATE);
  assert_at_least(view, 4 * RATE);
  // The server ends in an outage.
  guest->down.weather.loss = 1;
  session->paused = true;
  assert_ok(keel_server_say_goodbye(session->server, guest->peer));
  run_session(session, RATE);
  guest->down.weather = STORM;
  run_until_phase(guest, KEEL_PHASE_ENDED, 2);
  assert_near(view, 5 * RATE, 0);
  close_session(session);
}

TEST(one_client_can_be_sent_away_while_the_world_goes_on) {
  Session *session = open_busy_world(10);
  Guest *leaver = join(session, STORM), *stayer = join(session, STORM);
  assert_ok(keel_server_say_goodbye(session->server, leaver->peer));
  double last = (double)keel_world_step_count(session->world) + 1;
  run_until_phase(leaver, KEEL_PHASE_ENDED, 2);
  assert_near(time_of(leaver).view_tick, last, 0);
  assert_int_equal(traffic_of(stayer).phase, KEEL_PHASE_PLAYING);
  close_session(session);
}

TEST(a_clients_goodbye_reaches_the_server) {
  Session *session = open_busy_world(0);
  Guest *guest = join(session, STORM);
  keel_client_say_goodbye(guest->client);
  assert_int_equal(traffic_of(guest).phase, KEEL_PHASE_LEAVING);
  run_until_phase(guest, KEEL_PHASE_ENDED, 0.7);
  assert_int_equal(peer_traffic_of(guest).phase, KEEL_PHASE_ENDED);
  close_session(session);
}

TEST(both_ends_time_out_after_ten_silent_seconds_and_not_in_a_quiet_world) {
  Session *session = open_session(make_world(), NULL);
  Guest *guest = join(session, STORM);
  run_session(session, 30 * RATE);
  assert_true(traffic_of(guest).phase == KEEL_PHASE_PLAYING && peer_traffic_of(guest).phase == KEEL_PHASE_PLAYING);
  guest->up.weather.loss = guest->down.weather.loss = 1;
  assert_between(run_until_phase(guest, KEEL_PHASE_TIMED_OUT, 11), 9, 10.2);
  run_session(session, RATE);
  assert_int_equal(peer_traffic_of(guest).phase, KEEL_PHASE_TIMED_OUT);
  close_session(session);
}

TEST(a_client_catches_up_after_an_outage) {
  Session *session = open_session(make_world(), NULL);
  make_ground(session->world);
  KeelBody doomed = place(session->world, cube(1), vector(5, 9, 0));
  place(session->world, cube(1), vector(0, 9, 0));
  Guest *guest = join(session, STORM);
  guest->up.weather.loss = guest->down.weather.loss = 1;
  assert_ok(keel_body_destroy(session->world, doomed));
  place(session->world, cube(1), vector(-5, 9, 0));
  run_session(session, 6 * RATE);
  guest->up.weather = guest->down.weather = STORM;
  run_session(session, 3 * RATE);
  assert_at_most(worst_mismatch(guest), 0.002);
  assert_at_most((double)keel_world_step_count(session->world) - time_of(guest).view_tick, RATE / 2.0);
  close_session(session);
}

TEST(a_paused_server_is_shown_as_it_stands_and_so_are_its_edits) {
  Session *session = open_busy_world(20);
  Guest *guest = join(session, (Weather){.delay = 0.05});
  session->paused = true;
  run_session(session, RATE);
  KeelBody marker = place(session->world, cube(1), vector(0, 50, 0));
  run_session(session, RATE);
  assert_ok(keel_body_teleport(session->world, marker, vector(0, 51, 0), IDENTITY));
  run_session(session, 2 * RATE);
  assert_near(time_of(guest).view_tick, (double)keel_world_step_count(session->world), 0);
  assert_at_most(worst_mismatch(guest), 0.02);
  close_session(session);
}

TEST(serving_changes_no_hash_and_a_steady_tick_allocates_nothing) {
  Session *served = open_busy_world(50), *alone = open_busy_world(50);
  Guest *guest = join(served, CALM);
  run_session(served, 10 * RATE);
  run(alone->world, (int)keel_world_step_count(served->world));
  assert_int_equal(keel_world_hash(served->world), keel_world_hash(alone->world));
  uint64_t on_server = profile_of(served->world).allocations, on_client = profile_of(guest->world).allocations;
  run_session(served, 5 * RATE);
  assert_int_equal(profile_of(served->world).allocations, on_server);
  assert_int_equal(profile_of(guest->world).allocations, on_client);
  close_session(served);
  close_session(alone);
}
