// A guard looks for the floor, checks a line of sight, walks into a crate, and lists what a blast would reach.
#include <keel/keel.h>

#include <stdio.h>

enum { STONE = 1, WOOD };

static KeelBody add_block(KeelWorld *world, KeelPos position, KeelVec3 size, uint32_t tag) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  def.position = position;
  KeelBody body = keel_body_create(world, &def);
  KeelShapeDef shape = keel_shape_def();
  shape.material.tag = tag;
  keel_body_add_box(world, body, size, &shape);
  return body;
}

int main(void) {
  KeelError error = {0};
  KeelWorld *world = keel_world_create(NULL, &error);
  add_block(world, (KeelPos){0, -0.5, 0}, (KeelVec3){40, 1, 40}, STONE);
  add_block(world, (KeelPos){0, 0.5, 4}, (KeelVec3){1, 1, 1}, WOOD);
  KeelPos middle = {0, 0.9, 0}, eyes = {0, 1.7, 0};
  KeelBody guard = add_block(world, middle, (KeelVec3){0.6f, 1.8f, 0.6f}, 0);

  KeelQueryDef def = keel_query_def();
  def.skip = &guard;
  def.skip_count = 1;
  def.error = &error; // keeps the last refusal, so one check will do

  KeelHit floor = {0}, bump = {0};
  keel_world_cast_ray(world, (KeelRay){eyes, {0, -5, 0}}, &def, &floor);

  bool hidden = false;
  keel_world_test_ray(world, (KeelRay){eyes, {0, -1.5f, 6}}, &def, &hidden);

  // The capsule rests on the floor, which does not stop it from sliding along.
  keel_world_cast_shape(world, (KeelCast){keel_capsule_probe(middle, 0.3f, 1.8f), {0, 0, 10}}, &def, &bump);

  KeelHit caught[8];
  size_t count = 0;
  keel_world_overlap_shape(world, keel_sphere_probe((KeelPos){0, 1, 2}, 3), &def, caught, 8, &count);

  keel_world_destroy(world);
  if (error.status != KEEL_OK) {
    (void)fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  printf("The floor is %.2f m below the guard's eyes.\n", floor.distance);
  printf("The cat behind the crate is %s.\n", hidden ? "hidden" : "in sight");
  printf("The guard can walk %.2f m before meeting %s.\n", bump.distance, bump.material.tag == WOOD ? "wood" : "stone");
  printf("The blast reaches %zu shapes.\n", count);
  return 0;
}
