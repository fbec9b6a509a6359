// Carries out a scene's actions as calls on a world.
#include "instance.h"
#include "message.h"

#include <inttypes.h>

// The body exists, so reading it cannot fail.
static KeelBodyDef def_of(const KeelWorld *world, KeelBody body) {
  KeelBodyDef def;
  (void)keel_body_get_def(world, body, &def);
  return def;
}

static KeelPos cross(KeelPos a, KeelPos b) {
  return (KeelPos){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static KeelPos rotate(KeelQuat q, KeelPos v) {
  KeelPos axis = {q.x, q.y, q.z}, once = cross(axis, v), twice = cross(axis, once);
  return (KeelPos){v.x + 2 * (q.w * once.x + twice.x), v.y + 2 * (q.w * once.y + twice.y),
                   v.z + 2 * (q.w * once.z + twice.z)};
}

// A thruster: both the force and its point turn with the body.
static KeelStatus add_relative_force_at(KeelWorld *world, KeelBody body, const SceneAction *action) {
  KeelBodyDef now = def_of(world, body);
  KeelPos force = rotate(now.rotation, (KeelPos){action->vector.x, action->vector.y, action->vector.z});
  KeelPos arm = rotate(now.rotation, action->point);
  KeelPos point = {now.position.x + arm.x, now.position.y + arm.y, now.position.z + arm.z};
  return keel_body_add_force_at(world, body, (KeelVec3){(float)force.x, (float)force.y, (float)force.z}, point,
                                action->mode);
}

static KeelStatus carry_out(const KeelInstance *instance, KeelBody body, const SceneAction *action) {
  KeelWorld *world = instance->world;
  switch (action->verb) {
  case VERB_SET_TYPE: return keel_body_set_type(world, body, action->type);
  case VERB_SET_ACTIVE: return keel_body_set_active(world, body, action->flag);
  case VERB_SET_IN: return keel_body_set_frame(world, body, kl_instance_frame(instance, action->carrier));
  case VERB_SET_MASS: return keel_body_set_mass(world, body, action->number);
  case VERB_SET_CENTER_OF_MASS: return keel_body_set_center_of_mass(world, body, action->vector);
  case VERB_SET_DRAG: return keel_body_set_drag(world, body, action->number, def_of(world, body).angular_drag);
  case VERB_SET_ANGULAR_DRAG: return keel_body_set_drag(world, body, def_of(world, body).drag, action->number);
  case VERB_SET_USE_GRAVITY: return keel_body_set_use_gravity(world, body, action->flag);
  case VERB_SET_GYROSCOPIC: return keel_body_set_gyroscopic(world, body, action->flag);
  case VERB_SET_LOCKS: return keel_body_set_locks(world, body, action->locks);
  case VERB_SET_FRAME_INERTIA: return keel_body_set_frame_inertia(world, body, &action->frame_inertia);
  case VERB_SET_POSITION: return keel_body_teleport(world, body, action->position, def_of(world, body).rotation);
  case VERB_SET_ROTATION: return keel_body_teleport(world, body, def_of(world, body).position, action->rotation);
  case VERB_SET_VELOCITY: return keel_body_set_velocity(world, body, action->velocity);
  case VERB_SET_ANGULAR_VELOCITY: return keel_body_set_angular_velocity(world, body, action->vector);
  case VERB_MOVE_TO:
    return keel_body_move_to(world, body, action->target.position,
                             action->target.has_rotation ? action->target.rotation : def_of(world, body).rotation);
  case VERB_FORCE:
    return action->has_point ? keel_body_add_force_at(world, body, action->vector, action->point, action->mode)
                             : keel_body_add_force(world, body, action->vector, action->mode);
  case VERB_RELATIVE_FORCE:
    return action->has_point ? add_relative_force_at(world, body, action)
                             : keel_body_add_relative_force(world, body, action->vector, action->mode);
  case VERB_TORQUE: return keel_body_add_torque(world, body, action->vector, action->mode);
  case VERB_RELATIVE_TORQUE: return keel_body_add_relative_torque(world, body, action->vector, action->mode);
  case VERB_EXPLOSION: return keel_body_add_explosion(world, body, action->explosion, action->mode);
  case VERB_WAKE: return keel_body_wake(world, body);
  case VERB_SLEEP: return keel_body_sleep(world, body);
  }
  return KEEL_OK;
}

KeelStatus keel_instance_act(KeelInstance *instance, uint64_t step, KeelError *error) {
  if (!instance) {
    kl_scene_fail(error, KEEL_INVALID_ARGUMENT, "keel_instance_act: instance is null");
    return KEEL_INVALID_ARGUMENT;
  }
  const KeelScene *scene = instance->scene;
  kl_schedule_seek(&instance->schedule, scene, step);
  for (uint32_t i = 0; i < instance->schedule.running_count; i++) {
    const SceneAction *action = &scene->actions[instance->schedule.running[i]];
    KeelBody body = instance->bodies[action->body];
    KeelStatus status = keel_body_exists(instance->world, body) ? carry_out(instance, body, action) : KEEL_OK;
    if (status == KEEL_OK) continue;
    kl_scene_fail(error, status, "%s: actions[%" PRIu32 "].%s: at step %" PRIu64 ": %s", scene->source, action->entry,
                  action->key, step, keel_world_error(instance->world)->message);
    return status;
  }
  return KEEL_OK;
}
