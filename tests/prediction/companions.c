// What is predicted along with a controlled body, and what is only carried by it.
#include "fields/stage.h"
#include "match.h"

static KeelBody boat, other;

static void build_harbour(KeelWorld *world, KeelBody *bodies) { other = build_quay(world, bodies), boat = bodies[0]; }

static int leap_at;

static Input pace_and_leap(const KeelWorld *world, KeelBody body, int tick) {
  return pace_deck(world, body, boat, tick, leap_at);
}

TEST(a_boat_is_in_the_time_of_whoever_walks_on_it_whenever_they_jump) {
  for (int round = 0; round < 6; round++) {
    describe_case("round %d", round);
    leap_at = 8 * RATE + 15 * round;
    Match *match = start_match(NULL, build_harbour, steer_by_quay, pace_and_leap);
    match->dice = (Dice){(uint64_t)round};
    Player *pilot = &match->players[0], *walker = &match->players[1];
    play(match, leap_at - 20);
    assert_int_equal(character_state_of(match->server, walker->body).ground.value, boat.value);
    assert_at_least(velocity_of(match->server, boat).z, 4);
    assert_holds(identity_of(walker->world, boat).predicted);
    play(match, 5 * RATE);
    assert_int_equal(character_state_of(match->server, walker->body).ground.value, other.value);
    assert_holds(!identity_of(walker->world, boat).predicted);
    for (Player *player = pilot; player <= walker; player++)
      assert_at_most(fmax(player->worst, player->worst_companion), 0.1);
    assert_at_least(walker->worst, 1e-3); // it could not know what the pilot would do
    assert_vector_near(position_of(walker->world, walker->body), position_of(match->server, walker->body), 2e-3);
    end_match(match);
  }
}

TEST(the_pilot_sees_the_walker_move_smoothly_and_keep_to_the_deck) {
  leap_at = 8 * RATE;
  Match *match = start_match(NULL, build_harbour, steer_by_quay, pace_and_leap);
  KeelWorld *world = match->players[0].world;
  KeelBody walker = match->players[1].body;
  Vector trail[REMEMBERED], last = ZERO;
  for (int tick = 0; tick < leap_at + 4 * RATE; tick++) {
    describe_case("tick %d", tick);
    play(match, 1);
    trail[tick % REMEMBERED] = drawn_aboard(match->server, walker, boat);
    if (tick > RATE && tick < leap_at)
      assert_vector_near(drawn_aboard(world, walker, boat), trail[(tick - 12) % REMEMBERED], 0.01);
    // It goes at 8 m/s on the boat and 4 m/s over that, and loses the boat's lead of 2.5 m in sevenths.
    if (tick) assert_at_most(distance(drawn(world, walker, 1).position, last), 12 * DT + 2.5 / 7);
    last = drawn(world, walker, 1).position;
  }
  assert_vector_near(last, position_of(match->server, walker), 1e-3);
  end_match(match);
}

enum { CRATES = 30 };
static KeelBody crates[CRATES];

static void build_lighter(KeelWorld *world, KeelBody *bodies) {
  pour(world, swell(20, 0.15));
  bodies[0] = boat = make_motor_boat(world, vector(2, 0.45, 0));
  for (int i = 0; i < CRATES; i++) {
    crates[i] = place(world, box(0.6, 0.3, 0.6), vector(1.2 + 0.8 * (i % 3), 1.35, 0.8 * floor(i / 3.0) - 3.6));
    assert_ok(keel_body_set_mass(world, crates[i], 30));
  }
}

TEST(loose_cargo_stays_on_deck_even_where_there_is_no_room_to_predict_it) {
  Match *match = start_match(NULL, build_lighter, steer_by_quay, NULL);
  Player *player = match->players;
  play(match, 2 * RATE);
  reset_score(player);
  play(match, 4 * RATE);
  assert_at_least(velocity_of(match->server, boat).z, 4);
  assert_between(prediction_of(player->world).bodies, 2, (double)CRATES / 2);
  for (int i = 0; i < CRATES; i++)
    assert_vector_near(drawn_aboard(player->world, crates[i], boat), drawn_aboard(match->server, crates[i], boat),
                       0.02);
  assert_at_most(player->worst, 0.03);
  end_match(match);
}

static void build_warehouse(KeelWorld *world, KeelBody *bodies) {
  make_ground(world);
  bodies[0] = make_walker(world, ROOT_SPACE, ZERO);
  for (int i = 0; i < 200; i++) {
    KeelBody crate = place(world, cube(0.6), vector(i % 10 * 1.3 - 5.2, 0.3, 3 + floor(i / 10.0) * 1.5));
    assert_ok(keel_body_set_mass(world, crate, 15));
    if (i == 4) other = crate;
  }
}

TEST(what_it_walks_into_is_predicted_with_it) {
  Match *match = start_match(NULL, build_warehouse, walk_on, NULL);
  Player *player = match->players;
  play(match, 6 * RATE);
  assert_at_least(distance(position_of(match->server, other), vector(0, 0.3, 3)), 0.3);
  assert_at_most(player->worst, 0.02);
  assert_at_most(prediction_of(player->world).bodies, 25);
  end_match(match);
}
