add_library(keel_scene
  act.c characters.c description.c digest.c files.${KEEL_SYSTEM}.c finish.c instance.c load.c message.c schedule.c
  save_file.c sharing.c stream.c
  gltf/accessors.c gltf/affine.c gltf/bodies.c gltf/buffers.c gltf/colliders.c gltf/document.c gltf/glb.c gltf/joints.c
  gltf/meshes.c gltf/nodes.c gltf/shapes.c gltf/surfaces.c gltf/values.c
  json/actions.c json/assets.c json/bodies.c json/document.c json/joints.c json/reader.c json/shapes.c json/spelling.c
  json/characters.c json/values.c
  influences.c gltf/gravity.c json/influencers.c json/zones.c
  vehicles.c json/vehicles.c)
keel_set_options(keel_scene)
target_include_directories(keel_scene PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(keel_scene PUBLIC keel PRIVATE m)

set(packages jansson>=2.14)
if(KEEL_JANSSON)
  include(../cmake/jansson.cmake)
  target_link_libraries(keel_scene PRIVATE $<BUILD_INTERFACE:keel_jansson>)
  set(packages "")
endif()
keel_package_library(keel_scene DESCRIPTION "Scene files and glTF for Keel" PACKAGES ${packages})
if(KEEL_INSTALL)
  install(FILES keel-scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/keel)
endif()
