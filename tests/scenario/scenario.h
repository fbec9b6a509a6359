// One seeded script that uses every feature of the core, for the tests that compare two runs bit for bit.
//
// It needs only the core. Each input is a whole number of 1/1024ths, worked out in integers, so it is the same under
// any compiler, processor and rounding mode.
#ifndef KEEL_TESTS_SCENARIO_H
#define KEEL_TESTS_SCENARIO_H

#include "support/dice.h"

#include <keel/keel.h>

enum { SCENARIO_STEPS = 72, SCENARIO_TOWERS = 8, SCENARIO_VISITORS = 10, SCENARIO_WALKERS = 4, SCENARIO_CARS = 5 };

typedef enum ScenarioSize {
  SCENARIO_SMALL, // some 80 bodies, for tests that play it hundreds of times
  SCENARIO_FULL,  // some 1,900, of which over 1,500 are in one pile
} ScenarioSize;

// Told the outcome of each call that may change the world. A call that ran out of memory is then made again.
typedef void ScenarioObserver(void *context, const KeelWorld *world, KeelStatus status, bool is_step);

// Plain data: a copy that is kept beside a snapshot resumes from there.
typedef struct Scenario {
  KeelWorld *world;
  ScenarioObserver *observer; // may be null
  void *context;
  KeelError error;  // the first refusal for any cause but memory
  uint64_t handles; // a digest of every handle that was created or reported as moved, in order
  Dice dice;
  int step;
  KeelBody pile_bottom, deck, paddle, ship, shuttle, stowaway;
  KeelBody walkers[SCENARIO_WALKERS], carousel, balloon;
  KeelBody cars[SCENARIO_CARS];
  KeelFrame hold, cabin;
  KeelShape extra_shape;
  KeelBody boat;
  KeelFluid pool;
  KeelZone well;
  int floaters;
  KeelBody tower_tops[SCENARIO_TOWERS];
  KeelBody visitors[SCENARIO_VISITORS];
} Scenario;

// Fills the empty `scenario->world`. All else in the scenario but its observer and context must be zero.
void scenario_build(Scenario *scenario, ScenarioSize size);

// Makes this step's calls and takes the step.
void scenario_advance(Scenario *scenario);

// A digest of the world's hash and the handles so far.
uint64_t scenario_hash(const Scenario *scenario);

// Deforming tyres is no part of a world's hash. This drives a world of its own, and digests the meshes. `def` may be
// null.
uint64_t scenario_tires_hash(const KeelWorldDef *def);

#endif
