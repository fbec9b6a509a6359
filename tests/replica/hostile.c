// Damaged and stale packets, bad arguments, and memory that runs out.
#include "support/assets.h"
#include "support/build.h"
#include "support/measure.h"
#include "support/refusal.h"
#include "support/session.h"

#include <string.h>

enum { PACKETS_KEPT = 512 };

static Session *open_small_game(KeelWorld *world) {
  make_ground(world);
  Ship ship = make_ship(world, vector(0, 20, 0), vector(0, 0, 50));
  for (int i = 0; i < 6; i++)
    place_in(world, ship.hold, (Solid){i % 2 ? KEEL_HULL : KEEL_BOX, {1, 1, 1}}, vector(0.3 * i, 0.6 + 0.7 * i, i));
  return open_session(world, NULL);
}

static void press_key(Guest *guest, uint64_t tick) {
  KeelStatus status = keel_client_set_input(guest->client, &(uint8_t){(uint8_t)tick}, 1);
  assert_true(status == KEEL_OK || status == KEEL_OUT_OF_MEMORY);
}

static bool offer(Guest *guest, bool to_server, const uint8_t *bytes, size_t size) {
  Session *session = guest->session;
  return to_server ? keel_server_receive(session->server, guest->peer, bytes, size)
                   : keel_client_receive(guest->client, bytes, size, guest->clock_start + session->time);
}

static void offer_damaged(Guest *guest, bool to_server, Packet packet, Dice *dice) {
  assert_false(offer(guest, !to_server, packet.bytes, packet.size));
  for (size_t size = 0; size < packet.size; size++) assert_false(offer(guest, to_server, packet.bytes, size));
  if (packet.size < KEEL_MAX_PACKET) packet.bytes[packet.size] = 0;
  if (packet.size < KEEL_MAX_PACKET) assert_false(offer(guest, to_server, packet.bytes, packet.size + 1));
  for (int i = 0; i < 32; i++) {
    Packet flipped = packet;
    int bit = roll_integer(dice, 1, 8 * (int)fmax((double)packet.size, 1)) - 1;
    flipped.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    assert_false(offer(guest, to_server, flipped.bytes, flipped.size));
  }
  for (size_t i = 0; i < packet.size; i++) packet.bytes[i] = (uint8_t)roll_integer(dice, 0, 255);
  assert_false(offer(guest, to_server, packet.bytes, packet.size));
}

// Of two games that are alike, one is also offered every kind of bad packet, and must go on just as the other does.
TEST(truncated_damaged_stale_and_random_packets_change_nothing) {
  Session *games[2] = {open_small_game(make_world()), open_small_game(make_world())};
  for (int i = 0; i < 2; i++) {
    Guest *guest = add_guest(games[i], (Weather){.delay = 1.5 * DT}, NULL);
    guest->before_step = press_key;
    assert_ok(
        keel_server_set_controller(games[i]->server, place(games[i]->world, cube(1), vector(9, 3, 0)), guest->peer));
  }
  Guest *plagued = &games[0]->guests[0], *spared = &games[1]->guests[0];
  static Packet old[2][PACKETS_KEPT];
  size_t counts[2] = {0};
  Dice dice = {1};
  for (int tick = 0; tick < 3 * RATE; tick++) {
    run_session(games[0], 1);
    run_session(games[1], 1);
    for (int up = 0; up < 2; up++) {
      const Path *path = up ? &plagued->up : &plagued->down, *twin = up ? &spared->up : &spared->down;
      assert_int_equal(path->count, twin->count);
      for (size_t i = 0; i < path->count; i++) {
        assert_memory_equal(path->packets[i].bytes, twin->packets[i].bytes, twin->packets[i].size);
        if (path->packets[i].arrival < games[0]->time + DT) continue;
        offer_damaged(plagued, up, path->packets[i], &dice);
        old[up][counts[up]++ % PACKETS_KEPT] = path->packets[i];
      }
      const Packet *stale = &old[up][roll_integer(&dice, 0, PACKETS_KEPT - 1) % (int)(counts[up] + 1)];
      if (stale->arrival <= games[0]->time) assert_false(offer(plagued, up, stale->bytes, stale->size));
    }
    assert_int_equal(keel_world_hash(plagued->world), keel_world_hash(spared->world));
  }
  assert_at_least((double)traffic_of(plagued).packets_refused, 1000);
  assert_int_equal(traffic_of(plagued).phase, KEEL_PHASE_PLAYING);
  close_session(games[0]);
  close_session(games[1]);
}

TEST(packets_of_another_session_are_refused) {
  Session *session = open_small_game(make_world());
  KeelPeerDef def = keel_peer_def();
  def.session = 5;
  Guest *guest = add_guest(session, CALM, &def);
  run_session(session, RATE);
  assert_true(!traffic_of(guest).packets_received && !peer_traffic_of(guest).packets_received);
  assert_true(traffic_of(guest).packets_refused && peer_traffic_of(guest).packets_refused);
  close_session(session);
}

#define assert_no_end(world, call, word)                                                                               \
  assert_refused(world, (call) ? KEEL_OK : KEEL_INVALID_ARGUMENT, KEEL_INVALID_ARGUMENT, word)

TEST(a_server_refuses_bad_arguments_by_name) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO);
  KeelServerDef def = keel_server_def();
  def.tolerance = NAN;
  assert_no_end(world, keel_server_create(world, &def), "tolerance");
  def = keel_server_def();
  def.send_rate = 0;
  assert_no_end(world, keel_server_create(world, &def), "send_rate");
  assert_no_end(world, keel_client_create(world, NULL), "has bodies");
  KeelServer *server = keel_server_create(world, NULL);
  assert_no_end(world, keel_server_create(world, NULL), "already");
  KeelPeerDef peer_def = keel_peer_def();
  peer_def.motion_budget = 0;
  assert_not_created(world, keel_server_add_peer(server, &peer_def), KEEL_INVALID_ARGUMENT, "motion_budget");
  peer_def = keel_peer_def();
  peer_def.body_budget = 0;
  assert_not_created(world, keel_server_add_peer(server, &peer_def), KEEL_INVALID_ARGUMENT, "body_budget");
  KeelPeer gone = keel_server_add_peer(server, NULL);
  assert_ok(keel_server_remove_peer(server, gone));
  KeelPeer peer = keel_server_add_peer(server, NULL);
  assert_refused(world, keel_server_set_controller(server, body, gone), KEEL_INVALID_HANDLE, "peer");
  assert_refused(world, keel_server_set_controller(server, (KeelBody){99}, peer), KEEL_INVALID_HANDLE, "body");
  assert_refused(world, keel_server_set_priority(server, body, (KeelPriority)9), KEEL_INVALID_ARGUMENT, "priority");
  const char *const not_text[] = {"\xff", "\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80", "a\x80"};
  for (size_t i = 0; i < COUNT(not_text); i++)
    assert_refused(world, keel_server_set_label(server, body, not_text[i]), KEEL_INVALID_ARGUMENT, "UTF-8");
  char label[KEEL_MAX_LABEL + 2] = {0};
  memset(label, 'x', KEEL_MAX_LABEL + 1);
  assert_refused(world, keel_server_set_label(server, body, label), KEEL_LIMIT_REACHED, "label");
  assert_ok(keel_server_set_label(server, body, label + 1));
  KeelViewpoint viewpoint = keel_viewpoint();
  viewpoint.range = -1;
  assert_refused(world, keel_server_set_viewpoint(server, peer, &viewpoint), KEEL_INVALID_ARGUMENT, "range");
  assert_ok(keel_server_update(server, 5));
  assert_refused(world, keel_server_update(server, 4), KEEL_INVALID_ARGUMENT, "now");
  assert_refused(world, keel_server_update(server, NAN), KEEL_INVALID_ARGUMENT, "now");
  size_t size = 1;
  assert_true(!keel_server_send(server, gone, &size) && !size && !keel_server_receive(server, peer, NULL, 9));
  keel_server_destroy(server);
  keel_world_destroy(world);
}

static void misuse_tick(Guest *guest, uint64_t tick) {
  (void)tick;
  uint8_t bytes[KEEL_MAX_INPUT + 1] = {0};
  assert_refused(guest->world, keel_client_set_input(guest->client, bytes, sizeof bytes), KEEL_LIMIT_REACHED, "size");
  assert_refused(guest->world, keel_client_set_input(guest->client, NULL, 1), KEEL_INVALID_ARGUMENT, "bytes");
}

TEST(a_client_refuses_bad_arguments_by_name) {
  Session *session = open_small_game(make_world());
  Guest *guest = add_guest(session, CALM, NULL);
  guest->before_step = misuse_tick;
  assert_refused(guest->world, keel_client_step(guest->client), KEEL_INVALID_ARGUMENT, "no tick is due");
  run_until_phase(guest, KEEL_PHASE_PLAYING, 1);
  assert_refused(guest->world, keel_client_update(guest->client, 0), KEEL_INVALID_ARGUMENT, "now");
  KeelViewpoint viewpoint = keel_viewpoint();
  viewpoint.body = place(guest->world, cube(1), vector(0, 900, 0));
  assert_refused(guest->world, keel_client_set_viewpoint(guest->client, &viewpoint), KEEL_INVALID_ARGUMENT, "own");
  close_session(session);
}

// Returns whether the request to refuse was ever made.
static bool survive_refusal(bool on_server, uint64_t refuse) {
  Heap heap = {0};
  KeelWorldDef def = test_world_def();
  def.allocator = heap_allocator(&heap);
  Session *session = open_small_game(make_world_from(&def));
  session->short_of_memory = true;
  Guest *guest = add_guest(session, CALM, NULL);
  guest->before_step = press_key;
  KeelBody own = place(session->world, cube(1), vector(9, 3, 0));
  assert_ok(keel_server_set_controller(session->server, own, guest->peer));
  assert_ok(keel_server_set_label(session->server, own, "own"));
  Heap *scarce = on_server ? &heap : &guest->heap;
  scarce->refuse = scarce->requests + refuse;
  run_session(session, 20);
  bool refused = scarce->requests >= scarce->refuse;
  scarce->refuse = 0;
  session->paused = true;
  assert_ok(keel_server_say_goodbye(session->server, guest->peer));
  run_until_phase(guest, KEEL_PHASE_ENDED, 2);
  assert_at_most(worst_mismatch(guest), 0.002);
  assert_string_equal(keel_client_get_label(guest->client, copy_for(guest, own)), "own");
  close_session(session);
  assert_heap_settled(&heap);
  return refused;
}

TEST(each_allocation_may_fail_at_either_end_and_the_client_still_gets_everything) {
  for (int on_server = 0; on_server < 2; on_server++) {
    uint64_t refuse = 0;
    do describe_case("request %d of the %s", (int)++refuse, on_server ? "server" : "client");
    while (survive_refusal(on_server, refuse));
    assert_at_least((double)refuse, 30);
  }
}
