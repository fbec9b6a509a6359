// The gravity at a point, from its space and the zones that hold it.
#include "fields/zones.h"

#include "geometry/asset.h"

#include <float.h>

static const float NEAREST = 0.01f; // of the distance that the inverse square is from

enum { ZONES_AT_ONCE = 16 };

// A zone that holds the point, and the way that it pulls there in the point's space, as a share of its strength.
typedef struct Pull {
  const Zone *zone;
  Vec3 way;
} Pull;

// Finds the first few by rank after those already mixed, so that any number can be with no memory to sort them in.
typedef struct Search {
  const State *state;
  const Atlas *atlas;
  float lead;
  uint32_t body;
  KeelPos point; // in the space being searched
  Quat turn;     // to that space's axes
  uint64_t after;
  uint32_t count;
  Pull pulls[ZONES_AT_ONCE];
} Search;

static bool hull_holds(const Geometry *shape, Vec3 point) {
  const Hull *hull = &shape->asset->hull;
  Vec3 at = vec3(point.x / shape->scale.x, point.y / shape->scale.y, point.z / shape->scale.z);
  for (uint32_t i = 0; i < hull->face_count; i++)
    if (dot(vec3(hull->normal[0][i], hull->normal[1][i], hull->normal[2][i]), at) > hull->offset[i]) return false;
  return true;
}

static bool volume_holds(const Shapes *shapes, uint32_t volume, Vec3 point) {
  Geometry shape = shape_geometry(shapes, volume);
  Vec3 local = unrotate(shapes->form[volume].rotation, sub(point, shapes->form[volume].position));
  Vec3 beyond = sub(local, clamp3(local, shape.half));
  if (dot(beyond, beyond) > shape.radius * shape.radius) return false;
  if (shape.kind == KEEL_CYLINDER) return local.x * local.x + local.z * local.z <= shape.half.x * shape.half.x;
  return shape.kind != KEEL_HULL || hull_holds(&shape, local);
}

static Vec3 to_nearest_core(const State *state, const Zone *zone, Vec3 point) {
  Vec3 best = zero3();
  float least = FLT_MAX;
  EACH_VOLUME (core, state, zone->first_core) {
    Vec3 way = sub(kl_form_nearest(&state->shapes.form[core], shape_geometry(&state->shapes, core), point), point);
    if (dot(way, way) < least) least = dot(way, way), best = way;
  }
  return best;
}

// From a point to what the zone pulls toward, in zone axes.
static Vec3 to_target(const State *state, const Zone *zone, Vec3 point) {
  Vec3 level = vec3(point.x, 0, point.z);
  switch ((KeelPull)zone->pull) {
  case KEEL_PULL_AXIS: return negate(level);
  case KEEL_PULL_DISC: return sub(scale(level, zone->radius / maximum(length(level), zone->radius)), point);
  case KEEL_PULL_RING: return sub(scale(level, zone->radius * inverse_above(length(level), 1e-15f)), point);
  case KEEL_PULL_CORES: return to_nearest_core(state, zone, point);
  default: return negate(point);
  }
}

static Vec3 way_of(const State *state, const Zone *zone, Vec3 point) {
  Vec3 target = to_target(state, zone, point);
  float distance = length(target), from = zone->inverse_square_from;
  float nearness = from > 0 ? from / maximum(distance, zone->grows_within ? NEAREST * from : from) : 1;
  Vec3 way = zone->pull == KEEL_PULL_DIRECTION ? zone->direction : scale(target, inverse_above(distance, 1e-15f));
  return scale(way, nearness * nearness);
}

static void consider(void *context, uint32_t row) {
  Search *search = context;
  const State *state = search->state;
  const Zone *zone = &state->zones.zone[row];
  bool is_full = search->count == ZONES_AT_ONCE;
  if (zone->rank <= search->after || (is_full && zone->rank > search->pulls[ZONES_AT_ONCE - 1].zone->rank)) return;
  if (zone->body && (zone->body == search->body || !body_is(&state->bodies, zone->body, BODY_ACTIVE))) return;
  KeelPose pose = kl_zone_pose(state, search->atlas, row, search->lead);
  Vec3 point = unrotate(pose.rotation, pos_between(pose.position, search->point));
  bool holds = false;
  EACH_VOLUME (volume, state, zone->first_volume) holds = holds || volume_holds(&state->shapes, volume, point);
  if (!holds) return;
  uint32_t at = is_full ? ZONES_AT_ONCE - 1 : search->count++;
  for (; at && search->pulls[at - 1].zone->rank > zone->rank; at--) search->pulls[at] = search->pulls[at - 1];
  search->pulls[at] = (Pull){zone, unrotate(search->turn, rotate(pose.rotation, way_of(state, zone, point)))};
}

static void search_outward(Search *search, uint32_t space, KeelPos point) {
  search->count = 0;
  search->point = point;
  search->turn = identity();
  for (;;) {
    kl_visit_zones(search->state, search->atlas, space, search->point, consider, search);
    if (!space_is_physical(search->state, space)) return;
    KeelPose frame = kl_frame_pose(search->state, search->atlas, space, search->lead, &space);
    search->point = pos_add(frame.position, pos_rotate(frame.rotation, search->point));
    search->turn = compose(frame.rotation, search->turn);
  }
}

bool kl_gravity_at(const State *state, const Atlas *atlas, uint32_t space, KeelPos point, float lead, uint32_t body,
                   Vec3 *gravity) {
  *gravity = state->spaces.ambience[space].gravity;
  if (!state->zones.table.census.live) return false;
  Search search;
  search.state = state, search.atlas = atlas, search.lead = lead, search.body = body, search.after = 0;
  bool excluding = false;
  do {
    search_outward(&search, space, point);
    for (const Pull *pull = search.pulls; pull < search.pulls + search.count; pull++) {
      const Zone *zone = pull->zone;
      search.after = zone->rank;
      if (excluding && zone->mix == KEEL_MIX_ADD) continue;
      excluding = zone->exclusive;
      Vec3 own = scale(pull->way, zone->relative ? zone->strength * length(*gravity) : zone->strength);
      if (zone->mix == KEEL_MIX_ADD) own = add(own, *gravity);
      *gravity = snap3(clamp3(own, uniform((float)KEEL_MAX_ACCELERATION)));
    }
  } while (search.count == ZONES_AT_ONCE);
  return search.after;
}
