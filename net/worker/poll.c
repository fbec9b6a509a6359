// What a worker does between steps, as a list of stages.
#include "message.h"
#include "worker.h"

#define SURVEY_PERIOD 0.1   // s
#define WATCHED_PERIOD 0.05 // s, while some other worker has clients to show these bodies to
#define PEER_LIFE 5.0       // s of silence
#define LEAVING_TIME 5.0    // leases

// For each of the world's, so that late bodies catch up even on a worker that has no time left.
enum { SPARE_TURNS = 4 };

bool keel_worker_has_lease(const KeelWorker *worker) {
  return worker && !worker->error.status && !is_sealed(&worker->record) && kw_now() < worker->lease_end;
}

KeelWorkerPhase kw_phase_of(const KeelWorker *worker) {
  if (worker->leave_by > 0) return worker->has_left ? KEEL_WORKER_LEFT : KEEL_WORKER_LEAVING;
  if (worker->record.standing.stage == STAGE_JOINING) return KEEL_WORKER_JOINING;
  return keel_worker_has_lease(worker) ? KEEL_WORKER_RUNNING : KEEL_WORKER_STALLED;
}

void keel_worker_leave(KeelWorker *worker) {
  if (worker && worker->leave_by <= 0) worker->leave_by = kw_now() + LEAVING_TIME * worker->office.lease;
}

static KeelStatus follow_step(KeelWorker *worker, double now) {
  uint64_t step = keel_world_step_count(worker->world);
  if (step == worker->step) return KEEL_OK;
  if (!worker->is_turn_out || step != worker->step + 1)
    return kl_fail(&worker->error, KEEL_INVALID_ARGUMENT, "the world was stepped or restored out of turn");
  worker->step = step;
  worker->is_turn_out = false;
  worker->spare_turns = 0;
  kw_time_step(worker, now - worker->turn_at);

  Standing *standing = &worker->record.standing;
  KeelProfile profile;
  TRY(keel_world_get_profile(worker->world, &profile));
  for (int stage = 0; stage < KEEL_STAGE_COUNT; stage++)
    standing->figures.physics_seconds += profile.stage_ms[stage] / 1000;
  standing->figures.awake_body_steps += standing->figures.awake_bodies;
  if (standing->stage == STAGE_RUNNING) {
    standing->stage = STAGE_READY;
    worker->must_commit = true;
  }
  return KEEL_OK;
}

static bool is_survey_due(const KeelWorker *worker, double now) {
  double period = SURVEY_PERIOD;
  EACH (account, worker->ledger.accounts)
    if (account->record.standing.watch_count && account->record.standing.session != worker->ledger.self)
      period = WATCHED_PERIOD;
  uint64_t steps = steps_in(worker, period), last = worker->record.standing.surveyed;
  // At the same steps as the others, so that each has their latest outlines. While no step is taken, by the time.
  return worker->step == last ? now > worker->surveyed_at + period : worker->step / steps > last / steps;
}

static KeelStatus trade(KeelWorker *worker, double now) {
  TRY(kw_meet_neighbours(worker, now));
  TRY(kw_balance(worker, now));
  TRY(kw_give(worker));
  if (!worker->must_commit) return KEEL_OK;
  // The taker's next step is waiting for this, and the checkpoints are not.
  TRY(kw_publish_census(worker));
  kw_publish_load(worker);
  return kw_commit(worker, now);
}

static KeelStatus survey(KeelWorker *worker, double now) {
  worker->earlier_survey = worker->record.standing.surveyed;
  worker->surveyed_at = now;
  worker->must_survey = false;
  kw_drop_peers(worker, now - PEER_LIFE);
  TRY(kw_expire_ghosts(worker));
  TRY(kw_take_census(worker));
  TRY(kw_publish_census(worker));
  kw_publish_load(worker);
  TRY(kw_save(worker, SAVE_NEW));
  worker->must_commit |= worker->ground.is_kept && worker->ground.committed_count < worker->ground.saved_count;
  if (!worker->is_turn_out) TRY(trade(worker, now));
  TRY(kw_write_letters(worker));
  return kw_save(worker, SAVE_DUE);
}

// Its limit falls to the step that it has reached, so that the others go on from the very next.
static KeelStatus leave(KeelWorker *worker, double now) {
  Record *record = &worker->record;
  if (now > worker->leave_by)
    return kl_fail(&worker->error, KEEL_FILE_ERROR,
                   "NATS at %s does not answer, so the bodies stay as they were last stored",
                   worker->office.broker.place);
  if (record->standing.session == NOBODY) worker->has_left = true;
  if (worker->has_left || is_sealed(record)) return KEEL_OK;
  kw_drop_arrivals(worker);
  TRY(kw_take_census(worker));
  TRY(kw_publish_census(worker));
  if (worker->gone.count) TRY(kw_save(worker, SAVE_NEW));
  TRY(kw_share_out(worker));
  TRY(kw_give(worker));
  TRY(kw_save(worker, SAVE_ALL));
  TRY(kw_publish_census(worker));
  if (record->standing.stage != STAGE_JOINING) record->standing.limit = worker->step;
  kw_record_seal(record, kw_choose_heir(&worker->ledger, false));
  return kw_commit(worker, now);
}

static void choose_turn(KeelWorker *worker, bool is_spare_behind, KeelTurn *turn) {
  double now = kw_now(), wait = kw_keep_pace(worker, now);
  bool is_due = wait <= 0 && worker->step < worker->limit;
  if (now >= worker->lease_end) return;
  if (is_spare_behind && !(is_due && worker->spare_turns >= SPARE_TURNS)) {
    turn->world = worker->spare;
    turn->is_repeat = keel_world_step_count(worker->spare) < worker->repeats_until;
    worker->spare_turns++;
  } else if (is_due) {
    turn->world = worker->world;
    worker->is_turn_out = true;
    worker->turn_at = now;
  }
  if (wait > 0 || turn->world) turn->wait = turn->world ? 0 : least(turn->wait, wait);
}

static KeelStatus run_stages(KeelWorker *worker, KeelTurn *turn, double now) {
  TRY(follow_step(worker, now));
  TRY(kw_read_news(worker));
  TRY(kw_read_mail(worker, now));
  if (worker->leave_by > 0) return worker->has_left ? KEEL_OK : leave(worker, now);
  TRY(kw_tend_ledger(worker, now));
  if (kw_phase_of(worker) != KEEL_WORKER_RUNNING) return kw_renew(worker, now);

  bool is_spare_behind;
  TRY(kw_advance_arrivals(worker, &is_spare_behind));
  if (worker->must_survey || is_survey_due(worker, now)) TRY(survey(worker, now));
  TRY(kw_renew(worker, now));
  // Taking in a great many bodies may outlast a lease, which the scribe has meanwhile renewed.
  if (!keel_worker_has_lease(worker)) TRY(kw_read_news(worker));
  choose_turn(worker, is_spare_behind, turn);
  return KEEL_OK;
}

// Most failures are a world's, which has the cause.
static void note_failure(KeelWorker *worker, KeelStatus status) {
  const KeelError *cause = keel_world_error(worker->world);
  if (worker->spare && keel_world_error(worker->spare)->status == status) cause = keel_world_error(worker->spare);
  kl_fail(&worker->error, status, "the worker cannot go on: %s",
          cause->status == status ? cause->message : keel_status_text(status));
}

KeelStatus keel_worker_poll(KeelWorker *worker, KeelTurn *turn) {
  if (!worker || !turn) return KEEL_INVALID_ARGUMENT;
  double start = kw_now();
  *turn = (KeelTurn){.wait = least(SURVEY_PERIOD, worker->office.lease / 10) / 2};
  KeelStatus status = worker->error.status ? worker->error.status : run_stages(worker, turn, start);
  if (status != KEEL_OK) {
    if (!worker->error.status) note_failure(worker, status);
    kw_office_stop(&worker->office);
    turn->world = NULL;
  }
  turn->phase = kw_phase_of(worker);
  turn->step = keel_world_step_count(turn->world ? turn->world : worker->world);
  turn->edition = worker->edition;
  worker->record.standing.figures.polling_seconds += kw_now() - start;
  return status;
}

void keel_worker_wait(KeelWorker *worker, double seconds) {
  if (worker) kw_queue_wait(&worker->office.news, seconds);
}
