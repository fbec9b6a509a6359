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

static bool relieve(State *state, uint32_t body, float substep_rate) {
  Contacts *contacts = &state->contacts;
  if (!is_unbalanced(state, body, VIOLENT * substep_rate * state->bodies.mass[body].mass)) return false;
  EACH_EDGE (edge, state, body) {
    Manifold *manifold = &contacts->manifold[edge_contact(edge)];
    manifold->grip_u = manifold->grip_v = manifold->twist = 0;
    for (int i = 0; i < MAX_POINTS; i++) manifold->force[i] = 0;
  }
  EACH_END (end, state, body) {
    Load *load = &state->joints.load[end_joint(end)];
    if (joint_acts(&state->joints, end_joint(end))) load->force = load->torque = zero3();
  }
  return true;
}

// Relieving one body may leave the next unbalanced.
void kl_relieve_crushed(const Plan *plan, State *state) {
  bool relieved = true;
  for (int pass = 0; pass < MOST_PASSES && relieved; pass++) {
    relieved = false;
    for (uint32_t i = 0; i < plan->crushed.count; i++) {
      Crush crush = plan->crushed.items[i];
      relieved |= relieve(state, crush.body, (float)(SUBSTEP_RATE << crush.hardness));
    }
  }
}
