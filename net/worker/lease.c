// A worker's session: renewing its lease, acting on what the ledger shows, and beginning again once it is sealed.
//
// A lease is in steps as well as in seconds. The worker takes no step past the limit that is stored, and whoever gets
// its bodies takes none before it. So no body has two authorities at one step, whatever the clocks do.
#include "message.h"
#include "worker.h"

#define RENEWALS_PER_LEASE 5
#define CHORE_PERIOD 0.25 // s before a chore is tried again

// A watch skips a record that is replaced while it reads, so only after a second round is every worker sure to be
// known.
enum { ECHOES_TO_JOIN = 2 };

KeelStatus kw_set_id_range(KeelWorld *world, Session session, bool is_spare) {
  uint64_t first = (uint64_t)session << 32 | (uint64_t)is_spare << 31;
  return keel_world_set_id_range(world, first, first | INT32_MAX);
}

// Nothing of what was held may be used, as an heir has it, or will.
KeelStatus kw_start_over(KeelWorker *worker) {
  if (worker->leave_by > 0) {
    worker->has_left = true;
    return KEEL_OK;
  }
  Ground *ground = &worker->ground;
  if (ground->is_kept && ground->committed_count < ground->struck.count)
    return kl_fail(&worker->error, KEEL_STALE, "the worker lost its lease with changes to the ground unsaved");
  ground->is_kept = false;
  TRY(kw_update_dossiers(worker));
  while (worker->dossiers.count) TRY(kw_discard(worker, &worker->dossiers.items[worker->dossiers.count - 1]));
  TRY(kw_set_ground_role(worker, worker->world, KEEL_GHOST));
  kw_drop_arrivals(worker);
  TRY(kw_take_census(worker));
  TRY(kw_publish_census(worker));

  Standing *standing = &worker->record.standing;
  standing->session = worker->ledger.self = NOBODY;
  standing->stage = STAGE_JOINING;
  standing->limit = standing->last = standing->offers_made = standing->offer_count = standing->receipt_count = 0;
  standing->first = 1;
  standing->load = worker->lease_end = worker->ledger.since = worker->ledger.until = 0;
  worker->limit = worker->echoes = 0;
  worker->is_turn_out = false;
  return kw_office_ask_with(&worker->office, (Note){.kind = DO_ENROL}, &worker->record);
}

static KeelStatus read_record(KeelWorker *worker, const Note *news) {
  Record record;
  if (!kw_record_read(&record, news->bytes.items, news->bytes.count)) return KEEL_OK;
  const Standing *standing = &record.standing;
  const Account *known = kw_ledger_find(&worker->ledger, standing->session);
  if (known && known->revision >= news->revision) return KEEL_OK;
  TRY(kw_ledger_enter(&worker->ledger, &record, news->revision, news->stored_at));
  worker->is_ledger_new = true;
  if (standing->session == NOBODY || standing->session != worker->ledger.self) {
    if (standing->session != NOBODY) kw_read_clock(worker, standing, news);
    return KEEL_OK;
  }
  if (is_sealed(&record)) return kw_start_over(worker);
  kw_read_clock(worker, standing, news);
  worker->lease_end = standing->written_at + standing->lease;
  worker->limit = standing->limit;
  worker->must_commit |= ++worker->echoes < ECHOES_TO_JOIN;
  worker->error.message[0] = 0;
  KeelWorkerFigures *figures = &worker->record.standing.figures;
  figures->messages_sent = standing->figures.messages_sent;
  figures->bytes_sent = standing->figures.bytes_sent;
  figures->messages_received = standing->figures.messages_received;
  figures->bytes_received = standing->figures.bytes_received;
  Ground *ground = &worker->ground;
  if (ground->is_kept && ground->entry && standing->last >= ground->entry)
    ground->committed_count = ground->saved_count;
  return KEEL_OK;
}

static KeelStatus read_note(KeelWorker *worker, Note *news) {
  Standing *standing = &worker->record.standing;
  switch (news->kind) {
  case NEWS_ENROLLED:
    standing->session = worker->ledger.self = news->session;
    standing->address = worker->office.address;
    worker->must_commit = true;
    return kw_set_id_range(worker->world, news->session, false);
  case NEWS_ENDED: return news->session == standing->session ? kw_start_over(worker) : KEEL_OK;
  case NEWS_RECORD: return read_record(worker, news);
  case NEWS_BURIED: kw_ledger_forget(&worker->ledger, news->session); return KEEL_OK;
  case NEWS_FETCHED:
  case NEWS_MISSING: return kw_receive_entries(worker, news);
  case NEWS_TROUBLE: return kl_fail(&worker->error, KEEL_OK, "%s", (const char *)news->bytes.items);
  case NEWS_FAILURE: return kl_fail(&worker->error, KEEL_FILE_ERROR, "%s", (const char *)news->bytes.items);
  default: return KEEL_OK;
  }
}

KeelStatus kw_read_news(KeelWorker *worker) {
  KeelStatus status = worker->office.has_lost_news ? KEEL_OUT_OF_MEMORY : KEEL_OK;
  for (Note news; status == KEEL_OK && !worker->has_left && kw_queue_take(&worker->office.news, &news);) {
    status = read_note(worker, &news);
    free(news.bytes.items);
  }
  return status;
}

static KeelStatus do_chore(KeelWorker *worker, Account *account, double now) {
  Record amended;
  Chore chore =
      now < account->tended_at + CHORE_PERIOD ? CHORE_NONE : kw_find_chore(&worker->ledger, account, &amended);
  if (chore == CHORE_NONE) return KEEL_OK;
  account->tended_at = now;
  Note note = {.kind = DO_AMEND, .session = account->record.standing.session, .revision = account->revision};
  if (chore == CHORE_AMEND) return kw_office_ask_with(&worker->office, note, &amended);
  account->is_log_removed = true;
  note.kind = chore == CHORE_BURY ? DO_BURY : DO_REMOVE_LOG;
  return kw_office_ask(&worker->office, note);
}

// An older session of the same name is this worker before a restart, and soon ends; or it renews, and is another.
static KeelStatus try_joining(KeelWorker *worker, double now) {
  const Standing *own = &worker->record.standing;
  EACH (account, worker->ledger.accounts) {
    const Standing *other = &account->record.standing;
    if (is_sealed(&account->record) || other->session >= own->session || strcmp(other->name, own->name) != 0) continue;
    if (account->stored_at <= worker->ledger.since || other->address == own->address) return KEEL_OK;
    return kl_fail(&worker->error, KEEL_INVALID_ARGUMENT, "another worker of this world is named \"%s\"", own->name);
  }
  return kw_join_clock(worker, now);
}

KeelStatus kw_tend_ledger(KeelWorker *worker, double now) {
  Record *record = &worker->record;
  if (!worker->is_ledger_new || worker->echoes < ECHOES_TO_JOIN || now >= worker->lease_end) return KEEL_OK;
  worker->is_ledger_new = false;
  if (kw_is_left_behind(worker) && record->standing.stage != STAGE_JOINING) return kw_start_over(worker);
  // Offers are taken as they are stored, this worker's own too.
  EACH (account, worker->ledger.accounts) {
    TRY(do_chore(worker, account, now));
    for (uint32_t i = 0; i < account->record.standing.offer_count; i++)
      if (account->record.offers[i].to == record->standing.session)
        TRY(kw_expect(worker, account->record.standing.session, &account->record.offers[i]));
  }
  if (kw_settle_offers(&worker->ledger, record, record->standing.session)) worker->must_commit = true;
  kw_drop_receipts(&worker->ledger, record);

  const Account *founding = kw_ledger_find(&worker->ledger, NOBODY);
  if (founding && !founding->record.standing.offer_count) {
    free(worker->scene.items);
    worker->scene = (Bytes){0};
  }
  return record->standing.stage == STAGE_JOINING ? try_joining(worker, now) : KEEL_OK;
}

KeelStatus kw_commit(KeelWorker *worker, double now) {
  Standing *standing = &worker->record.standing;
  standing->figures.step = worker->committed_step = worker->step;
  if (standing->stage == STAGE_RUNNING || standing->stage == STAGE_READY)
    standing->limit = worker->step + steps_in(worker, standing->lease) + 1;
  standing->figures.seconds = now - worker->created_at;
  worker->committed_at = now;
  worker->must_commit = false;
  return kw_office_ask_with(&worker->office, (Note){.kind = DO_COMMIT, .session = standing->session}, &worker->record);
}

KeelStatus kw_renew(KeelWorker *worker, double now) {
  const Standing *standing = &worker->record.standing;
  if (standing->session == NOBODY) return KEEL_OK;
  bool is_time = now >= worker->committed_at + standing->lease / RENEWALS_PER_LEASE;
  // While NATS is away, renewals that say nothing new would only pile up.
  if (is_time && worker->step == worker->committed_step && kw_queue_wait(&worker->office.errands[SCRIBE], 0))
    is_time = false;
  bool is_hurrying = worker->step >= worker->committed_step + steps_in(worker, standing->lease / 2);
  return is_time || is_hurrying || worker->must_commit ? kw_commit(worker, now) : KEEL_OK;
}
