// Movement parents, and the bodies that are attached to them.
#include "movers/course.h"
#include "support/refusal.h"

typedef struct Ride {
  KeelWorld *world;
  KeelBody parent, rider;
} Ride;

static const Vector SPOT = {3, 0.5, -2};

// A crate with no friction and much drag. It lies on the parent, or is weightless a metre above it.
static Ride board(KeelBodyType parent_type, Vector velocity, Vector spin, bool hovers) {
  KeelWorld *world = make_world();
  KeelBody parent = make_platform(world, parent_type, velocity, spin);
  mark_parent(world, parent, KEEL_INHERIT_POINT);
  KeelBodyDef def = keel_body_def();
  def.position = add(SPOT, scale(AXIS_Y, hovers));
  def.drag = def.angular_drag = 1;
  def.use_gravity = !hovers;
  KeelBody rider = make_body(world, &def, box(0.6, 1, 2));
  assert_ok(keel_body_set_mass(world, rider, 0.1f));
  set_surface(world, rider, 0, 0);
  assert_ok(keel_body_ride(world, rider, parent));
  return (Ride){world, parent, rider};
}

static void assert_in_place(Ride ride, bool hovers) {
  assert_vector_near(position_on(ride.world, ride.rider, ride.parent), add(SPOT, scale(AXIS_Y, hovers)), 1e-3);
  assert_at_most(angle_between(rotation_of(ride.world, ride.rider), rotation_of(ride.world, ride.parent)), 1e-3);
}

static KeelRiding riding_of(const KeelWorld *world, KeelBody body) {
  KeelRiding riding;
  assert_ok(keel_body_get_riding(world, body, &riding));
  return riding;
}

TEST(a_rider_keeps_its_pose_on_a_turning_parent_with_or_without_friction) {
  for (int kind = 0; kind < 4; kind++) {
    describe_case("kind %d", kind);
    bool hovers = kind >= 2;
    Ride ride = board(KEEL_KINEMATIC, vector(30, 1, 0), hovers ? vector(1, 2, -0.5) : vector(0, 2, 0), hovers);
    if (kind == 1) set_surface(ride.world, ride.rider, 5, 0);
    if (kind == 3) assert_ok(keel_body_set_type(ride.world, ride.rider, KEEL_KINEMATIC));
    run(ride.world, 20 * RATE);
    assert_in_place(ride, hovers);
    assert_vector_near(velocity_of(ride.world, ride.rider),
                       point_velocity_of(ride.world, ride.parent, center_of(ride.world, ride.rider)), 1e-3);
    keel_world_destroy(ride.world);
  }
}

TEST(it_follows_a_dynamic_parent_under_thrust_and_gets_nothing_twice) {
  for (int kind = 0; kind < 3; kind++) {
    describe_case("kind %d", kind);
    Ride ride = board(KEEL_DYNAMIC, ZERO, ZERO, kind == 2);
    if (kind == 1) set_surface(ride.world, ride.rider, 1, 0);
    for (int step = 0; step < 3 * RATE; step++) {
      assert_ok(keel_body_add_force(ride.world, ride.parent, vec3(4, step < RATE ? 5 : -5, 0), KEEL_ACCELERATION));
      assert_ok(keel_body_add_torque(ride.world, ride.parent, vec3(0, 0.2, 0), KEEL_ACCELERATION));
      run(ride.world, 1);
    }
    assert_in_place(ride, kind == 2);
    keel_world_destroy(ride.world);
  }
}

TEST(a_blow_to_its_parent_does_not_tip_it_over) {
  Ride ride = board(KEEL_DYNAMIC, ZERO, ZERO, false);
  set_surface(ride.world, ride.rider, 1, 0);
  run(ride.world, 10);
  assert_ok(keel_body_add_force(ride.world, ride.parent, vec3(6, 4, 0), KEEL_VELOCITY_CHANGE));
  run(ride.world, RATE);
  assert_in_place(ride, false);
  keel_world_destroy(ride.world);
}

TEST(it_sleeps_with_its_parent_and_follows_a_teleport_or_a_sudden_start) {
  for (int hovers = 0; hovers < 2; hovers++) {
    Ride ride = board(KEEL_KINEMATIC, ZERO, ZERO, hovers);
    run(ride.world, 2 * RATE);
    assert_holds(is_asleep(ride.world, ride.rider));
    assert_ok(keel_body_teleport(ride.world, ride.parent, vector(500, 9, 0), turn(AXIS_Y, 2.5)));
    run(ride.world, 2 * RATE);
    assert_in_place(ride, hovers);
    assert_holds(is_asleep(ride.world, ride.rider));
    const double speeds[] = {-20, 20, 0.001};
    for (size_t i = 0; i < COUNT(speeds); i++) {
      assert_ok(keel_body_set_velocity(ride.world, ride.parent, vector(speeds[i], speeds[i], 0)));
      run(ride.world, 4 * RATE);
      assert_in_place(ride, hovers);
    }
    keel_world_destroy(ride.world);
  }
}

TEST(it_still_moves_over_its_parent_and_drag_acts_on_that_alone) {
  Ride ride = board(KEEL_KINEMATIC, vector(50, 0, 0), vector(0, 1, 0), true);
  assert_ok(keel_body_add_force(ride.world, ride.rider, vec3(0, 0, 2), KEEL_VELOCITY_CHANGE));
  run(ride.world, 12 * RATE);
  assert_vector_near(position_on(ride.world, ride.rider, ride.parent), add(SPOT, vector(0, 1, 2)), 0.01);
  keel_world_destroy(ride.world);
}

TEST(each_way_of_leaving_gives_its_velocity) {
  for (int i = 0; i < 6; i++) {
    KeelInherit inherit = (KeelInherit)(i / 2);
    describe_case("inherit %d, by %s", inherit, i % 2 ? "unmarking" : "leaving");
    Ride ride = board(KEEL_KINEMATIC, vector(5, 1, 0), vector(0, 2, 0), true);
    mark_parent(ride.world, ride.parent, inherit);
    run(ride.world, 20);
    Vector point = point_velocity_of(ride.world, ride.parent, center_of(ride.world, ride.rider)), own = {0, 3, 1};
    assert_ok(keel_body_set_velocity(ride.world, ride.rider, add(point, own)));
    assert_ok(i % 2 ? keel_body_set_movement_parent(ride.world, ride.parent, NULL)
                    : keel_body_ride(ride.world, ride.rider, (KeelBody){0}));
    const Vector inherited[] = {[KEEL_INHERIT_POINT] = point, [KEEL_INHERIT_PARENT] = {5, 1, 0}, {0, 0, 0}};
    assert_vector_near(velocity_of(ride.world, ride.rider), add(own, inherited[inherit]), 1e-4);
    assert_vector_near(spin_of(ride.world, ride.rider), vector(0, inherit == KEEL_INHERIT_POINT ? 2 : 0, 0), 1e-4);
    assert_holds(!riding_of(ride.world, ride.rider).parent.value);
    run(ride.world, 1);
    assert_vector_near(velocity_of(ride.world, ride.rider), scale(add(own, inherited[inherit]), 1 - DT), 1e-4);
    keel_world_destroy(ride.world);
  }
}

TEST(a_parent_may_itself_ride_and_may_be_destroyed) {
  Ride ride = board(KEEL_KINEMATIC, vector(5, 0, 0), vector(0, 1, 0), true);
  KeelBody top = place_as(ride.world, KEEL_KINEMATIC, ball(0.1), add(SPOT, vector(2, 4, 0)));
  mark_parent(ride.world, ride.rider, KEEL_INHERIT_NOTHING);
  assert_ok(keel_body_ride(ride.world, top, ride.rider));
  assert_holds(riding_of(ride.world, top).parent.value == ride.rider.value && riding_of(ride.world, top).attached);
  run(ride.world, RATE);
  assert_ok(keel_body_set_velocity(ride.world, ride.parent, vector(-5, 0, 0)));
  run(ride.world, RATE);
  assert_vector_near(position_on(ride.world, top, ride.parent), add(SPOT, vector(2, 4, 0)), 2e-3);
  Vector velocity = velocity_of(ride.world, top);
  assert_ok(keel_body_destroy(ride.world, ride.rider));
  run(ride.world, RATE);
  assert_vector_near(velocity_of(ride.world, top), velocity, 0);
  assert_holds(!riding_of(ride.world, top).attached);
  keel_world_destroy(ride.world);
}

TEST(a_line_is_drawn_from_it_to_its_parent) {
  Ride ride = board(KEEL_KINEMATIC, ZERO, ZERO, false);
  KeelDrawDef def = keel_draw_def();
  def.layers = KEEL_DRAW_JOINTS;
  KeelLine line;
  size_t count;
  assert_ok(keel_world_draw(ride.world, &def, &line, 1, &count));
  assert_int_equal(count, 1);
  assert_vector_near(subtract(line.from, line.to), SPOT, 1e-6);
  keel_world_destroy(ride.world);
}

TEST(what_cannot_be_ridden_is_refused) {
  Ride ride = board(KEEL_KINEMATIC, ZERO, ZERO, true);
  KeelWorld *world = ride.world;
  KeelBody rock = place_as(world, KEEL_STATIC, ball(1), vector(0, 9, 0)), gone = place(world, ball(1), ZERO);
  assert_ok(keel_body_destroy(world, gone));
  assert_refused(world, keel_body_ride(world, ride.rider, rock), KEEL_INVALID_ARGUMENT, "marked");
  assert_refused(world, keel_body_ride(world, rock, ride.parent), KEEL_INVALID_ARGUMENT, "static");
  assert_refused(world, keel_body_ride(world, ride.rider, gone), KEEL_INVALID_HANDLE, "parent");
  assert_refused(world, keel_body_ride(world, ride.parent, ride.parent), KEEL_INVALID_ARGUMENT, "itself");
  mark_parent(world, ride.rider, KEEL_INHERIT_POINT);
  assert_refused(world, keel_body_ride(world, ride.parent, ride.rider), KEEL_INVALID_ARGUMENT, "riders");
  assert_refused(world, keel_body_set_movement_parent(world, rock, &(KeelMovementParentDef){(KeelInherit)3}),
                 KEEL_INVALID_ARGUMENT, "inherit");
  assert_status(keel_body_get_riding(world, rock, NULL), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}

TEST(a_kinematic_rider_pushes_its_parent_only_once_it_has_left) {
  KeelWorld *world = make_weightless_world();
  KeelBody ship = place(world, cube(4), ZERO), turret = place_as(world, KEEL_KINEMATIC, cube(1), vector(0, 2.2, 0));
  mark_parent(world, ship, KEEL_INHERIT_POINT);
  assert_ok(keel_body_ride(world, turret, ship));
  run(world, RATE);
  assert_vector_near(position_of(world, ship), ZERO, 0);
  assert_ok(keel_body_ride(world, turret, (KeelBody){0}));
  run(world, RATE);
  assert_at_most(position_of(world, ship).y, -0.29);
  keel_world_destroy(world);
}
