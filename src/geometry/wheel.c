// A wheel against one shape of any kind, in that shape's axes.
#include "geometry/wheel.h"

#include "geometry/probe.h"
#include "geometry/triangle.h"

static const float LEAST_RISE = 1e-3f;  // in radii
static const float GENTLE_FOLD = 0.98f; // a cosine

static bool comes_before(const Graze *a, const Graze *b) {
  return a->gap != b->gap ? a->gap < b->gap : a->shape < b->shape;
}

void kl_insert_graze(Grazes *grazes, Graze graze) {
  uint32_t at = grazes->count;
  if (at < MOST_GRAZES) grazes->count++;
  for (; at > 0 && comes_before(&graze, &grazes->at[at - 1]); at--)
    if (at < MOST_GRAZES) grazes->at[at] = grazes->at[at - 1];
  if (at < MOST_GRAZES) grazes->at[at] = graze;
}

static bool hides(const Graze *deeper, const Graze *other, float radius) {
  return dot(deeper->normal, sub(other->point, deeper->point)) <= LEAST_RISE * radius;
}

void kl_admit_graze(Grazes *grazes, Graze graze, float radius) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < grazes->count; i++) {
    const Graze *other = &grazes->at[i];
    bool deeper = !comes_before(&graze, other);
    if (deeper && hides(other, &graze, radius)) return;
    if (deeper || !hides(&graze, other, radius)) grazes->at[kept++] = *other;
  }
  grazes->count = kept;
  kl_insert_graze(grazes, graze);
}

static bool meets_tread(const Roller *roller, Vec3 normal) {
  return absolute(dot(normal, roller->axle)) * roller->radius <= roller->half_width;
}

// Beyond its tread, a wheel is the cylinder between its shoulders. `ground` is placed about the wheel's centre.
static Graze graze_side(const Convex *ground, const Roller *roller, Vec3 guess) {
  Axes around = axes_around(roller->axle);
  float radius = shoulder_radius(roller->radius, roller->half_width);
  Convex wheel = {.geometry = {.kind = KEEL_CYLINDER, .half = {radius, roller->half_width, radius}},
                  .axes = {around.y, around.z, around.x}};
  Gap gap = kl_convex_gap(ground, &wheel, guess, roller->margin);
  return (Graze){.normal = gap.normal, .gap = gap.distance, .point = add_scaled(gap.point, gap.normal, -gap.distance)};
}

static Graze graze_tread(const Roller *roller, Vec3 normal, float distance) {
  return (Graze){.normal = normal, .gap = distance - roller->radius, .point = scale(normal, -distance)};
}

// A wheel that is fast enough ends the step with its centre in the ground or beyond it, where the nearest way out
// means nothing. It is then held by the plane that the centre went through.
static bool may_pierce(const Roller *roller) {
  return 4 * dot(roller->travel, roller->travel) > roller->radius * roller->radius;
}

static bool pierces(const Geometry *shape, const Roller *roller, Graze *graze) {
  float way = length(roller->travel);
  Vec3 direction = scale(roller->travel, 1 / way);
  Meeting touch;
  if (!kl_ray_touch(shape, sub(pos_narrow(roller->center), roller->travel), direction, way, &touch)) return false;
  Vec3 normal = unit_or_zero(touch.normal);
  *graze = graze_tread(roller, normal, (way - touch.distance) * dot(normal, direction));
  return true;
}

static bool graze_convex(const Geometry *shape, const Roller *roller, Graze *graze) {
  if (may_pierce(roller) && pierces(shape, roller, graze)) return true;
  Convex ball = {.geometry = {.kind = KEEL_SPHERE, .radius = roller->radius},
                 .position = pos_narrow(roller->center),
                 .axes = UNTURNED};
  Meeting touch;
  if (!kl_near_touch(shape, &ball, roller->margin, &touch)) return false;
  float distance = touch.distance + roller->radius;
  // On a planet, a float could not tell the height to a tyre's deflection.
  if (shape->kind == KEEL_SPHERE) distance = (float)(pos_length(roller->center) - shape->radius);
  *graze = meets_tread(roller, touch.normal)
               ? graze_tread(roller, touch.normal, distance)
               : graze_side(&(Convex){*shape, negate(ball.position), UNTURNED, NULL}, roller, touch.normal);
  return graze->gap <= roller->margin;
}

typedef struct Survey {
  const Roller *roller;
  Vec3 center, scale;
  Grazes *grazes;
} Survey;

// Whether a triangle that the ball meets beside the tread is only more of the floor, which its neighbour stands for.
static bool is_more_floor(const Roller *roller, const Triangle *triangle, const Vec3 corners[3], Vec3 normal) {
  for (uint32_t passed = edges_passed(corners, normal, zero3()); passed; passed &= passed - 1)
    if (triangle->edge_cosine[__builtin_ctz(passed)] < GENTLE_FOLD) return false;
  return meets_tread(roller, normal);
}

static bool graze_triangle(const Roller *roller, const Triangle *triangle, const Vec3 corners[3], Graze *graze) {
  Vec3 normal = triangle_normal(corners);
  float height = -dot(normal, corners[0]), reach = roller->radius + roller->margin;
  if (height > reach) return false;
  if (height <= 0) {
    float fall = -dot(normal, roller->travel);
    *graze = graze_tread(roller, normal, height);
    return fall > -height && !edges_passed(corners, normal, scale(roller->travel, height / fall));
  }
  Vec3 offset = offset_from_triangle(corners, normal, zero3());
  if (dot(offset, offset) > reach * reach) return false;
  float distance = length(offset);
  *graze = graze_tread(roller, distance > 1e-12f ? scale(offset, 1 / distance) : normal, distance);
  if (meets_tread(roller, graze->normal)) return true;
  if (is_more_floor(roller, triangle, corners, normal)) return false;
  Convex ground = convex_triangle(corners);
  *graze = graze_side(&ground, roller, graze->normal);
  return graze->gap <= roller->margin;
}

static void visit_triangle(void *context, const Triangle *triangle) {
  const Survey *survey = context;
  Vec3 corners[3];
  UNROLLED
  for (int i = 0; i < 3; i++) corners[i] = sub(multiply(triangle->vertex[i], survey->scale), survey->center);
  Graze graze;
  if (!graze_triangle(survey->roller, triangle, corners, &graze)) return;
  graze.material = triangle->material;
  kl_admit_graze(survey->grazes, graze, survey->roller->radius);
}

// Half the size of the bounds of the wheel and its margin.
static Vec3 roller_extents(const Roller *roller) {
  Vec3 along = absolute3(roller->axle), flat = maximum3(sub(uniform(1), multiply(along, along)), zero3());
  Vec3 across = vec3(square_root(flat.x), square_root(flat.y), square_root(flat.z));
  Vec3 half = add_scaled(scale(across, roller->radius), along, roller->half_width);
  return add(minimum3(half, uniform(roller->radius)), uniform(roller->margin));
}

void kl_graze_shape(const Geometry *shape, const Roller *roller, Grazes *grazes) {
  grazes->count = 0;
  if (kind_is_convex(shape->kind)) {
    grazes->count = graze_convex(shape, roller, &grazes->at[0]);
    return;
  }
  Survey survey = {roller, pos_narrow(roller->center), shape->scale, grazes};
  Vec3 start = sub(survey.center, roller->travel);
  Bounds bounds = bounds_union(bounds_around(survey.center, roller_extents(roller)), (Bounds){start, start});
  kl_visit_triangles(shape->asset, bounds_unscaled(bounds, shape->scale), visit_triangle, &survey);
}
