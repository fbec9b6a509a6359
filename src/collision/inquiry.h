// Searching a space, and those that it borders on, with a ray or a convex probe. It only reads, and needs no lock and
// no memory.
//
// What is found on a shape depends on that shape and the probe alone, and ties go to the lower row, so no tree's shape
// ever shows.
#pragma once

#include "collision/broad.h"
#include "collision/walk.h"

typedef struct Find {
  double distance;
  uint32_t body, shape; // the body may be in any space, and is a hull where a carrier is seen from within its frame
  Meeting touch;        // in the shape's axes
} Find;

// Each gets its own copy of the search.
typedef enum Manner { RAY, CAST, NEAR, OVERLAP } Manner;

static inline bool manner_moves(Manner manner) { return manner == RAY || manner == CAST; }
static inline Gait gait_of(Manner manner) { return manner == NEAR ? OUTWARD : manner == OVERLAP ? WITHIN : ALONG; }

typedef struct Inquiry Inquiry;
typedef bool ShapeTest(void *context, uint32_t shape);
typedef void FindTaker(Inquiry *inquiry, const Find *find);

struct Inquiry {
  const State *state;
  const Forest *forest;
  uint32_t space;
  bool fixed_only; // leaves out the dynamic bodies, and all other spaces
  bool which_only; // of an overlap: its finds have no depth, normal or point
  ShapeTest *accepts;
  FindTaker *take; // gets every find; a negative limit then ends a ray or a cast. Null keeps only the nearest.
  void *context;

  KeelPos position;
  Quat rotation; // these two are not read for a ray
  Geometry probe;
  KeelPos direction; // unit
  double travel;     // its whole length
  double limit;      // on the distance of a find

  Find nearest; // its shape is 0 if there is none
};

// Sets the direction and the limit. With no travel nothing will be found.
static inline void inquiry_aim(Inquiry *inquiry, Vec3 travel) {
  KeelPos wide = pos_from(travel);
  double distance = pos_length(wide);
  inquiry->direction = pos_scale(wide, distance > 0 ? 1 / distance : 0);
  inquiry->travel = distance;
  inquiry->limit = distance > 0 ? distance : -1;
}

void kl_inquire_ray(Inquiry *inquiry);
void kl_inquire_cast(Inquiry *inquiry);
// These two have no direction. The limit of an overlap is 0.
void kl_inquire_near(Inquiry *inquiry);
void kl_inquire_overlap(Inquiry *inquiry);

// Goes on with one body of the inquiry's space, and keeps what has been found so far.
void kl_inquire_body(Inquiry *inquiry, Manner manner, uint32_t body);

// In the space of the search. The point is of a probe's find; a ray's is along the ray.
Vec3 kl_find_normal(const Inquiry *inquiry, const Find *find);
KeelPos kl_find_point(const Inquiry *inquiry, const Find *find);

// For the step: the first of a space's non-dynamic shapes that a moving ball presses on.
Find kl_first_fixed_hit(const State *state, const Forest *forest, uint32_t space, KeelPos center, float radius,
                        Vec3 travel, ShapeTest *accepts, void *context);
