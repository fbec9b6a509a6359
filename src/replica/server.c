// Making a server and its peers, and their settings.
#include "replica/server.h"

KeelServerDef keel_server_def(void) {
  return (KeelServerDef){.send_rate = 20, .tolerance = 0.02f, .timeout = 10, .overhead = 65};
}

KeelPeerDef keel_peer_def(void) {
  return (KeelPeerDef){.motion_budget = 2e6, .prediction_budget = 200e3, .transfer_budget = 24e6, .body_budget = 550};
}

KeelServer *keel_server_create(KeelWorld *world, const KeelServerDef *given) {
  USE_OUR_FLOAT_MODE;
  KeelServerDef def = given ? *given : keel_server_def();
  if (!world || kl_check_range(&world->error, "send_rate", def.send_rate, 1 / KEEP_ALIVE, KEEL_MAX_RATE) != KEEL_OK ||
      kl_check_range(&world->error, "tolerance", def.tolerance, 1e-3f, 1) != KEEL_OK)
    return NULL;
  KeelServer *server = kl_create_end(world, sizeof *server, def.timeout, def.overhead);
  if (!server) return NULL;
  server->world = world;
  server->def = def;
  server->tick = 1;
  server->tempo.offset = world->state.globals.steps - server->tick;
  server->now = server->stepped = server->round_time = NEVER;
  // Rounding takes up to a third of the tolerance.
  while (server->grain < FINE_GRAIN - 1 && def.tolerance * (float)(1 << server->grain) < 2.5f) server->grain++;
  Bodies *bodies = &world->state.bodies;
  memset(bodies->seen, 0, words_for(bodies->table.census.rows) * sizeof *bodies->seen);
  return server;
}

static void release_peer(Memory *memory, Peer *peer) {
  if (!peer) return;
  RowSet *const sets[] = PEER_SETS(peer);
  for (size_t i = 0; i < COUNT_OF(sets); i++) RELEASE(memory, *sets[i]);
  RELEASE(memory, peer->acknowledged);
  RELEASE(memory, peer->outbox.bytes);
  RELEASE(memory, peer->controlled);
  RELEASE(memory, peer->inputs);
  kl_key_set_release(memory, &peer->assets);
  kl_release(memory, peer, sizeof *peer);
}

void keel_server_destroy(KeelServer *server) {
  if (!server) return;
  Memory *memory = server_memory(server);
  for (uint32_t i = 0; i < server->peers.count; i++) release_peer(memory, server->peers.items[i]);
  for (uint32_t row = 0; row < server->subjects.count; row++)
    kl_release_label(memory, &server->subjects.items[row].label);
  for (uint32_t i = 0; i < server->histories.count; i++) {
    RELEASE(memory, server->histories.items[i]->gear);
    kl_release(memory, server->histories.items[i], sizeof(History));
  }
  RowSet *const sets[] = SERVER_SETS(server);
  for (size_t i = 0; i < COUNT_OF(sets); i++) RELEASE(memory, *sets[i]);
  RELEASE(memory, server->peers);
  RELEASE(memory, server->subjects);
  RELEASE(memory, server->regions);
  RELEASE(memory, server->watches);
  RELEASE(memory, server->histories);
  RELEASE(memory, server->batch.rows);
  RELEASE(memory, server->batch.digests);
  RELEASE(memory, server->batch.message);
  RELEASE(memory, server->rows);
  RELEASE(memory, server->handles);
  RELEASE(memory, server->draft);
  RELEASE(memory, server->message);
  kl_destroy_end(server->world, server, sizeof *server);
}

// A handle is a place among the peers, and a count of those ever made.
Peer *kl_find_peer(const KeelServer *server, KeelPeer handle) {
  uint32_t place = (uint32_t)handle.value;
  Peer *peer = server && place < server->peers.count ? server->peers.items[place] : NULL;
  return peer && peer->handle == handle.value ? peer : NULL;
}

static KeelStatus edit_peer(KeelServer *server, KeelPeer handle, Peer **peer) {
  if (!server) return KEEL_INVALID_ARGUMENT;
  *peer = kl_find_peer(server, handle);
  if (*peer) return KEEL_OK;
  kl_bad_handle(&server->world->error, "peer", handle.value);
  return KEEL_INVALID_HANDLE;
}

static KeelStatus check_peer_def(KeelError *error, const KeelPeerDef *def) {
  TRY(kl_check_range(error, "motion_budget", def->motion_budget, KEEL_LEAST_BUDGET, KEEL_MAX_BUDGET));
  TRY(kl_check_range(error, "body_budget", def->body_budget, (double)KEEL_LEAST_BUDGET / FEWEST_PAID_FOR,
                     KEEL_MAX_BUDGET));
  TRY(kl_check_range(error, "prediction_budget", def->prediction_budget, KEEL_LEAST_BUDGET, KEEL_MAX_BUDGET));
  return kl_check_range(error, "transfer_budget", def->transfer_budget, KEEL_LEAST_BUDGET, KEEL_MAX_BUDGET);
}

KeelPeer keel_server_add_peer(KeelServer *server, const KeelPeerDef *given) {
  KeelPeerDef def = given ? *given : keel_peer_def();
  if (!server || check_peer_def(&server->world->error, &def) != KEEL_OK) return (KeelPeer){0};
  KeelWorld *world = server->world;
  uint32_t place = 0;
  while (place < server->peers.count && server->peers.items[place]) place++;
  if (place == KEEL_MAX_PEERS) {
    kl_fail(&world->error, KEEL_LIMIT_REACHED, "a server may have at most %d peers", KEEL_MAX_PEERS);
    return (KeelPeer){0};
  }
  Peer *peer = EXTEND(&world->memory, server->peers, place + 1) ? kl_allocate(&world->memory, sizeof *peer) : NULL;
  if (!peer) {
    kl_replica_out_of_memory(world);
    return (KeelPeer){0};
  }
  memset(peer, 0, sizeof *peer);
  peer->handle = (uint64_t)++server->peers_made << 32 | place;
  peer->def = def;
  peer->heard = peer->spoke = peer->predicted = NEVER;
  kl_outbox_start(&peer->outbox);
  peer->listed[0] = peer->listed[1] = server->tick;
  peer->tempo_sequence = 1;
  peer->world_owed = peer->resurvey = true;
  server->peers.items[place] = peer;
  return (KeelPeer){peer->handle};
}

KeelStatus keel_server_set_peer_def(KeelServer *server, KeelPeer handle, const KeelPeerDef *given) {
  KeelPeerDef def = given ? *given : keel_peer_def();
  Peer *peer;
  TRY(edit_peer(server, handle, &peer));
  TRY(check_peer_def(&server->world->error, &def));
  peer->def = def;
  return KEEL_OK;
}

KeelStatus keel_server_remove_peer(KeelServer *server, KeelPeer handle) {
  Peer *peer;
  TRY(edit_peer(server, handle, &peer));
  while (peer->controlled.count) kl_set_controller(server, (uint32_t)peer->controlled.items[0].value, NULL);
  server->peers.items[(uint32_t)handle.value] = NULL;
  release_peer(server_memory(server), peer);
  return KEEL_OK;
}

KeelStatus keel_server_say_goodbye(KeelServer *server, KeelPeer handle) {
  Peer *peer;
  TRY(edit_peer(server, handle, &peer));
  if (peer_is_served(peer)) peer->traffic.phase = KEEL_PHASE_LEAVING;
  return KEEL_OK;
}

KeelStatus keel_server_get_traffic(const KeelServer *server, KeelPeer handle, KeelTraffic *traffic) {
  if (!server || !traffic) return KEEL_INVALID_ARGUMENT;
  const Peer *peer = kl_find_peer(server, handle);
  if (!peer) return KEEL_INVALID_HANDLE;
  *traffic = peer->traffic;
  return KEEL_OK;
}

static KeelStatus edit_subject(KeelServer *server, KeelBody body, uint32_t *row) {
  if (!server) return KEEL_INVALID_ARGUMENT;
  *row = body_row(server->world, body);
  if (!*row) return kl_bad_handle(&server->world->error, "body", body.value);
  TRY(kl_fit_rows(server));
  kl_claim_subject(server, *row);
  return KEEL_OK;
}

KeelStatus keel_server_set_label(KeelServer *server, KeelBody body, const char *label) {
  uint32_t row;
  TRY(edit_subject(server, body, &row));
  KeelWorld *world = server->world;
  if (!label) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "label is null");
  Bytes text = {(const uint8_t *)label, strlen(label)};
  if (text.size > KEEL_MAX_LABEL)
    return kl_fail(&world->error, KEEL_LIMIT_REACHED, "label has %zu bytes, and may have %d", text.size,
                   KEEL_MAX_LABEL);
  if (!kl_is_label(text)) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "label is not UTF-8");
  char **kept = &server->subjects.items[row].label;
  if (!strcmp(*kept ? *kept : "", label)) return KEEL_OK;
  if (!kl_replace_label(&world->memory, kept, text)) return kl_replica_out_of_memory(world);
  bit_set(server->revised.items, row);
  return KEEL_OK;
}

KeelStatus keel_server_set_priority(KeelServer *server, KeelBody body, KeelPriority priority) {
  uint32_t row;
  TRY(edit_subject(server, body, &row));
  if ((unsigned)priority > KEEL_PRIORITY_URGENT)
    return kl_fail(&server->world->error, KEEL_INVALID_ARGUMENT, "priority is %d, which is not a KeelPriority",
                   (int)priority);
  server->subjects.items[row].priority = (uint8_t)priority;
  bit_set(server->stirred.items, row);
  return KEEL_OK;
}

KeelStatus keel_server_set_viewpoint(KeelServer *server, KeelPeer handle, const KeelViewpoint *viewpoint) {
  Peer *peer;
  TRY(edit_peer(server, handle, &peer));
  if (viewpoint) TRY(kl_check_viewpoint(server->world, viewpoint));
  // One that only moves, as a camera's does on each tick, waits for the next survey.
  peer->resurvey |= !viewpoint || !peer->imposed || viewpoint->body.value != peer->viewpoint.body.value;
  peer->viewpoint = viewpoint ? *viewpoint : peer->request;
  peer->limited = viewpoint || peer->requested;
  peer->imposed = viewpoint;
  return KEEL_OK;
}

KeelStatus keel_server_set_controller(KeelServer *server, KeelBody body, KeelPeer handle) {
  uint32_t row;
  Peer *peer = NULL;
  TRY(edit_subject(server, body, &row));
  if (handle.value) TRY(edit_peer(server, handle, &peer));
  Memory *memory = server_memory(server);
  if (peer &&
      (!RESERVE(memory, peer->controlled, peer->controlled.count + 1) || !EXTEND(memory, peer->inputs, INPUTS_KEPT)))
    return kl_replica_out_of_memory(server->world);
  kl_set_controller(server, row, peer);
  return KEEL_OK;
}

KeelStatus keel_server_get_controller(const KeelServer *server, KeelBody body, KeelPeer *peer) {
  uint32_t row;
  TRY(read_body(server ? server->world : NULL, body, peer, &row));
  bool claimed = row < server->subjects.count && server->subjects.items[row].claimant == body.value;
  peer->value = claimed ? server->subjects.items[row].controller : 0;
  return KEEL_OK;
}
