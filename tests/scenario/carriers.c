// The scenario's frames.
#include "scenario/parts.h"

static KeelFrame build_hold(Scenario *scenario, KeelBody carrier, int width, int cargo) {
  KeelShapeDef floor = keel_shape_def();
  floor.position = exact_vector(0, -METRE / 4, 0);
  add_shape(scenario, carrier, KEEL_BOX, exact_vector(width, METRE / 2, width), floor);

  KeelFrameDef frame_def = keel_frame_def();
  frame_def.size = exact_vector(width, 12 * METRE, width);
  frame_def.inertia.scale = 1;
  KeelFrame frame;
  CREATE(scenario, frame, keel_frame_create(scenario->world, carrier, &frame_def));
  for (int i = 0; i < cargo; i++) {
    KeelBodyDef def = body_at(KEEL_DYNAMIC, (i % 3 - 1) * 600, 350 + i / 3 * 600, 0);
    def.frame = frame;
    scenario->stowaway = create_body(scenario, def);
    add_random_shape(scenario, scenario->stowaway, 20);
  }
  return frame;
}

// A fast ship far from the origin, with a shuttle in its hold that has cargo of its own.
void build_ships(Scenario *scenario, int cargo) {
  KeelBodyDef def = keel_body_def();
  def.position = (KeelPos){1e7, 500, -1e7};
  def.velocity = (KeelVelocity){0, 0, 1000};
  def.use_gravity = false;
  scenario->ship = create_body(scenario, def);
  add_walls(scenario, scenario->ship, 12 * METRE);
  scenario->hold = build_hold(scenario, scenario->ship, 12 * METRE, cargo);

  def = body_at(KEEL_DYNAMIC, 0, METRE / 2, 3 * METRE);
  def.frame = scenario->hold;
  scenario->shuttle = create_body(scenario, def);
  scenario->cabin = build_hold(scenario, scenario->shuttle, 3 * METRE, 3);
}

// A turning barge on the ground, whose physical frame has no floor. Bodies are thrown out of it, through it and onto
// it.
void build_barge(Scenario *scenario, int count) {
  KeelWorld *world = scenario->world;
  KeelBodyDef def = body_at(KEEL_DYNAMIC, 60 * METRE, METRE / 4, 60 * METRE);
  def.angular_velocity.y = 1;
  KeelBody barge = create_box(scenario, def, 3 * METRE, METRE / 2, 3 * METRE), previous = barge;
  KeelFrameDef frame = keel_frame_def();
  frame.physical = true;
  KeelFrame deck;
  CREATE(scenario, deck, keel_frame_create(world, barge, &frame));
  KeelProbe interior = keel_cylinder_probe((KeelPos){0}, 2.5f, 4);
  CALL(scenario, keel_frame_set_interior(world, deck, &interior, 1));
  for (int i = 0; i < count; i++) {
    def = body_at(KEEL_DYNAMIC, (i % 6 - 2) * 800, 500 + i / 6 * 700, 0);
    def.frame = deck;
    def.velocity.x = i % 6 < 4 ? 0 : i / 6 % 2 ? -3 : 4;
    KeelBody body = create_body(scenario, def);
    add_random_shape(scenario, body, 0);
    KeelJointDef rope = keel_joint_def(KEEL_DISTANCE_JOINT, body, previous);
    rope.limits[KEEL_DISTANCE] = keel_limit(0, 3);
    rope.collide = true;
    KeelJoint joint;
    if (i % 6 >= 4) CREATE(scenario, joint, keel_joint_create(world, &rope));
    if (i % 6 >= 4) previous = body;
  }
}
