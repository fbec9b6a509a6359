// Creating and destroying frames, their settings and interiors, and which one a body is in.
#include "frames/course.h"
#include "frames/interior.h"
#include "frames/sample.h"
#include "world/influences.h"
#include "world/joint.h"
#include "world/volume.h"

KeelFrameDef keel_frame_def(void) {
  return (KeelFrameDef){.size = {1, 1, 1},
                        .gravity = {0, -9.81f, 0},
                        .inertia = keel_frame_inertia(),
                        .margin = 0.35f,
                        .mask = UINT64_MAX};
}

static KeelStatus check_def(KeelError *error, const KeelFrameDef *def) {
  TRY(kl_check_size(error, "size", def->size));
  TRY(check_vector(error, "center", def->center, KEEL_MAX_SIZE));
  TRY(check_vector(error, "gravity", def->gravity, KEEL_MAX_ACCELERATION));
  TRY(kl_check_range(error, "margin", def->margin, 0, KEEL_MAX_SIZE));
  return kl_check_inertia(error, &def->inertia);
}

static KeelStatus check_depth(KeelWorld *world, uint32_t space, uint32_t inside) {
  if (kl_space_depth(&world->state, space) + inside <= KEEL_MAX_FRAME_DEPTH) return KEEL_OK;
  return kl_fail(&world->error, KEEL_LIMIT_REACHED, "frames may be nested at most %d deep", KEEL_MAX_FRAME_DEPTH);
}

// Its contents, and what is around it, then look again at where they belong.
static void measure_interior(KeelWorld *world, uint32_t space) {
  State *state = &world->state;
  const Space *row = &state->spaces.space[space];
  Interior *interior = &state->spaces.interior[space];
  interior->center = row->center, interior->half = scale(row->size, 0.5f);
  interior->volume = interior->first_part ? 0 : row->size.x * row->size.y * row->size.z;
  Bounds bounds = {uniform(__FLT_MAX__), uniform(-__FLT_MAX__)};
  EACH_VOLUME (part, state, interior->first_part) {
    const Form *form = &state->shapes.form[part];
    bounds = bounds_union(bounds, kl_form_bounds(form));
    interior->center = snap3(bounds_center(bounds)), interior->half = bounds_half(bounds);
    interior->volume += kl_form_lump(form, shape_geometry(&state->shapes, part), 1).mass;
  }
  kl_measure_reach(state, space);
  body_unplace(&state->bodies, row->carrier);
  EACH_MEMBER (body, state, space) {
    bool outside = !kl_interior_holds(state, space, state->bodies.center[body], interior->margin);
    if (outside && kl_may_cross(state, body, space)) kl_wake(state, &world->plan, body);
  }
}

static void set_physical(KeelWorld *world, uint32_t space, bool physical) {
  State *state = &world->state;
  if (space_is_physical(state, space) == physical) return;
  (physical ? bit_set : bit_clear)(state->spaces.physical, space);
  state->spaces.ambience[space].physical = physical;
  state->spaces.jolt[space] = state->spaces.push[space] = (Kick){0};
  state->spaces.tremor[space] = (Tremor){0};
  state->globals.physical_frames += physical ? 1 : UINT32_MAX;
  bit_clear(state->spaces.weighed, space);
  outdate_ballast(state, parent_space(state, space));
  kl_wake(state, &world->plan, state->spaces.space[space].carrier);
  world->plan.valid = false;
}

void kl_apply_frame_def(KeelWorld *world, uint32_t space, const KeelFrameDef *def) {
  State *state = &world->state;
  Space *row = &state->spaces.space[space];
  row->size = def->size;
  row->center = snap3(def->center);
  row->gravity = snap3(def->gravity);
  row->inertia_settings = kl_inertia_settings(def->inertia);
  state->spaces.interior[space].margin = snap(def->margin);
  state->spaces.interior[space].mask = def->mask;
  measure_interior(world, space);
  set_physical(world, space, def->physical);
  state->spaces.ambience[space].gravity = def->physical ? snap3(kl_outside_gravity(state, space)) : row->gravity;
  state->spaces.stirred[space] = true;
  kl_rehome_contents(world, row->carrier); // which has physical frames inside look at gravity again
  EACH_MEMBER (body, state, space) kl_follow_space(state, body);
}

// The hull is at the frame's origin, and has its centre of mass there too.
void kl_sync_hull(State *state, uint32_t carrier) {
  Bodies *bodies = &state->bodies;
  uint32_t hull = hull_of(state, carrier);
  if (!hull) return;
  bodies->links[hull].first_shape = bodies->links[carrier].first_shape;
  bodies->links[hull].last_shape = bodies->links[carrier].last_shape;
  bodies->links[hull].shape_count = bodies->links[carrier].shape_count;
  bodies->links[hull].sensor_count = bodies->links[carrier].sensor_count;
  bodies->extent[hull] = bodies->extent[carrier];
  bodies->extent[hull].center_of_mass = zero3();
  kl_update_extent(state, hull);
}

uint32_t kl_add_frame(KeelWorld *world, uint32_t carrier, const KeelFrameDef *def) {
  State *state = &world->state;
  uint32_t space = kl_table_add(&state->spaces.table), hull = kl_add_body_row(world, space, KEEL_STATIC);
  body_set_flag(&state->bodies, hull, BODY_HULL, true);
  state->spaces.space[space].carrier = carrier;
  state->spaces.space[space].hull = hull;
  state->bodies.links[carrier].carried = space;
  kl_apply_frame_def(world, space, def);
  kl_sync_hull(state, carrier);
  kl_frame_start_sampling(state, space);
  return space;
}

static KeelStatus try_create(KeelWorld *world, KeelBody handle, KeelFrameDef def, KeelFrame *frame) {
  uint32_t carrier;
  TRY(edit_named_body(world, "carrier", handle, &carrier));
  State *state = &world->state;
  if (state->bodies.links[carrier].carried)
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "carrier already has a frame");
  TRY(check_def(&world->error, &def));
  TRY(check_depth(world, state->bodies.links[carrier].space, 1));
  TRY(kl_reserve_rows(world, &state->spaces.table, 1, "frames"));
  TRY(kl_reserve_rows(world, &state->bodies.table, 1, "bodies"));

  frame->value = table_handle(&state->spaces.table, kl_add_frame(world, carrier, &def));
  return KEEL_OK;
}

KeelFrame keel_frame_create(KeelWorld *world, KeelBody carrier, const KeelFrameDef *def) {
  USE_OUR_FLOAT_MODE;
  KeelFrame frame = {0};
  try_create(world, carrier, def ? *def : keel_frame_def(), &frame);
  return frame;
}

void kl_destroy_frame(KeelWorld *world, uint32_t space) {
  kl_drop_influences_in_space(world, space);
  State *state = &world->state;
  Space row = state->spaces.space[space];
  EACH_MEMBER (body, state, space)
    if (body != row.hull) kl_move_to_space(world, body, parent_space(state, space));
  kl_rehang_joints(world, row.hull, row.carrier);
  kl_remove_body_row(world, row.hull);
  kl_remove_volumes(world, state->spaces.interior[space].first_part);
  set_physical(world, space, false);
  state->bodies.links[row.carrier].carried = 0;
  body_unplace(&state->bodies, row.carrier);
  kl_table_remove(&state->spaces.table, space);
}

static KeelStatus edit_frame(KeelWorld *world, KeelFrame frame, uint32_t *space) {
  TRY(edit_world(world));
  TRY(find_row(&world->error, &world->state.spaces.table, "frame", frame.value, space));
  touch_owner(&world->state, 0, *space);
  return KEEL_OK;
}

static KeelStatus read_frame(const KeelWorld *world, KeelFrame frame, const void *output, uint32_t *space) {
  if (!world || !output) return KEEL_INVALID_ARGUMENT;
  return find_row(NULL, &world->state.spaces.table, "frame", frame.value, space);
}

KeelStatus keel_frame_destroy(KeelWorld *world, KeelFrame frame) {
  USE_OUR_FLOAT_MODE;
  uint32_t space;
  TRY(edit_frame(world, frame, &space));
  kl_destroy_frame(world, space);
  return KEEL_OK;
}

bool keel_frame_exists(const KeelWorld *world, KeelFrame frame) {
  return world && table_find(&world->state.spaces.table, frame.value);
}

KeelFrameDef kl_frame_def_of(const State *state, uint32_t space) {
  const Space *row = &state->spaces.space[space];
  const Interior *interior = &state->spaces.interior[space];
  return (KeelFrameDef){row->size,
                        row->center,
                        row->gravity,
                        kl_public_inertia(row->inertia_settings),
                        space_is_physical(state, space),
                        interior->margin,
                        interior->mask};
}

KeelStatus keel_frame_get_def(const KeelWorld *world, KeelFrame frame, KeelFrameDef *def) {
  uint32_t space;
  TRY(read_frame(world, frame, def, &space));
  *def = kl_frame_def_of(&world->state, space);
  return KEEL_OK;
}

KeelStatus keel_frame_set_def(KeelWorld *world, KeelFrame frame, const KeelFrameDef *def) {
  USE_OUR_FLOAT_MODE;
  uint32_t space;
  TRY(edit_frame(world, frame, &space));
  if (!def) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "def is null");
  TRY(check_def(&world->error, def));
  kl_apply_frame_def(world, space, def);
  return KEEL_OK;
}

KeelStatus keel_frame_set_interior(KeelWorld *world, KeelFrame frame, const KeelProbe *parts, size_t count) {
  USE_OUR_FLOAT_MODE;
  uint32_t space;
  TRY(edit_frame(world, frame, &space));
  TRY(kl_reserve_volumes(world, "parts", parts, count));
  uint32_t *first = &world->state.spaces.interior[space].first_part, old = *first;
  *first = kl_add_volumes(&world->state, parts, count); // before the old ones, which may hold the same assets
  kl_remove_volumes(world, old);
  measure_interior(world, space);
  return KEEL_OK;
}

KeelStatus keel_frame_get_interior(const KeelWorld *world, KeelFrame frame, KeelProbe *parts, size_t capacity,
                                   size_t *count) {
  USE_OUR_FLOAT_MODE;
  uint32_t space;
  TRY(read_frame(world, frame, count, &space));
  if (capacity && !parts) return KEEL_INVALID_ARGUMENT;
  *count = kl_read_volumes(&world->state, world->state.spaces.interior[space].first_part, parts, capacity);
  return KEEL_OK;
}

KeelStatus keel_frame_get_carrier(const KeelWorld *world, KeelFrame frame, KeelBody *carrier) {
  uint32_t space;
  TRY(read_frame(world, frame, carrier, &space));
  carrier->value = table_handle(&world->state.bodies.table, world->state.spaces.space[space].carrier);
  return KEEL_OK;
}

KeelStatus keel_frame_get_motion(const KeelWorld *world, KeelFrame frame, KeelFrameMotion *motion) {
  uint32_t space;
  TRY(read_frame(world, frame, motion, &space));
  *motion = kl_sampled_motion(&world->state, space);
  return KEEL_OK;
}

KeelStatus keel_body_get_frame(const KeelWorld *world, KeelBody handle, KeelFrame *frame) {
  uint32_t body;
  TRY(read_body(world, handle, frame, &body));
  frame->value = table_handle(&world->state.spaces.table, world->state.bodies.links[body].space);
  return KEEL_OK;
}

KeelStatus keel_body_get_carried_frame(const KeelWorld *world, KeelBody handle, KeelFrame *frame) {
  uint32_t body;
  TRY(read_body(world, handle, frame, &body));
  frame->value = table_handle(&world->state.spaces.table, world->state.bodies.links[body].carried);
  return KEEL_OK;
}

KeelStatus keel_body_set_frame(KeelWorld *world, KeelBody handle, KeelFrame frame) {
  USE_OUR_FLOAT_MODE;
  uint32_t body, space;
  TRY(edit_body(world, handle, &body));
  TRY(find_space(world, frame, &space));
  State *state = &world->state;
  if (space == state->bodies.links[body].space) return KEEL_OK;
  if (kl_body_carries(state, body, space))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "frame is the body's own, or inside it");
  if (kl_body_moves_space(state, body, space))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "frame is that of one of the body's riders, or inside it");
  TRY(check_depth(world, space, kl_carried_depth(state, body)));
  kl_move_to_space(world, body, space);
  return KEEL_OK;
}

KeelStatus keel_body_set_cross(KeelWorld *world, KeelBody handle, bool cross) {
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  if (cross && !body_is(&world->state.bodies, body, BODY_CROSSES)) kl_wake(&world->state, &world->plan, body);
  body_set_flag(&world->state.bodies, body, BODY_CROSSES, cross);
  return KEEL_OK;
}
