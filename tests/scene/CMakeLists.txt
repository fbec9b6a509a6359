foreach(topic building parts actions characters vehicles influences placing refusals sharing spelling gltf_shapes gltf_bodies)
  keel_add_test(scene_${topic} SOURCES ${topic}.c stage.c LIBRARIES keel_scene)
endforeach()

# It reads the loader's tables, which a shared library would hide.
keel_add_test(scene_schema SOURCES schema.c $<TARGET_OBJECTS:keel_scene> LIBRARIES PkgConfig::keel_jansson)
target_include_directories(test_scene_schema PRIVATE ${PROJECT_SOURCE_DIR}/scene ${PROJECT_SOURCE_DIR}/scene/include)
target_compile_definitions(test_scene_schema PRIVATE SCHEMA="${PROJECT_SOURCE_DIR}/scene/keel-scene.schema.json")

# Few machines have a locale with decimal commas installed, so the test brings its own. localedef ends with status 1
# when it has only warned of the categories that are left out.
add_custom_command(TARGET test_scene_spelling POST_BUILD
  COMMAND localedef --quiet --force -f ${CMAKE_CURRENT_SOURCE_DIR}/comma.charmap
          -i ${CMAKE_CURRENT_SOURCE_DIR}/comma.locale ${CMAKE_CURRENT_BINARY_DIR}/comma || test $$? = 1)
target_compile_definitions(test_scene_spelling PRIVATE LOCALES="${CMAKE_CURRENT_BINARY_DIR}")

# The linker cannot reach the calls within a shared library.
if(NOT BUILD_SHARED_LIBS)
  keel_add_test(scene_scarcity SOURCES scarcity.c LIBRARIES keel_scene PkgConfig::keel_jansson)
  target_compile_definitions(test_scene_scarcity PRIVATE SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds/*")
  target_link_options(test_scene_scarcity PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup,--wrap=free)
  # The audit's own snapshots would be counted and made to fail.
  set_tests_properties(scene_scarcity PROPERTIES ENVIRONMENT_MODIFICATION KEEL_AUDIT=unset:)
endif()
