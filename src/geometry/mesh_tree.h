// Sorts the triangles of a mesh into a tree.
#pragma once

#include "geometry/walk.h"
#include "geometry/workshop.h"

// A triangle's bounds, and its number.
typedef struct Item {
  float lower[3];
  uint32_t triangle;
  float upper[3];
  uint32_t padding;
} Item;

typedef struct MeshTree {
  ARRAY(Branch) branches;
  ARRAY(Span) leaves; // of items, at most four each
} MeshTree;

// Reorders the items. The caller releases the tree's arrays, also on failure.
MUST_USE bool kl_build_mesh_tree(Memory *memory, Item *items, uint32_t count, MeshTree *tree);
