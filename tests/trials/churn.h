// A small world in which things of every kind come and go by the roll of dice, while a game does all its chores.
//
// Every call that may allocate goes through INSIST, so that the same script serves when memory runs out.
#ifndef KEEL_TESTS_CHURN_H
#define KEEL_TESTS_CHURN_H

#include "support/build.h"
#include "support/heap.h"

#include <keel/replica.h>
#include <keel/vehicle_tires.h>

typedef enum ThingKind { CRATE, CHAIN, CAR, WALKER, BOAT, FERRY, CAROUSEL, WELL, HEAP, THING_KINDS } ThingKind;

enum { MOST_PARTS = 6, SLOTS = THING_KINDS, ASSETS = 3 };

typedef struct Thing {
  ThingKind kind;
  size_t count;
  KeelBody bodies[MOST_PARTS];
  KeelFluid fluid;
  KeelTires tires;
} Thing;

// How often each has happened, to show that the script reaches it.
typedef struct Tally {
  size_t things[THING_KINDS];
  size_t crossings, sleeps, dips, breaks, touches, replays, dents, hits;
} Tally;

typedef struct Churn Churn;
struct Churn {
  KeelWorld *world;
  Dice dice;
  KeelAllocator allocator; // for everything
  Thing things[SLOTS];
  KeelAsset *assets[ASSETS];
  Tally tally;

  // Null unless memory may run out. The first is told of each call beforehand, and the second of each refusal.
  void (*before_call)(Churn *churn), (*refused)(Churn *churn, const char *call);

  KeelSnapshot *snapshot;
  KeelRollback *rollback;
  KeelWorld *mirror; // that parcels and saved worlds go to
  KeelTireSystem *tire_system;
  KeelTireHost tire_host;
  KeelServer *server;
  KeelPeer peer;
  KeelWorld *shown; // the client's, while there is one
  KeelClient *client;
  double now;
};

// Makes a call until it succeeds. It may fail only for want of memory. No dice are to be rolled within it.
#define INSIST(churn, call)                                                                                            \
  for (begin_call(churn); must_repeat(churn, call, SITE(call));) continue

// The same for a call that gives a handle or a pointer, and leaves its cause in `error`.
#define INSIST_ON(churn, made, call, error)                                                                            \
  for (begin_call(churn); must_repeat(churn, ((made) = (call)) ? KEEL_OK : (error)->status, SITE(call));) continue
#define MAKE(churn, handle, call) INSIST_ON(churn, (handle).value, (call).value, keel_world_error((churn)->world))

void begin_call(Churn *churn);
bool must_repeat(Churn *churn, KeelStatus status, Site site);

// churn.c
// The dice, the allocator and the two functions must have been set, and all else be zero.
void open_churn(Churn *churn, KeelWorldDef def);
void close_churn(Churn *churn);
KeelWorld *insist_on_world(Churn *churn, KeelWorldDef def);

// Steers everything, steps the world, deforms tyres and serves the client.
void step_churn(Churn *churn);

// things.c
void build_grounds(Churn *churn);
void replace_thing(Churn *churn, Thing *thing, ThingKind kind);
void steer_thing(Churn *churn, const Thing *thing);
void meddle(Churn *churn, const Thing *thing);

// chores.c. None changes the world's hash.
enum { CHORES = 6 };
void do_chore(Churn *churn, int chore);

// audience.c
void admit_client(Churn *churn);
void serve_client(Churn *churn);
void dismiss_client(Churn *churn); // and checks that it ends with every body in its place

#endif
