// Finds the way to the goal, and steers there for a player who asks.
#include "game.h"

static KeelVec3 into_axes(KeelQuat rotation, double x, double y, double z) {
  return keel_rotation_apply(keel_rotation_inverse(rotation), (KeelVec3){(float)x, (float)y, (float)z});
}

Course course_of(const Game *game) {
  const KeelBody crafts[] = {[FLYING] = game->ship, [DRIVING] = game->truck, [SAILING] = game->ferry};
  KeelBodyState craft;
  keel_body_get_world_state(game->world, crafts[game->leg], &craft);
  KeelPos at = craft.position, goal = GOALS[game->leg];
  return (Course){.position = at,
                  .velocity = into_axes(craft.rotation, craft.velocity.x, craft.velocity.y, craft.velocity.z),
                  .way = into_axes(craft.rotation, goal.x - at.x, 0, goal.z - at.z)};
}

static float within(float value, float limit) { return value < -limit ? -limit : value > limit ? limit : value; }

KeelControls autopilot(const Game *game) {
  Course course = course_of(game);
  if (game->leg == FLYING && course.way.z < 8) return (KeelControls){.brake = 1};
  if (course.way.z < 1) return (KeelControls){.brake = 0.3f};
  float wanted_speed = within(1 + course.way.z / 5, 10);
  return (KeelControls){.throttle = within(wanted_speed - course.velocity.z, 0.6f),
                        .steer = within(3 * course.way.x / course.way.z, 1)};
}
