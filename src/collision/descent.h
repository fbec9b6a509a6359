// The part of a walk that reads nodes, which is compiled for each width. It is apart so that wide code can name it.
#pragma once

#include <stdint.h>

typedef struct Walk Walk;

// Goes down from two nodes, of which either may be 0, until all that it has met within the limit is waiting.
typedef void Descent(Walk *walk, float limit, uint32_t first, uint32_t second);

Descent kl_descend_1, kl_descend_4, kl_descend_8, kl_descend_16;
