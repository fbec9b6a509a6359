// Worlds, bodies and small scenes that many tests share.
#include "support/build.h"

#include "support/assets.h"
#include "support/measure.h"

KeelWorldDef test_world_def(void) {
  KeelWorldDef def = keel_world_def();
  def.threads = 1;
  return def;
}

KeelWorld *make_world_from(const KeelWorldDef *def) {
  KeelError error;
  KeelWorld *world = keel_world_create(def, &error);
  if (!world) fail_msg("%s", error.message);
  return world;
}

KeelWorld *make_world(void) {
  KeelWorldDef def = test_world_def();
  return make_world_from(&def);
}

KeelWorld *make_weightless_world(void) {
  KeelWorldDef def = test_world_def();
  def.gravity = vec3(0, 0, 0);
  return make_world_from(&def);
}

KeelWorld *make_sleepless_world(void) {
  KeelWorldDef def = test_world_def();
  def.sleep = false;
  return make_world_from(&def);
}

void run(KeelWorld *world, int steps) {
  for (int step = 0; step < steps; step++) assert_ok(keel_world_step(world));
}

KeelBodyDef free_body_def(Vector position) {
  KeelBodyDef def = keel_body_def();
  def.position = position;
  def.angular_drag = 0;
  return def;
}

KeelBody make_bare_body(KeelWorld *world, const KeelBodyDef *def) {
  KeelBody body = keel_body_create(world, def);
  if (!body.value) fail_msg("%s", keel_world_error(world)->message);
  return body;
}

KeelBody make_body(KeelWorld *world, const KeelBodyDef *def, Solid solid) {
  KeelBody body = make_bare_body(world, def);
  attach(world, body, solid, NULL);
  return body;
}

KeelShape attach(KeelWorld *world, KeelBody body, Solid solid, const KeelShapeDef *def) {
  KeelVec3 size = narrow(solid.size);
  KeelShape shape = {0};
  switch (solid.kind) {
  case KEEL_BOX: shape = keel_body_add_box(world, body, size, def); break;
  case KEEL_CAPSULE: shape = keel_body_add_capsule(world, body, size.x / 2, size.y, def); break;
  case KEEL_SPHERE: shape = keel_body_add_sphere(world, body, size.x / 2, def); break;
  case KEEL_CYLINDER: shape = keel_body_add_cylinder(world, body, size.x / 2, size.y, def); break;
  default: {
    KeelAsset *asset = make_unit_asset(solid.kind);
    shape = keel_body_add_asset(world, body, asset, size, def);
    keel_asset_release(asset);
  }
  }
  if (!shape.value) fail_msg("%s", keel_world_error(world)->message);
  return shape;
}

KeelShape attach_at(KeelWorld *world, KeelBody body, Solid solid, Vector position) {
  KeelShapeDef def = keel_shape_def();
  def.position = narrow(position);
  return attach(world, body, solid, &def);
}

KeelBody place(KeelWorld *world, Solid solid, Vector position) { return place_in(world, ROOT_SPACE, solid, position); }

KeelBody place_in(KeelWorld *world, KeelFrame frame, Solid solid, Vector position) {
  KeelBodyDef def = keel_body_def();
  def.frame = frame;
  def.position = position;
  return make_body(world, &def, solid);
}

KeelBody place_as(KeelWorld *world, KeelBodyType type, Solid solid, Vector position) {
  KeelBodyDef def = keel_body_def();
  def.type = type;
  def.position = position;
  return make_body(world, &def, solid);
}

KeelBody make_ground(KeelWorld *world) { return make_slope(world, IDENTITY); }

KeelBody make_slope(KeelWorld *world, KeelQuat rotation) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  def.position = rotate(rotation, vector(0, -1, 0));
  def.rotation = rotation;
  return make_body(world, &def, box(400, 2, 400));
}

void attach_room(KeelWorld *world, KeelBody body, Vector size) {
  Vector outer = add(size, vector(2, 2, 2));
  for (int side = -1; side <= 1; side += 2) {
    attach_at(world, body, box(outer.x, 1, outer.z), vector(0, (size.y + side * (size.y + 1)) / 2, 0));
    attach_at(world, body, box(1, size.y, outer.z), vector(side * (size.x + 1) / 2, size.y / 2, 0));
    attach_at(world, body, box(size.x, size.y, 1), vector(0, size.y / 2, side * (size.z + 1) / 2));
  }
}

KeelBody make_pyramid(KeelWorld *world, int base, Vector foot) {
  KeelBody top = {0};
  for (int row = 0; row < base; row++) {
    for (int i = 0; i < base - row; i++) {
      top = place(world, cube(1), add(foot, vector(i + (row - base + 1) / 2.0, row + 0.5, 0)));
    }
  }
  return top;
}

Ship make_ship(KeelWorld *world, Vector position, Vector velocity) {
  KeelBodyDef def = free_body_def(position);
  def.velocity = velocity;
  def.use_gravity = false;
  KeelBody body = make_bare_body(world, &def);
  attach_room(world, body, HOLD_SIZE);
  assert_ok(keel_body_set_center_of_mass(world, body, vec3(0, 0, 0)));

  KeelFrameDef frame = keel_frame_def();
  frame.size = narrow(HOLD_SIZE);
  frame.center = vec3(0, HOLD_SIZE.y / 2, 0);
  frame.inertia.scale = 1;
  Ship ship = {body, keel_frame_create(world, body, &frame)};
  assert_true(keel_frame_exists(world, ship.hold));
  return ship;
}

void set_surface(KeelWorld *world, KeelBody body, double friction, double restitution) {
  Parts parts = parts_of(world, body);
  for (size_t i = 0; i < parts.count; i++) {
    KeelMaterial material = {
        .density = parts.infos[i].def.material.density, .friction = (float)friction, .restitution = (float)restitution};
    assert_ok(keel_shape_set_material(world, parts.shapes[i], material));
  }
}

Solid roll_solid(Dice *dice, KeelShapeKind kind) {
  Vector size = add(vector(0.6, 0.6, 0.6), roll_vector(dice, 0.2));
  if (kind == KEEL_SPHERE) return ball(size.x / 2);
  if (kind == KEEL_CAPSULE) return capsule(size.x / 3, size.y + 0.4);
  return (Solid){KEEL_BOX, size};
}

KeelBody roll_body(KeelWorld *world, Dice *dice, const KeelBodyDef *def) {
  KeelBody body = make_bare_body(world, def);
  for (int left = roll_integer(dice, 1, 3); left > 0; left--) {
    KeelShapeKind kind = (KeelShapeKind)roll_integer(dice, KEEL_BOX, KEEL_SPHERE);
    KeelShapeDef shape = keel_shape_def();
    shape.position = narrow(roll_vector(dice, 0.3));
    shape.rotation = roll_rotation(dice);
    attach(world, body, roll_solid(dice, kind), &shape);
  }
  return body;
}
