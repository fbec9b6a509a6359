// The contacts that are made one pair at a time: those with a mesh, a height field or round ground, and sensors.
#include "collision/general.h"

#include "collision/encounter.h"
#include "collision/margin.h"
#include "collision/reduce.h"
#include "collision/standing.h"

// Where an encounter is in its space.
typedef struct Setting {
  Standing bodies;
  Quat axes;
  Vec3 arm; // from the second's centre of mass to its shape
} Setting;

INLINE Standing standing_of(const State *state, uint32_t contact) {
  if (state->contacts.touch[contact].spanning) return kl_standing_across(state, contact);
  const Bodies *bodies = &state->bodies;
  uint32_t a = state->contacts.pair[contact].body[0], b = state->contacts.pair[contact].body[1];
  return (Standing){{bodies->attitude[a].rotation, bodies->attitude[b].rotation},
                    pos_between(bodies->center[a], bodies->center[b]),
                    sub(bodies->forecast[b].travel, bodies->forecast[a].travel),
                    bodies->forecast[a].swing + bodies->forecast[b].swing};
}

INLINE Setting set_up(const State *state, uint32_t contact, Encounter *encounter) {
  const Pair *pair = &state->contacts.pair[contact];
  Standing standing = standing_of(state, contact);
  Quat rotation[2];
  Vec3 arm[2];
  for (int side = 0; side < 2; side++) {
    const Form *form = &state->shapes.form[pair->shape[side]];
    rotation[side] = compose(standing.rotation[side], form->rotation);
    arm[side] =
        rotate(standing.rotation[side], sub(form->position, state->bodies.extent[pair->body[side]].center_of_mass));
  }
  Setting setting = {standing, rotation[0], arm[1]};
  float reach = state->shapes.form[pair->shape[1]].size, size = minimum(state->shapes.form[pair->shape[0]].size, reach);
  float near = speculative_distance(size, step_time(state));
  *encounter = (Encounter){{shape_geometry(&state->shapes, pair->shape[0]),
                            unrotate(rotation[0], sub(sub(arm[0], arm[1]), setting.bodies.between)),
                            {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                            NULL},
                           {shape_geometry(&state->shapes, pair->shape[1]), zero3(),
                            axes_of(compose(conjugate(rotation[0]), rotation[1])), NULL},
                           unrotate(rotation[0], setting.bodies.travel),
                           near,
                           near + standing.swing,
                           size,
                           reach,
                           is_fast(setting.bodies.travel, near, size)};
  return setting;
}

INLINE void sight(State *state, uint32_t contact, const Setting *setting, float allowance) {
  const Standing *bodies = &setting->bodies;
  state->contacts.sighting[contact] =
      (Sighting){snap3(bodies->between), snap(allowance), {bodies->rotation[0], bodies->rotation[1]}};
}

// A row's last normal, in the encounter's axes; zero if it has had none.
INLINE Vec3 last_normal(const Contacts *contacts, uint32_t contact, const Setting *setting) {
  Vec3 normal = unrotate(setting->axes, contacts->manifold[contact].normal);
  return contacts->touch[contact].flipped ? negate(normal) : normal;
}

static Gap approach(const Encounter *encounter, Vec3 guess, Witness *witness, float *share) {
  const Convex *a = &encounter->a, *b = &encounter->b;
  float size = length(guess);
  guess = size > 0.5f ? scale(guess, 1 / size) : kl_convex_guess(a, b);
  Gap gap = kl_approach(encounter, a, b, guess, witness, share);
  bool guessed_alike = size <= 0.5f && a->geometry.kind != KEEL_HULL;
  if (gap.distance < -2 * encounter->near && *share == 0 && !guessed_alike) kl_seek_shorter_way(a, b, &gap);
  return gap;
}

Closest kl_find_closest(const State *state, uint32_t contact, Witness *witness) {
  Encounter encounter;
  Setting setting = set_up(state, contact, &encounter);
  float share = 0;
  Gap gap = approach(&encounter, last_normal(&state->contacts, contact, &setting), witness, &share);
  return (Closest){gap.normal, gap.distance, add_scaled(gap.point, encounter.travel, -share), share};
}

// Returns no more than the distance between the shapes.
static float meet_convex(const Encounter *encounter, Vec3 guess, Witness *witness, Spots *spots) {
  float share = 0;
  Gap gap = approach(encounter, guess, witness, &share);
  // A fast body that is going to miss does so only along the true normal.
  bool missing = encounter->fast && gap.distance > ARRIVED * encounter->near;
  spots_start(spots, missing ? gap.normal : kl_ground_normal(encounter, gap.normal, share), share);
  if (gap.distance >= spots_range(spots, encounter) || (share > 0 && dot(encounter->travel, gap.normal) >= 0))
    return gap.distance;
  Convex moved = encounter->b;
  moved.position = scale(encounter->travel, share);
  kl_spots_clip(spots, encounter, &encounter->a, &moved);
  // The faces may meet only away from where the shapes are nearest.
  if (spots->nearest > gap.distance + OFF_FACES * encounter->size) spots_add(spots, encounter, gap.point, gap.distance);
  return gap.distance;
}

static Finding make_finding(uint32_t contact, Spots *spots, const Encounter *encounter, const Setting *setting) {
  kl_spots_reduce(spots, encounter);
  Finding finding = {
      .contact = contact,
      .count = (float)spots->count,
      .axes = setting->axes,
      .normal = spots->normal,
      .shift = -spots->share * dot(encounter->travel, spots->normal),
      .arm = {add_scaled(add(setting->bodies.between, setting->arm), setting->bodies.travel, spots->share),
              setting->arm},
      .size = encounter->size};
  for (uint32_t i = 0; i < MAX_POINTS; i++) {
    finding.point[i] = i < spots->count ? xyz(spots->spot[i]) : zero3();
    finding.separation[i] = i < spots->count ? spots->spot[i].w : NO_POINT;
  }
  return finding;
}

// Each patch takes the row whose last normal is most like its own, to inherit its forces, or else one that is idle.
static uint32_t deal_patches(State *state, uint32_t contact, Spots patches[], uint32_t count,
                             const Encounter *encounter, const Setting *setting, Finding findings[MAX_PATCHES]) {
  const Contacts *contacts = &state->contacts;
  uint32_t rows[MAX_PATCHES], row_count = 0, found = 0;
  EACH_PATCH (row, contacts, contact) rows[row_count++] = row;
  for (; found < count && row_count; found++) {
    uint32_t best = 0;
    float most = -2;
    for (uint32_t i = 0; i < row_count; i++) {
      float likeness =
          contacts->touch[rows[i]].points ? dot(last_normal(contacts, rows[i], setting), patches[found].normal) : 0.9f;
      if (likeness > most) most = likeness, best = i;
    }
    findings[found] = make_finding(rows[best], &patches[found], encounter, setting);
    if (contacts->touch[contact].special)
      kl_blend_materials(state, rows[best], patches[found].material[0], patches[found].material[1]);
    rows[best] = rows[--row_count];
  }
  spots_start(patches, vec3(0, 1, 0), 0);
  for (uint32_t i = 0; i < row_count; i++)
    if (contacts->touch[rows[i]].points) findings[found++] = make_finding(rows[i], patches, encounter, setting);
  return found;
}

uint32_t kl_find_patches(State *state, uint32_t contact, Finding findings[MAX_PATCHES], bool *far) {
  Encounter encounter;
  Setting setting = set_up(state, contact, &encounter);
  Spots patches[MAX_PATCHES];
  float allowance = longer_allowance(encounter.size, encounter.near);
  uint32_t count = 1;
  if (kind_is_convex(encounter.a.geometry.kind)) {
    float distance = meet_convex(&encounter, last_normal(&state->contacts, contact, &setting),
                                 &state->contacts.witness[contact], patches);
    if (!patches->count) allowance = maximum(allowance, clear_allowance(distance, encounter.near));
    *far = is_far(distance, encounter.near, encounter.size);
    // Most pairs only pass near each other. The next look at one needs just its normal.
    if (!patches->count && !state->contacts.touch[contact].points) {
      Vec3 normal = snap3(rotate(setting.axes, patches->normal));
      state->contacts.manifold[contact].normal = state->contacts.touch[contact].flipped ? negate(normal) : normal;
      sight(state, contact, &setting, patches->share > 0 ? STALE : allowance);
      return 0;
    }
  } else {
    count = kl_meet_mesh(&encounter, patches);
    *far = !count;
  }
  for (uint32_t i = 0; i < count; i++)
    if (patches[i].share > 0) allowance = STALE;
  sight(state, contact, &setting, allowance);
  return deal_patches(state, contact, patches, count, &encounter, &setting, findings);
}

typedef struct Sensing {
  const Encounter *encounter;
  float distance; // the least so far
  bool crossed;
} Sensing;

static void sense_convex(Sensing *sensing, const Convex *a, const Convex *b) {
  const Encounter *encounter = sensing->encounter;
  if (sensing->distance <= 0) return;
  Gap gap = kl_convex_gap(a, b, kl_convex_guess(a, b), sensing->distance);
  sensing->distance = minimum(sensing->distance, gap.distance);
  float share = 1;
  if (gap.distance > 0 && gap.distance < -dot(encounter->travel, gap.normal))
    sensing->crossed |= kl_convex_cast(a, b, encounter->travel, 1e-4f * encounter->size, &share, &gap);
}

static void sense_facet(void *context, const Facet *a, const Convex *b, const Facet *b_facet) {
  (void)b_facet;
  Convex triangle = convex_triangle(a->vertex);
  sense_convex(context, &triangle, b);
}

bool kl_sense(State *state, uint32_t contact, bool *far) {
  Encounter encounter;
  Setting setting = set_up(state, contact, &encounter);
  // It looks back to the last sighting, and not ahead, where a wall may yet stop the visitor.
  Sighting last = state->contacts.sighting[contact];
  bool arriving = last.allowance != STALE && !state->contacts.touch[contact].sensing;
  encounter.travel = arriving ? unrotate(setting.axes, sub(last.offset, setting.bodies.between)) : zero3();
  Sensing sensing = {&encounter, encounter.size, false};
  bool convex = kind_is_convex(encounter.a.geometry.kind);
  if (convex)
    sense_convex(&sensing, &encounter.a, &encounter.b);
  else
    kl_visit_facets(&encounter, sensing.distance = encounter.near, sense_facet, &sensing);
  bool inside = sensing.distance <= 0;
  // The way out that was found may not be the shortest, so an overlap is looked at again sooner than its depth says.
  float allowance = inside ? minimum(-sensing.distance, encounter.near) : sensing.distance;
  sight(state, contact, &setting, sensing.crossed && !inside ? STALE : allowance);
  *far = !inside && !sensing.crossed;
  return inside || sensing.crossed;
}
