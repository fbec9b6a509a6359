find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME layering_check COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_check_layers.py)
add_test(NAME bindings_generator COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_bindings.py)
add_test(NAME api_reference COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_reference.py)
add_test(NAME manual COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py)
set_tests_properties(api_reference layering_check bindings_generator PROPERTIES
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools;CC=${CMAKE_C_COMPILER}")
