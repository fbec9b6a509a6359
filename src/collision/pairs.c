// Finding the pairs of shapes that bodies with new proxies have gained.
//
// What the trees find goes through a row of sieves, a trayful at a time, so that no test has a branch to guess.
#include "collision/haul.h"

#include "collision/proxy.h"
#include "frames/interior.h"
#include "lanes/four.h"

enum { BODIES_PER_BLOCK = 16, BODIES_PER_WORKER = 32, WORDS_PER_BLOCK = 2, TRAY = 128, KIT_SHAPES = 32 };

// The rooms of a body's shapes, from its anchor.
typedef struct Kit {
  uint32_t body, count;
  uint32_t shape[KIT_SHAPES];
  float lower[3][KIT_SHAPES], upper[3][KIT_SHAPES];
} Kit;

typedef struct Seeker {
  const State *state;
  const Forest *forest;
  bool thorough; // bodies that are not dynamic may matter to each other, for their sensors or their frames
  uint32_t body; // that is searching
  Pair pair;     // whose shapes are being listed
  uint32_t body_count, shape_count;
  BodyPair bodies[TRAY];
  Pair shapes[TRAY];
  Kit kit; // of the first body of `pair`, if it is the same
  Haul haul;
} Seeker;

// A copy cannot be pushed, and is not even in the same tick. A much heavier body does better to pass through it.
static bool would_brush_aside(const Bodies *bodies, uint32_t mover, uint32_t other) {
  return bodies->settings[other].type == KEEL_KINEMATIC && bodies->identity[mover].predicted &&
         bodies->identity[other].type == KEEL_DYNAMIC && body_dwarfs(bodies, mover, other);
}

bool kl_pair_is_wanted(const State *state, const Pair *pair) {
  const Shapes *shapes = &state->shapes;
  const Settings *settings = state->bodies.settings;
  if (!filters_meet(shapes->filter[pair->shape[0]], shapes->filter[pair->shape[1]])) return false;
  for (int side = 0; side < 2; side++)
    if (!shape_is_seen(state, pair->body[side], pair->shape[side])) return false;
  int sensors = shapes->surface[pair->shape[0]].sensor + shapes->surface[pair->shape[1]].sensor;
  uint8_t first = settings[pair->body[0]].type, second = settings[pair->body[1]].type;
  bool moving =
      sensors ? first != KEEL_STATIC || second != KEEL_STATIC : first == KEEL_DYNAMIC || second == KEEL_DYNAMIC;
  if (!sensors && first != second &&
      would_brush_aside(&state->bodies, pair->body[second == KEEL_DYNAMIC], pair->body[second != KEEL_DYNAMIC]))
    return false;
  return sensors < 2 && moving && bodies_may_collide(state, pair->body[0], pair->body[1]);
}

static void sift_shapes(Seeker *seeker) {
  const KeySet *known = &seeker->haul.search->broad->pairs;
  Pair *pairs = seeker->shapes;
  uint32_t count = 0;
  for (uint32_t i = 0; i < seeker->shape_count; i++) {
    pairs[count] = pairs[i];
    count += !key_set_has(known, pair_key(pairs[i].shape[0], pairs[i].shape[1]));
  }
  count = seeker->haul.search->sieves.shapes(seeker->state, pairs, count);
  for (uint32_t i = 0; i < count; i++)
    if (kl_pair_is_wanted(seeker->state, &pairs[i])) haul_add(&seeker->haul, pairs[i].shape[0], pairs[i].shape[1]);
  seeker->shape_count = 0;
}

INLINE void list_pair(Seeker *seeker, Pair pair) {
  key_set_prefetch(&seeker->haul.search->broad->pairs, pair_key(pair.shape[0], pair.shape[1]));
  seeker->shapes[seeker->shape_count++] = pair;
  if (seeker->shape_count == TRAY) sift_shapes(seeker);
}

// Moves bounds, and rounds them outward.
static Bounds shifted_room(Bounds bounds, Vec3 by) {
  Vec3 error = scale(add(absolute3(by), maximum3(absolute3(bounds.lower), absolute3(bounds.upper))), 1e-6f);
  return bounds_shift((Bounds){sub(bounds.lower, error), add(bounds.upper, error)}, by);
}

// The room of one side's shape or, if 0, of its body, from the other side's anchor.
static Bounds room_of(const Seeker *seeker, int side, uint32_t shape) {
  const State *state = seeker->state;
  uint32_t body = seeker->pair.body[side];
  return shifted_room((shape ? kl_proxy_shape_room(state, body, shape) : kl_proxy_body_room(state, body)).bounds,
                      pos_between(state->bodies.anchor[seeker->pair.body[!side]], state->bodies.anchor[body]));
}

// Of a body that has a tree of its shapes.
static void visit_shapes_in(Seeker *seeker, uint32_t body, Bounds room, TreeVisitor *visit) {
  const State *state = seeker->state;
  const Bodies *bodies = &state->bodies;
  kl_tree_query_turned(seeker->forest, bodies->shape_tree[state->shapes.owner[bodies->links[body].first_shape].body],
                       axes_of(bodies->proxy[body].rotation), kl_proxy_reach(state, body, room), visit, seeker);
}

static void fill_kit(Kit *kit, const State *state, uint32_t body) {
  kit->body = body, kit->count = 0;
  EACH_SHAPE (shape, state, body) {
    Bounds room = shifted_room(kl_proxy_shape_room(state, body, shape).bounds, zero3());
    for (int axis = 0; axis < 3; axis++)
      kit->lower[axis][kit->count] = component(room.lower, axis),
      kit->upper[axis][kit->count] = component(room.upper, axis);
    kit->shape[kit->count++] = shape;
  }
}

// A bit for each shape whose room overlaps this one.
static uint32_t search_kit(const Kit *kit, Bounds room) {
  uint32_t bits = 0;
  for (uint32_t i = 0; i < kit->count; i += 4) {
    FourMask hit = ~(FourMask){0};
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
      hit &= (four_load(&kit->lower[axis][i]) <= component(room.upper, axis)) &
             (four_load(&kit->upper[axis][i]) >= component(room.lower, axis));
    bits |= four_bits(hit) << i;
  }
  return bits & (uint32_t)(((uint64_t)1 << kit->count) - 1);
}

static void meet_our_shape(void *context, uint32_t ours) {
  Seeker *seeker = context;
  Pair pair = seeker->pair;
  pair.shape[0] = ours;
  list_pair(seeker, pair);
}

static void meet_their_shape(void *context, uint32_t theirs) {
  Seeker *seeker = context;
  uint32_t body = seeker->pair.body[0];
  const Links *links = &seeker->state->bodies.links[body];
  seeker->pair.shape[1] = theirs;
  if (links->shape_count == 1) {
    meet_our_shape(seeker, links->first_shape);
  } else if (links->shape_count > KIT_SHAPES) {
    visit_shapes_in(seeker, body, room_of(seeker, 1, theirs), meet_our_shape);
  } else {
    if (seeker->kit.body != body) fill_kit(&seeker->kit, seeker->state, body);
    for (uint32_t bits = search_kit(&seeker->kit, room_of(seeker, 1, theirs)); bits; bits &= bits - 1)
      meet_our_shape(seeker, seeker->kit.shape[__builtin_ctz(bits)]);
  }
}

// Lists at least those pairs of their shapes whose rooms overlap.
static void meet_compounds(Seeker *seeker, uint32_t ours, uint32_t theirs) {
  seeker->pair = (Pair){.body = {ours, theirs}};
  if (seeker->state->bodies.links[theirs].shape_count > FEW_SHAPES)
    visit_shapes_in(seeker, theirs, room_of(seeker, 0, 0), meet_their_shape);
  else
    EACH_SHAPE (shape, seeker->state, theirs) meet_their_shape(seeker, shape);
}

static void sift_bodies(Seeker *seeker) {
  const Bodies *bodies = &seeker->state->bodies;
  uint32_t count = seeker->haul.search->sieves.bodies(seeker->state, seeker->bodies, seeker->body_count);
  seeker->body_count = 0;
  for (const BodyPair *pair = seeker->bodies; pair < seeker->bodies + count; pair++) {
    uint32_t a = pair->body[0], b = pair->body[1];
    const Links *first = &bodies->links[a], *second = &bodies->links[b];
    if (seeker->thorough && !body_is_dynamic(bodies, a) && !body_is_dynamic(bodies, b) &&
        !(first->sensor_count | second->sensor_count))
      continue;
    if (bodies_are_jammed(bodies, a, b)) continue;
    if ((first->shape_count == 1) & (second->shape_count == 1)) {
      list_pair(seeker, (Pair){{a, b}, {first->first_shape, second->first_shape}});
    } else if (bodies_may_collide(seeker->state, a, b)) {
      meet_compounds(seeker, a, b);
    }
  }
}

static void meet_body(void *context, uint32_t other) {
  Seeker *seeker = context;
  const Bodies *bodies = &seeker->state->bodies;
  // When both are looking, the one with the lower row finds the pair.
  bool ours = (other > seeker->body) | !bit_test(bodies->unplaced, other);
  if (seeker->state->spaces.table.census.live && (bodies->links[seeker->body].carried | bodies->links[other].carried) &&
      ours && kl_proxies_border(seeker->state, seeker->body, other)) {
    bit_set_shared(bodies->bordering, seeker->body);
    bit_set_shared(bodies->bordering, other);
  }
  seeker->bodies[seeker->body_count] = (BodyPair){{seeker->body, other}};
  seeker->body_count += ours;
  if (seeker->body_count == TRAY) sift_bodies(seeker);
}

static void seek(void *data, Worker *worker) {
  Search *search = data;
  const Broad *broad = search->broad;
  const State *state = search->state;
  bool frames = state->spaces.table.census.live;
  Seeker seeker;
  seeker.state = state, seeker.forest = &broad->forest;
  seeker.thorough = frames || broad->has_sensors;
  seeker.haul.search = search, seeker.haul.count = seeker.body_count = seeker.shape_count = 0;
  seeker.kit = (Kit){0};
  EACH_SHARE (span, worker, broad->unplaced.count, BODIES_PER_BLOCK) {
    for (uint32_t i = span.begin; i < span.end; i++) {
      uint32_t body = seeker.body = broad->unplaced.items[i], space = state->bodies.links[body].space;
      Bounds bounds = kl_grove_bounds(state, space, state->bodies.anchor[body],
                                      kl_proxy_whole_bounds(state, body, frame_reach(state, body)));
      const uint32_t *roots = state->spaces.grove[space].root;
      bool both = seeker.thorough || body_is_dynamic(&state->bodies, body);
      kl_trees_query(&broad->forest, (uint32_t[]){roots[DYNAMIC_TREE], both ? roots[FIXED_TREE] : 0}, bounds, meet_body,
                     &seeker);
    }
    sift_bodies(&seeker);
    sift_shapes(&seeker);
    haul_hand_in(&seeker.haul);
  }
  EACH_SHARE (words, worker, frames ? words_for(state->bodies.table.census.rows) : 0, WORDS_PER_BLOCK) {
    kl_search_borders(&seeker.haul, words, search->contents_too);
    haul_hand_in(&seeker.haul);
  }
}

// About how many bodies will search. Also clears what the search at borders writes.
static uint32_t count_seekers(const Broad *broad, const State *state) {
  const Bodies *bodies = &state->bodies;
  uint32_t count = broad->unplaced.count, words = words_for(bodies->table.census.rows);
  for (uint32_t word = 0; state->spaces.table.census.live && word < words; word++) {
    uint64_t bits = bodies->awake[word] & bodies->bordering[word];
    if (bits) count += count_bits(bits);
    bodies->marked[word] = bodies->engulfed[word] = 0;
  }
  return count;
}

static uint32_t drop_repeats(uint64_t *keys, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!kept || keys[i] != keys[kept - 1]) keys[kept++] = keys[i];
  return kept;
}

// Tasks never allocate, so a search that overflows is run again with room for what it counted.
bool kl_find_pairs(Broad *broad, const State *state, Workplace workplace, Sieves sieves) {
  for (uint64_t room = 3 * (uint64_t)broad->unplaced.count;;) {
    if (!REFILL(workplace.memory, broad->new_pairs, room)) return false;
    Search search = {broad, state, sieves, state->spaces.table.census.live && kl_some_border_rests(state), 0};
    kl_team_run(workplace.team, team_workers(workplace.team, count_seekers(broad, state), BODIES_PER_WORKER), seek,
                &search);
    room = search.found;
    if (room > broad->new_pairs.capacity) continue;
    uint64_t *spare = kl_take_scratch(workplace.memory, workplace.scratch, room * sizeof *spare);
    if (!spare) return false;
    kl_sort_keys(broad->new_pairs.items, spare, (uint32_t)room);
    broad->new_pairs.count = drop_repeats(broad->new_pairs.items, (uint32_t)room);
    return true;
  }
}

Pair kl_broad_pair(const State *state, uint64_t key) {
  Pair pair = {.shape = {(uint32_t)(key >> 32), (uint32_t)key}};
  const Links *links = state->bodies.links;
  uint32_t a = state->shapes.owner[pair.shape[0]].body, b = state->shapes.owner[pair.shape[1]].body;
  pair.body[0] = body_as_met(state, a, links[b].space);
  pair.body[1] = body_as_met(state, b, links[a].space);
  return pair;
}
