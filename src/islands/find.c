// Finding the islands of awake bodies: the sets that touching contacts, joints and wheels connect.
#include "islands/plan.h"

// An island takes the substeps that its hardest contact asks for, so long as it then costs no more than one of this
// many rows. Hard cases such as a tall column are small; in a large pile, loads have many paths.
// A chain has only one path, so joints are allowed more.
enum { ROW_BUDGET = 256, JOINT_ROW_BUDGET = 1024 };

enum { CRUSHING = 4 }; // the hardness of a contact that bears some 700 times its bodies' weight

static const float CROWDING_PER_ROUND = 3;
static const float HARD_LINK_RATIO = 8; // of masses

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

// Also counts each node's bonds, in `seat_of`.
static bool collect_contacts(Plan *plan, const State *state, Memory *memory) {
  const Contacts *contacts = &state->contacts;
  const uint32_t *node_of = state->bodies.scratch;
  uint32_t *parent = plan->island_of.items, *rows = plan->seat_of.items;
  bool physical = state->globals.physical_frames;
  Bond *next = plan->bonds.items;
  EACH_USED_WORD (word, contacts->awake, contacts->table.census.rows) {
    for (uint64_t bits = contacts->awake[word] & contacts->touching[word]; bits; bits &= bits - 1) {
      uint32_t contact = 64 * word + (uint32_t)__builtin_ctzll(bits);
      const Touch *touch = &contacts->touch[contact];
      uint32_t a = contacts->pair[contact].body[touch->flipped], b = contacts->pair[contact].body[!touch->flipped];
      // A body may sleep on a kinematic one that is awake, or against another space that may move.
      if (!body_is_awake(&state->bodies, b)) continue;
      uint32_t mover = node_of[b], other = node_of[touch->one_sided ? b : a];
      join(parent, other, mover);
      rows[mover]++;
      Bond *bond = next++;
      *bond = (Bond){contact,
                     {touch->one_sided ? NO_NODE : other, mover},
                     row_bin(touch),
                     touch->hardness,
                     (uint8_t)(touch->special ? EVERYTHING : points_class(touch->points)),
                     0};
      if (!(touch->spanning | physical) || !(touch->spanning || (touch->one_sided && needs_bridge(state, b, a))))
        continue;
      if (!kl_bridge_bond(plan, state, memory, bond, (Bridge){.native = b, .stranger = a}, true)) return false;
      if (bond_is_borne(plan, bond)) bond->bin = FIRST_CROWDED_BIN;
      if (bond->bridge) bond->girth = EVERYTHING;
    }
  }
  plan->contacts = plan->bonds.count = (uint32_t)(next - plan->bonds.items);
  return true;
}

static bool collect_joints(Plan *plan, const State *state, Memory *memory) {
  const Bodies *bodies = &state->bodies;
  const Joints *joints = &state->joints;
  EACH_BIT (joint, joints->awake, joints->table.census.rows) {
    const Tie *tie = &joints->tie[joint];
    Bond bond = {.contact = joint, .bin = joint_bin(tie->kind, tie->color)};
    for (int side = 0; side < 2; side++)
      bond.node[side] = end_is_dynamic(bodies, tie->body[side]) ? bodies->scratch[tie->body[side]] : NO_NODE;
    if (bond.node[0] != NO_NODE && bond.node[1] != NO_NODE) join(plan->island_of.items, bond.node[0], bond.node[1]);
    uint32_t side = bond.node[1] == NO_NODE, native = tie->body[!side], stranger = tie->body[side];
    if (tie->spanning || (state->globals.physical_frames && needs_bridge(state, native, stranger))) {
      // A kinematic end turns its arm about its own centre, so it cannot take a bearer's.
      Bridge bridge = {.native = native, .stranger = stranger, .side = side, .joint = joint};
      if (!kl_bridge_bond(plan, state, memory, &bond, bridge, bodies->settings[stranger].type == KEEL_STATIC))
        return false;
      if (bond_is_borne(plan, &bond)) bond.bin = joint_bin(tie->kind, CROWDED_COLOR);
    }
    PUSH(plan->bonds, bond);
  }
  plan->joints = plan->bonds.count - plan->contacts;
  return true;
}

static bool add_tread(Plan *plan, const State *state, Memory *memory, uint32_t print, uint32_t place) {
  const Bodies *bodies = &state->bodies;
  uint32_t body = wheel_body(state, print_wheel(print)), ground = print_link(&state->wheels, print)->ground;
  Bond bond = {.contact = print,
               .node = {end_is_dynamic(bodies, ground) ? bodies->scratch[ground] : NO_NODE, bodies->scratch[body]},
               .bin = tread_bin(place)};
  if (bond.node[0] != NO_NODE) join(plan->island_of.items, bond.node[0], bond.node[1]);
  if (ground && needs_bridge(state, body, ground) &&
      !kl_bridge_bond(plan, state, memory, &bond, (Bridge){.native = body, .stranger = ground}, true))
    return false;
  if (bond.bin >= plan->bins) plan->bins = bond.bin + 1u;
  PUSH(plan->bonds, bond);
  return true;
}

// A wheel's first footprint has a row even in the air, so a jump needs no new plan.
static bool collect_treads(Plan *plan, const State *state, Memory *memory) {
  plan->bins = BINS;
  for (uint32_t vehicle = 1; vehicle < state->vehicles.table.census.rows; vehicle++) {
    uint32_t body = state->vehicles.chassis[vehicle].body, place = 0;
    if (!end_is_dynamic(&state->bodies, body) || !body_is_awake(&state->bodies, body)) continue;
    for (uint32_t i = 0; i < FOOTPRINTS; i++) {
      EACH_WHEEL (wheel, state, vehicle) {
        uint32_t print = wheel * FOOTPRINTS + i;
        if ((!i || print_link(&state->wheels, print)->ground) && !add_tread(plan, state, memory, print, place++))
          return false;
      }
    }
  }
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

// The one that leads its cluster.
static Island *island_of_bond(const Plan *plan, const Bond *bond) {
  return &plan->islands.items[plan->islands.items[plan->island_of.items[bond_node(bond)]].leader];
}

static bool is_crowded(const Bond *bond) { return bond->bin >= FIRST_CROWDED_BIN; }

static float crowding(const Plan *plan, const State *state, const Bond *bond) {
  if (bond->node[0] == NO_NODE) return 1;
  float a = state->bodies.mass[(uint32_t)plan->awake.items[bond->node[0]].value].mass;
  float b = state->bodies.mass[(uint32_t)plan->awake.items[bond->node[1]].value].mass;
  return a < b ? a / b : b / a;
}

static void deal_rounds(Plan *plan) {
  for (uint32_t i = 0; i < plan->contacts; i++) {
    Bond *bond = &plan->bonds.items[i];
    if (!is_crowded(bond)) continue;
    Island *island = island_of_bond(plan, bond);
    float rounds = 1 + island->crowding / CROWDING_PER_ROUND;
    uint32_t round = island->crowded_rows++ % (rounds < (float)MOST_ROUNDS ? (uint32_t)rounds : MOST_ROUNDS);
    bond->bin += (uint16_t)(round * BINS_PER_COLOR);
  }
}

// A link between a heavy body and another joint may have to bear that body at any moment. Waiting to measure the stress
// would let the chain stretch first, and then throw the load as it stiffened.
static uint32_t joint_hardness(const State *state, const Bond *bond) {
  const Bodies *bodies = &state->bodies;
  const Tie *tie = &state->joints.tie[bond->contact];
  if (!end_is_dynamic(bodies, tie->body[0]) || !end_is_dynamic(bodies, tie->body[1])) return tie->hardness;

  float a = bodies->mass[tie->body[0]].mass, b = bodies->mass[tie->body[1]].mass;
  uint32_t hardness = 0, colors = bodies->links[tie->body[a > b]].joint_colors;
  if (!(colors & (colors - 1))) return tie->hardness;
  float ratio = a > b ? a / b : b / a;
  for (; ratio > HARD_LINK_RATIO && hardness < MAX_HARDNESS; hardness++) ratio /= 3;
  return hardness > tie->hardness ? hardness : tie->hardness;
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

static void weigh_joints(Plan *plan, const State *state) {
  for (uint32_t i = plan->contacts; i < plan->contacts + plan->joints; i++) {
    Island *island = island_of_bond(plan, &plan->bonds.items[i]);
    uint32_t hardness = joint_hardness(state, &plan->bonds.items[i]);
    island->rows++;
    bool rigid = (state->joints.tie[plan->bonds.items[i].contact].locks & LOCKED_ANGLES) == LOCKED_ANGLES;
    uint32_t for_bending = rigid ? beam_hardness(++island->rigid_joints) : 0;
    if (for_bending > hardness) hardness = for_bending;
    if (hardness > island->joint_hardness) island->joint_hardness = hardness;
  }
}

// Returns how many contacts may be crushing.
static uint32_t weigh_islands(Plan *plan, const State *state) {
  uint32_t hard = 0;
  bool crowded = false, crushing = false;
  for (uint32_t i = 0; i < plan->contacts; i++) {
    const Bond *bond = &plan->bonds.items[i];
    if (!(bond->hardness | is_crowded(bond))) continue;
    Island *island = island_of_bond(plan, bond);
    Touch touch = state->contacts.touch[bond->contact];
    if (touch.hardness) {
      hard++;
      if (touch.one_sided) note_jaw(island, state, bond->contact);
      crushing |= touch.hardness >= CRUSHING || island->in_vice;
    }
    if (touch.hardness > island->hardness) island->hardness = contact_hardness(state, bond->contact);
    if (!is_crowded(bond)) continue;
    island->crowding += crowding(plan, state, bond);
    crowded = true;
  }
  weigh_joints(plan, state);
  for (uint32_t i = plan->contacts + plan->joints; i < plan->bonds.count; i++)
    island_of_bond(plan, &plan->bonds.items[i])->rows++;
  for (uint32_t i = 0; i < plan->islands.count; i++) {
    Island *island = &plan->islands.items[i];
    while (island->hardness && island->rows << island->hardness > ROW_BUDGET) island->hardness--;
    while (island->hardness < island->joint_hardness &&
           (uint64_t)island->rows << (island->hardness + 1) <= JOINT_ROW_BUDGET)
      island->hardness++;
  }
  if (crowded) deal_rounds(plan);
  return crushing ? hard : 0;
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
static bool list_crushed(Plan *plan, State *state, Memory *memory, uint32_t hard) {
  if (!REFILL(memory, plan->crushed, hard ? 2 * ((uint64_t)hard + plan->joints) : 0)) return false;
  for (uint32_t i = 0; hard && i < plan->contacts + plan->joints; i++) {
    const Bond *bond = &plan->bonds.items[i];
    Island *island = island_of_bond(plan, bond);
    if (i >= plan->contacts) {
      if (island->crushed) add_crushed(plan, &state->bodies, state->joints.tie[bond->contact].body, island);
    } else if (bond->hardness >= (island->in_vice ? 1 : CRUSHING)) {
      add_crushed(plan, &state->bodies, state->contacts.pair[bond->contact].body, island);
    }
  }
  for (uint32_t i = 0; i < plan->crushed.count; i++) bit_clear(state->bodies.marked, plan->crushed.items[i].body);
  return true;
}

bool kl_find_islands(Plan *plan, State *state, Memory *memory) {
  Bodies *bodies = &state->bodies;
  const Contacts *contacts = &state->contacts;
  uint32_t awake = bits_count(bodies->awake, bodies->table.census.rows);
  uint32_t bonds =
      bits_count(state->joints.awake, state->joints.table.census.rows) + FOOTPRINTS * state->wheels.table.census.live;
  EACH_USED_WORD (word, contacts->awake, contacts->table.census.rows)
    bonds += count_bits(contacts->awake[word] & contacts->touching[word]);
  // One more than none of the bonds and the islands, so that loops have arrays to point into.
  if (!REFILL(memory, plan->awake, awake) || !REFILL(memory, plan->island_of, awake) ||
      !REFILL(memory, plan->seat_of, awake) || !REFILL(memory, plan->bonds, bonds + 1) ||
      !REFILL(memory, plan->bridges, 1))
    return false;
  PUSH(plan->bridges, (Bridge){.turn.w = 1});

  EACH_BIT (body, bodies->awake, bodies->table.census.rows) {
    bodies->scratch[body] = plan->awake.count;
    PUSH(plan->island_of, plan->awake.count);
    PUSH(plan->seat_of, 0);
    PUSH(plan->awake, (KeelBody){table_handle(&bodies->table, body)});
  }
  if (!collect_contacts(plan, state, memory) || !collect_joints(plan, state, memory) ||
      !collect_treads(plan, state, memory))
    return false;
  uint32_t roots = 0;
  for (uint32_t node = 0; node < awake; node++) roots += plan->island_of.items[node] == node;
  if (!REFILL(memory, plan->islands, roots + 1)) return false;
  number_islands(plan, state);
  if (!kl_find_clusters(plan, state, memory)) return false;
  return list_crushed(plan, state, memory, weigh_islands(plan, state));
}
