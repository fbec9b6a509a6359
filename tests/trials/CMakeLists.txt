foreach(topic heaps extremes rates strains)
  keel_add_test(awkward_${topic} SOURCES ${topic}.c LIBRARIES keel_vehicle_support)
endforeach()

