// The order in which the scenario is built and played.
#include "scenario/parts.h"

void scenario_build(Scenario *scenario, ScenarioSize size) {
  bool full = size == SCENARIO_FULL;
  create_box(scenario, body_at(KEEL_STATIC, 0, -METRE, 0), 200 * METRE, 2 * METRE, 200 * METRE);
  build_pile(scenario, full ? 14 : 2, full ? 8 : 2);
  build_towers(scenario);
  scenario->floaters = full ? 36 : 7;
  build_deck(scenario, full ? 14 : 5);
  build_paddle(scenario);
  build_ships(scenario, full ? 18 : 3);
  build_barge(scenario, full ? 24 : 6);
  build_drifter(scenario);
  build_walkers(scenario);
  build_cars(scenario);
  build_quarry(scenario, (KeelFrame){0}, (KeelPos){0, 1, -40}, full ? 36 : 6);
  build_chain(scenario, (KeelFrame){0}, 3 * METRE, 40 * METRE, full ? 26 : 7);
  if (!full) return;
  build_quarry(scenario, scenario->hold, (KeelPos){-5.5, 0.5, -5.5}, 12);
  build_chain(scenario, scenario->hold, 3 * METRE, -3 * METRE, 7);
}

static void note_events(Scenario *scenario) {
  const KeelWorld *world = scenario->world;
  size_t count = 0;
  const KeelTouchEvent *touches = keel_world_touch_events(world, &count);
  for (size_t i = 0; i < count; i++) note_handle(scenario, touches[i].a.shape.value + touches[i].began);
  const KeelHitEvent *hits = keel_world_hit_events(world, &count);
  for (size_t i = 0; i < count; i++) note_handle(scenario, hits[i].b.shape.value + (uint64_t)hits[i].impulse);
  const KeelSensorEvent *sensed = keel_world_sensor_events(world, &count);
  for (size_t i = 0; i < count; i++) note_handle(scenario, sensed[i].visitor.shape.value + sensed[i].entered);
  const KeelSleepEvent *sleeps = keel_world_sleep_events(world, &count);
  for (size_t i = 0; i < count; i++) note_handle(scenario, sleeps[i].body.value + sleeps[i].asleep);
  const KeelFluidEvent *dips = keel_world_fluid_events(world, &count);
  for (size_t i = 0; i < count; i++) note_handle(scenario, dips[i].body.value + dips[i].entered);
  const KeelBreakEvent *breaks = keel_world_break_events(world, &count);
  for (size_t i = 0; i < count; i++) note_handle(scenario, breaks[i].joint.value);
}

void scenario_advance(Scenario *scenario) {
  if (scenario->step % 2 == 0) throw_visitor(scenario);
  apply_forces(scenario);
  steer(scenario);
  move_walkers(scenario);
  tend_harbour(scenario);
  drive_cars(scenario);
  change_settings(scenario);
  lend_crate(scenario);
  while (must_repeat(scenario, keel_world_step(scenario->world), true)) continue;
  scenario->step++;
  note_events(scenario);

  size_t count = 0;
  const KeelBody *moved = keel_world_moved_bodies(scenario->world, &count);
  for (size_t i = 0; i < count; i++) note_handle(scenario, moved[i].value);
}

uint64_t scenario_hash(const Scenario *scenario) {
  return scramble(keel_world_hash(scenario->world) ^ scenario->handles);
}
