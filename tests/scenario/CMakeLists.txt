# The scenario needs only the core, so this folder is also a project of its own, for targets that have no cmocka.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.22)
  project(keel_scenario LANGUAGES C)
  add_subdirectory(../.. keel)
endif()

add_library(keel_scenario STATIC scenario.c tires.c)
keel_set_options(keel_scenario)
target_include_directories(keel_scenario PUBLIC ..)
target_link_libraries(keel_scenario PUBLIC keel)

add_executable(print_hashes print_hashes.c)
keel_set_options(print_hashes)
target_link_libraries(print_hashes PRIVATE keel_scenario)
