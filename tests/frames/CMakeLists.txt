foreach(topic ballast boundaries churn crossings physical tethers views)
  keel_add_test(frame_${topic} SOURCES ${topic}.c)
endforeach()
set_tests_properties(frame_churn PROPERTIES LABELS threads)
