// Joints.
#ifndef KEEL_JOINT_H
#define KEEL_JOINT_H

#include "status.h"

#endif
