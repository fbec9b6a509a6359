// The passes over contacts: the warm start, one push in each substep, and the finish.
//
// Each is written once, and compiled for each count of points and for one moving body or two.
#include "solver/bundle.h"

// A point that overlaps is a soft constraint (Catto, "Solver2D"). Each push lets go of LEAK of the impulse, and aims to
// open RECOVERY of the overlap in a substep. At rest that is a spring, whose (frequency x substep)^2 is
// (1 - LEAK) x RECOVERY / LEAK. Tall piles ring and grow as that nears 1, so it stays well under.
static const float LEAK = 0.1f, RECOVERY = 0.063f;

static const float FASTEST_RECOVERY = 3;   // m/s
static const float FASTEST_SINKING = 0.5f; // m/s: the leak alone would let a bullet sink in by a tenth of its speed
static const float SLOWEST_BOUNCE = 0.5f;  // m/s

// Of the gap to the present stress, closed in a step. It falls slowly, so that a load that bounces keeps its substeps.
static const float STRESS_RISE = 0.15f, STRESS_FALL = 0.04f;

// Changes of speed at a point, in m/s: one that calls for more sweeps over a manifold, and one that ends them.
static const float BLOW = 0.25f, AGREED = 0.01f;

enum { MOST_SWEEPS = 12, SWEEPS_IN_A_PILE = 3 };

INLINE Motions gather_both(const Screw *screws, const Bundle *bundle, bool two_sided) {
  return gather_sides(screws, &bundle->a, &bundle->b, bundle->turned, two_sided);
}

INLINE Motion gather_relative(const Screw *screws, const Bundle *bundle, bool two_sided) {
  Motions both = gather_both(screws, bundle, two_sided);
  return relative_motion(bundle, two_sided, both.a, both.b);
}

// The change of one body's velocity from an impulse at its anchor.
INLINE Motion response(const Side *side, int points, Motion impulse) {
  Vec3 torque = cross(side->arm, impulse.linear);
  return (Motion){multiply(side->inverse_mass, impulse.linear),
                  transform(side->inverse_inertia, points == 1 ? torque : add(torque, impulse.angular))};
}

// `impulse` is on b, in the contact's axes.
INLINE void apply(const Solve *solve, const Bundle *bundle, int points, bool two_sided, Motions both, Motion impulse) {
  impulse = (Motion){from_axes(bundle->axes, impulse.linear), from_axes(bundle->axes, impulse.angular)};
  Motion change = response(&bundle->b, points, impulse);
  scatter_motion(solve->velocity, &bundle->b.targets, add_motions(both.b, change));
  if (!two_sided) return;
  change = response(&bundle->a, points, impulse);
  write_seats(solve->velocity, &bundle->a.targets, bundle->turned,
              (Motion){sub(both.a.linear, change.linear), sub(both.a.angular, change.angular)});
}

// The impulse at the anchor that a push at each point adds up to.
INLINE Motion sum_pushes(const Bundle *bundle, int points, const Real pushes[]) {
  Motion sum = {vec3(splat(0), splat(0), pushes[0]),
                vec3(pushes[0] * bundle->point[0].lever_u, pushes[0] * bundle->point[0].lever_v, splat(0))};
  UNROLLED
  for (int i = 1; i < points; i++) {
    sum.linear.z += pushes[i];
    sum.angular.x += pushes[i] * bundle->point[i].lever_u;
    sum.angular.y += pushes[i] * bundle->point[i].lever_v;
  }
  return sum;
}

INLINE void warm_start(const Solve *solve, Bundle *bundle, int points, bool two_sided, uint32_t substep) {
  (void)substep;
  Motion impulse = sum_pushes(bundle, points, bundle->substep.push);
  Vec3 grip = bundle->substep.grip;
  impulse.linear.x = grip.x, impulse.linear.y = grip.y, impulse.angular.z = grip.z;
  if (points > 1 && bundle->special)
    impulse.angular = add(impulse.angular, vec3(bundle->substep.roll[0], bundle->substep.roll[1], splat(0)));
  apply(solve, bundle, points, two_sided, gather_both(solve->velocity, bundle, two_sided), impulse);
}

// How much of a vector fits in a circle.
INLINE Real share_within(Real u, Real v, Real radius) {
  return minimum(radius / (square_root(u * u + v * v) + 1e-30f), splat(1));
}

// Adds friction to `impulse`, which holds this sweep's pushes. Only the `live` lanes change.
INLINE void rub(const Bundle *bundle, int points, Impulses *held, Mask live, Motion relative, Motion *impulse) {
  Real load = held->push[0], leverage = load * bundle->point[0].radius;
  UNROLLED
  for (int i = 1; i < points; i++) {
    load += held->push[i];
    leverage += held->push[i] * bundle->point[i].radius;
  }
  const Compliance *compliance = &bundle->compliance;
  Real push = impulse->linear.z, tilt_u = impulse->angular.x, tilt_v = impulse->angular.y;
  Real slip_u = relative.linear.x + bundle->slip.x + compliance->linear.xz * push;
  Real slip_v = relative.linear.y + bundle->slip.y + compliance->linear.yz * push;
  if (points > 1) {
    slip_u += compliance->mixed.x.x * tilt_u + compliance->mixed.x.y * tilt_v;
    slip_v += compliance->mixed.y.x * tilt_u + compliance->mixed.y.y * tilt_v;
  }
  Real grip_u = held->grip.x - bundle->grip_mass * slip_u, grip_v = held->grip.y - bundle->grip_mass * slip_v;
  Real share = share_within(grip_u, grip_v, bundle->friction * load);
  held->grip.x += impulse->linear.x = only(live, grip_u * share - held->grip.x);
  held->grip.y += impulse->linear.y = only(live, grip_v * share - held->grip.y);
  if (points == 1) return;

  Vec3 from_push = vec3(compliance->mixed.z.z, compliance->angular.xz, compliance->angular.yz);
  Real spin = relative.angular.z + bundle->slip.z + dot(from_push, vec3(push, tilt_u, tilt_v)) +
              (compliance->mixed.x.z * impulse->linear.x + compliance->mixed.y.z * impulse->linear.y);
  Real limit = bundle->friction * leverage;
  if (bundle->special) limit += bundle->rolling * load;
  Real twist = clamp(held->grip.z - bundle->twist_mass * spin, -limit, limit);
  held->grip.z += impulse->angular.z = only(live, twist - held->grip.z);
  if (!bundle->special) return;

  Vec3 tilt = add(relative.angular, comply(compliance, points, *impulse).angular);
  Real roll_u = held->roll[0] - bundle->roll_mass * (tilt.x + bundle->tilt[0]);
  Real roll_v = held->roll[1] - bundle->roll_mass * (tilt.y + bundle->tilt[1]);
  share = share_within(roll_u, roll_v, bundle->rolling * load);
  roll_u = only(live, roll_u * share - held->roll[0]), roll_v = only(live, roll_v * share - held->roll[1]);
  held->roll[0] += roll_u, held->roll[1] += roll_v;
  impulse->angular.x += roll_u, impulse->angular.y += roll_v;
}

// What a point is to do in a pass: open at `speed`, beyond the motion that the step began with, but keep only
// `firmness` of the impulse that this takes, so long as it falls short of that speed by no more than `give`.
typedef struct Goal {
  Real speed, firmness, give;
} Goal;

// Corrects each point in turn, and then the friction. Returns the impulse that this adds, and clears the lanes of
// `live` in which no speed changed by more than `enough`.
INLINE Motion sweep(const Bundle *bundle, int points, Impulses *held, const Goal goals[], Motion relative, Mask *live,
                    float enough) {
  Real pushes[MAX_POINTS];
  Mask changed = {0};
  UNROLLED
  for (int i = 0; i < points; i++) {
    const Point *point = &bundle->point[i];
    Real error = opening(point, points, relative) - goals[i].speed;
    UNROLLED
    for (int j = 0; j < i; j++) error += bundle->coupling[coupling_index(i, j)] * pushes[j];
    Real wanted = held->push[i] - point->mass * error;
    wanted = maximum(goals[i].firmness * wanted, maximum(wanted - point->mass * goals[i].give, splat(0)));
    pushes[i] = only(*live, wanted - held->push[i]);
    held->push[i] += pushes[i];
    changed |= absolute(pushes[i]) > enough * point->mass;
  }
  Motion impulse = sum_pushes(bundle, points, pushes);
  rub(bundle, points, held, *live, relative, &impulse);
  *live = changed | (absolute(impulse.linear.x) + absolute(impulse.linear.y) > enough * bundle->grip_mass + 1e-30f);
  return impulse;
}

// Those of some lanes in which each body that moves has two other contacts or more.
static Mask are_in_piles(const State *state, const Rows *contacts, uint32_t lanes) {
  Mask hemmed = {0};
  for (; lanes; lanes &= lanes - 1) {
    int lane = __builtin_ctz(lanes), fewest = CROWDED_COLOR;
    for (int side = 0; side < 2; side++) {
      uint32_t colors = state->bodies.links[state->contacts.pair[contacts->at[lane]].body[side]].colors;
      if (colors && __builtin_popcount(colors) < fewest) fewest = __builtin_popcount(colors);
    }
    hemmed[lane] = -(fewest > 2);
  }
  return hemmed;
}

// One sweep is enough to hold a load. After a blow it would leave the points at odds with each other and with friction:
// a box that landed flat would spin, and could gain energy. So there the sweeps go on until they agree, unless
// it is in a pile, where the next contact would undo that at once.
INLINE Motion settle(const Solve *solve, const Bundle *bundle, int points, Impulses *held, const Goal goals[],
                     Motion relative) {
  Mask live = ~(Mask){0};
  Motion impulse = sweep(bundle, points, held, goals, relative, &live, BLOW);
  for (int sweeps = 1; sweeps < MOST_SWEEPS && any(live); sweeps++) {
    Motion now = add_motions(relative, comply(&bundle->compliance, points, impulse));
    impulse = add_motions(impulse, sweep(bundle, points, held, goals, now, &live, AGREED));
    if (sweeps + 1 == SWEEPS_IN_A_PILE) live &= ~are_in_piles(solve->state, &bundle->contacts, lane_bits(live));
  }
  return impulse;
}

INLINE void push(const Solve *solve, Bundle *bundle, int points, bool two_sided, uint32_t substep) {
  float rate = 1 / solve->substep_time, elapsed = (float)substep * solve->substep_time;
  Motion moved = gather_relative(solve->shift, bundle, two_sided);
  Motions both = gather_both(solve->velocity, bundle, two_sided);
  Motion relative = relative_motion(bundle, two_sided, both.a, both.b);
  Goal goals[MAX_POINTS];
  UNROLLED
  for (int i = 0; i < points; i++) {
    const Point *point = &bundle->point[i];
    if (bundle->bouncy) {
      Real speed = point->speed + opening(point, points, relative);
      bundle->approach[i] = choose(bundle->step.push[i] > 0.0f, bundle->approach[i], speed);
    }
    // A point that is still apart may close its gap in this substep, and no more.
    Real gap = (point->separation + point->speed * elapsed + opening(point, points, moved)) * rate;
    Real closing = maximum(gap, maximum(RECOVERY * gap, splat(-FASTEST_RECOVERY)));
    goals[i] = (Goal){-point->speed - closing, choose(gap > 0.0f, splat(1), splat(1 - LEAK)),
                      FASTEST_SINKING + absolute(closing)};
  }
  Motion impulse = settle(solve, bundle, points, &bundle->substep, goals, relative);
  bundle->step.grip = add(bundle->step.grip, bundle->substep.grip);
  if (points > 1 && bundle->special)
    bundle->step.roll[0] += bundle->substep.roll[0], bundle->step.roll[1] += bundle->substep.roll[1];
  UNROLLED
  for (int i = 0; i < points; i++) bundle->step.push[i] += bundle->substep.push[i];
  apply(solve, bundle, points, two_sided, both, impulse);
}

// Moves a notch toward what the stress calls for. `ceiling` is the stress that the present hardness is good for.
INLINE void adjust_hardness(const Solve *solve, const Rows *contacts, Real stress, Real ceiling) {
  Mask harder = (stress > ceiling) & (ceiling < HARD_STRESS * (1 << 2 * MAX_HARDNESS));
  Mask softer = (8.0f * stress < ceiling) & (ceiling > HARD_STRESS);
  if (!any(harder | softer)) return;
  Touch *touch = solve->state->contacts.touch;
  Rows hardness = ROWS_OF(lane, touch[contacts->at[lane]].hardness);
  EACH_LANE (lane) touch[contacts->at[lane]].hardness = (uint8_t)((int)hardness.at[lane] - harder[lane] + softer[lane]);
  atomic_store_explicit(&solve->outcome->hardness_changed, true, memory_order_relaxed);
}

INLINE void store_extras(const Contacts *all, const Bundle *bundle, int points, Real rate) {
  Vec3 torque =
      snap3(from_axes(bundle->axes, vec3(bundle->substep.roll[0] * rate, bundle->substep.roll[1] * rate, splat(0))));
  Real impulse = splat(0), closing = splat(0);
  UNROLLED
  for (int i = 0; i < points; i++) {
    impulse += bundle->step.push[i];
    closing = maximum(closing, only(bundle->step.push[i] > 0.0f, -bundle->approach[i]));
  }
  impulse = snap(impulse), closing = snap(closing);
  for (uint32_t lane = 0; lane < LANES; lane++) {
    uint32_t contact = bundle->contacts.at[lane];
    if (!all->touch[contact].special) continue;
    Extra *extra = &all->extra[contact];
    extra->rolling_torque = lane_of(torque, lane);
    extra->impulse = impulse[lane], extra->closing_speed = closing[lane];
  }
}

INLINE void store(const Solve *solve, const Bundle *bundle, int points, bool two_sided) {
  const Contacts *all = &solve->state->contacts;
  Manifold *manifolds = all->manifold;
  const Rows *contacts = &bundle->contacts;
  Real load = splat(0), mass = splat(0), ceiling;
  UNROLLED
  for (int i = 0; i < points; i++) load += bundle->substep.push[i], mass += bundle->point[i].mass;
  EACH_LANE (lane) ceiling[lane] = (float)(1 << 2 * all->touch[contacts->at[lane]].hardness);
  ceiling *= HARD_STRESS;
  // A column needs stiffer contacts the smaller its boxes, or it buckles.
  Real bearing = mass * square_root(GATHER(manifolds, arm_b, contacts).w) * solve->substep_time;
  Real now = load * inverse_above(bearing, splat(0)), stress = GATHER(manifolds, grip_u, contacts).w;
  // Far more than the usual load is a blow. Starting the next step with all of it would throw the bodies apart.
  // What is usual goes by the whole island: the ground under a light box under a heavy one has had no warning.
  float stiffer = 1 / (solve->substep_time * SUBSTEP_RATE);
  Real lasting = minimum(now, 2.0f * maximum(maximum(ceiling, stress), splat(HARD_STRESS * stiffer * stiffer)));
  Real rate = choose(lasting < now, lasting / now, splat(1)) * (1 / solve->substep_time);
  stress += choose(lasting > stress, splat(STRESS_RISE), splat(STRESS_FALL)) * (lasting - stress);
  adjust_hardness(solve, contacts, stress, ceiling);

  Motion moved = gather_relative(solve->shift, bundle, two_sided);
  Real separations[MAX_POINTS], forces[MAX_POINTS];
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) separations[i] = splat(NO_POINT), forces[i] = splat(0);
  UNROLLED
  for (int i = 0; i < points; i++) {
    const Point *point = &bundle->point[i];
    Real opened = point->speed * solve->time + opening(point, points, moved);
    separations[i] = point->separation + only(point->separation < NO_POINT, opened);
    forces[i] = bundle->substep.push[i] * rate;
  }
  SCATTER(manifolds, grip_u, contacts, snap4(quat(scale(bundle->substep.grip, rate), stress)));
  SCATTER(manifolds, separation, contacts, pack(separations));
  SCATTER(manifolds, force, contacts, pack(forces));
  if (points > 1 && bundle->special) store_extras(all, bundle, points, rate);
}

// Each point that pushed in this step is brought to rest, or to the speed of its bounce. It may take back as much as it
// gave, and so the speed that opened an overlap does not outlive the step.
INLINE void finish(const Solve *solve, Bundle *bundle, int points, bool two_sided, uint32_t substep) {
  (void)substep;
  Motions both = gather_both(solve->velocity, bundle, two_sided);
  Motion relative = relative_motion(bundle, two_sided, both.a, both.b);
  Goal goals[MAX_POINTS];
  UNROLLED
  for (int i = 0; i < points; i++) {
    const Point *point = &bundle->point[i];
    Real bounce = only(bundle->approach[i] < -SLOWEST_BOUNCE, -bundle->restitution * bundle->approach[i]);
    goals[i] = (Goal){bounce - point->speed, only(bundle->step.push[i] > 0.0f, splat(1)), splat(NO_POINT)};
  }
  apply(solve, bundle, points, two_sided, both, settle(solve, bundle, points, &bundle->step, goals, relative));
  store(solve, bundle, points, two_sided);
}

#define DEFINE_PASS(name, pass)                                                                                        \
  void WIDE(name)(const Solve *solve, Span bundles, uint32_t substep) {                                                \
    const Solve own = *solve; /* no store can alias a copy */                                                          \
    for (Bundle *bundle = own.bundles + bundles.begin; bundle < own.bundles + bundles.end; bundle++) {                 \
      switch (bundle->points) {                                                                                        \
      case 1: BY_SIDES(bundle, substep, pass, &own, bundle, 1); break;                                                 \
      case 2: BY_SIDES(bundle, substep, pass, &own, bundle, 2); break;                                                 \
      default: BY_SIDES(bundle, substep, pass, &own, bundle, 4); break;                                                \
      }                                                                                                                \
    }                                                                                                                  \
  }

DEFINE_PASS(kl_warm_start_contacts, warm_start)
DEFINE_PASS(kl_push_contacts, push)
DEFINE_PASS(kl_finish_contacts, finish)
