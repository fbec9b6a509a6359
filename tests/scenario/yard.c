// The scenario's plain bodies: heaps of them, every shape, and every joint.
#include "scenario/parts.h"

// Neighbours touch from the start, so the pile is one island that is large enough to be spread over threads.
void build_pile(Scenario *scenario, int side, int levels) {
  enum { SPACING = METRE / 2 };
  add_walls(scenario, create_body(scenario, body_at(KEEL_STATIC, 0, 0, 0)), (side + 1) * SPACING);
  for (int i = 0; i < side * side * levels; i++) {
    int x = (2 * (i % side) - side + 1) * SPACING / 2;
    int z = (2 * (i / side % side) - side + 1) * SPACING / 2;
    KeelBody body = create_body(scenario, body_at(KEEL_DYNAMIC, x, 300 + i / (side * side) * SPACING, z));
    add_random_shape(scenario, body, 20);
    if (i == side * (side + 1) / 2) scenario->pile_bottom = body;
  }
}

// Small islands of several heights, which fall asleep and are woken.
void build_towers(Scenario *scenario) {
  for (int tower = 0; tower < SCENARIO_TOWERS; tower++) {
    for (int level = 0; level <= tower % 4; level++) {
      int x = (3 * tower - 12) * METRE + roll_integer(&scenario->dice, -20, 20);
      KeelBodyDef def = body_at(KEEL_DYNAMIC, x, level * METRE + METRE / 2, 20 * METRE);
      scenario->tower_tops[tower] = create_box(scenario, def, METRE, METRE, METRE);
    }
  }
}

// One body with far more contacts than there are colours.
void build_deck(Scenario *scenario, int side) {
  int width = (side + 1) * METRE;
  scenario->deck = create_box(scenario, body_at(KEEL_DYNAMIC, 30 * METRE, METRE / 4, 0), width, METRE / 2, width);
  for (int i = 0; i < side * side; i++) {
    int x = 30 * METRE + (2 * (i % side) - side + 1) * METRE / 2;
    int z = (2 * (i / side) - side + 1) * METRE / 2;
    create_box(scenario, body_at(KEEL_DYNAMIC, x, 3 * METRE / 4, z), METRE / 2, METRE / 2, METRE / 2);
  }
}

void build_paddle(Scenario *scenario) {
  scenario->paddle = create_box(scenario, body_at(KEEL_KINEMATIC, -30 * METRE, METRE, 0), 4 * METRE, 200, 4 * METRE);
  create_box(scenario, body_at(KEEL_DYNAMIC, -29 * METRE, METRE + 356, 0), 512, 512, 512);
}

// Its velocities decay through the denormal floats, where a host that flushes them would see other bits.
void build_drifter(Scenario *scenario) {
  KeelBodyDef def = body_at(KEEL_DYNAMIC, 0, 50 * METRE, 0);
  def.use_gravity = false;
  def.velocity = (KeelVelocity){1, 1e-36, 0};
  def.angular_velocity = (KeelVec3){1e-20f, 1e-36f, 1e-40f};
  def.angular_drag = 30;
  create_box(scenario, def, 300, 500, 700);
}

// Every kind of shape falls through a sensor onto rough ground.
void build_quarry(Scenario *scenario, KeelFrame frame, KeelPos corner, int count) {
  KeelBodyDef def = body_at(KEEL_STATIC, 0, 0, 0);
  def.frame = frame;
  def.position = corner;
  KeelBody ground = create_body(scenario, def);
  KeelShapeDef shape = keel_shape_def();
  add_shape(scenario, ground, KEEL_HEIGHT_FIELD, exact_vector(METRE / 2, METRE, METRE / 2), shape);
  shape.position = exact_vector(2 * METRE, METRE, 2 * METRE);
  shape.sensor = true;
  add_shape(scenario, ground, KEEL_CYLINDER, exact_vector(4 * METRE, 100, 0), shape);

  def.type = KEEL_DYNAMIC;
  for (int i = 0; i < count; i++) {
    KeelPos offset = exact_position((i % 3 + 1) * METRE, METRE + i / 9 * 800, (i / 3 % 3 + 1) * METRE);
    def.position = (KeelPos){corner.x + offset.x, corner.y + offset.y, corner.z + offset.z};
    def.gravity_factor = exact(METRE + i % 4 * 256);
    shape = keel_shape_def();
    shape.rotation = roll_rotation(&scenario->dice);
    shape.report_contacts = i % 2;
    if (i % 5 == 0) shape.filter = (KeelFilter){2, 1};
    add_shape(scenario, create_body(scenario, def), (KeelShapeKind)(i % 6), exact_vector(600, 700, 500), shape);
  }
}

// Links held by every type of joint, with limits and motors. The last joint breaks.
void build_chain(Scenario *scenario, KeelFrame frame, int y, int z, int count) {
  KeelWorld *world = scenario->world;
  KeelBody previous = {0};
  for (int i = 0; i < count; i++) {
    KeelBodyDef body = body_at(KEEL_DYNAMIC, i * 600, y, z);
    body.frame = frame;
    KeelBody link = create_box(scenario, body, 500, 200, 200);
    KeelJointDef def = keel_joint_def((KeelJointType)(i % 6), link, previous);
    CALL(scenario, keel_joint_def_place(world, &def, exact_position(i * 600 - 300, y, z), (KeelVec3){0, 0, 1}));
    if (def.type == KEEL_BALL_JOINT) def.limits[KEEL_SWING] = keel_limit(0, 0.5f);
    if (def.type == KEEL_HINGE_JOINT) def.motors[KEEL_ANGLE_X] = keel_speed_motor(2, 100);
    if (def.type == KEEL_SLIDER_JOINT) def.limits[KEEL_TRAVEL_X] = keel_limit(-0.125f, 0.125f);
    if (def.type == KEEL_DISTANCE_JOINT) def.limits[KEEL_DISTANCE] = keel_limit(0, 0.25f);
    if (def.type == KEEL_GENERAL_JOINT) def.motors[KEEL_DISTANCE] = keel_spring_motor(0, 5000, 50);
    if (i == count - 1) def.break_force = 5;
    KeelJoint joint;
    CREATE(scenario, joint, keel_joint_create(world, &def));
    previous = link;
  }
}
