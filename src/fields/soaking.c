// What fluids a body is in, and how far: exactly, or by counting points.
#include "fields/soaking.h"

#include "fields/claims.h"
#include "geometry/ray.h"

#include <float.h>

// What rounding may leave of a shape that is not in a fluid at all, as a share of its volume.
static const float TRACE = 1e-9f;

static const float WIDEST = 1.5f; // a ball's widest section, over its mean

const Influencer kl_usual_influencer = USUAL_INFLUENCER;

float kl_displacing_volume(const State *state, uint32_t body) {
  float volume = 0;
  EACH_DISPLACER (shape, state, body) {
    Geometry geometry = shape_geometry(&state->shapes, shape);
    volume += kl_whole_portion(&geometry).volume;
  }
  return volume;
}

Bounds kl_displacing_bounds(const State *state, uint32_t body) {
  Bounds bounds = {0};
  bool first = true;
  EACH_DISPLACER (shape, state, body) {
    Bounds own = kl_form_bounds(&state->shapes.form[shape]);
    bounds = first ? own : bounds_union(bounds, own);
    first = false;
  }
  return bounds;
}

typedef struct Tally {
  const Baths *baths;
  Soaking soaking;
  float whole, submerged;
  float held[KEEL_MAX_FLUIDS_FELT];
} Tally;

static void add_part(Tally *tally, const Bath *bath, float volume, Vec3 centroid, const float *amplitudes) {
  const Fluid *fluid = bath->fluid;
  Soaking *soaking = &tally->soaking;
  Immersion *immersion = &soaking->immersion;
  float stir;
  tally->submerged += volume;
  tally->held[bath - tally->baths->bath] += volume;
  immersion->displaced += fluid->density * volume;
  soaking->lift.moment = add_scaled(soaking->lift.moment, centroid, fluid->density * volume);
  immersion->flow = add_scaled(immersion->flow, kl_bath_flow(bath, amplitudes, centroid, &stir), volume);
  soaking->stir = maximum(soaking->stir, stir);
  if (fluid->stream_strength == 0) return;
  Vec3 way = fluid->stream_outward ? from_axes(bath->axes, unit_or_zero(pos_narrow(bath_point(bath, centroid))))
                                   : fluid->stream_direction;
  immersion->stream = add_scaled(immersion->stream, way, fluid->stream_strength * volume);
}

static void add_shapes(Tally *tally, const State *state, uint32_t body, Quat rotation) {
  Vec3 center = state->bodies.extent[body].center_of_mass;
  EACH_DISPLACER (shape, state, body) {
    const Form *form = &state->shapes.form[shape];
    Geometry geometry = shape_geometry(&state->shapes, shape);
    Axes axes = axes_of(compose(rotation, form->rotation));
    Vec3 offset = rotate(rotation, sub(form->position, center));
    Claims claims;
    kl_stake_claims(&claims, tally->baths, &geometry, axes, offset, form->size);
    kl_settle_claims(&claims);
    tally->whole += claims.whole.volume;
    tally->soaking.awash |= claims.awash;
    for (const Claim *claim = claims.claim; claim < claims.claim + claims.count; claim++) {
      Portion portion = claim->portion;
      if (portion.volume <= TRACE * claims.whole.volume) continue;
      Vec3 centroid = clamp3(scale(portion.moment, 1 / portion.volume), uniform(form->size));
      add_part(tally, claim->bath, portion.volume, add(offset, from_axes(axes, centroid)), claim->felt);
      tally->soaking.lift.stiffness += WIDEST * claim->bath->fluid->density * claims.whole.volume / claim->span;
    }
  }
}

// The middles of a grid of cells over the bounds of the shapes, each moved to the nearest point of any of them.
void kl_lay_samples(const State *state, uint32_t body, SamplePoints *points) {
  const Shapes *shapes = &state->shapes;
  Bounds bounds = kl_displacing_bounds(state, body);
  for (int i = 0; i < SAMPLE_COUNT; i++) {
    const int steps[3] = {i % SAMPLES_ACROSS, i / SAMPLES_ACROSS % SAMPLES_ACROSS, i / SAMPLES_ACROSS / SAMPLES_ACROSS};
    Vec3 share =
        scale(add(vec3((float)steps[0], (float)steps[1], (float)steps[2]), uniform(0.5f)), 1 / (float)SAMPLES_ACROSS);
    Vec3 point = add(bounds.lower, multiply(share, sub(bounds.upper, bounds.lower)));
    float least = FLT_MAX;
    points->point[i] = zero3();
    EACH_DISPLACER (shape, state, body) {
      Vec3 nearest = kl_form_nearest(&shapes->form[shape], shape_geometry(shapes, shape), point);
      if (length(sub(nearest, point)) < least) least = length(sub(nearest, point)), points->point[i] = nearest;
    }
  }
  points->laid = true;
}

static void add_samples(Tally *tally, const State *state, uint32_t body, Quat rotation, const SamplePoints *points) {
  SamplePoints fresh;
  if (!points->laid) kl_lay_samples(state, body, &fresh), points = &fresh;
  const Baths *baths = tally->baths;
  Axes axes = axes_of(rotation);
  Portion inside[KEEL_MAX_FLUIDS_FELT] = {0}; // in points
  for (const Vec3 *point = points->point; point < points->point + SAMPLE_COUNT; point++) {
    Vec3 offset = from_axes(axes, sub(*point, state->bodies.extent[body].center_of_mass));
    uint32_t i = 0;
    while (i < baths->count && kl_bath_depth(&baths->bath[i], offset) <= 0) i++;
    if (i < baths->count) inside[i] = portion_add(inside[i], (Portion){1, offset});
  }
  for (uint32_t i = 0; i < baths->count; i++)
    if (inside[i].volume > 0)
      add_part(tally, &baths->bath[i], tally->whole * (inside[i].volume / (float)SAMPLE_COUNT),
               scale(inside[i].moment, 1 / inside[i].volume), NULL);
}

static KeelFluid main_fluid(const State *state, const Tally *tally) {
  uint32_t most = 0;
  for (uint32_t i = 1; i < tally->baths->count; i++) most = tally->held[i] > tally->held[most] ? i : most;
  return (KeelFluid){tally->submerged > 0 ? table_handle(&state->fluids.table, tally->baths->bath[most].row) : 0};
}

static void soak_anyhow(const State *state, uint32_t body, Quat rotation, const Baths *baths, Soaking *soaking) {
  uint32_t samples = kl_influencer_of(state, body)->samples;
  Tally tally = {.baths = baths};
  add_shapes(&tally, state, body, rotation);
  KeelFluid fluid = main_fluid(state, &tally);
  if (samples && fluid.value) {
    tally = (Tally){.baths = baths,
                    .whole = tally.whole,
                    .soaking = {.lift.stiffness = tally.soaking.lift.stiffness, .awash = tally.soaking.awash}};
    add_samples(&tally, state, body, rotation, &state->samples.points[samples]);
  }
  *soaking = tally.soaking;
  Immersion *immersion = &soaking->immersion;
  immersion->fluid = fluid;
  if (tally.submerged == 0) return;
  immersion->depth = minimum(tally.submerged / tally.whole, 1);
  immersion->flow = snap3(scale(immersion->flow, 1 / tally.submerged));
  immersion->stream = snap3(immersion->stream);
}

// Whether all that there is near is one flat surface, over a fluid that is the same throughout.
static bool is_open_water(const Baths *baths, float radius) {
  const Bath *bath = baths->bath;
  const Fluid *fluid = bath->fluid;
  if (baths->count > 1 || bath->sea.count || fluid->stream_outward || fluid->kind == KEEL_FLUID_SPHERE) return false;
  return fluid->kind == KEEL_FLUID_OCEAN || depth_within_sides(fluid, bath->place) >= radius;
}

// That is the usual case, and it needs no claims. It works in the body's axes.
static void soak_in_open_water(const State *state, uint32_t body, const Quat *rotation, const Bath *bath,
                               Soaking *soaking) {
  const Fluid *fluid = bath->fluid;
  Axes axes = axes_of(*rotation);
  Vec3 up = into_axes(axes, bath->axes.y), moment = zero3();
  float depth = (float)calm_depth(fluid, bath->place), whole = 0, submerged = 0, area = 0;
  EACH_DISPLACER (shape, state, body) {
    const Form *form = &state->shapes.form[shape];
    Geometry geometry = shape_geometry(&state->shapes, shape);
    Vec3 offset = sub(form->position, state->bodies.extent[body].center_of_mass);
    bool turned = !is_zero(xyz(form->rotation));
    Level level = {turned ? unrotate(form->rotation, up) : up, depth - dot(up, offset)};
    float reach = reach_along(&geometry, form->size, level.up);
    Portion portion = kl_whole_portion(&geometry);
    float volume = portion.volume;
    whole += volume;
    if (level.level <= -reach) continue;
    if (level.level < reach) kl_portion_below(&geometry, &level, &portion);
    if (portion.volume <= TRACE * volume) continue;
    submerged += portion.volume;
    moment = add(add_scaled(moment, offset, portion.volume),
                 turned ? rotate(form->rotation, portion.moment) : portion.moment);
    area += volume / (reach + maximum(reach, level.level));
  }
  if (submerged == 0) return;
  soaking->open = true;
  soaking->immersion = (Immersion){fluid->current,
                                   minimum(submerged / whole, 1),
                                   zero3(),
                                   fluid->density * submerged,
                                   {table_handle(&state->fluids.table, bath->row)}};
  if (fluid->stream_strength != 0)
    soaking->immersion.stream = snap3(scale(fluid->stream_direction, fluid->stream_strength * submerged));
  soaking->lift.moment = from_axes(axes, scale(moment, fluid->density));
  soaking->lift.stiffness = WIDEST * fluid->density * area;
}

// A character's capsule is far bulkier than the person in it, who has the density that its settings give.
static void discount_capsule(const State *state, uint32_t body, Soaking *soaking) {
  float density = state->characters.physique[character_of(state, body)].def.density;
  float share = state->bodies.mass[body].mass / (density * kl_displacing_volume(state, body));
  soaking->immersion.displaced *= share, soaking->lift.stiffness *= share;
  soaking->immersion.stream = scale(soaking->immersion.stream, share);
  soaking->lift.moment = scale(soaking->lift.moment, share);
}

void kl_soak(const State *state, const Atlas *atlas, uint32_t body, const KeelPose *pose, float lead, Baths *baths,
             Soaking *soaking) {
  const Influencer *influencer = kl_influencer_of(state, body);
  float radius = kl_soaking_radius(state, body);
  kl_find_baths(state, atlas, state->bodies.links[body].space, &pose->position, radius, lead, baths);
  *soaking = (Soaking){0};
  if (!baths->count) return;
  if (!influencer->samples && is_open_water(baths, radius))
    soak_in_open_water(state, body, &pose->rotation, baths->bath, soaking);
  else
    soak_anyhow(state, body, pose->rotation, baths, soaking);
  if (state->characters.table.census.live && character_of(state, body) && !influencer->first_volume)
    discount_capsule(state, body, soaking);
}
