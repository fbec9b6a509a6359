// Prints a map and the instruments.
#include "game.h"

#include <math.h>
#include <stdio.h>

// Seen from above with +Z at the top, +X is to the left. A letter is twice as tall as it is wide.
static void draw_map(const KeelWorld *world, KeelPos middle) {
  for (int z = 24; z >= -12; z -= 2) {
    for (int x = 30; x >= -30; x--) {
      KeelRay ray = {.origin = {middle.x + x, 100, middle.z + z}, .travel = {0, -100, 0}};
      KeelHit hit;
      keel_world_cast_ray(world, ray, NULL, &hit);
      (void)putchar(hit.body.value ? (int)hit.shape_user_data : '~');
    }
    (void)putchar('\n');
  }
}

static void draw_loads(const Game *game) {
  KeelWheelState wheels[4];
  size_t count = 0;
  keel_vehicle_get_wheels(game->world, game->truck, wheels, 4, &count);
  float load = 0;
  for (size_t i = 0; i < count; i++) load += wheels[i].load;
  KeelInfluence ferry;
  keel_body_get_influence(game->world, game->ferry, &ferry);
  printf("The tyres bear %.1f kN, and the ferry draws %.2f m.\n", load / 1000, 1.5 * ferry.depth);
}

void draw(const Game *game) {
  const char *const tasks[] = {"Land on the island", "Park on the ferry", "Sail to the lighthouse"};
  Course course = course_of(game);
  draw_map(game->world, course.position);
  printf("%s: %.0f m %s and %.0f m to the %s. Speed %.1f m/s.\n", tasks[game->leg], fabsf(course.way.z),
         course.way.z < 0 ? "behind" : "ahead", fabsf(course.way.x), course.way.x < 0 ? "right" : "left",
         course.velocity.z);
  draw_loads(game);
}
