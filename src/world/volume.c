// Volumes: convex regions that collide with nothing.
#include "world/volume.h"

#include "geometry/recipe.h"

static KeelStatus check_solid(KeelError *error, KeelProbe *probe) {
  if (probe->kind != KEEL_MESH) return kl_check_probe(error, probe);
  TRY(kl_check_recipe(error, probe_recipe(probe)));
  if (probe->hull->kind != KEEL_ASSET_MESH || !probe->hull->solid)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "the asset is not a closed mesh, so it has no volume");
  return kl_check_rotation(error, "rotation", &probe->rotation);
}

static KeelStatus reserve(KeelWorld *world, const char *name, const KeelProbe *probes, size_t count,
                          KeelStatus (*check)(KeelError *, KeelProbe *)) {
  if (count && !probes) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "%s is null", name);
  if (count > KEEL_MAX_OBJECTS)
    return kl_fail(&world->error, KEEL_LIMIT_REACHED, "there may be at most %d %s", KEEL_MAX_OBJECTS, name);
  for (size_t i = 0; i < count; i++) {
    KeelProbe probe = probes[i];
    if (check_vector(&world->error, "position", pos_narrow(probe.position), KEEL_MAX_SIZE) != KEEL_OK ||
        check(&world->error, &probe) != KEEL_OK)
      return count > 1 ? kl_fail_at(&world->error, i) : world->error.status;
    if (probe.hull) world->inventoried = false;
  }
  return kl_reserve_rows(world, &world->state.shapes.table, count, "shapes");
}

KeelStatus kl_reserve_volumes(KeelWorld *world, const char *name, const KeelProbe *probes, size_t count) {
  return reserve(world, name, probes, count, kl_check_probe);
}

KeelStatus kl_reserve_solids(KeelWorld *world, const char *name, const KeelProbe *probes, size_t count) {
  return reserve(world, name, probes, count, check_solid);
}

uint32_t kl_add_volumes(State *state, const KeelProbe *probes, size_t count) {
  Shapes *shapes = &state->shapes;
  uint32_t first = 0;
  while (count--) {
    KeelProbe probe = probes[count];
    if (check_solid(NULL, &probe) != KEEL_OK) __builtin_unreachable(); // only normalises
    uint32_t volume = kl_add_shape_row(shapes, probe_recipe(&probe), pos_narrow(probe.position), probe.rotation);
    shapes->owner[volume].next = first;
    first = volume;
    state->globals.volumes++;
  }
  return first;
}

void kl_remove_volumes(KeelWorld *world, uint32_t first) {
  for (uint32_t next; first; first = next) {
    next = world->state.shapes.owner[first].next;
    kl_remove_shape_row(world, first);
    world->state.globals.volumes--;
  }
}

size_t kl_read_volumes(const State *state, uint32_t first, KeelProbe *probes, size_t capacity) {
  const Shapes *shapes = &state->shapes;
  size_t count = 0;
  EACH_VOLUME (volume, state, first) {
    const Form *form = &shapes->form[volume];
    if (count < capacity)
      probes[count] = (KeelProbe){
          pos_from(shapes->stretch[volume].position),       form->rotation,        shapes->surface[volume].kind,
          scale(add(form->half, uniform(form->radius)), 2), shapes->asset[volume], shapes->stretch[volume].scale};
    count++;
  }
  return count;
}
