// Supply Run: fly a truck to an island, drive it onto a ferry, and take its crate to the lighthouse.
// docs/tutorial.md goes through it.
#pragma once

#include <keel/keel.h>

typedef enum Leg { FLYING, DRIVING, SAILING, WON, LOST } Leg;

typedef struct Game {
  KeelWorld *world;
  KeelBody ship, truck, crate, ferry;
  KeelFrame ferry_deck;
  KeelJoint mooring;
  Leg leg;
} Game;

// Where each leg ends: the middle of the island, the ferry's berth and the lighthouse.
static const KeelPos GOALS[] = {[FLYING] = {0, 1, -10}, [DRIVING] = {0, 1, 37.1}, [SAILING] = {40, 0, 130}};

// How the craft that the player steers is doing.
typedef struct Course {
  KeelPos position;
  KeelVec3 velocity, way; // in the craft's own axes; the way is that to its goal
} Course;

void build_level(Game *game);
void play_step(Game *game, KeelControls controls);
Course course_of(const Game *game);
KeelControls autopilot(const Game *game);
void draw(const Game *game);
