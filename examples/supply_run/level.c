// Builds the sea, the island and the three craft.
#include "game.h"

// A shape's user data is the letter that the map draws it with.
static void add_box(KeelWorld *world, KeelBody body, char letter, KeelVec3 position, KeelVec3 size) {
  KeelShapeDef def = keel_shape_def();
  def.position = position;
  def.user_data = (uint64_t)letter;
  def.report_contacts = letter == '#'; // only the crate gives touch events
  keel_body_add_box(world, body, size, &def);
}

static void build_land(KeelWorld *world) {
  keel_fluid_create(world, NULL); // the sea, below y = 0

  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  KeelBody island = keel_body_create(world, &def);
  add_box(world, island, '.', (KeelVec3){0, -4, 0}, (KeelVec3){40, 10, 60});

  def.position = GOALS[SAILING];
  def.rotation = keel_rotation_about((KeelVec3){0, 1, 0}, 0.785f);
  KeelBody lighthouse = keel_body_create(world, &def);
  add_box(world, lighthouse, 'L', (KeelVec3){0, 5, 0}, (KeelVec3){5, 20, 5});
  KeelShapeDef sensor = keel_shape_def();
  sensor.sensor = true;
  keel_body_add_sphere(world, lighthouse, 20, &sensor);
}

static KeelFrame build_ship(Game *game) {
  KeelWorld *world = game->world;
  KeelBodyDef def = keel_body_def();
  def.position = (KeelPos){20, 12, -140};
  def.use_gravity = false;
  def.locks = KEEL_LOCK_ROTATION_X | KEEL_LOCK_ROTATION_Z; // it stays level
  game->ship = keel_body_create(world, &def);
  add_box(world, game->ship, 'S', (KeelVec3){0, -0.1f, 0}, (KeelVec3){8, 0.2f, 14});
  keel_body_set_mass(world, game->ship, 20000);

  KeelFrameDef hold = keel_frame_def();
  hold.size = (KeelVec3){8, 5, 14};
  hold.center.y = 2.5f;
  hold.inertia.scale = 1; // the cargo feels all of the ship's motion
  return keel_frame_create(world, game->ship, &hold);
}

static void build_truck(Game *game, KeelFrame hold) {
  KeelWorld *world = game->world;
  KeelBodyDef def = keel_body_def();
  def.frame = hold;
  def.position.y = 1;
  game->truck = keel_body_create(world, &def);
  add_box(world, game->truck, 'T', (KeelVec3){0, 0, 0}, (KeelVec3){2.2f, 0.4f, 6});
  add_box(world, game->truck, 'T', (KeelVec3){0, 0.7f, 2.2f}, (KeelVec3){2.2f, 1, 1.6f});
  keel_body_set_mass(world, game->truck, 4000);

  KeelWheelDef wheels[4];
  for (int i = 0; i < 4; i++) {
    wheels[i] = keel_wheel_def((KeelVec3){i % 2 ? 1.0f : -1.0f, -0.6f, i < 2 ? 2.2f : -1.8f});
    wheels[i].radius = 0.5f;
    wheels[i].steer = i < 2;
    wheels[i].drive = true;
  }
  KeelVehicleDef vehicle = keel_vehicle_def(wheels, 4);
  keel_vehicle_create(world, game->truck, &vehicle);
  keel_body_set_controls(world, game->truck, (KeelControls){.brake = 1});

  def.position = (KeelPos){0, 1.6, 0};
  game->crate = keel_body_create(world, &def);
  add_box(world, game->crate, '#', (KeelVec3){0, 0, 0}, (KeelVec3){1.2f, 0.8f, 2});
  keel_body_set_mass(world, game->crate, 200);
}

static void build_ferry(Game *game) {
  KeelWorld *world = game->world;
  KeelBodyDef def = keel_body_def();
  def.position = GOALS[DRIVING];
  game->ferry = keel_body_create(world, &def);
  add_box(world, game->ferry, 'F', (KeelVec3){0, -0.75f, 0}, (KeelVec3){6, 1.5f, 14});
  keel_body_set_mass(world, game->ferry, 42000);

  KeelBoatDef boat = keel_boat_def();
  keel_boat_def_motorize(world, game->ferry, &boat);
  keel_body_set_boat(world, game->ferry, &boat);

  KeelFrameDef deck = keel_frame_def();
  deck.size = (KeelVec3){6, 5, 14};
  deck.center.y = 2.5f;
  deck.physical = true; // the ferry feels its cargo
  game->ferry_deck = keel_frame_create(world, game->ferry, &deck);

  KeelJointDef pile = keel_joint_def(KEEL_SLIDER_JOINT, game->ferry, (KeelBody){0}); // to the world itself
  keel_joint_def_place(world, &pile, def.position, (KeelVec3){0, 1, 0});
  game->mooring = keel_joint_create(world, &pile);
}

void build_level(Game *game) {
  build_land(game->world);
  build_truck(game, build_ship(game));
  build_ferry(game);
}
