find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(keel_test_support STATIC
  support/assets.c support/build.c support/check.c support/gap.c support/heap.c support/measure.c support/refusal.c)
keel_set_options(keel_test_support)
target_include_directories(keel_test_support PUBLIC .)
target_link_libraries(keel_test_support PUBLIC keel PkgConfig::CMOCKA Threads::Threads m)

# keel_add_test(name SOURCES ... [LIBRARIES ...]) builds the cmocka program test_<name> and registers it as <name>.
function(keel_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${test_SOURCES})
  keel_set_options(test_${name})
  target_link_libraries(test_${name} PRIVATE keel_test_support ${test_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

add_subdirectory(scenario)
add_subdirectory(core)
add_subdirectory(shapes)
add_subdirectory(queries)
add_subdirectory(public)
add_subdirectory(tools)
if(KEEL_SCENE)
  add_subdirectory(scene)
  add_subdirectory(cli)
endif()
