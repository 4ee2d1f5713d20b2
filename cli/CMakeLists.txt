find_package(CLI11 REQUIRED)

gridlaw_layer(cli COLD . compare export+perft)
target_link_libraries(gridlaw_cli PUBLIC gridlaw_campaign gridlaw_doctor gridlaw_position)

# The command finds the page engine in the build folder as it does where it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gridlaw)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/adapters ${PROJECT_BINARY_DIR}/share/gridlaw/adapters SYMBOLIC)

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
