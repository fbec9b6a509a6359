// The game's own messages.
#include "rig.h"
#include "support/dice.h"

#include <stdlib.h>
#include <string.h>

// Message n has a size, a channel and bytes that follow from n.
static size_t size_of(size_t number) { return number % 100 == 7 ? 50000 + number : scramble(number) % 300; }

static void fill(uint8_t *bytes, size_t size, size_t number) {
  for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(i * 31 + i / 251 + number);
}

static void assert_filled(const KeelLinkEvent *message, size_t size, size_t number) {
  static uint8_t expected[KEEL_MAX_MESSAGE];
  fill(expected, size, number);
  assert_int_equal(message->size, size);
  assert_memory_equal(message->bytes, expected, size);
}

static void read_in_order(End *end, const KeelLinkEvent *message) {
  size_t number = end->messages - 1;
  assert_true(message->reliable && message->channel == number % KEEL_CHANNELS);
  assert_filled(message, size_of(number), number);
}

TEST(reliable_messages_arrive_once_and_in_order_both_ways) {
  static uint8_t bytes[KEEL_MAX_MESSAGE];
  Rig rig = rig_start(FAIR_WEATHER, 1, NULL);
  End *client = rig_join(&rig), *ends[] = {client, &rig.server};
  rig.controls->weather = BAD_WEATHER;
  client->read = rig.server.read = read_in_order;
  for (size_t number = 0; number < 1000; number++) {
    fill(bytes, size_of(number), number);
    for (size_t i = 0; i < 2; i++)
      assert_ok(
          keel_link_send_reliably(ends[i]->link, ends[i]->remote, number % KEEL_CHANNELS, bytes, size_of(number)));
    if (number % 3 == 0) rig_tick(&rig);
  }
  RUN_UNTIL(&rig, rig_tick, 30, client->messages == 1000 && rig.server.messages == 1000);
  rig_run(&rig, 3);
  KeelRemoteState server;
  assert_ok(keel_link_get_remote(client->link, client->remote, &server));
  assert_true(client->messages == 1000 && server.backlog == 0);
  rig_stop(&rig);
}

static void read_largest(End *end, const KeelLinkEvent *message) {
  assert_filled(message, KEEL_MAX_MESSAGE, end->messages);
}

TEST(the_backlog_is_limited_and_a_slow_path_is_not_flooded) {
  static uint8_t bytes[KEEL_MAX_MESSAGE];
  Rig rig = rig_start(FAIR_WEATHER, 1, NULL);
  End *client = rig_join(&rig);
  client->read = read_largest;
  rig.controls->weather.delay = 0.4;
  for (size_t number = 1; number <= 4; number++) {
    fill(bytes, sizeof bytes, number);
    assert_status(keel_link_send_reliably(rig.server.link, rig.server.remote, 0, bytes, sizeof bytes),
                  number < 4 ? KEEL_OK : KEEL_LIMIT_REACHED);
  }
  RUN_UNTIL(&rig, rig_tick, 100, client->messages == 3);
  assert_at_most((double)rig.controls->bytes[TO_CLIENT], 1.15 * 3 * sizeof bytes);
  rig_stop(&rig);
}

TEST(segment_numbers_may_come_round) {
  Rig rig = rig_start(FAIR_WEATHER, 1, NULL);
  End *client = rig_join(&rig);
  for (size_t sent = 0; sent < 66000; rig_tick(&rig), rig_tick(&rig)) {
    for (int i = 0; i < 30; i++, sent++) assert_ok(keel_link_send_reliably(client->link, client->remote, 0, "", 0));
  }
  assert_int_equal(rig.server.messages, 66000);
  assert_at_least((double)link_state(client).wire.datagrams_sent, 66000);
  rig_stop(&rig);
}

typedef struct Tally {
  bool seen[2000];
  size_t last, overtaken;
} Tally;

static void read_any_order(End *end, const KeelLinkEvent *message) {
  Tally *tally = end->context;
  size_t number = message->size;
  assert_true(!message->reliable && !tally->seen[number] && message->channel == number % KEEL_CHANNELS);
  assert_filled(message, number, number);
  tally->seen[number] = true;
  tally->overtaken += number < tally->last;
  tally->last = number;
}

TEST(unreliable_messages_arrive_whole_and_at_most_once) {
  uint8_t bytes[KEEL_MAX_DATAGRAM];
  Tally tally = {0};
  Rig rig = rig_start(FAIR_WEATHER, 1, NULL);
  End *client = rig_join(&rig);
  rig.server.read = read_any_order;
  rig.server.context = &tally;
  rig.controls->weather = BAD_WEATHER;
  for (size_t size = 0; size <= KEEL_MAX_DATAGRAM; size++, rig_tick(&rig)) {
    fill(bytes, size, size);
    assert_ok(keel_link_send(client->link, client->remote, size % KEEL_CHANNELS, bytes, size));
  }
  rig_run(&rig, 1);
  assert_close((double)rig.server.messages, 0.9 * KEEL_MAX_DATAGRAM, 0.04);
  assert_at_least((double)tally.overtaken, 100);
  assert_int_equal(link_state(client).wire.bytes_sent, rig.controls->bytes[TO_SERVER]);
  rig_stop(&rig);
}

static void echo(End *end, const KeelLinkEvent *message) {
  assert_ok(keel_link_send(end->link, message->remote, message->channel, message->bytes, message->size));
}

static void read_own_name(End *end, const KeelLinkEvent *message) {
  assert_memory_equal(message->bytes, &end, sizeof(End *));
}

TEST(many_clients_on_one_socket_each_get_their_own) {
  Rig rig = rig_start(FAIR_WEATHER, 1, NULL);
  rig.server.read = echo;
  for (int i = 0; i < MOST_CLIENTS; i++) rig_join(&rig)->read = read_own_name;
  for (size_t i = 0; i < MOST_CLIENTS; i += 3) end_destroy(&rig.clients[i]);
  for (End *client = rig.clients; client < rig.clients + MOST_CLIENTS; client++)
    if (client->link) assert_ok(keel_link_send(client->link, client->remote, 1, &client, sizeof(End *)));
  rig_run(&rig, 0.1);
  for (size_t i = 0; i < MOST_CLIENTS; i++) assert_int_equal(rig.clients[i].messages, i % 3 != 0);
  rig_stop(&rig);
}
