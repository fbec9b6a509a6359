// keel run: simulates a scene file.
#pragma once

#include "options.h"

Exit run_scene(const Options *options);
