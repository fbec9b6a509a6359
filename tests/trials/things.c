// The things that come and go, in a walled yard with a hill and a pond.
#include "trials/churn.h"

#include "support/measure.h"

static const double YARD = 12; // m from its middle to each wall

static KeelBody add_body(Churn *churn, Thing *thing, KeelBodyType type, KeelFrame frame, Vector position) {
  KeelBodyDef def = keel_body_def();
  def.type = type, def.frame = frame, def.position = position;
  KeelBody body;
  MAKE(churn, body, keel_body_create(churn->world, &def));
  if (thing) thing->bodies[thing->count++] = body;
  return body;
}

static void add_box(Churn *churn, KeelBody body, KeelVec3 size, KeelVec3 position) {
  KeelShapeDef def = keel_shape_def();
  def.position = position;
  KeelShape shape;
  MAKE(churn, shape, keel_body_add_box(churn->world, body, size, &def));
}

static KeelShape add_kind(Churn *churn, KeelBody body, KeelShapeKind kind, const KeelShapeDef *def) {
  switch (kind) {
  case KEEL_BOX: return keel_body_add_box(churn->world, body, vec3(0.8, 0.6, 0.7), def);
  case KEEL_CAPSULE: return keel_body_add_capsule(churn->world, body, 0.25f, 1, def);
  case KEEL_SPHERE: return keel_body_add_sphere(churn->world, body, 0.4f, def);
  case KEEL_CYLINDER: return keel_body_add_cylinder(churn->world, body, 0.4f, 0.6f, def);
  default: return keel_body_add_asset(churn->world, body, churn->assets[kind - KEEL_HULL], vec3(1, 1, 1), def);
  }
}

static KeelBody add_crate(Churn *churn, Thing *thing, KeelFrame frame, Vector position) {
  KeelBody body = add_body(churn, thing, KEEL_DYNAMIC, frame, position);
  KeelShapeDef def = keel_shape_def();
  def.material.density = 300;
  def.material.rolling_resistance = roll_integer(&churn->dice, 0, 1) ? 0.05f : 0;
  def.report_contacts = roll_integer(&churn->dice, 0, 1);
  KeelShapeKind kind = (KeelShapeKind)roll_integer(&churn->dice, KEEL_BOX, KEEL_MESH);
  KeelShape shape;
  MAKE(churn, shape, add_kind(churn, body, kind, &def));
  return body;
}

void build_grounds(Churn *churn) {
  KeelBody yard = add_body(churn, NULL, KEEL_STATIC, ROOT_SPACE, ZERO);
  add_box(churn, yard, vec3(400, 4, 400), vec3(0, -2, 0));
  for (int side = -1; side <= 1; side += 2) {
    add_box(churn, yard, vec3(2, 20, 2 * YARD), vec3(side * (YARD + 1), 10, 0));
    add_box(churn, yard, vec3(2 * YARD, 20, 2), vec3(0, 10, side * (YARD + 1)));
  }
  // With these it has too many shapes to go without a tree.
  for (int post = 0; post < 4; post++) add_box(churn, yard, vec3(0.3, 0.3, 0.3), vec3(-8, 0.15, 3 * post));
  KeelShapeDef def = keel_shape_def();
  KeelShape shape;
  MAKE(churn, shape, add_kind(churn, yard, KEEL_HEIGHT_FIELD, &def));
  def.sensor = true;
  MAKE(churn, shape, keel_body_add_sphere(churn->world, yard, 2, &def));
}

static void make_chain(Churn *churn, Thing *thing, Vector place) {
  for (size_t i = 0; i < 4; i++) {
    KeelBody link = add_crate(churn, thing, ROOT_SPACE, add(place, vector(0, 1.2 * (double)i, 0)));
    if (!i) continue;
    KeelJointType type = (KeelJointType)roll_integer(&churn->dice, KEEL_BALL_JOINT, KEEL_DISTANCE_JOINT);
    KeelJointDef def = keel_joint_def(type, link, thing->bodies[i - 1]);
    Vector anchor = add(place, vector(0, 1.2 * (double)i - 0.6, 0));
    if (type == KEEL_DISTANCE_JOINT)
      assert_ok(keel_joint_def_span(churn->world, &def, add(anchor, vector(0, 0.3, 0)), anchor));
    else
      assert_ok(keel_joint_def_place(churn->world, &def, anchor, vec3(1, 0, 0)));
    if (type == KEEL_HINGE_JOINT) def.motors[KEEL_ANGLE_X] = keel_speed_motor(1, 200);
    if (type == KEEL_SLIDER_JOINT) def.limits[KEEL_TRAVEL_X] = keel_limit(-0.3f, 0.3f);
    if (i == 1) def.break_force = 3000;
    KeelJoint joint;
    MAKE(churn, joint, keel_joint_create(churn->world, &def));
  }
  INSIST(churn, keel_body_ignore(churn->world, thing->bodies[0], thing->bodies[3], true));
}

static void make_car(Churn *churn, Thing *thing, Vector place) {
  KeelBody car = add_body(churn, thing, KEEL_DYNAMIC, ROOT_SPACE, place);
  add_box(churn, car, vec3(1.4, 0.3, 2.6), vec3(0, 0, 0));
  KeelWheelDef wheels[4];
  for (size_t i = 0; i < COUNT(wheels); i++) {
    wheels[i] = keel_wheel_def(vec3(i % 2 ? 0.75 : -0.75, -0.3, i < 2 ? 1 : -1));
    wheels[i].steer = i < 2, wheels[i].drive = true;
  }
  KeelVehicleDef def = keel_vehicle_def(wheels, COUNT(wheels));
  INSIST(churn, keel_vehicle_create(churn->world, car, &def));
  KeelTireProfile profile = keel_tire_profile();
  KeelTiresDef tires = {car.value, churn->tire_host, &profile};
  INSIST_ON(churn, thing->tires.value, keel_tires_create(churn->tire_system, &tires).value,
            keel_tire_system_error(churn->tire_system));
}

static KeelBody add_walker(Churn *churn, Thing *thing, KeelFrame frame, Vector place) {
  KeelBody walker = add_body(churn, thing, KEEL_DYNAMIC, frame, place);
  KeelShape capsule;
  MAKE(churn, capsule, keel_character_create(churn->world, walker, NULL, NULL));
  return walker;
}

static void make_boat(Churn *churn, Thing *thing, Vector place) {
  KeelFluidDef pond = keel_fluid_def();
  pond.kind = KEEL_FLUID_BOX, pond.position = vector(place.x, 1, place.z), pond.size = vec3(9, 2, 9);
  pond.wave_count = (uint32_t)roll_integer(&churn->dice, 0, 1);
  pond.waves[0] = (KeelWave){.length = 6, .amplitude = 0.1f, .direction = {1, 0, 0}};
  MAKE(churn, thing->fluid, keel_fluid_create(churn->world, &pond));
  KeelBody boat = add_body(churn, thing, KEEL_DYNAMIC, ROOT_SPACE, place);
  add_box(churn, boat, vec3(1.5, 0.2, 3), vec3(0, 0, 0));
  KeelProbe hold = keel_box_probe(ZERO, vec3(1.5, 0.8, 3));
  INSIST(churn, keel_body_set_displacement(churn->world, boat, &hold, 1));
  KeelBoatDef def = keel_boat_def();
  assert_ok(keel_boat_def_motorize(churn->world, boat, &def));
  INSIST(churn, keel_body_set_boat(churn->world, boat, &def));
  KeelSeat seat = keel_seat(boat);
  seat.position.y = 0.1f;
  KeelBody pilot = add_walker(churn, thing, ROOT_SPACE, add(place, AXIS_Y));
  INSIST(churn, keel_character_sit(churn->world, pilot, &seat));
  KeelInfluencer influencer = keel_influencer();
  influencer.buoyancy.method = KEEL_BUOYANCY_SAMPLED;
  influencer.local_gravity.gentle_upright.enabled = true;
  KeelBody buoy = add_crate(churn, thing, ROOT_SPACE, add(place, vector(2, 0, 0)));
  INSIST(churn, keel_body_set_influencer(churn->world, buoy, &influencer));
}

static KeelFrame add_deck(Churn *churn, Thing *thing, KeelFrame within, Vector place, double side) {
  KeelBody deck = add_body(churn, thing, KEEL_DYNAMIC, within, place);
  add_box(churn, deck, vec3(side, 0.3, side), vec3(0, 0, 0));
  KeelFrameDef def = keel_frame_def();
  def.size = vec3(side, side, side), def.center.y = (float)side / 2;
  def.inertia.scale = 1;
  def.physical = roll_integer(&churn->dice, 0, 1);
  KeelFrame frame;
  MAKE(churn, frame, keel_frame_create(churn->world, deck, &def));
  return frame;
}

static void make_ferry(Churn *churn, Thing *thing, Vector place) {
  KeelFrame hold = add_deck(churn, thing, ROOT_SPACE, place, 5);
  KeelProbe parts[] = {keel_box_probe(vector(0, 1.5, 0), vec3(5, 3, 5)), keel_sphere_probe(vector(0, 3, 0), 2)};
  INSIST(churn, keel_frame_set_interior(churn->world, hold, parts, COUNT(parts)));
  add_crate(churn, thing, add_deck(churn, thing, hold, vector(1.2, 0.3, 0), 2), vector(0, 0.7, 0));
  add_crate(churn, thing, ROOT_SPACE, add(place, vector(-1.5, 3.2, 1)));
  add_walker(churn, thing, hold, vector(-1.5, 0.15, -1.5));
}

static void make_carousel(Churn *churn, Thing *thing, Vector place) {
  KeelBody disc = add_body(churn, thing, KEEL_KINEMATIC, ROOT_SPACE, vector(place.x, 0.1, place.z));
  add_box(churn, disc, vec3(3, 0.2, 3), vec3(0, 0, 0));
  assert_ok(keel_body_set_angular_velocity(churn->world, disc, vec3(0, 0.7, 0)));
  KeelMovementParentDef def = keel_movement_parent_def();
  assert_ok(keel_body_set_movement_parent(churn->world, disc, &def));
  KeelBody rider = add_crate(churn, thing, ROOT_SPACE, vector(place.x + 0.8, 0.8, place.z));
  INSIST(churn, keel_body_ride(churn->world, rider, disc));
}

static void make_well(Churn *churn, Thing *thing, Vector place) {
  KeelZoneDef def = keel_zone_def();
  def.body = add_crate(churn, thing, ROOT_SPACE, place);
  def.pull = KEEL_PULL_CORES, def.mix = KEEL_MIX_ADD, def.strength = 3;
  KeelProbe volume = keel_sphere_probe(ZERO, 3), core = keel_capsule_probe(ZERO, 0.2f, 1);
  KeelZone zone;
  MAKE(churn, zone, keel_zone_create(churn->world, &def, &volume, 1));
  INSIST(churn, keel_zone_set_cores(churn->world, zone, &core, 1));
  KeelBody follower = add_crate(churn, thing, ROOT_SPACE, add(place, vector(0, 1.5, 0)));
  INSIST(churn, keel_body_center_on_body(churn->world, follower, def.body, false));
  INSIST(churn, keel_body_reset_mass(churn->world, follower));
}

void replace_thing(Churn *churn, Thing *thing, ThingKind kind) {
  if (thing->tires.value) assert_ok(keel_tires_destroy(churn->tire_system, thing->tires));
  if (thing->fluid.value) INSIST(churn, keel_fluid_destroy(churn->world, thing->fluid));
  for (size_t i = 0; i < thing->count; i++) INSIST(churn, keel_body_destroy(churn->world, thing->bodies[i]));
  *thing = (Thing){.kind = kind};
  churn->tally.things[kind]++;
  Vector place = roll_vector(&churn->dice, YARD - 4);
  place.y = 1.3;
  switch (kind) {
  case CHAIN: make_chain(churn, thing, place); break;
  case CAR: make_car(churn, thing, place); break;
  case WALKER: add_walker(churn, thing, ROOT_SPACE, place); break;
  case BOAT: make_boat(churn, thing, place); break;
  case FERRY: make_ferry(churn, thing, place); break;
  case CAROUSEL: make_carousel(churn, thing, place); break;
  case WELL: make_well(churn, thing, place); break;
  default:
    while (thing->count < (kind == HEAP ? MOST_PARTS : 1)) add_crate(churn, thing, ROOT_SPACE, place);
  }
}

// Each rests for two seconds in four, so that it may sleep.
void steer_thing(Churn *churn, const Thing *thing) {
  int phase = (int)(keel_world_step_count(churn->world) / (2 * RATE) % 4);
  float forward = phase % 2 ? 0 : (float)(1 - phase);
  if (thing->kind == CAR || thing->kind == BOAT)
    INSIST(churn, keel_body_set_controls(churn->world, thing->bodies[0],
                                         (KeelControls){0.4f * forward, (float)(phase % 2), 0.7f, 0}));
  if (thing->kind == WALKER || thing->kind == FERRY)
    assert_ok(keel_character_walk(churn->world, thing->bodies[thing->count - 1], vec3(forward, 0, 2 * forward)));
}

void meddle(Churn *churn, const Thing *thing) {
  KeelWorld *world = churn->world;
  KeelBody body = thing->bodies[roll_integer(&churn->dice, 0, (int)thing->count - 1)];
  Vector where = roll_vector(&churn->dice, 3);
  switch (roll_integer(&churn->dice, 0, 5)) {
  case 0: INSIST(churn, keel_body_add_force(world, body, narrow(where), KEEL_VELOCITY_CHANGE)); break;
  case 1: INSIST(churn, keel_body_set_active(world, body, !def_of(world, body).active)); break;
  case 2: INSIST(churn, keel_body_set_frame(world, body, ROOT_SPACE)); break;
  case 3: INSIST(churn, keel_body_teleport(world, body, vector(where.x, 2, where.z), IDENTITY)); break;
  case 4: INSIST(churn, keel_body_sleep(world, body)); break;
  default:
    if (keel_character_exists(world, body)) INSIST(churn, keel_character_jump(world, body, 4));
  }
}
