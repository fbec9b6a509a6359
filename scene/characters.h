// Builds a scene's characters and riders in a world, and carries out the actions on them.
#pragma once

#include "instance.h"

// Both return the key that the world refused, or null. The second needs every body to have been built.
const char *kl_build_mover(KeelWorld *world, KeelBody handle, const SceneBody *body);
const char *kl_board(const KeelInstance *instance, uint32_t index);

KeelStatus kl_act_on_mover(const KeelInstance *instance, KeelBody body, const SceneAction *action);
