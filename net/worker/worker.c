// Creating and destroying a worker, and its settings.
#include "worker.h"
#include "message.h"

#include <stdio.h>

KeelWorkerDef keel_worker_def(void) {
  return (KeelWorkerDef){
      .world = "default", .replicas = 1, .lease = 1, .checkpoint = 0.5, .horizon = 0.75, .region_size = 32};
}

static KeelStatus check_name(const char *what, const char *name, KeelError *error) {
  if (name && *name && strlen(name) <= KEEL_MAX_WORKER_NAME) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "the name of a %s needs from 1 to %d bytes", what, KEEL_MAX_WORKER_NAME);
}

static KeelStatus check_range(const char *name, double value, double low, double high, KeelError *error) {
  if (value >= low && value <= high) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is %g, but must be from %g to %g", name, value, low, high);
}

static KeelStatus check_def(const KeelWorld *world, const KeelWorkerDef *def, KeelError *error) {
  if (!world || !def) return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is null", world ? "def" : "world");
  if (keel_world_step_count(world))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "the world has been stepped, so it is not the one that others have");
  TRY(check_name("worker", def->name, error));
  TRY(check_name("world", def->world, error));
  TRY(check_range("replicas", def->replicas, 1, 5, error));
  TRY(check_range("lease", def->lease, 0.2, 60, error));
  TRY(check_range("checkpoint", def->checkpoint, 0.1, 60, error));
  TRY(check_range("horizon", def->horizon, 0.1, 60, error));
  return check_range("region_size", def->region_size, 1, KEEL_MAX_SIZE, error);
}

static uint64_t mix_text(uint64_t hash, const char *text) {
  for (; *text; text++) hash = mix(hash, (uint8_t)*text);
  return mix(hash, 0);
}

// Workers that differ in the last two would hand the same bodies back and forth.
static uint64_t identify(const KeelWorld *world, const KeelWorkerDef *def) {
  uint64_t hash = mix(mix_text(keel_world_hash(world), def->world), def->fingerprint);
  return mix(mix(hash, (uint64_t)(1000 * def->horizon)), (uint64_t)(1000 * def->region_size));
}

// The entries of the offer that founds the world. It leaves their bodies in worker->bodies.
static KeelStatus pack_scene(KeelWorker *worker) {
  TRY(kw_collect_assets(worker));
  TRY(kw_find_ground(worker));
  TRY(kw_write_entry(worker, ENTRY_GROUND, &worker->ids, &worker->scene));
  EACH (body, worker->bodies) TRY(APPEND(worker->ids, id_of(worker->world, *body)));
  return kw_write_entry(worker, ENTRY_MOVING, &worker->ids, &worker->scene);
}

static KeelStatus clear_world(KeelWorker *worker) {
  TRY(kw_destroy_bodies(worker->world, &worker->bodies));
  TRY(kw_set_ground_role(worker, worker->world, KEEL_GHOST));
  worker->revision = keel_world_revise(worker->world);
  worker->edition++;
  return worker->revision ? KEEL_OK : KEEL_OUT_OF_MEMORY;
}

static KeelStatus start(KeelWorker *worker, const KeelWorkerDef *def, KeelError *error) {
  KeelWorldDef settings;
  (void)keel_world_get_def(worker->world, &settings);
  worker->rate = settings.rate;
  worker->checkpoint = def->checkpoint;
  worker->horizon = def->horizon + 3 / settings.rate; // a handover takes some steps, however long those are
  worker->region_size = def->region_size;
  Standing *standing = &worker->record.standing;
  *standing = (Standing){.first = 1, .lease = def->lease};
  (void)snprintf(standing->world, sizeof standing->world, "%s", def->world);
  (void)snprintf(standing->name, sizeof standing->name, "%s", def->name);

  uint64_t identity = identify(worker->world, def);
  if (pack_scene(worker) != KEEL_OK) return fail_memory(error);
  TRY(kw_office_open(&worker->office, def, identity, &worker->record, error));
  return clear_world(worker) == KEEL_OK ? KEEL_OK : fail_memory(error);
}

KeelWorker *keel_worker_create(KeelWorld *world, const KeelWorkerDef *def, KeelError *error) {
  if (check_def(world, def, error) != KEEL_OK) return NULL;
  KeelWorker *worker = calloc(1, sizeof *worker);
  if (!worker) {
    fail_memory(error);
    return NULL;
  }
  worker->world = world;
  worker->created_at = kw_now();
  kw_office_prepare(&worker->office);
  if (start(worker, def, error) == KEEL_OK) return worker;
  keel_worker_destroy(worker);
  return NULL;
}

void keel_worker_destroy(KeelWorker *worker) {
  if (!worker) return;
  kw_office_close(&worker->office);
  kw_drop_arrivals(worker);
  kw_drop_peers(worker, INFINITY);
  kw_free_letter(&worker->letter);
  kw_free_letter(&worker->received);
  keel_world_destroy(worker->spare);
  EACH (asset, worker->assets) keel_asset_release(*asset);
  const Census *census = &worker->census;
  void *blocks[] = {worker->ledger.accounts.items, worker->dossiers.items,
                    worker->places.slots,          worker->gone.items,
                    worker->ground.fixtures.items, worker->ground.struck.items,
                    census->outlines.items,        census->roots.items,
                    census->groups.items,          census->units.items,
                    census->regions.slots,         census->joints.items,
                    census->zones.items,           worker->scene.items,
                    (void *)worker->assets.items,  (void *)worker->found_assets.items,
                    worker->digests.slots,         worker->arrivals.items,
                    worker->peers.items,           worker->sweep.lanes.items,
                    worker->bodies.items,          worker->ids.items,
                    worker->digest_list.items,     worker->foreign.items,
                    worker->owners.items,          worker->copy_places.items};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
  free(worker);
}

const KeelError *keel_worker_error(const KeelWorker *worker) {
  static const KeelError null_worker = {KEEL_INVALID_ARGUMENT, "worker is null"};
  return worker ? &worker->error : &null_worker;
}

KeelStatus keel_worker_watch(KeelWorker *worker, const KeelBall *balls, size_t count) {
  if (!worker || (count && !balls)) return KEEL_INVALID_ARGUMENT;
  if (count > KEEL_MAX_WATCHES) return KEEL_LIMIT_REACHED;
  for (size_t i = 0; i < count; i++)
    if (!(balls[i].radius >= 0) || !isfinite(inner(balls[i].center, balls[i].center))) return KEEL_INVALID_ARGUMENT;
  if (is_sealed(&worker->record)) return KEEL_OK;
  worker->must_commit |= count > worker->record.standing.watch_count;
  worker->record.standing.watch_count = (uint32_t)count;
  for (size_t i = 0; i < count; i++) worker->record.watches[i] = box_around(balls[i].center, balls[i].radius);
  return KEEL_OK;
}

KeelStatus keel_worker_get_figures(const KeelWorker *worker, KeelWorkerFigures *figures) {
  if (!worker || !figures) return KEEL_INVALID_ARGUMENT;
  *figures = worker->record.standing.figures;
  figures->seconds = kw_now() - worker->created_at;
  figures->step = worker->step;
  return KEEL_OK;
}
