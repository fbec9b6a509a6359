// The client's side of passengers. A predicted boat is ahead of the server and the copy of its crew is behind, so left
// alone they would trail in its wake. Each is put on the boat where it then was on the boat's own copy.
#include "fields/atlas.h"
#include "frames/pose.h"
#include "prediction/predictor.h"

Passenger *kl_find_passenger(const KeelWorld *world, uint32_t body) {
  const Predictor *predictor = predictor_of(world);
  uint32_t at = PLACE_FOR(predictor->passengers, body);
  if (at == predictor->passengers.count) return NULL;
  return body_row(world, predictor->passengers.items[at].body) == body ? &predictor->passengers.items[at] : NULL;
}

bool kl_divert(KeelWorld *world, uint32_t body, const Destination *place) {
  Passenger *passenger = kl_find_passenger(world, body);
  if (passenger) passenger->told = *place;
  return passenger;
}

static bool can_ride(const Bodies *bodies, uint32_t body) {
  return body && bodies->identity[body].role == KEEL_CLIENT && !bodies->identity[body].predicted &&
         body_is_mobile(bodies, body);
}

void kl_change_passengers(KeelWorld *world) {
  Predictor *predictor = predictor_of(world);
  Bodies *bodies = &world->state.bodies;
  EACH_ITEM (passenger, predictor->passengers) passenger->host = (KeelBody){0};
  EACH_ITEM (fare, predictor->tableau.fares) {
    uint32_t body = kl_find_id(world, fare->id), host = kl_find_id(world, fare->host);
    if (!can_ride(bodies, body) || !bodies->identity[host].predicted) continue;
    Passenger *passenger = kl_find_passenger(world, body);
    if (!passenger) {
      uint32_t at = PLACE_FOR(predictor->passengers, body);
      passenger = &predictor->passengers.items[at];
      memmove(passenger + 1, passenger, (predictor->passengers.count++ - at) * sizeof *passenger);
      *passenger = (Passenger){{table_handle(&bodies->table, body)}, .told = kl_goal_now(&world->state, body)};
    }
    passenger->host = (KeelBody){table_handle(&bodies->table, host)};
    passenger->borne = fare->borne;
  }
  uint32_t kept = 0;
  EACH_ITEM (passenger, predictor->passengers) {
    uint32_t body = body_row(world, passenger->body);
    if (passenger->host.value)
      predictor->passengers.items[kept++] = *passenger;
    else if (can_ride(bodies, body))
      kl_jump_to(world, body, &passenger->told);
  }
  predictor->passengers.count = kept;
}

// Where it is to be after `time`. Returns its host, or 0 if that is of no use and the place is the one that it was
// told.
static uint32_t find_berth(const KeelWorld *world, const Passenger *passenger, float time, Destination *berth) {
  const Bodies *bodies = &world->state.bodies;
  uint32_t host = body_row(world, passenger->host);
  const Destination *past = &bodies->destination[host], *told = &passenger->told;
  *berth = *told;
  if (!bodies->identity[host].predicted || past->frame != told->frame) return 0;
  Motion now = center_motion(bodies, host);
  KeelPose ahead = pose_after(now, time);
  Quat turn = compose(ahead.rotation, conjugate(past->rotation));
  KeelPos arm = pos_sub(told->center, past->center), turned_arm = pos_rotate(turn, arm);
  KeelPos own = pos_sub(told->velocity, pos_add(past->velocity, pos_cross(pos_from(past->spin), arm)));
  *berth = (Destination){pos_snap(pos_add(ahead.position, turned_arm)),
                         pos_snap(pos_add(motion_shift(now, turned_arm).velocity, pos_rotate(turn, own))),
                         table_handle(&world->state.spaces.table, bodies->links[host].space),
                         snap4(normalize(compose(turn, told->rotation))),
                         snap3(add(now.spin, rotate(turn, sub(told->spin, past->spin)))),
                         told->asleep && !body_is_awake(bodies, host)};
  return host;
}

void kl_seat_passengers(KeelWorld *world) {
  Destination berth;
  EACH_ITEM (passenger, predictor_of(world)->passengers) {
    uint32_t body = body_row(world, passenger->body);
    if (can_ride(&world->state.bodies, body) && find_berth(world, passenger, 0, &berth))
      kl_jump_to(world, body, &berth);
  }
}

void kl_guide_passengers(KeelWorld *world) {
  Destination berth;
  EACH_ITEM (passenger, predictor_of(world)->passengers) {
    uint32_t body = body_row(world, passenger->body);
    if (!can_ride(&world->state.bodies, body)) continue;
    find_berth(world, passenger, step_time(&world->state), &berth);
    kl_guide(world, body, &berth);
  }
}

// A host passes through them, so it would otherwise ride too high.
void kl_weigh_passengers(KeelWorld *world) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  Destination berth;
  EACH_ITEM (passenger, predictor_of(world)->passengers) {
    uint32_t body = body_row(world, passenger->body), host = find_berth(world, passenger, 0, &berth);
    if (!body || !passenger->borne || !end_is_dynamic(bodies, host) || !body_is_awake(bodies, host)) continue;
    const Response *response = &bodies->response[host];
    Vec3 impulse = scale(gravity_of(state, host), bodies->mass[body].mass * step_time(state));
    Vec3 moment = cross(pos_between(bodies->center[host], berth.center), impulse);
    Pending *pending = &bodies->pending[host];
    pending->spread_velocity = add(pending->spread_velocity, multiply(impulse, response->inverse_mass));
    pending->spread_spin =
        add(pending->spread_spin, along_axes(bodies, host, response->axes, response->inverse_moments, moment));
    pending->any = true;
  }
}
