// Characters, and things for them to walk on.
#include "movers/course.h"

KeelBody make_character(KeelWorld *world, KeelFrame frame, Vector feet, const KeelCharacterDef *def) {
  KeelBodyDef body_def = free_body_def(feet);
  body_def.frame = frame;
  KeelBody body = make_bare_body(world, &body_def);
  assert_holds(keel_character_create(world, body, def, NULL).value);
  return body;
}

KeelBody place_character(KeelWorld *world, Vector feet) { return make_character(world, ROOT_SPACE, feet, NULL); }

Trial on_flat_ground(void) {
  KeelWorld *world = make_world();
  make_ground(world);
  return (Trial){world, place_character(world, ZERO)};
}

void place_block(KeelWorld *world, Vector lower, Vector upper) {
  Vector size = subtract(upper, lower);
  place_as(world, KEEL_STATIC, box(size.x, size.y, size.z), scale(add(lower, upper), 0.5));
}

int walk(KeelWorld *world, KeelBody character, Vector velocity, int steps) {
  int in_air = 0;
  for (int step = 0; step < steps; step++) {
    assert_ok(keel_character_walk(world, character, narrow(velocity)));
    run(world, 1);
    in_air += !is_grounded(world, character);
  }
  return in_air;
}

KeelBody make_section(KeelWorld *world, const Vector *points, int count) {
  enum { MOST = 32 };
  assert_at_most(count, MOST);
  KeelVec3 vertices[2 * MOST];
  uint32_t indices[6 * MOST];
  for (uint32_t i = 0; i < 2 * (uint32_t)count; i++)
    vertices[i] = vec3(points[i / 2].x, points[i / 2].y, i % 2 ? 10 : -10);
  static const uint32_t strip[] = {0, 1, 2, 1, 3, 2};
  for (uint32_t i = 0; i < 6 * ((uint32_t)count - 1); i++) indices[i] = i / 6 * 2 + strip[i % 6];
  KeelMeshDef mesh = {.vertices = vertices,
                      .vertex_count = 2 * (size_t)count,
                      .indices = indices,
                      .triangle_count = 2 * ((size_t)count - 1)};
  KeelAsset *asset = keel_mesh_create(&mesh, NULL, NULL);
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  KeelBody body = make_bare_body(world, &def);
  assert_holds(keel_body_add_asset(world, body, asset, vec3(1, 1, 1), NULL).value);
  keel_asset_release(asset);
  return body;
}

KeelBody make_platform(KeelWorld *world, KeelBodyType type, Vector velocity, Vector spin) {
  KeelBodyDef def = free_body_def(ZERO);
  def.type = type;
  def.use_gravity = false;
  KeelBody body = make_bare_body(world, &def);
  attach_at(world, body, box(30, 1, 30), vector(0, -0.5, 0));
  assert_ok(keel_body_set_mass(world, body, 1e4f));
  assert_ok(keel_body_set_velocity(world, body, velocity));
  assert_ok(keel_body_set_angular_velocity(world, body, narrow(spin)));
  return body;
}

Vector position_on(const KeelWorld *world, KeelBody body, KeelBody other) {
  return unrotate(rotation_of(world, other), subtract(position_of(world, body), position_of(world, other)));
}

Vector point_velocity_of(const KeelWorld *world, KeelBody body, Vector point) {
  return add(velocity_of(world, body), cross(spin_of(world, body), subtract(point, center_of(world, body))));
}

void mark_parent(KeelWorld *world, KeelBody body, KeelInherit inherit) {
  assert_ok(keel_body_set_movement_parent(world, body, &(KeelMovementParentDef){inherit}));
}
