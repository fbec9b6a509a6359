// The volume of a shape that lies under a surface, and its centroid.
#include "geometry/submerged.h"

INLINE Four four_only(FourMask mask, Four value) { return (Four)(mask & (FourMask)value); }

// Where the surface cuts a triangle, one corner is alone on its side, at the tip of a smaller triangle. If that corner
// is wet the tip is all that counts. If it is dry the whole triangle counts, less the tip, whose depths are negative.
// Either way the moment is a weighted sum of the corners, and a little more along `up`.
BULKY void add_columns(Columns *columns, const FourTriangles *triangles, const Four depth[3]) {
  const Four(*corner)[3] = triangles->corner;
  Four first[3], second[3], normal[3];
  four_between(corner[0], corner[1], first), four_between(corner[0], corner[2], second);
  four_cross(second, first, normal);
  Four shadow = four_dot(normal, columns->up); // twice the area, as seen from below

  FourMask wet[3] = {depth[0] > 0, depth[1] > 0, depth[2] > 0}, alone[3];
  FourMask mostly_wet = (wet[0] & wet[1]) | (wet[2] & (wet[0] | wet[1]));
  Four apex = {0};
  UNROLLED
  for (int i = 0; i < 3; i++) alone[i] = wet[i] ^ mostly_wet, apex += four_only(alone[i], depth[i]);
  FourMask cut = alone[0] | alone[1] | alone[2];
  Four reach[3], tip = four_pick(mostly_wet, -apex, apex) * shadow, reaches = {0};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    FourMask beyond = cut & ~alone[i];
    Four share = apex / four_pick(beyond, apex - depth[i], four_of(1)); // of the edge from the tip to this corner
    tip *= four_pick(beyond, share, four_of(1));
    reaches += reach[i] = four_only(beyond, share);
  }
  Four whole = four_only(mostly_wet, shadow), depths = depth[0] + depth[1] + depth[2], rise = tip * apex, weight[3];
  UNROLLED
  for (int i = 0; i < 3; i++) {
    Four own = whole * (depth[i] + depths);
    rise += 0.5f * own * depth[i];
    weight[i] = own + tip * (reach[i] + four_only(alone[i], 4.0f - reaches));
  }
  columns->volume += 4.0f * (whole * depths + tip);
  UNROLLED
  for (int axis = 0; axis < 3; axis++)
    columns->moment[axis] += (weight[0] * corner[0][axis] + weight[1] * corner[1][axis]) +
                             (weight[2] * corner[2][axis] + rise * component(columns->up, axis));
}

void kl_add_columns(Columns *columns, const FourTriangles *triangles, const Four depth[3]) {
  add_columns(columns, triangles, depth);
}

INLINE Portion columns_portion(const Columns *columns) {
  const Four *moment = columns->moment;
  return (Portion){four_sum(columns->volume) * (1.0f / 24),
                   scale(vec3(four_sum(moment[0]), four_sum(moment[1]), four_sum(moment[2])), 1.0f / 24)};
}

Portion kl_columns_portion(const Columns *columns) { return columns_portion(columns); }

// The columns need not be square to a flat surface. Its level is scaled to give depths along them.
typedef struct Pond {
  Columns columns;
  Level level;
} Pond;

INLINE void add_level_columns(void *context, const FourTriangles *triangles) {
  Pond *pond = context;
  Four depth[3];
  UNROLLED
  for (int i = 0; i < 3; i++) depth[i] = pond->level.level - four_dot(triangles->corner[i], pond->level.up);
  add_columns(&pond->columns, triangles, depth);
}

INLINE Pond empty_pond(Vec3 along, Level level) { return (Pond){{along, {0}, {{0}, {0}, {0}}}, level}; }

// With columns along its steepest axis, the four faces beside that have none.
static void box_below(const Geometry *shape, const Level *level, Portion *portion) {
  Vec3 steepness = absolute3(level->up);
  int axis = __builtin_ctz(four_bits((Four){steepness.x, steepness.y, steepness.z} >= largest(steepness)) | 4);
  float run = 1 / largest(steepness);
  Pond pond = empty_pond(scale(unit_along(axis), dot(unit_along(axis), level->up) * run),
                         (Level){scale(level->up, run), level->level * run});
  FourTriangles faces;
  add_level_columns(&pond, box_faces(shape->half, axis, &faces));
  *portion = columns_portion(&pond.columns);
}

static void hull_below(const Geometry *shape, const Level *level, Portion *portion) {
  Pond pond = empty_pond(level->up, *level);
  visit_hull_skin(shape, add_level_columns, &pond);
  *portion = columns_portion(&pond.columns);
}

void kl_skin_below(const Geometry *shape, const Level *level, Portion *portion) {
  Pond pond = empty_pond(level->up, *level);
  kl_visit_skin(shape, add_level_columns, &pond);
  *portion = columns_portion(&pond.columns);
}

static void ball_below(const Geometry *shape, const Level *level, Portion *portion) {
  float radius = shape->radius, draft = clamp(level->level + radius, 0, 2 * radius);
  float waterline = draft * (2 * radius - draft); // the square of its radius
  *portion = (Portion){(float)PI * draft * draft * (radius - draft * (1.0f / 3)),
                       scale(level->up, (float)(-PI / 4) * waterline * waterline)};
}

// A capsule or a cylinder is a stack of discs along Y, in up to three pieces. In each the square of the radius is
// radius^2 - bend (y - middle)^2.
typedef struct Stack {
  float radius, level;
  float steepness, lean; // the parts of `up` along Y and across it
  Four volume, along, across;
} Stack;

// For up to four runs of discs that the surface does not cut: all of a run if its middle one is wet, else none.
INLINE void add_whole_discs(Stack *stack, Four low, Four high, Four middle, float bend) {
  Four center = 0.5f * (low + high), off = center - middle;
  Four height = four_only(stack->steepness * center < stack->level, high - low), spread = height * height * (1.0f / 12);
  Four volume = (float)PI * height * (stack->radius * stack->radius - bend * (off * off + spread));
  stack->volume += volume;
  stack->along += volume * center - (float)(2 * PI) * bend * height * off * spread;
}

// The area of a segment of the unit circle whose height is at most 1, by the binomial series of its chord. The last
// term stands for all the rest.
BULKY Four segment_area(Four height) {
  static const float terms[] = {1.8856181f,     -0.28284271f,   -0.025253814f,  -0.0049104638f, -0.0012555163f,
                                -3.7182598e-4f, -1.2084344e-4f, -4.1889007e-5f, -1.5226104e-5f, -9.4656824e-6f};
  Four square = height * height, even = {0}, odd = {0};
  UNROLLED
  for (int i = COUNT_OF(terms) - 2; i >= 0; i -= 2) even = even * square + terms[i], odd = odd * square + terms[i + 1];
  return (even + odd * height) * height * four_square_root(height);
}

// Gauss's rule of eight points, which is good to a part in 10,000 here.
BULKY void add_cut_discs(Stack *stack, float low, float high, float middle, float bend) {
  if (high <= low) return;
  const Four nodes = {0.18343464f, 0.52553241f, 0.79666648f, 0.96028986f};
  const Four weights = {0.36268378f, 0.31370665f, 0.22238103f, 0.10122854f};
  float half = 0.5f * (high - low);
  UNROLLED
  for (int side = -1; side <= 1; side += 2) {
    Four y = (low + half) + nodes * ((float)side * half), off = y - middle;
    Four square = four_maximum(stack->radius * stack->radius - bend * off * off, (Four){0});
    Four radius = four_square_root(square), weight = weights * half * square;
    Four waterline = (stack->level - stack->steepness * y) / (stack->lean * radius + 1e-25f);
    Four height = four_maximum(1.0f - four_maximum(waterline, -waterline), (Four){0}), area = segment_area(height);
    Four volume = weight * four_pick(waterline > 0, (float)PI - area, area), chord = height * (2.0f - height);
    stack->volume += volume;
    stack->along += volume * y;
    stack->across -= (2.0f / 3) * weight * radius * chord * four_square_root(chord);
  }
}

// The surface meets the ball of each cap in a circle, and cuts the discs that this spans. The lanes are the lower and
// the upper end of that, for the lower cap and then the upper.
INLINE void add_caps(Stack *stack, float half) {
  float radius = stack->radius;
  Four middle = {-half, -half, half, half}, low = middle - (Four){radius, radius, 0, 0}, high = low + radius;
  Four level = four_minimum(four_maximum(stack->level - stack->steepness * middle, four_of(-radius)), four_of(radius));
  Four reach = stack->lean * four_square_root((radius - level) * (radius + level));
  Four cut = four_minimum(four_maximum(middle + level * stack->steepness + reach * (Four){-1, 1, -1, 1}, low), high);
  add_whole_discs(stack, __builtin_shufflevector(low, cut, 0, 5, 2, 7), __builtin_shufflevector(cut, high, 0, 5, 2, 7),
                  middle, 1);
  add_cut_discs(stack, cut[0], cut[1], -half, 1);
  add_cut_discs(stack, cut[2], cut[3], half, 1);
}

static void stack_below(const Geometry *shape, const Level *level, Portion *portion) {
  Vec3 up = level->up;
  float half = shape->half.y, radius = round_radius(*shape), lean = square_root(up.x * up.x + up.z * up.z);
  Stack stack = {radius, level->level, absolute(up.y), lean, {0}, {0}, {0}};
  float run = 1 / maximum(stack.steepness, 1e-20f);
  float low = clamp((stack.level - lean * radius) * run, -half, half);
  float high = clamp((stack.level + lean * radius) * run, -half, half);
  add_whole_discs(&stack, (Four){-half, high}, (Four){low, half}, (Four){0}, 0);
  add_cut_discs(&stack, low, high, 0, 0);
  if (shape->kind == KEEL_CAPSULE) add_caps(&stack, half);
  float across = four_sum(stack.across) * inverse_above(lean, 1e-18f), along = four_sum(stack.along);
  *portion = (Portion){four_sum(stack.volume), vec3(up.x * across, choose(up.y < 0, -along, along), up.z * across)};
}

void kl_portion_below(const Geometry *shape, const Level *level, Portion *portion) {
  static void (*const ways[])(const Geometry *, const Level *, Portion *) = {[KEEL_BOX] = box_below,
                                                                             [KEEL_CAPSULE] = stack_below,
                                                                             [KEEL_SPHERE] = ball_below,
                                                                             [KEEL_CYLINDER] = stack_below,
                                                                             [KEEL_HULL] = hull_below,
                                                                             [KEEL_MESH] = kl_skin_below,
                                                                             [KEEL_HEIGHT_FIELD] = kl_skin_below};
  ways[shape->kind](shape, level, portion);
}
