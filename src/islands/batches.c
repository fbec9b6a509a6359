// Laying each group's sorted rows out as a batch: its bundles, its stages, and the copies of its hubs.
#include "islands/plan.h"

#include <string.h>

enum { ROWS_PER_BLOCK = 32 }; // that a thread takes at a time from a colour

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

// Whether narrower bundles would be hardly more.
static bool is_sparse(const Plan *plan, uint32_t group, const Gauge *gauge) {
  uint32_t wide = 0, narrow = 0;
  for (uint32_t bin = 0, step; gauge->narrower && bin < plan->bins; bin += step) {
    step = bin < CONTACT_BINS ? BINS_PER_COLOR : 1;
    uint32_t rows = span_length(bin_rows(plan, group, bin, step));
    if (!rows) continue;
    wide += (rows - 1) / gauge->lanes + 1, narrow += (rows - 1) / gauge->narrower->lanes + 1;
  }
  return 2 * narrow < 3 * wide;
}

bool kl_make_batches(Plan *plan, Memory *memory, uint32_t substeps, const Gauge *gauge) {
  uint32_t lanes = (gauge->narrower ? gauge->narrower : gauge)->lanes, groups = plan->groups.count,
           kinematic = plan->bodies.count - plan->dynamic_bodies;
  uint32_t crowded = plan->bond_count - plan->contacts - plan->joints; // any tread may be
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
    batch->narrow = is_sparse(plan, group, gauge);
    const Gauge *own = batch->narrow ? gauge->narrower : gauge;
    add_stages(plan, batch, group, own->lanes);
    place_bundles(plan, batch, own);
  }
  plan->dynamic_batches = groups;
  for (uint32_t first = plan->dynamic_bodies; first < plan->bodies.count; first += LARGEST_GROUP)
    add_batch(plan,
              (Span){first, plan->bodies.count - first < LARGEST_GROUP ? plan->bodies.count : first + LARGEST_GROUP},
              1);
  return true;
}
