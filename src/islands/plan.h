// The islands of awake bodies, packed into batches for the solver.
//
// A plan is a cache. Islands and their substeps follow from the state alone; the packing may depend on lanes and
// threads, because islands do not affect each other and colours fix the order within each.
#pragma once

#include "solver/batch.h"

typedef struct Island {
  Span bodies; // in the plan's list
  uint32_t rows, hardness, group;
  uint32_t before; // the island before it in that group, or NO_NODE
  // The contents of a physical frame are solved with its bearer, though they sleep by themselves. The first island of
  // such a cluster leads it, and has the rows and the hardness of all.
  uint32_t leader;
  bool physical;         // some of its bodies are in a physical frame
  bool bears;            // one of its bodies bears another island, and so cannot sleep before that
  bool ready, all_ready; // to sleep, as of the last step: itself, and for a leader its whole cluster
  bool crushed;          // some of its bodies are in the plan's list of such
  bool in_vice;          // it is pressed hard between a kinematic body and another that is not dynamic
  uint32_t jaw;          // one of those
  uint32_t joint_hardness;
  uint32_t rigid_joints;
  float crowding;        // about how many times its hubs' mass their crowded rows carry
  bool whirled, watched; // as the solve began; see restraint.c
  double liveliness;     // twice its kinetic energy then, if it is watched
} Island;

// A touching contact, a joint that acts or a tyre's footprint, between two indices in the list of awake bodies.
typedef struct Bond {
  uint32_t contact; // or joint, or print
  uint32_t node[2]; // of its a and b; NO_NODE for one that is not dynamic
  uint16_t bin;     // where it sorts among its group's rows
  uint8_t hardness; // that it asks for
  union {
    uint8_t girth; // of a contact
    bool rigid;    // of a joint: it holds all three angles
  };
  uint32_t bridge; // or 0; until the islands are found, 1 if it may need one
} Bond;

#define NO_NODE UINT32_MAX

static inline uint32_t bond_node(const Bond *bond) { return bond->node[bond->node[1] != NO_NODE]; }

// A dynamic body with a contact under an extreme load, and the hardness of its island.
typedef struct Crush {
  uint32_t body, hardness;
  float fastest; // m/s, that it may leave this step at
} Crush;

enum { LARGEST_GROUP = 768 }; // in bodies plus rows, unless it is one island

typedef struct Group {
  Span bodies, rows;
  uint32_t hardness, last_island;
  Span parts; // one for each thread that will share it, numbered through all groups
  bool physical;
} Group;

typedef struct Plan {
  bool valid;
  uint64_t edition;       // counts the plans that have been made
  ARRAY(KeelBody) awake;  // in the order of their rows
  ARRAY(uint32_t) bodies; // by group, then by island; the kinematic ones last
  ARRAY(uint32_t) seated; // the same, but within a group by part
  ARRAY(Island) islands;  // of dynamic bodies
  ARRAY(Group) groups;
  ARRAY(Batch) batches; // one for each group, the kinematic ones last
  uint32_t dynamic_bodies, dynamic_batches;
  uint32_t contacts, joints; // how many of the bonds are of each, in that order; the rest are treads
  uint32_t fragile_joints;   // that could break
  uint32_t bins;             // for each group
  ARRAY(Row) rows;
  ARRAY(Span) bundles;
  ARRAY(uint32_t) places;
  ARRAY(Stage) stages;
  ARRAY(Split) splits;
  ARRAY(Hub) hubs;
  ARRAY(Bridge) bridges;
  ARRAY(uint32_t) frames; // the physical ones that have awake contents
  ARRAY(Crush) crushed;
  // Only for making it.
  ARRAY(uint32_t) island_of, seat_of, part_of, tally;
  uint32_t slices; // into which the work on bonds is cut, for as many threads
  Bond *bonds;     // in the step's scratch, as is the next
  uint32_t *notes; // one for each bond, for one stage at a time
  uint32_t bond_count;
} Plan;

enum { MOST_SLICES = 32 };

// Fills `awake` and `bonds`, and makes each node an island of its own in `island_of`, with no rows in `seat_of`.
MUST_USE bool kl_gather_bonds(Plan *plan, State *state, Workplace workplace);

// Fills `islands`, with counts for spans, and `island_of`. Returns in `noted` how many contacts it has listed in
// `notes`: those that are hard or crowded.
MUST_USE bool kl_find_islands(Plan *plan, State *state, Memory *memory, uint32_t *noted);

// Sets the hardness of each island, deals crowded contacts into rounds, and fills `crushed`.
MUST_USE bool kl_weigh_islands(Plan *plan, State *state, Memory *memory, uint32_t noted);

// Fills `rows`. Afterwards the tally begins with where each bin of each part ends.
MUST_USE bool kl_sort_rows(Plan *plan, Workplace workplace, uint32_t parts);

// Whether a row between a dynamic body and another needs kl_bridge_bond.
static inline bool needs_bridge(const State *state, uint32_t native, uint32_t other) {
  uint32_t space = state->bodies.links[other].space;
  return space != state->bodies.links[native].space ||
         (space_is_physical(state, space) && !end_is_dynamic(&state->bodies, other));
}

// Gives a bond a bridge, of which the caller has filled in the native, the stranger and its side. If `may_be_borne` and
// the stranger has a bearer, that takes its side of the bond, which must then be sorted among the crowded rows.
MUST_USE bool kl_bridge_bond(Plan *plan, const State *state, Memory *memory, Bond *bond, Bridge bridge,
                             bool may_be_borne);

static inline bool bond_is_borne(const Plan *plan, const Bond *bond) {
  return plan->bridges.items[bond->bridge].bearer;
}

// Gives each island its leader, and fills `frames`.
MUST_USE bool kl_find_clusters(Plan *plan, State *state, Memory *memory);

// Fills `part_of` for a group's nodes, and seats them part by part. A part is compact in space, so that a thread that
// keeps to it seldom meets a body that another has just written.
void kl_divide_group(Plan *plan, const State *state, const Group *group);

// From the groups and the tally of their sorted rows.
MUST_USE bool kl_make_batches(Plan *plan, Memory *memory, uint32_t substeps, const Gauge *gauge);

// Makes the whole plan, unless it is still valid.
MUST_USE bool kl_plan_update(Plan *plan, State *state, Workplace workplace, const Gauge *gauge);

// Before the solve.
void kl_relieve_crushed(const Plan *plan, State *state);

// These two bracket the solve.
void kl_note_crushed(Plan *plan, const State *state);
void kl_restrain_crushed(const Plan *plan, State *state);

// Around the solve of one group, on its thread.
void kl_note_whirls(const Plan *plan, const State *state, uint32_t group);
void kl_restrain_whirls(const Plan *plan, State *state, uint32_t group);

void kl_plan_release(Plan *plan, Memory *memory);

// Rows sort by colour, and within one by whether both bodies move and by how many points they have, so that bundles
// can run the leanest kernel.
//
// The crowded rows under a heavy load are dealt into several rounds, each sorted as a colour of its own. A hub's mass
// is then split among fewer rows at a time, which leaves each of them stiffer.
enum { MOST_ROUNDS = 16, SORTED_COLORS = CROWDED_COLOR + MOST_ROUNDS - 1 };
enum {
  BINS_PER_COLOR = 6,
  FIRST_CROWDED_BIN = (CROWDED_COLOR - 1) * BINS_PER_COLOR,
  CONTACT_BINS = SORTED_COLORS * BINS_PER_COLOR
};

// Joints follow: the crowded ones of each kind, and then each kind by colour.
enum { COLORED_JOINT_BIN = CONTACT_BINS + 2, BINS = COLORED_JOINT_BIN + 2 * JOINT_COLORS };

// After those come treads: every vehicle's first, then every vehicle's second, and so on. So no two in one bin share a
// wheel, and any ground that they share is split as a hub is.
static inline uint16_t tread_bin(uint32_t place) { return (uint16_t)(BINS + place); }

static inline uint16_t joint_bin(uint32_t kind, uint32_t color) {
  return (uint16_t)(color == CROWDED_COLOR ? CONTACT_BINS + kind : COLORED_JOINT_BIN + kind * JOINT_COLORS + color - 1);
}

// A plan outlives a fall in the count of points, and the order of crowded rows is the order in which their copies are
// summed. So those are not sorted by it.
static inline uint16_t row_bin(const Touch *touch) {
  return (uint16_t)((touch->color - 1u) * BINS_PER_COLOR + 3u * !touch->one_sided +
                    (touch->color != CROWDED_COLOR) * points_class(touch->points));
}

static inline bool contact_is_crowded(const Bond *bond) { return bond->bin >= FIRST_CROWDED_BIN; }

// Whether the order of its rows is of no account.
static inline bool bin_is_colored(uint32_t bin) {
  return (bin < FIRST_CROWDED_BIN) | (bin - COLORED_JOINT_BIN < BINS - COLORED_JOINT_BIN);
}
