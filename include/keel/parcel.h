// Parcels: bodies, with all that belongs to them, as bytes for another process.
//
// A parcel names bodies by their ids, so it means the same in every world. It is for processes that run the same
// release; to keep a world, see save.h. Unpacking any bytes at all is safe.
#ifndef KEEL_PARCEL_H
#define KEEL_PARCEL_H

#include "asset.h"
#include "role.h"

// Each has all that the one before it has.
typedef enum KeelParcelDetail {
  // Shapes, settings, frame, joints, influencer, vehicle, character, boat, and the zones and fluids on it or in its
  // frame; its id, epoch and tag. A new body is at rest at the origin of the frame that it was in, and one that is
  // already there keeps its frame and motion. For a sender that has a cheaper way to send motion.
  KEEL_PARCEL_DESCRIPTION,
  KEEL_PARCEL_MOTION,   // exact pose, velocities, sleep and controls: for a ghost or a client
  KEEL_PARCEL_HANDOVER, // contacts, the forces in them and in joints and wheels, smoothing: for a new authority
} KeelParcelDetail;

typedef struct KeelPackDef {
  const KeelBody *bodies;
  size_t body_count;
  KeelParcelDetail detail; // KEEL_PARCEL_HANDOVER
  bool contents;           // whether all that is in their frames goes too, at any depth; true
  bool world;  // whether the rate, gravity, sleep setting, step count, and the root's zones and fluids go too; false
  bool assets; // whether assets go whole, each once, or only by digest; true
} KeelPackDef;

KEEL_API KeelPackDef keel_pack_def(void);

// The bytes belong to the world, and last until its next pack or trim. Returns null on failure. It changes no hash, and
// allocates only when a parcel outgrows those before it.
KEEL_API const uint8_t *keel_world_pack(KeelWorld *world, const KeelPackDef *def, size_t *size);

typedef struct KeelUnpackDef {
  KeelRole role; // that its bodies are to have here; KEEL_AUTHORITY
  // Where an asset that came only by digest is looked for, after those that the world's shapes use.
  const KeelAsset *const *assets;
  size_t asset_count;
} KeelUnpackDef;

KEEL_API KeelUnpackDef keel_unpack_def(void);

// All or nothing. A body whose id the world has is updated in place and keeps its handle and user data.
// It loses what the parcel no longer has, but for a joint to a moving body that this world has authority over.
// A joint, contact, seat or movement parent whose other body is neither in the parcel nor in the world is left out. A
// joint travels with both its bodies, so it comes with the second; a seat or parent comes with its rider alone.
//   KEEL_BAD_DATA  the bytes are no parcel of this release, or describe what cannot be
//   KEEL_STALE     the world has one of the bodies at a later epoch
//   KEEL_MISSING   the world lacks the frame that a body is in, or an asset that came only by digest
KEEL_API KeelStatus keel_world_unpack(KeelWorld *world, const uint8_t *bytes, size_t size, const KeelUnpackDef *def);

// Each writes up to `capacity`, and returns how many the parcel has; 0 if it is damaged. Carriers come before contents.
KEEL_API size_t keel_parcel_get_ids(const uint8_t *bytes, size_t size, uint64_t *ids, size_t capacity);
KEEL_API size_t keel_parcel_get_digests(const uint8_t *bytes, size_t size, uint64_t *digests, size_t capacity);

// Names an asset by its contents, alike on every machine. It is no defence against forgery.
KEEL_API uint64_t keel_asset_digest(const KeelAsset *asset);

// The asset with that digest which one of the world's shapes uses, or null. It takes no reference.
KEEL_API const KeelAsset *keel_world_find_asset(const KeelWorld *world, uint64_t digest);

// One asset by itself. Returns the size, or 0 if memory ran out, and writes the bytes if they fit.
KEEL_API size_t keel_asset_pack(const KeelAsset *asset, uint8_t *bytes, size_t capacity);
KEEL_API KeelAsset *keel_asset_unpack(const uint8_t *bytes, size_t size, const KeelAllocator *allocator,
                                      KeelError *error);

// Revisions tell a sender what to describe again. Call keel_world_revise once a tick: it looks only at bodies that
// calls have named since the last time, and returns the world's revision, which rises if any description has really
// changed. Motion, forces, sleep, controls, roles and crossings are no such change. A new body is one.
// Returns 0 if memory ran out, and the next call then makes up for it.
KEEL_API uint64_t keel_world_revise(KeelWorld *world);

// Writes up to `capacity` of the bodies whose descriptions changed after revision `since`, and returns how many did.
// The null handle stands for the world's own part. Bodies that have not changed cost it little.
KEEL_API size_t keel_world_get_revised(const KeelWorld *world, uint64_t since, KeelBody *bodies, size_t capacity);

#endif
