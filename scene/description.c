// Growing, reading and freeing a scene's description.
#include "description.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// Returns the array with room for one more item, or null with the old array intact.
static void *make_room(void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
  if (count < *capacity) return items;
  size_t larger = (size_t)count + count / 2 + 16;
  if (larger >= UINT32_MAX || larger > SIZE_MAX / item_size) return NULL;
  void *moved = realloc(items, larger * item_size);
  if (moved) *capacity = (uint32_t)larger;
  return moved;
}

KeelScene *kl_scene_create(const char *source) {
  KeelScene *scene = malloc(sizeof *scene);
  if (!scene) return NULL;
  KeelWorldDef defaults = keel_world_def();
  *scene = (KeelScene){.source = strdup(source),
                       .rate = defaults.rate,
                       .gravity = defaults.gravity,
                       .sleep = defaults.sleep,
                       .names = json_object()};
  if (scene->source && scene->names) return scene;
  keel_scene_destroy(scene);
  return NULL;
}

void keel_scene_destroy(KeelScene *scene) {
  if (!scene) return;
  free(scene->source);
  free(scene->bodies);
  free(scene->shapes);
  free(scene->actions);
  json_decref(scene->names);
  free(scene->build_order);
  free(scene->starts);
  free(scene);
}

SceneBody *kl_scene_add_body(KeelScene *scene) {
  SceneBody *bodies = make_room(scene->bodies, scene->body_count, &scene->body_capacity, sizeof *bodies);
  if (!bodies) return NULL;
  scene->bodies = bodies;
  SceneBody *body = &bodies[scene->body_count++];
  *body = (SceneBody){.def = keel_body_def(),
                      .carrier = NO_BODY,
                      .inertia.axes.w = 1,
                      .frame = keel_frame_def(),
                      .frame_inertia = keel_frame_inertia()};
  body->frame.gravity = scene->gravity;
  return body;
}

bool kl_scene_add_shape(KeelScene *scene, const SceneShape *shape) {
  SceneShape *shapes = make_room(scene->shapes, scene->shape_count, &scene->shape_capacity, sizeof *shapes);
  if (!shapes) return false;
  scene->shapes = shapes;
  shapes[scene->shape_count++] = *shape;
  return true;
}

bool kl_scene_add_action(KeelScene *scene, const SceneAction *action) {
  SceneAction *actions = make_room(scene->actions, scene->action_count, &scene->action_capacity, sizeof *actions);
  if (!actions) return false;
  scene->actions = actions;
  actions[scene->action_count++] = *action;
  return true;
}

bool kl_scene_name_body(KeelScene *scene, uint32_t body, const char *name) {
  if (json_object_set_new(scene->names, name, json_integer(body)) != 0) return false;
  scene->bodies[body].name = json_object_iter_key(json_object_iter_at(scene->names, name));
  return true;
}

uint32_t kl_scene_find_body(const KeelScene *scene, const char *name) {
  const json_t *number = json_object_get(scene->names, name);
  return number ? (uint32_t)json_integer_value(number) : NO_BODY;
}

KeelWorldDef keel_scene_world_def(const KeelScene *scene) {
  KeelWorldDef def = keel_world_def();
  if (!scene) return def;
  def.rate = scene->rate;
  def.gravity = scene->gravity;
  def.sleep = scene->sleep;
  return def;
}

size_t keel_scene_body_count(const KeelScene *scene) { return scene ? scene->body_count : 0; }

const char *keel_scene_body_name(const KeelScene *scene, size_t index) {
  return index < keel_scene_body_count(scene) ? scene->bodies[index].name : NULL;
}
