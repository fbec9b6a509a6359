// What the parts of debug drawing share.
#pragma once

#include "frames/pose.h"
#include "world/check.h"

// Draws lines that are given about an origin, in turned axes.
typedef struct Pen {
  const KeelDrawDef *def;
  KeelLine *lines;
  size_t capacity, *count;
  KeelPos origin;
  Quat rotation;
  KeelColor color;
} Pen;

static inline KeelPos to_root(const Pen *pen, KeelPos point) {
  return pos_add(pen->origin, pos_rotate(pen->rotation, point));
}

static inline Pen moved(Pen pen, KeelPos position, Quat rotation) {
  pen.origin = to_root(&pen, position);
  pen.rotation = compose(pen.rotation, rotation);
  return pen;
}

static inline Pen in_space(Pen pen, const State *state, uint32_t space) {
  KeelPose pose = kl_space_pose(state, space, 1);
  pen.origin = pose.position, pen.rotation = pose.rotation;
  return pen;
}

static inline Pen on_body(Pen pen, const State *state, uint32_t body) {
  KeelPose pose = kl_body_pose(&state->bodies, body, 1);
  return moved(in_space(pen, state, state->bodies.links[body].space), pose.position, pose.rotation);
}

static inline Pen colored(Pen pen, KeelColor color) {
  pen.color = color;
  return pen;
}

// draw.c
void kl_draw_line(const Pen *pen, Vec3 from, Vec3 to);
void kl_draw_axes(Pen pen);
void kl_draw_box(Pen pen, Vec3 half);
void kl_draw_round(const Pen *pen, float radius, float half_height, bool capped);
void kl_draw_volumes(Pen pen, const State *state, uint32_t first);

// draw_fields.c: the layers of zones and fluids.
void kl_draw_fields(Pen pen, const State *state);
