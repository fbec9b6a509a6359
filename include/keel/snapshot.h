// Copying a whole world in memory, going back to it, and telling whether two worlds are the same.
#ifndef KEEL_SNAPSHOT_H
#define KEEL_SNAPSHOT_H

#include "status.h"

typedef struct KeelSnapshot KeelSnapshot;

// A copy of all that can affect a later step, and of the user data. Returns null on failure.
// It uses the world's allocator, and may outlive the world.
KEEL_API KeelSnapshot *keel_snapshot_create(KeelWorld *world);

// Overwrites a snapshot with the world as it stands. It copies little more than what has been awake since it was taken,
// and allocates only if the world has outgrown it.
KEEL_API KeelStatus keel_snapshot_update(KeelWorld *world, KeelSnapshot *snapshot);

// Does nothing to null.
KEEL_API void keel_snapshot_destroy(KeelSnapshot *snapshot);

// Makes the world what it was, with its rate, gravity and sleep setting. What was destroyed since is back under its old
// handle, what was created since is gone, and the same calls will give the same handles and hashes again. The snapshot
// may be of another world, with other lanes and threads.
KEEL_API KeelStatus keel_world_restore(KeelWorld *world, const KeelSnapshot *snapshot);

// A hash of the whole state but the user data. After the same calls it is the same on every machine.
KEEL_API uint64_t keel_world_hash(const KeelWorld *world);

#endif
