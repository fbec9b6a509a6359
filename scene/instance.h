// One copy of a scene in a world.
#pragma once

#include "schedule.h"

struct KeelInstance {
  KeelWorld *world;
  const KeelScene *scene;
  Schedule schedule;
  KeelBody bodies[]; // in the order of the scene's
};

// The frame that one of the scene's bodies carries. It is the root space for NO_BODY.
KeelFrame kl_instance_frame(const KeelInstance *instance, uint32_t carrier);
