// Builds a scene's bodies and joints in a world.
#include "characters.h"
#include "instance.h"
#include "message.h"
#include "placement.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

bool kl_refused(const KeelInstance *instance, const char *list, uint32_t entry, const char *key, KeelError *error) {
  const KeelError *cause = keel_world_error(instance->world);
  return kl_scene_fail(error, cause->status, "%s: %s[%" PRIu32 "]%s: %s", instance->scene->source, list, entry, key,
                       cause->message);
}

bool kl_refused_body(const KeelInstance *instance, uint32_t body, const char *key, KeelError *error) {
  return kl_refused(instance, instance->scene->body_list, instance->scene->bodies[body].entry, key, error);
}

static KeelShape add_shape(const KeelInstance *instance, KeelBody body, const SceneShape *shape) {
  KeelWorld *world = instance->world;
  switch (shape->kind) {
  case KEEL_BOX: return keel_body_add_box(world, body, shape->size, &shape->def);
  case KEEL_CAPSULE: return keel_body_add_capsule(world, body, shape->radius, shape->height, &shape->def);
  case KEEL_SPHERE: return keel_body_add_sphere(world, body, shape->radius, &shape->def);
  case KEEL_CYLINDER: return keel_body_add_cylinder(world, body, shape->radius, shape->height, &shape->def);
  default: return keel_body_add_asset(world, body, instance->scene->assets[shape->asset], shape->size, &shape->def);
  }
}

static float moment_about(const KeelMass *mass, KeelQuat axes, Vector axis) {
  Vector a = rotate(compose(inverse(turn_of(mass->axes)), turn_of(axes)), axis);
  return (float)dot(widen(mass->moments), (Vector){a.x * a.x, a.y * a.y, a.z * a.z});
}

static KeelStatus set_inertia(KeelWorld *world, KeelBody body, SceneInertia inertia) {
  KeelMass own;
  (void)keel_body_get_mass(world, body, &own);
  if (inertia.moments.x == 0) inertia.moments.x = moment_about(&own, inertia.axes, (Vector){1, 0, 0});
  if (inertia.moments.y == 0) inertia.moments.y = moment_about(&own, inertia.axes, (Vector){0, 1, 0});
  if (inertia.moments.z == 0) inertia.moments.z = moment_about(&own, inertia.axes, (Vector){0, 0, 1});
  return keel_body_set_inertia(world, body, inertia.moments, inertia.axes);
}

// The body's settings, where the scene has been placed.
static KeelBodyDef placed_def(const KeelInstance *instance, const SceneBody *body) {
  KeelBodyDef def = body->def;
  def.frame = kl_instance_frame(instance, body->carrier);
  if (body->carrier != NO_BODY) return def;
  def.position = place_point(&instance->placement, def.position);
  def.rotation = place_rotation(&instance->placement, def.rotation);
  def.velocity = place_direction(&instance->placement, def.velocity);
  def.angular_velocity = place_vec3(&instance->placement, def.angular_velocity);
  return def;
}

// Returns the key that the world refused, or null. The order matters: velocities are those of the final centre of mass,
// and a frame samples its carrier's motion when it is made.
static const char *apply_settings(KeelWorld *world, KeelBody handle, const SceneBody *body, const KeelBodyDef *def) {
  if ((body->parts & PART_MASS) && keel_body_set_mass(world, handle, body->mass)) return ".mass";
  if ((body->parts & PART_CENTER_OF_MASS) && keel_body_set_center_of_mass(world, handle, body->center_of_mass))
    return ".center_of_mass";
  if ((body->parts & PART_INERTIA) && set_inertia(world, handle, body->inertia)) return ".inertia";
  if (keel_body_set_velocity(world, handle, def->velocity)) return ".velocity";
  if (keel_body_set_angular_velocity(world, handle, def->angular_velocity)) return ".angular_velocity";
  if ((body->parts & PART_FRAME_INERTIA) && keel_body_set_frame_inertia(world, handle, &body->frame_inertia))
    return ".frame_inertia";
  return NULL;
}

static const char *add_frame(const KeelInstance *instance, KeelBody handle, const SceneBody *body) {
  if (!(body->parts & PART_FRAME)) return NULL;
  KeelFrame frame = keel_frame_create(instance->world, handle, &body->frame);
  if (!frame.value) return ".frame";
  SceneVolumes parts = body->interior;
  bool failed = parts.count &&
                keel_frame_set_interior(instance->world, frame, instance->scene->volumes + parts.first, parts.count);
  return failed ? ".frame.interior" : NULL;
}

static bool build_body(KeelInstance *instance, uint32_t index, KeelError *error) {
  const SceneBody *body = &instance->scene->bodies[index];
  KeelBodyDef def = placed_def(instance, body), at_rest = def;
  at_rest.velocity = (KeelVelocity){0};
  at_rest.angular_velocity = (KeelVec3){0};
  KeelBody handle = instance->bodies[index] = keel_body_create(instance->world, &at_rest);
  if (!handle.value) return kl_refused_body(instance, index, "", error);

  for (uint32_t i = 0; i < body->shape_count; i++) {
    uint32_t shape = body->first_shape + i;
    instance->shapes[shape] = add_shape(instance, handle, &instance->scene->shapes[shape]);
    if (instance->shapes[shape].value) continue;
    char key[32];
    (void)snprintf(key, sizeof key, ".shapes[%" PRIu32 "]", i);
    return kl_refused_body(instance, index, key, error);
  }
  const char *key = kl_build_mover(instance->world, handle, body);
  if (!key) key = apply_settings(instance->world, handle, body, &def);
  if (!key) key = add_frame(instance, handle, body);
  if (!key) key = kl_build_vehicle(instance, handle, body);
  return !key || kl_refused_body(instance, index, key, error);
}

static KeelMount place_mount(const KeelPlacement *placement, KeelMount mount) {
  return (KeelMount){place_point(placement, mount.position), place_rotation(placement, mount.rotation)};
}

static KeelStatus lay_out(const KeelInstance *instance, const SceneJoint *joint, KeelJointDef *def) {
  bool is_carried = instance->scene->bodies[joint->a != NO_BODY ? joint->a : joint->b].carrier != NO_BODY;
  KeelPlacement placement = is_carried ? keel_placement() : instance->placement;
  KeelPos anchor = place_point(&placement, joint->anchor);
  if (joint->layout == LAYOUT_ANCHOR)
    return keel_joint_def_place(instance->world, def, anchor, place_vec3(&placement, joint->axis));
  if (joint->layout == LAYOUT_MOUNTS) {
    if (joint->a == NO_BODY) def->mount_a = place_mount(&placement, def->mount_a);
    if (joint->b == NO_BODY) def->mount_b = place_mount(&placement, def->mount_b);
    return KEEL_OK;
  }
  KeelPos anchor_b = place_point(&placement, joint->anchor_b);
  if (joint->anchors_at_b) {
    KeelBodyDef a, b;
    (void)keel_body_get_def(instance->world, def->a, &a);
    (void)keel_body_get_def(instance->world, def->b, &b);
    anchor_b = b.position;
    (void)keel_frame_convert_point(instance->world, b.frame, a.frame, &anchor_b);
  }
  KeelStatus status = keel_joint_def_span(instance->world, def, anchor, anchor_b);
  if (!joint->keeps_length) def->limits[KEEL_DISTANCE] = joint->def.limits[KEEL_DISTANCE];
  return status;
}

static bool build_joint(KeelInstance *instance, uint32_t index, KeelError *error) {
  const KeelScene *scene = instance->scene;
  const SceneJoint *joint = &scene->joints[index];
  KeelJointDef def = joint->def;
  def.a = keel_instance_body(instance, joint->a);
  def.b = keel_instance_body(instance, joint->b);
  if (lay_out(instance, joint, &def) == KEEL_OK) instance->joints[index] = keel_joint_create(instance->world, &def);
  return instance->joints[index].value || kl_refused(instance, scene->joint_list, joint->entry, "", error);
}

static float largest_size(KeelVec3 v) { return fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z))); }

// Only now is the mass known. This is the least that the push can do: its point, the body's pose and other pushes may
// add to it, and then the world refuses it when its step comes.
static bool check_push(const KeelInstance *instance, const SceneAction *action, double rate, KeelError *error) {
  bool twists = action->verb == VERB_TORQUE || action->verb == VERB_RELATIVE_TORQUE;
  bool pushes = action->verb == VERB_FORCE || action->verb == VERB_RELATIVE_FORCE;
  if (!twists && !pushes) return true;
  const SceneBody *body = &instance->scene->bodies[action->body];
  if (body->def.type != KEEL_DYNAMIC || body->changes_mass) return true;

  KeelMass mass;
  (void)keel_body_get_mass(instance->world, instance->bodies[action->body], &mass);
  double change = largest_size(action->vector), limit = twists ? KEEL_MAX_SPIN : KEEL_MAX_SPEED;
  if (action->mode == KEEL_FORCE || action->mode == KEEL_ACCELERATION) change /= rate;
  if (action->mode == KEEL_FORCE || action->mode == KEEL_IMPULSE)
    change /= twists ? largest_size(mass.moments) : mass.mass;
  if (change <= limit) return true;
  return kl_scene_fail(error, KEEL_INVALID_ARGUMENT,
                       "%s: actions[%" PRIu32
                       "].%s: would change the %s of \"%s\" by %.3g %s in one step; the limit is %g",
                       instance->scene->source, action->entry, action->key, twists ? "spin" : "velocity",
                       kl_scene_excerpt(body->name).text, change, twists ? "rad/s" : "m/s", limit);
}

bool kl_instance_build(KeelInstance *instance, KeelError *error) {
  const KeelScene *scene = instance->scene;
  if (scene->body_count && keel_world_reserve(instance->world, scene->body_count, scene->shape_count))
    return kl_refused_body(instance, 0, "", error);
  for (uint32_t i = 0; i < scene->body_count; i++)
    if (!build_body(instance, scene->build_order[i], error)) return false;
  for (uint32_t i = 0; i < scene->body_count; i++) {
    const char *key = kl_board(instance, i);
    if (key) return kl_refused_body(instance, i, key, error);
  }
  if (!kl_instance_build_influences(instance, error)) return false;
  for (uint32_t i = 0; i < scene->joint_count; i++)
    if (!build_joint(instance, i, error)) return false;
  for (uint32_t i = 0; i < scene->pair_count; i++) {
    ScenePair pair = scene->pairs[i];
    if (keel_body_ignore(instance->world, instance->bodies[pair.a], instance->bodies[pair.b], true))
      return kl_refused_body(instance, pair.a, ".ignore", error);
  }
  for (uint32_t i = 0; i < scene->body_count; i++)
    if (scene->bodies[i].asleep && keel_body_sleep(instance->world, instance->bodies[i]))
      return kl_refused_body(instance, i, ".asleep", error);

  KeelWorldDef settings;
  (void)keel_world_get_def(instance->world, &settings);
  for (uint32_t i = 0; i < scene->action_count; i++)
    if (!check_push(instance, &scene->actions[i], settings.rate, error)) return false;
  return true;
}
