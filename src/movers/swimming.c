// Characters in fluids.
#include "movers/walker.h"

// It is 0 unless lift acted on the character in its last step.
static const Immersion *immersion_felt(const Walker *walker) {
  const Senses *senses = &walker->state->senses;
  return immersion_of(senses, senses->poise[sense_row(senses, walker->body)].sway == AFLOAT ? walker->body : 0);
}

Vec3 kl_weight_of(const Walker *walker) {
  const Bodies *bodies = &walker->state->bodies;
  Vec3 field = bodies->field[walker->body].acceleration;
  if (!senses_are_used(&walker->state->senses)) return field;
  return scale(field, 1 - immersion_felt(walker)->displaced / bodies->mass[walker->body].mass);
}

bool kl_is_out_of_depth(const Walker *walker) {
  float depth = immersion_felt(walker)->depth;
  return depth > 0 && depth >= walker->def->swim_depth;
}

bool kl_has_head_out(const Walker *walker) { return immersion_felt(walker)->depth < 0.99f; }

Vec3 kl_velocity_through_fluid(const Walker *walker, KeelPos velocity) {
  return pos_between(pos_from(immersion_felt(walker)->flow), velocity);
}

// Drag and lift will do in this step much what they did in the last, so the stroke makes up for that.
Vec3 kl_stroke(const Walker *walker) {
  Vec3 wanted = walker->intent.walk;
  if (is_zero(wanted)) return wanted;
  Vec3 velocity = kl_velocity_through_fluid(walker, walker->state->bodies.velocity[walker->body]);
  Vec3 stroke = sub(sub(wanted, velocity), walker->footing->resistance);
  // Unless it dives, or climbs from below the surface, its height is left to its buoyancy.
  float rise = dot(wanted, walker->up);
  if (absolute(rise) < 0.01f * length(wanted) || (rise > 0 && kl_has_head_out(walker)))
    stroke = level_part(walker, stroke);
  return no_longer_than(stroke, walker->def->swim_acceleration * step_time(walker->state));
}
