// The passes over pivots: ball joints with no limit or motor, which are one block of three rows.
#include "solver/joint.h"

// Adds the velocity that a unit impulse along each axis gives the mount.
INLINE Symmetric add_yield(Symmetric sum, const End *end, Vec3 r) {
  Symmetric m = end->inverse_inertia;
  Vec3 x = vec3(m.xy * r.z - m.xz * r.y, m.yy * r.z - m.yz * r.y, m.yz * r.z - m.zz * r.y);
  Vec3 y = vec3(m.xz * r.x - m.xx * r.z, m.yz * r.x - m.xy * r.z, m.zz * r.x - m.xz * r.z);
  Real zx = m.xx * r.y - m.xy * r.x, zy = m.xy * r.y - m.yy * r.x;
  Vec3 from_x = cross(x, r);
  return symmetric_add(sum, (Symmetric){end->inverse_mass.x + from_x.x, end->inverse_mass.y + (y.z * r.x - y.x * r.z),
                                        end->inverse_mass.z + (zx * r.y - zy * r.x), from_x.y, from_x.z,
                                        y.x * r.y - y.y * r.x});
}

// By an LDL factorisation, which leaves out a direction that the bodies cannot move in.
INLINE Vec3 impulse_for(Symmetric yield, Real least, Vec3 v) {
  Real trace = yield.xx + yield.yy + yield.zz, slack = ROUNDING * trace;
  least *= trace;
  Real mass_x = inverse_above(yield.xx + slack, least), yx = yield.xy * mass_x, zx = yield.xz * mass_x;
  Real mass_y = inverse_above(yield.yy + slack - yx * yield.xy, least), yz = yield.yz - yx * yield.xz, zy = yz * mass_y;
  Real mass_z = inverse_above(yield.zz + slack - zx * yield.xz - zy * yz, least);
  v.y -= yx * v.x;
  Real z = (v.z - zx * v.x - zy * v.y) * mass_z, y = v.y * mass_y - zy * z;
  return vec3(v.x * mass_x - yx * y - zx * z, y, z);
}

INLINE void pass(const Solve *solve, Ends *ends, Phase phase, uint32_t substep) {
  Moment now = take_moment(solve, ends, phase, substep);
  Vec3 impulse = ends->impulse;
  Symmetric yield = {0};
  if (phase != WARMING) {
    Vec3 velocity = parting_velocity(solve, ends, &now, phase);
    if (phase == PUSHING) velocity = scale(add(velocity, recovery(ends, now.gap)), splat(JOINT_FIRMNESS));
    yield = add_yield(add_yield(yield, &ends->a, now.arm_a), &ends->b, now.arm_b);
    impulse = negate(impulse_for(yield, ends->least, velocity));
  }
  give(solve, ends, &now, phase, impulse, cross(now.arm_a, impulse), cross(now.arm_b, impulse));
  if (phase != FINISHING) return;
  ends->strain = length(now.gap) / ends->size;
  WIDE(kl_store_ends)(solve, ends, yield.xx + yield.yy + yield.zz, zero3(), splat(0));
}

INLINE void pass_over(const Solve *solve, Span bundles, Phase phase, uint32_t substep) {
  const Solve own = *solve; // no store can alias a copy
  for (uint32_t index = bundles.begin; index < bundles.end; index++)
    pass(&own, &own.pivots[index - own.batch->bundle_count].ends, phase, substep);
}

void WIDE(kl_prepare_pivots)(const Solve *solve, Span bundles) {
  Quat rotations[2];
  for (uint32_t index = bundles.begin; index < bundles.end; index++)
    WIDE(kl_prepare_ends)(solve, &solve->pivots[index - solve->batch->bundle_count].ends, index, rotations);
}

void WIDE(kl_warm_start_pivots)(const Solve *solve, Span bundles, uint32_t substep) {
  (void)substep;
  pass_over(solve, bundles, WARMING, 0);
}

void WIDE(kl_push_pivots)(const Solve *solve, Span bundles, uint32_t substep) {
  pass_over(solve, bundles, PUSHING, substep);
}

void WIDE(kl_finish_pivots)(const Solve *solve, Span bundles, uint32_t substep) {
  pass_over(solve, bundles, FINISHING, substep);
}
