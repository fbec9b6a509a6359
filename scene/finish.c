// Orders a scene's bodies and actions, and checks the rules that span several of them.
#include "description.h"
#include "message.h"
#include "pose.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// What the passes over the scene know of one body.
typedef struct Progress {
  uint32_t walk; // the body from which a search for cycles reached it
  bool ordered;
  uint32_t depth;    // the number of frames around it
  KeelBodyType type; // as the actions seen so far leave it
  bool active;       // likewise
  // Of those actions, the last to end among those that give it a target, give it a speed, and switch it off.
  const SceneAction *last_target, *last_speed, *last_switch_off;
} Progress;

typedef struct Check {
  KeelScene *scene;
  KeelError *error;
  Progress *progress;
  uint32_t ordered_count;
} Check;

PRINTF_LIKE(4) static bool refuse(const Check *check, const char *list, uint32_t index, const char *format, ...) {
  char rest[sizeof check->error->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(rest, sizeof rest, format, arguments);
  va_end(arguments);
  return kl_scene_fail(check->error, KEEL_INVALID_ARGUMENT, "%s: %s[%" PRIu32 "].%s", check->scene->source, list, index,
                       rest);
}

// Only for a body that something refers to, which therefore has a name.
static Excerpt name_of(const Check *check, uint32_t body) { return kl_scene_excerpt(check->scene->bodies[body].name); }

static bool lacks_frame(const KeelScene *scene, uint32_t carrier) {
  return carrier != NO_BODY && !(scene->bodies[carrier].parts & PART_FRAME);
}

static bool check_body(const Check *check, uint32_t index) {
  const SceneBody *body = &check->scene->bodies[index];
  const char *motion = NULL;
  if (!is_zero(widen(body->def.angular_velocity))) motion = "angular_velocity";
  if (!is_zero(body->def.velocity)) motion = "velocity";

  if (motion && body->def.type == KEEL_STATIC)
    return refuse(check, "bodies", index, "%s: a static body cannot move; make it kinematic", motion);
  if (motion && body->asleep)
    return refuse(check, "bodies", index, "%s: must be zero on a body that is asleep", motion);
  if (body->asleep && !check->scene->sleep) return refuse(check, "bodies", index, "asleep: the scene forbids sleep");
  if (lacks_frame(check->scene, body->carrier))
    return refuse(check, "bodies", index, "in: \"%s\" has no frame", name_of(check, body->carrier).text);
  return true;
}

// A key by which each body may name another, so that they form chains.
typedef struct Link {
  const char *key, *chain;
  size_t offset;
} Link;

static uint32_t follow(const Check *check, const Link *link, uint32_t body) {
  return *(const uint32_t *)((const char *)&check->scene->bodies[body] + link->offset);
}

static bool refuse_cycle(const Check *check, const Link *link, uint32_t start) {
  char names[512];
  size_t used = 0;
  uint32_t at = start;
  do {
    at = follow(check, link, at);
    used += (size_t)snprintf(names + used, sizeof names - used, " %s \"%s\"", link->key, name_of(check, at).text);
  } while (at != start && used < sizeof names - sizeof(Excerpt) - sizeof " rides \"\"");
  return refuse(check, "bodies", start, "%s: the %s form a cycle: \"%s\"%s%s", link->key, link->chain,
                name_of(check, start).text, names, at == start ? "" : " and so on");
}

// A walk that comes upon its own marks has gone round.
static bool check_chains(const Check *check, const Link *link) {
  for (uint32_t i = 0; i < check->scene->body_count; i++) check->progress[i].walk = NO_BODY;
  for (uint32_t i = 0; i < check->scene->body_count; i++) {
    uint32_t at = i;
    for (; at != NO_BODY && check->progress[at].walk == NO_BODY; at = follow(check, link, at))
      check->progress[at].walk = i;
    if (at != NO_BODY && check->progress[at].walk == i) return refuse_cycle(check, link, at);
  }
  return true;
}

static bool refuse_depth(const Check *check, uint32_t body) {
  return refuse(check, "bodies", body, "in: frames are nested more than %d deep", KEEL_MAX_FRAME_DEPTH);
}

// Appends a body to the build order, after those of its carriers that are not there yet.
static bool order_body(Check *check, uint32_t body) {
  KeelScene *scene = check->scene;
  uint32_t chain[KEEL_MAX_FRAME_DEPTH + 1], length = 0, above = body;
  for (; above != NO_BODY && !check->progress[above].ordered; above = scene->bodies[above].carrier) {
    if (length == KEEL_MAX_FRAME_DEPTH + 1) return refuse_depth(check, body);
    chain[length++] = above;
  }
  for (uint32_t depth = above == NO_BODY ? 0 : check->progress[above].depth + 1; length > 0; depth++) {
    uint32_t next = chain[--length];
    if (depth >= KEEL_MAX_FRAME_DEPTH && (scene->bodies[next].parts & PART_FRAME)) return refuse_depth(check, next);
    const KeelBodyDef *def = &scene->bodies[next].def;
    check->progress[next] = (Progress){.ordered = true, .depth = depth, .type = def->type, .active = def->active};
    scene->build_order[check->ordered_count++] = next;
  }
  return true;
}

// Whether `earlier`, which started before it or is null, is carried out again after `action` has been in `step`.
static bool runs_after(const SceneAction *earlier, const SceneAction *action, uint64_t step) {
  return earlier && (earlier->to - 1 > step || (earlier->to - 1 == step && earlier > action));
}

static void keep_last(const SceneAction **last, const SceneAction *action) {
  if (!runs_after(*last, action, action->to - 1)) *last = action;
}

static bool check_ended(const Check *check, const SceneAction *action, const SceneAction *earlier) {
  if (!runs_after(earlier, action, action->from)) return true;
  return refuse(check, "actions", action->entry, "%s: actions[%" PRIu32 "].%s is still running, and could not go on",
                action->key, earlier->entry, earlier->key);
}

static bool refuse_state(const Check *check, const SceneAction *action, const char *state) {
  return refuse(check, "actions", action->entry, "%s: \"%s\" is %s at step %" PRIu64, action->key,
                name_of(check, action->body).text, state, action->from);
}

static bool check_set_type(const Check *check, const SceneAction *action, Progress *body) {
  if (action->to - action->from > 1) return refuse(check, "actions", action->entry, "to: set_type takes one step");
  body->type = action->type;
  if (action->type != KEEL_KINEMATIC && !check_ended(check, action, body->last_target)) return false;
  return action->type != KEEL_STATIC || check_ended(check, action, body->last_speed);
}

static bool check_set_active(const Check *check, const SceneAction *action, Progress *body) {
  body->active = action->flag && !runs_after(body->last_switch_off, action, action->to - 1);
  if (action->flag) return true;
  keep_last(&body->last_switch_off, action);
  return check_ended(check, action, body->last_target);
}

// With carriers left where they are, no order of moves can make a cycle or nest too deep.
static bool check_set_in(const Check *check, const SceneAction *action) {
  if (check->scene->bodies[action->body].parts & PART_FRAME)
    return refuse(check, "actions", action->entry, "set_in: \"%s\" has a frame, and only other bodies can be moved",
                  name_of(check, action->body).text);
  if (!lacks_frame(check->scene, action->carrier)) return true;
  return refuse(check, "actions", action->entry, "set_in: \"%s\" has no frame", name_of(check, action->carrier).text);
}

static bool check_set_speed(const Check *check, const SceneAction *action, Progress *body) {
  keep_last(&body->last_speed, action);
  return body->type != KEEL_STATIC || refuse_state(check, action, "static");
}

static bool check_move_to(const Check *check, const SceneAction *action, Progress *body) {
  keep_last(&body->last_target, action);
  if (body->type != KEEL_KINEMATIC) return refuse_state(check, action, "not kinematic");
  bool stays_active = body->active && !runs_after(body->last_switch_off, action, action->from);
  return stays_active || refuse_state(check, action, "not active");
}

// Actions come in the order in which they start, so that each sees its body as it will be by then.
static bool check_action(const Check *check, const SceneAction *action) {
  if (action->body == NO_BODY) return true;
  KeelScene *scene = check->scene;
  Progress *body = &check->progress[action->body];
  switch (action->verb) {
  case VERB_SET_TYPE: return check_set_type(check, action, body);
  case VERB_SET_ACTIVE: return check_set_active(check, action, body);
  case VERB_SET_IN: return check_set_in(check, action);
  case VERB_SET_MASS: scene->bodies[action->body].changes_mass = true; return true;
  case VERB_SET_VELOCITY: return is_zero(action->velocity) || check_set_speed(check, action, body);
  case VERB_SET_ANGULAR_VELOCITY: return is_zero(widen(action->vector)) || check_set_speed(check, action, body);
  case VERB_MOVE_TO: return check_move_to(check, action, body);
  case VERB_SLEEP: return scene->sleep || refuse(check, "actions", action->entry, "sleep: the scene forbids sleep");
  default: return true;
  }
}

static int compare_starts(const void *left, const void *right) {
  const SceneStart *a = left, *b = right;
  if (a->step != b->step) return a->step < b->step ? -1 : 1;
  return (a->action > b->action) - (a->action < b->action);
}

static bool order_and_check(Check *check) {
  KeelScene *scene = check->scene;
  if (!check_chains(check, &(Link){"in", "frames", offsetof(SceneBody, carrier)}) ||
      !check_chains(check, &(Link){"rides", "riders", offsetof(SceneBody, parent)}))
    return false;
  for (uint32_t i = 0; i < scene->body_count; i++)
    if (!check_body(check, i) || !order_body(check, i)) return false;

  for (uint32_t i = 0; i < scene->action_count; i++) scene->starts[i] = (SceneStart){scene->actions[i].from, i};
  qsort(scene->starts, scene->action_count, sizeof *scene->starts, compare_starts);
  for (uint32_t i = 0; i < scene->action_count; i++)
    if (!check_action(check, &scene->actions[scene->starts[i].action])) return false;
  return true;
}

bool kl_scene_finish(KeelScene *scene, KeelError *error) {
  json_decref(scene->recipes);
  scene->recipes = NULL;

  // One spare item each, since asking for none may give null.
  Check check = {.scene = scene, .error = error, .progress = calloc(scene->body_count + 1, sizeof(Progress))};
  scene->build_order = calloc(scene->body_count + 1, sizeof *scene->build_order);
  scene->starts = calloc(scene->action_count + 1, sizeof *scene->starts);
  bool allocated = check.progress && scene->build_order && scene->starts;
  bool finished = allocated ? order_and_check(&check) : kl_scene_fail_memory(error, scene->source);
  free(check.progress);
  return finished;
}
