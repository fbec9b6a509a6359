// What the scenario does to its bodies between steps.
#include "scenario/parts.h"

// Replaces the oldest of the bodies that are thrown at the pile and the deck.
void throw_visitor(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  int turn = scenario->step / 2;
  KeelBody *visitor = &scenario->visitors[turn % SCENARIO_VISITORS];
  if (visitor->value) CALL(scenario, keel_body_destroy(world, *visitor));

  int x = turn % 2 * 30 * METRE + roll_integer(&scenario->dice, -METRE, METRE);
  KeelBodyDef def = body_at(KEEL_DYNAMIC, x, 5 * METRE, 0);
  def.rotation = roll_rotation(&scenario->dice);
  def.velocity = exact_position(0, -20 * METRE, 0);
  def.angular_velocity = roll_exact(scenario, -8 * METRE, 8 * METRE);
  def.drag = exact(roll_integer(&scenario->dice, 0, 200));
  def.gyroscopic = turn % 3 != 0;
  if (turn % 4 == 0) def.locks = (uint32_t)roll_integer(&scenario->dice, 0, KEEL_LOCK_POSITION | KEEL_LOCK_ROTATION);
  *visitor = create_body(scenario, def);
  for (int part = 0; part <= turn % 3; part++) add_random_shape(scenario, *visitor, 300);
}

void apply_forces(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  KeelForceMode mode = (KeelForceMode)(scenario->step % 4);
  KeelBody visitor = scenario->visitors[0];
  KeelVec3 push = roll_exact(scenario, -METRE, METRE);
  KeelPos point = widen(roll_exact(scenario, 0, METRE));
  KeelExplosion blast = {point, 0.5f, 20, 0.25f};
  CALL(scenario, keel_body_add_force(world, visitor, push, mode));
  CALL(scenario, keel_body_add_torque(world, visitor, push, mode));
  CALL(scenario, keel_body_add_force_at(world, visitor, push, point, KEEL_IMPULSE));
  CALL(scenario, keel_body_add_explosion(world, scenario->pile_bottom, blast, mode));

  const KeelBody bodies[] = {scenario->deck, scenario->shuttle};
  const KeelVec3 pushes[] = {push, push};
  CALL(scenario, keel_bodies_add_forces(world, bodies, 2, pushes, KEEL_ACCELERATION));
}

void steer(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  int step = scenario->step;
  KeelVec3 thrust = exact_vector(METRE, 0, step < 30 ? 12 * METRE : -8 * METRE);
  CALL(scenario, keel_body_add_relative_force(world, scenario->ship, thrust, KEEL_ACCELERATION));
  CALL(scenario, keel_body_add_relative_torque(world, scenario->ship, exact_vector(100, METRE, 0), KEEL_ACCELERATION));
  if (step < 50) {
    KeelPos target = exact_position(-30 * METRE, METRE + 4 * step, 10 * step);
    CALL(scenario, keel_body_move_to(world, scenario->paddle, target, (KeelQuat){0, exact(5 * step), 0, 1}));
  }
}

// Every setting changes once, on bodies that are in contact at the time.
void change_settings(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  const KeelBody *tops = scenario->tower_tops;
  const KeelFrameInertia inertia = {0.5f, 5, 3, 0.25f};
  const KeelBodyState state = {{-9, 2, 20}, {1, 2, 3, 4}, {0, -1, 0}, {1, 0, 2}, false};
  const KeelVec3 offset = {0.125f, 0, -0.25f};
  switch (scenario->step) {
  case 3: scenario->extra_shape = add_random_shape(scenario, scenario->pile_bottom, 200); break;
  case 5: CALL(scenario, keel_body_set_mass(world, scenario->deck, 40000)); break;
  case 7: CALL(scenario, keel_body_set_center_of_mass(world, scenario->ship, offset)); break;
  case 9:
    CALL(scenario, keel_body_set_inertia(world, scenario->pile_bottom, (KeelVec3){2, 3, 4}, state.rotation));
    break;
  case 11: CALL(scenario, keel_body_sleep(world, tops[3])); break;
  case 13:
    CALL(scenario, keel_shape_set_material(world, scenario->extra_shape,
                                           (KeelMaterial){.density = 500, .friction = 1, .restitution = 0.75f}));
    break;
  case 15: CALL(scenario, keel_body_set_frame_inertia(world, scenario->stowaway, &inertia)); break;
  case 17: CALL(scenario, keel_body_wake(world, tops[3])); break;
  case 19: CALL(scenario, keel_body_set_active(world, tops[6], false)); break;
  case 21: CALL(scenario, keel_body_set_type(world, scenario->deck, KEEL_KINEMATIC)); break;
  case 25: CALL(scenario, keel_body_set_type(world, scenario->deck, KEEL_DYNAMIC)); break;
  case 27: CALL(scenario, keel_shape_destroy(world, scenario->extra_shape)); break;
  case 29: CALL(scenario, keel_body_reset_mass(world, scenario->pile_bottom)); break;
  case 31: CALL(scenario, keel_body_set_frame(world, scenario->stowaway, scenario->hold)); break;
  case 33: CALL(scenario, keel_body_set_locks(world, scenario->deck, KEEL_LOCK_ROTATION)); break;
  case 35: CALL(scenario, keel_body_set_drag(world, scenario->shuttle, 0.5f, 2)); break;
  case 37: CALL(scenario, keel_body_set_gyroscopic(world, scenario->shuttle, false)); break;
  case 39: CALL(scenario, keel_body_set_use_gravity(world, scenario->stowaway, false)); break;
  case 41: CALL(scenario, keel_body_teleport(world, scenario->ship, (KeelPos){-5e6, 900, 0}, identity)); break;
  case 51: CALL(scenario, keel_body_set_active(world, tops[6], true)); break;
  case 53: CALL(scenario, keel_body_set_velocity(world, tops[2], (KeelVelocity){8, 0, 0})); break;
  case 55: CALL(scenario, keel_body_set_angular_velocity(world, tops[5], offset)); break;
  case 57: CALL(scenario, keel_bodies_set_states(world, &tops[0], 1, &state)); break;
  case 59: CALL(scenario, keel_frame_destroy(world, scenario->cabin)); break;
  case 61: CALL(scenario, keel_body_destroy(world, tops[7])); break;
  case 65: CALL(scenario, keel_world_set_gravity(world, (KeelVec3){1, -9, 0})); break;
  case 69: CALL(scenario, keel_world_allow_sleep(world, false)); break;
  default: break;
  }
}

// Another process takes the top of a tower, drags it off with a twist, and then ends it.
void lend_crate(Scenario *scenario) {
  KeelWorld *world = scenario->world;
  KeelBody crate = scenario->tower_tops[4];
  KeelBodyState now;
  if (scenario->step == 67) CALL(scenario, keel_body_set_role(world, crate, KEEL_GHOST, 0));
  if (scenario->step == 71) CALL(scenario, keel_body_destroy(world, crate));
  if (scenario->step < 67 || keel_body_get_state(world, crate, &now) != KEEL_OK) return;
  // Rounded, so that the input is the same in any mode.
  KeelPos place = {(double)((int)(64 * now.position.x) + 3) / 64, now.position.y, now.position.z};
  KeelCopyPlace next = {crate, .position = place, {0, (float)(scenario->step - 66), 0, 64}, {2, 0, 0}, {0, 2, 0}};
  CALL(scenario, keel_world_place_copies(world, &next, 1));
}
