// Making, changing and unmaking characters, what is refused, and that they are part of the state.
#include "movers/course.h"
#include "support/refusal.h"

TEST(bad_settings_are_refused_by_name) {
  KeelWorld *world = make_world();
  KeelBody walker = place_character(world, ZERO), bare = make_bare_body(world, NULL);
#define SETTING(name) {#name, offsetof(KeelCharacterDef, name)}
  static const struct {
    const char *name;
    size_t offset;
  } settings[] = {SETTING(radius),          SETTING(height),
                  SETTING(crouch_share),    SETTING(max_slope),
                  SETTING(step_height),     SETTING(snap_distance),
                  SETTING(strength),        SETTING(righting_speed),
                  SETTING(acceleration),    SETTING(swim_acceleration),
                  SETTING(swim_depth),      SETTING(density),
                  SETTING(air_acceleration)};
  const float bad[] = {-1, NAN, INFINITY};
  for (size_t i = 0; i < COUNT(settings) * COUNT(bad); i++) {
    describe_case("%s = %g", settings[i / 3].name, bad[i % 3]);
    KeelCharacterDef def = keel_character_def();
    *(float *)(void *)((char *)&def + settings[i / 3].offset) = bad[i % 3];
    assert_refused(world, keel_character_set_def(world, walker, &def), KEEL_INVALID_ARGUMENT, settings[i / 3].name);
    assert_not_created(world, keel_character_create(world, bare, &def, NULL), KEEL_INVALID_ARGUMENT,
                       settings[i / 3].name);
  }
  KeelCharacterDef squat = keel_character_def();
  squat.height = 0.5f;
  assert_refused(world, keel_character_set_def(world, walker, &squat), KEEL_INVALID_ARGUMENT, "caps");
  keel_world_destroy(world);
}

TEST(bad_calls_are_refused) {
  KeelWorld *world = make_world();
  KeelBody walker = place_character(world, ZERO), crate = place(world, cube(1), vector(5, 0, 0));
  KeelShapeDef sensor = keel_shape_def();
  sensor.sensor = true;
  KeelVec3 nowhere = {NAN, 0, 0};
  assert_not_created(world, keel_character_create(world, walker, NULL, NULL), KEEL_INVALID_ARGUMENT, "already");
  assert_not_created(world, keel_character_create(world, crate, NULL, &sensor), KEEL_INVALID_ARGUMENT, "sensor");
  assert_refused(world, keel_character_walk(world, crate, vec3(1, 0, 0)), KEEL_INVALID_ARGUMENT, "not a character");
  assert_refused(world, keel_character_crouch(world, (KeelBody){0}, true), KEEL_INVALID_HANDLE, "body");
  assert_refused(world, keel_character_walk(world, walker, nowhere), KEEL_INVALID_ARGUMENT, "velocity");
  assert_refused(world, keel_character_face(world, walker, nowhere), KEEL_INVALID_ARGUMENT, "direction");
  assert_refused(world, keel_character_jump(world, walker, -1), KEEL_INVALID_ARGUMENT, "speed");
  assert_refused(world, keel_character_set_def(world, walker, NULL), KEEL_INVALID_ARGUMENT, "def");
  assert_refused(world, keel_character_leave_seat(world, walker, &nowhere), KEEL_INVALID_ARGUMENT, "exit");
  assert_refused(world, keel_character_sit(world, walker, NULL), KEEL_INVALID_ARGUMENT, "seat");
  KeelSeat own_lap = keel_seat(walker), no_seat = keel_seat((KeelBody){0});
  assert_refused(world, keel_character_sit(world, walker, &own_lap), KEEL_INVALID_ARGUMENT, "the body itself");
  assert_refused(world, keel_character_sit(world, walker, &no_seat), KEEL_INVALID_HANDLE, "seat");
  KeelCharacterState state;
  assert_status(keel_character_get_state(world, crate, &state), KEEL_INVALID_ARGUMENT);
  assert_status(keel_character_get_def(world, walker, NULL), KEEL_INVALID_ARGUMENT);
  assert_holds(!keel_character_exists(NULL, walker) && !keel_character_exists(world, crate));
  keel_world_destroy(world);
}

TEST(it_faces_where_it_is_told_and_stays_where_it_is) {
  KeelWorld *world = make_world();
  KeelBody walker = place_character(world, vector(1, 2, 3));
  const Vector directions[] = {{1, 5, 0}, {-1, 0, 0}, {0, 0, -1e-9}, {3, 0, 4}};
  for (size_t i = 0; i < COUNT(directions); i++) {
    assert_ok(keel_character_face(world, walker, narrow(directions[i])));
    assert_vector_near(rotate(rotation_of(world, walker), AXIS_Z), unit(multiply(directions[i], vector(1, 0, 1))),
                       1e-6);
    assert_vector_near(position_of(world, walker), vector(1, 2, 3), 1e-6);
  }
  keel_world_destroy(world);
}

TEST(a_new_size_keeps_its_feet_and_any_material_keeps_it_walking) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody walker = place_character(world, ZERO);
  KeelCharacterDef def;
  assert_ok(keel_character_get_def(world, walker, &def));
  def.radius = 1, def.height = 5;
  assert_ok(keel_character_set_def(world, walker, &def));
  assert_ok(keel_shape_set_material(world, character_state_of(world, walker).capsule, keel_material()));
  assert_int_equal(walk(world, walker, vector(2, 0, 0), RATE), 0);
  assert_vector_near(position_of(world, walker), vector(distance_walked(2, RATE), 0, 0), 0.01);
  assert_vector_near(widen(parts_of(world, walker).infos[0].size), vector(2, 5, 2), 1e-6);
  keel_world_destroy(world);
}

TEST(an_unmade_character_is_a_plain_body) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody walker = place_character(world, ZERO), other = place_character(world, vector(0, 0, 9));
  walk(world, walker, vector(3, 0, 0), RATE);
  assert_ok(keel_character_destroy(world, walker));
  assert_ok(keel_shape_destroy(world, character_state_of(world, other).capsule));
  assert_holds(!keel_character_exists(world, walker) && !keel_character_exists(world, other));
  run(world, 3 * RATE);
  assert_near(center_of(world, walker).y, RADIUS, 0.01); // its feet caught, and it fell on its face
  assert_holds(keel_character_create(world, other, NULL, NULL).value);
  keel_world_destroy(world);
}

TEST(while_it_is_kinematic_or_inactive_it_does_not_walk) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody walker = place_character(world, ZERO);
  run(world, 5);
  assert_ok(keel_body_set_type(world, walker, KEEL_KINEMATIC));
  walk(world, walker, vector(2, 0, 0), 10);
  assert_ok(keel_body_set_type(world, walker, KEEL_DYNAMIC));
  assert_ok(keel_body_set_active(world, walker, false));
  walk(world, walker, vector(2, 0, 0), 10);
  assert_ok(keel_body_set_active(world, walker, true));
  run(world, 1);
  assert_vector_near(position_of(world, walker), ZERO, 1e-3);
  keel_world_destroy(world);
}

TEST(a_character_that_is_teleported_leaves_its_ground_behind) {
  KeelWorld *world = make_world();
  KeelBody table = make_platform(world, KEEL_KINEMATIC, ZERO, vector(0, 2, 0));
  mark_parent(world, table, KEEL_INHERIT_NOTHING);
  KeelBody walker = place_character(world, vector(5, 0, 0));
  run(world, 10);
  assert_ok(keel_body_teleport(world, walker, vector(900, 0, 0), IDENTITY));
  assert_ok(keel_body_set_velocity(world, walker, ZERO));
  assert_int_equal(walk(world, walker, ZERO, RATE), RATE);
  assert_vector_near(position_of(world, walker), vector(900, -GRAVITY / 2, 0), 0.02);
  keel_world_destroy(world);
}

enum { CROWD = 300, CROWD_STEPS = 60 };

// Enough of them for every thread, who jostle over steps, crates and a turntable.
static uint64_t hash_of_crowd(uint32_t lanes, uint32_t threads, bool rewinds) {
  KeelWorldDef def = test_world_def();
  def.lanes = lanes ? lanes : def.lanes, def.threads = threads;
  KeelWorld *world = make_world_from(&def);
  make_platform(world, KEEL_KINEMATIC, vector(1, 0, 0), vector(0, 0.3, 0));
  KeelBody crowd[CROWD];
  for (int i = 0; i < CROWD; i++) {
    int row = i / 20;
    Vector spot = vector(i % 20 - 10, 0, 1.5 * row - 11);
    crowd[i] = place_character(world, spot);
    if (i % 3 == 0)
      place_as(world, i % 2 ? KEEL_STATIC : KEEL_DYNAMIC, box(1.5, 0.25, 0.5), add(spot, vector(0, 0.125, 0.75)));
  }
  for (int step = 0; step < CROWD_STEPS; step++) {
    for (int i = 0; i < CROWD; i++) {
      assert_ok(keel_character_walk(world, crowd[i], vec3(i % 7 - 3, 0, i % 5 - 1)));
      assert_ok(keel_character_crouch(world, crowd[i], (step + i) % 40 < 5));
      if ((step + i) % 97 == 0) assert_ok(keel_character_jump(world, crowd[i], 3));
    }
    if (rewinds && step % 7 == 0) {
      KeelSnapshot *snapshot = keel_snapshot_create(world);
      run(world, 2);
      assert_ok(keel_world_restore(world, snapshot));
      keel_snapshot_destroy(snapshot);
    }
    if (rewinds && step % 5 == 0) keel_world_trim(world);
    run(world, 1);
  }
  uint64_t hash = keel_world_hash(world);
  keel_world_destroy(world);
  return hash;
}

TEST(a_crowd_gives_the_same_bits_at_any_width_on_any_threads_and_after_restoring) {
  uint64_t hash = hash_of_crowd(1, 1, false);
  assert_int_equal(hash_of_crowd(4, 2, false), hash);
  assert_int_equal(hash_of_crowd(0, 3, false), hash);
  assert_int_equal(hash_of_crowd(0, 1, true), hash);
}
