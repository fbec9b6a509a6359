add_library(keel_mover_support STATIC course.c)
keel_set_options(keel_mover_support)
target_link_libraries(keel_mover_support PUBLIC keel_test_support)

foreach(topic character_calls character_frames character_platforms character_pushing riders seats stairs swimming
    walking)
  keel_add_test(${topic} SOURCES ${topic}.c LIBRARIES keel_mover_support)
endforeach()
