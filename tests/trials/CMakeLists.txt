foreach(topic heaps extremes rates strains)
  keel_add_test(awkward_${topic} SOURCES ${topic}.c LIBRARIES keel_vehicle_support)
endforeach()

add_library(keel_churn STATIC audience.c chores.c churn.c things.c)
keel_set_options(keel_churn)
target_link_libraries(keel_churn PUBLIC keel_test_support)
keel_add_test(scarcity SOURCES scarcity.c LIBRARIES keel_churn)
keel_add_test(soak SOURCES soak.c LIBRARIES keel_churn)
