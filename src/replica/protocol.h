// What the two ends say to each other. Each thing is written and read side by side, in protocol.c.
//
// Ticks on the wire count from the server's creation, and never go back. A body goes by its row in the server's world.
#pragma once

#include "replica/wire.h"
#include "world/check.h"

// Stream messages start with their kind, and with the tick at which the client is to show their effect.
typedef enum MessageKind {
  MESSAGE_ASSET,   // one that later parcels name by its digest
  MESSAGE_FORGET,  // the keys of the only assets that the client is to keep
  MESSAGE_BODIES,  // a parcel, and for each of its bodies the row, id, label and, if it is new, the key
  MESSAGE_REMOVAL, // rows
  MESSAGE_CONTROL, // the rows that the client controls
  MESSAGE_JOINED,
  MESSAGE_GOODBYE, // the last keys
} MessageKind;

enum { MESSAGE_KIND_BITS = 3, MESSAGE_HEADING = 12, MOST_INPUTS_SENT = 32 };

#define KEEP_ALIVE 0.25     // s: neither end is silent for longer
#define LINGER 1.0          // s for which an end that has said goodbye waits to hear that the other is done
#define MOST_SECONDS 1e12   // for `now`
#define LONGEST_TIMEOUT 1e6 // s

// What a client must know before it can make sense of a tick.
typedef struct Tempo {
  double rate;
  uint64_t offset;   // from a tick to the server's step count, modulo 2^64
  uint32_t interval; // ticks between keys
} Tempo;

typedef struct MotionHeader {
  uint64_t sequence, tick;
  bool has_tempo; // it is repeated until the client has it
  Tempo tempo;
  uint64_t echo, echo_age; // the report that came last, or 0; and how many ticks ago
  uint64_t arrears[2];     // the most ticks that a pressing key, and an urgent one, may have waited; 0 if hardly any
  uint32_t loss;           // in 63rds
  bool paused;             // the world is not stepping
  bool leaving;            // the server has said goodbye
  bool ended;              // the client's goodbye has come
} MotionHeader;

void kl_put_motion_header(BitWriter *writer, const MotionHeader *header);
MotionHeader kl_get_motion_header(BitReader *reader);

typedef struct ReportHeader {
  uint64_t sequence;
  Arrivals arrivals;  // of motion packets
  uint32_t held;      // ms since the newest of those came
  bool eager;         // the client's clocks are new, and want an answer to each report
  bool ended;         // it has said goodbye, or shown the server's
  bool has_viewpoint; // the next two are repeated until a report with them is echoed
  bool limited;
  KeelViewpoint viewpoint; // in place of a handle, it has the body's id
} ReportHeader;

void kl_put_report_header(BitWriter *writer, const ReportHeader *header);
ReportHeader kl_get_report_header(BitReader *reader);

// A report ends with a run of inputs, newest first. `later` is the one before in that run, or null.
void kl_put_input(BitWriter *writer, const KeelInput *input, const KeelInput *later);
void kl_get_input(BitReader *reader, KeelInput *input, const KeelInput *later);

// Lists of rows, each given by its distance from the last. A list ends with row 0.
void kl_put_listed(BitWriter *writer, uint32_t row, uint32_t *last);
uint32_t kl_get_listed(BitReader *reader, uint32_t *last);

// For a KeySet, to which zero is no key.
static inline uint64_t asset_key(uint64_t digest) { return digest ? digest : 1; }

// The body whose frame a body is in, or 0.
static inline uint32_t carrier_of(const State *state, uint32_t body) {
  return state->spaces.space[state->bodies.links[body].space].carrier;
}

MUST_USE KeelStatus kl_check_viewpoint(KeelWorld *world, const KeelViewpoint *viewpoint);

// Makes room for a world's one end, which starts as zeros.
void *kl_create_end(KeelWorld *world, size_t size, float timeout, uint32_t overhead);
void kl_destroy_end(KeelWorld *world, void *end, size_t size);

// For a call that brings the time. Sets `elapsed` to how far it has moved since `*clock`, and the clock to it.
MUST_USE KeelStatus kl_wind_clock(KeelWorld *world, double *clock, double now, double *elapsed);

#define NEVER (-1e300) // a time

// Whether it is UTF-8 with no zero in it.
bool kl_is_label(Bytes text);
// A label is kept with a zero after it, or as null if it is empty.
MUST_USE bool kl_replace_label(Memory *memory, char **label, Bytes text);
void kl_release_label(Memory *memory, char **label);

__attribute__((cold)) KeelStatus kl_replica_out_of_memory(KeelWorld *world);
