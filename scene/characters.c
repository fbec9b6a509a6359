// Builds a scene's characters and riders in a world, and carries out the actions on them.
#include "characters.h"

static KeelStatus sit(const KeelInstance *instance, KeelBody body, const SceneSeat *seat) {
  KeelBody holder = keel_instance_body(instance, seat->body);
  if (!keel_body_exists(instance->world, holder)) return KEEL_OK; // it has been destroyed
  return keel_character_sit(instance->world, body, &(KeelSeat){holder, seat->position, seat->rotation});
}

const char *kl_build_mover(KeelWorld *world, KeelBody handle, const SceneBody *body) {
  if (body->is_character && !keel_character_create(world, handle, &body->character.def, &body->character.capsule).value)
    return ".character";
  if (body->is_movement_parent && keel_body_set_movement_parent(world, handle, &body->movement_parent))
    return ".movement_parent";
  return NULL;
}

// It starts at rest on its parent, unless the scene has given it a velocity.
static KeelStatus attach(const KeelInstance *instance, KeelBody handle, const SceneBody *body) {
  KeelWorld *world = instance->world;
  KeelBodyState given;
  (void)keel_body_get_state(world, handle, &given);
  KeelStatus status = keel_body_ride(world, handle, instance->bodies[body->parent]);
  if (status == KEEL_OK && (given.velocity.x != 0 || given.velocity.y != 0 || given.velocity.z != 0))
    status = keel_body_set_velocity(world, handle, given.velocity);
  KeelVec3 spin = given.angular_velocity;
  if (status == KEEL_OK && (spin.x != 0 || spin.y != 0 || spin.z != 0))
    status = keel_body_set_angular_velocity(world, handle, spin);
  return status;
}

// Parents go first, since a rider starts with its parent's velocity.
static const char *board_in_turn(const KeelInstance *instance, uint32_t index, uint32_t depth) {
  const SceneBody *body = &instance->scene->bodies[index];
  KeelBody handle = instance->bodies[index];
  KeelRiding riding;
  (void)keel_body_get_riding(instance->world, handle, &riding);
  if (body->parent == NO_BODY || riding.attached) return NULL;
  if (depth < KEEL_MAX_FRAME_DEPTH && board_in_turn(instance, body->parent, depth + 1)) return ".rides";
  return attach(instance, handle, body) ? ".rides" : NULL;
}

const char *kl_board(const KeelInstance *instance, uint32_t index) {
  const SceneBody *body = &instance->scene->bodies[index];
  const char *key = board_in_turn(instance, index, 0);
  bool sits = body->is_character && body->character.seat.body != NO_BODY;
  return !key && sits && sit(instance, instance->bodies[index], &body->character.seat) ? ".character.seat" : key;
}

static KeelStatus set_up(KeelWorld *world, KeelBody body, KeelVec3 up) {
  KeelCharacterDef def;
  (void)keel_character_get_def(world, body, &def);
  def.up = up;
  return keel_character_set_def(world, body, &def);
}

KeelStatus kl_act_on_mover(const KeelInstance *instance, KeelBody body, const SceneAction *action) {
  KeelWorld *world = instance->world;
  if (action->verb == VERB_SET_RIDES) {
    KeelBody parent = keel_instance_body(instance, action->carrier);
    return keel_body_ride(world, body, keel_body_exists(world, parent) ? parent : (KeelBody){0});
  }
  if (!keel_character_exists(world, body)) return KEEL_OK; // it has been unmade
  switch (action->verb) {
  case VERB_SET_UP: return set_up(world, body, action->vector);
  case VERB_SIT: return sit(instance, body, &action->seat);
  case VERB_LEAVE_SEAT:
    return keel_character_leave_seat(world, body, action->exit.is_given ? &action->exit.position : NULL);
  case VERB_FACE: return keel_character_face(world, body, action->vector);
  case VERB_CROUCH: return keel_character_crouch(world, body, action->flag);
  case VERB_JUMP: return keel_character_jump(world, body, action->number);
  default: return keel_character_walk(world, body, action->vector);
  }
}
