// Opening, stepping and closing a world that churns.
#include "trials/churn.h"

#include "support/assets.h"

void begin_call(Churn *churn) {
  if (churn->before_call) churn->before_call(churn);
}

bool must_repeat(Churn *churn, KeelStatus status, Site site) {
  if (status == KEEL_OK) return false;
  if (!churn->refused && churn->world) print_error("%s\n", keel_world_error(churn->world)->message);
  check_status(status, churn->refused ? KEEL_OUT_OF_MEMORY : KEEL_OK, site);
  if (churn->refused) churn->refused(churn, site.expression);
  return true;
}

KeelWorld *insist_on_world(Churn *churn, KeelWorldDef def) {
  KeelError error;
  KeelWorld *world;
  def.allocator = churn->allocator;
  INSIST_ON(churn, world, keel_world_create(&def, &error), &error);
  return world;
}

static void make_assets(Churn *churn) {
  static const float heights[] = {0, 0, 0, 0, 0, 0.5f, 0.3f, 0, 0, 0.2f, 0.6f, 0, 0, 0, 0, 0};
  KeelMeshDef mesh = {cube_corners, COUNT(cube_corners), cube_indices, .triangle_count = COUNT(cube_indices) / 3};
  KeelHeightFieldDef field = {heights, 4, 4, .spacing = 3};
  KeelError error;
  KeelAsset **assets = churn->assets;
  INSIST_ON(churn, assets[KEEL_ASSET_HULL], keel_hull_create(cube_corners, 7, &churn->allocator, &error), &error);
  INSIST_ON(churn, assets[KEEL_ASSET_MESH], keel_mesh_create(&mesh, &churn->allocator, &error), &error);
  INSIST_ON(churn, assets[KEEL_ASSET_HEIGHT_FIELD], keel_height_field_create(&field, &churn->allocator, &error),
            &error);
}

void open_churn(Churn *churn, KeelWorldDef def) {
  churn->world = insist_on_world(churn, def);
  churn->mirror = insist_on_world(churn, test_world_def());
  make_assets(churn);
  const KeelError *cause = keel_world_error(churn->world);
  INSIST_ON(churn, churn->snapshot, keel_snapshot_create(churn->world), cause);
  INSIST_ON(churn, churn->rollback, keel_rollback_create(churn->world, 2), cause);
  INSIST_ON(churn, churn->server, keel_server_create(churn->world, NULL), cause);
  INSIST(churn, keel_world_keep_history(churn->world, 4));
  KeelError error;
  INSIST_ON(churn, churn->tire_system, keel_tire_system_create(NULL, &churn->allocator, &error), &error);
  KeelTireHostDef host = keel_vehicle_tire_host(churn->world);
  INSIST_ON(churn, churn->tire_host.value, keel_tire_host_create(churn->tire_system, &host).value,
            keel_tire_system_error(churn->tire_system));
  build_grounds(churn);
}

void close_churn(Churn *churn) {
  assert_ok(keel_tire_system_destroy(churn->tire_system));
  keel_client_destroy(churn->client);
  keel_server_destroy(churn->server);
  keel_rollback_destroy(churn->rollback);
  keel_snapshot_destroy(churn->snapshot);
  keel_world_destroy(churn->shown);
  keel_world_destroy(churn->mirror);
  keel_world_destroy(churn->world);
  for (int i = 0; i < ASSETS; i++) keel_asset_release(churn->assets[i]);
}

static void count_events(const KeelWorld *world, Tally *tally) {
  size_t count;
  keel_world_cross_events(world, &count), tally->crossings += count;
  keel_world_sleep_events(world, &count), tally->sleeps += count;
  keel_world_fluid_events(world, &count), tally->dips += count;
  keel_world_break_events(world, &count), tally->breaks += count;
  keel_world_touch_events(world, &count), tally->touches += count;
}

void step_churn(Churn *churn) {
  for (int slot = 0; slot < SLOTS; slot++) steer_thing(churn, &churn->things[slot]);
  INSIST(churn, keel_world_step(churn->world));
  count_events(churn->world, &churn->tally);
  if (keel_world_step_count(churn->world) % 16 == 4) {
    INSIST(churn, keel_tire_system_rank(churn->tire_system, &(KeelTireViewer){{0, 20, 0}, 1}, 1));
    INSIST(churn, keel_tire_system_tick(churn->tire_system, (float)DT));
    churn->tally.dents += keel_tire_system_get_deformer(churn->tire_system, 0) != NULL;
  }
  if (churn->client) serve_client(churn);
}
