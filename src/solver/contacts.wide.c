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
enum { CACHED_LINES = 16384, AHEAD = 2 };

// Its bound is fixed, so that it unrolls even where the count of points is not a constant.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define EACH_POINT(i, first, points)                                                                                   \
  UNROLLED                                                                                                             \
  for (int i = first; (i) < MAX_POINTS; (i)++)                                                                         \
    if ((i) < (points))
// NOLINTEND(bugprone-macro-parentheses)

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
  Motion sum = {vec3(splat(0), splat(0), pushes[0]), zero3()};
  if (points > 1)
    sum.angular.x = pushes[0] * bundle->point[0].lever_u, sum.angular.y = pushes[0] * bundle->point[0].lever_v;
  EACH_POINT (i, 1, points) {
    sum.linear.z += pushes[i];
    sum.angular.x += pushes[i] * bundle->point[i].lever_u;
    sum.angular.y += pushes[i] * bundle->point[i].lever_v;
  }
  return sum;
}

INLINE void warm_start(const Solve *solve, Bundle *bundle, int points, bool two_sided, uint32_t substep) {
  (void)substep;
  Real pushes[MAX_POINTS];
  EACH_POINT (i, 0, points) pushes[i] = bundle->point[i].push[SUBSTEP];
  Motion impulse = sum_pushes(bundle, points, pushes);
  impulse.linear.x = bundle->grip[SUBSTEP][0], impulse.linear.y = bundle->grip[SUBSTEP][1];
  if (points > 1) impulse.angular.z = torques_of(bundle, points)->twist[SUBSTEP];
  if (points > 1 && bundle->special) {
    const Real *roll = rarities_of(bundle)->rolling.roll[SUBSTEP];
    impulse.angular = add(impulse.angular, vec3(roll[0], roll[1], splat(0)));
  }
  apply(solve, bundle, points, two_sided, gather_both(solve->velocity, bundle, two_sided), impulse);
}

// How much of a vector fits in a circle.
INLINE Real share_within(Real u, Real v, Real radius) {
  return minimum(radius / (square_root(u * u + v * v) + 1e-30f), splat(1));
}

// Adds friction to `impulse`, which holds this sweep's pushes. Only the `live` lanes change.
INLINE void rub(Bundle *bundle, int points, Tally held, Mask live, Motion relative, Motion *impulse) {
  Real load = bundle->point[0].push[held], leverage = points > 1 ? load * bundle->point[0].radius : splat(0);
  EACH_POINT (i, 1, points) {
    load += bundle->point[i].push[held];
    leverage += bundle->point[i].push[held] * bundle->point[i].radius;
  }
  Torques *torques = torques_of(bundle, points);
  Real push = impulse->linear.z, tilt_u = impulse->angular.x, tilt_v = impulse->angular.y, *grip = bundle->grip[held];
  Real slip_u = relative.linear.x + bundle->slip[0] + bundle->linear.xz * push;
  Real slip_v = relative.linear.y + bundle->slip[1] + bundle->linear.yz * push;
  if (points > 1) {
    slip_u += torques->mixed.x.x * tilt_u + torques->mixed.x.y * tilt_v;
    slip_v += torques->mixed.y.x * tilt_u + torques->mixed.y.y * tilt_v;
  }
  Real grip_u = grip[0] - bundle->grip_mass * slip_u, grip_v = grip[1] - bundle->grip_mass * slip_v;
  Real share = share_within(grip_u, grip_v, bundle->friction * load);
  grip[0] += impulse->linear.x = only(live, grip_u * share - grip[0]);
  grip[1] += impulse->linear.y = only(live, grip_v * share - grip[1]);
  if (points == 1) return;

  Rolling *rolling = bundle->special ? &rarities_of(bundle)->rolling : NULL;
  Vec3 from_push = vec3(torques->mixed.z.z, torques->angular.xz, torques->angular.yz);
  Real spin = relative.angular.z + torques->spin + dot(from_push, vec3(push, tilt_u, tilt_v)) +
              (torques->mixed.x.z * impulse->linear.x + torques->mixed.y.z * impulse->linear.y);
  Real limit = bundle->friction * leverage;
  if (rolling) limit += rolling->resistance * load;
  Real twist = clamp(torques->twist[held] - torques->twist_mass * spin, -limit, limit);
  torques->twist[held] += impulse->angular.z = only(live, twist - torques->twist[held]);
  if (!rolling) return;

  Vec3 tilt = add(relative.angular, comply(bundle, points, *impulse).angular);
  Real *roll = rolling->roll[held];
  Real roll_u = roll[0] - rolling->mass * (tilt.x + rolling->tilt[0]);
  Real roll_v = roll[1] - rolling->mass * (tilt.y + rolling->tilt[1]);
  share = share_within(roll_u, roll_v, rolling->resistance * load);
  roll_u = only(live, roll_u * share - roll[0]), roll_v = only(live, roll_v * share - roll[1]);
  roll[0] += roll_u, roll[1] += roll_v;
  impulse->angular.x += roll_u, impulse->angular.y += roll_v;
}

// What a point is to do in a pass: open at `speed`, beyond the motion that the step began with, but keep only
// `firmness` of the impulse that this takes, so long as it falls short of that speed by no more than `give`.
typedef struct Goal {
  Real speed, firmness, give;
} Goal;

// Corrects each point in turn, and then the friction. Returns the impulse that this adds, and clears the lanes of
// `live` in which no speed changed by more than `enough`.
INLINE Motion sweep(Bundle *bundle, int points, Tally held, const Goal goals[], Motion relative, Mask *live,
                    float enough) {
  Real pushes[MAX_POINTS];
  Mask changed = {0};
  EACH_POINT (i, 0, points) {
    Point *point = &bundle->point[i];
    Real error = opening(point, points, relative) - goals[i].speed;
    UNROLLED
    for (int j = 0; j < i; j++) error += torques_of(bundle, points)->coupling[coupling_index(i, j)] * pushes[j];
    Real wanted = point->push[held] - point->mass * error;
    wanted = maximum(goals[i].firmness * wanted, maximum(wanted - point->mass * goals[i].give, splat(0)));
    pushes[i] = only(*live, wanted - point->push[held]);
    point->push[held] += pushes[i];
    changed |= absolute(pushes[i]) > enough * point->mass;
  }
  Motion impulse = sum_pushes(bundle, points, pushes);
  rub(bundle, points, held, *live, relative, &impulse);
  *live = changed | (absolute(impulse.linear.x) + absolute(impulse.linear.y) > enough * bundle->grip_mass + 1e-30f);
  return impulse;
}

INLINE Mask is_in_pile(const Solve *solve, const Bundle *bundle) {
  return minimum(gather_lot(solve, &bundle->a.seats), gather_lot(solve, &bundle->b.seats)) == HEMMED_IN;
}

// One sweep is enough to hold a load. After a blow it would leave the points at odds with each other and with friction:
// a box that landed flat would spin, and could gain energy. So there the sweeps go on until they agree, unless
// it is in a pile, where the next contact would undo that at once.
INLINE Motion settle(const Solve *solve, Bundle *bundle, int points, Tally held, const Goal goals[], Motion relative,
                     Mask live) {
  // The first sweep is mostly the only one, and is quicker in a copy of its own, before the loop.
  bool copied = !COMPACT || held == SUBSTEP;
  Motion impulse = copied ? sweep(bundle, points, held, goals, relative, &live, BLOW) : (Motion){0};
  for (int sweeps = copied; sweeps < MOST_SWEEPS && any(live); sweeps++) {
    Motion now = sweeps ? add_motions(relative, comply(bundle, points, impulse)) : relative;
    Motion more = sweep(bundle, points, held, goals, now, &live, sweeps ? AGREED : BLOW);
    impulse = sweeps ? add_motions(impulse, more) : more;
    if (sweeps + 1 == SWEEPS_IN_A_PILE) live &= ~is_in_pile(solve, bundle);
  }
  return impulse;
}

INLINE void add_substep(Bundle *bundle, int points) {
  EACH_POINT (i, 0, points) bundle->point[i].push[STEP] += bundle->point[i].push[SUBSTEP];
  bundle->grip[STEP][0] += bundle->grip[SUBSTEP][0], bundle->grip[STEP][1] += bundle->grip[SUBSTEP][1];
  if (points == 1) return;
  Torques *torques = torques_of(bundle, points);
  torques->twist[STEP] += torques->twist[SUBSTEP];
  if (!bundle->special) return;
  Rolling *rolling = &rarities_of(bundle)->rolling;
  rolling->roll[STEP][0] += rolling->roll[SUBSTEP][0], rolling->roll[STEP][1] += rolling->roll[SUBSTEP][1];
}

INLINE void push(const Solve *solve, Bundle *bundle, int points, bool two_sided, uint32_t substep) {
  float rate = 1 / solve->substep_time, elapsed = (float)substep * solve->substep_time;
  Motion moved = gather_relative(solve->shift, bundle, two_sided);
  Motions both = gather_both(solve->velocity, bundle, two_sided);
  Motion relative = relative_motion(bundle, two_sided, both.a, both.b);
  Goal goals[MAX_POINTS];
  EACH_POINT (i, 0, points) {
    Point *point = &bundle->point[i];
    if (bundle->bouncy) {
      Real speed = point->speed + opening(point, points, relative);
      point->approach = choose(point->push[STEP] > 0.0f, point->approach, speed);
    }
    // A point that is still apart may close its gap in this substep, and no more.
    Real gap = (point->separation + point->speed * elapsed + opening(point, points, moved)) * rate;
    Real closing = maximum(gap, maximum(RECOVERY * gap, splat(-FASTEST_RECOVERY)));
    goals[i] = (Goal){-point->speed - closing, choose(gap > 0.0f, splat(1), splat(1 - LEAK)),
                      FASTEST_SINKING + absolute(closing)};
  }
  Motion impulse = settle(solve, bundle, points, SUBSTEP, goals, relative, ~(Mask){0});
  add_substep(bundle, points);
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

static void store_extras(const Contacts *all, Bundle *bundle, const Real *rate) {
  const Real *roll = rarities_of(bundle)->rolling.roll[SUBSTEP];
  Vec3 torque = snap3(from_axes(bundle->axes, vec3(roll[0] * *rate, roll[1] * *rate, splat(0))));
  Real impulse = splat(0), closing = splat(0);
  for (const Point *point = bundle->point; point < bundle->point + bundle->points; point++) {
    impulse += point->push[STEP];
    closing = maximum(closing, only(point->push[STEP] > 0.0f, -point->approach));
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

INLINE void store(const Solve *solve, Bundle *bundle, int points, bool two_sided) {
  const Contacts *all = &solve->state->contacts;
  Manifold *manifolds = all->manifold;
  const Rows *contacts = &bundle->contacts;
  Real load = splat(0), mass = splat(0), ceiling;
  EACH_POINT (i, 0, points) load += bundle->point[i].push[SUBSTEP], mass += bundle->point[i].mass;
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
  EACH_POINT (i, 0, points) {
    const Point *point = &bundle->point[i];
    Real opened = point->speed * solve->time + opening(point, points, moved);
    separations[i] = point->separation + only(point->separation < NO_POINT, opened);
    forces[i] = point->push[SUBSTEP] * rate;
  }
  Vec3 grip = vec3(bundle->grip[SUBSTEP][0], bundle->grip[SUBSTEP][1],
                   points > 1 ? torques_of(bundle, points)->twist[SUBSTEP] : splat(0));
  SCATTER(manifolds, grip_u, contacts, snap4(quat(scale(grip, rate), stress)));
  SCATTER(manifolds, separation, contacts, pack(separations));
  SCATTER(manifolds, force, contacts, pack(forces));
  if (points > 1 && bundle->special) store_extras(all, bundle, &rate);
}

// Each point that pushed in this step is brought to rest, or to the speed of its bounce. It may take back as much as it
// gave, and so the speed that opened an overlap does not outlive the step.
INLINE void finish(const Solve *solve, Bundle *bundle, int points, bool two_sided, uint32_t substep) {
  if (!substep && !bundle->struck) return;
  Mask live = substep ? ~(Mask){0} : struck_lanes(solve, bundle);
  Motions both = gather_both(solve->velocity, bundle, two_sided);
  Motion relative = relative_motion(bundle, two_sided, both.a, both.b);
  Goal goals[MAX_POINTS];
  EACH_POINT (i, 0, points) {
    const Point *point = &bundle->point[i];
    Real bounce = only(point->approach < -SLOWEST_BOUNCE, -bundle->restitution * point->approach);
    goals[i] = (Goal){bounce - point->speed, only(point->push[STEP] > 0.0f, splat(1)), splat(NO_POINT)};
  }
  // A seat that is turned and turned back is not quite the same, so one that is to be left alone is not written.
  Rows targets = bundle->a.targets;
  if (!substep) bundle->a.targets = ROWS_OF(lane, live[lane] ? targets.at[lane] : bundle->spare_seat);
  apply(solve, bundle, points, two_sided, both, settle(solve, bundle, points, STEP, goals, relative, live));
  if (substep)
    store(solve, bundle, points, two_sided);
  else
    bundle->a.targets = targets;
}

// A pass reads a bundle out of order, so the processor does not see that it is going through memory.
INLINE void prefetch(const Solve *solve, uint32_t index) {
  if (solve->batch->bundle_lines < CACHED_LINES || index + AHEAD + 1 >= solve->batch->bundle_count) return;
  const char *end = (const char *)bundle_of(solve, index + AHEAD + 1);
  for (const char *line = (const char *)bundle_of(solve, index + AHEAD); line < end; line += 4 * CACHE_LINE) {
    UNROLLED
    for (int i = 0; i < 4; i++) __builtin_prefetch(line + i * CACHE_LINE);
  }
}

// Where threads share a batch, most bundles have a body that another has just written.
INLINE void prefetch_seats(const Solve *solve, uint32_t index) {
  const Bundle *bundle = bundle_of(solve, index);
  EACH_LANE (lane) {
    __builtin_prefetch(&solve->velocity[bundle->a.seats.at[lane]]);
    __builtin_prefetch(&solve->velocity[bundle->b.seats.at[lane]]);
    __builtin_prefetch(&solve->shift[bundle->a.seats.at[lane]]);
  }
}

// Where code is COMPACT, a pass that comes `once` a step has one copy for any count of points.
#define DEFINE_PASS(name, pass, ahead, once)                                                                           \
  void WIDE(name)(const Solve *solve, Span bundles, uint32_t substep) {                                                \
    const Solve own = *solve; /* no store can alias a copy */                                                          \
    for (uint32_t index = bundles.begin; index < bundles.end; index++) {                                               \
      Bundle *bundle = bundle_of(&own, index);                                                                         \
      if (ahead) prefetch(&own, index);                                                                                \
      if ((ahead) && own.batch->sharers > 1 && index + 1 < bundles.end) prefetch_seats(&own, index + 1);               \
      if (COMPACT && (once))                                                                                           \
        BY_SIDES(bundle, substep, pass, &own, bundle, bundle->points == 1 ? 1 : bundle->points == 2 ? 2 : 4);          \
      else if (bundle->points == 1)                                                                                    \
        BY_SIDES(bundle, substep, pass, &own, bundle, 1);                                                              \
      else if (bundle->points == 2)                                                                                    \
        BY_SIDES(bundle, substep, pass, &own, bundle, 2);                                                              \
      else                                                                                                             \
        BY_SIDES(bundle, substep, pass, &own, bundle, 4);                                                              \
    }                                                                                                                  \
  }

DEFINE_PASS(kl_warm_start_contacts, warm_start, false, true)
DEFINE_PASS(kl_push_contacts, push, true, false)
DEFINE_PASS(kl_finish_contacts, finish, true, true)
