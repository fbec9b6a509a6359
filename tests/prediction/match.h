// A server and its clients, joined by a link that delays, loses and reorders the server's predicted states.
//
// All the worlds are built alike, so a body has the same handle in each. Inputs always arrive in time, and copies are
// placed exactly, from the server's past: what goes wrong here is prediction's doing alone.
#ifndef KEEL_TESTS_PREDICTION_MATCH_H
#define KEEL_TESTS_PREDICTION_MATCH_H

#include "copy.h"

enum { MOST_PLAYERS = 2, REMEMBERED = 64, BUDGET = 1100, SEND_EVERY = 3 };

typedef struct Input {
  KeelControls controls;
  KeelVec3 walk, thrust, twist; // the last two are accelerations in the body's axes
  float jump;
  uint32_t crouch;
  KeelBody seat; // to sit on; null to be on its feet
} Input;

// What a player does at a tick, having looked at their own world.
typedef Input Script(const KeelWorld *world, KeelBody body, int tick);

typedef struct Letter {
  int due; // 0 for none
  size_t size;
  uint8_t bytes[BUDGET];
} Letter;

typedef struct Player {
  KeelWorld *world;
  KeelBody body;
  Script *script;
  Input inputs[REMEMBERED];
  Letter letters[REMEMBERED];
  double worst, worst_companion; // corrections, m
  size_t largest_state;
} Player;

typedef struct Match Match;
struct Match {
  int delay; // ticks each way
  double loss;
  size_t budget;
  void (*direct)(Match *match);      // what only the server's game does before a step; may be null
  void (*in_replay)(Player *player); // called at each replayed tick; may be null

  KeelWorld *server;
  Player players[MOST_PLAYERS];
  int player_count, tick;
  Dice dice;
  size_t body_count;
  KeelBody *bodies;
  KeelCopyPlace *places; // of each at each remembered tick
};

// The link takes 167 ms there and back, give or take 33, and loses a tenth. `build` fills each world, and writes its
// players' bodies.
Match *start_match(const KeelWorldDef *def, void (*build)(KeelWorld *world, KeelBody *bodies), Script *first,
                   Script *second);
void play(Match *match, int ticks);
void end_match(Match *match);

// Forgets the corrections so far, and returns the count of replays.
uint64_t reset_score(Player *player);

void apply_input(KeelWorld *world, KeelBody body, Input input);
KeelPrediction prediction_of(const KeelWorld *world);

// Where a renderer would put a body after the step, in the axes of its carrier.
Vector drawn_aboard(const KeelWorld *world, KeelBody body, KeelBody carrier);

// One does nothing. The other walks along +Z after a second.
Script idle, walk_on;

// A motor boat of 8 t, 3 m by 9 m, whose deck is at 0.75 m above its origin.
KeelBody make_motor_boat(KeelWorld *world, Vector position);

// Such a boat with a walker on it, in a swell. Returns a quay that runs along +Z, with its edge at x = 5.
KeelBody build_quay(KeelWorld *world, KeelBody *bodies);

// Weaves beside that quay, and keeps changing its mind about the throttle.
Input steer_by_quay(const KeelWorld *world, KeelBody body, int tick);

// Walks up and down the deck, and from a tick on runs for the quay and jumps.
Input pace_deck(const KeelWorld *world, KeelBody body, KeelBody boat, int tick, int leap_at);

#endif
