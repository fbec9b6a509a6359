// Weighing islands: how many substeps each is to take, how its crowded contacts are dealt, and what is being crushed.
#include "islands/plan.h"

#include "math/scalar.h"

// An island takes the substeps that its hardest contact asks for, so long as it then costs no more than one of this
// many rows. Hard cases such as a tall column are small; in a large pile, loads have many paths.
// A chain has only one path, so joints are allowed more.
enum { ROW_BUDGET = 256, JOINT_ROW_BUDGET = 1024 };

enum { CRUSHING = 4 }; // the hardness of a contact that bears some 700 times its bodies' weight

static const float CROWDING_PER_ROUND = 3;

// The one that leads its cluster.
static Island *island_of_bond(const Plan *plan, const Bond *bond) {
  return &plan->islands.items[plan->islands.items[plan->island_of.items[bond_node(bond)]].leader];
}

static float crowding(const Plan *plan, const State *state, const Bond *bond) {
  if (bond->node[0] == NO_NODE) return 1;
  float a = state->bodies.mass[(uint32_t)plan->awake.items[bond->node[0]].value].mass;
  float b = state->bodies.mass[(uint32_t)plan->awake.items[bond->node[1]].value].mass;
  return a < b ? a / b : b / a;
}

// By ids and by where the shapes are, since rows differ in a process that has taken the bodies over. The golden ratio
// spreads a run of ids evenly.
static uint32_t round_of(const State *state, uint32_t contact, uint32_t rounds) {
  const Pair *pair = &state->contacts.pair[contact];
  uint32_t ticket = 0, place[3];
  EACH_PATCH (patch, &state->contacts, contact) ticket++;
  for (int side = 0; side < 2; side++) {
    memcpy(place, &state->shapes.form[pair->shape[side]].position, sizeof place);
    ticket += (uint32_t)state->bodies.identity[body_behind(state, pair->body[side])].id +
              ((place[0] + 3 * place[1] + 5 * place[2]) * 0x9e3779b9u >> 16);
  }
  return (uint32_t)((uint64_t)(ticket * 0x9e3779b9u) * rounds >> 32);
}

static void deal_rounds(Plan *plan, const State *state, uint32_t noted) {
  for (uint32_t i = 0; i < noted; i++) {
    Bond *bond = &plan->bonds[plan->notes[i]];
    if (!contact_is_crowded(bond)) continue;
    uint32_t rounds = (uint32_t)minimum(1 + island_of_bond(plan, bond)->crowding / CROWDING_PER_ROUND, MOST_ROUNDS);
    if (rounds > 1) bond->bin += (uint16_t)(round_of(state, bond->contact, rounds) * BINS_PER_COLOR);
  }
}

// A beam of rigid joints sags as the fourth power of their number, and would swing far before any stress was measured.
static uint32_t beam_hardness(uint32_t joints) { return joints >= 8 ? 5 : joints >= 5 ? 4 : joints >= 3 ? 2 : 0; }

// Contacts ask for substeps early, so that columns do not buckle. Joints hold a limb in line, so unless its load is
// extreme it may bear four times as much, and sixteen before it first asks.
static uint32_t contact_hardness(const State *state, uint32_t contact) {
  const uint32_t *body = state->contacts.pair[contact].body;
  uint32_t hardness = state->contacts.touch[contact].hardness;
  if (!hardness || hardness == MAX_HARDNESS) return hardness;
  for (int side = 0; side < 2; side++)
    if (body_is_dynamic(&state->bodies, body[side]) && !state->bodies.links[body[side]].joint_colors) return hardness;
  return hardness > 2 ? hardness - 1 : 0;
}

static void note_jaw(Island *island, const State *state, uint32_t contact) {
  const Settings *settings = state->bodies.settings;
  uint32_t jaw = state->contacts.pair[contact].body[state->contacts.touch[contact].flipped];
  if (!island->jaw || settings[island->jaw].type != KEEL_KINEMATIC) {
    island->in_vice |= island->jaw && settings[jaw].type == KEEL_KINEMATIC;
    island->jaw = jaw;
  }
  island->in_vice |= jaw != island->jaw;
}

static void weigh_joints(Plan *plan) {
  for (const Bond *bond = plan->bonds + plan->contacts; bond < plan->bonds + plan->contacts + plan->joints; bond++) {
    if (!(bond->hardness | bond->rigid)) continue;
    Island *island = island_of_bond(plan, bond);
    uint32_t for_bending = bond->rigid ? beam_hardness(++island->rigid_joints) : 0;
    uint32_t hardness = for_bending > bond->hardness ? for_bending : bond->hardness;
    if (hardness > island->joint_hardness) island->joint_hardness = hardness;
  }
}

// Returns whether any may be crushing.
static bool weigh_contacts(Plan *plan, const State *state, uint32_t noted) {
  bool crowded = false, crushing = false;
  for (uint32_t i = 0; i < noted; i++) {
    const Bond *bond = &plan->bonds[plan->notes[i]];
    Island *island = island_of_bond(plan, bond);
    if (bond->hardness) {
      if (bond->node[0] == NO_NODE || bond_is_borne(plan, bond)) note_jaw(island, state, bond->contact);
      crushing |= bond->hardness >= CRUSHING || island->in_vice;
    }
    uint32_t hardness = bond->hardness > island->hardness ? contact_hardness(state, bond->contact) : 0;
    if (hardness > island->hardness) island->hardness = hardness;
    if (!contact_is_crowded(bond)) continue;
    island->crowding += crowding(plan, state, bond);
    crowded = true;
  }
  if (crowded) deal_rounds(plan, state, noted);
  return crushing;
}

static void keep_to_budget(Island *island) {
  while (island->hardness && island->rows << island->hardness > ROW_BUDGET) island->hardness--;
  while (island->hardness < island->joint_hardness &&
         (uint64_t)island->rows << (island->hardness + 1) <= JOINT_ROW_BUDGET)
    island->hardness++;
}

static void add_crushed(Plan *plan, Bodies *bodies, const uint32_t body[2], Island *island) {
  island->crushed = true;
  for (int side = 0; side < 2; side++) {
    if (!end_is_dynamic(bodies, body[side]) || bit_test(bodies->marked, body[side])) continue;
    bit_set(bodies->marked, body[side]);
    PUSH(plan->crushed, (Crush){.body = body[side], .hardness = island->hardness});
  }
}

// Joints pass a crushing force on to bodies that touch nothing.
static void list_crushed(Plan *plan, State *state, uint32_t noted) {
  for (uint32_t i = 0; i < noted; i++) {
    const Bond *bond = &plan->bonds[plan->notes[i]];
    Island *island = island_of_bond(plan, bond);
    if (bond->hardness >= (island->in_vice ? 1 : CRUSHING))
      add_crushed(plan, &state->bodies, state->contacts.pair[bond->contact].body, island);
  }
  for (const Bond *bond = plan->bonds + plan->contacts; bond < plan->bonds + plan->contacts + plan->joints; bond++) {
    Island *island = island_of_bond(plan, bond);
    if (island->crushed) add_crushed(plan, &state->bodies, state->joints.tie[bond->contact].body, island);
  }
  for (uint32_t i = 0; i < plan->crushed.count; i++) bit_clear(state->bodies.marked, plan->crushed.items[i].body);
}

bool kl_weigh_islands(Plan *plan, State *state, Memory *memory, uint32_t noted) {
  bool crushing = weigh_contacts(plan, state, noted);
  weigh_joints(plan);
  for (uint32_t i = 0; i < plan->islands.count; i++) keep_to_budget(&plan->islands.items[i]);
  uint64_t most = 2 * ((uint64_t)noted + plan->joints);
  if (!REFILL(memory, plan->crushed, !crushing ? 0 : most < plan->awake.count ? most : plan->awake.count)) return false;
  if (crushing) list_crushed(plan, state, noted);
  return true;
}
