// Keel's own vehicles as a host for deforming tyres.
#include "frames/motion.h"
#include "world/wheels.h"

#include <keel/frame.h>
#include <keel/query.h>
#include <keel/vehicle_tires.h>

enum { RAYS_AT_ONCE = 128 };

static size_t get_wheels(void *world, uint64_t owner, KeelTireWheelDef *wheels, size_t capacity) {
  KeelWheelDef defs[KEEL_MAX_WHEELS];
  size_t count;
  if (keel_vehicle_get_wheel_defs(world, (KeelBody){owner}, defs, KEEL_MAX_WHEELS, &count) != KEEL_OK) return 0;
  for (size_t i = 0; i < count && i < capacity; i++)
    wheels[i] =
        (KeelTireWheelDef){.radius = defs[i].radius, .width = defs[i].width, .rim_radius = defs[i].tire.rim_radius};
  return count;
}

// The wheel's row, or 0 if it has gone.
static uint32_t find_wheel(const KeelWorld *world, KeelTireWheelId id) {
  uint32_t vehicle;
  if (read_vehicle(world, (KeelBody){id.owner}, world, &vehicle) != KEEL_OK) return 0;
  EACH_WHEEL (wheel, &world->state, vehicle)
    if (world->state.wheels.fitting[wheel].index == id.index) return wheel;
  return 0;
}

static Motion center_in_root(const State *state, uint32_t body) { return motion_seen(state, body, ROOT_SPACE); }

static void get_poses(void *context, const KeelTireWheelId *ids, size_t count, KeelTirePose *poses) {
  const KeelWorld *world = context;
  const State *state = &world->state;
  uint32_t body = 0; // a batch has the wheels of one vehicle mostly together
  Motion center = {0};
  for (size_t i = 0; i < count; i++) {
    uint32_t wheel = find_wheel(world, ids[i]);
    poses[i].hidden = !wheel;
    if (!wheel) continue;
    if (body != wheel_body(state, wheel)) {
      body = wheel_body(state, wheel);
      center = center_in_root(state, body);
    }
    // Where a round tyre would just touch the ground. The component sinks it again, by the load.
    Vec3 hub = sub(wheel_center(&state->wheels, wheel), state->bodies.extent[body].center_of_mass);
    hub.y += kl_wheel_deflection(state, wheel);
    poses[i].position = pos_add(center.position, pos_from(rotate(center.rotation, hub)));
    poses[i].rotation = compose(center.rotation, kl_wheel_steering(&state->wheels, wheel));
  }
}

// The nominal load is that which would give the profile's deflection at the tyre's present pressure. So letting air
// out shows, as does a bump.
static void get_loads(void *context, const KeelTireWheelId *ids, size_t count, KeelTireLoad *loads) {
  const KeelWorld *world = context;
  for (size_t i = 0; i < count; i++) {
    uint32_t wheel = find_wheel(world, ids[i]);
    if (!wheel) continue;
    loads[i].ratio = kl_wheel_deflection(&world->state, wheel) * inverse_above(loads[i].resting_deflection, 1e-6f);
  }
}

// The rays are cast in the vehicle's own space, and meet what its wheels can. They are taken there about its centre of
// mass, so that a large frame costs no precision.
static void cast_fan(const KeelWorld *world, KeelBody handle, const KeelTireRay *rays, uint32_t count,
                     KeelTireHit *hits) {
  KeelVehicleDef vehicle;
  if (keel_vehicle_get_def(world, handle, &vehicle) != KEEL_OK) return;
  KeelQueryDef query = {.filter = vehicle.filter, .skip = &handle, .skip_count = 1};
  keel_body_get_frame(world, handle, &query.frame);
  uint32_t body = body_row(world, handle);
  Motion own = center_motion(&world->state.bodies, body), root = center_in_root(&world->state, body);
  Axes axes = axes_of(compose(root.rotation, conjugate(own.rotation)));
  for (uint32_t first = 0; first < count; first += RAYS_AT_ONCE) {
    KeelRay local[RAYS_AT_ONCE];
    KeelHit found[RAYS_AT_ONCE];
    uint32_t size = count - first < RAYS_AT_ONCE ? count - first : RAYS_AT_ONCE;
    for (uint32_t i = 0; i < size; i++) {
      Vec3 origin = into_axes(axes, pos_between(root.position, rays[first + i].origin));
      local[i] = (KeelRay){pos_add(own.position, pos_from(origin)), into_axes(axes, rays[first + i].travel)};
    }
    if (keel_world_cast_rays(world, local, size, &query, found) != KEEL_OK) return;
    for (uint32_t i = 0; i < size; i++)
      if (found[i].body.value) hits[first + i] = (KeelTireHit){found[i].fraction, from_axes(axes, found[i].normal)};
  }
}

static void cast_rays(void *world, const KeelTireWheelId *ids, size_t count, const KeelTireFan *fans,
                      const KeelTireRay *rays, KeelTireHit *hits) {
  for (size_t i = 0; i < count; i++)
    cast_fan(world, (KeelBody){ids[i].owner}, rays + fans[i].first, fans[i].count, hits + fans[i].first);
}

KeelTireHostDef keel_vehicle_tire_host(const KeelWorld *world) {
  if (!world) return (KeelTireHostDef){0};
  return (KeelTireHostDef){(void *)world, get_wheels, get_poses, cast_rays, get_loads, NULL};
}
