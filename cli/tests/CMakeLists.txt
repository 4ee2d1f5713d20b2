# The first Python on the path need not be the one that python3-jsonschema was installed for.
function(gridlaw_has_jsonschema result python)
  execute_process(COMMAND ${python} -c "import jsonschema" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(GRIDLAW_TEST_PYTHON python3 VALIDATOR gridlaw_has_jsonschema)
if(NOT GRIDLAW_TEST_PYTHON)
  find_program(GRIDLAW_TEST_PYTHON python3 REQUIRED)
endif()

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM module)
  string(REGEX REPLACE "^test_" "command." name ${module})
  add_test(NAME ${name} COMMAND ${GRIDLAW_TEST_PYTHON} -B -m unittest -v ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "GRIDLAW_BUILD=${PROJECT_BINARY_DIR}"
                       SKIP_REGULAR_EXPRESSION "${GRIDLAW_SKIP_PATTERN}")
endforeach()

gridlaw_test_plug_in(mock mocks/plugin.c mocks/starter.c)
