// Keeps the list of running actions from one step to the next.
#include "schedule.h"

static void advance(Schedule *schedule, const KeelScene *scene, uint64_t step) {
  uint32_t *running = schedule->running, kept = 0;
  for (uint32_t i = 0; i < schedule->running_count; i++)
    if (scene->actions[running[i]].to > step) running[kept++] = running[i];

  const SceneStart *starting = scene->starts + schedule->started;
  uint32_t added = 0;
  while (schedule->started + added < scene->action_count && starting[added].step == step) added++;
  schedule->started += added;
  schedule->running_count = kept + added;

  // Both lists are in the order of the file. Merging from the back needs no second array.
  while (added > 0) {
    uint32_t last = kept + added - 1;
    bool take_kept = kept > 0 && running[kept - 1] > starting[added - 1].action;
    running[last] = take_kept ? running[--kept] : starting[--added].action;
  }
}

static void rebuild(Schedule *schedule, const KeelScene *scene, uint64_t step) {
  schedule->started = schedule->running_count = 0;
  for (uint32_t i = 0; i < scene->action_count; i++) {
    if (scene->actions[i].from > step) continue;
    schedule->started++;
    if (scene->actions[i].to > step) schedule->running[schedule->running_count++] = i;
  }
}

void kl_schedule_seek(Schedule *schedule, const KeelScene *scene, uint64_t step) {
  if (step == schedule->next_step && step > 0)
    advance(schedule, scene, step);
  else
    rebuild(schedule, scene, step);
  schedule->next_step = step + 1;
}
