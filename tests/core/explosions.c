// Where an explosion pushes, which way, and how hard.
#include "support/build.h"
#include "support/measure.h"

// Checks the blast against an impulse at a point, and then puts the body back as it was.
static void assert_blast_gives(KeelWorld *world, KeelBody body, KeelExplosion blast, Vector impulse, Vector point) {
  assert_ok(keel_body_add_explosion(world, body, blast, KEEL_IMPULSE));
  KeelVec3 force;
  KeelVec3 torque;
  assert_ok(keel_body_get_accumulated(world, body, &force, &torque));
  double tolerance = 1e-4 * fabs((double)blast.strength);
  assert_vector_near(scale(widen(force), DT), impulse, tolerance);
  assert_vector_near(scale(widen(torque), DT), cross(subtract(point, center_of(world, body)), impulse), tolerance);
  assert_ok(keel_body_sleep(world, body));
}

TEST(it_fades_in_a_straight_line_with_the_distance_to_the_surface) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, ball(1), ZERO);
  for (int away = 1; away <= 12; away++) {
    describe_case("%d m from the surface", away);
    KeelExplosion blast = {.center = {-1.0 - away, 0, 0}, .strength = 100, .radius = 10};
    assert_blast_gives(world, body, blast, vector(fmax(0, 100 - 10 * away), 0, 0), vector(-1, 0, 0));
  }
  keel_world_destroy(world);
}

TEST(a_radius_of_zero_does_not_fade_and_a_negative_strength_pulls) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, ball(1), ZERO);
  assert_blast_gives(world, body, (KeelExplosion){.center = {0, 0, 900}, .strength = 100}, vector(0, 0, -100), AXIS_Z);
  assert_blast_gives(world, body, (KeelExplosion){.center = {0, 0, 900}, .strength = -100}, vector(0, 0, 100), AXIS_Z);
  keel_world_destroy(world);
}

TEST(it_pushes_at_the_nearest_point_of_each_kind_of_shape) {
  const struct {
    Solid solid;
    Vector blast, nearest;
  } cases[] = {
      {box(2, 4, 6), {-5, 1, 2}, {-1, 1, 2}},        {box(2, 4, 6), {4, 6, 1}, {1, 2, 1}},
      {box(2, 4, 6), {2, 4, 5}, {1, 2, 3}},          {capsule(0.5, 5), {3, 1.5, 0}, {0.5, 1.5, 0}},
      {capsule(0.5, 5), {3, -6, 0}, {0.3, -2.4, 0}}, {ball(0.5), {0, 3, 4}, {0, 0.3, 0.4}},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("case %zu", i);
    KeelWorld *world = make_weightless_world();
    KeelBodyDef def = free_body_def(vector(1e6, 2, 3));
    def.rotation = turn(vector(1, 1, 0), 1);
    KeelBody body = make_bare_body(world, &def);
    KeelShapeDef shape = keel_shape_def();
    shape.position = vec3(1, 0, 2);
    shape.rotation = turn(AXIS_Z, 0.5);
    attach_at(world, body, ball(0.5), vector(0, 0, -12));
    attach(world, body, cases[i].solid, &shape);

    Vector origin = add(def.position, rotate(def.rotation, widen(shape.position)));
    KeelQuat axes = compose(def.rotation, shape.rotation);
    KeelExplosion blast = {.center = add(origin, rotate(axes, cases[i].blast)), .strength = 100};
    Vector point = add(origin, rotate(axes, cases[i].nearest));
    assert_blast_gives(world, body, blast, scale(unit(subtract(point, blast.center)), 100), point);
    keel_world_destroy(world);
  }
}

TEST(the_upwards_modifier_turns_the_push_but_leaves_the_fading) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, cube(2), ZERO);
  KeelExplosion blast = {.center = {-5, 0, 0}, .strength = 100, .radius = 8, .upwards = 3};
  assert_blast_gives(world, body, blast, vector(40, 30, 0), vector(-1, 0, 0));
  keel_world_destroy(world);
}

TEST(from_inside_it_pushes_the_centre_of_mass_at_full_strength) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, cube(4), ZERO);
  KeelExplosion blast = {.center = {0.6, 0, 0.8}, .strength = 100, .radius = 2};
  assert_blast_gives(world, body, blast, vector(-60, 0, -80), ZERO);
  blast.center = ZERO;
  assert_blast_gives(world, body, blast, vector(0, 100, 0), ZERO);
  keel_world_destroy(world);
}

TEST(without_shapes_the_centre_of_mass_stands_for_the_surface) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = make_bare_body(world, NULL);
  assert_ok(keel_body_set_center_of_mass(world, body, vec3(1, 0, 0)));
  KeelExplosion blast = {.center = {1, 0, 3}, .strength = 100, .radius = 4};
  assert_blast_gives(world, body, blast, vector(0, 0, -25), AXIS_X);
  keel_world_destroy(world);
}

TEST(its_strength_is_in_the_unit_of_the_mode) {
  const double speeds[] = {[KEEL_FORCE] = 6 * DT / 1000,
                           [KEEL_ACCELERATION] = 6 * DT,
                           [KEEL_IMPULSE] = 6.0 / 1000,
                           [KEEL_VELOCITY_CHANGE] = 6};
  for (size_t mode = 0; mode < COUNT(speeds); mode++) {
    KeelWorld *world = make_weightless_world();
    KeelBody body = place(world, cube(1), ZERO);
    KeelExplosion blast = {.center = {-3, 0, 0}, .strength = 6};
    assert_ok(keel_body_add_explosion(world, body, blast, (KeelForceMode)mode));
    run(world, 1);
    assert_vector_close(velocity_of(world, body), vector(speeds[mode], 0, 0), 1e-4);
    keel_world_destroy(world);
  }
}

TEST(a_body_out_of_reach_sleeps_on) {
  KeelWorld *world = make_weightless_world();
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_sleep(world, body));
  KeelExplosion blast = {.center = {9, 0, 0}, .strength = 100, .radius = 5};
  assert_ok(keel_body_add_explosion(world, body, blast, KEEL_IMPULSE));
  assert_holds(is_asleep(world, body));
  keel_world_destroy(world);
}
