add_library(keel_scene
  act.c build.c characters.c contents.c description.c digest.c files.${KEEL_SYSTEM}.c finish.c influences.c instance.c
  load.c message.c save_file.c schedule.c sharing.c vehicles.c
  gltf/accessors.c gltf/affine.c gltf/bodies.c gltf/buffers.c gltf/colliders.c gltf/document.c gltf/glb.c gltf/gravity.c
  gltf/joints.c gltf/meshes.c gltf/nodes.c gltf/shapes.c gltf/surfaces.c gltf/values.c
  json/actions.c json/assets.c json/bodies.c json/characters.c json/document.c json/influencers.c json/joints.c
  json/parser.c json/reader.c json/shapes.c json/spelling.c json/values.c json/vehicles.c json/zones.c)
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
