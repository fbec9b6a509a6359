// What the targets that end with a world share.
#ifndef KEEL_TESTS_ORDEAL_H
#define KEEL_TESTS_ORDEAL_H

#include "archive/exhibit.h"
#include "fuzz/fuzz.h"

// A copy of the bytes, whose last eight have been made the right checksum. The caller frees it.
uint8_t *sealed_copy(const uint8_t *bytes, size_t size);

KeelWorld *make_empty_world(void);

// The exhibit, early or late. The second has sleepers.
const KeelSnapshot *exhibit_snapshot(bool late);
KeelWorld *copy_exhibit(bool late);

// Aborts unless their hashes are equal, and says where they differ.
void insist_on_equality(const KeelWorld *world, const KeelWorld *other);

// Aborts unless the world can be saved, and loaded again to the same hash.
void insist_on_soundness(KeelWorld *world);

// Steps, queries and packs a world, and destroys it piece by piece.
void put_through_ordeal(KeelWorld *world);

#endif
