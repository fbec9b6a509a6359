// The trace: the world's hash and its named bodies' states, as JSON Lines.
#pragma once

#include "output.h"
#include "roster.h"

// Returns false if the line could not be written.
bool trace_write_line(Output *output, const KeelWorld *world, const Roster *roster);
