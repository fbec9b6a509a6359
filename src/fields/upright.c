// Standing a body upright against gravity.
#include "fields/upright.h"

#include "geometry/ray.h"

static const float IMMOVABLE = 1e6f; // times a body's own inertia

// Zero where there is no gravity. A body that gravity does not move still knows which way is down, and in a physical
// frame nothing tells gravity from inertia.
static Vec3 wanted_up(const State *state, uint32_t body, const Influencer *influencer) {
  const Field *field = &state->bodies.field[body];
  float factor = state->bodies.settings[body].gravity_factor * influencer->gravity_factor;
  Vec3 down = scale(state->senses.gravity[body].local, factor != 0 ? factor : 1);
  if (space_is_physical(state, state->bodies.links[body].space))
    down = add_scaled(down, field->smoothed, field->applied);
  return unit_or_zero(snap3(negate(down)));
}

// Nothing must tip it within the step, so it keeps only the principal axis that is nearest its own Y.
static void stiffen(State *state, uint32_t body, Vec3 up) {
  Pending *pending = &state->bodies.pending[body];
  pending->sudden_spin = snap3(scale(up, dot(pending->sudden_spin, up)));
  pending->spread_spin = snap3(scale(up, dot(pending->spread_spin, up)));
  Vec3 along = absolute3(unrotate(state->bodies.response[body].axes, vec3(0, 1, 0)));
  int free = along.y >= largest(along) ? 1 : along.x >= along.z ? 0 : 2;
  Vec3 *moments = &state->senses.burden[body].moments;
  *moments = add(*moments, vec3(free == 0 ? 0 : IMMOVABLE, free == 1 ? 0 : IMMOVABLE, free == 2 ? 0 : IMMOVABLE));
}

void kl_urge_upright(State *state, uint32_t body, const Influencer *influencer, Quat rotation) {
  Vec3 wanted = wanted_up(state, body, influencer);
  if (is_zero(wanted)) return;
  if (influencer->flags & INFLUENCER_FORCES_UPRIGHT) {
    stiffen(state, body, wanted);
    return;
  }
  Axes axes = axes_of(rotation);
  float speed = influencer->upright_speed, ahead = influencer->upright_stability / maximum(speed, 0.1f);
  Vec3 predicted = rotate(kl_rotation_by(scale(state->bodies.attitude[body].spin, ahead)), axes.y);
  Vec3 urge = cross(predicted, wanted), only = from_axes(axes, influencer->upright_axis);
  if (dot(urge, urge) < 1e-10f && dot(predicted, wanted) < 0) urge = is_zero(only) ? axes.x : only;
  if (!is_zero(only)) urge = scale(only, dot(urge, only));
  Pending *pending = &state->bodies.pending[body];
  // A spring that would overshoot within a step could only grow, so it is weakened until it does not.
  float time = step_time(state), stiffness = speed * speed * time;
  pending->spread_spin = add_scaled(pending->spread_spin, urge, stiffness / maximum(stiffness * (time + ahead), 1));
  pending->any = true;
}

// The turn about `axis` from one unit vector to another, both square to it.
static Quat turn_between(Vec3 from, Vec3 to, Vec3 axis) {
  float sine = dot(cross(from, to), axis), cosine = dot(from, to);
  return normalize(cosine >= 0 ? quat(scale(axis, sine), 1 + cosine) : quat(scale(axis, 1 - cosine), sine));
}

// It levels its bow, and then rolls about that. A bow that points straight up or down has no heading, and pitches.
void kl_force_upright(State *state, uint32_t body, const Influencer *influencer) {
  Vec3 up = wanted_up(state, body, influencer);
  if (is_zero(up)) return;
  Attitude *attitude = &state->bodies.attitude[body];
  attitude->spin = snap3(scale(up, dot(attitude->spin, up)));
  Axes axes = axes_of(attitude->rotation);
  float tilt = length(sub(axes.y, up));
  if (tilt < 1e-6f) return;
  if (tilt > 1e-4f) attitude->rest_time = 0;
  Vec3 side = cross(up, axes.z);
  side = unit_or_zero(dot(side, side) > 1e-6f ? side : add_scaled(axes.x, up, -dot(axes.x, up)));
  Vec3 forward = cross(side, up);
  Quat levelled = compose(turn_between(axes.z, forward, side), attitude->rotation);
  Quat rolled = compose(turn_between(rotate(levelled, vec3(0, 1, 0)), up, forward), levelled);
  attitude->rotation = snap4(normalize(rolled));
}
