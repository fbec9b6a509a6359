// Filling a motion packet with the keys that matter most.
//
// Each rank goes round its pending rows from where it last stopped, so no body waits for ever, and nothing
// is sorted. A rank's claim on a packet is its count of pending rows times its weight.
#include "replica/server.h"

enum { USUAL_KEY_BITS = 100, END_BITS = 16, WEIGHT_STEP = 4 };

typedef struct Filling {
  KeelServer *server;
  Peer *peer;
  BitWriter *writer;
  SentPacket *record;
  uint64_t limit; // bits
  uint32_t last_row;
  bool full;
} Filling;

// What is pressing, or near to the viewpoint, ranks one higher than its priority, though it is never urgent for that.
static uint64_t pending_at(const KeelServer *server, const Peer *peer, uint32_t rank, uint32_t word) {
  uint64_t pending = peer->pending.items[word], raised = peer->near.items[word] | peer->pressing.items[word];
  if (rank == URGENT_RANK) return pending & server->levels[KEEL_PRIORITY_URGENT].items[word];
  uint64_t own = rank < KEEL_PRIORITY_URGENT ? server->levels[rank].items[word] & ~raised : 0;
  return pending & (rank ? own | (server->levels[rank - 1].items[word] & raised) : own);
}

static uint32_t count_pending(const KeelServer *server, const Peer *peer, uint32_t rank) {
  uint32_t count = 0;
  for (uint32_t word = 0; word < peer->pending.count; word++) {
    uint64_t bits = peer->pending.items[word] ? pending_at(server, peer, rank, word) : 0;
    if (bits) count += count_bits(bits);
  }
  return count;
}

static bool has_room_in_flight(const Peer *peer) {
  return peer->keys_sent - peer->sent[(peer->settled + 1) % PACKETS_KEPT].first_key < KEYS_IN_FLIGHT;
}

static bool add_row(Filling *filling, uint32_t row) {
  KeelServer *server = filling->server;
  Peer *peer = filling->peer;
  BitWriter before = *filling->writer;
  uint32_t last_row = filling->last_row;
  kl_put_listed(filling->writer, row, &last_row);
  kl_put_state(filling->writer, server, row, peer->acknowledged.items[row]);
  // The first key of a packet always fits in it, and must not wait for a budget that may never hold so much.
  bool fits = bits_written(filling->writer) <= filling->limit || !filling->record->key_count;
  if (!fits || !has_room_in_flight(peer)) {
    *filling->writer = before;
    filling->full = true;
    return false;
  }
  filling->last_row = last_row;
  filling->record->key_count++;
  peer->sent_keys[peer->keys_sent++ % KEYS_IN_FLIGHT] = (SentKey){row, server->subjects.items[row].serial};
  bit_clear(peer->pending.items, row);
  bit_clear(peer->pressing.items, row);
  bit_clear(peer->overdue.items, row);
  return true;
}

// Returns how many it added.
static uint32_t add_rank(Filling *filling, uint32_t rank, uint32_t most) {
  Peer *peer = filling->peer;
  uint32_t words = peer->pending.count, start = peer->cursor[rank] + 1, added = 0;
  for (uint32_t i = 0; i <= words; i++) {
    uint32_t word = (start / 64 + i) % words;
    if (!peer->pending.items[word]) continue;
    uint64_t bits = pending_at(filling->server, peer, rank, word) & (i ? UINT64_MAX : UINT64_MAX << start % 64);
    for (; bits; bits &= bits - 1, added++) {
      uint32_t row = 64 * word + (uint32_t)__builtin_ctzll(bits);
      if (added == most || filling->full || !add_row(filling, row)) return added;
      peer->cursor[rank] = row;
    }
  }
  return added;
}

static uint32_t keys_left(const Filling *filling) {
  uint64_t used = bits_written(filling->writer);
  return used < filling->limit ? (uint32_t)((filling->limit - used) / USUAL_KEY_BITS) : 0;
}

static void fill(Filling *filling, uint32_t counts[RANKS]) {
  Peer *peer = filling->peer;
  // Even urgent bodies leave a quarter for the rest.
  uint32_t *urgent = &counts[URGENT_RANK];
  if (*urgent) *urgent -= add_rank(filling, URGENT_RANK, 1 + keys_left(filling) * 3 / 4);
  float claims[URGENT_RANK], total = 0, room = (float)keys_left(filling);
  for (uint32_t rank = 0, weight = 1; rank < URGENT_RANK; rank++, weight *= WEIGHT_STEP)
    total += claims[rank] = (float)counts[rank] * (float)weight;
  for (uint32_t rank = 0; rank < URGENT_RANK; rank++) {
    if (!counts[rank]) continue;
    float owed = minimum(peer->owed[rank] + room * claims[rank] / total, room + 1);
    uint32_t added = add_rank(filling, rank, (uint32_t)owed);
    counts[rank] -= added;
    peer->owed[rank] = counts[rank] ? owed - (float)added : 0;
  }
  for (uint32_t rank = RANKS; rank--;)
    if (counts[rank]) counts[rank] -= add_rank(filling, rank, UINT32_MAX);
}

// To be a round behind is to be on time.
static uint64_t arrears_of(const KeelServer *server, const Peer *peer, bool urgent) {
  uint64_t ticks = server->round_tick - peer->caught_up[urgent];
  return ticks > 2 * server->tempo.interval && !peer->dismissed ? ticks : 0;
}

static MotionHeader header_for(const KeelServer *server, const Peer *peer) {
  return (MotionHeader){.sequence = peer->sequence,
                        .tick = server->tick,
                        .has_tempo = peer->newest_arrived < peer->tempo_sequence,
                        .tempo = server->tempo,
                        .echo = peer->echo,
                        .echo_age = peer->echo ? server->tick - peer->echo_tick : 0,
                        .arrears = {arrears_of(server, peer, false), arrears_of(server, peer, true)},
                        .loss = (uint32_t)(peer->traffic.loss * 63 + 0.5f),
                        .paused = server->paused || peer->dismissed,
                        .leaving = peer->dismissed,
                        .ended = peer->traffic.phase == KEEL_PHASE_ENDED};
}

void kl_write_motion(KeelServer *server, Peer *peer, BitWriter *writer, uint64_t bits) {
  SentPacket *record = &peer->sent[++peer->sequence % PACKETS_KEPT];
  *record = (SentPacket){.first_key = peer->keys_sent, .time = server->now};
  MotionHeader header = header_for(server, peer);
  kl_put_motion_header(writer, &header);
  Filling filling = {server, peer, writer, record, .limit = bits > END_BITS ? bits - END_BITS : 0};
  uint32_t counts[RANKS];
  for (uint32_t rank = 0; rank < RANKS; rank++) counts[rank] = count_pending(server, peer, rank);
  if (peer_is_served(peer) && !peer->dismissed) fill(&filling, counts);
  kl_put_listed(writer, 0, &filling.last_row);
  if (!filling.full || !has_room_in_flight(peer)) peer->packets_due = 0;
}
