// Where the last step's time went, and what the world holds.
#ifndef KEEL_PROFILE_H
#define KEEL_PROFILE_H

#include "status.h"

typedef enum KeelStage {
  KEEL_STAGE_FORECAST,  // waking under changed fields, and how far each body may move
  KEEL_STAGE_PAIRS,     // the broad phase
  KEEL_STAGE_CONTACTS,  // the narrow phase
  KEEL_STAGE_ISLANDS,   // finding islands, and packing them into batches
  KEEL_STAGE_SOLVE,     // fields, contacts and integration
  KEEL_STAGE_CROSSINGS, // bodies entering and leaving frames
  KEEL_STAGE_SLEEP,
  KEEL_STAGE_FRAMES, // sampling the carriers' motion
  KEEL_STAGE_COUNT,
} KeelStage;

typedef struct KeelProfile {
  double stage_ms[KEEL_STAGE_COUNT]; // wall time in the last step
  uint32_t bodies, shapes, frames;
  uint32_t pairs;        // of shapes that are near each other
  uint32_t awake_bodies; // in the last step, as are the next two
  uint32_t contacts;     // pairs that were solved
  uint32_t islands;
  uint64_t bytes;       // that the world now holds from its allocator, snapshots apart
  uint64_t peak_bytes;  // the most that it has held
  uint64_t allocations; // how many it has made
} KeelProfile;

// One lower-case word, such as "solve".
KEEL_API const char *keel_stage_name(KeelStage stage);

KEEL_API KeelStatus keel_world_get_profile(const KeelWorld *world, KeelProfile *profile);

#endif
