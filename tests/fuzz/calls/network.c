// The calls of replica.h and prediction.h. Packets arrive as they were sent; packets.c spoils them.
#include "calls.h"

enum { MOST_TICKS_DUE = 2 };

static void connect_ends(Game *game) {
  KeelServerDef server = keel_server_def();
  KeelClientDef client = keel_client_def();
  if (take_flag(game->input)) spoil_words(game->input, &server, sizeof server);
  if (take_flag(game->input)) spoil_words(game->input, WORDS(client, timeout, extrapolation));
  if (!game->server) game->server = keel_server_create(game->worlds[0], MAYBE(&server));
  if (!game->client) game->client = keel_client_create(game->worlds[1], MAYBE(&client));
  if (!game->peer.value) game->peer = keel_server_add_peer(game->server, NULL);
}

static void replay(KeelWorld *world) {
  for (KeelReplay tick; keel_world_replay(world, &tick);) continue;
}

static void exchange(Game *game) {
  size_t size;
  game->now += 1.0 / 20;
  take_step(game, game->worlds[0]);
  keel_server_update(game->server, game->now);
  for (const uint8_t *bytes; (bytes = keel_server_send(game->server, game->peer, &size));)
    keel_client_receive(game->client, bytes, size, game->now);
  keel_client_update(game->client, game->now);
  for (int i = 0; i < MOST_TICKS_DUE && keel_client_next_tick(game->client, NULL); i++) {
    replay(game->worlds[1]);
    keel_client_step(game->client);
  }
  for (const uint8_t *bytes; (bytes = keel_client_send(game->client, &size));)
    keel_server_receive(game->server, game->peer, bytes, size);
}

static void play(Game *game, size_t rounds) {
  connect_ends(game);
  for (size_t i = 0; i < rounds; i++) exchange(game);
}

static const KeelViewpoint *take_viewpoint(Game *game, KeelViewpoint *viewpoint) {
  *viewpoint = keel_viewpoint();
  viewpoint->body = take_body(game), viewpoint->position = take_pos(game->input);
  spoil_words(game->input, WORDS(*viewpoint, range, inside_range));
  return viewpoint;
}

static KeelStatus set_peer_def(Game *game, KeelPeer peer) {
  KeelPeerDef def = keel_peer_def();
  def.motion_budget *= take_size(game->input), def.prediction_budget *= take_size(game->input);
  def.transfer_budget *= take_size(game->input);
  return keel_server_set_peer_def(game->server, peer, MAYBE(&def));
}

static KeelStatus set_prediction(Game *game) {
  KeelPredictionDef def = keel_prediction_def();
  spoil_words(game->input, &def, sizeof def);
  return keel_world_set_prediction(game->world, MAYBE(&def));
}

static KeelStatus confirm(Game *game, size_t room) {
  size_t size = 0;
  const uint8_t *bytes = keel_world_pack_prediction(game->worlds[0], BODIES, 40 * take_whole(game->input, 200), &size);
  return keel_world_confirm(game->world, bytes, size);
}

static KeelStatus make(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelServer *server = game->server;
  KeelClient *client = game->client;
  KeelBody body = game->body;
  KeelPeer peer = {take_byte(input) % 8 == 7 ? take_body(game).value : game->peer.value};
  switch (choice) {
    CALL_FOR_EFFECT(play(game, room));
    CALL_FOR_EFFECT(play(game, FEW));
    CALL_FOR_EFFECT((keel_server_destroy(server), game->server = NULL, game->peer.value = 0));
    CALL_FOR_EFFECT((keel_client_destroy(client), game->client = NULL));
    CALL_TO_CREATE(keel_server_add_peer(server, NULL));
    CALL(set_peer_def(game, peer));
    CALL(keel_server_remove_peer(server, peer));
    CALL(keel_server_say_goodbye(server, peer));
    CALL_FOR_EFFECT(keel_server_update(server, game->now + take_float(input)));
    CALL(keel_server_get_traffic(server, peer, OUT(KeelTraffic)));
    CALL(keel_server_set_label(server, body, MAYBE((char[]){(char)take_byte(input), (char)take_byte(input), 0})));
    CALL(keel_server_set_priority(server, body, (KeelPriority)take_whole(input, KEEL_PRIORITY_URGENT + 1)));
    CALL(keel_server_set_viewpoint(server, peer, MAYBE(take_viewpoint(game, &(KeelViewpoint){0}))));
    CALL(keel_server_set_controller(server, body, peer));
    CALL(keel_server_get_controller(server, body, OUT(KeelPeer)));
    CALL(keel_server_get_input(server, body, OUT(KeelInput)));

    CALL_FOR_EFFECT(keel_client_update(client, game->now + take_float(input)));
    CALL(keel_client_set_input(client, ROOM(uint8_t)));
    CALL(keel_client_get_time(client, OUT(KeelClientTime)));
    CALL(keel_client_get_traffic(client, OUT(KeelTraffic)));
    CALL_FOR_EFFECT(keel_client_events(client, OUT(size_t)));
    CALL_FOR_EFFECT(keel_client_get_label(client, body));
    CALL_FOR_EFFECT(keel_client_get_controlled(client, ROOM(KeelBody)));
    CALL(keel_client_set_viewpoint(client, MAYBE(take_viewpoint(game, &(KeelViewpoint){0}))));
    CALL_FOR_EFFECT(keel_client_say_goodbye(client));

    CALL(confirm(game, room));
    CALL(keel_world_keep_input(game->world, ROOM(uint8_t)));
    CALL_FOR_EFFECT(replay(game->world));
    CALL(set_prediction(game));
    CALL(keel_world_get_prediction(game->world, OUT(KeelPrediction)));
  default: abort();
  }
}

const Calls network_calls = {make, CALL_COUNT};
