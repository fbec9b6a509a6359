// Contacts as the solver holds them, one in each lane.
//
// A manifold can only see its bodies' relative motion at its anchor: six numbers, in the axes (u, v, normal). A pass
// works those out once, settles every point and the friction among those six, and applies one impulse to each body.
#pragma once

#include "solver/bridge.h"

typedef struct Side {
  Rows seats, targets; // where its velocity is read, and written
  Vec3 arm, inverse_mass;
  Symmetric inverse_inertia;
} Side;

BULKY void load_side(Side *side, const Solve *solve, Vec3 arm) {
  side->arm = arm;
  side->inverse_mass = xyz(GATHER(solve->yield, mass, &side->seats));
  side->inverse_inertia = gather_inverse_inertia(solve, &side->seats);
}

BULKY void split_side(Side *side, const Split *splits, const Rows *indices, int which) {
  Real shares;
  EACH_LANE (lane) {
    const Split *split = &splits[indices->at[lane]];
    shares[lane] = split->shares[which];
    if (side->seats.at[lane] != FIXED_SEAT) side->targets.at[lane] = split->target[which];
  }
  side->inverse_mass = scale(side->inverse_mass, shares);
  side->inverse_inertia = symmetric_scale(side->inverse_inertia, shares);
}

typedef struct Motions {
  Motion a, b;
} Motions;

// Calls a pass on a row, with a copy of it for one moving body and another for two. In WebAssembly a single copy with
// branches is as quick, and less to download.
#if COMPACT
#define BY_SIDES(row, substep, pass, ...) pass(__VA_ARGS__, (row)->two_sided, substep)
#else
#define BY_SIDES(row, substep, pass, ...)                                                                              \
  ((row)->two_sided ? pass(__VA_ARGS__, true, substep) : pass(__VA_ARGS__, false, substep))
#endif

INLINE Motions gather_sides(const Screw *screws, const Side *a, const Side *b, const Turning *turned, bool two_sided) {
  Motions both = {.b = gather_motion(screws, &b->seats)};
  if (two_sided) both.a = read_seats(screws, &a->seats, turned);
  return both;
}

// Impulses are held twice: those of the last substep, and the sum so far.
typedef enum Tally { SUBSTEP, STEP } Tally;

typedef struct Point {
  Real separation, speed; // at the start of the step
  Real mass;              // zero if the point is absent
  Real push[2];
  Real approach;                 // the speed when it began to push
  Real lever_u, lever_v, radius; // a point that is alone ends before these
} Point;

// A large island is bound by memory, and most contacts of a heap have one point. So a bundle has only the parts that it
// needs: this, its points, a Torques if they are several, and then a Rolling and a Turning if any lane has a use for
// them.
struct Bundle {
  _Alignas(Real) uint32_t points; // 1, 2 or 4: enough for every lane. Any larger count would give the same results.
  bool two_sided, bouncy;
  bool special; // some lane has an Extra
  bool struck;  // in some lane; see struck_lanes
  uint32_t spare_seat;
  const Turning *turned; // of side a, if some lane has a bridge
  Rows contacts;
  Real restitution;
  Side a, b;
  Axes axes;
  Real friction, grip_mass;
  Real grip[2][2];  // along u and v
  Real slip[2];     // likewise, at the start of the step
  Symmetric linear; // the relative velocity that a unit impulse at the anchor adds, in the contact's axes
  Point point[];
};

typedef struct Torques {
  Symmetric angular; // the relative spin that a unit torque adds
  Axes mixed;        // and that a unit impulse along each axis adds
  Real twist_mass, twist[2];
  Real spin;       // about the normal, at the start of the step
  Real coupling[]; // the speed that a unit push at one point adds at another
} Torques;

typedef struct Rolling {
  Real resistance, mass;
  Real roll[2][2]; // about u and v
  Real tilt[2];    // the spin about those at the start of the step
} Rolling;

typedef struct Rarities {
  Rolling rolling;
  Turning turning;
} Rarities;

// The bytes that come before a bundle's Rarities.
#define BUNDLE_SIZE(points)                                                                                            \
  (sizeof(Bundle) + ((points) > 1 ? (points) * sizeof(Point) + sizeof(Torques) : offsetof(Point, lever_u)) +           \
   (points) * ((points) - 1) / 2 * sizeof(Real))
#define FULL_BUNDLE_SIZE (BUNDLE_SIZE(MAX_POINTS) + sizeof(Rarities))

INLINE Bundle *bundle_of(const Solve *solve, uint32_t index) {
  return (Bundle *)(void *)(solve->bundles + (size_t)solve->batch->places[index] * CACHE_LINE);
}

INLINE Torques *torques_of(Bundle *bundle, int points) { return (Torques *)(void *)&bundle->point[points]; }
INLINE Rarities *rarities_of(Bundle *bundle) { return (Rarities *)(void *)((char *)bundle + BUNDLE_SIZE(MAX_POINTS)); }

#define HARD_BLOW 2.0f // m/s

// Those in which a compound is closing fast on something.
INLINE Mask struck_lanes(const Solve *solve, const Bundle *bundle) {
  Mask fast = bundle->point[0].speed < -HARD_BLOW;
  if (!any(fast)) return fast;
  return fast & (minimum(gather_lot(solve, &bundle->a.seats), gather_lot(solve, &bundle->b.seats)) == COMPOUND);
}

// The index in `coupling` of point i and an earlier point j.
INLINE int coupling_index(int i, int j) { return i * (i - 1) / 2 + j; }

// The relative motion that an impulse adds. With one point there is no torque, and nothing reads the spin.
INLINE Motion comply(Bundle *bundle, int points, Motion impulse) {
  Motion motion = {transform(bundle->linear, impulse.linear), zero3()};
  if (points == 1) return motion;
  const Torques *torques = torques_of(bundle, points);
  return (Motion){add(motion.linear, into_axes(torques->mixed, impulse.angular)),
                  add(from_axes(torques->mixed, impulse.linear), transform(torques->angular, impulse.angular))};
}

// Of b's anchor relative to a's, in the contact's axes.
INLINE Motion relative_motion(const Bundle *bundle, bool two_sided, Motion a, Motion b) {
  Motion relative = {add(b.linear, cross(b.angular, bundle->b.arm)), b.angular};
  if (two_sided) {
    relative.linear = sub(relative.linear, add(a.linear, cross(a.angular, bundle->a.arm)));
    relative.angular = sub(relative.angular, a.angular);
  }
  return (Motion){into_axes(bundle->axes, relative.linear), into_axes(bundle->axes, relative.angular)};
}

// How much of a relative motion opens a point.
INLINE Real opening(const Point *point, int points, Motion relative) {
  if (points == 1) return relative.linear.z;
  return relative.linear.z + (relative.angular.x * point->lever_u + relative.angular.y * point->lever_v);
}
