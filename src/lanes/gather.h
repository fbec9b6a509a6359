// Moving records between tables and lanes, four floats of each record at a time, by load and transpose.
#pragma once

#include "base/bits.h"
#include "lanes/lanes.h"
#include "math/position.h"

#include <stddef.h>

// The row that each lane works on. When work runs short, the spare lanes repeat the last row: they then compute and
// store the very same values, so a tail needs no mask and no code of its own.
typedef struct Rows {
  uint32_t at[LANES];
} Rows;

INLINE void rows_pad(Rows *rows, uint32_t count) {
  for (uint32_t lane = count; lane < LANES; lane++) rows->at[lane] = rows->at[count - 1];
}

// Each of these two takes the next rows, and returns how many lanes have one of their own.
INLINE uint32_t rows_from_bits(Rows *rows, BitCursor *cursor) {
  uint32_t count = 0;
  while (count < LANES && (rows->at[count] = bit_next(cursor))) count++;
  if (count) rows_pad(rows, count);
  return count;
}

INLINE uint32_t rows_from_list(Rows *rows, const uint32_t *list, uint32_t remaining) {
  if (remaining >= LANES) {
    memcpy(rows->at, list, sizeof rows->at);
    return LANES;
  }
  EACH_LANE (lane) rows->at[lane] = list[(uint32_t)lane < remaining ? (uint32_t)lane : remaining - 1];
  return remaining;
}

#if LANES > 1
// Shuffles each group of four lanes alike. Indices 4 to 7 are those of b.
#define GROUP_INDEX(group, i) (4 * (group) + (i) % 4 + (i) / 4 * LANES)
#define GROUP_INDICES(g, i, j, k, l) GROUP_INDEX(g, i), GROUP_INDEX(g, j), GROUP_INDEX(g, k), GROUP_INDEX(g, l)
#if LANES == 4
#define ALL_INDICES(...) GROUP_INDICES(0, __VA_ARGS__)
#elif LANES == 8
#define ALL_INDICES(...) GROUP_INDICES(0, __VA_ARGS__), GROUP_INDICES(1, __VA_ARGS__)
#else
#define ALL_INDICES(...)                                                                                               \
  GROUP_INDICES(0, __VA_ARGS__), GROUP_INDICES(1, __VA_ARGS__), GROUP_INDICES(2, __VA_ARGS__),                         \
      GROUP_INDICES(3, __VA_ARGS__)
#endif
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, ALL_INDICES(__VA_ARGS__))

INLINE Quat transpose(Quat q) {
  Real a = SHUFFLE(q.x, q.y, 0, 1, 4, 5), b = SHUFFLE(q.z, q.w, 0, 1, 4, 5);
  Real c = SHUFFLE(q.x, q.y, 2, 3, 6, 7), d = SHUFFLE(q.z, q.w, 2, 3, 6, 7);
  return (Quat){SHUFFLE(a, b, 0, 2, 4, 6), SHUFFLE(a, b, 1, 3, 5, 7), SHUFFLE(c, d, 0, 2, 4, 6),
                SHUFFLE(c, d, 1, 3, 5, 7)};
}

// One vector from the records of lanes `lane`, `lane` + 4 and so on, and back.
INLINE Real join(const Four *fours, int lane) {
#if LANES == 4
  return fours[lane];
#elif LANES == 8
  return _mm256_insertf128_ps(_mm256_castps128_ps256(fours[lane]), fours[lane + 4], 1);
#else
  __m512 half = _mm512_insertf32x4(_mm512_castps128_ps512(fours[lane]), fours[lane + 4], 1);
  return _mm512_insertf32x4(_mm512_insertf32x4(half, fours[lane + 8], 2), fours[lane + 12], 3);
#endif
}

INLINE void part(Real joined, Four *fours, int lane) {
  fours[lane] = __builtin_shufflevector(joined, joined, 0, 1, 2, 3);
#if LANES > 4
  fours[lane + 4] = __builtin_shufflevector(joined, joined, 4, 5, 6, 7);
#endif
#if LANES > 8
  fours[lane + 8] = __builtin_shufflevector(joined, joined, 8, 9, 10, 11);
  fours[lane + 12] = __builtin_shufflevector(joined, joined, 12, 13, 14, 15);
#endif
}
#endif

INLINE Quat lanes_from_fours(const Four fours[LANES]) {
#if LANES == 1
  return (Quat){{fours[0][0]}, {fours[0][1]}, {fours[0][2]}, {fours[0][3]}};
#else
  return transpose((Quat){join(fours, 0), join(fours, 1), join(fours, 2), join(fours, 3)});
#endif
}

INLINE void lanes_to_fours(Quat q, Four fours[LANES]) {
#if LANES == 1
  fours[0] = (Four){q.x[0], q.y[0], q.z[0], q.w[0]};
#else
  q = transpose(q);
  part(q.x, fours, 0), part(q.y, fours, 1), part(q.z, fours, 2), part(q.w, fours, 3);
#endif
}

INLINE Quat gather(const void *first, size_t stride, const Rows *rows) {
  Four fours[LANES];
  EACH_LANE (lane) fours[lane] = four_load((const char *)first + rows->at[lane] * stride);
  return lanes_from_fours(fours);
}

INLINE void scatter(void *first, size_t stride, const Rows *rows, Quat value) {
  Four fours[LANES];
  lanes_to_fours(value, fours);
  EACH_LANE (lane) four_store((char *)first + rows->at[lane] * stride, fours[lane]);
}

// The four floats that begin at a field of each lane's record: a quaternion, or a vector and the float after it.
#define GATHER(column, field, rows)                                                                                    \
  gather((const char *)(column) + offsetof(__typeof__(*(column)), field), sizeof *(column), rows)
#define SCATTER(column, field, rows, value)                                                                            \
  scatter((char *)(column) + offsetof(__typeof__(*(column)), field), sizeof *(column), rows, value)

// The same for records that are each at an address of their own.
#define GATHER_AT(records, field)                                                                                      \
  __extension__({                                                                                                      \
    Four loaded[LANES];                                                                                                \
    EACH_LANE (each)                                                                                                   \
      loaded[each] = four_load((const char *)(records)[each] + offsetof(__typeof__(**(records)), field));              \
    lanes_from_fours(loaded);                                                                                          \
  })
#define SCATTER_AT(records, field, value)                                                                              \
  do {                                                                                                                 \
    Four stored[LANES];                                                                                                \
    lanes_to_fours(value, stored);                                                                                     \
    EACH_LANE (each) four_store((char *)(records)[each] + offsetof(__typeof__(**(records)), field), stored[each]);     \
  } while (0)

INLINE Four narrowed_difference(const KeelPos *from, const KeelPos *to) {
  typedef double Two __attribute__((vector_size(16)));
  typedef double Wider __attribute__((vector_size(32)));
  Two start, end;
  memcpy(&start, from, sizeof start), memcpy(&end, to, sizeof end);
  Two first = end - start, last = {to->z - from->z, 0};
  return __builtin_convertvector((Wider)__builtin_shufflevector(first, last, 0, 1, 2, 3), Four);
}

// From each lane's row of `from` to its row of `to`, subtracted as doubles.
INLINE Vec3 gather_between(const KeelPos *from, const Rows *from_rows, const KeelPos *to, const Rows *to_rows) {
  Four fours[LANES];
  EACH_LANE (lane) fours[lane] = narrowed_difference(&from[from_rows->at[lane]], &to[to_rows->at[lane]]);
  return xyz(lanes_from_fours(fours));
}

// Row 0 of every column is zero.
INLINE Vec3 gather_narrowed(const KeelPos *column, const Rows *rows) {
  return gather_between(column, &(Rows){0}, column, rows);
}

// For a field that is an array of four.
INLINE Quat pack(const Real values[4]) { return snap4((Quat){values[0], values[1], values[2], values[3]}); }
INLINE void unpack(Quat q, Real values[4]) { values[0] = q.x, values[1] = q.y, values[2] = q.z, values[3] = q.w; }

INLINE KeelVec3 lane_of(Vec3 v, uint32_t lane) { return (KeelVec3){v.x[lane], v.y[lane], v.z[lane]}; }

INLINE void set_lane(Vec3 *v, uint32_t lane, KeelVec3 value) {
  v->x[lane] = value.x, v->y[lane] = value.y, v->z[lane] = value.z;
}

INLINE void set_lane4(Quat *q, uint32_t lane, KeelQuat value) {
  q->x[lane] = value.x, q->y[lane] = value.y, q->z[lane] = value.z, q->w[lane] = value.w;
}

// The value of an expression in `lane` for each lane, as Rows.
#define ROWS_OF(lane, expression)                                                                                      \
  __extension__({                                                                                                      \
    Rows looked_up;                                                                                                    \
    EACH_LANE (lane) looked_up.at[lane] = (expression);                                                                \
    looked_up;                                                                                                         \
  })
