# The language, warnings and floating-point rules that every target of the project is compiled with.
function(keel_set_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS ON C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  # Equal bits on every machine rule out fused multiply-add, and any fast-math flag that a parent project has set.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef -Wformat=2
    $<$<BOOL:${KEEL_WERROR}>:-Werror>)
  if(EMSCRIPTEN)
    # Sizes are worked out in 64 bits, and kl_allocate has refused any that 32 cannot hold. Clang 14 takes a shifted 1
    # for unsigned in a vector.
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32 -Wno-sign-conversion)
  endif()
endfunction()
