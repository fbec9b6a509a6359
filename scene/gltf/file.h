// What the parts of the glTF reader share while they read one file.
#pragma once

#include "../json/format.h"
#include "affine.h"
#include "gltf.h"

#define NONE NOT_FOUND

// The two families of extensions. They have much the same keys, and differ in defaults and in what zero means.
typedef enum Family { KHR, OMI, FAMILY_COUNT } Family;

typedef struct Node {
  uint32_t parent, first_child, next_sibling;
  uint32_t place, extent; // it and its descendants are `extent` entries of the file's `order`, from `place`
  Affine local, world;
  Affine relative; // scratch: to the node whose meshes are being gathered
  Turn turn;       // the product of its own and its ancestors' rotations
  bool in_scene;
  bool has_physics;                   // it or a descendant is a body or a shape
  bool listed;                        // by a compound trigger
  uint32_t mover;                     // the nearest node, from itself upward, that has motion
  uint32_t group;                     // likewise, that is a collider or trigger made only of its descendants
  uint32_t owner;                     // the node whose body has its shapes, or NONE if it is neither a body nor a shape
  uint32_t holder;                    // the nearest owner, to whose body a joint here is fixed
  uint32_t first_member, next_member; // of an owner: the nodes that it owns
  uint32_t body;                      // of an owner: its number in the scene
} Node;

typedef struct Buffer {
  char *path;     // with its links resolved, if it is a file that exists
  int failure;    // otherwise, an errno
  uint8_t *owned; // null for a GLB's own
  Bytes bytes;    // null until a collider needs it
} Buffer;

// The document's lists. Each has null json if the file lacks it.
typedef struct Lists {
  Value extensions, physics[FAMILY_COUNT], shape_sets[FAMILY_COUNT], joint_sets[FAMILY_COUNT]; // hold the rest
  Value nodes, meshes, accessors, views, buffers;
  Value shapes[FAMILY_COUNT], materials[FAMILY_COUNT], filters[FAMILY_COUNT], joints[FAMILY_COUNT];
} Lists;

typedef struct File {
  const Value *document;
  const Origin *origin;
  KeelScene *scene;
  Lists lists;
  Node *nodes;
  uint32_t *order; // the nodes, each followed by its descendants
  uint32_t node_count;
  Buffer *buffers;
  KeelCombine friction_rule, restitution_rule; // of KHR materials that name none
  json_t *systems;                             // from the names of collision systems to their layers
  json_t *files;                               // from the identities of the files that have been read to their buffers
  uint64_t allowance;                          // how much more work the file's size entitles it to
} File;

// A node, and its physics. It points into itself, so it cannot be copied. What the node lacks has null json.
typedef struct Entry {
  uint32_t index;
  Family family;
  Value node, extensions, physics, shape_extension;
  Value motion, collider, trigger, joint;
} Entry;

static inline uint32_t little_endian(const uint8_t *bytes, size_t size) {
  uint32_t number = 0;
  for (size_t i = 0; i < size; i++) number |= (uint32_t)bytes[i] << (8 * i);
  return number;
}

// Each of these returns false once it has reported what is wrong.

// values.c
#define INDEX_RANGE BETWEEN(0, NONE - 1)
#define ANY_RANGE WITHIN(1e30)
Value kl_gltf_member(const Value *object, const char *key);                       // null counts as missing
bool kl_gltf_list(const Value *object, const char *key, Value *list);             // which may be missing
bool kl_gltf_is_text(const Value *value, const char *text);                       // in any letter case
bool kl_gltf_follow(const Value *index, const Value *list, Value *item);          // an object of the list
bool kl_gltf_follow_optional(const Value *index, const Value *list, Value *item); // null json if it is missing or -1
bool kl_gltf_read_numbers(const Value *list, size_t count, double *numbers);
bool kl_gltf_read_physics(File *file, const Value *object, const Key *keys, void *target); // warns of unknown keys
bool kl_gltf_unsupported(const File *file, const Value *value, const char *feature);       // true if it may be skipped
bool kl_gltf_name(File *file, const Entry *entry, NameKind kind, uint32_t number, const char **name);

// Files can use one thing many times over, and claim sizes that nothing backs. So work that is not done once for each
// byte is paid for out of an allowance, which grows with the bytes that have been read. A unit of it is at
// most about 0.1 microseconds and 60 bytes.
void kl_gltf_earn(File *file, uint64_t bytes);
bool kl_gltf_spend(File *file, const Value *cause, uint64_t work);

// nodes.c
bool kl_gltf_read_nodes(File *file);
void kl_gltf_open_node(const File *file, uint32_t index, Entry *entry);

// buffers.c
bool kl_gltf_locate_buffers(File *file);
bool kl_gltf_read_view(File *file, const Value *index, Bytes *bytes, uint32_t *stride); // a stride of 0 means packed

// accessors.c: the caller frees the items, even after a failure.
bool kl_gltf_read_points(File *file, const Value *index, KeelVec3 **points, uint32_t *count);
bool kl_gltf_read_indices(File *file, const Value *index, uint32_t **indices, uint32_t *count);

// meshes.c: the asset of a mesh, or of the meshes of a node and its descendants, with `bake` applied to its points.
bool kl_gltf_mesh_asset(File *file, const Value *given, bool is_hull, const Affine *bake, uint32_t *asset);

// shapes.c: each gives `shape` its geometry and its pose in the body, to whose axes `map` leads from the geometry's.
bool kl_gltf_fit_shape(File *file, const Value *description, Family family, const Affine *map, SceneShape *shape,
                       bool *skipped);
bool kl_gltf_fit_mesh(File *file, const Value *source, bool is_hull, const Affine *map, SceneShape *shape);

// surfaces.c
KeelCombine kl_gltf_default_rule(const File *file, const char *key);
bool kl_gltf_reserve_systems(File *file);
bool kl_gltf_read_material(File *file, const Value *value, Family family, KeelMaterial *material);
bool kl_gltf_read_filter(File *file, const Value *value, Family family, KeelFilter *filter);

// colliders.c
bool kl_gltf_has_geometry(const Value *collider);
bool kl_gltf_add_shapes(File *file, const Entry *entry, SceneBody *body);

// bodies.c
bool kl_gltf_read_bodies(File *file);
Affine kl_gltf_to_body(const File *file, uint32_t owner, uint32_t node); // from the node's axes to those of a body

// gravity.c
bool kl_gltf_read_gravity(File *file);

// joints.c
bool kl_gltf_read_joints(File *file);
