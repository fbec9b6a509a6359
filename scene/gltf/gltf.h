// Reading the physics of a glTF or GLB file into a scene.
#pragma once

#include "../contents.h"
#include "../json/reader.h"

// Where a document came from.
typedef struct Origin {
  const char *source;
  bool is_file; // whether `source` is a path, beside which buffers may lie
  size_t size;  // of the whole file
  Bytes chunk;  // a GLB's own buffer
  KeelSceneOptions options;
} Origin;

bool kl_is_glb(Bytes start);
bool kl_glb_split(Bytes file, Bytes *text, Bytes *chunk, const char *source, KeelError *error);

bool kl_gltf_read(const Value *document, const Origin *origin);
