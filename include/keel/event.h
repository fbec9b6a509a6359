// What happened in the last step, and what a body is touching now.
//
// Each array of events is in a fixed order, and lasts until the next step, restore or trim. A handle in one is stale if
// its object has been destroyed. What ends between steps, as by destroying a body, is among the next step's events.
#ifndef KEEL_EVENT_H
#define KEEL_EVENT_H

#include "status.h"

// One side of a contact. A carrier is named as itself also where its own contents touch it.
typedef struct KeelParty {
  KeelBody body;
  KeelShape shape;
} KeelParty;

// Two shapes began or ceased to touch. Only for shapes of which one has `report_contacts`.
typedef struct KeelTouchEvent {
  KeelParty a, b;
  bool began;
} KeelTouchEvent;

// Two shapes met at KEEL_SLOWEST_HIT or more. Only for shapes of which one has `report_contacts`.
typedef struct KeelHitEvent {
  KeelParty a, b;
  KeelFrame frame; // the space that the point and normal are in
  KeelPos point;
  KeelVec3 normal; // from a to b
  float speed;     // m/s, at which they closed
  float impulse;   // N s, along the normal in this step
  uint32_t tag_a, tag_b;
} KeelHitEvent;

#define KEEL_SLOWEST_HIT 0.5 // m/s

// A shape began or ceased to overlap a sensor. It is judged where the step began, and along the way that it came there,
// so a bullet that crosses a sensor within one step is seen.
typedef struct KeelSensorEvent {
  KeelParty sensor, visitor;
  bool entered;
} KeelSensorEvent;

// A body is asleep that was awake after the step before, or the other way round. New bodies count as awake.
typedef struct KeelSleepEvent {
  KeelBody body;
  bool asleep;
} KeelSleepEvent;

KEEL_API const KeelTouchEvent *keel_world_touch_events(const KeelWorld *world, size_t *count);
KEEL_API const KeelHitEvent *keel_world_hit_events(const KeelWorld *world, size_t *count);
KEEL_API const KeelSensorEvent *keel_world_sensor_events(const KeelWorld *world, size_t *count);
KEEL_API const KeelSleepEvent *keel_world_sleep_events(const KeelWorld *world, size_t *count);

// A patch where a body touches another. One shape may touch a mesh in several.
typedef struct KeelContact {
  KeelShape shape; // the body's own
  KeelParty other;
  KeelVec3 normal; // the way that it pushes the body, in the body's space
  uint32_t point_count;
  KeelPos points[4];    // in the body's space
  float separations[4]; // negative where the shapes overlap
  float forces[4];      // N, along the normal at the end of the last step
} KeelContact;

// These write up to `capacity` entries, and in `count` how many there are. They need no `report_contacts`.
// A carrier's contacts are those with what is outside its frame; what its contents touch is among theirs.
KEEL_API KeelStatus keel_body_get_contacts(const KeelWorld *world, KeelBody body, KeelContact *contacts,
                                           size_t capacity, size_t *count);
KEEL_API KeelStatus keel_sensor_get_visitors(const KeelWorld *world, KeelShape sensor, KeelParty *visitors,
                                             size_t capacity, size_t *count);

#endif
