// Trees of bounds with eight children to a node: building them, and keeping them as leaves come, move and go.
#include "collision/tree.h"

#include "collision/marks.h"
#include "lanes/four.h"

#include <float.h>

enum {
  BUILT_FAN = 6, // a new tree leaves room to insert
  MOVES_PER_INSERTION = 16,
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
  fresh->height = height, fresh->place = 0;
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

// Gives a node's parent its bounds, and returns that parent if they have changed.
INLINE uint32_t refit(Tree tree, uint32_t node) {
  uint32_t place = node_at(tree, node)->place;
  if (!place) return 0;
  Node *parent = node_at(tree, place / FAN);
  Bounds fresh = node_bounds(node_at(tree, node));
  if (bounds_equal(fresh, child_bounds(parent, place % FAN))) return 0;
  set_child_bounds(parent, place % FAN, fresh);
  return place / FAN;
}

static void refit_above(Tree tree, uint32_t node) {
  while (node) node = refit(tree, node);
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
  kl_mark_leaves(all, marks, FAN + 1);
  kl_divide_marks(marks, FAN + 1, FAN / 2);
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

// A leaf is inserted anew now and then, by the dice of its bounds, so that the tree follows a crowd that mixes.
static bool may_stay(const Node *node, Bounds bounds) {
  uint32_t dice[3];
  memcpy(dice, &bounds.lower, sizeof dice);
  return !node->place ||
         (node->count > 1 && (dice[0] + dice[1] + dice[2]) * 0x9e3779b9 > UINT32_MAX / MOVES_PER_INSERTION);
}

// Gives a leaf its bounds, and returns its node if that must now be refitted.
INLINE uint32_t slide(Tree tree, Leaf leaf, bool *done) {
  uint32_t place = tree.places[leaf.body];
  Node *node = node_at(tree, place / FAN);
  bool changed = !bounds_equal(child_bounds(node, place % FAN), leaf.bounds);
  *done = !changed || may_stay(node, leaf.bounds);
  if (!changed || !*done) return 0;
  set_child_bounds(node, place % FAN, leaf.bounds);
  return place / FAN;
}

bool kl_tree_place(Memory *memory, Tree tree, Leaf leaf) {
  if (tree.places[leaf.body]) {
    bool done;
    uint32_t node = slide(tree, leaf, &done);
    if (node) refit_above(tree, node);
    if (done) return true;
    kl_tree_remove(tree, leaf.body);
  }
  return insert(memory, tree, leaf);
}

bool kl_begin_sliding(Sliding *sliding, Forest *forest, Workplace workplace) {
  uint32_t words = words_for(forest->nodes.count);
  uint64_t *bits = kl_take_scratch(workplace.memory, workplace.scratch, 2 * sizeof *bits * words);
  if (!bits) return false;
  memset(bits, 0, 2 * sizeof *bits * words);
  *sliding = (Sliding){forest, bits, bits + words};
  return true;
}

bool kl_slide_leaf(const Sliding *sliding, uint32_t *places, Leaf leaf) {
  Tree tree = {.forest = sliding->forest};
  tree.places = places;
  bool done;
  uint32_t node = slide(tree, leaf, &done);
  if (node) bit_set_shared(node_at(tree, node)->height ? sliding->high : sliding->low, node);
  return done;
}

void kl_refit_low_nodes(const Sliding *sliding, Span words) {
  Tree tree = {.forest = sliding->forest};
  EACH_BIT_IN (node, sliding->low, words) {
    uint32_t parent = refit(tree, node);
    if (parent) bit_set_shared(sliding->high, parent);
  }
}

void kl_end_sliding(const Sliding *sliding) {
  EACH_BIT (node, sliding->high, sliding->forest->nodes.count) refit_above((Tree){.forest = sliding->forest}, node);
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
  kl_divide_marks(marks, count, first);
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

bool kl_tree_build(Memory *memory, Tree tree, const Leaf *leaves, uint32_t count) {
  Mark *marks = kl_allocate(memory, count * sizeof *marks);
  if (!marks) return false;
  kl_mark_leaves(leaves, marks, count);
  uint32_t giants = kl_set_giants_apart(leaves, marks, count), rest = count - giants, height = 0;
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
