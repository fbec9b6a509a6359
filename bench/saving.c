// Times saving, loading, packing and unpacking heaps of awake cubes, of two sizes.
#include "stage.h"
#include "timing.h"

#include <keel/keel.h>

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 9, HEIGHT = 5 };

typedef struct Trial {
  KeelWorld *world, *other;
  KeelPackDef def;
  const uint8_t *bytes;
  size_t size;
} Trial;

// Towers whose cubes are each a little askew, so that no two rows are alike.
static KeelBody *build(KeelWorld *world, int count) {
  KeelBody *bodies = calloc((size_t)count + 1, sizeof *bodies);
  if (!bodies) exit(EXIT_FAILURE);
  bodies[count] = add_slab(world, 1000);
  KeelBodyDef def = keel_body_def();
  for (int i = 0; i < count; i++) {
    int row = i / HEIGHT / 100, column = i / HEIGHT % 100;
    def.position = (KeelPos){3 * column + 0.001 * (i % 37), 0.5 + i % HEIGHT, 3 * row};
    def.rotation = (KeelQuat){0, 0.002f * (float)(i % 101), 0, 1};
    keel_body_add_box(world, bodies[i] = keel_body_create(world, &def), (KeelVec3){1, 1, 1}, NULL);
  }
  for (int step = 0; step < 20; step++) keel_world_step(world);
  return bodies;
}

static bool step(Trial *trial) { return keel_world_step(trial->world) == KEEL_OK; }
static bool save(Trial *trial) { return (trial->bytes = keel_world_save(trial->world, &trial->size)) != NULL; }
static bool load(Trial *trial) { return keel_world_load(trial->other, trial->bytes, trial->size) == KEEL_OK; }
static bool pack(Trial *trial) {
  return (trial->bytes = keel_world_pack(trial->world, &trial->def, &trial->size)) != NULL;
}
static bool unpack(Trial *trial) { return keel_world_unpack(trial->other, trial->bytes, trial->size, NULL) == KEEL_OK; }

// The least of several, for each body, into a world that is empty each time.
static double time_of(bool (*task)(Trial *), Trial *trial) {
  double least = 1e30;
  for (int round = 0; round < ROUNDS; round++) {
    trial->other = make_world(false);
    double start = processor_microseconds();
    if (!task(trial)) exit(EXIT_FAILURE);
    double time = processor_microseconds() - start;
    least = time < least ? time : least;
    keel_world_destroy(trial->other);
  }
  return least / (double)trial->def.body_count;
}

static void report(const char *name, bool (*write)(Trial *), bool (*read)(Trial *), Trial *trial) {
  double writing = time_of(write, trial), reading = time_of(read, trial);
  printf("  %-12s %8.1f %10.2f %10.2f\n", name, (double)trial->size / (double)trial->def.body_count, writing, reading);
}

int main(void) {
  static const char *const details[] = {"description", "motion", "handover"};
  for (int count = 900; count <= 45000; count *= 50) {
    Trial trial = {.world = make_world(false), .def = keel_pack_def()};
    KeelBody *bodies = build(trial.world, count);
    trial.def.bodies = bodies, trial.def.body_count = (size_t)count + 1;
    printf("%d cubes; a step takes %.2f us for each\n", count, time_of(step, &trial));
    printf("  %-12s %8s %10s %10s\n", "for each", "bytes", "write, us", "read, us");
    report("saved world", save, load, &trial);
    for (int detail = 0; detail <= KEEL_PARCEL_HANDOVER; detail++) {
      trial.def.detail = (KeelParcelDetail)detail;
      report(details[detail], pack, unpack, &trial);
    }
    free(bodies);
    keel_world_destroy(trial.world);
  }
  return EXIT_SUCCESS;
}
