// How the two bodies of a contact that spans spaces stand to each other.
#include "collision/standing.h"

#include "frames/motion.h"

Standing kl_standing_across(const State *state, uint32_t contact) {
  const Bodies *bodies = &state->bodies;
  int foreign = state->contacts.touch[contact].flipped;
  uint32_t stranger = state->contacts.pair[contact].body[foreign], native = contact_mover(&state->contacts, contact);
  Motion seen = forecast_seen(state, stranger, bodies->links[native].space);
  Vec3 between = pos_between(seen.position, bodies->center[native]);

  // The spaces' own motion counts where the smaller body is. From a turning ship, the middle of the ground flies.
  float radius = bodies->extent[stranger].radius, native_radius = bodies->extent[native].radius,
        time = step_time(state);
  if (native_radius < radius) seen = motion_shift(seen, pos_from(between));
  Vec3 travel = sub(bodies->forecast[native].travel, pos_narrow(pos_scale(seen.velocity, time)));
  Standing standing = {.between = foreign ? negate(between) : between,
                       .travel = foreign ? negate(travel) : travel,
                       .swing = bodies->forecast[stranger].swing + bodies->forecast[native].swing +
                                minimum(length(seen.spin) * time, 2) * minimum(radius, native_radius)};
  standing.rotation[foreign] = snap4(seen.rotation);
  standing.rotation[!foreign] = bodies->attitude[native].rotation;
  return standing;
}
