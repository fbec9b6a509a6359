// The calls, bodies and shapes that the scenario is made of.
#include "scenario/parts.h"

KeelVec3 roll_exact(Scenario *scenario, int low, int high) {
  int x = roll_integer(&scenario->dice, low, high);
  int y = roll_integer(&scenario->dice, low, high);
  int z = roll_integer(&scenario->dice, low, high);
  return exact_vector(x, y, z);
}

bool must_repeat(Scenario *scenario, KeelStatus status, bool is_step) {
  if (scenario->observer) scenario->observer(scenario->context, scenario->world, status, is_step);
  if (status == KEEL_OUT_OF_MEMORY) return true;
  if (status != KEEL_OK && scenario->error.status == KEEL_OK) scenario->error = *keel_world_error(scenario->world);
  return false;
}

void note_handle(Scenario *scenario, uint64_t handle) { scenario->handles = scramble(scenario->handles ^ handle); }

KeelStatus created(Scenario *scenario, uint64_t handle) {
  if (!handle) return keel_world_error(scenario->world)->status;
  note_handle(scenario, handle);
  return KEEL_OK;
}

KeelBodyDef body_at(KeelBodyType type, int x, int y, int z) {
  KeelBodyDef def = keel_body_def();
  def.type = type;
  def.position = exact_position(x, y, z);
  return def;
}

KeelBody create_body(Scenario *scenario, KeelBodyDef def) {
  KeelBody body;
  CREATE(scenario, body, keel_body_create(scenario->world, &def));
  return body;
}

// Gives the asset up.
static KeelShape add_asset(Scenario *scenario, KeelBody body, KeelAsset *asset, KeelVec3 scale, KeelShapeDef def) {
  KeelShape shape;
  CREATE(scenario, shape, keel_body_add_asset(scenario->world, body, asset, scale, &def));
  keel_asset_release(asset);
  return shape;
}

static KeelAsset *roll_hull(Scenario *scenario) {
  KeelVec3 points[20];
  for (int i = 0; i < 20; i++) points[i] = roll_exact(scenario, -700, 700);
  return keel_hull_create(points, 20, NULL, NULL);
}

static KeelAsset *make_tetrahedron(void) {
  static const KeelVec3 vertices[] = {{-0.5f, -0.5f, -0.5f}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  static const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  KeelMeshDef def = {.vertices = vertices, .vertex_count = 4, .indices = indices, .triangle_count = 4};
  return keel_mesh_create(&def, NULL, NULL);
}

// Bumps with a hole, and three materials: plain, a belt, and one that resists rolling.
static KeelAsset *roll_terrain(Scenario *scenario) {
  enum { SIDE = 9, CELLS = (SIDE - 1) * (SIDE - 1) };
  float heights[SIDE * SIDE];
  uint16_t cells[CELLS];
  for (int i = 0; i < SIDE * SIDE; i++) heights[i] = exact(roll_integer(&scenario->dice, 0, 300));
  for (int i = 0; i < CELLS; i++) cells[i] = i == 10 ? KEEL_HOLE : (uint16_t)(i % 3);
  const KeelMaterial materials[] = {
      {.friction = 0.5f},
      {.friction = 1, .surface_velocity = {1, 0, 0}, .tag = 1},
      {.friction = 1, .rolling_resistance = 0.125f, .friction_combine = KEEL_COMBINE_AVERAGE}};
  return keel_height_field_create(&(KeelHeightFieldDef){heights, SIDE, SIDE, 1, cells, materials, 3}, NULL, NULL);
}

KeelShape add_shape(Scenario *scenario, KeelBody body, KeelShapeKind kind, KeelVec3 size, KeelShapeDef def) {
  KeelWorld *world = scenario->world;
  KeelShape shape = {0};
  switch (kind) {
  case KEEL_BOX: CREATE(scenario, shape, keel_body_add_box(world, body, size, &def)); break;
  case KEEL_CAPSULE:
    CREATE(scenario, shape, keel_body_add_capsule(world, body, size.x / 2, size.y + size.z / 2, &def));
    break;
  case KEEL_SPHERE: CREATE(scenario, shape, keel_body_add_sphere(world, body, size.x * 0.625f, &def)); break;
  case KEEL_CYLINDER: CREATE(scenario, shape, keel_body_add_cylinder(world, body, size.x / 2, size.y, &def)); break;
  case KEEL_HULL: return add_asset(scenario, body, roll_hull(scenario), size, def);
  case KEEL_MESH: return add_asset(scenario, body, make_tetrahedron(), size, def);
  case KEEL_HEIGHT_FIELD: return add_asset(scenario, body, roll_terrain(scenario), size, def);
  }
  return shape;
}

KeelShape add_random_shape(Scenario *scenario, KeelBody body, int offset) {
  KeelShapeKind kind = (KeelShapeKind)roll_integer(&scenario->dice, KEEL_BOX, KEEL_SPHERE);
  KeelShapeDef def = keel_shape_def();
  def.position = roll_exact(scenario, -offset, offset);
  def.rotation = roll_rotation(&scenario->dice);
  def.material.friction = exact(roll_integer(&scenario->dice, 0, METRE));
  if (roll_integer(&scenario->dice, 0, 3) == 0) def.material.restitution = 0.5f;
  return add_shape(scenario, body, kind, roll_exact(scenario, 410, 470), def);
}

KeelBody create_box(Scenario *scenario, KeelBodyDef def, int x, int y, int z) {
  KeelBody body = create_body(scenario, def);
  add_shape(scenario, body, KEEL_BOX, exact_vector(x, y, z), keel_shape_def());
  return body;
}

// Four walls around a square floor, which is `width` across and centred on the body's origin.
void add_walls(Scenario *scenario, KeelBody body, int width) {
  KeelShapeDef def = keel_shape_def();
  for (int side = -1; side <= 1; side += 2) {
    def.position = exact_vector(side * (width + METRE) / 2, 3 * METRE, 0);
    add_shape(scenario, body, KEEL_BOX, exact_vector(METRE, 6 * METRE, width), def);
    def.position = exact_vector(0, 3 * METRE, side * (width + METRE) / 2);
    add_shape(scenario, body, KEEL_BOX, exact_vector(width, 6 * METRE, METRE), def);
  }
}
