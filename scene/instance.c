// Builds a scene's bodies in a world, all of them or none.
#include "instance.h"
#include "message.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Passes on the world's refusal, with the place in the scene that caused it. `key` is empty or starts with a dot.
static bool refused(const KeelInstance *instance, uint32_t body, const char *key, KeelError *error) {
  const KeelError *cause = keel_world_error(instance->world);
  return kl_scene_fail(error, cause->status, "%s: bodies[%" PRIu32 "]%s: %s", instance->scene->source, body, key,
                       cause->message);
}

static KeelShape add_shape(KeelWorld *world, KeelBody body, const SceneShape *shape) {
  switch (shape->kind) {
  case KEEL_BOX: return keel_body_add_box(world, body, shape->size, &shape->def);
  case KEEL_CAPSULE: return keel_body_add_capsule(world, body, shape->radius, shape->height, &shape->def);
  case KEEL_SPHERE: return keel_body_add_sphere(world, body, shape->radius, &shape->def);
  }
  return (KeelShape){0};
}

// Returns the key that the world refused, or null. The order matters: velocities are those of the final centre of mass,
// and a frame samples its carrier's motion when it is made.
static const char *apply_settings(KeelWorld *world, KeelBody handle, const SceneBody *body) {
  if ((body->parts & PART_MASS) && keel_body_set_mass(world, handle, body->mass)) return ".mass";
  if ((body->parts & PART_CENTER_OF_MASS) && keel_body_set_center_of_mass(world, handle, body->center_of_mass))
    return ".center_of_mass";
  if ((body->parts & PART_INERTIA) && keel_body_set_inertia(world, handle, body->inertia.moments, body->inertia.axes))
    return ".inertia";
  if (keel_body_set_velocity(world, handle, body->def.velocity)) return ".velocity";
  if (keel_body_set_angular_velocity(world, handle, body->def.angular_velocity)) return ".angular_velocity";
  if ((body->parts & PART_FRAME_INERTIA) && keel_body_set_frame_inertia(world, handle, &body->frame_inertia))
    return ".frame_inertia";
  if ((body->parts & PART_FRAME) && !keel_frame_create(world, handle, &body->frame).value) return ".frame";
  return NULL;
}

static bool build_body(KeelInstance *instance, uint32_t index, KeelError *error) {
  const SceneBody *body = &instance->scene->bodies[index];
  KeelBodyDef def = body->def;
  def.frame = kl_instance_frame(instance, body->carrier);
  def.velocity = (KeelVelocity){0};
  def.angular_velocity = (KeelVec3){0};
  KeelBody handle = instance->bodies[index] = keel_body_create(instance->world, &def);
  if (!handle.value) return refused(instance, index, "", error);

  for (uint32_t i = 0; i < body->shape_count; i++) {
    if (add_shape(instance->world, handle, &instance->scene->shapes[body->first_shape + i]).value) continue;
    char key[32];
    (void)snprintf(key, sizeof key, ".shapes[%" PRIu32 "]", i);
    return refused(instance, index, key, error);
  }
  const char *key = apply_settings(instance->world, handle, body);
  return !key || refused(instance, index, key, error);
}

static float largest_size(KeelVec3 v) { return fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z))); }

// Only now is the mass known. This is the least that the push can do: its point, the body's pose and other pushes may
// add to it, and then the world refuses it when its step comes.
static bool check_push(const KeelInstance *instance, const SceneAction *action, double rate, KeelError *error) {
  const SceneBody *body = &instance->scene->bodies[action->body];
  bool turns = action->verb == VERB_TORQUE || action->verb == VERB_RELATIVE_TORQUE;
  bool pushes = action->verb == VERB_FORCE || action->verb == VERB_RELATIVE_FORCE;
  if (!(turns || pushes) || body->def.type != KEEL_DYNAMIC || body->changes_mass) return true;

  KeelMass mass;
  (void)keel_body_get_mass(instance->world, instance->bodies[action->body], &mass);
  double change = largest_size(action->vector), limit = turns ? KEEL_MAX_SPIN : KEEL_MAX_SPEED;
  if (action->mode == KEEL_FORCE || action->mode == KEEL_ACCELERATION) change /= rate;
  if (action->mode == KEEL_FORCE || action->mode == KEEL_IMPULSE)
    change /= turns ? largest_size(mass.moments) : mass.mass;
  if (change <= limit) return true;
  return kl_scene_fail(error, KEEL_INVALID_ARGUMENT,
                       "%s: actions[%" PRIu32
                       "].%s: would change the %s of \"%s\" by %.3g %s in one step; the limit is %g",
                       instance->scene->source, action->entry, action->key, turns ? "spin" : "velocity",
                       kl_scene_excerpt(body->name).text, change, turns ? "rad/s" : "m/s", limit);
}

static bool build(KeelInstance *instance, KeelError *error) {
  const KeelScene *scene = instance->scene;
  for (uint32_t i = 0; i < scene->body_count; i++)
    if (!build_body(instance, scene->build_order[i], error)) return false;
  for (uint32_t i = 0; i < scene->body_count; i++)
    if (scene->bodies[i].asleep && keel_body_sleep(instance->world, instance->bodies[i]))
      return refused(instance, i, ".asleep", error);

  KeelWorldDef settings;
  (void)keel_world_get_def(instance->world, &settings);
  for (uint32_t i = 0; i < scene->action_count; i++)
    if (!check_push(instance, &scene->actions[i], settings.rate, error)) return false;
  return true;
}

// Contents go before their carriers, so that nothing has to be moved out of a frame.
static void unbuild(KeelInstance *instance) {
  for (uint32_t i = instance->scene->body_count; i-- > 0;) {
    KeelBody body = instance->bodies[instance->scene->build_order[i]];
    if (body.value) (void)keel_body_destroy(instance->world, body);
  }
}

KeelInstance *keel_instance_create(KeelWorld *world, const KeelScene *scene, KeelError *error) {
  if (!world || !scene) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_instance_create: %s is null", world ? "scene" : "world");
    return NULL;
  }
  // The handles and the list of running actions follow it in one block.
  KeelInstance *instance =
      calloc(1, sizeof *instance + scene->body_count * sizeof(KeelBody) + scene->action_count * sizeof(uint32_t));
  if (!instance) {
    kl_scene_fail_memory(error, scene->source);
    return NULL;
  }
  instance->world = world;
  instance->scene = scene;
  instance->schedule.running = (uint32_t *)(instance->bodies + scene->body_count);
  if (build(instance, error)) return instance;
  unbuild(instance);
  free(instance);
  return NULL;
}

void keel_instance_destroy(KeelInstance *instance) { free(instance); }

KeelBody keel_instance_body(const KeelInstance *instance, size_t index) {
  return instance && index < instance->scene->body_count ? instance->bodies[index] : (KeelBody){0};
}

KeelBody keel_instance_find(const KeelInstance *instance, const char *name) {
  return instance && name ? keel_instance_body(instance, kl_scene_find_body(instance->scene, name)) : (KeelBody){0};
}

KeelFrame kl_instance_frame(const KeelInstance *instance, uint32_t carrier) {
  KeelFrame frame = {0};
  if (carrier != NO_BODY) (void)keel_body_get_carried_frame(instance->world, instance->bodies[carrier], &frame);
  return frame;
}
