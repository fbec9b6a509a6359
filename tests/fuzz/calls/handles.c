// Picks handles and other arguments that many calls take.
#include "calls.h"

enum { LISTED = 32, SOUND = 232 }; // bytes from there up choose a doubtful handle

KeelStatus remember(Game *game, uint64_t handle) {
  if (handle) game->remembered[game->remembered_count++ % REMEMBERED] = handle;
  return handle ? KEEL_OK : KEEL_INVALID_ARGUMENT;
}

// Every kind of handle is one 64-bit value. The newest come first, so that a call is likely to follow up the last.
static uint64_t take_handle(Game *game, const void *listed, size_t count) {
  uint8_t choice = take_byte(game->input);
  count = count < LISTED ? count : LISTED;
  uint64_t handle = count ? ((const uint64_t *)listed)[count - 1 - choice % count] : 0;
  if (choice < SOUND) return handle;
  if (choice % 2) return game->remembered[take_byte(game->input) % REMEMBERED];
  return choice % 4 ? handle + (take_whole(game->input, 4) << (choice & 4 ? 32 : 0)) : take_whole(game->input, LISTED);
}

KeelBody take_body(Game *game) {
  KeelBody bodies[LISTED];
  return (KeelBody){take_handle(game, bodies, keel_world_get_bodies(game->world, bodies, LISTED))};
}

KeelShape take_shape(Game *game) {
  KeelShape shapes[LISTED];
  size_t count = 0;
  keel_body_get_shapes(game->world, take_body(game), shapes, LISTED, &count);
  return (KeelShape){take_handle(game, shapes, count)};
}

KeelJoint take_joint(Game *game) {
  KeelJoint joints[LISTED];
  return (KeelJoint){take_handle(game, joints, keel_world_get_joints(game->world, joints, LISTED))};
}

KeelFrame take_frame(Game *game) {
  KeelBody bodies[LISTED];
  KeelFrame frames[LISTED + 1] = {0};
  size_t body_count = keel_world_get_bodies(game->world, bodies, LISTED), count = 1;
  for (size_t i = 0; i < body_count && i < LISTED; i++) {
    keel_body_get_carried_frame(game->world, bodies[i], &frames[count]);
    if (frames[count].value) count++;
  }
  return (KeelFrame){take_handle(game, frames, count)};
}

KeelZone take_zone(Game *game) {
  KeelZone zones[LISTED];
  return (KeelZone){take_handle(game, zones, keel_world_get_zones(game->world, zones, LISTED))};
}

KeelFluid take_fluid(Game *game) {
  KeelFluid fluids[LISTED];
  return (KeelFluid){take_handle(game, fluids, keel_world_get_fluids(game->world, fluids, LISTED))};
}

KeelFilter take_filter(Input *input) { return (KeelFilter){take_whole(input, 4) ^ 1, ~take_whole(input, 4)}; }

KeelProbe take_probe(Game *game) {
  Input *input = game->input;
  KeelPos position = take_pos(input);
  KeelVec3 size = take_sizes(input);
  KeelProbe probes[] = {keel_box_probe(position, size), keel_sphere_probe(position, size.x),
                        keel_capsule_probe(position, size.x, 2 * size.x + size.y),
                        keel_cylinder_probe(position, size.x, size.y),
                        keel_hull_probe(position, game->assets[take_byte(input) % ASSETS], size)};
  uint8_t choice = take_byte(input);
  KeelProbe probe = probes[choice % (sizeof probes / sizeof *probes)];
  probe.rotation = take_quat(input);
  if (choice >= SOUND) probe.kind = (KeelShapeKind)take_whole(input, KEEL_HEIGHT_FIELD + 1);
  return probe;
}

const KeelBody *take_bodies(Game *game, KeelBody *bodies) {
  for (int i = 0; i < FEW; i++) bodies[i] = take_body(game);
  return bodies;
}

const KeelProbe *take_probes(Game *game, KeelProbe *probes) {
  for (int i = 0; i < FEW; i++) probes[i] = take_probe(game);
  return probes;
}
