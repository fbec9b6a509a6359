// What zones, fluids and influencers do in a step.
#include "fields/influence.h"

#include "fields/boats.h"
#include "fields/pressure.h"
#include "fields/upright.h"
#include "fields/zones.h"

// Changes that wake a sleeper: in its depth, or its lift over its weight; and in the flow, m/s.
static const float WAKING_SHARE = 0.005f, WAKING_FLOW = 0.01f;

// The sections that are on, less those that apply no force at present.
static uint32_t sections_in_force(const State *state, uint32_t body, const Influencer *influencer) {
  uint32_t flags = influencer->flags;
  if (flags & INFLUENCER_IDLE || (flags & INFLUENCER_IDLE_WHILE_PARENTED && body_is_carried(state, body))) return 0;
  return flags & INFLUENCER_LOCAL_GRAVITY ? flags : flags & INFLUENCER_BUOYANT;
}

INLINE Gravity gravity_at(const State *state, const Atlas *atlas, uint32_t body, KeelPos center, float lead) {
  const Influencer *influencer = kl_influencer_of(state, body);
  uint32_t space = state->bodies.links[body].space;
  Gravity gravity = {.local = state->spaces.ambience[space].gravity, .knowledge = SENSED};
  if (!(influencer->flags & INFLUENCER_LOCAL_GRAVITY)) return gravity;
  bool zoned =
      (state->zones.table.census.live && kl_gravity_at(state, atlas, space, center, lead, body, &gravity.local)) ||
      influencer->gravity_factor != 1;
  if (zoned && sections_in_force(state, body, influencer))
    gravity.acting = snap3(scale(gravity.local, influencer->gravity_factor)), gravity.zoned = 1;
  return gravity;
}

// Waves that only stir the depths cannot move what is much heavier than the fluid.
static bool is_tossed(const State *state, uint32_t body, const Soaking *soaking) {
  return soaking->awash ||
         (soaking->stir > WAKING_FLOW && state->bodies.mass[body].mass < 2 * soaking->immersion.displaced);
}

static void respect_locks(Bodies *bodies, uint32_t body) {
  if (!(bodies->settings[body].locks & KEEL_LOCK_ROTATION)) return;
  Pending *pending = &bodies->pending[body];
  Vec3 free = bodies->response[body].inverse_moments;
  Axes axes = axes_of(compose(bodies->attitude[body].rotation, bodies->response[body].axes));
  pending->sudden_spin = snap3(from_axes(axes, keep_where(into_axes(axes, pending->sudden_spin), free)));
  pending->spread_spin = snap3(from_axes(axes, keep_where(into_axes(axes, pending->spread_spin), free)));
}

// Its field is not yet renewed, so the inertial part of that is a step old.
static void mend_lift(State *state, uint32_t body, Quat rotation, const Baths *baths, const Soaking *soaking) {
  Bodies *bodies = &state->bodies;
  const Response *response = &bodies->response[body];
  const Field *field = &bodies->field[body];
  Vec3 gravity = add_scaled(scale(gravity_of(state, body), response->gravity_factor), field->smoothed, field->applied);
  if ((soaking->open && is_zero(cross(gravity, baths->bath->axes.y))) || is_zero(response->inverse_moments)) return;
  Vec3 torque = kl_boundary_torque(state, body, rotation, baths, soaking, gravity);
  if (is_zero(torque)) return;
  Quat principal = compose(bodies->attitude[body].rotation, response->axes);
  Vec3 twist = rotate(principal, multiply(unrotate(principal, torque), response->inverse_moments));
  bodies->pending[body].spread_spin = add_scaled(bodies->pending[body].spread_spin, twist, step_time(state));
}

// Buoyancy itself is wide, and follows for the bodies whose Burden this marks.
static void influence(State *state, const Atlas *atlas, uint32_t body, float lead) {
  Bodies *bodies = &state->bodies;
  Senses *senses = &state->senses;
  const Influencer *influencer = kl_influencer_of(state, body);
  uint32_t sections = body_is_dynamic(bodies, body) ? sections_in_force(state, body, influencer) : 0;
  KeelPose pose = pose_after(center_motion(bodies, body), lead);
  senses->gravity[body] = gravity_at(state, atlas, body, pose.position, lead);
  if (influencer->samples && !state->samples.points[influencer->samples].laid)
    kl_lay_samples(state, body, &state->samples.points[influencer->samples]);
  Baths baths;
  Soaking soaking;
  kl_soak(state, atlas, body, &pose, lead, &baths, &soaking);
  senses->immersion[body] = soaking.immersion;
  senses->lift[body] = soaking.lift;

  bool buoyant = sections & INFLUENCER_BUOYANT, afloat = buoyant && soaking.immersion.fluid.value;
  bool sails = buoyant && influencer->boat, urged = sections & (INFLUENCER_FORCES_UPRIGHT | INFLUENCER_GENTLY_UPRIGHT);
  bool dragged = afloat || sails || (buoyant && (influencer->air_drag >= 0 || influencer->air_angular_drag >= 0));
  senses->burden[body] = (Burden){.drag = dragged};
  if (afloat && !influencer->samples) mend_lift(state, body, pose.rotation, &baths, &soaking);
  bool driven = sails && kl_sail(state, body, pose.rotation, &baths);
  if (urged) kl_urge_upright(state, body, influencer, pose.rotation);
  if (urged || sails) respect_locks(bodies, body);
  if (driven || is_tossed(state, body, &soaking)) bodies->attitude[body].rest_time = 0;
  senses->poise[body] = (Poise){0};
  if (afloat || urged)
    senses->poise[body] =
        (Poise){pos_narrow(bodies->velocity[body]), bodies->attitude[body].spin, afloat ? AFLOAT : SWAYED};
}

void kl_sense_gravity(State *state, const Atlas *atlas, uint32_t body) {
  state->senses.gravity[body] = gravity_at(state, atlas, body, state->bodies.center[body], 0);
}

// A kinematic body has no substeps.
void kl_sense_surroundings(State *state, const Atlas *atlas, const uint32_t *bodies, uint32_t count,
                           uint32_t substeps) {
  float lead = step_time(state) / 2;
  if (count && body_is_dynamic(&state->bodies, *bodies)) lead *= (float)(substeps - 1) / (float)substeps;
  bool only_zones = state->fluids.table.census.rows <= 1 && state->influencers.table.census.rows <= 1;
  for (const uint32_t *body = bodies; body < bodies + count; body++) {
    if (only_zones) {
      KeelPos center = pos_add(state->bodies.center[*body], pos_scale(state->bodies.velocity[*body], lead));
      state->senses.gravity[*body] = gravity_at(state, atlas, *body, center, lead);
    } else {
      influence(state, atlas, *body, lead);
    }
  }
}

void kl_finish_influences(State *state) {
  const Bodies *bodies = &state->bodies;
  for (uint32_t row = 1; row < state->influencers.table.census.rows; row++) {
    const Influencer *influencer = &state->influencers.influencer[row];
    uint32_t body = influencer->body;
    if (sections_in_force(state, body, influencer) & INFLUENCER_FORCES_UPRIGHT && body_is_dynamic(bodies, body) &&
        body_is_awake(bodies, body))
      kl_force_upright(state, body, influencer);
  }
}

static Soaking soak_in_place(const State *state, const Atlas *atlas, uint32_t body) {
  Baths baths;
  Soaking soaking;
  kl_soak(state, atlas, body, &(KeelPose){state->bodies.center[body], state->bodies.attitude[body].rotation}, 0, &baths,
          &soaking);
  return soaking;
}

static bool differs(const Immersion *a, const Immersion *b, float mass) {
  return a->fluid.value != b->fluid.value || absolute(a->depth - b->depth) >= WAKING_SHARE ||
         absolute(a->displaced - b->displaced) >= WAKING_SHARE * mass || length(sub(a->flow, b->flow)) >= WAKING_FLOW ||
         length(sub(a->stream, b->stream)) >= WAKING_CHANGE * mass;
}

bool kl_sense_asleep(State *state, const Atlas *atlas, uint32_t body) {
  Bodies *bodies = &state->bodies;
  Senses *senses = &state->senses;
  if (body_is_awake(bodies, body) || !body_is_mobile(bodies, body)) return false;
  // One that was put to sleep before it could sense anything is taken to have fallen asleep under what it finds.
  bool settling = body_is(bodies, body, BODY_FRESH) || senses->gravity[body].knowledge == PLACED;
  Vec3 before = gravity_of(state, body);
  kl_sense_gravity(state, atlas, body);
  Soaking soaking = soak_in_place(state, atlas, body);
  if (settling) {
    Vec3 *felt = &bodies->field[body].acceleration;
    *felt = snap3(add_scaled(*felt, sub(gravity_of(state, body), before), bodies->response[body].gravity_factor));
    if (!soaking.immersion.fluid.value == !senses->immersion[body].fluid.value || body_is(bodies, body, BODY_FRESH)) {
      senses->immersion[body] = soaking.immersion;
      senses->dips[body].fluid = soaking.immersion.fluid;
    }
  }
  return is_tossed(state, body, &soaking) ||
         differs(&soaking.immersion, &senses->immersion[body], bodies->mass[body].mass);
}

void kl_sense_now(const State *state, uint32_t body, Gravity *gravity, Immersion *immersion) {
  *gravity = gravity_at(state, NULL, body, state->bodies.center[body], 0);
  *immersion = soak_in_place(state, NULL, body).immersion;
}

Vec3 kl_center_of_lift(const State *state, uint32_t body) {
  Soaking soaking = soak_in_place(state, NULL, body);
  Vec3 arm = scale(soaking.lift.moment, inverse_above(soaking.immersion.displaced, 1e-30f));
  return add(state->bodies.extent[body].center_of_mass, unrotate(state->bodies.attitude[body].rotation, arm));
}
