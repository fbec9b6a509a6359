// Scene files: reading one into a description, and building that description in a world. Link with keel_scene.
//
// A call that takes `error` fills it on failure with the file, the line or key path, and the cause. It may be null.
// Messages hold no control characters, so they are safe to print.
#ifndef KEEL_SCENE_H
#define KEEL_SCENE_H

#include <keel/keel.h>

// A checked description of bodies and actions. It never changes, so any number of worlds and threads may share it.
typedef struct KeelScene KeelScene;

// One copy of a scene in a world: the handles of its bodies, and where its actions stand.
typedef struct KeelInstance KeelInstance;

// Each returns null on failure. `source` stands for the file's name in messages, and `text` need not end in a zero.
KEEL_API KeelScene *keel_scene_load(const char *path, KeelError *error);
KEEL_API KeelScene *keel_scene_parse(const char *text, size_t length, const char *source, KeelError *error);

// Destroy its instances first. Does nothing to null.
KEEL_API void keel_scene_destroy(KeelScene *scene);

// keel_world_def() with the scene's rate, gravity and sleep setting.
KEEL_API KeelWorldDef keel_scene_world_def(const KeelScene *scene);

// Bodies are numbered from 0 in the order of the file. The name is null if the body has none, or if there is no such
// body.
KEEL_API size_t keel_scene_body_count(const KeelScene *scene);
KEEL_API const char *keel_scene_body_name(const KeelScene *scene, size_t index);

// Creates the scene's bodies, shapes and frames, and leaves the world's settings as they are. It also refuses a
// force or torque that is too strong for its body. On failure it destroys what it had created, and returns null.
KEEL_API KeelInstance *keel_instance_create(KeelWorld *world, const KeelScene *scene, KeelError *error);

// The bodies stay in the world, which may itself be gone already. Does nothing to null.
KEEL_API void keel_instance_destroy(KeelInstance *instance);

// The null handle if there is no such body.
KEEL_API KeelBody keel_instance_body(const KeelInstance *instance, size_t index);
KEEL_API KeelBody keel_instance_find(const KeelInstance *instance, const char *name);

// Carries out, in the order of the file, the actions that come before step `step`, counted from 0. Those on a body
// that has been destroyed are skipped. If the world refuses one, it returns at once, and the earlier ones stand.
//
// It allocates nothing. For the step after the last one asked for, its cost follows the number of actions in that step.
// Any other step, as after a restore, costs one pass over all of them.
KEEL_API KeelStatus keel_instance_act(KeelInstance *instance, uint64_t step, KeelError *error);

#endif
