add_library(keel_exhibit STATIC exhibit.c)
keel_set_options(keel_exhibit)
target_include_directories(keel_exhibit PUBLIC ..)
target_link_libraries(keel_exhibit PUBLIC keel)

add_library(keel_archive_support STATIC courier.c)
keel_set_options(keel_archive_support)
target_link_libraries(keel_archive_support PUBLIC keel_test_support keel_scenario keel_exhibit)

add_executable(make_sample make_sample.c)
keel_set_options(make_sample)
target_link_libraries(make_sample PRIVATE keel_exhibit)

foreach(topic images named_assets parcels)
  keel_add_test(${topic} SOURCES ${topic}.c LIBRARIES keel_archive_support)
endforeach()
target_compile_definitions(test_images PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

# These look inside the library, at the lists of columns and at states that no call could make. A shared one hides that.
if(NOT BUILD_SHARED_LIBS)
  add_library(keel_insides STATIC insides.c)
  keel_set_options(keel_insides)
  target_include_directories(keel_insides PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(keel_insides PRIVATE _GNU_SOURCE)
  target_link_libraries(keel_insides PUBLIC keel)
  foreach(topic diff fields forgeries)
    keel_add_test(${topic} SOURCES ${topic}.c LIBRARIES keel_archive_support keel_insides)
  endforeach()
endif()
