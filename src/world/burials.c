// Freeing a body that has been placed inside something static, where its contacts cannot.
//
// They push it toward the nearest side, which for a crate in a wall is often the floor, and a surface of triangles does
// not push what is behind it at all. Such a body is moved along the shortest way that is open, at rest, in place of
// whatever the solve did to it.
#include "collision/inquiry.h"
#include "geometry/probe.h"
#include "world/world.h"

static const float PACE = 3; // m/s, as that of any overlap

// One of the body's shapes and the static one that it may be in, in the axes of that.
typedef struct Burial {
  const KeelWorld *world;
  uint32_t shape, wall, space;
  Geometry own, other;
  KeelPos place;       // of the shape's centroid, in the space
  Quat rotation;       // from the wall's axes to the space's
  Vec3 middle, offset; // that centroid, and from it to the shape's origin
  Axes axes;           // the shape's
  Vec3 way;            // the best so far,
  float distance;      // and how far the body has to go; NO_POINT if there is none
} Burial;

// How far the shape may reach from its centroid.
static float reach_toward(const Burial *burial, Vec3 way) {
  return dot(burial->offset, way) + dot(absolute3(into_axes(burial->axes, way)), burial->own.half) + burial->own.radius;
}

static bool is_obstacle(void *context, uint32_t shape) {
  const Burial *burial = context;
  return kl_blocks(&burial->world->state, burial->shape, shape, burial->space);
}

static bool is_other_obstacle(void *context, uint32_t shape) {
  return shape != ((const Burial *)context)->wall && is_obstacle(context, shape);
}

// Whether its middle would enter nothing on the way, and its far end be in nothing at last.
static bool is_open(Burial *burial, Vec3 way, float distance) {
  float reach = reach_toward(burial, way);
  Vec3 travel = rotate(burial->rotation, scale(way, distance + reach));
  Inquiry inquiry = {.state = &burial->world->state,
                     .forest = &burial->world->broad.forest,
                     .space = burial->space,
                     .fixed_only = true,
                     .which_only = true,
                     .accepts = is_obstacle,
                     .context = burial,
                     .position = burial->place,
                     .rotation = identity(),
                     .probe = {.kind = KEEL_SPHERE, .radius = 1e-3f * reach}};
  inquiry_aim(&inquiry, travel);
  kl_inquire_ray(&inquiry);
  if (inquiry.nearest.shape) return false;
  inquiry.position = pos_add(burial->place, pos_from(travel)), inquiry.accepts = is_other_obstacle, inquiry.limit = 0;
  kl_inquire_overlap(&inquiry);
  return !inquiry.nearest.shape;
}

static void try_way(Burial *burial, Vec3 way, float distance) {
  if (distance < burial->distance && is_open(burial, way, distance)) burial->way = way, burial->distance = distance;
}

// Returns whether the first triangle that its middle would meet within `range` faces away from it.
static bool try_surfacing(Burial *burial, Vec3 way, float range) {
  Meeting touch;
  if (kl_ray_touch(&burial->other, burial->middle, way, range, &touch)) range = 0.999f * touch.distance;
  if (!kl_ray_touch(&burial->other, add_scaled(burial->middle, way, range), negate(way), range, &touch)) return false;
  try_way(burial, way, range - touch.distance + reach_toward(burial, negate(way)));
  return true;
}

static void try_triangle(void *context, const Triangle *triangle) {
  Burial *burial = context;
  Vec3 vertex[3];
  for (int i = 0; i < 3; i++) vertex[i] = multiply(triangle->vertex[i], burial->other.scale);
  Vec3 normal = triangle_normal(vertex);
  float depth = dot(normal, sub(vertex[0], burial->middle)), reach = reach_toward(burial, normal);
  if (depth > 0 && depth < reach) try_surfacing(burial, normal, reach);
}

static const Vec3 SIDES[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};

// How far the body must go to be clear of the wall's bounds.
static float clearance(const Burial *burial, Vec3 side) {
  return dot(burial->other.half, absolute3(side)) + burial->other.radius - dot(burial->middle, side) +
         reach_toward(burial, negate(side));
}

// One that is only wedged against the wall is not sent along all its length.
static void try_sides(Burial *burial, float size, bool inside) {
  for (const Vec3 *side = SIDES; side < SIDES + COUNT_OF(SIDES); side++)
    if (inside || clearance(burial, *side) < 2 * size) try_way(burial, *side, clearance(burial, *side));
}

// Its contact would rub it along the floor, and set a ball rolling. But a body that is on the move, and only dips into
// the wall, is left to that.
static void try_convex(Burial *burial, float size, Vec3 normal, float depth, bool moving) {
  Form form = {burial->other.half, burial->other.radius, .rotation = identity()};
  bool inside = length(sub(kl_form_nearest(&form, burial->other, burial->middle), burial->middle)) < 1e-3f * size;
  bool helped = inside || !moving;
  // A mesh's normal is the way out for one of its triangles, and perhaps not for all.
  if (!is_open(burial, normal, depth) || (helped && !kind_is_convex(burial->own.kind)))
    try_sides(burial, size, inside);
  else if (helped)
    burial->way = normal, burial->distance = depth;
}

// A height field is solid from above, and a closed mesh from all sides unless it is the shell around a frame.
static void try_surface(Burial *burial, float size, bool is_shell) {
  bool is_field = burial->other.kind == KEEL_HEIGHT_FIELD;
  size_t sides = is_field ? 1 : burial->other.asset->solid && !is_shell ? COUNT_OF(SIDES) : 0;
  for (size_t i = 0; i < sides; i++) {
    if (try_surfacing(burial, SIDES[i], maximum(clearance(burial, SIDES[i]), 0))) continue;
    burial->way = zero3(), burial->distance = NO_POINT; // it is outside after all
    break;
  }
  Bounds near = bounds_unscaled(bounds_around(burial->middle, uniform(size)), burial->other.scale);
  if (!is_field) kl_visit_triangles(burial->other.asset, near, try_triangle, burial);
}

static Burial burial_of(const KeelWorld *world, const Pair *pair, uint32_t side) {
  const Bodies *bodies = &world->state.bodies;
  const Shapes *shapes = &world->state.shapes;
  uint32_t body = pair->body[side], fixed = pair->body[!side];
  Burial burial = {world, pair->shape[side], pair->shape[!side], bodies->links[body].space, .distance = NO_POINT};
  burial.own = shape_geometry(shapes, burial.shape), burial.other = shape_geometry(shapes, burial.wall);
  const Form *own = &shapes->form[burial.shape], *wall = &shapes->form[burial.wall];
  KeelPose start = bodies->earlier[body];
  Quat turn = bodies->attitude[fixed].rotation;
  Vec3 centroid = kl_form_lump(own, burial.own, 1).center;
  burial.place =
      pos_add(start.position, pos_from(rotate(start.rotation, sub(centroid, bodies->extent[body].center_of_mass))));
  burial.rotation = compose(turn, wall->rotation);
  Vec3 middle = unrotate(turn, pos_between(bodies->center[fixed], burial.place));
  burial.middle = unrotate(wall->rotation, add(middle, sub(bodies->extent[fixed].center_of_mass, wall->position)));
  Quat relative = compose(conjugate(burial.rotation), start.rotation);
  burial.offset = rotate(relative, sub(own->position, centroid));
  burial.axes = axes_of(compose(relative, own->rotation));
  return burial;
}

// A forecast does not show a ball's spin. But one that touches nothing else has nothing to be rubbed along.
static bool may_be_moving(const Bodies *bodies, uint32_t body) {
  Forecast meant = bodies->forecast[body];
  uint32_t colors = bodies->links[body].colors;
  return !is_zero(meant.travel) || meant.swing != 0 || (bodies->extent[body].reach == 0 && !(colors & (colors - 1)));
}

// In the space's axes; zero if the contact needs no help, or there is none to give.
static Vec3 way_out(const KeelWorld *world, uint32_t edge) {
  const State *state = &world->state;
  uint32_t contact = edge_contact(edge), side = edge % 2;
  const Pair *pair = &state->contacts.pair[contact];
  const Touch *touch = &state->contacts.touch[contact];
  const Manifold *manifold = &state->contacts.manifold[contact];
  if (touch->collider == SENSOR || touch->spanning || state->bodies.settings[pair->body[!side]].type != KEEL_STATIC)
    return zero3();
  bool convex = kind_is_convex(state->shapes.surface[pair->shape[!side]].kind);
  float size = state->shapes.form[pair->shape[side]].size, depth = touch->points ? -manifold_gap(manifold) : 0;
  // The middle of a mesh may be a hole, with a post through it.
  if (convex ? depth < minimum(0.1f * size, 0.01f)
             : touch->collider == FOLLOWER || !kind_is_convex(state->shapes.surface[pair->shape[side]].kind))
    return zero3();

  Burial burial = burial_of(world, pair, side);
  if (convex)
    try_convex(&burial, size, unrotate(burial.rotation, manifold->normal), depth,
               may_be_moving(&state->bodies, pair->body[side]));
  else
    try_surface(&burial, size, body_is(&state->bodies, pair->body[!side], BODY_HULL));
  return rotate(burial.rotation, scale(burial.way, burial.distance));
}

// One that something else holds is where it was meant to be.
static bool is_loose(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  return body_is_dynamic(bodies, body) && body_is_awake(bodies, body) && !bodies->links[body].joint_colors &&
         !(bodies->settings[body].locks & KEEL_LOCK_POSITION) && !body_is_attached(state, body) &&
         bodies->attitude[body].rest_time != DIVERGED;
}

// Returns whether it was buried.
static bool dig_out(KeelWorld *world, uint32_t body) {
  Bodies *bodies = &world->state.bodies;
  Vec3 longest = zero3();
  EACH_EDGE (edge, &world->state, body) {
    Vec3 way = way_out(world, edge);
    if (dot(way, longest) < -0.5f * length(way) * length(longest)) return false; // it would go to and fro
    if (dot(way, way) > dot(longest, longest)) longest = way;
  }
  if (is_zero(longest)) return false;
  longest = scale(longest, minimum(PACE * step_time(&world->state) / length(longest), 1));
  bodies->center[body] = pos_snap(pos_add(bodies->earlier[body].position, pos_from(longest)));
  bodies->velocity[body] = (KeelPos){0};
  bodies->attitude[body] = (Attitude){.rotation = bodies->earlier[body].rotation};
  kl_spoil_contacts(world, body, 0);
  return true;
}

void kl_free_buried(KeelWorld *world) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  bool any = false;
  EACH_BIT (body, bodies->dropped, bodies->table.census.rows) {
    any = true;
    if (bodies->settings[body].type != KEEL_STATIC) continue;
    EACH_EDGE (edge, state, body) {
      uint32_t other = edge_partner(&state->contacts, edge);
      if (body_is_dynamic(bodies, other)) bit_set(bodies->dropped, other);
    }
  }
  if (!any) return;
  EACH_BIT (body, bodies->dropped, bodies->table.census.rows)
    if (!sits_out(world, body) && !(is_loose(state, body) && dig_out(world, body))) bit_clear(bodies->dropped, body);
}
