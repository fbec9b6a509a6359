// The sampled method of buoyancy. Its 125 points are the middles of the cells of a grid over the body's bounds.
#include "stage.h"

static KeelBody sampled(KeelWorld *world, KeelBody body) {
  KeelInfluencer influencer = keel_influencer();
  influencer.buoyancy.method = KEEL_BUOYANCY_SAMPLED;
  influence(world, body, influencer);
  return body;
}

static Vector center_of_lift(const KeelWorld *world, KeelBody body) {
  KeelVec3 center;
  assert_ok(keel_body_get_center_of_lift(world, body, &center));
  return widen(center);
}

TEST(it_counts_points_and_stops_dead_in_its_band) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody slab = sampled(world, launch(world, box(4, 1, 4), 405, vector(0, 0.45, 0), IDENTITY));
  KeelBody neutral = sampled(world, launch(world, cube(1), 1020, vector(10, -5, 0), IDENTITY));
  KeelBody heavy = sampled(world, launch(world, cube(1), 1030, vector(15, -5, 0), IDENTITY));
  KeelBody light = sampled(world, launch(world, cube(1), 500, vector(20, -100, 0), IDENTITY));
  assert_holds(influence_of(world, slab).submerged);
  assert_near(influence_of(world, slab).depth, 0, 0);
  assert_ok(keel_body_set_velocity(world, neutral, vector(1, -1, 0)));
  run(world, 5 * RATE);
  assert_holds(is_asleep(world, slab));
  assert_near(influence_of(world, slab).depth, 0.4, 1e-6);
  assert_between(0.5 - position_of(world, slab).y, 0.3, 0.5);
  assert_near(position_of(world, neutral).y, -5, 1e-3);
  assert_at_least(position_of(world, neutral).x, 10.3);
  assert_close(velocity_of(world, heavy).y, -GRAVITY * 30 / 1030 / 3, 1e-3);
  assert_close(velocity_of(world, light).y, GRAVITY / 3, 1e-3); // the drag is not multiplied
  keel_world_destroy(world);
}

TEST(lift_acts_at_the_mean_of_the_submerged_points) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBody body = sampled(world, launch(world, cube(1), 500, vector(0, 0.15, 0), IDENTITY));
  assert_near(influence_of(world, body).depth, 0.4, 1e-6);
  assert_vector_near(center_of_lift(world, body), vector(0, (-0.4 - 0.2) / 2, 0), 1e-6);

  // 400 kg of water lift it 0.1 m to one side of its centre of mass.
  assert_ok(keel_body_set_center_of_mass(world, body, vec3(-0.1, 0, 0)));
  run(world, 1);
  assert_close(spin_of(world, body).z / DT, 400 * GRAVITY * 0.1 / (500.0 / 6), 0.02);
  keel_world_destroy(world);
}

// The bounds are 5 m tall, so the layers start at -2, -1, 0, 1 and 2. The second moves down to the lower shape.
TEST(points_between_shapes_move_to_the_nearest) {
  KeelWorld *world = make_sea(RATE, true);
  KeelBodyDef def = free_body_def(vector(0, 1.25, 0));
  KeelBody body = sampled(world, make_bare_body(world, &def));
  attach_at(world, body, cube(1), vector(0, -2, 0));
  attach_at(world, body, box(1, 2, 1), vector(0, 1.5, 0));
  assert_near(influence_of(world, body).depth, 0.4, 1e-6);
  assert_vector_near(center_of_lift(world, body), vector(0, (-2 - 1.5) / 2, 0), 1e-5);
  keel_world_destroy(world);
}

TEST(drags_and_streams_go_by_the_share_of_points) {
  KeelWorld *world = make_weightless_world();
  KeelFluidDef river = keel_fluid_def();
  river.stream_strength = 600;
  pour(world, river);
  KeelBody body = sampled(world, launch(world, cube(1), 100, vector(0, 0.15, 0), IDENTITY));
  assert_ok(keel_body_set_velocity(world, body, AXIS_X));
  run(world, 1);
  assert_vector_near(velocity_of(world, body), scale(vector(1, 0, 600 * 0.4 / 100 * DT), 1 / (1 + 3 * 0.4 * DT)), 1e-6);
  keel_world_destroy(world);
}
