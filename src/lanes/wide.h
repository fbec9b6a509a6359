// Files named *.wide.c are compiled once for each width, which they know as LANES.
#pragma once

// Gives a function a name of its own at each width.
#define WIDE(name) WIDE_AT(name, LANES)
#define WIDE_AT(name, lanes) WIDE_JOIN(name, lanes)
#define WIDE_JOIN(name, lanes) name##_##lanes
