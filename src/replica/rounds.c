// The server's update, and the packets that follow from it.
#include "replica/server.h"

static const double SAVING_TIME = 0.2;    // s of a budget that may be saved up
static const double LONGEST_CATCH_UP = 1; // s of steps between updates; more is a leap of the count, and not of time
static const float LOSSY = 0.02f, MOST_SLACK = 4;

static bool has_pending(const Peer *peer) { return bits_count(peer->pending.items, 64 * peer->pending.count); }

static void follow_steps(KeelServer *server) {
  const Globals *globals = &server->world->state.globals;
  uint64_t steps = globals->steps - server->tempo.offset - server->tick;
  bool leapt = (double)steps > LONGEST_CATCH_UP * globals->rate + 1;
  server->tick += leapt ? 1 : steps;
  if (steps || server->stepped == NEVER) server->stepped = server->now;
  if (leapt || globals->rate != server->tempo.rate || !server->tempo.interval) {
    uint32_t interval = (uint32_t)(globals->rate / server->def.send_rate + 0.999);
    server->tempo = (Tempo){globals->rate, globals->steps - server->tick, interval ? interval : 1};
    for (uint32_t i = 0; i < server->peers.count; i++)
      if (server->peers.items[i]) server->peers.items[i]->tempo_sequence = server->peers.items[i]->sequence + 1;
  }
  server->paused = server->now - server->stepped > 2 * server->tempo.interval / globals->rate;
}

static bool awaits_goodbye(const Peer *peer) {
  return peer && peer->traffic.phase == KEEL_PHASE_LEAVING && !peer->dismissed;
}

// A client may trust its reckoning only as far as it has been sent all the keys that would have changed it much.
static void note_arrears(const KeelServer *server, Peer *peer, bool urgent) {
  const uint64_t *level = server->levels[KEEL_PRIORITY_URGENT].items, flip = urgent ? 0 : UINT64_MAX;
  for (uint32_t word = 0; word < peer->pending.count; word++)
    if (peer->overdue.items[word] & peer->pending.items[word] & (level[word] ^ flip)) return;
  for (uint32_t word = 0; word < peer->pending.count; word++)
    peer->overdue.items[word] |= (urgent ? peer->pending : peer->pressing).items[word] & (level[word] ^ flip);
  peer->caught_up[urgent] = peer->listed[urgent];
  peer->listed[urgent] = server->tick;
}

// On a lossy path a key that came as a surprise is sent three times, since to wait for word of its loss takes too long.
static void hand_on_news(const KeelServer *server, Peer *peer) {
  uint64_t repeats = peer->traffic.loss > LOSSY && !has_pending(peer) ? UINT64_MAX : 0;
  peer->busy_count = 0;
  for (uint32_t word = 0; word < peer->known.count; word++) {
    uint64_t gone = server->gone.items[word];
    peer->gone.items[word] |= gone & peer->known.items[word];
    peer->wanted.items[word] &= ~gone;
    uint64_t known = peer->known.items[word] & ~peer->gone.items[word];
    peer->revised.items[word] |= server->revised.items[word] & known;
    peer->pending.items[word] |=
        server->keyed.items[word] | ((server->startled[1].items[word] | server->startled[2].items[word]) & repeats);
    peer->pending.items[word] &= known;
    peer->posted.items[word] &= ~server->keyed.items[word];
    peer->pressing.items[word] |= server->pressing.items[word] & peer->pending.items[word];
    peer->overdue.items[word] &= known;
    peer->busy_count += count_bits(server->busy.items[word] & known);
  }
  note_arrears(server, peer, false);
  note_arrears(server, peer, true);
  peer->world_owed |= server->world_revised;
}

static void clear_news(KeelServer *server) {
  RowSet older = server->startled[2];
  server->startled[2] = server->startled[1];
  server->startled[1] = server->startled[0];
  server->startled[0] = older;
  RowSet *const sets[] = {&server->keyed, &server->gone, &server->moved, &server->revised, &server->startled[0]};
  for (size_t i = 0; i < COUNT_OF(sets); i++) memset(sets[i]->items, 0, sets[i]->count * sizeof(uint64_t));
  server->world_revised = false;
}

// Keys that no peer has room for are no use. Fewer that come on time leave smaller errors than more that come late.
static void judge_slack(KeelServer *server) {
  bool some_behind = false, some_on_time = false;
  for (uint32_t i = 0; i < server->peers.count; i++) {
    const Peer *peer = server->peers.items[i];
    if (peer_is_served(peer)) *(has_pending(peer) ? &some_behind : &some_on_time) = true;
  }
  server->slack = clamp(server->slack * (some_behind && !some_on_time ? 1.15f : 0.97f), 1, MOST_SLACK);
}

// If it fails, what it has not done is done in the next.
static KeelStatus make_round(KeelServer *server, bool exact) {
  for (uint32_t i = 0; i < server->peers.count; i++)
    if (server->peers.items[i] && !kl_fit_peer(server, server->peers.items[i]))
      return kl_replica_out_of_memory(server->world);
  if (!kl_take_census(server)) return kl_replica_out_of_memory(server->world);
  judge_slack(server);
  if (!kl_make_keys(server, exact)) return kl_replica_out_of_memory(server->world);
  server->round_tick = server->tick;
  server->round_time = server->now;
  server->rounds++;
  server->batch.valid = false;
  KeelStatus status = KEEL_OK;
  for (uint32_t i = 0; i < server->peers.count; i++) {
    Peer *peer = server->peers.items[i];
    if (!peer) continue;
    peer->packets_due = MOST_PACKETS_A_ROUND;
    peer->answer_due |= peer->traffic.phase == KEEL_PHASE_LEAVING || server->paused != peer->told_of_pause;
    if (!peer_is_served(peer) || peer->dismissed) continue;
    hand_on_news(server, peer);
    kl_settle_packets(server, peer);
    kl_survey(server, peer);
    if (peer->controlled.count) peer->predicted = server->now;
    peer->prediction_due = server->now - peer->predicted < LINGER;
    peer->answer_due |= peer->controlled.count;
    if (status == KEEL_OK) status = kl_post_news(server, peer);
  }
  clear_news(server);
  return status;
}

static double packet_bits(const KeelServer *server, size_t size) { return 8.0 * (double)(size + server->def.overhead); }

// A fixed budget would be either too much for a few bodies on a lossy path, or too little for an avalanche.
static double motion_budget(const Peer *peer) {
  double earned = peer->def.body_budget * (peer->busy_count > FEWEST_PAID_FOR ? peer->busy_count : FEWEST_PAID_FOR);
  return earned < peer->def.motion_budget ? earned : peer->def.motion_budget;
}

static void tend_peer(const KeelServer *server, Peer *peer, double elapsed) {
  const double budgets[PURSES] = {motion_budget(peer), peer->def.prediction_budget,
                                  peer->def.transfer_budget * peer->outbox.pace};
  double round = server->tempo.interval / server->tempo.rate;
  for (int i = 0; i < PURSES; i++) {
    double most = budgets[i] * (i == TRANSFER_PURSE ? SAVING_TIME / 4 : SAVING_TIME > round ? SAVING_TIME : round);
    double least = budgets[i] * elapsed + packet_bits(server, 64), credit = peer->credit[i] + budgets[i] * elapsed;
    if (elapsed < SAVING_TIME && most < least) most = least;
    peer->credit[i] = credit < most ? credit : most;
  }
  peer->outbox.checked = 0;
  if (peer->heard == NEVER) peer->heard = server->now;
  if (!peer_is_served(peer)) return;
  if (!peer->dismissed || outbox_backlog(&peer->outbox)) peer->parted = server->now;
  if (server->now - peer->parted > LINGER)
    peer->traffic.phase = KEEL_PHASE_ENDED;
  else if (server->now - peer->heard > server->def.timeout)
    peer->traffic.phase = KEEL_PHASE_TIMED_OUT;
}

KeelStatus keel_server_update(KeelServer *server, double now) {
  USE_OUR_FLOAT_MODE;
  if (!server) return KEEL_INVALID_ARGUMENT;
  double elapsed;
  TRY(kl_fit_rows(server));
  TRY(kl_wind_clock(server->world, &server->now, now, &elapsed));
  follow_steps(server);
  const Bodies *bodies = &server->world->state.bodies;
  for (uint32_t word = 0; word < words_for(bodies->table.census.rows); word++)
    server->stirred.items[word] |= bodies->awake[word];
  bool exact = false;
  for (uint32_t i = 0; i < server->peers.count; i++) {
    if (server->peers.items[i]) tend_peer(server, server->peers.items[i], elapsed);
    exact |= awaits_goodbye(server->peers.items[i]);
  }
  bool due = server->tick - server->round_tick >= server->tempo.interval ||
             (now - server->round_time) * server->tempo.rate >= server->tempo.interval + 1.5;
  return due || exact ? make_round(server, exact) : KEEL_OK;
}

static bool write_motion(KeelServer *server, Peer *peer, BitWriter *writer) {
  if (!peer->packets_due) return false;
  bool has_keys = peer_is_served(peer) && !peer->dismissed && has_pending(peer);
  bool keeps_alive = peer_is_served(peer) && server->now - peer->spoke >= KEEP_ALIVE - 0.5 / server->def.send_rate;
  // A second packet in a round is not worth its headers unless it is half full.
  double least = packet_bits(server, peer->packets_due < MOST_PACKETS_A_ROUND ? KEEL_MAX_PACKET / 2 : 32);
  if (!(has_keys || keeps_alive || peer->answer_due) || peer->credit[MOTION_PURSE] < least) {
    peer->packets_due = 0;
    return false;
  }
  double bits = peer->credit[MOTION_PURSE] - packet_bits(server, 0);
  *writer = kl_begin_packet(&server->packet, PACKET_MOTION);
  peer->packets_due--;
  kl_write_motion(server, peer, writer, bits < 8 * KEEL_MAX_PACKET ? (uint64_t)bits : 8 * KEEL_MAX_PACKET);
  peer->spoke = server->now;
  peer->told_of_pause = server->paused;
  peer->answer_due = false;
  return true;
}

static bool write_prediction(KeelServer *server, Peer *peer, BitWriter *writer) {
  bool due = peer->prediction_due && peer->credit[PREDICTION_PURSE] > 0;
  peer->prediction_due = false;
  if (!due) return false;
  Bytes bytes = {0};
  bytes.data = keel_world_pack_prediction(server->world, peer->controlled.items, peer->controlled.count,
                                          KEEL_MAX_PACKET - 16, &bytes.size);
  if (!bytes.data) return false;
  *writer = kl_begin_packet(&server->packet, PACKET_PREDICTION);
  kl_put_run(writer, bytes);
  return true;
}

static bool write_fragment(KeelServer *server, Peer *peer, BitWriter *writer) {
  *writer = kl_begin_packet(&server->packet, PACKET_FRAGMENT);
  return peer_is_served(peer) && peer->credit[TRANSFER_PURSE] > 0 &&
         kl_outbox_write(&peer->outbox, writer, server->now, kl_patience(peer));
}

static bool (*const writers[PURSES])(KeelServer *, Peer *, BitWriter *) = {
    [MOTION_PURSE] = write_motion, [PREDICTION_PURSE] = write_prediction, [TRANSFER_PURSE] = write_fragment};

const uint8_t *keel_server_send(KeelServer *server, KeelPeer handle, size_t *size) {
  USE_OUR_FLOAT_MODE;
  if (size) *size = 0;
  Peer *peer = size ? kl_find_peer(server, handle) : NULL;
  for (int purse = 0; peer && purse < PURSES; purse++) {
    BitWriter writer;
    if (!writers[purse](server, peer, &writer)) continue;
    *size = kl_seal_packet(&writer, peer->def.session, server->def.overhead, &peer->traffic);
    peer->credit[purse] -= packet_bits(server, *size);
    return writer.bytes;
  }
  return NULL;
}

bool keel_server_receive(KeelServer *server, KeelPeer handle, const uint8_t *packet, size_t size) {
  USE_OUR_FLOAT_MODE;
  Peer *peer = kl_find_peer(server, handle);
  if (!peer) return false;
  PacketKind kind;
  BitReader reader = kl_open_packet(packet, size, peer->def.session, &kind);
  bool taken = require(&reader, kind == PACKET_REPORT) && kl_take_report(server, peer, &reader);
  *(taken ? &peer->traffic.packets_received : &peer->traffic.packets_refused) += 1;
  return taken;
}
