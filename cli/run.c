// keel run: loads a scene, steps it, and reports.
#include "run.h"
#include "progress.h"
#include "summary.h"
#include "trace.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Run {
  const Options *options;
  KeelScene *scene;
  KeelWorld *world;
  KeelInstance *instance;
  Roster roster;
  Summary summary;
  Timing timing;
  Progress progress;
  Output trace_file, timing_file;
} Run;

// Atomic, since the signal may arrive on any of the world's threads.
static atomic_int stop_signal;

static void request_stop(int number) { stop_signal = number; }

// The first signal ends the run after its step, with whole files. A second ends the process at once.
static void catch_stop_signals(void) {
  struct sigaction action = {.sa_handler = request_stop, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

static Exit load(Run *run) {
  KeelError error;
  run->scene = keel_scene_load_with(run->options->scene, &run->options->loading, &error);
  if (!run->scene) return complain_of(&error);

  KeelWorldDef def = keel_scene_world_def(run->scene);
  def.lanes = (uint32_t)run->options->lanes;
  def.threads = (uint32_t)run->options->threads;
  run->world = keel_world_create(&def, &error);
  if (run->world) run->instance = keel_instance_create(run->world, run->scene, &error);
  if (!run->instance) return complain_of(&error);

  return roster_fill(&run->roster, run->scene, run->instance) ? EXIT_DONE : complain_of_memory();
}

static Exit open_outputs(Run *run) {
  const Options *options = run->options;
  Exit status = output_open(&run->trace_file, options->trace);
  if (status == EXIT_DONE) status = output_open(&run->timing_file, options->timing);
  if (status != EXIT_DONE) return status;

  struct stat scene;
  if (stat(options->scene, &scene) == 0) {
    if (output_overwrites(&run->trace_file, &scene))
      return complain(EXIT_BAD_INPUT, "--trace %s would overwrite the scene file", options->trace);
    if (output_overwrites(&run->timing_file, &scene))
      return complain(EXIT_BAD_INPUT, "--timing %s would overwrite the scene file", options->timing);
  }
  if (options->timing && output_overwrites(&run->trace_file, &run->timing_file.file))
    return complain(EXIT_BAD_INPUT, "--trace and --timing cannot both write to %s", run->trace_file.name);
  return EXIT_DONE;
}

static Exit take_step(Run *run, uint64_t step) {
  KeelError error;
  double start_ms = now_ms();
  if (keel_instance_act(run->instance, step, &error) != KEEL_OK) {
    progress_hide(&run->progress);
    return complain(EXIT_FAILED, "%s", error.message);
  }
  KeelStatus status = keel_world_step(run->world);
  timing_count_step(&run->timing, run->world, now_ms() - start_ms);
  if (status == KEEL_OK) return EXIT_DONE;

  progress_hide(&run->progress);
  return complain(status == KEEL_DIVERGED ? EXIT_DONE : EXIT_FAILED, "%s: at step %" PRIu64 ": %s", run->options->scene,
                  step, keel_world_error(run->world)->message);
}

static Exit simulate(Run *run) {
  const Options *options = run->options;
  bool traces_to_terminal = options->trace && isatty(run->trace_file.descriptor);
  run->progress = progress_start(options->steps, !traces_to_terminal);
  summary_start(&run->summary, run->world, &run->roster);

  for (uint64_t done = 0;; done++) {
    bool is_last = done == options->steps || stop_signal;
    bool is_traced = options->trace && (is_last || done % options->every == 0);
    if (is_traced && !trace_write_line(&run->trace_file, run->world, &run->roster)) return EXIT_FAILED;
    if (is_last) return EXIT_DONE;

    Exit status = take_step(run, done);
    if (status != EXIT_DONE) return status;
    summary_follow(&run->summary, run->world);
    progress_update(&run->progress, done + 1);
  }
}

static Exit report(Run *run) {
  const Options *options = run->options;
  if (options->timing) timing_write(&run->timing, &run->timing_file);
  bool is_output_free = !output_is_standard(&run->trace_file) && !output_is_standard(&run->timing_file);
  if (is_output_free) summary_print(&run->summary, run->world, &run->timing);
  if (is_output_free && options->profile) (void)putchar('\n');
  if (options->profile) timing_print_profile(&run->timing, run->world, is_output_free ? stdout : stderr);

  uint64_t done = keel_world_step_count(run->world);
  if (done == options->steps) return EXIT_DONE;
  return complain((Exit)(EXIT_SIGNAL + stop_signal), "interrupted after %" PRIu64 " of %" PRIu64 " steps", done,
                  options->steps);
}

Exit run_scene(const Options *options) {
  Run *run = calloc(1, sizeof *run);
  if (!run) return complain_of_memory();
  run->options = options;

  // No output is touched until all the input has been accepted.
  Exit status = load(run);
  if (status == EXIT_DONE) status = open_outputs(run);
  if (status == EXIT_DONE) {
    for (size_t i = 0; keel_scene_warning(run->scene, i); i++)
      complain(EXIT_DONE, "warning: %s", keel_scene_warning(run->scene, i));
    catch_stop_signals();
    status = simulate(run);
    progress_hide(&run->progress);
  }
  if (status == EXIT_DONE) status = report(run);
  if (output_close(&run->trace_file) != EXIT_DONE) status = EXIT_FAILED;
  if (output_close(&run->timing_file) != EXIT_DONE) status = EXIT_FAILED;

  roster_free(&run->roster);
  keel_instance_destroy(run->instance);
  keel_world_destroy(run->world);
  keel_scene_destroy(run->scene);
  free(run);
  return status;
}
