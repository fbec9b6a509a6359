// Compiles only if the headers give their functions C linkage, without which a C++ program could not link to Keel.
#include <keel/keel.h>

extern "C" KeelStatus keel_world_step(KeelWorld *world);
