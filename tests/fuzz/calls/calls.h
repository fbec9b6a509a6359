// What the files of calls share. Each is one switch, with a CALL for each function of its public headers.
#ifndef KEEL_TESTS_CALLS_H
#define KEEL_TESTS_CALLS_H

#include "fuzz/input.h"
#include "fuzz/ordeal.h"

#include <keel/replica.h>
#include <keel/vehicle_tires.h>

enum { FEW = 4, ASSETS = 4, SNAPSHOTS = 2, REMEMBERED = 16 };

// Two worlds, and all that a game might hold beside them.
typedef struct Game {
  Input *input;
  KeelWorld *worlds[2];
  KeelWorld *world;                // of the present call: one of those, or null
  KeelBody body;                   // of the present call
  uint64_t remembered[REMEMBERED]; // handles of any kind and either world, which may be stale by now
  size_t remembered_count;
  KeelAsset *assets[ASSETS];
  KeelSnapshot *snapshots[SNAPSHOTS];
  uint64_t snapshot_hashes[SNAPSHOTS];
  KeelRollback *rollback;
  KeelServer *server; // of the first world
  KeelClient *client; // of the second
  KeelPeer peer;
  double now;
  KeelTireSystem *tire_system;
  KeelTireHost tire_host;
  KeelTires tires;
  size_t bytes; // that the worlds hold
  int steps;
} Game;

// `make` returns the status of the call. If that is a refusal, the world must be as it was.
typedef struct Calls {
  KeelStatus (*make)(Game *game, int choice, size_t room); // `room` is a count or a capacity, up to FEW
  int count;
} Calls;

// For `make` to return after a call that is no refusal, but must leave the world as it was all the same.
#define UNCHANGED KEEL_STALE

extern const Calls body_calls, field_calls, frame_calls, mover_calls, network_calls, query_calls, tire_calls,
    world_calls;

#define CALL(call)                                                                                                     \
  case __COUNTER__: return (call)
#define CALL_FOR_EFFECT(call) CALL(((void)(call), KEEL_OK))
#define CALL_TO_CREATE(call) CALL(remember(game, (call).value))
#define CALL_COUNT __COUNTER__

// Arguments. Each pointer is null at times.
#define MAYBE(...) (take_byte(game->input) == UINT8_MAX ? NULL : (__VA_ARGS__))
#define OUT(type) MAYBE(&(type){0})
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type
#define ROOM(type) MAYBE((type[FEW]){0} + FEW - room), room // an array that ends where its capacity does

// Keeps a new handle for later, and returns the status that it stands for.
KeelStatus remember(Game *game, uint64_t handle);

// Mostly one that the world has; else stale, foreign, of another kind, null or made up.
KeelBody take_body(Game *game);
KeelShape take_shape(Game *game);
KeelJoint take_joint(Game *game);
KeelFrame take_frame(Game *game);
KeelZone take_zone(Game *game);
KeelFluid take_fluid(Game *game);

KeelFilter take_filter(Input *input);
KeelProbe take_probe(Game *game);

// Each fills an array of FEW, and returns it.
const KeelBody *take_bodies(Game *game, KeelBody *bodies);
const KeelProbe *take_probes(Game *game, KeelProbe *probes);
#define BODIES MAYBE(take_bodies(game, (KeelBody[FEW]){0})), room
#define PROBES MAYBE(take_probes(game, (KeelProbe[FEW]){0})), room

// Steps a world, unless the input has had its share of steps.
void take_step(Game *game, KeelWorld *world);

#endif
