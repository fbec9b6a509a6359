// A body's mass and extent from its shapes, what users set in their place, and its response to forces.
#include "frames/sample.h"
#include "world/check.h"

#include <string.h>

enum { PARTS_PER_LOSS = 16 };

_Static_assert(sizeof(Matter) == sizeof(Lump), "a Matter is a Lump, in the state's types");

static Vec3 free_axes(uint32_t locks) { return vec3(locks & 1 ? 0 : 1, locks & 2 ? 0 : 1, locks & 4 ? 0 : 1); }

// Euler's coefficients lie within +-1 for any real body. Scaling all alike keeps an unreal one stable too.
static Vec3 find_gyration(Vec3 moments) {
  Vec3 gyration = vec3((moments.y - moments.z) / moments.x, (moments.z - moments.x) / moments.y,
                       (moments.x - moments.y) / moments.z);
  gyration = clamp3(gyration, uniform(1e30f)); // the ratio of two moments may overflow
  float most = largest(absolute3(gyration));
  return most < 1e-6f ? zero3() : scale(gyration, 1 / maximum(most, 1));
}

void kl_update_response(Bodies *bodies, uint32_t body) {
  Response *response = &bodies->response[body];
  *response = (Response){.axes = bodies->mass[body].axes};
  if (!body_is_dynamic(bodies, body)) return;
  Settings settings = bodies->settings[body];
  Mass mass = bodies->mass[body];
  Vec3 free = free_axes(settings.locks / KEEL_LOCK_ROTATION_X);
  if (settings.locks & KEEL_LOCK_ROTATION) {
    // The lock bears every torque about its axis, so only the inertia among the other axes counts.
    Symmetric tensor = symmetric_from(axes_of(mass.axes), mass.moments);
    tensor.xy *= free.x * free.y, tensor.xz *= free.x * free.z, tensor.yz *= free.y * free.z;
    kl_diagonalize(tensor, &mass.moments, &response->axes);
    mass.moments = thickened(mass.moments);
  } else if (body_is(bodies, body, BODY_GYROSCOPIC)) {
    response->gyration = find_gyration(mass.moments);
  }
  response->inverse_moments = vec3(free.x / mass.moments.x, free.y / mass.moments.y, free.z / mass.moments.z);
  response->inverse_mass = scale(free_axes(settings.locks), 1 / mass.mass);
  response->drag = settings.drag;
  response->angular_drag = settings.angular_drag;
  response->gravity_factor = body_is(bodies, body, BODY_USES_GRAVITY) ? settings.gravity_factor : 0;
}

// Everything is locked on a static body, and nothing on a kinematic one.
static uint32_t locks_in_force(const Bodies *bodies, uint32_t body) {
  Settings settings = bodies->settings[body];
  return settings.type == KEEL_DYNAMIC ? settings.locks : settings.type == KEEL_STATIC ? UINT32_MAX : 0;
}

KeelPos kl_unlocked_velocity(const Bodies *bodies, uint32_t body, KeelPos velocity) {
  Vec3 free = free_axes(locks_in_force(bodies, body));
  return pos_snap((KeelPos){velocity.x * free.x, velocity.y * free.y, velocity.z * free.z});
}

Vec3 kl_unlocked_spin(const Bodies *bodies, uint32_t body, Vec3 spin) {
  uint32_t locks = locks_in_force(bodies, body) & KEEL_LOCK_ROTATION;
  Quat rotation = bodies->attitude[body].rotation;
  if (locks && !is_zero(spin))
    spin = rotate(rotation, multiply(unrotate(rotation, spin), free_axes(locks / KEEL_LOCK_ROTATION_X)));
  return snap3(spin);
}

void kl_measure_now(Measure *measure, const Bodies *bodies, uint32_t body) {
  const Extent *extent = &bodies->extent[body];
  memcpy(&measure->lump, &bodies->matter[body], sizeof measure->lump);
  measure->core = (Bounds){extent->core_lower, extent->core_upper};
  measure->rounding = extent->rounding;
  measure->empty = !bodies->links[body].first_shape;
  measure->weightless = body_is(bodies, body, BODY_WEIGHTLESS);
}

INLINE Lump shape_lump(const Shapes *shapes, uint32_t shape, bool weightless) {
  float density = weightless ? 1 : shapes->surface[shape].sensor ? 0 : shapes->material[shape].density;
  return kl_form_lump(&shapes->form[shape], shape_geometry(shapes, shape), density);
}

void kl_measure_with(Measure *measure, const Shapes *shapes, uint32_t shape) {
  Lump lump = shape_lump(shapes, shape, false);
  Bounds core = kl_form_core_bounds(&shapes->form[shape]);
  bool alone = measure->empty || (measure->weightless && lump.mass > 0);
  if (alone) measure->weightless = lump.mass == 0;
  if (measure->weightless) lump = shape_lump(shapes, shape, true);
  measure->lump = alone ? lump : kl_lump_join(measure->lump, lump);
  measure->core = measure->empty ? core : bounds_union(measure->core, core);
  measure->rounding = maximum(measure->empty ? 0 : measure->rounding, shapes->form[shape].radius);
  measure->empty = false;
}

// Taking one small part from many is a subtraction, which leaves the bounds as they were and adds a little rounding.
// Measuring the rest from scratch now and then clears both, at a constant cost for each part.
void kl_measure_without(Measure *measure, State *state, uint32_t shape) {
  uint32_t body = state->shapes.owner[shape].body;
  Links *links = &state->bodies.links[body];
  kl_measure_now(measure, &state->bodies, body);
  Lump lump = shape_lump(&state->shapes, shape, measure->weightless);
  if (++links->shapes_lost * PARTS_PER_LOSS < links->shape_count &&
      lump.mass * (float)PARTS_PER_LOSS < measure->lump.mass) {
    lump.mass = -lump.mass;
    measure->lump = kl_lump_join(measure->lump, lump);
    return;
  }
  links->shapes_lost = 0;
  *measure = (Measure){.empty = true};
  EACH_SHAPE (other, state, body)
    if (other != shape) kl_measure_with(measure, &state->shapes, other);
}

static float measured_mass(const Measure *measure) {
  return measure->empty || measure->weightless ? 1
                                               : clamp(measure->lump.mass, (float)KEEL_MIN_MASS, (float)KEEL_MAX_MASS);
}

// The pose stays. So does each point's velocity, unless the centre's is to be kept.
static void move_center(KeelWorld *world, uint32_t body, Vec3 center, bool keep_velocity) {
  Bodies *bodies = &world->state.bodies;
  if (same3(center, bodies->extent[body].center_of_mass)) return;
  kl_frames_before_jump(&world->state, body);
  Motion motion = center_motion(bodies, body);
  KeelPos before = center_offset(bodies, body, motion.rotation);
  Vec3 moved = sub(snap3(center), bodies->extent[body].center_of_mass);
  bodies->extent[body].center_of_mass = snap3(center);
  motion = motion_shift(motion, pos_sub(center_offset(bodies, body, motion.rotation), before));
  bodies->center[body] = pos_snap(motion.position);
  KeelPose *earlier = &bodies->earlier[body];
  earlier->position = pos_snap(pos_add(earlier->position, pos_rotate(earlier->rotation, pos_from(moved))));
  if (!keep_velocity) bodies->velocity[body] = kl_unlocked_velocity(bodies, body, motion.velocity);
  kl_frames_after_jump(&world->state, body);
  if (bodies->settings[body].type != KEEL_STATIC) kl_spoil_contacts(world, body, 0); // no arm on a static body is used
}

void kl_update_extent(State *state, uint32_t body) {
  Bodies *bodies = &state->bodies;
  Extent *extent = &bodies->extent[body];
  Vec3 center = extent->center_of_mass;
  extent->reach = length(maximum3(sub(extent->core_upper, center), sub(center, extent->core_lower)));
  if (bodies->links[body].shape_count == 1) {
    const Form *form = &state->shapes.form[bodies->links[body].first_shape];
    extent->reach = minimum(extent->reach, length(sub(form->position, center)) + (form->size - form->radius));
  }
  extent->radius = extent->reach + extent->rounding;
  body_unplace(bodies, body);
}

void kl_apply_measure(KeelWorld *world, uint32_t body, const Measure *measure) {
  Bodies *bodies = &world->state.bodies;
  memcpy(&bodies->matter[body], &measure->lump, sizeof measure->lump);
  body_set_flag(bodies, body, BODY_WEIGHTLESS, measure->weightless);
  Mass *mass = &bodies->mass[body];
  if (!body_is(bodies, body, BODY_OWN_MASS)) mass->mass = measured_mass(measure);
  if (!body_is(bodies, body, BODY_OWN_MOMENTS)) {
    Symmetric tensor = measure->lump.spread;
    Vec3 spread = measure->empty ? uniform(BARE_SPREAD) : vec3(tensor.xx, tensor.yy, tensor.zz);
    mass->axes = identity();
    if (!is_zero(vec3(tensor.xy, tensor.xz, tensor.yz))) kl_diagonalize(tensor, &spread, &mass->axes);
    mass->moments = scale(thickened(spread), mass->mass);
  }
  if (!body_is(bodies, body, BODY_OWN_CENTER))
    move_center(world, body, measure->lump.center, body_is(bodies, body, BODY_FRESH));
  Extent *extent = &bodies->extent[body];
  extent->core_lower = measure->core.lower, extent->core_upper = measure->core.upper,
  extent->rounding = measure->rounding;
  kl_update_extent(&world->state, body);
  kl_update_response(bodies, body);
  bit_set(bodies->touched, body);
  outdate_senses(&world->state, body, true);
  kl_sync_hull(&world->state, body);
  outdate_ballast(&world->state, bodies->links[body].space);
  // Masses decide the rounds of crowded rows, and the substeps of chains.
  if (bodies->links[body].first_edge || bodies->links[body].first_joint) world->plan.valid = false;
  kl_wake(&world->state, &world->plan, body);
}

KeelStatus keel_body_get_mass(const KeelWorld *world, KeelBody handle, KeelMass *mass) {
  uint32_t body;
  TRY(read_body(world, handle, mass, &body));
  Mass own = world->state.bodies.mass[body];
  *mass = (KeelMass){own.mass, world->state.bodies.extent[body].center_of_mass, own.moments, own.axes};
  return KEEL_OK;
}

static void remeasure(KeelWorld *world, uint32_t body, BodyFlag flags, bool own) {
  body_set_flag(&world->state.bodies, body, flags, own);
  Measure measure;
  kl_measure_now(&measure, &world->state.bodies, body);
  kl_apply_measure(world, body, &measure);
}

KeelStatus keel_body_set_mass(KeelWorld *world, KeelBody handle, float mass) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  TRY(kl_check_range(&world->error, "mass", mass, KEEL_MIN_MASS, KEEL_MAX_MASS));
  world->state.bodies.mass[body].mass = mass;
  remeasure(world, body, BODY_OWN_MASS, true);
  return KEEL_OK;
}

void kl_set_center(KeelWorld *world, uint32_t body, Vec3 center) {
  move_center(world, body, center, false);
  remeasure(world, body, BODY_OWN_CENTER, true);
}

KeelStatus keel_body_set_center_of_mass(KeelWorld *world, KeelBody handle, KeelVec3 center) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  TRY(check_vector(&world->error, "center", center, KEEL_MAX_SIZE));
  kl_set_center(world, body, center);
  stop_centering(&world->state, body);
  return KEEL_OK;
}

KeelStatus keel_body_set_inertia(KeelWorld *world, KeelBody handle, KeelVec3 moments, KeelQuat axes) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  static const char *const names[] = {"moments.x", "moments.y", "moments.z"};
  for (int axis = 0; axis < 3; axis++)
    TRY(kl_check_range(&world->error, names[axis], component(moments, axis), KEEL_MIN_MOMENT, KEEL_MAX_MOMENT));
  TRY(kl_check_rotation(&world->error, "axes", &axes));
  world->state.bodies.mass[body].moments = moments;
  world->state.bodies.mass[body].axes = axes;
  remeasure(world, body, BODY_OWN_MOMENTS, true);
  return KEEL_OK;
}

static KeelStatus reset(KeelWorld *world, KeelBody handle, BodyFlag flags) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(edit_body(world, handle, &body));
  stop_centering(&world->state, body);
  move_center(world, body, world->state.bodies.matter[body].center, false);
  remeasure(world, body, flags, false);
  return KEEL_OK;
}

KeelStatus keel_body_reset_center_of_mass(KeelWorld *world, KeelBody body) {
  return reset(world, body, BODY_OWN_CENTER);
}

KeelStatus keel_body_reset_mass(KeelWorld *world, KeelBody body) {
  return reset(world, body, BODY_OWN_MASS | BODY_OWN_CENTER | BODY_OWN_MOMENTS);
}
