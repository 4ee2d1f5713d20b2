find_package(CLI11 REQUIRED)

gridlaw_layer(cli)
target_link_libraries(gridlaw_cli PUBLIC gridlaw_properties)

add_executable(gridlaw main.cpp)
gridlaw_configure(gridlaw)
target_compile_definitions(gridlaw PRIVATE GRIDLAW_VERSION="${PROJECT_VERSION}")
# The parser runs once, and optimising it would triple the time that it takes to build.
target_compile_options(gridlaw PRIVATE -O0)
target_link_libraries(gridlaw PRIVATE gridlaw_cli CLI11::CLI11)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
