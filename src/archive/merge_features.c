// Making a body's vehicle, character, ride and influencer like those of a parcel.
#include "archive/unpack.h"
#include "movers/ride.h"
#include "world/influences.h"
#include "world/riders.h"
#include "world/wheels.h"

// A handle that was never any joint's, so the next step has the character stand up.
static const uint64_t LOST_SEAT = UINT64_MAX;

// A character that stays is given its capsule again, so only one that goes has anything to do.
void kl_drop_lost_character(Unpacker *unpacker, uint32_t name) {
  State *state = unpacker->scope.state;
  uint32_t character = character_of(state, unpacker->named.items[name].row);
  if (character && !character_of(&unpacker->staged, name))
    kl_lose_shape(unpacker->scope.world, state->characters.physique[character].capsule);
}

static bool merge_wheels(Unpacker *unpacker, uint32_t vehicle, uint32_t staged) {
  State *state = unpacker->scope.state;
  uint32_t rows[1 + KEEL_MAX_WHEELS] = {0}, count = 0;
  EACH_WHEEL (wheel, &unpacker->staged, staged) count++;
  bool changed = count != state->vehicles.chassis[vehicle].wheel_count;
  if (changed) {
    kl_wake(state, &unpacker->scope.world->plan, state->vehicles.chassis[vehicle].body);
    kl_set_wheel_count(unpacker->scope.world, vehicle, count);
  }
  EACH_WHEEL (wheel, state, vehicle) rows[1 + state->wheels.fitting[wheel].index] = wheel;
  const uint32_t *wheel = rows;
  EACH_WHEEL (given, &unpacker->staged, staged) {
    RowPair pair = pair_rows(unpacker, WHEELS, *++wheel, given);
    uint32_t mate = unpacker->staged.wheels.fitting[given].mate;
    changed |= take_description(pair);
    kl_copy_row(pair, MOVING, unpacker->scope.last);
    state->wheels.fitting[*wheel].mate = mate <= count && rows[mate] != *wheel ? rows[mate] : 0;
    state->wheels.carcass[*wheel] = kl_carcass(&state->wheels.fitting[*wheel]);
  }
  return changed;
}

static void merge_controls(Unpacker *unpacker, uint32_t name, uint32_t body) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state;
  uint32_t given = unpacker->staged.bodies.links[name].controls, staged = vehicle_of(&unpacker->staged, name);
  uint32_t *controls = &state->bodies.links[body].controls;
  if (!staged) kl_remove_vehicle(world, body);
  if (given && !*controls) *controls = kl_table_add(&state->controls.table);
  if (*controls) kl_copy_row(pair_rows(unpacker, CONTROLS, *controls, given), MOVING, unpacker->scope.last);
  if (!staged) return;
  uint32_t *vehicle = &state->controls.vehicle[*controls];
  if (!*vehicle) {
    *vehicle = kl_table_add(&state->vehicles.table);
    state->vehicles.chassis[*vehicle].body = body;
    state->vehicles.running[*vehicle] =
        (Running){.engine_speed = unpacker->staged.vehicles.chassis[staged].engine.idle_speed, .gear = 1};
  }
  RowPair pair = pair_rows(unpacker, VEHICLES, *vehicle, staged);
  bool changed = take_description(pair);
  kl_copy_row(pair, MOVING, unpacker->scope.last);
  int32_t *gear = &state->vehicles.running[*vehicle].gear;
  int32_t top = (int32_t)state->vehicles.chassis[*vehicle].gearbox.gear_count;
  if (*gear > top) *gear = top;
  if (merge_wheels(unpacker, *vehicle, staged) || changed) kl_wake(state, &world->plan, body);
}

static void merge_rider(Unpacker *unpacker, uint32_t name, uint32_t body) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state;
  uint32_t staged = character_of(&unpacker->staged, name), rider = state->bodies.links[body].rider;
  if (!unpacker->staged.bodies.links[name].rider) {
    if (rider) state->riders.ride[rider].attached = false;
    kl_retire_rider(state, body);
    return;
  }
  uint32_t *character = &state->riders.ride[kl_add_rider(state, body)].character;
  if (!staged) return;
  if (!*character) *character = kl_table_add(&state->characters.table);
  RowPair pair = pair_rows(unpacker, CHARACTERS, *character, staged);
  if (take_description(pair)) kl_wake(state, &world->plan, body);
  kl_copy_row(pair, MOVING, unpacker->scope.last);
  if (unpacker->scope.last < MOVING)
    state->characters.intent[*character].crouch = state->characters.footing[*character].crouched;
  Physique *physique = &state->characters.physique[*character];
  physique->body = body;
  physique->capsule = named_shape(unpacker, unpacker->staged.characters.physique[staged].capsule);
}

// Has a row of a table be there or not. Returns whether that was a change.
static bool keep_if(Table *table, uint32_t *row, bool wanted) {
  if (wanted == (*row != 0)) return false;
  if (*row) kl_table_remove(table, *row);
  *row = wanted ? kl_table_add(table) : 0;
  return true;
}

static uint32_t influencer_row(const State *state, uint32_t body) {
  return state->senses.influencer[sense_row(&state->senses, body)];
}

static void merge_influencer(Unpacker *unpacker, uint32_t name, uint32_t body) {
  KeelWorld *world = unpacker->scope.world;
  State *state = &world->state;
  uint32_t staged = influencer_row(&unpacker->staged, name), had = influencer_row(state, body);
  if (!staged) {
    if (!had) return;
    kl_remove_influencer(world, body);
    outdate_senses(state, body, false);
    kl_wake(state, &world->plan, body);
    return;
  }
  const Influencer *given = &unpacker->staged.influencers.influencer[staged];
  Influencer *own = kl_own_influencer(state, body);
  bool changed = take_description(pair_rows(unpacker, INFLUENCERS, influencer_row(state, body), staged)) || !had;
  changed |= kl_merge_volumes(unpacker, &own->first_volume, given->first_volume);
  changed |= keep_if(&state->samples.table, &own->samples, given->samples);
  changed |= keep_if(&state->boats.table, &own->boat, given->boat);
  if (own->boat) changed |= take_description(pair_rows(unpacker, BOATS, own->boat, given->boat));
  if (changed) kl_influencer_changed(world, body);
}

void kl_merge_features(Unpacker *unpacker, uint32_t name) {
  uint32_t body = unpacker->named.items[name].row;
  if (unpacker->scope.senses) kl_catch_up_senses(unpacker->scope.state);
  merge_controls(unpacker, name, body);
  merge_rider(unpacker, name, body);
  merge_influencer(unpacker, name, body);
}

static uint64_t shape_handle(const Unpacker *unpacker, uint64_t name) {
  return table_handle(&unpacker->scope.state->shapes.table, named_shape(unpacker, name));
}

// Another body as this one meets it, or 0.
static uint32_t ground_for(const Unpacker *unpacker, uint32_t body, uint64_t name) {
  const State *state = unpacker->scope.state;
  uint32_t ground = named_body(unpacker, name / 2);
  return ground == body ? 0 : body_as_met(state, ground, state->bodies.links[body].space);
}

static bool is_held(const State *state, uint32_t body) {
  return state->riders.ride[state->bodies.links[body].rider].attached ||
         state->characters.seat[character_of(state, body)].joint;
}

// Lets go of a parent that is not to stay, so that no old link can seem to close a ring with the new ones.
static void loosen_ride(Unpacker *unpacker, uint32_t name, uint32_t body) {
  State *state = unpacker->scope.state;
  const State *staged = &unpacker->staged;
  uint32_t rider = state->bodies.links[body].rider, character = character_of(state, body);
  const Ride *given = &staged->riders.ride[staged->bodies.links[name].rider];
  bool was_held = is_held(state, body);
  state->riders.ride[rider].attached = given->attached;
  if (character) {
    uint64_t seat = staged->characters.seat[given->character].joint;
    uint32_t joint = seat < unpacker->joint_rows.count ? unpacker->joint_rows.items[seat] : 0;
    state->characters.seat[character].joint = joint ? table_handle(&state->joints.table, joint) : seat ? LOST_SEAT : 0;
  }
  bool stays = was_held ? is_held(state, body) && parent_of(state, body) == named_body(unpacker, given->parent / 2)
                        : !is_held(state, body);
  if (stays) return;
  kl_set_parent(state, rider, 0);
  kl_refilter_contacts(unpacker->scope.world, body, 0); // those with fellow passengers
}

static void link_ride(Unpacker *unpacker, uint32_t name, uint32_t body) {
  State *state = unpacker->scope.state;
  const State *staged = &unpacker->staged;
  uint32_t rider = state->bodies.links[body].rider, given = staged->bodies.links[name].rider;
  uint32_t parent = named_body(unpacker, staged->riders.ride[given].parent / 2), character = character_of(state, body);
  bool moving = unpacker->scope.last >= MOVING, held = is_held(state, body);
  if (parent == body ||
      (held && parent != parent_of(state, body) && kl_check_holder(NULL, state, "", parent, body) != KEEL_OK))
    parent = 0;
  if (moving || (held && parent != parent_of(state, body))) kl_set_parent(state, rider, parent);
  kl_copy_row(pair_rows(unpacker, RIDERS, rider, given), HANDED, unpacker->scope.last);
  if (!character || !moving) return;
  const Footing *named = &staged->characters.footing[character_of(staged, name)];
  Footing *footing = &state->characters.footing[character];
  footing->ground = table_handle(&state->bodies.table, ground_for(unpacker, body, named->ground));
  footing->shape = shape_handle(unpacker, named->shape);
  if (named->ground && !footing->ground)
    *footing = (Footing){.crouched = footing->crouched, .seasoned = footing->seasoned};
}

static void link_footprints(Unpacker *unpacker, uint32_t name, uint32_t body) {
  State *state = unpacker->scope.state;
  const Wheels *staged = &unpacker->staged.wheels;
  uint32_t wheel = state->vehicles.chassis[vehicle_of(state, body)].first_wheel;
  bool at_work = body_is_dynamic(&state->bodies, body) && body_is(&state->bodies, body, BODY_ACTIVE);
  kl_wake(state, &unpacker->scope.world->plan, body);
  EACH_WHEEL (given, &unpacker->staged, vehicle_of(&unpacker->staged, name)) {
    for (uint32_t i = 0; i < FOOTPRINTS; i++) {
      uint32_t ground = ground_for(unpacker, body, staged->print_links[given].at[i].ground);
      if (!at_work || !body_is(&state->bodies, ground, BODY_ACTIVE)) ground = 0;
      Footprint *footprint = &state->wheels.footprints[wheel].at[i];
      footprint->body = ground, footprint->shape = shape_handle(unpacker, staged->footprints[given].at[i].shape);
      if (end_is_dynamic(&state->bodies, ground)) kl_wake(state, &unpacker->scope.world->plan, ground);
      kl_link_print(unpacker->scope.world, wheel * FOOTPRINTS + i, ground);
    }
    wheel = state->wheels.fitting[wheel].next;
  }
}

static KeelFluid named_fluid(const Unpacker *unpacker, KeelFluid name) {
  uint32_t number = kl_number_of(&unpacker->scope.buffers->keys, name.value);
  return (KeelFluid){number ? table_handle(&unpacker->scope.state->fluids.table, unpacker->links.items[number]) : 0};
}

static void link_senses(Unpacker *unpacker, uint32_t name, uint32_t body) {
  State *state = unpacker->scope.state;
  const State *staged = &unpacker->staged;
  if (influencer_row(state, body)) {
    const Influencer *given = &staged->influencers.influencer[influencer_row(staged, name)];
    Influencer *own = kl_own_influencer(state, body);
    own->centered_shape = shape_handle(unpacker, given->centered_shape);
    own->centered_body = table_handle(&state->bodies.table, named_body(unpacker, given->centered_body / 2));
  }
  if (unpacker->scope.last < HANDED) return;
  kl_copy_row(pair_rows(unpacker, SENSES, body, name), HANDED, HANDED);
  Dips *dips = &state->senses.dips[body];
  state->senses.immersion[body].fluid = named_fluid(unpacker, staged->senses.immersion[name].fluid);
  dips->fluid = named_fluid(unpacker, staged->senses.dips[name].fluid);
  // This world's clock may be behind.
  if (dips->entered > state->globals.steps) dips->entered = state->globals.steps;
  if (dips->exited > state->globals.steps) dips->exited = state->globals.steps;
}

void kl_link_features(Unpacker *unpacker) {
  const Scope *scope = &unpacker->scope;
  const State *state = scope->state;
  for (uint32_t name = 1; name <= scope->count; name++)
    if (state->bodies.links[packed_row(scope, name)].rider) loosen_ride(unpacker, name, packed_row(scope, name));
  for (uint32_t name = 1; name <= scope->count; name++) {
    uint32_t body = packed_row(scope, name);
    if (state->bodies.links[body].rider) link_ride(unpacker, name, body);
    if (vehicle_of(state, body) && scope->last == HANDED) link_footprints(unpacker, name, body);
    if (scope->senses) link_senses(unpacker, name, body);
  }
}
