keel_add_test(cli_decimal SOURCES decimal.c ${PROJECT_SOURCE_DIR}/cli/decimal.c)
target_include_directories(test_cli_decimal PRIVATE ${PROJECT_SOURCE_DIR}/cli)

set(KEEL_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python for the command-line tests; it needs jsonschema")

set(topics run awkward saving view failures documents gltf public_gltf)
set(programs KEEL=$<TARGET_FILE:keel_cli>)
# A sanitizer cannot start under a cap on memory.
if(NOT CMAKE_C_FLAGS_DEBUG MATCHES "sanitize")
  list(APPEND topics limits)
endif()
if(KEEL_EXAMPLES)
  list(APPEND topics examples showcases tutorial)
  list(APPEND programs KEEL_EXAMPLES=$<TARGET_FILE_DIR:hello>)
endif()
if(KEEL_NET)
  list(APPEND topics key serve serve_failures)
  if(KEEL_EXAMPLES)
    list(APPEND topics voyage)
  endif()
endif()

foreach(topic ${topics})
  add_test(NAME cli_${topic} COMMAND ${KEEL_PYTHON} -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli_${topic} PROPERTIES ENVIRONMENT "${programs}" SKIP_RETURN_CODE 77)
endforeach()
