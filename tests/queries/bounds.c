// Balls around bodies and zones.
#include "vehicles/cars.h"

static KeelBall ball_of(const KeelWorld *world, KeelBody body) {
  KeelBall found;
  assert_ok(keel_bodies_get_bounds(world, &body, 1, &found));
  return found;
}

TEST(a_box_has_the_ball_through_its_corners) {
  KeelWorld *world = make_world();
  KeelBall found = ball_of(world, place(world, box(2, 4, 4), vector(1, 2, 3)));
  assert_vector_near(found.center, vector(1, 2, 3), 1e-6);
  assert_near(found.radius, 3, 1e-5);
  assert_status(keel_bodies_get_bounds(world, &(KeelBody){0}, 1, &found), KEEL_INVALID_HANDLE);
  assert_status(keel_bodies_get_bounds(world, NULL, 1, &found), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}

TEST(a_carrier_s_holds_its_frame_and_what_sticks_out_of_that) {
  KeelWorld *world = make_weightless_world();
  KeelBody carrier = place(world, cube(0.1), vector(100, 0, 0));
  KeelFrameDef def = keel_frame_def();
  def.size = vec3(8, 8, 4);
  def.gravity = vec3(0, 0, 0);
  KeelFrame frame = keel_frame_create(world, carrier, &def);
  assert_at_least(ball_of(world, carrier).radius, 6);

  KeelBody mast = place_in(world, frame, box(0.2, 40, 0.2), vector(2, 0, 0));
  run(world, 1);
  assert_between(ball_of(world, carrier).radius, 20, 40);
  assert_vector_near(ball_of(world, mast).center, vector(102, 0, 0), 1e-6);
  keel_world_destroy(world);
}

TEST(a_vehicle_s_holds_its_wheels) {
  KeelWorld *world = make_world();
  Car car = usual_car();
  car.size = vector(0.2, 0.2, 0.2);
  KeelBody body = build_car(world, &car);
  double hub = distance(widen(car.wheels[0].position), widen(mass_of(world, body).center));
  assert_between(ball_of(world, body).radius, hub + car.wheels[0].radius, hub + 2);
  keel_world_destroy(world);
}

TEST(a_zone_s_goes_with_its_body) {
  KeelWorld *world = make_world();
  KeelBodyDef planet = free_body_def(vector(0, 50, 0));
  planet.rotation = turn(vector(0, 0, 1), PI / 2);
  KeelZoneDef def = keel_zone_def();
  def.body = make_body(world, &planet, ball(1));
  def.position = vector(10, 0, 0);
  KeelProbe volume = keel_sphere_probe(vector(0, 0, 3), 20);
  KeelBall found;
  assert_ok(keel_zone_get_bounds(world, keel_zone_create(world, &def, &volume, 1), &found));
  assert_vector_near(found.center, vector(0, 60, 0), 1e-5);
  assert_near(found.radius, 23, 1e-5);
  assert_status(keel_zone_get_bounds(world, (KeelZone){0}, &found), KEEL_INVALID_HANDLE);
  keel_world_destroy(world);
}
