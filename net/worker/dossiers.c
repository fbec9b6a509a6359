// Keeps a dossier for each body, in step with what the game does to the world.
#include "worker.h"

enum { FIXTURES_PER_SURVEY = 1024 };

Dossier *kw_find_dossier(const KeelWorker *worker, uint64_t id) {
  size_t place = kw_index_find(&worker->places, id);
  return place == NOWHERE ? NULL : &worker->dossiers.items[place];
}

KeelStatus kw_open_dossier(KeelWorker *worker, KeelBody body, Dossier **made) {
  KeelIdentity identity;
  TRY(keel_body_get_identity(worker->world, body, &identity));
  if (!kw_find_dossier(worker, identity.id)) {
    TRY(ROOM(worker->dossiers, worker->dossiers.count + 1));
    TRY(kw_index_set(&worker->places, identity.id, worker->dossiers.count));
    worker->dossiers.count++;
  }
  Dossier *dossier = kw_find_dossier(worker, identity.id);
  *dossier = (Dossier){.body = body,
                       .id = identity.id,
                       .version = identity.role == KEEL_AUTHORITY ? worker->revision + 1 : 0,
                       .epoch = identity.epoch,
                       .is_held = identity.role == KEEL_AUTHORITY,
                       .active_at = worker->step};
  worker->edition++;
  if (made) *made = dossier;
  return KEEL_OK;
}

KeelStatus kw_discard(KeelWorker *worker, Dossier *dossier) {
  if (keel_body_exists(worker->world, dossier->body)) TRY(keel_body_destroy(worker->world, dossier->body));
  worker->edition++;
  kw_index_remove(&worker->places, dossier->id);
  size_t place = (size_t)(dossier - worker->dossiers.items);
  *dossier = worker->dossiers.items[--worker->dossiers.count];
  return place == worker->dossiers.count ? KEEL_OK : kw_index_set(&worker->places, dossier->id, place);
}

static KeelStatus note_revised(KeelWorker *worker, KeelBody body) {
  KeelIdentity identity;
  if (!body.value) worker->is_spare_stale = true;
  if (keel_body_get_identity(worker->world, body, &identity) != KEEL_OK || identity.role != KEEL_AUTHORITY)
    return KEEL_OK;
  // A joint that comes and goes with its other body revises the ground too, so that goes by its own test.
  if (kw_is_ground(worker, identity.id)) return kw_check_fixture(worker, worker->world, identity.id);
  Dossier *dossier = kw_find_dossier(worker, identity.id);
  if (!dossier || !dossier->is_held) return kw_open_dossier(worker, body, NULL);
  dossier->version = worker->revision + 1;
  dossier->has_changed = true;
  dossier->active_at = worker->step;
  return KEEL_OK;
}

static KeelStatus follow_revisions(KeelWorker *worker) {
  uint64_t since = worker->revision;
  worker->revision = keel_world_revise(worker->world);
  if (!worker->revision) return KEEL_OUT_OF_MEMORY;
  TRY(RESIZE(worker->bodies, keel_world_get_revised(worker->world, since, NULL, 0)));
  keel_world_get_revised(worker->world, since, worker->bodies.items, worker->bodies.count);
  EACH (body, worker->bodies) TRY(note_revised(worker, *body));
  return KEEL_OK;
}

KeelStatus kw_update_dossiers(KeelWorker *worker) {
  worker->gone.count = 0;
  TRY(follow_revisions(worker));
  if (worker->ground.is_kept) TRY(kw_check_ground(worker, worker->world, FIXTURES_PER_SURVEY));
  for (size_t i = worker->dossiers.count; i-- > 0;) {
    Dossier *dossier = &worker->dossiers.items[i];
    KeelBodyState state;
    if (keel_body_get_frame(worker->world, dossier->body, &dossier->frame) != KEEL_OK) {
      if (dossier->is_held) TRY(APPEND(worker->gone, dossier->id));
      TRY(kw_discard(worker, dossier));
    } else if (dossier->is_held) {
      TRY(keel_body_get_state(worker->world, dossier->body, &state));
      // The step in which it fell asleep moved it too.
      if (dossier->is_awake || !state.asleep) {
        dossier->has_changed = true;
        dossier->active_at = worker->step;
      }
      dossier->is_awake = !state.asleep;
    }
  }
  return KEEL_OK;
}

KeelStatus kw_list_bodies(const KeelWorld *world, Bodies *bodies) {
  TRY(RESIZE(*bodies, keel_world_get_bodies(world, NULL, 0)));
  keel_world_get_bodies(world, bodies->items, bodies->count);
  return KEEL_OK;
}

// Carriers go last, so that nothing has first to be moved out of a frame.
KeelStatus kw_destroy_bodies(KeelWorld *world, const Bodies *bodies) {
  for (int takes_carriers = 0; takes_carriers < 2; takes_carriers++)
    EACH (body, *bodies) {
      KeelFrame carried;
      if (keel_body_get_carried_frame(world, *body, &carried) == KEEL_OK && (takes_carriers || !carried.value))
        TRY(keel_body_destroy(world, *body));
    }
  return KEEL_OK;
}
