// Sorts the triangles of a mesh into a tree, by the surface area heuristic over bins (Wald, "On fast Construction of
// SAH-based Bounding Volume Hierarchies", 2007).
#include "geometry/mesh_tree.h"

enum {
  BINS = 16,
  FEW = 16,          // a group this small is sorted and cut so as to fill its leaves
  CAREFUL_DEPTH = 24 // below it groups are only halved, which bounds the depth
};

// The fourth lanes are unused.
typedef struct Extent {
  Four lower, upper;
} Extent;

typedef struct Group {
  Extent extent;
  Span items;
} Group;

INLINE Extent no_extent(void) { return (Extent){four_of(__builtin_inff()), four_of(-__builtin_inff())}; }
INLINE Extent join(Extent a, Extent b) {
  return (Extent){four_minimum(a.lower, b.lower), four_maximum(a.upper, b.upper)};
}

INLINE Extent extent_of(const Item *item) {
  // As a float the triangle's number would be a denormal, and slow.
  Four lower = four_load(item);
  return (Extent){(Four)((FourMask)lower & (FourMask){-1, -1, -1, 0}), four_load((const char *)item + sizeof lower)};
}

INLINE float half_area(Extent extent) {
  Four size = extent.upper - extent.lower;
  return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

// Twice its middle.
INLINE float middle(const Item *item, int axis) { return item->lower[axis] + item->upper[axis]; }

static Group group_of(const Item *items, Span span) {
  Extent extent = no_extent();
  for (uint32_t i = span.begin; i < span.end; i++) extent = join(extent, extent_of(&items[i]));
  return (Group){extent, span};
}

// The axis along which the items' middles are most spread, and the range of `middle` along it. For a large group a
// sample will do.
static int widest_axis(const Item *items, Span span, float *low, float *range) {
  Extent middles = no_extent();
  for (uint32_t i = span.begin, stride = span_length(span) / 128 | 1; i < span.end; i += stride) {
    Extent extent = extent_of(&items[i]);
    middles = join(middles, (Extent){extent.lower + extent.upper, extent.lower + extent.upper});
  }
  Four size = middles.upper - middles.lower;
  int axis = size[1] > size[0];
  axis = size[2] > size[axis] ? 2 : axis;
  *low = middles.lower[axis];
  *range = size[axis];
  return axis;
}

static void sort_along(Item *items, Span span, int axis) {
  Item unsorted[FEW];
  float keys[FEW];
  uint32_t count = span_length(span);
  memcpy(unsorted, items + span.begin, count * sizeof *items);
  for (uint32_t i = 0; i < FEW; i++) keys[i] = i < count ? middle(&unsorted[i], axis) : __builtin_inff();
  // Counting the items that come before each takes no branch.
  for (uint32_t i = 0; i < count; i++) {
    FourMask before = {0}, index = {0, 1, 2, 3};
    for (uint32_t first = 0; first < count; first += 4, index += 4) {
      Four others = four_load(keys + first);
      before -= (others < keys[i]) | ((others == keys[i]) & (index < (int32_t)i));
    }
    items[span.begin + (uint32_t)(before[0] + before[1] + before[2] + before[3])] = unsorted[i];
  }
}

typedef struct Binning {
  int axis;
  float low, scale;
} Binning;

INLINE int bin_of(Binning binning, const Item *item) {
  return (int)clamp((middle(item, binning.axis) - binning.low) * binning.scale, 0, BINS - 1);
}

// Returns false if all the items fall in one bin.
static bool split_by_area(Item *items, Span span, Binning binning, Group *left, Group *right) {
  Extent bins[BINS], from[BINS + 1];
  uint32_t counts[BINS] = {0};
  for (int bin = 0; bin < BINS; bin++) bins[bin] = no_extent();
  for (uint32_t i = span.begin; i < span.end; i++) {
    int bin = bin_of(binning, &items[i]);
    bins[bin] = join(bins[bin], extent_of(&items[i]));
    counts[bin]++;
  }
  from[BINS] = no_extent();
  for (int bin = BINS - 1; bin > 0; bin--) from[bin] = join(from[bin + 1], bins[bin]);

  int cut = 0;
  float least = __builtin_inff();
  Group before = {no_extent(), {span.begin, span.begin}};
  for (int bin = 1; bin < BINS; bin++) {
    before.extent = join(before.extent, bins[bin - 1]);
    before.items.end += counts[bin - 1];
    Group after = {from[bin], {before.items.end, span.end}};
    if (!counts[bin - 1] || !span_length(after.items)) continue;
    float cost = half_area(before.extent) * (float)span_length(before.items) +
                 half_area(after.extent) * (float)span_length(after.items);
    if (cost < least) least = cost, cut = bin, *left = before, *right = after;
  }
  if (!cut) return false;
  // Swapping every item, needed or not, is cheaper than a branch that cannot be foreseen.
  for (uint32_t i = span.begin, placed = span.begin; i < span.end; i++) {
    Item item = items[i];
    bool goes_left = bin_of(binning, &items[i]) < cut;
    items[i] = items[placed];
    items[placed] = item;
    placed += goes_left;
  }
  return true;
}

static void split(Item *items, Span span, int depth, Group *left, Group *right) {
  float low, range;
  int axis = widest_axis(items, span, &low, &range);
  if (span_length(span) <= FEW)
    sort_along(items, span, axis);
  else if (depth < CAREFUL_DEPTH && range > 1e-20f &&
           split_by_area(items, span, (Binning){axis, low, (float)BINS / range}, left, right))
    return;
  uint32_t cut = span.begin + (span_length(span) + 7) / 8 * 4;
  *left = group_of(items, (Span){span.begin, cut});
  *right = group_of(items, (Span){cut, span.end});
}

// The group to split next, or -1 if each fits a leaf. It is the largest, or where depth runs out the fullest.
static int next_to_split(const Group *groups, int count, int depth) {
  int chosen = -1;
  float most = -1;
  for (int i = 0; i < count; i++) {
    float size = depth < CAREFUL_DEPTH ? half_area(groups[i].extent) : (float)span_length(groups[i].items);
    if (span_length(groups[i].items) > 4 && size > most) most = size, chosen = i;
  }
  return chosen;
}

static bool add_branch(Memory *memory, Item *items, Group whole, int depth, MeshTree *tree) {
  Group groups[4] = {whole};
  int count = 1;
  for (int next; count < 4 && (next = next_to_split(groups, count, depth)) >= 0; count++)
    split(items, groups[next].items, depth, &groups[next], &groups[count]);

  if (!RESERVE(memory, tree->branches, tree->branches.count + 1)) return false;
  uint32_t index = tree->branches.count++;
  Branch branch = {0};
  for (int lane = 0; lane < 4; lane++) {
    Extent extent = lane < count ? groups[lane].extent : no_extent();
    for (int axis = 0; axis < 3; axis++) {
      branch.bounds.side[0][axis][lane] = extent.lower[axis];
      branch.bounds.side[1][axis][lane] = extent.upper[axis];
    }
    if (lane >= count) continue;
    if (span_length(groups[lane].items) > 4) {
      branch.child[lane] = FIRST_BRANCH + tree->branches.count;
      if (!add_branch(memory, items, groups[lane], depth + 1, tree)) return false;
    } else {
      branch.child[lane] = tree->leaves.count;
      if (!RESERVE(memory, tree->leaves, tree->leaves.count + 1)) return false;
      PUSH(tree->leaves, groups[lane].items);
    }
  }
  tree->branches.items[index] = branch;
  return true;
}

bool kl_build_mesh_tree(Memory *memory, Item *items, uint32_t count, MeshTree *tree) {
  return RESERVE(memory, tree->branches, count / 8 + 1) && RESERVE(memory, tree->leaves, count / 3 + 1) &&
         add_branch(memory, items, group_of(items, (Span){0, count}), 0, tree);
}
