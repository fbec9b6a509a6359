// The table of bodies. Records that kernels read are laid out in fours of floats, which is how they are gathered.
#pragma once

#include "math/position.h"
#include "state/table.h"

#include <keel/body.h>
#include <keel/role.h>

typedef struct Attitude {
  KeelQuat rotation;
  KeelVec3 spin;
  float rest_time; // seconds for which it has been still enough to sleep, or one of the marks below
} Attitude;

#define TIME_TO_SLEEP 0.5f
// A body that is slow, but not under SETTLED_SPEED, may be starting to slide or topple, and must rest for longer.
#define LONGEST_REST 2.5f
#define SETTLED_SPEED 0.006f // m/s
#define WAKING_CHANGE 0.05f  // m/s^2, in what a sleeper feels
#define DIVERGED (-1.0f)     // lasts only until the end of the step

// How it answers to forces, worked out from its settings and mass. All but the axes is zero unless it is dynamic.
typedef struct Response {
  KeelQuat axes;            // principal axes, in body axes
  KeelVec3 inverse_moments; // zero about a locked axis
  float angular_drag;
  KeelVec3 inverse_mass; // along each axis of the space; zero along a locked one
  float drag;
  KeelVec3 gyration; // the coefficients of Euler's equations: (Iy - Iz) / Ix and so on
  float gravity_factor;
} Response;

// Where its shapes are, in body axes.
typedef struct Extent {
  KeelVec3 center_of_mass;
  float reach; // of the cores from the centre of mass. Turning moves no surface farther than it moves them.
  KeelVec3 core_lower;
  float rounding; // the largest radius of any shape
  KeelVec3 core_upper;
  float radius; // reach + rounding
} Extent;

// Changes of velocity that the next step will make.
typedef struct Pending {
  KeelVec3 sudden_velocity, sudden_spin; // at its start
  KeelVec3 spread_velocity, spread_spin; // evenly through it
  uint32_t any;
} Pending;

// How far it would move in this step if it met nothing. Zero while it is not awake.
typedef struct Forecast {
  KeelVec3 travel;
  float swing; // the most that turning adds for any point
} Forecast;

#define STRAYED (-1.0f) // a swing, after the solve: it went far from its forecast, and `travel` is the way that it went

// The room that the broad phase has allowed it. Its centre may go along `sweep` from the anchor, and turning and
// straying together may move a point by `slack`, before it needs new pairs.
typedef struct Proxy {
  KeelQuat rotation;
  KeelVec3 sweep;
  float slack;
} Proxy;

// A KeelFrameInertia in floats: the body's own, or a copy of its space's.
typedef struct InertiaSettings {
  float scale, max_acceleration, smoothing_ticks, min_acceleration;
} InertiaSettings;

// What it felt in the last step that it was awake for.
typedef struct Field {
  KeelVec3 smoothed;     // frame inertia, before the dead band
  float applied;         // 1 if that was applied, else 0
  KeelVec3 acceleration; // from all fields together
  float lag;             // how far the smoothing has still to go, m/s^2
} Field;

typedef enum BodyFlag {
  BODY_ACTIVE = 1 << 0,
  BODY_USES_GRAVITY = 1 << 1,
  BODY_GYROSCOPIC = 1 << 2,
  BODY_HULL = 1 << 3,  // a carrier's fixed copy inside its own frame; it shares the shapes, and users never see it
  BODY_FRESH = 1 << 4, // not yet stepped, so its shapes are still being put together
  BODY_OWN_INERTIA_SETTINGS = 1 << 5,
  BODY_OWN_MASS = 1 << 6,
  BODY_OWN_CENTER = 1 << 7,
  BODY_OWN_MOMENTS = 1 << 8,
  BODY_WEIGHTLESS = 1 << 9, // no shape has a density, so its Matter counts them all at 1
  BODY_TARGETED = 1 << 10,  // kinematic, and on its way to a target
  BODY_CROSSES = 1 << 11,   // it enters and leaves frames by itself
  BODY_RESTLESS = 1 << 12,  // a copy whose original is awake, so it does not fall asleep however still it is
} BodyFlag;

typedef struct Settings {
  uint8_t type, locks;
  uint16_t flags;
  float drag, angular_drag, gravity_factor;
} Settings;

typedef struct Links {
  uint32_t space;
  uint32_t next_member, previous_member; // of that space
  uint32_t carried;                      // the space of its own frame
  uint32_t first_shape, last_shape, shape_count;
  uint32_t sensor_count;
  uint32_t shapes_lost; // since its shapes were last measured from scratch
  uint32_t first_joint; // see state/joints.h
  uint32_t first_edge;  // see state/contacts.h
  uint32_t colors;      // a bit for each colour that one of its contacts has
  uint32_t joint_colors;
  uint32_t controls;    // see state/controls.h
  uint32_t first_print; // of the wheels that stand on it; see state/vehicles.h
  uint32_t rider;       // see state/riders.h
  uint32_t bequest;     // 0 unless it is a movement parent, and then 1 + the KeelInherit of riders that leave it
} Links;

// The sum of its shapes, before anything that the user has set. The inertia is about the centre, for each kg.
typedef struct Matter {
  float mass;
  KeelVec3 center;
  float spread[6];
} Matter;

typedef struct Mass {
  float mass;
  KeelVec3 moments;
  KeelQuat axes;
} Mass;

// Who it is, and who simulates it. A world on its own has authority over all its bodies.
typedef struct Identity {
  uint64_t id; // the same in every process, which a handle is not
  uint64_t tag;
  uint32_t epoch; // rises with each change of authority
  uint8_t role, predicted;
  uint8_t type;   // its own; Settings has the type in effect, which on a copy is never dynamic
  uint8_t former; // while it is `handed`: its role as the last events told it, and the marks below
} Identity;

enum { FORMER_ROLE = 3, WAS_PREDICTED = 4, WAS_NOWHERE = 8 };

// Where a copy was last told to be.
typedef struct Destination {
  KeelPos center, velocity;
  uint64_t frame; // a handle
  KeelQuat rotation;
  KeelVec3 spin;
  uint32_t asleep;
} Destination;

#define BODY_COLUMNS(COLUMN, BITS)                                                                                     \
  COLUMN(KeelPos, center, SIMULATED)   /* of mass, in its space */                                                     \
  COLUMN(KeelPos, velocity, SIMULATED) /* of that centre */                                                            \
  COLUMN(Attitude, attitude, SIMULATED)                                                                                \
  COLUMN(KeelPose, earlier, SIMULATED) /* its centre and rotation before the last step */                              \
  COLUMN(Response, response, SIMULATED)                                                                                \
  COLUMN(Extent, extent, SIMULATED)                                                                                    \
  COLUMN(Pending, pending, SIMULATED)                                                                                  \
  COLUMN(Forecast, forecast, SIMULATED)                                                                                \
  COLUMN(KeelPos, anchor, SIMULATED) /* the centre when the proxy was made */                                          \
  COLUMN(Proxy, proxy, SIMULATED)                                                                                      \
  COLUMN(InertiaSettings, inertia_settings, SIMULATED)                                                                 \
  COLUMN(Field, field, SIMULATED)                                                                                      \
  COLUMN(Settings, settings, SIMULATED)                                                                                \
  COLUMN(Links, links, SIMULATED)                                                                                      \
  COLUMN(Matter, matter, SIMULATED)                                                                                    \
  COLUMN(Mass, mass, SIMULATED)                                                                                        \
  COLUMN(Identity, identity, SIMULATED)                                                                                \
  COLUMN(Destination, destination, RARE)                                                                               \
  BITS(guided, SIMULATED) /* a copy that is on its way to its destination */                                           \
  BITS(handed, SIMULATED) /* its role has changed since the last step */                                               \
  BITS(awake, SIMULATED)                                                                                               \
  BITS(reported_asleep, SIMULATED) /* as of the last sleep events */                                                   \
  BITS(unplaced, SIMULATED)        /* it needs a new proxy */                                                          \
  BITS(unlisted, CACHED)           /* and has changed since queries last looked */                                     \
  BITS(seen, CACHED)               /* or else it has, since a server last looked */                                    \
  BITS(misplaced, CACHED)          /* a restore has left its leaf out of date */                                       \
  BITS(singled, CACHED)            /* a shared loop has left it to the serial one after, which clears it */            \
  BITS(arrived, SIMULATED)         /* it reached its target in the last step, and is to stop */                        \
  BITS(bordering, SIMULATED)       /* its room may overlap a frame's, or that of its own frame another body's */       \
  BITS(jammed, SIMULATED)          /* it is deep inside others; see world/jams.c */                                    \
  BITS(dropped, SIMULATED)         /* it has been placed, perhaps inside a wall; see world/burials.c */                \
  BITS(marked, CACHED)             /* for one function at a time, which leaves it clear */                             \
  BITS(touched, CACHED)            /* its description may have changed since the last revision */                      \
  BITS(engulfed, CACHED)           /* the search at borders found it asleep in a frame that it should enter */         \
  BITS(judged, CACHED)             /* its group has crossed in this step, or may not */                                \
  COLUMN(uint64_t, user_data, HOST_DATA)                                                                               \
  COLUMN(uint32_t, leaf, CACHED)       /* its place in a tree */                                                       \
  COLUMN(uint32_t, shape_tree, CACHED) /* the root of a tree of its shapes in body axes, if it has many */             \
  COLUMN(uint32_t, scratch, CACHED)    /* for one function at a time */

typedef struct Bodies {
  Table table;
  BODY_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Bodies;

static inline bool body_is(const Bodies *bodies, uint32_t body, BodyFlag flag) {
  return bodies->settings[body].flags & flag;
}

static inline void body_set_flag(Bodies *bodies, uint32_t body, BodyFlag flag, bool on) {
  uint16_t *flags = &bodies->settings[body].flags;
  *flags = (uint16_t)(on ? *flags | flag : *flags & ~flag);
}

static inline bool body_is_dynamic(const Bodies *bodies, uint32_t body) {
  return bodies->settings[body].type == KEEL_DYNAMIC;
}

// Whether it goes where it is placed, because another process simulates it.
static inline bool body_is_copy(const Bodies *bodies, uint32_t body) {
  return bodies->identity[body].role != KEEL_AUTHORITY && !bodies->identity[body].predicted;
}

static inline bool body_dwarfs(const Bodies *bodies, uint32_t body, uint32_t other) {
  return bodies->mass[body].mass > 4 * bodies->mass[other].mass;
}

// Whether it can be awake.
static inline bool body_is_mobile(const Bodies *bodies, uint32_t body) {
  return bodies->settings[body].type != KEEL_STATIC && body_is(bodies, body, BODY_ACTIVE);
}

static inline bool body_is_awake(const Bodies *bodies, uint32_t body) { return bit_test(bodies->awake, body); }

static inline bool bodies_are_jammed(const Bodies *bodies, uint32_t a, uint32_t b) {
  return bit_test(bodies->jammed, a) && bit_test(bodies->jammed, b);
}

// Between steps, after a change to where its shapes are or what they may meet.
static inline void body_unplace(Bodies *bodies, uint32_t body) {
  bit_set(bodies->unplaced, body);
  bit_set(bodies->unlisted, body);
  bit_clear(bodies->seen, body);
}

// After a jump, or when it stops: there is no way from its earlier pose to draw it along.
static inline void body_forget_earlier(Bodies *bodies, uint32_t body) {
  bodies->earlier[body] = (KeelPose){bodies->center[body], bodies->attitude[body].rotation};
}

static inline bool body_is_still(const Bodies *bodies, uint32_t body) {
  return pos_is_zero(bodies->velocity[body]) && pos_is_zero(pos_from(bodies->attitude[body].spin));
}

static inline bool body_may_have_moved(const Bodies *bodies, uint32_t body) {
  return body_is_awake(bodies, body) || bit_test(bodies->unplaced, body);
}
