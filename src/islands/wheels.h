// What wheels add to islands: they join a vehicle to what it stands on, and may keep it awake.
#pragma once

#include "islands/plan.h"

// Visits the bodies that a vehicle's wheels are on, and the vehicles whose wheels are on the body, perhaps repeatedly.
typedef void PartnerVisitor(void *context, uint32_t partner);
static inline void visit_wheel_partners(const State *state, uint32_t body, PartnerVisitor *visit, void *context) {
  if (!state->vehicles.table.census.live) return;
  EACH_WHEEL (wheel, state, vehicle_of(state, body))
    EACH_PRINT (print, wheel)
      if (print_link(&state->wheels, print)->ground) visit(context, print_link(&state->wheels, print)->ground);
  EACH_PRINT_ON (print, state, body) visit(context, wheel_body(state, print_wheel(print)));
}

// Whether a vehicle is being driven, or has a wheel that still spins or steers.
bool kl_vehicle_is_busy(const State *state, uint32_t vehicle);

// Whether its body is still being sped up or slowed by its springs, as it is at the top of a bounce.
bool kl_vehicle_is_bobbing(const State *state, uint32_t body);

// As it falls asleep.
void kl_still_vehicle(State *state, uint32_t vehicle);
