// Trees of bounds with eight children to a node (Guttman's R-tree). Leaves are all at one depth, but for a few so
// large that every search would follow the way down to them.
//
// A tree is only a filter. Whoever queries it tests what it returns and sorts the result, so its shape never shows.
#pragma once

#include "base/team.h"
#include "collision/descent.h"
#include "geometry/measure.h"

enum {
  FAN = 8,
  MAX_HEIGHT = 24, // a level takes four times the insertions of the one below, so this is never reached
};

#define TREE_LEAF 0x80000000u

// A child that is absent has inside-out bounds, which overlap nothing.
typedef struct Node {
  float lower[3][FAN], upper[3][FAN];
  uint32_t child[FAN]; // nodes, or bodies with TREE_LEAF
  uint32_t count, height;
  uint32_t place; // in its parent, as node * FAN + child; 0 for a root; the next free node for a free one
  uint32_t padding[5];
} Node;

// The nodes of any number of trees. Node 0 is never used.
typedef struct Forest {
  ARRAY(Node) nodes;
  uint32_t first_free;
  Descent *descend; // at the world's width; or null, for four lanes
} Forest;

typedef struct Tree {
  Forest *forest;
  uint32_t *root;   // 0 if it is empty
  uint32_t *places; // for each body, the place of its leaf, or 0
} Tree;

typedef struct Leaf {
  Bounds bounds;
  uint32_t body;
} Leaf;

// Inserts a body, or gives it new bounds. If memory runs out, the tree is left without it.
MUST_USE bool kl_tree_place(Memory *memory, Tree tree, Leaf leaf);
void kl_tree_remove(Tree tree, uint32_t body);

// Many leaves can be given new bounds at once, on any threads, so long as no tree changes its shape. The four calls
// come in this order, and the middle two may be shared. Each node is then refitted once, however many of its leaves
// moved.
typedef struct Sliding {
  Forest *forest;
  uint64_t *low, *high; // the nodes that are to be refitted: those of height 0, and the rest
} Sliding;

MUST_USE bool kl_begin_sliding(Sliding *sliding, Forest *forest, Workplace workplace);
// For a body that has a leaf. Returns false, and does nothing, if that had better go through kl_tree_place.
bool kl_slide_leaf(const Sliding *sliding, uint32_t *places, Leaf leaf);
void kl_refit_low_nodes(const Sliding *sliding, Span words);
void kl_end_sliding(const Sliding *sliding);

// Of the node that has a place, or 0.
static inline void kl_tree_prefetch(const Forest *forest, uint32_t place) {
  for (size_t at = 0; place && at < sizeof(Node); at += CACHE_LINE)
    __builtin_prefetch((const char *)&forest->nodes.items[place / FAN] + at);
}

// Replaces the tree with one of these leaves. There is at least one.
MUST_USE bool kl_tree_build(Memory *memory, Tree tree, const Leaf *leaves, uint32_t count);

void kl_tree_clear(Tree tree);

Bounds kl_tree_leaf_bounds(Tree tree, uint32_t body);

typedef void TreeVisitor(void *context, uint32_t body);

// Two trees are searched together in little more time than one. Either root may be 0.
void kl_trees_query(const Forest *forest, const uint32_t roots[2], Bounds bounds, TreeVisitor *visit, void *context);

static inline void kl_tree_query(const Forest *forest, uint32_t root, Bounds bounds, TreeVisitor *visit,
                                 void *context) {
  if (root) kl_trees_query(forest, (uint32_t[]){root, 0}, bounds, visit, context);
}

// The same for a tree that is turned to `axes` about its origin.
void kl_tree_query_turned(const Forest *forest, uint32_t root, Axes axes, Bounds bounds, TreeVisitor *visit,
                          void *context);
