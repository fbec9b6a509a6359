// Dividing a large group among the threads that will share it, by runs along a Z-order curve through its bounds.
#include "islands/plan.h"

#include "geometry/measure.h"

enum { SIDE = 16, CELLS = SIDE * SIDE * SIDE, SAMPLED = 16 };

static const float MIDDLE = (float)SIDE / 2;

static uint32_t spread(float place) {
  static const uint16_t thirds[SIDE] = {00,    01,    010,   011,   0100,  0101,  0110,  0111,
                                        01000, 01001, 01010, 01011, 01100, 01101, 01110, 01111};
  return thirds[(int)clamp(place, 0, SIDE - 1)];
}

void kl_divide_group(Plan *plan, const State *state, const Group *group) {
  const uint32_t *bodies = plan->bodies.items + group->bodies.begin, *node_of = state->bodies.scratch;
  const KeelPos *centers = state->bodies.center, origin = centers[bodies[0]];
  uint32_t count = span_length(group->bodies), parts = span_length(group->parts), *part_of = plan->part_of.items;
  Bounds bounds = {0};
  for (uint32_t i = 0; i < count; i += SAMPLED) {
    Vec3 place = pos_between(origin, centers[bodies[i]]);
    bounds = bounds_union(bounds, (Bounds){place, place});
  }
  Vec3 middle = bounds_center(bounds);
  float density = MIDDLE / (largest(bounds_half(bounds)) + 1e-6f);

  uint32_t cells[CELLS] = {0}, next[KEEL_MAX_THREADS] = {0};
  for (uint32_t i = 0; i < count; i++) {
    Vec3 place = add_scaled(uniform(MIDDLE), sub(pos_between(origin, centers[bodies[i]]), middle), density);
    cells[part_of[node_of[bodies[i]]] = spread(place.x) << 2 | spread(place.z) << 1 | spread(place.y)]++;
  }
  for (uint32_t cell = 0, part = 0, before = 0; cell < CELLS; cell++) {
    while (part + 1 < parts && (uint64_t)before * parts >= (uint64_t)count * (part + 1)) next[++part] = before;
    before += cells[cell];
    cells[cell] = part;
  }
  for (uint32_t i = 0; i < count; i++) {
    uint32_t node = node_of[bodies[i]], part = cells[part_of[node]], seat = next[part]++;
    part_of[node] = group->parts.begin + part;
    plan->seat_of.items[node] = FIRST_SEAT + seat;
    plan->seated.items[group->bodies.begin + seat] = bodies[i];
  }
}
