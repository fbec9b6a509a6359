// What frames add to a plan: bridges for the rows that reach out of their space, and the clusters of physical frames.
#include "frames/motion.h"
#include "islands/plan.h"

bool kl_bridge_bond(Plan *plan, const State *state, Memory *memory, Bond *bond, Bridge bridge, bool may_be_borne) {
  const Bodies *bodies = &state->bodies;
  uint32_t space = bodies->links[bridge.stranger].space;
  if (may_be_borne && !end_is_dynamic(bodies, bridge.stranger)) bridge.bearer = bearer_of(state, space);
  if (!bridge.bearer && space == bodies->links[bridge.native].space) return true;
  if (!RESERVE(memory, plan->bridges, plan->bridges.count + 1)) return false;
  if (bridge.bearer) bond->node[bridge.side] = bodies->scratch[bridge.bearer];
  bond->bridge = plan->bridges.count;
  PUSH(plan->bridges, bridge);
  return true;
}

static uint32_t island_of_body(const Plan *plan, const State *state, uint32_t body) {
  return plan->island_of.items[state->bodies.scratch[body]];
}

static uint32_t find_leader(Island *islands, uint32_t island) {
  while (islands[island].leader != island) island = islands[island].leader = islands[islands[island].leader].leader;
  return island;
}

static void bear(Plan *plan, const State *state, uint32_t bearer, uint32_t body) {
  Island *islands = plan->islands.items;
  uint32_t under = island_of_body(plan, state, bearer), over = island_of_body(plan, state, body);
  islands[under].bears |= under != over;
  under = find_leader(islands, under), over = find_leader(islands, over);
  islands[under > over ? under : over].leader = under > over ? over : under;
}

bool kl_find_clusters(Plan *plan, State *state, Memory *memory) {
  Bodies *bodies = &state->bodies;
  if (!REFILL(memory, plan->frames, state->globals.physical_frames)) return false;
  if (!state->globals.physical_frames) return true;
  for (uint32_t node = 0; node < plan->awake.count; node++) {
    uint32_t body = (uint32_t)plan->awake.items[node].value, space = bodies->links[body].space;
    if (!space_is_physical(state, space) || !body_is_dynamic(bodies, body)) continue;
    plan->islands.items[plan->island_of.items[node]].physical = true;
    uint32_t bearer = bearer_of(state, space), hull = state->spaces.space[space].hull;
    if (bearer) bear(plan, state, bearer, body);
    if (!bit_test(bodies->marked, hull)) PUSH(plan->frames, space);
    bit_set(bodies->marked, hull);
  }
  for (uint32_t i = 0; i < plan->frames.count; i++)
    bit_clear(bodies->marked, state->spaces.space[plan->frames.items[i]].hull);
  for (const Bridge *bridge = plan->bridges.items; bridge < plan->bridges.items + plan->bridges.count; bridge++)
    if (bridge->bearer) bear(plan, state, bridge->bearer, bridge->native);
  for (uint32_t i = 0; i < plan->islands.count; i++) {
    Island *island = &plan->islands.items[i];
    uint32_t rows = island->rows;
    island->leader = find_leader(plan->islands.items, i);
    island->rows = 0, plan->islands.items[island->leader].rows += rows;
  }
  return true;
}
