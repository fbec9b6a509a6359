// Reads keys a line at a time, and plays half a second for each.
#include "game.h"

#include <stdio.h>

enum { STEPS_PER_KEY = 30 };

static KeelControls controls_for(const Game *game, int key) {
  switch (key) {
  case 'w': return (KeelControls){.throttle = 0.6f};
  case 's': return (KeelControls){.throttle = -0.6f};
  case 'a': return (KeelControls){.throttle = 0.3f, .steer = 1};
  case 'd': return (KeelControls){.throttle = 0.3f, .steer = -1};
  case 'x': return (KeelControls){.brake = 1};
  case 'p': return autopilot(game);
  default: return (KeelControls){0};
  }
}

static void play(Game *game) {
  for (int key = '\n'; key != EOF; key = getchar()) {
    if (key == '\n') {
      draw(game);
      puts("w ahead, s back, a left, d right, x brake and land, . coast, p autopilot; then Enter");
      continue;
    }
    for (int step = 0; step < STEPS_PER_KEY && game->leg < WON; step++) play_step(game, controls_for(game, key));
    if (game->leg < WON) continue;
    double seconds = (double)keel_world_step_count(game->world) / keel_world_def().rate;
    printf("The crate %s after %.0f s.\n", game->leg == WON ? "was delivered" : "was lost", seconds);
    return;
  }
}

static int fail(const KeelError *error) {
  (void)fprintf(stderr, "%s\n", error->message);
  return 1;
}

int main(void) {
  KeelError error;
  Game game = {.world = keel_world_create(NULL, &error)};
  if (!game.world) return fail(&error);

  build_level(&game);
  if (keel_world_error(game.world)->status == KEEL_OK) play(&game);
  error = *keel_world_error(game.world);
  keel_world_destroy(game.world);
  return error.status == KEEL_OK ? 0 : fail(&error);
}
