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
  list(APPEND programs KEEL_HELLO=$<TARGET_FILE:hello> KEEL_LOAD_SCENE=$<TARGET_FILE:load_scene>)
  list(APPEND programs KEEL_QUERIES=$<TARGET_FILE:queries> KEEL_DOOR=$<TARGET_FILE:door>
    KEEL_PREDICTION=$<TARGET_FILE:prediction>
    KEEL_REPLICA=$<TARGET_FILE:replica>)
  list(APPEND programs KEEL_TIRE_HOST=$<TARGET_FILE:tire_host> KEEL_FERRY=$<TARGET_FILE:ferry>
    KEEL_SUPPLY_RUN=$<TARGET_FILE:supply_run>)
endif()
if(KEEL_NET)
  list(APPEND topics key serve serve_failures)
  if(KEEL_EXAMPLES)
    list(APPEND topics voyage)
    list(APPEND programs KEEL_SHARED_WORLD=$<TARGET_FILE:shared_world>)
  endif()
endif()

foreach(topic ${topics})
  add_test(NAME cli_${topic} COMMAND ${KEEL_PYTHON} -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli_${topic} PROPERTIES ENVIRONMENT "${programs}" SKIP_RETURN_CODE 77)
endforeach()
