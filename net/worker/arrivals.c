// Takes in the bodies of offers. Those that are of the world's present step go straight in. Any others are loaded into
// the spare world, each at the step of its entry, and are stepped there until they have caught up.
#include "message.h"
#include "worker.h"

#include <inttypes.h>

static uint64_t id_at(const uint8_t *ids, size_t i) {
  uint64_t id;
  memcpy(&id, ids + i * sizeof id, sizeof id);
  return id;
}

static bool is_current(const Arrival *arrival, const Piece *piece, size_t i) {
  return kw_index_find(&arrival->latest, id_at(piece->ids, i)) == (size_t)(piece->ids - arrival->bytes.items);
}

static KeelStatus read_piece(Reader *reader, Piece *piece) {
  *piece = (struct Piece){0};
  TRY(kw_take(reader, &piece->entry, sizeof piece->entry));
  const Entry *entry = &piece->entry;
  if (entry->kind > ENTRY_GROUND || entry->id_count > reader->left / sizeof(uint64_t)) return KEEL_BAD_DATA;
  size_t ids_size = entry->id_count * sizeof(uint64_t);
  if (entry->parcel_size > reader->left - ids_size) return KEEL_BAD_DATA;
  piece->ids = reader->at;
  piece->parcel = reader->at + ids_size;
  *reader = (Reader){piece->parcel + entry->parcel_size, reader->left - ids_size - entry->parcel_size};
  return KEEL_OK;
}

static KeelStatus read_pieces(KeelWorker *worker, Arrival *arrival) {
  for (Reader reader = {arrival->bytes.items, arrival->bytes.count}; reader.left;) {
    Piece piece;
    TRY(read_piece(&reader, &piece));
    if (arrival->offer.kind == OFFER_GIFT) piece.entry.kind = ENTRY_MOVING;
    arrival->has_ground |= piece.entry.kind == ENTRY_GROUND;
    for (size_t i = 0; i < piece.entry.id_count; i++) {
      uint64_t id = id_at(piece.ids, i);
      if (!id) return KEEL_BAD_DATA;
      TRY(kw_strike(worker, id)); // the keeper's word of that may not have come yet
      if (piece.entry.kind != ENTRY_GROUND)
        TRY(kw_index_set(&arrival->latest, id, (size_t)(piece.ids - arrival->bytes.items)));
    }
    if (piece.entry.kind <= ENTRY_RESTING) TRY(APPEND(arrival->pieces, piece));
  }
  return KEEL_OK;
}

static KeelStatus plan(KeelWorker *worker, Arrival *arrival) {
  TRY(read_pieces(worker, arrival));
  if (arrival->has_ground) worker->ground.committed_count = worker->ground.struck.count;
  arrival->start = arrival->offer.step;
  arrival->is_whole = true;
  size_t kept = 0;
  EACH (piece, arrival->pieces) {
    for (size_t i = 0; i < piece->entry.id_count; i++) piece->current += is_current(arrival, piece, i);
    if (!piece->current) continue;
    arrival->is_whole &= piece->current == piece->entry.id_count;
    if (piece->entry.kind == ENTRY_MOVING && piece->entry.step < arrival->start) arrival->start = piece->entry.step;
    arrival->pieces.items[kept++] = *piece;
  }
  arrival->pieces.count = kept;
  arrival->is_fetched = true;
  return KEEL_OK;
}

static Arrival *find_arrival(const KeelWorker *worker, Session holder, uint32_t number) {
  EACH (arrival, worker->arrivals)
    if (arrival->receipt.holder == holder && arrival->receipt.number == number) return arrival;
  return NULL;
}

KeelStatus kw_expect(KeelWorker *worker, Session holder, const Offer *offer) {
  Receipt receipt = {holder, offer->number};
  if (find_arrival(worker, holder, offer->number) || kw_record_has_receipt(&worker->record, receipt) ||
      worker->record.standing.receipt_count + worker->arrivals.count >= MOST_RECEIPTS)
    return KEEL_OK;
  TRY(APPEND(worker->arrivals, (Arrival){.receipt = receipt, .offer = *offer}));
  if (offer->kind != OFFER_SCENE)
    return kw_office_ask(
        &worker->office,
        (Note){
            .kind = DO_FETCH, .session = holder, .number = offer->number, .first = offer->first, .last = offer->last});
  Arrival *arrival = find_arrival(worker, holder, offer->number);
  TRY(PUT_ALL(&arrival->bytes, worker->scene));
  return plan(worker, arrival);
}

KeelStatus kw_receive_entries(KeelWorker *worker, Note *note) {
  Arrival *arrival = find_arrival(worker, note->session, note->number);
  if (!arrival || arrival->is_fetched) return KEEL_OK;
  arrival->bytes = note->bytes;
  note->bytes = (Bytes){0};
  // A log is removed only once its offers are taken, so if this worker has been sealed, another may have done that.
  if (note->kind == NEWS_MISSING && !keel_worker_has_lease(worker)) return kw_start_over(worker);
  KeelStatus status = note->kind == NEWS_FETCHED ? plan(worker, arrival) : KEEL_BAD_DATA;
  if (status != KEEL_BAD_DATA) return status;
  return kl_fail(&worker->error, status, "NATS at %s: messages %" PRIu64 " to %" PRIu64 " of the stream %s are %s",
                 worker->office.broker.place, arrival->offer.first, arrival->offer.last,
                 kw_log_stream(worker->office.world, note->session).text,
                 note->kind == NEWS_FETCHED ? "damaged" : "missing");
}

// Makes the bodies of a parcel, whose ids are in worker->ids, this worker's.
static KeelStatus adopt(KeelWorker *worker, const Arrival *arrival, const uint8_t *parcel, size_t size) {
  KeelWorld *world = worker->world;
  EACH (id, worker->ids) {
    const Dossier *dossier = kw_find_dossier(worker, *id);
    if (dossier && dossier->is_held)
      return kl_fail(&worker->error, KEEL_BAD_DATA, "body %" PRIu64 " was offered to the worker that has it", *id);
  }
  // The ghosts keep their handles, unless they have heard of an authority that did not live to commit.
  KeelStatus status = kw_unpack(worker, world, parcel, size, KEEL_AUTHORITY);
  if (status == KEEL_STALE) {
    EACH (id, worker->ids)
      if (kw_find_dossier(worker, *id)) TRY(kw_discard(worker, kw_find_dossier(worker, *id)));
    status = kw_unpack(worker, world, parcel, size, KEEL_AUTHORITY);
  }
  TRY(status);
  EACH (id, worker->ids) {
    KeelBody body = keel_world_find_body(world, *id);
    KeelFrame frame;
    uint32_t epoch;
    TRY(keel_body_get_frame(world, body, &frame));
    if (frame.value) continue;
    TRY(keel_body_next_epoch(world, body, &epoch));
    TRY(keel_body_set_role(world, body, KEEL_AUTHORITY, epoch));
  }
  EACH (id, worker->ids) {
    Dossier *dossier;
    TRY(kw_open_dossier(worker, keel_world_find_body(world, *id), &dossier));
    dossier->arrived_at = worker->step;
    if (arrival->offer.is_shown) keep_showing(worker, dossier, arrival->receipt.holder);
  }
  // A ghost that was still in one of those frames has been given the role with it.
  for (size_t i = worker->dossiers.count; i-- > 0;) {
    Dossier *ghost = &worker->dossiers.items[i];
    KeelIdentity identity;
    if (!ghost->is_held && keel_body_get_identity(world, ghost->body, &identity) == KEEL_OK &&
        identity.role == KEEL_AUTHORITY)
      TRY(kw_discard(worker, ghost));
  }
  if (arrival->offer.kind != OFFER_SCENE) worker->record.standing.figures.bodies_taken += worker->ids.count;
  return KEEL_OK;
}

static KeelStatus take_directly(KeelWorker *worker, const Arrival *arrival) {
  EACH (piece, arrival->pieces) {
    TRY(TAKE_ALL(&((Reader){piece->ids, (size_t)(piece->parcel - piece->ids)}), worker->ids, piece->entry.id_count));
    TRY(adopt(worker, arrival, piece->parcel, piece->entry.parcel_size));
  }
  return KEEL_OK;
}

static KeelStatus start_replay(KeelWorker *worker, Arrival *arrival) {
  TRY(kw_ready_spare(worker));
  Session session = worker->record.standing.session;
  if (worker->spare_session != session) TRY(kw_set_id_range(worker->spare, session, true));
  worker->spare_session = session;
  TRY(keel_world_set_step_count(worker->spare, arrival->start));
  if (arrival->has_ground) TRY(kw_set_ground_role(worker, worker->spare, KEEL_AUTHORITY));
  worker->repeats_until = arrival->offer.step;
  arrival->is_replaying = true;
  return KEEL_OK;
}

static KeelStatus load(KeelWorker *worker, const Arrival *arrival, const Piece *piece) {
  TRY(kw_unpack(worker, worker->spare, piece->parcel, piece->entry.parcel_size, KEEL_AUTHORITY));
  worker->bodies.count = 0;
  for (size_t i = 0; i < piece->entry.id_count; i++)
    if (!is_current(arrival, piece, i))
      TRY(APPEND(worker->bodies, keel_world_find_body(worker->spare, id_at(piece->ids, i))));
  return kw_destroy_bodies(worker->spare, &worker->bodies);
}

static KeelStatus take_from_spare(KeelWorker *worker, const Arrival *arrival) {
  KeelWorld *spare = worker->spare;
  if (arrival->has_ground) TRY(kw_check_ground(worker, spare, SIZE_MAX));
  worker->is_spare_stale |= arrival->has_ground;
  TRY(kw_list_bodies(spare, &worker->bodies));
  worker->ids.count = 0;
  EACH (body, worker->bodies) {
    KeelIdentity identity;
    TRY(keel_body_get_identity(spare, *body, &identity));
    if (identity.role != KEEL_AUTHORITY || kw_is_ground(worker, identity.id)) continue;
    worker->bodies.items[worker->ids.count] = *body;
    TRY(APPEND(worker->ids, identity.id));
  }
  worker->bodies.count = worker->ids.count;
  Bytes parcel = {0};
  KeelStatus status = kw_pack(worker, spare, keel_pack_def(), &parcel);
  if (status == KEEL_OK) status = kw_destroy_bodies(spare, &worker->bodies);
  if (status == KEEL_OK) status = adopt(worker, arrival, parcel.items, parcel.count);
  free(parcel.items);
  return status;
}

static void forget(Arrival *arrival) {
  free(arrival->bytes.items);
  free(arrival->pieces.items);
  free(arrival->latest.slots);
}

// The survey that this asks for comes before the next commit, so the receipt and the entries are committed together.
static KeelStatus sign_for(KeelWorker *worker, Arrival *arrival) {
  if (arrival->has_ground) {
    TRY(kw_set_ground_role(worker, worker->world, KEEL_AUTHORITY));
    worker->ground.is_kept = true;
    worker->ground.entry = 0;
  }
  worker->record.receipts[worker->record.standing.receipt_count++] = arrival->receipt;
  worker->must_survey = worker->must_commit = true;
  forget(arrival);
  Arrival *end = worker->arrivals.items + --worker->arrivals.count;
  memmove(arrival, arrival + 1, (size_t)(end - arrival) * sizeof *arrival);
  return KEEL_OK;
}

static bool is_loadable(const Arrival *arrival, uint64_t step) {
  if (arrival->loaded == arrival->pieces.count) return false;
  const Entry *next = &arrival->pieces.items[arrival->loaded].entry;
  return next->kind == ENTRY_RESTING || next->step <= step;
}

static KeelStatus replay(KeelWorker *worker, Arrival *arrival, bool *needs_step) {
  if (!arrival->is_replaying) TRY(start_replay(worker, arrival));
  uint64_t step = keel_world_step_count(worker->spare);
  while (is_loadable(arrival, step)) TRY(load(worker, arrival, &arrival->pieces.items[arrival->loaded++]));
  *needs_step = step < worker->step;
  if (*needs_step || step < arrival->offer.free_from) return KEEL_OK;
  TRY(take_from_spare(worker, arrival));
  return sign_for(worker, arrival);
}

KeelStatus kw_advance_arrivals(KeelWorker *worker, bool *needs_step) {
  *needs_step = false;
  bool is_spare_taken = false;
  EACH (arrival, worker->arrivals) is_spare_taken |= arrival->is_replaying;
  for (size_t i = 0; i < worker->arrivals.count;) {
    Arrival *arrival = &worker->arrivals.items[i];
    size_t before = worker->arrivals.count;
    bool is_here = arrival->is_fetched && arrival->start <= worker->step;
    if (is_here && !arrival->is_replaying && arrival->is_whole && arrival->start == worker->step &&
        arrival->offer.free_from <= worker->step) {
      TRY(take_directly(worker, arrival));
      TRY(sign_for(worker, arrival));
    } else if (is_here && (arrival->is_replaying || !is_spare_taken)) {
      TRY(replay(worker, arrival, needs_step));
      is_spare_taken = worker->arrivals.count == before;
    }
    i += worker->arrivals.count == before;
  }
  return KEEL_OK;
}

void kw_drop_arrivals(KeelWorker *worker) {
  EACH (arrival, worker->arrivals) {
    worker->is_spare_stale |= arrival->is_replaying;
    forget(arrival);
  }
  worker->arrivals.count = 0;
}
