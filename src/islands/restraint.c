// Taking back speed that the solve has made out of nothing, in the two cases where it can make much.
//
// The solver holds a body's inertia, and the warm start its impulses, in the axes that a step began with. Where a chain
// cracks like a whip and a link turns far in one step, that can add energy, which makes it turn farther in the next. So
// an island that whirls, and that nothing but its fields can do work on, gives back whatever it has gained.
//
// A body that is crushed bears forces that have wound up without limit, and any slant in them would shoot it out. So it
// may leave no faster than what it touches could knock it.
#include "islands/plan.h"

#include "frames/motion.h"

static const float WHIRLING_TURN = 0.3f; // rad in a step
static const float WHIRLING_SPIN = 18;   // rad/s, however short the step

static const float LONG_STEP_RATE = 45;

static const float SQUIRT = 2; // m/s, at which even a still vice may squeeze a body out
static const float HASTE = 30; // m/s^2, that motors, wheels and legs may give a crushed body
static const float UNBOUNDED = 1e30f;

static bool does_no_work(const Bodies *bodies, uint32_t partner) {
  return !partner || body_is_dynamic(bodies, partner) || body_is_still(bodies, partner);
}

// Stops and friction can only take energy. A motor can give it, and so can a spring that has stored some.
static bool is_powered(const State *state, uint32_t joint) {
  const Tie *tie = &state->joints.tie[joint];
  EACH_RULE (row, state, joint) {
    const Rule *rule = &state->rules.rule[row];
    if (tie->ruled >> rule->measure & 1 && (rule->limit.stiffness < 3e38f || rule->stiffness > 0 || rule->speed != 0))
      return true;
  }
  return tie->spanning;
}

static bool is_left_alone(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Contacts *contacts = &state->contacts;
  const Links *links = &bodies->links[body];
  if (links->rider || links->controls || links->first_print || links->carried || space_is_physical(state, links->space))
    return false;
  EACH_END (end, state, body)
    if (is_powered(state, end_joint(end)) || !does_no_work(bodies, end_partner(&state->joints, end))) return false;
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge);
    if (contact_is_touching(contacts, contact) &&
        (contacts->touch[contact].spanning || !does_no_work(bodies, edge_partner(contacts, edge))))
      return false;
  }
  return true;
}

// Twice the kinetic energy, as seen by something at velocity `seen_from`.
static double liveliness(const Bodies *bodies, uint32_t body, KeelPos seen_from) {
  const Mass *mass = &bodies->mass[body];
  KeelPos velocity = pos_sub(bodies->velocity[body], seen_from);
  Vec3 spin = unrotate(compose(bodies->attitude[body].rotation, mass->axes), bodies->attitude[body].spin);
  return mass->mass * pos_dot(velocity, velocity) + pos_dot(pos_from(multiply(spin, spin)), pos_from(mass->moments));
}

static void slow_down(Bodies *bodies, uint32_t body, KeelPos toward, double kept) {
  if (bodies->settings[body].locks & KEEL_LOCK_POSITION) toward = (KeelPos){0};
  bodies->velocity[body] = pos_snap(pos_add(toward, pos_scale(pos_sub(bodies->velocity[body], toward), kept)));
  bodies->attitude[body].spin = snap3(scale(bodies->attitude[body].spin, (float)kept));
}

#define EACH_BODY_OF(body, plan, island)                                                                               \
  /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                                                     \
  for (const uint32_t *body = (plan)->bodies.items + (island)->bodies.begin;                                           \
       (body) < (plan)->bodies.items + (island)->bodies.end; (body)++)

static bool has_joint_spinning(const Plan *plan, const State *state, const Island *island, float limit) {
  EACH_BODY_OF (body, plan, island) {
    Vec3 spin = state->bodies.attitude[*body].spin;
    if (dot(spin, spin) >= limit * limit && state->bodies.links[*body].joint_colors) return true;
  }
  return false;
}

static bool is_whirling(const Plan *plan, const State *state, const Island *island) {
  return has_joint_spinning(plan, state, island, minimum(WHIRLING_TURN * (float)state->globals.rate, WHIRLING_SPIN));
}

// In a step of many substeps a whirl may begin and get out of hand, and beside those a look costs little.
static void note_island(const Plan *plan, const State *state, Island *island) {
  island->whirled = is_whirling(plan, state, island);
  island->watched = island->whirled || ((island->hardness || state->globals.rate < LONG_STEP_RATE) &&
                                        has_joint_spinning(plan, state, island, 0));
  island->liveliness = 0;
  EACH_BODY_OF (body, plan, island) {
    island->watched = island->watched && !state->bodies.pending[*body].any;
    if (!island->watched) return;
    island->liveliness += liveliness(&state->bodies, *body, (KeelPos){0});
  }
}

// Of a speed, when some of its energy is taken.
static double share_kept(double energy, double taken) {
  return energy > taken ? __builtin_sqrt(1 - taken / energy) : 0;
}

// The excess comes out of their motion about their common centre, which leaves them their momentum. If there is too
// little of that, they gained the rest from what anchors them, and it comes out of that centre's.
static void restrain_island(const Plan *plan, State *state, const Island *island) {
  Bodies *bodies = &state->bodies;
  if (!island->whirled && !is_whirling(plan, state, island)) return;
  KeelPos momentum = {0};
  double mass = 0, excess = -island->liveliness, inner = 0;
  EACH_BODY_OF (body, plan, island) {
    if (state->senses.poise[sense_row(&state->senses, *body)].sway != NOT_SWAYED || !is_left_alone(state, *body))
      return;
    double own = bodies->mass[*body].mass;
    KeelPos travel = pos_sub(bodies->center[*body], bodies->earlier[*body].position);
    excess += liveliness(bodies, *body, (KeelPos){0}) -
              2 * own * pos_dot(pos_from(bodies->field[*body].acceleration), travel);
    momentum = pos_add(momentum, pos_scale(bodies->velocity[*body], own));
    mass += own;
  }
  if (excess <= 0) return;
  KeelPos common = pos_scale(momentum, 1 / mass);
  EACH_BODY_OF (body, plan, island) inner += liveliness(bodies, *body, common);
  if (excess > inner) common = pos_scale(common, share_kept(mass * pos_dot(common, common), excess - inner));
  double kept = share_kept(inner, excess);
  EACH_BODY_OF (body, plan, island) slow_down(bodies, *body, common, kept);
}

// The speed at which it would have the same energy with no spin.
static float pace_of(const Bodies *bodies, uint32_t body) {
  return square_root((float)(liveliness(bodies, body, (KeelPos){0}) / bodies->mass[body].mass));
}

// A blow from something far heavier can send a body off at twice that thing's speed, and one from its like at no more.
static float pace_from(const State *state, uint32_t struck, uint32_t partner, bool spanning) {
  const Bodies *bodies = &state->bodies;
  if (!spanning && end_is_dynamic(bodies, partner) && !body_dwarfs(bodies, partner, struck))
    return pace_of(bodies, partner);
  Motion seen = spanning ? motion_seen(state, partner, bodies->links[struck].space) : center_motion(bodies, partner);
  return SQUIRT + 2 * (length(pos_narrow(seen.velocity)) + length(bodies->pending[partner].sudden_velocity) +
                       length(seen.spin) * bodies->extent[partner].radius);
}

static float fastest_escape(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Pending *pending = &bodies->pending[body];
  float pace = space_is_physical(state, bodies->links[body].space) ? UNBOUNDED : pace_of(bodies, body);
  EACH_END (end, state, body)
    pace = maximum(pace, state->joints.tie[end_joint(end)].spanning
                             ? UNBOUNDED
                             : pace_from(state, body, end_partner(&state->joints, end), false));
  EACH_EDGE (edge, state, body)
    if (contact_is_touching(&state->contacts, edge_contact(edge)))
      pace = maximum(pace, pace_from(state, body, edge_partner(&state->contacts, edge),
                                     state->contacts.touch[edge_contact(edge)].spanning));
  return pace + length(pending->sudden_velocity) + length(pending->spread_velocity) +
         (length(pending->sudden_spin) + length(pending->spread_spin)) * bodies->extent[body].radius +
         (HASTE + length(bodies->field[body].acceleration)) * step_time(state);
}

#define EACH_ISLAND_OF(island, plan, group)                                                                            \
  for (uint32_t island = (plan)->groups.items[group].last_island; (island) != NO_NODE;                                 \
       (island) = (plan)->islands.items[island].before)

void kl_note_whirls(const Plan *plan, const State *state, uint32_t group) {
  EACH_ISLAND_OF (island, plan, group) note_island(plan, state, &plan->islands.items[island]);
}

void kl_restrain_whirls(const Plan *plan, State *state, uint32_t group) {
  EACH_ISLAND_OF (island, plan, group)
    if (plan->islands.items[island].watched) restrain_island(plan, state, &plan->islands.items[island]);
}

void kl_note_crushed(Plan *plan, const State *state) {
  for (uint32_t i = 0; i < plan->crushed.count; i++)
    plan->crushed.items[i].fastest = fastest_escape(state, plan->crushed.items[i].body);
}

void kl_restrain_crushed(const Plan *plan, State *state) {
  Bodies *bodies = &state->bodies;

  for (uint32_t i = 0; i < plan->crushed.count; i++) {
    Crush crush = plan->crushed.items[i];
    float pace = pace_of(bodies, crush.body);
    if (pace > crush.fastest) slow_down(bodies, crush.body, (KeelPos){0}, crush.fastest / pace);
  }
}
