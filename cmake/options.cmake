# The kernels are written in the vector extensions of GCC and Clang. On Windows GCC does not align the stack for AVX.
if(MSVC OR (WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU))
  message(FATAL_ERROR "On Windows, build Keel with Clang for MinGW-w64. Or use find_package with the ready-made "
                      "keel-${PROJECT_VERSION}-windows-x64.zip, which is for any compiler. See docs/install.md")
endif()

# Of the files named *.posix.c and *.windows.c, a build takes one kind.
set(KEEL_SYSTEM posix)
if(WIN32)
  set(KEEL_SYSTEM windows)
endif()

# The language, warnings and floating-point rules that every target of the project is compiled with.
function(keel_set_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS ON C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF)
  # Equal bits on every machine rule out fused multiply-add, and any fast-math flag that a parent project has set.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef -Wformat=2
    $<IF:$<BOOL:${KEEL_WERROR}>,-Werror,-Wno-error>)
  # A project that has chosen no level gets a quick engine. Its own options come after this one, and so prevail.
  if(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} BEFORE PRIVATE $<$<CONFIG:>:-O3>)
  endif()
  if(WIN32)
    # The printf and strtod of MinGW-w64 keep to C99 and round exactly. Those of msvcrt.dll do neither.
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO WIN32_LEAN_AND_MEAN)
  endif()
  if(EMSCRIPTEN)
    # Sizes are worked out in 64 bits, and kl_allocate has refused any that 32 cannot hold. Clang 14 takes a shifted 1
    # for unsigned in a vector.
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32 -Wno-sign-conversion)
  endif()
endfunction()
