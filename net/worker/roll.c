// The roll call: reads every world's records, and asks the workers for their units.
#include "message.h"
#include "office.h"

#include <stdio.h>

#define READING_TIME 5.0     // s
#define ANSWER_TIME 1.0      // s
#define STRAGGLING_TIME 0.02 // s

typedef struct Identity {
  Session session, address;
} Identity;

struct KeelRoll {
  LIST(KeelWorkerReport) reports;
  LIST(Identity) identities; // of each report, until they are sorted
};

// A record that is written while they are read comes twice.
static natsStatus note_record(KeelRoll *roll, size_t first, uint64_t world, kvEntry *entry) {
  Record record;
  if (!kw_record_read(&record, kvEntry_Value(entry), (size_t)kvEntry_ValueLen(entry))) return NATS_OK;
  const Standing *standing = &record.standing;
  if (standing->session == NOBODY || (is_sealed(&record) && !standing->offer_count)) return NATS_OK;
  for (size_t i = first; i < roll->reports.count; i++)
    if (roll->identities.items[i].session == standing->session) return NATS_OK;
  KeelWorkerReport report = {.phase = is_sealed(&record) ? KEEL_WORKER_LEFT : KEEL_WORKER_STALLED,
                             .figures = standing->figures};
  memcpy(report.world, standing->world, sizeof report.world);
  memcpy(report.name, standing->name, sizeof report.name);
  (void)snprintf(report.bucket, sizeof report.bucket, "%.31s", kw_bucket_name(world).text);
  KeelStatus status = APPEND(roll->identities, (Identity){standing->session, standing->address});
  if (status == KEEL_OK) status = APPEND(roll->reports, report);
  return status == KEEL_OK ? NATS_OK : NATS_NO_MEMORY;
}

// A watch marks the end of what was stored with a null entry. It passes over a record that is replaced meanwhile, whose
// successor then follows closely.
static natsStatus read_records(KeelRoll *roll, size_t first, const Broker *broker, uint64_t world) {
  kvStore *bucket = NULL;
  kvWatcher *watcher = NULL;
  natsStatus status = js_KeyValue(&bucket, broker->stream_context, kw_bucket_name(world).text);
  if (!status) status = kvStore_Watch(&watcher, bucket, RECORD_KEYS, &(kvWatchOptions){.IncludeHistory = true});
  bool has_end = false;
  for (double end = kw_now() + READING_TIME; !status && kw_now() < end;) {
    kvEntry *entry = NULL;
    status = kvWatcher_Next(&entry, watcher, (int64_t)most(1000 * (end - kw_now()), 1));
    if (entry) status = note_record(roll, first, world, entry);
    if (!entry && !status) end = kw_now() + STRAGGLING_TIME;
    has_end |= !entry && !status;
    kvEntry_Destroy(entry);
  }
  kvWatcher_Destroy(watcher);
  kvStore_Destroy(bucket);
  return has_end && status == NATS_TIMEOUT ? NATS_OK : status;
}

static natsStatus note_answer(KeelRoll *roll, size_t first, const natsMsg *message) {
  Reader reader = {(const uint8_t *)natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)};
  Answer answer;
  if (kw_take(&reader, &answer, sizeof answer) != KEEL_OK || answer.phase > KEEL_WORKER_LEFT) return NATS_OK;
  for (size_t i = first; i < roll->reports.count; i++) {
    KeelWorkerReport *report = &roll->reports.items[i];
    if (roll->identities.items[i].session != answer.session || report->units) continue;
    LIST(KeelUnit) units = {0};
    KeelStatus status = TAKE_ALL(&reader, units, reader.left / sizeof(KeelUnit));
    if (status != KEEL_OK) return NATS_NO_MEMORY;
    report->phase = (KeelWorkerPhase)answer.phase;
    report->units = units.items;
    report->unit_count = units.count;
  }
  return NATS_OK;
}

// For an address that nobody has, the server answers at once with an empty message.
static natsStatus call(KeelRoll *roll, size_t first, const Broker *broker, uint64_t world) {
  natsInbox *inbox = NULL;
  natsSubscription *answers = NULL;
  natsStatus status = natsInbox_Create(&inbox);
  if (!status) status = natsConnection_SubscribeSync(&answers, broker->connection, inbox);
  for (size_t i = first; !status && i < roll->reports.count; i++)
    status = natsConnection_PublishRequest(
        broker->connection, kw_mail_subject(world, roll->identities.items[i].address).text, inbox, NULL, 0);
  double end = kw_now() + ANSWER_TIME;
  for (size_t i = first; !status && i < roll->reports.count; i++) {
    natsMsg *message = NULL;
    if (natsSubscription_NextMsg(&message, answers, (int64_t)most(1000 * (end - kw_now()), 0)) == NATS_OK)
      status = note_answer(roll, first, message);
    natsMsg_Destroy(message);
  }
  // A round trip sees a late answer out of the library's reader; see kw_office_close.
  if (natsSubscription_Unsubscribe(answers) == NATS_OK) natsConnection_FlushTimeout(broker->connection, REQUEST_MS);
  natsSubscription_Destroy(answers);
  natsInbox_Destroy(inbox);
  return status;
}

static natsStatus call_every_world(KeelRoll *roll, const Broker *broker) {
  jsStreamNamesList *names = NULL;
  jsOptions options = kw_patient_options();
  natsStatus status = js_StreamNames(&names, broker->stream_context, &options, NULL);
  if (status == NATS_NOT_FOUND) return NATS_OK;
  for (int i = 0; !status && i < names->Count; i++) {
    const char *dash = strchr(names->List[i], '-');
    uint64_t world = dash ? strtoull(dash + 1, NULL, 16) : 0;
    if (strcmp(names->List[i], kw_bucket_stream(world).text) != 0) continue;
    size_t first = roll->reports.count;
    status = read_records(roll, first, broker, world);
    if (!status) status = call(roll, first, broker, world);
  }
  jsStreamNamesList_Destroy(names);
  return status;
}

static int compare_reports(const void *a, const void *b) {
  const KeelWorkerReport *first = a, *second = b;
  int order = strcmp(first->bucket, second->bucket);
  return order ? order : strcmp(first->name, second->name);
}

KeelRoll *keel_roll_call(const KeelNatsDef *nats, KeelError *error) {
  Broker broker;
  KeelRoll *roll = NULL;
  if (kw_broker_open(&broker, nats, "keel roll call", error) == KEEL_OK) {
    roll = calloc(1, sizeof *roll);
    natsStatus status = roll ? call_every_world(roll, &broker) : NATS_NO_MEMORY;
    if (status == NATS_OK) {
      SORT(roll->reports, compare_reports);
    } else {
      kw_broker_fail(&broker, status, "list the workers", error);
      keel_roll_destroy(roll);
      roll = NULL;
    }
  }
  kw_broker_close(&broker);
  return roll;
}

const KeelWorkerReport *keel_roll_workers(const KeelRoll *roll, size_t *count) {
  if (count) *count = roll ? roll->reports.count : 0;
  return roll ? roll->reports.items : NULL;
}

void keel_roll_destroy(KeelRoll *roll) {
  if (!roll) return;
  EACH (report, roll->reports) free((void *)report->units);
  free(roll->reports.items);
  free(roll->identities.items);
  free(roll);
}
