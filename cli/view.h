// keel view: shows a file in the playground.
#pragma once

#include "options.h"

// Hands the process over to the playground's server, and so returns only if it cannot.
Exit view_scene(const Options *options);
