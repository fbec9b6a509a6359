// The named bodies of a scene.
#include "roster.h"
#include "console.h"

#include <stdlib.h>

static int compare_frames(const void *left, const void *right) {
  uint64_t a = ((const Member *)left)->carried.value, b = ((const Member *)right)->carried.value;
  return (a > b) - (a < b);
}

bool roster_fill(Roster *roster, const KeelWorld *world, const KeelScene *scene, const KeelInstance *instance) {
  size_t bodies = keel_scene_body_count(scene);
  *roster = (Roster){.members = calloc(bodies + 1, sizeof(Member)), .carriers = calloc(bodies + 1, sizeof(Member))};
  if (!roster->members || !roster->carriers) return false;
  for (size_t i = 0; i < bodies; i++) {
    const char *name = keel_scene_body_name(scene, i);
    if (!name) continue;
    Member member = {.body = keel_instance_body(instance, i), .name = escape(name, true)};
    if (!member.name) return false;
    (void)keel_body_get_carried_frame(world, member.body, &member.carried);
    roster->members[roster->count++] = member;
    if (member.carried.value) roster->carriers[roster->carrier_count++] = member;
  }
  qsort(roster->carriers, roster->carrier_count, sizeof(Member), compare_frames);
  return true;
}

void roster_free(Roster *roster) {
  for (size_t i = 0; i < roster->count; i++) free(roster->members[i].name);
  free(roster->members);
  free(roster->carriers);
}

// A scene can put a body in a frame only by the carrier's name, so the carrier is on the roster.
const char *roster_carrier_name(const Roster *roster, const KeelWorld *world, KeelBody body) {
  Member wanted = {0};
  (void)keel_body_get_frame(world, body, &wanted.carried);
  if (!wanted.carried.value) return NULL;
  const Member *carrier = bsearch(&wanted, roster->carriers, roster->carrier_count, sizeof(Member), compare_frames);
  return carrier ? carrier->name : NULL;
}
