add_executable(bench_tires tires.c)
keel_set_options(bench_tires)
target_link_libraries(bench_tires PRIVATE keel m)
