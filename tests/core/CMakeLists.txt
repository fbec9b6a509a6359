foreach(topic
    bad_handles bad_values bodies cargo collisions explosions forces frame_inertia frames free_motion kinematic mass
    materials precision shape_pairs sleep snapshots stacking world)
  keel_add_test(${topic} SOURCES ${topic}.c)
endforeach()

keel_add_test(determinism SOURCES determinism.c LIBRARIES keel_scenario)
keel_add_test(memory SOURCES memory.c LIBRARIES keel_scenario)

# The tests that start threads, and so the only ones in which the thread sanitizer has anything to see.
set_tests_properties(determinism memory world PROPERTIES LABELS threads)
