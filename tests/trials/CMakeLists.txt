foreach(topic heaps burials extremes rates strains)
  keel_add_test(awkward_${topic} SOURCES ${topic}.c LIBRARIES keel_vehicle_support)
endforeach()

add_library(keel_churn STATIC audience.c chores.c churn.c things.c)
keel_set_options(keel_churn)
target_link_libraries(keel_churn PUBLIC keel_test_support)
keel_add_test(scarcity SOURCES scarcity.c LIBRARIES keel_churn)
keel_add_test(soak SOURCES soak.c LIBRARIES keel_churn)

# The sanitizers would take a minute over these, and a part runs the same code.
if(CMAKE_C_FLAGS_DEBUG MATCHES "sanitize")
  target_compile_definitions(test_scarcity PRIVATE STRIDE=9)
  target_compile_definitions(test_awkward_heaps PRIVATE SKIPPED="a_thousand_*")
endif()
