# The rules of the ledger are pure, and a shared library would hide them.
set(worker ${PROJECT_SOURCE_DIR}/net/worker)
keel_add_test(worker_ledger SOURCES ledger.c ${worker}/ledger.c ${worker}/list.c ${worker}/record.c)
target_include_directories(test_worker_ledger PRIVATE ${worker} ${worker}/include ${worker}/..)

if(NOT KEEL_COMMAND)
  return()
endif()
# These need a server, so the tests in Python run them.
foreach(kind embedded starved)
  add_executable(${kind}_workers ${kind}.c table.c)
  keel_set_options(${kind}_workers)
  target_link_libraries(${kind}_workers PRIVATE keel_test_support keel_worker)
endforeach()
target_link_options(starved_workers PRIVATE LINKER:--wrap=malloc)

set(programs KEEL=$<TARGET_FILE:keel_cli> KEEL_EMBEDDED=$<TARGET_FILE:embedded_workers>
             KEEL_STARVED=$<TARGET_FILE:starved_workers>)
if(KEEL_EXAMPLES)
  list(APPEND programs KEEL_SHARD=$<TARGET_FILE:shard>)
endif()
add_test(NAME workers COMMAND ${KEEL_PYTHON} -B crew.py WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
# It runs in real time, and takes its own tests side by side.
set_tests_properties(workers PROPERTIES ENVIRONMENT "${programs}" RUN_SERIAL ON)
