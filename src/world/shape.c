// Adding shapes to bodies, changing and destroying them.
#include "geometry/material.h"
#include "world/check.h"

KeelShapeDef keel_shape_def(void) {
  return (KeelShapeDef){.rotation = identity(), .material = keel_material(), .filter = {1, UINT64_MAX}};
}

static Surface make_surface(KeelShapeKind kind, KeelMaterial material) {
  return (Surface){snap(material.friction), snap(material.restitution), kind, 0, 0, 1};
}

// `size` is as in KeelShapeInfo.
static KeelStatus check_form(KeelError *error, KeelShapeKind kind, Vec3 size) {
  if (kind == KEEL_BOX) return kl_check_size(error, "size", size);
  TRY(kl_check_range(error, "radius", size.x / 2, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  if (kind == KEEL_SPHERE) return KEEL_OK;
  TRY(kl_check_range(error, "height", size.y, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  if (size.y >= size.x) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "height is %g, but it includes the caps and so must be at least %g",
                 size.y, size.x);
}

static KeelStatus try_add(KeelWorld *world, KeelBody handle, KeelShapeKind kind, Vec3 size, KeelShapeDef def,
                          KeelShape *added) {
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  TRY(check_form(&world->error, kind, size));
  TRY(check_vector(&world->error, "position", def.position, KEEL_MAX_SIZE));
  TRY(kl_check_rotation(&world->error, "rotation", &def.rotation));
  TRY(kl_check_material(&world->error, def.material));
  State *state = &world->state;
  Shapes *shapes = &state->shapes;
  TRY(kl_reserve_rows(world, &shapes->table, 1, "shapes"));

  uint32_t shape = kl_table_add(&shapes->table);
  float radius = kind == KEEL_BOX ? 0 : size.x / 2;
  Vec3 half = sub(scale(size, 0.5f), uniform(radius));
  shapes->form[shape] = (Form){half, radius, def.rotation, snap3(def.position), length(half) + radius};
  shapes->surface[shape] = make_surface(kind, def.material);
  shapes->user_data[shape] = def.user_data;
  shapes->material[shape] = def.material;
  shapes->filter[shape] = def.filter;
  Measure measure =
      kl_measure_with(kl_measure_now(&state->bodies, body), &shapes->form[shape], kind, def.material.density);
  kl_link_shape(state, shape, body);
  kl_apply_measure(world, body, measure);
  added->value = table_handle(&shapes->table, shape);
  return KEEL_OK;
}

static KeelShape add_shape(KeelWorld *world, KeelBody body, KeelShapeKind kind, Vec3 size, const KeelShapeDef *def) {
  USE_OUR_FLOAT_MODE;
  KeelShape shape = {0};
  try_add(world, body, kind, size, def ? *def : keel_shape_def(), &shape);
  return shape;
}

KeelShape keel_body_add_box(KeelWorld *world, KeelBody body, KeelVec3 size, const KeelShapeDef *def) {
  return add_shape(world, body, KEEL_BOX, size, def);
}

KeelShape keel_body_add_sphere(KeelWorld *world, KeelBody body, float radius, const KeelShapeDef *def) {
  return add_shape(world, body, KEEL_SPHERE, uniform(2 * radius), def);
}

KeelShape keel_body_add_capsule(KeelWorld *world, KeelBody body, float radius, float height, const KeelShapeDef *def) {
  return add_shape(world, body, KEEL_CAPSULE, vec3(2 * radius, height, 2 * radius), def);
}

KeelStatus keel_body_get_shapes(const KeelWorld *world, KeelBody handle, KeelShape *shapes, size_t capacity,
                                size_t *count) {
  uint32_t body;
  TRY(read_body(world, handle, count, &body));
  if (capacity && !shapes) return KEEL_INVALID_ARGUMENT;
  *count = 0;
  EACH_SHAPE (shape, &world->state, body) {
    if (*count < capacity) shapes[*count].value = table_handle(&world->state.shapes.table, shape);
    ++*count;
  }
  return KEEL_OK;
}

static KeelStatus edit_shape(KeelWorld *world, KeelShape handle, uint32_t *shape) {
  TRY(edit_world(world));
  return find_row(&world->error, &world->state.shapes.table, "shape", handle.value, shape);
}

void kl_remove_shape_row(KeelWorld *world, uint32_t shape) {
  keel_asset_release(world->state.shapes.asset[shape]);
  kl_table_remove(&world->state.shapes.table, shape);
}

KeelStatus keel_shape_destroy(KeelWorld *world, KeelShape handle) {
  USE_OUR_FLOAT_MODE;
  uint32_t shape;
  TRY(edit_shape(world, handle, &shape));
  State *state = &world->state;
  uint32_t body = state->shapes.owner[shape].body;
  kl_destroy_contacts(world, body, shape);
  kl_destroy_contacts(world, hull_of(state, body), shape);
  kl_unlink_shape(state, shape);
  kl_table_remove(&state->shapes.table, shape);
  kl_apply_measure(world, body, kl_measure_shapes(state, body));
  return KEEL_OK;
}

bool keel_shape_exists(const KeelWorld *world, KeelShape shape) {
  return world && table_find(&world->state.shapes.table, shape.value);
}

KeelStatus keel_shape_get_info(const KeelWorld *world, KeelShape handle, KeelShapeInfo *info) {
  if (!world || !info) return KEEL_INVALID_ARGUMENT;
  USE_OUR_FLOAT_MODE;
  const Shapes *shapes = &world->state.shapes;
  uint32_t shape;
  TRY(find_row(NULL, &shapes->table, "shape", handle.value, &shape));
  Form form = shapes->form[shape];
  Surface surface = shapes->surface[shape];
  *info = (KeelShapeInfo){.body = {table_handle(&world->state.bodies.table, shapes->owner[shape].body)},
                          .kind = surface.kind,
                          .size = scale(add(form.half, uniform(form.radius)), 2),
                          .def = {.position = form.position,
                                  .rotation = form.rotation,
                                  .material = shapes->material[shape],
                                  .user_data = shapes->user_data[shape]}};
  return KEEL_OK;
}

KeelStatus keel_shape_set_material(KeelWorld *world, KeelShape handle, KeelMaterial material) {
  USE_OUR_FLOAT_MODE;
  uint32_t shape;
  TRY(edit_shape(world, handle, &shape));
  TRY(kl_check_material(&world->error, material));
  State *state = &world->state;
  uint32_t body = state->shapes.owner[shape].body;
  Surface before = state->shapes.surface[shape];
  state->shapes.surface[shape] = make_surface(before.kind, material);
  kl_wake(state, &world->plan, body);
  kl_spoil_contacts(world, body, shape);
  kl_spoil_contacts(world, hull_of(state, body), shape);
  float density = state->shapes.material[shape].density;
  state->shapes.material[shape] = material;
  if (material.density != density) kl_apply_measure(world, body, kl_measure_shapes(state, body));
  return KEEL_OK;
}

KeelStatus keel_shape_set_user_data(KeelWorld *world, KeelShape handle, uint64_t user_data) {
  uint32_t shape;
  TRY(edit_shape(world, handle, &shape));
  world->state.shapes.user_data[shape] = user_data;
  return KEEL_OK;
}
