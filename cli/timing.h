// How long steps take: the figures behind --timing and --profile.
#pragma once

#include "output.h"

#include <keel/profile.h>

#include <stdio.h>

typedef struct Timing {
  uint64_t steps; // that were counted
  double total_ms, worst_ms;
  double stage_ms[KEEL_STAGE_COUNT]; // totals
} Timing;

// Milliseconds on a clock that never jumps.
double now_ms(void);

// Counts the step that the world has just taken, unless it was the first, which builds what later ones reuse.
void timing_count_step(Timing *timing, const KeelWorld *world, double step_ms);

// Zero if no step was counted.
double timing_mean_ms(const Timing *timing);

void timing_write(const Timing *timing, Output *output);
void timing_print_profile(const Timing *timing, const KeelWorld *world, FILE *stream);
