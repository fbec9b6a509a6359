// Scene files and glTF: reading one into a description, and placing that in a world. Link with keel_scene.
//
// A call that takes `error` fills it on failure with the file, the line or key path, and the cause. It may be null.
// Messages hold no control characters, so they are safe to print.
#ifndef KEEL_SCENE_H
#define KEEL_SCENE_H

#include <keel/keel.h>

// A checked description of bodies, joints and actions. It never changes, so worlds and threads may share it.
typedef struct KeelScene KeelScene;

// One copy of a scene in a world: the handles of its parts, and where its actions stand.
typedef struct KeelInstance KeelInstance;

#define KEEL_MAX_FILE 4294967295 // bytes of a GLB, a glTF buffer or a saved world
#define KEEL_MAX_JSON 1073741824 // bytes of a scene, or of the JSON in a glTF or GLB file
#define KEEL_MAX_PIPE 268435456  // bytes of any of them that comes through a pipe, whose size is known only at its end
#define KEEL_MAX_SYSTEMS 63
#define KEEL_MAX_WARNINGS 32

// How glTF is read.
typedef struct KeelSceneOptions {
  bool allow_outside_paths; // whether a buffer may be a file outside the folder of the one that names it; false
  bool skip_unsupported;    // whether physics that Keel cannot do gives a warning in place of a failure; false
  // Collision systems take the layers from 1 up: these in their order, and then a file's others. Files that share a
  // world agree on their systems if they are given the same list. None.
  const char *const *systems;
  size_t system_count;
} KeelSceneOptions;

KEEL_API KeelSceneOptions keel_scene_options(void);

// Each reads a scene, glTF or GLB, builds its hulls and meshes, and returns null on failure. `options` may be null for
// the defaults.
KEEL_API KeelScene *keel_scene_load(const char *path, KeelError *error);
KEEL_API KeelScene *keel_scene_load_with(const char *path, const KeelSceneOptions *options, KeelError *error);

// The same from memory, which need not end in a zero. They open no file: `source` only names it in messages.
KEEL_API KeelScene *keel_scene_parse(const char *text, size_t length, const char *source, KeelError *error);
KEEL_API KeelScene *keel_scene_parse_with(const void *bytes, size_t length, const char *source,
                                          const KeelSceneOptions *options, KeelError *error);

// What a glTF file asked for and did not get, in the form of an error's message. Null after the last.
KEEL_API const char *keel_scene_warning(const KeelScene *scene, size_t index);

// A hash of what the file's JSON says, whatever its layout and the order of its keys. It is the same on every machine.
KEEL_API uint64_t keel_scene_digest(const KeelScene *scene);

// Destroy its instances first. Does nothing to null.
KEEL_API void keel_scene_destroy(KeelScene *scene);

// keel_world_def() with the scene's rate, gravity and sleep setting.
KEEL_API KeelWorldDef keel_scene_world_def(const KeelScene *scene);

// Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there is no
// such part.
KEEL_API size_t keel_scene_body_count(const KeelScene *scene);
KEEL_API size_t keel_scene_shape_count(const KeelScene *scene);
KEEL_API size_t keel_scene_joint_count(const KeelScene *scene);
KEEL_API size_t keel_scene_action_count(const KeelScene *scene);
KEEL_API const char *keel_scene_body_name(const KeelScene *scene, size_t index);
KEEL_API const char *keel_scene_shape_name(const KeelScene *scene, size_t index);
KEEL_API const char *keel_scene_joint_name(const KeelScene *scene, size_t index);

// Where a scene's own origin and axes go. Its velocities and actions turn with it.
typedef struct KeelPlacement {
  KeelFrame frame;   // the root space
  KeelPos position;  // in that space; zero
  KeelQuat rotation; // identity
} KeelPlacement;

KEEL_API KeelPlacement keel_placement(void);

// Creates the scene's bodies, shapes, frames and joints, and leaves the world's settings as they are. It also refuses a
// force or torque that is too strong for its body. On failure it destroys what it had created, and returns null.
// `placement` may be null for the default, which is what keel_instance_create uses.
KEEL_API KeelInstance *keel_instance_place(KeelWorld *world, const KeelScene *scene, const KeelPlacement *placement,
                                           KeelError *error);
KEEL_API KeelInstance *keel_instance_create(KeelWorld *world, const KeelScene *scene, KeelError *error);

// For saving an instance with its world, as in the world's note. The first writes up to `capacity` of the handles of
// its parts, and returns how many it has. The second makes it again from those, once the world is loaded, and creates
// nothing there.
KEEL_API size_t keel_instance_get_handles(const KeelInstance *instance, uint64_t *handles, size_t capacity);
KEEL_API KeelInstance *keel_instance_resume(KeelWorld *world, const KeelScene *scene, const KeelPlacement *placement,
                                            const uint64_t *handles, size_t count, KeelError *error);

// Destroys those of its bodies that remain, with their shapes, frames and joints, and then the instance. If the world
// refuses, the instance stays and the call may be repeated. Does nothing to null.
KEEL_API KeelStatus keel_instance_remove(KeelInstance *instance);

// The bodies stay in the world, which may itself be gone already. Does nothing to null.
KEEL_API void keel_instance_destroy(KeelInstance *instance);

// For a world whose bodies come and go under new handles, as a worker's do. Call it first while they are all there, and
// again to turn to another world in which they have the same ids. From then on bodies, shapes and joints are looked up
// each time, which may allocate; zones and fluids are not. The instance must be in the root space.
KEEL_API KeelStatus keel_instance_share(KeelInstance *instance, KeelWorld *world);

// By number and by name. Each gives the null handle if there is no such part.
KEEL_API KeelBody keel_instance_body(const KeelInstance *instance, size_t index);
KEEL_API KeelShape keel_instance_shape(const KeelInstance *instance, size_t index);
KEEL_API KeelJoint keel_instance_joint(const KeelInstance *instance, size_t index);
KEEL_API KeelZone keel_instance_zone(const KeelInstance *instance, size_t index);
KEEL_API KeelFluid keel_instance_fluid(const KeelInstance *instance, size_t index);
KEEL_API KeelBody keel_instance_find(const KeelInstance *instance, const char *name);
KEEL_API KeelShape keel_instance_find_shape(const KeelInstance *instance, const char *name);
KEEL_API KeelJoint keel_instance_find_joint(const KeelInstance *instance, const char *name);
KEEL_API KeelZone keel_instance_find_zone(const KeelInstance *instance, const char *name);
KEEL_API KeelFluid keel_instance_find_fluid(const KeelInstance *instance, const char *name);

// Carries out, in the order of the file, the actions that come before step `step`, counted from 0. Those on a body or
// joint that is gone, or that the world has no authority over, are skipped. If the world refuses one, it returns at
// once, and the earlier ones stand.
//
// It allocates nothing. For the step after the last one asked for, its cost follows the number of actions in that step.
// Any other step, as after a restore, costs one pass over all of them.
KEEL_API KeelStatus keel_instance_act(KeelInstance *instance, uint64_t step, KeelError *error);

#endif
