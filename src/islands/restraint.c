// Keeping jointed bodies that whirl from gaining energy.
//
// The solver holds a body's inertia, and the warm start its impulses, in the axes that a step began with. Where a chain
// cracks like a whip and a link turns far in one step, that can add energy, which makes it turn farther in the next. So
// an island that whirls, and that nothing but its fields can do work on, gives back whatever it has gained.
#include "islands/plan.h"

#include "math/scalar.h"

static const float WHIRLING_TURN = 0.3f; // rad in a step
static const float WHIRLING_SPIN = 60;   // rad/s, however short the step

static bool is_whirling(const Bodies *bodies, uint32_t body, float limit) {
  Vec3 spin = bodies->attitude[body].spin;
  return dot(spin, spin) > limit * limit && bodies->links[body].joint_colors;
}

static bool does_no_work(const Bodies *bodies, uint32_t partner) {
  return !partner || body_is_dynamic(bodies, partner) || body_is_still(bodies, partner);
}

// Stops and friction can only take energy. A motor can give it, and so can a spring that has stored some.
static bool is_powered(const Joints *joints, uint32_t joint) {
  for (uint32_t rest = joints->tie[joint].ruled; rest; rest &= rest - 1) {
    const Rule *rule = &joints->rules[joint].of[__builtin_ctz(rest)];
    if (rule->limit.stiffness < 3e38f || rule->stiffness > 0 || rule->speed != 0) return true;
  }
  return joints->tie[joint].spanning;
}

static bool is_left_alone(const State *state, uint32_t body) {
  const Bodies *bodies = &state->bodies;
  const Contacts *contacts = &state->contacts;
  const Links *links = &bodies->links[body];
  if (bodies->pending[body].any || links->rider || links->controls || links->first_print || links->carried ||
      space_is_physical(state, links->space))
    return false;
  EACH_END (end, state, body)
    if (is_powered(&state->joints, end_joint(end)) || !does_no_work(bodies, end_partner(&state->joints, end)))
      return false;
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

#define EACH_BODY_OF(body, plan, island)                                                                               \
  for (const uint32_t *body = (plan)->bodies.items + (island)->bodies.begin;                                           \
       (body) < (plan)->bodies.items + (island)->bodies.end; (body)++) // NOLINT(bugprone-macro-parentheses)

void kl_note_whirling(Plan *plan, const State *state) {
  float limit = minimum(WHIRLING_TURN * (float)state->globals.rate, WHIRLING_SPIN);
  for (uint32_t i = 0; plan->joints && i < plan->islands.count; i++) {
    Island *island = &plan->islands.items[i];
    bool watched = false;
    island->liveliness = 0;
    EACH_BODY_OF (body, plan, island) watched = watched || is_whirling(&state->bodies, *body, limit);
    if (!watched) continue;
    EACH_BODY_OF (body, plan, island) {
      watched = watched && is_left_alone(state, *body);
      island->liveliness += liveliness(&state->bodies, *body, (KeelPos){0});
    }
    if (!watched) island->liveliness = 0;
  }
}

// The excess comes out of their motion about their common centre, which leaves them their momentum. If there is
// too little of that, they gained it from what anchors them, and it comes out of all their motion.
static void restrain(const Plan *plan, State *state, const Island *island) {
  Bodies *bodies = &state->bodies;
  KeelPos momentum = {0};
  double mass = 0, excess = -island->liveliness, inner = 0;
  EACH_BODY_OF (body, plan, island) {
    if (state->senses.poise[sense_row(&state->senses, *body)].sway != NOT_SWAYED) return;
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
  if (inner <= excess) inner += mass * pos_dot(common, common), common = (KeelPos){0};
  double kept = inner > excess ? __builtin_sqrt(1 - excess / inner) : 0;
  EACH_BODY_OF (body, plan, island) {
    KeelPos velocity = pos_add(common, pos_scale(pos_sub(bodies->velocity[*body], common), kept));
    if (!(bodies->settings[*body].locks & KEEL_LOCK_POSITION)) bodies->velocity[*body] = pos_snap(velocity);
    bodies->attitude[*body].spin = snap3(scale(bodies->attitude[*body].spin, (float)kept));
  }
}

void kl_restrain_whirling(const Plan *plan, State *state) {
  for (uint32_t i = 0; plan->joints && i < plan->islands.count; i++)
    if (plan->islands.items[i].liveliness > 0) restrain(plan, state, &plan->islands.items[i]);
}
