# The WebAssembly module of the npm package. Configure it with emcmake, as `make web` does.
cmake_minimum_required(VERSION 3.22)
project(keel_web LANGUAGES C)

get_filename_component(root ../../.. ABSOLUTE)
set(KEEL_JANSSON ${root}/build/jansson CACHE PATH "The source of Jansson, which tools/fetch-jansson unpacks")

include(jansson.cmake)
add_subdirectory(${root} keel EXCLUDE_FROM_ALL)
add_subdirectory(${root}/scene scene EXCLUDE_FROM_ALL)
add_subdirectory(${root}/tests/scenario scenario EXCLUDE_FROM_ALL)

# The list of exports, and assertions that every struct is laid out as the TypeScript takes it to be.
find_program(PYTHON python3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${root}/include/*.h ${root}/scene/include/*.h ${root}/tools/bindings/*.py)
add_custom_command(OUTPUT exports.json layout.c DEPENDS ${inputs}
  COMMAND ${PYTHON} -B ${root}/tools/generate_bindings.py --module ${PROJECT_BINARY_DIR})

# A module that stands alone needs none of Emscripten's JavaScript, so src/module.ts is the only loader.
function(keel_link_module target name)
  keel_set_options(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_link_options(${target} PRIVATE -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=1MB)
endfunction()

add_executable(keel_module host.c ${PROJECT_BINARY_DIR}/layout.c)
keel_link_module(keel_module keel)
target_link_libraries(keel_module PRIVATE keel_scene)
target_link_options(keel_module PRIVATE
  --no-entry -sEXPORTED_FUNCTIONS=@${PROJECT_BINARY_DIR}/exports.json -sERROR_ON_UNDEFINED_SYMBOLS=0
  -sWARN_ON_UNDEFINED_SYMBOLS=0 -Wno-undefined)

keel_link_module(print_hashes print_hashes)
