// Volumes: convex regions that collide with nothing, such as the parts of a frame's interior.
//
// Each is a row of the table of shapes that has no body, so its asset is counted, hashed and snapshotted as any other.
#pragma once

#include "world/check.h"

// Checks probes, which the message calls `name`, and makes room for them. Their positions are offsets within something.
MUST_USE KeelStatus kl_reserve_volumes(KeelWorld *world, const char *name, const KeelProbe *probes, size_t count);
// The same where closed meshes will do too.
MUST_USE KeelStatus kl_reserve_solids(KeelWorld *world, const char *name, const KeelProbe *probes, size_t count);

// Returns the first of a list that EACH_VOLUME walks, or 0 if there are none.
uint32_t kl_add_volumes(State *state, const KeelProbe *probes, size_t count);
void kl_remove_volumes(KeelWorld *world, uint32_t first);

// Writes up to `capacity` of a list as they were given, and returns how many it has.
size_t kl_read_volumes(const State *state, uint32_t first, KeelProbe *probes, size_t capacity);
