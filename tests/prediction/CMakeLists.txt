add_library(keel_prediction_support STATIC match.c)
keel_set_options(keel_prediction_support)
target_link_libraries(keel_prediction_support PUBLIC keel_vehicle_support)

foreach(topic companions copies ids roles foresight reconciliation prediction_calls history voyage)
  keel_add_test(${topic} SOURCES ${topic}.c LIBRARIES keel_prediction_support)
endforeach()
