// What a world keeps for saving and for parcels, and what packing and unpacking share.
//
// A parcel is a signature, a byte of flags, a directory of ids, the assets, the rows, any padding and a checksum. Each
// row is followed by those that it owns. A reference is written as a name, which counts from 1:
//   a body     twice its place in the directory, plus 1 for its hull; the packed bodies come first, then the strangers
//   a space    its carrier's place
//   a shape    its place among the packed bodies' shapes, or after them among those of strangers that are named
//   a joint    its place in the parcel;  a wheel, in its vehicle;  a fluid, in the order of creation
//   a list that is owned: its length
#pragma once

#include "archive/assets.h"
#include "archive/rows.h"
#include "world/check.h"

enum { PARCEL_DETAIL = 3, PARCEL_WORLD = 4, PARCEL_SENSES = 8 };

typedef struct Revised {
  uint64_t digest, revision;
} Revised;

typedef struct Inventory {
  Numbering digests;
  ARRAY(uint32_t) shapes; // by the number of a digest, one that had it
} Inventory;

typedef struct Buffers {
  RowCoder coders[TABLE_NAMES];
  Writer rows, parcel;
  Numbering bodies, shapes, joints; // rows of the world, by their names
  Numbering keys;                   // for one task at a time, as are the next two
  ARRAY(uint64_t) order;
  ARRAY(uint64_t) spare;
  Shelf shelf;
  Inventory inventory;
} Buffers;

typedef struct Post {
  Watcher watcher;
  uint32_t signature; // of the fields that travel
  Buffers *buffers;   // a trim frees them

  ARRAY(uint8_t) note;

  // See revisions.c. Row 0 stands for the world's own part.
  uint64_t revision;
  ARRAY(Revised) revised; // for each row of the bodies
  ARRAY(uint64_t) latest; // for each 64 of those
} Post;

static inline Post *post_of(const KeelWorld *world) { return world ? (Post *)world->watchers[POST] : NULL; }

// The world's, with its buffers emptied. Null if memory ran out.
Post *kl_open_post(KeelWorld *world);

static inline KeelStatus parcel_starved(KeelError *error) {
  return kl_fail(error, KEEL_OUT_OF_MEMORY, "out of memory for a parcel");
}

// What a pack or an unpack is about.
typedef struct Scope {
  KeelWorld *world;
  State *state;
  Buffers *buffers;
  uint32_t count; // the packed bodies have the first so many names
  Part last;      // of the parts that travel
  bool whole_world, senses;
  uint32_t started; // a bit for each table whose coder is
} Scope;

static inline Part last_part(KeelParcelDetail detail) { return (Part)(SITUATED + (int)detail); }

static inline uint32_t packed_row(const Scope *scope, uint32_t name) {
  return (uint32_t)scope->buffers->bodies.keys.items[name - 1];
}

static inline bool is_packed(const Scope *scope, uint32_t body) {
  return kl_number_of(&scope->buffers->bodies, body) - 1 < scope->count;
}

RowCoder *kl_coder_for(Scope *scope, TableName table);

// Whether a row of the zones or the fluids is in use, and goes with the packed bodies or the world's own part.
bool kl_region_is_packed(const Scope *scope, TableName table, uint32_t row);

// Fills `order` with the rows of the packed bodies' joints, rising. It needs room for twice as many as the world has.
MUST_USE bool kl_list_joints(const Scope *scope);

// inventory.c
// Gives the asset with that digest which one of the world's shapes uses, or null. Returns false if memory ran out.
MUST_USE bool kl_find_asset(KeelWorld *world, Inventory *inventory, uint64_t digest, const KeelAsset **asset);
// After a parcel has given the shape its asset.
void kl_note_asset(KeelWorld *world, Inventory *inventory, uint32_t shape);

// pack.c
// A digest of a body's description, or with 0 of the world's own.
MUST_USE bool kl_digest_description(KeelWorld *world, uint32_t body, uint64_t *digest);
