// The influencer's switches and factors, and a centre of mass that follows something.
#include "stage.h"

static KeelWorld *make_sideways_world(void) {
  KeelWorld *world = make_world();
  add_zone(world, pull_along(vector(4, 0, 0)), keel_sphere_probe(ZERO, 1000));
  return world;
}

static Vector next_acceleration(KeelWorld *world, KeelBody body) {
  Vector before = velocity_of(world, body);
  run(world, 1);
  return scale(subtract(velocity_of(world, body), before), RATE);
}

TEST(gravity_factors_multiply_and_local_gravity_can_be_off) {
  KeelWorld *world = make_sideways_world();
  KeelBody body = place(world, cube(1), ZERO);
  KeelInfluencer influencer = keel_influencer();
  influencer.local_gravity.gravity_factor = -0.5f;
  influence(world, body, influencer);
  assert_ok(keel_body_set_gravity_factor(world, body, 3));
  assert_vector_near(next_acceleration(world, body), vector(-6, 0, 0), 1e-5);
  assert_vector_near(gravity_on(world, body), vector(-6, 0, 0), 1e-6);
  assert_vector_near(widen(influence_of(world, body).gravity_direction), vector(-1, 0, 0), 0);
  influencer.local_gravity.enabled = false;
  influence(world, body, influencer);
  assert_vector_near(next_acceleration(world, body), vector(0, -3 * GRAVITY, 0), 1e-5);
  assert_vector_near(gravity_on(world, body), vector(0, -3 * GRAVITY, 0), 1e-5);
  assert_ok(keel_body_set_use_gravity(world, body, false));
  assert_vector_near(widen(influence_of(world, body).gravity_direction), ZERO, 0);
  keel_world_destroy(world);
}

TEST(without_apply_forces_nothing_acts_but_the_readings_go_on) {
  KeelWorld *world = make_sideways_world();
  pour(world, keel_fluid_def());
  KeelBody body = launch(world, cube(1), 500, vector(0, 1, 0), turn(AXIS_X, 0.2));
  KeelInfluencer influencer = keel_influencer();
  influencer.apply_forces = false, influencer.local_gravity.force_upright = true;
  influence(world, body, influencer);
  run(world, RATE);
  assert_vector_near(velocity_of(world, body), vector(0, -GRAVITY, 0), 1e-4);
  assert_near(tilt_of(world, body, AXIS_Y), 0.2, 1e-5);
  KeelInfluence now = influence_of(world, body);
  assert_holds(now.submerged && now.depth == 1 && now.time_since_enter > 0.5);
  assert_vector_near(widen(now.gravity), vector(4, 0, 0), 0);
  keel_world_destroy(world);
}

TEST(with_buoyancy_off_a_body_falls_through_a_fluid) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody body = launch(world, cube(1), 100, vector(0, -5, 0), IDENTITY);
  KeelInfluencer influencer = keel_influencer();
  influencer.buoyancy.enabled = false, influencer.buoyancy.air_drag = 5;
  influence(world, body, influencer);
  run(world, RATE);
  assert_vector_near(velocity_of(world, body), vector(0, -GRAVITY, 0), 1e-4);
  keel_world_destroy(world);
}

TEST(a_rider_may_ignore_forces_while_it_is_carried) {
  for (int ignores = 0; ignores < 2; ignores++) {
    KeelWorld *world = make_weightless_world();
    add_zone(world, pull_along(vector(4, 0, 0)), keel_sphere_probe(ZERO, 1000));
    KeelBody parent = place_as(world, KEEL_KINEMATIC, cube(1), vector(0, -5, 0)), rider = place(world, cube(1), ZERO);
    KeelMovementParentDef def = keel_movement_parent_def();
    assert_ok(keel_body_set_movement_parent(world, parent, &def));
    KeelInfluencer influencer = keel_influencer();
    influencer.ignore_forces_while_parented = ignores;
    influence(world, rider, influencer);
    assert_ok(keel_body_ride(world, rider, parent));
    assert_vector_near(next_acceleration(world, rider), vector(ignores ? 0 : 4, 0, 0), 1e-5);
    assert_ok(keel_body_ride(world, rider, (KeelBody){0}));
    assert_vector_near(next_acceleration(world, rider), vector(4, 0, 0), 1e-5);
    keel_world_destroy(world);
  }
}

TEST(settings_read_back_and_setting_them_again_changes_nothing) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody body = launch(world, box(2, 1, 2), 400, ZERO, IDENTITY);
  KeelInfluencer set = keel_influencer(), read;
  set.buoyancy = (KeelBuoyancy){true, KEEL_BUOYANCY_SAMPLED, 4, 5, 6, KEEL_OWN_DRAG};
  set.local_gravity.gentle_upright = (KeelGentleUpright){true, 1, 0.5f, {3, 0, 4}};
  influence(world, body, set);
  assert_holds(run_until_asleep(world, body, 30 * RATE));
  uint64_t hash = keel_world_hash(world);
  assert_ok(keel_body_get_influencer(world, body, &read));
  assert_holds(read.buoyancy.method == KEEL_BUOYANCY_SAMPLED && read.buoyancy.air_drag == 6 &&
               read.buoyancy.air_angular_drag == KEEL_OWN_DRAG && read.local_gravity.gentle_upright.stability == 0.5f);
  assert_vector_near(widen(read.local_gravity.gentle_upright.axis), vector(0.6, 0, 0.8), 1e-7);
  influence(world, body, read);
  assert_int_equal(keel_world_hash(world), hash);
  assert_ok(keel_body_set_influencer(world, body, NULL));
  assert_holds(!is_asleep(world, body));
  keel_world_destroy(world);
}

TEST(moving_the_centre_of_mass_leaves_the_lift_where_it_is) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody spar = launch(world, cylinder(0.3, 4), 600, ZERO, turn(AXIS_X, 1.2));
  KeelShapeDef def = keel_shape_def();
  def.sensor = true, def.position.y = -1.5f;
  KeelShape ballast = attach(world, spar, ball(0.1), &def);
  assert_ok(keel_body_center_on_shape(world, spar, ballast, false));
  assert_vector_near(widen(mass_of(world, spar).center), vector(0, -1.5, 0), 0);
  assert_vector_near(position_of(world, spar), ZERO, 1e-6);
  assert_holds(run_until_asleep(world, spar, 60 * RATE));
  assert_at_most(tilt_of(world, spar, AXIS_Y), 1e-3);
  assert_close(2 - position_of(world, spar).y, 2.4, 0.005);
  keel_world_destroy(world);
}

TEST(a_centre_that_follows_a_body_moves_no_point_and_stops_when_it_is_set) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(vector(5, 0, 0));
  def.rotation = turn(AXIS_Y, PI / 2), def.velocity.y = 1;
  KeelBody body = make_body(world, &def, cube(1));
  def.type = KEEL_KINEMATIC, def.velocity.x = 0.5;
  KeelBody marker = make_bare_body(world, &def);
  assert_ok(keel_body_center_on_body(world, body, marker, true));
  run(world, RATE);
  assert_vector_near(widen(mass_of(world, body).center), vector(0, 0, 0.5), 1e-5);
  assert_vector_near(position_of(world, body), vector(5, 1, 0), 1e-5);
  assert_ok(keel_body_set_center_of_mass(world, body, vec3(0, 0.1, 0)));
  run(world, 2);
  assert_vector_near(widen(mass_of(world, body).center), vector(0, 0.1, 0), 1e-7);
  assert_ok(keel_body_center_on_body(world, body, marker, true));
  Vector last = widen(mass_of(world, body).center);
  assert_ok(keel_body_destroy(world, marker));
  run(world, 2);
  assert_vector_near(widen(mass_of(world, body).center), last, 0);
  keel_world_destroy(world);
}

TEST(a_new_body_inherits_nothing_from_the_row_that_it_takes) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody old = launch(world, cube(1), 500, ZERO, IDENTITY);
  remove_drags(world, old);
  run(world, 5);
  assert_ok(keel_body_destroy(world, old));
  KeelBody fresh = place(world, cube(1), vector(0, 50, 0));
  run(world, 1);
  size_t count;
  keel_world_fluid_events(world, &count);
  KeelInfluencer influencer;
  assert_ok(keel_body_get_influencer(world, fresh, &influencer));
  assert_holds(count == 0 && influence_of(world, fresh).time_since_enter == 0 && influencer.buoyancy.fluid_drag == 3);
  keel_world_destroy(world);
}

TEST(a_centre_follows_a_shape_of_another_body_only_if_told_to) {
  for (int continuously = 0; continuously < 2; continuously++) {
    KeelWorld *world = make_weightless_world();
    KeelBody body = place(world, cube(1), ZERO), arm = place_as(world, KEEL_KINEMATIC, cube(1), vector(0, 5, 0));
    assert_ok(keel_body_set_angular_velocity(world, arm, vec3(0, PI / 2, 0)));
    KeelShapeDef tip = keel_shape_def();
    tip.sensor = true, tip.position.z = 1; // it weighs nothing, so the arm still turns about its origin
    assert_ok(keel_body_center_on_shape(world, body, attach(world, arm, ball(0.1), &tip), continuously));
    run(world, RATE);
    assert_vector_near(widen(mass_of(world, body).center), continuously ? vector(1, 5, 0) : vector(0, 5, 1), 1e-4);
    keel_world_destroy(world);
  }
}

TEST(volume_and_density_follow_the_shapes_and_the_mass_at_once) {
  KeelWorld *world = make_world();
  KeelBody body = launch(world, box(1, 2, 3), 500, ZERO, IDENTITY);
  KeelShape part = attach(world, body, cube(2), NULL);
  float volume, density;
  assert_ok(keel_body_get_volume(world, body, &volume, &density));
  assert_close(volume, 6 + 8, 1e-6);
  assert_close(density, (6 * 500 + 8 * 1000) / 14.0, 1e-6);
  assert_ok(keel_shape_destroy(world, part));
  assert_ok(keel_body_set_mass(world, body, 120));
  assert_ok(keel_body_get_volume(world, body, &volume, &density));
  assert_close(volume, 6, 1e-6);
  assert_close(density, 20, 1e-6);
  keel_world_destroy(world);
}

TEST(the_defaults_are_as_documented) {
  KeelInfluencer is = keel_influencer();
  assert_holds(is.apply_forces && !is.ignore_forces_while_parented);
  assert_holds(is.buoyancy.enabled && is.buoyancy.method == KEEL_BUOYANCY_EXACT);
  assert_holds(is.buoyancy.fluid_drag == 3 && is.buoyancy.fluid_angular_drag == 1);
  assert_holds(is.buoyancy.air_drag == KEEL_OWN_DRAG && is.buoyancy.air_angular_drag == KEEL_OWN_DRAG);
  assert_holds(is.local_gravity.enabled && is.local_gravity.gravity_factor == 1 && !is.local_gravity.force_upright);
  KeelGentleUpright gentle = is.local_gravity.gentle_upright;
  assert_holds(!gentle.enabled && gentle.speed == 2 && gentle.stability == 0.3f && length(widen(gentle.axis)) == 0);
}
