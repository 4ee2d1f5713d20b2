find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gridlaw_bench ${sources})
gridlaw_configure(gridlaw_bench)
target_link_libraries(gridlaw_bench PRIVATE gridlaw::engine benchmark::benchmark)
# The baseline's loops are several times faster unrolled, and it should be seen at its best.
target_compile_options(gridlaw_bench PRIVATE -O3)
