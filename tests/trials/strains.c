// Chains that crack like whips, joints that are torn apart, and bodies in presses.
#include "support/joints.h"
#include "trials/watch.h"

#include <string.h>

enum { MOST_LINKS = 12 };

typedef enum Coupling { BALL, HINGE, SLIDER, FIXED, ROD, ROPE, COUPLINGS } Coupling;

typedef struct Chain {
  KeelWorld *world;
  size_t count;
  KeelBody links[MOST_LINKS];
} Chain;

static void couple(KeelWorld *world, Coupling coupling, KeelBody a, KeelBody b, double from, double to) {
  KeelJointDef def = joint_at(world, coupling < ROD ? (KeelJointType)coupling : KEEL_DISTANCE_JOINT, a, b,
                              vector((from + to) / 2, 0, 0), AXIS_Z);
  if (coupling >= ROD) assert_ok(keel_joint_def_span(world, &def, vector(to, 0, 0), vector(from, 0, 0)));
  if (coupling == ROPE) def.limits[KEEL_DISTANCE].low = 0;
  if (coupling == SLIDER) def.limits[KEEL_TRAVEL_X] = keel_limit(-0.2f, 0.2f);
  make_joint(world, &def);
}

// Level, along X, of slender links that are a fifth of their length apart.
static Chain make_chain(double rate, Coupling coupling, size_t count, double size, bool hung) {
  Chain chain = {.world = make_world_at(rate), .count = count};
  if (!hung) assert_ok(keel_world_set_gravity(chain.world, vec3(0, 0, 0)));
  for (size_t i = 0; i < count; i++) {
    double start = 1.2 * size * (double)i;
    chain.links[i] = place(chain.world, box(size, size / 5, size / 5), vector(start + 0.7 * size, 0, 0));
    if (i || hung)
      couple(chain.world, coupling, chain.links[i], i ? chain.links[i - 1] : NO_BODY, start, start + 0.2 * size);
  }
  return chain;
}

static const double rates[] = {10, 60, 240};

TEST(a_chain_that_is_let_fall_gains_no_energy) {
  const Coupling couplings[] = {BALL, HINGE, ROD, ROPE};
  for (size_t i = 0; i < COUNT(rates) * COUNT(couplings); i++) {
    for (int times = 1; times <= 3; times += 2) {
      double size = 0.15 * times;
      describe_case("coupling %d of %g m at rate %g", couplings[i / COUNT(rates)], size, rates[i % COUNT(rates)]);
      Chain chain = make_chain(rates[i % COUNT(rates)], couplings[i / COUNT(rates)], MOST_LINKS, size, true);
      assert_ok(keel_body_set_velocity(chain.world, chain.links[5], vector(0, 0, 0.1)));
      double mass = (double)chain.count * mass_of(chain.world, chain.links[0]).mass;
      double fall = mass * GRAVITY * 0.6 * size * (double)chain.count;
      assert_at_most(watch(chain.world, chain.links, chain.count, 5).energy, 0.1 * fall);
      keel_world_destroy(chain.world);
    }
  }
}

TEST(nor_does_one_with_a_link_at_a_thousand_radians_a_second) {
  Dice dice = {2};
  for (size_t i = 0; i < COUNT(rates) * COUPLINGS * 2; i++) {
    Coupling coupling = (Coupling)(i / 2 / COUNT(rates));
    describe_case("case %d, coupling %d", (int)i, coupling);
    Chain chain = make_chain(rates[i / 2 % COUNT(rates)], coupling, 3, 0.5, i % 2);
    assert_ok(
        keel_body_set_angular_velocity(chain.world, chain.links[1], narrow(scale(unit(roll_vector(&dice, 1)), 1000))));
    double energy = energy_of(chain.world, chain.links, chain.count);
    assert_at_most(watch(chain.world, chain.links, chain.count, 1).energy, 1.01 * energy);
    keel_world_destroy(chain.world);
  }
}

// The joints close at 10 m/s along each axis, which is 17 m/s at most. That jerks the chain, whose ends may flick at
// twice as much.
TEST(a_chain_whose_link_is_teleported_far_away_comes_together_again) {
  Dice dice = {3};
  for (size_t i = 0; i < COUNT(rates) * COUPLINGS; i++) {
    Coupling coupling = (Coupling)(i / COUNT(rates));
    describe_case("coupling %d at rate %g", coupling, rates[i % COUNT(rates)]);
    Chain chain = make_chain(rates[i % COUNT(rates)], coupling, 4, 0.5, false);
    Vector far = scale(unit(roll_vector(&dice, 1)), 100);
    assert_ok(keel_body_teleport(chain.world, chain.links[i % chain.count], far, roll_rotation(&dice)));
    assert_at_most(watch(chain.world, chain.links, chain.count, 14).speed, 35);
    for (size_t link = 1; link < chain.count; link++)
      assert_at_most(
          distance(position_of(chain.world, chain.links[link]), position_of(chain.world, chain.links[link - 1])), 0.7);
    keel_world_destroy(chain.world);
  }
}

// A kinematic block comes down on a few slippery bodies at 1 m/s, until there is no room left. It could knock one to
// 2 m/s, and an overlap opens at 3 m/s between each two.
TEST(a_press_squeezes_bodies_out_and_does_not_shoot_them) {
  Dice dice = {4};
  for (int trial = 0; trial < 24; trial++) {
    describe_case("trial %d", trial);
    KeelWorld *world = make_world_at(trial % 4 ? 60 : 240);
    place_as(world, KEEL_STATIC, box(400, 10, 400), vector(0, -5, 0));
    KeelBody bodies[8];
    size_t count = trial % 2 ? COUNT(bodies) : 1;
    for (size_t i = 0; i < count; i++) {
      Vector cell = vector((double)(i & 1), (double)(i >> 2) + 0.5, (double)(i >> 1 & 1));
      Solid solid = {(KeelShapeKind)roll_integer(&dice, KEEL_BOX, KEEL_CYLINDER), {0.6, 0.6, 0.6}};
      bodies[i] = place(world, solid, add(scale(cell, 0.7), roll_vector(&dice, 0.04)));
      set_surface(world, bodies[i], roll(&dice, 0, 0.1), 0);
    }
    KeelBodyDef def = free_body_def(vector(0, 3.6, 0));
    def.type = KEEL_KINEMATIC, def.velocity = vector(0, -1, 0), def.rotation = turn(AXIS_Z, roll(&dice, 0, 0.15));
    KeelBody press = make_body(world, &def, cube(4));
    assert_at_most(watch(world, bodies, count, 1.5).speed, 15);
    assert_ok(keel_body_destroy(world, press));
    assert_at_most(watch(world, bodies, count, 0.5).speed, 15);
    keel_world_destroy(world);
  }
}

static double fastest_squeezed(bool from_a_frame, double tilt) {
  KeelWorld *world = make_world();
  KeelBody ground = place_as(world, KEEL_STATIC, box(400, 10, 400), vector(0, -5, 0));
  KeelBody pip = place(world, ball(0.3), vector(0, 0.3, 0));
  set_surface(world, pip, 0, 0);
  KeelFrameDef booth = keel_frame_def();
  booth.center = vec3(0, 50, 0);
  KeelBodyDef def = free_body_def(vector(0, from_a_frame ? 7.65 : 2.65, 0));
  def.type = KEEL_KINEMATIC, def.velocity = vector(0, -1, 0), def.rotation = turn(AXIS_Z, tilt), def.cross = false;
  if (from_a_frame) def.frame = keel_frame_create(world, ground, &booth);
  make_body(world, &def, box(20, 4, 20));
  double speed = watch(world, &pip, 1, 0.5).speed;
  keel_world_destroy(world);
  return speed;
}

// A frame that stands still is only a change of coordinates.
TEST(a_press_that_reaches_in_from_a_frame_is_no_more_violent) {
  for (int hundredths = 1; hundredths <= 3; hundredths++) {
    describe_case("a tilt of %d hundredths", hundredths);
    assert_at_most(fastest_squeezed(true, 0.01 * hundredths), 1.2 * fastest_squeezed(false, 0.01 * hundredths));
  }
}

TEST(jointed_bodies_that_a_press_lets_go_of_do_not_leap) {
  KeelWorld *world = make_world();
  place_as(world, KEEL_STATIC, box(400, 10, 400), vector(0, -5, 0));
  KeelBody bodies[] = {place(world, cube(1), vector(0, 0.5, 0)), place(world, cube(1), vector(0, 1.6, 0))};
  KeelJointDef def = joint_at(world, KEEL_FIXED_JOINT, bodies[0], bodies[1], vector(0, 1.05, 0), AXIS_Y);
  make_joint(world, &def);
  KeelBody press = place_as(world, KEEL_KINEMATIC, cube(4), vector(0, 4.1, 0));
  assert_ok(keel_body_set_velocity(world, press, vector(0, -0.3, 0)));
  run(world, 60);
  assert_ok(keel_body_destroy(world, press));
  assert_at_most(watch(world, bodies, COUNT(bodies), 2).speed, 6);
  keel_world_destroy(world);
}

// It is inside the body that its parent rides, and inside one who sits on that.
TEST(a_kinematic_rider_does_not_push_what_holds_it) {
  KeelWorld *world = make_weightless_world();
  KeelBody base = place(world, cube(1), ZERO), middle = place(world, cube(0.2), vector(0, 3, 0));
  KeelBody rider = place_as(world, KEEL_KINEMATIC, box(1, 2, 1), vector(0.7, 0.5, 0));
  KeelBodyDef def = free_body_def(vector(5, 0, 0));
  KeelBody sitter = make_bare_body(world, &def);
  assert_holds(keel_character_create(world, sitter, NULL, NULL).value);
  KeelMovementParentDef carrying = keel_movement_parent_def();
  assert_ok(keel_body_set_movement_parent(world, base, &carrying));
  assert_ok(keel_body_set_movement_parent(world, middle, &carrying));
  assert_ok(keel_body_ride(world, rider, middle));
  assert_ok(keel_body_ride(world, middle, base));
  KeelSeat seat = keel_seat(base);
  seat.position = vec3(0, 0.5, 0);
  assert_ok(keel_character_sit(world, sitter, &seat));
  assert_at_most(watch(world, &base, 1, 1).speed, 1e-3);
  keel_world_destroy(world);
}

TEST(a_chain_of_riders_is_refused_at_its_limit) {
  KeelWorld *world = make_weightless_world();
  KeelMovementParentDef carrying = keel_movement_parent_def();
  KeelBody parent = place(world, cube(1), ZERO);
  for (int depth = 0; depth <= KEEL_MAX_RIDE_DEPTH; depth++) {
    KeelBody rider = place(world, cube(1), vector(2 + 2 * depth, 0, 0));
    assert_ok(keel_body_set_movement_parent(world, parent, &carrying));
    assert_status(keel_body_ride(world, rider, parent), depth < KEEL_MAX_RIDE_DEPTH ? KEEL_OK : KEEL_INVALID_ARGUMENT);
    parent = rider;
  }
  assert_non_null(strstr(keel_world_error(world)->message, "256"));
  keel_world_destroy(world);
}

// Inside, it would be moved by the frame, which would be moved by it.
TEST(a_parent_stays_out_of_its_riders_frame) {
  KeelWorld *world = make_weightless_world();
  KeelBody parent = place_as(world, KEEL_KINEMATIC, cube(0.2), ZERO);
  KeelBody rider = place_as(world, KEEL_KINEMATIC, cube(0.2), vector(3, 0, 0));
  KeelFrameDef def = keel_frame_def();
  def.size = vec3(3, 3, 3);
  KeelFrame frame = keel_frame_create(world, rider, &def);
  KeelMovementParentDef carrying = keel_movement_parent_def();
  assert_ok(keel_body_set_movement_parent(world, parent, &carrying));
  assert_ok(keel_body_set_velocity(world, parent, vector(0, 1, 0)));
  assert_ok(keel_body_ride(world, rider, parent));
  assert_ok(keel_body_set_velocity(world, rider, vector(-2, 1, 0)));
  run(world, 2 * RATE);
  assert_vector_near(position_of(world, parent), vector(0, 2, 0), 1e-4);
  assert_vector_near(position_of(world, rider), vector(-1, 2, 0), 1e-4);
  assert_status(keel_body_set_frame(world, parent, frame), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}
