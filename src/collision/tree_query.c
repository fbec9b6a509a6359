// Finding the leaves of a tree that overlap some bounds.
#include "collision/walk.h"

void kl_trees_query(const Forest *forest, const uint32_t roots[2], Bounds bounds, TreeVisitor *visit, void *context) {
  Walk walk;
  walk_start_still(&walk, WITHIN, forest, roots, four_from(bounds.lower), four_from(bounds.upper));
  for (uint32_t body; (body = walk_next(&walk, 0));) visit(context, body);
}

// A bit for each child that overlaps the bounds.
INLINE uint32_t overlapping_turned(const Node *node, const Axes *axes, Bounds bounds) {
  uint32_t bits = 0;
  UNROLLED
  for (int i = 0; i < FAN; i += 4) {
    FourMask hit = {-1, -1, -1, -1};
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
      Vec3 row = vec3(component(axes->x, axis), component(axes->y, axis), component(axes->z, axis));
      Four low = {0}, high = {0};
      UNROLLED
      for (int own = 0; own < 3; own++) {
        Four a = four_load(&node->lower[own][i]) * component(row, own),
             b = four_load(&node->upper[own][i]) * component(row, own);
        low += four_minimum(a, b), high += four_maximum(a, b);
      }
      hit &= (low <= component(bounds.upper, axis)) & (high >= component(bounds.lower, axis));
    }
    bits |= four_bits(hit) << i;
  }
  return bits & ((1u << node->count) - 1);
}

void kl_tree_query_turned(const Forest *forest, uint32_t root, Axes axes, Bounds bounds, TreeVisitor *visit,
                          void *context) {
  uint32_t stack[MAX_HEIGHT * FAN], depth = root != 0;
  stack[0] = root;
  while (depth) {
    const Node *node = &forest->nodes.items[stack[--depth]];
    for (uint32_t bits = overlapping_turned(node, &axes, bounds); bits; bits &= bits - 1) {
      uint32_t child = node->child[__builtin_ctz(bits)];
      if (child & TREE_LEAF)
        visit(context, child ^ TREE_LEAF);
      else
        stack[depth++] = child;
    }
  }
}
