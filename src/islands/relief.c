// Letting go of the forces on a body that was being crushed and has just been freed.
//
// A step starts from the last one's forces. A kinematic body can wind those up without limit, and when one side of such
// a vice gives way, the other would fire the body off before the solver could take its push back.
#include "islands/plan.h"

#include "math/scalar.h"

static const float VIOLENT = 3; // m/s in one substep

enum { MOST_PASSES = 8 };

// On the manifold's b.
static Vec3 carried_force(const Manifold *manifold) {
  return from_axes(axes_around(manifold->normal), vec3(manifold->grip_u, manifold->grip_v, manifold_force(manifold)));
}

// `limit` is a force. What other spaces do to a body is not added up here, so it has the benefit of the doubt.
static bool is_unbalanced(const State *state, uint32_t body, float limit) {
  const Contacts *contacts = &state->contacts;
  Vec3 sum = zero3();
  EACH_END (end, state, body) {
    uint32_t joint = end_joint(end);
    if (!joint_acts(&state->joints, joint)) continue;
    if (state->joints.tie[joint].spanning) return false;
    sum = add_scaled(sum, state->joints.load[joint].force, end % 2 ? -1 : 1);
  }
  EACH_EDGE (edge, state, body) {
    uint32_t contact = edge_contact(edge);
    if (!contact_is_touching(contacts, contact) || manifold_force(&contacts->manifold[contact]) == 0) continue;
    if (contacts->touch[contact].spanning) return false;
    sum =
        add_scaled(sum, carried_force(&contacts->manifold[contact]), contact_mover(contacts, contact) == body ? 1 : -1);
  }
  return length(sum) > limit;
}

static bool is_violent(const State *state, Crush crush) {
  return is_unbalanced(state, crush.body,
                       VIOLENT * (float)(SUBSTEP_RATE << crush.hardness) * state->bodies.mass[crush.body].mass);
}

// Relieving one body may leave the next unbalanced, so its partners lose their marks.
static void relieve(State *state, uint32_t body) {
  Contacts *contacts = &state->contacts;
  EACH_EDGE (edge, state, body) {
    if (!contact_is_touching(contacts, edge_contact(edge))) continue;
    Manifold *manifold = &contacts->manifold[edge_contact(edge)];
    manifold->grip_u = manifold->grip_v = manifold->twist = 0;
    for (int i = 0; i < MAX_POINTS; i++) manifold->force[i] = 0;
    bit_clear(state->bodies.marked, edge_partner(contacts, edge));
  }
  EACH_END (end, state, body) {
    if (!joint_acts(&state->joints, end_joint(end))) continue;
    Load *load = &state->joints.load[end_joint(end)];
    load->force = load->torque = zero3();
    bit_clear(state->bodies.marked, end_partner(&state->joints, end));
  }
}

// A body is marked while it is known to be in balance.
void kl_relieve_crushed(const Plan *plan, State *state) {
  if (!plan->crushed.count) return;
  const Crush *end = plan->crushed.items + plan->crushed.count;
  bool relieved = true;
  for (int pass = 0; pass < MOST_PASSES && relieved; pass++) {
    relieved = false;
    for (const Crush *crush = plan->crushed.items; crush < end; crush++) {
      if (bit_test(state->bodies.marked, crush->body)) continue;
      bit_set(state->bodies.marked, crush->body);
      if (is_violent(state, *crush)) relieve(state, crush->body), relieved = true;
    }
  }
  for (const Crush *crush = plan->crushed.items; crush < end; crush++) bit_clear(state->bodies.marked, crush->body);
}
