// Bodies and shapes as objects: their settings, their states and their lifetimes.
#include "support/build.h"
#include "support/measure.h"

static void assert_defs_match(KeelBodyDef actual, KeelBodyDef expected) {
  assert_int_equal(actual.type, expected.type);
  assert_int_equal(actual.frame.value, expected.frame.value);
  assert_vector_near(actual.position, expected.position, 1e-6);
  assert_at_most(angle_between(actual.rotation, expected.rotation), 1e-6);
  assert_vector_near(actual.velocity, expected.velocity, 1e-6);
  assert_vector_near(widen(actual.angular_velocity), widen(expected.angular_velocity), 1e-6);
  assert_near(actual.drag, expected.drag, 0);
  assert_near(actual.angular_drag, expected.angular_drag, 0);
  assert_int_equal(actual.locks, expected.locks);
  assert_int_equal(actual.use_gravity, expected.use_gravity);
  assert_int_equal(actual.gyroscopic, expected.gyroscopic);
  assert_int_equal(actual.active, expected.active);
  assert_int_equal(actual.user_data, expected.user_data);
}

TEST(a_body_has_the_documented_defaults_and_starts_awake) {
  const KeelBodyDef defaults = {
      .rotation = IDENTITY, .angular_drag = 0.05f, .use_gravity = true, .gyroscopic = true, .active = true};
  assert_defs_match(keel_body_def(), defaults);
  KeelWorld *world = make_world();
  KeelBody body = make_bare_body(world, NULL);
  assert_defs_match(def_of(world, body), defaults);
  assert_false(is_asleep(world, body));
  assert_int_equal(parts_of(world, body).count, 0);
  keel_world_destroy(world);
}

TEST(a_definition_reads_back_whether_given_at_once_or_call_by_call) {
  KeelWorld *world = make_world();
  const KeelBodyDef def = {.type = KEEL_KINEMATIC,
                           .position = {1e9 + 0.001, 2, 3},
                           .rotation = turn(AXIS_Y, 1),
                           .velocity = {0, 5000.00001, 6},
                           .angular_velocity = {7, 0, 9},
                           .drag = 0.5f,
                           .angular_drag = 2,
                           .locks = KEEL_LOCK_POSITION_X | KEEL_LOCK_ROTATION_Y,
                           .user_data = UINT64_MAX};
  assert_defs_match(def_of(world, make_bare_body(world, &def)), def);

  KeelBody body = make_bare_body(world, NULL);
  assert_ok(keel_body_set_type(world, body, def.type));
  assert_ok(keel_body_teleport(world, body, def.position, def.rotation));
  assert_ok(keel_body_set_velocity(world, body, def.velocity));
  assert_ok(keel_body_set_angular_velocity(world, body, def.angular_velocity));
  assert_ok(keel_body_set_drag(world, body, def.drag, def.angular_drag));
  assert_ok(keel_body_set_locks(world, body, def.locks));
  assert_ok(keel_body_set_use_gravity(world, body, false));
  assert_ok(keel_body_set_gyroscopic(world, body, false));
  assert_ok(keel_body_set_active(world, body, false));
  assert_ok(keel_body_set_user_data(world, body, def.user_data));
  assert_defs_match(def_of(world, body), def);
  uint64_t user_data = 0;
  assert_ok(keel_body_get_user_data(world, body, &user_data));
  assert_int_equal(user_data, def.user_data);
  keel_world_destroy(world);
}

TEST(a_rotation_of_any_length_is_normalised) {
  const float lengths[] = {1e-30f, 0.5f, 7, 1e30f};
  KeelWorld *world = make_world();
  for (size_t i = 0; i < COUNT(lengths); i++) {
    describe_case("length %g", lengths[i]);
    KeelBodyDef def = keel_body_def();
    def.rotation = (KeelQuat){0, 0.6f * lengths[i], 0, 0.8f * lengths[i]};
    KeelQuat rotation = rotation_of(world, make_bare_body(world, &def));
    assert_near(rotation.y, 0.6, 1e-6);
    assert_near(rotation.w, 0.8, 1e-6);
  }
  keel_world_destroy(world);
}

TEST(ids_count_from_one_and_are_never_used_again) {
  KeelWorld *world = make_world();
  for (uint64_t expected = 1; expected <= 10; expected++) {
    KeelBody body = make_bare_body(world, NULL);
    uint64_t id = 0;
    assert_ok(keel_body_get_id(world, body, &id));
    assert_int_equal(id, expected);
    if (expected % 2) assert_ok(keel_body_destroy(world, body));
  }
  keel_world_destroy(world);
}

TEST(a_body_moves_as_its_present_type_says) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, ball(1), ZERO);
  assert_ok(keel_body_set_angular_velocity(world, body, vec3(0, 1, 0)));
  run(world, RATE);
  assert_ok(keel_body_set_type(world, body, KEEL_KINEMATIC));
  run(world, RATE);
  assert_vector_close(velocity_of(world, body), vector(0, -GRAVITY, 0), 1e-4);

  assert_ok(keel_body_set_type(world, body, KEEL_STATIC));
  Vector position = position_of(world, body);
  run(world, RATE);
  assert_vector_near(position_of(world, body), position, 0);
  assert_vector_near(velocity_of(world, body), ZERO, 0);
  assert_vector_near(spin_of(world, body), ZERO, 0);
  assert_holds(is_asleep(world, body));

  assert_ok(keel_body_set_type(world, body, KEEL_DYNAMIC));
  run(world, RATE);
  assert_vector_close(velocity_of(world, body), vector(0, -GRAVITY, 0), 1e-4);
  keel_world_destroy(world);
}

TEST(a_box_in_a_stack_bears_its_load_through_every_change_of_type) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody lower = place_as(world, KEEL_STATIC, cube(1), vector(0, 0.5, 0));
  KeelBody upper = place(world, cube(1), vector(0, 1.5, 0));
  const KeelBodyType types[] = {KEEL_DYNAMIC, KEEL_KINEMATIC, KEEL_STATIC, KEEL_KINEMATIC, KEEL_DYNAMIC, KEEL_STATIC};
  for (size_t i = 0; i < COUNT(types); i++) {
    describe_case("change %zu", i);
    run(world, 2 * RATE);
    assert_ok(keel_body_set_type(world, lower, types[i]));
    run(world, RATE / 4);
    assert_vector_near(position_of(world, upper), vector(0, 1.5, 0), 0.01);
  }
  keel_world_destroy(world);
}

TEST(an_inactive_body_keeps_its_state_and_is_not_there_to_hit) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef def = free_body_def(ZERO);
  def.velocity = vector(3, 0, 0);
  def.active = false;
  KeelBody ghost = make_body(world, &def, ball(0.5));
  KeelBody other = place(world, ball(0.5), vector(-2, 0, 0));
  assert_ok(keel_body_set_velocity(world, other, AXIS_X));
  run(world, 4 * RATE);
  assert_defs_match(def_of(world, ghost), def);
  assert_holds(is_asleep(world, ghost));
  assert_vector_near(position_of(world, other), vector(2, 0, 0), 1e-4);

  assert_ok(keel_body_set_active(world, ghost, true));
  run(world, RATE);
  assert_vector_close(velocity_of(world, other), vector(2, 0, 0), 0.03);
  keel_world_destroy(world);
}

TEST(a_teleport_keeps_the_velocities_and_meets_what_is_there) {
  KeelWorld *world = make_world();
  KeelBody shelf = place_as(world, KEEL_STATIC, box(4, 1, 4), ZERO);
  KeelBodyDef def = free_body_def(vector(0, 50, 0));
  KeelBody body = make_bare_body(world, &def);
  attach_at(world, body, cube(1), AXIS_X);
  assert_ok(keel_body_set_angular_velocity(world, body, vec3(0, 1, 0)));
  run(world, 10);

  def = def_of(world, body);
  def.position = vector(1000, 2, 0);
  def.rotation = turn(AXIS_Y, 2);
  assert_ok(keel_body_teleport(world, body, def.position, def.rotation));
  assert_defs_match(def_of(world, body), def);
  assert_ok(keel_body_teleport(world, shelf, vector(1000, 0, 0), IDENTITY));
  run(world, 2 * RATE);
  assert_near(position_of(world, body).y, 1, 0.005);
  keel_world_destroy(world);
}

TEST(states_are_written_and_read_in_bulk) {
  enum { BODIES = 37 };
  Dice dice = {1};
  KeelWorld *world = make_world();
  KeelBody bodies[BODIES];
  KeelBodyState written[BODIES];
  for (int i = BODIES - 1; i >= 0; i--) {
    bodies[i] = roll_body(world, &dice, NULL);
    written[i].position = roll_vector(&dice, 1e6);
    written[i].rotation = roll_rotation(&dice);
    written[i].velocity = roll_vector(&dice, 100);
    written[i].angular_velocity = narrow(roll_vector(&dice, 10));
    written[i].asleep = true;
  }
  assert_ok(keel_bodies_set_states(world, bodies, BODIES, written));
  KeelBodyState read[BODIES];
  assert_ok(keel_bodies_get_states(world, bodies, BODIES, read));
  for (int i = 0; i < BODIES; i++) {
    assert_vector_near(read[i].position, written[i].position, 1e-6);
    assert_at_most(angle_between(read[i].rotation, written[i].rotation), 1e-6);
    assert_vector_near(read[i].velocity, written[i].velocity, 0);
    assert_vector_near(widen(read[i].angular_velocity), widen(written[i].angular_velocity), 0);
    assert_false(read[i].asleep);
  }
  assert_ok(keel_bodies_get_states(world, NULL, 0, NULL));
  assert_ok(keel_bodies_set_states(world, NULL, 0, NULL));
  keel_world_destroy(world);
}

static void assert_shape(const KeelWorld *world, KeelShape shape, KeelBody body, Solid solid, KeelShapeDef def) {
  KeelShapeInfo info;
  assert_ok(keel_shape_get_info(world, shape, &info));
  assert_int_equal(info.body.value, body.value);
  assert_int_equal(info.kind, solid.kind);
  assert_vector_near(widen(info.size), solid.size, 1e-6);
  assert_vector_near(widen(info.def.position), widen(def.position), 0);
  assert_at_most(angle_between(info.def.rotation, def.rotation), 1e-6);
  assert_memory_equal(&info.def.material, &def.material, sizeof def.material);
  assert_int_equal(info.def.user_data, def.user_data);
}

TEST(a_shape_reads_back_as_it_was_defined_or_changed) {
  KeelWorld *world = make_world();
  KeelBody body = make_bare_body(world, NULL);
  const KeelShapeDef defaults = {.rotation = IDENTITY, .material = {.density = 1000, .friction = 0.6f}};
  const KeelShapeDef standard = keel_shape_def();
  assert_shape(world, attach(world, body, cube(1), NULL), body, cube(1), defaults);
  assert_shape(world, attach(world, body, cube(1), &standard), body, cube(1), defaults);

  const Solid solids[] = {box(1, 2, 3), capsule(0.25, 2), ball(0.75)};
  for (size_t i = 0; i < COUNT(solids); i++) {
    KeelShapeDef def = keel_shape_def();
    def.position = vec3(1, 2, 3);
    def.rotation = turn(AXIS_X, 1);
    def.material = (KeelMaterial){.density = 500, .friction = 0.25f, .restitution = 0.5f};
    def.user_data = 77;
    KeelShape shape = attach(world, body, solids[i], &def);
    assert_shape(world, shape, body, solids[i], def);
    def.material = (KeelMaterial){.density = 20, .friction = 2, .restitution = 1};
    def.user_data = UINT64_MAX;
    assert_ok(keel_shape_set_material(world, shape, def.material));
    assert_ok(keel_shape_set_user_data(world, shape, def.user_data));
    assert_shape(world, shape, body, solids[i], def);
  }
  keel_world_destroy(world);
}

TEST(a_body_lists_its_shapes_oldest_first_and_takes_them_with_it) {
  KeelWorld *world = make_world();
  KeelBody body = make_bare_body(world, NULL);
  KeelShape shapes[4];
  for (int i = 0; i < 3; i++) shapes[i] = attach(world, body, cube(1), NULL);
  assert_ok(keel_shape_destroy(world, shapes[0]));
  shapes[3] = attach(world, body, ball(1), NULL);
  Parts parts = parts_of(world, body);
  assert_int_equal(parts.count, 3);
  assert_memory_equal(parts.shapes, &shapes[1], 3 * sizeof shapes[0]);

  KeelShape first_two[3] = {{0}};
  size_t count = 0;
  assert_ok(keel_body_get_shapes(world, body, first_two, 2, &count));
  assert_int_equal(count, 3);
  assert_int_equal(first_two[1].value, shapes[2].value);
  assert_int_equal(first_two[2].value, 0);
  assert_ok(keel_body_get_shapes(world, body, NULL, 0, &count));
  assert_int_equal(count, 3);

  assert_holds(keel_shape_exists(world, shapes[3]));
  assert_ok(keel_body_destroy(world, body));
  for (size_t i = 0; i < COUNT(shapes); i++) assert_false(keel_shape_exists(world, shapes[i]));
  keel_world_destroy(world);
}

// Slots are freed and taken again in every order, while contacts and islands refer to them.
TEST(bodies_may_come_and_go_between_any_two_steps) {
  enum { SLOTS = 40 };
  Dice dice = {5};
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody bodies[SLOTS] = {{0}};
  uint32_t alive = 1;
  for (int step = 0; step < 600; step++) {
    int slot = roll_integer(&dice, 0, SLOTS - 1);
    if (bodies[slot].value) {
      assert_ok(keel_body_destroy(world, bodies[slot]));
      bodies[slot].value = 0;
      alive--;
    } else {
      KeelBodyDef def = free_body_def(add(vector(0, 3, 0), roll_vector(&dice, 1.5)));
      def.user_data = (uint64_t)slot;
      bodies[slot] = roll_body(world, &dice, &def);
      alive++;
    }
    run(world, 1);
    assert_int_equal(profile_of(world).bodies, alive);
    for (int i = 0; i < SLOTS; i++) {
      if (!bodies[i].value) continue;
      assert_int_equal(def_of(world, bodies[i]).user_data, i);
      assert_at_least(center_of(world, bodies[i]).y, 0);
    }
  }
  keel_world_destroy(world);
}
