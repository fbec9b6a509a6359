set(sources
  base/error.c base/keys.c base/memory.c base/pool.c base/system.c base/team.c
  math/scalar.c
  geometry/measure.c
  state/links.c state/state.c state/table.c
  frames/motion.c frames/sample.c
  collision/broad.c collision/proxy.c collision/tree.c
  solver/colors.c
  islands/find.c islands/plan.c islands/sleep.c
  world/body.c world/check.c world/contacts.c world/force.c world/frame.c world/mass.c world/motion.c world/shape.c
  world/snapshot.c world/solve.c world/step.c world/world.c)

set(wide_sources
  collision/boxes.wide.c collision/forecast.wide.c collision/manifold.wide.c collision/narrow.wide.c
  collision/rounds.wide.c
  solver/bodies.wide.c solver/contacts.wide.c solver/prepare.wide.c solver/solve.wide.c
  fields/fields.wide.c
  world/kernels.wide.c)

set(widths 1 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND widths 8 16)
  set(flags_8 -mavx2 -mbmi -mpopcnt)
  set(flags_16 ${flags_8} -mavx512f -mavx512dq -mavx512vl)
endif()

function(keel_set_core_options target)
  keel_set_options(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  # The kernels say what is wide. Pairing up the scalar code only adds shuffles.
  target_compile_options(${target} PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
endfunction()

find_package(Threads REQUIRED)
add_library(keel ${sources})
keel_set_core_options(keel)
target_link_libraries(keel PRIVATE Threads::Threads m)

foreach(width IN LISTS widths)
  add_library(keel_lanes_${width} OBJECT ${wide_sources})
  keel_set_core_options(keel_lanes_${width})
  target_compile_definitions(keel_lanes_${width} PRIVATE LANES=${width})
  target_compile_options(keel_lanes_${width} PRIVATE ${flags_${width}})
  target_sources(keel PRIVATE $<TARGET_OBJECTS:keel_lanes_${width}>)
endforeach()

install(TARGETS keel)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/keel TYPE INCLUDE)
