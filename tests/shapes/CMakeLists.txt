pkg_check_modules(QHULL REQUIRED IMPORTED_TARGET qhull_r)

foreach(topic bad_assets drawing events impacts kinds surfaces)
  keel_add_test(${topic} SOURCES ${topic}.c)
endforeach()
keel_add_test(hulls SOURCES hulls.c LIBRARIES PkgConfig::QHULL)

add_library(keel_test_figures STATIC figures.c)
keel_set_options(keel_test_figures)
target_link_libraries(keel_test_figures PUBLIC keel_test_support)
foreach(topic meetings rough_ground swarms)
  keel_add_test(${topic} SOURCES ${topic}.c LIBRARIES keel_test_figures)
endforeach()

# It calls the core's internal functions, which a shared library hides.
if(NOT BUILD_SHARED_LIBS)
  keel_add_test(triangles SOURCES triangles.c)
  target_include_directories(test_triangles PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
