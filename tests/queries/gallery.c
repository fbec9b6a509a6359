// A seeded world with shapes of every kind.
#include "gallery.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 6, CELLS = SIDE - 1 };

static void add_facet(Facets *facets, const KeelVec3 *vertices, const uint32_t corners[3], size_t number,
                      uint32_t tag) {
  for (int i = 0; i < 3; i++) facets->corners[facets->count][i] = widen(vertices[corners[i]]);
  facets->numbers[facets->count] = (uint32_t)number;
  facets->tags[facets->count++] = tag;
}

// Off its own origin. A face is any three points that have all the others behind them.
static void make_hull(Facets *hull, Dice *dice) {
  enum { POINTS = 12 };
  KeelVec3 points[POINTS];
  for (int i = 0; i < POINTS; i++) points[i] = narrow(add(roll_vector(dice, 0.7), vector(0.4, -0.2, 0.1)));
  hull->asset = keel_hull_create(points, POINTS, NULL, NULL);
  for (uint32_t triple = 0; triple < POINTS * POINTS * POINTS; triple++) {
    uint32_t at[] = {triple % POINTS, triple / POINTS % POINTS, triple / POINTS / POINTS};
    Vector first = widen(points[at[0]]);
    Vector normal = cross(subtract(widen(points[at[1]]), first), subtract(widen(points[at[2]]), first));
    bool face = at[0] < at[1] && at[0] < at[2] && at[1] != at[2];
    for (int i = 0; i < POINTS; i++) face &= dot(normal, subtract(widen(points[i]), first)) < 1e-12;
    if (face) add_facet(hull, points, at, 0, 0);
  }
}

// Two rough sheets. The mesh has materials, and the field has holes.
static void make_sheets(Gallery *gallery) {
  float heights[SIDE * SIDE];
  KeelVec3 vertices[SIDE * SIDE];
  for (int i = 0; i < SIDE * SIDE; i++) {
    int row = i / SIDE;
    heights[i] = (float)roll(&gallery->dice, 0, 0.6);
    vertices[i] = vec3(0.5 * (i % SIDE), heights[i], 0.5 * row);
  }
  KeelMaterial materials[] = {keel_material(), keel_material(), keel_material()};
  for (uint32_t i = 0; i < COUNT(materials); i++) materials[i].tag = 1000 + i;
  uint32_t indices[2 * CELLS * CELLS][3];
  uint16_t triangle_materials[2 * CELLS * CELLS], cell_materials[CELLS * CELLS];
  for (uint32_t i = 0; i < COUNT(indices); i++) {
    uint32_t cell = i / 2, low = cell / CELLS * SIDE + cell % CELLS;
    const uint32_t halves[2][3] = {{low, low + SIDE, low + 1}, {low + 1, low + SIDE, low + SIDE + 1}};
    memcpy(indices[i], halves[i % 2], sizeof indices[i]);
    triangle_materials[i] = (uint16_t)(i % COUNT(materials));
    cell_materials[cell] = cell % 7 == 3 ? KEEL_HOLE : 0;
    add_facet(&gallery->mesh, vertices, indices[i], i, materials[triangle_materials[i]].tag);
    if (cell_materials[cell] != KEEL_HOLE) add_facet(&gallery->field, vertices, indices[i], i, 0);
  }
  KeelMeshDef mesh = {vertices,           COUNT(vertices), (const uint32_t *)indices, COUNT(indices),
                      triangle_materials, materials,       COUNT(materials)};
  gallery->mesh.asset = keel_mesh_create(&mesh, NULL, NULL);
  KeelHeightFieldDef field = {heights, SIDE, SIDE, 0.5f, cell_materials, NULL, 0};
  gallery->field.asset = keel_height_field_create(&field, NULL, NULL);
}

Gallery *open_gallery(uint64_t seed, const KeelWorldDef *def) {
  Gallery *gallery = malloc(sizeof *gallery);
  if (!gallery) abort();
  KeelWorldDef chosen = def ? *def : test_world_def();
  chosen.gravity = vec3(0, 0, 0);
  *gallery = (Gallery){.world = make_world_from(&chosen), .dice = {seed}};
  make_hull(&gallery->hull, &gallery->dice);
  make_sheets(gallery);
  assert_true(gallery->hull.asset && gallery->mesh.asset && gallery->field.asset);
  return gallery;
}

void close_gallery(Gallery *gallery) {
  keel_world_destroy(gallery->world);
  keel_asset_release(gallery->hull.asset);
  keel_asset_release(gallery->mesh.asset);
  keel_asset_release(gallery->field.asset);
  free(gallery);
}

static const Facets *facets_of(const Gallery *gallery, KeelShapeKind kind) {
  const Facets *assets[] = {&gallery->hull, &gallery->mesh, &gallery->field};
  return kind < KEEL_HULL ? NULL : assets[kind - KEEL_HULL];
}

static KeelVec3 roll_size(Dice *dice) { return narrow(add(vector(1.2, 1.2, 1.2), roll_vector(dice, 0.8))); }

void add_exhibit(Gallery *gallery, KeelBody body, double reach) {
  Dice *dice = &gallery->dice;
  KeelShapeDef def = keel_shape_def();
  def.position = narrow(roll_vector(dice, reach));
  if (roll_integer(dice, 0, 2)) def.rotation = roll_rotation(dice);
  def.material.tag = (uint32_t)roll_integer(dice, 1, 999);
  def.filter.layers = (uint64_t)roll_integer(dice, 1, 3) << 40;
  def.filter.mask = (uint64_t)roll_integer(dice, 1, 3) << 40;
  def.sensor = !roll_integer(dice, 0, 7);
  def.user_data = scramble(dice->state);
  KeelVec3 size = roll_size(dice);
  KeelShapeKind kind = (KeelShapeKind)roll_integer(dice, KEEL_BOX, KEEL_HEIGHT_FIELD);
  KeelWorld *world = gallery->world;
  KeelShape shape = kind == KEEL_BOX       ? keel_body_add_box(world, body, size, &def)
                    : kind == KEEL_SPHERE  ? keel_body_add_sphere(world, body, size.x / 2, &def)
                    : kind == KEEL_CAPSULE ? keel_body_add_capsule(world, body, size.x / 2, size.x + size.y, &def)
                    : kind == KEEL_CYLINDER
                        ? keel_body_add_cylinder(world, body, size.x / 2, size.y, &def)
                        : keel_body_add_asset(world, body, facets_of(gallery, kind)->asset, size, &def);
  assert_true(shape.value);
}

Vector roll_place(Gallery *gallery) { return add(gallery->center, roll_vector(&gallery->dice, GALLERY_REACH)); }

KeelBody add_exhibit_body(Gallery *gallery, int shapes) {
  Dice *dice = &gallery->dice;
  KeelBodyDef def = keel_body_def();
  def.frame = gallery->frame;
  def.type = (KeelBodyType)roll_integer(dice, KEEL_DYNAMIC, KEEL_STATIC);
  def.position = roll_place(gallery);
  def.rotation = roll_rotation(dice);
  def.user_data = scramble(dice->state);
  if (def.type != KEEL_STATIC) {
    def.velocity = roll_vector(dice, 8);
    def.angular_velocity = narrow(roll_vector(dice, 4));
  }
  KeelBody body = make_bare_body(gallery->world, &def);
  for (int i = 0; i < shapes; i++) add_exhibit(gallery, body, shapes > 3 ? 6 : 1);
  assert_true(gallery->body_count < MOST_BODIES);
  return gallery->bodies[gallery->body_count++] = body;
}

// One has enough shapes for a tree of its own.
void fill_gallery(Gallery *gallery, int bodies) {
  for (int i = 0; i < bodies; i++) add_exhibit_body(gallery, i == 5 ? 24 : 1 + (i % 4 == 0) + (i % 8 == 0));
}

static bool is_seen(const KeelQueryDef *def, const KeelShapeInfo *info) {
  for (size_t i = 0; i < def->skip_count; i++)
    if (def->skip[i].value == info->body.value) return false;
  return (def->sensors || !info->def.sensor) && (def->filter.mask & info->def.filter.layers) &&
         (def->filter.layers & info->def.filter.mask);
}

size_t list_exhibits(const Gallery *gallery, const KeelQueryDef *def, Exhibit exhibits[MOST_EXHIBITS]) {
  const KeelWorld *world = gallery->world;
  KeelBody bodies[MOST_BODIES];
  size_t count = 0, body_count = keel_world_get_bodies(world, bodies, MOST_BODIES);
  for (size_t i = 0; i < body_count; i++) {
    KeelBodyDef body;
    assert_ok(keel_body_get_def(world, bodies[i], &body));
    if (!body.active) continue;
    KeelPose pose = {body.position, body.rotation};
    assert_ok(keel_frame_convert_pose(world, body.frame, def->frame, &pose));
    body.position = pose.position, body.rotation = pose.rotation;
    KeelShape shapes[64];
    size_t shape_count;
    assert_ok(keel_body_get_shapes(world, bodies[i], shapes, COUNT(shapes), &shape_count));
    for (size_t j = 0; j < shape_count; j++) {
      KeelShapeInfo info;
      assert_ok(keel_shape_get_info(world, shapes[j], &info));
      Piece piece = {info.kind, widen(info.asset ? info.scale : info.size), facets_of(gallery, info.kind),
                     add(body.position, rotate(body.rotation, widen(info.def.position))),
                     compose(body.rotation, info.def.rotation)};
      if (is_seen(def, &info)) exhibits[count++] = (Exhibit){piece, shapes[j], info};
    }
  }
  return count;
}

// Some run along an axis, where there is nothing to divide by.
KeelRay roll_ray(Gallery *gallery) {
  Vector origin = roll_place(gallery), travel = subtract(roll_place(gallery), origin);
  if (!roll_integer(&gallery->dice, 0, 7)) travel = multiply(travel, AXIS_Y);
  return (KeelRay){origin, narrow(travel)};
}

KeelCast roll_cast(Gallery *gallery) {
  KeelRay ray = roll_ray(gallery);
  KeelVec3 size = roll_size(&gallery->dice);
  const KeelProbe probes[] = {keel_box_probe(ray.origin, size), keel_sphere_probe(ray.origin, size.x / 2),
                              keel_capsule_probe(ray.origin, size.x / 4, size.x / 2 + size.y),
                              keel_cylinder_probe(ray.origin, size.x / 2, size.y),
                              keel_hull_probe(ray.origin, gallery->hull.asset, size)};
  KeelProbe probe = probes[roll_integer(&gallery->dice, 0, COUNT(probes) - 1)];
  probe.rotation = roll_rotation(&gallery->dice);
  return (KeelCast){probe, ray.travel};
}

Piece probe_piece(const Gallery *gallery, KeelProbe probe) {
  return (Piece){probe.kind, widen(probe.hull ? probe.scale : probe.size), facets_of(gallery, probe.kind),
                 probe.position, probe.rotation};
}

bool same_hits(const KeelHit *a, const KeelHit *b, size_t count) {
  // All up to the material has no padding.
  for (size_t i = 0; i < count; i++)
    if (memcmp(&a[i], &b[i], offsetof(KeelHit, material)) != 0) return false;
  return true;
}
