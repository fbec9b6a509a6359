// Keeping the trees: those of each space's bodies, and those of the shapes of bodies that have many.
#include "collision/broad.h"

#include "collision/proxy.h"
#include "frames/interior.h"

#include <string.h>

enum { FEWEST_TO_BUILD = 16 };

typedef struct Keeper {
  Broad *broad;
  State *state;
  Memory *memory;
  bool for_queries; // leaves must hold bodies where they are, and unplaced bodies have no proxies yet
} Keeper;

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
  return body_is(&state->bodies, body, BODY_ACTIVE) &&
         (state->bodies.links[body].first_shape || state->bodies.links[body].carried);
}

Bounds kl_grove_bounds(const State *state, uint32_t space, KeelPos from, Bounds bounds) {
  Vec3 offset = pos_between(state->spaces.grove[space].origin, from);
  Vec3 error = scale(add(absolute3(offset), add(absolute3(bounds.lower), absolute3(bounds.upper))), 1e-6f);
  return (Bounds){sub(add(bounds.lower, offset), error), add(add(bounds.upper, offset), error)};
}

// Of a carrier's frame, as the trees need it: between steps its contents may be beyond their proxies.
static float listed_reach(const State *state, uint32_t body) {
  uint32_t space = state->bodies.links[body].carried;
  return space ? maximum(state->spaces.interior[space].reach, state->spaces.grove[space].reach) : 0;
}

static Bounds present_bounds(const State *state, uint32_t body) {
  const Links *links = &state->bodies.links[body];
  Bounds bounds = kl_body_bounds(state, body);
  if (links->carried)
    bounds =
        bounds_union(bounds, bounds_around(zero3(), uniform(frame_radius(state, body, listed_reach(state, body)))));
  return kl_grove_bounds(state, links->space, state->bodies.center[body], bounds);
}

static Leaf leaf_of(const Keeper *keeper, uint32_t body) {
  const State *state = keeper->state;
  if (keeper->for_queries && bit_test(state->bodies.unplaced, body)) return (Leaf){present_bounds(state, body), body};
  Bounds bounds = kl_grove_bounds(state, state->bodies.links[body].space, state->bodies.anchor[body],
                                  kl_proxy_whole_bounds(state, body, listed_reach(state, body)));
  return (Leaf){keeper->for_queries ? bounds_union(bounds, present_bounds(state, body)) : bounds, body};
}

// Has the frames around a body reach to where it is now, and lists their carriers again.
static void stretch_frames(State *state, uint32_t body) {
  Bodies *bodies = &state->bodies;
  for (uint32_t space; (space = bodies->links[body].space) && !body_is(bodies, body, BODY_HULL);) {
    uint32_t carrier = state->spaces.space[space].carrier;
    float needed = 1.001f * (length(pos_between(pos_from(state->spaces.interior[space].center), bodies->center[body])) +
                             whole_radius(state, body, listed_reach(state, body)));
    if (needed <= listed_reach(state, carrier)) return;
    state->spaces.grove[space].reach = needed;
    bit_set(bodies->unlisted, body = carrier);
  }
}

// Likewise for the step, whose reaches are state.
static void renew_proxy(State *state, uint32_t body) {
  Bodies *bodies = &state->bodies;
  for (;; body = state->spaces.space[bodies->links[body].space].carrier) {
    bit_set(bodies->unplaced, body), bit_set(bodies->singled, body);
    stamp_body(state, body);
    kl_proxy_renew(state, body);
    if (bodies->links[body].carried) state->spaces.grove[bodies->links[body].carried].reach = 0;
    if (bodies->links[body].space == ROOT_SPACE || !kl_widen_reach(state, body)) return;
  }
}

static Tree shape_tree_of(Broad *broad, const State *state, uint32_t body) {
  return (Tree){&broad->forest, &state->bodies.shape_tree[body], state->shapes.leaf};
}

static Leaf shape_leaf(const State *state, uint32_t shape) {
  const Form *form = &state->shapes.form[shape];
  Bounds core = kl_form_core_bounds(form);
  return (Leaf){{sub(core.lower, uniform(form->radius)), add(core.upper, uniform(form->radius))}, shape};
}

void kl_broad_drop_shape_tree(Broad *broad, State *state, uint32_t body) {
  if (broad->built) kl_tree_clear(shape_tree_of(broad, state, body));
}

// Without memory for one more leaf, the tree is left for the next step or query to build.
void kl_broad_add_shape(Broad *broad, State *state, Memory *memory, uint32_t shape) {
  Tree tree = shape_tree_of(broad, state, state->shapes.owner[shape].body);
  tree.places[shape] = 0; // a row that a restore freed still has its old place
  if (broad->built && *tree.root && !kl_tree_place(memory, tree, shape_leaf(state, shape))) kl_tree_clear(tree);
}

void kl_broad_remove_shape(Broad *broad, State *state, uint32_t shape) {
  Tree tree = shape_tree_of(broad, state, state->shapes.owner[shape].body);
  if (broad->built && *tree.root) kl_tree_remove(tree, shape);
}

// Frees the leaves.
static bool build_from(Memory *memory, Tree tree, Leaf *leaves, uint32_t count) {
  bool built = kl_tree_build(memory, tree, leaves, count);
  kl_release(memory, leaves, count * sizeof *leaves);
  return built;
}

// A hull uses its carrier's.
static bool ensure_shape_tree(const Keeper *keeper, uint32_t body) {
  const State *state = keeper->state;
  const Links *links = &state->bodies.links[body];
  if (links->shape_count <= FEW_SHAPES) return true;
  Broad *broad = keeper->broad;
  Tree tree = shape_tree_of(broad, state, state->shapes.owner[links->first_shape].body);
  if (*tree.root) return true;
  Leaf *leaves = kl_allocate(keeper->memory, links->shape_count * sizeof *leaves), *next = leaves;
  if (!leaves) return false;
  EACH_SHAPE (shape, state, body) *next++ = shape_leaf(state, shape);
  return build_from(keeper->memory, tree, leaves, links->shape_count);
}

void kl_broad_remove(Broad *broad, State *state, uint32_t body) {
  if (!broad->built || !state->bodies.leaf[body]) return;
  kl_tree_remove(tree_of(broad, state, body), body);
  grove_of(state, body)->leaves[tree_kind(state, body)]--;
}

// Counts a body that is about to enter a tree. The first in a space sets the origin.
static void announce(const State *state, uint32_t body) {
  Grove *grove = grove_of(state, body);
  if (!(grove->leaves[0] | grove->leaves[1])) grove->origin = state->bodies.center[body];
  grove->leaves[tree_kind(state, body)]++;
  grove->arrivals[tree_kind(state, body)]++;
}

static bool build_tree_of(const Keeper *keeper, uint32_t body) {
  Broad *broad = keeper->broad;
  const State *state = keeper->state;
  int kind = tree_kind(state, body);
  uint32_t count = grove_of(state, body)->leaves[kind];
  Leaf *leaves = kl_allocate(keeper->memory, count * sizeof *leaves), *next = leaves;
  if (!leaves) return false;
  EACH_MEMBER (member, state, state->bodies.links[body].space)
    if (collides(state, member) && tree_kind(state, member) == kind) *next++ = leaf_of(keeper, member);
  return build_from(keeper->memory, tree_of(broad, state, body), leaves, count);
}

// A tree that is at least a third newcomers is built anew, which is quicker than inserting them and gives a better one.
static bool place(const Keeper *keeper, uint32_t body) {
  Grove *grove = grove_of(keeper->state, body);
  int kind = tree_kind(keeper->state, body);
  uint32_t arrivals = grove->arrivals[kind];
  grove->arrivals[kind] = 0;
  if (arrivals >= FEWEST_TO_BUILD && 3 * arrivals >= grove->leaves[kind]) {
    grove->built_in[kind] = keeper->broad->updates;
    return build_tree_of(keeper, body);
  }
  if (grove->built_in[kind] == keeper->broad->updates) return true;
  return kl_tree_place(keeper->memory, tree_of(keeper->broad, keeper->state, body), leaf_of(keeper, body));
}

static bool take_note(const Keeper *keeper, uint32_t body) {
  const State *state = keeper->state;
  if (!state->bodies.leaf[body]) announce(state, body);
  keeper->broad->has_sensors |= state->bodies.links[body].sensor_count != 0;
  return ensure_shape_tree(keeper, body);
}

static bool rebuild(const Keeper *keeper) {
  Broad *broad = keeper->broad;
  const State *state = keeper->state;
  const Bodies *bodies = &state->bodies;
  const Contacts *contacts = &state->contacts;
  if (!kl_key_set_reserve(keeper->memory, &broad->pairs, contacts->table.census.live)) return false;
  kl_key_set_clear(&broad->pairs);
  for (uint32_t contact = 1; contact < contacts->table.census.rows; contact++) {
    const uint32_t *shape = contacts->pair[contact].shape;
    if (shape[0]) key_set_add(&broad->pairs, pair_key(shape[0], shape[1]));
  }
  uint32_t rows = bodies->table.census.rows;
  broad->forest.nodes.count = broad->forest.first_free = 0;
  memset(state->spaces.grove, 0, state->spaces.table.census.rows * sizeof(Grove));
  memset(bodies->leaf, 0, rows * sizeof *bodies->leaf);
  memset(bodies->shape_tree, 0, rows * sizeof *bodies->shape_tree);
  for (uint32_t body = 1; keeper->for_queries && body < rows; body++) stretch_frames(keeper->state, body);
  for (uint32_t body = 1; body < rows; body++)
    if (collides(state, body) && !take_note(keeper, body)) return false;
  for (uint32_t body = 1; body < rows; body++)
    if (collides(state, body) && !bodies->leaf[body] && !place(keeper, body)) return false;
  return true;
}

static void list_body(const Keeper *keeper, uint32_t body) {
  bit_clear(keeper->state->bodies.misplaced, body);
  if (collides(keeper->state, body))
    PUSH(keeper->broad->unplaced, body);
  else
    kl_broad_remove(keeper->broad, keeper->state, body);
}

static bool place_listed(const Keeper *keeper) {
  const Broad *broad = keeper->broad;
  for (uint32_t i = 0; i < broad->unplaced.count; i++)
    if (!take_note(keeper, broad->unplaced.items[i])) return false;
  for (uint32_t i = 0; i < broad->unplaced.count; i++)
    if (!place(keeper, broad->unplaced.items[i])) return false;
  return true;
}

// Gives leaves to the bodies that have changed, and to those that a restore has misplaced. There must be room to list
// them all.
static bool update_trees(const Keeper *keeper, uint64_t *changed) {
  Broad *broad = keeper->broad;
  State *state = keeper->state;
  const Bodies *bodies = &state->bodies;
  broad->updates++;
  EACH_BIT (body, changed, bodies->table.census.rows) (keeper->for_queries ? stretch_frames : renew_proxy)(state, body);
  EACH_BIT (body, changed, bodies->table.census.rows) {
    bit_clear(changed, body);
    list_body(keeper, body);
  }
  EACH_BIT (body, bodies->misplaced, bodies->table.census.rows) list_body(keeper, body);
  return broad->built ? place_listed(keeper) : rebuild(keeper);
}

bool kl_broad_update(Broad *broad, State *state, Workplace workplace, Sieves sieves) {
  Bodies *bodies = &state->bodies;
  if (!REFILL(workplace.memory, broad->unplaced, bodies->table.census.live) ||
      !kl_slide_proxies(broad, state, workplace))
    return false;
  broad->built = update_trees(&(Keeper){broad, state, workplace.memory, false}, bodies->singled);
  broad->unplaced.count = 0;
  EACH_BIT (body, bodies->unplaced, bodies->table.census.rows) {
    bit_clear(bodies->unlisted, body);
    if (bodies->leaf[body]) PUSH(broad->unplaced, body);
  }
  return broad->built && kl_find_pairs(broad, state, workplace, sieves);
}

// A body that a contact has thrown off its forecast may have left its leaf.
static bool catch_up(const Keeper *keeper, const KeelBody *moved, size_t count) {
  const State *state = keeper->state;
  for (size_t i = 0; i < count; i++) {
    uint32_t body = table_find(&state->bodies.table, moved[i].value);
    if (!state->bodies.leaf[body]) continue;
    Bounds held = kl_tree_leaf_bounds(tree_of(keeper->broad, state, body), body);
    if (!bounds_equal(held, bounds_union(held, present_bounds(state, body))) && !place(keeper, body)) return false;
  }
  return true;
}

bool kl_broad_refresh(Broad *broad, State *state, Memory *memory, const KeelBody *moved, size_t moved_count) {
  Keeper keeper = {broad, state, memory, true};
  for (size_t i = 0; state->spaces.table.census.live && i < moved_count; i++)
    stretch_frames(state, table_find(&state->bodies.table, moved[i].value));
  broad->built = REFILL(memory, broad->unplaced, state->bodies.table.census.live) &&
                 update_trees(&keeper, state->bodies.unlisted) && catch_up(&keeper, moved, moved_count);
  return broad->built;
}

void kl_broad_release(Broad *broad, Memory *memory) {
  RELEASE(memory, broad->forest.nodes);
  kl_key_set_release(memory, &broad->pairs);
  RELEASE(memory, broad->unplaced);
  RELEASE(memory, broad->new_pairs);
  *broad = (Broad){.forest.descend = broad->forest.descend};
}
