// Making the world's bodies like a parcel's: their shapes, mass, frames, motion and sleep. What is already so is left
// alone, and wakes nothing.
#include "archive/unpack.h"
#include "frames/sample.h"
#include "islands/wheels.h"
#include "world/riders.h"
#include "world/roles.h"
#include "world/volume.h"

enum { OWN_MATTER = BODY_OWN_MASS | BODY_OWN_CENTER | BODY_OWN_MOMENTS };

static void write_shape(Unpacker *unpacker, uint32_t shape, uint32_t staged) {
  Shapes *shapes = &unpacker->scope.state->shapes;
  const Shapes *given = &unpacker->staged.shapes;
  kl_copy_row(pair_rows(unpacker, SHAPES, shape, staged), DESCRIBED, LOCAL);
  keel_asset_retain(given->asset[staged]);
  keel_asset_release(shapes->asset[shape]);
  shapes->asset[shape] = given->asset[staged];
  kl_note_asset(unpacker->scope.world, &unpacker->scope.buffers->inventory, shape);
}

bool kl_merge_volumes(Unpacker *unpacker, uint32_t *first, uint32_t staged_first) {
  State *state = unpacker->scope.state;
  bool changed = false;
  uint32_t *link = first;
  EACH_VOLUME (staged, &unpacker->staged, staged_first) {
    if (!*link) *link = kl_table_add(&state->shapes.table), state->globals.volumes++;
    if (kl_rows_differ(pair_rows(unpacker, SHAPES, *link, staged), DESCRIBED, DESCRIBED)) {
      write_shape(unpacker, *link, staged);
      changed = true;
    }
    link = &state->shapes.owner[*link].next;
  }
  changed |= *link != 0;
  kl_remove_volumes(unpacker->scope.world, *link);
  *link = 0;
  return changed;
}

// Before a shape changes or goes.
static void withdraw_shape(KeelWorld *world, uint32_t body, uint32_t shape) {
  kl_destroy_contacts(world, body, shape);
  kl_destroy_contacts(world, hull_of(&world->state, body), shape);
  kl_broad_drop_shape_tree(&world->broad, &world->state, body);
}

// The n-th shape stays the n-th, and keeps its handle. Returns whether any changed.
static bool merge_shapes(Unpacker *unpacker, uint32_t name, uint32_t body) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state;
  Links *links = &state->bodies.links[body];
  uint32_t shape = links->first_shape, *named = &unpacker->shape_rows.items[unpacker->named.items[name].first_shape];
  bool changed = false;
  EACH_SHAPE (staged, &unpacker->staged, name) {
    if (!shape) {
      shape = kl_table_add(&state->shapes.table);
      kl_link_shape(state, shape, body);
    }
    if (kl_rows_differ(pair_rows(unpacker, SHAPES, shape, staged), DESCRIBED, DESCRIBED)) {
      withdraw_shape(world, body, shape);
      links->sensor_count += unpacker->staged.shapes.surface[staged].sensor - state->shapes.surface[shape].sensor;
      write_shape(unpacker, shape, staged);
      changed = true;
    }
    *named++ = shape;
    shape = state->shapes.owner[shape].next;
  }
  for (uint32_t next; shape; shape = next, changed = true) {
    next = state->shapes.owner[shape].next;
    withdraw_shape(world, body, shape);
    kl_unlink_shape(state, shape);
    kl_remove_shape_row(world, shape);
  }
  return changed;
}

// Its mass is the sender's to the last bit, which measuring its shapes might not give.
static void merge_settings(Unpacker *unpacker, uint32_t name, uint32_t body) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  const Bodies *given = &unpacker->staged.bodies;
  kl_set_active(world, body, body_is(given, name, BODY_ACTIVE));
  kl_copy_row(pair_rows(unpacker, BODIES, body, name), DESCRIBED, DESCRIBED);
  Measure measure = {.empty = true};
  EACH_SHAPE (shape, state, body) kl_measure_with(&measure, &state->shapes, shape);
  bodies->links[body].shapes_lost = 0;
  bodies->settings[body].flags |= OWN_MATTER;
  kl_apply_measure(world, body, &measure);
  if (!same3(bodies->extent[body].center_of_mass, given->extent[name].center_of_mass))
    kl_set_center(world, body, given->extent[name].center_of_mass);
  bodies->settings[body].flags &= (uint16_t)(~OWN_MATTER | given->settings[name].flags);
  bodies->identity[body].type = given->identity[name].type;
  kl_apply_type(world, body);
  kl_admit_body(world, body);
}

static void merge_frame(Unpacker *unpacker, uint32_t name, uint32_t body) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state;
  uint32_t space = state->bodies.links[body].carried, staged = unpacker->staged.bodies.links[name].carried;
  if (!staged) {
    if (space) kl_destroy_frame(world, space);
    return;
  }
  KeelFrameDef def = kl_frame_def_of(&unpacker->staged, staged);
  if (!space) space = kl_add_frame(world, body, &def);
  bool reshaped = kl_merge_volumes(unpacker, &state->spaces.interior[space].first_part,
                                   unpacker->staged.spaces.interior[staged].first_part);
  if (reshaped || kl_rows_differ(pair_rows(unpacker, SPACES, space, staged), DESCRIBED, DESCRIBED))
    kl_apply_frame_def(world, space, &def);
}

static void merge_motion(Unpacker *unpacker, uint32_t name, uint32_t body) {
  KeelWorld *world = unpacker->scope.world;
  const Bodies *given = &unpacker->staged.bodies;
  uint32_t space = named_space(unpacker, given->links[name].space);
  if (space == world->state.bodies.links[body].space && !bit_test(world->state.bodies.guided, body) &&
      !kl_rows_differ(pair_rows(unpacker, BODIES, body, name), MOVING, MOVING))
    return;
  const Attitude *attitude = &given->attitude[name];
  Destination place = {.center = given->center[name],
                       .velocity = given->velocity[name],
                       .frame = table_handle(&world->state.spaces.table, space),
                       .rotation = attitude->rotation,
                       .spin = attitude->spin};
  kl_jump_to(world, body, &place);
  // Taking out what its locks forbid, a second time, would round it.
  if (world->state.bodies.settings[body].type != KEEL_STATIC) world->state.bodies.attitude[body].spin = attitude->spin;
}

static uint32_t add_body(Unpacker *unpacker, uint32_t name) {
  KeelWorld *world = unpacker->scope.world;
  Bodies *bodies = &world->state.bodies;
  uint8_t type = unpacker->staged.bodies.identity[name].type;
  uint32_t body = kl_add_body_row(world, named_space(unpacker, unpacker->staged.bodies.links[name].space), type);
  bodies->identity[body].type = type;
  bodies->mass[body] = unpacker->staged.bodies.mass[name];
  bodies->extent[body].center_of_mass = unpacker->staged.bodies.extent[name].center_of_mass;
  bodies->center[body] = pos_from(bodies->extent[body].center_of_mass);
  kl_set_id(world, body, unpacker->named.items[name].id);
  return unpacker->named.items[name].row = body;
}

void kl_merge_body(Unpacker *unpacker, uint32_t name) {
  KeelWorld *world = unpacker->scope.world;
  Bodies *bodies = &world->state.bodies;
  uint32_t body = unpacker->named.items[name].row;
  bool is_new = !body, moving = unpacker->scope.last >= MOVING;
  if (is_new) body = add_body(unpacker, name);
  kl_number(&world->memory, &unpacker->scope.buffers->bodies, body);
  bit_set(bodies->touched, body);
  bool slept = !is_new && !body_is_awake(bodies, body);

  Identity *identity = &bodies->identity[body];
  world->misled |= identity->predicted;
  identity->epoch = unpacker->staged.bodies.identity[name].epoch;
  if (identity->role != unpacker->role) {
    // A sleeper would be put back to sleep, and with it all that it has just come to be joined to.
    if (moving || is_new) kl_wake(&world->state, &world->plan, body);
    kl_set_role(world, body, unpacker->role, false);
  }
  kl_drop_lost_character(unpacker, name);
  bool reshaped = merge_shapes(unpacker, name, body);
  if (!body_is(&unpacker->staged.bodies, name, BODY_OWN_INERTIA_SETTINGS))
    unpacker->staged.bodies.inertia_settings[name] = bodies->inertia_settings[body];
  if (is_new || reshaped || kl_rows_differ(pair_rows(unpacker, BODIES, body, name), DESCRIBED, DESCRIBED)) {
    merge_settings(unpacker, name, body);
    kl_follow_space(&world->state, body);
  }
  if (!unpacker->staged.bodies.links[name].carried) merge_frame(unpacker, name, body);
  if (moving) merge_motion(unpacker, name, body);
  if (unpacker->staged.bodies.links[name].carried) merge_frame(unpacker, name, body);
  kl_merge_features(unpacker, name);
  if (!moving && slept && body_is_copy(bodies, body) && body_is_awake(bodies, body))
    kl_halt(&world->state, &world->plan, body);
}

static void take_history(Unpacker *unpacker, uint32_t name, uint32_t body) {
  State *state = unpacker->scope.state;
  Bodies *bodies = &state->bodies;
  uint32_t space = bodies->links[body].carried;
  if (space) {
    kl_copy_row(pair_rows(unpacker, SPACES, space, unpacker->staged.bodies.links[name].carried), MOVING,
                unpacker->scope.last);
    bit_set(state->spaces.lively, space);
    state->spaces.stirred[space] = true;
  }
  if (unpacker->scope.last < HANDED || body_is_copy(bodies, body)) return;
  kl_copy_row(pair_rows(unpacker, BODIES, body, name), HANDED, HANDED);
  if (!body_is_dynamic(bodies, body) || !body_is_awake(bodies, body)) bodies->pending[body] = (Pending){0};
  if (body_is_dynamic(bodies, body) || !body_is_awake(bodies, body)) {
    bit_clear(bodies->arrived, body);
    body_set_flag(bodies, body, BODY_TARGETED, false);
  }
}

typedef struct Neighborhood {
  const Bodies *bodies;
  bool awake;
} Neighborhood;

static void see_partner(void *context, uint32_t partner) {
  Neighborhood *around = context;
  around->awake |= end_is_dynamic(around->bodies, partner) && body_is_awake(around->bodies, partner);
}

static bool has_awake_partner(const State *state, uint32_t body) {
  Neighborhood around = {&state->bodies, false};
  EACH_EDGE (edge, state, body)
    if (contact_is_touching(&state->contacts, edge_contact(edge)))
      see_partner(&around, edge_partner(&state->contacts, edge));
  EACH_END (end, state, body)
    if (joint_acts(&state->joints, end_joint(end))) see_partner(&around, end_partner(&state->joints, end));
  visit_wheel_partners(state, body, see_partner, &around);
  return around.awake;
}

// An island sleeps whole, so one that the parcel has only a part of stays awake if the rest is.
void kl_settle_bodies(Unpacker *unpacker) {
  const Scope *scope = &unpacker->scope;
  State *state = scope->state;
  Plan *plan = &scope->world->plan;
  if (scope->last < MOVING) return;
  for (uint32_t name = 1; name <= scope->count; name++)
    if (!body_is_awake(&state->bodies, packed_row(scope, name)) &&
        (body_is_awake(&unpacker->staged.bodies, name) || !state->globals.sleep_allowed))
      kl_wake(state, plan, packed_row(scope, name));
  for (uint32_t name = 1; state->globals.sleep_allowed && name <= scope->count; name++)
    if (!body_is_awake(&unpacker->staged.bodies, name) && body_is_awake(&state->bodies, packed_row(scope, name)))
      kl_halt(state, plan, packed_row(scope, name));
  for (uint32_t name = 1; name <= scope->count; name++) {
    uint32_t body = packed_row(scope, name);
    if (body_is_dynamic(&state->bodies, body) && !body_is_awake(&state->bodies, body) && has_awake_partner(state, body))
      kl_wake(state, plan, body);
  }
  for (uint32_t name = 1; name <= scope->count; name++) take_history(unpacker, name, packed_row(scope, name));
}
