// Answering a large batch place by place, so that the nodes and shapes which one query reads are in cache for the next.
//
// The queries in each cell of a grid form a list. A query's link waits in the room for its own result, so
// the order takes no memory.
#include "world/answer.h"

#include <string.h>

enum { CELL_BITS = 12, FEWEST_TO_ORDER = 2048, SAMPLES = 256, SCOUTS = 32 };

static const uint32_t END = UINT32_MAX;

static const size_t INPUT_SIZES[] = {[ASK_RAY] = sizeof(KeelRay),
                                     [ASK_CAST] = sizeof(KeelCast),
                                     [ASK_OVERLAP] = sizeof(KeelProbe),
                                     [ASK_CLOSEST] = sizeof(KeelPos)};

_Static_assert(offsetof(KeelRay, origin) + offsetof(KeelCast, probe) + offsetof(KeelProbe, position) == 0,
               "every input opens with its position");

static const KeelPos *start_of(const Queries *queries, uint32_t index) {
  return (const void *)((const char *)queries->inputs + index * INPUT_SIZES[queries->question]);
}

static KeelPos place_of(const Queries *queries, uint32_t index, float share) {
  const KeelPos *start = start_of(queries, index);
  Vec3 travel = queries->question == ASK_RAY    ? ((const KeelRay *)start)->travel
                : queries->question == ASK_CAST ? ((const KeelCast *)start)->travel
                                                : zero3();
  return pos_add(*start, pos_from(scale(travel, share)));
}

static void *link_of(const Queries *queries, uint32_t index) {
  return queries->counts ? (void *)&queries->counts[index] : (void *)&queries->hits[index];
}

typedef struct Grid {
  KeelPos base;
  Vec3 lower, density; // cells to the metre
  uint32_t bits[3];
  uint8_t halved[CELL_BITS]; // the axis of each halving
} Grid;

// Over a sample of the queries, with cells as near to cubes as halving allows.
static Grid grid_over(const Queries *queries, Span span, float share) {
  Grid grid = {.base = place_of(queries, span.begin, share)};
  Bounds bounds = {0};
  for (uint32_t i = span.begin; i < span.end; i += span_length(span) / SAMPLES)
    bounds = bounds_union(bounds, bounds_around(pos_between(grid.base, place_of(queries, i, share)), uniform(1e-3f)));
  Vec3 size = sub(bounds.upper, bounds.lower);
  float cell[] = {size.x, size.y, size.z};
  for (int bit = 0; bit < CELL_BITS; bit++) {
    int axis = cell[1] > cell[0];
    axis = cell[2] > cell[axis] ? 2 : axis;
    cell[axis] /= 2;
    grid.bits[axis]++;
    grid.halved[bit] = (uint8_t)axis;
  }
  grid.lower = bounds.lower;
  grid.density = vec3(1 / cell[0], 1 / cell[1], 1 / cell[2]);
  return grid;
}

static uint32_t cell_of(const Grid *grid, KeelPos position) {
  Vec3 place = multiply(sub(pos_between(grid->base, position), grid->lower), grid->density);
  uint32_t cell = 0;
  UNROLLED
  for (int axis = 0; axis < 3; axis++)
    cell = cell << grid->bits[axis] | (uint32_t)clamp(component(place, axis), 0, (float)((1 << grid->bits[axis]) - 1));
  return cell;
}

// The cell that comes so far along a tour which finishes each half of the grid, and each half of that, before the next.
static uint32_t cell_on_tour(const Grid *grid, uint32_t stop) {
  uint32_t place[3] = {0};
  for (int bit = 0; bit < CELL_BITS; bit++)
    place[grid->halved[bit]] = 2 * place[grid->halved[bit]] + (stop >> (CELL_BITS - 1 - bit) & 1);
  return (place[0] << grid->bits[1] | place[1]) << grid->bits[2] | place[2];
}

INLINE void prefetch_record(const void *record, size_t size) {
  const char *first = record;
  __builtin_prefetch(first), __builtin_prefetch(first + size / 2), __builtin_prefetch(first + size - 1);
}

INLINE void prefetch_query(const Queries *queries, uint32_t index) {
  prefetch_record(start_of(queries, index), INPUT_SIZES[queries->question]);
  if (queries->counts) __builtin_prefetch(&queries->counts[index]);
  if (!queries->counts || queries->capacity)
    prefetch_record(&queries->hits[index * (queries->counts ? queries->capacity : 1)], sizeof(KeelHit));
}

// A path does its work about halfway to where it ends. This answers a few, to learn what share of their travel that is.
static float scout(const Queries *queries, Span span) {
  float sum = 0;
  for (uint32_t i = span.begin; i < span.end; i++) {
    kl_answer_query(queries, i);
    sum += !queries->counts && queries->hits[i].shape.value ? queries->hits[i].fraction : 1;
  }
  return 0.5f * sum / (float)span_length(span);
}

static void answer_by_place(const Queries *queries, Span span) {
  float share = scout(queries, (Span){span.begin, span.begin + SCOUTS});
  span.begin += SCOUTS;
  uint32_t first[1 << CELL_BITS];
  memset(first, 0xff, sizeof first);
  Grid grid = grid_over(queries, span, share);
  for (uint32_t i = span.end; i-- > span.begin;) {
    uint32_t cell = cell_of(&grid, place_of(queries, i, share));
    memcpy(link_of(queries, i), &first[cell], sizeof *first);
    first[cell] = i;
  }
  uint32_t stop = 0, next = END, index = END;
  do {
    if (index != END) memcpy(&next, link_of(queries, index), sizeof next);
    while (next == END && stop < COUNT_OF(first)) next = first[cell_on_tour(&grid, stop++)];
    if (next != END) prefetch_query(queries, next);
    if (index != END) kl_answer_query(queries, index);
    index = next;
  } while (index != END);
}

// A yes or no has no room for a link.
void kl_answer_queries(const Queries *queries, Span span) {
  if (span_length(span) >= FEWEST_TO_ORDER && !queries->blocked)
    answer_by_place(queries, span);
  else
    for (uint32_t i = span.begin; i < span.end; i++) kl_answer_query(queries, i);
}
