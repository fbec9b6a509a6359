// All of a worker's dealings with NATS. Four threads do the waiting, so that the one that steps never does.
//
//   The scribe writes the worker's own log and record, in the order that it was asked to.
//   The clerk reads others' logs, and amends and removes what sealed sessions have left.
//   The lookout watches every record.
//   The courier sends mail, which may be lost.
#pragma once

#include "broker.h"
#include "queue.h"

#include <stdatomic.h>

enum { SCRIBE, CLERK, COURIER, LOOKOUT, THREAD_COUNT };

// The scribe's own, once the threads have started.
typedef struct Desk {
  Record record; // as last written
  uint64_t revision;
  bool is_open;
  double asked_at; // when the worker last had it commit
  uint64_t purged; // the log has no message before this one
  double purged_at;
} Desk;

typedef struct Office {
  Broker broker;
  uint64_t world;
  uint32_t replicas;
  double lease;
  Session address;
  kvStore *bucket;
  natsSubscription *mailbox;
  kvWatcher *watcher; // the lookout's
  Desk desk;
  Queue errands[LOOKOUT], news;
  pthread_t threads[THREAD_COUNT];
  int thread_count;
  atomic_int askers; // threads that may be waiting for the server to answer
  atomic_bool is_closing;
  atomic_bool has_lost_news; // for want of memory
} Office;

// Only this comes before a close.
void kw_office_prepare(Office *office);

// Begins the first session with `record`, and founds the world if nobody has.
KeelStatus kw_office_open(Office *office, const KeelWorkerDef *def, uint64_t world, const Record *record,
                          KeelError *error);

// Has the threads end, without waiting for them. The lease is not renewed again.
void kw_office_stop(Office *office);
void kw_office_close(Office *office);

// Hands the note, and its bytes, to the thread that does its kind.
KeelStatus kw_office_ask(Office *office, Note note);
KeelStatus kw_office_ask_with(Office *office, Note note, const Record *record);

// Mail travels in parts, each of which starts with this.
typedef struct Envelope {
  Session from; // an address
  uint32_t serial, part, parts;
} Envelope;

// A message with a subject to reply to is a roll call. The answer is this, and then KeelUnits.
typedef struct Answer {
  Session session;
  uint32_t phase;
} Answer;

uint64_t kw_office_count_mail(const Office *office);

// ---- Among the threads.

void *kw_run_scribe(void *context);
void *kw_run_clerk(void *context);

// Takes a number for a new session, and makes its record and its log.
natsStatus kw_enrol(Office *office, const Record *record);

// News is told only once. If any is lost the worker fails, so that others take its bodies, rather than wait for ever.
void kw_tell(Office *office, Note news);
void kw_tell_text(Office *office, NoteKind kind, const char *text);

// Tells why a request failed, and waits until it is worth trying again. False if the office is closing.
bool kw_recover(Office *office, natsStatus status, const char *doing);

// Compare-and-set. Revision 0 stands for a key that was never written.
natsStatus kw_write_record(Office *office, const Record *record, uint64_t *revision);

// From the stream's leader, as a plain get need not be. NATS_NOT_FOUND if there is no such record.
natsStatus kw_read_record(Office *office, Session session, Record *record, uint64_t *revision);
