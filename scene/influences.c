// Keeps a scene's gravity zones, fluids, influencers and boats, and builds them in a world.
#include "instance.h"
#include "message.h"
#include "placement.h"

#include <inttypes.h>
#include <stdlib.h>

// Defines a function that appends a copy of an item to one of the lists.
// NOLINTBEGIN(bugprone-macro-parentheses): Item is a type
#define DEFINE_APPEND(function, Item, list, noun)                                                                      \
  bool function(KeelScene *scene, const Item *item) {                                                                  \
    SceneInfluences *all = &scene->influences;                                                                         \
    Item *items = kl_scene_make_room(all->list, all->noun##_count, &all->noun##_capacity, sizeof *items);              \
    if (items) (all->list = items)[all->noun##_count++] = *item;                                                       \
    return items;                                                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_APPEND(kl_scene_add_zone, SceneZone, zones, zone)
DEFINE_APPEND(kl_scene_add_fluid, SceneFluid, fluids, fluid)
DEFINE_APPEND(kl_scene_add_influencer, SceneInfluencer, influencers, influencer)
DEFINE_APPEND(kl_scene_add_boat, SceneBoat, boats, boat)

void kl_scene_free_influences(SceneInfluences *all) {
  free(all->zones);
  free(all->fluids);
  free(all->influencers);
  free(all->boats);
}

typedef struct Builder {
  KeelInstance *instance;
  KeelError *error;
} Builder;

static bool refused(const Builder *builder, const char *list, uint32_t entry, const char *key) {
  const KeelError *cause = keel_world_error(builder->instance->world);
  return kl_scene_fail(builder->error, cause->status, "%s: %s[%" PRIu32 "]%s: %s", builder->instance->scene->source,
                       list, entry, key, cause->message);
}

static bool refused_body(const Builder *builder, uint32_t body, const char *key) {
  const KeelScene *scene = builder->instance->scene;
  return refused(builder, scene->body_list, scene->bodies[body].entry, key);
}

static const KeelProbe *probes_of(const KeelInstance *instance, SceneVolumes run) {
  return run.count ? instance->scene->volumes + run.first : NULL;
}

static bool build_zone(const Builder *builder, const SceneZone *zone, KeelZone *handle) {
  KeelInstance *instance = builder->instance;
  KeelZoneDef def = zone->def;
  def.frame = kl_instance_frame(instance, zone->carrier);
  def.body = keel_instance_body(instance, zone->bearer);
  if (zone->carrier == NO_BODY && zone->bearer == NO_BODY) {
    def.position = place_point(&instance->placement, def.position);
    def.rotation = place_rotation(&instance->placement, def.rotation);
  }
  *handle = keel_zone_create(instance->world, &def, probes_of(instance, zone->volumes), zone->volumes.count);
  if (handle->value &&
      !keel_zone_set_cores(instance->world, *handle, probes_of(instance, zone->cores), zone->cores.count))
    return true;
  return refused(builder, instance->scene->zone_list, zone->entry, "");
}

static KeelFluid build_fluid(const KeelInstance *instance, const SceneFluid *fluid) {
  KeelFluidDef def = fluid->def;
  def.frame = kl_instance_frame(instance, fluid->carrier);
  if (fluid->carrier == NO_BODY) {
    def.position = place_point(&instance->placement, def.position);
    def.rotation = place_rotation(&instance->placement, def.rotation);
    def.current = place_vec3(&instance->placement, def.current);
    def.stream_direction = place_vec3(&instance->placement, def.stream_direction);
  }
  return keel_fluid_create(instance->world, &def);
}

static KeelStatus build_influencer(const KeelInstance *instance, const SceneInfluencer *influencer) {
  KeelWorld *world = instance->world;
  KeelBody body = instance->bodies[influencer->body];
  SceneCentering center = influencer->centering;
  SceneVolumes displacement = influencer->displacement;
  KeelStatus status = keel_body_set_influencer(world, body, &influencer->settings);
  if (!status) status = keel_body_set_displacement(world, body, probes_of(instance, displacement), displacement.count);
  if (!status && center.shape != NOT_FOUND)
    status = keel_body_center_on_shape(world, body, instance->shapes[center.shape], center.continuously);
  if (!status && center.body != NO_BODY)
    status = keel_body_center_on_body(world, body, instance->bodies[center.body], center.continuously);
  return status;
}

static KeelStatus build_boat(const KeelInstance *instance, const SceneBoat *boat) {
  KeelBoatDef def = boat->def;
  if (!boat->has_parts) (void)keel_boat_def_motorize(instance->world, instance->bodies[boat->body], &def);
  return keel_body_set_boat(instance->world, instance->bodies[boat->body], &def);
}

bool kl_instance_build_influences(KeelInstance *instance, KeelError *error) {
  const Builder *builder = &(Builder){instance, error};
  const SceneInfluences *all = &instance->scene->influences;
  for (uint32_t i = 0; i < all->zone_count; i++)
    if (!build_zone(builder, &all->zones[i], &instance->zones[i])) return false;
  for (uint32_t i = 0; i < all->fluid_count; i++) {
    instance->fluids[i] = build_fluid(instance, &all->fluids[i]);
    if (!instance->fluids[i].value) return refused(builder, "fluids", i, "");
  }
  for (uint32_t i = 0; i < all->influencer_count; i++)
    if (build_influencer(instance, &all->influencers[i]))
      return refused_body(builder, all->influencers[i].body, ".influencer");
  for (uint32_t i = 0; i < all->boat_count; i++)
    if (build_boat(instance, &all->boats[i])) return refused_body(builder, all->boats[i].body, ".boat");
  return true;
}

void kl_instance_remove_influences(KeelInstance *instance) {
  KeelWorld *world = instance->world;
  for (uint32_t i = 0; i < instance->scene->influences.zone_count; i++)
    if (keel_zone_exists(world, instance->zones[i])) (void)keel_zone_destroy(world, instance->zones[i]);
  for (uint32_t i = 0; i < instance->scene->influences.fluid_count; i++)
    if (keel_fluid_exists(world, instance->fluids[i])) (void)keel_fluid_destroy(world, instance->fluids[i]);
}

KeelZone keel_instance_zone(const KeelInstance *instance, size_t index) {
  return instance && index < instance->scene->influences.zone_count ? instance->zones[index] : (KeelZone){0};
}

KeelFluid keel_instance_fluid(const KeelInstance *instance, size_t index) {
  return instance && index < instance->scene->influences.fluid_count ? instance->fluids[index] : (KeelFluid){0};
}

KeelZone keel_instance_find_zone(const KeelInstance *instance, const char *name) {
  return keel_instance_zone(instance,
                            instance && name ? kl_scene_find(instance->scene, NAME_OF_ZONE, name) : NOT_FOUND);
}

KeelFluid keel_instance_find_fluid(const KeelInstance *instance, const char *name) {
  return keel_instance_fluid(instance,
                             instance && name ? kl_scene_find(instance->scene, NAME_OF_FLUID, name) : NOT_FOUND);
}
