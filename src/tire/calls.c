// Calling the hosts of the wheels in the roll, and checking their answers.
#include "tire/dent.h"
#include "tire/roll.h"

#include <inttypes.h>

#define NOTICEABLE 1e-4f // m, of an offset

// Calls one host for `count` wheels of the roll.
typedef void Call(KeelTireSystem *system, const KeelTireHostDef *host, uint32_t first, uint32_t count);

static void call_hosts(KeelTireSystem *system, Call *call) {
  const Roll *roll = &system->roll;
  system->calling = true;
  for (uint32_t first = 0, end = 0; first < roll->count; first = end) {
    uint32_t host = roll->wheels[first]->host;
    while (end < roll->count && roll->wheels[end]->host == host) end++;
    call(system, &system->hosts.items[host].def, first, end - first);
  }
  system->calling = false;
}

// Records the first bad answer of a call.
static void reject(KeelTireSystem *system, const char *callback, uint32_t entry, const KeelError *cause) {
  if (system->answers != KEEL_OK) return;
  KeelTireWheelId id = system->roll.ids[entry];
  system->answers = kl_fail(&system->error, cause->status, "%s, for wheel %" PRIu64 " of owner %" PRIu64 ": %s",
                            callback, id.index, id.owner, cause->message);
}

static void call_get_poses(KeelTireSystem *system, const KeelTireHostDef *host, uint32_t first, uint32_t count) {
  KeelTirePose *poses = system->roll.poses + first;
  for (uint32_t i = 0; i < count; i++) poses[i] = (KeelTirePose){.rotation = identity()};
  host->get_poses(host->context, system->roll.ids + first, count, poses);
  KeelError cause;
  for (uint32_t i = 0; i < count; i++) {
    if (kl_check_pos(&cause, "position", poses[i].position, KEEL_MAX_POSITION) == KEEL_OK &&
        kl_check_rotation(&cause, "rotation", &poses[i].rotation) == KEEL_OK)
      continue;
    reject(system, "get_poses", first + i, &cause);
    poses[i] = (KeelTirePose){.rotation = identity(), .hidden = true};
  }
}

static void call_get_loads(KeelTireSystem *system, const KeelTireHostDef *host, uint32_t first, uint32_t count) {
  KeelTireLoad *loads = system->roll.loads + first;
  for (uint32_t i = 0; i < count; i++)
    loads[i] = (KeelTireLoad){1, profile_of(system, system->roll.wheels[first + i])->resting_deflection};
  if (host->get_loads) host->get_loads(host->context, system->roll.ids + first, count, loads);
  KeelError cause;
  for (uint32_t i = 0; i < count; i++) {
    if (kl_check_range(&cause, "ratio", loads[i].ratio, -MAX_LOAD_RATIO, MAX_LOAD_RATIO) == KEEL_OK) continue;
    reject(system, "get_loads", first + i, &cause);
    loads[i].ratio = 1;
  }
}

static KeelStatus check_hit(KeelError *error, const KeelTireHit *hit) {
  TRY(kl_check_range(error, "fraction", hit->fraction, 0, 1));
  return is_hit(hit) ? check_vector(error, "normal", hit->normal, KEEL_MAX_SIZE) : KEEL_OK;
}

static void call_cast_rays(KeelTireSystem *system, const KeelTireHostDef *host, uint32_t first, uint32_t count) {
  const KeelTireHit miss = {.fraction = 1};
  Wheel **wheels = system->roll.wheels + first;
  KeelTireFan *fans = system->roll.fans + first;
  uint32_t start = wheels[0]->deformer->fan.first, total = 0;
  for (uint32_t i = 0; i < count; total += fans[i++].count)
    fans[i] = (KeelTireFan){total, wheels[i]->deformer->fan.count};
  KeelTireHit *hits = system->hits.items + start;
  for (uint32_t ray = 0; ray < total; ray++) hits[ray] = miss;
  host->cast_rays(host->context, system->roll.ids + first, count, fans, system->rays.items + start, hits);
  KeelError cause;
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t ray = fans[i].first; ray < fans[i].first + fans[i].count; ray++) {
      if (check_hit(&cause, &hits[ray]) == KEEL_OK) continue;
      reject(system, "cast_rays", first + i, &cause);
      hits[ray] = miss;
    }
}

static void call_set_looks(KeelTireSystem *system, const KeelTireHostDef *host, uint32_t first, uint32_t count) {
  if (host->set_looks) host->set_looks(host->context, system->roll.ids + first, count, system->roll.looks + first);
}

void kl_ask_poses(KeelTireSystem *system) { call_hosts(system, call_get_poses); }
void kl_ask_loads(KeelTireSystem *system) { call_hosts(system, call_get_loads); }
void kl_ask_hits(KeelTireSystem *system) { call_hosts(system, call_cast_rays); }

static KeelTireLook wanted_look(const Component *component, const Wheel *wheel) {
  const Deformer *deformer = wheel->deformer;
  float sink = 0;
  if (component->has_profile && (deformer || component->sink_undeformed)) {
    // The load fades with the dent, so that the hub is at rest when its deformer goes.
    float factor = deformer ? 1 + deformer->shown.weight * (deformer->load_factor - 1) : 1;
    float deepest = deepest_dent(wheel->def.radius, rim_radius_of(&wheel->def, &component->profile));
    sink = minimum(component->profile.resting_deflection * factor, deepest);
  }
  return (KeelTireLook){wheel->def.offset - wheel->def.clearance - sink, deformer != NULL};
}

static void tell_looks(KeelTireSystem *system, bool own) {
  Roll *roll = &system->roll;
  uint32_t changed = 0;
  for (uint32_t i = 0; i < roll->count; i++) {
    Wheel *wheel = roll->wheels[i];
    KeelTireLook look =
        own ? (KeelTireLook){wheel->def.offset, false} : wanted_look(component_of(system, wheel), wheel);
    float moved = absolute(look.offset - wheel->look.offset);
    if (look.deformed == wheel->look.deformed && (look.deformed ? moved < NOTICEABLE : moved == 0)) continue;
    roll->wheels[changed] = wheel;
    roll->ids[changed] = wheel->id;
    roll->looks[changed++] = wheel->look = look;
  }
  roll->count = changed;
  call_hosts(system, call_set_looks);
}

void kl_tell_looks(KeelTireSystem *system) { tell_looks(system, false); }
void kl_tell_own_looks(KeelTireSystem *system) { tell_looks(system, true); }
