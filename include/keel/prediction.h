// Prediction: a client simulates what it controls without waiting for the server, and is put right when it was wrong.
//
// A tick is a step count. The state at tick T is the world before its step from T to T + 1, and the input of tick T is
// applied before that step. A client that predicts counts its steps as the server will when its inputs arrive there.
//
// With replica.h, a game needs only keel_world_replay: the two ends make the three calls before it.
#ifndef KEEL_PREDICTION_H
#define KEEL_PREDICTION_H

#include "role.h"

#define KEEL_MAX_PREDICTED 64          // bodies at once, on one client
#define KEEL_MAX_REPLAY 255            // ticks
#define KEEL_MAX_INPUT 256             // bytes for one tick
#define KEEL_MAX_PREDICTION_SIZE 65536 // bytes of one state

// On the server, between steps: the exact state of the bodies that one client controls and of the carriers around them,
// and then of as many of their companions as fit in `budget` bytes. Companions are what they touch, hang from or will
// soon be near. With no bodies it tells the client to predict nothing.
// The bytes belong to the world, and last until the next such call. Returns null on failure.
KEEL_API const uint8_t *keel_world_pack_prediction(KeelWorld *world, const KeelBody *bodies, size_t count,
                                                   size_t budget, size_t *size);

// On the client: takes such bytes, in any order and with any lost, and keeps the newest for keel_world_replay. Any
// bytes are safe. A state that is no newer than the last, or is over KEEL_MAX_REPLAY from now, is KEEL_STALE.
KEEL_API KeelStatus keel_world_confirm(KeelWorld *world, const uint8_t *bytes, size_t size);

// Keeps the input of the present tick, for replays to hand back. A tick that has none repeats the one before.
KEEL_API KeelStatus keel_world_keep_input(KeelWorld *world, const uint8_t *bytes, size_t size);

typedef struct KeelReplay {
  uint64_t step; // which is also the world's step count
  uint32_t byte_count;
  uint8_t bytes[KEEL_MAX_INPUT];
} KeelReplay;

// Call it in a loop before applying each tick's input:
//
//   for (KeelReplay tick; keel_world_replay(world, &tick);) apply(world, tick.bytes, tick.byte_count);
//
// If the server's newest state is not what was predicted, it puts the predicted bodies back in that state and gives
// each tick since. The next call takes that step, for those bodies alone and with no events. Meanwhile read, query,
// push and steer as usual, but create and destroy nothing; steps, snapshots, restores and saves are refused.
// A replay that runs out of memory ends early, with the cause in keel_world_error, and the next state repairs it.
KEEL_API bool keel_world_replay(KeelWorld *world, KeelReplay *tick);

typedef struct KeelPredictionDef {
  // m that any point of a body may be off, and ten times that in m/s, in a prediction that counts as right; 0.001
  float tolerance;
  float smoothing;        // s in which keel_bodies_get_world_poses takes up two thirds of a correction; 0.1
  float longest_smoothed; // m: a longer correction is shown at once, as a respawn should be; 4
} KeelPredictionDef;

KEEL_API KeelPredictionDef keel_prediction_def(void);
KEEL_API KeelStatus keel_world_set_prediction(KeelWorld *world, const KeelPredictionDef *def);

typedef struct KeelPrediction {
  KeelPredictionDef def;
  uint32_t bodies; // that are predicted now
  // Counts since the world was made.
  uint64_t confirmations; // states that agreed with what was predicted
  uint64_t replays, replayed_steps;
} KeelPrediction;

KEEL_API KeelStatus keel_world_get_prediction(const KeelWorld *world, KeelPrediction *prediction);

// How far a replay moved a body that was already predicted.
typedef struct KeelCorrection {
  KeelBody body;
  bool controlled; // else it is a carrier or a companion
  float distance;  // m, of its centre of mass in the space that it is now in
  float angle;     // rad
} KeelCorrection;

// Of the last loop of keel_world_replay; none if that replayed nothing. The array lasts until the next.
KEEL_API const KeelCorrection *keel_world_corrections(const KeelWorld *world, size_t *count);

#endif
