// Seeded fairgrounds with every feature, mostly asleep, in which a snapshot must miss no write.
//
// Most calls here are those that stamp what they write, since any other makes the next copy a full one.
#include "frames/dock.h"

// Where each kind ends among the bodies.
enum { CARRIERS = 5, CARS = 9, WALKERS = 17, BODIES = 60 };
enum { STEPS = 160, DEPTH = 4, GENTLE_KINDS = 26, ROUGH_KINDS = 16 };

#ifndef SEEDS
#define SEEDS 3
#endif

typedef struct Fair {
  KeelWorld *world;
  Dice dice;
  KeelBody bodies[BODIES];
  int last_kind, last_index;
} Fair;

static KeelFrame frame_of(const Fair *fair, int index) {
  KeelFrame frame = {0};
  if (index < CARRIERS) keel_body_get_carried_frame(fair->world, fair->bodies[index], &frame);
  return frame;
}

static void add_part(Fair *fair, KeelBody body) {
  KeelShapeDef shape = keel_shape_def();
  shape.sensor = !roll_integer(&fair->dice, 0, 9);
  shape.report_contacts = !roll_integer(&fair->dice, 0, 3);
  shape.position = narrow(roll_vector(&fair->dice, 0.3));
  KeelShapeKind last = def_of(fair->world, body).type == KEEL_DYNAMIC ? KEEL_HULL : KEEL_HEIGHT_FIELD;
  int kind = roll_integer(&fair->dice, -4, (int)last); // mostly boxes, which come to rest
  attach(fair->world, body, kind < 0 ? box(1, 0.6, 1) : roll_solid(&fair->dice, (KeelShapeKind)kind), &shape);
}

static void make_member(Fair *fair, int index) {
  Dice *dice = &fair->dice;
  KeelBodyDef def = keel_body_def();
  def.frame = frame_of(fair, roll_integer(dice, 0, index < CARRIERS ? 4 * CARRIERS : 2 * CARRIERS));
  def.position = add(multiply(roll_vector(dice, def.frame.value ? 2.5 : 14), vector(1, 0, 1)), vector(0, 0.7, 0));
  def.type = roll_integer(dice, 0, 4) ? KEEL_DYNAMIC : (KeelBodyType)roll_integer(dice, KEEL_KINEMATIC, KEEL_STATIC);
  KeelBody body = fair->bodies[index] = make_bare_body(fair->world, &def);
  for (int plank = 0; index < CARRIERS && plank < 8; plank++)
    attach_at(fair->world, body, box(6, 0.5, 0.75), vector(0, -0.25, 0.75 * (plank - 3.5)));
  if (index >= CARRIERS && (index < CARS || index >= WALKERS)) add_part(fair, body);
}

// Gives a member what its place among the bodies stands for.
static void equip(Fair *fair, int index) {
  KeelWorld *world = fair->world;
  KeelBody body = fair->bodies[index];
  if (index < CARRIERS) {
    KeelFrameDef frame = interior_of(vector(7, 6, 7), index % 2);
    keel_frame_create(world, body, &frame);
  } else if (index < CARS) {
    KeelWheelDef wheels[4];
    for (int i = 0; i < 4; i++) wheels[i] = keel_wheel_def(vec3(i % 2 ? 0.8 : -0.8, -0.3, i / 2 ? -1 : 1));
    wheels[0].steer = wheels[1].steer = wheels[2].drive = wheels[3].drive = true;
    KeelVehicleDef car = keel_vehicle_def(wheels, COUNT(wheels));
    keel_vehicle_create(world, body, &car);
  } else if (index < WALKERS) {
    keel_character_create(world, body, NULL, NULL);
  } else if (index % 3 == 0) {
    KeelInfluencer influencer = keel_influencer();
    influencer.buoyancy.method = index % 2 ? KEEL_BUOYANCY_SAMPLED : KEEL_BUOYANCY_EXACT;
    keel_body_set_influencer(world, body, &influencer);
    KeelBoatDef boat = keel_boat_def();
    if (index % 4 == 0 && keel_boat_def_motorize(world, body, &boat) == KEEL_OK) keel_body_set_boat(world, body, &boat);
  }
}

static void join(Fair *fair, KeelBody body, KeelBody other) {
  KeelJointDef def = keel_joint_def(KEEL_DISTANCE_JOINT, body, other);
  Vector anchor = position_of(fair->world, body), far_end = other.value ? position_of(fair->world, other) : anchor;
  if (other.value)
    assert_ok(keel_frame_convert_point(fair->world, def_of(fair->world, other).frame, def_of(fair->world, body).frame,
                                       &far_end));
  def.break_force = 1e5f;
  KeelJointDef near = keel_joint_def((KeelJointType)roll_integer(&fair->dice, 0, KEEL_FIXED_JOINT), body, other);
  if (distance(anchor, far_end) < 4 && keel_joint_def_place(fair->world, &near, anchor, vec3(0, 1, 0)) == KEEL_OK) {
    keel_joint_create(fair->world, &near);
    return;
  }
  if (keel_joint_def_span(fair->world, &def, anchor, add(far_end, vector(0, 0.2, 0))) == KEEL_OK)
    keel_joint_create(fair->world, &def);
}

static void add_field(Fair *fair, KeelBody body, int other) {
  KeelZoneDef zone = keel_zone_def();
  KeelProbe ball = keel_sphere_probe(ZERO, 4);
  KeelFluidDef pool = keel_fluid_def();
  pool.kind = KEEL_FLUID_BOX, pool.size = vec3(6, 1.5, 6), pool.frame = frame_of(fair, other % (2 * CARRIERS));
  zone.body = body, zone.strength = (float)(5 + other % 9);
  if (other % 3)
    keel_zone_create(fair->world, &zone, &ball, 1);
  else
    keel_fluid_create(fair->world, &pool);
}

static void put_all_to_sleep(const Fair *fair) {
  for (int i = 0; i < BODIES; i++) keel_body_sleep(fair->world, fair->bodies[i]);
}

// Many of these calls are refused, here and below.
static void meddle_roughly(Fair *fair, int kind, int index, int other) {
  KeelWorld *world = fair->world;
  KeelBody body = fair->bodies[index], partner = fair->bodies[other];
  KeelMovementParentDef parent = {(KeelInherit)(other % 3)};
  KeelIdentity identity;
  assert_ok(keel_body_get_identity(world, body, &identity));
  KeelBodyDef def = def_of(world, body);
  KeelCopyPlace place = {body, def.frame, add(def.position, vector(0.01, 0, 0)), def.rotation, .asleep = other % 2};
  switch (kind) {
  case 0: keel_body_set_frame_inertia(world, body, &(KeelFrameInertia){1, 50, 3, 0}); break;
  case 1: keel_body_set_movement_parent(world, partner, &parent), keel_body_ride(world, body, partner); break;
  case 2: join(fair, body, other % 4 ? partner : NO_BODY); break;
  case 3: add_field(fair, body, other); break;
  case 4: keel_body_set_role(world, body, (KeelRole)(other % 3), identity.epoch + 1); break;
  case 5: keel_body_center_on_body(world, body, partner, true); break;
  case 6: keel_body_ignore(world, body, partner, true); break;
  case 7: keel_body_set_frame(world, body, frame_of(fair, other % (CARRIERS + 1))); break;
  case 8: keel_body_set_type(world, body, (KeelBodyType)(other % 5 % 3)); break;
  case 9: keel_world_place_copies(world, &place, 1); break;
  case 10: put_all_to_sleep(fair); break;
  default: equip(fair, index % WALKERS), equip(fair, index);
  }
}

static void meddle_with_joint(Fair *fair, int kind, int other) {
  KeelJoint joints[BODIES];
  size_t count = keel_world_get_joints(fair->world, joints, COUNT(joints));
  if (!count) return;
  KeelJoint joint = joints[(size_t)other % count];
  switch (kind) {
  case 0: keel_joint_destroy(fair->world, joint); break;
  case 1: keel_joint_set_collide(fair->world, joint, other % 2); break;
  case 2: keel_joint_set_motor(fair->world, joint, KEEL_DISTANCE, keel_speed_motor(0, (float)other)); break;
  case 3: keel_joint_set_limit(fair->world, joint, KEEL_DISTANCE, keel_limit(0, 40)); break;
  default: keel_joint_set_breaking(fair->world, joint, 100.0f * (float)other, 1e4f);
  }
}

static void meddle_gently(Fair *fair, int kind, int index, int other) {
  KeelWorld *world = fair->world;
  KeelBody body = fair->bodies[index], walker = fair->bodies[CARS + index % 8],
           car = fair->bodies[CARRIERS + index % 4];
  Vector any = roll_vector(&fair->dice, 2), level = multiply(any, vector(1, 0, 1));
  KeelBodyState state = state_of(world, body);
  KeelSeat seat = {fair->bodies[other], {0, 0.5f, 0}, IDENTITY};
  KeelCharacterDef physique = keel_character_def();
  physique.height += 0.01f * (float)other;
  switch (kind) {
  case 0: keel_body_set_active(world, body, other % 4); break;
  case 1: keel_body_teleport(world, body, add(state.position, level), state.rotation); break;
  case 2: keel_body_set_velocity(world, body, any); break;
  case 3: keel_body_set_angular_velocity(world, body, narrow(scale(any, 0.3))); break;
  case 4: keel_body_add_force(world, body, narrow(any), KEEL_VELOCITY_CHANGE); break;
  case 5: keel_body_move_to(world, body, add(state.position, scale(level, 0.02)), state.rotation); break;
  case 6: keel_body_set_drag(world, body, (float)(other % 3), 1); break;
  case 7: keel_body_set_gravity_factor(world, body, (float)(other % 3)); break;
  case 8: keel_body_wake(world, body); break;
  case 9: add_part(fair, body); break;
  case 10: keel_body_set_controls(world, car, (KeelControls){(float)(other % 2), (float)!(other % 3), 0.5f, 0}); break;
  case 11: keel_vehicle_set_pressure(world, car, (size_t)other % 4, 1e5f + 1e3f * (float)other); break;
  case 12: keel_vehicle_set_gear(world, car, other % 2); break;
  case 13: keel_character_walk(world, walker, narrow(level)); break;
  case 14: keel_character_jump(world, walker, 3); break;
  case 15: keel_character_crouch(world, walker, other % 2); break;
  case 16: keel_character_face(world, walker, narrow(level)); break;
  case 17: meddle_with_joint(fair, index % 5, other); break;
  case 18:
    if (other % 8 == 0) keel_world_set_gravity(world, vec3(0, -GRAVITY + 0.1 * any.y, 0));
    break;
  case 19: keel_character_leave_seat(world, walker, NULL); break;
  case 20: keel_vehicle_destroy(world, other % 4 ? NO_BODY : car); break;
  case 21: keel_character_sit(world, walker, &seat); break;
  case 22: keel_character_set_def(world, walker, &physique); break;
  case 23: keel_character_destroy(world, other % 4 ? NO_BODY : walker); break;
  default: assert_ok(keel_body_destroy(world, body)), make_member(fair, index);
  }
}

static void meddle(Fair *fair, bool roughly) {
  int kind = roll_integer(&fair->dice, 0, (roughly ? ROUGH_KINDS : GENTLE_KINDS) - 1);
  int index = roll_integer(&fair->dice, 0, roll_integer(&fair->dice, 0, 2) ? BODIES - 1 : CARRIERS - 1);
  int other = roll_integer(&fair->dice, 0, BODIES - 1);
  fair->last_kind = roughly ? -1 - kind : kind, fair->last_index = index;
  (roughly ? meddle_roughly : meddle_gently)(fair, kind, index, other);
}

static Fair open_fair(uint64_t seed) {
  Fair fair = {.world = make_world(), .dice = {seed}};
  make_ground(fair.world);
  place_as(fair.world, KEEL_STATIC, (Solid){seed % 2 ? KEEL_MESH : KEEL_HEIGHT_FIELD, {12, 0.4, 12}}, ZERO);
  for (int i = 0; i < BODIES; i++) make_member(&fair, i), equip(&fair, i);
  for (int i = 0; i < 50; i++) meddle(&fair, true), meddle(&fair, false);
  for (int i = 0; i < RATE; i++) keel_world_step(fair.world);
  put_all_to_sleep(&fair);
  return fair;
}

static void play(Fair *fair) { meddle(fair, !roll_integer(&fair->dice, 0, 7)); }

static void assert_same(const Fair *fair, KeelStatus status, const KeelDifference *difference) {
  assert_ok(status);
  if (difference->found) print_error("call %d on %d: %s\n", fair->last_kind, fair->last_index, difference->message);
  assert_holds(!difference->found);
}

static void assert_update_is_whole(const Fair *fair, KeelSnapshot *snapshot) {
  KeelDifference difference;
  assert_ok(keel_snapshot_update(fair->world, snapshot));
  assert_same(fair, keel_world_diff_snapshot(fair->world, snapshot, &difference), &difference);
}

TEST(a_snapshot_misses_nothing_that_a_call_or_a_step_writes) {
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    Fair fair = open_fair(seed);
    KeelSnapshot *snapshot = keel_snapshot_create(fair.world);
    for (int step = 0; step < STEPS; step++) {
      describe_case("seed %d, the calls before step %d", (int)seed, step);
      if (step % 8 == 0) put_all_to_sleep(&fair), assert_update_is_whole(&fair, snapshot);
      if (step % 16 == 0) keel_world_step(fair.world), assert_update_is_whole(&fair, snapshot);
      for (int i = 0; i < 2; i++) play(&fair), assert_update_is_whole(&fair, snapshot);
      describe_case("seed %d, step %d", (int)seed, step);
      keel_world_step(fair.world);
      assert_update_is_whole(&fair, snapshot);
    }
    keel_snapshot_destroy(snapshot);
    keel_world_destroy(fair.world);
  }
}

// A digest of what a game can ask that the hash does not cover.
static uint64_t survey(const Fair *fair, int step) {
  Dice dice = {(uint64_t)step};
  uint64_t digest = 0;
  for (int i = 0; i < BODIES; i++) {
    KeelQueryDef def = keel_query_def();
    def.frame = def_of(fair->world, fair->bodies[i]).frame;
    Vector above = add(position_of(fair->world, fair->bodies[i]), add(roll_vector(&dice, 0.5), vector(0, 2, 0)));
    KeelHit hit;
    KeelVec3 gravity;
    uint64_t id;
    assert_ok(keel_world_cast_ray(fair->world, (KeelRay){above, vec3(0, -4, 0)}, &def, &hit));
    assert_ok(keel_world_get_gravity_at(fair->world, def.frame, above, &gravity));
    assert_ok(keel_body_get_id(fair->world, fair->bodies[i], &id));
    assert_holds(keel_world_find_body(fair->world, id).value == fair->bodies[i].value);
    digest = scramble(digest + hit.shape.value) + (uint64_t)(int64_t)(1000 * gravity.y);
  }
  return digest;
}

static void advance(Fair *fair) { play(fair), keel_world_step(fair->world); }

static void guess_wrongly(Fair *fair, Dice *whim) {
  fair->dice.state += 1000;
  for (int left = roll_integer(whim, 0, 5); left--;) {
    meddle(fair, !roll_integer(whim, 0, 15));
    if (!roll_integer(whim, 0, 30)) keel_world_trim(fair->world);
    if (roll_integer(whim, 0, 1)) keel_world_step(fair->world);
    if (!roll_integer(whim, 0, 3)) survey(fair, left);
  }
}

TEST(wrong_guesses_that_are_rolled_back_leave_no_trace) {
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    Fair plain = open_fair(seed), busy = open_fair(seed), past[STEPS / 2];
    KeelRollback *rollback = keel_rollback_create(busy.world, DEPTH);
    uint64_t start = keel_world_step_count(busy.world);
    Dice whim = {~seed};
    for (int step = 0; step < (int)COUNT(past); step++) {
      describe_case("seed %d, step %d", (int)seed, step);
      past[step] = busy;
      guess_wrongly(&busy, &whim);
      int from = step - roll_integer(&whim, 0, step < DEPTH ? step : DEPTH);
      if (!roll_integer(&whim, 0, 3)) assert_ok(keel_rollback_rewind(rollback, keel_rollback_oldest(rollback)));
      assert_ok(keel_rollback_rewind(rollback, start + (uint64_t)from));
      for (busy = past[from]; from < step; from++) advance(&busy), assert_ok(keel_rollback_record(rollback));
      if (roll_integer(&whim, 0, 1)) assert_holds(survey(&busy, step) == survey(&plain, step));
      advance(&plain), advance(&busy);
      assert_ok(keel_rollback_record(rollback));
      KeelDifference difference;
      assert_same(&busy, keel_world_diff(plain.world, busy.world, &difference), &difference);
    }
    keel_rollback_destroy(rollback);
    keel_world_destroy(plain.world), keel_world_destroy(busy.world);
  }
}

// The loader holds a world to many rules, and builds every cache anew.
TEST(a_world_may_be_saved_between_any_two_calls_and_goes_on_alike) {
  KeelWorld *loaded = make_world();
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    Fair fair = open_fair(seed);
    for (int step = 0; step < STEPS / 4; step++) {
      describe_case("seed %d, step %d", (int)seed, step);
      for (int i = 0; i < 6; i++) meddle(&fair, i % 2 && step % 4 == 0);
      size_t size;
      const uint8_t *bytes = keel_world_save(fair.world, &size);
      if (keel_world_load(loaded, bytes, size) != KEEL_OK) fail_msg("%s", keel_world_error(loaded)->message);
      keel_world_step(fair.world), keel_world_step(loaded);
      KeelDifference difference;
      assert_same(&fair, keel_world_diff(fair.world, loaded, &difference), &difference);
    }
    keel_world_destroy(fair.world);
  }
  keel_world_destroy(loaded);
}
