// Hands the controls to the right craft, steps the world, and tells when a leg is over.
#include "game.h"

static bool same(KeelBody a, KeelBody b) { return a.value == b.value; }

// Keel knows how to work a truck and a boat. A ship's engines are ours.
static void fly(KeelWorld *world, KeelBody ship, KeelControls controls) {
  KeelVec3 thrust = {0, -2 * controls.brake, 4 * controls.throttle};
  keel_body_add_relative_force(world, ship, thrust, KEEL_ACCELERATION);
  keel_body_add_torque(world, ship, (KeelVec3){0, controls.steer, 0}, KEEL_ACCELERATION);
  keel_body_set_drag(world, ship, 0.25f + controls.brake, 2);
}

static bool has_landed(const Game *game) {
  size_t contacts = 0;
  keel_body_get_contacts(game->world, game->ship, NULL, 0, &contacts);
  return contacts > 0;
}

static bool is_parked_aboard(const Game *game) {
  KeelFrame frame;
  KeelBodyState truck;
  keel_body_get_frame(game->world, game->truck, &frame);
  keel_body_get_state(game->world, game->truck, &truck);
  return frame.value == game->ferry_deck.value && truck.asleep;
}

static bool has_arrived(const Game *game) {
  size_t count;
  const KeelSensorEvent *events = keel_world_sensor_events(game->world, &count);
  for (size_t i = 0; i < count; i++)
    if (events[i].entered && same(events[i].visitor.body, game->crate)) return true;
  return false;
}

static bool has_lost(const Game *game) {
  size_t count;
  const KeelTouchEvent *touches = keel_world_touch_events(game->world, &count);
  for (size_t i = 0; i < count; i++)
    if (!same(touches[i].a.body, game->truck) && !same(touches[i].b.body, game->truck)) return true;
  const KeelFluidEvent *splashes = keel_world_fluid_events(game->world, &count);
  for (size_t i = 0; i < count; i++)
    if (!same(splashes[i].body, game->ferry)) return true;
  return false;
}

void play_step(Game *game, KeelControls controls) {
  KeelWorld *world = game->world;
  if (game->leg == FLYING) fly(world, game->ship, controls);
  if (game->leg == DRIVING) keel_body_set_controls(world, game->truck, controls);
  if (game->leg == SAILING) keel_body_set_controls(world, game->ferry, controls);
  keel_world_step(world);

  if (has_lost(game)) {
    game->leg = LOST;
  } else if (has_arrived(game)) {
    game->leg = WON;
  } else if (game->leg == FLYING && has_landed(game)) {
    keel_body_set_use_gravity(world, game->ship, true);
    game->leg = DRIVING;
  } else if (game->leg == DRIVING && is_parked_aboard(game)) {
    keel_body_set_controls(world, game->truck, (KeelControls){.brake = 1});
    keel_joint_destroy(world, game->mooring);
    game->leg = SAILING;
  }
}
