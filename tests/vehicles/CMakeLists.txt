add_library(keel_vehicle_support STATIC cars.c)
keel_set_options(keel_vehicle_support)
target_link_libraries(keel_vehicle_support PUBLIC keel_test_support)

foreach(topic calls carried drivetrain ground handling standing)
  keel_add_test(vehicle_${topic} SOURCES ${topic}.c LIBRARIES keel_vehicle_support)
endforeach()
