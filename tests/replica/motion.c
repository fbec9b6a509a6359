// How truly and smoothly a client shows motion.
#include "support/build.h"
#include "support/measure.h"
#include "support/session.h"

static void scatter(KeelWorld *world, Dice *dice, KeelFrame frame, int count) {
  for (int i = 0; i < count; i++) {
    KeelBodyDef def = keel_body_def();
    def.frame = frame;
    def.position = vector(2.0 * (i % 3) - 2, 1.5 + 0.1 * i, 1.2 * i - 6);
    def.rotation = roll_rotation(dice);
    def.velocity = roll_vector(dice, 2);
    def.drag = def.angular_drag = 2;
    roll_body(world, dice, &def);
  }
}

TEST(in_a_storm_a_client_ends_within_2_mm_of_all_that_rests) {
  for (uint64_t seed = 0; seed < 4; seed++) {
    describe_case("seed %d", (int)seed);
    Dice dice = {seed};
    KeelWorld *world = seed % 2 ? make_sleepless_world() : make_world();
    make_ground(world);
    Ship ship = make_ship(world, vector(0, 50, 0), ZERO);
    scatter(world, &dice, ROOT_SPACE, 10);
    scatter(world, &dice, ship.hold, 10);
    Session *session = open_session(world, NULL);
    session->seed = seed;
    Guest *early = add_guest(session, STORM, NULL);
    run_session(session, RATE);
    Guest *late = add_guest(session, STORM, NULL);
    run_session(session, 14 * RATE);
    assert_at_most(worst_mismatch(early), 0.002);
    assert_at_most(worst_mismatch(late), 0.002);
    close_session(session);
  }
}

typedef struct Voyage {
  Ship ship;
  KeelBody crate, puck;
  double worst_crate, worst_puck, worst_pace, last_view;
  Vector last_ship;
} Voyage;

static void weave(Session *session) {
  const Voyage *voyage = session->context;
  double swing = cos(session->time);
  assert_ok(keel_body_add_torque(session->world, voyage->ship.body, vec3(0, 0.02 * swing, 0), KEEL_ACCELERATION));
  assert_ok(keel_body_add_force(session->world, voyage->ship.body, vec3(0, 0, swing), KEEL_ACCELERATION));
}

// As a game would draw it: from the poses in the root space, between ticks.
static void watch_deck(Guest *guest) {
  Voyage *voyage = guest->session->context;
  KeelBody bodies[] = {copy_for(guest, voyage->ship.body), copy_for(guest, voyage->crate),
                       copy_for(guest, voyage->puck)};
  KeelPose poses[3];
  for (int i = 0; i <= 4; i++) {
    assert_ok(keel_bodies_get_world_poses(guest->world, bodies, 3, (float)i / 4, poses));
    Vector crate = unrotate(poses[0].rotation, subtract(poses[1].position, poses[0].position));
    Vector puck = unrotate(poses[0].rotation, subtract(poses[2].position, poses[0].position));
    voyage->worst_crate = fmax(voyage->worst_crate, distance(crate, vector(2, 0.5, 3)));
    voyage->worst_puck = fmax(voyage->worst_puck, fabs(puck.y - 0.25));
  }
  double view = time_of(guest).view_tick;
  if (voyage->last_view > 0) {
    assert_near(view, voyage->last_view + 1, 0);
    voyage->worst_pace = fmax(voyage->worst_pace, fabs(distance(poses[0].position, voyage->last_ship) * RATE - 1000));
  }
  voyage->last_view = view;
  voyage->last_ship = poses[0].position;
}

TEST(cargo_never_jitters_against_the_deck_of_a_ship_at_1_km_a_second) {
  KeelWorld *world = make_world();
  Voyage voyage = {.ship = make_ship(world, vector(3e6, 0, 0), vector(0, 0, 1000))};
  voyage.crate = place_in(world, voyage.ship.hold, cube(1), vector(2, 0.5, 3));
  voyage.puck = place_in(world, voyage.ship.hold, ball(0.25), vector(-2, 0.25, 0));
  Session *session = open_session(world, NULL);
  session->context = &voyage;
  session->before_step = weave;
  Guest *guest = join(session, STORM);
  guest->after_step = watch_deck;
  run_session(session, 20 * RATE);
  assert_at_most(voyage.worst_crate, 0.002);
  assert_at_most(voyage.worst_puck, 0.002);
  // The thrust itself adds up to 1 m/s either way.
  assert_at_most(voyage.worst_pace, 2);
  close_session(session);
}

enum { SLIDE = 4 * RATE };

static void thrust_and_record(Session *session) {
  Vector *past = session->context;
  KeelBody ship = keel_world_find_body(session->world, 1), crate = keel_world_find_body(session->world, 2);
  uint64_t steps = keel_world_step_count(session->world);
  past[steps] = position_of(session->world, crate);
  if (steps >= RATE && steps < 5 * RATE / 2)
    assert_ok(keel_body_add_force(session->world, ship, vec3(2, 0, 8), KEEL_ACCELERATION));
}

static void expect_recorded_place(Guest *guest) {
  const Vector *past = guest->session->context;
  Vector shown = position_of(guest->world, keel_world_find_body(guest->world, 2));
  Vector real = past[(size_t)time_of(guest).view_tick];
  assert_near(shown.y, real.y, 0.002);
  assert_vector_near(shown, real, 0.005);
}

TEST(a_lone_crate_that_slides_and_stops_is_shown_within_5_mm) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 1000));
  KeelBody crate = place_in(world, ship.hold, cube(0.77), vector(1, 0.385, 6));
  Session *session = open_session(world, NULL);
  Vector past[SLIDE + RATE];
  session->context = past;
  session->before_step = thrust_and_record;
  join(session, (Weather){.delay = 0.1, .jitter = 0.02})->after_step = expect_recorded_place;
  run_session(session, SLIDE);
  assert_at_most(position_of(world, crate).z, 4);
  close_session(session);
}

typedef struct Flight {
  KeelBody ship, ball;
  int crossings;
  uint64_t frame;
  double worst;
} Flight;

// The ball goes straight through the ship's frame, at 10 m/s beside the ship's 1,000.
static void watch_flight(Guest *guest) {
  Flight *flight = guest->session->context;
  KeelBody ball = copy_for(guest, flight->ball);
  double time = time_of(guest).view_tick * DT;
  Vector expected = vector(10 * time - 20, 0, 1000 * time);
  flight->worst = fmax(flight->worst, distance(world_state_of(guest->world, ball).position, expected));
  flight->crossings += def_of(guest->world, ball).frame.value != flight->frame;
  flight->frame = def_of(guest->world, ball).frame.value;
}

TEST(a_body_keeps_to_its_path_as_it_crosses_into_a_fast_frame_and_out) {
  for (uint64_t seed = 0; seed < 4; seed++) {
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(ZERO);
    def.velocity = vector(0, 0, 1000);
    def.rotation = turn(vector(1, 2, 3), 1);
    Flight flight = {.ship = make_bare_body(world, &def)};
    KeelFrameDef frame = keel_frame_def();
    frame.size = vec3(8, 8, 8);
    frame.gravity = vec3(0, 0, 0);
    assert_true(keel_frame_create(world, flight.ship, &frame).value);
    def = free_body_def(vector(-20, 0, 0));
    def.velocity = vector(10, 0, 1000);
    flight.ball = make_body(world, &def, ball(0.3));
    Session *session = open_session(world, NULL);
    session->context = &flight;
    session->seed = seed;
    join(session, STORM)->after_step = watch_flight;
    run_session(session, 4 * RATE);
    assert_int_equal(flight.crossings, 2);
    assert_at_most(flight.worst, 0.01);
    close_session(session);
  }
}

static void expect_either_place(Guest *guest) {
  const KeelBody *bodies = guest->session->context;
  for (int i = 0; i < 3; i++) {
    double x = position_of(guest->world, copy_for(guest, bodies[i])).x;
    assert_at_most(fmin(fabs(x), fabs(x - 50)), 0.002);
  }
}

TEST(a_teleport_is_shown_as_one_for_every_type_of_body) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelBody bodies[3];
  for (int i = 0; i < 3; i++) bodies[i] = place_as(session->world, (KeelBodyType)i, cube(1), vector(0, 5.0 * i, 0));
  session->context = bodies;
  Guest *guest = join(session, STORM);
  guest->after_step = expect_either_place;
  for (int trip = 1; trip <= 4; trip++) {
    run_session(session, RATE + 1);
    for (int i = 0; i < 3; i++)
      assert_ok(
          keel_body_teleport(session->world, bodies[i], vector(50.0 * (trip % 2), 5.0 * i, 0), turn(AXIS_Y, trip)));
    run_session(session, 2 * RATE);
    assert_at_most(worst_mismatch(guest), 0.002);
  }
  close_session(session);
}

TEST(extremes_of_place_speed_spin_and_rate_arrive_whole) {
  const double rates[] = {10, 60, 1000};
  for (size_t i = 0; i < COUNT(rates); i++) {
    KeelWorldDef world_def = test_world_def();
    world_def.rate = rates[i];
    world_def.gravity = vec3(0, 0, 0);
    Session *session = open_session(make_world_from(&world_def), NULL);
    KeelBodyDef def = free_body_def(vector(1e11, -1e11, 1e11));
    def.velocity = vector(1e5, 0, -3);
    KeelBody far = make_body(session->world, &def, ball(1));
    def = free_body_def(ZERO);
    def.angular_velocity = vec3(0, 300, 0);
    KeelBody top = make_body(session->world, &def, ball(0.01));
    Guest *guest = join(session, (Weather){.delay = 0.03});
    run_session(session, (int)rates[i]);
    assert_ok(keel_world_get_def(guest->world, &world_def));
    assert_near(world_def.rate, rates[i], 0);
    Vector expected = add(vector(1e11, -1e11, 1e11), scale(vector(1e5, 0, -3), time_of(guest).view_tick / rates[i]));
    assert_vector_near(position_of(guest->world, copy_for(guest, far)), expected, 0.02);
    assert_vector_near(velocity_of(guest->world, copy_for(guest, far)), vector(1e5, 0, -3), 0.01);
    assert_vector_near(spin_of(guest->world, copy_for(guest, top)), vector(0, 300, 0), 0.2);
    close_session(session);
  }
}

TEST(a_centre_of_mass_that_moves_leaves_the_body_where_it_is) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelBody body = place(session->world, cube(1), vector(1, 2, 3));
  KeelBody weight = place_as(session->world, KEEL_KINEMATIC, ball(0.1), vector(1, 4, 3));
  assert_ok(keel_body_set_velocity(session->world, weight, vector(1, 0, 0)));
  Guest *guest = join(session, STORM);
  assert_ok(keel_body_center_on_body(session->world, body, weight, true));
  for (int tick = 0; tick < 3 * RATE; tick++) {
    run_session(session, 1);
    assert_vector_near(position_of(guest->world, copy_for(guest, body)), vector(1, 2, 3), 0.01);
  }
  close_session(session);
}
