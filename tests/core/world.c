// A world's settings, and what it reports of itself.
#include "support/build.h"
#include "support/measure.h"

#include <pthread.h>
#include <string.h>

TEST(the_library_is_the_version_of_its_headers) { assert_string_equal(keel_version(), KEEL_VERSION); }

TEST(each_status_has_a_text_of_its_own) {
  for (int status = KEEL_OK; status <= KEEL_FILE_ERROR; status++) {
    for (int other = KEEL_OK; other < status; other++) {
      assert_string_not_equal(keel_status_text((KeelStatus)status), keel_status_text((KeelStatus)other));
    }
  }
  assert_string_equal(keel_status_text(KEEL_OUT_OF_MEMORY), "out of memory");
  assert_non_null(keel_status_text((KeelStatus)(KEEL_FILE_ERROR + 1)));
}

TEST(each_stage_has_a_lower_case_word_of_its_own) {
  for (int stage = 0; stage < KEEL_STAGE_COUNT; stage++) {
    const char *name = keel_stage_name((KeelStage)stage);
    assert_holds(name[0] && strspn(name, "abcdefghijklmnopqrstuvwxyz") == strlen(name));
    for (int other = 0; other < stage; other++) assert_string_not_equal(name, keel_stage_name((KeelStage)other));
  }
  assert_string_equal(keel_stage_name(KEEL_STAGE_SOLVE), "solve");
}

static KeelWorldDef settings_of(const KeelWorld *world) {
  KeelWorldDef def = {0};
  assert_ok(keel_world_get_def(world, &def));
  return def;
}

TEST(the_defaults_are_as_documented) {
  KeelWorld *world = keel_world_create(NULL, NULL);
  const KeelWorldDef defs[] = {keel_world_def(), settings_of(world)};
  for (size_t i = 0; i < COUNT(defs); i++) {
    assert_near(defs[i].rate, RATE, 0);
    assert_vector_near(widen(defs[i].gravity), vector(0, -GRAVITY, 0), 1e-6);
    assert_holds(defs[i].sleep);
    assert_holds(keel_lanes_supported(defs[i].lanes));
    for (uint32_t lanes = defs[i].lanes + 1; lanes <= 64; lanes++) assert_false(keel_lanes_supported(lanes));
    assert_in_range(defs[i].threads, 1, KEEL_MAX_THREADS);
    assert_holds(defs[i].tasks.run == NULL);
  }
  assert_holds(keel_lanes_supported(1));
  assert_false(keel_lanes_supported(0) || keel_lanes_supported(2));
  assert_status(keel_world_error(world)->status, KEEL_OK);
  keel_world_destroy(world);
  keel_world_destroy(NULL);
}

TEST(the_settings_read_back_as_they_stand) {
  KeelWorldDef def = keel_world_def();
  def.rate = 59.94;
  def.lanes = 1;
  def.threads = 3;
  KeelWorld *world = make_world_from(&def);
  assert_ok(keel_world_set_gravity(world, vec3(1, 2, 3)));
  assert_ok(keel_world_allow_sleep(world, false));
  def = settings_of(world);
  assert_holds(def.rate == 59.94 && def.lanes == 1 && def.threads == 3 && !def.sleep);
  assert_vector_near(widen(def.gravity), vector(1, 2, 3), 0);
  keel_world_destroy(world);
}

TEST(an_empty_world_counts_its_steps) {
  KeelWorld *world = make_world();
  assert_int_equal(keel_world_step_count(world), 0);
  run(world, 7);
  assert_int_equal(keel_world_step_count(world), 7);
  keel_world_destroy(world);
}

TEST(a_box_rests_at_the_lowest_and_the_highest_rate) {
  const double rates[] = {KEEL_MIN_RATE, 10, 1000, KEEL_MAX_RATE};
  for (size_t i = 0; i < COUNT(rates); i++) {
    describe_case("%g steps a second", rates[i]);
    KeelWorldDef def = test_world_def();
    def.rate = rates[i];
    KeelWorld *world = make_world_from(&def);
    make_ground(world);
    KeelBody body = place(world, cube(1), vector(0, 0.5, 0));
    run(world, 500);
    assert_vector_near(position_of(world, body), vector(0, 0.5, 0), 0.05);
    keel_world_destroy(world);
  }
}

static bool contains(const KeelBody *bodies, size_t count, KeelBody body) {
  for (size_t i = 0; i < count; i++) {
    if (bodies[i].value == body.value) return true;
  }
  return false;
}

TEST(it_lists_its_bodies_as_far_as_there_is_room) {
  KeelWorld *world = make_world();
  KeelBody made[5];
  for (size_t i = 0; i < COUNT(made); i++) made[i] = make_bare_body(world, NULL);
  assert_ok(keel_body_destroy(world, made[1]));
  assert_ok(keel_body_set_active(world, made[2], false));
  assert_int_equal(keel_world_get_bodies(world, NULL, 0), 4);

  KeelBody all[5] = {{0}};
  assert_int_equal(keel_world_get_bodies(world, all, COUNT(all)), 4);
  for (size_t i = 0; i < COUNT(made); i++) assert_int_equal(contains(all, 4, made[i]), i != 1);
  KeelBody some[3] = {{0}};
  assert_int_equal(keel_world_get_bodies(world, some, 2), 4);
  assert_memory_equal(some, all, 2 * sizeof all[0]);
  assert_int_equal(some[2].value, 0);
  keel_world_destroy(world);
}

TEST(the_moved_bodies_are_those_that_were_awake) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody sleeper = place(world, cube(1), vector(0, 0.5, 0));
  KeelBody faller = place(world, cube(1), vector(0, 500, 0));
  KeelBody lift = place_as(world, KEEL_KINEMATIC, cube(1), vector(9, 9, 9));
  assert_ok(keel_body_set_velocity(world, lift, AXIS_Y));
  assert_ok(keel_body_set_active(world, place(world, cube(1), ZERO), false));
  size_t count = 1;
  keel_world_moved_bodies(world, &count);
  assert_int_equal(count, 0);

  // The step in which a body falls asleep still moved it.
  for (int step = 0; step < 2 * RATE; step++) {
    bool was_awake = !is_asleep(world, sleeper);
    run(world, 1);
    const KeelBody *moved = keel_world_moved_bodies(world, &count);
    assert_int_equal(count, was_awake ? 3 : 2);
    assert_holds(contains(moved, count, faller) && contains(moved, count, lift));
    assert_int_equal(contains(moved, count, sleeper), was_awake);
  }
  assert_int_equal(count, 2);

  const KeelBody *moved = keel_world_moved_bodies(world, &count);
  assert_ok(keel_body_destroy(world, faller));
  make_pyramid(world, 20, ZERO);
  assert_holds(contains(moved, count, faller) && contains(moved, count, lift));
  keel_world_destroy(world);
}

TEST(the_profile_counts_what_the_world_holds_and_what_the_step_solved) {
  KeelWorld *world = make_world();
  make_ground(world);
  for (int level = 0; level < 3; level++) place(world, cube(1), vector(0, level + 0.5, 0));
  KeelBody carrier = place(world, cube(1), vector(9, 0.5, 0));
  attach_at(world, carrier, ball(0.5), vector(0, 3, 0));
  assert_holds(keel_frame_create(world, carrier, NULL).value);
  run(world, 2);
  KeelProfile profile = profile_of(world);
  assert_int_equal(profile.bodies, 5);
  assert_int_equal(profile.shapes, 6);
  assert_int_equal(profile.frames, 1);
  assert_int_equal(profile.awake_bodies, 4);
  assert_int_equal(profile.contacts, 4);
  assert_int_equal(profile.islands, 2);
  assert_at_least(profile.pairs, profile.contacts);
  for (int stage = 0; stage < KEEL_STAGE_COUNT; stage++) assert_at_least(profile.stage_ms[stage], 0);
  keel_world_destroy(world);
}

TEST(a_body_that_leaves_the_limits_is_set_aside_and_the_step_goes_on) {
  KeelWorld *world = make_world();
  KeelBody runaway = place(world, cube(1), vector(KEEL_MAX_POSITION - 1, 0, 0));
  KeelBody faller = place(world, cube(1), ZERO);
  assert_ok(keel_body_set_velocity(world, runaway, vector(1e6, 0, 0)));
  assert_status(keel_world_step(world), KEEL_DIVERGED);
  assert_status(keel_world_error(world)->status, KEEL_DIVERGED);
  assert_false(def_of(world, runaway).active);
  assert_holds(isfinite(length(position_of(world, runaway))));
  run(world, 1);
  assert_int_equal(keel_world_step_count(world), 2);
  assert_close(velocity_of(world, faller).y, -2 * GRAVITY * DT, 1e-4);
  keel_world_destroy(world);
}

typedef struct Reader {
  const KeelWorld *world;
  KeelBody body;
  uint64_t hash;
  KeelBodyState state;
  KeelStatus refusal;
} Reader;

static void *read_world(void *data) {
  Reader *reader = data;
  KeelMass mass;
  reader->hash = keel_world_hash(reader->world);
  reader->refusal = keel_body_get_mass(reader->world, (KeelBody){0}, &mass);
  keel_body_get_world_state(reader->world, reader->body, &reader->state);
  return NULL;
}

// The thread sanitizer sees any write that these make.
TEST(many_threads_may_read_a_world_at_once) {
  KeelWorld *world = make_world();
  KeelBody crate = place_in(world, make_ship(world, ZERO, AXIS_Z).hold, cube(1), vector(0, 0.5, 0));
  run(world, RATE);
  Reader readers[4];
  pthread_t threads[COUNT(readers)];
  for (size_t i = 0; i < COUNT(readers); i++) {
    readers[i] = (Reader){.world = world, .body = crate};
    assert_int_equal(pthread_create(&threads[i], NULL, read_world, &readers[i]), 0);
  }
  for (size_t i = 0; i < COUNT(readers); i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
  for (size_t i = 0; i < COUNT(readers); i++) {
    assert_int_equal(readers[i].hash, keel_world_hash(world));
    assert_vector_near(readers[i].state.position, vector(0, 0.5, 1), 0.005);
    assert_status(readers[i].refusal, KEEL_INVALID_HANDLE);
  }
  assert_status(keel_world_error(world)->status, KEEL_OK);
  keel_world_destroy(world);
}
