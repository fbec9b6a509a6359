// A ship with 900 cubes on its deck, which are knocked into the air so that about a hundred move at a time; and a
// record of where the server had bodies, against which to judge what a client shows.
#ifndef KEEL_TESTS_REPLICA_HOLD_H
#define KEEL_TESTS_REPLICA_HOLD_H

#include "support/build.h"
#include "support/measure.h"
#include "support/session.h"

enum { SIDE = 30, CUBES = SIDE * SIDE, TICKS_RECORDED = 128 };

typedef struct Hold {
  Ship ship;
  KeelBody cubes[CUBES];
  Dice dice;
  int restless;                              // how many to keep moving
  int blows;                                 // the most in a tick
  double weaving;                            // rad/s^2
  KeelBodyState past[TICKS_RECORDED][CUBES]; // by step count
  uint64_t moving, ticks;                    // sums over the ticks
} Hold;

// The session's context is the Hold, which the caller frees.
Session *open_hold(double speed);

// Where the server had a cube at a step count with a fraction.
KeelPose pose_then(const Hold *hold, size_t cube, double tick, bool *moving);

// How far the copies of moving cubes have been from that, at their centres and by turning at their faces.
typedef struct Errors {
  uint64_t count, millimetres[1000];
  double sum, worst;
} Errors;

// For a guest's `after_step`. Its context is the Errors.
void measure_errors(Guest *guest);
double error_at_share(const Errors *errors, double share);

#endif
