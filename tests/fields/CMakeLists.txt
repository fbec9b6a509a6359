foreach(topic boats boundaries drags fluids hydrostatics influencers pools portions refusals sampled upright waves zones)
  keel_add_test(field_${topic} SOURCES ${topic}.c)
endforeach()
