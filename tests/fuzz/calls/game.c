// Any bytes as a sequence of calls on two worlds. A refused call must change nothing, and whatever the calls lead to
// must be finite, survive saving, and step alike with other lanes and no caches.
#include "calls.h"

#include <math.h>

enum { MOST_CALLS = 96, MOST_STEPS = 24, MOST_BYTES = 32 << 20, MOST_CHECKED = 64 };

// It has a ceiling, since a call may ask for room for millions of bodies.
static void *allocate(void *context, size_t size, size_t alignment) {
  Game *game = context;
  if (size > MOST_BYTES - game->bytes) return NULL;
  game->bytes += size;
  return aligned_alloc(alignment, size);
}

static void release(void *context, void *memory, size_t size) {
  ((Game *)context)->bytes -= size;
  free(memory);
}

static void make_assets(Game *game) {
  static const KeelVec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  static const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  static const float heights[] = {0, 0, 0, 0, 0.5f, 0, 0, 0, 1};
  game->assets[0] = keel_hull_create(points, 4, NULL, NULL);
  game->assets[1] = keel_mesh_create(&(KeelMeshDef){points, 4, indices, .triangle_count = 4}, NULL, NULL);
  game->assets[2] = keel_height_field_create(&(KeelHeightFieldDef){heights, 3, 3, .spacing = 2}, NULL, NULL);
}

static void open_game(Game *game) {
  uint8_t start = take_byte(game->input) % 4;
  KeelWorldDef def = keel_world_def();
  def.threads = 1, def.lanes = 4, def.allocator = (KeelAllocator){allocate, release, game};
  if (!start) def.rate = 20 * take_size(game->input);
  for (int i = 0; i < 2; i++) game->worlds[i] = keel_world_create(&def, NULL);
  if (start) INSIST(keel_world_restore(game->worlds[0], exhibit_snapshot(start == 1)) == KEEL_OK);
  make_assets(game);
}

static void close_game(Game *game) {
  keel_tire_system_destroy(game->tire_system);
  keel_client_destroy(game->client);
  keel_server_destroy(game->server);
  keel_rollback_destroy(game->rollback);
  for (int i = 0; i < ASSETS; i++) keel_asset_release(game->assets[i]);
  for (int i = 0; i < 2; i++) keel_world_destroy(game->worlds[i]);
  for (int i = 0; i < SNAPSHOTS; i++) keel_snapshot_destroy(game->snapshots[i]);
  INSIST(game->bytes == 0);
}

static void check_states(const KeelWorld *world) {
  KeelBody bodies[MOST_CHECKED];
  size_t count = keel_world_get_bodies(world, bodies, MOST_CHECKED);
  for (size_t i = 0; i < count && i < MOST_CHECKED; i++) {
    KeelBodyState state;
    INSIST(keel_body_get_state(world, bodies[i], &state) == KEEL_OK);
    INSIST(isfinite(state.position.x + state.rotation.w + state.velocity.y + state.angular_velocity.z));
  }
}

void take_step(Game *game, KeelWorld *world) {
  if (game->steps++ >= MOST_STEPS) return;
  keel_world_step(world);
  check_states(world);
}

static void check_twin(KeelWorld *world) {
  KeelWorldDef def = keel_world_def();
  def.threads = 1;
  KeelWorld *twin = keel_world_create(&def, NULL);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  if (keel_world_restore(twin, snapshot) == KEEL_OK && keel_world_step(world) != KEEL_OUT_OF_MEMORY) {
    keel_world_step(twin);
    insist_on_equality(world, twin);
    insist_on_soundness(twin);
  }
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(twin);
}

static void make_call(Game *game) {
  static const Calls *const groups[] = {&body_calls,    &body_calls,  &field_calls, &frame_calls, &mover_calls,
                                        &network_calls, &query_calls, &tire_calls,  &world_calls};
  enum { GROUPS = sizeof groups / sizeof(Calls *) };
  uint8_t choice = take_byte(game->input), target = take_byte(game->input);
  game->world = target == UINT8_MAX ? NULL : game->worlds[target % 8 == 7];
  if (target % 2 || !game->body.value) game->body = take_body(game);
  if (choice % (GROUPS + 1) == GROUPS) {
    take_step(game, game->world);
    return;
  }
  const Calls *calls = groups[choice % (GROUPS + 1)];
  uint64_t hash = keel_world_hash(game->world);
  int call = take_byte(game->input) % calls->count;
  if (calls->make(game, call, take_byte(game->input) % (FEW + 1)) == KEEL_OK || keel_world_hash(game->world) == hash)
    return;
  (void)fprintf(stderr, "call %d of group %d was refused, but changed the world: %s\n", call, choice % (GROUPS + 1),
                keel_world_error(game->world)->message);
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Game game = {.input = &(Input){bytes, size}};
  open_game(&game);
  for (int i = 0; i < MOST_CALLS && game.input->left; i++) make_call(&game);
  for (int i = 0; i < 2; i++)
    if (keel_world_get_bodies(game.worlds[i], NULL, 0)) check_twin(game.worlds[i]);
  close_game(&game);
  return 0;
}

void fuzz_give_seeds(SeedTaker *take) { give_plain_seeds(take, 60, 700); }
