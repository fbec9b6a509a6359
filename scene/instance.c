// The life of an instance: placing it whole or not at all, finding its parts, and removing it.
#include "instance.h"
#include "message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Contents go before their carriers, so that nothing has to be moved out of a frame.
static KeelStatus unbuild(KeelInstance *instance) {
  kl_instance_remove_influences(instance);
  for (uint32_t i = instance->scene->body_count; i-- > 0;) {
    KeelBody body = keel_instance_body(instance, instance->scene->build_order[i]);
    KeelStatus status = keel_body_exists(instance->world, body) ? keel_body_destroy(instance->world, body) : KEEL_OK;
    if (status != KEEL_OK) return status;
  }
  return KEEL_OK;
}

KeelPlacement keel_placement(void) { return (KeelPlacement){.rotation.w = 1}; }

static bool check_placement(const KeelWorld *world, const KeelPlacement *placement, KeelError *error) {
  KeelPos p = placement->position;
  KeelQuat q = placement->rotation;
  double size = (double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w;
  if (placement->frame.value && !keel_frame_exists(world, placement->frame))
    return kl_scene_fail(error, KEEL_INVALID_HANDLE, "keel_instance_place: placement.frame is stale");
  if (!(fabs(p.x) <= KEEL_MAX_POSITION && fabs(p.y) <= KEEL_MAX_POSITION && fabs(p.z) <= KEEL_MAX_POSITION))
    return kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_instance_place: placement.position must be within %g m",
                         KEEL_MAX_POSITION);
  return (size >= 1e-12 && isfinite(size)) ||
         kl_scene_fail(error, KEEL_INVALID_ARGUMENT,
                       "keel_instance_place: placement.rotation is zero or not finite; start from keel_placement()");
}

static size_t handle_count(const KeelScene *scene) {
  return (size_t)scene->body_count + scene->shape_count + scene->joint_count + scene->influences.zone_count +
         scene->influences.fluid_count;
}

// With null handles.
static KeelInstance *make_instance(KeelWorld *world, const KeelScene *scene, const KeelPlacement *placement,
                                   KeelError *error) {
  if (!world || !scene) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_instance_place: %s is null", world ? "scene" : "world");
    return NULL;
  }
  if (placement && !check_placement(world, placement, error)) return NULL;

  // The handles and the list of running actions follow it in one block.
  KeelInstance *instance =
      calloc(1, sizeof *instance + handle_count(scene) * sizeof(uint64_t) + scene->action_count * sizeof(uint32_t));
  if (!instance) {
    kl_scene_fail_memory(error, scene->source);
    return NULL;
  }
  instance->world = world;
  instance->scene = scene;
  instance->placement = placement ? *placement : keel_placement();
  instance->shapes = (KeelShape *)(instance->bodies + scene->body_count);
  instance->joints = (KeelJoint *)(instance->shapes + scene->shape_count);
  instance->zones = (KeelZone *)(instance->joints + scene->joint_count);
  instance->fluids = (KeelFluid *)(instance->zones + scene->influences.zone_count);
  instance->schedule.running = (uint32_t *)(instance->fluids + scene->influences.fluid_count);
  return instance;
}

KeelInstance *keel_instance_place(KeelWorld *world, const KeelScene *scene, const KeelPlacement *placement,
                                  KeelError *error) {
  KeelInstance *instance = make_instance(world, scene, placement, error);
  if (!instance || kl_instance_build(instance, error)) return instance;
  (void)unbuild(instance);
  free(instance);
  return NULL;
}

KeelInstance *keel_instance_create(KeelWorld *world, const KeelScene *scene, KeelError *error) {
  return keel_instance_place(world, scene, NULL, error);
}

size_t keel_instance_get_handles(const KeelInstance *instance, uint64_t *handles, size_t capacity) {
  size_t count = instance ? handle_count(instance->scene) : 0;
  if (handles && count) memcpy(handles, instance->bodies, (count < capacity ? count : capacity) * sizeof *handles);
  return count;
}

KeelInstance *keel_instance_resume(KeelWorld *world, const KeelScene *scene, const KeelPlacement *placement,
                                   const uint64_t *handles, size_t count, KeelError *error) {
  if (scene && (count != handle_count(scene) || (count && !handles))) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "%s: has %zu parts, but there are %zu handles", scene->source,
                  handle_count(scene), handles ? count : 0);
    return NULL;
  }
  KeelInstance *instance = make_instance(world, scene, placement, error);
  if (instance && count) memcpy(instance->bodies, handles, count * sizeof *handles);
  return instance;
}

KeelStatus keel_instance_remove(KeelInstance *instance) {
  KeelStatus status = instance ? unbuild(instance) : KEEL_OK;
  if (status == KEEL_OK) keel_instance_destroy(instance);
  return status;
}

void keel_instance_destroy(KeelInstance *instance) {
  if (instance) free(instance->marks);
  free(instance);
}

KeelBody keel_instance_body(const KeelInstance *instance, size_t index) {
  if (!instance || index >= instance->scene->body_count) return (KeelBody){0};
  return instance->marks ? kl_shared_body(instance, index) : instance->bodies[index];
}

KeelShape keel_instance_shape(const KeelInstance *instance, size_t index) {
  if (!instance || index >= instance->scene->shape_count) return (KeelShape){0};
  return instance->marks ? kl_shared_shape(instance, index) : instance->shapes[index];
}

KeelJoint keel_instance_joint(const KeelInstance *instance, size_t index) {
  if (!instance || index >= instance->scene->joint_count) return (KeelJoint){0};
  return instance->marks ? kl_shared_joint(instance, index) : instance->joints[index];
}

KeelZone keel_instance_zone(const KeelInstance *instance, size_t index) {
  return instance && index < instance->scene->influences.zone_count ? instance->zones[index] : (KeelZone){0};
}

KeelFluid keel_instance_fluid(const KeelInstance *instance, size_t index) {
  return instance && index < instance->scene->influences.fluid_count ? instance->fluids[index] : (KeelFluid){0};
}

static uint32_t find(const KeelInstance *instance, NameKind kind, const char *name) {
  return instance && name ? kl_scene_find(instance->scene, kind, name) : NOT_FOUND;
}

KeelBody keel_instance_find(const KeelInstance *instance, const char *name) {
  return keel_instance_body(instance, find(instance, NAME_OF_BODY, name));
}

KeelShape keel_instance_find_shape(const KeelInstance *instance, const char *name) {
  return keel_instance_shape(instance, find(instance, NAME_OF_SHAPE, name));
}

KeelJoint keel_instance_find_joint(const KeelInstance *instance, const char *name) {
  return keel_instance_joint(instance, find(instance, NAME_OF_JOINT, name));
}

KeelZone keel_instance_find_zone(const KeelInstance *instance, const char *name) {
  return keel_instance_zone(instance, find(instance, NAME_OF_ZONE, name));
}

KeelFluid keel_instance_find_fluid(const KeelInstance *instance, const char *name) {
  return keel_instance_fluid(instance, find(instance, NAME_OF_FLUID, name));
}

KeelFrame kl_instance_frame(const KeelInstance *instance, uint32_t carrier) {
  if (carrier == NO_BODY) return instance->placement.frame;
  KeelFrame frame = {0};
  (void)keel_body_get_carried_frame(instance->world, keel_instance_body(instance, carrier), &frame);
  return frame;
}
