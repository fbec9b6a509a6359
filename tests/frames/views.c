// Seeing one space from another: conversions, queries, and poses for drawing.
#include "dock.h"

TEST(values_convert_between_any_two_spaces) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = steered_def(vector(100, 0, 0), vector(0, 0, 7), vector(0, 2, 0));
  def.rotation = turn(AXIS_Y, PI / 2);
  KeelFrame turned = make_carrier(world, def, keel_frame_def()).hold;
  KeelFrame level = make_bubble(world, vector(1, 1, 1), vector(0, 50, 0), AXIS_X, ZERO).hold;

  // The first frame's +X is the root's -Z.
  Vector point = {3, 0, 0}, velocity = AXIS_X;
  KeelVec3 force = {1, 0, 0}, spin = {1, 0, 0};
  KeelPose pose = {point, IDENTITY};
  assert_ok(keel_frame_convert_velocity(world, turned, level, point, &velocity));
  assert_ok(keel_frame_convert_point(world, turned, level, &point));
  assert_ok(keel_frame_convert_vector(world, turned, level, &force));
  assert_ok(keel_frame_convert_angular_velocity(world, turned, level, &spin));
  assert_ok(keel_frame_convert_pose(world, turned, ROOT_SPACE, &pose));
  assert_vector_near(point, vector(100, -50, -3), 1e-5);
  assert_vector_near(velocity, vector(-2 * 3 - 1, 0, 7 - 1), 1e-5);
  assert_vector_near(widen(force), vector(0, 0, -1), 1e-6);
  assert_vector_near(widen(spin), vector(0, 2, -1), 1e-6);
  assert_vector_near(pose.position, vector(100, 0, -3), 1e-5);
  assert_at_most(angle_between(pose.rotation, def.rotation), 1e-6);
  assert_ok(keel_frame_convert_velocity(world, level, turned, point, &velocity));
  assert_vector_near(velocity, AXIS_X, 1e-5);

  assert_ok(keel_frame_destroy(world, level));
  assert_status(keel_frame_convert_point(world, turned, level, &point), KEEL_INVALID_HANDLE);
  assert_status(keel_frame_convert_point(world, turned, ROOT_SPACE, &(Vector){NAN, 0, 0}), KEEL_INVALID_ARGUMENT);
  assert_status(keel_frame_convert_point(world, turned, ROOT_SPACE, NULL), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}

TEST(a_ray_from_outside_finds_the_cargo_through_a_door_and_one_from_inside_the_ground) {
  KeelWorld *world = make_weightless_world();
  KeelBody ground = make_ground(world);
  KeelBodyDef def = steered_def(vector(0, 10, 0), ZERO, ZERO);
  def.rotation = turn(AXIS_Y, PI / 2);
  Ship ship = make_carrier(world, def, interior_of(vector(8, 8, 8), true));
  for (int side = -1; side <= 1; side += 2) attach_at(world, ship.body, box(3, 8, 0.2), vector(2.5 * side, 0, 4));
  KeelBody crate = launch(world, ship.hold, box(8, 1, 1), ZERO, ZERO);
  KeelHit hit;
  assert_ok(keel_world_cast_ray(world, (KeelRay){{20, 10, 0}, {-40, 0, 0}}, NULL, &hit));
  assert_holds(hit.body.value == crate.value);
  assert_vector_near(hit.point, vector(0.5, 10, 0), 1e-4);
  assert_vector_near(widen(hit.normal), AXIS_X, 1e-5);
  assert_ok(keel_world_cast_ray(world, (KeelRay){{20, 10, 2}, {-40, 0, 0}}, NULL, &hit));
  assert_holds(hit.body.value == ship.body.value);

  KeelQueryDef inside = keel_query_def();
  inside.frame = ship.hold;
  assert_ok(
      keel_world_cast_shape(world, (KeelCast){keel_sphere_probe(vector(0, 0, 2), 1), {0, -20, 0}}, &inside, &hit));
  assert_holds(hit.body.value == ground.value);
  assert_vector_near(hit.point, vector(0, -10, 2), 1e-3);

  // Far beyond the interior, and with no step since.
  assert_ok(keel_body_teleport(world, crate, vector(0, 300, 0), IDENTITY));
  assert_ok(keel_world_cast_ray(world, (KeelRay){{20, 310, 0}, {-40, 0, 0}}, NULL, &hit));
  assert_holds(hit.body.value == crate.value);
  keel_world_destroy(world);
}

TEST(interpolated_poses_run_from_one_step_to_the_next_through_crossings) {
  KeelWorld *world = make_world();
  Ship ship =
      make_carrier(world, steered_def(ZERO, vector(0, 0, 900), vector(0, 3, 0)), interior_of(vector(6, 6, 6), false));
  attach_at(world, ship.body, box(6, 1, 6), vector(0, -0.5, 0));
  KeelBody cargo = launch(world, ship.hold, cube(1), vector(2, 0.5, 0), ZERO);
  KeelBody shot = launch(world, ship.hold, ball(0.2), vector(0, 1, 0), vector(-8, 1, 0));
  assert_ok(keel_body_set_center_of_mass(world, shot, vec3(0.1, 0, 0)));
  for (int step = 0; step < 2 * RATE; step++) {
    KeelBodyState before = world_state_of(world, shot);
    run(world, 1);
    KeelBodyState after = world_state_of(world, shot);
    assert_vector_near(drawn(world, shot, 0).position, before.position, 1e-4);
    assert_at_most(angle_between(drawn(world, shot, 0).rotation, before.rotation), 1e-4);
    assert_vector_near(drawn(world, shot, 1).position, after.position, 1e-5);
    double time = (step + 0.25) * DT;
    assert_vector_near(drawn(world, cargo, 0.25f).position,
                       add(vector(0, 0, 900 * time), rotate(turn(AXIS_Y, 3 * time), vector(2, 0.5, 0))), 1e-3);
  }
  assert_holds(is_in(world, shot, ROOT_SPACE) && is_asleep(world, cargo));
  assert_ok(keel_body_teleport(world, ship.body, ZERO, IDENTITY));
  assert_vector_near(drawn(world, cargo, 0).position, vector(2, 0.5, 0), 1e-3);
  assert_status(keel_bodies_get_world_poses(world, &cargo, 1, 1.5f, &(KeelPose){0}), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}
