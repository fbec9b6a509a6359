// Characters on ground that moves.
#include "movers/course.h"

static const KeelBodyType moving_types[] = {KEEL_KINEMATIC, KEEL_DYNAMIC};

TEST(it_keeps_its_place_on_a_turntable_for_a_minute_and_turns_with_it) {
  const double spins[] = {0.5, 3};
  for (size_t i = 0; i < 2 * COUNT(spins); i++) {
    describe_case("%g rad/s, type %d", spins[i / 2], moving_types[i % 2]);
    KeelWorld *world = make_world();
    KeelBody table = make_platform(world, moving_types[i % 2], ZERO, vector(0, spins[i / 2], 0));
    assert_ok(keel_body_set_locks(world, table, KEEL_LOCK_POSITION | KEEL_LOCK_ROTATION_X | KEEL_LOCK_ROTATION_Z));
    KeelBody rider = place_character(world, vector(5, 0, 0));
    if (i == 2) assert_ok(keel_body_set_velocity(world, rider, point_velocity_of(world, table, vector(5, 0, 0))));
    for (int second = 0; second < 60; second++) {
      assert_int_equal(walk(world, rider, ZERO, RATE), 0);
      assert_vector_near(position_on(world, rider, table), vector(5, 0, 0), 0.005);
    }
    assert_at_most(angle_between(rotation_of(world, rider), rotation_of(world, table)), 1e-3);
    assert_close(spin_of(world, table).y, spins[i / 2], 1e-3);
    assert_vector_near(velocity_of(world, rider), point_velocity_of(world, table, position_of(world, rider)), 1e-3);
    keel_world_destroy(world);
  }
}

TEST(walking_inward_spins_a_free_turntable_up) {
  KeelWorld *world = make_world();
  KeelBody table = make_platform(world, KEEL_DYNAMIC, ZERO, vector(0, 0.5, 0));
  assert_ok(keel_body_set_mass(world, table, 100));
  assert_ok(keel_body_set_locks(world, table, KEEL_LOCK_POSITION | KEEL_LOCK_ROTATION_X | KEEL_LOCK_ROTATION_Z));
  KeelBody rider = place_character(world, vector(10, 0, 0));
  for (int step = 0; step < 4 * RATE; step++) walk(world, rider, scale(unit(position_of(world, rider)), -2), 1);
  run(world, RATE / 2);
  double moment = 100 * (30 * 30 + 30 * 30) / 12.0, radius = length(position_of(world, rider));
  assert_near(radius, 2, 0.05);
  assert_close(spin_of(world, table).y, 0.5 * (moment + MASS * 10 * 10) / (moment + MASS * radius * radius), 0.005);
  keel_world_destroy(world);
}

typedef enum Drive { SET_VELOCITY, MOVE_TO, KICK, SET_DYNAMIC_VELOCITY, DRIVES } Drive;

TEST(it_neither_sinks_into_nor_leaves_a_lift_that_reverses_at_once) {
  for (int drive = 0; drive < DRIVES; drive++) {
    describe_case("drive %d", drive);
    KeelWorld *world = make_world();
    KeelBody lift = make_platform(world, drive < KICK ? KEEL_KINEMATIC : KEEL_DYNAMIC, ZERO, ZERO);
    KeelBody rider = place_character(world, ZERO);
    run(world, drive < KICK ? RATE : 1);
    for (int step = 0; step < 3 * RATE; step++) {
      Vector velocity = vector(0, step / 30 % 2 ? 5 : -5, 0);
      if (drive == MOVE_TO)
        assert_ok(keel_body_move_to(world, lift, add(position_of(world, lift), scale(velocity, DT)), IDENTITY));
      else if (drive == KICK)
        assert_ok(keel_body_add_force(world, lift, narrow(subtract(velocity, velocity_of(world, lift))),
                                      KEEL_VELOCITY_CHANGE));
      else
        assert_ok(keel_body_set_velocity(world, lift, velocity));
      assert_int_equal(walk(world, rider, ZERO, 1), 0);
      assert_vector_near(position_on(world, rider, lift), ZERO, 0.002);
    }
    keel_world_destroy(world);
  }
}

TEST(it_walks_and_climbs_a_step_on_a_deck_at_two_kilometres_a_second) {
  KeelWorld *world = make_world();
  KeelBody deck = make_platform(world, KEEL_KINEMATIC, vector(2000, 0, 300), ZERO);
  attach_at(world, deck, box(8, 0.3, 8), vector(6, 0.15, 0));
  KeelBody rider = place_character(world, ZERO);
  assert_ok(keel_body_set_velocity(world, rider, velocity_of(world, deck)));
  assert_int_equal(walk(world, rider, vector(2, 0, 0), 2 * RATE), 0);
  assert_vector_near(position_on(world, rider, deck), vector(distance_walked(2, 2 * RATE), 0.3, 0), 0.02);
  assert_vector_near(widen(character_state_of(world, rider).velocity), vector(2, 0, 0), 1e-3);
  keel_world_destroy(world);
}

TEST(it_stays_upright_and_in_place_on_a_deck_that_rolls) {
  KeelWorld *world = make_world();
  KeelBody deck = make_platform(world, KEEL_KINEMATIC, ZERO, ZERO), rider = place_character(world, vector(6, 0, 0));
  for (int step = 1; step <= 12 * RATE; step++) {
    assert_ok(keel_body_move_to(world, deck, ZERO, turn(AXIS_Z, 0.4 * sin(step * DT * PI))));
    assert_int_equal(walk(world, rider, ZERO, 1), 0);
  }
  assert_vector_near(position_on(world, rider, deck), vector(6, 0, 0), 0.01);
  assert_vector_near(widen(character_state_of(world, rider).up), AXIS_Y, 1e-5);
  keel_world_destroy(world);
}

TEST(it_goes_with_ground_that_is_teleported_and_falls_when_that_is_destroyed) {
  KeelWorld *world = make_world();
  KeelBody deck = make_platform(world, KEEL_STATIC, ZERO, ZERO), rider = place_character(world, vector(2, 0, 0));
  run(world, 2 * RATE);
  assert_holds(is_asleep(world, rider));
  assert_ok(keel_body_teleport(world, deck, vector(100, 50, 0), turn(AXIS_Y, 2)));
  assert_int_equal(walk(world, rider, ZERO, RATE), 0);
  assert_vector_near(position_on(world, rider, deck), vector(2, 0, 0), 1e-3);
  assert_at_most(angle_between(rotation_of(world, rider), turn(AXIS_Y, 2)), 1e-3);
  assert_ok(keel_body_destroy(world, deck));
  assert_holds(!is_grounded(world, rider));
  assert_int_equal(walk(world, rider, ZERO, RATE), RATE);
  assert_close(velocity_of(world, rider).y, -GRAVITY, 1e-3);
  keel_world_destroy(world);
}

TEST(a_jump_on_a_train_comes_down_where_it_began) {
  KeelWorld *world = make_world();
  KeelBody train = make_platform(world, KEEL_KINEMATIC, vector(40, 3, 0), ZERO), rider = place_character(world, ZERO);
  run(world, 10);
  assert_ok(keel_character_jump(world, rider, 4));
  assert_near(walk(world, rider, ZERO, RATE) * DT, 2 * 4 / GRAVITY, 1.5 * DT);
  assert_vector_near(position_on(world, rider, train), ZERO, 2e-3);
  keel_world_destroy(world);
}

TEST(jumping_or_walking_off_a_movement_parent_inherits_what_it_says) {
  for (int i = 0; i < 6; i++) {
    KeelInherit inherit = (KeelInherit)(i / 2);
    describe_case("inherit %d, %s", inherit, i % 2 ? "walking" : "jumping");
    KeelWorld *world = make_world();
    KeelBody deck = make_platform(world, KEEL_KINEMATIC, vector(0, 0, 7), vector(0, 0.2, 0));
    mark_parent(world, deck, inherit);
    KeelBody rider = place_character(world, vector(14, 0, 0));
    Vector own = i % 2 ? vector(4, 0, 0) : ZERO;
    walk(world, rider, own, 10);
    Vector point = point_velocity_of(world, deck, position_of(world, rider));
    if (i % 2 == 0) assert_ok(keel_character_jump(world, rider, 3));
    for (int step = 0; step < RATE && !walk(world, rider, own, 1); step++) continue;
    if (i % 2) point = point_velocity_of(world, deck, position_of(world, rider));
    const Vector inherited[] = {point, velocity_of(world, deck), ZERO};
    assert_holds(!is_grounded(world, rider));
    assert_vector_near(multiply(velocity_of(world, rider), vector(1, 0, 1)), add(own, inherited[inherit]), 0.02);
    keel_world_destroy(world);
  }
}

TEST(an_attached_character_is_carried_in_the_air_too) {
  KeelWorld *world = make_world();
  KeelBody deck = make_platform(world, KEEL_KINEMATIC, ZERO, vector(0, 1, 0));
  mark_parent(world, deck, KEEL_INHERIT_POINT);
  KeelBody rider = place_character(world, vector(5, 0, 0));
  assert_ok(keel_body_ride(world, rider, deck));
  run(world, 10);
  assert_ok(keel_character_jump(world, rider, 4));
  run(world, 10);
  assert_ok(keel_body_set_velocity(world, deck, vector(9, 0, 0)));
  assert_at_least(walk(world, rider, ZERO, RATE), 30);
  assert_vector_near(position_on(world, rider, deck), vector(5, 0, 0), 2e-3);
  keel_world_destroy(world);
}

TEST(a_parent_does_not_feel_an_attached_character_that_is_not_on_it) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.angular_velocity = vec3(0, 2, 0);
  KeelBody hub = make_body(world, &def, ball(0.1)), walker = place_character(world, vector(5, 0, 0));
  mark_parent(world, hub, KEEL_INHERIT_POINT);
  assert_ok(keel_body_ride(world, walker, hub));
  run(world, RATE);
  assert_vector_near(velocity_of(world, hub), ZERO, 1e-6);
  assert_vector_near(spin_of(world, hub), vector(0, 2, 0), 1e-4);
  assert_vector_near(position_on(world, walker, hub), vector(5, 0, 0), 1e-3);
  keel_world_destroy(world);
}

TEST(ground_that_leaves_while_it_is_kinematic_or_inactive_does_not_fetch_it_later) {
  for (int inactive = 0; inactive < 2; inactive++) {
    describe_case("inactive %d", inactive);
    KeelWorld *world = make_world();
    KeelBody train = make_platform(world, KEEL_KINEMATIC, ZERO, ZERO), walker = place_character(world, ZERO);
    run(world, RATE);
    assert_ok(inactive ? keel_body_set_active(world, walker, false)
                       : keel_body_set_type(world, walker, KEEL_KINEMATIC));
    run(world, RATE);
    assert_ok(keel_body_set_velocity(world, train, vector(40, 0, 0)));
    run(world, RATE);
    assert_ok(inactive ? keel_body_set_active(world, walker, true) : keel_body_set_type(world, walker, KEEL_DYNAMIC));
    run(world, RATE);
    assert_vector_near(position_of(world, walker), vector(0, -GRAVITY / 2, 0), 0.02);
    keel_world_destroy(world);
  }
}
