// The summary for a person: what the first few named bodies did.
#pragma once

#include "roster.h"
#include "timing.h"

enum { SUMMARY_ROWS = 20 };

// One body's run so far, in the space that it was in at the time.
typedef struct Journey {
  KeelFrame frame;
  KeelBodyState last;
  double distance, angle; // along the way, in m and rad
  double top_speed, top_inertia;
} Journey;

typedef struct Summary {
  const Roster *roster;
  size_t count;
  Journey journeys[SUMMARY_ROWS];
} Summary;

void summary_start(Summary *summary, const KeelWorld *world, const Roster *roster);

// After each step.
void summary_follow(Summary *summary, const KeelWorld *world);

// To standard output.
void summary_print(const Summary *summary, const KeelWorld *world, const Timing *timing);
