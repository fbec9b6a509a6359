// Debug drawing.
#ifndef KEEL_DRAW_H
#define KEEL_DRAW_H

#include "status.h"

#endif
