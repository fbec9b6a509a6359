// Where fluids reach, what bodies report of them, and whom they wake.
#include "stage.h"

static KeelBody launch_slab(KeelWorld *world, Vector position) {
  return launch(world, box(2, 1, 2), 400, position, IDENTITY);
}

TEST(overlapping_and_adjoining_fluids_count_once) {
  KeelWorld *world = make_world();
  pour(world, pool(vector(-5, -5, 0), vector(10, 10, 100)));
  pour(world, pool(vector(5, -5, 0), vector(10, 10, 100)));
  for (int i = KEEL_MAX_FLUIDS_FELT + 4; i >= 0; i--) pour(world, pool(vector(0, -2 - 0.01 * i, 20), vector(8, 4, 8)));
  pour(world, pool(vector(1, -2, -20), vector(1.5, 4, 8)));
  KeelBody slabs[] = {launch_slab(world, vector(0.3, 0, 0)), launch_slab(world, vector(3, 0, 20)),
                      launch_slab(world, vector(0, 0, -20))};
  KeelBody buoy = launch(world, ball(0.25), 50, vector(0, 0, 18), IDENTITY);
  for (size_t i = 0; i < COUNT(slabs); i++) {
    describe_case("slab %zu", i);
    assert_holds(run_until_asleep(world, slabs[i], 30 * RATE));
    assert_close(0.5 - position_of(world, slabs[i]).y, 0.4, 0.005);
  }
  assert_holds(run_until_asleep(world, buoy, 30 * RATE));
  assert_close(0.25 - position_of(world, buoy).y, 0.0677, 0.005);
  keel_world_destroy(world);
}

TEST(the_higher_priority_counts_and_then_the_denser) {
  KeelWorld *world = make_world();
  KeelFluidDef brine = pool(vector(0, -5, 0), vector(10, 10, 10));
  brine.density = 1600;
  KeelFluid fluid = pour(world, brine), ocean = pour(world, keel_fluid_def());
  KeelBody slab = launch_slab(world, ZERO);
  assert_holds(run_until_asleep(world, slab, 30 * RATE));
  assert_close(influence_of(world, slab).depth, 0.25, 0.005);
  assert_int_equal(influence_of(world, slab).fluid.value, fluid.value);
  brine.priority = -1;
  assert_ok(keel_fluid_set_def(world, fluid, &brine));
  run(world, 20 * RATE);
  assert_close(influence_of(world, slab).depth, 0.4, 0.005);
  assert_int_equal(influence_of(world, slab).fluid.value, ocean.value);
  keel_world_destroy(world);
}

TEST(a_hold_below_the_waterline_is_dry_but_may_have_a_pool_of_its_own) {
  for (int physical = 0; physical < 2; physical++) {
    describe_case("physical %d", physical);
    KeelWorld *world = make_sea(RATE, true);
    KeelBodyDef body = keel_body_def();
    body.type = KEEL_KINEMATIC, body.position.y = -20, body.velocity.z = 30;
    KeelBody submarine = make_bare_body(world, &body);
    attach_room(world, submarine, HOLD_SIZE);
    KeelFrameDef def = keel_frame_def();
    def.size = narrow(HOLD_SIZE), def.center.y = 2.5f, def.physical = physical;
    KeelFluidDef tank = pool(vector(0, 1, 4), vector(6, 2, 6));
    tank.frame = keel_frame_create(world, submarine, &def);
    KeelFluid fluid = pour(world, tank);
    KeelBody dry = place_in(world, tank.frame, cube(1), vector(0, 2, -4));
    KeelBody wet = place_in(world, tank.frame, box(2, 1, 2), vector(0, 2, 4));
    assert_ok(keel_body_set_mass(world, dry, 100));
    assert_ok(keel_body_set_mass(world, wet, 1200));
    assert_holds(run_until_asleep(world, wet, 30 * RATE));
    assert_holds(!influence_of(world, dry).submerged && influence_of(world, submarine).submerged);
    assert_near(position_of(world, dry).y, 0.5, 0.005);
    assert_vector_near(position_of(world, wet), vector(0, 2.2, 4), 0.002);
    assert_ok(keel_frame_destroy(world, tank.frame));
    assert_holds(!keel_fluid_exists(world, fluid));
    run(world, 1);
    assert_near(influence_of(world, dry).depth, 1, 0);
    keel_world_destroy(world);
  }
}

TEST(events_and_timers_follow_a_body_through_a_layer) {
  KeelWorld *world = make_weightless_world();
  KeelFluid layer = pour(world, pool(ZERO, vector(10, 1, 10)));
  KeelBody probe = place_as(world, KEEL_KINEMATIC, cube(1), vector(0, 2, 0));
  const double speeds[] = {-1, 1}, enters[] = {1, 5}, exits[] = {3, 7};
  double entered = NAN, exited = NAN;
  for (int pass = 0, step = 1; pass < 2; pass++) {
    assert_ok(keel_body_set_velocity(world, probe, vector(0, speeds[pass], 0)));
    for (; step <= (pass + 1) * 4 * RATE; step++) {
      run(world, 1);
      size_t count;
      const KeelFluidEvent *event = keel_world_fluid_events(world, &count);
      if (count) {
        assert_holds(count == 1 && event->body.value == probe.value && event->fluid.value == layer.value);
        *(event->entered ? &entered : &exited) = event->entered ? enters[pass] : exits[pass];
        assert_near(step * DT, event->entered ? entered : exited, 1.01 * DT);
      }
      KeelInfluence now = influence_of(world, probe);
      assert_holds(now.submerged == (entered > exited || (!isnan(entered) && isnan(exited))));
      assert_near(now.depth, fmax(1 - fabs(position_of(world, probe).y), 0), DT);
      assert_near(now.time_since_enter, isnan(entered) ? 0 : step * DT - entered, 1e-9);
      assert_near(now.time_since_exit, isnan(exited) ? 0 : step * DT - exited, 1e-9);
    }
  }
  assert_near(exited, 7, 0);
  keel_world_destroy(world);
}

TEST(a_sleeper_wakes_only_for_a_change_that_reaches_it) {
  KeelWorld *world = make_world();
  KeelFluidDef def = keel_fluid_def();
  KeelFluid sea = pour(world, def);
  KeelBody slab = launch_slab(world, ZERO);
  assert_holds(run_until_asleep(world, slab, 30 * RATE));
  double timer = influence_of(world, slab).time_since_enter;
  assert_ok(keel_fluid_set_def(world, sea, &def));
  pour(world, pool(vector(50, 0, 0), vector(5, 5, 5)));
  run(world, RATE);
  assert_holds(is_asleep(world, slab));
  assert_near(influence_of(world, slab).time_since_enter, timer + 1, 1e-9);

  // A tide too slow to notice in any one step.
  for (int step = 0; step < 60 * RATE; step++) {
    def.position.y += 1e-5;
    assert_ok(keel_fluid_set_def(world, sea, &def));
    run(world, 1);
    assert_near(position_of(world, slab).y, 0.1 + def.position.y, 0.003);
  }
  assert_holds(run_until_asleep(world, slab, 30 * RATE));
  assert_ok(keel_fluid_destroy(world, sea));
  run(world, 1);
  size_t count;
  const KeelFluidEvent *event = keel_world_fluid_events(world, &count);
  assert_holds(count == 1 && !event->entered && event->fluid.value == sea.value);
  assert_close(velocity_of(world, slab).y, -GRAVITY * DT, 1e-5);
  keel_world_destroy(world);
}

TEST(a_flood_lifts_what_slept_on_the_ground) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody slab = launch_slab(world, vector(0, 0.5, 0)),
           stone = launch(world, cube(1), 2500, vector(5, 0.5, 0), IDENTITY);
  assert_holds(run_until_asleep(world, slab, 5 * RATE));
  KeelFluidDef flood = keel_fluid_def();
  flood.position.y = 3;
  pour(world, flood);
  run(world, 20 * RATE);
  assert_near(position_of(world, slab).y, 3.1, 0.002);
  assert_holds(is_asleep(world, slab) && is_asleep(world, stone) && influence_of(world, stone).depth == 1);
  keel_world_destroy(world);
}

TEST(a_floater_is_as_exact_far_from_the_origin_and_on_a_planet) {
  KeelWorld *world = make_weightless_world();
  KeelFluidDef sea = keel_fluid_def();
  sea.kind = KEEL_FLUID_SPHERE, sea.radius = 6e6f, sea.position = vector(1e11, -2e11, 0);
  pour(world, sea);
  KeelZoneDef gravity = keel_zone_def();
  gravity.position = sea.position, gravity.pull = KEEL_PULL_CENTER;
  add_zone(world, gravity, keel_sphere_probe(ZERO, 9e6f));
  KeelBody buoy = launch(world, ball(0.25), 50, add(sea.position, scale(unit(vector(1, 2, 3)), 6e6)), IDENTITY);
  assert_holds(run_until_asleep(world, buoy, 30 * RATE));
  assert_close(6e6 + 0.25 - distance(position_of(world, buoy), sea.position), 0.0677, 0.005);
  keel_world_destroy(world);
}

TEST(timers_run_from_the_first_fluid_entered_and_from_the_last_one_left) {
  KeelWorld *world = make_weightless_world();
  pour(world, pool(vector(0, 2, 0), vector(9, 2, 9)));
  pour(world, pool(vector(0, 4, 0), vector(9, 2, 9)));
  KeelBody probe = place_as(world, KEEL_KINEMATIC, cube(1), ZERO);
  assert_ok(keel_body_set_velocity(world, probe, AXIS_Y));
  run(world, 5 * RATE); // it has left the lower, and is half out of the upper
  assert_near(influence_of(world, probe).time_since_enter, 4.5, 1.01 * DT);
  assert_near(influence_of(world, probe).time_since_exit, 0, 0);
  run(world, 2 * RATE);
  assert_near(influence_of(world, probe).time_since_exit, 1.5, 1.01 * DT);
  keel_world_destroy(world);
}
