// The server's end.
//
// It works in rounds, one every few ticks. A round looks at each moving body once for all peers, and leaves its news in
// sets of rows. A peer's share of the work is to combine those sets, 64 rows at a time, and to code what it is sent.
#pragma once

#include "base/keys.h"
#include "replica/key.h"
#include "replica/protocol.h"
#include "replica/stream.h"

typedef ARRAY(uint64_t) RowSet;
typedef ARRAY(uint32_t) RowList;

// For each row of the world's bodies.
typedef struct Subject {
  uint64_t handle, id; // as of the last round, or 0
  uint64_t claimant;   // the body that the next three are for, which may be newer
  uint64_t controller; // a peer's handle
  char *label;
  uint32_t serial;  // of the row's last key, whichever body had it
  uint32_t history; // its place among the server's, plus 1; or 0 if the row has never had a key
  uint32_t carrier; // as of the last round
  uint8_t priority, life;
  bool watched, keyed; // this body has been through a round, and has had a key
} Subject;

// What a round reads of a body that has had a key.
typedef struct Watch {
  Reckoning reckoning; // what the last key means
  uint64_t tick;       // of that key
  KeelPos velocity;    // at the last round
  Vec3 acceleration;   // over the round before
  Vec3 center;         // of mass, as the last key has it
  bool asleep;
} Watch;

typedef struct History {
  KeyRing ring;
  Buffer gear;
  uint32_t gear_serial; // the first key with that gear
} History;

// Bounds on where 64 rows are or soon will be, of those that are in the root space.
typedef struct Region {
  KeelPos lower, upper;
  bool valid;
} Region;

typedef struct SentKey {
  uint32_t row, serial;
} SentKey;

typedef struct SentPacket {
  uint64_t first_key; // counts those ever sent
  uint32_t key_count;
  double time;
  bool arrived;
} SentPacket;

enum {
  PACKETS_KEPT = 256,
  KEYS_IN_FLIGHT = 16384,
  MOST_PACKETS_A_ROUND = 32,
  INPUTS_KEPT = 256,
  LEVELS = KEEL_PRIORITY_URGENT + 1,
  URGENT_RANK = LEVELS,
  RANKS = LEVELS + 1
};

#define FEWEST_PAID_FOR 200 // bodies that a body_budget is counted for, however few move

// Bits that may be sent. Each budget has one.
typedef enum Purse { MOTION_PURSE, PREDICTION_PURSE, TRANSFER_PURSE, PURSES } Purse;

typedef struct Peer {
  uint64_t handle;
  KeelPeerDef def;
  KeelTraffic traffic;
  double heard, spoke; // when a report last came, or NEVER until the next update; and when motion was last sent
  double credit[PURSES];
  uint32_t busy_count; // of the busy bodies that it knows
  double parted;       // when all of the goodbye had arrived

  RowSet known;         // the stream has brought them, or will
  RowSet wanted;        // it is to have them
  RowSet near;          // to its viewpoint
  RowSet open;          // carriers whose contents it can see
  RowSet gone;          // it knows them, but their rows are now free or another body's
  RowSet revised;       // their descriptions are owed
  RowSet pending;       // their keys are
  RowSet pressing;      // and one of those was pressing
  RowSet overdue;       // and have been since `listed`
  RowSet posted;        // their last keys went with their descriptions
  RowList acknowledged; // the serial of each row's newest key that has arrived
  KeySet assets;        // the digests that the stream has brought
  uint32_t asset_count;
  uint64_t asset_bytes; // since they were last forgotten
  bool world_owed, control_owed;
  bool dismissed;  // the goodbye has been posted
  uint64_t joined; // the length of the stream when it first had all, or 0
  Outbox outbox;

  KeelViewpoint viewpoint;
  bool limited, imposed, resurvey;
  KeelViewpoint request; // the client's own, by id
  bool requested;
  uint64_t request_sequence;

  uint64_t sequence, settled; // the last motion packet, and the last that has arrived or is taken for lost
  uint64_t newest_arrived;
  uint64_t tempo_sequence; // the first packet with the present tempo
  SentPacket sent[PACKETS_KEPT];
  SentKey sent_keys[KEYS_IN_FLIGHT];
  uint64_t keys_sent;
  uint32_t cursor[RANKS]; // the row last sent at each rank
  float owed[RANKS];      // the keys that each has a claim to
  // Ticks, for pressing keys and for urgent ones. All that were pending at `caught_up` have been sent.
  uint64_t listed[2], caught_up[2];
  uint32_t packets_due; // of motion, at most, in this round
  bool answer_due, prediction_due, told_of_pause;
  double predicted; // when it last controlled anything
  Estimate round_trip;

  Arrivals reports;
  uint64_t echo, echo_tick;
  ARRAY(KeelBody) controlled;
  ARRAY(KeelInput) inputs; // INPUTS_KEPT, by tick, once it has controlled anything
} Peer;

// The last message of bodies, which the next peer most likely wants too.
typedef struct Shipment {
  RowList rows;
  ARRAY(uint64_t) digests;
  Buffer message;
  bool fresh, valid;
} Shipment;

struct KeelServer {
  KeelWorld *world;
  KeelServerDef def;
  Tempo tempo;
  uint64_t tick, round_tick, rounds;
  double now, stepped, round_time; // the times of the last update, step and round
  bool paused;
  uint8_t grain;       // of the keys of bodies that are knocked about, which follows from the tolerance
  ARRAY(Peer *) peers; // null where one was removed
  uint32_t peers_made;

  ARRAY(Subject) subjects;
  ARRAY(Region) regions;
  ARRAY(Watch) watches;
  ARRAY(History *) histories;
  uint64_t revision;
  float slack;                    // multiplies the tolerance
  uint32_t movers, movers_before; // how many bodies were moving in this round, and in the last
  RowSet present;
  RowSet stirred;        // they may have moved since the last round
  RowSet busy;           // they move by more than a tremor
  RowSet levels[LEVELS]; // by priority
  RowSet pressing;       // their last keys were far from the ones before
  // This round's news. Those that are `moved` are new, or in another frame.
  RowSet keyed, gone, moved, revised;
  RowSet startled[3]; // their keys came as a surprise, in this round and in the two before
  bool world_revised;

  Shipment batch;
  RowList rows; // for one function at a time, as are the next three
  ARRAY(KeelBody) handles;
  Buffer draft, message;
  PacketRoom packet;
};

#define PEER_SETS(peer)                                                                                                \
  {&(peer)->known,   &(peer)->wanted, &(peer)->near,    &(peer)->open,     &(peer)->gone,                              \
   &(peer)->revised, &(peer)->posted, &(peer)->pending, &(peer)->pressing, &(peer)->overdue}
#define SERVER_SETS(server)                                                                                            \
  {&(server)->present,   &(server)->stirred,   &(server)->busy,        &(server)->pressing,    &(server)->keyed,       \
   &(server)->gone,      &(server)->moved,     &(server)->revised,     &(server)->levels[0],   &(server)->levels[1],   \
   &(server)->levels[2], &(server)->levels[3], &(server)->startled[0], &(server)->startled[1], &(server)->startled[2]}

static inline Memory *server_memory(const KeelServer *server) { return &server->world->memory; }
static inline bool peer_is_served(const Peer *peer) { return peer && peer->traffic.phase <= KEEL_PHASE_LEAVING; }

static inline History *history_of(const KeelServer *server, uint32_t row) {
  return server->histories.items[server->subjects.items[row].history - 1];
}

#define EACH_ROW_IN(row, set) EACH_BIT (row, (set).items, 64 * (set).count)

// server.c
Peer *kl_find_peer(const KeelServer *server, KeelPeer handle);

// census.c
// Gives every set room for the world's rows.
MUST_USE KeelStatus kl_fit_rows(KeelServer *server);
MUST_USE bool kl_fit_peer(KeelServer *server, Peer *peer);
// Finds the bodies that have come, gone or been revised.
MUST_USE bool kl_take_census(KeelServer *server);
// The body's record, with what an earlier body left in it cleared away. Its row must fit.
Subject *kl_claim_subject(KeelServer *server, uint32_t row);
void kl_set_controller(KeelServer *server, uint32_t row, Peer *peer); // the peer must have room

// keying.c
// If `exact`, each moving body gets a fine key, however good its last.
MUST_USE bool kl_make_keys(KeelServer *server, bool exact);
// A row's last key and any gear that a client lacks, against the key that it has, which is 0 for none.
void kl_put_state(BitWriter *writer, const KeelServer *server, uint32_t row, uint32_t acknowledged);

// interest.c
void kl_survey(KeelServer *server, Peer *peer);

// catalog.c
// Posts what a peer is owed, as far as its stream has room.
MUST_USE KeelStatus kl_post_news(KeelServer *server, Peer *peer);

// dispatch.c
void kl_write_motion(KeelServer *server, Peer *peer, BitWriter *writer, uint64_t bits);

// reports.c
bool kl_take_report(KeelServer *server, Peer *peer, BitReader *reader);
// Has the keys of lost packets sent again.
void kl_settle_packets(KeelServer *server, Peer *peer);
// How long an answer may take.
double kl_patience(const Peer *peer);
