foreach(topic boats boundaries drags fluids hydrostatics influencers pools portions refusals upright waves zones)
  keel_add_test(field_${topic} SOURCES ${topic}.c)
endforeach()
