// Times a step of a world whose crates are all asleep, and of one in which a few are kicked, at two sizes.
#include "stage.h"
#include "timing.h"

#include <keel/keel.h>

#include <stdio.h>

enum { ROW = 1000, STEPS = 201 };

static KeelBody *build(KeelWorld *world, int count) {
  KeelBody *crates = calloc((size_t)count, sizeof *crates);
  if (!crates) exit(EXIT_FAILURE);
  add_slab(world, 7000);
  KeelBodyDef def = keel_body_def();
  for (int i = 0; i < count; i++) {
    int row = i / ROW;
    def.position = (KeelPos){3 * (i % ROW), 0.5, 3 * row};
    keel_body_add_box(world, crates[i] = keel_body_create(world, &def), (KeelVec3){1, 1, 1}, NULL);
  }
  return crates;
}

static uint32_t awake_in(const KeelWorld *world) {
  KeelProfile profile;
  if (keel_world_get_profile(world, &profile) != KEEL_OK) exit(EXIT_FAILURE);
  return profile.awake_bodies;
}

// With `kicks`, one crate is thrown up in every step.
static double time_steps(KeelWorld *world, const KeelBody *crates, int count, bool kicks) {
  double times[STEPS];
  for (int step = 0; step < STEPS; step++) {
    if (kicks) keel_body_add_force(world, crates[step * 7919 % count], (KeelVec3){0, 2, 0}, KEEL_VELOCITY_CHANGE);
    double start = wall_microseconds();
    if (keel_world_step(world) != KEEL_OK) exit(EXIT_FAILURE);
    times[step] = wall_microseconds() - start;
  }
  return median(times, STEPS);
}

int main(void) {
  puts("| Crates | All asleep, us | With kicks, us | Awake then |\n|---|---|---|---|");
  for (int count = 10000; count <= 1000000; count *= 100) {
    KeelWorld *world = make_world(true);
    KeelBody *crates = build(world, count);
    do {
      if (keel_world_step(world) != KEEL_OK) return EXIT_FAILURE;
    } while (awake_in(world));
    double asleep = time_steps(world, crates, count, false), kicked = time_steps(world, crates, count, true);
    printf("| %d | %.1f | %.1f | %u |\n", count, asleep, kicked, awake_in(world));
    keel_world_destroy(world);
    free(crates);
  }
  return EXIT_SUCCESS;
}
