add_library(keel_tire_support STATIC garage.c ground.c)
keel_set_options(keel_tire_support)
target_link_libraries(keel_tire_support PUBLIC keel_test_support)

foreach(topic budget component deformers dents refusals vehicles)
  keel_add_test(tire_${topic} SOURCES ${topic}.c LIBRARIES keel_tire_support)
endforeach()
target_link_libraries(test_tire_vehicles PRIVATE keel_scenario)
