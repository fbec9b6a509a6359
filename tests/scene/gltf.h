// Pieces of glTF text for tests, with single quotes as `parse` takes them.
#pragma once

#include "stage.h"

#define GLTF(keys) "{'asset': {'version': '2.0'}, " keys "}"
#define KHR(keys) "'extensions': {'KHR_physics_rigid_bodies': {" keys "}}"
#define OMI(keys) "'extensions': {'OMI_physics_body': {" keys "}}"
#define KHR_COLLIDER(keys) KHR("'collider': {'geometry': {" keys "}}")

#define KHR_FILE(shapes, lists, nodes)                                                                                 \
  GLTF("'extensions': {'KHR_implicit_shapes': {'shapes': [" shapes "]}, 'KHR_physics_rigid_bodies': {" lists "}},"     \
       "'nodes': [" nodes "]")
#define OMI_FILE(shapes, nodes)                                                                                        \
  GLTF("'extensions': {'OMI_physics_shape': {'shapes': [" shapes "]}}, 'nodes': [" nodes "]")
