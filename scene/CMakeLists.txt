# A cross build brings its own.
if(NOT TARGET PkgConfig::JANSSON)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)
endif()

add_library(keel_scene
  act.c characters.c description.c finish.c instance.c load.c message.c schedule.c
  gltf/accessors.c gltf/affine.c gltf/bodies.c gltf/buffers.c gltf/colliders.c gltf/document.c gltf/glb.c gltf/joints.c
  gltf/meshes.c gltf/nodes.c gltf/shapes.c gltf/surfaces.c gltf/values.c
  json/actions.c json/assets.c json/bodies.c json/document.c json/joints.c json/reader.c json/shapes.c json/spelling.c
  json/characters.c json/values.c
  influences.c gltf/gravity.c json/influencers.c json/zones.c
  vehicles.c json/vehicles.c)
add_library(keel::scene ALIAS keel_scene)
keel_set_options(keel_scene)
target_include_directories(keel_scene PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(keel_scene PUBLIC keel PRIVATE PkgConfig::JANSSON m)
if(BUILD_SHARED_LIBS)
  set_target_properties(keel_scene PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()

install(TARGETS keel_scene)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES keel-scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/keel)
