// Adding shapes to bodies, changing and destroying them.
#include "geometry/material.h"
#include "geometry/recipe.h"
#include "world/riders.h"

static const KeelShapeDef USUAL_DEF = {
    .rotation = {0, 0, 0, 1}, .material = USUAL_MATERIAL, .filter = {1, UINT64_MAX}, .sides = KEEL_SEEN_BOTH};

KeelShapeDef keel_shape_def(void) { return USUAL_DEF; }

static bool is_plain(const KeelMaterial *material, bool reports, const KeelAsset *asset) {
  return !reports && material->rolling_resistance == 0 && is_zero(material->surface_velocity) &&
         material->friction_combine == KEEL_COMBINE_USUAL && material->restitution_combine == KEEL_COMBINE_USUAL &&
         !(asset && asset->materials);
}

KeelStatus kl_reserve_extras(KeelWorld *world) {
  if (kl_table_enrich(&world->memory, &world->state.contacts.table)) return KEEL_OK;
  return kl_fail(&world->error, KEEL_OUT_OF_MEMORY, "out of memory for contacts");
}

static void set_material(Shapes *shapes, uint32_t shape, const KeelMaterial *given) {
  KeelMaterial *material = &shapes->material[shape];
  *material = *given;
  material->density = snap(given->density), material->friction = snap(given->friction);
  material->restitution = snap(given->restitution), material->rolling_resistance = snap(given->rolling_resistance);
  material->surface_velocity = snap3(given->surface_velocity);
  Surface *surface = &shapes->surface[shape];
  surface->friction = material->friction, surface->restitution = material->restitution;
  surface->plain = is_plain(given, surface->reports, shapes->asset[shape]);
}

uint32_t kl_add_shape_row(Shapes *shapes, Recipe recipe, Vec3 position, Quat rotation) {
  uint32_t shape = kl_table_add(&shapes->table);
  shapes->form[shape] = recipe_form(recipe, snap3(position), rotation);
  shapes->stretch[shape] =
      (Stretch){recipe.asset ? recipe.size : uniform(1), snap3(position), recipe.asset ? recipe.asset->hash : 0};
  keel_asset_retain(shapes->asset[shape] = recipe.asset);
  shapes->surface[shape].kind = recipe.kind;
  return shape;
}

static KeelStatus try_add(KeelWorld *world, KeelBody handle, Recipe recipe, const KeelShapeDef *def, KeelShape *added) {
  Quat rotation = def->rotation;
  uint32_t body;
  TRY(edit_stamped_body(world, handle, &body));
  TRY(kl_check_recipe(&world->error, recipe));
  TRY(check_vector(&world->error, "position", def->position, KEEL_MAX_SIZE));
  TRY(kl_check_rotation(&world->error, "rotation", &rotation));
  TRY(kl_check_material(&world->error, def->material));
  if (def->sides < KEEL_SEEN_INSIDE || def->sides > KEEL_SEEN_BOTH)
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "sides is %d, which is not a KeelSides", (int)def->sides);
  State *state = &world->state;
  Shapes *shapes = &state->shapes;
  TRY(kl_reserve_rows(world, &shapes->table, 1, "shapes"));
  if (!is_plain(&def->material, def->report_contacts, recipe.asset)) TRY(kl_reserve_extras(world));

  uint32_t shape = kl_add_shape_row(shapes, recipe, def->position, rotation);
  if (recipe.asset) world->inventoried = false;
  shapes->surface[shape] = (Surface){
      .kind = recipe.kind, .sensor = def->sensor, .reports = def->report_contacts, .sides = (uint8_t)def->sides};
  set_material(shapes, shape, &def->material);
  shapes->filter[shape] = def->filter;
  shapes->user_data[shape] = def->user_data;
  Measure measure;
  kl_measure_now(&measure, &state->bodies, body);
  kl_measure_with(&measure, shapes, shape);
  kl_link_shape(state, shape, body);
  kl_broad_add_shape(&world->broad, state, &world->memory, shape);
  kl_apply_measure(world, body, &measure);
  added->value = table_handle(&shapes->table, shape);
  return KEEL_OK;
}

static KeelShape add_shape(KeelWorld *world, KeelBody body, Recipe recipe, const KeelShapeDef *def) {
  USE_OUR_FLOAT_MODE;
  KeelShape shape = {0};
  try_add(world, body, recipe, def ? def : &USUAL_DEF, &shape);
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
  TRY(find_row(&world->error, &world->state.shapes.table, "shape", handle.value, shape));
  touch_owner(&world->state, world->state.shapes.owner[*shape].body, ROOT_SPACE);
  return KEEL_OK;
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
  kl_lose_shape(world, shape);
  kl_destroy_contacts(world, body, shape);
  kl_destroy_contacts(world, hull_of(state, body), shape);
  kl_broad_remove_shape(&world->broad, state, shape);
  Measure measure;
  kl_measure_without(&measure, state, shape);
  kl_unlink_shape(state, shape);
  kl_remove_shape_row(world, shape);
  kl_apply_measure(world, body, &measure);
  return KEEL_OK;
}

void kl_reshape(KeelWorld *world, uint32_t shape, Recipe recipe, Vec3 position) {
  State *state = &world->state;
  uint32_t body = state->shapes.owner[shape].body;
  Measure rest;
  kl_measure_without(&rest, state, shape);
  state->shapes.form[shape] = recipe_form(recipe, position, state->shapes.form[shape].rotation);
  state->shapes.stretch[shape].position = position;
  table_stamp(&state->shapes.table, shape), stamp_body(state, body);
  kl_broad_drop_shape_tree(&world->broad, state, body);
  kl_spoil_contacts(world, body, shape);
  kl_measure_with(&rest, &state->shapes, shape);
  kl_apply_measure(world, body, &rest);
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
                                  shapes->filter[shape], surface.sensor, surface.reports, surface.sides,
                                  shapes->user_data[shape]}};
  return KEEL_OK;
}

KeelStatus keel_shape_set_material(KeelWorld *world, KeelShape handle, KeelMaterial material) {
  USE_OUR_FLOAT_MODE;
  uint32_t shape;
  TRY(edit_shape(world, handle, &shape));
  TRY(kl_check_material(&world->error, material));
  State *state = &world->state;
  uint32_t body = state->shapes.owner[shape].body;
  if (!is_plain(&material, false, NULL)) TRY(kl_reserve_extras(world));
  bool reweigh = material.density != state->shapes.material[shape].density;
  Measure rest;
  if (reweigh) kl_measure_without(&rest, state, shape);
  set_material(&state->shapes, shape, &material);
  if (character_of(state, body)) state->shapes.surface[shape].plain = false; // it walks by its Extras
  kl_wake(state, &world->plan, body);
  kl_spoil_contacts(world, body, shape);
  kl_spoil_contacts(world, hull_of(state, body), shape);
  if (!reweigh) return KEEL_OK;
  kl_measure_with(&rest, &state->shapes, shape);
  kl_apply_measure(world, body, &rest);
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
