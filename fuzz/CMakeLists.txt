gridlaw_layer(fuzz COLD common)
target_link_libraries(gridlaw_fuzz PUBLIC gridlaw_properties)

gridlaw_layer(campaign COLD campaign)
set_target_properties(gridlaw_campaign PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_libraries(gridlaw_campaign PUBLIC gridlaw_fuzz)

# The fuzzers need a compiler and flags of their own, so they come from a build of their own.
set(GRIDLAW_FUZZERS_FROM "" CACHE PATH "A build of the fuzzers, to install from if it is there")
if(GRIDLAW_FUZZING_ENGINE)
  set(GRIDLAW_FUZZERS_FROM ${PROJECT_BINARY_DIR})
endif()
if(GRIDLAW_FUZZERS_FROM)
  install(DIRECTORY ${GRIDLAW_FUZZERS_FROM}/libexec/gridlaw DESTINATION libexec
          USE_SOURCE_PERMISSIONS OPTIONAL COMPONENT fuzzers)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus/fuzz DESTINATION share/gridlaw/corpus
          COMPONENT fuzzers)
endif()

if(BUILD_TESTING)
  gridlaw_tests(fuzz_tests FILES tests/*_test.cpp LINK gridlaw_campaign)
  gridlaw_add_plugin(planted tests/planted.c)
  target_include_directories(planted PRIVATE ${PROJECT_SOURCE_DIR}/adapters/c)
endif()

set(games_driver driver/guidance.cpp driver/host.cpp driver/leads.cpp driver/mutator.cpp)

# An engine in a process of its own gains nothing from sanitizers in ours. So it gets `games` built
# as the command is, which runs several times as fast and needs only libFuzzer's archive of clang.
file(GLOB clang_runtimes /usr/lib/llvm-*/lib/clang/*/lib/linux)
find_library(GRIDLAW_LIBFUZZER clang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR} PATHS ${clang_runtimes})
if(GRIDLAW_LIBFUZZER AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  add_executable(fuzz-processes)
  gridlaw_configure(fuzz-processes)
  gridlaw_precompile(fuzz-processes)
  gridlaw_hot_code_first(fuzz-processes)
  gridlaw_unit(fuzz-processes all targets/games.cpp driver/entry.cpp ${games_driver})
  target_link_libraries(fuzz-processes PRIVATE gridlaw_fuzz ${GRIDLAW_LIBFUZZER} ${CMAKE_DL_LIBS})
  set_target_properties(fuzz-processes PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gridlaw)
  install(TARGETS fuzz-processes DESTINATION libexec/gridlaw COMPONENT fuzzers)
endif()

if(NOT BUILD_TESTING AND NOT GRIDLAW_FUZZING_ENGINE)
  return()
endif()

# With GRIDLAW_FUZZING_ENGINE, each target is the fuzzer libexec/gridlaw/fuzz-NAME. In any other
# build it is replay-NAME, which has a plain main() and is run on its corpus as a test.
add_library(gridlaw_fuzz_entry OBJECT driver/entry.cpp)
gridlaw_configure(gridlaw_fuzz_entry)
target_link_libraries(gridlaw_fuzz_entry PUBLIC gridlaw_fuzz)
if(GRIDLAW_FUZZING_ENGINE)
  set(prefix fuzz)
  separate_arguments(engine UNIX_COMMAND ${GRIDLAW_FUZZING_ENGINE})
  target_link_libraries(gridlaw_fuzz_entry INTERFACE ${engine})
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gridlaw)
  # The corpus lies where it will once they are installed.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gridlaw)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/share/gridlaw/corpus SYMBOLIC)
else()
  set(prefix replay)
  target_sources(gridlaw_fuzz_entry PRIVATE driver/replay.cpp)
endif()

add_custom_target(${prefix}-targets)
foreach(name shapes games kernels notation cases replies positions)
  add_executable(${prefix}-${name} targets/${name}.cpp)
  gridlaw_configure(${prefix}-${name})
  gridlaw_precompile(${prefix}-${name})
  target_link_libraries(${prefix}-${name} PRIVATE gridlaw_fuzz_entry)
  add_dependencies(${prefix}-targets ${prefix}-${name})
  if(NOT GRIDLAW_FUZZING_ENGINE)
    target_compile_options(${prefix}-${name} PRIVATE -Og)
    add_test(NAME Fuzz.ReplaysTheCorpus/${name}
             COMMAND replay-${name} ${PROJECT_SOURCE_DIR}/corpus/fuzz/${name})
  endif()
endforeach()
target_link_libraries(${prefix}-positions PRIVATE gridlaw_position)
target_link_libraries(${prefix}-games PRIVATE ${CMAKE_DL_LIBS})
gridlaw_unit(${prefix}-games driver ${games_driver})

if(GRIDLAW_FUZZING_ENGINE)
  # These only draw and check. guidance.cpp also names the bounds of the counters, which in a counted
  # unit hides them from libFuzzer.
  set_source_files_properties(${unit} driver/entry.cpp targets/shapes.cpp PROPERTIES
    COMPILE_OPTIONS "${fuzz_uncounted_options}"
    SKIP_PRECOMPILE_HEADERS ON)
endif()
