// Listing the awake bodies and the bonds between them. Each slice of the tables may go to another thread.
#include "islands/plan.h"

#include <string.h>

enum { BONDS_PER_SLICE = 6000 };

static const float HARD_LINK_RATIO = 8; // of masses

typedef struct Gathering {
  Plan *plan;
  State *state;
  Slice bodies[MOST_SLICES], contacts[MOST_SLICES], joints[MOST_SLICES];
  uint32_t contact_count[MOST_SLICES], fragile[MOST_SLICES];
} Gathering;

static void list_bodies(const Plan *plan, const Bodies *bodies, Slice slice) {
  uint32_t node = slice.before;
  EACH_BIT_IN (body, bodies->awake, slice.words) {
    plan->awake.items[node] = (KeelBody){table_handle(&bodies->table, body)};
    plan->island_of.items[node] = node;
    plan->seat_of.items[node] = 0;
    bodies->scratch[body] = node++;
  }
}

// Returns how many there are, which may be fewer than the slice has room for.
static uint32_t list_contacts(const Plan *plan, const State *state, Slice slice) {
  const Contacts all = state->contacts; // no store can alias a copy
  const uint32_t *node_of = state->bodies.scratch;
  const uint64_t *awake = state->bodies.awake;
  bool physical = state->globals.physical_frames;
  Bond *next = plan->bonds + slice.before;
  for (Span left = slice.words; (left.begin = kl_first_used_word(all.awake, left)) < left.end; left.begin++) {
    for (uint64_t bits = all.awake[left.begin] & all.touching[left.begin]; bits; bits &= bits - 1) {
      uint32_t contact = 64 * left.begin + (uint32_t)__builtin_ctzll(bits);
      Touch touch = all.touch[contact];
      uint32_t a = all.pair[contact].body[touch.flipped], b = all.pair[contact].body[!touch.flipped];
      // A body may sleep on a kinematic one that is awake, or against another space that may move.
      if (!bit_test(awake, b)) continue;
      *next++ = (Bond){.contact = contact,
                       .node = {node_of[a] | (0u - touch.one_sided), node_of[b]},
                       .bin = row_bin(&touch),
                       .hardness = touch.hardness,
                       .girth = (uint8_t)(touch.special ? EVERYTHING : points_class(touch.points)),
                       .bridge = touch.spanning || (physical && touch.one_sided && needs_bridge(state, b, a))};
    }
  }
  return (uint32_t)(next - plan->bonds) - slice.before;
}

// A link between a heavy body and another joint may have to bear that body at any moment. Waiting to measure the stress
// would let the chain stretch first, and then throw the load as it stiffened.
static uint32_t joint_hardness(const State *state, const Tie *tie) {
  const Bodies *bodies = &state->bodies;
  if (!end_is_dynamic(bodies, tie->body[0]) || !end_is_dynamic(bodies, tie->body[1])) return tie->hardness;
  float a = bodies->mass[tie->body[0]].mass, b = bodies->mass[tie->body[1]].mass;
  uint32_t hardness = 0, colors = bodies->links[tie->body[a > b]].joint_colors;
  if (!(colors & (colors - 1))) return tie->hardness;
  float ratio = a > b ? a / b : b / a;
  for (; ratio > HARD_LINK_RATIO && hardness < MAX_HARDNESS; hardness++) ratio /= 3;
  return hardness > tie->hardness ? hardness : tie->hardness;
}

// Returns how many are fragile.
static uint32_t list_joints(const Plan *plan, const State *state, Slice slice) {
  const Bodies *bodies = &state->bodies;
  Bond *bond = plan->bonds + plan->contacts + slice.before;
  uint32_t fragile = 0;
  EACH_BIT_IN (joint, state->joints.awake, slice.words) {
    const Tie *tie = &state->joints.tie[joint];
    *bond = (Bond){.contact = joint,
                   .bin = joint_bin(tie->kind, tie->color),
                   .hardness = (uint8_t)joint_hardness(state, tie),
                   .rigid = (tie->locks & LOCKED_ANGLES) == LOCKED_ANGLES};
    for (int side = 0; side < 2; side++)
      bond->node[side] = end_is_dynamic(bodies, tie->body[side]) ? bodies->scratch[tie->body[side]] : NO_NODE;
    uint32_t side = bond->node[1] == NO_NODE;
    bond++->bridge =
        tie->spanning || (state->globals.physical_frames && needs_bridge(state, tie->body[!side], tie->body[side]));
    fragile += is_fragile(&state->joints.mounts[joint]);
  }
  return fragile;
}

static void gather_job(void *data, Worker *worker) {
  Gathering *gathering = data;
  const Plan *plan = gathering->plan;
  const State *state = gathering->state;
  EACH_TASK (i, worker, plan->slices) list_bodies(plan, &state->bodies, gathering->bodies[i]);
  EACH_TASK (i, worker, plan->slices) {
    gathering->contact_count[i] = list_contacts(plan, state, gathering->contacts[i]);
    gathering->fragile[i] = list_joints(plan, state, gathering->joints[i]);
  }
}

static void append_bonds(Plan *plan, uint32_t first, uint32_t count) {
  if (first != plan->bond_count) memmove(plan->bonds + plan->bond_count, plan->bonds + first, count * sizeof(Bond));
  plan->bond_count += count;
}

static void close_gaps(Plan *plan, const Gathering *gathering) {
  plan->bond_count = plan->fragile_joints = 0;
  for (uint32_t i = 0; i < plan->slices; i++) {
    append_bonds(plan, gathering->contacts[i].before, gathering->contact_count[i]);
    plan->fragile_joints += gathering->fragile[i];
  }
  append_bonds(plan, plan->contacts, plan->joints);
  plan->contacts = plan->bond_count - plan->joints;
}

static void add_tread(Plan *plan, const State *state, uint32_t print, uint32_t place) {
  const Bodies *bodies = &state->bodies;
  uint32_t body = wheel_body(state, print_wheel(print)), ground = print_link(&state->wheels, print)->ground;
  Bond bond = {.contact = print,
               .node = {end_is_dynamic(bodies, ground) ? bodies->scratch[ground] : NO_NODE, bodies->scratch[body]},
               .bin = tread_bin(place),
               .bridge = ground && needs_bridge(state, body, ground)};
  if (bond.bin >= plan->bins) plan->bins = bond.bin + 1u;
  plan->bonds[plan->bond_count++] = bond;
}

// A wheel's first footprint has a row even in the air, so a jump needs no new plan.
static void list_treads(Plan *plan, const State *state) {
  plan->bins = BINS;
  for (uint32_t vehicle = 1; vehicle < state->vehicles.table.census.rows; vehicle++) {
    uint32_t body = state->vehicles.chassis[vehicle].body, place = 0;
    if (!end_is_dynamic(&state->bodies, body) || !body_is_awake(&state->bodies, body)) continue;
    for (uint32_t i = 0; i < FOOTPRINTS; i++) {
      EACH_WHEEL (wheel, state, vehicle) {
        uint32_t print = wheel * FOOTPRINTS + i;
        if (!i || print_link(&state->wheels, print)->ground) add_tread(plan, state, print, place++);
      }
    }
  }
}

bool kl_gather_bonds(Plan *plan, State *state, Workplace workplace) {
  const Bodies *bodies = &state->bodies;
  const Contacts *contacts = &state->contacts;
  const Joints *joints = &state->joints;
  Memory *memory = workplace.memory;
  uint32_t awake = bits_count(bodies->awake, bodies->table.census.rows);
  plan->contacts = kl_count_common(contacts->awake, contacts->touching, contacts->table.census.rows);
  plan->joints = bits_count(joints->awake, joints->table.census.rows);
  uint64_t most = (uint64_t)plan->contacts + plan->joints + FOOTPRINTS * (uint64_t)state->wheels.table.census.live;
  plan->bonds = kl_take_scratch(memory, workplace.scratch, most * (sizeof *plan->bonds + sizeof *plan->notes));
  if (!plan->bonds || !REFILL(memory, plan->awake, awake) || !REFILL(memory, plan->island_of, awake) ||
      !REFILL(memory, plan->seat_of, awake))
    return false;
  plan->notes = (uint32_t *)(void *)(plan->bonds + most);
  plan->awake.count = awake;
  uint32_t workers = team_workers(workplace.team, awake + most, BONDS_PER_SLICE);
  plan->slices = workers < MOST_SLICES ? workers : MOST_SLICES;

  Gathering gathering;
  gathering.plan = plan, gathering.state = state;
  kl_slice_bits(bodies->awake, bodies->awake, bodies->table.census.rows, awake, gathering.bodies, plan->slices);
  kl_slice_bits(contacts->awake, contacts->touching, contacts->table.census.rows, plan->contacts, gathering.contacts,
                plan->slices);
  kl_slice_bits(joints->awake, joints->awake, joints->table.census.rows, plan->joints, gathering.joints, plan->slices);
  kl_team_run(workplace.team, plan->slices, gather_job, &gathering);
  close_gaps(plan, &gathering);
  list_treads(plan, state);
  return true;
}
