// A progress bar on standard error.
#include "progress.h"
#include "timing.h"

#include <inttypes.h>
#include <unistd.h>

#define CLEAR_TO_END "\033[K"
#define REDRAW_MS 100.0

Progress progress_start(uint64_t steps, bool wanted) {
  double now = now_ms();
  return (Progress){.enabled = wanted && isatty(STDERR_FILENO), .steps = steps, .start_ms = now, .drawn_ms = now};
}

void progress_update(Progress *progress, uint64_t done) {
  static const char full[] = "########################";
  if (!progress->enabled) return;
  double now = now_ms();
  if (now - progress->drawn_ms < REDRAW_MS) return;
  progress->drawn_ms = now;
  progress->visible = true;

  int width = (int)sizeof full - 1;
  double share = (double)done / (double)progress->steps;
  double seconds_left = 1e-3 * (now - progress->start_ms) * (1 - share) / share;
  (void)fprintf(stderr, "\r[%-*.*s] %" PRIu64 "/%" PRIu64 ", %.0f s left" CLEAR_TO_END, width, (int)(share * width),
                full, done, progress->steps, seconds_left);
}

void progress_hide(Progress *progress) {
  if (progress->visible) (void)fputs("\r" CLEAR_TO_END, stderr);
  progress->visible = false;
}
