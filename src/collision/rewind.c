// Taking the broad phase back to a copy of the state, at a cost that follows what has changed since.
#include "collision/broad.h"

// Rows beyond a table's own read as its row of zeros.
static uint32_t row_in(const Table *table, uint32_t row) { return row < table->census.rows ? row : 0; }

// Of the pair that the row looks after, or 0.
static uint64_t key_of(const Contacts *contacts, uint32_t row) {
  const uint32_t *shape = contacts->pair[row = row_in(&contacts->table, row)].shape;
  return contacts->touch[row].collider == FOLLOWER ? 0 : pair_key(shape[0], shape[1]);
}

// A pair may have moved to another row, so all the old keys go before any new one comes.
static bool rewind_keys(Broad *broad, const Contacts *now, const Contacts *then, Changes changes, Memory *memory) {
  if (!kl_key_set_reserve(memory, &broad->pairs, then->table.census.live)) return false;
  broad->new_pairs.count = 0;
  EACH_CHANGE (rows, changes) {
    for (uint32_t row = rows.begin; row < rows.end; row++) {
      uint64_t old = key_of(now, row), fresh = key_of(then, row);
      if (old == fresh) continue;
      if (old) kl_key_set_remove(&broad->pairs, old);
      if (!RESERVE(memory, broad->new_pairs, broad->new_pairs.count + 1)) return false;
      if (fresh) PUSH(broad->new_pairs, fresh);
    }
  }
  for (uint32_t i = 0; i < broad->new_pairs.count; i++) key_set_add(&broad->pairs, broad->new_pairs.items[i]);
  return true;
}

static void unlist(Broad *broad, State *state, uint32_t body) {
  if (!row_in(&state->bodies.table, body)) return;
  kl_broad_remove(broad, state, body);
  kl_broad_drop_shape_tree(broad, state, body);
  bit_set(state->bodies.misplaced, body);
  if (hull_of(state, body)) bit_set(state->bodies.misplaced, hull_of(state, body)); // it uses that tree of shapes
}

static void unlist_reshaped(Broad *broad, State *state, const State *then, Changes changes) {
  const Shapes *a = &state->shapes, *b = &then->shapes;
  EACH_CHANGE (rows, changes) {
    for (uint32_t row = rows.begin; row < rows.end; row++) {
      uint32_t i = row_in(&a->table, row), j = row_in(&b->table, row);
      if (a->owner[i].body == b->owner[j].body && !DIFFER(a->form[i], b->form[j])) continue;
      unlist(broad, state, a->owner[i].body);
      unlist(broad, state, b->owner[j].body);
    }
  }
}

// Whether the body would be in the same tree, or in none.
static bool stays(const Bodies *a, uint32_t i, const Bodies *b, uint32_t j) {
  return a->table.slots[i].generation == b->table.slots[j].generation && a->links[i].space == b->links[j].space &&
         a->settings[i].type == b->settings[j].type && body_is(a, i, BODY_ACTIVE) == body_is(b, j, BODY_ACTIVE) &&
         a->links[i].carried == b->links[j].carried && a->links[i].shape_count == b->links[j].shape_count;
}

static bool keeps_leaf(const Bodies *a, uint32_t i, const Bodies *b, uint32_t j) {
  return !bit_test(a->unplaced, i) && !DIFFER(a->anchor[i], b->anchor[j]) && !DIFFER(a->proxy[i], b->proxy[j]) &&
         !DIFFER(a->extent[i], b->extent[j]);
}

// A carrier's leaf also holds its frame, which reaches as far as its contents do.
static void mark_carriers(State *state, const Spaces *then) {
  const Spaces *now = &state->spaces;
  for (uint32_t space = 1; space < now->table.census.rows; space++)
    if (now->space[space].carrier && now->interior[space].reach != then->interior[row_in(&then->table, space)].reach)
      bit_set(state->bodies.misplaced, now->space[space].carrier);
}

// Lists, in `unplaced`, the bodies of the copy that will need new leaves.
static bool list_misplaced(Broad *broad, State *state, const Bodies *b, Changes changes, Memory *memory) {
  const Bodies *a = &state->bodies;
  if (!REFILL(memory, broad->unplaced, b->table.census.live)) return false;
  EACH_CHANGE (rows, changes) {
    for (uint32_t row = rows.begin; row < rows.end; row++) {
      uint32_t i = row_in(&a->table, row), j = row_in(&b->table, row);
      if (!i && table_has(&b->table, j)) PUSH(broad->unplaced, j);
      if (!stays(a, i, b, j)) unlist(broad, state, i);
      if (i && !keeps_leaf(a, i, b, j)) bit_set(a->misplaced, i);
    }
  }
  EACH_BIT (body, a->misplaced, a->table.census.rows)
    if (table_has(&b->table, row_in(&b->table, body))) PUSH(broad->unplaced, body);
  return true;
}

void kl_broad_before_restore(Broad *broad, State *state, const State *copy, Instant taken, Memory *memory) {
  broad->built = broad->built && state_remembers(state, taken) &&
                 rewind_keys(broad, &state->contacts, &copy->contacts,
                             changes_since(&state->contacts.table, &copy->contacts.table, taken), memory);
  if (!broad->built) return;
  unlist_reshaped(broad, state, copy, changes_since(&state->shapes.table, &copy->shapes.table, taken));
  mark_carriers(state, &copy->spaces);
  broad->built = list_misplaced(broad, state, &copy->bodies,
                                changes_since(&state->bodies.table, &copy->bodies.table, taken), memory);
}

void kl_broad_after_restore(Broad *broad, State *state) {
  if (!broad->built) return;
  Bodies *bodies = &state->bodies;
  for (uint32_t i = 0; i < broad->unplaced.count; i++) bit_set(bodies->misplaced, broad->unplaced.items[i]);
  for (uint32_t word = 0; word < words_for(bodies->table.census.rows); word++)
    bodies->unlisted[word] = bodies->misplaced[word] | bodies->unplaced[word] | bodies->awake[word];
}
