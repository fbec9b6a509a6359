// Finding the pairs of shapes that bodies with new proxies have gained.
#include "collision/haul.h"

#include "collision/proxy.h"
#include "frames/interior.h"

enum { BODIES_PER_BLOCK = 32, BODIES_PER_WORKER = 64, WORDS_PER_BLOCK = 2 };

typedef struct Seeker {
  const State *state;
  const Forest *forest;
  bool thorough; // bodies that are not dynamic may matter to each other, for their sensors or their frames
  uint32_t body, other, their_shape;
  Room room, their_room; // of the body, and of their shape
  Haul haul;
} Seeker;

static void offer(Seeker *seeker, uint32_t ours) {
  if (kl_pair_is_wanted(seeker->state, &(Pair){{seeker->body, seeker->other}, {ours, seeker->their_shape}}))
    haul_add(&seeker->haul, ours, seeker->their_shape);
}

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

// Visits at least the shapes of `body` whose proxy bounds overlap `bounds`, which are relative to the anchor of `from`.
INLINE void visit_shapes(Seeker *seeker, uint32_t body, uint32_t from, Bounds bounds, TreeVisitor *visit) {
  const State *state = seeker->state;
  const Bodies *bodies = &state->bodies;
  uint32_t first = bodies->links[body].first_shape;
  uint32_t tree =
      bodies->links[body].shape_count > FEW_SHAPES ? bodies->shape_tree[state->shapes.owner[first].body] : 0;
  if (!tree) {
    EACH_SHAPE (shape, state, body) visit(seeker, shape);
    return;
  }
  Vec3 between = pos_between(bodies->anchor[body], bodies->anchor[from]);
  Vec3 error = scale(add(absolute3(between), maximum3(absolute3(bounds.lower), absolute3(bounds.upper))), 1e-6f);
  bounds =
      kl_proxy_reach(state, body, bounds_shift((Bounds){sub(bounds.lower, error), add(bounds.upper, error)}, between));
  kl_tree_query_turned(seeker->forest, tree, axes_of(bodies->proxy[body].rotation), bounds, visit, seeker);
}

static void meet_our_shape(void *context, uint32_t ours) {
  Seeker *seeker = context;
  if (haul_knows(&seeker->haul, ours, seeker->their_shape)) return;
  Room room = kl_proxy_shape_room(seeker->state, seeker->body, ours);
  if (rooms_overlap(&seeker->state->bodies, seeker->body, &room, seeker->other, &seeker->their_room))
    offer(seeker, ours);
}

static void meet_their_shape(void *context, uint32_t theirs) {
  Seeker *seeker = context;
  const State *state = seeker->state;
  const Links *links = &state->bodies.links[seeker->body];
  if (links->shape_count == 1 && haul_knows(&seeker->haul, links->first_shape, theirs)) return;
  seeker->their_shape = theirs;
  seeker->their_room = kl_proxy_shape_room(state, seeker->other, theirs);
  if (!rooms_overlap(&state->bodies, seeker->body, &seeker->room, seeker->other, &seeker->their_room)) return;
  if (links->shape_count == 1)
    offer(seeker, links->first_shape);
  else
    visit_shapes(seeker, seeker->body, seeker->other, seeker->their_room.bounds, meet_our_shape);
}

static void meet_body(void *context, uint32_t other) {
  Seeker *seeker = context;
  const Bodies *bodies = &seeker->state->bodies;
  // When both are looking, the one with the lower row finds the pair.
  if (other <= seeker->body && bit_test(bodies->unplaced, other)) return;
  if ((bodies->links[seeker->body].carried | bodies->links[other].carried) &&
      kl_proxies_border(seeker->state, seeker->body, other)) {
    bit_set_shared(bodies->bordering, seeker->body);
    bit_set_shared(bodies->bordering, other);
  }
  if (seeker->thorough && !body_is_dynamic(bodies, seeker->body) && !body_is_dynamic(bodies, other) &&
      !(bodies->links[seeker->body].sensor_count | bodies->links[other].sensor_count))
    return;
  if (bodies_are_jammed(bodies, seeker->body, other) || !kl_proxies_are_near(seeker->state, seeker->body, other) ||
      !bodies_may_collide(seeker->state, seeker->body, other))
    return;
  seeker->other = other;
  visit_shapes(seeker, other, seeker->body, seeker->room.bounds, meet_their_shape);
}

static void seek(void *data, Worker *worker) {
  Search *search = data;
  const Broad *broad = search->broad;
  const State *state = search->state;
  bool frames = state->spaces.table.census.live;
  Seeker seeker = {state, &broad->forest, frames || broad->has_sensors, .haul.search = search};
  EACH_SHARE (span, worker, broad->unplaced.count, BODIES_PER_BLOCK) {
    for (uint32_t i = span.begin; i < span.end; i++) {
      uint32_t body = seeker.body = broad->unplaced.items[i];
      const Links *links = &state->bodies.links[body];
      seeker.room = kl_proxy_body_room(state, body);
      Bounds bounds =
          links->carried ? kl_proxy_whole_bounds(state, body, frame_reach(state, body)) : seeker.room.bounds;
      bounds = kl_grove_bounds(state, links->space, state->bodies.anchor[body], bounds);
      const uint32_t *roots = state->spaces.grove[links->space].root;
      kl_tree_query(&broad->forest, roots[DYNAMIC_TREE], bounds, meet_body, &seeker);
      if (seeker.thorough || body_is_dynamic(&state->bodies, body))
        kl_tree_query(&broad->forest, roots[FIXED_TREE], bounds, meet_body, &seeker);
    }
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
    if (bits) count += (uint32_t)__builtin_popcountll(bits);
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
bool kl_find_pairs(Broad *broad, const State *state, Memory *memory, const Team *team) {
  for (uint64_t room = 3 * (uint64_t)broad->unplaced.count;;) {
    if (!REFILL(memory, broad->new_pairs, room)) return false;
    Search search = {broad, state, state->spaces.table.census.live && kl_some_border_rests(state), 0};
    kl_team_run(team, team_workers(team, count_seekers(broad, state), BODIES_PER_WORKER), seek, &search);
    room = search.found;
    if (room > broad->new_pairs.capacity) continue;
    if (!REFILL(memory, broad->spare_keys, broad->new_pairs.capacity)) return false;
    kl_sort_keys(broad->new_pairs.items, broad->spare_keys.items, (uint32_t)room);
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
