// Sorting bonds into the solver's rows: by group, by colour, by part, and then by bin.
//
// It is a counting sort that keeps the order within a bin. Each slice of the bonds has a tally of its own, and the
// last slice's comes first.
#include "islands/plan.h"

#include <string.h>

typedef struct Sorting {
  const Plan *plan;
  uint32_t counts; // in one tally
} Sorting;

static uint32_t *tally_of(const Sorting *sorting, uint32_t slice) {
  return sorting->plan->tally.items + (size_t)(sorting->plan->slices - 1 - slice) * sorting->counts;
}

static Span bonds_of(const Plan *plan, uint64_t slice) {
  return (Span){(uint32_t)(plan->bond_count * slice / plan->slices),
                (uint32_t)(plan->bond_count * (slice + 1) / plan->slices)};
}

// Notes each bond's place in the tally. Where order counts, rows all go with the group's first part.
static void count_rows(const Sorting *sorting, uint32_t slice) {
  const Plan plan = *sorting->plan; // no store can alias a copy
  uint32_t *tally = tally_of(sorting, slice);
  memset(tally, 0, sorting->counts * sizeof *tally);
  for (Span left = bonds_of(&plan, slice); left.begin < left.end; left.begin++) {
    const Bond *bond = &plan.bonds[left.begin];
    uint32_t node = bond_node(bond);
    uint32_t part = bin_is_colored(bond->bin)
                        ? plan.part_of.items[node]
                        : plan.groups.items[plan.islands.items[plan.island_of.items[node]].group].parts.begin;
    tally[plan.notes[left.begin] = part * plan.bins + bond->bin]++;
  }
}

// Turns counts into where each begins.
INLINE void add_up(const Sorting *sorting, const Group *group, uint32_t slices) {
  uint32_t bins = sorting->plan->bins, counts = sorting->counts;
  uint32_t *tally = tally_of(sorting, 0), total = group->rows.begin;
  for (uint32_t first = 0, end; first < bins; first = end) {
    end = span_length(group->parts) == 1 ? bins : first + (first < CONTACT_BINS ? BINS_PER_COLOR : 1);
    for (uint32_t part = group->parts.begin; part < group->parts.end; part++) {
      for (uint32_t place = part * bins + first; place < part * bins + end; place++) {
        for (size_t slice = 0; slice < slices; slice++) {
          uint32_t *count = tally - slice * counts + place;
          total += *count;
          *count = total - *count;
        }
      }
    }
  }
}

static void place_rows(const Sorting *sorting, uint32_t slice) {
  const Plan plan = *sorting->plan;
  uint32_t *tally = tally_of(sorting, slice);
  for (Span left = bonds_of(&plan, slice); left.begin < left.end; left.begin++) {
    const Bond *bond = &plan.bonds[left.begin];
    Row row = {.contact = bond->contact, .bridge = bond->bridge & (UINT32_MAX >> 2), .girth = bond->girth & 3u};
    UNROLLED
    for (int side = 0; side < 2; side++) {
      bool moves = bond->node[side] != NO_NODE;
      row.seat[side] = moves * plan.seat_of.items[moves * bond->node[side]];
    }
    plan.rows.items[tally[plan.notes[left.begin]]++] = row;
  }
}

static void sort_job(void *data, Worker *worker) {
  const Sorting *sorting = data;
  const Plan *plan = sorting->plan;
  EACH_TASK (slice, worker, plan->slices) count_rows(sorting, slice);
  EACH_SHARE (groups, worker, plan->groups.count, plan->groups.count / plan->slices + 1) {
    for (uint32_t i = groups.begin; i < groups.end; i++) {
      if (plan->slices == 1)
        add_up(sorting, &plan->groups.items[i], 1); // most of whose bins are empty, so it is worth a copy of its own
      else
        add_up(sorting, &plan->groups.items[i], plan->slices);
    }
  }
  EACH_TASK (slice, worker, plan->slices) place_rows(sorting, slice);
}

bool kl_sort_rows(Plan *plan, Workplace workplace, uint32_t parts) {
  Sorting sorting = {plan, parts * plan->bins + 1};
  if (!REFILL(workplace.memory, plan->tally, (uint64_t)plan->slices * sorting.counts) ||
      !REFILL(workplace.memory, plan->rows, plan->bond_count))
    return false;
  plan->rows.count = plan->bond_count;
  kl_team_run(workplace.team, plan->slices, sort_job, &sorting);
  return true;
}
