// Opens a world's bucket, starts the threads, and runs the two simple ones.
#include "office.h"
#include "message.h"

#include <signal.h>

enum { PAUSE_MS = 40, OPENING_TRIES = 5, MOST_MAIL_WAITING = 1024 };

void kw_tell(Office *office, Note news) {
  if (kw_queue_put(&office->news, news) != KEEL_OK) office->has_lost_news = true;
}

static void tell_with(Office *office, Note news, const void *bytes, size_t size) {
  if (kw_put(&news.bytes, bytes, size) == KEEL_OK)
    kw_tell(office, news);
  else
    office->has_lost_news = true;
}

void kw_tell_text(Office *office, NoteKind kind, const char *text) {
  tell_with(office, (Note){.kind = kind}, text, strlen(text) + 1);
}

static bool is_connected(const Office *office) {
  return natsConnection_Status(office->broker.connection) == NATS_CONN_STATUS_CONNECTED;
}

bool kw_recover(Office *office, natsStatus status, const char *doing) {
  KeelError error;
  kw_broker_fail(&office->broker, is_connected(office) ? status : NATS_CONNECTION_DISCONNECTED, doing, &error);
  // The library gives up only on a server that refuses the credentials.
  bool is_final = natsConnection_IsClosed(office->broker.connection);
  kw_tell_text(office, is_final ? NEWS_FAILURE : NEWS_TROUBLE, error.message);
  do nats_Sleep(PAUSE_MS);
  while (!office->is_closing && !is_connected(office));
  return !office->is_closing;
}

natsStatus kw_write_record(Office *office, const Record *record, uint64_t *revision) {
  uint8_t bytes[sizeof(Record)];
  int size = (int)kw_record_write(record, bytes);
  uint64_t written;
  natsStatus status =
      kvStore_Update(&written, office->bucket, kw_record_key(record->standing.session).text, bytes, size, *revision);
  if (status == NATS_OK) *revision = written;
  return status;
}

natsStatus kw_read_record(Office *office, Session session, Record *record, uint64_t *revision) {
  natsMsg *message = NULL;
  jsErrCode code = 0;
  natsStatus status = js_GetLastMsg(&message, office->broker.stream_context, kw_bucket_stream(office->world).text,
                                    kw_key_subject(office->world, kw_record_key(session).text).text, NULL, &code);
  if (status != NATS_OK) return kw_absence(status, code);
  bool is_sound = kw_record_read(record, natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message));
  *revision = natsMsg_GetSequence(message);
  natsMsg_Destroy(message);
  return is_sound ? NATS_OK : NATS_NOT_FOUND;
}

// The worker's own renewals come back through a watch, so one that is silent is broken. The library would take ten
// seconds to see that after a server's restart.
static void follow(Office *office, kvWatcher *watcher) {
  for (double heard_at = kw_now(); !office->is_closing && kw_now() - heard_at < 0.5 * office->lease;) {
    kvEntry *entry = NULL;
    natsStatus status = kvWatcher_Next(&entry, watcher, PAUSE_MS);
    if (status != NATS_OK && status != NATS_TIMEOUT) return;
    if (!entry) continue;
    heard_at = kw_now();
    Note news = {.kind = NEWS_RECORD,
                 .revision = kvEntry_Revision(entry),
                 .stored_at = 1e-9 * (double)kvEntry_Created(entry),
                 .received_at = heard_at};
    tell_with(office, news, kvEntry_Value(entry), (size_t)kvEntry_ValueLen(entry));
    kvEntry_Destroy(entry);
  }
}

static void *run_lookout(void *context) {
  Office *office = context;
  kvWatchOptions options;
  kvWatchOptions_Init(&options);
  options.IncludeHistory = true; // each key has one value, so this is the same but needs no index in the server
  while (!office->is_closing) {
    kvWatcher_Destroy(office->watcher);
    office->watcher = NULL;
    natsStatus status = kvStore_Watch(&office->watcher, office->bucket, RECORD_KEYS, &options);
    office->askers--;
    if (status == NATS_OK)
      follow(office, office->watcher);
    else
      kw_recover(office, status, "watch the leases");
    office->askers++;
  }
  office->askers--;
  return NULL;
}

static void send_mail(Office *office, const Note *note, uint32_t serial, Bytes *part) {
  size_t room = office->broker.chunk - sizeof(Envelope);
  Envelope envelope = {office->address, serial, .parts = (uint32_t)((note->bytes.count + room - 1) / room)};
  Name subject = kw_mail_subject(office->world, note->session);
  for (size_t sent = 0; sent < note->bytes.count; sent += room, envelope.part++) {
    size_t size = note->bytes.count - sent < room ? note->bytes.count - sent : room;
    part->count = 0;
    if (kw_put(part, &envelope, sizeof envelope) != KEEL_OK ||
        kw_put(part, note->bytes.items + sent, size) != KEEL_OK ||
        natsConnection_Publish(office->broker.connection, subject.text, part->items, (int)part->count) != NATS_OK)
      return;
  }
}

static void *run_courier(void *context) {
  Office *office = context;
  Bytes part = {0};
  for (uint32_t serial = 0; !office->is_closing; serial++) {
    size_t waiting = kw_queue_wait(&office->errands[COURIER], INFINITY);
    Note note;
    if (!kw_queue_take(&office->errands[COURIER], &note)) continue;
    // Mail that has to wait is soon out of date.
    bool can_send = waiting < MOST_MAIL_WAITING && is_connected(office);
    if (can_send && note.kind == DO_MAIL) send_mail(office, &note, serial, &part);
    if (can_send && note.kind == DO_ANSWER)
      natsConnection_Publish(office->broker.connection, note.subject, note.bytes.items, (int)note.bytes.count);
    free(note.bytes.items);
  }
  free(part.items);
  return NULL;
}

static natsStatus open_bucket(Office *office) {
  Name name = kw_bucket_name(office->world);
  natsStatus status = js_KeyValue(&office->bucket, office->broker.stream_context, name.text);
  if (status != NATS_NOT_FOUND) return status;
  kvConfig config;
  kvConfig_Init(&config);
  config.Bucket = name.text;
  config.Description = "The leases of a Keel world";
  config.Replicas = (int)office->replicas;
  return js_CreateKeyValue(&office->bucket, office->broker.stream_context, &config);
}

// Of workers that start together, one writes this record and the others find it.
static natsStatus found_world(Office *office) {
  Record record = {.standing = {.stage = STAGE_SEALED, .lease = office->lease}};
  kw_record_offer(&record, (Offer){.kind = OFFER_SCENE});
  uint64_t revision = 0;
  return kw_write_record(office, &record, &revision) == NATS_OK ? NATS_OK
                                                                : kw_read_record(office, NOBODY, &record, &revision);
}

static natsStatus begin(Office *office, const Record *record) {
  natsStatus status = office->bucket ? NATS_OK : open_bucket(office);
  if (!status) status = found_world(office);
  return status ? status : kw_enrol(office, record);
}

// Signals are left to the host's threads.
static KeelStatus start_threads(Office *office, KeelError *error) {
  static void *(*const runs[THREAD_COUNT])(void *) = {
      [SCRIBE] = kw_run_scribe, [CLERK] = kw_run_clerk, [COURIER] = run_courier, [LOOKOUT] = run_lookout};
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  office->askers = THREAD_COUNT - 1; // all but the courier
  int *count = &office->thread_count;
  while (*count < THREAD_COUNT && pthread_create(&office->threads[*count], NULL, runs[*count], office) == 0) ++*count;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return *count == THREAD_COUNT ? KEEL_OK : kl_fail(error, KEEL_OUT_OF_MEMORY, "cannot start a thread");
}

void kw_office_prepare(Office *office) {
  for (int i = 0; i < LOOKOUT; i++) kw_queue_open(&office->errands[i]);
  kw_queue_open(&office->news);
}

KeelStatus kw_office_open(Office *office, const KeelWorkerDef *def, uint64_t world, const Record *record,
                          KeelError *error) {
  office->world = world;
  office->replicas = def->replicas;
  office->lease = def->lease;
  TRY(kw_broker_open(&office->broker, &def->nats, "keel worker", error));

  // A server refuses some requests while it is still making the bucket for another worker.
  natsStatus status = begin(office, record);
  for (int tries = 1; status != NATS_OK && tries < OPENING_TRIES; tries++) {
    nats_Sleep((int64_t)tries * PAUSE_MS);
    status = begin(office, record);
  }
  if (!status)
    status = natsConnection_SubscribeSync(&office->mailbox, office->broker.connection,
                                          kw_mail_subject(world, office->address).text);
  return status ? kw_broker_fail(&office->broker, status, "join the world", error) : start_threads(office, error);
}

void kw_office_stop(Office *office) {
  office->is_closing = true;
  for (int i = 0; i < LOOKOUT; i++) kw_queue_close(&office->errands[i]);
}

// nats.c before 3.6 may free a subscription while its reader is still delivering a message to it, and then crashes or
// hangs. A close frees the one for answers, so none should be on its way; ours go once the reader has.
void kw_office_close(Office *office) {
  kw_office_stop(office);
  for (int waited = 0; office->askers && waited < REQUEST_MS && is_connected(office); waited++) nats_Sleep(1);
  natsConnection_Close(office->broker.connection); // which ends the requests that are waiting
  for (int i = 0; i < office->thread_count; i++) pthread_join(office->threads[i], NULL);
  kvWatcher_Destroy(office->watcher);
  natsSubscription_Destroy(office->mailbox);
  kvStore_Destroy(office->bucket);
  kw_broker_close(&office->broker);
  for (int i = 0; i < LOOKOUT; i++) kw_queue_free(&office->errands[i]);
  kw_queue_free(&office->news);
}

KeelStatus kw_office_ask(Office *office, Note note) {
  return kw_queue_put(&office->errands[note.kind < DO_FETCH ? SCRIBE : note.kind < DO_MAIL ? CLERK : COURIER], note);
}

KeelStatus kw_office_ask_with(Office *office, Note note, const Record *record) {
  TRY(ROOM(note.bytes, sizeof(Record)));
  note.bytes.count = kw_record_write(record, note.bytes.items);
  return kw_office_ask(office, note);
}

uint64_t kw_office_count_mail(const Office *office) {
  uint64_t waiting = 0;
  natsSubscription_QueuedMsgs(office->mailbox, &waiting);
  return waiting;
}
