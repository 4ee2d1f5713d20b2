find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gridlaw_bench ${sources})
gridlaw_configure(gridlaw_bench)
target_link_libraries(gridlaw_bench PRIVATE gridlaw::engine benchmark::benchmark)
# The baseline's loops are several times faster unrolled, and it should be seen at its best.
target_compile_options(gridlaw_bench PRIVATE -O3)

if(BUILD_TESTING)
  # One pass, for its check of the answers.
  add_test(NAME Bench.EveryEngineAnswersItsWorkload
           COMMAND gridlaw_bench --benchmark_min_time=0 "--benchmark_filter=^[a-z-]+/8x8/")
  add_test(NAME Bench.Summarise COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/summarise_test.py)
endif()

if(GRIDLAW_TOOLS)
  find_package(rapidcheck REQUIRED)
  add_executable(gridlaw_harness_bench harness/main.cpp)
  gridlaw_configure(gridlaw_harness_bench)
  target_compile_definitions(gridlaw_harness_bench PRIVATE GRIDLAW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(gridlaw_harness_bench
                        PRIVATE gridlaw_properties rapidcheck benchmark::benchmark)

  add_executable(gridlaw_grouping grouping/main.cpp)
  gridlaw_configure(gridlaw_grouping)
  target_compile_options(gridlaw_grouping PRIVATE -Og)
  target_link_libraries(gridlaw_grouping PRIVATE gridlaw_properties)

  add_executable(gridlaw_plugin_rate plugin/main.cpp)
  gridlaw_configure(gridlaw_plugin_rate)
  target_link_libraries(gridlaw_plugin_rate PRIVATE gridlaw_properties)
endif()
