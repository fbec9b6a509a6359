// Contacts and sensors between bodies in different spaces, and shapes that are seen from one side.
#include "dock.h"

static KeelBody make_hill(KeelWorld *world) {
  float heights[9] = {0};
  KeelAsset *field = keel_height_field_create(&(KeelHeightFieldDef){heights, 3, 3, 50, NULL, NULL, 0}, NULL, NULL);
  KeelBodyDef def = free_body_def(vector(-47, 0, -52));
  def.type = KEEL_STATIC;
  KeelBody hill = make_bare_body(world, &def);
  assert_holds(keel_body_add_asset(world, hill, field, vec3(1, 1, 1), NULL).value);
  keel_asset_release(field);
  return hill;
}

// On four legs, with no floor.
static Ship land(KeelWorld *world, bool physical) {
  KeelBodyDef def = free_body_def(vector(0, 2, 0));
  def.rotation = turn(AXIS_Y, 0.7);
  Ship ship = make_carrier(world, def, interior_of(vector(8, 8, 8), physical));
  for (int leg = 0; leg < 4; leg++)
    attach_at(world, ship.body, box(1, 4, 1), vector(leg & 1 ? 4 : -4, 0, leg & 2 ? 4 : -4));
  return ship;
}

TEST(ground_that_reaches_into_a_landed_ship_holds_what_falls_on_it) {
  for (int i = 0; i < 8; i++) {
    describe_case("%d", i);
    KeelWorld *world = make_world();
    i & 1 ? make_hill(world) : make_ground(world);
    Ship ship = land(world, i & 2);
    run(world, i & 4 ? 2 * RATE : 0); // the ship may sleep before anything falls
    KeelBody crate = launch(world, ship.hold, cube(1), vector(0, 2, 0), ZERO);
    KeelBody shot = launch(world, ship.hold, ball(0.1), vector(2, 2, 0), vector(0, -300, 0));
    run(world, 4 * RATE);
    assert_holds(is_in(world, crate, ship.hold) && is_in(world, shot, ship.hold));
    assert_near(world_position_of(world, crate).y, 0.5, 0.005);
    assert_near(world_position_of(world, shot).y, 0.1, 0.005);
    assert_holds(is_asleep(world, crate) && is_asleep(world, ship.body));
    keel_world_destroy(world);
  }
}

TEST(a_ship_that_lifts_off_leaves_what_slept_on_the_ground) {
  for (int physical = 0; physical <= 1; physical++) {
    describe_case("physical %d", physical);
    KeelWorld *world = make_world();
    make_ground(world);
    Ship ship = land(world, physical);
    KeelBody crate = launch(world, ship.hold, cube(1), vector(0, -1.5, 0), ZERO);
    run(world, 3 * RATE);
    assert_holds(is_asleep(world, crate));
    for (int step = 0; step < 4 * RATE; step++) {
      assert_ok(keel_body_add_force(world, ship.body, vec3(0, GRAVITY + 1, 0), KEEL_ACCELERATION));
      run(world, 1);
      assert_vector_near(world_position_of(world, crate), vector(0, 0.5, 0), 0.02);
    }
    assert_holds(is_in(world, crate, ROOT_SPACE));
    keel_world_destroy(world);
  }
}

typedef enum Sides { ONE_SPACE, ONE_INSIDE, NEIGHBORS, NESTED, SIDES_COUNT } Sides;

// Two bodies meet off centre at x = 0, in frames that share their drift and are turned every way.
static void collide(Sides sides, bool physical, Solid solid, KeelBodyState after[2]) {
  KeelWorld *world = make_weightless_world();
  Vector drift = {30, -20, 500};
  KeelFrameDef frame = interior_of(vector(20, 20, 20), physical);
  frame.gravity = vec3(0, 0, 0);
  KeelFrame homes[2] = {0};
  for (int i = 0; i < (int)sides && i < 2; i++) {
    KeelBodyDef def = steered_def(vector(i ? 10 : -10, 0, 0), drift, ZERO);
    def.rotation = turn(vector(1, 2, i), 1 + i);
    def.cross = false;
    homes[i] = make_carrier(world, def, frame).hold;
  }
  if (sides == NESTED) {
    KeelBodyDef def = steered_def(ZERO, ZERO, ZERO);
    def.frame = homes[0];
    def.rotation = turn(AXIS_Z, 2);
    homes[0] = make_carrier(world, def, frame).hold;
  }
  KeelBody bodies[] = {launch(world, ROOT_SPACE, solid, vector(-2, 0, 0), add(drift, vector(4, 0, 0))),
                       launch(world, ROOT_SPACE, cube(0.8), vector(2, 0.2, 0.1), add(drift, vector(-3, 0, 0)))};
  for (int i = 0; i < 2; i++) {
    set_surface(world, bodies[i], 0.5, 0.5);
    assert_ok(keel_body_set_cross(world, bodies[i], false));
    assert_ok(keel_body_set_frame(world, bodies[i], homes[i]));
  }
  Vector momentum = total_momentum(world, bodies, 2);
  run(world, 35);
  assert_vector_near(total_momentum(world, bodies, 2), momentum, 1e-4 * 7 * 512);
  assert_ok(keel_bodies_get_world_states(world, bodies, 2, after));
  keel_world_destroy(world);
}

TEST(bodies_that_meet_across_a_boundary_do_as_they_would_in_one_space) {
  const Solid solids[] = {ball(0.5), cube(1), capsule(0.4, 2), cylinder(0.5, 1)};
  for (size_t kind = 0; kind < COUNT(solids); kind++) {
    KeelBodyState expected[2], actual[2];
    collide(ONE_SPACE, false, solids[kind], expected);
    assert_at_least(expected[1].velocity.x, 30); // it was struck
    for (int i = 2 * ONE_INSIDE; i < 2 * SIDES_COUNT; i++) {
      describe_case("solid %zu, sides %d, physical %d", kind, i / 2, i % 2);
      collide((Sides)(i / 2), i % 2, solids[kind], actual);
      for (int body = 0; body < 2; body++) {
        assert_vector_near(actual[body].velocity, expected[body].velocity, 0.02);
        assert_vector_near(widen(actual[body].angular_velocity), widen(expected[body].angular_velocity), 0.05);
      }
    }
  }
}

TEST(a_moving_frame_runs_its_sleeping_contents_into_what_is_outside) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_bubble(world, vector(10, 10, 10), vector(-50, 0, 0), vector(20, 0, 0), ZERO);
  KeelBody crate = launch(world, ship.hold, cube(1), ZERO, ZERO);
  place_as(world, KEEL_STATIC, box(0.1, 4, 4), ZERO);
  run(world, RATE);
  assert_holds(is_asleep(world, crate));
  run(world, 2 * RATE);
  assert_vector_near(world_position_of(world, crate), vector(-0.55, 0, 0), 0.01);
  assert_holds(is_in(world, crate, ROOT_SPACE));
  keel_world_destroy(world);
}

TEST(a_body_outside_stands_on_what_is_fixed_inside) {
  KeelWorld *world = make_world();
  Ship ship = make_carrier(world, steered_def(ZERO, vector(0, 0, 40), ZERO), interior_of(vector(2, 2, 2), false));
  KeelBodyDef def = free_body_def(vector(10, -0.1, 0));
  def.type = KEEL_STATIC;
  def.frame = ship.hold;
  make_body(world, &def, box(24, 0.2, 2));
  KeelBody crate = launch(world, ROOT_SPACE, cube(1), vector(20, 2, 0), vector(0, 0, 40));
  run(world, 3 * RATE);
  assert_vector_near(subtract(position_of(world, crate), position_of(world, ship.body)), vector(20, 0.5, 0), 0.005);
  KeelContact contact;
  size_t count;
  assert_ok(keel_body_get_contacts(world, crate, &contact, 1, &count));
  assert_holds(count == 1);
  assert_close(contact.forces[0] + contact.forces[1] + contact.forces[2] + contact.forces[3], 1000 * GRAVITY, 0.01);
  keel_world_destroy(world);
}

TEST(a_sensor_sees_the_cargo_of_a_ship_that_passes_through_it) {
  KeelWorld *world = make_weightless_world();
  KeelShapeDef gate = keel_shape_def();
  gate.sensor = true;
  KeelBodyDef def = free_body_def(ZERO);
  def.type = KEEL_STATIC;
  attach(world, make_bare_body(world, &def), box(2, 20, 20), &gate);
  Ship ship = make_bubble(world, vector(6, 6, 6), vector(-30, 0, 0), vector(15, 0, 0), ZERO);
  KeelBody crate = launch(world, ship.hold, cube(1), ZERO, ZERO);
  int times[2] = {0};
  for (int step = 0; step < 4 * RATE; step++) {
    run(world, 1);
    size_t count;
    const KeelSensorEvent *event = keel_world_sensor_events(world, &count);
    assert_holds(count == 0 || (count == 1 && event->visitor.body.value == crate.value && !times[event->entered]));
    if (count) times[event->entered] = step;
  }
  assert_near(times[1] * DT, 28.5 / 15, 1.5 * DT);
  assert_near(times[0] * DT, 31.5 / 15, 1.5 * DT);
  assert_holds(is_asleep(world, crate) && profile_of(world).pairs == 0);
  keel_world_destroy(world);
}

TEST(a_solid_outer_hull_keeps_strangers_out_and_leaves_its_cargo_alone) {
  KeelWorld *world = make_world();
  Ship ship = make_carrier(world, steered_def(ZERO, ZERO, ZERO), interior_of(vector(6, 6, 6), false));
  KeelShapeDef shell = keel_shape_def(), floor = keel_shape_def();
  shell.sides = KEEL_SEEN_OUTSIDE;
  floor.sides = KEEL_SEEN_INSIDE, floor.position.y = -2.5f;
  KeelShape outer = attach(world, ship.body, cube(8), &shell), inner = attach(world, ship.body, box(30, 1, 6), &floor);
  KeelBody cargo = place_in(world, ship.hold, cube(1), ZERO), rider = place(world, cube(1), vector(0, 5, 0));
  KeelBody faller = place(world, cube(1), vector(10, 0, 0));
  run(world, 2 * RATE);
  assert_vector_near(position_of(world, cargo), vector(0, -1.5, 0), 0.005);
  assert_vector_near(position_of(world, rider), vector(0, 4.5, 0), 0.005);
  assert_at_most(position_of(world, faller).y, -15);

  KeelQueryDef query = keel_query_def();
  KeelRay down = {{2, 9, 0}, {0, -20, 0}};
  KeelHit hit;
  assert_ok(keel_world_cast_ray(world, down, &query, &hit));
  assert_holds(hit.shape.value == outer.value);
  query.frame = ship.hold;
  assert_ok(keel_world_cast_ray(world, down, &query, &hit));
  assert_holds(hit.shape.value == inner.value);
  shell.sides = (KeelSides)0;
  assert_holds(!keel_body_add_sphere(world, ship.body, 1, &shell).value);
  keel_world_destroy(world);
}

TEST(teleporting_a_carrier_parts_its_contents_from_the_ground) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBodyDef def = free_body_def(ZERO);
  def.type = KEEL_STATIC;
  Ship ship = make_carrier(world, def, interior_of(vector(8, 40, 8), false));
  KeelBody crate = place_in(world, ship.hold, cube(1), vector(0, 0.5, 0));
  run(world, RATE);
  assert_holds(is_asleep(world, crate));
  assert_ok(keel_body_teleport(world, ship.body, vector(50, 3, 0), IDENTITY));
  assert_vector_near(position_of(world, crate), vector(0, 0.5, 0), 0.005);
  run(world, 2 * RATE);
  assert_vector_near(world_position_of(world, crate), vector(50, 0.5, 0), 0.005);
  keel_world_destroy(world);
}
