// Finding the islands of awake bodies: the sets that touching contacts, joints and wheels connect.
#include "islands/plan.h"

// Two hops nearly always reach it, which leaves the loop no branch to guess.
INLINE uint32_t find_root(uint32_t *parent, uint32_t node) {
  uint32_t root = parent[parent[node]];
  while (parent[root] != root) root = parent[root] = parent[parent[root]];
  return parent[node] = root;
}

// The lower root wins, so a node's parent never comes after it.
INLINE void join(uint32_t *parent, uint32_t a, uint32_t b) {
  a = find_root(parent, a), b = find_root(parent, b);
  parent[a > b ? a : b] = a > b ? b : a;
}

static bool lay_bridge(Plan *plan, const State *state, Memory *memory, uint32_t index) {
  Bond *bond = &plan->bonds[index];
  bond->bridge = 0;
  if (index < plan->contacts) {
    const uint32_t *body = state->contacts.pair[bond->contact].body;
    bool flipped = state->contacts.touch[bond->contact].flipped;
    if (!kl_bridge_bond(plan, state, memory, bond, (Bridge){.native = body[!flipped], .stranger = body[flipped]}, true))
      return false;
    if (bond_is_borne(plan, bond)) bond->bin = FIRST_CROWDED_BIN;
    if (bond->bridge) bond->girth = EVERYTHING;
  } else if (index < plan->contacts + plan->joints) {
    const Tie *tie = &state->joints.tie[bond->contact];
    uint32_t side = bond->node[1] == NO_NODE;
    Bridge bridge = {.native = tie->body[!side], .stranger = tie->body[side], .side = side, .joint = bond->contact};
    // A kinematic end turns its arm about its own centre, so it cannot take a bearer's.
    if (!kl_bridge_bond(plan, state, memory, bond, bridge, state->bodies.settings[bridge.stranger].type == KEEL_STATIC))
      return false;
    if (bond_is_borne(plan, bond)) bond->bin = joint_bin(tie->kind, CROWDED_COLOR);
  } else {
    Bridge bridge = {.native = wheel_body(state, print_wheel(bond->contact)),
                     .stranger = print_link(&state->wheels, bond->contact)->ground};
    return kl_bridge_bond(plan, state, memory, bond, bridge, true);
  }
  return true;
}

// Also counts each node's bonds, in `seat_of`. Threads that shared this would only fight over the lines of `parent`.
static bool join_bonds(Plan *plan, const State *state, Memory *memory, uint32_t *noted) {
  uint32_t *parent = plan->island_of.items, *rows = plan->seat_of.items, *notes = plan->notes;
  uint32_t count = 0, contacts = plan->contacts, bonds = plan->bond_count;
  const Bond *bond = plan->bonds;
  for (uint32_t i = 0; i < bonds; i++, bond++) {
    uint32_t node = bond_node(bond);
    join(parent, bond->node[bond->node[0] == NO_NODE], node);
    rows[node]++;
    if (bond->bridge && !lay_bridge(plan, state, memory, i)) return false;
    notes[count] = i;
    count += (i < contacts) & ((bond->hardness != 0) | contact_is_crowded(bond));
  }
  *noted = count;
  return true;
}

// Turns each node's parent into its island, or NO_NODE for a kinematic body.
static void number_islands(Plan *plan, const State *state) {
  uint32_t *island_of = plan->island_of.items;
  for (uint32_t node = 0; node < plan->awake.count; node++) {
    if (island_of[node] != node) {
      island_of[node] = island_of[island_of[node]];
    } else if (body_is_dynamic(&state->bodies, (uint32_t)plan->awake.items[node].value)) {
      island_of[node] = plan->islands.count;
      PUSH(plan->islands, (Island){.leader = island_of[node]});
    } else {
      island_of[node] = NO_NODE;
      continue;
    }
    plan->islands.items[island_of[node]].bodies.end++;
    plan->islands.items[island_of[node]].rows += plan->seat_of.items[node];
  }
}

bool kl_find_islands(Plan *plan, State *state, Memory *memory, uint32_t *noted) {
  if (!REFILL(memory, plan->bridges, 1)) return false;
  PUSH(plan->bridges, (Bridge){.turn.w = 1});
  if (!join_bonds(plan, state, memory, noted)) return false;
  uint32_t roots = 0;
  for (uint32_t node = 0; node < plan->awake.count; node++) roots += plan->island_of.items[node] == node;
  // One more than none, so that loops have an array to point into.
  if (!REFILL(memory, plan->islands, roots + 1)) return false;
  number_islands(plan, state);
  return kl_find_clusters(plan, state, memory);
}
