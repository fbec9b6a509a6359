// Seeded harbours of nested frames of both kinds, in which anything may be done to anything.
#include "dock.h"

enum { BODIES = 120, CARRIERS = 16, STEPS = 150 };

#ifndef SEEDS
#define SEEDS 3
#endif

typedef struct Harbor {
  KeelWorld *world;
  Dice dice;
  KeelBody bodies[BODIES]; // the carriers first
} Harbor;

static KeelFrame frame_of(const Harbor *harbor, int body) {
  KeelFrame frame = {0};
  keel_body_get_carried_frame(harbor->world, harbor->bodies[body], &frame);
  return frame;
}

static KeelFrameDef roll_frame(Dice *dice) {
  double size = roll(dice, 3, 12);
  KeelFrameDef def = interior_of(vector(size, size, size), roll_integer(dice, 0, 1));
  def.inertia.scale = (float)roll_integer(dice, 0, 1);
  return def;
}

static void make_member(Harbor *harbor, int index) {
  Dice *dice = &harbor->dice;
  KeelBodyDef def = keel_body_def();
  def.frame = frame_of(harbor, roll_integer(dice, 0, 2 * CARRIERS));
  def.position =
      def.frame.value ? roll_vector(dice, 3) : add(multiply(roll_vector(dice, 1), vector(16, 4, 16)), vector(0, 6, 0));
  def.type = roll_integer(dice, 0, 5) ? KEEL_DYNAMIC : (KeelBodyType)roll_integer(dice, KEEL_KINEMATIC, KEEL_STATIC);
  if (def.type != KEEL_STATIC) def.angular_velocity = narrow(roll_vector(dice, 0.5));
  KeelBody body = harbor->bodies[index] = make_bare_body(harbor->world, &def);
  for (int shapes = index < CARRIERS ? roll_integer(dice, 0, 11) : 1; shapes--;) {
    KeelShapeDef shape = keel_shape_def();
    shape.sensor = !roll_integer(dice, 0, 15);
    shape.report_contacts = !roll_integer(dice, 0, 3);
    if (index < CARRIERS) {
      shape.position = narrow(add(multiply(roll_vector(dice, 3), vector(1, 0, 1)), vector(0, -2, 0)));
      shape.sides = (KeelSides)roll_integer(dice, KEEL_SEEN_INSIDE, KEEL_SEEN_BOTH);
    }
    attach(harbor->world, body,
           index < CARRIERS ? box(3, 0.5, 3) : roll_solid(dice, (KeelShapeKind)roll_integer(dice, KEEL_BOX, KEEL_HULL)),
           &shape);
  }
  KeelFrameDef frame = roll_frame(dice);
  if (index >= CARRIERS) return;
  assert_ok(keel_body_set_mass(harbor->world, body, 1e4f));
  assert_ok(keel_body_set_inertia(harbor->world, body, vec3(3e4, 5e4, 4e4), IDENTITY));
  keel_frame_create(harbor->world, body, &frame);
}

static Harbor open_harbor(uint64_t seed, uint32_t lanes, uint32_t threads) {
  KeelWorldDef def = test_world_def();
  def.lanes = lanes, def.threads = threads;
  Harbor harbor = {make_world_from(&def), {seed}, {{0}}};
  make_ground(harbor.world);
  for (int i = 0; i < BODIES; i++) make_member(&harbor, i);
  return harbor;
}

static void join(Harbor *harbor, KeelBody body, KeelBody other) {
  KeelWorld *world = harbor->world;
  KeelJointDef def = keel_joint_def(KEEL_DISTANCE_JOINT, body, other);
  Vector anchor = position_of(world, body), far_end = other.value ? position_of(world, other) : anchor;
  if (other.value)
    assert_ok(keel_frame_convert_point(world, def_of(world, other).frame, def_of(world, body).frame, &far_end));
  if (distance(anchor, far_end) < 2)
    def = keel_joint_def((KeelJointType)roll_integer(&harbor->dice, 0, KEEL_FIXED_JOINT), body, other);
  def.break_force = 1e6f;
  if (def.type == KEEL_DISTANCE_JOINT ? keel_joint_def_span(world, &def, anchor, far_end)
                                      : keel_joint_def_place(world, &def, anchor, vec3(0, 1, 0)))
    return;
  keel_joint_create(world, &def);
}

// Some of these are refused, as when a carrier is sent into its own frame.
static void meddle(Harbor *harbor, int kind) {
  KeelWorld *world = harbor->world;
  Dice *dice = &harbor->dice;
  int index = roll_integer(dice, 0, roll_integer(dice, 0, 1) ? CARRIERS - 1 : BODIES - 1),
      other = roll_integer(dice, 0, BODIES - 1);
  KeelBody body = harbor->bodies[index];
  KeelFrameDef frame = roll_frame(dice);
  Vector any = roll_vector(dice, 3);
  switch (kind) {
  case 0: keel_body_set_frame(world, body, frame_of(harbor, other % (CARRIERS + 4))); break;
  case 1: keel_frame_destroy(world, frame_of(harbor, index)); break;
  case 2: keel_frame_create(world, harbor->bodies[index % CARRIERS], &frame); break;
  case 3: keel_frame_set_def(world, frame_of(harbor, index), &frame); break;
  case 4: keel_body_set_type(world, body, (KeelBodyType)(other % 5 % 3)); break;
  case 5: keel_body_set_active(world, body, other % 4); break;
  case 6: keel_body_teleport(world, body, add(position_of(world, body), any), roll_rotation(dice)); break;
  case 7: keel_body_set_velocity(world, body, scale(any, 3)); break;
  case 8: keel_body_set_angular_velocity(world, body, narrow(scale(any, 0.3))); break;
  case 9: keel_body_sleep(world, body); break;
  case 10: keel_body_set_center_of_mass(world, body, narrow(scale(any, 0.1))); break;
  case 11: keel_body_set_cross(world, body, other % 2); break;
  case 12: join(harbor, body, other % 8 ? harbor->bodies[other % 2 ? other : other % CARRIERS] : NO_BODY); break;
  case 13: keel_body_add_force(world, body, narrow(any), KEEL_VELOCITY_CHANGE); break;
  case 14:
    keel_frame_set_interior(world, frame_of(harbor, index),
                            (KeelProbe[]){keel_sphere_probe(any, 4), keel_cylinder_probe(ZERO, 2, 9)},
                            (size_t)other % 3);
    break;
  default: assert_ok(keel_body_destroy(world, body)), make_member(harbor, index);
  }
}

static size_t advance(Harbor *harbor) {
  meddle(harbor, roll_integer(&harbor->dice, 0, 15));
  run(harbor->world, 1);
  return crossings_of(harbor->world);
}

static KeelHit look(const Harbor *harbor, int step) {
  Dice dice = {(uint64_t)step};
  KeelQueryDef def = keel_query_def();
  def.frame = frame_of(harbor, step % (CARRIERS + 4));
  KeelHit hit;
  assert_ok(
      keel_world_cast_ray(harbor->world, (KeelRay){roll_vector(&dice, 5), narrow(roll_vector(&dice, 40))}, &def, &hit));
  return hit;
}

TEST(no_width_thread_query_trim_or_restore_changes_a_bit) {
  static const uint32_t widths[] = {4, 8, 16};
  size_t crossings = 0;
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    uint32_t lanes = keel_lanes_supported(widths[seed % 3]) ? widths[seed % 3] : 4;
    Harbor plain = open_harbor(seed, 1, 1), busy = open_harbor(seed, lanes, 3);
    for (int step = 0; step < STEPS; step++) {
      describe_case("seed %d, step %d", (int)seed, step);
      if (step % 11 == 3) {
        KeelSnapshot *snapshot = keel_snapshot_create(busy.world);
        Harbor before = busy;
        for (int i = 0; i < 3; i++) advance(&busy);
        assert_ok(keel_world_restore((busy = before).world, snapshot));
        keel_snapshot_destroy(snapshot);
      }
      if (step % 17 == 5) keel_world_trim(busy.world);
      KeelHit hit = look(&busy, step);
      if (step % 10 == 9) assert_holds(hit.shape.value == look(&plain, step).shape.value);
      crossings += advance(&plain);
      advance(&busy);
      assert_holds(keel_world_hash(plain.world) == keel_world_hash(busy.world));
    }
    keel_world_destroy(plain.world), keel_world_destroy(busy.world);
  }
  assert_at_least((double)crossings, 50 * SEEDS);
}

// These calls stamp what they write, so that a restore mends the trees and does not build them anew.
static void advance_gently(Harbor *harbor) {
  static const int kinds[] = {5, 6, 7, 8, 13, 15, 15};
  meddle(harbor, kinds[roll_integer(&harbor->dice, 0, COUNT(kinds) - 1)]);
  run(harbor->world, 1);
}

TEST(a_world_that_is_rolled_back_at_every_step_moves_and_answers_as_one_that_is_not) {
  enum { DEPTH = 4 };
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    Harbor plain = open_harbor(seed, 4, 1), busy = open_harbor(seed, 4, 1), past[STEPS / 2];
    KeelRollback *rollback = keel_rollback_create(busy.world, DEPTH);
    for (int step = 0; step < (int)COUNT(past); step++) {
      describe_case("seed %d, step %d", (int)seed, step);
      past[step] = busy;
      // A wrong guess, which the rollback is to leave no trace of.
      busy.dice.state += 1000;
      for (int i = 0; i < step % 3; i++) advance_gently(&busy), look(&busy, i);
      int from = step < DEPTH ? 0 : step - step % (DEPTH + 1);
      assert_ok(keel_rollback_rewind(rollback, (uint64_t)from));
      for (busy = past[from]; from < step; from++) advance_gently(&busy), assert_ok(keel_rollback_record(rollback));
      for (int ray = 0; step % 2 == 0 && ray < 40; ray++)
        assert_holds(look(&busy, 40 * step + ray).shape.value == look(&plain, 40 * step + ray).shape.value);
      advance_gently(&plain), advance_gently(&busy);
      assert_ok(keel_rollback_record(rollback));
      assert_holds(keel_world_hash(plain.world) == keel_world_hash(busy.world));
    }
    keel_rollback_destroy(rollback);
    keel_world_destroy(plain.world), keel_world_destroy(busy.world);
  }
}

// Frames that stand still and are only coordinates must not let anything sink into anything else.
TEST(a_heap_among_many_frames_has_every_contact) {
  KeelWorld *world = make_world();
  Dice dice = {7};
  make_ground(world);
  attach_room(world, make_bare_body(world, &(KeelBodyDef){KEEL_STATIC, .rotation.w = 1, .active = true}),
              vector(5, 40, 5));
  for (int i = 0; i < 40; i++) {
    KeelBodyDef def = steered_def(add(roll_vector(&dice, 2.5), vector(0, 2, 0)), ZERO, ZERO);
    def.rotation = roll_rotation(&dice);
    double size = roll(&dice, 1, 3);
    make_carrier(world, def, interior_of(vector(size, size, size), true));
  }
  KeelBody balls[150];
  for (int i = 0; i < (int)COUNT(balls); i++) {
    int column = i % 16, row = column / 4, level = i / 16;
    balls[i] = place(world, ball(0.45),
                     add(vector(column % 4 * 1.1 - 1.65, 1 + 1.2 * level, row * 1.1 - 1.65), roll_vector(&dice, 0.09)));
  }
  run(world, 5 * RATE);
  size_t inside = 0;
  for (size_t i = 0; i < COUNT(balls); i++) {
    inside += !is_in(world, balls[i], ROOT_SPACE);
    assert_at_least(world_position_of(world, balls[i]).y, 0.44);
    for (size_t j = 0; j < i; j++)
      assert_at_least(distance(world_position_of(world, balls[i]), world_position_of(world, balls[j])), 0.89);
  }
  assert_at_least((double)inside, 50);
  keel_world_destroy(world);
}
