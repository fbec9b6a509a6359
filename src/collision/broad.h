// The broad phase: keeping each space's trees, and finding the pairs that bodies with new proxies have gained.
#pragma once

#include "base/keys.h"
#include "base/team.h"
#include "collision/sieve.h"
#include "collision/tree.h"

// A space has a tree for its dynamic bodies and one for the rest, which seldom need to find each other.
enum { FIXED_TREE, DYNAMIC_TREE };

enum { FEW_SHAPES = 8 }; // a body with more has a tree of them

// All of it is a cache. Zeroed, it is rebuilt from the state by the next update.
typedef struct Broad {
  bool built;
  bool has_sensors; // or has had
  uint64_t updates; // counts them
  Forest forest;
  KeySet pairs;              // the key of every contact
  ARRAY(uint32_t) unplaced;  // bodies
  ARRAY(uint64_t) new_pairs; // keys, in rising order
} Broad;

// Renews the proxies of unplaced bodies and fills `new_pairs`. The bodies stay unplaced, so it can be repeated.
MUST_USE bool kl_broad_update(Broad *broad, State *state, Workplace workplace, Sieves sieves);

// Call before a body's type, space or activity changes, or it is destroyed.
void kl_broad_remove(Broad *broad, State *state, uint32_t body);

// Call after a shape is linked to its body, and before it is unlinked.
void kl_broad_add_shape(Broad *broad, State *state, Memory *memory, uint32_t shape);
void kl_broad_remove_shape(Broad *broad, State *state, uint32_t shape);

// Call before a body is destroyed.
void kl_broad_drop_shape_tree(Broad *broad, State *state, uint32_t body);

// For queries between steps: makes every tree, and has each leaf hold its body where it is now. Changes only caches.
// `moved` are the bodies that the last step moved. Unless a body has too few shapes for one, it then has a shape tree.
MUST_USE bool kl_broad_refresh(Broad *broad, State *state, Memory *memory, const KeelBody *moved, size_t moved_count);

// These bracket the copying of a snapshot over the state. Where they cannot mend the trees, those are built anew.
void kl_broad_before_restore(Broad *broad, State *state, const State *copy, Instant taken, Memory *memory);
void kl_broad_after_restore(Broad *broad, State *state);

void kl_broad_release(Broad *broad, Memory *memory);

// The bodies of a key's two shapes. A carrier's shape that meets the contents of its frame belongs to its hull.
Pair kl_broad_pair(const State *state, uint64_t key);

// From bounds relative to a point of a space, to those in its trees. They are rounded outward, so that far
// from the grove's origin a tree only lets more through.
Bounds kl_grove_bounds(const State *state, uint32_t space, KeelPos from, Bounds bounds);

// Renews the proxies and moves the leaves of the unplaced bodies that need no more than that, as most do. It sets the
// `singled` bits of the rest, and of all if the trees are not built.
MUST_USE bool kl_slide_proxies(Broad *broad, State *state, Workplace workplace);

// Fills `new_pairs` from `unplaced`, and from what is at the borders of frames. Also sets three of the bodies' bits:
// `bordering`, `engulfed`, and `marked` for those that turn out to border on nothing.
MUST_USE bool kl_find_pairs(Broad *broad, const State *state, Workplace workplace, Sieves sieves);

// Whether filters, sides, joints and the types of the bodies let two shapes meet.
bool kl_pair_is_wanted(const State *state, const Pair *pair);
