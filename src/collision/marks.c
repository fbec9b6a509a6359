// Dividing leaves by where their centres are.
#include "collision/marks.h"

#include "lanes/four.h"

enum {
  FEW_MARKS = 64,  // fewer than this are all looked at, and sorted outright
  MOST_GIANTS = 6, // such as a floor, a ceiling and four walls
};

void kl_mark_leaves(const Leaf *leaves, Mark *marks, uint32_t count) {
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

// Hoare's selection.
void kl_divide_marks(Mark *marks, uint32_t count, uint32_t rank) {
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

uint32_t kl_set_giants_apart(const Leaf *leaves, Mark *marks, uint32_t count) {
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
