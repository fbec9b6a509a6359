// One copy of a scene in a world.
#pragma once

#include "schedule.h"

struct KeelInstance {
  KeelWorld *world;
  const KeelScene *scene;
  KeelPlacement placement;
  Schedule schedule;
  struct Marks *marks; // null unless it is shared
  // Each in the order of the scene's.
  KeelShape *shapes;
  KeelJoint *joints;
  KeelZone *zones;
  KeelFluid *fluids;
  KeelBody bodies[];
};

// The frame that one of the scene's bodies carries. For NO_BODY it is the one that the scene was placed in.
KeelFrame kl_instance_frame(const KeelInstance *instance, uint32_t carrier);

// build.c. After a failure, what was built is still there.
bool kl_instance_build(KeelInstance *instance, KeelError *error);

// These pass on the world's refusal with the place in the scene that caused it, and return false. `key` is empty or
// starts with a dot.
bool kl_refused(const KeelInstance *instance, const char *list, uint32_t entry, const char *key, KeelError *error);
bool kl_refused_body(const KeelInstance *instance, uint32_t body, const char *key, KeelError *error);

// sharing.c
KeelBody kl_shared_body(const KeelInstance *instance, size_t index);
KeelShape kl_shared_shape(const KeelInstance *instance, size_t index);
KeelJoint kl_shared_joint(const KeelInstance *instance, size_t index);

// influences.c
bool kl_instance_build_influences(KeelInstance *instance, KeelError *error);
void kl_instance_remove_influences(KeelInstance *instance);

// vehicles.c. The first returns the key that was refused, or null.
const char *kl_build_vehicle(const KeelInstance *instance, KeelBody handle, const SceneBody *body);
KeelStatus kl_set_pressures(KeelWorld *world, KeelBody body, const SceneAction *action);
