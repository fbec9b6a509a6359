// Checks on what users pass in. Each names the argument in `error`, which read-only calls leave null.
#pragma once

#include "math/limits.h"
#include "world/world.h"

MUST_USE KeelStatus kl_check_pose(KeelError *error, KeelPos position, Quat *rotation);
MUST_USE KeelStatus kl_check_probe(KeelError *error, KeelProbe *probe); // also normalises its rotation
MUST_USE KeelStatus kl_check_velocities(KeelError *error, KeelBodyType type, KeelPos velocity, Vec3 spin);

// Makes room for more rows of a table, whose rows are `what`.
MUST_USE KeelStatus kl_reserve_rows(KeelWorld *world, Table *table, uint64_t count, const char *what);

__attribute__((cold)) KeelStatus kl_bad_handle(KeelError *error, const char *name, uint64_t handle);

MUST_USE static inline KeelStatus find_row(KeelError *error, const Table *table, const char *name, uint64_t handle,
                                           uint32_t *row) {
  *row = table_find(table, handle);
  if (*row) return KEEL_OK;
  kl_bad_handle(error, name, handle);
  return KEEL_INVALID_HANDLE;
}

// Opens a call that stamps every row that it writes; see Instant. That is worth it for those made at every step.
MUST_USE static inline KeelStatus edit_stamped(KeelWorld *world) {
  if (!world) return KEEL_INVALID_ARGUMENT;
  world->collided = false;
  outdate_queries(world);
  return KEEL_OK;
}

// Opens any other call that may change the world. The next copy to or from each snapshot is a full one.
MUST_USE static inline KeelStatus edit_world(KeelWorld *world) {
  if (world) world->state.era = 0;
  return edit_stamped(world);
}

// In a replay the predicted bodies are in the past and the rest seem asleep, which is no state to step or to keep.
MUST_USE static inline KeelStatus check_not_replaying(KeelWorld *world) {
  if (!world) return KEEL_INVALID_ARGUMENT;
  if (!world->replaying) return KEEL_OK;
  return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "a replay is under way: call keel_world_replay until it ends");
}

// The row of a body, or 0. Users cannot name a hull.
static inline uint32_t body_row(const KeelWorld *world, KeelBody handle) {
  uint32_t body = table_find(&world->state.bodies.table, handle.value);
  return body_is(&world->state.bodies, body, BODY_HULL) ? 0 : body;
}

// As edit_stamped, for a call that changes only how a body moves, and so cannot revise its description.
MUST_USE static inline KeelStatus nudge_body(KeelWorld *world, const char *name, KeelBody handle, uint32_t *body) {
  TRY(edit_stamped(world));
  stamp_body(&world->state, *body = body_row(world, handle));
  if (*body) return KEEL_OK;
  kl_bad_handle(&world->error, name, handle.value);
  return KEEL_INVALID_HANDLE;
}

// Likewise for one that may revise it.
MUST_USE static inline KeelStatus edit_stamped_body(KeelWorld *world, KeelBody handle, uint32_t *body) {
  TRY(nudge_body(world, "body", handle, body));
  bit_set(world->state.bodies.touched, *body);
  return KEEL_OK;
}

MUST_USE static inline KeelStatus edit_named_body(KeelWorld *world, const char *name, KeelBody handle, uint32_t *body) {
  TRY(edit_world(world));
  TRY(nudge_body(world, name, handle, body));
  bit_set(world->state.bodies.touched, *body);
  return KEEL_OK;
}

MUST_USE static inline KeelStatus edit_body(KeelWorld *world, KeelBody handle, uint32_t *body) {
  return edit_named_body(world, "body", handle, body);
}

// Opens a read-only call that writes its result to `output`.
MUST_USE static inline KeelStatus read_body(const KeelWorld *world, KeelBody handle, const void *output,
                                            uint32_t *body) {
  if (!world || !output) return KEEL_INVALID_ARGUMENT;
  *body = body_row(world, handle);
  return *body ? KEEL_OK : KEEL_INVALID_HANDLE;
}

// The null frame is the root space.
MUST_USE static inline KeelStatus read_space(const KeelWorld *world, KeelError *error, KeelFrame frame,
                                             uint32_t *space) {
  *space = ROOT_SPACE;
  return frame.value ? find_row(error, &world->state.spaces.table, "frame", frame.value, space) : KEEL_OK;
}

MUST_USE static inline KeelStatus find_space(KeelWorld *world, KeelFrame frame, uint32_t *space) {
  return read_space(world, &world->error, frame, space);
}

// Opens a call on many bodies, with a value for each, as nudge_body does.
MUST_USE KeelStatus kl_edit_bodies(KeelWorld *world, const KeelBody *handles, size_t count, const char *name,
                                   const void *values);

// Puts the index before the message of a value that was refused.
KeelStatus kl_fail_at(KeelError *error, size_t index);

// Writes the handles of up to `capacity` of the rows in use, and returns how many there are.
size_t kl_list_handles(const Table *table, uint64_t *handles, size_t capacity);
