// Packing islands into groups, and laying each group out as a batch.
//
// Small islands share a group whose scratch fits a core's cache. Colour k of every member joins one list, so lanes
// fill, and one thread takes the group through all its substeps. An island too large for that is a group of its own.
#include "islands/plan.h"

#include "frames/motion.h"

#include <string.h>

enum {
  SMALLEST_GROUP = 96, // in bodies plus rows, as is the next
  LARGEST_GROUP = 768,
  SMALLEST_PART = 1200, // a thread with less would spend most of its time waiting at each colour
  ROWS_PER_BLOCK = 32,  // that a thread takes at a time from a colour
};

static uint32_t group_load(const Group *group) { return group->bodies.end + group->rows.end; }

static uint32_t clamp_count(uint32_t count, uint32_t low, uint32_t high) {
  return count < low ? low : count > high ? high : count;
}

// For each hardness, the load at which a group is full. It gives every thread as many groups of that hardness, so long
// as each is worth a thread's while. Returns how many groups there may then be.
static uint32_t find_limits(const Plan *plan, uint32_t threads, uint32_t limits[MAX_HARDNESS + 1]) {
  uint32_t loads[MAX_HARDNESS + 1] = {0}, most = 0;
  for (const Island *island = plan->islands.items; island < plan->islands.items + plan->islands.count; island++)
    loads[plan->islands.items[island->leader].hardness] += island->bodies.end + island->rows;
  for (uint32_t hardness = 0; hardness <= MAX_HARDNESS; hardness++) {
    uint32_t load = loads[hardness], groups = (load / (threads * LARGEST_GROUP) + 1) * threads;
    limits[hardness] = clamp_count(load / groups + 1, SMALLEST_GROUP, LARGEST_GROUP);
    most += load / limits[hardness] + 1;
  }
  return most;
}

// Until laid out, a group's spans are counts.
static void pack_islands(Plan *plan, const uint32_t limits[MAX_HARDNESS + 1]) {
  Group *open[MAX_HARDNESS + 1] = {0};
  for (uint32_t i = 0; i < plan->islands.count; i++) {
    Island *island = &plan->islands.items[i];
    Group *group = open[island->hardness];
    uint32_t limit = limits[island->hardness];
    bool large = island->bodies.end + island->rows >= limit;
    if (island->leader != i) {
      group = &plan->groups.items[plan->islands.items[island->leader].group];
    } else if (!group || large || group_load(group) >= limit) {
      group = &plan->groups.items[plan->groups.count++];
      *group = (Group){.hardness = island->hardness, .last_island = NO_NODE};
      if (!large) open[island->hardness] = group;
    }
    island->group = (uint32_t)(group - plan->groups.items);
    island->before = group->last_island, group->last_island = i;
    uint32_t size = island->bodies.end;
    island->bodies = (Span){group->bodies.end, group->bodies.end};
    group->bodies.end += size;
    group->rows.end += island->rows;
    group->physical |= island->physical;
  }
}

// Returns how many parts there are. A group is shared only if it would keep the other threads waiting.
static uint32_t lay_out_groups(Plan *plan, uint32_t threads) {
  uint32_t bodies = 0, rows = 0, parts = 0, fair = (plan->awake.count + plan->bonds.count) / threads / 4 * 3;
  for (uint32_t i = 0; i < plan->groups.count; i++) {
    Group *group = &plan->groups.items[i];
    uint32_t load = group_load(group);
    group->parts = (Span){parts, parts + (load < fair ? 1 : clamp_count(load / SMALLEST_PART, 1, threads))};
    group->bodies = (Span){bodies, bodies + group->bodies.end};
    group->rows = (Span){rows, rows + group->rows.end};
    bodies = group->bodies.end, rows = group->rows.end, parts = group->parts.end;
  }
  plan->dynamic_bodies = plan->bodies.count = bodies;
  return parts;
}

static void seat_bodies(Plan *plan, const State *state) {
  for (uint32_t i = 0; i < plan->islands.count; i++) {
    Island *island = &plan->islands.items[i];
    island->bodies.end = island->bodies.begin += plan->groups.items[island->group].bodies.begin;
  }
  for (uint32_t node = 0; node < plan->awake.count; node++) {
    uint32_t body = (uint32_t)plan->awake.items[node].value;
    if (plan->island_of.items[node] == NO_NODE) {
      PUSH(plan->bodies, body);
      continue;
    }
    Island *island = &plan->islands.items[plan->island_of.items[node]];
    const Group *group = &plan->groups.items[island->group];
    uint32_t place = island->bodies.end++;
    plan->seat_of.items[node] = FIRST_SEAT + place - group->bodies.begin;
    plan->part_of.items[node] = group->parts.begin;
    plan->bodies.items[place] = body;
  }
  if (plan->bodies.count) memcpy(plan->seated.items, plan->bodies.items, plan->bodies.count * sizeof(uint32_t));
  for (uint32_t i = 0; i < plan->groups.count; i++)
    if (span_length(plan->groups.items[i].parts) > 1) kl_divide_group(plan, state, &plan->groups.items[i]);
}

static void seat_bearers(const Plan *plan, State *state) {
  for (uint32_t i = 0; i < plan->frames.count; i++) {
    uint32_t space = plan->frames.items[i], bearer = bearer_of(state, space);
    state->spaces.course[space].seat = bearer ? plan->seat_of.items[state->bodies.scratch[bearer]] : FIXED_SEAT;
  }
}

// Turns counts into where each begins, in the order of the rows: by group, by colour, by part, and then by bin.
static void add_up_tally(Plan *plan) {
  uint32_t *tally = plan->tally.items, total = 0;
  for (const Group *group = plan->groups.items; group < plan->groups.items + plan->groups.count; group++) {
    for (uint32_t first = 0, end; first < plan->bins; first = end) {
      end = span_length(group->parts) == 1 ? plan->bins : first + (first < CONTACT_BINS ? BINS_PER_COLOR : 1);
      for (uint32_t part = group->parts.begin; part < group->parts.end; part++) {
        for (uint32_t *count = &tally[part * plan->bins + first]; count < &tally[part * plan->bins + end]; count++) {
          total += *count;
          *count = total - *count;
        }
      }
    }
  }
}

// Where order counts, rows all go with the group's first part.
INLINE uint32_t *tally_of(const Plan *plan, const Bond *bond) {
  uint32_t node = bond_node(bond);
  uint32_t part = bin_is_colored(bond->bin)
                      ? plan->part_of.items[node]
                      : plan->groups.items[plan->islands.items[plan->island_of.items[node]].group].parts.begin;
  return &plan->tally.items[part * plan->bins + bond->bin];
}

// A counting sort. Afterwards the tally holds where each bin of each part ends.
static void sort_rows(Plan *plan, uint32_t parts) {
  const Plan own = *plan; // no store can alias a copy
  const Bond *end = own.bonds.items + own.bonds.count;
  memset(own.tally.items, 0, (parts * own.bins + 1) * sizeof(uint32_t));
  for (const Bond *bond = own.bonds.items; bond < end; bond++) ++*tally_of(&own, bond);
  add_up_tally(plan);
  const uint32_t *seat_of = own.seat_of.items;
  for (const Bond *bond = own.bonds.items; bond < end; bond++) {
    Row *row = &own.rows.items[(*tally_of(&own, bond))++];
    *row = (Row){.contact = bond->contact, .bridge = bond->bridge & (UINT32_MAX >> 2), .girth = bond->girth & 3u};
    UNROLLED
    for (int side = 0; side < 2; side++) {
      bool moves = bond->node[side] != NO_NODE;
      row->seat[side] = moves * seat_of[moves * bond->node[side]];
    }
  }
  plan->rows.count = plan->bonds.count;
}

// A colour too small to share joins the small ones before it, in one block.
static Stage *add_color(Plan *plan, Batch *batch, RowKind kind, Span rows, uint32_t lanes) {
  Span bundles = {batch->treads_end, batch->treads_end + (span_length(rows) + lanes - 1) / lanes};
  for (uint32_t row = rows.begin; row < rows.end; row += lanes)
    PUSH(plan->bundles, (Span){row, row + lanes < rows.end ? row + lanes : rows.end});
  batch->treads_end = bundles.end;
  bool small = span_length(rows) <= 2 * ROWS_PER_BLOCK;
  Stage *last = &plan->stages.items[plan->stages.count - (batch->stage_count != 0)];
  if (small && batch->stage_count && last->kind == kind && last->grain == span_length(last->bundles) &&
      !span_length(last->hubs)) {
    last->bundles.end = bundles.end;
    last->grain = span_length(last->bundles);
    return last;
  }
  PUSH(plan->stages,
       (Stage){.bundles = bundles, .kind = kind, .grain = small ? span_length(bundles) : ROWS_PER_BLOCK / lanes});
  batch->stage_count++;
  return &plan->stages.items[plan->stages.count - 1];
}

// A body with one crowded row can take its result directly. One with more gets a copy for each. Returns the hubs.
static Span split_hubs(Plan *plan, Batch *batch, Span rows) {
  uint32_t first_hub = plan->hubs.count;
  uint32_t *shares = plan->island_of.items, *next_copy = plan->seat_of.items; // both have served their turn
  memset(shares, 0, batch->body_count * sizeof *shares);
  for (uint32_t row = rows.begin; row < rows.end; row++)
    for (int side = 0; side < 2; side++)
      if (batch->rows[row].seat[side] != FIXED_SEAT) shares[batch->rows[row].seat[side] - FIRST_SEAT]++;
  for (uint32_t i = 0; i < batch->body_count; i++) {
    next_copy[i] = shares[i] > 1 ? batch->seat_count : FIRST_SEAT + i;
    if (shares[i] <= 1) continue;
    PUSH(plan->hubs, (Hub){FIRST_SEAT + i, {batch->seat_count, batch->seat_count + shares[i]}});
    batch->seat_count += shares[i];
  }
  for (uint32_t row = rows.begin; row < rows.end; row++) {
    Split split = {.shares = {1, 1}};
    for (int side = 0; side < 2; side++) {
      uint32_t seat = batch->rows[row].seat[side];
      if (seat == FIXED_SEAT) continue;
      split.target[side] = next_copy[seat - FIRST_SEAT]++;
      split.shares[side] = (float)shares[seat - FIRST_SEAT];
    }
    PUSH(plan->splits, split);
  }
  return (Span){first_hub, plan->hubs.count};
}

static Batch *add_batch(Plan *plan, Span bodies, uint32_t substeps) {
  PUSH(plan->batches, (Batch){.bodies = plan->seated.items + bodies.begin,
                              .rows = plan->rows.items,
                              .bundles = plan->bundles.items + plan->bundles.count,
                              .places = plan->places.items + plan->places.count,
                              .stages = plan->stages.items + plan->stages.count,
                              .splits = plan->splits.items + plan->splits.count,
                              .hubs = plan->hubs.items,
                              .bridges = plan->bridges.items,
                              .body_count = span_length(bodies),
                              .seat_count = body_seats(span_length(bodies)),
                              .substeps = substeps,
                              .sharers = 1});
  return &plan->batches.items[plan->batches.count - 1];
}

// The bins must be those of whole colours.
static Span bin_rows(const Plan *plan, uint32_t index, uint32_t first, uint32_t count) {
  const Group *group = &plan->groups.items[index];
  uint32_t bin = (group->parts.end - 1) * plan->bins + first;
  return (Span){first ? plan->tally.items[bin - 1] : group->rows.begin, plan->tally.items[bin + count - 1]};
}

static Span crowded_rows(const Plan *plan, uint32_t group) {
  return bin_rows(plan, group, FIRST_CROWDED_BIN, COLORED_JOINT_BIN - FIRST_CROWDED_BIN);
}

static void add_rows(Plan *plan, Batch *batch, RowKind kind, Span rows, uint32_t lanes) {
  if (!span_length(rows)) return;
  Stage *stage = add_color(plan, batch, kind, rows, lanes);
  if (rows.begin >= batch->first_crowded_row && rows.begin < batch->first_colored_joint)
    stage->hubs = split_hubs(plan, batch, rows);
}

static void add_joints(Plan *plan, Batch *batch, uint32_t group, JointKind kind, uint32_t lanes) {
  for (uint32_t color = 1; color <= JOINT_COLORS + 1; color++) {
    Span rows = bin_rows(plan, group, joint_bin(kind, color <= JOINT_COLORS ? color : CROWDED_COLOR), 1);
    add_rows(plan, batch, kind == PIVOT ? PIVOT_ROWS : LINKAGE_ROWS, rows, lanes);
  }
}

static void add_treads(Plan *plan, Batch *batch, uint32_t group, uint32_t lanes) {
  batch->first_tread_row = bin_rows(plan, group, BINS - 1, 1).end;
  batch->tread_splits = plan->splits.items + plan->splits.count;
  for (uint32_t bin = BINS; bin < plan->bins; bin++) {
    Span rows = bin_rows(plan, group, bin, 1);
    if (span_length(rows)) add_color(plan, batch, TREAD_ROWS, rows, lanes)->hubs = split_hubs(plan, batch, rows);
  }
}

static void place_bundles(Plan *plan, Batch *batch, const Gauge *gauge) {
  for (const Span *bundle = batch->bundles; bundle < batch->bundles + batch->bundle_count; bundle++) {
    uint32_t girth = ONE_POINT;
    for (uint32_t row = bundle->begin; row < bundle->end; row++)
      girth = batch->rows[row].girth > girth ? batch->rows[row].girth : girth;
    PUSH(plan->places, batch->bundle_lines);
    batch->bundle_lines += (uint32_t)(whole_lines(gauge->bundle_bytes[girth]) / CACHE_LINE);
  }
}

// Until the last are added, `treads_end` counts the bundles so far.
static void add_stages(Plan *plan, Batch *batch, uint32_t group, uint32_t lanes) {
  Span crowded = crowded_rows(plan, group);
  batch->first_crowded_row = crowded.begin, batch->first_colored_joint = crowded.end;
  for (uint32_t bin = 0; bin < CONTACT_BINS; bin += BINS_PER_COLOR)
    add_rows(plan, batch, CONTACT_ROWS, bin_rows(plan, group, bin, BINS_PER_COLOR), lanes);
  batch->bundle_count = batch->treads_end;
  add_joints(plan, batch, group, PIVOT, lanes);
  batch->pivots_end = batch->treads_end;
  add_joints(plan, batch, group, LINKAGE, lanes);
  batch->linkages_end = batch->treads_end;
  add_treads(plan, batch, group, lanes);
}

static bool make_batches(Plan *plan, Memory *memory, uint32_t substeps, const Gauge *gauge) {
  uint32_t lanes = gauge->lanes, groups = plan->groups.count, kinematic = plan->bodies.count - plan->dynamic_bodies;
  uint32_t crowded = plan->bonds.count - plan->contacts - plan->joints; // any tread may be
  for (uint32_t group = 0; group < groups; group++) crowded += span_length(crowded_rows(plan, group));
  uint32_t stages = groups * (SORTED_COLORS + plan->bins - CONTACT_BINS);
  // One more than none, so that batches have arrays to point into.
  if (!REFILL(memory, plan->batches, groups + kinematic / LARGEST_GROUP + 1) ||
      !REFILL(memory, plan->bundles, plan->rows.count / lanes + stages + 1) ||
      !REFILL(memory, plan->places, plan->bundles.capacity) || !REFILL(memory, plan->stages, stages + 1) ||
      !REFILL(memory, plan->splits, crowded + 1) || !REFILL(memory, plan->hubs, crowded + 1))
    return false;
  for (uint32_t group = 0; group < groups; group++) {
    Batch *batch = add_batch(plan, plan->groups.items[group].bodies, substeps << plan->groups.items[group].hardness);
    batch->physical = plan->groups.items[group].physical;
    batch->sharers = span_length(plan->groups.items[group].parts);
    add_stages(plan, batch, group, lanes);
    place_bundles(plan, batch, gauge);
  }
  plan->dynamic_batches = groups;
  for (uint32_t first = plan->dynamic_bodies; first < plan->bodies.count; first += LARGEST_GROUP)
    add_batch(plan, (Span){first, clamp_count(first + LARGEST_GROUP, 0, plan->bodies.count)}, 1);
  return true;
}

bool kl_plan_update(Plan *plan, State *state, Memory *memory, const Gauge *gauge, uint32_t threads) {
  if (plan->valid) return true;
  plan->edition++;
  if (!kl_find_islands(plan, state, memory)) return false;
  uint32_t limits[MAX_HARDNESS + 1];
  uint32_t groups = find_limits(plan, threads, limits);
  if (!REFILL(memory, plan->groups, groups) || !REFILL(memory, plan->bodies, plan->awake.count) ||
      !REFILL(memory, plan->seated, plan->awake.count) || !REFILL(memory, plan->part_of, plan->awake.count) ||
      !REFILL(memory, plan->rows, plan->bonds.count))
    return false;
  pack_islands(plan, limits);
  uint32_t parts = lay_out_groups(plan, threads);
  if (!REFILL(memory, plan->tally, parts * plan->bins + 1)) return false;
  seat_bodies(plan, state);
  seat_bearers(plan, state);
  sort_rows(plan, parts);
  double substeps = SUBSTEP_RATE / state->globals.rate;
  plan->valid = make_batches(plan, memory, (uint32_t)substeps + ((uint32_t)substeps < substeps), gauge);
  return plan->valid;
}

void kl_plan_release(Plan *plan, Memory *memory) {
  RELEASE(memory, plan->awake);
  RELEASE(memory, plan->bodies);
  RELEASE(memory, plan->islands);
  RELEASE(memory, plan->batches);
  RELEASE(memory, plan->rows);
  RELEASE(memory, plan->bundles);
  RELEASE(memory, plan->places);
  RELEASE(memory, plan->stages);
  RELEASE(memory, plan->splits);
  RELEASE(memory, plan->hubs);
  RELEASE(memory, plan->bridges);
  RELEASE(memory, plan->frames);
  RELEASE(memory, plan->crushed);
  RELEASE(memory, plan->island_of);
  RELEASE(memory, plan->seated);
  RELEASE(memory, plan->seat_of);
  RELEASE(memory, plan->part_of);
  RELEASE(memory, plan->tally);
  RELEASE(memory, plan->bonds);
  RELEASE(memory, plan->groups);
  *plan = (Plan){.edition = plan->edition};
}
