// Gravity zones: where they hold, how they pull and mix, and whom they wake.
#include "stage.h"
#include "support/assets.h"

#define DOWN ((Vector){0, -GRAVITY, 0})

static Vector gravity_at(const KeelWorld *world, KeelFrame frame, Vector point) {
  KeelVec3 gravity;
  assert_ok(keel_world_get_gravity_at(world, frame, point, &gravity));
  return widen(gravity);
}

// What a step does to a body there, which must also be what it reports, before and after, and what the query says.
static Vector fall_at(KeelWorld *world, Vector point) {
  KeelBodyDef def = free_body_def(point);
  KeelBody body = make_bare_body(world, &def);
  Vector before = gravity_on(world, body), asked = gravity_at(world, ROOT_SPACE, point);
  run(world, 1);
  Vector fall = scale(velocity_of(world, body), RATE);
  assert_vector_near(before, fall, 1e-5 * length(fall));
  assert_vector_near(asked, before, 0);
  assert_vector_near(gravity_on(world, body), before, 0);
  assert_ok(keel_body_destroy(world, body));
  return fall;
}

TEST(each_shape_holds_just_what_is_inside_it) {
  const KeelVec3 spike[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}};
  KeelAsset *hull = keel_hull_create(spike, 4, NULL, NULL);
  const struct {
    KeelProbe volume;
    Vector inside, outside;
  } cases[] = {{keel_box_probe(ZERO, vec3(2, 4, 6)), {0.99, -1.99, 2.99}, {0, 2.01, 0}},
               {keel_sphere_probe(vector(1, 0, 0), 2), {2.4, 1.4, 0}, {2.42, 1.42, 0}},
               {keel_capsule_probe(ZERO, 1, 6), {0.7, 2.7, 0}, {0.72, -2.72, 0}},
               {keel_cylinder_probe(ZERO, 1, 6), {0.7, 2.99, 0.7}, {0.72, 0, 0.72}},
               {keel_hull_probe(ZERO, hull, vec3(1, 1, 3)), {0.65, 0.65, 2}, {0.68, 0.68, 2}}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("shape %zu", i);
    KeelWorld *world = make_world();
    KeelZoneDef def = pull_along(vector(0, 0, 4));
    def.position = vector(1e9, -20, 5), def.rotation = turn(vector(1, 2, 3), 1);
    add_zone(world, def, cases[i].volume);
    assert_vector_near(fall_at(world, add(def.position, rotate(def.rotation, cases[i].inside))),
                       rotate(def.rotation, vector(0, 0, 4)), 1e-5);
    assert_vector_near(fall_at(world, add(def.position, rotate(def.rotation, cases[i].outside))), DOWN, 1e-5);
    keel_world_destroy(world);
  }
  keel_asset_release(hull);
}

TEST(each_pull_is_toward_the_nearest_point_and_may_fall_off) {
  const struct {
    KeelPull pull;
    Vector point, nearest;
  } cases[] = {{KEEL_PULL_CENTER, {3, 4, 12}, {0, 0, 0}},   {KEEL_PULL_CENTER, {0.3, 0.4, 0}, {0, 0, 0}},
               {KEEL_PULL_AXIS, {3, 7, 4}, {0, 7, 0}},      {KEEL_PULL_DISC, {3, -3, 0}, {3, 0, 0}},
               {KEEL_PULL_DISC, {6, 1, 8}, {3, 0, 4}},      {KEEL_PULL_RING, {0.6, 1, 0.8}, {3, 0, 4}},
               {KEEL_PULL_CORES, {5, 0.5, 4}, {1, 0.5, 1}}, {KEEL_PULL_CORES, {-8, 0, 0}, {-9, 0, 0}}};
  const KeelProbe cores[] = {keel_box_probe(ZERO, vec3(2, 2, 2)), keel_sphere_probe(vector(-10, 0, 0), 1)};
  for (size_t i = 0; i < 3 * COUNT(cases); i++) {
    describe_case("case %zu, law %zu", i / 3, i % 3);
    KeelWorld *world = make_world();
    KeelZoneDef def = keel_zone_def();
    def.pull = cases[i / 3].pull, def.radius = 5, def.strength = i % 2 ? 6 : -6;
    def.inverse_square_from = i % 3 ? 2 : 0, def.grows_within = i % 3 == 2;
    assert_ok(keel_zone_set_cores(world, add_zone(world, def, keel_sphere_probe(ZERO, 50)), cores, COUNT(cores)));
    Vector way = subtract(cases[i / 3].nearest, cases[i / 3].point);
    double law = 4 / dot(way, way), share = i % 3 == 0 ? 1 : i % 3 == 1 ? fmin(law, 1) : law;
    assert_vector_close(fall_at(world, cases[i / 3].point), scale(unit(way), def.strength * share), 1e-5);
    if (def.pull == KEEL_PULL_CENTER) assert_vector_near(fall_at(world, ZERO), ZERO, 0);
    keel_world_destroy(world);
  }
}

static KeelZone mix_in(KeelWorld *world, Vector gravity, int priority, KeelMix mix) {
  KeelZoneDef def = pull_along(gravity);
  def.priority = priority, def.mix = mix;
  return add_zone(world, def, keel_sphere_probe(ZERO, 5));
}

TEST(zones_mix_by_rising_priority_and_then_by_age) {
  KeelWorld *world = make_world();
  KeelZone first = mix_in(world, vector(1, 0, 0), 5, KEEL_MIX_ADD);
  assert_vector_near(fall_at(world, ZERO), vector(1, -GRAVITY, 0), 1e-5);
  mix_in(world, vector(0, 2, 0), -3, KEEL_MIX_OVERRIDE);
  assert_vector_near(fall_at(world, ZERO), vector(1, 2, 0), 1e-5);
  KeelZone same = mix_in(world, vector(0, 0, 3), 5, KEEL_MIX_OVERRIDE);
  assert_vector_near(fall_at(world, ZERO), vector(0, 0, 3), 1e-5);
  // The newest comes last, even in the row of an older one.
  assert_ok(keel_zone_destroy(world, first));
  mix_in(world, vector(4, 0, 0), 5, KEEL_MIX_ADD);
  assert_vector_near(fall_at(world, ZERO), vector(4, 0, 3), 1e-5);
  KeelZoneDef def = pull_along(vector(0, -0.5, 0));
  def.priority = 6, def.relative = true;
  KeelZone relative = add_zone(world, def, keel_sphere_probe(ZERO, 5));
  assert_vector_near(fall_at(world, ZERO), vector(0, -2.5, 0), 1e-5);
  assert_ok(keel_zone_get_def(world, same, &def));
  def.exclusive = true;
  assert_ok(keel_zone_set_def(world, same, &def));
  assert_vector_near(fall_at(world, ZERO), vector(0, -1.5, 0), 1e-5);
  assert_ok(keel_zone_destroy(world, relative));
  assert_vector_near(fall_at(world, ZERO), vector(0, 0, 3), 1e-5);
  keel_world_destroy(world);
}

TEST(any_number_may_overlap_and_the_parts_of_one_count_once) {
  KeelWorld *world = make_world();
  for (int i = 0; i < 100; i++)
    mix_in(world, vector(1, 0, 0), i * 37 % 100, i * 37 % 100 == 40 ? KEEL_MIX_OVERRIDE : KEEL_MIX_ADD);
  KeelZone last = mix_in(world, vector(0, 0, 2), 100, KEEL_MIX_ADD);
  const KeelProbe parts[] = {keel_sphere_probe(ZERO, 1), keel_box_probe(vector(4, 0, 0), vec3(10, 1, 1))};
  assert_ok(keel_zone_set_volumes(world, last, parts, COUNT(parts)));
  assert_vector_near(fall_at(world, ZERO), vector(60, 0, 2), 1e-4);
  assert_vector_near(fall_at(world, vector(8, 0, 0)), vector(0, -GRAVITY, 2), 1e-5);
  assert_int_equal(keel_world_get_zones(world, NULL, 0), 101);
  keel_world_destroy(world);
}

TEST(a_circular_orbit_keeps_its_radius_for_ten_minutes) {
  const double cases[][3] = {{60, 20, 0}, {30, 12, 0}, {60, 15, 300}}; // rate, radius, and the planet's own speed
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("case %zu", i);
    KeelWorldDef settings = test_world_def();
    settings.rate = cases[i][0];
    KeelWorld *world = make_world_from(&settings);
    double radius = cases[i][1], speed = sqrt(GRAVITY * 100 / radius);
    KeelZoneDef def = keel_zone_def();
    def.body = place_as(world, KEEL_KINEMATIC, ball(10), ZERO);
    def.pull = KEEL_PULL_CENTER, def.inverse_square_from = 10;
    add_zone(world, def, keel_sphere_probe(ZERO, 22));
    KeelBody moon = place(world, ball(0.5), vector(radius, 0, 0));
    assert_ok(keel_body_set_velocity(world, def.body, vector(cases[i][2], 0, 0)));
    assert_ok(keel_body_set_velocity(world, moon, vector(cases[i][2], 0, speed)));
    for (int step = 0; step < 600 * settings.rate; step += 5) {
      run(world, 5);
      assert_close(distance(position_of(world, moon), position_of(world, def.body)), radius, 0.002);
    }
    keel_world_destroy(world);
  }
}

TEST(a_changed_gravity_wakes_sleepers_and_an_unchanged_one_does_not) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody near = place(world, cube(1), vector(0, 0.5, 0)), far = place(world, cube(1), vector(50, 0.5, 0));
  assert_holds(run_until_asleep(world, near, 5 * RATE));
  KeelZoneDef def = pull_along(DOWN);
  KeelZone zone = add_zone(world, def, keel_sphere_probe(ZERO, 5));
  int changes = 0;
  for (run(world, 1); is_asleep(world, near); run(world, 1), changes++) {
    def.strength += 0.015f;
    assert_ok(keel_zone_set_def(world, zone, &def));
  }
  assert_int_equal(changes, 4); // the first to pass 0.05 m/s^2
  assert_holds(is_asleep(world, far) && run_until_asleep(world, near, 5 * RATE));
  assert_ok(keel_world_set_gravity(world, vec3(0, -5, 0)));
  run(world, 1);
  assert_holds(is_asleep(world, near) && !is_asleep(world, far));
  assert_ok(keel_zone_destroy(world, zone));
  run(world, 1);
  assert_holds(!is_asleep(world, near));
  keel_world_destroy(world);
}

TEST(a_body_that_starts_asleep_in_a_zone_stays_so) {
  KeelWorld *world = make_world();
  add_zone(world, pull_along(AXIS_X), keel_sphere_probe(ZERO, 5));
  KeelBody body = place(world, cube(1), ZERO);
  assert_ok(keel_body_sleep(world, body));
  run(world, 5);
  assert_holds(is_asleep(world, body));
  assert_vector_near(gravity_on(world, body), AXIS_X, 0);
  keel_world_destroy(world);
}

TEST(a_zone_on_a_body_moves_with_it_spares_it_and_ends_with_it) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody crate = place(world, cube(1), vector(0, 0.5, 0));
  KeelBodyDef body = free_body_def(vector(-10, 8, 0));
  body.velocity.x = 2, body.use_gravity = false;
  KeelZoneDef beam = pull_along(vector(0, 3, 0));
  beam.body = make_body(world, &body, ball(1)), beam.position.y = -4;
  KeelZone zone = add_zone(world, beam, keel_cylinder_probe(ZERO, 2, 10));
  run(world, 4 * RATE - 2);
  assert_holds(is_asleep(world, crate));
  run(world, RATE + 2);
  assert_near(velocity_of(world, crate).y, 3, 0.06);
  assert_ok(keel_body_set_use_gravity(world, beam.body, true));
  run(world, 1);
  assert_vector_near(gravity_on(world, beam.body), DOWN, 1e-6);
  assert_ok(keel_body_set_active(world, beam.body, false));
  run(world, 1);
  assert_vector_near(gravity_on(world, crate), DOWN, 1e-6);
  assert_ok(keel_body_destroy(world, beam.body));
  assert_holds(!keel_zone_exists(world, zone));
  run(world, 1);
  keel_world_destroy(world);
}

// The crates are of two ages, and one is moved as it sleeps. Returns the hash at the end.
static uint64_t swing_past_sleepers(bool trimmed) {
  enum { CRATES = 12 };
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBodyDef hub = free_body_def(vector(0, 1, 0));
  hub.type = KEEL_KINEMATIC, hub.angular_velocity.y = 0.5f;
  KeelZoneDef heavy = pull_along(vector(0, -12, 0));
  heavy.body = make_bare_body(world, &hub), heavy.position.x = 10;
  add_zone(world, heavy, keel_sphere_probe(ZERO, 2));
  KeelBody crates[CRATES];
  for (int i = 0; i < CRATES; i++) {
    if (i == CRATES / 2) run(world, RATE);
    crates[i] = place(world, cube(1), rotate(turn(AXIS_Y, 2 * PI * i / (double)CRATES), vector(i ? 10 : 30, 0.5, 0)));
  }
  assert_ok(keel_body_teleport(world, crates[0], vector(10, 0.5, 0), IDENTITY));
  assert_ok(keel_body_sleep(world, crates[0]));
  run(world, RATE);
  int wakings = 0;
  for (int step = 0; step < 13 * RATE; step++) {
    bool slept[CRATES];
    double gravity[CRATES];
    for (int i = 0; i < CRATES; i++) {
      Vector center = rotate(rotation_of(world, heavy.body), vector(10, 1, 0));
      slept[i] = is_asleep(world, crates[i]);
      gravity[i] = distance(center, position_of(world, crates[i])) < 2 ? 12 : GRAVITY;
    }
    if (trimmed) keel_world_trim(world);
    run(world, 1);
    for (int i = 0; i < CRATES; i++) {
      if (is_asleep(world, crates[i])) assert_close(-gravity_on(world, crates[i]).y, gravity[i], 1e-6);
      wakings += slept[i] && !is_asleep(world, crates[i]);
    }
  }
  assert_between(wakings, 2 * CRATES, 2 * CRATES + 2); // in a little over one turn
  uint64_t hash = keel_world_hash(world);
  keel_world_destroy(world);
  return hash;
}

// A twin that loses its caches at every step must agree.
TEST(a_zone_that_swings_past_sleepers_wakes_each_as_it_comes_and_goes) {
  assert_holds(swing_past_sleepers(false) == swing_past_sleepers(true));
}

TEST(outer_zones_reach_only_into_physical_frames) {
  for (int physical = 0; physical < 2; physical++) {
    describe_case("physical %d", physical);
    KeelWorld *world = make_world();
    KeelBodyDef body = keel_body_def();
    body.type = KEEL_KINEMATIC, body.rotation = turn(AXIS_Z, PI / 2), body.position.x = 100;
    KeelFrameDef room = keel_frame_def();
    room.size = vec3(40, 40, 40), room.physical = physical;
    KeelZoneDef outer = pull_along(vector(0, 2, 0)), inner = pull_along(vector(0, 0, 1));
    inner.frame = keel_frame_create(world, make_bare_body(world, &body), &room);
    inner.mix = KEEL_MIX_ADD, inner.priority = 1;
    outer.position = vector(100, 10, 0);
    KeelZone own = add_zone(world, inner, keel_sphere_probe(ZERO, 15));
    add_zone(world, outer, keel_sphere_probe(ZERO, 3));
    KeelBody crate = place_in(world, inner.frame, cube(1), vector(10, 0, 0));
    Vector expected = physical ? vector(2, 0, 1) : vector(0, -GRAVITY, 1);
    run(world, 6);
    assert_vector_near(velocity_of(world, crate), scale(expected, 0.1), 1e-5);
    assert_vector_near(gravity_at(world, inner.frame, vector(10, 0, 0)), expected, 1e-5);
    assert_vector_near(gravity_at(world, ROOT_SPACE, vector(100, 0, 0)), DOWN, 1e-6);
    assert_ok(keel_frame_destroy(world, inner.frame));
    assert_holds(!keel_zone_exists(world, own));
    run(world, 1);
    assert_vector_near(gravity_on(world, crate), vector(0, 2, 0), 1e-6);
    keel_world_destroy(world);
  }
}

TEST(the_contents_of_an_orbiting_physical_frame_are_weightless) {
  KeelWorld *world = make_weightless_world();
  KeelZoneDef planet = keel_zone_def();
  planet.pull = KEEL_PULL_CENTER, planet.inverse_square_from = 1000;
  add_zone(world, planet, keel_sphere_probe(ZERO, 1e4f));
  KeelBodyDef body = free_body_def(vector(2000, 0, 0));
  body.velocity.z = sqrt(GRAVITY * 1e6 / 2000);
  KeelBody station = make_bare_body(world, &body);
  KeelFrameDef room = keel_frame_def();
  room.size = vec3(10, 10, 10), room.physical = true;
  KeelBody pen = place_in(world, keel_frame_create(world, station, &room), cube(0.1), ZERO);
  run(world, 60 * RATE);
  assert_close(length(position_of(world, station)), 2000, 0.001);
  assert_at_most(length(position_of(world, pen)), 0.01);
  keel_world_destroy(world);
}

TEST(a_zone_follows_its_body_across_a_boundary) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  KeelZoneDef def = pull_along(AXIS_X);
  def.body = place_as(world, KEEL_STATIC, cube(0.1), vector(0, 3, 0));
  add_zone(world, def, keel_sphere_probe(ZERO, 2));
  KeelBody crate = place_in(world, ship.hold, cube(0.2), vector(0, 3, 1));
  run(world, 1);
  assert_vector_near(gravity_on(world, crate), DOWN, 1e-6);
  assert_ok(keel_body_set_frame(world, def.body, ship.hold));
  run(world, 1);
  assert_vector_near(gravity_on(world, crate), AXIS_X, 1e-6);
  keel_world_destroy(world);
}
