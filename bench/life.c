// Times the life of a scene or glTF file: reading it, placing it, its first step, and taking it apart in no order.
#include "timing.h"

#include <keel/scene.h>

#include <stdio.h>
#include <stdlib.h>

static KeelError error;

static void check(bool fine, const KeelError *cause) {
  if (fine) return;
  (void)fprintf(stderr, "%s\n", cause->message);
  exit(EXIT_FAILURE);
}

// Visits every number below `count`, far from the last: the stride is a prime that no count is a multiple of.
static size_t scattered(size_t i, size_t count) { return (size_t)(i * UINT64_C(2654435761) % count); }

// Half of the joints and shapes go by themselves, and the rest with their bodies.
static void take_apart(KeelWorld *world, const KeelScene *scene, const KeelInstance *instance) {
  const KeelError *cause = keel_world_error(world);
  for (size_t i = 0, count = keel_scene_joint_count(scene); i < count / 2; i++)
    check(keel_joint_destroy(world, keel_instance_joint(instance, scattered(i, count))) == KEEL_OK, cause);
  for (size_t i = 0, count = keel_scene_shape_count(scene); i < count / 2; i++)
    check(keel_shape_destroy(world, keel_instance_shape(instance, scattered(i, count))) == KEEL_OK, cause);
  for (size_t i = 0, count = keel_scene_body_count(scene); i < count; i++)
    check(keel_body_destroy(world, keel_instance_body(instance, scattered(i, count))) == KEEL_OK, cause);
}

// Prints the ms since the last lap.
static void lap(const char *before, double *start) {
  double end = wall_microseconds();
  printf("%s %.4f", before, (end - *start) / 1000);
  *start = end;
}

int main(int argc, char **argv) {
  check(argc == 2, &(KeelError){.message = "usage: bench_life FILE"});
  double start = wall_microseconds();
  KeelScene *scene = keel_scene_load(argv[1], &error);
  check(scene, &error);
  lap("{\"read\":", &start);

  KeelWorldDef def = keel_scene_world_def(scene);
  def.threads = 1;
  KeelWorld *world = keel_world_create(&def, &error);
  check(world, &error);
  KeelInstance *instance = keel_instance_create(world, scene, &error);
  check(instance, &error);
  lap(", \"place\":", &start);

  check(keel_world_step(world) == KEEL_OK, keel_world_error(world));
  lap(", \"step\":", &start);

  take_apart(world, scene, instance);
  lap(", \"remove\":", &start);
  puts("}");
  keel_instance_destroy(instance);
  keel_world_destroy(world);
  keel_scene_destroy(scene);
  return EXIT_SUCCESS;
}
