find_program(GRIDLAW_PYTHON python3 REQUIRED)
find_program(GRIDLAW_PIP pip3)
find_program(GRIDLAW_NODE node)
find_program(GRIDLAW_NPM npm)
find_program(GRIDLAW_ESBUILD esbuild)
find_program(GRIDLAW_JAVAC javac)
find_program(GRIDLAW_JAVA java)
find_program(GRIDLAW_RUSTC rustc)

set(adapters ${PROJECT_SOURCE_DIR}/adapters)
set(built ${CMAKE_CURRENT_BINARY_DIR})

# adapter_test(NAME [NEEDS program...] [AFTER test] RUN word...)
# Without one of its programs the test is listed as not run. AFTER names the test that compiles for it.
function(adapter_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "AFTER" "NEEDS;RUN")
  add_test(NAME adapters.${name} COMMAND ${arg_RUN} WORKING_DIRECTORY ${built})
  set_tests_properties(adapters.${name} PROPERTIES FIXTURES_SETUP adapters.${name}
                       FIXTURES_REQUIRED "$<$<BOOL:${arg_AFTER}>:adapters.${arg_AFTER}>"
                       SKIP_REGULAR_EXPRESSION "${GRIDLAW_SKIP_PATTERN}"
                       ENVIRONMENT PYTHONDONTWRITEBYTECODE=1)
  foreach(program IN LISTS arg_NEEDS)
    if(NOT GRIDLAW_${program})
      string(TOLOWER ${program} missing)
      message(STATUS "The test adapters.${name} is left out: ${missing} is not installed")
      set_tests_properties(adapters.${name} PROPERTIES DISABLED ON)
    endif()
  endforeach()
endfunction()

# probe(LANGUAGE [NEEDS program...] [BUILD word...] RUN word...) holds a library to probe_test.py.
function(probe language)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NEEDS;BUILD;RUN")
  if(arg_BUILD)
    adapter_test(${language}.build NEEDS ${arg_NEEDS} RUN ${arg_BUILD})
    set(after AFTER ${language}.build)
  endif()
  adapter_test(${language}.probe NEEDS ${arg_NEEDS} ${after}
               RUN ${GRIDLAW_PYTHON} ${adapters}/tests/probe_test.py ${arg_RUN})
endfunction()

file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS ${adapters}/java/*.java)
probe(javascript NEEDS NODE RUN ${GRIDLAW_NODE} ${adapters}/javascript/tests/probe.mjs)
probe(python RUN env PYTHONPATH=${adapters}/python ${GRIDLAW_PYTHON} ${adapters}/python/tests/probe.py)
probe(java NEEDS JAVAC BUILD ${GRIDLAW_JAVAC} --release 17 -d classes ${java_sources}
      RUN ${GRIDLAW_JAVA} -cp classes Probe)
probe(rust NEEDS RUSTC BUILD ${GRIDLAW_RUSTC} -o probe ${adapters}/rust/tests/probe.rs
      RUN --no-random-source ./probe)

set(mistakes ${GRIDLAW_PYTHON} ${adapters}/tests/mistakes_test.py)
set(habits ${GRIDLAW_PYTHON} ${adapters}/tests/habits_test.py)
set(package ${GRIDLAW_PYTHON} ${adapters}/tests/package_test.py ${PROJECT_VERSION})

adapter_test(javascript.mistakes NEEDS NODE RUN ${mistakes} JavaScript)
adapter_test(javascript.habits NEEDS NODE RUN ${habits} JavaScript Clock)
adapter_test(javascript.by_shape NEEDS NODE
             RUN ${GRIDLAW_NODE} ${adapters}/javascript/tests/by_shape_test.mjs)
adapter_test(javascript.package NEEDS NODE NPM RUN ${package} Npm)

foreach(part IN ITEMS play sight site)
  adapter_test(page.${part} NEEDS NODE RUN ${GRIDLAW_NODE} ${adapters}/page/tests/${part}_test.mjs)
endforeach()

adapter_test(probes NEEDS NODE RUN ${GRIDLAW_PYTHON} ${adapters}/probes/tests/probes_test.py)

adapter_test(python.mistakes RUN ${mistakes} Python)
adapter_test(python.habits RUN ${habits} Python)
adapter_test(python.stub RUN ${GRIDLAW_PYTHON} ${adapters}/python/tests/stub_test.py)
adapter_test(python.package NEEDS PIP RUN ${package} Pip)

adapter_test(java.mistakes NEEDS JAVAC AFTER java.build RUN ${mistakes} Java)

set(follow ${GRIDLAW_PYTHON} ${adapters}/tests/docs_test.py $<TARGET_FILE:gridlaw>)
adapter_test(docs NEEDS NODE ESBUILD JAVAC RUSTC RUN ${follow} ${PROJECT_SOURCE_DIR}/docs/adapters.md)
