// Packing islands into groups.
//
// Small islands share a group whose scratch fits a core's cache. Colour k of every member joins one list, so lanes
// fill, and one thread takes the group through all its substeps. An island too large for that is a group of its own.
#include "islands/plan.h"

#include "frames/motion.h"

#include <string.h>

enum {
  SMALLEST_GROUP = 96,  // in bodies plus rows, as is the next
  SMALLEST_PART = 1200, // a thread with less would spend most of its time waiting at each colour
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
  uint32_t bodies = 0, rows = 0, parts = 0, fair = (plan->awake.count + plan->bond_count) / threads / 4 * 3;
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

bool kl_plan_update(Plan *plan, State *state, Workplace workplace, const Gauge *gauge) {
  if (plan->valid) return true;
  Memory *memory = workplace.memory;
  uint32_t threads = workplace.team->size, noted;
  plan->edition++;
  if (!kl_gather_bonds(plan, state, workplace) || !kl_find_islands(plan, state, memory, &noted) ||
      !kl_weigh_islands(plan, state, memory, noted))
    return false;
  uint32_t limits[MAX_HARDNESS + 1];
  uint32_t groups = find_limits(plan, threads, limits);
  if (!REFILL(memory, plan->groups, groups) || !REFILL(memory, plan->bodies, plan->awake.count) ||
      !REFILL(memory, plan->seated, plan->awake.count) || !REFILL(memory, plan->part_of, plan->awake.count))
    return false;
  pack_islands(plan, limits);
  uint32_t parts = lay_out_groups(plan, threads);
  seat_bodies(plan, state);
  seat_bearers(plan, state);
  if (!kl_sort_rows(plan, workplace, parts)) return false;
  double substeps = SUBSTEP_RATE / state->globals.rate;
  plan->valid = kl_make_batches(plan, memory, (uint32_t)substeps + ((uint32_t)substeps < substeps), gauge);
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
  RELEASE(memory, plan->groups);
  *plan = (Plan){.edition = plan->edition};
}
