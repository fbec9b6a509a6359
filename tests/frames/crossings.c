// Bodies entering and leaving frames by themselves.
#include "dock.h"

#include <string.h>

TEST(a_body_leaves_a_moving_spinning_carrier_with_its_world_motion) {
  KeelWorld *world = make_weightless_world();
  Vector velocity = {100, 0, 2000}, spin = {0, 0.5, 0};
  Ship ship = make_bubble(world, vector(4, 4, 4), ZERO, velocity, spin);
  KeelBody crate = launch(world, ship.hold, ball(0.3), ZERO, vector(3, 0, 0));
  assert_ok(keel_body_set_angular_velocity(world, crate, vec3(1, 0, 0)));
  int steps = 0;
  for (; is_in(world, crate, ship.hold) && steps < RATE; steps++) run(world, 1);
  assert_int_equal(steps, 48); // the first at which 3 m/s has taken it past 2.35 m

  size_t count;
  const KeelCrossEvent *event = keel_world_cross_events(world, &count);
  assert_holds(count == 1 && event->body.value == crate.value && event->from.value == ship.hold.value &&
               !event->to.value);
  KeelQuat turned = turn(AXIS_Y, 0.5 * steps * DT);
  Vector arm = rotate(turned, vector(3 * steps * DT, 0, 0));
  assert_vector_near(position_of(world, crate), add(scale(velocity, steps * DT), arm), 1e-4);
  assert_vector_near(velocity_of(world, crate), add(add(velocity, cross(spin, arm)), rotate(turned, vector(3, 0, 0))),
                     1e-4);
  assert_vector_near(spin_of(world, crate), add(spin, rotate(turned, AXIS_X)), 1e-5);
  run(world, 1);
  assert_int_equal(crossings_of(world), 0);
  keel_world_destroy(world);
}

TEST(a_body_enters_as_soon_as_its_centre_of_mass_is_inside) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_bubble(world, vector(4, 4, 4), ZERO, vector(0, 0, 300), ZERO);
  KeelBody crate = launch(world, ROOT_SPACE, cube(1), vector(5.02, 0, 0), ZERO);
  assert_ok(keel_body_set_center_of_mass(world, crate, vec3(-2, 0, 0)));
  assert_ok(keel_body_set_velocity(world, crate, vector(-3, 0, 300)));
  run(world, 20);
  assert_holds(is_in(world, crate, ROOT_SPACE));
  run(world, 1);
  assert_holds(is_in(world, crate, ship.hold));
  assert_vector_near(velocity_of(world, crate), vector(-3, 0, 0), 1e-9);
  keel_world_destroy(world);
}

TEST(a_body_that_rests_or_sways_on_the_boundary_does_not_flicker) {
  KeelWorld *world = make_sleepless_world();
  make_ground(world);
  make_carrier(world, steered_def(ZERO, ZERO, ZERO), interior_of(vector(4, 4, 4), false));
  place(world, cube(0.5), vector(2, 0.25, 1));
  KeelBody swayer = place(world, ball(0.25), vector(2, 0.25, -1));
  size_t crossings = 0;
  for (int step = 0; step < 10 * RATE; step++) {
    assert_ok(keel_body_set_velocity(world, swayer, vector(0.6 * cos(3 * step * DT), 0, 0)));
    run(world, 1);
    crossings += crossings_of(world);
  }
  assert_between((double)crossings, 1, 2);
  keel_world_destroy(world);
}

// Every frame is physical, so each ball must go on through the root space as if there were none.
TEST(ten_thousand_crossings_lose_nothing_and_never_jump) {
  enum { BALLS = 100 };
  Dice dice = {11};
  size_t crossings = 0;
  while (crossings < 10000) {
    KeelWorld *world = make_weightless_world();
    Vector origin = roll_vector(&dice, 1e6), drift = roll_vector(&dice, 2000);
    for (int i = 0; i < 12; i++) {
      KeelBodyDef def =
          steered_def(add(origin, roll_vector(&dice, 9)), add(drift, roll_vector(&dice, 1)), roll_vector(&dice, 0.5));
      def.rotation = roll_rotation(&dice);
      Ship ship = make_carrier(world, def, interior_of(add(vector(7, 7, 7), roll_vector(&dice, 1)), true));
      def = steered_def(roll_vector(&dice, 2), ZERO, roll_vector(&dice, 0.5));
      def.frame = ship.hold;
      make_carrier(world, def, interior_of(vector(3, 3, 3), true));
    }
    KeelBody balls[BALLS];
    KeelBodyState first[BALLS], last[BALLS], now[BALLS];
    KeelShapeDef ghost = keel_shape_def();
    ghost.filter.mask = 0;
    for (int i = 0; i < BALLS; i++) {
      Vector start = roll_vector(&dice, 15);
      KeelBodyDef def = free_body_def(add(origin, start));
      def.velocity = add(drift, subtract(roll_vector(&dice, 5), start));
      def.angular_velocity = narrow(roll_vector(&dice, 2));
      attach(world, balls[i] = make_bare_body(world, &def), ball(0.2), &ghost);
      first[i] = last[i] = state_of(world, balls[i]);
    }
    for (int step = 0; step < 2 * RATE; step++) {
      run(world, 1);
      crossings += crossings_of(world);
      assert_ok(keel_bodies_get_world_states(world, balls, BALLS, now));
      for (int i = 0; i < BALLS; i++) {
        describe_case("ball %d at step %d", i, step);
        assert_vector_near(now[i].position, add(last[i].position, scale(last[i].velocity, DT)), 1e-3);
        assert_vector_near(now[i].velocity, first[i].velocity, 0.01);
        assert_vector_near(widen(now[i].angular_velocity), widen(first[i].angular_velocity), 1e-3);
        assert_near(angle_between(now[i].rotation, last[i].rotation), length(widen(first[i].angular_velocity)) * DT,
                    1e-3);
      }
      memcpy(last, now, sizeof last);
    }
    keel_world_destroy(world);
  }
}

TEST(the_deepest_frame_wins_and_then_the_smallest) {
  KeelWorld *world = make_weightless_world();
  Ship large = make_bubble(world, vector(40, 40, 40), ZERO, ZERO, ZERO);
  Ship small = make_bubble(world, vector(30, 30, 30), vector(25, 0, 0), ZERO, ZERO);
  Ship inner = make_bubble(world, vector(4, 4, 16), vector(0, 0, 18), ZERO, ZERO);
  run(world, 1);
  assert_holds(is_in(world, inner.body, large.hold) && is_in(world, small.body, ROOT_SPACE));
  const struct {
    Vector position;
    KeelFrame home;
  } cases[] = {{{0, 0, 0}, large.hold},
               {{15, 0, 0}, small.hold},
               {{0, 0, 15}, inner.hold},
               {{0, 0, 24}, inner.hold},
               {{0, 21, 0}, ROOT_SPACE}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%zu", i);
    KeelBody body = place(world, ball(0.2), cases[i].position), bare = make_bare_body(world, NULL);
    assert_ok(keel_body_teleport(world, bare, cases[i].position, IDENTITY));
    run(world, 1);
    assert_holds(is_in(world, body, cases[i].home) && is_in(world, bare, cases[i].home));
  }
  keel_world_destroy(world);
}

TEST(a_carrier_never_enters_a_smaller_frame_or_its_own_contents) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_bubble(world, vector(10, 10, 10), ZERO, AXIS_X, ZERO);
  Ship pod = make_bubble(world, vector(2, 2, 2), ZERO, AXIS_X, ZERO);
  KeelBodyDef def = steered_def(ZERO, ZERO, ZERO);
  def.frame = ship.hold;
  def.cross = false;
  make_carrier(world, def, interior_of(vector(50, 50, 50), false));
  run(world, 5);
  assert_holds(is_in(world, ship.body, ROOT_SPACE) && !is_in(world, pod.body, ROOT_SPACE));
  keel_world_destroy(world);
}

TEST(static_marked_and_filtered_bodies_stay_where_they_are) {
  KeelWorld *world = make_weightless_world();
  KeelFrameDef frame = interior_of(vector(20, 20, 20), true);
  frame.mask = 1;
  Ship ship = make_carrier(world, steered_def(ZERO, ZERO, ZERO), frame);
  KeelBody post = place_as(world, KEEL_STATIC, cube(1), ZERO), marked = place(world, cube(1), vector(2, 0, 0));
  KeelBody filtered = place(world, cube(1), vector(4, 0, 0)),
           lift = place_as(world, KEEL_KINEMATIC, cube(1), vector(6, 0, 0));
  KeelBody tied = place_in(world, ship.hold, cube(1), vector(30, 0, 0));
  assert_ok(keel_body_set_cross(world, marked, false));
  assert_ok(keel_body_set_cross(world, tied, false));
  assert_ok(keel_shape_set_filter(world, parts_of(world, filtered).shapes[0], (KeelFilter){2, UINT64_MAX}));
  run(world, RATE);
  assert_holds(is_in(world, post, ROOT_SPACE) && is_in(world, marked, ROOT_SPACE) &&
               is_in(world, filtered, ROOT_SPACE));
  assert_holds(is_in(world, lift, ship.hold) && is_in(world, tied, ship.hold));
  assert_ok(keel_body_set_cross(world, marked, true));
  assert_ok(keel_body_set_cross(world, tied, true));
  run(world, 1);
  assert_holds(is_in(world, marked, ship.hold) && is_in(world, tied, ROOT_SPACE));
  keel_world_destroy(world);
}

TEST(a_frame_takes_in_a_sleeper_that_it_comes_to_and_leaves_it_behind) {
  KeelWorld *world = make_weightless_world();
  KeelBody crate = launch(world, ROOT_SPACE, cube(1), vector(10, 0, 0), ZERO);
  Ship ship = make_carrier(world, steered_def(ZERO, vector(4, 0, 0), ZERO), interior_of(vector(4, 4, 4), true));
  run(world, RATE);
  assert_holds(is_asleep(world, crate));
  run(world, RATE + 3);
  assert_holds(is_in(world, crate, ship.hold));
  run(world, 2 * RATE);
  assert_holds(is_in(world, crate, ROOT_SPACE));
  assert_vector_near(position_of(world, crate), vector(10, 0, 0), 1e-6);
  keel_world_destroy(world);
}

TEST(an_interior_may_be_a_union_of_convex_parts) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_bubble(world, vector(1, 1, 1), ZERO, ZERO, ZERO);
  static const KeelVec3 corners[] = {{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}};
  KeelAsset *wedge = keel_hull_create(corners, COUNT(corners), NULL, NULL);
  KeelProbe parts[] = {keel_cylinder_probe(ZERO, 2, 20), keel_hull_probe(vector(10, 0, 0), wedge, vec3(1, 1, 1))},
            read[2];
  parts[0].rotation = turn(AXIS_X, PI / 2);
  assert_ok(keel_frame_set_interior(world, ship.hold, parts, COUNT(parts)));
  keel_asset_release(wedge);
  size_t count;
  assert_ok(keel_frame_get_interior(world, ship.hold, read, COUNT(read), &count));
  assert_holds(count == 2 && read[0].kind == KEEL_CYLINDER && read[0].size.y == 20 && read[1].hull == wedge);
  assert_int_equal(profile_of(world).shapes, 0);

  const struct {
    Vector position;
    bool enters, stays;
  } cases[] = {{{0, 0, 9}, true, true},  {{1.6, 1.6, 0}, false, true}, {{1.8, 1.8, 3}, false, false},
               {{11, 1, 1}, true, true}, {{13, 3, 3}, false, false},   {{6, 0, 0}, false, false}};
  KeelBody inside[COUNT(cases)];
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%zu", i);
    KeelBodyDef def = free_body_def(cases[i].position);
    KeelBody outside = make_bare_body(world, &def);
    def.frame = ship.hold;
    inside[i] = make_bare_body(world, &def);
    run(world, 1);
    assert_holds(is_in(world, outside, ship.hold) == cases[i].enters &&
                 is_in(world, inside[i], ship.hold) == cases[i].stays);
  }
  run(world, RATE);
  assert_ok(keel_frame_set_interior(world, ship.hold, NULL, 0));
  run(world, 1);
  assert_holds(is_in(world, inside[0], ROOT_SPACE));

  uint64_t hash = keel_world_hash(world);
  parts[1] = keel_sphere_probe(ZERO, -1);
  assert_status(keel_frame_set_interior(world, ship.hold, parts, COUNT(parts)), KEEL_INVALID_ARGUMENT);
  assert_holds(strstr(keel_world_error(world)->message, "radius") && keel_world_hash(world) == hash);
  keel_world_destroy(world);
}

// A crate slides off a deck's frame and on along the same deck, through a sensor that straddles the boundary.
TEST(contacts_and_their_events_live_through_a_crossing) {
  KeelWorld *world = make_world();
  KeelBodyDef def = steered_def(ZERO, vector(0, 0, 50), ZERO);
  def.rotation = turn(AXIS_Y, 1);
  Ship ship = make_carrier(world, def, interior_of(vector(4, 4, 4), false));
  KeelShapeDef deck = keel_shape_def(), gate = keel_shape_def();
  deck.position.y = -0.5f, deck.report_contacts = true, deck.material.friction = 0.1f;
  gate.position.x = 2.3f, gate.sensor = true;
  attach(world, ship.body, box(40, 1, 40), &deck);
  attach(world, ship.body, box(1, 4, 4), &gate);
  KeelBody crate = launch(world, ship.hold, cube(0.5), vector(0, 0.25, 0), vector(5, 0, 0));
  size_t touches = 0, sensings = 0, count;
  for (int step = 1; step <= 3 * RATE / 2; step++) {
    run(world, 1);
    keel_world_touch_events(world, &count), touches += count;
    keel_world_sensor_events(world, &count), sensings += count;
    Vector relative = subtract(world_velocity_of(world, crate), def.velocity);
    assert_near(length(relative), 5 - sqrt(0.1 * 0.6) * GRAVITY * step * DT, 0.02);
  }
  assert_holds(is_in(world, crate, ROOT_SPACE) && touches == 1 && sensings == 2);
  keel_world_destroy(world);
}
