// Debug drawing.
#include "geometry/asset.h"
#include "world/pen.h"
#include "world/wheels.h"

// For no body, the root space.
static Pen in_space_of(Pen pen, const KeelWorld *world, KeelBody body) {
  return in_space(pen, &world->state, world->state.bodies.links[body_row(world, body)].space);
}

static bool reaches(double a, double b, double low, double high) {
  return (a >= low || b >= low) && (a <= high || b <= high);
}

// Whether the box between two corners overlaps the region.
static bool is_in_region(const KeelDrawDef *def, KeelPos a, KeelPos b) {
  return reaches(a.x, b.x, def->lower.x, def->upper.x) && reaches(a.y, b.y, def->lower.y, def->upper.y) &&
         reaches(a.z, b.z, def->lower.z, def->upper.z);
}

static void draw_root_line(const Pen *pen, KeelPos from, KeelPos to) {
  if (!is_in_region(pen->def, from, to)) return;
  if (*pen->count < pen->capacity) pen->lines[*pen->count] = (KeelLine){from, to, pen->color};
  ++*pen->count;
}

void kl_draw_line(const Pen *pen, Vec3 from, Vec3 to) {
  draw_root_line(pen, to_root(pen, pos_from(from)), to_root(pen, pos_from(to)));
}

void kl_draw_axes(Pen pen) {
  static const KeelColor colors[3] = {KEEL_COLOR_X, KEEL_COLOR_Y, KEEL_COLOR_Z};
  for (int axis = 0; axis < 3; axis++) {
    pen.color = colors[axis];
    kl_draw_line(&pen, zero3(), scale(unit_along(axis), pen.def->marker_size));
  }
}

void kl_draw_box(Pen pen, Vec3 half) {
  for (int corner = 0; corner < 8; corner++) {
    Vec3 from = multiply(half, vec3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
    for (int axis = 0; axis < 3; axis++)
      if (!(corner >> axis & 1)) kl_draw_line(&pen, from, add_scaled(from, multiply(half, unit_along(axis)), 2));
  }
}

// The quarter of a circle from one of its radii to another.
static void draw_arc(const Pen *pen, Vec3 center, Vec3 first, Vec3 last) {
  enum { STEPS = 6 };
  static const float sines[STEPS + 1] = {0, 0.25881905f, 0.5f, 0.70710678f, 0.8660254f, 0.96592583f, 1};
  Vec3 from = add(center, first);
  for (int step = 1; step <= STEPS; step++) {
    Vec3 to = add(center, add_scaled(scale(first, sines[STEPS - step]), last, sines[step]));
    kl_draw_line(pen, from, to);
    from = to;
  }
}

// A cylinder, with half a ball on each end if it is capped.
void kl_draw_round(const Pen *pen, float radius, float half_height, bool capped) {
  Vec3 spoke = vec3(radius, 0, 0), top = vec3(0, half_height, 0), pole = vec3(0, radius, 0);
  for (int quarter = 0; quarter < 4; quarter++) {
    Vec3 next = cross(unit_along(1), spoke);
    draw_arc(pen, top, spoke, next);
    if (half_height > 0) {
      draw_arc(pen, negate(top), spoke, next);
      kl_draw_line(pen, add(spoke, top), sub(spoke, top));
    }
    if (capped) {
      draw_arc(pen, top, spoke, pole);
      draw_arc(pen, negate(top), spoke, negate(pole));
    }
    spoke = next;
  }
}

// Faces that share an edge run it in opposite ways, so this picks one of them to draw it.
static bool runs_forward(Vec3 from, Vec3 to) {
  return from.x != to.x ? from.x < to.x : from.y != to.y ? from.y < to.y : from.z < to.z;
}

static void draw_hull(const Pen *pen, const Hull *hull, Vec3 stretch) {
  for (const Span *face = hull->faces; face < hull->faces + hull->face_count; face++) {
    Vec3 from = zero3();
    for (uint32_t i = face->begin; i <= face->end; i++) {
      uint16_t vertex = hull->corners[i < face->end ? i : face->begin];
      Vec3 to = multiply(stretch, hull_vertex(hull, vertex));
      if (i > face->begin && runs_forward(from, to)) kl_draw_line(pen, from, to);
      from = to;
    }
  }
}

typedef struct MeshPen {
  const Pen *pen;
  Vec3 stretch;
} MeshPen;

static void draw_triangle(void *context, const Triangle *triangle) {
  const MeshPen *mesh = context;
  for (int edge = 0; edge < 3; edge++) {
    Vec3 from = triangle->vertex[edge], to = triangle->vertex[(edge + 1) % 3];
    if (triangle->edge_cosine[edge] <= -1 || runs_forward(from, to))
      kl_draw_line(mesh->pen, multiply(from, mesh->stretch), multiply(to, mesh->stretch));
  }
}

// Only the triangles near the region are looked at. `reach` is that of the shape's bounds.
static void draw_triangles(const Pen *pen, Geometry geometry, Vec3 reach) {
  Bounds near = {maximum3(pos_between(pen->origin, pen->def->lower), negate(reach)),
                 minimum3(pos_between(pen->origin, pen->def->upper), reach)};
  Quat back = conjugate(pen->rotation);
  Vec3 half = add(turned_extents(axes_of(back), bounds_half(near)), uniform(1e-5f * largest(reach)));
  Vec3 shrink = inverse3(geometry.scale);
  Bounds bounds = bounds_around(multiply(rotate(back, bounds_center(near)), shrink), multiply(half, shrink));
  kl_visit_triangles(geometry.asset, bounds, draw_triangle, &(MeshPen){pen, geometry.scale});
}

static void draw_shape(Pen pen, const Shapes *shapes, uint32_t shape) {
  pen = moved(pen, pos_from(shapes->form[shape].position), shapes->form[shape].rotation);
  if (shapes->surface[shape].sensor) pen.color = KEEL_COLOR_SENSOR;
  Geometry geometry = shape_geometry(shapes, shape);
  Vec3 reach = add(turned_extents(axes_of(pen.rotation), geometry.half), uniform(geometry.radius));
  if (!is_in_region(pen.def, pos_sub(pen.origin, pos_from(reach)), pos_add(pen.origin, pos_from(reach)))) return;
  if (pen.def->layers & KEEL_DRAW_BOUNDS) {
    Pen level = colored(pen, KEEL_COLOR_BOUNDS);
    level.rotation = identity();
    kl_draw_box(level, reach);
  }
  if (!(pen.def->layers & KEEL_DRAW_SHAPES)) return;
  switch (geometry.kind) {
  case KEEL_BOX: kl_draw_box(pen, geometry.half); break;
  case KEEL_CAPSULE:
  case KEEL_SPHERE: kl_draw_round(&pen, geometry.radius, geometry.half.y, true); break;
  case KEEL_CYLINDER: kl_draw_round(&pen, geometry.half.x, geometry.half.y, false); break;
  case KEEL_HULL: draw_hull(&pen, &geometry.asset->hull, geometry.scale); break;
  case KEEL_MESH:
  case KEEL_HEIGHT_FIELD: draw_triangles(&pen, geometry, reach); break;
  }
}

void kl_draw_volumes(Pen pen, const State *state, uint32_t first) {
  KeelDrawDef outlines = *pen.def;
  outlines.layers = KEEL_DRAW_SHAPES;
  pen.def = &outlines;
  EACH_VOLUME (volume, state, first) draw_shape(pen, &state->shapes, volume);
}

static void draw_contacts(Pen pen, const KeelWorld *world, KeelBody body) {
  pen = colored(in_space_of(pen, world, body), KEEL_COLOR_CONTACT);
  KeelContact contacts[KEEL_MAX_DRAWN_CONTACTS];
  size_t count = 0;
  keel_body_get_contacts(world, body, contacts, COUNT_OF(contacts), &count);
  for (size_t i = 0; i < count && i < COUNT_OF(contacts); i++) {
    for (uint32_t point = 0; point < contacts[i].point_count; point++) {
      Pen there = moved(pen, contacts[i].points[point], identity());
      kl_draw_line(&there, zero3(), scale(contacts[i].normal, pen.def->marker_size));
    }
  }
}

static void draw_frame(Pen pen, const State *state, uint32_t space) {
  const Interior *interior = &state->spaces.interior[space];
  kl_draw_axes(pen);
  pen.color = KEEL_COLOR_FRAME;
  if (!interior->first_part) kl_draw_box(moved(pen, pos_from(interior->center), identity()), interior->half);
  kl_draw_volumes(pen, state, interior->first_part);
}

static KeelColor color_of(const KeelBodyDef *def, bool awake) {
  if (!def->active) return KEEL_COLOR_INACTIVE;
  if (def->type == KEEL_DYNAMIC) return awake ? KEEL_COLOR_AWAKE : KEEL_COLOR_ASLEEP;
  return def->type == KEEL_STATIC ? KEEL_COLOR_STATIC : KEEL_COLOR_KINEMATIC;
}

// `pen` is on the vehicle. A force of the resting load is drawn as long as a normal.
static void draw_wheel(Pen pen, const KeelWorld *world, KeelBody body, uint32_t wheel) {
  const Fitting *fitting = &world->state.wheels.fitting[wheel];
  KeelWheelState now = kl_read_wheel(&world->state, wheel);
  Pen space = in_space_of(pen, world, body);
  if (pen.def->layers & KEEL_DRAW_SHAPES) {
    Pen tire = moved(space, now.position, compose(now.rotation, normalize((Quat){0, 0, 1, 1})));
    kl_draw_round(&tire, fitting->radius, wheel_half_width(fitting->radius, fitting->width), false);
    kl_draw_line(&pen, fitting->position, add_scaled(fitting->position, unit_along(1), fitting->travel));
  }
  if (!(pen.def->layers & KEEL_DRAW_CONTACTS) || !now.ground.value) return;
  Pen there = colored(moved(space, now.point, identity()), KEEL_COLOR_CONTACT);
  kl_draw_line(&there, zero3(), scale(now.force, pen.def->marker_size / now.resting_load));
}

static void draw_body(Pen pen, const KeelWorld *world, uint32_t row) {
  const State *state = &world->state;
  KeelBody body = {table_handle(&state->bodies.table, row)};
  KeelBodyDef def;
  if (keel_body_get_def(world, body, &def) != KEEL_OK) return; // a carrier's hull, which the carrier stands for
  pen = colored(on_body(pen, state, row), color_of(&def, body_is_awake(&state->bodies, row)));
  uint32_t layers = pen.def->layers;
  if (layers & (KEEL_DRAW_SHAPES | KEEL_DRAW_BOUNDS)) {
    EACH_SHAPE (shape, state, row) draw_shape(pen, &state->shapes, shape);
  }
  if (layers & KEEL_DRAW_FRAMES && state->bodies.links[row].carried)
    draw_frame(pen, state, state->bodies.links[row].carried);
  EACH_WHEEL (wheel, state, vehicle_of(state, row)) draw_wheel(pen, world, body, wheel);
  if (def.type != KEEL_DYNAMIC) return;
  if (layers & KEEL_DRAW_CONTACTS) draw_contacts(pen, world, body);
  KeelMass mass;
  if (layers & KEEL_DRAW_CENTERS && keel_body_get_mass(world, body, &mass) == KEEL_OK)
    kl_draw_axes(moved(pen, pos_from(mass.center), mass.axes));
}

// Returns where the mount is.
static KeelPos draw_mount(Pen space, const KeelWorld *world, KeelBody body, KeelMount mount) {
  Pen pen = moved(space, mount.position, mount.rotation);
  kl_draw_axes(pen);
  if (body.value) draw_root_line(&pen, on_body(space, &world->state, body_row(world, body)).origin, pen.origin);
  return pen.origin;
}

static void draw_joint(Pen pen, const KeelWorld *world, uint32_t row) {
  KeelJoint joint = {table_handle(&world->state.joints.table, row)};
  KeelJointDef def;
  KeelJointState now;
  // The table also holds the pairs that only ignore each other.
  if (keel_joint_get_def(world, joint, &def) != KEEL_OK || keel_joint_get_state(world, joint, &now) != KEEL_OK) return;
  pen = colored(in_space_of(pen, world, def.a.value ? def.a : def.b), KEEL_COLOR_JOINT);
  KeelPos a = draw_mount(pen, world, def.a, now.mount_a), b = draw_mount(pen, world, def.b, now.mount_b);
  draw_root_line(&pen, a, b);
}

static void draw_ride(Pen pen, const KeelWorld *world, const Ride *ride) {
  if (!ride->attached || !body_is_carried(&world->state, ride->body)) return;
  pen = colored(pen, KEEL_COLOR_JOINT);
  draw_root_line(&pen, on_body(pen, &world->state, ride->body).origin,
                 on_body(pen, &world->state, parent_of(&world->state, ride->body)).origin);
}

KeelDrawDef keel_draw_def(void) {
  const double far = __builtin_inf();
  return (KeelDrawDef){KEEL_DRAW_SHAPES | KEEL_DRAW_FRAMES | KEEL_DRAW_JOINTS | KEEL_DRAW_ZONES | KEEL_DRAW_FLUIDS,
                       0.25f,
                       {-far, -far, -far},
                       {far, far, far}};
}

KeelStatus keel_world_draw(const KeelWorld *world, const KeelDrawDef *def, KeelLine *lines, size_t capacity,
                           size_t *count) {
  USE_OUR_FLOAT_MODE;
  KeelDrawDef chosen = def ? *def : keel_draw_def();
  bool ordered =
      chosen.lower.x <= chosen.upper.x && chosen.lower.y <= chosen.upper.y && chosen.lower.z <= chosen.upper.z;
  if (!world || !count || (capacity && !lines) || chosen.layers > KEEL_DRAW_ALL || !ordered)
    return KEEL_INVALID_ARGUMENT;
  TRY(kl_check_range(NULL, "marker_size", chosen.marker_size, 0, KEEL_MAX_SIZE));
  *count = 0;
  Pen pen = {.def = &chosen, .lines = lines, .capacity = capacity, .count = count, .rotation = identity()};
  const Table *bodies = &world->state.bodies.table, *joints = &world->state.joints.table;
  for (uint32_t row = 1; row < bodies->census.rows; row++)
    if (table_has(bodies, row)) draw_body(pen, world, row);
  for (uint32_t row = 1; chosen.layers & KEEL_DRAW_JOINTS && row < joints->census.rows; row++)
    if (table_has(joints, row)) draw_joint(pen, world, row);
  for (uint32_t row = 1; chosen.layers & KEEL_DRAW_JOINTS && row < world->state.riders.table.census.rows; row++)
    draw_ride(pen, world, &world->state.riders.ride[row]);
  kl_draw_fields(pen, &world->state);
  return KEEL_OK;
}
