// Where a fluid's boundary is not level, lift must still be no source of energy.
#include "stage.h"

static const double LIGHT = 50; // kg/m^3

// Six blocks on a rim, which dip into a fluid one after another.
static KeelBody launch_wheel(KeelWorld *world, Vector position) {
  KeelBodyDef def = keel_body_def();
  def.position = position, def.rotation = turn(AXIS_Z, 0.05);
  KeelBody wheel = make_bare_body(world, &def);
  for (int i = 0; i < 6; i++) attach_at(world, wheel, cube(0.4), rotate(turn(AXIS_Z, i * PI / 3), vector(0.6, 0, 0)));
  assert_ok(keel_body_set_mass(world, wheel, (float)(LIGHT * 6 * 0.064)));
  return wheel;
}

// Each is about a metre across, so all the energy of its fall would spin it at under 10 rad/s.
static void assert_all_come_to_rest(KeelFluidDef fluid, Vector gravity, Vector position) {
  const Solid solids[] = {cube(1), box(2, 0.2, 1), ball(0.5), cylinder(0.5, 2)};
  for (size_t i = 0; i <= COUNT(solids); i++) {
    describe_case("solid %zu", i);
    KeelWorldDef def = test_world_def();
    def.gravity = narrow(gravity), def.rate = 30;
    KeelWorld *world = make_world_from(&def);
    pour(world, fluid);
    KeelBody body = i == COUNT(solids)
                        ? launch_wheel(world, position)
                        : launch(world, solids[i], LIGHT, position, turn(AXIS_X, i == 3 ? PI / 2 : 0.05));
    for (int step = 0; step < 40 * 30; step++) {
      run(world, 1);
      assert_at_most(length(spin_of(world, body)), step < 35 * 30 ? 15 : 1.5);
    }
    assert_holds(influence_of(world, body).submerged);
    keel_world_destroy(world);
  }
}

TEST(nothing_spins_up_in_the_side_or_the_corner_of_a_box) {
  KeelFluidDef tank = pool(vector(0, -2, 0), vector(10, 4, 10));
  assert_all_come_to_rest(tank, vector(0, -GRAVITY, 0), vector(5, 0, 0));
  assert_all_come_to_rest(tank, vector(0, -GRAVITY, 0), vector(4.9, 0, 4.8));
  tank.size = vec3(4, 10, 10), tank.rotation = turn(AXIS_Z, PI / 2);
  assert_all_come_to_rest(tank, vector(0, -GRAVITY, 0), vector(4.8, 0, 0));
}

TEST(nothing_spins_up_under_a_surface_that_is_not_level) {
  assert_all_come_to_rest(keel_fluid_def(), vector(1, -GRAVITY, 0), ZERO);
  KeelFluidDef drop = keel_fluid_def();
  drop.kind = KEEL_FLUID_SPHERE, drop.radius = 20;
  assert_all_come_to_rest(drop, vector(0, -GRAVITY, 0), vector(14, 14, 0));
}

// With half of a cube of side 1 in the side of a tank and its top at the surface, the wet half of its bottom bears
// rho g / 2 at 1/4 from the middle, and its wet side as much at 1/6 below. They turn it opposite ways.
TEST(the_torque_in_a_side_is_that_of_the_pressure_on_the_wet_faces) {
  KeelWorld *world = make_world();
  pour(world, pool(vector(-5, -2, 0), vector(10, 4, 10)));
  KeelBody body = launch(world, cube(1), 500, vector(0, -0.5, 0), IDENTITY);
  remove_drags(world, body);
  run(world, 1);
  double torque = WATER * GRAVITY / 2 * (1.0 / 6 - 1.0 / 4), inertia = 500.0 / 6;
  assert_vector_near(spin_of(world, body), vector(0, 0, torque / inertia / RATE), 5e-4);
  assert_vector_near(velocity_of(world, body), ZERO, 1e-5);
  keel_world_destroy(world);
}

TEST(waves_do_not_spin_a_ball) {
  KeelWorld *world = make_world();
  pour(world, swell(50, 0.5));
  KeelBody buoy = launch(world, ball(0.25), LIGHT, ZERO, IDENTITY);
  for (int step = 0; step < 10 * RATE; step++) {
    run(world, 1);
    assert_at_most(length(spin_of(world, buoy)), 1e-3);
  }
  keel_world_destroy(world);
}
