// Which of a scene's actions are carried out in a step.
#pragma once

#include "description.h"

// It starts before step 0, with nothing running.
typedef struct Schedule {
  uint64_t next_step;
  uint32_t started; // how many of the scene's `starts` come before that step
  uint32_t running_count;
  uint32_t *running; // action numbers in rising order, with room for all of the scene's
} Schedule;

// Makes `running` the actions of `step`.
void kl_schedule_seek(Schedule *schedule, const KeelScene *scene, uint64_t step);
