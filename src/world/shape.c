// Adding shapes to bodies, changing and destroying them.
#include "geometry/asset.h"
#include "geometry/material.h"
#include "world/check.h"

static const double LEAST_SCALE = 1e-6;

KeelShapeDef keel_shape_def(void) {
  return (KeelShapeDef){.rotation = identity(), .material = keel_material(), .filter = {1, UINT64_MAX}};
}

static void set_material(Shapes *shapes, uint32_t shape, KeelMaterial material) {
  material.density = snap(material.density), material.friction = snap(material.friction);
  material.restitution = snap(material.restitution), material.rolling_resistance = snap(material.rolling_resistance);
  material.surface_velocity = snap3(material.surface_velocity);
  shapes->material[shape] = material;
  Surface *surface = &shapes->surface[shape];
  surface->friction = material.friction, surface->restitution = material.restitution;
  surface->plain = !surface->reports && material.rolling_resistance == 0 && is_zero(material.surface_velocity) &&
                   material.friction_combine == KEEL_COMBINE_USUAL &&
                   material.restitution_combine == KEEL_COMBINE_USUAL &&
                   !(shapes->asset[shape] && shapes->asset[shape]->materials);
}

// `size` is as in KeelShapeInfo, or an asset's scale.
typedef struct Recipe {
  KeelShapeKind kind;
  Vec3 size;
  const KeelAsset *asset;
} Recipe;

static KeelStatus check_asset(KeelError *error, const KeelAsset *asset, Vec3 stretch) {
  if (!asset) return kl_fail(error, KEEL_INVALID_ARGUMENT, "asset is null");
  static const char *const names[] = {"scale.x", "scale.y", "scale.z"};
  for (int axis = 0; axis < 3; axis++)
    TRY(kl_check_range(error, names[axis], component(stretch, axis), LEAST_SCALE, 1 / LEAST_SCALE));
  TRY(check_vector(error, "the asset's centre times scale", multiply(asset->center, stretch), KEEL_MAX_SIZE));
  return kl_check_range(error, "the asset's size times scale", 2 * largest(multiply(asset->half, stretch)),
                        KEEL_MIN_SIZE, KEEL_MAX_SIZE);
}

static KeelStatus check_recipe(KeelError *error, Recipe recipe) {
  Vec3 size = recipe.size;
  if (recipe.kind >= KEEL_HULL) return check_asset(error, recipe.asset, size);
  if (recipe.kind == KEEL_BOX) return kl_check_size(error, "size", size);
  TRY(kl_check_range(error, "radius", size.x / 2, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  if (recipe.kind == KEEL_SPHERE) return KEEL_OK;
  TRY(kl_check_range(error, "height", size.y, KEEL_MIN_SIZE, KEEL_MAX_SIZE));
  if (recipe.kind == KEEL_CYLINDER || size.y >= size.x) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "height is %g, but it includes the caps and so must be at least %g",
                 size.y, size.x);
}

static Form make_form(Recipe recipe, Vec3 position, Quat rotation) {
  const KeelAsset *asset = recipe.asset;
  if (asset) {
    Vec3 half = multiply(asset->half, recipe.size);
    return (Form){half, 0, rotation, snap3(add(position, rotate(rotation, multiply(asset->center, recipe.size)))),
                  minimum(length(half), asset->radius * largest(recipe.size))};
  }
  float radius = recipe.kind == KEEL_CAPSULE || recipe.kind == KEEL_SPHERE ? recipe.size.x / 2 : 0;
  Vec3 half = sub(scale(recipe.size, 0.5f), uniform(radius));
  return (Form){half, radius, rotation, position,
                length(recipe.kind == KEEL_CYLINDER ? vec3(half.x, half.y, 0) : half) + radius};
}

static KeelStatus try_add(KeelWorld *world, KeelBody handle, Recipe recipe, KeelShapeDef def, KeelShape *added) {
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  TRY(check_recipe(&world->error, recipe));
  TRY(check_vector(&world->error, "position", def.position, KEEL_MAX_SIZE));
  TRY(kl_check_rotation(&world->error, "rotation", &def.rotation));
  TRY(kl_check_material(&world->error, def.material));
  State *state = &world->state;
  Shapes *shapes = &state->shapes;
  TRY(kl_reserve_rows(world, &shapes->table, 1, "shapes"));

  uint32_t shape = kl_table_add(&shapes->table);
  shapes->form[shape] = make_form(recipe, snap3(def.position), def.rotation);
  shapes->stretch[shape] =
      (Stretch){recipe.asset ? recipe.size : uniform(1), snap3(def.position), recipe.asset ? recipe.asset->hash : 0};
  keel_asset_retain(shapes->asset[shape] = recipe.asset);
  shapes->surface[shape] = (Surface){.kind = recipe.kind, .sensor = def.sensor, .reports = def.report_contacts};
  set_material(shapes, shape, def.material);
  shapes->filter[shape] = def.filter;
  shapes->user_data[shape] = def.user_data;
  Measure measure = kl_measure_with(kl_measure_now(&state->bodies, body), shapes, shape);
  kl_link_shape(state, shape, body);
  kl_broad_add_shape(&world->broad, state, &world->memory, shape);
  kl_apply_measure(world, body, measure);
  added->value = table_handle(&shapes->table, shape);
  return KEEL_OK;
}

static KeelShape add_shape(KeelWorld *world, KeelBody body, Recipe recipe, const KeelShapeDef *def) {
  USE_OUR_FLOAT_MODE;
  KeelShape shape = {0};
  try_add(world, body, recipe, def ? *def : keel_shape_def(), &shape);
  return shape;
}

KeelShape keel_body_add_box(KeelWorld *world, KeelBody body, KeelVec3 size, const KeelShapeDef *def) {
  return add_shape(world, body, (Recipe){KEEL_BOX, size, NULL}, def);
}

KeelShape keel_body_add_sphere(KeelWorld *world, KeelBody body, float radius, const KeelShapeDef *def) {
  return add_shape(world, body, (Recipe){KEEL_SPHERE, uniform(2 * radius), NULL}, def);
}

KeelShape keel_body_add_capsule(KeelWorld *world, KeelBody body, float radius, float height, const KeelShapeDef *def) {
  return add_shape(world, body, (Recipe){KEEL_CAPSULE, vec3(2 * radius, height, 2 * radius), NULL}, def);
}

KeelShape keel_body_add_cylinder(KeelWorld *world, KeelBody body, float radius, float height, const KeelShapeDef *def) {
  return add_shape(world, body, (Recipe){KEEL_CYLINDER, vec3(2 * radius, height, 2 * radius), NULL}, def);
}

KeelShape keel_body_add_asset(KeelWorld *world, KeelBody body, const KeelAsset *asset, KeelVec3 scale,
                              const KeelShapeDef *def) {
  static const KeelShapeKind kinds[] = {
      [KEEL_ASSET_HULL] = KEEL_HULL, [KEEL_ASSET_MESH] = KEEL_MESH, [KEEL_ASSET_HEIGHT_FIELD] = KEEL_HEIGHT_FIELD};
  return add_shape(world, body, (Recipe){asset ? kinds[asset->kind] : KEEL_HULL, scale, asset}, def);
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
  kl_broad_remove_shape(&world->broad, state, shape);
  Measure measure = kl_measure_without(state, shape);
  kl_unlink_shape(state, shape);
  kl_remove_shape_row(world, shape);
  kl_apply_measure(world, body, measure);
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
                          .asset = shapes->asset[shape],
                          .scale = shapes->stretch[shape].scale,
                          .def = {shapes->stretch[shape].position, form.rotation, shapes->material[shape],
                                  shapes->filter[shape], surface.sensor, surface.reports, shapes->user_data[shape]}};
  return KEEL_OK;
}

KeelStatus keel_shape_set_material(KeelWorld *world, KeelShape handle, KeelMaterial material) {
  USE_OUR_FLOAT_MODE;
  uint32_t shape;
  TRY(edit_shape(world, handle, &shape));
  TRY(kl_check_material(&world->error, material));
  State *state = &world->state;
  uint32_t body = state->shapes.owner[shape].body;
  bool reweigh = material.density != state->shapes.material[shape].density;
  Measure rest = reweigh ? kl_measure_without(state, shape) : (Measure){0};
  set_material(&state->shapes, shape, material);
  kl_wake(state, &world->plan, body);
  kl_spoil_contacts(world, body, shape);
  kl_spoil_contacts(world, hull_of(state, body), shape);
  if (reweigh) kl_apply_measure(world, body, kl_measure_with(rest, &state->shapes, shape));
  return KEEL_OK;
}

KeelStatus keel_shape_set_filter(KeelWorld *world, KeelShape handle, KeelFilter filter) {
  uint32_t shape;
  TRY(edit_shape(world, handle, &shape));
  State *state = &world->state;
  state->shapes.filter[shape] = filter;
  uint32_t body = state->shapes.owner[shape].body, hull = hull_of(state, body);
  kl_refilter_contacts(world, body, shape);
  if (hull) kl_refilter_contacts(world, hull, shape);
  return KEEL_OK;
}

KeelStatus keel_shape_set_user_data(KeelWorld *world, KeelShape handle, uint64_t user_data) {
  uint32_t shape;
  TRY(edit_shape(world, handle, &shape));
  world->state.shapes.user_data[shape] = user_data;
  return KEEL_OK;
}
