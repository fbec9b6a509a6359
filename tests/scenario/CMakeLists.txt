# This folder needs no cmocka, so it is also a project of its own, which tests an installation for any processor.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.22)
  project(keel_scenario LANGUAGES C)
  find_package(keel REQUIRED)
  include(../../cmake/options.cmake)
endif()

add_library(keel_scenario STATIC carriers.c harbour.c meddling.c movers.c parts.c scenario.c tires.c yard.c)
keel_set_options(keel_scenario)
target_include_directories(keel_scenario PUBLIC ..)
target_link_libraries(keel_scenario PUBLIC keel::keel)

add_executable(print_hashes print_hashes.c)
keel_set_options(print_hashes)
target_link_libraries(print_hashes PRIVATE keel_scenario)

if(TARGET keel::scene)
  add_executable(print_scene_hashes print_scene_hashes.c)
  keel_set_options(print_scene_hashes)
  target_link_libraries(print_scene_hashes PRIVATE keel::scene)
endif()
