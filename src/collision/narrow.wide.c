// The narrow phase: finding the contacts whose manifolds no longer hold, and running those through their colliders in
// batches of one kind. Keeping a manifold while its bodies barely move is Erin Catto's contact recycling.
#include "collision/general.h"
#include "collision/kernels.h"
#include "collision/manifold.h"
#include "collision/margin.h"
#include "collision/parted.h"
#include "collision/solid.h"
#include "collision/standing.h"

static const float LEEWAY = 0.01f; // m; see is_stale

// A Standing in each lane.
typedef struct Standings {
  Rows bodies[2];
  Quat rotation[2];
  Vec3 between, travel;
  Real swing;
} Standings;

static void look_across(const State *state, const Rows *contacts, Standings *standings) {
  for (uint32_t lane = 0; lane < LANES; lane++) {
    if (!state->contacts.touch[contacts->at[lane]].spanning) continue;
    Standing standing = kl_standing_across(state, contacts->at[lane]);
    for (int side = 0; side < 2; side++) set_lane4(&standings->rotation[side], lane, standing.rotation[side]);
    set_lane(&standings->between, lane, standing.between);
    set_lane(&standings->travel, lane, standing.travel);
    standings->swing[lane] = standing.swing;
  }
}

INLINE Standings gather_standings(const State *state, const Rows *contacts) {
  const Bodies *bodies = &state->bodies;
  Standings standings;
  Quat forecast[2];
  UNROLLED
  for (int side = 0; side < 2; side++) {
    standings.bodies[side] = ROWS_OF(lane, state->contacts.pair[contacts->at[lane]].body[side]);
    standings.rotation[side] = GATHER(bodies->attitude, rotation, &standings.bodies[side]);
    forecast[side] = GATHER(bodies->forecast, travel, &standings.bodies[side]);
  }
  standings.between = gather_between(bodies->center, &standings.bodies[0], bodies->center, &standings.bodies[1]);
  standings.travel = sub(xyz(forecast[1]), xyz(forecast[0]));
  standings.swing = forecast[0].w + forecast[1].w;
  if (!state->globals.spanning_contacts) return standings;
  Standings mixed = standings; // so that the first can stay in registers
  look_across(state, contacts, &mixed);
  return mixed;
}

typedef struct Party {
  Quat rotation;
  Vec3 arm; // from the centre of mass to the shape
  Vec3 half;
  Real radius, size;
} Party;

INLINE Party gather_party(const State *state, const Rows *contacts, const Standings *standings, int side) {
  Rows shapes = ROWS_OF(lane, state->contacts.pair[contacts->at[lane]].shape[side]);
  Quat core = GATHER(state->shapes.form, half, &shapes), place = GATHER(state->shapes.form, position, &shapes);
  Vec3 center = xyz(GATHER(state->bodies.extent, center_of_mass, &standings->bodies[side]));
  return (Party){compose(standings->rotation[side], GATHER(state->shapes.form, rotation, &shapes)),
                 rotate(standings->rotation[side], sub(xyz(place), center)), xyz(core), core.w, place.w};
}

static void (*const colliders[GENERAL])(const Meeting *, Patch *) = {
    [BOX_BOX] = WIDE(kl_collide_boxes),
    [BOX_CAPSULE] = WIDE(kl_collide_box_capsule),
    [BOX_SPHERE] = WIDE(kl_collide_box_sphere),
    [ROUND_ROUND] = WIDE(kl_collide_rounds),
};

// Moves b along its path until it is GRAZE deep, and returns the share of the step that this took. A body that never
// gets so deep gets no points: it misses, or it only grazes, as a ball does the edge of the next slab in a floor. Two
// boxes have their own rule for that, and are moved only when fast.
INLINE Real collide_along_path(Collider collider, Meeting *meeting, Patch *patch) {
  Vec3 start = meeting->offset, travel = meeting->travel;
  Real near = meeting->near;
  Mask moved = collider == BOX_BOX ? is_fast(travel, near, meeting->size) : ~(Mask){0};
  Real share = splat(0), depth = minimum(GRAZE * meeting->size, 0.1f * near);
  Vec3 first_normal = zero3();
  for (int advances = 0;; advances++) {
    colliders[collider](meeting, patch);
    if (!advances) first_normal = patch->normal;
    Real closing = -dot(travel, patch->normal), left = 1.0f - share;
    Mask advancing = moved & (patch->gap > -0.5f * depth) & (closing * left > maximum(patch->gap, 0.05f * depth));
    if (advances == MOST_ADVANCES || !any(advancing)) break;
    share += only(advancing, minimum((patch->gap + depth) * inverse_above(closing, splat(0)), left));
    meeting->offset = add_scaled(start, travel, share);
    meeting->travel = scale(travel, 1.0f - share);
  }
  // The step may also end in the middle of a graze: barely touching an edge, and going nearly along the surface.
  Real closing = -dot(travel, patch->normal);
  Mask grazing = (patch->gap > -0.5f * depth) & (closing * closing < 0.01f * dot(travel, travel)) &
                 (dot(first_normal, patch->normal) < 0.9999f);
  Mask passed = (share > 0.0f) & ((closing <= 0.0f) | grazing);
  patch->count = only(~passed, patch->count);
  return share;
}

// Contacts that wait for a full set of lanes.
typedef struct Queue {
  Rows contacts;
  uint32_t count;
} Queue;

// Returns whether it is now full.
INLINE bool enqueue(Queue *queue, uint32_t contact, bool wanted) {
  queue->contacts.at[queue->count] = contact;
  return (queue->count += wanted) == LANES;
}

// Marks the pairs that the broad phase would no longer find.
static void find_parted(State *state, Queue *far) {
  Contacts *contacts = &state->contacts;
  rows_pad(&far->contacts, far->count);
  uint32_t near = WIDE(kl_pairs_may_meet)(state, contacts->pair, &far->contacts);
  for (uint32_t lane = 0; lane < far->count; lane++) {
    uint32_t contact = far->contacts.at[lane];
    Touch *touch = &contacts->touch[contact];
    touch->parted = touch->spanning ? !kl_pair_is_near_across(state, &contacts->pair[contact]) : !(near >> lane & 1);
    bit_set_if(contacts->changed, contact, touch->parted);
  }
  far->count = 0;
}

// Tells the world of a pair with a row that has begun or ceased to touch, or with a sleeper to think about. Only its
// first row is marked, since the others' bits may be in another thread's words.
INLINE void report(State *state, uint32_t contact, bool touching, bool changed, bool is_far, Queue *far) {
  Contacts *contacts = &state->contacts;
  const Touch *touch = &contacts->touch[contact];
  const Pair *pair = &contacts->pair[contact];
  bool first = body_is_awake(&state->bodies, pair->body[0]), second = body_is_awake(&state->bodies, pair->body[1]);
  if (!(first & second))
    changed |= touching ? !touch->one_sided || !(touch->flipped ? first : second) : !first && !second;
  bit_set_if(contacts->changed, contact, changed);
  if (enqueue(far, contact, is_far & !touching)) find_parted(state, far);
}

INLINE Mask are_flipped(const State *state, const Rows *contacts) {
  Mask flipped;
  EACH_LANE (lane) flipped[lane] = -state->contacts.touch[contacts->at[lane]].flipped;
  return flipped;
}

static void renew(State *state, Queue *queue, Queue *far) {
  Rows *contacts = &queue->contacts;
  Collider collider = state->contacts.touch[contacts->at[0]].collider;
  uint32_t count = queue->count;
  queue->count = 0;
  rows_pad(contacts, count);
  Standings standings = gather_standings(state, contacts);
  Party a = gather_party(state, contacts, &standings, 0), b = gather_party(state, contacts, &standings, 1);
  Vec3 between = standings.between, travel = standings.travel;
  Axes axes = axes_of(a.rotation);
  Real size = minimum(a.size, b.size), near = speculative_distance(size, step_time(state));
  Meeting meeting = {a.half,
                     b.half,
                     a.radius,
                     b.radius,
                     into_axes(axes, add(between, sub(b.arm, a.arm))),
                     axes_of(compose(conjugate(a.rotation), b.rotation)),
                     into_axes(axes, travel),
                     near,
                     near + standings.swing,
                     size};
  Patch patch;
  Mask flipped = are_flipped(state, contacts);
  Manifold *manifolds = state->contacts.manifold;
  Real share, allowance = reuse_allowance(size);
  if (collider == GENERAL) {
    Quat last = GATHER(manifolds, normal, contacts);
    Real sense = choose(flipped, splat(-1), splat(1));
    share = WIDE(kl_collide_solids)(state, contacts, &meeting, into_axes(axes, scale(xyz(last), sense)), &patch);
    allowance = longer_allowance(size, near);
  } else {
    share = collide_along_path(collider, &meeting, &patch);
  }

  Placement placement = {axes,
                         {add_scaled(add(between, b.arm), travel, share), b.arm},
                         -share * dot(travel, from_axes(axes, patch.normal)),
                         flipped,
                         size};
  WIDE(kl_store_manifolds)(manifolds, contacts, &patch, &placement);

  allowance = choose(patch.count > 0.0f, allowance, maximum(allowance, patch.gap - near));
  Sighting *sightings = state->contacts.sighting;
  SCATTER(sightings, offset, contacts, snap4(quat(between, choose(share > 0.0f, splat(STALE), allowance))));
  SCATTER(sightings, rotation[0], contacts, standings.rotation[0]);
  SCATTER(sightings, rotation[1], contacts, standings.rotation[1]);
  uint32_t far_lanes = lane_bits(is_far(patch.gap, near, size));
  for (uint32_t lane = 0; lane < count; lane++) {
    Touch *touch = &state->contacts.touch[contacts->at[lane]];
    touch->points = (uint8_t)patch.count[lane];
    bool touching = touch->points;
    if (touch->special && touching) kl_blend_materials(state, contacts->at[lane], 0, 0);
    report(state, contacts->at[lane], touching, touching != (touch->color != NO_COLOR), far_lanes >> lane & 1, far);
  }
}

// Patches that were found one at a time, waiting to be stored together.
typedef struct Outbox {
  Finding findings[LANES + MAX_PATCHES];
  uint32_t count;
} Outbox;

static void store_findings(State *state, const Finding *findings, uint32_t count) {
  Rows rows = ROWS_OF(lane, (uint32_t)lane < count ? (uint32_t)lane : count - 1);
  Quat normal = GATHER(findings, normal, &rows), first_arm = GATHER(findings, arm[0], &rows),
       second_arm = GATHER(findings, arm[1], &rows);
  Patch patch = {.normal = xyz(normal), .count = normal.w};
  unpack(GATHER(findings, separation, &rows), patch.separation);
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) patch.point[i] = xyz(gather(&findings->point[i], sizeof *findings, &rows));
  Rows contacts = ROWS_OF(lane, findings[rows.at[lane]].contact);
  Placement placement = {axes_of(GATHER(findings, axes, &rows)),
                         {xyz(first_arm), xyz(second_arm)},
                         GATHER(findings, shift, &rows).x,
                         are_flipped(state, &contacts),
                         second_arm.w};
  WIDE(kl_store_manifolds)(state->contacts.manifold, &contacts, &patch, &placement);
}

static void renew_alone(State *state, uint32_t contact, Outbox *outbox, Queue *far) {
  Touch *touch = state->contacts.touch;
  bool is_far, touching = false, changed = false;
  if (touch[contact].collider == SENSOR) {
    touch[contact].sensing = kl_sense(state, contact, &is_far);
    changed = touch[contact].sensing != touch[contact].reported;
  } else {
    const Finding *finding = &outbox->findings[outbox->count];
    outbox->count += kl_find_patches(state, contact, &outbox->findings[outbox->count], &is_far);
    for (; finding < &outbox->findings[outbox->count]; finding++)
      touch[finding->contact].points = (uint8_t)finding->count;
  }
  EACH_PATCH (row, &state->contacts, contact) {
    touching |= touch[row].points != 0;
    changed |= (touch[row].points != 0) != contact_is_touching(&state->contacts, row);
  }
  report(state, contact, touching, changed, is_far, far);
  for (; outbox->count >= LANES; outbox->count -= LANES)
    store_findings(state, &outbox->findings[outbox->count - LANES], LANES);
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

INLINE void prefetch(const State *state, uint32_t contact) {
  __builtin_prefetch(&state->contacts.manifold[contact].normal);
  __builtin_prefetch(&state->contacts.manifold[contact].force);
  __builtin_prefetch(&state->contacts.witness[contact]);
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

// Lanes do not affect each other, so how contacts are sorted into queues is only a matter of speed. Each has a twin for
// those that were apart, which mostly still are and then need no points.
// Pairs with a cylinder have their own, since their searches take longer and their caps have many points.
enum { WITH_CYLINDER = GENERAL + 1, QUEUES, ALONE = QUEUES };

INLINE uint32_t queue_for(const State *state, uint32_t contact, Collider collider) {
  if (collider < GENERAL) return collider;
  const uint32_t *shape = state->contacts.pair[contact].shape;
  uint32_t first = state->shapes.surface[shape[0]].kind, second = state->shapes.surface[shape[1]].kind;
  if (collider == SENSOR || !kind_is_convex(first) || one_is_ground(&state->shapes, shape[0], shape[1])) return ALONE;
  return ((first == KEEL_CYLINDER) | (second == KEEL_CYLINDER)) ? WITH_CYLINDER : GENERAL;
}

void WIDE(kl_collide)(State *state, Span words) {
  Queue queues[QUEUES][2], far = {0};
  for (uint32_t i = 0; i < QUEUES; i++) queues[i][0].count = queues[i][1].count = 0;
  Rows contacts;
  Outbox outbox;
  outbox.count = 0;
  BitCursor cursor = bit_cursor(state->contacts.awake, words);
  for (uint32_t count; (count = take_leaders(&state->contacts, &contacts, &cursor));) {
    uint32_t stale = lane_bits(is_stale(state, &contacts)) & ((1u << count) - 1);
    for (uint32_t lanes = stale; lanes; lanes &= lanes - 1) {
      uint32_t contact = contacts.at[__builtin_ctz(lanes)];
      prefetch(state, contact);
      Touch touch = state->contacts.touch[contact];
      uint32_t which = queue_for(state, contact, touch.collider);
      if (which == ALONE) {
        renew_alone(state, contact, &outbox, &far);
        continue;
      }
      Queue *queue = &queues[which][touch.points != 0];
      if (enqueue(queue, contact, true)) renew(state, queue, &far);
    }
  }
  for (uint32_t i = 0; i < 2 * QUEUES; i++)
    if (queues[i / 2][i % 2].count) renew(state, &queues[i / 2][i % 2], &far);
  if (far.count) find_parted(state, &far);
  if (outbox.count) store_findings(state, outbox.findings, outbox.count);
}
