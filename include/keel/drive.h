// The controls of whatever is driven: a vehicle, a boat, or a body that is both.
#ifndef KEEL_DRIVE_H
#define KEEL_DRIVE_H

#include "status.h"

// All zeros is hands off.
typedef struct KeelControls {
  float throttle;  // from -1, full reverse, to 1
  float brake;     // from 0 to 1
  float steer;     // from -1 to 1; positive turns toward the body's +X, which is the driver's left
  float handbrake; // from 0 to 1
} KeelControls;

// They hold until they are set again. A change wakes the body.
KEEL_API KeelStatus keel_body_set_controls(KeelWorld *world, KeelBody body, KeelControls controls);
KEEL_API KeelStatus keel_body_get_controls(const KeelWorld *world, KeelBody body, KeelControls *controls);

#endif
