// The volume of a shape that lies under a surface, and its centroid.
#include "geometry/submerged.h"

Portion kl_whole_portion(const Geometry *shape) {
  Vec3 half = shape->half, s = shape->scale;
  float radius = round_radius(*shape);
  if (shape->kind == KEEL_BOX) return (Portion){8 * half.x * half.y * half.z, zero3()};
  if (!shape->asset) return (Portion){(float)PI * radius * radius * (2 * half.y + 4 * shape->radius / 3), zero3()};
  float volume = shape->asset->lump.mass * asset_growth(shape->asset, s);
  return (Portion){volume, scale(multiply(shape->asset->lump.center, s), volume)};
}

INLINE Four four_only(FourMask mask, Four value) { return (Four)(mask & (FourMask)value); }

// Where the surface cuts a triangle, one corner is alone on its side, at the tip of a smaller triangle. If that corner
// is wet the tip is all that counts. If it is dry the whole triangle counts, less the tip, whose depths are negative.
// Either way the moment is a weighted sum of the corners, and a little more along `up`.
INLINE void add_columns(Columns *columns, const FourTriangles *triangles, const Four depth[3]) {
  const Four(*corner)[3] = triangles->corner;
  Four first[3], second[3], normal[3];
  UNROLLED
  for (int axis = 0; axis < 3; axis++)
    first[axis] = corner[1][axis] - corner[0][axis], second[axis] = corner[2][axis] - corner[0][axis];
  UNROLLED
  for (int axis = 0; axis < 3; axis++)
    normal[axis] = second[(axis + 1) % 3] * first[(axis + 2) % 3] - second[(axis + 2) % 3] * first[(axis + 1) % 3];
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

Portion kl_columns_portion(const Columns *columns) {
  const Four *moment = columns->moment;
  return (Portion){four_sum(columns->volume) * (1.0f / 24),
                   scale(vec3(four_sum(moment[0]), four_sum(moment[1]), four_sum(moment[2])), 1.0f / 24)};
}

typedef struct Pond {
  Columns columns;
  float level;
} Pond;

static void add_level_columns(void *context, const FourTriangles *triangles) {
  Pond *pond = context;
  Four depth[3];
  UNROLLED
  for (int i = 0; i < 3; i++) depth[i] = pond->level - four_dot(triangles->corner[i], pond->columns.up);
  add_columns(&pond->columns, triangles, depth);
}

static Portion ball_below(float radius, Vec3 up, float level) {
  float draft = clamp(level + radius, 0, 2 * radius), waterline = draft * (2 * radius - draft); // its radius, squared
  return (Portion){(float)PI * draft * draft * (radius - draft / 3),
                   scale(up, (float)(-PI / 4) * waterline * waterline)};
}

// A capsule or a cylinder is a stack of discs along Y, in up to three pieces. In each the square of the radius is
// radius^2 - bend (y - middle)^2.
typedef struct Stack {
  float radius, level;
  float steepness, lean; // the parts of `up` along Y and across it
  Four volume, along, across;
} Stack;

typedef struct Piece {
  float low, high, middle, bend;
} Piece;

// For discs that the surface does not cut: all of them if the one in the middle is wet, else none.
static void add_whole_discs(Stack *stack, Piece piece, float low, float high) {
  float center = 0.5f * (low + high), height = high - low, off = center - piece.middle;
  if (stack->steepness * center >= stack->level) return;
  float spread = height * height * (1.0f / 12);
  float volume = (float)PI * height * (stack->radius * stack->radius - piece.bend * (off * off + spread));
  stack->volume += (Four){volume};
  stack->along += (Four){volume * center - (float)(2 * PI) * piece.bend * height * off * spread};
}

// The area of a segment of the unit circle whose height is at most 1, by the binomial series of its chord. The last
// term stands for all the rest.
INLINE Four segment_area(Four height) {
  static const float terms[] = {1.8856181f,     -0.28284271f,   -0.025253814f,  -0.0049104638f, -0.0012555163f,
                                -3.7182598e-4f, -1.2084344e-4f, -4.1889007e-5f, -1.5226104e-5f, -9.4656824e-6f};
  Four square = height * height, even = {0}, odd = {0};
  UNROLLED
  for (int i = COUNT_OF(terms) - 2; i >= 0; i -= 2) even = even * square + terms[i], odd = odd * square + terms[i + 1];
  return (even + odd * height) * height * four_square_root(height);
}

// Gauss's rule of eight points, which is good to a part in 10,000 here.
static void add_cut_discs(Stack *stack, Piece piece, float low, float high) {
  const Four nodes = {0.18343464f, 0.52553241f, 0.79666648f, 0.96028986f};
  const Four weights = {0.36268378f, 0.31370665f, 0.22238103f, 0.10122854f};
  float half = 0.5f * (high - low);
  UNROLLED
  for (int side = -1; side <= 1; side += 2) {
    Four y = (low + half) + nodes * ((float)side * half), off = y - piece.middle;
    Four square = four_maximum(stack->radius * stack->radius - piece.bend * off * off, (Four){0});
    Four radius = four_square_root(square), weight = weights * half * square;
    Four waterline = (stack->level - stack->steepness * y) / (stack->lean * radius + 1e-25f);
    Four height = four_maximum(1.0f - four_maximum(waterline, -waterline), (Four){0}), area = segment_area(height);
    Four volume = weight * four_pick(waterline > 0, (float)PI - area, area), chord = height * (2.0f - height);
    stack->volume += volume;
    stack->along += volume * y;
    stack->across -= (2.0f / 3) * weight * radius * chord * four_square_root(chord);
  }
}

// The surface cuts the discs that are within `reach` of `center`.
static void add_piece(Stack *stack, Piece piece, float center, float reach) {
  float low = clamp(center - reach, piece.low, piece.high), high = clamp(center + reach, piece.low, piece.high);
  add_whole_discs(stack, piece, piece.low, low);
  add_whole_discs(stack, piece, high, piece.high);
  if (high > low) add_cut_discs(stack, piece, low, high);
}

static void add_cap(Stack *stack, float middle, float pole) {
  float radius = stack->radius, level = clamp(stack->level - stack->steepness * middle, -radius, radius);
  add_piece(stack, (Piece){minimum(middle, pole), maximum(middle, pole), middle, 1}, middle + level * stack->steepness,
            stack->lean * square_root((radius - level) * (radius + level)));
}

static Portion stack_below(const Geometry *shape, Vec3 up, float level) {
  float half = shape->half.y, radius = round_radius(*shape), lean = square_root(up.x * up.x + up.z * up.z);
  Stack stack = {.radius = radius, .level = level, .steepness = absolute(up.y), .lean = lean};
  float run = 1 / maximum(stack.steepness, 1e-20f);
  float low = clamp((level - lean * radius) * run, -half, half),
        high = clamp((level + lean * radius) * run, -half, half);
  add_piece(&stack, (Piece){-half, half, 0, 0}, 0.5f * (low + high), 0.5f * (high - low));
  if (shape->kind == KEEL_CAPSULE) {
    add_cap(&stack, -half, -half - radius);
    add_cap(&stack, half, half + radius);
  }
  float across = four_sum(stack.across) * inverse_above(lean, 1e-18f), along = four_sum(stack.along);
  return (Portion){four_sum(stack.volume), vec3(up.x * across, up.y < 0 ? -along : along, up.z * across)};
}

Portion kl_skin_below(const Geometry *shape, Vec3 up, float level) {
  Pond pond = {{.up = up}, level};
  kl_visit_skin(shape, add_level_columns, &pond);
  return kl_columns_portion(&pond.columns);
}

Portion kl_portion_below(const Geometry *shape, Vec3 up, float level) {
  if (shape->kind == KEEL_SPHERE) return ball_below(shape->radius, up, level);
  if (shape->kind == KEEL_CAPSULE || shape->kind == KEEL_CYLINDER) return stack_below(shape, up, level);
  return kl_skin_below(shape, up, level);
}
