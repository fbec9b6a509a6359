// The scenario's fluids and zones.
#include "scenario/parts.h"

static KeelFluidDef pool_def(int level) {
  KeelFluidDef def = keel_fluid_def();
  def.kind = KEEL_FLUID_BOX, def.size = exact_vector(20 * METRE, 6 * METRE, 20 * METRE);
  def.position = exact_position(-80 * METRE, level, 70 * METRE);
  return def;
}

// Every way of floating, in every way that a surface can meet a shape.
static void add_floater(Scenario *scenario, int number) {
  KeelWorld *world = scenario->world;
  KeelBodyDef def = body_at(KEEL_DYNAMIC, (number % 6 * 5 - 89) * METRE, 3 * METRE, (64 + number / 6 * 3) * METRE);
  def.rotation = roll_rotation(&scenario->dice);
  KeelBody body = create_body(scenario, def);
  add_random_shape(scenario, body, 100);
  CALL(scenario, keel_body_set_mass(world, body, exact(number % 5 ? 20 * METRE : 200)));
  KeelInfluencer influencer = keel_influencer();
  influencer.buoyancy.method = number % 4 == 1 ? KEEL_BUOYANCY_SAMPLED : KEEL_BUOYANCY_EXACT;
  influencer.local_gravity.force_upright = number % 7 == 2;
  influencer.local_gravity.gentle_upright.enabled = number % 7 == 3;
  CALL(scenario, keel_body_set_influencer(world, body, &influencer));
  const KeelProbe air = keel_capsule_probe((KeelPos){0, 0.25, 0}, 0.5f, 3);
  if (number % 6 == 4) CALL(scenario, keel_body_set_displacement(world, body, &air, 1));
  if (number == 5) CALL(scenario, keel_body_center_on_body(world, body, scenario->boat, true));
}

// It comes late, so that the first steps are those of a world that has no zone or fluid.
static void build_harbour(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  KeelFluidDef def = pool_def(0);
  CREATE(scenario, scenario->pool, keel_fluid_create(world, &def));
  KeelFluid other;
  def.position.x += 19, def.density = 1250, def.stream_strength = 100, def.stream_outward = true;
  for (def.wave_count = 0; def.wave_count < 5; def.wave_count++)
    def.waves[def.wave_count] = (KeelWave){(float)(12 + 3 * def.wave_count), 0.125f, {1, 0, (float)def.wave_count}, 1};
  CREATE(scenario, other, keel_fluid_create(world, &def));
  def = keel_fluid_def();
  def.kind = KEEL_FLUID_SPHERE, def.radius = 20, def.position.y = -19.5, def.frame = scenario->hold, def.current.x = 1;
  CREATE(scenario, other, keel_fluid_create(world, &def));

  scenario->boat =
      create_box(scenario, body_at(KEEL_DYNAMIC, -64 * METRE, 3 * METRE, 61 * METRE), 2 * METRE, METRE, 4 * METRE);
  CALL(scenario, keel_body_set_mass(world, scenario->boat, 2000));
  KeelBoatDef boat = keel_boat_def();
  CALL(scenario, keel_boat_def_motorize(world, scenario->boat, &boat));
  CALL(scenario, keel_body_set_boat(world, scenario->boat, &boat));
  CALL(scenario, keel_body_set_controls(world, scenario->boat, (KeelControls){.throttle = 1, .steer = -0.5f}));
  for (int i = 0; i < scenario->floaters; i++) add_floater(scenario, i);

  KeelZoneDef zone = keel_zone_def();
  const KeelProbe reach = keel_sphere_probe((KeelPos){0}, 7);
  zone.body = scenario->boat, zone.pull = KEEL_PULL_CENTER, zone.mix = KEEL_MIX_ADD, zone.inverse_square_from = 2;
  CREATE(scenario, scenario->well, keel_zone_create(world, &zone, &reach, 1));
  zone = keel_zone_def();
  zone.frame = scenario->hold, zone.relative = true, zone.strength = 0.5f;
  CREATE(scenario, scenario->well, keel_zone_create(world, &zone, &reach, 1));
}

void tend_harbour(Scenario *scenario) {
  KeelFluidDef risen = pool_def(8 * scenario->step);
  if (scenario->step == 8) build_harbour(scenario);
  if (scenario->step % 16 == 14) CALL(scenario, keel_fluid_set_def(scenario->world, scenario->pool, &risen));
  if (scenario->step == 50) CALL(scenario, keel_zone_destroy(scenario->world, scenario->well));
  if (scenario->step == 68) CALL(scenario, keel_body_destroy(scenario->world, scenario->boat));
}
