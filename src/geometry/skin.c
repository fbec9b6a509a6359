// The surface of any shape as closed sets of triangles.
#include "geometry/skin.h"

#include "geometry/convex.h"

// Gathers triangles into fours.
typedef struct Tray {
  FourTriangles triangles;
  int count;
  Vec3 scale;
  SkinVisitor *visit;
  void *context;
} Tray;

static void serve(Tray *tray) {
  UNROLLED
  for (int i = 0; i < 9; i++) tray->triangles.corner[i / 3][i % 3] *= component(tray->scale, i % 3);
  tray->visit(tray->context, &tray->triangles);
  tray->triangles = (FourTriangles){0};
  tray->count = 0;
}

static void add_triangle(Tray *tray, Vec3 a, Vec3 b, Vec3 c) {
  set_triangle(&tray->triangles, tray->count, a, b, c);
  if (++tray->count == 4) serve(tray);
}

static void add_quad(Tray *tray, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  if (!same3(a, b)) add_triangle(tray, a, b, c);
  if (!same3(c, d)) add_triangle(tray, a, c, d);
}

enum { QUARTER = 6, SIDES = 4 * QUARTER };

static float sine_of_step(int step) {
  static const float sines[QUARTER + 1] = {0, 0.25881905f, 0.5f, 0.70710678f, 0.8660254f, 0.96592583f, 1};
  int within = step % (2 * QUARTER);
  return sines[within > QUARTER ? 2 * QUARTER - within : within] * (step / (2 * QUARTER) % 2 ? -1.0f : 1.0f);
}

typedef struct Ring {
  float radius, y;
} Ring;

static Vec3 on_ring(Ring ring, int side) {
  return vec3(ring.radius * sine_of_step(side), ring.y, ring.radius * sine_of_step(side + QUARTER));
}

static void add_band(Tray *tray, Ring lower, Ring upper) {
  for (int side = 0; side < SIDES; side++)
    add_quad(tray, on_ring(lower, side), on_ring(lower, side + 1), on_ring(upper, side + 1), on_ring(upper, side));
}

static void visit_round(Tray *tray, const Geometry *shape) {
  // These give a polygon the area of its circle, and a stack of frustums the volume of its half ball.
  const float widening = 1.0057412f, heightening = 1.0173324f;
  float radius = widening * round_radius(*shape), half = shape->half.y, cap = heightening * shape->radius;
  int bands = shape->kind == KEEL_CYLINDER ? 1 : QUARTER;
  Ring inner = {radius, half};
  if (half > 0) add_band(tray, (Ring){radius, -half}, inner);
  for (int band = 1; band <= bands; band++) {
    int step = band * QUARTER / bands;
    Ring outer = {radius * sine_of_step(QUARTER - step), half + cap * sine_of_step(step)};
    add_band(tray, inner, outer);
    add_band(tray, (Ring){outer.radius, -outer.y}, (Ring){inner.radius, -inner.y});
    inner = outer;
  }
}

static void add_mesh_triangle(void *tray, const Triangle *triangle) {
  add_triangle(tray, triangle->vertex[0], triangle->vertex[1], triangle->vertex[2]);
}

// Its thickness is such that, once scaled, the plates have the volume that the shell's mass was worked out from.
static void add_plate(void *context, const Triangle *triangle) {
  Tray *tray = context;
  Vec3 s = tray->scale, top[3], bottom[3];
  Vec3 lift = scale(triangle_normal(triangle->vertex), (float)SHELL_THICKNESS / 6 * (1 / s.x + 1 / s.y + 1 / s.z));
  for (int i = 0; i < 3; i++) top[i] = add(triangle->vertex[i], lift), bottom[i] = sub(triangle->vertex[i], lift);
  add_triangle(tray, top[0], top[1], top[2]);
  add_triangle(tray, bottom[2], bottom[1], bottom[0]);
  for (int i = 0; i < 3; i++) add_quad(tray, bottom[i], bottom[(i + 1) % 3], top[(i + 1) % 3], top[i]);
}

void kl_visit_skin(const Geometry *shape, SkinVisitor *visit, void *context) {
  const KeelAsset *asset = shape->asset;
  Tray tray = {.scale = asset ? shape->scale : uniform(1), .visit = visit, .context = context};
  if (shape->kind == KEEL_BOX) {
    for (int axis = 0; axis < 3; axis++) visit(context, box_faces(shape->half, axis, &(FourTriangles){0}));
  } else if (!asset) {
    visit_round(&tray, shape);
  } else if (shape->kind == KEEL_HULL) {
    visit_hull_skin(shape, visit, context);
  } else {
    kl_visit_triangles(asset, bounds_around(zero3(), add(scale(asset->half, 2), uniform(1))),
                       asset->solid ? add_mesh_triangle : add_plate, &tray);
  }
  if (tray.count) serve(&tray);
}
