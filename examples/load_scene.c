// Loads a scene file, runs it for 600 steps, and prints where one of its bodies is.
#include <keel/scene.h>

#include <stdio.h>

static bool run(KeelWorld *world, KeelInstance *instance, const char *name, KeelError *error) {
  for (uint64_t step = 0; step < 600; step++) {
    if (keel_instance_act(instance, step, error) != KEEL_OK) return false;
    if (keel_world_step(world) == KEEL_OK) continue;
    *error = *keel_world_error(world);
    return false;
  }
  KeelBodyState state;
  if (keel_body_get_state(world, keel_instance_find(instance, name), &state) != KEEL_OK) {
    *error = (KeelError){KEEL_INVALID_HANDLE, "the scene has no body of that name"};
    return false;
  }
  printf("%s is at (%.2f, %.2f, %.2f)\n", name, state.position.x, state.position.y, state.position.z);
  return true;
}

int main(int count, char **arguments) {
  if (count != 3) {
    (void)fputs("Usage: load_scene FILE BODY\n", stderr);
    return 2;
  }
  KeelError error;
  KeelScene *scene = keel_scene_load(arguments[1], &error);
  KeelWorldDef def = keel_scene_world_def(scene);
  KeelWorld *world = scene ? keel_world_create(&def, &error) : NULL;
  KeelInstance *instance = world ? keel_instance_create(world, scene, &error) : NULL;

  bool done = instance && run(world, instance, arguments[2], &error);
  if (!done) (void)fprintf(stderr, "%s\n", error.message);

  keel_instance_destroy(instance);
  keel_world_destroy(world);
  keel_scene_destroy(scene);
  return !done;
}
