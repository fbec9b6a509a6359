// Which way is up for a character.
#include "movers/walker.h"

static const float WEIGHTLESS = 0.2f;    // m/s^2
static const float GRAVITY_RULES = 0.3f; // its share of all that is felt
static const float UPRIGHT = 1e-5f;      // rad

// What it would feel standing still, so that its own walking and jumping do not tilt it. Frame inertia is only a
// feeling of the ship's motion, which a crew stands through.
static Vec3 felt_gravity(const Walker *walker) {
  const State *state = walker->state;
  const Field *field = &state->bodies.field[walker->body];
  Vec3 gravity = add_scaled(field->acceleration, field->smoothed, -field->applied);
  if (!space_is_physical(state, walker->space)) return gravity;
  const Ambience *frame = &state->spaces.ambience[walker->space];
  Vec3 felt = sub(gravity, add(frame->acceleration,
                               carried_acceleration(frame->spin, frame->spin_rate, pos_narrow(walker->ball), zero3())));
  // It stands through the sway of a deck or the pull of a carousel, as it would outside the frame.
  return length(gravity) > GRAVITY_RULES * length(felt) ? gravity : felt;
}

// The up that it should have, which is the one that it has where there is none to feel.
static Vec3 wanted_up(const Walker *walker) {
  if (!is_zero(walker->def->up)) return unit_or_zero(walker->def->up);
  Vec3 gravity = felt_gravity(walker);
  float size = length(gravity);
  return size > WEIGHTLESS ? scale(gravity, -1 / size) : walker->up;
}

Quat kl_righting_turn(const Walker *walker, float angle) {
  Vec3 wanted = wanted_up(walker), axis = cross(walker->up, wanted);
  float cosine = dot(walker->up, wanted), sine = length(axis);
  if (sine < UPRIGHT && cosine > 0) return identity();
  // Upside down, it goes head over heels.
  if (sine < 100 * UPRIGHT && cosine < 0)
    axis = axes_of(walker->state->bodies.attitude[walker->body].rotation).x, cosine = -1;
  Quat whole = normalize(quat(axis, 1 + cosine));
  if (length(kl_rotation_vector(whole)) <= angle) return whole;
  return kl_rotation_by(scale(unit_or_zero(axis), angle));
}
