// Datagrams that are damaged, replayed or made up, and what can be seen on the wire.
#include "rig.h"
#include "support/dice.h"

#include <string.h>

enum { HEADER = 13, HANDSHAKE = 22, SERVER_HELLO = 2 };

// The first datagrams that pass the relay.
typedef struct Recording {
  Parcel parcels[64];
  size_t count;
} Recording;

static bool record(void *context, const Parcel *parcel) {
  Recording *recording = context;
  if (recording->count < COUNT(recording->parcels)) recording->parcels[recording->count++] = *parcel;
  return true;
}

static const char SECRET[] = "the treasure is under the palm";

static void exchange(Rig *rig) {
  End *ends[] = {&rig->server, rig->clients};
  for (size_t i = 0; i < 2; i++) {
    assert_ok(keel_link_send(ends[i]->link, ends[i]->remote, 1, SECRET, sizeof SECRET));
    assert_ok(keel_link_send_reliably(ends[i]->link, ends[i]->remote, 1, SECRET, sizeof SECRET));
  }
  rig_run(rig, 0.1);
}

// A client has joined, and each end has had two messages.
static Rig start_recorded(Recording *recording) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  *recording = (Recording){0};
  rig.controls->inspect = record;
  rig.controls->context = recording;
  rig_join(&rig);
  exchange(&rig);
  rig.controls->inspect = NULL;
  return rig;
}

// With no time passing, so that nothing times out.
static void deliver(Rig *rig, const Parcel *parcel) {
  relay_deliver(rig->relay, parcel);
  end_poll(parcel->way == TO_SERVER ? &rig->server : rig->clients, rig->now);
}

static void assert_unharmed(Rig *rig) {
  rig_run(rig, 4);
  exchange(rig);
  assert_true(rig->server.joined == 1 && rig->clients->joined == 1 && !rig->server.left && !rig->clients->left);
  assert_true(rig->server.messages == 4 && rig->clients->messages == 4);
  assert_int_equal(link_state(&rig->server).handshakes, 0);
  rig_stop(rig);
}

static void set_length(Parcel *parcel) {
  parcel->bytes[HEADER - 2] = (uint8_t)((parcel->size - HEADER) >> 8);
  parcel->bytes[HEADER - 1] = (uint8_t)(parcel->size - HEADER);
}

TEST(replayed_and_truncated_datagrams_change_nothing) {
  static Recording recording;
  Rig rig = start_recorded(&recording);
  for (size_t i = 0; i < 2 * recording.count; i++) {
    Parcel parcel = recording.parcels[i / 2];
    parcel.way = i % 2 ? TO_SERVER : TO_CLIENT;
    for (parcel.size++; parcel.size-- > 0;) deliver(&rig, &parcel);

    // Again with a length that fits, and a number that has not been seen.
    parcel.bytes[HEADER - 4] = 1;
    for (parcel.size = recording.parcels[i / 2].size; parcel.size >= HEADER; parcel.size--) {
      set_length(&parcel);
      deliver(&rig, &parcel);
    }
  }
  assert_unharmed(&rig);
}

static Parcel forge(Dice *dice, const Recording *recording) {
  Parcel parcel = recording->parcels[(size_t)roll(dice, 0, (double)recording->count - 0.5)];
  int kind = roll_integer(dice, 0, 2);
  if (kind > 0) {
    parcel.size = (size_t)roll_integer(dice, HEADER, roll_integer(dice, 0, 1) ? 60 : LARGEST_PARCEL);
    for (size_t i = kind == 1 ? 0 : HEADER; i < parcel.size; i++) parcel.bytes[i] = (uint8_t)roll_integer(dice, 0, 255);
    set_length(&parcel);
  }
  if (kind == 2) parcel.bytes[0] = (uint8_t)roll_integer(dice, 19, 25);
  for (int flips = roll_integer(dice, 1, 3); flips > 0; flips--) {
    size_t place = (size_t)roll(dice, 0, (double)parcel.size - 0.5);
    parcel.bytes[place] ^= (uint8_t)(1 << roll_integer(dice, 0, 7));
  }
  return parcel;
}

TEST(forged_and_random_datagrams_change_nothing) {
  static Recording recording;
  Rig rig = start_recorded(&recording);
  Dice dice = {1};
  for (int i = 0; i < 20000; i++) {
    Parcel parcel = forge(&dice, &recording);
    deliver(&rig, &parcel);
  }
  assert_unharmed(&rig);
}

TEST(a_replayed_session_does_not_join_again) {
  static Recording recording;
  Rig rig = start_recorded(&recording);
  end_destroy(rig.clients);
  rig_tick(&rig);
  for (size_t i = 0; i < recording.count; i++)
    if (recording.parcels[i].way == TO_SERVER) deliver(&rig, &recording.parcels[i]);
  rig_run(&rig, 4);
  assert_true(rig.server.joined == 1 && rig.server.messages == 2 && link_state(&rig.server).handshakes == 0);
  rig_stop(&rig);
}

static void assert_no_gain(Rig *rig, const Parcel *parcel) {
  KeelWireCount before = link_state(&rig->server).wire;
  deliver(rig, parcel);
  KeelLinkState after = link_state(&rig->server);
  assert_at_most((double)(after.wire.bytes_sent - before.bytes_sent), (double)parcel->size + 28);
  assert_int_equal(after.handshakes, 0);
}

// The recording's cookie is another address's, or too old.
TEST(an_unproved_address_costs_no_state_and_gets_no_more_than_it_sent) {
  static Recording recording;
  for (size_t lane = 0; lane < 2; lane++) {
    Rig rig = start_recorded(&recording);
    rig_join(&rig);
    for (size_t i = 0; i < 2; i++) end_destroy(&rig.clients[i]);
    rig_run(&rig, lane ? 0.1 : 20);
    uint64_t replies = link_state(&rig.server).wire.datagrams_sent;
    Dice dice = {2};
    for (size_t i = 0; i < 3000; i++) {
      Parcel parcel = i < recording.count ? recording.parcels[i] : forge(&dice, &recording);
      parcel.way = TO_SERVER;
      parcel.lane = lane;
      assert_no_gain(&rig, &parcel);
    }
    assert_at_least((double)(link_state(&rig.server).wire.datagrams_sent - replies), 50);
    rig_stop(&rig);
  }
}

static bool damage(void *context, const Parcel *parcel) {
  Rig *rig = context;
  static Dice dice = {3};
  static Recording one = {.count = 1};
  one.parcels[0] = *parcel;
  Parcel forged = forge(&dice, &one);
  relay_deliver(rig->relay, &forged);
  return true;
}

// A handshake is in the clear, so a forger on the path can spoil one. The client then begins another.
TEST(a_spoilt_handshake_is_begun_again) {
  Rig rig = rig_start(FAIR_WEATHER, 0, NULL);
  rig.controls->inspect = damage;
  rig.controls->context = &rig;
  for (int i = 0; i < 15; i++) rig_dial(&rig, NULL, &GOOD_KEY);
  rig_run(&rig, 1);
  rig.controls->inspect = NULL;
  for (size_t i = 0; i < rig.client_count; i++) RUN_UNTIL(&rig, rig_tick, 7, rig.clients[i].joined);
  rig_stop(&rig);
}

TEST(the_wire_shows_no_secret_and_the_cipher_has_forward_secrecy) {
  static Recording recording;
  Rig rig = start_recorded(&recording);
  int hellos = 0;
  for (const Parcel *parcel = recording.parcels; parcel < recording.parcels + recording.count; parcel++) {
    for (size_t i = 0; i + 8 <= parcel->size; i++)
      assert_true(memcmp(parcel->bytes + i, SECRET, 8) != 0 && memcmp(parcel->bytes + i, GOOD_KEY.bytes, 8) != 0);
    if (parcel->bytes[0] != HANDSHAKE || parcel->bytes[HEADER] != SERVER_HELLO) continue;
    const uint8_t *session = parcel->bytes + HEADER + 12 + 2 + 32;
    assert_memory_equal(session + 1 + *session, "\xcc\xac", 2); // TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256, RFC 7905
    hellos++;
  }
  assert_at_least(hellos, 1);
  rig_stop(&rig);
}
