// The whole API of the core library.
#ifndef KEEL_KEEL_H
#define KEEL_KEEL_H

#include "body.h"
#include "force.h"
#include "frame.h"
#include "mass.h"
#include "motion.h"
#include "profile.h"
#include "shape.h"
#include "snapshot.h"
#include "status.h"
#include "types.h"
#include "world.h"

#endif
