// A character as a body with a mass: what it weighs on, what it pushes, and what pushes it.
#include "movers/course.h"

static KeelBody place_crate(KeelWorld *world, Solid solid, Vector position, double mass) {
  KeelBody crate = place(world, solid, position);
  assert_ok(keel_body_set_mass(world, crate, (float)mass));
  return crate;
}

static double load_between(const KeelWorld *world, KeelBody body, KeelBody other) {
  KeelContact contacts[8];
  size_t count;
  assert_ok(keel_body_get_contacts(world, body, contacts, COUNT(contacts), &count));
  double load = 0;
  for (size_t i = 0; i < count; i++)
    for (uint32_t point = 0; point < contacts[i].point_count && contacts[i].other.body.value == other.value; point++)
      load += contacts[i].forces[point];
  return load;
}

TEST(it_weighs_on_what_it_stands_on_and_sleeps_with_it) {
  const double masses[] = {5, 500};
  for (size_t i = 0; i < COUNT(masses); i++) {
    KeelWorld *world = make_world();
    KeelBody ground = make_ground(world), crate = place_crate(world, box(2, 0.5, 2), vector(0, 0.25, 0), masses[i]);
    KeelBody walker = place_character(world, vector(0.3, 0.5, 0));
    assert_int_equal(walk(world, walker, ZERO, 3 * RATE), 0);
    assert_close(load_between(world, crate, ground), (MASS + masses[i]) * GRAVITY, 0.01);
    assert_holds(is_asleep(world, walker) && is_asleep(world, crate));
    assert_holds(character_state_of(world, walker).ground.value == crate.value);
    keel_world_destroy(world);
  }
}

TEST(walking_and_jumping_push_a_raft_back) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody raft = place_crate(world, box(20, 1, 20), vector(0, 0.5, 0), 3 * MASS);
  set_surface(world, raft, 0, 0);
  KeelBody walker = place_character(world, vector(0, 1, 0));
  walk(world, walker, vector(2, 0, 0), RATE);
  assert_close(velocity_of(world, walker).x, 1.5, 1e-3);
  assert_close(velocity_of(world, raft).x, -0.5, 1e-3);
  keel_world_destroy(world);

  world = make_weightless_world();
  raft = make_platform(world, KEEL_DYNAMIC, ZERO, ZERO);
  walker = place_character(world, ZERO);
  assert_int_equal(walk(world, walker, vector(2, 0, 0), RATE), 0);
  assert_near(character_state_of(world, walker).velocity.x, 2, 1e-3);
  assert_ok(keel_character_jump(world, walker, 3));
  run(world, 2);
  assert_near(velocity_of(world, walker).y, 3, 0.01);
  assert_vector_near(add(momentum_of(world, walker), momentum_of(world, raft)), ZERO, 1e-3 * MASS);
  keel_world_destroy(world);
}

TEST(it_pushes_what_its_strength_can_slide_and_nothing_heavier) {
  const double limit = STRENGTH / (0.6 * GRAVITY), masses[] = {5, 0.8 * limit, 1.2 * limit};
  for (size_t i = 0; i < COUNT(masses); i++) {
    describe_case("%g kg", masses[i]);
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody crate = place_crate(world, cube(1), vector(0.5 + RADIUS, 0.5, 0), masses[i]);
    KeelBody walker = place_character(world, ZERO);
    walk(world, walker, vector(2, 0, 0), RATE);
    double acceleration = fmax(STRENGTH - 0.6 * GRAVITY * masses[i], 0) / (MASS + masses[i]);
    assert_near(velocity_of(world, crate).x, fmin(acceleration, 2), 0.03);
    assert_near(position_of(world, crate).x - position_of(world, walker).x, 0.5 + RADIUS, 2e-3);
    keel_world_destroy(world);
  }
}

TEST(it_pushes_a_light_low_box_until_that_jams_and_steps_on_a_heavy_one) {
  for (int heavy = 0; heavy < 2; heavy++) {
    KeelWorld *world = make_world();
    make_ground(world);
    place_as(world, KEEL_STATIC, box(1, 3, 9), vector(5.5, 1.5, 0));
    KeelBody crate = place_crate(world, box(2, 0.3, 2), vector(2, 0.15, 0), heavy ? 150 : 20);
    KeelBody walker = place_character(world, ZERO);
    for (int step = 0; step < 4 * RATE && position_of(world, walker).x < 4; step++)
      walk(world, walker, vector(2, 0, 0), 1);
    assert_near(position_of(world, crate).x, heavy ? 2 : 4, 0.02);
    assert_vector_near(position_of(world, walker), vector(4, heavy ? 0 : 0.3, 0), 2 * DT);
    keel_world_destroy(world);
  }
}

TEST(it_stands_firm_against_a_force_up_to_its_strength) {
  const double forces[] = {900, 1400};
  for (size_t i = 0; i < COUNT(forces); i++) {
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody walker = place_character(world, ZERO);
    for (int step = 0; step < RATE; step++) {
      assert_ok(keel_body_add_force(world, walker, vec3(forces[i], 0, 0), KEEL_FORCE));
      run(world, 1);
    }
    assert_near(velocity_of(world, walker).x, fmax(forces[i] - STRENGTH, 0) / MASS, 0.02);
    keel_world_destroy(world);
  }
}

TEST(a_blow_slides_it_or_throws_it_and_a_jet_lifts_it) {
  for (int kind = 0; kind < 4; kind++) {
    describe_case("kind %d", kind);
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBody walker = place_character(world, ZERO);
    run(world, RATE);
    if (kind < 2) assert_ok(keel_body_add_force(world, walker, vec3(6 * MASS, kind * 3 * MASS, 0), KEEL_IMPULSE));
    if (kind == 2) assert_ok(keel_body_set_velocity(world, walker, vector(6, 3, 0)));
    for (int step = 0; step < RATE / 2; step++) {
      if (kind == 3) assert_ok(keel_body_add_force(world, walker, vec3(0, GRAVITY + 1, 0), KEEL_ACCELERATION));
      run(world, 1);
    }
    const Vector thrown = {3, 1.5 - GRAVITY / 8, 0};
    const Vector expected[] = {{6 * 6 / (2 * ACCELERATION), 0, 0}, thrown, thrown, {0, 1.0 / 8, 0}};
    assert_vector_near(position_of(world, walker), expected[kind], 0.03);
    assert_int_equal(is_grounded(world, walker), kind == 0);
    keel_world_destroy(world);
  }
}

TEST(a_winch_hoists_it) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody walker = place_character(world, ZERO), hook = place_as(world, KEEL_KINEMATIC, ball(0.1), vector(0, 5, 0));
  KeelJointDef rope = keel_joint_def(KEEL_DISTANCE_JOINT, walker, hook);
  assert_ok(keel_joint_def_span(world, &rope, vector(0, 1, 0), vector(0, 5, 0)));
  assert_holds(keel_joint_create(world, &rope).value);
  run(world, 10);
  assert_ok(keel_body_set_velocity(world, hook, vector(0, 0.2, 0)));
  run(world, RATE);
  assert_near(position_of(world, walker).y, 0.2, 0.005);
  assert_holds(!is_grounded(world, walker));
  keel_world_destroy(world);
}

TEST(a_moving_wall_wakes_it_and_sweeps_it_along) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody walker = place_character(world, ZERO),
           wall = place_as(world, KEEL_KINEMATIC, box(1, 2, 4), vector(-3, 1, 0));
  assert_ok(keel_body_set_velocity(world, wall, vector(1.5, 0, 0)));
  assert_int_equal(walk(world, walker, ZERO, 4 * RATE), 0);
  assert_vector_near(position_of(world, walker), vector(3 + 0.5 + RADIUS, 0, 0), 2e-3);
  keel_world_destroy(world);
}

TEST(characters_block_each_other_and_the_stronger_gains_ground) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelCharacterDef def = keel_character_def();
  def.strength = (float)(1.2 * STRENGTH);
  KeelBody strong = make_character(world, ROOT_SPACE, ZERO, &def);
  KeelBody weak = place_character(world, vector(2 * RADIUS, 0, 0));
  for (int step = 0; step < RATE; step++) {
    assert_ok(keel_character_walk(world, weak, vec3(-3, 0, 0)));
    walk(world, strong, vector(3, 0, 0), 1);
    assert_near(distance(position_of(world, weak), position_of(world, strong)), 2 * RADIUS, 2e-3);
  }
  assert_close(velocity_of(world, weak).x, 0.2 * STRENGTH / (2 * MASS), 0.03);
  keel_world_destroy(world);
}

TEST(it_gives_events_and_heeds_its_filter) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBodyDef def = free_body_def(vector(0, 2, 0));
  KeelShapeDef shape = keel_shape_def();
  shape.report_contacts = true;
  shape.filter.mask = 1;
  KeelBody walker = make_bare_body(world, &def);
  assert_holds(keel_character_create(world, walker, NULL, &shape).value);
  KeelBody ghost = place_as(world, KEEL_STATIC, box(1, 0.3, 9), vector(2, 0.15, 0));
  assert_ok(keel_shape_set_filter(world, parts_of(world, ghost).shapes[0], (KeelFilter){2, UINT64_MAX}));
  size_t touches = 0, count;
  double speed = 0;
  for (int step = 0; step < 3 * RATE; step++) {
    walk(world, walker, step < RATE ? ZERO : vector(2, 0, 0), 1);
    if (step > RATE) assert_near(position_of(world, walker).y, 0, 1e-3);
    keel_world_touch_events(world, &count);
    touches += count;
    const KeelHitEvent *hits = keel_world_hit_events(world, &count);
    if (count) speed += hits->speed;
  }
  assert_int_equal(touches, 1);
  assert_close(speed, sqrt(2 * GRAVITY * 2), 0.02);
  keel_world_destroy(world);
}

TEST(a_heavy_one_stops_at_its_acceleration_whatever_it_touches) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody walker = place_character(world, ZERO);
  assert_ok(keel_body_set_mass(world, walker, 2000));
  place_crate(world, cube(0.6), vector(2, 0.3, 0), 1);
  walk(world, walker, vector(2, 0, 0), 2 * RATE);
  double start = position_of(world, walker).x;
  run(world, RATE);
  assert_near(position_of(world, walker).x - start, 2 * 2 / (2 * ACCELERATION), 2 * DT);
  keel_world_destroy(world);
}

TEST(something_heavy_that_falls_askew_on_its_head_stays_on_it) {
  for (int way = -1; way <= 1; way++) {
    describe_case("way %d", way);
    KeelWorld *world = make_world();
    make_ground(world);
    KeelBodyDef def = free_body_def(vector(0, HEIGHT + 0.5, 0));
    def.rotation = turn(AXIS_Z, 0.05);
    KeelBody slab = make_body(world, &def, box(4, 0.2, 4)), walker = place_character(world, ZERO);
    assert_ok(keel_body_set_mass(world, slab, 2 * MASS));
    assert_ok(keel_body_set_locks(world, slab, KEEL_LOCK_ROTATION));
    walk(world, walker, vector(0.5 * way, 0, 0), RATE);
    double head =
        dot(rotate(def.rotation, AXIS_Y),
            subtract(position_of(world, slab), add(position_of(world, walker), vector(0, HEIGHT - RADIUS, 0))));
    assert_near(head, RADIUS + 0.1, 0.01);
    assert_near(position_of(world, walker).y, 0, 0.01);
    keel_world_destroy(world);
  }
}
