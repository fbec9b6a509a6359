// Dividing leaves by where their centres are, for building trees and for splitting their nodes.
#pragma once

#include "collision/tree.h"

// Twice the centre of a leaf, and where to find the rest. Sorting moves only these.
typedef struct Mark {
  _Alignas(16) float at[3];
  uint32_t leaf;
} Mark;

void kl_mark_leaves(const Leaf *leaves, Mark *marks, uint32_t count);

// Puts first the `rank` leaves that are lowest along the axis where their centres spread most.
void kl_divide_marks(Mark *marks, uint32_t count, uint32_t rank);

// Moves to the end the marks of leaves that are at least half as wide as all the centres are, and returns how many.
uint32_t kl_set_giants_apart(const Leaf *leaves, Mark *marks, uint32_t count);
