// Frames: spaces in which a carrier stands still, and the inertia through which their contents feel it move.
#ifndef KEEL_FRAME_H
#define KEEL_FRAME_H

#include "query.h"

// Before each step, a dynamic body in a frame works out x = -scale (A + alpha x r + w x (w x r) + 2 w x v) from the
// frame's last KeelFrameMotion and its own centre of mass r and velocity v. It limits x, smooths it, and applies it.
typedef struct KeelFrameInertia {
  float scale;              // how much of the frame's motion the body feels, from none at 0 to all at 1; 0
  float max_acceleration;   // m/s^2, the limit on the length of x; 20
  uint32_t smoothing_ticks; // at least 1: each step closes 2 / (smoothing_ticks + 1) of the gap to x; 6
  float min_acceleration;   // m/s^2: a smoothed value shorter than this is kept but not applied; 0.05
} KeelFrameInertia;

typedef struct KeelFrameDef {
  KeelVec3 size;            // of the box of its interior, unless that has parts; (1, 1, 1)
  KeelVec3 center;          // of that box, in the carrier's axes; zero
  KeelVec3 gravity;         // in frame axes, so it turns with the carrier; (0, -9.81, 0)
  KeelFrameInertia inertia; // for contents that have none of their own
  // Whether it is only a change of coordinates, in place of `gravity` and all frame inertia. Its contents then feel the
  // gravity outside and every inertial force, and push back on a dynamic carrier. False.
  bool physical;
  float margin;  // m: how far outside a body's centre of mass must be for it to leave; 0.35
  uint64_t mask; // only a body with a shape in one of these layers crosses by itself; all
} KeelFrameDef;

// How a frame's origin moves through the root space, in frame axes. It is sampled when the frame is made and at the end
// of each step, so contents feel it one step late.
typedef struct KeelFrameMotion {
  KeelVec3 acceleration;
  KeelVec3 angular_velocity;
  KeelVec3 angular_acceleration;
} KeelFrameMotion;

KEEL_API KeelFrameInertia keel_frame_inertia(void);
KEEL_API KeelFrameDef keel_frame_def(void);

// Makes a body a carrier. The frame has the carrier's origin and axes, and its contents see the carrier's shapes as
// fixed ground. A body has at most one frame, and may itself be in another. `def` may be null for the defaults.
KEEL_API KeelFrame keel_frame_create(KeelWorld *world, KeelBody carrier, const KeelFrameDef *def);

// Moves the contents to the carrier's own space, as keel_body_set_frame does, and destroys the frame.
KEEL_API KeelStatus keel_frame_destroy(KeelWorld *world, KeelFrame frame);

KEEL_API bool keel_frame_exists(const KeelWorld *world, KeelFrame frame);
KEEL_API KeelStatus keel_frame_get_def(const KeelWorld *world, KeelFrame frame, KeelFrameDef *def);
KEEL_API KeelStatus keel_frame_set_def(KeelWorld *world, KeelFrame frame, const KeelFrameDef *def);
KEEL_API KeelStatus keel_frame_get_carrier(const KeelWorld *world, KeelFrame frame, KeelBody *carrier);
KEEL_API KeelStatus keel_frame_get_motion(const KeelWorld *world, KeelFrame frame, KeelFrameMotion *motion);

// Makes the interior the union of convex parts, placed in the carrier's axes, or with none the def's box again. Its
// size, by which frames are compared, is then the sum of their volumes.
KEEL_API KeelStatus keel_frame_set_interior(KeelWorld *world, KeelFrame frame, const KeelProbe *parts, size_t count);

// Writes up to `capacity` parts, and in `count` how many there are.
KEEL_API KeelStatus keel_frame_get_interior(const KeelWorld *world, KeelFrame frame, KeelProbe *parts, size_t capacity,
                                            size_t *count);

// The frame that the body is in, and the one that it carries. Each is null if there is none.
KEEL_API KeelStatus keel_body_get_frame(const KeelWorld *world, KeelBody body, KeelFrame *frame);
KEEL_API KeelStatus keel_body_get_carried_frame(const KeelWorld *world, KeelBody body, KeelFrame *frame);

// Moves the body to another space. It keeps its handle, contacts and joints, and its pose, velocity and spin in the
// root space. Its frame inertia starts again from zero. A carrier cannot enter its own frame or one inside it. Unless
// `cross` is off, the next step moves the body to the frame that it is inside.
KEEL_API KeelStatus keel_body_set_frame(KeelWorld *world, KeelBody body, KeelFrame frame);

// Whether the body enters and leaves frames by itself. A static body never does.
KEEL_API KeelStatus keel_body_set_cross(KeelWorld *world, KeelBody body, bool cross);

// A body crossed by itself at the end of the last step. Either frame may be null, for the root space.
typedef struct KeelCrossEvent {
  KeelBody body;
  KeelFrame from, to;
} KeelCrossEvent;

// In a fixed order. The array lasts until the next step, restore or trim.
KEEL_API const KeelCrossEvent *keel_world_cross_events(const KeelWorld *world, size_t *count);

// Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A vector, such as a
// force, only turns. A velocity is that of something at `point`, which is in `from`.
KEEL_API KeelStatus keel_frame_convert_point(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelPos *point);
KEEL_API KeelStatus keel_frame_convert_vector(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelVec3 *vector);
KEEL_API KeelStatus keel_frame_convert_pose(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelPose *pose);
KEEL_API KeelStatus keel_frame_convert_velocity(const KeelWorld *world, KeelFrame from, KeelFrame to, KeelPos point,
                                                KeelVelocity *velocity);
KEEL_API KeelStatus keel_frame_convert_angular_velocity(const KeelWorld *world, KeelFrame from, KeelFrame to,
                                                        KeelVec3 *angular_velocity);

// Gives the body settings of its own or, with null, has it follow its frame's again.
KEEL_API KeelStatus keel_body_set_frame_inertia(KeelWorld *world, KeelBody body, const KeelFrameInertia *inertia);

// The settings in force: the body's own, else its frame's, else the defaults.
KEEL_API KeelStatus keel_body_get_frame_inertia(const KeelWorld *world, KeelBody body, KeelFrameInertia *inertia);

// The acceleration that frame inertia applied in the last step that the body was awake for, in frame axes. It is zero
// outside a frame, for a body that is not dynamic or not active, and at a scale of 0.
// In a physical frame it is the whole inertial acceleration as the last step ended.
KEEL_API KeelStatus keel_body_get_applied_inertia(const KeelWorld *world, KeelBody body, KeelVec3 *applied);

#endif
