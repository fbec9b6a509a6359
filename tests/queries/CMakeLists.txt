add_library(keel_query_support STATIC brute.c gallery.c)
keel_set_options(keel_query_support)
target_link_libraries(keel_query_support PUBLIC keel_test_support)

foreach(topic agreement cases crowds refusals threads)
  keel_add_test(query_${topic} SOURCES ${topic}.c LIBRARIES keel_query_support)
endforeach()
set_tests_properties(query_threads PROPERTIES LABELS threads)
keel_add_test(query_bounds SOURCES bounds.c ../vehicles/cars.c)
