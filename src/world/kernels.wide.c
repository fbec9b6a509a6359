// The wide stages at one width.
#include "world/kernels.h"

#include "collision/kernels.h"
#include "fields/fields.h"
#include "solver/bundle.h"
#include "solver/solve.h"

#if LANES == 16
#define NARROWER (&kl_kernels_8.gauge)
#else
#define NARROWER NULL
#endif

const Kernels WIDE(kl_kernels) = {
    .gauge = {LANES, {BUNDLE_SIZE(1), BUNDLE_SIZE(2), BUNDLE_SIZE(MAX_POINTS), FULL_BUNDLE_SIZE}, NARROWER},
    .find_disturbed = WIDE(kl_find_disturbed),
    .forecast = WIDE(kl_forecast),
    .descend = WIDE(kl_descend),
    .sieves = {WIDE(kl_sift_bodies), WIDE(kl_sift_shapes)},
    .collide = WIDE(kl_collide),
    .apply_fields = WIDE(kl_apply_fields),
    .float_bodies = WIDE(kl_float_bodies),
    .scratch_size = WIDE(kl_scratch_size),
    .solve = WIDE(kl_solve),
};
