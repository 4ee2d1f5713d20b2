find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM module)
  string(REGEX REPLACE "^test_" "command." name ${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "GRIDLAW_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

gridlaw_test_plug_in(mock mocks/plugin.c mocks/starter.c)
