// The broad phase: keeping each space's trees, and finding the pairs that bodies with new proxies have gained.
#include "collision/broad.h"

#include "collision/proxy.h"

#include <stdatomic.h>
#include <string.h>

enum { BODIES_PER_BLOCK = 32, BODIES_PER_WORKER = 64, FEWEST_TO_BUILD = 16 };

static Grove *grove_of(const State *state, uint32_t body) {
  return &state->spaces.grove[state->bodies.links[body].space];
}

static int tree_kind(const State *state, uint32_t body) {
  return body_is_dynamic(&state->bodies, body) ? DYNAMIC_TREE : FIXED_TREE;
}

static Tree tree_of(Broad *broad, const State *state, uint32_t body) {
  return (Tree){&broad->forest, &grove_of(state, body)->root[tree_kind(state, body)], state->bodies.leaf};
}

static bool collides(const State *state, uint32_t body) {
  return body_is(&state->bodies, body, BODY_ACTIVE) && state->bodies.links[body].first_shape;
}

// Rounded outward, so that far from the grove's origin a tree only lets more through.
static Bounds tree_bounds(const State *state, uint32_t body) {
  Bounds own = kl_proxy_body_bounds(state, body);
  Vec3 anchor = pos_between(grove_of(state, body)->origin, state->bodies.anchor[body]);
  Vec3 error = scale(add(absolute3(anchor), add(absolute3(own.lower), absolute3(own.upper))), 1e-6f);
  return (Bounds){sub(add(own.lower, anchor), error), add(add(own.upper, anchor), error)};
}

void kl_broad_remove(Broad *broad, State *state, uint32_t body) {
  if (!broad->built || !state->bodies.leaf[body]) return;
  kl_tree_remove(tree_of(broad, state, body), body);
  grove_of(state, body)->leaves[tree_kind(state, body)]--;
}

// Counts a body that is about to enter a tree. The first in a space sets the origin.
static void announce(const State *state, uint32_t body) {
  Grove *grove = grove_of(state, body);
  if (!(grove->leaves[0] | grove->leaves[1])) grove->origin = state->bodies.anchor[body];
  grove->leaves[tree_kind(state, body)]++;
  grove->arrivals[tree_kind(state, body)]++;
}

static bool build_tree_of(Broad *broad, State *state, Memory *memory, uint32_t body) {
  int kind = tree_kind(state, body);
  if (!REFILL(memory, broad->leaves, grove_of(state, body)->leaves[kind])) return false;
  EACH_MEMBER (member, state, state->bodies.links[body].space) {
    if (collides(state, member) && tree_kind(state, member) == kind)
      PUSH(broad->leaves, (Leaf){tree_bounds(state, member), member});
  }
  return kl_tree_build(memory, tree_of(broad, state, body), broad->leaves.items, broad->leaves.count);
}

// A tree that is at least a third newcomers is built anew, which is quicker than inserting them and gives a better one.
static bool place(Broad *broad, State *state, Memory *memory, uint32_t body) {
  Grove *grove = grove_of(state, body);
  int kind = tree_kind(state, body);
  uint32_t arrivals = grove->arrivals[kind];
  grove->arrivals[kind] = 0;
  if (arrivals >= FEWEST_TO_BUILD && 3 * arrivals >= grove->leaves[kind])
    return build_tree_of(broad, state, memory, body);
  return kl_tree_place(memory, tree_of(broad, state, body), (Leaf){tree_bounds(state, body), body});
}

static bool rebuild(Broad *broad, State *state, Memory *memory) {
  const Bodies *bodies = &state->bodies;
  const Contacts *contacts = &state->contacts;
  if (!kl_key_set_reserve(memory, &broad->pairs, contacts->table.census.live)) return false;
  kl_key_set_clear(&broad->pairs);
  for (uint32_t contact = 1; contact < contacts->table.census.rows; contact++) {
    const uint32_t *shape = contacts->pair[contact].shape;
    if (shape[0]) key_set_add(&broad->pairs, pair_key(shape[0], shape[1]));
  }
  broad->forest.nodes.count = broad->forest.first_free = 0;
  memset(state->spaces.grove, 0, state->spaces.table.census.rows * sizeof(Grove));
  memset(bodies->leaf, 0, bodies->table.census.rows * sizeof *bodies->leaf);
  for (uint32_t body = 1; body < bodies->table.census.rows; body++)
    if (collides(state, body)) announce(state, body);
  for (uint32_t body = 1; body < bodies->table.census.rows; body++)
    if (collides(state, body) && !bodies->leaf[body] && !place(broad, state, memory, body)) return false;
  return true;
}

static bool update_trees(Broad *broad, State *state, Memory *memory) {
  if (!broad->built) return rebuild(broad, state, memory);
  for (uint32_t i = 0; i < broad->unplaced.count; i++)
    if (!state->bodies.leaf[broad->unplaced.items[i]]) announce(state, broad->unplaced.items[i]);
  for (uint32_t i = 0; i < broad->unplaced.count; i++)
    if (!place(broad, state, memory, broad->unplaced.items[i])) return false;
  return true;
}

typedef struct Search {
  Broad *broad;
  const State *state;
  _Atomic uint64_t found; // goes on counting when `new_pairs` is full
} Search;

typedef struct Seeker {
  Search *search;
  uint32_t body, count;
  Bounds bounds; // of its shape if it has only one, else of the whole body
  uint64_t keys[64];
} Seeker;

static void hand_in(Seeker *seeker) {
  Broad *broad = seeker->search->broad;
  uint64_t first = atomic_fetch_add_explicit(&seeker->search->found, seeker->count, memory_order_relaxed);
  if (seeker->count && first + seeker->count <= broad->new_pairs.capacity)
    memcpy(broad->new_pairs.items + first, seeker->keys, seeker->count * sizeof *seeker->keys);
  seeker->count = 0;
}

static void note(Seeker *seeker, uint64_t key) {
  seeker->keys[seeker->count++] = key;
  if (seeker->count == COUNT_OF(seeker->keys)) hand_in(seeker);
}

static bool has_one_shape(const State *state, uint32_t body) {
  return state->bodies.links[body].first_shape == state->bodies.links[body].last_shape;
}

static void meet(void *context, uint32_t other) {
  Seeker *seeker = context;
  const State *state = seeker->search->state;
  const Bodies *bodies = &state->bodies;
  const KeySet *known = &seeker->search->broad->pairs;
  uint32_t body = seeker->body;
  // When both are looking, the one with the lower row finds the pair.
  if (other <= body && bit_test(bodies->unplaced, other)) return;
  bool simple = has_one_shape(state, body);
  EACH_SHAPE (theirs, state, other) {
    uint64_t key = pair_key(bodies->links[body].first_shape, theirs);
    if (simple && key_set_has(known, key)) continue;
    Bounds bounds = kl_proxy_shape_bounds(state, other, theirs);
    if (!proxy_bounds_overlap(bodies, body, seeker->bounds, other, bounds)) continue;
    if (simple) {
      note(seeker, key);
      continue;
    }
    EACH_SHAPE (ours, state, body) {
      if (!key_set_has(known, pair_key(ours, theirs)) &&
          proxy_bounds_overlap(bodies, body, kl_proxy_shape_bounds(state, body, ours), other, bounds))
        note(seeker, pair_key(ours, theirs));
    }
  }
}

static void seek(void *data, Worker *worker) {
  Search *search = data;
  const Broad *broad = search->broad;
  const State *state = search->state;
  Seeker seeker = {.search = search};
  EACH_SHARE (span, worker, broad->unplaced.count, BODIES_PER_BLOCK) {
    for (uint32_t i = span.begin; i < span.end; i++) {
      uint32_t body = seeker.body = broad->unplaced.items[i];
      seeker.bounds = has_one_shape(state, body)
                          ? kl_proxy_shape_bounds(state, body, state->bodies.links[body].first_shape)
                          : kl_proxy_body_bounds(state, body);
      Bounds bounds = tree_bounds(state, body);
      const uint32_t *roots = grove_of(state, body)->root;
      kl_tree_query(&broad->forest, roots[DYNAMIC_TREE], bounds, meet, &seeker);
      if (body_is_dynamic(&state->bodies, body))
        kl_tree_query(&broad->forest, roots[FIXED_TREE], bounds, meet, &seeker);
    }
    hand_in(&seeker);
  }
}

// Tasks never allocate, so a search that overflows is run again with room for what it counted.
static bool find_pairs(Broad *broad, const State *state, Memory *memory, const Team *team) {
  for (uint64_t room = 4 * (uint64_t)broad->unplaced.count;;) {
    if (!REFILL(memory, broad->new_pairs, room)) return false;
    Search search = {broad, state, 0};
    kl_team_run(team, team_workers(team, broad->unplaced.count, BODIES_PER_WORKER), seek, &search);
    room = search.found;
    if (room > broad->new_pairs.capacity) continue;
    if (!REFILL(memory, broad->spare_keys, broad->new_pairs.capacity)) return false;
    broad->new_pairs.count = (uint32_t)room;
    kl_sort_keys(broad->new_pairs.items, broad->spare_keys.items, broad->new_pairs.count);
    return true;
  }
}

bool kl_broad_update(Broad *broad, State *state, Memory *memory, const Team *team) {
  Bodies *bodies = &state->bodies;
  if (!REFILL(memory, broad->unplaced, bodies->table.census.live)) return false;
  EACH_BIT (body, bodies->unplaced, bodies->table.census.rows) {
    kl_proxy_renew(state, body);
    if (collides(state, body))
      PUSH(broad->unplaced, body);
    else
      kl_broad_remove(broad, state, body);
  }
  broad->built = update_trees(broad, state, memory);
  return broad->built && find_pairs(broad, state, memory, team);
}

Pair kl_broad_pair(const State *state, uint64_t key) {
  Pair pair = {.shape = {(uint32_t)(key >> 32), (uint32_t)key}};
  const Links *links = state->bodies.links;
  uint32_t a = state->shapes.owner[pair.shape[0]].body, b = state->shapes.owner[pair.shape[1]].body;
  pair.body[0] = links[a].carried && links[a].carried == links[b].space ? hull_of(state, a) : a;
  pair.body[1] = links[b].carried && links[b].carried == links[a].space ? hull_of(state, b) : b;
  return pair;
}

void kl_broad_release(Broad *broad, Memory *memory) {
  RELEASE(memory, broad->forest.nodes);
  kl_key_set_release(memory, &broad->pairs);
  RELEASE(memory, broad->unplaced);
  RELEASE(memory, broad->leaves);
  RELEASE(memory, broad->new_pairs);
  RELEASE(memory, broad->spare_keys);
  *broad = (Broad){0};
}

void kl_broad_drop_shape_tree(Broad *broad, State *state, uint32_t body) { (void)broad, (void)state, (void)body; }
