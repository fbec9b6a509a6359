// Reads the logs of offers, and tends what sealed sessions have left. Every worker may try the same chore at once: one
// succeeds, and the rest see that in the ledger.
#include "office.h"

static natsStatus fetch_message(Office *office, const char *stream, uint64_t number, Bytes *bytes) {
  jsCtx *context = office->broker.stream_context;
  natsMsg *message = NULL;
  natsStatus status = js_DirectGetMsg(&message, context, stream, NULL, &(jsDirectGetMsgOptions){.Sequence = number});
  // A replica that answers may be behind. Only the leader can say that a message is not there.
  jsErrCode code = 0;
  if (status != NATS_OK) status = js_GetMsg(&message, context, stream, number, NULL, &code);
  if (status == NATS_OK && kw_put(bytes, natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)) != KEEL_OK)
    status = NATS_NO_MEMORY;
  natsMsg_Destroy(message);
  return kw_absence(status, code);
}

static void fetch(Office *office, const Note *note) {
  Name stream = kw_log_stream(office->world, note->session);
  Note news = {.kind = NEWS_FETCHED, .session = note->session, .number = note->number};
  for (uint64_t number = note->first; number <= note->last && news.kind == NEWS_FETCHED;) {
    natsStatus status = fetch_message(office, stream.text, number, &news.bytes);
    if (status == NATS_OK)
      number++;
    else if (status == NATS_NOT_FOUND || !kw_recover(office, status, "read a checkpoint"))
      news.kind = NEWS_MISSING;
  }
  kw_tell(office, news);
}

// A watch tells nothing of a burial, so a worker that has been away learns of it here.
static void amend(Office *office, const Note *note) {
  Record record;
  uint64_t revision = note->revision;
  if (!kw_record_read(&record, note->bytes.items, note->bytes.count)) return;
  if (kw_write_record(office, &record, &revision) == NATS_OK) return;
  if (kw_read_record(office, note->session, &record, &revision) == NATS_NOT_FOUND)
    kw_tell(office, (Note){.kind = NEWS_BURIED, .session = note->session});
}

static bool drop_log(Office *office, Session session) {
  jsOptions options = kw_patient_options();
  natsStatus status =
      js_DeleteStream(office->broker.stream_context, kw_log_stream(office->world, session).text, &options, NULL);
  return status == NATS_OK || status == NATS_NOT_FOUND;
}

// Deleting the key would leave a marker for ever.
static void bury(Office *office, Session session) {
  Name subject = kw_key_subject(office->world, kw_record_key(session).text);
  jsOptions options = {.Stream.Purge.Subject = subject.text};
  if (drop_log(office, session) &&
      js_PurgeStream(office->broker.stream_context, kw_bucket_stream(office->world).text, &options, NULL) == NATS_OK)
    kw_tell(office, (Note){.kind = NEWS_BURIED, .session = session});
}

void *kw_run_clerk(void *context) {
  Office *office = context;
  while (!office->is_closing) {
    kw_queue_wait(&office->errands[CLERK], INFINITY);
    Note note;
    if (!kw_queue_take(&office->errands[CLERK], &note)) continue;
    if (note.kind == DO_FETCH) fetch(office, &note);
    if (note.kind == DO_AMEND) amend(office, &note);
    if (note.kind == DO_REMOVE_LOG) drop_log(office, note.session);
    if (note.kind == DO_BURY) bury(office, note.session);
    free(note.bytes.items);
  }
  office->askers--;
  return NULL;
}
