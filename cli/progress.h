// A progress bar on standard error.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
  bool enabled, visible;
  uint64_t steps;
  double start_ms, drawn_ms;
} Progress;

// It appears only if standard error is a terminal, and only once the run has taken long enough to notice.
Progress progress_start(uint64_t steps, bool wanted);
void progress_update(Progress *progress, uint64_t done);

// Clears the line, so that something else can be written there.
void progress_hide(Progress *progress);
