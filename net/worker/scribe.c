// Writes a worker's own log and record. A request that fails may have been carried out all the same, so each write
// says what it expects to follow, and the scribe looks before it tries again.
#include "office.h"

#include <stdio.h>

#define SESSIONS_KEY "sessions"
#define RENEW_AFTER 0.3  // leases; the worker itself asks sooner, unless it is in a long step
#define LONGEST_STEP 5.0 // leases, after which the worker counts as hung
#define PURGE_PERIOD 1.0 // s

enum { MOST_RIVALS = 1000 };

static natsStatus count_session(Office *office, Session *session) {
  natsStatus status = NATS_ERR;
  // NATS_ERR is what losing the compare-and-set gives.
  for (int rivals = 0; status == NATS_ERR && rivals < MOST_RIVALS; rivals++) {
    kvEntry *entry = NULL;
    status = kvStore_Get(&entry, office->bucket, SESSIONS_KEY);
    if (status != NATS_OK && status != NATS_NOT_FOUND) break;
    *session = 1 + (entry ? (Session)strtoul(kvEntry_ValueString(entry), NULL, 10) : 0);
    char text[16];
    (void)snprintf(text, sizeof text, "%u", *session);
    status = kvStore_UpdateString(NULL, office->bucket, SESSIONS_KEY, text, entry ? kvEntry_Revision(entry) : 0);
    kvEntry_Destroy(entry);
  }
  return status;
}

static natsStatus create_log(Office *office, Session session) {
  Name name = kw_log_stream(office->world, session), subject = kw_log_subject(office->world, session);
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = name.text;
  config.Description = "The checkpoints and handovers of a Keel worker";
  config.Subjects = (const char *[]){subject.text};
  config.SubjectsLen = 1;
  config.Replicas = office->replicas;
  config.AllowDirect = true; // else messages are read as base64 in JSON
  jsOptions options = kw_patient_options();
  return js_AddStream(NULL, office->broker.stream_context, &config, &options, NULL);
}

// The record comes first, so that whatever a crash leaves is found and removed.
natsStatus kw_enrol(Office *office, const Record *record) {
  Desk desk = {.record = *record};
  Standing *standing = &desk.record.standing;
  natsStatus status = count_session(office, &standing->session);
  standing->address = office->address ? office->address : standing->session;
  standing->written_at = desk.asked_at = kw_now();
  if (!status) status = kw_write_record(office, &desk.record, &desk.revision);
  if (!status) status = create_log(office, standing->session);
  if (status) return status;
  if (!office->address) office->address = standing->address;
  desk.is_open = true;
  office->desk = desk;
  kw_tell(office, (Note){.kind = NEWS_ENROLLED, .session = standing->session});
  return NATS_OK;
}

static void enrol_again(Office *office, const Record *record) {
  for (;;) {
    Record founding;
    uint64_t revision;
    natsStatus status = kw_read_record(office, NOBODY, &founding, &revision);
    if (status == NATS_NOT_FOUND) {
      kw_tell_text(office, NEWS_FAILURE, "the NATS server no longer has the world; was its store removed?");
      return;
    }
    if (!status) status = kw_enrol(office, record);
    if (!status || !kw_recover(office, status, "join the world again")) return;
  }
}

static void end_session(Office *office) {
  office->desk.is_open = false;
  kw_tell(office, (Note){.kind = NEWS_ENDED, .session = office->desk.record.standing.session});
}

static void stamp(const Office *office, Standing *standing) {
  KeelWorkerFigures *figures = &standing->figures;
  natsStatistics *counts;
  if (natsStatistics_Create(&counts) == NATS_OK) {
    natsConnection_GetStats(office->broker.connection, counts);
    natsStatistics_GetCounts(counts, &figures->messages_received, &figures->bytes_received, &figures->messages_sent,
                             &figures->bytes_sent, NULL);
    natsStatistics_Destroy(counts);
  }
  standing->written_at = kw_now();
}

static void commit(Office *office, Record record) {
  Desk *desk = &office->desk;
  for (;;) {
    stamp(office, &record.standing);
    natsStatus status = kw_write_record(office, &record, &desk->revision);
    if (status == NATS_OK) break;
    if (!kw_recover(office, status, "renew the lease")) return;
    Record stored;
    uint64_t revision;
    status = kw_read_record(office, record.standing.session, &stored, &revision);
    // Only this thread writes the record unsealed. So a later revision is its own, and an earlier one means that the
    // server has lost writes.
    if (status == NATS_NOT_FOUND || (status == NATS_OK && (is_sealed(&stored) || revision < desk->revision))) {
      end_session(office);
      return;
    }
    if (status == NATS_OK) desk->revision = revision;
  }
  desk->record = record;
  if (is_sealed(&record)) end_session(office);
}

static double time_to_renewal(const Office *office) {
  return office->desk.record.standing.written_at + RENEW_AFTER * office->lease - kw_now();
}

// Returns whether the session goes on. After a pause this comes before any other write, which the fence then stops.
static bool keep_lease(Office *office) {
  if (office->desk.is_open && time_to_renewal(office) <= 0) commit(office, office->desk.record);
  return office->desk.is_open && !office->is_closing;
}

// The number of the log's last message. One that has gone counts as far from any that is expected.
static natsStatus read_log_end(Office *office, uint64_t *last) {
  jsStreamInfo *info = NULL;
  Name stream = kw_log_stream(office->world, office->desk.record.standing.session);
  natsStatus status = js_GetStreamInfo(&info, office->broker.stream_context, stream.text, NULL, NULL);
  *last = info ? info->State.LastSeq : UINT64_MAX;
  jsStreamInfo_Destroy(info);
  return status == NATS_NOT_FOUND ? NATS_OK : status;
}

static void append_message(Office *office, uint64_t number, const uint8_t *bytes, size_t size) {
  Name subject = kw_log_subject(office->world, office->desk.record.standing.session);
  jsPubOptions options = {.ExpectLastSeq = number - 1, .ExpectNoMessage = number == 1};
  while (keep_lease(office)) {
    natsStatus status = js_Publish(NULL, office->broker.stream_context, subject.text, bytes, (int)size, &options, NULL);
    if (status == NATS_OK || !kw_recover(office, status, "store a checkpoint")) return;
    uint64_t last;
    if (read_log_end(office, &last) != NATS_OK || last == number - 1) continue;
    if (last != number) end_session(office);
    return;
  }
}

static void append(Office *office, const Note *note) {
  size_t chunk = office->broker.chunk, size = note->bytes.count;
  for (size_t at = 0; at < size; at += chunk)
    append_message(office, note->first + at / chunk, note->bytes.items + at, size - at < chunk ? size - at : chunk);
}

// Drops the messages that the committed record no longer refers to. If that fails, the next one makes up for it.
static void purge(Office *office) {
  Desk *desk = &office->desk;
  uint64_t needed = desk->record.standing.first;
  for (uint32_t i = 0; i < desk->record.standing.offer_count; i++)
    if (desk->record.offers[i].first < needed) needed = desk->record.offers[i].first;
  // A purge up to 0 or 1 would take everything.
  if (needed <= 1 || needed <= desk->purged || kw_now() < desk->purged_at + PURGE_PERIOD) return;
  jsOptions options = {.Stream.Purge.Sequence = needed};
  Name stream = kw_log_stream(office->world, desk->record.standing.session);
  if (js_PurgeStream(office->broker.stream_context, stream.text, &options, NULL) == NATS_OK) desk->purged = needed;
  desk->purged_at = kw_now();
}

static void carry_out(Office *office, const Note *note) {
  Desk *desk = &office->desk;
  Record record;
  bool has_record = note->kind != DO_APPEND && kw_record_read(&record, note->bytes.items, note->bytes.count);
  if (note->kind == DO_ENROL && has_record) enrol_again(office, &record);
  if (!desk->is_open || note->session != desk->record.standing.session) return;
  if (note->kind == DO_APPEND) append(office, note);
  if (note->kind != DO_COMMIT || !has_record) return;
  desk->asked_at = kw_now();
  commit(office, record);
  if (desk->is_open && !kw_queue_wait(&office->errands[SCRIBE], 0)) purge(office);
}

void *kw_run_scribe(void *context) {
  Office *office = context;
  while (!office->is_closing) {
    bool renews = office->desk.is_open && kw_now() < office->desk.asked_at + LONGEST_STEP * office->lease;
    kw_queue_wait(&office->errands[SCRIBE], renews ? time_to_renewal(office) : INFINITY);
    Note note;
    if (kw_queue_take(&office->errands[SCRIBE], &note)) {
      carry_out(office, &note);
      free(note.bytes.items);
    } else if (renews) {
      keep_lease(office);
    }
  }
  office->askers--;
  return NULL;
}
