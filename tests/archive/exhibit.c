// A small world with one of everything.
#include "archive/exhibit.h"

#include <stdio.h>
#include <stdlib.h>

static KeelBody add_body(KeelWorld *world, KeelBodyType type, KeelFrame frame, KeelPos position) {
  KeelBodyDef def = keel_body_def();
  def.type = type, def.frame = frame, def.position = position;
  return keel_body_create(world, &def);
}

static KeelBody add_box(KeelWorld *world, KeelBodyType type, KeelPos position, KeelVec3 size) {
  KeelBody body = add_body(world, type, (KeelFrame){0}, position);
  keel_body_add_box(world, body, size, NULL);
  return body;
}

static void add_asset(KeelWorld *world, KeelBody body, KeelAsset *asset, const KeelShapeDef *def) {
  keel_body_add_asset(world, body, asset, (KeelVec3){1, 1, 1}, def);
  keel_asset_release(asset);
}

// Level ground at y = 0: a height field with a hole where x and z are from 0 to 20, and a mesh where x is below 0.
static void build_land(KeelWorld *world) {
  KeelBody land = add_body(world, KEEL_STATIC, (KeelFrame){0}, (KeelPos){0});
  static const float heights[9] = {0};
  static const uint16_t cells[] = {0, 1, 0, KEEL_HOLE}, faces[] = {0, 0, 1};
  KeelMaterial materials[] = {keel_material(), keel_material()};
  materials[1].tag = 7;
  add_asset(world, land,
            keel_height_field_create(&(KeelHeightFieldDef){heights, 3, 3, 10, cells, materials, 2}, NULL, NULL), NULL);
  static const KeelVec3 corners[] = {{-20, 0, 0}, {-20, 0, 20}, {0, 0, 20}, {0, 0, 0}};
  static const uint32_t indices[] = {0, 1, 2, 0, 0, 1, 0, 2, 3};
  add_asset(world, land, keel_mesh_create(&(KeelMeshDef){corners, 4, indices, 3, faces, materials, 2}, NULL, NULL),
            NULL);
  KeelShapeDef sensor = keel_shape_def();
  sensor.sensor = true, sensor.position = (KeelVec3){3, 0, 3};
  keel_body_add_cylinder(world, land, 1, 1, &sensor);

  keel_body_set_user_data(world, add_box(world, KEEL_DYNAMIC, (KeelPos){3, 0.5, 3}, (KeelVec3){1, 1, 1}), 42);
  add_box(world, KEEL_DYNAMIC, (KeelPos){3, 1.5, 3}, (KeelVec3){1, 1, 1});
  static const KeelVec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 1, 0}};
  KeelShapeDef reporting = keel_shape_def();
  reporting.report_contacts = true;
  add_asset(world, add_body(world, KEEL_DYNAMIC, (KeelFrame){0}, (KeelPos){-5, 0, 3}),
            keel_hull_create(points, 5, NULL, NULL), &reporting);
}

static void build_movers(KeelWorld *world) {
  KeelBody car = add_box(world, KEEL_DYNAMIC, (KeelPos){-12, 0.8, 4}, (KeelVec3){1.6f, 0.4f, 2});
  KeelWheelDef wheels[4];
  for (int i = 0; i < 4; i++) {
    wheels[i] = keel_wheel_def((KeelVec3){i % 2 ? 0.8f : -0.8f, -0.5f, i / 2 ? -1.0f : 1.0f});
    wheels[i].steer = i < 2, wheels[i].drive = true;
  }
  KeelVehicleDef def = keel_vehicle_def(wheels, 4);
  keel_vehicle_create(world, car, &def);
  keel_body_set_controls(world, car, (KeelControls){.throttle = 0.25f});
  for (int i = 0; i < 2; i++) {
    KeelBody person = add_body(world, KEEL_DYNAMIC, (KeelFrame){0}, (KeelPos){12 + 2 * i, 0, 3});
    keel_character_create(world, person, NULL, NULL);
    KeelSeat seat = keel_seat(car);
    seat.position.y = 0.2f;
    if (!i) keel_character_sit(world, person, &seat);
  }
  KeelBody bob = add_body(world, KEEL_DYNAMIC, (KeelFrame){0}, (KeelPos){2, 10, -10});
  keel_body_add_sphere(world, bob, 0.25f, NULL);
  KeelJointDef hinge = keel_joint_def(KEEL_HINGE_JOINT, bob, (KeelBody){0});
  keel_joint_def_place(world, &hinge, (KeelPos){0, 10, -10}, (KeelVec3){0, 0, 1});
  hinge.limits[KEEL_ANGLE_X] = keel_limit(-3, 3);
  keel_joint_create(world, &hinge);
}

static void build_harbour(KeelWorld *world) {
  KeelFluidDef pool = keel_fluid_def();
  pool.kind = KEEL_FLUID_BOX, pool.position = (KeelPos){100, -5, 0}, pool.size = (KeelVec3){40, 10, 40};
  pool.wave_count = 1, pool.waves[0] = (KeelWave){20, 0.05f, {1, 0, 0}, 0};
  keel_fluid_create(world, &pool);
  KeelBody boat = add_box(world, KEEL_DYNAMIC, (KeelPos){100, 0, 0}, (KeelVec3){2, 1, 4});
  keel_body_set_mass(world, boat, 4000);
  KeelBoatDef def = keel_boat_def();
  keel_boat_def_motorize(world, boat, &def);
  keel_body_set_boat(world, boat, &def);
  const KeelProbe hull = keel_box_probe((KeelPos){0}, (KeelVec3){2, 1, 4});
  keel_body_set_displacement(world, boat, &hull, 1);
}

static void build_ship(KeelWorld *world) {
  KeelBody ship = add_box(world, KEEL_DYNAMIC, (KeelPos){1e7, 0, 0}, (KeelVec3){8, 1, 8});
  keel_body_set_use_gravity(world, ship, false);
  keel_body_set_velocity(world, ship, (KeelVelocity){0, 0, 1000});
  KeelFrameDef def = keel_frame_def();
  def.size = (KeelVec3){8, 8, 8}, def.physical = true;
  KeelFrame hold = keel_frame_create(world, ship, &def);
  const KeelProbe room = keel_sphere_probe((KeelPos){0}, 4);
  keel_frame_set_interior(world, hold, &room, 1);
  KeelBody cargo = add_body(world, KEEL_DYNAMIC, hold, (KeelPos){0, 2, 0});
  keel_body_add_capsule(world, cargo, 0.25f, 1, NULL);
  keel_body_set_use_gravity(world, cargo, false);
  KeelInfluencer influencer = keel_influencer();
  influencer.buoyancy.method = KEEL_BUOYANCY_SAMPLED;
  keel_body_set_influencer(world, cargo, &influencer);
  KeelZoneDef zone = keel_zone_def();
  zone.frame = hold, zone.strength = 0;
  keel_zone_create(world, &zone, &room, 1);
}

static void build_oddities(KeelWorld *world) {
  KeelBody turntable = add_box(world, KEEL_KINEMATIC, (KeelPos){0, 0, 50}, (KeelVec3){6, 1, 6});
  keel_body_set_angular_velocity(world, turntable, (KeelVec3){0, 1, 0});
  KeelMovementParentDef parent = keel_movement_parent_def();
  keel_body_set_movement_parent(world, turntable, &parent);
  keel_body_ride(world, add_box(world, KEEL_DYNAMIC, (KeelPos){2, 1, 50}, (KeelVec3){1, 1, 1}), turntable);
  KeelBody ghost = add_box(world, KEEL_DYNAMIC, (KeelPos){0, 20, 80}, (KeelVec3){1, 1, 1});
  keel_body_set_role(world, ghost, KEEL_GHOST, 3);
  keel_world_place_copies(world, &(KeelCopyPlace){ghost, .position = {0, 20, 80}, .rotation.w = 1}, 1);
  KeelBody probe = add_box(world, KEEL_DYNAMIC, (KeelPos){0, 1000, -100}, (KeelVec3){1, 2, 3});
  keel_body_ignore(world, probe, ghost, true);
  keel_body_destroy(world, keel_body_create(world, NULL));
}

KeelWorld *make_exhibit(int steps) {
  KeelWorldDef def = keel_world_def();
  def.threads = 1;
  KeelWorld *world = keel_world_create(&def, NULL);
  build_land(world);
  build_movers(world);
  build_harbour(world);
  build_ship(world);
  build_oddities(world);
  keel_world_set_note(world, (const uint8_t *)EXHIBIT_NOTE, sizeof EXHIBIT_NOTE);
  for (int step = 0; step < steps; step++) keel_world_step(world);
  if (keel_world_error(world)->status == KEEL_OK) return world;
  (void)fprintf(stderr, "%s\n", keel_world_error(world)->message);
  abort();
}
