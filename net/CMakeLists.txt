# A shared core hides kl_fail, so then each library compiles it again.
set(hidden $<$<BOOL:${BUILD_SHARED_LIBS}>:${PROJECT_SOURCE_DIR}/src/base/error.c>)
set(KEEL_HIDDEN_SOURCES ${hidden} PARENT_SCOPE)

file(GLOB sources CONFIGURE_DEPENDS link/*.c session/*.c)
add_library(keel_net ${sources} ${hidden})
keel_set_options(keel_net)
target_include_directories(keel_net PRIVATE . PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(keel_net PRIVATE _GNU_SOURCE)
target_link_libraries(keel_net PUBLIC keel PRIVATE m)
keel_package_library(keel_net DESCRIPTION "Encrypted transport for Keel" PACKAGES openssl>=3.0)
