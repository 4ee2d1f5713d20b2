find_package(CLI11 REQUIRED)

gridlaw_layer(cli COLD . compare export+perft)
target_link_libraries(gridlaw_cli PUBLIC gridlaw_campaign gridlaw_doctor gridlaw_position)
# A gridlaw that is not installed finds the page engine in its checkout.
target_compile_definitions(gridlaw_cli PRIVATE GRIDLAW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# What `init` writes: each language's starter and its library.
set(adapters ${PROJECT_SOURCE_DIR}/adapters)
file(GLOB starters CONFIGURE_DEPENDS ${adapters}/*/[Gg]ridlaw*.* ${adapters}/*/include/gridlaw/*
     ${adapters}/*/unity/Gridlaw*.* ${adapters}/*/*/stand-ins/*)
list(FILTER starters INCLUDE REGEX "\\.(mjs|py|java|kt|cs|csproj|dart|rs|c|h|cpp|hpp)$")
gridlaw_embed(gridlaw_cli adapter_files ${starters})

add_executable(gridlaw main.cpp)
gridlaw_configure(gridlaw)
target_compile_definitions(gridlaw PRIVATE GRIDLAW_VERSION="${PROJECT_VERSION}")
# The parser runs once, and optimising it would triple the time that it takes to build.
target_compile_options(gridlaw PRIVATE -O0)
target_link_libraries(gridlaw PRIVATE gridlaw_cli CLI11::CLI11)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
