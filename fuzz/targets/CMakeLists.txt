# With GRIDLAW_FUZZING_ENGINE, each target is the fuzzer libexec/gridlaw/fuzz-NAME. In any other
# build it is replay-NAME, which has a plain main() and is run on its corpus as a test.
set(targets shapes games kernels notation cases replies positions)

add_library(gridlaw_fuzz_entry OBJECT entry.cpp)
gridlaw_configure(gridlaw_fuzz_entry)
gridlaw_precompile(gridlaw_fuzz_entry)
target_link_libraries(gridlaw_fuzz_entry PUBLIC gridlaw_fuzz)

if(GRIDLAW_FUZZING_ENGINE)
  set(prefix fuzz)
  separate_arguments(engine UNIX_COMMAND ${GRIDLAW_FUZZING_ENGINE})
  target_link_libraries(gridlaw_fuzz_entry INTERFACE ${engine})
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gridlaw)

  # The corpus lies where it will once they are installed.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gridlaw)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/share/gridlaw/corpus SYMBOLIC)

  # No fuzzer searches, shrinks or reports, and these are much of the harness's build.
  set(harness ${PROJECT_SOURCE_DIR}/harness)
  get_target_property(unused gridlaw_harness SOURCES)
  list(FILTER unused INCLUDE REGEX "^(report|search|triage)/")
  list(TRANSFORM unused PREPEND ${harness}/)
  list(FILTER unused EXCLUDE REGEX "/(scene|finding|known)\\.cpp$")
  set_source_files_properties(${unused} DIRECTORY ${harness} PROPERTIES HEADER_FILE_ONLY ON)

  # Tracing comparisons pays in parsers. Elsewhere it is slow, and crowds out a plug-in's.
  if(CMAKE_CXX_FLAGS MATCHES "no-sanitize-coverage=trace-cmp")
    target_compile_options(gridlaw_position PRIVATE -fsanitize-coverage=trace-cmp)
    set_source_files_properties(${harness}/case/protocol.cpp DIRECTORY ${harness}
                                PROPERTIES COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)
    # Edges of the code that only draws and checks would fill the corpus and slow each run.
    set_source_files_properties(shapes.cpp entry.cpp ${harness}/support/choices.cpp
                                DIRECTORY . ${harness}
                                PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link
                                           SKIP_PRECOMPILE_HEADERS ON)
    # A frame on the heap for each of its small functions would cost a third of the rate.
    set_property(SOURCE shapes.cpp entry.cpp APPEND
                 PROPERTY COMPILE_OPTIONS -fsanitize-address-use-after-return=never)
  endif()
else()
  set(prefix replay)
  target_sources(gridlaw_fuzz_entry PRIVATE replay.cpp)
endif()

add_custom_target(${prefix}-targets)
foreach(name IN LISTS targets)
  add_executable(${prefix}-${name} ${name}.cpp)
  gridlaw_configure(${prefix}-${name})
  gridlaw_precompile(${prefix}-${name})
  target_link_libraries(${prefix}-${name} PRIVATE gridlaw_fuzz_entry)
  add_dependencies(${prefix}-targets ${prefix}-${name})
  if(BUILD_TESTING AND NOT GRIDLAW_FUZZING_ENGINE)
    add_test(NAME Fuzz.ReplaysTheCorpus/${name}
             COMMAND replay-${name} ${PROJECT_SOURCE_DIR}/corpus/fuzz/${name})
  endif()
endforeach()
target_link_libraries(${prefix}-positions PRIVATE gridlaw_position)
target_sources(${prefix}-games PRIVATE guidance.cpp host.cpp mutator.cpp)
target_link_libraries(${prefix}-games PRIVATE ${CMAKE_DL_LIBS})
