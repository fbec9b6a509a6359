// Taking a seat, and leaving it.
#include "movers/course.h"
#include "support/refusal.h"

typedef struct Outing {
  KeelWorld *world;
  KeelBody cart, driver;
} Outing;

static const Vector SEAT = {0, 0.1, 0.3};

// A character that has got into a cart of 120 kg on ice, from 2 m to its side. The seat is partly inside the cart.
static Outing get_in(void) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody cart = place(world, box(2, 0.5, 3), vector(0, 0.25, 0)), driver = place_character(world, vector(2, 0, 0));
  assert_ok(keel_body_set_mass(world, cart, 120));
  set_surface(world, cart, 0, 0);
  run(world, RATE);
  KeelSeat seat = keel_seat(cart);
  seat.position = narrow(SEAT);
  seat.rotation = turn(AXIS_Y, 1);
  assert_ok(keel_character_sit(world, driver, &seat));
  return (Outing){world, cart, driver};
}

TEST(a_seated_character_is_part_of_the_load_and_does_not_walk) {
  Outing outing = get_in();
  for (int step = 0; step < RATE; step++) {
    assert_ok(keel_body_add_force(outing.world, outing.cart, vec3(0, 0, 400), KEEL_FORCE));
    assert_ok(keel_character_jump(outing.world, outing.driver, 5));
    walk(outing.world, outing.driver, vector(3, 0, 0), 1);
  }
  assert_vector_near(velocity_of(outing.world, outing.cart), vector(0, 0, 400 / (120 + MASS)), 0.005);
  assert_vector_near(position_on(outing.world, outing.driver, outing.cart), SEAT, 2e-3);
  assert_at_most(angle_between(rotation_of(outing.world, outing.driver), turn(AXIS_Y, 1)), 0.01);
  KeelCharacterState state = character_state_of(outing.world, outing.driver);
  assert_holds(state.seat.value == outing.cart.value && state.crouched && !state.grounded);
  keel_world_destroy(outing.world);
}

TEST(it_sleeps_in_its_seat_and_goes_with_it_through_a_teleport_and_a_roll) {
  Outing outing = get_in();
  run(outing.world, 3 * RATE);
  assert_holds(is_asleep(outing.world, outing.driver));
  assert_ok(keel_body_teleport(outing.world, outing.cart, vector(900, 500, 0), turn(AXIS_Z, 3)));
  run(outing.world, 1);
  assert_vector_near(position_on(outing.world, outing.driver, outing.cart), SEAT, 2e-3);
  assert_at_most(length(velocity_of(outing.world, outing.cart)), 2 * GRAVITY * DT);
  assert_ok(keel_body_add_torque(outing.world, outing.cart, vec3(200, 0, 0), KEEL_IMPULSE));
  run(outing.world, RATE);
  assert_vector_near(position_on(outing.world, outing.driver, outing.cart), SEAT, 2e-3);
  assert_ok(keel_character_leave_seat(outing.world, outing.driver, NULL));
  assert_vector_near(widen(character_state_of(outing.world, outing.driver).up), AXIS_Y, 1e-4);
  keel_world_destroy(outing.world);
}

TEST(passengers_whose_capsules_overlap_leave_each_other_alone_until_one_gets_out) {
  Outing outing = get_in();
  KeelBody passenger = place_character(outing.world, vector(0.4, 0.35, 0.3));
  run(outing.world, 1);
  KeelSeat seat = keel_seat(outing.cart);
  seat.position = narrow(add(SEAT, vector(0.4, 0, 0)));
  assert_ok(keel_character_sit(outing.world, passenger, &seat));
  run(outing.world, 1);
  size_t count;
  assert_ok(keel_body_get_contacts(outing.world, passenger, NULL, 0, &count));
  assert_int_equal(count, 0);
  assert_ok(keel_character_leave_seat(outing.world, passenger, &(KeelVec3){0.4f, 0.25f, 0.3f}));
  run(outing.world, RATE);
  assert_at_least(position_on(outing.world, passenger, outing.cart).x, 2 * RADIUS - 0.005);
  keel_world_destroy(outing.world);
}

TEST(it_leaves_by_where_it_got_in_or_an_exit_with_what_it_inherits) {
  for (int own_exit = 0; own_exit < 2; own_exit++) {
    Outing outing = get_in();
    if (own_exit) mark_parent(outing.world, outing.cart, KEEL_INHERIT_NOTHING);
    assert_ok(keel_body_set_velocity(outing.world, outing.cart, vector(0, 0, 6)));
    run(outing.world, RATE);
    KeelVec3 exit = vec3(-2, -0.25, 1);
    assert_ok(keel_character_leave_seat(outing.world, outing.driver, own_exit ? &exit : NULL));
    assert_vector_near(position_on(outing.world, outing.driver, outing.cart),
                       own_exit ? widen(exit) : vector(2, -0.25, 0), 1e-3);
    assert_vector_near(velocity_of(outing.world, outing.driver), vector(0, 0, own_exit ? 0 : 6), 0.01);
    assert_int_equal(keel_world_get_joints(outing.world, NULL, 0), 0);
    walk(outing.world, outing.driver, vector(0, 0, -1), RATE);
    KeelCharacterState state = character_state_of(outing.world, outing.driver);
    assert_holds(state.grounded && !state.crouched && !state.seat.value);
    assert_vector_near(velocity_of(outing.world, outing.driver), vector(0, 0, -1), 1e-3);
    keel_world_destroy(outing.world);
  }
}

TEST(it_is_out_of_a_seat_that_breaks_or_is_destroyed) {
  for (int breaks = 0; breaks < 2; breaks++) {
    Outing outing = get_in();
    if (breaks) {
      KeelJoint belt = character_state_of(outing.world, outing.driver).seat_joint;
      assert_ok(keel_joint_set_breaking(outing.world, belt, 5000, INFINITY));
      assert_ok(keel_body_add_force(outing.world, outing.cart, vec3(0, 0, 20), KEEL_VELOCITY_CHANGE));
    } else {
      assert_ok(keel_body_destroy(outing.world, outing.cart));
    }
    run(outing.world, 3 * RATE);
    KeelCharacterState state = character_state_of(outing.world, outing.driver);
    assert_holds(!state.seat.value && state.grounded && !state.crouched);
    assert_vector_near(widen(state.up), AXIS_Y, 1e-4);
    keel_world_destroy(outing.world);
  }
}

TEST(a_teleport_takes_it_out_unless_its_seat_went_there_first) {
  for (int both = 0; both < 2; both++) {
    Outing outing = get_in();
    run(outing.world, 1);
    Vector away = vector(50, 0, 0), feet = add(position_of(outing.world, outing.driver), away);
    if (both) assert_ok(keel_body_teleport(outing.world, outing.cart, add(vector(0, 0.25, 0), away), IDENTITY));
    assert_ok(keel_body_teleport(outing.world, outing.driver, feet, rotation_of(outing.world, outing.driver)));
    run(outing.world, RATE);
    assert_int_equal(character_state_of(outing.world, outing.driver).seat.value != 0, both);
    assert_near(position_of(outing.world, outing.driver).x, 50, 0.01);
    assert_near(position_of(outing.world, outing.cart).x, both ? 50 : 0, 0.01);
    keel_world_destroy(outing.world);
  }
}

TEST(inside_a_ship_the_seat_is_fixed_in_the_frame_and_outlasts_it) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, vector(0, 0, 2000));
  assert_ok(keel_body_set_angular_velocity(world, ship.body, vec3(0.2, 0.3, 0)));
  KeelBody pilot = make_character(world, ship.hold, vector(1, 0, 0), NULL);
  KeelSeat seat = keel_seat(ship.body);
  seat.position = vec3(0, 0.5, 6);
  assert_ok(keel_character_sit(world, pilot, &seat));
  run(world, RATE);
  assert_vector_near(position_of(world, pilot), vector(0, 0.5, 6), 1e-3);
  assert_ok(keel_frame_destroy(world, ship.hold));
  run(world, RATE);
  assert_holds(character_state_of(world, pilot).seat.value == ship.body.value);
  assert_ok(keel_character_leave_seat(world, pilot, NULL));
  assert_vector_near(position_on(world, pilot, ship.body), vector(1, 0, 0), 1e-3);
  keel_world_destroy(world);
}

TEST(nothing_may_sit_or_ride_on_what_it_carries) {
  Outing outing = get_in();
  KeelWorld *world = outing.world;
  KeelBody child = place_character(world, vector(5, 0, 0)), tray = place(world, cube(0.2), vector(5, 3, 0));
  KeelSeat on_driver = keel_seat(outing.driver), on_child = keel_seat(child), on_tray = keel_seat(tray);
  assert_ok(keel_character_sit(world, child, &on_driver));
  mark_parent(world, child, KEEL_INHERIT_POINT);
  assert_ok(keel_body_ride(world, tray, child));
  assert_refused(world, keel_character_sit(world, outing.driver, &on_child), KEEL_INVALID_ARGUMENT, "carried by it");
  assert_refused(world, keel_character_sit(world, child, &on_tray), KEEL_INVALID_ARGUMENT, "carried by it");
  assert_refused(world, keel_body_ride(world, outing.cart, child), KEEL_INVALID_ARGUMENT, "riders");
  keel_world_destroy(world);
}
