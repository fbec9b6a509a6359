// A seeded world with shapes of every kind, and the same shapes as brute force sees them.
#ifndef KEEL_TESTS_GALLERY_H
#define KEEL_TESTS_GALLERY_H

#include "brute.h"
#include "support/build.h"

enum { MOST_BODIES = 128, MOST_EXHIBITS = 512 };

#define GALLERY_REACH 9.0 // from its centre to the farthest body

typedef struct Gallery {
  KeelWorld *world;
  Dice dice;
  Facets hull, mesh, field;
  KeelFrame frame; // in which bodies are made, and queries asked
  Vector center;
  KeelBody bodies[MOST_BODIES];
  size_t body_count;
} Gallery;

typedef struct Exhibit {
  Piece piece;
  KeelShape shape;
  KeelShapeInfo info;
} Exhibit;

// With no bodies yet.
Gallery *open_gallery(uint64_t seed, const KeelWorldDef *def);
void close_gallery(Gallery *gallery);

// Each has a random type, velocity and shapes.
KeelBody add_exhibit_body(Gallery *gallery, int shapes);
void add_exhibit(Gallery *gallery, KeelBody body, double reach);
void fill_gallery(Gallery *gallery, int bodies);

// What a query with these settings should see, as the getters tell it.
size_t list_exhibits(const Gallery *gallery, const KeelQueryDef *def, Exhibit exhibits[MOST_EXHIBITS]);

Vector roll_place(Gallery *gallery);
KeelRay roll_ray(Gallery *gallery);
KeelCast roll_cast(Gallery *gallery);
Piece probe_piece(const Gallery *gallery, KeelProbe probe);

// Bit for bit.
bool same_hits(const KeelHit *a, const KeelHit *b, size_t count);

#endif
