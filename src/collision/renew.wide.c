// Running stale contacts through their colliders, storing what those find, and telling the world of changes.
#include "collision/bench.h"
#include "collision/manifold.h"
#include "collision/margin.h"
#include "collision/parted.h"
#include "collision/solid.h"

enum { RENEWING = 6, SEARCHING = 15, WORKING_ALONE = 60 }; // efforts

typedef struct Party {
  Quat rotation;
  Vec3 arm; // from the centre of mass to the shape
  Vec3 half;
  Real radius, size;
} Party;

BULKY Party gather_party(const State *state, const Rows *contacts, const Standings *standings, int side) {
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

// Marks the pairs that the broad phase would no longer find.
static void find_parted(Bench *bench) {
  State *state = bench->state;
  Queue *far = &bench->far;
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
INLINE void report(Bench *bench, uint32_t contact, bool touching, bool changed, bool far) {
  State *state = bench->state;
  Contacts *contacts = &state->contacts;
  const Touch *touch = &contacts->touch[contact];
  const Pair *pair = &contacts->pair[contact];
  bool first = body_is_awake(&state->bodies, pair->body[0]), second = body_is_awake(&state->bodies, pair->body[1]);
  if (!(first & second))
    changed |= touching ? !touch->one_sided || !(touch->flipped ? first : second) : !first && !second;
  bit_set_if(contacts->changed, contact, changed);
  if (enqueue(&bench->far, contact, far & !touching)) find_parted(bench);
}

INLINE void set_points(Bench *bench, Touch *touch, float count) {
  uint32_t before = touch->points;
  touch->points = (uint8_t)count;
  bench->tidings.outgrown |= points_class(touch->points) > points_class(before);
}

INLINE Mask are_flipped(const State *state, const Rows *contacts) {
  Mask flipped;
  EACH_LANE (lane) flipped[lane] = -state->contacts.touch[contacts->at[lane]].flipped;
  return flipped;
}

// Most pairs only pass near each other. Their manifolds stay as they are, but for a normal that a search starts from.
INLINE void store_patches(State *state, Collider collider, const Rows *contacts, const Patch *patch,
                          const Placement *placement) {
  Manifold *manifolds[LANES], idle = {0};
  uint32_t touching = lane_bits(patch->count > 0.0f);
  EACH_LANE (lane) {
    touching |= (uint32_t)(state->contacts.touch[contacts->at[lane]].points != 0) << lane;
    manifolds[lane] = touching >> lane & 1 ? &state->contacts.manifold[contacts->at[lane]] : &idle;
  }
  if (touching) WIDE(kl_store_manifolds)(manifolds, patch, placement);
  if (collider != GENERAL) return;
  Vec3 normal = from_axes(placement->axes, patch->normal);
  normal = snap3(choose3(placement->flipped, negate(normal), normal));
  SCATTER(state->contacts.manifold, normal, contacts,
          quat(normal, GATHER(state->contacts.manifold, normal, contacts).w));
}

void WIDE(kl_renew)(Bench *bench, Queue *queue) {
  State *state = bench->state;
  Rows *contacts = &queue->contacts;
  Collider collider = state->contacts.touch[contacts->at[0]].collider;
  uint32_t count = queue->count;
  queue->count = 0;
  bench->tidings.effort += count * (collider == GENERAL ? SEARCHING : RENEWING);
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
  Real share, allowance = reuse_allowance(size);
  if (collider == GENERAL) {
    Quat last = GATHER(state->contacts.manifold, normal, contacts);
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
  store_patches(state, collider, contacts, &patch, &placement);

  allowance = choose(patch.count > 0.0f, allowance, maximum(allowance, clear_allowance(patch.gap, near)));
  Sighting *sightings = state->contacts.sighting;
  SCATTER(sightings, offset, contacts, snap4(quat(between, choose(share > 0.0f, splat(STALE), allowance))));
  SCATTER(sightings, rotation[0], contacts, standings.rotation[0]);
  SCATTER(sightings, rotation[1], contacts, standings.rotation[1]);
  uint32_t far_lanes = lane_bits(is_far(patch.gap, near, size));
  for (uint32_t lane = 0; lane < count; lane++) {
    Touch *touch = &state->contacts.touch[contacts->at[lane]];
    set_points(bench, touch, patch.count[lane]);
    bool touching = touch->points;
    if (touch->special && touching) kl_blend_materials(state, contacts->at[lane], 0, 0);
    report(bench, contacts->at[lane], touching, touching != (touch->color != NO_COLOR), far_lanes >> lane & 1);
  }
}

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
  Manifold *manifolds[LANES];
  EACH_LANE (lane) manifolds[lane] = &state->contacts.manifold[contacts.at[lane]];
  WIDE(kl_store_manifolds)(manifolds, &patch, &placement);
}

void WIDE(kl_renew_alone)(Bench *bench, uint32_t contact) {
  State *state = bench->state;
  Touch *touch = state->contacts.touch;
  bool far, touching = false, changed = false;
  bench->tidings.effort += WORKING_ALONE;
  if (touch[contact].collider == SENSOR) {
    touch[contact].sensing = kl_sense(state, contact, &far);
    changed = touch[contact].sensing != touch[contact].reported;
  } else {
    Finding *finding = &bench->findings[bench->finding_count];
    bench->finding_count += kl_find_patches(state, contact, finding, &far);
    for (; finding < &bench->findings[bench->finding_count]; finding++)
      set_points(bench, &touch[finding->contact], finding->count);
  }
  EACH_PATCH (row, &state->contacts, contact) {
    touching |= touch[row].points != 0;
    changed |= (touch[row].points != 0) != contact_is_touching(&state->contacts, row);
  }
  report(bench, contact, touching, changed, far);
  for (; bench->finding_count >= LANES; bench->finding_count -= LANES)
    store_findings(state, &bench->findings[bench->finding_count - LANES], LANES);
}

void WIDE(kl_clear_bench)(Bench *bench) {
  for (uint32_t i = 0; i < 2 * QUEUES; i++)
    if (bench->queues[i / 2][i % 2].count) WIDE(kl_renew)(bench, &bench->queues[i / 2][i % 2]);
  if (bench->far.count) find_parted(bench);
  if (bench->finding_count) store_findings(bench->state, bench->findings, bench->finding_count);
}
