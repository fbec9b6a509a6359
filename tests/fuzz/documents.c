// Any bytes as a scene or as glTF. SEEDS is the pattern of the files to start from, which decides between the two.
#include "fuzz/ordeal.h"

#include <keel/scene.h>

#include <glob.h>
#include <string.h>

enum { STEPS = 6, LARGEST_SEED = 16384 };

// A message names the file, and is safe to print.
static void check_message(const char *message) {
  INSIST(strncmp(message, "input:", strlen("input:")) == 0);
  for (; *message; message++) INSIST((unsigned char)*message >= ' ');
}

// As a game does once it has loaded a saved world.
static KeelInstance *resume(KeelWorld *world, const KeelScene *scene, const KeelPlacement *placement,
                            KeelInstance *instance) {
  size_t count = keel_instance_get_handles(instance, NULL, 0);
  uint64_t *handles = malloc(count * sizeof *handles + 1);
  INSIST(handles && keel_instance_get_handles(instance, handles, count) == count);
  keel_instance_destroy(instance);
  instance = keel_instance_resume(world, scene, placement, handles, count, NULL);
  INSIST(instance);
  free(handles);
  return instance;
}

static void play(KeelWorld *world, KeelInstance *instance) {
  KeelError error;
  for (uint64_t step = 0; step < STEPS; step++) {
    if (keel_instance_act(instance, step, &error) != KEEL_OK) check_message(error.message);
    KeelStatus status = keel_world_step(world);
    INSIST(status == KEEL_OK || status == KEEL_DIVERGED);
  }
  insist_on_soundness(world);
  INSIST(keel_instance_remove(instance) == KEEL_OK);
}

static void place(const KeelScene *scene, bool is_moved) {
  KeelWorldDef def = keel_scene_world_def(scene);
  def.threads = 1, def.lanes = 4;
  KeelWorld *world = keel_world_create(&def, NULL);
  INSIST(world);
  KeelError error;
  KeelPlacement placement = keel_placement();
  if (is_moved) placement.position.x = 1000, placement.rotation.y = 0.5f;
  KeelInstance *instance = keel_instance_place(world, scene, &placement, &error);
  if (instance)
    play(world, resume(world, scene, &placement, instance));
  else
    check_message(error.message);
  INSIST(!keel_world_get_bodies(world, NULL, 0) && !keel_world_get_joints(world, NULL, 0));
  INSIST(!keel_world_get_zones(world, NULL, 0) && !keel_world_get_fluids(world, NULL, 0));
  keel_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  KeelSceneOptions options = keel_scene_options();
  options.skip_unsupported = size % 2;
  KeelError error;
  KeelScene *scene = keel_scene_parse_with(bytes, size, "input", &options, &error);
  if (scene)
    place(scene, size % 3 == 0);
  else
    check_message(error.message);
  keel_scene_destroy(scene);
  return 0;
}

void fuzz_give_seeds(SeedTaker *take) {
  glob_t found;
  INSIST(glob(SEEDS, 0, NULL, &found) == 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    uint8_t bytes[LARGEST_SEED];
    FILE *file = fopen(found.gl_pathv[i], "rb");
    INSIST(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    INSIST(feof(file) && fclose(file) == 0);
    KeelError error;
    KeelScene *scene = keel_scene_parse_with(bytes, size, found.gl_pathv[i], NULL, &error);
    if (!scene) (void)fprintf(stderr, "%s\n", error.message);
    INSIST(scene);
    keel_scene_destroy(scene);
    take(bytes, size);
  }
  globfree(&found);
}
