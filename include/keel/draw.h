// Debug drawing: the world as coloured lines in the root space, for any renderer.
#ifndef KEEL_DRAW_H
#define KEEL_DRAW_H

#include "status.h"

typedef enum KeelDrawLayer {
  KEEL_DRAW_SHAPES = 1,
  KEEL_DRAW_BOUNDS = 2,   // of each shape, along the root space's axes
  KEEL_DRAW_CONTACTS = 4, // the normal at each point of a dynamic body's first KEEL_MAX_DRAWN_CONTACTS patches
  KEEL_DRAW_CENTERS = 8,  // each dynamic body's centre of mass and principal axes
  KEEL_DRAW_FRAMES = 16,  // each interior, and its axes
  KEEL_DRAW_JOINTS = 32,  // both mounts' axes, and lines from each body's origin through them; riders' too
  KEEL_DRAW_ZONES = 64,   // their volumes and cores, and the way that they pull
  KEEL_DRAW_FLUIDS = 128, // their surfaces, each body's displacement, and the parts of boats
  KEEL_DRAW_ALL = 255,
} KeelDrawLayer;

#define KEEL_MAX_DRAWN_CONTACTS 128

// 0xRRGGBB. No two are equal, so you may also use them as labels.
typedef enum KeelColor {
  KEEL_COLOR_AWAKE = 0xf0a030,
  KEEL_COLOR_ASLEEP = 0x6080b0,
  KEEL_COLOR_KINEMATIC = 0x30c0b0,
  KEEL_COLOR_STATIC = 0x909090,
  KEEL_COLOR_INACTIVE = 0x505050,
  KEEL_COLOR_SENSOR = 0xe0e040,
  KEEL_COLOR_BOUNDS = 0x806090,
  KEEL_COLOR_CONTACT = 0xff60c0,
  KEEL_COLOR_FRAME = 0x70d0ff,
  KEEL_COLOR_JOINT = 0xffffff,
  KEEL_COLOR_RAY = 0xb0a070,
  KEEL_COLOR_ZONE = 0xc060ff,
  KEEL_COLOR_FLUID = 0x2090e0,
  KEEL_COLOR_X = 0xff4040,
  KEEL_COLOR_Y = 0x40e040,
  KEEL_COLOR_Z = 0x4060ff,
} KeelColor;

typedef struct KeelLine {
  KeelPos from, to;
  KeelColor color;
} KeelLine;

typedef struct KeelDrawDef {
  uint32_t layers;   // a sum of KeelDrawLayer; shapes, frames, joints, zones and fluids
  float marker_size; // m, the length of axes and normals; 0.25
  // Lines that pass through this box are drawn whole, and so are some near it. It may be infinite, as it is by default.
  KeelPos lower, upper;
} KeelDrawDef;

KEEL_API KeelDrawDef keel_draw_def(void);

// Writes up to `capacity` lines, in a fixed order, and in `count` how many there are. `def` may be null for the
// defaults. It allocates nothing.
KEEL_API KeelStatus keel_world_draw(const KeelWorld *world, const KeelDrawDef *def, KeelLine *lines, size_t capacity,
                                    size_t *count);

#endif
