// Placing copies: where they go, what they do to the bodies that they meet, and what they cost at rest.
#include "copy.h"
#include "support/refusal.h"

enum { CARGO = 6 };

typedef struct Voyage {
  KeelWorld *world;
  Ship ship;
  KeelBody bodies[1 + CARGO];
} Voyage;

static Voyage set_out(Vector velocity) {
  Voyage voyage = {.world = make_weightless_world()};
  voyage.ship = make_ship(voyage.world, ZERO, velocity);
  voyage.bodies[0] = voyage.ship.body;
  for (int i = 1; i <= CARGO; i++)
    voyage.bodies[i] =
        place_in(voyage.world, voyage.ship.hold, cube(0.8), vector(0.3 * i - 1, 0.5 + 0.6 * i, 2 * i - 7));
  return voyage;
}

static void follow(const Voyage *original, Voyage *copy) {
  KeelCopyPlace places[1 + CARGO];
  for (int i = 0; i <= CARGO; i++) places[i] = place_of(original->world, original->bodies[i]);
  assert_ok(keel_world_place_copies(copy->world, places, 1 + CARGO));
  run(copy->world, 1);
}

TEST(copies_end_each_step_as_their_originals_did_and_rest_for_nothing) {
  Voyage server = set_out(vector(0, 0, 1000)), client = set_out(ZERO);
  give_role(client.world, client.ship.body, KEEL_CLIENT);
  assert_ok(keel_body_set_angular_velocity(server.world, server.ship.body, vec3(0, 0.2, 0)));
  for (int step = 0; step < 8 * RATE; step++) {
    if (step == 2 * RATE) {
      assert_ok(keel_body_set_velocity(server.world, server.ship.body, ZERO));
      assert_ok(keel_body_set_angular_velocity(server.world, server.ship.body, vec3(0, 0, 0)));
    }
    run(server.world, 1);
    follow(&server, &client);
    for (int i = 0; i <= CARGO; i++) {
      describe_case("body %d after step %d", i, step);
      KeelBodyState original = world_state_of(server.world, server.bodies[i]);
      KeelBodyState copy = world_state_of(client.world, client.bodies[i]);
      assert_vector_near(copy.position, original.position, 1e-9);
      assert_vector_near(copy.velocity, original.velocity, 1e-9);
      assert_at_most(angle_between(copy.rotation, original.rotation), 1e-6);
      assert_int_equal(copy.asleep, original.asleep);
    }
  }
  assert_holds(all_asleep(client.world, client.bodies, 1 + CARGO));
  assert_int_equal(profile_of(client.world).awake_bodies, 0);
  keel_world_destroy(server.world);
  keel_world_destroy(client.world);
}

// To the millimetre, as a packet would bring it.
static KeelCopyPlace rounded_place(KeelBody body, Vector position, Vector velocity) {
  Vector rounded = {round(position.x * 1e3) / 1e3, round(position.y * 1e3) / 1e3, round(position.z * 1e3) / 1e3};
  return (KeelCopyPlace){body, .position = rounded, IDENTITY, velocity};
}

TEST(a_copy_carries_a_crate_and_a_character_and_pushes_what_is_in_its_way) {
  KeelWorld *world = make_world();
  make_ground(world);
  KeelBody deck = place(world, box(8, 1, 8), vector(0, 0.6, 0)), crate = place(world, cube(1), vector(2, 1.6, 0));
  KeelBody walker = make_walker(world, ROOT_SPACE, vector(-2, 1.1, 0));
  KeelBody obstacle = place(world, cube(1), vector(0, 0.5, 6));
  give_role(world, deck, KEEL_GHOST);
  run(world, 2 * RATE);
  for (int step = 1; step <= 3 * RATE; step++) {
    double time = step * DT;
    place_copy(world, rounded_place(deck, vector(0, 0.6, time * time / 2), vector(0, 0, time)));
    run(world, 1);
  }
  assert_vector_near(position_of(world, crate), vector(2, 1.6, 4.5), 0.03);
  assert_vector_near(position_of(world, walker), vector(-2, 1.1, 4.5), 0.01);
  assert_at_least(position_of(world, obstacle).z, 4.5 + 4 + 0.49);
  keel_world_destroy(world);
}

TEST(contents_feel_the_originals_acceleration_and_not_the_rounding_of_its_places) {
  KeelWorld *world = make_world();
  Ship ship = make_ship(world, ZERO, ZERO);
  give_role(world, ship.body, KEEL_GHOST);
  KeelBody crate = place_in(world, ship.hold, cube(1), vector(0, 0.5, 0));
  for (int step = 1; step <= RATE; step++) {
    double time = step * DT;
    place_copy(world, rounded_place(ship.body, vector(0, 0, 1e3 * time + time * time), vector(0, 0, 1e3 + 2 * time)));
    run(world, 1);
    // Its first place brings it up to speed, and that is no acceleration.
    assert_between(applied_inertia_of(world, crate).z, -2.001, step < RATE / 2 ? 0 : -1.999);
  }
  keel_world_destroy(world);
}

TEST(a_copy_is_drawn_along_its_way_and_goes_on_until_it_is_placed_again) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  give_role(world, body, KEEL_CLIENT);
  run(world, 1);
  place_copy(world, (KeelCopyPlace){body, .position = {0.4, 0, 0}, turn(AXIS_Y, 0.2), {6, 0, 0}});
  run(world, 1);
  KeelPose pose;
  assert_ok(keel_bodies_get_world_poses(world, &body, 1, 0.25f, &pose));
  assert_vector_near(pose.position, vector(0.1, 0, 0), 1e-9);
  assert_at_most(angle_between(pose.rotation, turn(AXIS_Y, 0.05)), 1e-5);
  run(world, RATE);
  assert_vector_near(position_of(world, body), vector(6.4, 0, 0), 1e-9);
  keel_world_destroy(world);
}

TEST(a_copy_that_jumps_strikes_nothing_on_the_way_and_may_change_frame) {
  KeelWorld *world = make_weightless_world();
  Ship ship = make_ship(world, vector(100, 0, 0), ZERO);
  KeelBody body = place(world, cube(1), ZERO), bystander = place(world, cube(1), vector(2, 0, 0));
  KeelBody wall = place_as(world, KEEL_STATIC, cube(1), vector(0, 9, 0));
  give_role(world, body, KEEL_GHOST);
  give_role(world, wall, KEEL_GHOST);
  run(world, 1);
  place_copy(world, (KeelCopyPlace){body, ship.hold, .position = {0, 2, 0}, IDENTITY, {1, 0, 0}});
  place_copy(world, (KeelCopyPlace){wall, .position = {0, 9.1, 0}, IDENTITY});
  run(world, 1);
  assert_vector_near(velocity_of(world, bystander), ZERO, 0);
  assert_vector_near(world_state_of(world, body).position, vector(100, 2, 0), 1e-6);
  assert_int_equal(frame_around(world, body).value, ship.hold.value);
  assert_vector_near(position_of(world, wall), vector(0, 9.1, 0), 0);
  keel_world_destroy(world);
}

TEST(a_place_survives_a_snapshot) {
  Voyage server = set_out(vector(5, 0, 0)), client = set_out(ZERO);
  give_role(client.world, client.ship.body, KEEL_CLIENT);
  follow(&server, &client);
  run(server.world, 1);
  place_copy(client.world, place_of(server.world, server.bodies[1]));
  KeelSnapshot *snapshot = keel_snapshot_create(client.world);
  run(client.world, 1);
  uint64_t hash = keel_world_hash(client.world);
  assert_ok(keel_world_restore(client.world, snapshot));
  run(client.world, 1);
  assert_int_equal(keel_world_hash(client.world), hash);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(server.world);
  keel_world_destroy(client.world);
}

TEST(one_bad_place_refuses_them_all) {
  Voyage voyage = set_out(ZERO);
  KeelWorld *world = voyage.world;
  give_role(world, voyage.ship.body, KEEL_CLIENT);
  KeelBody own = place(world, cube(1), vector(50, 0, 0));
  const struct {
    KeelCopyPlace place;
    KeelStatus status;
    const char *word;
  } cases[] = {
      {{own, .rotation = IDENTITY}, KEEL_INVALID_ARGUMENT, "authority"},
      {{.rotation = IDENTITY}, KEEL_INVALID_HANDLE, "body"},
      {{voyage.ship.body, {12345}, .rotation = IDENTITY}, KEEL_INVALID_HANDLE, "frame"},
      {{voyage.ship.body, voyage.ship.hold, .rotation = IDENTITY}, KEEL_INVALID_ARGUMENT, "own"},
      {{voyage.ship.body, .position = {NAN, 0, 0}, IDENTITY}, KEEL_INVALID_ARGUMENT, "position"},
      {{.body = voyage.ship.body}, KEEL_INVALID_ARGUMENT, "rotation"},
      {{voyage.ship.body, .rotation = IDENTITY, {INFINITY, 0, 0}}, KEEL_INVALID_ARGUMENT, "at index 1: velocity"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelCopyPlace places[] = {{voyage.bodies[1], .position = {1, 1, 1}, IDENTITY}, cases[i].place};
    assert_refused(world, keel_world_place_copies(world, places, 2), cases[i].status, cases[i].word);
  }
  assert_refused(world, keel_world_place_copies(world, NULL, 1), KEEL_INVALID_ARGUMENT, "places");
  keel_world_destroy(world);
}
