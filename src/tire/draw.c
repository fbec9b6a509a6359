// Debug drawing of the deformers' rays and contacts.
#include "tire/dent.h"
#include "tire/system.h"

#define NORMAL_LENGTH 0.2f // of the radius

static void draw_line(KeelLine *lines, size_t capacity, size_t *count, KeelPos from, Vec3 travel, KeelColor color) {
  if (*count < capacity) lines[*count] = (KeelLine){from, pos_add(from, pos_from(travel)), color};
  ++*count;
}

KeelStatus keel_tires_draw(const KeelTireSystem *system, KeelTires tires, KeelLine *lines, size_t capacity,
                           size_t *count) {
  USE_OUR_FLOAT_MODE;
  if (!system || !count || (capacity && !lines)) return KEEL_INVALID_ARGUMENT;
  const Component *component = find_component(system, tires);
  if (!component) return KEEL_INVALID_HANDLE;
  *count = 0;
  for (uint32_t index = 0; index < component->wheel_count; index++) {
    const Wheel *wheel = &component->wheels[index];
    KeelTireFan fan = wheel->deformer ? wheel->deformer->fan : (KeelTireFan){0};
    for (uint32_t i = fan.first; i < fan.first + fan.count; i++) {
      const KeelTireRay *ray = &system->rays.items[i];
      const KeelTireHit *hit = &system->hits.items[i];
      Vec3 travel = scale(ray->travel, hit->fraction);
      draw_line(lines, capacity, count, ray->origin, travel, KEEL_COLOR_RAY);
      if (hit->fraction * RAY_REACH >= 1) continue;
      Vec3 normal = scale(hit->normal, NORMAL_LENGTH * wheel->def.radius * inverse_above(length(hit->normal), 0));
      draw_line(lines, capacity, count, pos_add(ray->origin, pos_from(travel)), normal, KEEL_COLOR_CONTACT);
    }
  }
  return KEEL_OK;
}
