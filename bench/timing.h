// Clocks and a median, for the benchmarks in C.
#pragma once

#include <stdlib.h>
#include <time.h>

static inline double microseconds_on(clockid_t clock) {
  struct timespec now;
  (void)clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
}

// This thread's own time, which other work on the machine disturbs least.
static inline double processor_microseconds(void) { return microseconds_on(CLOCK_THREAD_CPUTIME_ID); }

// For spans of a few microseconds, since reading it takes no system call.
static inline double wall_microseconds(void) { return microseconds_on(CLOCK_MONOTONIC); }

static inline int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// It sorts them.
static inline double median(double *times, size_t count) {
  qsort(times, count, sizeof *times, compare_times);
  return times[count / 2];
}
