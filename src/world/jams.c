// Parting bodies that are deep inside each other by the handful or the thousand, as when all are made at one point.
//
// Contacts would not do. Their number grows as the square, and each would add its speed of parting to the next one's,
// so that the heap burst. Such bodies are *jammed*: they have no new contacts with each other, and spread as a thick
// fluid does, until each has room.
#include "geometry/ray.h"
#include "world/world.h"

enum { FEWEST_BURIED = 4 }; // in one body, for a jam to begin

// In lengths of a body: how near a neighbour is that leaves it no room, and one that still presses on it.
static const float CRAMPED = 0.95f, ELBOW_ROOM = 1.15f;

static const float PARTING = 3;      // m/s at most, as for any overlap
static const float SWIFTNESS = 30;   // 1/s, at which overlaps open and neighbours come to one velocity
static const float FRACTION = 65536; // sums are of whole numbers, so that the order of a tree's leaves cannot show

// The box around a body's shapes. Its middle is always within the body's leaf.
typedef struct Box {
  KeelPos middle;
  Vec3 half;
} Box;

static Box box_of(const Bodies *bodies, uint32_t body) {
  const Extent *extent = &bodies->extent[body];
  Bounds core = {extent->core_lower, extent->core_upper};
  Vec3 arm = rotate(bodies->attitude[body].rotation, sub(bounds_center(core), extent->center_of_mass));
  return (Box){pos_add(bodies->center[body], pos_from(arm)),
               add(bounds_half(core), uniform(extent->rounding + (float)KEEL_MIN_SIZE))};
}

// Whether the centroid of the second shape is inside the first. A mesh has no inside, but its twin in the same place is
// surely in its way.
static bool is_buried(const State *state, uint64_t key) {
  const Bodies *bodies = &state->bodies;
  const Shapes *shapes = &state->shapes;
  uint32_t outer = (uint32_t)(key >> 32), inner = (uint32_t)key;
  uint32_t a = shapes->owner[outer].body, b = shapes->owner[inner].body;
  Vec3 between = pos_between(bodies->center[a], bodies->center[b]);
  float reach = minimum(bodies->extent[a].radius, bodies->extent[b].radius), apart = dot(between, between);
  if (apart > 0.5f * reach * reach || bodies->links[b].first_shape != inner ||
      bodies->links[a].space != bodies->links[b].space || shapes->surface[outer].sensor ||
      shapes->surface[inner].sensor || !body_is_dynamic(bodies, a) || !body_is_dynamic(bodies, b) ||
      !body_is_awake(bodies, a) || !body_is_awake(bodies, b))
    return false;
  Geometry geometry = shape_geometry(shapes, outer), other = shape_geometry(shapes, inner);
  if (!kind_is_convex(geometry.kind)) return same3(geometry.half, other.half) && apart < 1e-6f * reach * reach;
  Vec3 point = sub(kl_form_lump(&shapes->form[inner], other, 1).center, bodies->extent[b].center_of_mass);
  point = add(between, rotate(bodies->attitude[b].rotation, point));
  point = add(unrotate(bodies->attitude[a].rotation, point), bodies->extent[a].center_of_mass);
  return length(sub(kl_form_nearest(&shapes->form[outer], geometry, point), point)) < 1e-5f * reach;
}

static uint32_t owner_in(const State *state, uint64_t key, int side) {
  return state->shapes.owner[(uint32_t)(key >> 32 * side)].body;
}

// The keys of one shape with all later ones lie together.
static bool begin_jams(State *state, const uint64_t *keys, uint32_t count) {
  bool begun = false;
  for (uint32_t i = 0; i + FEWEST_BURIED <= count;) {
    uint64_t shape = keys[i] >> 32;
    uint32_t body = owner_in(state, keys[i], 1), buried = 0;
    bool may_begin = keys[i + FEWEST_BURIED - 1] >> 32 == shape;
    for (; i < count && keys[i] >> 32 == shape; i++)
      buried += may_begin && buried < FEWEST_BURIED && is_buried(state, keys[i]);
    if (buried == FEWEST_BURIED) bit_set(state->bodies.jammed, body);
    begun |= buried == FEWEST_BURIED;
  }
  return begun;
}

// It goes on until nothing changes, so a step that is taken again for want of memory finds no more.
void kl_find_jams(State *state, Broad *broad) {
  uint64_t *jammed = state->bodies.jammed, *keys = broad->new_pairs.items;
  for (bool growing = begin_jams(state, keys, broad->new_pairs.count); growing;) {
    growing = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < broad->new_pairs.count; i++) {
      uint32_t a = owner_in(state, keys[i], 0), b = owner_in(state, keys[i], 1);
      if (bit_test(jammed, a) != bit_test(jammed, b) && is_buried(state, keys[i]))
        bit_set(jammed, a), bit_set(jammed, b), growing = true;
      if (!bodies_are_jammed(&state->bodies, a, b)) keys[kept++] = keys[i];
    }
    broad->new_pairs.count = kept;
  }
}

typedef struct Sum {
  int64_t x, y, z;
} Sum;

static void add_to(Sum *sum, Vec3 term) {
  term = scale(clamp3(term, uniform(1000)), FRACTION);
  sum->x += (int32_t)term.x, sum->y += (int32_t)term.y, sum->z += (int32_t)term.z;
}

static Vec3 sum_times(Sum sum, float factor) {
  return scale(vec3((float)sum.x, (float)sum.y, (float)sum.z), factor / FRACTION);
}

// Up to 1 along each axis, so that bodies in the very same place still have ways to go.
static Vec3 leaning_of(const Bodies *bodies, uint32_t body) {
  uint64_t bits = bodies->identity[body].id * 0x9e3779b97f4a7c15u;
  bits = (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9u;
  return scale(vec3((int16_t)(bits >> 16), (int16_t)(bits >> 32), (int16_t)(bits >> 48)), 1.0f / 32768);
}

// In the body's axes, but for the flow.
typedef struct Neighbourhood {
  const Bodies *bodies;
  uint32_t body, count;
  Box box;
  Axes axes;
  Vec3 leaning, down;
  Sum pressure, flow;
  bool cramped;
} Neighbourhood;

static void feel_neighbour(void *context, uint32_t other) {
  Neighbourhood *around = context;
  const Bodies *bodies = around->bodies;
  if (other == around->body || !bit_test(bodies->jammed, other)) return;
  // Bodies that are made at one point are mostly turned alike, so this is the way between them in lengths of either.
  Box box = box_of(bodies, other);
  Vec3 away = into_axes(around->axes, pos_between(box.middle, around->box.middle));
  away = multiply(away, inverse3(scale(minimum3(box.half, around->box.half), 2)));
  float apart = largest(absolute3(away));
  if (apart >= ELBOW_ROOM) return;
  away = add_scaled(away, sub(around->leaning, leaning_of(bodies, other)), 0.01f);
  away = scale(away, (ELBOW_ROOM - apart) / (length(away) + 1e-9f));
  // None is pressed down, or in a shaft those at the bottom would wait for ever for the rest to make room.
  add_to(&around->pressure, add_scaled(away, around->down, -maximum(dot(away, around->down), 0)));
  add_to(&around->flow, pos_between(bodies->velocity[around->body], bodies->velocity[other]));
  around->cramped |= apart < CRAMPED;
  around->count++;
}

// Less what would take the body into the fixed things that it touches.
static Vec3 allowed_shift(const State *state, uint32_t body, Vec3 shift) {
  const Contacts *contacts = &state->contacts;
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge);
    if (!contact_is_touching(contacts, contact) || !contacts->touch[contact].one_sided) continue;
    const Manifold *manifold = &contacts->manifold[contact];
    float excess = -dot(shift, manifold->normal) - maximum(manifold_gap(manifold), 0);
    shift = add_scaled(shift, manifold->normal, maximum(excess, 0));
  }
  return shift;
}

// Returns whether it still lacks room.
static bool press_out(KeelWorld *world, uint32_t body) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  uint32_t space = bodies->links[body].space;
  Vec3 fall = bodies->field[body].acceleration;
  Axes axes = axes_of(bodies->attitude[body].rotation);
  Neighbourhood around = {
      bodies, body, .box = box_of(bodies, body), axes, leaning_of(bodies, body), into_axes(axes, unit_or_zero(fall))};
  Bounds range = bounds_around(zero3(), turned_extents(axes, scale(around.box.half, 2.01f * ELBOW_ROOM)));
  kl_tree_query(&world->broad.forest, state->spaces.grove[space].root[DYNAMIC_TREE],
                kl_grove_bounds(state, space, around.box.middle, range), feel_neighbour, &around);

  // The pressure moves it and leaves it no speed. A shift of a quarter of its size cannot take it through anything.
  float time = step_time(state), share = minimum(SWIFTNESS * time, 1);
  Vec3 pressure = sum_times(around.pressure, 1);
  Vec3 shift = scale(multiply(pressure, around.box.half), 0.5f * share / maximum(length(pressure), 1));
  shift = keep_where(from_axes(axes, scale(shift, PARTING * time / maximum(length(shift), PARTING * time))),
                     bodies->response[body].inverse_mass);
  bodies->center[body] = pos_snap(pos_add(bodies->center[body], pos_from(allowed_shift(state, body, shift))));

  Pending *pending = &bodies->pending[body];
  pending->sudden_velocity =
      snap3(add(pending->sudden_velocity, sum_times(around.flow, share / (float)(around.count + 1))));
  // Nothing holds it up. With its weight the heap would fall flat, and friction keep it so.
  pending->spread_velocity = add_scaled(pending->spread_velocity, fall, -time);
  pending->any = true;
  bodies->attitude[body].rest_time = 0;
  return around.cramped;
}

void kl_ease_jams(KeelWorld *world) {
  Bodies *bodies = &world->state.bodies;
  EACH_BIT (body, bodies->jammed, bodies->table.census.rows) {
    bool stays = body_is_dynamic(bodies, body) && body_is_mobile(bodies, body) && bodies->links[body].first_shape &&
                 (!body_is_awake(bodies, body) || press_out(world, body));
    if (stays) continue;
    bit_clear(bodies->jammed, body);
    body_unplace(bodies, body);
  }
}
