// Parcels carry all that a body has: the other world goes on as the first would have.
#include "archive/courier.h"

#include <string.h>

// Every body of one world is where it is in the other, and as sound asleep.
static void assert_alike(KeelWorld *from, KeelWorld *to, double tolerance) {
  KeelBody bodies[MOST_BODIES];
  size_t count = keel_world_get_bodies(from, bodies, MOST_BODIES);
  assert_int_equal(keel_world_get_bodies(to, NULL, 0), count);
  for (size_t i = 0; i < count; i++) {
    KeelBodyState ours = state_of(from, bodies[i]), theirs = state_of(to, twin(from, bodies[i], to));
    assert_vector_near(theirs.position, ours.position, tolerance);
    assert_vector_near(theirs.velocity, ours.velocity, tolerance * RATE);
    assert_holds(ours.asleep == theirs.asleep);
  }
}

static void assert_same_parcels(KeelWorld *from, KeelWorld *to, KeelParcelDetail detail) {
  KeelBody bodies[MOST_BODIES];
  size_t count = keel_world_get_bodies(from, bodies, MOST_BODIES);
  for (size_t i = 0; i <= count; i++) {
    KeelBody other = i < count ? twin(from, bodies[i], to) : (KeelBody){0};
    Parcel ours = pack_only(from, &bodies[i], i < count, detail), theirs = pack_only(to, &other, i < count, detail);
    assert_holds(ours.size == theirs.size);
    assert_holds(memcmp(ours.bytes, theirs.bytes, ours.size) == 0);
  }
}

// A handover makes every body an authority there, so only an authority here can go on alike.
static void take_back_ghosts(KeelWorld *world) {
  KeelBody bodies[MOST_BODIES];
  for (size_t i = keel_world_get_bodies(world, bodies, MOST_BODIES); i--;) {
    KeelIdentity identity;
    assert_ok(keel_body_get_identity(world, bodies[i], &identity));
    if (identity.role == KEEL_GHOST)
      assert_ok(keel_body_set_role(world, bodies[i], KEEL_AUTHORITY, identity.epoch + 1));
  }
}

static void hand_over_after(int steps) {
  describe_case("after %d steps", steps);
  KeelWorld *from = play_scenario(SCENARIO_SMALL, steps).world, *to = make_world();
  take_back_ghosts(from);
  deliver(to, pack_all(from, KEEL_PARCEL_HANDOVER), KEEL_AUTHORITY);
  assert_alike(from, to, 0);
  assert_same_parcels(from, to, KEEL_PARCEL_MOTION);
  assert_int_equal(keel_world_step_count(to), steps);
  run(from, 1), run(to, 1);
  assert_alike(from, to, 0.002);
  keel_world_destroy(from), keel_world_destroy(to);
}

// Pairs that do not touch are found anew, so it is not the same to the last bit.
TEST(a_whole_world_goes_on_elsewhere_as_it_would_have) {
  for (int steps = 0; steps <= SCENARIO_STEPS; steps++) hand_over_after(steps);
}

static void drop_the_dead(KeelWorld *from, KeelWorld *to) {
  KeelBody bodies[MOST_BODIES];
  for (size_t i = keel_world_get_bodies(to, bodies, MOST_BODIES); i--;)
    if (!twin(to, bodies[i], from).value) assert_ok(keel_body_destroy(to, bodies[i]));
}

TEST(bodies_that_are_there_are_updated_in_place) {
  for (KeelRole role = KEEL_AUTHORITY; role <= KEEL_GHOST; role++) {
    Scenario scenario = play_scenario(SCENARIO_SMALL, 0);
    KeelWorld *from = scenario.world, *to = make_world();
    deliver(to, pack_all(from, KEEL_PARCEL_HANDOVER), role);
    KeelBody ship = twin(from, scenario.ship, to);
    assert_ok(keel_body_set_user_data(to, ship, 7));
    while (scenario.step < SCENARIO_STEPS) {
      describe_case("role %d, step %d", role, scenario.step);
      scenario_advance(&scenario);
      run(to, 1);
      drop_the_dead(from, to);
      deliver(to, pack_all(from, scenario.step % 3 ? KEEL_PARCEL_HANDOVER : KEEL_PARCEL_MOTION), role);
      assert_alike(from, to, 0);
      assert_same_parcels(from, to, KEEL_PARCEL_DESCRIPTION);
    }
    uint64_t user_data;
    assert_ok(keel_body_get_user_data(to, ship, &user_data));
    assert_int_equal(user_data, 7);
    keel_world_destroy(from), keel_world_destroy(to);
  }
}

// If a change were no revision, the client would not be told of it.
TEST(revisions_name_every_body_whose_description_changes) {
  Scenario scenario = play_scenario(SCENARIO_SMALL, 0);
  KeelWorld *from = scenario.world, *to = make_world();
  size_t sent = 0;
  for (uint64_t known = 0; scenario.step < SCENARIO_STEPS; scenario_advance(&scenario)) {
    describe_case("step %d", scenario.step);
    KeelBody bodies[MOST_BODIES];
    uint64_t revision = keel_world_revise(from);
    size_t count = keel_world_get_revised(from, known, bodies, MOST_BODIES), own = count && !bodies[0].value;
    drop_the_dead(from, to);
    if (own) deliver(to, pack_only(from, NULL, 0, KEEL_PARCEL_DESCRIPTION), KEEL_CLIENT);
    if (count > own) deliver(to, pack_only(from, bodies + own, count - own, KEEL_PARCEL_DESCRIPTION), KEEL_CLIENT);
    sent += known ? count : 0, known = revision;

    // The frames that bodies are in, and the count of steps, are not revisions.
    assert_ok(keel_world_set_step_count(to, keel_world_step_count(from)));
    for (size_t i = keel_world_get_bodies(from, bodies, MOST_BODIES); i--;) {
      KeelFrame frame;
      KeelBody carrier;
      assert_ok(keel_body_get_frame(from, bodies[i], &frame));
      if (keel_frame_get_carrier(from, frame, &carrier) == KEEL_OK)
        assert_ok(keel_body_get_carried_frame(to, twin(from, carrier, to), &frame));
      assert_ok(keel_body_set_frame(to, twin(from, bodies[i], to), frame));
    }
    assert_same_parcels(from, to, KEEL_PARCEL_DESCRIPTION);
  }
  assert_between((double)sent, (double)SCENARIO_STEPS / 2, 3 * SCENARIO_STEPS);
  keel_world_destroy(from), keel_world_destroy(to);
}

TEST(what_changes_no_description_is_no_revision) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody crate = place(world, cube(1), (Vector){0, 2, 0}), revised;
  uint64_t first = keel_world_revise(world);
  assert_int_equal(keel_world_get_revised(world, 0, NULL, 0), 3);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  assert_ok(keel_body_add_force(world, crate, (KeelVec3){1, 0, 0}, KEEL_IMPULSE));
  assert_ok(keel_body_set_controls(world, crate, (KeelControls){.throttle = 1}));
  assert_ok(keel_body_set_use_gravity(world, crate, true));
  assert_ok(keel_body_set_role(world, crate, KEEL_GHOST, 1));
  run(world, 60);
  keel_world_trim(world);
  assert_int_equal(keel_world_revise(world), first);
  assert_ok(keel_body_set_drag(world, crate, 1, 1));
  uint64_t second = keel_world_revise(world);
  assert_ok(keel_world_restore(world, snapshot));
  assert_holds(first < second && second < keel_world_revise(world));
  assert_int_equal(keel_world_get_revised(world, second, &revised, 1), 1);
  assert_int_equal(revised.value, crate.value);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
}

static void assert_only_revised(KeelWorld *world, uint64_t since, KeelBody body) {
  KeelBody revised;
  keel_world_revise(world);
  assert_int_equal(keel_world_get_revised(world, since, &revised, 1), 1);
  assert_int_equal(revised.value, body.value);
}

TEST(a_body_that_comes_back_just_as_it_was_is_a_revision) {
  KeelWorld *world = make_world();
  KeelSnapshot *empty = keel_snapshot_create(world);
  place(world, cube(1), ZERO);
  keel_world_revise(world);
  assert_ok(keel_world_restore(world, empty));
  uint64_t since = keel_world_revise(world);
  KeelBody crate = place(world, cube(1), ZERO);
  assert_only_revised(world, since, crate);

  assert_ok(keel_body_destroy(world, crate));
  since = keel_world_revise(world);
  assert_ok(keel_body_set_id(world, crate = place(world, cube(1), ZERO), 1));
  assert_only_revised(world, since, crate);
  keel_snapshot_destroy(empty);
  keel_world_destroy(world);
}

enum { TOWER = 8 };

static Ship load_ship(KeelWorld *world, KeelBody crates[TOWER]) {
  Ship ship = make_ship(world, (Vector){1e6, 0, 0}, (Vector){0, 0, 1000});
  for (int i = 0; i < TOWER; i++) crates[i] = place_in(world, ship.hold, cube(0.5), (Vector){0, 0.25 + 0.5 * i, 0});
  return ship;
}

// Without the forces in its contacts, a tower would sink in the first step.
TEST(stacked_cargo_does_not_feel_a_handover) {
  KeelWorld *from = make_sleepless_world(), *to = make_sleepless_world();
  KeelBody crates[TOWER];
  Ship ship = load_ship(from, crates);
  run(from, 120);
  deliver(to, pack_body(from, ship.body, KEEL_PARCEL_MOTION), KEEL_GHOST);
  run(from, 3), run(to, 3);
  deliver(to, pack_body(from, ship.body, KEEL_PARCEL_HANDOVER), KEEL_AUTHORITY);
  for (int step = 0; step < 30; step++) {
    run(from, 1), run(to, 1);
    assert_alike(from, to, 1e-6);
  }
  keel_world_destroy(from), keel_world_destroy(to);
}

TEST(sleepers_stay_asleep_on_ground_that_was_there) {
  KeelWorld *from = make_world(), *to = make_world();
  KeelBody ground = make_ground(from), crates[TOWER];
  deliver(to, pack_body(from, ground, KEEL_PARCEL_MOTION), KEEL_AUTHORITY);
  for (int i = 0; i < TOWER; i++) crates[i] = place(from, cube(1), (Vector){0, 0.5 + i, 0});
  KeelJointDef tether = keel_joint_def(KEEL_DISTANCE_JOINT, crates[0], ground);
  tether.limits[KEEL_DISTANCE] = keel_limit(0, 10), tether.collide = true;
  assert_holds(keel_joint_create(from, &tether).value);
  run(from, 300);
  assert_holds(state_of(from, crates[0]).asleep);
  deliver(to, pack_only(from, crates, TOWER, KEEL_PARCEL_HANDOVER), KEEL_AUTHORITY);
  run(to, 10);
  assert_alike(from, to, 0);
  assert_int_equal(keel_world_get_joints(to, NULL, 0), 1);
  // They are still one island.
  assert_ok(keel_body_wake(to, twin(from, crates[TOWER - 1], to)));
  assert_holds(!state_of(to, twin(from, crates[0], to)).asleep);
  keel_world_destroy(from), keel_world_destroy(to);
}

TEST(like_bodies_take_three_bytes_each) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, (Vector){0}, (Vector){0});
  size_t bare = pack_body(world, ship.body, KEEL_PARCEL_DESCRIPTION).size;
  for (int i = 0; i < 900; i++) place_in(world, ship.hold, cube(0.2), (Vector){i % 30 * 0.25, 0.1, i * 0.008});
  assert_at_most((double)(pack_body(world, ship.body, KEEL_PARCEL_DESCRIPTION).size - bare), 3 * 900 + 100);
  keel_world_destroy(world);
}

static void assert_refused(KeelWorld *world, Parcel parcel, KeelStatus status, const char *cause) {
  uint64_t hash = keel_world_hash(world);
  assert_status(unpack_as(world, parcel, KEEL_GHOST), status);
  assert_non_null(strstr(keel_world_error(world)->message, cause));
  assert_int_equal(keel_world_hash(world), hash);
}

TEST(a_parcel_that_does_not_fit_changes_nothing) {
  KeelWorld *from = make_world(), *to = make_world();
  KeelBody crates[TOWER];
  Ship ship = load_ship(from, crates);
  assert_refused(to, pack_body(from, crates[0], KEEL_PARCEL_MOTION), KEEL_MISSING, "not here");
  Parcel parcel = pack_body(from, ship.body, KEEL_PARCEL_HANDOVER);
  for (size_t size = 0; size < parcel.size; size++)
    assert_refused(to, (Parcel){parcel.bytes, size}, KEEL_BAD_DATA, "damaged");
  deliver(to, parcel, KEEL_GHOST);
  assert_ok(keel_body_set_role(to, twin(from, crates[TOWER - 1], to), KEEL_AUTHORITY, 1));
  assert_ok(keel_body_set_drag(from, ship.body, 1, 1));
  assert_refused(to, pack_body(from, ship.body, KEEL_PARCEL_MOTION), KEEL_STALE, "epoch");

  // Here the crate is in the ship, and there the ship is in the crate.
  KeelFrame inside = keel_frame_create(from, crates[0], NULL);
  deliver(to, pack_body(from, crates[0], KEEL_PARCEL_MOTION), KEEL_GHOST);
  assert_ok(keel_body_set_frame(from, crates[0], ROOT_SPACE));
  assert_ok(keel_body_set_frame(from, ship.body, inside));
  assert_refused(to, pack_only(from, &ship.body, 1, KEEL_PARCEL_MOTION), KEEL_LIMIT_REACHED, "inside itself");
  deliver(to, pack_only(from, (KeelBody[]){ship.body, crates[0]}, 2, KEEL_PARCEL_MOTION), KEEL_GHOST);

  assert_status(unpack_as(to, parcel, (KeelRole)3), KEEL_INVALID_ARGUMENT);
  assert_status(keel_world_unpack(to, NULL, 1, NULL), KEEL_INVALID_ARGUMENT);
  KeelPackDef def = keel_pack_def();
  def.bodies = &(KeelBody){999}, def.body_count = 1;
  assert_null(keel_world_pack(from, &def, &parcel.size));
  assert_status(keel_world_error(from)->status, KEEL_INVALID_HANDLE);
  keel_world_destroy(from), keel_world_destroy(to);
}

TEST(assets_may_go_ahead_and_be_named_by_digest) {
  KeelWorld *from = make_world(), *to = make_world();
  KeelBody rocks[] = {place(from, (Solid){KEEL_HULL, {1, 1, 1}}, (Vector){0}),
                      place(from, (Solid){KEEL_HULL, {2, 1, 1}}, (Vector){5, 0, 0})};
  KeelPackDef def = keel_pack_def();
  def.bodies = rocks, def.body_count = 2, def.assets = false;
  Parcel parcel;
  parcel.bytes = keel_world_pack(from, &def, &parcel.size);
  uint64_t ids[2], digest;
  assert_int_equal(keel_parcel_get_ids(parcel.bytes, parcel.size, ids, 2), 2);
  assert_int_equal(keel_world_find_body(from, ids[1]).value, rocks[1].value);
  assert_int_equal(keel_parcel_get_digests(parcel.bytes, parcel.size, &digest, 1), 1);
  assert_refused(to, parcel, KEEL_MISSING, "asset");

  uint8_t bytes[4096];
  size_t size = keel_asset_pack(keel_world_find_asset(from, digest), bytes, sizeof bytes);
  KeelError error;
  assert_null(keel_asset_unpack(bytes, size - 1, NULL, &error));
  assert_status(error.status, KEEL_BAD_DATA);
  const KeelAsset *asset = keel_asset_unpack(bytes, size, NULL, NULL);
  assert_int_equal(keel_asset_digest(asset), digest);
  assert_ok(keel_world_unpack(to, parcel.bytes, parcel.size, &(KeelUnpackDef){KEEL_CLIENT, &asset, 1}));
  keel_asset_release(asset);
  deliver(to, parcel, KEEL_CLIENT);
  assert_ptr_equal(keel_world_find_asset(to, digest), asset);
  keel_world_destroy(from), keel_world_destroy(to);
}

TEST(running_out_of_memory_changes_nothing) {
  KeelWorld *from = play_scenario(SCENARIO_SMALL, 20).world;
  Parcel parcel = pack_all(from, KEEL_PARCEL_HANDOVER);
  bool done = false;
  for (uint64_t refused = 1; !done; refused++) {
    Heap heap = {0};
    KeelWorld *to = make_starved_world(&heap, refused);
    uint64_t hash = keel_world_hash(to);
    KeelStatus status = unpack_as(to, parcel, KEEL_AUTHORITY);
    if (status == KEEL_OK) {
      KeelPackDef all = keel_pack_def();
      KeelBody bodies[MOST_BODIES];
      all.bodies = bodies, all.body_count = keel_world_get_bodies(to, bodies, MOST_BODIES);
      bool packed = keel_world_pack(to, &all, &(size_t){0});
      done = heap.requests < heap.refuse;
      assert_holds(packed || (!done && keel_world_error(to)->status == KEEL_OUT_OF_MEMORY));
    } else {
      assert_status(status, KEEL_OUT_OF_MEMORY);
      assert_int_equal(keel_world_hash(to), hash);
    }
    keel_world_destroy(to);
    assert_heap_settled(&heap);
  }
  keel_world_destroy(from);
}
