// The scene by which bandwidth and accuracy are judged.
#include "hold.h"

#include <stdlib.h>

// Each blow throws a cube up to about 2 m, and sets it tumbling. It lands among its neighbours, and knocks them too.
static void stir(Session *session) {
  Hold *hold = session->context;
  KeelWorld *world = session->world;
  uint64_t steps = keel_world_step_count(world);
  KeelBodyState *states = hold->past[steps % TICKS_RECORDED];
  assert_ok(keel_bodies_get_states(world, hold->cubes, CUBES, states));
  int moving = 0;
  for (size_t i = 0; i < CUBES; i++) moving += length(states[i].velocity) > 0.01;
  hold->moving += (uint64_t)moving;
  hold->ticks++;
  for (int blows = 0; blows < hold->blows && moving + blows < hold->restless; blows++) {
    KeelBody struck = hold->cubes[roll_integer(&hold->dice, 0, CUBES - 1)];
    Vector kick = roll_vector(&hold->dice, 1.5);
    assert_ok(keel_body_set_velocity(world, struck, add(kick, vector(0, 5, 0))));
    assert_ok(keel_body_set_angular_velocity(world, struck, narrow(roll_vector(&hold->dice, 5))));
  }
  if (hold->weaving == 0) return;
  double swing = cos((double)steps * DT);
  assert_ok(keel_body_add_torque(world, hold->ship.body, vec3(0, hold->weaving * swing, 0), KEEL_ACCELERATION));
  assert_ok(keel_body_add_relative_force(world, hold->ship.body, vec3(0, 0, 2), KEEL_ACCELERATION));
}

Session *open_hold(double speed) {
  KeelWorld *world = make_world();
  Hold *hold = calloc(1, sizeof *hold);
  assert_non_null(hold);
  hold->blows = 3;
  KeelBodyDef def = free_body_def(ZERO);
  def.use_gravity = false;
  def.velocity = vector(0.6 * speed, 0, 0.8 * speed);
  hold->ship.body = make_bare_body(world, &def);
  attach_room(world, hold->ship.body, vector(50, 12, 50));
  KeelFrameDef frame = keel_frame_def();
  frame.size = vec3(50, 12, 50);
  frame.center = vec3(0, 6, 0);
  frame.inertia.scale = 1;
  hold->ship.hold = keel_frame_create(world, hold->ship.body, &frame);
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      hold->cubes[row * SIDE + column] =
          place_in(world, hold->ship.hold, cube(1), vector(1.6 * (column - 14.5), 0.5, 1.6 * (row - 14.5)));
  Session *session = open_session(world, NULL);
  session->context = hold;
  session->before_step = stir;
  return session;
}

KeelPose pose_then(const Hold *hold, size_t cube, double tick, bool *moving) {
  uint64_t whole = (uint64_t)tick;
  const KeelBodyState *a = &hold->past[whole % TICKS_RECORDED][cube],
                      *b = &hold->past[(whole + 1) % TICKS_RECORDED][cube];
  float share = (float)(tick - (double)whole);
  KeelQuat p = a->rotation, q = b->rotation;
  float keep = (p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0 ? -1.0f : 1.0f) * (1 - share);
  *moving = length(a->velocity) > 0.01;
  return (KeelPose){
      add(scale(a->position, 1 - share), scale(b->position, share)),
      {keep * p.x + share * q.x, keep * p.y + share * q.y, keep * p.z + share * q.z, keep * p.w + share * q.w}};
}

void measure_errors(Guest *guest) {
  const Hold *hold = guest->session->context;
  Errors *errors = guest->context;
  double view = time_of(guest).view_tick;
  assert_between((double)keel_world_step_count(guest->session->world) - view, 2, TICKS_RECORDED - 2);
  for (size_t i = 0; i < CUBES; i++) {
    bool moving;
    KeelPose real = pose_then(hold, i, view, &moving);
    if (!moving) continue;
    KeelBodyState shown = state_of(guest->world, copy_for(guest, hold->cubes[i]));
    double error = distance(shown.position, real.position) + 0.5 * angle_between(shown.rotation, real.rotation);
    errors->count++;
    errors->sum += error;
    errors->worst = fmax(errors->worst, error);
    errors->millimetres[error < 0.999 ? (size_t)(1000 * error) : 999]++;
  }
}

double error_at_share(const Errors *errors, double share) {
  uint64_t count = 0;
  size_t millimetres = 0;
  while ((double)count < share * (double)errors->count) count += errors->millimetres[millimetres++];
  return (double)millimetres / 1000;
}
