# The WebAssembly module of the npm package. Configure it with emcmake, as `make web` does.
cmake_minimum_required(VERSION 3.22)
project(keel_web LANGUAGES C)

get_filename_component(root ../../.. ABSOLUTE)
set(KEEL_JANSSON ${root}/build/jansson CACHE PATH "The source of Jansson, which tools/fetch-jansson unpacks")

# Every engine that has SIMD has the three features after it. Only what is marked `inline` is inlined, but see below.
add_compile_options(-Oz -flto -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -fno-pic -finline-hint-functions)
add_link_options(-Oz -flto)

set(KEEL_SCENE ON)
add_subdirectory(${root} keel EXCLUDE_FROM_ALL)
add_subdirectory(${root}/tests/scenario scenario EXCLUDE_FROM_ALL)

# The module is a download, so the less of a step's time a file takes, the more it is built for size. The kernels need
# only their forced inlining to be quick.
file(GLOB sources CONFIGURE_DEPENDS ${root}/src/*/*.c)
set(busiest "/collision/(pairs|slide|tree)\\.c$|/islands/(batches|bonds|find|plan|rows)\\.c$")
set(busy "\\.wide\\.c$|/collision/|/geometry/(convex|[a-z_]+_query|ray|skin|submerged|support|wheel)\\.c$")
set(idle "/(border|inquiry|rewind|(courses|treads_prepare)\\.wide)\\.c$")
foreach(path IN LISTS sources)
  file(RELATIVE_PATH source ${root} ${path})
  if(source MATCHES "/fields_by_table\\.c$")
    set(options -fno-lto) # so that the map tells split.py which data are its own
  elseif(source MATCHES "${busiest}")
    set(options -finline-functions -Os)
  elseif(source MATCHES "${busy}" AND NOT source MATCHES "${idle}")
    set(options -finline-functions)
  elseif(source MATCHES "/(fields|islands|math|movers)/|/world/(riders|solve|step|wheels)\\.c$")
    set(options -finline-functions -DSMALL_CODE)
  else()
    set(options -DSMALL_CODE)
  endif()
  set_source_files_properties(${path} TARGET_DIRECTORY keel PROPERTIES COMPILE_OPTIONS "${options}")
endforeach()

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

add_executable(keel_module clock.c files.c numbers.c text.c tire_host.c ${PROJECT_BINARY_DIR}/layout.c)
keel_link_module(keel_module whole)
target_link_libraries(keel_module PRIVATE keel_scene)
target_link_options(keel_module PRIVATE
  --no-entry --profiling-funcs -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=@${PROJECT_BINARY_DIR}/exports.json -sERROR_ON_UNDEFINED_SYMBOLS=0
  -sWARN_ON_UNDEFINED_SYMBOLS=0 LINKER:--print-map)
# Emscripten takes no --Map, so the map is caught as it is printed.
set_target_properties(keel_module PROPERTIES C_LINKER_LAUNCHER [[sh;-c;exec "$@" >whole.map;sh]])
foreach(name IN ITEMS fdopen fopen fstat kl_milliseconds open realpath strstr strtod)
  target_link_options(keel_module PRIVATE LINKER:--wrap=${name})
endforeach()

find_program(WASM_SPLIT wasm-split HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin REQUIRED NO_CMAKE_FIND_ROOT_PATH)
cmake_path(GET WASM_SPLIT PARENT_PATH binaryen)
set(parts keel.wasm keel-multiplayer.wasm)
add_custom_command(OUTPUT ${parts} DEPENDS keel_module arrange.py split.py
  COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/split.py ${binaryen} $<TARGET_FILE:keel_module> ${parts})
add_custom_target(keel_parts ALL DEPENDS ${parts})

keel_link_module(print_hashes print_hashes)

# The licences of what else is in the module. Debian's Emscripten has its own only in a list of all its parts.
set(licences ${KEEL_JANSSON}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
find_file(EMSCRIPTEN_LICENSE NAMES LICENSE copyright PATHS ${EMSCRIPTEN_ROOT_PATH} /usr/share/doc/emscripten
  REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${licences} ${EMSCRIPTEN_LICENSE}
  OUTPUT_FILE ${PROJECT_BINARY_DIR}/NOTICES COMMAND_ERROR_IS_FATAL ANY)
