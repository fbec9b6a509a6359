// Bad input to zones, fluids, influencers and boats is refused with its cause, and changes nothing.
#include "stage.h"
#include "support/assets.h"
#include "support/refusal.h"

// Spoils one member of a default def, and expects the call, which uses `def`, to name it.
#define assert_spoilt(usual, member, value, call, word)                                                                \
  do {                                                                                                                 \
    __typeof__(usual) def = usual;                                                                                     \
    def.member = value;                                                                                                \
    assert_refused(world, call, KEEL_INVALID_ARGUMENT, word);                                                          \
  } while (0)

TEST(zones) {
  KeelWorld *world = make_world();
  KeelProbe volume = keel_sphere_probe(ZERO, 1), bad = keel_sphere_probe(ZERO, -1);
  KeelZone zone = add_zone(world, keel_zone_def(), volume);
#define REFUSE(member, value, word)                                                                                    \
  assert_spoilt(keel_zone_def(), member, value, keel_zone_set_def(world, zone, &def), word)
  REFUSE(position.x, NAN, "position");
  REFUSE(rotation.w, 0, "rotation");
  REFUSE(pull, (KeelPull)9, "pull");
  REFUSE(mix, (KeelMix)2, "mix");
  REFUSE(direction.y, 0, "direction");
  REFUSE(radius, 0, "radius");
  REFUSE(strength, INFINITY, "strength");
  REFUSE(inverse_square_from, -1, "inverse_square_from");
#undef REFUSE
  assert_not_created(world, keel_zone_create(world, NULL, &volume, 0), KEEL_INVALID_ARGUMENT, "volume");
  assert_not_created(world, keel_zone_create(world, NULL, NULL, 1), KEEL_INVALID_ARGUMENT, "volumes");
  assert_refused(world, keel_zone_set_volumes(world, zone, &bad, 1), KEEL_INVALID_ARGUMENT, "radius");
  assert_refused(world, keel_zone_set_cores(world, zone, &bad, 1), KEEL_INVALID_ARGUMENT, "radius");
  KeelZoneDef def = keel_zone_def();
  def.body.value = 77;
  assert_not_created(world, keel_zone_create(world, &def, &volume, 1), KEEL_INVALID_HANDLE, "body");
  assert_ok(keel_zone_destroy(world, zone));
  assert_refused(world, keel_zone_destroy(world, zone), KEEL_INVALID_HANDLE, "zone");
  assert_status(keel_zone_get_def(world, zone, &def), KEEL_INVALID_HANDLE);
  assert_status(keel_world_get_gravity_at(world, ROOT_SPACE, vector(NAN, 0, 0), &(KeelVec3){0}), KEEL_INVALID_ARGUMENT);
  keel_world_destroy(world);
}

TEST(fluids) {
  KeelWorld *world = make_world();
  assert_refused(world, keel_fluid_destroy(world, (KeelFluid){0}), KEEL_INVALID_HANDLE, "fluid");
  KeelFluid fluid = pour(world, keel_fluid_def());
#define REFUSE(member, value, word)                                                                                    \
  assert_spoilt(swell(10, 1), member, value, keel_fluid_set_def(world, fluid, &def), word)
  REFUSE(kind, (KeelFluidKind)3, "kind");
  REFUSE(kind, KEEL_FLUID_SPHERE, "level surface");
  REFUSE(position.y, INFINITY, "position");
  REFUSE(density, -1, "density");
  REFUSE(current.x, NAN, "current");
  REFUSE(stream_strength, NAN, "stream_strength");
  REFUSE(stream_direction.z, 0, "stream_direction");
  REFUSE(wave_count, KEEL_MAX_WAVES + 1, "wave_count");
  REFUSE(wave_gravity, -1, "wave_gravity");
  REFUSE(waves[0].length, 0, "length");
  REFUSE(waves[0].amplitude, NAN, "amplitude");
  REFUSE(waves[0].direction, vec3(0, 1, 0), "direction");
#undef REFUSE
  KeelFluidDef flat = pool(ZERO, vector(1, 0, 1));
  assert_not_created(world, keel_fluid_create(world, &flat), KEEL_INVALID_ARGUMENT, "size");
  KeelSurfacePoint surface;
  assert_status(keel_fluid_get_surface(world, fluid, NAN, &ZERO, 1, &surface), KEEL_INVALID_ARGUMENT);
  assert_status(keel_fluid_get_surface(world, fluid, 0, NULL, 1, &surface), KEEL_INVALID_ARGUMENT);
  assert_status(keel_fluid_get_surface(world, (KeelFluid){0}, 0, &ZERO, 1, &surface), KEEL_INVALID_HANDLE);
  keel_world_destroy(world);
}

TEST(influencers_and_boats) {
  KeelWorld *world = make_world();
  KeelBody body = place(world, cube(1), ZERO), far = place(world, cube(1), vector(1e9, 0, 0));
#define REFUSE(member, value, word)                                                                                    \
  assert_spoilt(keel_influencer(), member, value, keel_body_set_influencer(world, body, &def), word)
  REFUSE(buoyancy.method, (KeelBuoyancyMethod)2, "method");
  REFUSE(buoyancy.fluid_drag, -1, "fluid_drag");
  REFUSE(buoyancy.air_angular_drag, -2, "air_angular_drag");
  REFUSE(local_gravity.gravity_factor, NAN, "gravity_factor");
  REFUSE(local_gravity.gentle_upright.speed, -1, "speed");
  REFUSE(local_gravity.gentle_upright.axis.x, NAN, "axis");
#undef REFUSE
  KeelBoatDef motor = keel_boat_def();
  assert_ok(keel_boat_def_motorize(world, body, &motor));
#define REFUSE(member, value, word) assert_spoilt(motor, member, value, keel_body_set_boat(world, body, &def), word)
  REFUSE(quadratic_drag.y, -1, "quadratic_drag");
  REFUSE(part_count, KEEL_MAX_BOAT_PARTS + 1, "part_count");
  REFUSE(parts[2].area, 0, "at index 2: area");
  REFUSE(parts[1].steer_angle, 2, "steer_angle");
#undef REFUSE
  KeelAsset *open = make_unit_asset(KEEL_HEIGHT_FIELD);
  KeelProbe volume = keel_hull_probe(ZERO, open, vec3(1, 1, 1));
  volume.kind = KEEL_MESH;
  assert_refused(world, keel_body_set_displacement(world, body, &volume, 1), KEEL_INVALID_ARGUMENT, "closed mesh");
  assert_refused(world, keel_body_center_on_body(world, body, far, true), KEEL_INVALID_ARGUMENT, "centre of mass");
  assert_refused(world, keel_body_center_on_shape(world, body, (KeelShape){0}, true), KEEL_INVALID_HANDLE, "shape");
  keel_asset_release(open);
  keel_world_destroy(world);
}
