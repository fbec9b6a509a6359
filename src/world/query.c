// The calls for queries: checking them, making the trees ready, and sharing batches among threads.
#include "world/answer.h"
#include "world/check.h"

enum { BLOCKS_PER_WORKER = 4, QUERIES_PER_WORKER = 128 };

KeelQueryDef keel_query_def(void) { return (KeelQueryDef){.filter = {UINT64_MAX, UINT64_MAX}}; }

static KeelProbe make_probe(KeelPos position, KeelShapeKind kind, Vec3 size) {
  return (KeelProbe){position, identity(), kind, size, NULL, uniform(1)};
}

KeelProbe keel_box_probe(KeelPos position, KeelVec3 size) { return make_probe(position, KEEL_BOX, size); }

static KeelProbe round_probe(KeelPos position, KeelShapeKind kind, float radius, float height) {
  USE_OUR_FLOAT_MODE;
  return make_probe(position, kind, vec3(2 * radius, kind == KEEL_SPHERE ? 2 * radius : height, 2 * radius));
}

KeelProbe keel_sphere_probe(KeelPos position, float radius) { return round_probe(position, KEEL_SPHERE, radius, 0); }

KeelProbe keel_capsule_probe(KeelPos position, float radius, float height) {
  return round_probe(position, KEEL_CAPSULE, radius, height);
}

KeelProbe keel_cylinder_probe(KeelPos position, float radius, float height) {
  return round_probe(position, KEEL_CYLINDER, radius, height);
}

KeelProbe keel_hull_probe(KeelPos position, const KeelAsset *hull, KeelVec3 scale) {
  return (KeelProbe){position, identity(), KEEL_HULL, zero3(), hull, scale};
}

// Most batches repeat one shape, which needs to be checked only once.
INLINE KeelStatus check_probe(KeelError *error, const KeelProbe *given, const KeelProbe *last) {
  Quat rotation = given->rotation;
  if (last && last->kind == given->kind && same3(last->size, given->size) && last->hull == given->hull &&
      same3(last->scale, given->scale))
    return kl_check_pose(error, given->position, &rotation);
  KeelProbe probe = *given;
  return kl_check_probe(error, &probe);
}

static KeelStatus check_input(const Queries *queries, size_t index) {
  KeelError *error = queries->def.error;
  switch (queries->question) {
  case ASK_RAY: {
    const KeelRay *ray = (const KeelRay *)queries->inputs + index;
    TRY(kl_check_pos(error, "origin", ray->origin, KEEL_MAX_POSITION));
    return check_vector(error, "travel", ray->travel, KEEL_MAX_POSITION);
  }
  case ASK_CAST: {
    const KeelCast *cast = (const KeelCast *)queries->inputs + index;
    TRY(check_probe(error, &cast->probe, index ? &cast[-1].probe : NULL));
    return check_vector(error, "travel", cast->travel, KEEL_MAX_POSITION);
  }
  case ASK_OVERLAP: {
    const KeelProbe *probe = (const KeelProbe *)queries->inputs + index;
    return check_probe(error, probe, index ? probe - 1 : NULL);
  }
  default: return kl_check_pos(error, "point", ((const KeelPos *)queries->inputs)[index], KEEL_MAX_POSITION);
  }
}

// The name of a pointer that is null but may not be, if there is one. `output` is that of the result.
static const char *find_missing(const Queries *queries, const char *output, bool has_output) {
  static const char *const inputs[] = {"rays", "casts", "probes", "points"};
  if (!queries->world) return "world";
  if (queries->def.skip_count && !queries->def.skip) return "skip";
  if (!queries->count) return NULL;
  if (!queries->inputs) return inputs[queries->question];
  if (!has_output) return output;
  return queries->capacity && !queries->hits ? "hits" : NULL;
}

static KeelStatus check_queries(Queries *queries, const char *output, bool has_output) {
  const KeelQueryDef *def = &queries->def;
  const char *missing = find_missing(queries, output, has_output);
  if (missing) {
    kl_fail(def->error, KEEL_INVALID_ARGUMENT, "%s is null", missing);
    return KEEL_INVALID_ARGUMENT;
  }
  size_t bytes;
  if (queries->count > KEEL_MAX_QUERIES)
    return kl_fail(def->error, KEEL_LIMIT_REACHED, "count is %zu, but a batch holds at most %d", queries->count,
                   KEEL_MAX_QUERIES);
  if (__builtin_mul_overflow((uint64_t)queries->count * sizeof(KeelHit), queries->capacity, &bytes))
    return kl_fail(def->error, KEEL_INVALID_ARGUMENT, "capacity is %zu, which no memory can hold", queries->capacity);
  if (!(queries->range >= 0))
    return kl_fail(def->error, KEEL_INVALID_ARGUMENT, "range is %g, but must be at least 0", queries->range);
  if (def->steps_ago != 0) TRY(kl_find_past(queries->world, def->error, def->steps_ago, &queries->past));
  TRY(read_space(queries->world, def->error, def->frame, &queries->space));
  for (size_t i = 0; i < queries->count; i++) {
    KeelStatus status = check_input(queries, i);
    if (status != KEEL_OK) return def->error && queries->count > 1 ? kl_fail_at(def->error, i) : status;
  }
  return KEEL_OK;
}

static bool make_ready(KeelWorld *world) {
  Readers *readers = &world->readers;
  if (atomic_load_explicit(&readers->ready, memory_order_acquire)) return true;
  kl_lock(&readers->lock);
  size_t count;
  const KeelBody *moved = keel_world_moved_bodies(world, &count);
  bool ready = atomic_load_explicit(&readers->ready, memory_order_relaxed) ||
               kl_broad_refresh(&world->broad, &world->state, &world->memory, moved, readers->moved ? count : 0);
  if (ready) readers->moved = false;
  atomic_store_explicit(&readers->ready, ready, memory_order_release);
  kl_unlock(&readers->lock);
  return ready;
}

static void answer_share(void *data, Worker *worker) {
  const Queries *queries = data;
  uint32_t count = (uint32_t)queries->count, block = count / (BLOCKS_PER_WORKER * worker->team_size) + 1;
  EACH_SHARE (span, worker, count, block) kl_answer_queries(queries, span);
}

static KeelStatus ask(const KeelWorld *reader, const KeelQueryDef *def, Queries *queries, const char *output,
                      bool has_output) {
  USE_OUR_FLOAT_MODE;
  queries->world = reader;
  queries->def = def ? *def : keel_query_def();
  TRY(check_queries(queries, output, has_output));
  KeelWorld *world = (KeelWorld *)reader; // see Readers
  if (!make_ready(world))
    return kl_fail(queries->def.error, KEEL_OUT_OF_MEMORY, "out of memory for the trees that queries search");
  uint32_t workers = team_workers(&world->team, queries->count, QUERIES_PER_WORKER);
  if (workers > 1 && !atomic_exchange_explicit(&world->readers.team_busy, true, memory_order_acquire)) {
    kl_team_run(&world->team, workers, answer_share, queries);
    atomic_store_explicit(&world->readers.team_busy, false, memory_order_release);
  } else {
    kl_answer_queries(queries, (Span){0, (uint32_t)queries->count});
  }
  return KEEL_OK;
}

KeelStatus keel_world_cast_rays(const KeelWorld *world, const KeelRay *rays, size_t count, const KeelQueryDef *def,
                                KeelHit *hits) {
  return ask(world, def, &(Queries){ASK_RAY, rays, count, .hits = hits}, "hits", hits);
}

KeelStatus keel_world_cast_shapes(const KeelWorld *world, const KeelCast *casts, size_t count, const KeelQueryDef *def,
                                  KeelHit *hits) {
  return ask(world, def, &(Queries){ASK_CAST, casts, count, .hits = hits}, "hits", hits);
}

KeelStatus keel_world_test_rays(const KeelWorld *world, const KeelRay *rays, size_t count, const KeelQueryDef *def,
                                bool *blocked) {
  return ask(world, def, &(Queries){ASK_RAY, rays, count, .blocked = blocked}, "blocked", blocked);
}

KeelStatus keel_world_closest_points(const KeelWorld *world, const KeelPos *points, size_t count, float range,
                                     const KeelQueryDef *def, KeelHit *hits) {
  return ask(world, def, &(Queries){ASK_CLOSEST, points, count, range, .hits = hits}, "hits", hits);
}

KeelStatus keel_world_pierce_rays(const KeelWorld *world, const KeelRay *rays, size_t count, const KeelQueryDef *def,
                                  KeelHit *hits, size_t capacity, size_t *counts) {
  return ask(world, def, &(Queries){ASK_RAY, rays, count, .counts = counts, hits, capacity}, "counts", counts);
}

KeelStatus keel_world_overlap_shapes(const KeelWorld *world, const KeelProbe *probes, size_t count,
                                     const KeelQueryDef *def, KeelHit *hits, size_t capacity, size_t *counts) {
  return ask(world, def, &(Queries){ASK_OVERLAP, probes, count, .counts = counts, hits, capacity}, "counts", counts);
}

KeelStatus keel_world_cast_ray(const KeelWorld *world, KeelRay ray, const KeelQueryDef *def, KeelHit *hit) {
  return ask(world, def, &(Queries){ASK_RAY, &ray, 1, .hits = hit}, "hit", hit);
}

KeelStatus keel_world_cast_shape(const KeelWorld *world, KeelCast cast, const KeelQueryDef *def, KeelHit *hit) {
  return ask(world, def, &(Queries){ASK_CAST, &cast, 1, .hits = hit}, "hit", hit);
}

KeelStatus keel_world_test_ray(const KeelWorld *world, KeelRay ray, const KeelQueryDef *def, bool *blocked) {
  return keel_world_test_rays(world, &ray, 1, def, blocked);
}

KeelStatus keel_world_closest_point(const KeelWorld *world, KeelPos point, float range, const KeelQueryDef *def,
                                    KeelHit *hit) {
  return ask(world, def, &(Queries){ASK_CLOSEST, &point, 1, range, .hits = hit}, "hit", hit);
}

KeelStatus keel_world_pierce_ray(const KeelWorld *world, KeelRay ray, const KeelQueryDef *def, KeelHit *hits,
                                 size_t capacity, size_t *count) {
  return ask(world, def, &(Queries){ASK_RAY, &ray, 1, .counts = count, hits, capacity}, "count", count);
}

KeelStatus keel_world_overlap_shape(const KeelWorld *world, KeelProbe probe, const KeelQueryDef *def, KeelHit *hits,
                                    size_t capacity, size_t *count) {
  return ask(world, def, &(Queries){ASK_OVERLAP, &probe, 1, .counts = count, hits, capacity}, "count", count);
}
