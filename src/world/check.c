// Checks on what users pass in.
#include "world/check.h"

#include <string.h>

KeelStatus kl_check_pose(KeelError *error, KeelPos position, Quat *rotation) {
  TRY(kl_check_pos(error, "position", position, KEEL_MAX_POSITION));
  return kl_check_rotation(error, "rotation", rotation);
}

KeelStatus kl_check_velocities(KeelError *error, KeelBodyType type, KeelPos velocity, Vec3 spin) {
  TRY(kl_check_pos(error, "velocity", velocity, KEEL_MAX_SPEED));
  TRY(check_vector(error, "angular_velocity", spin, KEEL_MAX_SPIN));
  if (type != KEEL_STATIC || (pos_is_zero(velocity) && is_zero(spin))) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is not zero, but the body is static; a kinematic body can move",
                 is_zero(spin) ? "velocity" : "angular_velocity");
}

KeelStatus kl_reserve_rows(KeelWorld *world, Table *table, uint64_t count, const char *what) {
  KeelStatus status = kl_table_reserve(&world->memory, table, count);
  if (status == KEEL_LIMIT_REACHED)
    return kl_fail(&world->error, status, "a world holds at most %d %s", KEEL_MAX_OBJECTS, what);
  return status == KEEL_OK ? status : kl_fail(&world->error, status, "out of memory for more %s", what);
}

// A null handle mostly comes from a creation that failed, whose cause must outlast all the calls that follow from it.
KeelStatus kl_bad_handle(KeelError *error, const char *name, uint64_t handle) {
  if (handle || !error || error->status == KEEL_OK)
    return kl_fail(error, KEEL_INVALID_HANDLE, "%s is %s", name,
                   handle ? "a stale handle: it was destroyed, or is not of this world" : "the null handle");
  KeelError before = *error;
  const char *quoted = before.status == KEEL_INVALID_HANDLE ? strchr(before.message, ';') : NULL;
  return kl_fail(error, KEEL_INVALID_HANDLE, "%s is the null handle%s%s", name,
                 quoted ? "" : "; the failure before: ", quoted ? quoted : before.message);
}

KeelStatus kl_fail_at(KeelError *error, size_t index) {
  KeelError cause = *error;
  return kl_fail(error, cause.status, "at index %zu: %s", index, cause.message);
}

KeelStatus kl_edit_bodies(KeelWorld *world, const KeelBody *handles, size_t count, const char *name,
                          const void *values) {
  TRY(edit_stamped(world));
  if (count && (!handles || !values))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "%s is null", handles ? name : "bodies");
  uint32_t body;
  for (size_t i = 0; i < count; i++)
    if (nudge_body(world, "body", handles[i], &body) != KEEL_OK) return kl_fail_at(&world->error, i);
  return KEEL_OK;
}

KeelStatus kl_check_probe(KeelError *error, KeelProbe *probe) {
  TRY(kl_check_pose(error, probe->position, &probe->rotation));
  if ((unsigned)probe->kind > KEEL_HULL)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "kind is %d, but a probe must be convex", (int)probe->kind);
  if (probe->kind == KEEL_HULL && (!probe->hull || probe->hull->kind != KEEL_ASSET_HULL))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "hull is %s", probe->hull ? "another kind of asset" : "null");
  TRY(kl_check_recipe(error, probe_recipe(probe)));
  Vec3 size = probe->size;
  if (probe->kind == KEEL_BOX || probe->kind == KEEL_HULL) return KEEL_OK;
  if (size.z == size.x && (probe->kind != KEEL_SPHERE || size.y == size.x)) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "size is (%g, %g, %g), but a round probe has one diameter", size.x,
                 size.y, size.z);
}

size_t kl_list_handles(const Table *table, uint64_t *handles, size_t capacity) {
  for (uint32_t row = 1, written = 0; handles && written < capacity && row < table->census.rows; row++)
    if (table_has(table, row)) handles[written++] = table_handle(table, row);
  return table->census.live;
}
