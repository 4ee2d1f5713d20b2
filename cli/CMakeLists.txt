find_package(CLI11 REQUIRED)

gridlaw_layer(cli COLD .)
target_link_libraries(gridlaw_cli PUBLIC gridlaw_doctor gridlaw_fuzz)

gridlaw_layer(tools COLD tools+tools/export+tools/perft tools/compare)
target_link_libraries(gridlaw_tools PUBLIC gridlaw_cli gridlaw_campaign gridlaw_position)

# The command finds the page engine in the build folder as it does where it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gridlaw)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/adapters ${PROJECT_BINARY_DIR}/share/gridlaw/adapters SYMBOLIC)

# What `init` writes: each language's starter and its library.
set(adapters ${PROJECT_SOURCE_DIR}/adapters)
file(GLOB starters CONFIGURE_DEPENDS ${adapters}/*/[Gg]ridlaw*.* ${adapters}/*/include/gridlaw/*
     ${adapters}/*/unity/Gridlaw*.* ${adapters}/*/*/stand-ins/*)
list(FILTER starters INCLUDE REGEX "\\.(mjs|py|java|kt|cs|csproj|dart|rs|c|h|cpp|hpp)$")
gridlaw_embed(gridlaw_cli adapter_files ${starters})

add_library(gridlaw_main OBJECT main/main.cpp)
gridlaw_configure(gridlaw_main)
target_compile_definitions(gridlaw_main PRIVATE GRIDLAW_VERSION="${PROJECT_VERSION}")
# The parser runs once, and optimising it would triple the time that it takes to build.
target_compile_options(gridlaw_main PRIVATE -O0)
target_link_libraries(gridlaw_main PUBLIC gridlaw_cli PRIVATE CLI11::CLI11)

add_executable(gridlaw)
gridlaw_hot_code_first(gridlaw)
target_link_libraries(gridlaw PRIVATE gridlaw_main gridlaw_tools)

# What scripts/gridlaw builds for a first check, in two thirds of the time. It is not installed.
add_executable(gridlaw-check main/no_tools.cpp)
gridlaw_configure(gridlaw-check)
gridlaw_precompile(gridlaw-check)
gridlaw_hot_code_first(gridlaw-check)
target_link_libraries(gridlaw-check PRIVATE gridlaw_main)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
