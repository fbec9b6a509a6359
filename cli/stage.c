// Loads a world, steps it and traces it.
#include "stage.h"
#include "stop.h"
#include "trace.h"

#include <inttypes.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

Exit stage_make_world(Stage *stage) {
  KeelError error;
  KeelWorldDef def = stage->scene ? keel_scene_world_def(stage->scene) : keel_world_def();
  def.lanes = (uint32_t)stage->options->lanes;
  def.threads = (uint32_t)stage->options->threads;
  stage->world = keel_world_create(&def, &error);
  return stage->world ? EXIT_DONE : complain_of(&error);
}

Exit stage_build(Stage *stage) {
  KeelError error;
#ifdef __GLIBC__
  (void)malloc_trim(0); // what the parser freed, which the large tables of a world would not reuse
#endif
  Exit status = stage_make_world(stage);
  if (status != EXIT_DONE) return status;
  stage->instance = keel_instance_create(stage->world, stage->scene, &error);
  if (!stage->instance) return complain_of(&error);
  return roster_fill(&stage->roster, stage->scene, stage->instance) ? EXIT_DONE : complain_of_memory();
}

Exit stage_load(Stage *stage) {
  KeelError error;
  stage->scene = keel_scene_load_with(stage->options->scene, &stage->options->loading, &error);
  return stage->scene ? stage_build(stage) : complain_of(&error);
}

static bool overwrites(const Output *output, const char *path) {
  struct stat file;
  return path && stat(path, &file) == 0 && output_overwrites(output, &file);
}

Exit stage_open_output(const Stage *stage, Output *output, const char *option, const char *path) {
  Exit status = output_open(output, path);
  if (status == EXIT_DONE && overwrites(output, stage->options->scene))
    return complain(EXIT_BAD_INPUT, "%s %s would overwrite the scene file", option, path);
  if (status == EXIT_DONE && overwrites(output, stage->options->load))
    return complain(EXIT_BAD_INPUT, "%s %s would overwrite the saved world", option, path);
  if (status == EXIT_DONE && overwrites(output, stage->options->key_file))
    return complain(EXIT_BAD_INPUT, "%s %s would overwrite the key file", option, path);
  return status;
}

Exit stage_open(Stage *stage) {
  stop_catch_signals(&stage->trace);
  return stage_open_output(stage, &stage->trace, "--trace", stage->options->trace);
}

Exit stage_step(Stage *stage) {
  KeelError error;
  if (stage->instance && keel_instance_act(stage->instance, stage->step, &error) != KEEL_OK) {
    progress_hide(&stage->progress);
    return complain(EXIT_FAILED, "%s", error.message);
  }
  KeelStatus status = keel_world_step(stage->world);
  uint64_t step = stage->step++;
  if (status == KEEL_OK) return EXIT_DONE;

  progress_hide(&stage->progress);
  return complain(status == KEEL_DIVERGED ? EXIT_DONE : EXIT_FAILED, "%s: at step %" PRIu64 ": %s",
                  stage->options->scene ? stage->options->scene : stage->options->load, step,
                  keel_world_error(stage->world)->message);
}

// A world that follows another's clock may stay at a step, or pass over one.
static bool trace_if_due(Stage *stage, bool is_last) {
  uint64_t every = is_last ? 1 : stage->options->every;
  if (!stage->options->trace || (stage->has_line && (stage->step % every || stage->step <= stage->traced_step)))
    return true;
  stage->has_line = true;
  stage->traced_step = stage->step;
  return trace_write_line(&stage->trace, stage->world, &stage->roster, stage->step, stage->is_shared);
}

Exit stage_play(Stage *stage, Advance *advance, void *context) {
  for (size_t i = 0; stage->scene && keel_scene_warning(stage->scene, i); i++)
    complain(EXIT_DONE, "warning: %s", keel_scene_warning(stage->scene, i));
  for (;;) {
    bool is_last = stage->is_over || stage->step >= stage->options->steps || stop_signal();
    if (!trace_if_due(stage, is_last)) return EXIT_FAILED;
    if (is_last) return EXIT_DONE;
    Exit status = advance(context);
    if (status != EXIT_DONE) return status;
  }
}

Exit stage_report_interruption(const Stage *stage) {
  uint64_t steps = stage->options->steps;
  if (!stop_signal() || steps == ENDLESS || stage->step >= steps) return EXIT_DONE;
  return complain(stop_status(), "interrupted after %" PRIu64 " of %" PRIu64 " steps", stage->step, steps);
}

Exit stage_close(Stage *stage, Exit status) {
  if (stage->trace.name) stop_catch_signals(NULL);
  if (output_close(&stage->trace) != EXIT_DONE) status = EXIT_FAILED;
  roster_free(&stage->roster);
  keel_instance_destroy(stage->instance);
  keel_world_destroy(stage->world);
  keel_scene_destroy(stage->scene);
  return status;
}
