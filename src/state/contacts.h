// The table of contacts. A contact is a pair of shapes that are near each other; while it has points, it is touching.
#pragma once

#include "geometry/form.h"
#include "state/table.h"

// In the order that the pair's collider takes them. The body of a carrier's shape may be its hull.
typedef struct Pair {
  uint32_t body[2], shape[2];
} Pair;

// Each body has a list of its contacts, in which those of one shape lie together. An edge is a contact's place in one:
// twice its row, plus the side.
typedef struct Edges {
  uint32_t next[2], previous[2];
} Edges;

typedef enum Collider {
  BOX_BOX,
  BOX_CAPSULE,
  BOX_SPHERE,
  ROUND_ROUND,
  GENERAL, // any other pair
  SENSOR,
  FOLLOWER, // a further patch of a pair with a mesh or height field; the pair's first row looks after it
  FAREWELL, // what is left of a destroyed contact until the event of its end has been given
} Collider;

enum {
  MAX_POINTS = 4,
  MAX_PATCHES = 4,    // rows for a pair with a mesh or height field
  NO_COLOR = 0,       // it is not being solved
  CROWDED_COLOR = 32, // it shares a body with others of this colour; see solver/colors.h
  MAX_HARDNESS = 6,
};

typedef struct Touch {
  uint8_t points;
  uint8_t color;
  uint8_t hardness; // how many doublings of the substep rate its load calls for
  uint8_t collider;
  bool one_sided; // one body is not dynamic
  bool flipped;   // that body is the pair's second, so the manifold runs from second to first
  bool parted;    // the proxies no longer overlap; lasts only until the end of the narrow phase
  bool special;   // its materials are not both plain, so its Extra is in use
  bool sensing;   // a sensor overlaps its visitor
  bool reported;  // the last event about it was of a beginning
  bool spanning;  // its bodies are in different spaces
} Touch;

// The solver has kernels for one point, two and four. This counts them from 0.
static inline uint32_t points_class(uint32_t points) { return (uint32_t)(points > 1) + (points > 2); }

// The bodies as they stood when the manifold was made. It holds until they have moved by the allowance.
typedef struct Sighting {
  KeelVec3 offset; // from the first centre to the second
  float allowance;
  KeelQuat rotation[2];
} Sighting;

#define STALE (-1.0f) // an allowance
#define NO_POINT 1e9f // a separation

// In the axes of b's space. Body b is always dynamic. With the normal, the tangents u and v make axes_around(normal).
// The solver carries the separations and forces from step to step, so a manifold that holds needs no other upkeep.
typedef struct Manifold {
  KeelVec3 normal; // from a to b
  float friction;
  KeelVec3 arm_a; // from each centre of mass to the anchor, in the middle of the patch on that body's surface
  float restitution;
  KeelVec3 arm_b;
  float size;                  // of the smaller shape
  float grip_u, grip_v, twist; // the friction on b at the anchor, N and N m
  float stress;                // the load for each kg that carries it, averaged over a few steps
  float lever_u[MAX_POINTS];   // the torque about the anchor of a unit push at each point
  float lever_v[MAX_POINTS];
  float separation[MAX_POINTS]; // negative where the shapes overlap
  float force[MAX_POINTS];      // N
} Manifold;

static inline float manifold_force(const Manifold *manifold) {
  return manifold->force[0] + manifold->force[1] + manifold->force[2] + manifold->force[3];
}

// At its nearest point.
static inline float manifold_gap(const Manifold *manifold) {
  float gap = manifold->separation[0];
  for (int i = 1; i < MAX_POINTS; i++) gap = manifold->separation[i] < gap ? manifold->separation[i] : gap;
  return gap;
}

// What few contacts need, in the manifold's terms.
typedef struct Extra {
  KeelVec3 slide; // the velocity of b's surface over a's, beyond that of the bodies
  float rolling;  // the rolling resistance, m
  KeelVec3 rolling_torque;
  float impulse, closing_speed; // in the last step
  uint32_t tag[2];              // in the order of the pair
} Extra;

#define CONTACT_COLUMNS(COLUMN, BITS)                                                                                  \
  COLUMN(Pair, pair, SIMULATED)                                                                                        \
  COLUMN(Edges, edges, SIMULATED)                                                                                      \
  COLUMN(Touch, touch, SIMULATED)                                                                                      \
  COLUMN(Sighting, sighting, SIMULATED)                                                                                \
  COLUMN(Manifold, manifold, SIMULATED)                                                                                \
  COLUMN(Extra, extra, RARE) /* see kl_reserve_extras */                                                               \
  COLUMN(Witness, witness, SIMULATED)                                                                                  \
  COLUMN(uint32_t, next_patch, SIMULATED)                                                                              \
  BITS(watched, SIMULATED)  /* the first row of a pair that gives events */                                            \
  BITS(noted, SIMULATED)    /* it may have an event to give though it is not awake */                                  \
  BITS(awake, SIMULATED)    /* one of its bodies is, or it has yet to be looked at */                                  \
  BITS(touching, SIMULATED) /* it has a colour */                                                                      \
  BITS(changed, CACHED)     /* the narrow phase has news of it */

typedef struct Contacts {
  Table table;
  CONTACT_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Contacts;

#define EACH_PATCH(row, contacts, first) for (uint32_t row = first; row; (row) = (contacts)->next_patch[row])

static inline uint32_t edge_contact(uint32_t edge) { return edge / 2; }
static inline uint32_t edge_next(const Contacts *contacts, uint32_t edge) {
  return contacts->edges[edge / 2].next[edge % 2];
}
static inline uint32_t edge_partner(const Contacts *contacts, uint32_t edge) {
  return contacts->pair[edge / 2].body[1 - edge % 2];
}

static inline uint32_t edge_shape(const Contacts *contacts, uint32_t edge) {
  return contacts->pair[edge / 2].shape[edge % 2];
}

static inline bool contact_is_touching(const Contacts *contacts, uint32_t contact) {
  return contacts->touch[contact].color != NO_COLOR;
}

// `first` is the row that looks after it.
static inline bool pair_is_touching(const Contacts *contacts, uint32_t first) {
  EACH_PATCH (row, contacts, first)
    if (contact_is_touching(contacts, row)) return true;
  return false;
}

// The manifold's b, which is dynamic.
static inline uint32_t contact_mover(const Contacts *contacts, uint32_t contact) {
  return contacts->pair[contact].body[!contacts->touch[contact].flipped];
}

// Has the next step make its manifold anew. Two threads may do this at once, one for each body.
static inline void contact_spoil(Contacts *contacts, uint32_t contact) {
  __atomic_store(&contacts->sighting[contact].allowance, &(float){STALE}, __ATOMIC_RELAXED);
  table_stamp(&contacts->table, contact);
  bit_set_shared(contacts->awake, contact);
}

static inline uint64_t pair_key(uint32_t shape_a, uint32_t shape_b) {
  return shape_a < shape_b ? (uint64_t)shape_a << 32 | shape_b : (uint64_t)shape_b << 32 | shape_a;
}
