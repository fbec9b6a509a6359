// The narrow phase: finding the contacts whose manifolds no longer hold, and sorting those into batches of one kind.
// Keeping a manifold while its bodies barely move is Erin Catto's contact recycling.
#include "collision/bench.h"
#include "collision/margin.h"
#include "collision/standing.h"

void WIDE(kl_look_across)(const State *state, const Rows *contacts, Standings *standings) {
  for (uint32_t lane = 0; lane < LANES; lane++) {
    if (!state->contacts.touch[contacts->at[lane]].spanning) continue;
    Standing standing = kl_standing_across(state, contacts->at[lane]);
    for (int side = 0; side < 2; side++) set_lane4(&standings->rotation[side], lane, standing.rotation[side]);
    set_lane(&standings->between, lane, standing.between);
    set_lane(&standings->travel, lane, standing.travel);
    standings->swing[lane] = standing.swing;
  }
}

// Whether any point of one body has moved past the other by more than the allowance, or will have by well more when
// this step ends. A manifold has points to spare for that much, out to the speculative distance.
INLINE Mask is_stale(const State *state, const Rows *contacts) {
  const Sighting *sightings = state->contacts.sighting;
  Standings now = gather_standings(state, contacts);
  Real turning = splat(0);
  UNROLLED
  for (int side = 0; side < 2; side++) {
    Real turned = chord(now.rotation[side], gather(&sightings->rotation[side], sizeof *sightings, contacts));
    turning += turned * GATHER(state->bodies.extent, center_of_mass, &now.bodies[side]).w;
  }
  Quat sighting = GATHER(sightings, offset, contacts);
  Vec3 moved = sub(now.between, xyz(sighting));
  Real ahead = length(add(moved, now.travel)) + now.swing - clamp(sighting.w, splat(0), splat(LEEWAY));
  return maximum(length(moved), ahead) + turning > sighting.w;
}

// What a renewal will read, by the time that its queue is full. Row 0 stands in for what it will not.
INLINE void prefetch(const State *state, uint32_t contact, const Touch *touch) {
  const Manifold *manifold = &state->contacts.manifold[(touch->points | (touch->collider >= GENERAL)) ? contact : 0];
  __builtin_prefetch(&manifold->normal);
  __builtin_prefetch(&manifold->force);
  UNROLLED
  for (int side = 0; side < 2; side++)
    __builtin_prefetch(&state->shapes.form[state->contacts.pair[contact].shape[side]].rotation);
}

// As rows_from_bits, but only the rows that look after a pair.
INLINE uint32_t take_leaders(const Contacts *all, Rows *contacts, BitCursor *cursor) {
  uint32_t count = 0;
  for (uint32_t contact; count < LANES && (contact = bit_next(cursor));) {
    contacts->at[count] = contact;
    count += all->touch[contact].collider < FOLLOWER;
  }
  if (count) rows_pad(contacts, count);
  return count;
}

INLINE uint32_t queue_for(const State *state, uint32_t contact, Collider collider) {
  if (collider < GENERAL) return collider;
  const uint32_t *shape = state->contacts.pair[contact].shape;
  uint32_t first = state->shapes.surface[shape[0]].kind, second = state->shapes.surface[shape[1]].kind;
  if (collider == SENSOR || !kind_is_convex(first) || one_is_ground(&state->shapes, shape[0], shape[1])) return ALONE;
  return ((first == KEEL_CYLINDER) | (second == KEEL_CYLINDER)) ? WITH_CYLINDER : GENERAL;
}

Tidings WIDE(kl_collide)(State *state, Span words) {
  Bench bench;
  memset(&bench, 0, offsetof(Bench, findings));
  bench.state = state;
  Rows contacts;
  BitCursor cursor = bit_cursor(state->contacts.awake, words);
  for (uint32_t count; (count = take_leaders(&state->contacts, &contacts, &cursor));) {
    bench.tidings.effort += count;
    for (uint32_t stale = lane_bits(is_stale(state, &contacts)) & ((1u << count) - 1); stale; stale &= stale - 1) {
      uint32_t contact = contacts.at[__builtin_ctz(stale)];
      const Touch *touch = &state->contacts.touch[contact];
      prefetch(state, contact, touch);
      uint32_t which = queue_for(state, contact, touch->collider);
      if (which == ALONE) {
        WIDE(kl_renew_alone)(&bench, contact);
        continue;
      }
      Queue *queue = &bench.queues[which][touch->points != 0];
      if (enqueue(queue, contact, true)) WIDE(kl_renew)(&bench, queue);
    }
  }
  WIDE(kl_clear_bench)(&bench);
  return bench.tidings;
}
