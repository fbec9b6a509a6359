// The calls of zone.h, fluid.h, influencer.h and boat.h.
#include "calls.h"

static const KeelZoneDef *take_zone_def(Game *game, KeelZoneDef *def) {
  Input *input = game->input;
  uint8_t choices = take_byte(input);
  *def = keel_zone_def();
  if (choices & 1)
    def->body = game->body;
  else
    def->frame = take_frame(game);
  def->grows_within = choices & 2, def->relative = choices & 4, def->exclusive = choices & 8;
  def->position = take_pos(input), def->rotation = take_quat(input);
  def->pull = (KeelPull)take_whole(input, KEEL_PULL_CORES + 1);
  def->priority = (int32_t)take_whole(input, 3), def->mix = (KeelMix)take_whole(input, KEEL_MIX_ADD + 1);
  spoil_words(input, WORDS(*def, direction, inverse_square_from));
  return def;
}

static const KeelFluidDef *take_fluid_def(Game *game, KeelFluidDef *def) {
  Input *input = game->input;
  *def = keel_fluid_def();
  def->kind = (KeelFluidKind)take_whole(input, KEEL_FLUID_SPHERE + 1), def->frame = take_frame(game);
  def->position = take_pos(input), def->rotation = take_quat(input), def->stream_outward = take_flag(input);
  spoil_words(input, WORDS(*def, size, stream_direction));
  for (int i = 0; i < KEEL_MAX_WAVES; i++) def->waves[i] = (KeelWave){9, 0.25f, {1, 0, 1}, 0};
  def->wave_count = take_flag(input) ? (uint32_t)take_whole(input, 3) : 0;
  spoil_words(input, WORDS(*def, wave_gravity, waves[0]));
  return def;
}

static const KeelInfluencer *take_influencer(Input *input, KeelInfluencer *influencer) {
  uint8_t choices = take_byte(input);
  *influencer = keel_influencer();
  KeelLocalGravity *gravity = &influencer->local_gravity;
  influencer->apply_forces = !(choices & 1), influencer->ignore_forces_while_parented = choices & 2;
  influencer->buoyancy.enabled = !(choices & 4), gravity->enabled = !(choices & 8);
  gravity->force_upright = choices & 16, gravity->gentle_upright.enabled = choices & 32;
  gravity->gravity_factor = take_size(input);
  spoil_words(input, WORDS(influencer->buoyancy, method, air_angular_drag));
  spoil_words(input, WORDS(gravity->gentle_upright, speed, axis));
  return influencer;
}

static KeelStatus set_boat(Game *game) {
  KeelBoatDef def = keel_boat_def();
  def.parts[0] = keel_boat_part((KeelBoatPartKind)take_whole(game->input, KEEL_BOAT_PROPELLER + 1));
  def.part_count = 1;
  if (take_flag(game->input)) keel_boat_def_motorize(game->world, game->body, MAYBE(&def));
  spoil_words(game->input, WORDS(def, drag, parts[2]));
  return keel_body_set_boat(game->world, game->body, MAYBE(&def));
}

static KeelStatus make(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelWorld *world = game->world;
  KeelBody body = game->body;
  KeelZone zone = take_zone(game);
  KeelFluid fluid = take_fluid(game);
  switch (choice) {
    CALL_TO_CREATE(keel_zone_create(world, MAYBE(take_zone_def(game, &(KeelZoneDef){0})), PROBES));
    CALL((remember(game, zone.value), keel_zone_destroy(world, zone)));
    CALL_FOR_EFFECT(keel_zone_exists(world, zone));
    CALL(keel_zone_get_def(world, zone, OUT(KeelZoneDef)));
    CALL(keel_zone_set_def(world, zone, MAYBE(take_zone_def(game, &(KeelZoneDef){0}))));
    CALL(keel_zone_set_volumes(world, zone, PROBES));
    CALL(keel_zone_set_cores(world, zone, PROBES));
    CALL(keel_zone_get_bounds(world, zone, OUT(KeelBall)));
    CALL(keel_world_get_gravity_at(world, take_frame(game), take_pos(input), OUT(KeelVec3)));

    CALL_TO_CREATE(keel_fluid_create(world, MAYBE(take_fluid_def(game, &(KeelFluidDef){0}))));
    CALL((remember(game, fluid.value), keel_fluid_destroy(world, fluid)));
    CALL_FOR_EFFECT(keel_fluid_exists(world, fluid));
    CALL(keel_fluid_get_def(world, fluid, OUT(KeelFluidDef)));
    CALL(keel_fluid_set_def(world, fluid, MAYBE(take_fluid_def(game, &(KeelFluidDef){0}))));
    CALL(keel_fluid_get_surface(world, fluid, take_float(input), MAYBE((KeelPos[FEW]){take_pos(input)}), room,
                                MAYBE((KeelSurfacePoint[FEW]){0})));

    CALL(keel_body_set_influencer(world, body, MAYBE(take_influencer(input, &(KeelInfluencer){0}))));
    CALL(keel_body_get_influencer(world, body, OUT(KeelInfluencer)));
    CALL(keel_body_set_displacement(world, body, PROBES));
    CALL(keel_body_get_volume(world, body, OUT(float), OUT(float)));
    CALL(keel_body_get_center_of_lift(world, body, OUT(KeelVec3)));
    CALL(keel_body_center_on_shape(world, body, take_shape(game), take_flag(input)));
    CALL(keel_body_center_on_body(world, body, take_body(game), take_flag(input)));
    CALL(keel_body_get_influence(world, body, OUT(KeelInfluence)));

    CALL(set_boat(game));
    CALL(keel_body_get_boat(world, body, OUT(KeelBoatDef)));
  default: abort();
  }
}

const Calls field_calls = {make, CALL_COUNT};
