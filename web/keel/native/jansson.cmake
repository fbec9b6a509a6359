# Jansson, compiled from its source. Its own CMake list spends longer probing the compiler than this takes to build.
file(GLOB jansson_sources ${KEEL_JANSSON}/src/*.c)
if(NOT jansson_sources)
  message(FATAL_ERROR "There is no Jansson in ${KEEL_JANSSON}. Run tools/fetch-jansson ${KEEL_JANSSON}")
endif()

add_library(jansson STATIC ${jansson_sources})
add_library(PkgConfig::JANSSON ALIAS jansson)
# Its ready-made configuration for Android suits any C99 library without locales.
target_include_directories(jansson SYSTEM PUBLIC ${KEEL_JANSSON}/src ${KEEL_JANSSON}/android)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT "")
target_include_directories(jansson PRIVATE ${PROJECT_BINARY_DIR}/jansson)
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H)
target_compile_options(jansson PRIVATE -w)
