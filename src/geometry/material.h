// Checking materials, for shapes and for assets alike.
#pragma once

#include "base/compiler.h"

#include <keel/material.h>
#include <keel/status.h>

#define USUAL_MATERIAL {.density = 1000, .friction = 0.6f}

MUST_USE KeelStatus kl_check_material(KeelError *error, KeelMaterial material);
