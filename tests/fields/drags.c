// Drag, currents and streams.
#include "stage.h"

TEST(terminal_speeds_are_exact_at_any_rate) {
  const double densities[] = {2, 100, 900, 1500, 8000};
  for (int rate = 15; rate <= 480; rate *= 2) {
    for (size_t i = 0; i < COUNT(densities); i++) {
      describe_case("density %g at rate %d", densities[i], rate);
      KeelWorld *world = make_sea(rate, true);
      KeelBody body = launch(world, ball(0.5), densities[i], vector(0, -1000, 0), IDENTITY);
      run(world, 5 * rate);
      double before = position_of(world, body).y, ratio = WATER / densities[i];
      run(world, rate);
      double expected = GRAVITY * (ratio - 1) / (3 * fmax(ratio, 1));
      assert_close(velocity_of(world, body).y, expected, 1e-4);
      assert_close(position_of(world, body).y - before, expected, 1e-4);
      keel_world_destroy(world);
    }
  }
}

TEST(drags_are_blended_from_air_to_fluid_by_depth) {
  for (int quarters = 0; quarters <= 4; quarters++) {
    describe_case("%d quarters under", quarters);
    KeelWorld *world = make_weightless_world();
    pour(world, keel_fluid_def());
    double depth = quarters / 4.0;
    KeelBody body = launch(world, cube(1), 2000, vector(0, 0.5 - depth, 0), IDENTITY);
    KeelInfluencer influencer = keel_influencer();
    influencer.buoyancy = (KeelBuoyancy){true, KEEL_BUOYANCY_EXACT, 4, 2, 0.5f, 0.25f};
    influence(world, body, influencer);
    assert_ok(keel_body_set_velocity(world, body, AXIS_X));
    assert_ok(keel_body_set_angular_velocity(world, body, vec3(0, 1, 0)));
    run(world, 1);
    assert_near(velocity_of(world, body).x, (1 - 0.5 * (1 - depth) * DT) / (1 + 4 * depth * DT), 1e-6);
    assert_near(spin_of(world, body).y, 1 - (0.25 * (1 - depth) + 2 * depth) * DT, 1e-6);
    keel_world_destroy(world);
  }
}

TEST(the_air_drags_are_the_bodys_own_by_default) {
  KeelWorld *world = make_weightless_world();
  pour(world, keel_fluid_def());
  KeelBody body = launch(world, cube(1), 2000, vector(0, 0.25, 0), IDENTITY);
  assert_ok(keel_body_set_drag(world, body, 2, 8));
  assert_ok(keel_body_set_velocity(world, body, AXIS_X));
  assert_ok(keel_body_set_angular_velocity(world, body, vec3(0, 1, 0)));
  run(world, 1);
  assert_near(velocity_of(world, body).x, (1 - 1.5 * DT) / (1 + 0.75 * DT), 1e-6);
  assert_near(spin_of(world, body).y, 1 - 6.25 * DT, 1e-6);
  keel_world_destroy(world);
}

TEST(a_floater_drifts_with_the_current_however_slow) {
  for (int power = -3; power <= 0; power++) {
    double speed = 5 * pow(10, power);
    KeelWorld *world = make_world();
    KeelFluidDef river = keel_fluid_def();
    river.current = vec3(speed, 0, -2 * speed);
    pour(world, river);
    KeelBody body = launch(world, box(2, 0.5, 2), 300, ZERO, IDENTITY);
    run(world, 15 * RATE);
    assert_vector_close(velocity_of(world, body), widen(river.current), 1e-3);
    assert_vector_close(widen(influence_of(world, body).fluid_velocity), widen(river.current), 1e-6);
    keel_world_destroy(world);
  }
}

TEST(a_stream_pushes_with_its_strength_times_the_submerged_volume) {
  for (int outward = 0; outward < 2; outward++) {
    KeelWorld *world = make_world();
    KeelFluidDef def = keel_fluid_def();
    def.stream_strength = 600, def.stream_direction = vec3(-5, 0, 0), def.stream_outward = outward;
    pour(world, def);
    KeelBody body = launch(world, box(2, 1, 2), 250, vector(0, 0.25, 500), IDENTITY);
    remove_drags(world, body);
    run(world, RATE);
    assert_vector_near(velocity_of(world, body), scale(outward ? AXIS_Z : scale(AXIS_X, -1), 600 * 1.0 / 1000), 1e-3);
    keel_world_destroy(world);
  }
}

TEST(a_mooring_bears_the_true_lift_and_drag) {
  KeelWorld *world = make_sleepless_world();
  KeelFluidDef river = keel_fluid_def();
  river.current.x = 1;
  pour(world, river);
  KeelBody buoy = launch(world, ball(0.5), 20, vector(0, -5, 0), IDENTITY);
  KeelJointDef def = keel_joint_def(KEEL_DISTANCE_JOINT, buoy, (KeelBody){0});
  assert_ok(keel_joint_def_span(world, &def, vector(0, -5, 0), vector(0, -7, 0)));
  assert_holds(keel_joint_create(world, &def).value);
  run(world, 20 * RATE);
  Vector line = subtract(position_of(world, buoy), vector(0, -7, 0));
  assert_close(line.x / line.y, 3 * WATER / ((WATER - 20) * GRAVITY), 0.005);
  keel_world_destroy(world);
}

TEST(locks_hold_in_a_fluid) {
  KeelWorld *world = make_sea(RATE, true);
  KeelQuat tilt = turn(AXIS_Z, 0.3);
  KeelBody body = launch(world, box(2, 0.5, 2), 100, vector(0, -1, 0), tilt);
  assert_ok(keel_body_set_locks(world, body, KEEL_LOCK_ROTATION | KEEL_LOCK_POSITION_X));
  assert_holds(run_until_asleep(world, body, 20 * RATE));
  assert_at_most(angle_between(rotation_of(world, body), tilt), 1e-5);
  assert_close(influence_of(world, body).depth, 0.1, 0.005);
  keel_world_destroy(world);
}
