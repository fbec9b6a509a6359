// Choosing the four points of a patch that hold a body best.
#pragma once

#include "lanes/either.h"
#include "state/contacts.h"

// In parts of the smaller shape:
#define OVERHANG 5e-4f  // by how much a face is larger, so that equal faces keep all their corners
#define BEARING 2e-2f   // how far behind the deepest a point is when it counts for a quarter
#define ALONGSIDE 0.03f // how far aside of one segment a point of another may lie and still rest on it
#define OFF_FACES 1e-3f // by how much shapes must be nearer than their faces are for that place to be a point too

#define STEEPEST 0.3f // the cosine to the normal under which a face has no say

// Narrows [*enter, *leave] to where a line that runs from `start` to `end` is not negative.
INLINE void keep_inside(Real start, Real end, Real *enter, Real *leave) {
  Real crossing = start / choose(start == end, splat(1e-30f), start - end);
  *enter = maximum(*enter, choose(start < 0.0f, crossing, splat(0)));
  *leave = minimum(*leave, choose(end < 0.0f, crossing, splat(1)));
}

// A candidate is a place across the patch in x and y, with the separation there in z: NO_POINT if it is not a candidate
// after all. Its w is the caller's.
typedef enum Merit { DEEPEST, FARTHEST, WIDEST, OUTERMOST } Merit;

INLINE Real area(Quat from, Quat to, Quat point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

INLINE Real merit_of(Merit merit, const Quat kept[], Quat point) {
  // Among points that are level, the slight slope always picks the same one.
  if (merit == DEEPEST) return 8e-4f * point.x + 6e-4f * point.y - point.z;
  if (merit == FARTHEST)
    return (point.x - kept[0].x) * (point.x - kept[0].x) + (point.y - kept[0].y) * (point.y - kept[0].y);
  if (merit == WIDEST) return absolute(area(kept[0], kept[1], point));
  Real outward = choose(area(kept[0], kept[1], kept[2]) < 0.0f, splat(1), splat(-1));
  return maximum(outward * area(kept[0], kept[1], point),
                 maximum(outward * area(kept[1], kept[2], point), outward * area(kept[2], kept[0], point)));
}

INLINE Quat best_candidate(Merit merit, const Quat kept[], const Quat found[], uint32_t count, Real least, Real fade) {
  Quat best = {splat(0), splat(0), splat(NO_POINT), splat(0)};
  for (uint32_t i = 0; i < count; i++) {
    Real score = merit_of(merit, kept, found[i]);
    if (merit != DEEPEST) {
      Real behind = clamp(1.0f + (found[i].z - kept[0].z) * fade, splat(1), splat(10));
      score /= behind * behind;
    }
    Mask better = (score > least) & (found[i].z < NO_POINT);
    best = choose4(better, found[i], best);
    least = choose(better, score, least);
  }
  return best;
}

// The deepest, the farthest from it, and the two that add the most area. Those that would add too little are absent.
// Where the points are not in one plane, as over a ridge, those that bear may be inner ones: so a point's merit falls
// as it is behind the deepest. But a body that is small beside the speculative distance can topple onto any within a
// step.
INLINE void keep_four(const Quat found[], uint32_t count, Real size, Real near, Quat kept[MAX_POINTS]) {
  Real fade = 1.0f / maximum(BEARING * size, near - 0.1f * size);
  Real least = 1e-4f * size * size, never = splat(1e30f);
  kept[0] = best_candidate(DEEPEST, kept, found, count, -never, fade);
  kept[1] = best_candidate(FARTHEST, kept, found, count, least, fade);
  kept[2] = best_candidate(WIDEST, kept, found, count, choose(kept[1].z < NO_POINT, 10.0f * least, never), fade);
  kept[3] = best_candidate(OUTERMOST, kept, found, count, choose(kept[2].z < NO_POINT, 10.0f * least, never), fade);
}
