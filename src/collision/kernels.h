// The wide stages of collision. Those that take a span of words work on the rows of an `awake` column that lie in it,
// and write only to those rows.
#pragma once

#include "collision/sieve.h"
#include "lanes/gather.h"

// Writes each body's forecast, and marks it unplaced if that would take it out of its proxy.
void WIDE(kl_forecast)(State *state, Span words);

// Makes a new manifold for each contact whose old one no longer holds, and marks those that the world must act on.
Tidings WIDE(kl_collide)(State *state, Span words);

// See Sieves.
uint32_t WIDE(kl_sift_bodies)(const State *state, BodyPair *pairs, uint32_t total);
uint32_t WIDE(kl_sift_shapes)(const State *state, Pair *pairs, uint32_t total);

// The same test for some of the pairs, as a bit for each lane.
uint32_t WIDE(kl_pairs_may_meet)(const State *state, const Pair *pairs, const Rows *rows);
