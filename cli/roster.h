// The named bodies of a scene, which are those that the command reports on.
#pragma once

#include <keel/scene.h>

typedef struct Member {
  KeelBody body;
  KeelFrame carried; // null unless it is a carrier
  char *name;        // escaped for a JSON string, which also makes it safe on a terminal
} Member;

typedef struct Roster {
  Member *members;  // in the order of the file
  Member *carriers; // copies of those with a frame, in the order of its handle
  size_t count, carrier_count;
} Roster;

// Returns false if memory runs out. Free it either way.
bool roster_fill(Roster *roster, const KeelWorld *world, const KeelScene *scene, const KeelInstance *instance);
void roster_free(Roster *roster);

// The name of the carrier whose frame holds the body, or null outside every frame.
const char *roster_carrier_name(const Roster *roster, const KeelWorld *world, KeelBody body);
