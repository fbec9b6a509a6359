// What the files on riders and characters share with each other, and with the rest of the world.
#pragma once

#include "world/check.h"

// rider.c
// Gives a body a row among the riders unless it has one, and takes back a row that it no longer needs.
MUST_USE KeelStatus kl_reserve_rider(KeelWorld *world, uint32_t body);
uint32_t kl_add_rider(State *state, uint32_t body);
void kl_retire_rider(State *state, uint32_t body);
// Refuses a ride or a seat that would close a ring, or be too deep. `error` may be null.
MUST_USE KeelStatus kl_check_holder(KeelError *error, const State *state, const char *name, uint32_t holder,
                                    uint32_t body);

// character.c
// Before a body or one of its shapes is destroyed. The first takes any body, and the second any shape.
void kl_remove_rider(KeelWorld *world, uint32_t body);
void kl_lose_shape(KeelWorld *world, uint32_t shape);
MUST_USE KeelStatus kl_edit_character(KeelWorld *world, KeelBody handle, uint32_t *character);
// Neither allocates, nor asks whether there is room.
void kl_set_crouched(KeelWorld *world, uint32_t character, bool crouched);
// Gives it its feet back where it is, if it has a seat.
void kl_unseat(KeelWorld *world, uint32_t character);

// riders.c
// Before the forecast, and just before and after the solve.
void kl_ready_riders(KeelWorld *world);
void kl_start_riders(KeelWorld *world);
void kl_finish_riders(KeelWorld *world);
// After a body has moved to another space, whose axes `turn` leads to.
void kl_move_rider(State *state, uint32_t body, Quat turn);
// Before a body's velocities are set: what has been done to its parent must not come on top of them.
void kl_bring_along(State *state, uint32_t body);
// Before a body's centre is put elsewhere. Unless that is very near, a character leaves its ground or seat.
void kl_uproot(KeelWorld *world, uint32_t body, KeelPos center);

static inline void lock_rotation(Bodies *bodies, uint32_t body, bool locked) {
  uint8_t *locks = &bodies->settings[body].locks;
  *locks = (uint8_t)(locked ? *locks | KEEL_LOCK_ROTATION : *locks & ~KEEL_LOCK_ROTATION);
  kl_update_response(bodies, body);
}
