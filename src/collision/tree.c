// Trees of bounds with eight children to a node: building them, and keeping them as leaves come, move and go.
#include "collision/tree.h"

#include "lanes/four.h"

#include <float.h>

enum {
  FEW_MARKS = 64,      // fewer than this are all looked at, and sorted outright
  BUILT_FAN = 6,       // a new tree leaves room to insert
  MOST_GIANTS = 6,     // such as a floor, a ceiling and four walls
  MOVES_PER_MOVE = 16, // one move in so many reinserts its leaf, so that the tree follows a crowd that mixes
};

static const Bounds NOWHERE = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static Node *node_at(Tree tree, uint32_t node) { return &tree.forest->nodes.items[node]; }

static Bounds child_bounds(const Node *node, uint32_t i) {
  return (Bounds){{node->lower[0][i], node->lower[1][i], node->lower[2][i]},
                  {node->upper[0][i], node->upper[1][i], node->upper[2][i]}};
}

static void set_child_bounds(Node *node, uint32_t i, Bounds bounds) {
  node->lower[0][i] = bounds.lower.x, node->lower[1][i] = bounds.lower.y, node->lower[2][i] = bounds.lower.z;
  node->upper[0][i] = bounds.upper.x, node->upper[1][i] = bounds.upper.y, node->upper[2][i] = bounds.upper.z;
}

INLINE float least(const float values[FAN]) {
  Four four = four_minimum(four_load(values), four_load(values + 4));
  return minimum(minimum(four[0], four[1]), minimum(four[2], four[3]));
}

INLINE float greatest(const float values[FAN]) {
  Four four = four_maximum(four_load(values), four_load(values + 4));
  return maximum(maximum(four[0], four[1]), maximum(four[2], four[3]));
}

static Bounds node_bounds(const Node *node) {
  return (Bounds){{least(node->lower[0]), least(node->lower[1]), least(node->lower[2])},
                  {greatest(node->upper[0]), greatest(node->upper[1]), greatest(node->upper[2])}};
}

Bounds kl_tree_leaf_bounds(Tree tree, uint32_t body) {
  return child_bounds(node_at(tree, tree.places[body] / FAN), tree.places[body] % FAN);
}

static bool reserve_nodes(Memory *memory, Forest *forest, uint32_t extra) {
  if (!RESERVE(memory, forest->nodes, forest->nodes.count + extra + 1)) return false;
  if (!forest->nodes.count) forest->nodes.count = 1;
  return true;
}

static void clear_children(Node *node) {
  node->count = 0;
  for (uint32_t i = 0; i < FAN; i++) set_child_bounds(node, i, NOWHERE);
}

static uint32_t new_node(Tree tree, uint32_t height) {
  Forest *forest = tree.forest;
  uint32_t node = forest->first_free ? forest->first_free : forest->nodes.count++;
  if (forest->first_free) forest->first_free = node_at(tree, node)->place;
  Node *fresh = node_at(tree, node);
  memset(fresh->child, 0, sizeof fresh->child);
  fresh->height = height, fresh->place = fresh->moves = 0;
  clear_children(fresh);
  return node;
}

static void free_node(Tree tree, uint32_t node) {
  node_at(tree, node)->place = tree.forest->first_free;
  tree.forest->first_free = node;
}

static Leaf marked(Leaf leaf) { return (Leaf){leaf.bounds, leaf.body | TREE_LEAF}; }

// Here and below, a Leaf that has not been marked stands for a node.
static void set_child(Tree tree, uint32_t node, uint32_t i, Leaf leaf) {
  Node *parent = node_at(tree, node);
  parent->child[i] = leaf.body;
  set_child_bounds(parent, i, leaf.bounds);
  *(leaf.body & TREE_LEAF ? &tree.places[leaf.body ^ TREE_LEAF] : &node_at(tree, leaf.body)->place) = node * FAN + i;
}

static void append_child(Tree tree, uint32_t node, Leaf leaf) {
  set_child(tree, node, node_at(tree, node)->count++, leaf);
}

static Leaf as_child(Tree tree, uint32_t node) { return (Leaf){node_bounds(node_at(tree, node)), node}; }

static void refit_above(Tree tree, uint32_t node) {
  for (uint32_t place; (place = node_at(tree, node)->place); node = place / FAN) {
    Node *parent = node_at(tree, place / FAN);
    Bounds fresh = node_bounds(node_at(tree, node));
    if (bounds_equal(fresh, child_bounds(parent, place % FAN))) return;
    set_child_bounds(parent, place % FAN, fresh);
  }
}

// Twice the centre of a leaf, and where to find the rest. Sorting moves only these.
typedef struct Mark {
  _Alignas(16) float at[3];
  uint32_t leaf;
} Mark;

static void mark_leaves(const Leaf *leaves, Mark *marks, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    Vec3 at = add(leaves[i].bounds.lower, leaves[i].bounds.upper);
    marks[i] = (Mark){{at.x, at.y, at.z}, i};
  }
}

// Puts first the leaves that are below the pivot, or level with it too, and returns how many. It has no branch to
// guess.
INLINE uint32_t partition(Mark *marks, uint32_t count, int axis, float pivot, bool level_too) {
  uint32_t below = 0;
  // Judging a block before moving any of it keeps each load from waiting on the last comparison.
  for (uint32_t first = 0; first < count; first += FEW_MARKS) {
    uint32_t size = count - first < FEW_MARKS ? count - first : FEW_MARKS, found = 0;
    uint64_t low = 0;
    for (uint32_t i = size; i--;)
      low = 2 * low + (level_too ? marks[first + i].at[axis] <= pivot : marks[first + i].at[axis] < pivot);
    for (; low; low &= low - 1, found++) {
      Mark *from = &marks[first + (uint32_t)__builtin_ctzll(low)], mark = *from;
      *from = marks[below + found];
      marks[below + found] = mark;
    }
    below += found;
  }
  return below;
}

// Sorts a few marks by counting, for each, how many come before it. That has no branch to guess either.
static void sort_few(Mark *marks, uint32_t count, int axis, float low, float spread) {
  _Alignas(16) int32_t keys[FEW_MARKS + 3];
  Mark unsorted[FEW_MARKS];
  float steps = 0x1p20f / (spread + 1e-20f);
  for (uint32_t i = 0; i < count; i++) {
    unsorted[i] = marks[i];
    keys[i] = (int32_t)clamp((marks[i].at[axis] - low) * steps, -0x1p22f, 0x1p22f) * FEW_MARKS + (int32_t)i;
  }
  keys[count] = keys[count + 1] = keys[count + 2] = INT32_MAX;
  for (uint32_t i = 0; i < count; i++) {
    FourMask before = {0};
    for (uint32_t j = 0; j < count; j += 4) before -= (FourMask)four_load(&keys[j]) < keys[i];
    marks[before[0] + before[1] + before[2] + before[3]] = unsorted[i];
  }
}

// Of a sample of the marks, from `low`. The last lane is not used.
INLINE Four spread_of(const Mark *marks, uint32_t count, Four *low) {
  Four high = *low = four_load(marks);
  for (uint32_t i = 1; i < count; i += 1 + count / FEW_MARKS)
    *low = four_minimum(*low, four_load(&marks[i])), high = four_maximum(high, four_load(&marks[i]));
  return high - *low;
}

// Puts first the `rank` leaves that are lowest along the axis where their centres spread most (Hoare's selection).
static void divide(Mark *marks, uint32_t count, uint32_t rank) {
  Four low, spread = spread_of(marks, count, &low);
  int axis = spread[0] >= spread[1] && spread[0] >= spread[2] ? 0 : spread[2] >= spread[1] ? 2 : 1;
  for (uint64_t dice = count; rank && rank < count;) {
    if (count < FEW_MARKS) {
      sort_few(marks, count, axis, low[axis], spread[axis]);
      return;
    }
    // The pivot is of the same rank among a sample. No regular layout makes every such sample a bad one.
    Mark samples[FEW_MARKS];
    uint32_t sampled = count < 1024 ? 11 : FEW_MARKS - 1;
    for (uint32_t i = 0; i < sampled; i++) {
      dice = dice * 6364136223846793005 + 1442695040888963407;
      samples[i] = marks[(dice >> 32) * count >> 32];
    }
    sort_few(samples, sampled, axis, low[axis], spread[axis]);
    float pivot = samples[(uint64_t)rank * sampled / count].at[axis];
    uint32_t below = partition(marks, count, axis, pivot, false);
    if (below > rank) {
      count = below;
      continue;
    }
    if (!below) below = partition(marks, count, axis, pivot, true);
    if (below > rank) return; // the rest are level
    marks += below, count -= below, rank -= below;
  }
}

// A full node splits in two, and its parent takes the new half.
static void add_child(Tree tree, uint32_t node, Leaf leaf) {
  Node *full = node_at(tree, node);
  if (full->count < FAN) {
    append_child(tree, node, leaf);
    refit_above(tree, node);
    return;
  }
  Leaf all[FAN + 1] = {[FAN] = leaf};
  for (uint32_t i = 0; i < FAN; i++) all[i] = (Leaf){child_bounds(full, i), full->child[i]};
  Mark marks[FAN + 1];
  mark_leaves(all, marks, FAN + 1);
  divide(marks, FAN + 1, FAN / 2);
  uint32_t sibling = new_node(tree, full->height);
  clear_children(full);
  for (uint32_t i = 0; i <= FAN; i++) append_child(tree, i < FAN / 2 ? node : sibling, all[marks[i].leaf]);
  if (!full->place) {
    *tree.root = new_node(tree, full->height + 1);
    append_child(tree, *tree.root, as_child(tree, node));
  }
  set_child_bounds(node_at(tree, full->place / FAN), full->place % FAN, node_bounds(full));
  add_child(tree, full->place / FAN, as_child(tree, sibling));
}

// The child whose surface would grow least. A tenth of the surface itself counts too, or a child that holds something
// huge, and so never grows, would draw everything in. It is a leaf only if all are.
static uint32_t best_child(const Node *node, Bounds bounds) {
  float costs[FAN];
  UNROLLED
  for (int i = 0; i < FAN; i += 4) {
    Four old[3], grown[3];
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
      Four lower = four_load(&node->lower[axis][i]), upper = four_load(&node->upper[axis][i]);
      old[axis] = upper - lower;
      grown[axis] = four_maximum(upper, component(bounds.upper, axis) - (Four){0}) -
                    four_minimum(lower, component(bounds.lower, axis) - (Four){0});
    }
    Four cost =
        grown[0] * (grown[1] + grown[2]) + grown[1] * grown[2] - 0.9f * (old[0] * (old[1] + old[2]) + old[1] * old[2]);
    four_store(&costs[i], four_pick((FourMask)four_load(&node->child[i]) < 0, four_of(FLT_MAX), cost));
  }
  uint32_t best = 0;
  for (uint32_t i = 1; i < node->count; i++) best = costs[i] < costs[best] ? i : best;
  return node->child[best];
}

static bool insert(Memory *memory, Tree tree, Leaf leaf) {
  if (!reserve_nodes(memory, tree.forest, *tree.root ? node_at(tree, *tree.root)->height + 2 : 1)) return false;
  if (!*tree.root) *tree.root = new_node(tree, 0);
  uint32_t node = *tree.root;
  while (node_at(tree, node)->height) {
    uint32_t child = best_child(node_at(tree, node), leaf.bounds);
    if (child & TREE_LEAF) break;
    node = child;
  }
  add_child(tree, node, marked(leaf));
  return true;
}

static void remove_child(Tree tree, uint32_t place) {
  uint32_t node = place / FAN;
  Node *parent = node_at(tree, node);
  uint32_t last = --parent->count;
  if (place % FAN != last) set_child(tree, node, place % FAN, (Leaf){child_bounds(parent, last), parent->child[last]});
  set_child_bounds(parent, last, NOWHERE);
  if (parent->count) {
    refit_above(tree, node);
    return;
  }
  if (parent->place)
    remove_child(tree, parent->place);
  else
    *tree.root = 0;
  free_node(tree, node);
}

void kl_tree_remove(Tree tree, uint32_t body) {
  remove_child(tree, tree.places[body]);
  tree.places[body] = 0;
  for (uint32_t top;
       (top = *tree.root) && node_at(tree, top)->count == 1 && node_at(tree, top)->child[0] < TREE_LEAF;) {
    *tree.root = node_at(tree, top)->child[0];
    node_at(tree, *tree.root)->place = 0;
    free_node(tree, top);
  }
}

bool kl_tree_place(Memory *memory, Tree tree, Leaf leaf) {
  uint32_t place = tree.places[leaf.body];
  if (!place) return insert(memory, tree, leaf);
  Node *node = node_at(tree, place / FAN);
  if (bounds_equal(child_bounds(node, place % FAN), leaf.bounds)) return true;
  if (node->place && (node->count == 1 || ++node->moves % MOVES_PER_MOVE == 0)) {
    kl_tree_remove(tree, leaf.body);
    return insert(memory, tree, leaf);
  }
  set_child_bounds(node, place % FAN, leaf.bounds);
  refit_above(tree, place / FAN);
  return true;
}

static void free_all(Tree tree, uint32_t node) {
  const Node *parent = node_at(tree, node);
  for (uint32_t i = 0; i < parent->count; i++)
    if (parent->child[i] < TREE_LEAF) free_all(tree, parent->child[i]);
  free_node(tree, node);
}

void kl_tree_clear(Tree tree) {
  if (*tree.root) free_all(tree, *tree.root);
  *tree.root = 0;
}

static uint32_t build_node(Tree tree, const Leaf *leaves, Mark *marks, uint32_t count, uint32_t height);

// Halves the leaves until there is a part for each of `parts` children.
static void build_children(Tree tree, uint32_t node, const Leaf *leaves, Mark *marks, uint32_t count, uint32_t parts) {
  if (parts == 1) {
    append_child(tree, node, as_child(tree, build_node(tree, leaves, marks, count, node_at(tree, node)->height - 1)));
    return;
  }
  uint32_t first = (uint32_t)((uint64_t)count * (parts / 2) / parts);
  divide(marks, count, first);
  build_children(tree, node, leaves, marks, first, parts / 2);
  build_children(tree, node, leaves, marks + first, count - first, parts - parts / 2);
}

// How many leaves a new node of this height is meant to hold.
static uint32_t built_leaves(uint32_t height) { return height ? BUILT_FAN * built_leaves(height - 1) : BUILT_FAN; }

static uint32_t build_node(Tree tree, const Leaf *leaves, Mark *marks, uint32_t count, uint32_t height) {
  uint32_t node = new_node(tree, height);
  for (uint32_t i = 0; height == 1 && i < count; i++) __builtin_prefetch(&leaves[marks[i].leaf]); // they are all over
  if (height)
    build_children(tree, node, leaves, marks, count, (count - 1) / built_leaves(height - 1) + 1);
  else
    for (uint32_t i = 0; i < count; i++) append_child(tree, node, marked(leaves[marks[i].leaf]));
  return node;
}

// As build_node would make them: it deals the leaves out to its children as evenly as can be.
static uint32_t nodes_to_build(uint32_t count, uint32_t height) {
  if (!height) return 1;
  uint32_t parts = (count - 1) / built_leaves(height - 1) + 1;
  return 1 + parts * nodes_to_build((count - 1) / parts + 1, height - 1);
}

// Moves to the end the marks of leaves that are at least half as wide as all the centres are, and returns how many.
static uint32_t set_giants_apart(const Leaf *leaves, Mark *marks, uint32_t count) {
  Four low, spread = spread_of(marks, count, &low);
  float least = 0.25f * largest(vec3(spread[0], spread[1], spread[2]));
  uint32_t giants[MOST_GIANTS], found = 0;
  for (uint32_t i = count; i--;) {
    if (largest(sub(leaves[i].bounds.upper, leaves[i].bounds.lower)) < least) continue;
    if (found == MOST_GIANTS || count <= FAN) return 0;
    giants[found++] = i;
  }
  for (uint32_t i = 0; i < found; i++) {
    Mark giant = marks[giants[i]];
    marks[giants[i]] = marks[count - 1 - i];
    marks[count - 1 - i] = giant;
  }
  return found;
}

bool kl_tree_build(Memory *memory, Tree tree, const Leaf *leaves, uint32_t count) {
  Mark *marks = kl_allocate(memory, count * sizeof *marks);
  if (!marks) return false;
  mark_leaves(leaves, marks, count);
  uint32_t giants = set_giants_apart(leaves, marks, count), rest = count - giants, height = 0;
  while (rest > (uint64_t)built_leaves(height) * (FAN - giants) / BUILT_FAN) height++;
  bool has_room = reserve_nodes(memory, tree.forest, nodes_to_build(rest, height));
  if (has_room) {
    kl_tree_clear(tree);
    *tree.root = build_node(tree, leaves, marks, rest, height);
    for (uint32_t i = rest; i < count; i++) append_child(tree, *tree.root, marked(leaves[marks[i].leaf]));
  }
  kl_release(memory, marks, count * sizeof *marks);
  return has_room;
}
