// The accelerations that a space gives its dynamic bodies: gravity and frame inertia.
#include "fields/fields.h"

#include "lanes/gather.h"

typedef struct Felt {
  Vec3 gravity;
  Vec3 inertia; // scaled and limited, but not yet smoothed
  Real blend, dead_band;
} Felt;

// The one place that says what is felt at a point of a space.
INLINE Felt feel(const State *state, const Rows *rows) {
  const Bodies *bodies = &state->bodies;
  const Ambience *ambience = state->spaces.ambience;
  Rows spaces = ROWS_OF(lane, bodies->links[rows->at[lane]].space);
  Quat settings = GATHER(bodies->inertia_settings, scale, rows), spin_rate = GATHER(ambience, spin_rate, &spaces);
  settings = choose4(spin_rate.w > 0.0f, (Quat){splat(1), splat(1e30f), splat(1), splat(0)}, settings); // if physical
  Real strength = settings.x, limit = settings.y;
  Vec3 gravity = xyz(GATHER(ambience, gravity, &spaces));
  if (senses_are_used(&state->senses))
    gravity = choose3(GATHER(state->senses.gravity, local, rows).w > 0.0f,
                      xyz(GATHER(state->senses.gravity, acting, rows)), gravity);
  Felt felt = {scale(gravity, GATHER(bodies->response, gyration, rows).w), zero3(), 2.0f / (settings.z + 1.0f),
               settings.w};
  if (!any(strength > 0.0f)) return felt;

  Vec3 carried = carried_acceleration(xyz(GATHER(ambience, spin, &spaces)), xyz(spin_rate),
                                      gather_narrowed(bodies->center, rows), gather_narrowed(bodies->velocity, rows));
  Vec3 inertia = scale(add(xyz(GATHER(ambience, acceleration, &spaces)), carried), -strength);
  Real size = length(inertia);
  felt.inertia = scale(inertia, choose(size > limit, limit / size, splat(1)));
  return felt;
}

// 1 where an inertial acceleration is enough to be applied, else 0.
INLINE Real passes_dead_band(const Felt *felt, Vec3 inertia) {
  Real size = length(inertia);
  return only((size >= felt->dead_band) & (size > 0.0f), splat(1));
}

void WIDE(kl_apply_fields)(State *state, const uint32_t *bodies, uint32_t count) {
  Field *fields = state->bodies.field;
  for (uint32_t done = 0; done < count; done += LANES) {
    Rows rows;
    rows_from_list(&rows, bodies + done, count - done);
    Felt felt = feel(state, &rows);
    Vec3 smoothed = xyz(GATHER(fields, smoothed, &rows));
    smoothed = snap3(add_scaled(smoothed, sub(felt.inertia, smoothed), felt.blend));
    Real applied = passes_dead_band(&felt, smoothed);
    SCATTER(fields, smoothed, &rows, quat(smoothed, applied));
    SCATTER(fields, acceleration, &rows,
            snap4(quat(add_scaled(felt.gravity, smoothed, applied), length(sub(felt.inertia, smoothed)))));
  }
}

uint32_t WIDE(kl_find_disturbed)(const State *state, const uint32_t *bodies, uint32_t count) {
  Rows rows;
  rows_from_list(&rows, bodies, count);
  Felt felt = feel(state, &rows);
  Vec3 now = add_scaled(felt.gravity, felt.inertia, passes_dead_band(&felt, felt.inertia));
  Vec3 change = sub(now, xyz(GATHER(state->bodies.field, acceleration, &rows)));
  return lane_bits(length(change) >= WAKING_CHANGE) & ((1u << count) - 1);
}
