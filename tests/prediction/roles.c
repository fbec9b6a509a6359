// What each role switches off, and how authority changes hands.
#include "copy.h"
#include "fields/stage.h"
#include "support/refusal.h"
#include "vehicles/cars.h"

static void thrust(KeelWorld *world, KeelBody ship, int steps) {
  while (steps--) {
    assert_ok(keel_body_add_force(world, ship, vec3(0, 0, 4), KEEL_ACCELERATION));
    run(world, 1);
  }
}

TEST(losing_authority_clears_frame_inertia_which_starts_again_from_zero) {
  for (KeelRole role = KEEL_GHOST; role <= KEEL_CLIENT; role++) {
    KeelWorld *world = make_sleepless_world();
    Ship ship = make_ship(world, ZERO, ZERO);
    KeelBody crate = place_in(world, ship.hold, cube(1), vector(0, 0.5, 0));
    thrust(world, ship.body, RATE);
    assert_vector_near(applied_inertia_of(world, crate), vector(0, 0, -4), 1e-3);
    give_role(world, crate, role);
    assert_vector_near(applied_inertia_of(world, crate), ZERO, 0);
    thrust(world, ship.body, 10);
    assert_vector_near(applied_inertia_of(world, crate), ZERO, 0);
    give_role(world, crate, KEEL_AUTHORITY);
    thrust(world, ship.body, 1);
    assert_vector_near(applied_inertia_of(world, crate), vector(0, 0, -4 * 2.0 / 7), 1e-3);
    keel_world_destroy(world);
  }
}

TEST(losing_authority_stops_the_influencers_forces_while_its_readings_stay_live) {
  KeelWorld *world = make_sea(RATE, true);
  add_zone(world, pull_along(vector(0, -3, 0)), keel_box_probe(vector(0, 10, 0), vec3(10, 10, 10)));
  KeelQuat tilted = turn(AXIS_Z, 0.5);
  KeelBody buoy = launch(world, ball(0.5), 100, vector(0, -3, 0), tilted);
  KeelInfluencer influencer = keel_influencer();
  influencer.local_gravity.force_upright = true;
  influence(world, buoy, influencer);
  give_role(world, buoy, KEEL_CLIENT);
  run(world, 10);
  assert_vector_near(position_of(world, buoy), vector(0, -3, 0), 0);
  assert_at_most(angle_between(rotation_of(world, buoy), tilted), 1e-6);
  assert_near(influence_of(world, buoy).depth, 1, 1e-6);

  const struct {
    double height, depth, gravity;
  } stops[] = {{0, 0.5, GRAVITY}, {10, 0, 3}, {-3, 1, GRAVITY}};
  for (size_t i = 0; i < COUNT(stops); i++) {
    place_copy(world, (KeelCopyPlace){buoy, .position = {0, stops[i].height, 0}, tilted, .asleep = i == 1});
    run(world, 1);
    assert_near(influence_of(world, buoy).depth, stops[i].depth, 1e-5);
    assert_vector_near(gravity_on(world, buoy), vector(0, -stops[i].gravity, 0), 1e-5);
  }
  give_role(world, buoy, KEEL_AUTHORITY);
  run(world, 10);
  assert_at_least(velocity_of(world, buoy).y, 1);
  assert_at_most(tilt_of(world, buoy, AXIS_Y), 1e-3);
  keel_world_destroy(world);
}

TEST(a_copy_takes_no_force_but_keeps_its_type_and_comes_back_whole) {
  KeelWorld *world = make_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.velocity = vector(2, 0, 0), def.locks = KEEL_LOCK_POSITION_Z;
  KeelBody body = make_body(world, &def, cube(1));
  give_role(world, body, KEEL_GHOST);
  assert_ok(keel_body_add_force(world, body, vec3(5, 5, 5), KEEL_VELOCITY_CHANGE));
  run(world, RATE);
  assert_vector_near(position_of(world, body), vector(2, 0, 0), 1e-9);
  assert_int_equal(def_of(world, body).type, KEEL_DYNAMIC);
  assert_close(mass_of(world, body).mass, 1000, 1e-6);

  assert_ok(keel_body_set_type(world, body, KEEL_KINEMATIC));
  assert_ok(keel_body_set_type(world, body, KEEL_DYNAMIC));
  run(world, 1);
  assert_vector_near(velocity_of(world, body), vector(2, 0, 0), 0);

  give_role(world, body, KEEL_AUTHORITY);
  assert_ok(keel_body_add_force(world, body, vec3(1000, 0, 1000), KEEL_IMPULSE));
  run(world, RATE);
  assert_vector_near(velocity_of(world, body), vector(3, -GRAVITY, 0), 1e-4);
  keel_world_destroy(world);
}

TEST(a_copy_does_not_drive_sail_walk_ride_or_swing) {
  KeelWorld *world = make_sea(RATE, true);
  place_as(world, KEEL_STATIC, box(40, 2, 400), ZERO);
  KeelBody boat = launch(world, box(2, 0.8, 5), 110, vector(-40, 0.3, 0), IDENTITY);
  KeelBoatDef hull = keel_boat_def();
  assert_ok(keel_boat_def_motorize(world, boat, &hull));
  assert_ok(keel_body_set_boat(world, boat, &hull));
  Car model = usual_car();
  model.body.position = add(model.body.position, vector(-10, 1, 0));
  KeelBody car = build_car(world, &model);
  KeelBody walker = make_walker(world, ROOT_SPACE, vector(0, 1, 0));
  KeelBody lift = place_as(world, KEEL_KINEMATIC, cube(1), vector(10, 10, 0));
  KeelBody rider = place(world, cube(1), vector(10, 11, 0)), towed = place(world, cube(1), vector(13, 10, 0));
  KeelMovementParentDef parent = keel_movement_parent_def();
  assert_ok(keel_body_set_movement_parent(world, lift, &parent));
  assert_ok(keel_body_ride(world, rider, lift));
  KeelJointDef hitch = keel_joint_def(KEEL_FIXED_JOINT, towed, lift);
  assert_ok(keel_joint_def_place(world, &hitch, vector(13, 10, 0), vec3(0, 1, 0)));
  assert_holds(keel_joint_create(world, &hitch).value);
  run(world, 8 * RATE);

  KeelBody movers[] = {boat, car, walker, rider, towed};
  Vector starts[COUNT(movers)];
  assert_ok(keel_body_set_controls(world, boat, (KeelControls){.throttle = 1}));
  assert_ok(keel_body_set_controls(world, car, (KeelControls){.throttle = 1}));
  for (KeelRole role = KEEL_GHOST, round = 0; round < 2; round++, role = KEEL_AUTHORITY) {
    for (size_t i = 0; i < COUNT(movers); i++) {
      give_role(world, movers[i], role);
      starts[i] = position_of(world, movers[i]);
    }
    assert_ok(keel_body_set_velocity(world, lift, vector(0, 0, role == KEEL_GHOST ? 0.01 : 1)));
    for (int step = 0; step < 2 * RATE; step++) {
      assert_ok(keel_character_walk(world, walker, vec3(0, 0, 1)));
      run(world, 1);
    }
    for (size_t i = 0; i < COUNT(movers); i++) {
      describe_case("mover %zu in role %d", i, role);
      double gone = position_of(world, movers[i]).z - starts[i].z;
      assert_between(gone, role == KEEL_GHOST ? -1e-3 : 1.8, role == KEEL_GHOST ? 1e-3 : 30);
    }
  }
  keel_world_destroy(world);
}

TEST(a_copy_does_not_cross_by_itself) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  KeelBody body = place(world, cube(1), vector(0, 2, 0));
  give_role(world, body, KEEL_GHOST);
  run(world, RATE);
  assert_int_equal(frame_around(world, body).value, 0);
  give_role(world, body, KEEL_AUTHORITY);
  run(world, 2);
  assert_int_equal(frame_around(world, body).value, ship.hold.value);
  keel_world_destroy(world);
}

TEST(contents_go_with_their_carrier_and_a_sleeping_stack_sleeps_on) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 100));
  KeelBody crates[3];
  for (int i = 0; i < 3; i++) crates[i] = place_in(world, ship.hold, cube(1), vector(0, 0.5 + i, 0));
  KeelBody box_car = place_in(world, ship.hold, box(2, 0.2, 2), vector(0, 0.1, 5));
  KeelFrameDef inside = keel_frame_def();
  inside.center.y = 0.6f;
  KeelBody deepest = place_in(world, keel_frame_create(world, box_car, &inside), cube(0.4), vector(0, 0.3, 0));
  assert_ok(keel_body_set_role(world, deepest, KEEL_AUTHORITY, 7));
  run(world, 3 * RATE);
  Vector top = position_of(world, crates[2]);
  for (KeelRole role = KEEL_GHOST, round = 0; round < 2; round++, role = KEEL_AUTHORITY) {
    give_role(world, ship.body, role);
    assert_int_equal(identity_of(world, deepest).role, role);
    assert_int_equal(identity_of(world, crates[0]).epoch, 8 + round);
    for (int step = 0; step < 5; step++, run(world, 1)) assert_holds(all_asleep(world, crates, 3));
    assert_vector_near(position_of(world, crates[2]), top, 0);
    assert_vector_near(velocity_of(world, ship.body), vector(0, 0, 100), 0);
  }
  // It is a stack again, and wakes as one.
  assert_ok(keel_body_wake(world, crates[0]));
  assert_holds(!is_asleep(world, crates[2]));
  run(world, 2 * RATE);
  assert_vector_near(position_of(world, crates[2]), top, 1e-3);
  keel_world_destroy(world);
}

TEST(older_epochs_are_refused_and_one_epoch_has_one_authority) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_set_role(world, body, KEEL_GHOST, 5));
  assert_refused(world, keel_body_set_role(world, body, KEEL_GHOST, 4), KEEL_STALE, "epoch");
  assert_refused(world, keel_body_set_role(world, body, KEEL_AUTHORITY, 5), KEEL_STALE, "another has authority");
  assert_refused(world, keel_body_set_role(world, body, (KeelRole)3, 6), KEEL_INVALID_ARGUMENT, "role");
  assert_ok(keel_body_set_role(world, body, KEEL_AUTHORITY, UINT32_MAX));
  uint32_t epoch;
  assert_status(keel_body_next_epoch(world, body, &epoch), KEEL_LIMIT_REACHED);
  keel_world_destroy(world);
}

static size_t step_for_events(KeelWorld *world, const KeelRoleEvent **events) {
  size_t count;
  run(world, 1);
  *events = keel_world_role_events(world, &count);
  return count;
}

TEST(each_change_of_role_is_one_event_and_a_spawn_brings_its_tag) {
  KeelWorld *world = make_world();
  KeelBodyDef def = keel_body_def();
  def.tag = 42;
  KeelBody body = make_body(world, &def, cube(1));
  place(world, cube(1), vector(5, 0, 0));
  give_role(world, body, KEEL_GHOST);
  const KeelRoleEvent *events;
  assert_int_equal(step_for_events(world, &events), 1);
  assert_holds(events->body.value == body.value && events->spawned && events->identity.tag == 42);
  assert_int_equal(events->identity.role, KEEL_GHOST);

  give_role(world, body, KEEL_AUTHORITY);
  give_role(world, body, KEEL_GHOST);
  assert_int_equal(step_for_events(world, &events), 0);

  give_role(world, body, KEEL_AUTHORITY);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  for (int round = 0; round < 2; round++) {
    assert_int_equal(step_for_events(world, &events), 1);
    assert_holds(!events->spawned && events->former_role == KEEL_GHOST && events->identity.epoch == 4);
    assert_int_equal(step_for_events(world, &events), 0);
    assert_ok(keel_world_restore(world, snapshot));
    keel_world_trim(world);
  }
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
}

// Sleepers that have changed hands find their contacts again without waking, in the very step in which one is struck.
TEST(a_blow_wakes_the_whole_of_an_island_that_has_just_changed_hands) {
  for (int struck = 0; struck < 2; struck++) {
    describe_case("crate %d", struck);
    KeelWorld *world = make_weightless_world();
    KeelBody crates[] = {place(world, cube(1), vector(-0.5, 0, 0)), place(world, cube(1), vector(0.5, 0, 0))};
    run(world, RATE);
    assert_holds(all_asleep(world, crates, 2));
    for (int i = 0; i < 4; i++)
      assert_ok(keel_body_set_role(world, crates[i % 2], i < 2 ? KEEL_GHOST : KEEL_AUTHORITY, i < 2 ? 1 : 2));
    assert_ok(keel_body_sleep(world, crates[1])); // the first to go woke it
    KeelBodyDef def = free_body_def(vector(struck - 0.5, 0.76, 0));
    def.velocity = vector(0, -2, 0);
    make_body(world, &def, ball(0.25));
    run(world, 1);
    assert_holds(!is_asleep(world, crates[0]) && !is_asleep(world, crates[1]));
    keel_world_destroy(world);
  }
}
