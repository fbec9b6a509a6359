// Creating and destroying bodies, and their settings.
#include "frames/sample.h"
#include "world/influences.h"
#include "world/joint.h"
#include "world/riders.h"
#include "world/roles.h"
#include "world/wheels.h"

enum { ALL_LOCKS = KEEL_LOCK_POSITION | KEEL_LOCK_ROTATION };

KeelBodyDef keel_body_def(void) {
  return (KeelBodyDef){.type = KEEL_DYNAMIC,
                       .rotation = identity(),
                       .angular_drag = 0.05f,
                       .gravity_factor = 1,
                       .use_gravity = true,
                       .gyroscopic = true,
                       .active = true,
                       .cross = true};
}

static KeelStatus check_type(KeelError *error, KeelBodyType type) {
  if ((unsigned)type <= KEEL_STATIC) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "type is %d, which is not a KeelBodyType", (int)type);
}

static KeelStatus check_drags(KeelError *error, float drag, float angular_drag) {
  TRY(kl_check_range(error, "drag", drag, 0, KEEL_MAX_COEFFICIENT));
  return kl_check_range(error, "angular_drag", angular_drag, 0, KEEL_MAX_COEFFICIENT);
}

static KeelStatus check_gravity_factor(KeelError *error, float factor) {
  return kl_check_range(error, "gravity_factor", factor, -KEEL_MAX_COEFFICIENT, KEEL_MAX_COEFFICIENT);
}

static KeelStatus check_locks(KeelError *error, uint32_t locks) {
  if (locks <= ALL_LOCKS) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "locks is %#x, which has bits that are not a KeelLock", locks);
}

uint32_t kl_add_body_row(KeelWorld *world, uint32_t space, KeelBodyType type) {
  State *state = &world->state;
  // Carriers cruise while their contents sleep.
  uint32_t body = kl_table_add_apart(&state->bodies.table, space != ROOT_SPACE);
  state->bodies.attitude[body].rotation = state->bodies.earlier[body].rotation = identity();
  state->bodies.settings[body] = (Settings){.type = (uint8_t)type, .flags = BODY_ACTIVE | BODY_FRESH};
  state->bodies.inertia_settings[body] = state->spaces.space[space].inertia_settings;
  bit_set(state->bodies.touched, body);
  kl_link_member(state, body, space);
  return body;
}

void kl_withdraw_body(KeelWorld *world, uint32_t body) {
  State *state = &world->state;
  kl_suspend_joints(world, body);
  kl_destroy_contacts(world, body, 0);
  kl_withdraw_wheels(world, body);
  kl_broad_remove(&world->broad, state, body);
  if (unpause(world, body) || body_is_awake(&state->bodies, body)) kl_halt(state, &world->plan, body);
  outdate_ballast(state, state->bodies.links[body].space);
  if (state->bodies.links[body].carried) world->plan.valid = false; // it may be a bearer, or become one
  clear_frame_inertia(&state->bodies, body);
  bit_clear(state->bodies.arrived, body);
  body_set_flag(&state->bodies, body, BODY_TARGETED, false);
}

void kl_admit_body(KeelWorld *world, uint32_t body) {
  outdate_senses(&world->state, body, false);
  Bodies *bodies = &world->state.bodies;
  bool still = body_is_still(bodies, body);
  bodies->velocity[body] = still ? (KeelPos){0} : kl_unlocked_velocity(bodies, body, bodies->velocity[body]);
  bodies->attitude[body].spin = still ? zero3() : kl_unlocked_spin(bodies, body, bodies->attitude[body].spin);
  body_unplace(bodies, body);
  body_forget_earlier(bodies, body);
  outdate_ballast(&world->state, bodies->links[body].space);
  kl_rehome_contents(world, body);
  kl_resume_joints(world, body);
  kl_wake(&world->state, &world->plan, body);
}

void kl_remove_body_row(KeelWorld *world, uint32_t body) {
  kl_remove_rider(world, body);
  kl_remove_joints(world, body);
  kl_remove_vehicle(world, body);
  kl_drop_influences_of_body(world, body);
  kl_withdraw_body(world, body);
  kl_remove_controls(world, body);
  kl_unlink_member(&world->state, body);
  kl_table_remove(&world->state.bodies.table, body);
}

static KeelStatus check_def(KeelWorld *world, KeelBodyDef *def, uint32_t *space) {
  KeelError *error = &world->error;
  TRY(check_type(error, def->type));
  TRY(find_space(world, def->frame, space));
  TRY(kl_check_pose(error, def->position, &def->rotation));
  TRY(kl_check_velocities(error, def->type, def->velocity, def->angular_velocity));
  TRY(check_drags(error, def->drag, def->angular_drag));
  TRY(check_gravity_factor(error, def->gravity_factor));
  return check_locks(error, def->locks);
}

KeelBody keel_body_create(KeelWorld *world, const KeelBodyDef *given) {
  USE_OUR_FLOAT_MODE;
  KeelBodyDef def = given ? *given : keel_body_def();
  uint32_t space;
  uint64_t id;
  if (edit_stamped(world) != KEEL_OK || check_def(world, &def, &space) != KEEL_OK ||
      kl_next_id(world, &id) != KEEL_OK || kl_reserve_rows(world, &world->state.bodies.table, 1, "bodies") != KEEL_OK)
    return (KeelBody){0};

  Bodies *bodies = &world->state.bodies;
  uint32_t body = kl_add_body_row(world, space, def.type);
  bodies->center[body] = pos_snap(def.position);
  bodies->velocity[body] = def.velocity;
  bodies->attitude[body] = (Attitude){def.rotation, def.angular_velocity, 0};
  bodies->settings[body].locks = (uint8_t)def.locks;
  bodies->settings[body].gravity_factor = snap(def.gravity_factor);
  bodies->settings[body].drag = snap(def.drag);
  bodies->settings[body].angular_drag = snap(def.angular_drag);
  body_set_flag(bodies, body, BODY_ACTIVE, def.active);
  body_set_flag(bodies, body, BODY_CROSSES, def.cross);
  body_set_flag(bodies, body, BODY_USES_GRAVITY, def.use_gravity);
  body_set_flag(bodies, body, BODY_GYROSCOPIC, def.gyroscopic);
  bodies->identity[body] = (Identity){.tag = def.tag, .role = KEEL_AUTHORITY, .type = (uint8_t)def.type};
  kl_set_id(world, body, world->state.globals.last_id = id);
  bodies->user_data[body] = def.user_data;
  bodies->mass[body] = (Mass){1, uniform(BARE_SPREAD), identity()};
  kl_update_response(bodies, body);
  kl_admit_body(world, body);
  bit_set(bodies->dropped, body);
  return (KeelBody){table_handle(&bodies->table, body)};
}

// A body that is destroyed has seldom been read of late. Its forty-odd cache lines would each be waited for in turn.
static void prefetch_body(const KeelWorld *world, uint32_t body) {
  const State *state = &world->state;
  if (body >= state->bodies.table.census.rows) return;
  const Links *links = state->bodies.links;
  __builtin_prefetch(&links[body].first_shape), __builtin_prefetch(&state->bodies.leaf[body]);
  kl_table_prefetch(&state->bodies.table, body);
  if (world->broad.built) kl_tree_prefetch(&world->broad.forest, state->bodies.leaf[body]);
  __builtin_prefetch(&links[links[body].next_member].previous_member);
  __builtin_prefetch(&links[links[body].previous_member].next_member);
  if (links[body].first_shape) kl_table_prefetch(&state->shapes.table, links[body].first_shape);
}

KeelStatus keel_body_destroy(KeelWorld *world, KeelBody handle) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  if (world) prefetch_body(world, (uint32_t)handle.value);
  TRY(edit_stamped_body(world, handle, &body));
  State *state = &world->state;
  if (state->bodies.links[body].carried) kl_destroy_frame(world, state->bodies.links[body].carried);
  uint32_t shape = state->bodies.links[body].first_shape;
  kl_broad_drop_shape_tree(&world->broad, state, body);
  kl_remove_body_row(world, body);
  for (uint32_t next; shape; shape = next) {
    next = state->shapes.owner[shape].next;
    kl_remove_shape_row(world, shape);
  }
  return KEEL_OK;
}

bool keel_body_exists(const KeelWorld *world, KeelBody body) { return world && body_row(world, body); }

KeelStatus keel_body_get_def(const KeelWorld *world, KeelBody handle, KeelBodyDef *def) {
  uint32_t body;
  TRY(read_body(world, handle, def, &body));
  const Bodies *bodies = &world->state.bodies;
  KeelBodyState state;
  TRY(keel_body_get_state(world, handle, &state));
  Settings settings = bodies->settings[body];
  *def = (KeelBodyDef){.type = bodies->identity[body].type,
                       .frame = {table_handle(&world->state.spaces.table, bodies->links[body].space)},
                       .position = state.position,
                       .rotation = state.rotation,
                       .velocity = state.velocity,
                       .angular_velocity = state.angular_velocity,
                       .drag = settings.drag,
                       .angular_drag = settings.angular_drag,
                       .locks = settings.locks,
                       .gravity_factor = settings.gravity_factor,
                       .use_gravity = body_is(bodies, body, BODY_USES_GRAVITY),
                       .gyroscopic = body_is(bodies, body, BODY_GYROSCOPIC),
                       .active = body_is(bodies, body, BODY_ACTIVE),
                       .cross = body_is(bodies, body, BODY_CROSSES),
                       .user_data = bodies->user_data[body],
                       .tag = bodies->identity[body].tag};
  return KEEL_OK;
}

KeelStatus keel_body_get_id(const KeelWorld *world, KeelBody handle, uint64_t *id) {
  uint32_t body;
  TRY(read_body(world, handle, id, &body));
  *id = world->state.bodies.identity[body].id;
  return KEEL_OK;
}

KeelStatus keel_body_get_user_data(const KeelWorld *world, KeelBody handle, uint64_t *user_data) {
  uint32_t body;
  TRY(read_body(world, handle, user_data, &body));
  *user_data = world->state.bodies.user_data[body];
  return KEEL_OK;
}

KeelStatus keel_body_set_user_data(KeelWorld *world, KeelBody handle, uint64_t user_data) {
  uint32_t body;
  TRY(edit_stamped_body(world, handle, &body));
  world->state.bodies.user_data[body] = user_data;
  return KEEL_OK;
}

KeelStatus keel_body_set_type(KeelWorld *world, KeelBody handle, KeelBodyType type) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  TRY(check_type(&world->error, type));
  if (world->state.bodies.identity[body].type != type) bit_set(world->state.bodies.dropped, body);
  world->state.bodies.identity[body].type = (uint8_t)type;
  kl_apply_type(world, body);
  return KEEL_OK;
}

void kl_set_active(KeelWorld *world, uint32_t body, bool active) {
  if (body_is(&world->state.bodies, body, BODY_ACTIVE) == active) return;
  bit_set(world->state.bodies.touched, body);
  kl_withdraw_body(world, body);
  kl_frames_before_jump(&world->state, body);
  body_set_flag(&world->state.bodies, body, BODY_ACTIVE, active);
  kl_frames_after_jump(&world->state, body);
  kl_admit_body(world, body);
}

KeelStatus keel_body_set_active(KeelWorld *world, KeelBody handle, bool active) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_stamped_body(world, handle, &body));
  if (!body_is(&world->state.bodies, body, BODY_ACTIVE)) bit_set(world->state.bodies.dropped, body);
  kl_set_active(world, body, active);
  return KEEL_OK;
}

static void respond_anew(KeelWorld *world, uint32_t body) {
  kl_update_response(&world->state.bodies, body);
  kl_wake(&world->state, &world->plan, body);
}

KeelStatus keel_body_set_drag(KeelWorld *world, KeelBody handle, float drag, float angular_drag) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_stamped_body(world, handle, &body));
  TRY(check_drags(&world->error, drag, angular_drag));
  world->state.bodies.settings[body].drag = snap(drag);
  world->state.bodies.settings[body].angular_drag = snap(angular_drag);
  kl_update_response(&world->state.bodies, body);
  return KEEL_OK;
}

static KeelStatus set_flag(KeelWorld *world, KeelBody handle, BodyFlag flag, bool on) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  if (body_is(&world->state.bodies, body, flag) == on) return KEEL_OK;
  body_set_flag(&world->state.bodies, body, flag, on);
  respond_anew(world, body);
  return KEEL_OK;
}

KeelStatus keel_body_set_use_gravity(KeelWorld *world, KeelBody body, bool use_gravity) {
  return set_flag(world, body, BODY_USES_GRAVITY, use_gravity);
}

KeelStatus keel_body_set_gravity_factor(KeelWorld *world, KeelBody handle, float gravity_factor) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_stamped_body(world, handle, &body));
  TRY(check_gravity_factor(&world->error, gravity_factor));
  if (world->state.bodies.settings[body].gravity_factor == gravity_factor) return KEEL_OK;
  world->state.bodies.settings[body].gravity_factor = snap(gravity_factor);
  respond_anew(world, body);
  return KEEL_OK;
}

KeelStatus keel_body_set_gyroscopic(KeelWorld *world, KeelBody body, bool gyroscopic) {
  return set_flag(world, body, BODY_GYROSCOPIC, gyroscopic);
}

KeelStatus keel_body_set_locks(KeelWorld *world, KeelBody handle, uint32_t locks) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  TRY(check_locks(&world->error, locks));
  Bodies *bodies = &world->state.bodies;
  if (bodies->settings[body].locks == locks) return KEEL_OK;
  bodies->settings[body].locks = (uint8_t)locks;
  kl_update_response(bodies, body);
  Pending *pending = &bodies->pending[body];
  pending->sudden_spin = snap3(kl_unlocked_spin(bodies, body, pending->sudden_spin));
  pending->spread_spin = snap3(kl_unlocked_spin(bodies, body, pending->spread_spin));
  kl_admit_body(world, body);
  return KEEL_OK;
}

KeelStatus keel_body_wake(KeelWorld *world, KeelBody handle) {
  uint32_t body;
  TRY(edit_stamped_body(world, handle, &body));
  kl_wake(&world->state, &world->plan, body);
  return KEEL_OK;
}

KeelStatus keel_body_sleep(KeelWorld *world, KeelBody handle) {
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  if (!world->state.globals.sleep_allowed)
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "body cannot sleep, because the world does not allow sleep");
  kl_put_to_sleep(&world->state, &world->plan, body);
  return KEEL_OK;
}
