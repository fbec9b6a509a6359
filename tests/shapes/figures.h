// Random convex shapes of every kind, and a slow reference for the distance between two. It shares no code with the
// engine.
#ifndef KEEL_TESTS_SHAPES_FIGURES_H
#define KEEL_TESTS_SHAPES_FIGURES_H

#include "support/build.h"

typedef enum Mould { BRICK, PILL, BALL, BARREL, PEBBLE, BOULDER, SHARD, MOULDS } Mould;

enum { MOST_FIGURE_POINTS = 100 };

typedef struct Figure {
  Solid solid; // for a hull, its scale
  size_t count;
  KeelVec3 points[MOST_FIGURE_POINTS]; // of a hull
  Vector position;
  KeelQuat rotation;
  KeelBody body;
  KeelShape shape;
} Figure;

Vector roll_direction(Dice *dice);

// Turned at random, and from half of `size` to all of it across. A PEBBLE is a hull of up to 30 vertices, a BOULDER one
// of 60 or more, and a SHARD a thin one. All are scaled unevenly.
Figure roll_figure(Dice *dice, Mould mould, double size);

// Makes a body from `def` where the figure is. `shape` may be null.
void embody(KeelWorld *world, Figure *figure, KeelBodyDef def, const KeelShapeDef *shape);

// Moves the figure to where its body now is.
void follow(const KeelWorld *world, Figure *figure);

// The width of the empty slab between the two, across a unit direction from a to b.
double gap_across(const Figure *a, const Figure *b, Vector direction);

// From a's nearest point to b's, or zero if they overlap.
Vector way_between(const Figure *a, const Figure *b);

// Brings b from afar along a random line until it is `gap` from a. Returns the normal there, from a to b.
Vector bring_near(Dice *dice, const Figure *a, Figure *b, double gap);

#endif
