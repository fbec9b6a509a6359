// Which bodies a client with a viewpoint has.
#include "support/build.h"
#include "support/measure.h"
#include "support/session.h"

static bool has(const Guest *guest, KeelBody body) { return copy_for(guest, body).value; }

static KeelViewpoint view_from(KeelBody body, Vector position, float range, float inside_range) {
  return (KeelViewpoint){body, position, range, inside_range};
}

enum { POSTS = 200 };

TEST(a_client_has_what_is_within_its_range_as_it_travels) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelBody posts[POSTS], traveller = place_as(session->world, KEEL_KINEMATIC, ball(1), vector(0, 20, 0));
  for (int i = 0; i < POSTS; i++) posts[i] = place_as(session->world, KEEL_STATIC, cube(1), vector(50.0 * i, 0, 0));
  KeelBody plain = place_as(session->world, KEEL_STATIC, box(4000, 1, 10), vector(1900, -5, 0));
  assert_ok(keel_body_set_velocity(session->world, traveller, vector(300, 0, 0)));
  Guest *guest = add_guest(session, (Weather){.delay = 0.1}, NULL);
  KeelViewpoint viewpoint = view_from(traveller, ZERO, 200, 0);
  assert_ok(keel_server_set_viewpoint(session->server, guest->peer, &viewpoint));
  run_until_phase(guest, KEEL_PHASE_PLAYING, 1);
  for (int tick = 0; tick < 5 * RATE; tick++) {
    run_session(session, 1);
    double x = position_of(guest->world, copy_for(guest, traveller)).x;
    assert_true(has(guest, plain));
    for (int i = 0; i < POSTS; i++) {
      describe_case("post %d from %g m", i, x);
      // It looks ahead by 0.6 s, and lets go at a tenth beyond its range, at the next survey.
      if (fabs(50.0 * i - x) < 195) assert_holds(has(guest, posts[i]));
      if (50.0 * i - x > 220 + 0.6 * 300 || x - 50.0 * i > 221 + 0.25 * 300) assert_holds(!has(guest, posts[i]));
    }
  }
  assert_int_equal(guest->events[KEEL_COPY_MADE] - guest->events[KEEL_COPY_REMOVED],
                   keel_world_get_bodies(guest->world, NULL, 0));
  assert_at_most(guest->events[KEEL_COPY_MADE], POSTS + 2);
  close_session(session);
}

TEST(the_contents_of_a_frame_are_seen_from_within_or_from_near) {
  KeelWorld *world = make_world();
  Ship own = make_ship(world, ZERO, vector(0, 0, 1000)),
       other = make_ship(world, vector(300, 0, 0), vector(0, 0, 1000));
  KeelBody eye = place_in(world, own.hold, cube(1), vector(0, 0.5, 0)),
           mate = place_in(world, own.hold, cube(1), vector(2, 0.5, 0));
  KeelBody cargo = place_in(world, other.hold, cube(1), vector(0, 0.5, 0));
  Session *session = open_session(world, NULL);
  Guest *guest = join(session, STORM);
  assert_true(has(guest, cargo));
  KeelViewpoint viewpoint = view_from(copy_for(guest, eye), ZERO, 1000, 50);
  assert_ok(keel_client_set_viewpoint(guest->client, &viewpoint));
  run_session(session, 2 * RATE);
  assert_true(has(guest, mate) && has(guest, other.body) && !has(guest, cargo));

  KeelBody hidden = place_in(world, other.hold, cube(1), vector(2, 0.5, 0)),
           seen = place_in(world, own.hold, cube(1), vector(-2, 0.5, 0));
  run_session(session, 2 * RATE);
  assert_true(has(guest, seen) && !has(guest, hidden));

  // What it controls comes wherever it is, and brings its carrier.
  viewpoint.range = 20;
  assert_ok(keel_client_set_viewpoint(guest->client, &viewpoint));
  run_session(session, 2 * RATE);
  assert_false(has(guest, other.body));
  assert_ok(keel_server_set_controller(session->server, cargo, guest->peer));
  run_session(session, 2 * RATE);
  assert_true(has(guest, other.body) && has(guest, cargo) && !has(guest, hidden));

  assert_ok(keel_client_set_viewpoint(guest->client, NULL));
  run_session(session, 2 * RATE);
  assert_vector_near(position_of(guest->world, copy_for(guest, hidden)), position_of(world, hidden), 0.002);
  close_session(session);
}

TEST(the_server_has_the_last_word_on_what_a_client_sees) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelBody here = place(session->world, cube(1), ZERO), there = place(session->world, cube(1), vector(5000, 0, 0));
  Guest *guest = add_guest(session, CALM, NULL);
  KeelViewpoint imposed = view_from((KeelBody){0}, ZERO, 100, 0),
                asked = view_from((KeelBody){0}, vector(5000, 0, 0), 100, 0);
  assert_ok(keel_server_set_viewpoint(session->server, guest->peer, &imposed));
  assert_ok(keel_client_set_viewpoint(guest->client, &asked));
  run_session(session, RATE);
  assert_true(has(guest, here) && !has(guest, there) && guest->events[KEEL_COPY_MADE] == 1);
  assert_ok(keel_server_set_viewpoint(session->server, guest->peer, NULL));
  run_session(session, RATE);
  assert_true(!has(guest, here) && has(guest, there));
  close_session(session);
}

TEST(a_body_that_changed_out_of_sight_comes_back_as_it_is) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelWorld *world = session->world;
  KeelBody body = place(world, cube(1), ZERO);
  Guest *guest = add_guest(session, STORM, NULL);
  KeelViewpoint viewpoint = view_from((KeelBody){0}, ZERO, 100, 0);
  assert_ok(keel_server_set_viewpoint(session->server, guest->peer, &viewpoint));
  for (int trip = 1; trip < 4; trip++) {
    assert_ok(keel_body_teleport(world, body, vector(900, 0, 0), IDENTITY));
    run_session(session, 2 * RATE);
    assert_false(has(guest, body));
    attach_at(world, body, ball(0.2), vector(0, trip, 0));
    assert_ok(keel_body_teleport(world, body, vector(trip, 0, 0), turn(AXIS_Z, trip)));
    run_session(session, 2 * RATE);
    assert_int_equal(parts_of(guest->world, copy_for(guest, body)).count, 1 + trip);
    assert_at_most(worst_mismatch(guest), 0.002);
  }
  close_session(session);
}
