// A tyre host in JavaScript, whose functions need addresses that C can call them by. src/tire-host.ts answers.
#include "linkage.h"

#include <keel/keel.h>

size_t IMPORT(get_wheels)(void *context, uint64_t owner, KeelTireWheelDef *wheels, size_t capacity);
void IMPORT(get_poses)(void *context, const KeelTireWheelId *wheels, size_t count, KeelTirePose *poses);
void IMPORT(cast_rays)(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireFan *fans,
                       const KeelTireRay *rays, KeelTireHit *hits);
void IMPORT(get_loads)(void *context, const KeelTireWheelId *wheels, size_t count, KeelTireLoad *loads);
void IMPORT(set_looks)(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireLook *looks);

void EXPORT(bind_tire_host)(KeelTireHostDef *def, void *context, bool has_loads, bool has_looks);

void bind_tire_host(KeelTireHostDef *def, void *context, bool has_loads, bool has_looks) {
  *def = (KeelTireHostDef){.context = context,
                           .get_wheels = get_wheels,
                           .get_poses = get_poses,
                           .cast_rays = cast_rays,
                           .get_loads = has_loads ? get_loads : NULL,
                           .set_looks = has_looks ? set_looks : NULL};
}
