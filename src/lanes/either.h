// The algebra of the file that includes this: on lanes in a *.wide.c file, and else on single floats.
#pragma once

#ifdef LANES
#include "lanes/lanes.h"
#else
#include "math/scalar.h"
#endif
