// The calls of tire.h, tire_dent.h, tire_host.h and vehicle_tires.h. None may change a world.
#include "calls.h"

static const KeelTireBudget *take_budget(Input *input, KeelTireBudget *budget) {
  *budget = keel_tire_budget();
  for (int i = 0; i < 3; i++) budget->tiers[i].around = (uint32_t)(9 - i), budget->tiers[i].across = (uint32_t)(3 - i);
  spoil_words(input, budget, sizeof *budget);
  return budget;
}

static const KeelTireProfile *take_profile(Input *input, KeelTireProfile *profile) {
  *profile = keel_tire_profile();
  spoil_words(input, profile, sizeof *profile);
  return profile;
}

// On the exhibit's car, or on the body of the call.
static void fit_tires(Game *game) {
  if (!game->tire_system) game->tire_system = keel_tire_system_create(NULL, NULL, NULL);
  KeelTireHostDef host = keel_vehicle_tire_host(game->world);
  game->tire_host = keel_tire_host_create(game->tire_system, MAYBE(&host));
  KeelTiresDef def =
      keel_tires_def((take_flag(game->input) ? game->body : keel_world_find_body(game->world, CAR)).value);
  KeelTireProfile profile;
  def.owner_host = game->tire_host, def.profile = MAYBE(take_profile(game->input, &profile));
  game->tires = keel_tires_create(game->tire_system, MAYBE(&def));
}

static void deform(Game *game, const KeelTireDeformer *deformer) {
  KeelVec3 positions[FEW] = {take_vec3(game->input), {0, -0.3f, 0}}, normals[FEW] = {take_vec3(game->input)};
  KeelTireMeshDef mesh = keel_tire_mesh_def();
  mesh.vertex_count = FEW, mesh.rotation = take_quat(game->input), mesh.scale = take_size(game->input);
  mesh.positions = MAYBE(positions), mesh.deformed_positions = MAYBE(positions);
  mesh.normals = MAYBE(normals), mesh.deformed_normals = MAYBE(normals);
  keel_tire_deform_mesh(deformer ? &deformer->field : NULL, MAYBE(&mesh), OUT(KeelError));
}

static KeelStatus choose(Game *game, int choice, size_t room) {
  Input *input = game->input;
  KeelTireSystem *system = MAYBE(game->tire_system);
  size_t wheel = take_whole(input, FEW);
  KeelTires tires = {take_byte(input) % 8 == 7 ? take_body(game).value : game->tires.value};
  KeelTireHost host = {take_byte(input) % 8 == 7 ? take_body(game).value : game->tire_host.value};
  switch (choice) {
    CALL_FOR_EFFECT(fit_tires(game));
    CALL(keel_tire_system_set_budget(system, MAYBE(take_budget(input, &(KeelTireBudget){0}))));
    CALL(keel_tire_system_get_budget(system, OUT(KeelTireBudget)));
    CALL(keel_tire_system_rank(system, &(KeelTireViewer){take_pos(input), take_size(input)}, room % 2));
    CALL(keel_tire_system_tick(system, take_size(input) / 16));
    CALL(keel_tire_system_get_usage(system, OUT(KeelTireUsage)));
    CALL_FOR_EFFECT(keel_tire_system_error(system));
    CALL(keel_tire_host_destroy(system, host));
    CALL(keel_tire_system_register_host(system, game->body.value, host));
    CALL(keel_tire_step_load_factor(MAYBE(take_profile(input, &(KeelTireProfile){0})), take_size(input),
                                    take_size(input), MAYBE((float[]){take_size(input)}), OUT(KeelError)));
    CALL(keel_tires_destroy(system, tires));
    CALL_FOR_EFFECT(keel_tires_exists(system, tires));
    CALL(keel_tires_set_profile(system, tires, MAYBE(take_profile(input, &(KeelTireProfile){0}))));
    CALL_FOR_EFFECT(keel_tires_get_profile(system, tires));
    CALL(keel_tires_set_host(system, tires, host));
    CALL_FOR_EFFECT(keel_tires_find_host(system, tires));
    CALL(keel_tires_set_sink_undeformed(system, tires, take_flag(input)));
    CALL(keel_tires_get_sink_undeformed(system, tires, OUT(bool)));
    CALL(keel_tires_resolve_wheels(system, tires, OUT(size_t)));
    CALL(keel_tires_forget_wheels(system, tires));
    CALL(keel_tires_get_wheels(system, tires, ROOM(KeelTireWheel), OUT(size_t)));
    CALL(keel_tires_grant_deformer(system, tires, wheel, (uint32_t)take_whole(input, 3)));
    CALL(keel_tires_release_deformer(system, tires, wheel));
    CALL(keel_tires_destroy_relaxed_deformers(system, tires, OUT(size_t)));
    CALL(keel_tires_update_loads(system, tires, take_size(input) / 16));
    CALL(keel_tires_draw(system, tires, ROOM(KeelLine), OUT(size_t)));
    CALL_FOR_EFFECT(deform(game, keel_tires_get_deformer(system, tires, wheel)));
    CALL_FOR_EFFECT(deform(game, keel_tire_system_get_deformer(system, wheel)));
    CALL_FOR_EFFECT(keel_tire_rim_radius(&(KeelTireMaterial){(KeelRimSource)wheel, take_size(input)}, room % 2));
  default: abort();
  }
}

static KeelStatus make(Game *game, int choice, size_t room) {
  if (!game->tire_system) fit_tires(game);
  choose(game, choice, room);
  return UNCHANGED;
}

const Calls tire_calls = {make, CALL_COUNT};
