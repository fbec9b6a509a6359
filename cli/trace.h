// The trace: the world's hash, its named bodies' states and its events, as JSON Lines.
#pragma once

#include "output.h"
#include "roster.h"

// Returns false if the line could not be written.
bool trace_write_line(Output *output, const KeelWorld *world, const Roster *roster);
