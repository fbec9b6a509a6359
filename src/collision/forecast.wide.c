// How far each awake body may move in this step, and whether its proxy has room for that.
#include "collision/kernels.h"

#include "collision/margin.h"
#include "lanes/gather.h"

void WIDE(kl_forecast)(State *state, Span words) {
  Bodies *bodies = &state->bodies;
  float time = step_time(state);
  Rows rows;
  for (BitCursor cursor = bit_cursor(bodies->awake, words); rows_from_bits(&rows, &cursor);) {
    Vec3 velocity = gather_narrowed(bodies->velocity, &rows), spin = xyz(GATHER(bodies->attitude, spin, &rows));
    uint32_t pushed = 0;
    EACH_LANE (lane) pushed |= bodies->pending[rows.at[lane]].any;
    if (pushed) {
      velocity = add(velocity, add(xyz(GATHER(bodies->pending, sudden_velocity, &rows)),
                                   xyz(GATHER(bodies->pending, spread_velocity, &rows))));
      spin = add(spin, add(xyz(GATHER(bodies->pending, sudden_spin, &rows)),
                           xyz(GATHER(bodies->pending, spread_spin, &rows))));
    }
    Real reach = GATHER(bodies->extent, center_of_mass, &rows).w, angle = minimum(length(spin) * time, splat(2));
    Vec3 travel = scale(velocity, splat(time));
    SCATTER(bodies->forecast, travel, &rows, snap4(quat(travel, angle * reach)));

    EACH_LANE (lane) body_forget_earlier(bodies, rows.at[lane]);

    Quat room = GATHER(bodies->proxy, sweep, &rows);
    Real turned = chord(GATHER(bodies->attitude, rotation, &rows), GATHER(bodies->proxy, rotation, &rows));
    Vec3 strayed = gather_between(bodies->anchor, &rows, bodies->center, &rows);
    Real beyond = maximum(beyond_sweep(strayed, xyz(room)), beyond_sweep(add(strayed, travel), xyz(room)));
    Mask out = beyond + minimum(turned + angle, splat(2)) * reach > room.w;
    // A body that has been stopped gives its room back, and with it the pairs that it no longer needs.
    Real radius = GATHER(bodies->extent, core_upper, &rows).w,
         needed = 2 * MOST_STEPS_AHEAD * (length(travel) + angle * reach);
    out |= length(xyz(room)) + room.w > needed + 0.5f * radius;
    for (uint32_t lanes = lane_bits(out); lanes; lanes &= lanes - 1)
      bit_set(bodies->unplaced, rows.at[__builtin_ctz(lanes)]);
  }
}
