// The world that a benchmark in C starts from.
#pragma once

#include <keel/keel.h>

#include <stdlib.h>

// It has one thread.
static inline KeelWorld *make_world(bool sleep) {
  KeelWorldDef def = keel_world_def();
  def.threads = 1;
  def.sleep = sleep;
  KeelWorld *world = keel_world_create(&def, NULL);
  if (!world) exit(EXIT_FAILURE);
  return world;
}

// A static square about the origin, with its top at y = 0.
static inline KeelBody add_slab(KeelWorld *world, float side) {
  KeelBodyDef def = keel_body_def();
  def.type = KEEL_STATIC;
  def.position.y = -0.5;
  KeelBody slab = keel_body_create(world, &def);
  keel_body_add_box(world, slab, (KeelVec3){side, 1, side}, NULL);
  return slab;
}
