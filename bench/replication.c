// Times a server with 64 clients and 5,000 awake bodies: its step on one thread, and all that it does to replicate.
//
// The clients are real, and answer over paths of 17 to 133 ms that lose 2% of the packets. Their own time is not
// counted.
#include "stage.h"
#include "timing.h"

#include <keel/keel.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CLIENTS = 64, BODIES = 5000, ROW = 71, WARM_UP = 180, TICKS = 360, LONGEST_DELAY = 8, MOST_IN_A_TICK = 128 };

typedef struct Case {
  const char *name;
  int blows;   // in each tick, each of which throws a cube into the air
  float range; // of each client's viewpoint, or 0 for none
} Case;

static const Case cases[] = {{"all at rest, but awake", 0, 0},
                             {"a fifth tumbling", 10, 0},
                             {"nearly all tumbling", 80, 0},
                             {"nearly all tumbling, seen within 30 m", 80, 30}};

typedef struct Packet {
  size_t size;
  uint8_t bytes[KEEL_MAX_PACKET];
} Packet;

typedef struct Player {
  KeelWorld *world;
  KeelClient *client;
  KeelPeer peer;
  Packet reports[LONGEST_DELAY]; // on their way, by the tick of their arrival
} Player;

typedef struct Game {
  KeelWorld *world;
  KeelServer *server;
  KeelBody cubes[BODIES];
  Player players[CLIENTS];
  Packet sent[CLIENTS][MOST_IN_A_TICK + 1]; // in this tick, up to an empty one
  uint64_t dice;
  double step_ms, replication_ms, worst_ms;
} Game;

// From 0 to 1, by Knuth's linear congruence.
static double roll(Game *game) {
  game->dice = game->dice * 6364136223846793005u + 1442695040888963407u;
  return (double)(game->dice >> 11) * 0x1p-53;
}

static void set_up(Game *game, const Case *test) {
  KeelWorld *world = game->world = make_world(false);
  add_slab(world, 1000);
  KeelBodyDef def = keel_body_def();
  for (int i = 0; i < BODIES; i++) {
    int row = i / ROW;
    def.position = (KeelPos){2.0 * (i % ROW), 0.5, 2.0 * row};
    game->cubes[i] = keel_body_create(world, &def);
    keel_body_add_box(world, game->cubes[i], (KeelVec3){1, 1, 1}, NULL);
  }
  game->server = keel_server_create(world, NULL);
  for (Player *player = game->players; player < game->players + CLIENTS; player++) {
    player->world = make_world(false);
    player->client = keel_client_create(player->world, NULL);
    player->peer = keel_server_add_peer(game->server, NULL);
    KeelViewpoint viewpoint = keel_viewpoint();
    viewpoint.body = game->cubes[(int)(roll(game) * (double)BODIES)];
    viewpoint.range = test->range;
    if (test->range > 0) keel_server_set_viewpoint(game->server, player->peer, &viewpoint);
  }
}

static void keep(Packet *packet, const uint8_t *bytes, size_t size) {
  packet->size = size;
  if (bytes) memcpy(packet->bytes, bytes, size);
}

static void replicate(Game *game, int tick) {
  if (keel_server_update(game->server, tick / 60.0) != KEEL_OK) abort();
  for (int i = 0; i < CLIENTS; i++) {
    Player *player = &game->players[i];
    Packet *packet = game->sent[i];
    size_t size;
    for (const uint8_t *bytes;
         packet < game->sent[i] + MOST_IN_A_TICK && (bytes = keel_server_send(game->server, player->peer, &size));)
      keep(packet++, bytes, size);
    packet->size = 0;
    Packet *report = &player->reports[tick % LONGEST_DELAY];
    if (report->size) keel_server_receive(game->server, player->peer, report->bytes, report->size);
    report->size = 0;
  }
}

// They take in all that comes, but never step, which the server cannot tell.
static void run_clients(Game *game, int tick) {
  for (int i = 0; i < CLIENTS; i++) {
    Player *player = &game->players[i];
    for (const Packet *packet = game->sent[i]; packet->size; packet++)
      if (roll(game) > 0.02) keel_client_receive(player->client, packet->bytes, packet->size, tick / 60.0);
    keel_client_update(player->client, tick / 60.0);
    size_t size;
    const uint8_t *bytes = keel_client_send(player->client, &size);
    if (roll(game) > 0.02) keep(&player->reports[(tick + 1 + i % LONGEST_DELAY) % LONGEST_DELAY], bytes, size);
  }
}

static void run_tick(Game *game, const Case *test, int tick) {
  for (int i = 0; i < test->blows; i++) {
    KeelBody cube = game->cubes[(int)(roll(game) * (double)BODIES)];
    double drift = roll(game) - 0.5;
    keel_body_set_velocity(game->world, cube, (KeelPos){drift, 4, -drift});
    keel_body_set_angular_velocity(game->world, cube, (KeelVec3){3, (float)(8 * drift), 2});
  }
  double start = processor_microseconds() / 1000;
  keel_world_step(game->world);
  double stepped = processor_microseconds() / 1000;
  replicate(game, tick);
  double replicated = processor_microseconds() / 1000;
  run_clients(game, tick);
  if (tick < WARM_UP) return;
  game->step_ms += (stepped - start) / (double)TICKS;
  game->replication_ms += (replicated - stepped) / (double)TICKS;
  if (replicated - stepped > game->worst_ms) game->worst_ms = replicated - stepped;
}

static uint64_t bytes_sent(const Game *game) {
  uint64_t bytes = 0;
  for (int i = 0; i < CLIENTS; i++) {
    KeelTraffic traffic;
    keel_server_get_traffic(game->server, game->players[i].peer, &traffic);
    bytes += traffic.bytes_sent;
  }
  return bytes;
}

int main(void) {
  printf("| 5,000 cubes, 64 clients | Step, ms | Replication, ms | Its worst tick, ms | kbit/s a client "
         "|\n|---|---|---|---|---|\n");
  for (const Case *test = cases; test < cases + sizeof cases / sizeof *cases; test++) {
    Game *game = calloc(1, sizeof *game);
    if (!game) return 1;
    set_up(game, test);
    for (int tick = 0; tick < WARM_UP; tick++) run_tick(game, test, tick);
    uint64_t before = bytes_sent(game);
    for (int tick = WARM_UP; tick < WARM_UP + TICKS; tick++) run_tick(game, test, tick);
    printf("| %s | %.2f | %.2f | %.2f | %.0f |\n", test->name, game->step_ms, game->replication_ms, game->worst_ms,
           (double)(bytes_sent(game) - before) * 8e-3 * 60 / (TICKS * CLIENTS));
    for (int i = 0; i < CLIENTS; i++) {
      keel_client_destroy(game->players[i].client);
      keel_world_destroy(game->players[i].world);
    }
    keel_server_destroy(game->server);
    keel_world_destroy(game->world);
    free(game);
  }
  return 0;
}
