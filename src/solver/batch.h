// What the solver is given: a group of whole islands as flat lists, and the scratch to solve it in.
#pragma once

#include "base/team.h"
#include "state/state.h"

#include <stdatomic.h>

// Substeps come at this rate or faster whatever the step rate, so contacts are as stiff at any.
#define SUBSTEP_RATE 360

// The stress, in m/s^2 for a shape of size 1 m, at which a contact asks for twice the substeps: about the weight of
// five bodies like its own. Each further doubling takes four times as much, since it makes the spring four times as
// stiff.
#define HARD_STRESS 110.0f

// The same for a joint, in 1/s^2. At the usual 360 substeps a second, it is an error of 1.2% of the joint's size.
#define HARD_JOINT_STRESS 1500.0f

// A joint that finds none of this many colours free is crowded. Many more, solved in turn on one light hub, would ring.
enum { JOINT_COLORS = 6 };

// A seat is a body's index in the scratch. Seat 0 stands for everything that contacts cannot move, and stays zero.
enum { FIXED_SEAT = 0, FIRST_SEAT = 1 };

// How much room a contact needs in its bundle: for one point, two or four, or for an Extra or a bridge as well.
typedef enum Girth { ONE_POINT, TWO_POINTS, FOUR_POINTS, EVERYTHING, GIRTHS } Girth;

// What a plan must know of the kernels that will solve it.
typedef struct Gauge {
  uint32_t lanes;
  uint32_t bundle_bytes[GIRTHS];
  const struct Gauge *narrower; // that is quicker for batches whose colours would leave half the lanes empty, or null
} Gauge;

typedef struct Row {
  uint32_t contact;     // or joint, or print
  uint32_t seat[2];     // of its a and b
  uint32_t bridge : 30; // or 0
  uint32_t girth : 2;
} Row;

// A row is solved in the axes of one of its dynamic bodies, the native. It needs a bridge if the other, the stranger,
// is in another space, or is fixed in a physical frame. In that case the seat of its side is the bearer's.
typedef struct Bridge {
  // The plan fills in these,
  uint32_t native, stranger, bearer;
  uint32_t side;  // the stranger's
  uint32_t joint; // which has the stranger's place if that is the root space
  // and each step the rest, in the row's axes.
  KeelQuat turn;             // from the axes of the stranger's seat
  KeelQuat rotation;         // of the stranger
  KeelVec3 offset, velocity; // of its centre from the native's
  KeelVec3 spin;
  KeelVec3 lever; // from the bearer's centre to the stranger's, or zero
  float padding;
} Bridge;

// The courses of physical frames must have been set.
void kl_lay_bridge(const State *state, Bridge *bridge);

// For a crowded row: the seats that take its results, and into how many shares each body's mass is split.
typedef struct Split {
  uint32_t target[2];
  float shares[2];
} Split;

// A body with several crowded rows, and the seats of its copies.
typedef struct Hub {
  uint32_t seat;
  Span copies;
} Hub;

typedef enum RowKind { CONTACT_ROWS, PIVOT_ROWS, LINKAGE_ROWS, TREAD_ROWS, ROW_KINDS } RowKind;

// Bundles that may be solved in any order, in blocks of `grain`. A run of small colours is one block.
typedef struct Stage {
  Span bundles;
  uint32_t grain;
  RowKind kind;
  Span hubs; // whose copies are merged after it
} Stage;

typedef struct Batch {
  const uint32_t *bodies; // in the order of their seats
  const Row *rows;        // contacts by colour, then crowded contacts, crowded joints, joints by colour, and treads
  const Span *bundles;    // of rows: at most one for each lane, all of one kind and colour
  const uint32_t *places; // of the bundles of contacts, in cache lines from the first
  const Stage *stages;
  const Split *splits;       // one for each row from first_crowded_row
  const Split *tread_splits; // and from first_tread_row
  const Hub *hubs;
  const Bridge *bridges; // the first changes nothing
  uint32_t body_count, bundle_count, bundle_lines, stage_count;
  uint32_t pivots_end, linkages_end; // the bundles of joints follow the `bundle_count` of contacts
  uint32_t treads_end;               // and those of treads come last
  uint32_t first_crowded_row, first_colored_joint, first_tread_row;
  uint32_t seat_count; // the hubs' copies included
  uint32_t substeps;
  uint32_t sharers;    // the threads that are to solve it together, colour by colour
  bool narrow;         // it is laid out for the narrower gauge
  bool physical;       // some of its bodies are in a physical frame
  _Atomic bool struck; // some bundle is, in this step; clear it before the solve
} Batch;

// The seats before the copies. They come in pairs, because the widest vector spans two.
static inline uint32_t body_seats(uint32_t body_count) { return (FIRST_SEAT + body_count + 1) & ~1u; }

// The sum over a body's joints of force times arm, N m, with the force as it last was or as its spin will need.
float kl_arm_stiffness(const State *state, uint32_t body);

// Sets the forces that a vehicle's differentials pass between its wheels in the coming substep.
void kl_turn_differentials(State *state, uint32_t vehicle, float substep_time);

// What a solve has to tell the world. Any thread may set these.
typedef struct Outcome {
  _Atomic bool hardness_changed, joint_broke, strayed, diverged;
} Outcome;
