// A prediction that has all the facts is right, whatever the body; and one replay mends one that had not.
#include "fields/stage.h"
#include "match.h"
#include "vehicles/cars.h"

enum { START = RATE };

static double wave(int tick, double period) { return tick < START ? 0 : sin(2 * PI * (tick - START) * DT / period); }

static Input roam(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.walk = vec3(2 * wave(tick, 3), 0, 3 * wave(tick, 5)),
                 .jump = tick > START && tick % 100 == 0 ? 4 : 0,
                 .crouch = tick % 200 > 170};
}

static Input drive(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.controls = {(float)(tick >= START && tick % 400 < 350), (float)(tick % 400 >= 370),
                              (float)(0.3 * wave(tick, 4)), 0}};
}

static Input fly(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.thrust = vec3(wave(tick, 3), 0, 4 * wave(tick, 7)), .twist = vec3(0, 0.2 * wave(tick, 5), 0)};
}

static Input shove(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.thrust = vec3(8 * wave(tick, 2), 0, 0)};
}

static Input stroll(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.walk = vec3(0, 0, 4 * wave(tick, 9))};
}

static void build_yard(KeelWorld *world, KeelBody *bodies) {
  make_ground(world);
  place_as(world, KEEL_STATIC, box(20, 0.5, 1), vector(0, 0, 3));
  bodies[0] = make_walker(world, ROOT_SPACE, ZERO);
}

static void build_road(KeelWorld *world, KeelBody *bodies) {
  make_ground(world);
  place_as(world, KEEL_STATIC, box(100, 0.1, 1), vector(0, 0, 20));
  Car car = usual_car();
  bodies[0] = build_car(world, &car);
}

static void build_convoy(KeelWorld *world, KeelBody *bodies) {
  build_road(world, bodies);
  Car trailer = car_of(600, 0.35, 1.8, 0.6, 1);
  trailer.body.position.z = -4, trailer.wheels[0].steer = trailer.wheels[1].steer = false;
  KeelJointDef hitch = keel_joint_def(KEEL_BALL_JOINT, build_car(world, &trailer), bodies[0]);
  assert_ok(keel_joint_def_place(world, &hitch, vector(0, 0.9, -2.2), vec3(0, 1, 0)));
  assert_holds(keel_joint_create(world, &hitch).value);
}

static void build_sea(KeelWorld *world, KeelBody *bodies) {
  pour(world, swell(25, 0.4));
  bodies[0] = make_motor_boat(world, vector(0, 0.5, 0));
}

static void build_lido(KeelWorld *world, KeelBody *bodies) {
  pour(world, swell(15, 0.2));
  bodies[0] = make_walker(world, ROOT_SPACE, vector(0, -1.3, 0));
}

static void build_floor(KeelWorld *world, KeelBody *bodies) {
  make_ground(world);
  bodies[0] = place(world, box(1, 0.3, 1), vector(0, 0.15, 0));
}

static Ship build_freighter(KeelWorld *world, bool physical) {
  Ship ship = make_ship(world, vector(1e6, 0, 0), vector(0, 0, 1000));
  for (int i = 0; i < 30; i++) place_in(world, ship.hold, cube(0.8), vector(i % 5 - 2, 0.4, floor(i / 5.0) - 3));
  KeelFrameDef def;
  assert_ok(keel_frame_get_def(world, ship.hold, &def));
  def.physical = physical;
  assert_ok(keel_frame_set_def(world, ship.hold, &def));
  return ship;
}

static void build_laden_ship(KeelWorld *world, KeelBody *bodies) { bodies[0] = build_freighter(world, false).body; }

// A hovering ferry whose hold is a physical frame, with cargo asleep in it.
static void build_ferry(KeelWorld *world, KeelBody *bodies) {
  make_ground(world);
  bodies[0] = place(world, box(8, 0.4, 16), vector(0, 0.2, 0));
  set_surface(world, bodies[0], 0.0, 0);
  KeelShapeDef deck = keel_shape_def();
  deck.position = vec3(0, 0.3, 0);
  attach(world, bodies[0], box(8, 0.2, 16), &deck);
  KeelFrameDef def = keel_frame_def();
  def.size = vec3(8, 4, 16), def.center.y = 2, def.physical = true;
  KeelFrame hold = keel_frame_create(world, bodies[0], &def);
  for (int i = 0; i < 3; i++) place_in(world, hold, cube(2), vector(2, 1.4, 4 * i - 4));
}

static Input nudge(const KeelWorld *world, KeelBody body, int tick) {
  (void)world, (void)body;
  return (Input){.thrust = vec3(0, 0, tick > 3 * RATE && tick < 7 * RATE)};
}

// It is under way and turning, with no one at the helm.
static void build_cabin(KeelWorld *world, KeelBody *bodies) {
  Ship ship = make_ship(world, vector(1e6, 0, 0), vector(0, 0, 1000));
  assert_ok(keel_body_set_angular_velocity(world, ship.body, vec3(0.1, 0.3, 0)));
  bodies[0] = make_walker(world, ship.hold, ZERO);
}

// A long barge at 20 m/s, with a frame over the middle of its deck.
static void build_barge(KeelWorld *world, KeelBody *bodies) {
  KeelBodyDef barge = keel_body_def();
  barge.type = KEEL_KINEMATIC, barge.velocity = vector(20, 0, 0), barge.angular_velocity = vec3(0, 0.02, 0);
  KeelBody carrier = make_body(world, &barge, box(10, 1, 40));
  KeelFrameDef def = keel_frame_def();
  def.size = vec3(10, 4, 6), def.center.y = 2;
  bodies[0] = make_walker(world, keel_frame_create(world, carrier, &def), vector(0, 0.5, 0));
}

static const struct {
  const char *name;
  void (*build)(KeelWorld *world, KeelBody *bodies);
  Script *script;
  int wakings; // times that cargo wakes on the server. It then joins the predicted bodies, which takes a replay.
} cases[] = {
    {"a character", build_yard, roam, 0},
    {"a swimmer", build_lido, roam, 0},
    {"a car", build_road, drive, 0},
    {"a car and trailer", build_convoy, drive, 0},
    {"a boat in waves", build_sea, drive, 0},
    {"a plain body", build_floor, shove, 0},
    {"a ship with cargo", build_laden_ship, fly, 0},
    {"a ferry with ballast", build_ferry, nudge, 2},
    {"a character in a ship", build_cabin, roam, 0},
    {"a character that leaves a frame and comes back", build_barge, stroll, 0},
};

TEST(a_right_prediction_needs_no_correction_and_no_replay) {
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%s", cases[i].name);
    Match *match = start_match(NULL, cases[i].build, cases[i].script, NULL);
    Player *player = match->players;
    play(match, START);
    uint64_t replays = reset_score(player);
    Vector start = position_of(match->server, player->body);
    double farthest = 0;
    for (int second = 0; second < 10; second++) {
      play(match, RATE);
      farthest = fmax(farthest, distance(start, position_of(match->server, player->body)));
    }
    KeelPrediction prediction = prediction_of(player->world);
    assert_at_least(farthest, 0.2);
    assert_at_least((double)prediction.confirmations, 150);
    assert_at_most((double)(prediction.replays - replays), cases[i].wakings);
    assert_at_most(fmax(player->worst, player->worst_companion), cases[i].wakings ? 1e-3 : 0);
    end_match(match);
  }
}

static void kick(Match *match) {
  if (match->tick % 120 == 100)
    assert_ok(keel_body_add_force(match->server, match->players->body, vec3(0.3, 0.2, 0), KEEL_VELOCITY_CHANGE));
}

// Were any of a body's hidden state left out, each replay would end a little wrong, and call for another.
TEST(one_replay_mends_what_the_client_could_not_know) {
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%s", cases[i].name);
    Match *match = start_match(NULL, cases[i].build, cases[i].script, NULL);
    Player *player = match->players;
    match->direct = kick;
    play(match, START);
    uint64_t replays = reset_score(player);
    play(match, 10 * RATE + 20);
    KeelPrediction prediction = prediction_of(player->world);
    assert_between((double)(prediction.replays - replays), 5, 5 + cases[i].wakings);
    // The 0.36 m/s of a kick has at most 20 ticks to tell: those that the client leads by, and those of lost states.
    assert_between(player->worst, 1e-3, 0.361 * 20 * DT);
    end_match(match);
  }
}
