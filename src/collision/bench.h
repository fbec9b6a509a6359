// What the two halves of the narrow phase share: the one that finds stale contacts, and the one that renews them.
#pragma once

#include "collision/general.h"
#include "collision/kernels.h"
#include "lanes/gather.h"

// A Standing in each lane.
typedef struct Standings {
  Rows bodies[2];
  Quat rotation[2];
  Vec3 between, travel;
  Real swing;
} Standings;

// Corrects the lanes whose contacts span two spaces.
void WIDE(kl_look_across)(const State *state, const Rows *contacts, Standings *standings);

INLINE Standings gather_standings(const State *state, const Rows *contacts) {
  const Bodies *bodies = &state->bodies;
  Standings standings;
  Quat forecast[2];
  UNROLLED
  for (int side = 0; side < 2; side++) {
    standings.bodies[side] = ROWS_OF(lane, state->contacts.pair[contacts->at[lane]].body[side]);
    standings.rotation[side] = GATHER(bodies->attitude, rotation, &standings.bodies[side]);
    forecast[side] = GATHER(bodies->forecast, travel, &standings.bodies[side]);
  }
  standings.between = gather_between(bodies->center, &standings.bodies[0], bodies->center, &standings.bodies[1]);
  standings.travel = sub(xyz(forecast[1]), xyz(forecast[0]));
  standings.swing = forecast[0].w + forecast[1].w;
  if (!state->globals.spanning_contacts) return standings;
  Standings mixed = standings; // so that the first can stay in registers
  WIDE(kl_look_across)(state, contacts, &mixed);
  return mixed;
}

// Contacts that wait for a full set of lanes.
typedef struct Queue {
  Rows contacts;
  uint32_t count;
} Queue;

// Returns whether it is now full.
INLINE bool enqueue(Queue *queue, uint32_t contact, bool wanted) {
  queue->contacts.at[queue->count] = contact;
  return (queue->count += wanted) == LANES;
}

// Lanes do not affect each other, so how contacts are sorted into queues is only a matter of speed. There is one for
// each collider, and one for pairs with a cylinder, whose searches take longer and whose caps have many points.
enum { WITH_CYLINDER = GENERAL + 1, QUEUES = WITH_CYLINDER + 1, ALONE = QUEUES };

// One worker's, for a span of contacts.
typedef struct Bench {
  State *state;
  Queue queues[QUEUES][2]; // the first for those that were apart, which mostly still are and then need no points
  Queue far;               // that may have parted
  Tidings tidings;
  uint32_t finding_count;
  Finding findings[LANES + MAX_PATCHES]; // that were made one at a time, and wait to be stored together
} Bench;

// Empties the queue.
void WIDE(kl_renew)(Bench *bench, Queue *queue);

// For a contact that no collider takes in lanes.
void WIDE(kl_renew_alone)(Bench *bench, uint32_t contact);

// Finishes all that still waits.
void WIDE(kl_clear_bench)(Bench *bench);
