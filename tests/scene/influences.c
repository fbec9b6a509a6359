// Zones, fluids, influencers and boats, from scene files and from glTF.
#include "gltf.h"

static KeelInfluence influence_of(const Stage *stage, const char *name) {
  KeelInfluence influence;
  assert_ok(keel_body_get_influence(stage->world, body_of(stage, name), &influence));
  return influence;
}

static Vector gravity_at(const Stage *stage, Vector point) {
  KeelVec3 gravity;
  assert_ok(keel_world_get_gravity_at(stage->world, (KeelFrame){0}, point, &gravity));
  return widen(gravity);
}

TEST(a_zone_takes_each_key) {
  Stage stage = open_stage(
      "{'keel': 1, 'gravity_zones': ["
      "{'name': 'z', 'capsule': {'radius': 1, 'height': 4}, 'volumes': [{'sphere': 1, 'position': [9, 0, 0]}],"
      " 'on': 'ship', 'position': [0, 1, 0], 'pull': 'cores', 'cores': [{'box': [1, 1, 1]}], 'radius': 2, 'strength': "
      "-3,"
      " 'inverse_square_from': 4.25, 'grows_within': true, 'priority': -7, 'mix': 'add', 'exclusive': true, "
      "'user_data': 5},"
      "{'box': [4, 4, 4], 'in': 'ship', 'relative': true, 'strength': 2, 'direction': [0, 0, 5]}],"
      "'bodies': [{'name': 'ship', 'position': [100, 0, 0], 'frame': {'size': [4, 4, 4], 'gravity': [0, -2, 0]}},"
      "{'name': 'crate', 'in': 'ship'}]}");
  KeelZoneDef def;
  assert_ok(keel_zone_get_def(stage.world, keel_instance_find_zone(stage.instance, "z"), &def));
  assert_holds(def.body.value == body_of(&stage, "ship").value && def.radius == 2 && def.grows_within &&
               def.priority == -7 && def.exclusive && def.user_data == 5);
  assert_vector_near(gravity_at(&stage, vector(109, 1, 0)), vector(0.75, -9.81, 0), 1e-5);
  assert_vector_near(widen(influence_of(&stage, "crate").gravity), vector(0, 0, 4), 1e-6);
  close_stage(&stage);
}

TEST(a_fluid_takes_each_key_and_its_waves_suit_the_gravity) {
  Stage stage =
      open_stage("{'keel': 1, 'gravity': [0, -1.62, 0], 'fluids': [{'ocean': true, 'position': [0, 2, 0]},"
                 "{'name': 'f', 'box': [1, 2, 3], 'density': 800, 'priority': 2, 'current': [1, 0, 0],"
                 " 'stream': {'outward': true, 'strength': 9}, 'waves': [{'length': 5, 'amplitude': 0.1, 'phase': 1},"
                 " {'length': 7, 'amplitude': 0.2, 'direction': [0, 0, -2]}]}, {'sphere': 4, 'wave_gravity': 3}]}");
  KeelFluidDef def;
  assert_ok(keel_fluid_get_def(stage.world, keel_instance_find_fluid(stage.instance, "f"), &def));
  assert_holds(def.kind == KEEL_FLUID_BOX && def.size.z == 3 && def.density == 800 && def.priority == 2 &&
               def.current.x == 1 && def.stream_outward && def.stream_strength == 9 && def.wave_gravity == 1.62f);
  assert_holds(def.wave_count == 2 && def.waves[0].direction.x == 1 && def.waves[0].phase == 1 &&
               def.waves[1].direction.z == -1 && def.waves[1].length == 7);
  assert_ok(keel_fluid_get_def(stage.world, keel_instance_fluid(stage.instance, 2), &def));
  assert_holds(def.kind == KEEL_FLUID_SPHERE && def.radius == 4 && def.wave_gravity == 3);
  close_stage(&stage);
}

TEST(an_influencer_and_a_boat_take_each_key) {
  Stage stage =
      open_stage("{'keel': 1, 'bodies': [{'name': 'a', 'shapes': [{'box': [1, 1, 1]}], 'boat': {}, 'influencer': {"
                 " 'apply_forces': false, 'center_on': {'body': 'b'}, 'local_gravity': {'gravity_factor': 2, "
                 "'gentle_upright': {}},"
                 " 'buoyancy': {'method': 'sampled', 'fluid_drag': 7, 'air_drag': 0, 'displacement': [{'box': [2, 3, "
                 "4], 'density': 1}]}}},"
                 "{'name': 'b', 'position': [0, -1, 0], 'shapes': [{'name': 'lead', 'sphere': 1, 'position': [0, 0, "
                 "2]}, {'sphere': 1}],"
                 " 'influencer': {'buoyancy': false, 'local_gravity': false, 'center_on': {'shape': 'lead'}},"
                 " 'boat': {'drag': [1, 2, 3], 'parts': [{'type': 'rudder', 'area': 2}]}}]}");
  KeelInfluencer a, b;
  assert_ok(keel_body_get_influencer(stage.world, body_of(&stage, "a"), &a));
  assert_ok(keel_body_get_influencer(stage.world, body_of(&stage, "b"), &b));
  assert_holds(!a.apply_forces && a.buoyancy.enabled && a.buoyancy.method == KEEL_BUOYANCY_SAMPLED &&
               a.buoyancy.fluid_drag == 7 && a.buoyancy.air_drag == 0 && a.buoyancy.air_angular_drag == KEEL_OWN_DRAG);
  assert_holds(a.local_gravity.gravity_factor == 2 && a.local_gravity.gentle_upright.enabled &&
               a.local_gravity.gentle_upright.speed == 2);
  assert_holds(b.apply_forces && !b.buoyancy.enabled && !b.local_gravity.enabled);
  float volume;
  assert_ok(keel_body_get_volume(stage.world, body_of(&stage, "a"), &volume, NULL));
  assert_near(volume, 24, 0);
  assert_vector_near(widen(mass_of(&stage, "a").center), vector(0, -1, 0), 1e-6);
  assert_vector_near(widen(mass_of(&stage, "b").center), vector(0, 0, 2), 0);
  KeelBoatDef boat;
  assert_ok(keel_body_get_boat(stage.world, body_of(&stage, "a"), &boat));
  assert_int_equal(boat.part_count, 3);
  assert_ok(keel_body_get_boat(stage.world, body_of(&stage, "b"), &boat));
  assert_holds(boat.drag.z == 3 && boat.part_count == 1 && boat.parts[0].area == 2 &&
               boat.parts[0].steer_angle == 0.5f);
  close_stage(&stage);
}

TEST(zones_and_fluids_go_where_a_scene_is_placed_and_leave_with_it) {
  Stage stage =
      open_stage("{'keel': 1, 'gravity_zones': [{'sphere': 1, 'position': [5, 0, 0], 'direction': [1, 0, 0]}],"
                 "'fluids': [{'sphere': 1, 'position': [5, 0, 0], 'current': [2, 0, 0]}]}");
  KeelPlacement placement = {.position = {0, 50, 0}, .rotation = turn(AXIS_Z, PI / 2)};
  KeelInstance *copy = keel_instance_place(stage.world, stage.scene, &placement, NULL);
  KeelFluidDef def;
  assert_ok(keel_fluid_get_def(stage.world, keel_instance_fluid(copy, 0), &def));
  assert_vector_near(def.position, vector(0, 55, 0), 1e-5);
  assert_vector_near(widen(def.current), vector(0, 2, 0), 1e-5);
  assert_vector_near(gravity_at(&stage, def.position), vector(0, 9.81, 0), 1e-5);
  assert_ok(keel_instance_remove(copy));
  assert_holds(keel_world_get_zones(stage.world, NULL, 0) == 1 && keel_world_get_fluids(stage.world, NULL, 0) == 1);
  close_stage(&stage);
}

#define ZONE(node, keys)                                                                                               \
  "{" node "'extensions': {'OMI_physics_body': {'trigger': {'shape': 0}}, 'OMI_physics_gravity': {" keys "}}}"
#define WITH_GRAVITY(nodes)                                                                                            \
  GLTF("'extensions': {'OMI_physics_gravity': {'gravity': 2, 'direction': [0, 0, -1]},"                                \
       "'OMI_physics_shape': {'shapes': [{'type': 'sphere', 'sphere': {'radius': 20}}]}}, 'nodes': [" nodes "]")
#define ALONG_X(strength, keys)                                                                                        \
  ZONE("", "'type': 'directional', 'directional': {'direction': [1, 0, 0]}, 'gravity': " #strength keys)

TEST(gltf_zones_pull_and_mix_as_their_extension_says) {
  static const struct {
    const char *text;
    Vector gravity; // at (0, 3, 4)
  } cases[] = {
      {WITH_GRAVITY(ZONE("'translation': [99, 0, 0], ", "'type': 'point', 'gravity': 5")), {0, 0, -2}},
      {WITH_GRAVITY(ZONE("'rotation': [0, 0, 1, 1], ", "'type': 'directional', 'gravity': 5")), {5, 0, -2}},
      {WITH_GRAVITY(ZONE("", "'type': 'point', 'gravity': 5, 'point': {'unitDistance': 10}, 'stop': true")),
       {0, -12, -16}},
      {WITH_GRAVITY(ZONE("'scale': [2, 2, 2], ", "'type': 'disc', 'gravity': 5, 'disc': {'radius': 3}")), {0, -5, -2}},
      {WITH_GRAVITY(ZONE("", "'type': 'torus', 'gravity': 5, 'torus': {'radius': 8}")), {0, -3, 2}},
      {WITH_GRAVITY(ZONE("", "'type': 'line', 'gravity': 5, 'line': {'points': [9, 9, 9, 9, 0, 0, -9, 0, 0]}")),
       {0, -3, -6}},
      {WITH_GRAVITY(
           ALONG_X(1, ", 'priority': 3") "," ALONG_X(10, ", 'priority': 2, 'stop': true") "," ALONG_X(100, "")),
       {11, 0, 0}},
      {WITH_GRAVITY(
           ALONG_X(1, ", 'priority': 3") "," ALONG_X(10, ", 'priority': 2, 'replace': true") "," ALONG_X(100, "")),
       {110, 0, -2}},
      {WITH_GRAVITY(ALONG_X(1, ", 'priority': 3, 'stop': true") "," ALONG_X(10, ", 'replace': true")), {1, 0, 0}},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("case %zu", i);
    Stage stage = open_stage(cases[i].text);
    assert_vector_near(gravity_at(&stage, vector(0, 3, 4)), cases[i].gravity, 1e-4);
    assert_null(keel_scene_warning(stage.scene, 0));
    close_stage(&stage);
  }
}
