// Joints against mechanics: swinging, holding, limits, springs and motors.
#include "support/joints.h"
#include "support/build.h"
#include "support/measure.h"

static const double TURN = 6.283185307179586;

// The mean time between upward crossings of `level` by the x of a body.
static double period_of(KeelWorld *world, KeelBody body, double level, int steps) {
  double first = 0, last = 0, before = position_of(world, body).x - level;
  int crossings = 0;
  for (int step = 1; step <= steps; step++) {
    run(world, 1);
    double now = position_of(world, body).x - level;
    if (before < 0 && now >= 0) {
      last = (step - now / (now - before)) * DT;
      if (!crossings++) first = last;
    }
    before = now;
  }
  return (last - first) / (crossings - 1);
}

static double energy_of(const KeelWorld *world, KeelBody body) {
  return kinetic_energy_of(world, body) + mass_of(world, body).mass * GRAVITY * center_of(world, body).y;
}

static KeelBody hang_bob(KeelWorld *world, KeelJointType type, double radius, double length, double angle) {
  KeelBodyDef body = free_body_def((Vector){length * sin(angle), -length * cos(angle), 0});
  KeelBody bob = make_body(world, &body, ball(radius));
  KeelJointDef def = joint_at(world, type, bob, NO_BODY, (Vector){0}, AXIS_Z);
  if (type == KEEL_DISTANCE_JOINT) assert_ok(keel_joint_def_span(world, &def, body.position, (Vector){0}));
  make_joint(world, &def);
  return bob;
}

static const KeelJointType hangers[] = {KEEL_BALL_JOINT, KEEL_HINGE_JOINT, KEEL_DISTANCE_JOINT};

TEST(a_pendulum_keeps_its_period) {
  const double length = 2, angle = 0.2, radii[] = {0.02, 0.3};
  for (size_t i = 0; i < 2 * COUNT(hangers); i++) {
    describe_case("type %d, radius %g", hangers[i / 2], radii[i % 2]);
    KeelWorld *world = make_sleepless_world();
    KeelBody bob = hang_bob(world, hangers[i / 2], radii[i % 2], length, angle);
    double own = hangers[i / 2] == KEEL_DISTANCE_JOINT ? 0 : 0.4 * radii[i % 2] * radii[i % 2];
    double expected = TURN * sqrt((length * length + own) / (GRAVITY * length)) * (1 + angle * angle / 16);
    assert_close(period_of(world, bob, 0, 15 * RATE), expected, 0.002);
    keel_world_destroy(world);
  }
}

TEST(a_wide_swing_keeps_its_energy) {
  for (size_t i = 0; i < COUNT(hangers); i++) {
    describe_case("type %d", hangers[i]);
    KeelWorld *world = make_sleepless_world();
    KeelBody bob = hang_bob(world, hangers[i], 0.2, 2, TURN / 4);
    double drop = mass_of(world, bob).mass * GRAVITY * 2;
    for (int step = 0; step < 10 * RATE; step++) {
      run(world, 1);
      assert_between(energy_of(world, bob) / drop, -0.1, 0.01);
    }
    keel_world_destroy(world);
  }
}

#define LINKS 20

// The last body is the load.
static void make_chain(KeelWorld *world, KeelJointType type, double link, Vector along, KeelBody bodies[LINKS + 1],
                       KeelJoint joints[LINKS + 1]) {
  for (int i = 0; i <= LINKS; i++) {
    double middle = (i + 0.5) * link, top = i * link;
    KeelBodyDef body = free_body_def((Vector){along.x * middle, along.y * middle, 0});
    if (along.x != 0) body.rotation = turn(AXIS_Z, TURN / 4);
    bodies[i] = make_body(world, &body, i < LINKS ? capsule(link / 8, link) : ball(link / 2));
    assert_ok(keel_body_set_mass(world, bodies[i], i < LINKS ? 1 : 100));
    KeelJointDef def = joint_at(world, type, bodies[i], i ? bodies[i - 1] : NO_BODY,
                                (Vector){along.x * top, along.y * top, 0}, AXIS_Z);
    joints[i] = make_joint(world, &def);
  }
}

static double sum_of_gaps(const KeelWorld *world, const KeelJoint *joints, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += joint_state_of(world, joints[i]).measures[KEEL_DISTANCE];
  return sum;
}

TEST(a_chain_holds_a_hundred_times_the_mass_of_a_link) {
  const double lengths[] = {0.1, 0.25, 1};
  for (size_t i = 0; i < 2 * COUNT(lengths); i++) {
    describe_case("type %d, links of %g m", hangers[i % 2], lengths[i / 2]);
    KeelWorld *world = make_world();
    KeelBody bodies[LINKS + 1];
    KeelJoint joints[LINKS + 1];
    make_chain(world, hangers[i % 2], lengths[i / 2], (Vector){0, -1, 0}, bodies, joints);
    run(world, 10 * RATE);
    assert_at_most(sum_of_gaps(world, joints, LINKS + 1), 0.01 * LINKS * lengths[i / 2]);
    assert_holds(all_asleep(world, bodies, LINKS + 1));
    assert_ok(keel_world_allow_sleep(world, false));
    run(world, 5 * RATE);
    assert_close(joint_state_of(world, joints[0]).force.y, (LINKS + 100) * GRAVITY, 0.01);
    keel_world_destroy(world);
  }
}

TEST(a_loaded_chain_swings_without_gaining_energy) {
  for (int i = 0; i < 2; i++) {
    describe_case("type %d", hangers[i]);
    KeelWorld *world = make_sleepless_world();
    KeelBody bodies[LINKS + 1];
    KeelJoint joints[LINKS + 1];
    make_chain(world, hangers[i], 0.5, AXIS_X, bodies, joints);
    for (int step = 0; step < 10 * RATE; step++) {
      run(world, 1);
      double energy = 0;
      for (int link = 0; link <= LINKS; link++) energy += energy_of(world, bodies[link]);
      assert_at_most(energy / (100 * GRAVITY * 10), 0.01);
      // After the first swing the chain goes slack, and snaps taut with far more than the weight of its load.
      if (step < 4 * RATE) assert_at_most(sum_of_gaps(world, joints, LINKS + 1), 0.01 * LINKS * 0.5);
    }
    keel_world_destroy(world);
  }
}

TEST(motors_reach_their_speed_and_stop_at_their_limits) {
  for (int i = 0; i < 4; i++) {
    describe_case("case %d", i);
    KeelMeasure measure = i % 2 ? KEEL_TRAVEL_X : KEEL_ANGLE_X;
    KeelWorld *world = make_world();
    KeelBody door = place(world, box(1, 2, 0.1), (Vector){0.5, 0, 0});
    KeelJointDef def =
        joint_at(world, i % 2 ? KEEL_SLIDER_JOINT : KEEL_HINGE_JOINT, door, NO_BODY, (Vector){0}, AXIS_Y);
    def.limits[measure] = keel_limit(-1, 8);
    def.motors[measure] = keel_speed_motor(2, i / 2 ? INFINITY : 5000);
    KeelJoint joint = make_joint(world, &def);
    run(world, RATE);
    assert_close(joint_state_of(world, joint).rates[measure], 2, 0.005);
    assert_close(i % 2 ? velocity_of(world, door).y : spin_of(world, door).y, 2, 0.005);
    run(world, 4 * RATE);
    assert_near(joint_state_of(world, joint).measures[measure], 8, 0.003);
    assert_ok(keel_joint_set_motor(world, joint, measure, keel_speed_motor(-3, 5000)));
    run(world, 4 * RATE);
    assert_near(joint_state_of(world, joint).measures[measure], -1, 0.003);
    assert_ok(keel_joint_set_motor(world, joint, measure, keel_servo_motor(0.5f, 1, 5000)));
    run(world, RATE);
    // The slider lifts 200 kg, and loses ground while it gathers speed.
    assert_near(joint_state_of(world, joint).measures[measure], i % 2 ? -0.5 / (5000.0 / 200 - GRAVITY) : 0, 0.015);
    run(world, 2 * RATE);
    assert_near(joint_state_of(world, joint).measures[measure], 0.5, 0.003);
    assert_holds(is_asleep(world, door));
    keel_world_destroy(world);
  }
}

TEST(a_weak_motor_meets_the_inertia_about_the_hinge) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef body = free_body_def((Vector){2, 0, 0});
  KeelBody bob = make_body(world, &body, ball(0.1));
  KeelJointDef def = joint_at(world, KEEL_HINGE_JOINT, bob, NO_BODY, (Vector){0}, AXIS_Y);
  def.motors[KEEL_ANGLE_X] = keel_speed_motor(100, 10);
  KeelJoint joint = make_joint(world, &def);
  run(world, RATE);
  assert_close(spin_of(world, bob).y, 10 / (mass_of(world, bob).mass * 4.004), 0.01);
  assert_close(joint_state_of(world, joint).torque.y, 10, 0.01);
  keel_world_destroy(world);
}

TEST(a_fast_wheel_counts_its_turns_on_a_tumbling_axle) {
  KeelWorld *world = make_weightless_world();
  KeelBodyDef body = free_body_def((Vector){0});
  body.angular_velocity = (KeelVec3){0, 0.5f, 0};
  KeelBody axle = make_body(world, &body, cube(2)), wheel = place(world, box(0.2, 0.6, 0.6), (Vector){1.2, 0, 0});
  KeelJointDef def = joint_at(world, KEEL_HINGE_JOINT, wheel, axle, (Vector){1.2, 0, 0}, AXIS_X);
  def.motors[KEEL_ANGLE_X] = keel_speed_motor(80, INFINITY);
  KeelJoint joint = make_joint(world, &def);
  for (int step = 1; step <= 5 * RATE; step++) {
    run(world, 1);
    KeelJointState state = joint_state_of(world, joint);
    assert_close(state.measures[KEEL_ANGLE_X], 80 * step * DT, 0.01);
    assert_at_most(state.measures[KEEL_SWING], 0.02);
  }
  keel_world_destroy(world);
}

TEST(springs_have_the_period_of_their_stiffness) {
  for (int i = 0; i < 3; i++) {
    describe_case("case %d", i);
    KeelWorld *world = make_weightless_world();
    KeelBody bob = place(world, cube(0.2), (Vector){2.5, 0, 0}); // 8 kg
    KeelJointDef def =
        joint_at(world, i ? KEEL_SLIDER_JOINT : KEEL_DISTANCE_JOINT, bob, NO_BODY, (Vector){2.5, 0, 0}, AXIS_X);
    if (i) {
      def.motors[KEEL_TRAVEL_X] = keel_spring_motor(-0.5f, i == 1 ? 800 : 100, 0);
      def.motors[KEEL_TRAVEL_X].acceleration = i == 2;
    } else {
      def.mount_b.position.x = 0;
      def.limits[KEEL_DISTANCE] = (KeelLimit){2, 2, .stiffness = 800};
    }
    make_joint(world, &def);
    assert_close(period_of(world, bob, 2, 5 * RATE), TURN / 10, 0.005);
    assert_close(hypot(position_of(world, bob).x - 2, velocity_of(world, bob).x / 10), 0.5, 0.03);
    keel_world_destroy(world);
  }
}

TEST(a_rope_only_pulls) {
  KeelWorld *world = make_world();
  KeelBody bob = place(world, cube(0.2), (Vector){0, -1, 0});
  KeelJointDef def = keel_joint_def(KEEL_DISTANCE_JOINT, bob, NO_BODY);
  def.limits[KEEL_DISTANCE] = keel_limit(0, 3);
  KeelJoint joint = make_joint(world, &def);
  run(world, RATE / 2);
  assert_close(velocity_of(world, bob).y, -GRAVITY / 2, 1e-4);
  run(world, 2 * RATE);
  assert_near(position_of(world, bob).y, -3, 0.001);
  assert_close(joint_state_of(world, joint).force.y, 8 * GRAVITY, 0.01);
  keel_world_destroy(world);
}

TEST(a_ball_joint_stops_at_its_cone_and_twist) {
  KeelWorld *world = make_sleepless_world();
  KeelBody arm = place(world, box(1, 0.2, 0.2), (Vector){0.5, 0, 0});
  KeelJointDef def = joint_at(world, KEEL_BALL_JOINT, arm, NO_BODY, (Vector){0}, AXIS_X);
  def.limits[KEEL_SWING] = keel_limit(0, 0.5f);
  def.limits[KEEL_ANGLE_X] = keel_limit(-0.2f, 0.3f);
  KeelJoint joint = make_joint(world, &def);
  for (int step = 0; step < 2 * RATE; step++) {
    assert_ok(keel_body_add_relative_torque(world, arm, (KeelVec3){2, 0, 0}, KEEL_FORCE));
    run(world, 1);
  }
  assert_near(position_of(world, arm).x, 0.5 * cos(0.5), 0.002);
  assert_near(joint_state_of(world, joint).measures[KEEL_SWING], 0.5, 0.003);
  assert_near(joint_state_of(world, joint).measures[KEEL_ANGLE_X], 0.3, 0.003);
  keel_world_destroy(world);
}

TEST(a_fixed_joint_bears_a_beam_until_it_breaks) {
  KeelWorld *world = make_world();
  KeelBody beam = place(world, box(2, 0.1, 0.1), (Vector){1, 0, 0}); // 20 kg
  KeelJointDef def = joint_at(world, KEEL_FIXED_JOINT, beam, NO_BODY, (Vector){0}, AXIS_Y);
  def.break_torque = 300, def.user_data = 7;
  KeelJoint joint = make_joint(world, &def);
  run(world, RATE);
  assert_holds(is_asleep(world, beam));
  assert_vector_close(widen(joint_state_of(world, joint).force), ((Vector){0, 20 * GRAVITY, 0}), 0.01);
  assert_vector_close(widen(joint_state_of(world, joint).torque), ((Vector){0, 0, 20 * GRAVITY}), 0.01);
  assert_ok(keel_joint_set_breaking(world, joint, INFINITY, 150));
  run(world, 1);
  size_t count;
  const KeelBreakEvent *events = keel_world_break_events(world, &count);
  assert_holds(count == 1 && events->joint.value == joint.value && events->a.value == beam.value &&
               events->user_data == 7);
  assert_holds(!keel_joint_exists(world, joint));
  run(world, RATE);
  keel_world_break_events(world, &count);
  assert_holds(count == 0);
  assert_close(velocity_of(world, beam).y, -GRAVITY, 0.01);
  keel_world_destroy(world);
}

TEST(a_hinge_works_between_bodies_locked_to_a_plane) {
  KeelWorld *world = make_sleepless_world();
  KeelBodyDef body = free_body_def((Vector){2 * sin(0.1), -2 * cos(0.1), 0});
  body.locks = KEEL_LOCK_POSITION_Z | KEEL_LOCK_ROTATION_X | KEEL_LOCK_ROTATION_Y;
  KeelBody bob = make_body(world, &body, ball(0.1));
  KeelJointDef def = joint_at(world, KEEL_HINGE_JOINT, bob, NO_BODY, (Vector){0}, AXIS_Z);
  KeelJoint joint = make_joint(world, &def);
  assert_close(period_of(world, bob, 0, 10 * RATE), TURN * sqrt(2.002 / GRAVITY), 0.002);
  assert_close(joint_state_of(world, joint).force.y, mass_of(world, bob).mass * GRAVITY, 0.02);
  keel_world_destroy(world);
}

TEST(a_general_joint_limits_the_distance_from_an_axis) {
  KeelWorld *world = make_world();
  KeelBodyDef body = free_body_def((Vector){0});
  body.velocity.x = 1;
  KeelBody bead = make_body(world, &body, ball(0.1));
  KeelJointDef def = keel_joint_def(KEEL_GENERAL_JOINT, bead, NO_BODY);
  def.distance_axes = KEEL_AXES_YZ;
  def.limits[KEEL_DISTANCE] = keel_limit(0, 0.5f);
  make_joint(world, &def);
  run(world, 3 * RATE);
  assert_vector_near(position_of(world, bead), ((Vector){3, -0.5, 0}), 0.002);
  keel_world_destroy(world);
}
