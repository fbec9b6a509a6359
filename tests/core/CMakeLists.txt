foreach(topic
    bad_handles bad_values bodies cargo collisions explosions fine_motion forces frame_inertia frames free_motion
    hard_islands joint_life joints kinematic large_island large_plan mass materials precision rotations shape_pairs sleep
    snapshots stacking stamps world)
  keel_add_test(${topic} SOURCES ${topic}.c)
endforeach()

keel_add_test(determinism SOURCES determinism.c LIBRARIES keel_scenario)
add_test(NAME determinism_on_threads COMMAND test_determinism threads)
add_test(NAME large_island_on_threads COMMAND test_large_island threads)
keel_add_test(rollback SOURCES rollback.c LIBRARIES keel_scenario)
keel_add_test(memory SOURCES memory.c LIBRARIES keel_scenario)

# What the thread sanitizer runs: the pool at every size, the pool when memory runs out, and readers side by side.
set_tests_properties(determinism_on_threads large_island_on_threads large_plan memory world PROPERTIES LABELS threads)
