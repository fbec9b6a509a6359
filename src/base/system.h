// What we ask of the operating system, threads apart.
#pragma once

#include <stdint.h>

// The cores that this process may run on.
uint32_t kl_core_count(void);

// On a clock that never goes back.
double kl_milliseconds(void);

// One turn of a busy wait. `turns` counts them, so that a long wait lets other threads have the core.
void kl_relax(uint32_t *turns);
