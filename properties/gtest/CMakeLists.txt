# gridlaw::gtest. Only its header names GoogleTest, so it takes whichever one a project has.
add_library(gridlaw_gtest STATIC laws.cpp)
add_library(gridlaw::gtest ALIAS gridlaw_gtest)
gridlaw_configure(gridlaw_gtest)
set_target_properties(gridlaw_gtest PROPERTIES EXPORT_NAME gtest)
target_sources(gridlaw_gtest PUBLIC FILE_SET HEADERS BASE_DIRS include
               FILES include/gridlaw/gtest.hpp include/gridlaw/laws.hpp)
target_link_libraries(gridlaw_gtest PUBLIC gridlaw::plugin PRIVATE gridlaw_doctor gridlaw_properties
                      INTERFACE $<TARGET_NAME_IF_EXISTS:GTest::gtest>)

# For the linter, and for trying a change here. The tests build it against an installation.
if(BUILD_TESTING)
  add_executable(example_laws EXCLUDE_FROM_ALL ../../adapters/cpp/examples/laws_test.cpp)
  gridlaw_configure(example_laws)
  target_link_libraries(example_laws PRIVATE gridlaw::gtest GTest::gtest_main)
endif()
