// Growing, reading and freeing a scene's description.
#include "description.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// Returns the array with one more item, or null with the old array intact.
static void *append(void *items, uint32_t *count, uint32_t *capacity, const void *item, size_t item_size) {
  if (*count == *capacity) {
    size_t larger = (size_t)*count + *count / 2 + 16;
    items = larger < UINT32_MAX && larger <= SIZE_MAX / item_size ? realloc(items, larger * item_size) : NULL;
    if (!items) return NULL;
    *capacity = (uint32_t)larger;
  }
  memcpy((char *)items + (*count)++ * item_size, item, item_size);
  return items;
}

// Copies an item to the end of `owner->list`, whose count and capacity are named for the noun. False without memory.
#define APPEND(owner, list, noun, item)                                                                                \
  __extension__({                                                                                                      \
    __typeof__(*(owner)->list) copy = (item);                                                                          \
    void *longer = append((void *)(owner)->list, &(owner)->noun##_count, &(owner)->noun##_capacity, &copy,             \
                          sizeof(__typeof__(copy)));                                                                   \
    if (longer) (owner)->list = longer;                                                                                \
    longer != NULL;                                                                                                    \
  })

KeelScene *kl_scene_create(const char *source) {
  KeelScene *scene = malloc(sizeof *scene);
  if (!scene) return NULL;
  KeelWorldDef defaults = keel_world_def();
  *scene = (KeelScene){.source = strdup(source),
                       .rate = defaults.rate,
                       .gravity = defaults.gravity,
                       .sleep = defaults.sleep,
                       .body_list = "bodies",
                       .joint_list = "joints",
                       .zone_list = "gravity_zones",
                       .recipes = json_object(),
                       .warnings = json_array()};
  bool allocated = scene->source && scene->recipes && scene->warnings;
  for (int kind = 0; kind < NAME_KINDS; kind++) {
    scene->names[kind] = json_object();
    allocated = allocated && scene->names[kind];
  }
  if (allocated) return scene;
  keel_scene_destroy(scene);
  return NULL;
}

void keel_scene_destroy(KeelScene *scene) {
  if (!scene) return;
  free(scene->source);
  free(scene->bodies);
  free(scene->shapes);
  free(scene->actions);
  free(scene->joints);
  free(scene->pairs);
  free(scene->influences.zones);
  free(scene->influences.fluids);
  free(scene->influences.influencers);
  free(scene->influences.boats);
  free(scene->volumes);
  free(scene->vehicles);
  free(scene->wheels);
  for (uint32_t i = 0; i < scene->asset_count; i++) keel_asset_release(scene->assets[i]);
  free(scene->assets);
  for (int kind = 0; kind < NAME_KINDS; kind++) json_decref(scene->names[kind]);
  json_decref(scene->recipes);
  json_decref(scene->warnings);
  free(scene->build_order);
  free(scene->starts);
  free(scene);
}

SceneBody *kl_scene_add_body(KeelScene *scene) {
  SceneBody body = {.entry = scene->body_count,
                    .def = keel_body_def(),
                    .carrier = NO_BODY,
                    .parent = NO_BODY,
                    .vehicle = NOT_FOUND,
                    .movement_parent = keel_movement_parent_def(),
                    .inertia.axes.w = 1,
                    .frame = keel_frame_def(),
                    .frame_inertia = keel_frame_inertia()};
  body.frame.gravity = scene->gravity;
  return APPEND(scene, bodies, body, body) ? &scene->bodies[body.entry] : NULL;
}

SceneShape kl_scene_shape(void) { return (SceneShape){.size = {1, 1, 1}, .asset = NOT_FOUND, .def = keel_shape_def()}; }

bool kl_scene_add_shape(KeelScene *scene, SceneBody *body, const SceneShape *shape) {
  if (body->shape_count++ == 0) body->first_shape = scene->shape_count;
  return APPEND(scene, shapes, shape, *shape);
}

KeelProbe kl_scene_probe(const KeelScene *scene, const SceneShape *shape) {
  KeelPos position = {shape->def.position.x, shape->def.position.y, shape->def.position.z};
  KeelProbe probe = keel_box_probe(position, shape->size);
  if (shape->kind == KEEL_SPHERE) probe = keel_sphere_probe(position, shape->radius);
  if (shape->kind == KEEL_CAPSULE) probe = keel_capsule_probe(position, shape->radius, shape->height);
  if (shape->kind == KEEL_CYLINDER) probe = keel_cylinder_probe(position, shape->radius, shape->height);
  KeelAssetInfo info;
  if (shape->asset != NOT_FOUND && keel_asset_get_info(scene->assets[shape->asset], &info) == KEEL_OK) {
    probe = keel_hull_probe(position, scene->assets[shape->asset], shape->size);
    if (info.kind != KEEL_ASSET_HULL) probe.kind = info.kind == KEEL_ASSET_MESH ? KEEL_MESH : KEEL_HEIGHT_FIELD;
  }
  probe.rotation = shape->def.rotation;
  return probe;
}

bool kl_scene_add_volume(KeelScene *scene, SceneVolumes *run, KeelProbe volume) {
  if (run->count++ == 0) run->first = scene->volume_count;
  return APPEND(scene, volumes, volume, volume);
}

bool kl_scene_add_joint(KeelScene *scene, const SceneJoint *joint) { return APPEND(scene, joints, joint, *joint); }
bool kl_scene_add_pair(KeelScene *scene, ScenePair pair) { return APPEND(scene, pairs, pair, pair); }

bool kl_scene_add_action(KeelScene *scene, const SceneAction *action) {
  return APPEND(scene, actions, action, *action);
}

bool kl_scene_add_zone(KeelScene *scene, const SceneZone *zone) {
  return APPEND(&scene->influences, zones, zone, *zone);
}

bool kl_scene_add_fluid(KeelScene *scene, const SceneFluid *fluid) {
  return APPEND(&scene->influences, fluids, fluid, *fluid);
}

bool kl_scene_add_influencer(KeelScene *scene, const SceneInfluencer *influencer) {
  return APPEND(&scene->influences, influencers, influencer, *influencer);
}

bool kl_scene_add_boat(KeelScene *scene, const SceneBoat *boat) {
  return APPEND(&scene->influences, boats, boat, *boat);
}

bool kl_scene_add_wheel(KeelScene *scene, SceneVehicle *vehicle, const KeelWheelDef *wheel) {
  vehicle->def.wheel_count++;
  return APPEND(scene, wheels, wheel, *wheel);
}

bool kl_scene_add_vehicle(KeelScene *scene, SceneBody *body, const SceneVehicle *vehicle) {
  body->vehicle = scene->vehicle_count;
  return APPEND(scene, vehicles, vehicle, *vehicle);
}

bool kl_scene_add_asset(KeelScene *scene, const KeelAsset *asset, const void *recipe, size_t size) {
  bool is_kept = APPEND(scene, assets, asset, asset);
  if (is_kept)
    return json_object_setn_new_nocheck(scene->recipes, recipe, size, json_integer(scene->asset_count - 1)) == 0;
  keel_asset_release(asset);
  return false;
}

// A file with the same flaw in every node must not bury its reader.
bool kl_scene_add_warning(KeelScene *scene, const char *message) {
  size_t count = json_array_size(scene->warnings);
  if (count >= KEEL_MAX_WARNINGS) return true;
  for (size_t i = 0; i < count; i++)
    if (strcmp(keel_scene_warning(scene, i), message) == 0) return true;
  const char *text = count + 1 < KEEL_MAX_WARNINGS ? message : "further warnings are left out";
  return json_array_append_new(scene->warnings, json_string_nocheck(text)) == 0;
}

const char *kl_scene_add_name(KeelScene *scene, NameKind kind, const char *name, uint32_t number) {
  if (json_object_set_new(scene->names[kind], name, json_integer(number)) != 0) return NULL;
  return json_object_iter_key(json_object_iter_at(scene->names[kind], name));
}

static uint32_t number_of(const json_t *number) { return number ? (uint32_t)json_integer_value(number) : NOT_FOUND; }

uint32_t kl_scene_find(const KeelScene *scene, NameKind kind, const char *name) {
  return number_of(json_object_get(scene->names[kind], name));
}

uint32_t kl_scene_find_asset(const KeelScene *scene, const void *recipe, size_t size) {
  return number_of(json_object_getn(scene->recipes, recipe, size));
}

const char *keel_scene_warning(const KeelScene *scene, size_t index) {
  return scene ? json_string_value(json_array_get(scene->warnings, index)) : NULL;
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

size_t keel_scene_shape_count(const KeelScene *scene) { return scene ? scene->shape_count : 0; }

const char *keel_scene_shape_name(const KeelScene *scene, size_t index) {
  return index < keel_scene_shape_count(scene) ? scene->shapes[index].name : NULL;
}

size_t keel_scene_action_count(const KeelScene *scene) { return scene ? scene->action_count : 0; }
size_t keel_scene_joint_count(const KeelScene *scene) { return scene ? scene->joint_count : 0; }

const char *keel_scene_joint_name(const KeelScene *scene, size_t index) {
  return index < keel_scene_joint_count(scene) ? scene->joints[index].name : NULL;
}
