// Replays: what they see, what they leave alone, and how their corrections are shown.
#include "fields/stage.h"
#include "match.h"

static KeelBody ship, other, sensor;

// A crate slides past the walker at 20 m/s, and another falls far away.
static void build_corridor(KeelWorld *world, KeelBody *bodies) {
  make_ground(world);
  bodies[0] = make_walker(world, ROOT_SPACE, ZERO);
  other = place(world, cube(1), vector(-30, 0.5, 1.2));
  set_surface(world, other, 0, 0);
  assert_ok(keel_body_set_velocity(world, other, vector(20, 0, 0)));
  ship = place(world, cube(1), vector(0, 500, 100));
}

// Sideways, so that the tick of each event is as it was predicted.
static void jostle(Match *match) {
  if (match->tick % 3) return;
  KeelBodyState state = state_of(match->server, match->players->body);
  state.position.x += match->tick % 2 ? 0.01 : -0.01;
  assert_ok(keel_body_teleport(match->server, match->players->body, state.position, state.rotation));
}

static Vector seen[REMEMBERED], far_off;
static int ticks_seen_again;

static Input look(const KeelWorld *world, KeelBody body, int tick) {
  (void)body;
  seen[tick % REMEMBERED] = position_of(world, other);
  return (Input){0};
}

static void look_again(Player *player) {
  Vector then = seen[keel_world_step_count(player->world) % REMEMBERED];
  assert_vector_near(position_of(player->world, ship), far_off, 0);
  if (keel_world_step_count(player->world) < RATE || fabs(then.x) > 1) return;
  ticks_seen_again++;
  assert_vector_near(position_of(player->world, other), then, 1e-9);
  KeelHit hit;
  assert_ok(keel_world_cast_ray(player->world, (KeelRay){{then.x, 3, 1.2}, {0, -3, 0}}, NULL, &hit));
  assert_int_equal(hit.body.value, other.value);
}

TEST(a_replay_sees_near_copies_where_they_were_and_steps_nothing_else) {
  Match *match = start_match(NULL, build_corridor, look, NULL);
  match->direct = jostle, match->in_replay = look_again, match->budget = 130; // which has room for the walker alone
  KeelWorld *world = match->players->world;
  KeelBody own = place(world, cube(1), vector(0, 500, -100));
  for (int tick = 1; tick <= 3 * RATE; tick++) {
    far_off = position_of(world, ship);
    play(match, 1);
    assert_close(velocity_of(world, own).y, -GRAVITY * tick * DT, 1e-5);
    assert_holds(!identity_of(world, other).predicted);
  }
  assert_at_least(ticks_seen_again, 10);
  assert_near(position_of(world, other).x, position_of(match->server, other).x - 20 * 12 * DT, 1e-3);
  end_match(match);
}

static void build_gate(KeelWorld *world, KeelBody *bodies) {
  KeelShapeDef watched = keel_shape_def();
  watched.report_contacts = true;
  KeelBodyDef fixed = keel_body_def();
  fixed.type = KEEL_STATIC, fixed.position.y = -0.5;
  attach(world, make_bare_body(world, &fixed), box(100, 1, 100), &watched);
  fixed.position = vector(0, 1, 3), watched.sensor = true;
  attach(world, sensor = make_bare_body(world, &fixed), box(10, 1, 0.5), &watched);
  fixed.position = vector(0, 1, 6);
  KeelFrameDef booth = keel_frame_def();
  booth.size = vec3(10, 3, 1.5);
  keel_frame_create(world, make_bare_body(world, &fixed), &booth);
  pour(world, pool(vector(0, 0, 9), vector(10, 0.4, 1)));
  bodies[0] = make_walker(world, ROOT_SPACE, ZERO);
}

typedef struct Tally {
  size_t touches, sensings, crossings, dips, sleeps;
} Tally;

static void count_events(const KeelWorld *world, Tally *tally) {
  size_t count;
  keel_world_touch_events(world, &count), tally->touches += count;
  keel_world_sensor_events(world, &count), tally->sensings += count;
  keel_world_cross_events(world, &count), tally->crossings += count;
  keel_world_fluid_events(world, &count), tally->dips += count;
}

static void expect_no_events(Player *player) {
  Tally tally = {0};
  count_events(player->world, &tally);
  assert_int_equal(tally.touches + tally.sensings + tally.crossings + tally.dips, 0);
}

TEST(no_event_is_repeated_however_often_its_tick_is) {
  Match *match = start_match(NULL, build_gate, walk_on, NULL);
  match->direct = jostle, match->in_replay = expect_no_events;
  Tally tally = {0};
  for (int tick = 0; tick < 7 * RATE; tick++) {
    play(match, 1);
    count_events(match->players->world, &tally);
  }
  assert_at_least((double)prediction_of(match->players->world).replays, 50);
  assert_int_equal(tally.touches, 1);
  assert_int_equal(tally.sensings, 2);
  assert_int_equal(tally.crossings, 2);
  assert_int_equal(tally.dips, 2);
  end_match(match);
}

static double leap;

static void displace(Match *match) {
  if (match->tick != 2 * RATE) return;
  assert_ok(keel_body_teleport(match->server, ship, vector(leap, 0, 0), turn(AXIS_Y, 0.1)));
}

static void build_dock(KeelWorld *world, KeelBody *bodies) {
  Ship made = make_ship(world, ZERO, ZERO);
  bodies[0] = ship = made.body;
  other = place_in(world, made.hold, cube(1), vector(0, 0.5, 5));
}

TEST(a_correction_is_drawn_smoothly_with_the_cargo_aboard_unless_it_is_very_long) {
  for (int far = 0; far < 2; far++) {
    leap = far ? 10 : 1;
    Match *match = start_match(NULL, build_dock, idle, NULL);
    match->direct = displace;
    KeelWorld *world = match->players->world;
    while (match->players->worst < 0.5) play(match, 1);
    assert_near(match->players->worst, leap, 0.01);
    assert_near(position_of(world, ship).x, leap, 1e-6);
    double before = far ? leap : 0;
    for (int step = 1; step <= RATE; step++, play(match, 1)) {
      KeelPose hull = drawn(world, ship, 1);
      assert_near(drawn(world, ship, 0).position.x, before, 2e-4);
      assert_near(hull.position.x, far ? leap : 1 - pow(1 + DT / 0.1, -step), 2e-4);
      assert_vector_near(drawn_aboard(world, other, ship), position_of(world, other), 1e-5);
      before = hull.position.x;
    }
    end_match(match);
  }
}

static void build_shuttle(KeelWorld *world, KeelBody *bodies) {
  Ship made = make_ship(world, ZERO, vector(0, 0, 300));
  ship = made.body;
  bodies[0] = make_walker(world, made.hold, ZERO);
  other = place_in(world, made.hold, box(1, 0.2, 1), vector(2, 0.1, 0));
  assert_ok(keel_body_set_mass(world, other, 500));
}

static void burn(Match *match) {
  assert_ok(keel_body_add_relative_force(match->server, ship, vec3(0, 0, 3), KEEL_ACCELERATION));
  assert_ok(keel_body_add_relative_torque(match->server, ship, vec3(0, 0.02, 0), KEEL_ACCELERATION));
}

static Input hop(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.jump = tick % RATE == 0 ? 3 : 0};
}

TEST(a_carrier_keeps_the_thrust_that_only_the_server_gives_it) {
  Match *match = start_match(NULL, build_shuttle, hop, NULL);
  match->direct = burn;
  Player *player = match->players;
  play(match, RATE);
  reset_score(player);
  play(match, 3 * RATE);
  assert_near(applied_inertia_of(player->world, player->body).z, -3, 0.1);
  assert_at_most(fmax(player->worst, player->worst_companion), 2e-3);
  end_match(match);
}

static Input sit_and_rise(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.seat = tick / 50 % 2 ? other : (KeelBody){0}};
}

static void stagger(Match *match) {
  assert_ok(keel_body_add_force(match->server, ship, vec3(match->tick % 6 ? 0 : 0.02, 0, 0), KEEL_VELOCITY_CHANGE));
}

static void check_seat(Player *player) {
  uint64_t step = keel_world_step_count(player->world);
  assert_int_equal(character_state_of(player->world, player->body).seat.value,
                   step && (step - 1) / 50 % 2 ? other.value : 0);
}

TEST(taking_and_leaving_a_seat_are_rewound) {
  Match *match = start_match(NULL, build_shuttle, sit_and_rise, NULL);
  match->direct = stagger, match->in_replay = check_seat;
  play(match, 5 * RATE);
  assert_at_least((double)prediction_of(match->players->world).replays, 30);
  assert_at_most(match->players->worst, 0.01);
  assert_at_most((double)keel_world_get_joints(match->players->world, NULL, 0), 1);
  end_match(match);
}

TEST(when_the_server_falls_silent_or_takes_a_body_back_it_is_a_copy_again) {
  Match *match = start_match(NULL, build_shuttle, idle, NULL);
  KeelWorld *world = match->players->world;
  play(match, RATE);
  assert_holds(identity_of(world, ship).predicted);
  assert_at_least(position_of(world, ship).z - position_of(match->server, ship).z, 30);
  match->loss = 1;
  double last = drawn(world, ship, 1).position.z;
  for (int tick = 0; tick < KEEL_MAX_REPLAY + RATE; tick++) {
    play(match, 1);
    // It falls 19 ticks behind, which is 95 m, and the first step shows a seventh of that.
    assert_between(drawn(world, ship, 1).position.z - last, 5 - 95 / 7.0 - 0.01, 5.01);
    last = drawn(world, ship, 1).position.z;
  }
  assert_int_equal(prediction_of(world).bodies, 0);
  assert_at_most(position_of(world, ship).z - position_of(match->server, ship).z, -30);

  match->loss = 0;
  play(match, RATE);
  assert_holds(identity_of(world, match->players->body).predicted);
  size_t size;
  const uint8_t *nothing = keel_world_pack_prediction(match->server, NULL, 0, BUDGET, &size);
  assert_ok(keel_world_confirm(world, nothing, size));
  assert_holds(!keel_world_replay(world, &(KeelReplay){0}));
  assert_holds(!identity_of(world, match->players->body).predicted);
  end_match(match);
}

static void build_lawn(KeelWorld *world, KeelBody *bodies) {
  make_ground(world);
  bodies[0] = make_walker(world, ROOT_SPACE, ZERO);
}

TEST(a_clients_own_debris_is_kicked_once_and_not_by_replays) {
  Match *match = start_match(NULL, build_lawn, walk_on, NULL);
  match->direct = jostle;
  KeelWorld *world = match->players->world;
  KeelBody can = place(world, cube(0.5), vector(0, 0.25, 2));
  assert_ok(keel_body_set_mass(world, can, 0.1f));
  for (int tick = 0; tick < 4 * RATE; tick++) {
    Vector before = position_of(world, can);
    play(match, 1);
    assert_at_most(distance(before, position_of(world, can)), 4 * DT);
    assert_holds(def_of(world, can).active);
  }
  assert_at_least(distance(position_of(world, can), vector(0, 0.25, 2)), 0.5);
  assert_at_most(match->players->worst, 0.03);
  end_match(match);
}
