// Saved worlds go on to the last bit, damaged ones are refused, and those of every version still open.
#include "archive/courier.h"
#include "archive/exhibit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Parcel save(KeelWorld *world) {
  Parcel image;
  image.bytes = keel_world_save(world, &image.size);
  assert_non_null(image.bytes);
  return image;
}

static void load(KeelWorld *world, Parcel image) {
  if (keel_world_load(world, image.bytes, image.size) != KEEL_OK)
    assert_string_equal(keel_world_error(world)->message, "");
}

static KeelWorld *make_other_world(int turn) {
  static const uint32_t widths[] = {1, 4, 8, 16};
  KeelWorldDef def = test_world_def();
  if (keel_lanes_supported(widths[turn % 4])) def.lanes = widths[turn % 4];
  def.threads = (uint32_t)(1 + turn % 3), def.rate = 77, def.sleep = false;
  return make_world_from(&def);
}

TEST(a_run_that_moves_to_a_new_world_at_every_step_is_the_straight_run) {
  Scenario straight = play_scenario(SCENARIO_SMALL, 0), moving = play_scenario(SCENARIO_SMALL, 0);
  while (straight.step < SCENARIO_STEPS) {
    describe_case("step %d", straight.step);
    KeelWorld *next = make_other_world(straight.step);
    Parcel image = save(moving.world);
    load(next, image);
    Parcel again = save(next);
    assert_holds(again.size == image.size && memcmp(again.bytes, image.bytes, image.size) == 0);
    keel_world_destroy(moving.world);
    moving.world = next;
    scenario_advance(&straight), scenario_advance(&moving);
    assert_holds(scenario_hash(&moving) == scenario_hash(&straight));
  }
  keel_world_destroy(straight.world), keel_world_destroy(moving.world);
}

TEST(loading_replaces_all_that_a_world_had) {
  KeelWorld *empty = make_world(), *exhibit = make_exhibit(10), *world = play_scenario(SCENARIO_SMALL, 20).world;
  size_t size;
  load(world, save(exhibit));
  assert_string_equal((const char *)keel_world_note(world, &size), EXHIBIT_NOTE);
  run(world, 30), run(exhibit, 30);
  assert_int_equal(keel_world_hash(world), keel_world_hash(exhibit));
  load(world, save(world));
  load(world, save(empty));
  assert_int_equal(keel_world_hash(world), keel_world_hash(empty));
  keel_world_note(world, &size);
  assert_int_equal(size, 0);
  keel_world_destroy(empty), keel_world_destroy(exhibit), keel_world_destroy(world);
}

// Free rows take a byte or two each, and still the memory of a whole row.
TEST(a_world_that_has_lost_many_bodies_loads) {
  enum { MANY = 100000 };
  KeelWorld *world = make_world(), *other = make_world();
  KeelBody *bodies = calloc(MANY, sizeof *bodies);
  for (int i = 0; i < MANY; i++) bodies[i] = keel_body_create(world, NULL);
  for (int i = 0; i < MANY; i++) assert_ok(keel_body_destroy(world, bodies[i]));
  free(bodies);
  load(other, save(world));
  assert_int_equal(keel_world_hash(other), keel_world_hash(world));
  keel_world_destroy(world), keel_world_destroy(other);
}

static void assert_same_asset(KeelAsset *asset) {
  assert_non_null(asset);
  size_t size = keel_asset_pack(asset, NULL, 0), corners = keel_asset_get_triangles(asset, NULL, 0);
  uint8_t *bytes = malloc(size);
  KeelVec3 *triangles = calloc(2 * corners, sizeof *triangles);
  assert_int_equal(keel_asset_pack(asset, bytes, size), size);
  KeelError error = {0};
  KeelAsset *copy = keel_asset_unpack(bytes, size, NULL, &error);
  assert_string_equal(error.message, "");
  KeelAssetInfo infos[2];
  assert_ok(keel_asset_get_info(asset, &infos[0]));
  assert_ok(keel_asset_get_info(copy, &infos[1]));
  assert_memory_equal(&infos[0], &infos[1], offsetof(KeelAssetInfo, face_count) + sizeof(uint32_t));
  keel_asset_get_triangles(asset, triangles, corners);
  assert_int_equal(keel_asset_get_triangles(copy, triangles + corners, corners), corners);
  assert_memory_equal(triangles, triangles + corners, corners * sizeof *triangles);
  free(bytes), free(triangles);
  keel_asset_release(asset), keel_asset_release(copy);
}

// Far from the origin, taking the centre from a point and adding it again would not give the point.
TEST(assets_come_back_to_the_last_bit) {
  enum { SIDE = 12, POINTS = SIDE * SIDE, TRIANGLES = 200 };
  Dice dice = {1};
  for (int round = 0; round < 60; round++) {
    describe_case("round %d", round);
    float far = (float)(round % 4 * 3333.3), size = round % 3 ? 1 : 0.01f, heights[POINTS];
    KeelVec3 points[POINTS];
    uint32_t indices[3 * TRIANGLES];
    for (int i = 0; i < POINTS; i++) {
      float x = size * (float)roll(&dice, -1, 1), z = size * (float)roll(&dice, -9, 9);
      heights[i] = far + (round % 5 ? (float)roll(&dice, 0, 1) : 0);
      points[i] = (KeelVec3){far + x, heights[i], z};
    }
    for (int i = 0; i < 3 * TRIANGLES; i++) indices[i] = (uint32_t)roll_integer(&dice, 0, round % 2 ? 20 : POINTS - 1);
    assert_same_asset(keel_hull_create(points, POINTS, NULL, NULL));
    assert_same_asset(keel_mesh_create(
        &(KeelMeshDef){.vertices = points, .vertex_count = POINTS, .indices = indices, .triangle_count = TRIANGLES},
        NULL, NULL));
    assert_same_asset(keel_height_field_create(
        &(KeelHeightFieldDef){.heights = heights, .columns = SIDE, .rows = SIDE, .spacing = size}, NULL, NULL));
  }
}

static void assert_refused(KeelWorld *world, const uint8_t *bytes, size_t size, const char *cause) {
  uint64_t hash = keel_world_hash(world);
  assert_status(keel_world_load(world, bytes, size), KEEL_BAD_DATA);
  assert_holds(strstr(keel_world_error(world)->message, cause));
  assert_int_equal(keel_world_hash(world), hash);
}

TEST(damage_is_refused_with_its_reason) {
  KeelWorld *exhibit = make_exhibit(EXHIBIT_STEPS), *world = make_world();
  Parcel image = save(exhibit);
  uint8_t *bytes = memcpy(calloc(image.size + 1, 1), image.bytes, image.size);
  assert_refused(world, NULL, 0, "it is empty");
  assert_refused(world, bytes, image.size + 1, "should have");
  for (size_t at = 0; at < image.size; at += at < 32 ? 1 : 7) {
    describe_case("byte %zu", at);
    assert_refused(world, bytes, at, at < 8 ? "not a saved world" : "cut short");
    bytes[at] ^= (uint8_t)(1 << at % 8);
    assert_refused(world, bytes, image.size, at < 8 ? "not a saved world" : at / 4 == 3 ? "should have" : "checksum");
    bytes[at] = image.bytes[at];
  }
  assert_status(keel_world_load(world, NULL, 1), KEEL_INVALID_ARGUMENT);
  assert_null(keel_world_save(world, NULL));
  free(bytes);
  keel_world_destroy(exhibit), keel_world_destroy(world);
}

TEST(running_out_of_memory_changes_nothing) {
  KeelWorld *exhibit = make_exhibit(EXHIBIT_STEPS);
  Parcel image = save(exhibit);
  bool done = false;
  for (uint64_t refused = 1; !done; refused++) {
    Heap heap = {0};
    KeelWorld *world = make_starved_world(&heap, refused);
    uint64_t hash = keel_world_hash(world);
    bool loaded = keel_world_load(world, image.bytes, image.size) == KEEL_OK;
    assert_int_equal(keel_world_hash(world), loaded ? keel_world_hash(exhibit) : hash);
    size_t size;
    const uint8_t *again = loaded ? keel_world_save(world, &size) : NULL;
    if (again) assert_memory_equal(again, image.bytes, image.size);
    if (!again) assert_status(keel_world_error(world)->status, KEEL_OUT_OF_MEMORY);
    done = heap.requests < heap.refuse;
    keel_world_destroy(world);
    assert_heap_settled(&heap);
  }
  keel_world_destroy(exhibit);
}

static Vector place_of(KeelWorld *world, uint64_t id) {
  KeelPos position = state_of(world, keel_world_find_body(world, id)).position;
  return (Vector){position.x, position.y, position.z};
}

// Only what mechanics says, so that it holds whatever becomes of the solver.
static void assert_exhibit_goes_on(KeelWorld *world) {
  double time = (double)keel_world_step_count(world) * DT;
  assert_vector_near(place_of(world, TOP_CRATE), ((Vector){3, 1.5, 3}), 0.01);
  assert_vector_near(place_of(world, ROCK), ((Vector){-5, 0, 3}), 0.01);
  assert_vector_near(place_of(world, WALKER), ((Vector){14, 0, 3}), 0.02);
  assert_vector_near(place_of(world, SHIP), ((Vector){1e7, 0, 1000 * time}), 0.01);
  assert_vector_near(place_of(world, CARGO), ((Vector){0, 2, 0}), 0.01);
  assert_vector_near(place_of(world, PASSENGER), ((Vector){2 * cos(time), 1, 50 - 2 * sin(time)}), 0.02);
  assert_vector_near(place_of(world, GHOST), ((Vector){0, 20, 80}), 0);
  assert_close(1000 - place_of(world, PROBE).y, GRAVITY * time * time / 2, 0.01);
  assert_near(place_of(world, BOAT).y, 0, 0.1); // it is half as dense as the water
  assert_near(hypot(place_of(world, BOB).x, place_of(world, BOB).y - 10), 2, 0.01);
  assert_between(place_of(world, CAR).z, 4.1, 20);
  assert_between(place_of(world, CAR).y, 0.55, 0.85);
  assert_near(place_of(world, DRIVER).z, place_of(world, CAR).z, 0.05);
}

TEST(the_sample_of_each_version_opens) {
  for (int version = 1; version <= KEEL_SAVE_VERSION; version++) {
    describe_case("version %d", version);
    static uint8_t bytes[1 << 16];
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/version-%d.keel", SAMPLES, version);
    FILE *file = fopen(path, "rb");
    if (!file) {
      fail_msg("cannot open %s", path);
      return;
    }
    KeelWorld *world = make_world();
    load(world, (Parcel){bytes, fread(bytes, 1, sizeof bytes, file)});
    (void)fclose(file);

    uint64_t user_data;
    KeelIdentity ghost;
    assert_int_equal(keel_world_step_count(world), EXHIBIT_STEPS);
    assert_int_equal(keel_world_get_bodies(world, NULL, 0), EXHIBITS);
    assert_string_equal((const char *)keel_world_note(world, NULL), EXHIBIT_NOTE);
    assert_ok(keel_body_get_user_data(world, keel_world_find_body(world, BOTTOM_CRATE), &user_data));
    assert_ok(keel_body_get_identity(world, keel_world_find_body(world, GHOST), &ghost));
    assert_holds(user_data == 42 && ghost.role == KEEL_GHOST && ghost.epoch == 3);
    assert_exhibit_goes_on(world);
    assert_ok(keel_world_allow_sleep(world, false));
    run(world, 90);
    assert_exhibit_goes_on(world);
    keel_world_destroy(world);
  }
}
