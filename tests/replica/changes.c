// Making, changing and removing things on the server, as a client sees it.
#include "support/assets.h"
#include "support/build.h"
#include "support/measure.h"
#include "support/session.h"

#include <stdlib.h>

static void settle(Session *session) { run_session(session, 2 * RATE); }

TEST(a_spawn_comes_with_its_tag_and_label_at_the_tick_when_it_was_made) {
  Session *session = open_session(make_weightless_world(), NULL);
  Guest *guest = join(session, (Weather){.delay = 0.05});
  run_session(session, RATE);
  KeelBodyDef def = free_body_def(ZERO);
  def.velocity = vector(100, 0, 0);
  def.tag = 77;
  KeelBody shell = make_body(session->world, &def, ball(0.1));
  assert_ok(keel_server_set_label(session->server, shell, "снаряд 弾"));
  double born = (double)keel_world_step_count(session->world);
  while (!guest->events[KEEL_COPY_MADE]) run_session(session, 1);
  double age = time_of(guest).view_tick - born;
  assert_between(age, 1, 3);
  KeelBody copy = copy_for(guest, shell);
  assert_vector_near(position_of(guest->world, copy), vector(100 * age * DT, 0, 0), 0.002);
  KeelIdentity identity;
  assert_ok(keel_body_get_identity(guest->world, copy, &identity));
  assert_true(identity.tag == 77 && identity.role == KEEL_CLIENT);
  assert_string_equal(keel_client_get_label(guest->client, copy), "снаряд 弾");

  assert_ok(keel_server_set_label(session->server, shell, "spent"));
  settle(session);
  assert_string_equal(keel_client_get_label(guest->client, copy), "spent");
  assert_ok(keel_body_destroy(session->world, shell));
  settle(session);
  assert_false(keel_body_exists(guest->world, copy));
  assert_string_equal(keel_client_get_label(guest->client, copy), "");
  assert_true(guest->events[KEEL_COPY_CHANGED] == 1 && guest->events[KEEL_COPY_REMOVED] == 1);
  close_session(session);
}

TEST(shapes_settings_joints_zones_fluids_and_frames_follow_the_server) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelWorld *world = session->world;
  KeelBody a = place(world, cube(1), ZERO), b = place(world, cube(1), vector(3, 0, 0));
  Guest *guest = join(session, STORM);
  KeelWorld *shown = guest->world;
  KeelBody copy = copy_for(guest, a);

  KeelShape knob = attach_at(world, a, ball(0.3), vector(0, 1, 0));
  assert_ok(keel_body_set_drag(world, a, 3, 4));
  KeelJointDef hinge = keel_joint_def(KEEL_HINGE_JOINT, a, b);
  assert_ok(keel_joint_def_place(world, &hinge, vector(1.5, 0, 0), vec3(0, 1, 0)));
  KeelJoint joint = keel_joint_create(world, &hinge);
  KeelZoneDef zone_def = keel_zone_def();
  zone_def.position = vector(100, 0, 0);
  KeelProbe volume = keel_sphere_probe(ZERO, 5);
  KeelZone zone = keel_zone_create(world, &zone_def, &volume, 1);
  KeelFluidDef sea = keel_fluid_def();
  sea.position.y = -100;
  KeelFluid fluid = keel_fluid_create(world, &sea);
  KeelFrame frame = keel_frame_create(world, b, NULL);
  KeelBody flea = place_in(world, frame, ball(0.01), ZERO);
  assert_ok(keel_body_set_type(world, flea, KEEL_STATIC));
  settle(session);
  assert_int_equal(parts_of(shown, copy).count, 2);
  assert_near(def_of(shown, copy).angular_drag, 4, 0);
  assert_int_equal(keel_world_get_joints(shown, NULL, 0), 1);
  assert_int_equal(keel_world_get_fluids(shown, NULL, 0), 1);
  KeelVec3 gravity;
  assert_ok(keel_world_get_gravity_at(shown, ROOT_SPACE, vector(101, 0, 0), &gravity));
  assert_near(gravity.y, -GRAVITY, 1e-5);
  assert_at_most(worst_mismatch(guest), 0.002);

  assert_ok(keel_shape_destroy(world, knob));
  assert_ok(keel_joint_destroy(world, joint));
  assert_ok(keel_zone_destroy(world, zone));
  assert_ok(keel_fluid_destroy(world, fluid));
  assert_ok(keel_frame_destroy(world, frame));
  assert_ok(keel_body_set_active(world, a, false));
  assert_ok(keel_body_set_type(world, b, KEEL_STATIC));
  assert_ok(keel_world_set_gravity(world, vec3(1, 2, 3)));
  settle(session);
  assert_int_equal(parts_of(shown, copy).count, 1);
  assert_false(def_of(shown, copy).active);
  assert_int_equal(keel_world_get_joints(shown, NULL, 0) + keel_world_get_zones(shown, NULL, 0) +
                       keel_world_get_fluids(shown, NULL, 0),
                   0);
  assert_ok(keel_world_get_gravity_at(shown, ROOT_SPACE, ZERO, &gravity));
  assert_vector_near(widen(gravity), vector(1, 2, 3), 0);
  assert_at_most(worst_mismatch(guest), 0.002);
  assert_int_equal(guest->events[KEEL_COPY_REMOVED], 0);
  close_session(session);
}

static KeelAsset *make_hills(size_t side, uint64_t seed) {
  float *heights = calloc(side * side, sizeof *heights);
  Dice dice = {seed};
  for (size_t i = 0; i < side * side; i++) heights[i] = (float)roll(&dice, 0, 1);
  KeelAsset *asset = make_terrain(
      KEEL_HEIGHT_FIELD, &(KeelHeightFieldDef){.heights = heights, .columns = side, .rows = side, .spacing = 1});
  free(heights);
  return asset;
}

static KeelBody place_asset(KeelWorld *world, const KeelAsset *asset, Vector position) {
  KeelBodyDef def = free_body_def(position);
  def.type = KEEL_STATIC;
  KeelBody body = make_bare_body(world, &def);
  assert_true(keel_body_add_asset(world, body, asset, vec3(1, 1, 1), NULL).value);
  return body;
}

static uint64_t digest_of(const KeelWorld *world, KeelBody body) {
  return keel_asset_digest(parts_of(world, body).infos[0].asset);
}

TEST(a_large_asset_arrives_through_a_storm_and_only_once) {
  Session *session = open_session(make_world(), NULL);
  Guest *guest = join(session, STORM);
  KeelAsset *hills = make_hills(400, 1);
  KeelBody first = place_asset(session->world, hills, ZERO);
  run_session(session, 3 * RATE);
  assert_int_equal(digest_of(guest->world, copy_for(guest, first)), keel_asset_digest(hills));
  uint64_t before = guest->down.bits;
  KeelBody second = place_asset(session->world, hills, vector(500, 0, 0));
  settle(session);
  assert_int_equal(digest_of(guest->world, copy_for(guest, second)), keel_asset_digest(hills));
  assert_at_most((double)(guest->down.bits - before) / 8, 4000);
  keel_asset_release(hills);
  close_session(session);
}

// 1 MB takes 8 s at 1 Mbit/s.
TEST(a_transfer_slows_to_what_a_narrow_path_can_bear) {
  Session *session = open_session(make_world(), NULL);
  KeelAsset *hills = make_hills(500, 2);
  place_asset(session->world, hills, ZERO);
  keel_asset_release(hills);
  Guest *guest = add_guest(session, (Weather){.delay = 0.03, .capacity = 1e6}, NULL);
  run_until_phase(guest, KEEL_PHASE_PLAYING, 13);
  assert_at_most((double)guest->down.bits / 8, 3e6);
  close_session(session);
}

TEST(a_client_does_not_keep_the_assets_of_all_that_it_ever_saw) {
  Session *session = open_session(make_world(), NULL);
  KeelPeerDef def = keel_peer_def();
  def.transfer_budget = 1e10;
  Guest *guest = add_guest(session, CALM, &def);
  KeelAsset *kept = make_hills(8, 0);
  KeelBody keeper = place_asset(session->world, kept, ZERO);
  KeelAsset *passing = make_hills(1100, 1);
  KeelBody body = place_asset(session->world, passing, ZERO);
  keel_asset_release(passing);
  run_session(session, RATE);
  uint64_t with_one = guest->heap.bytes;
  for (uint64_t seed = 2; seed < 6; seed++) {
    assert_ok(keel_body_destroy(session->world, body));
    passing = make_hills(1100, seed);
    body = place_asset(session->world, passing, ZERO);
    keel_asset_release(passing);
    run_session(session, RATE);
  }
  assert_at_most((double)guest->heap.bytes, 2.5 * (double)with_one);
  assert_ok(keel_body_destroy(session->world, keeper));
  run_session(session, RATE);
  KeelBody again = place_asset(session->world, kept, vector(9, 0, 0));
  run_session(session, RATE);
  assert_int_equal(digest_of(guest->world, copy_for(guest, again)), keel_asset_digest(kept));
  keel_asset_release(kept);
  close_session(session);
}

TEST(a_rider_finds_a_parent_that_comes_long_after_it) {
  Session *session = open_session(make_weightless_world(), NULL);
  KeelWorld *world = session->world;
  KeelBody rider = place(world, cube(1), vector(0, 2, 0));
  for (int i = 1; i < 300; i++) place_as(world, KEEL_STATIC, cube(1), vector(5.0 * i, 0, 0));
  KeelBody parent = place_as(world, KEEL_KINEMATIC, cube(1), ZERO);
  KeelMovementParentDef def = keel_movement_parent_def();
  assert_ok(keel_body_set_movement_parent(world, parent, &def));
  assert_ok(keel_body_ride(world, rider, parent));
  Guest *guest = join(session, CALM);
  KeelRiding riding;
  assert_ok(keel_body_get_riding(guest->world, copy_for(guest, rider), &riding));
  assert_int_equal(riding.parent.value, copy_for(guest, parent).value);
  close_session(session);
}

enum { CHURNED = 24 };

static void churn(KeelWorld *world, KeelBody *bodies, Dice *dice) {
  KeelBody *body = &bodies[roll_integer(dice, 0, CHURNED - 1)], other = bodies[roll_integer(dice, 0, CHURNED - 1)];
  KeelFrame frame = {0};
  keel_body_get_carried_frame(world, other, &frame);
  KeelBodyDef def = free_body_def(roll_vector(dice, 500));
  def.drag = def.angular_drag = 5;
  def.cross = false;
  KeelFrameDef frame_def = keel_frame_def();
  frame_def.gravity = vec3(0, 0, 0);
  // A call that makes no sense is refused, which does no harm.
  switch (keel_body_exists(world, *body) ? roll_integer(dice, 0, 7) : -1) {
  case 0: keel_body_destroy(world, *body); break;
  case 1: keel_frame_create(world, *body, &frame_def); break;
  case 2: keel_frame_destroy(world, frame); break;
  case 3: keel_body_set_frame(world, *body, frame); break;
  case 4: keel_body_set_velocity(world, *body, roll_vector(dice, 5)); break;
  case 5: keel_body_teleport(world, *body, def.position, roll_rotation(dice)); break;
  case 6: keel_body_set_type(world, *body, roll_integer(dice, 0, 1) ? KEEL_STATIC : KEEL_DYNAMIC); break;
  case 7: keel_body_set_active(world, *body, roll_integer(dice, 0, 3)); break;
  default:
    def.frame = frame;
    def.type = roll_integer(dice, 0, 2) ? KEEL_DYNAMIC : KEEL_STATIC;
    *body = roll_body(world, dice, &def);
  }
}

TEST(after_churn_and_restores_a_client_has_what_the_server_has) {
  for (uint64_t seed = 0; seed < 12; seed++) {
    describe_case("seed %d", (int)seed);
    Session *session = open_session(make_weightless_world(), NULL);
    session->seed = seed;
    Guest *guest = add_guest(session, STORM, NULL);
    KeelBody bodies[CHURNED] = {0};
    Dice dice = {seed};
    KeelSnapshot *snapshot = keel_snapshot_create(session->world);
    for (int tick = 0; tick < 5 * RATE; tick++) {
      for (int i = 0; i < 3; i++) churn(session->world, bodies, &dice);
      if (seed % 2 && tick % 70 == 5) assert_ok(keel_snapshot_update(session->world, snapshot));
      if (seed % 2 && tick % 70 == 45) assert_ok(keel_world_restore(session->world, snapshot));
      run_session(session, 1);
    }
    run_session(session, 5 * RATE);
    assert_at_most(worst_mismatch(guest), 0.002);
    keel_snapshot_destroy(snapshot);
    close_session(session);
  }
}

// To a client that is one carrier gone and another come.
TEST(contents_stay_in_a_carrier_that_is_given_another_id) {
  Session *session = open_session(make_world(), NULL);
  Ship ship = make_ship(session->world, vector(0, 100, 0), ZERO);
  KeelBodyDef def = free_body_def(vector(2, 1, 0));
  def.frame = ship.hold;
  def.type = KEEL_STATIC;
  make_body(session->world, &def, cube(1));
  place_in(session->world, ship.hold, cube(1), vector(0, 0.5, 0));
  Guest *guest = join(session, STORM);
  for (uint64_t id = 1000; id < 1020; id++) {
    assert_ok(keel_body_set_id(session->world, ship.body, id));
    run_session(session, 2 * RATE);
    assert_at_most(worst_mismatch(guest), 0.002);
  }
  close_session(session);
}

TEST(a_joint_to_a_frame_comes_though_its_body_is_older_than_the_carrier) {
  Session *session = open_session(make_world(), NULL);
  KeelWorld *world = session->world;
  KeelBody lamp = place(world, cube(1), vector(0, 102, 0));
  Guest *guest = join(session, CALM);
  assert_ok(keel_body_set_frame(world, lamp, make_ship(world, vector(0, 100, 0), ZERO).hold));
  KeelJointDef def = keel_joint_def(KEEL_BALL_JOINT, lamp, (KeelBody){0});
  assert_ok(keel_joint_def_place(world, &def, vector(0, 3, 0), vec3(0, 1, 0)));
  assert_true(keel_joint_create(world, &def).value);
  run_session(session, RATE);
  assert_int_equal(keel_world_get_joints(guest->world, NULL, 0), 1);
  close_session(session);
}

typedef struct Border {
  KeelWorld *neighbour;
  KeelBody original, body;
} Border;

// As a worker does with what another simulates.
static void receive_ghost(Session *session) {
  Border *border = session->context;
  KeelPackDef pack = keel_pack_def();
  pack.bodies = &border->original;
  pack.body_count = 1;
  pack.detail = KEEL_PARCEL_MOTION;
  size_t size;
  const uint8_t *parcel = keel_world_pack(border->neighbour, &pack, &size);
  KeelUnpackDef unpack = keel_unpack_def();
  unpack.role = KEEL_GHOST;
  assert_ok(keel_world_unpack(session->world, parcel, size, &unpack));
  run(border->neighbour, 1);
}

static void expect_steady_flight(Guest *guest) {
  KeelBody copy = keel_world_find_body(guest->world, 1);
  assert_vector_near(position_of(guest->world, copy), vector(20 * time_of(guest).view_tick * DT, 0, 0), 0.005);
}

TEST(a_ghost_is_served_and_does_not_blink_when_it_changes_hands) {
  Border border = {.neighbour = make_weightless_world()};
  KeelBodyDef def = free_body_def(ZERO);
  def.velocity = vector(20, 0, 0);
  border.original = make_body(border.neighbour, &def, cube(1));
  Session *session = open_session(make_weightless_world(), NULL);
  session->context = &border;
  session->before_step = receive_ghost;
  Guest *guest = join(session, STORM);
  guest->after_step = expect_steady_flight;
  settle(session);
  session->before_step = NULL;
  KeelBody body = keel_world_find_body(session->world, 1);
  assert_ok(keel_body_set_role(session->world, body, KEEL_AUTHORITY, 1));
  settle(session);
  assert_ok(keel_body_set_role(session->world, body, KEEL_GHOST, 2));
  settle(session);
  assert_true(guest->events[KEEL_COPY_MADE] == 1 && !guest->events[KEEL_COPY_REMOVED] &&
              !guest->events[KEEL_COPY_CHANGED]);
  keel_world_destroy(border.neighbour);
  close_session(session);
}

TEST(bodies_that_a_game_makes_on_a_client_do_not_clash_with_the_servers) {
  Session *session = open_session(make_weightless_world(), NULL);
  Guest *guest = join(session, CALM);
  KeelBody spark = place(guest->world, ball(0.1), vector(7, 0, 0));
  KeelBody crate = place(session->world, cube(1), ZERO);
  settle(session);
  assert_vector_near(position_of(guest->world, spark), vector(7, 0, 0), 0);
  // Nor does it matter if the game destroys a copy.
  assert_ok(keel_body_destroy(guest->world, copy_for(guest, crate)));
  assert_ok(keel_body_set_velocity(session->world, crate, vector(1, 0, 0)));
  assert_ok(keel_body_set_drag(session->world, crate, 1, 1));
  settle(session);
  assert_ok(keel_body_destroy(session->world, crate));
  settle(session);
  assert_int_equal(keel_world_get_bodies(guest->world, NULL, 0), 1);
  close_session(session);
}
