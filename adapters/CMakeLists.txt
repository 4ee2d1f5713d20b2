# gridlaw::plugin: the C header and the C++ wrapper.
add_library(gridlaw_plugin INTERFACE)
add_library(gridlaw::plugin ALIAS gridlaw_plugin)
set_target_properties(gridlaw_plugin PROPERTIES EXPORT_NAME plugin)
target_sources(gridlaw_plugin INTERFACE FILE_SET HEADERS BASE_DIRS c/include cpp/include
               FILES c/include/gridlaw/plugin.h cpp/include/gridlaw/plugin.hpp)
target_compile_features(gridlaw_plugin INTERFACE cxx_std_20)
install(TARGETS gridlaw_plugin EXPORT gridlaw-targets FILE_SET HEADERS COMPONENT engine)

# gridlaw_test_plug_in(NAME SOURCE...): plug-ins/NAME.so in the build folder, for the tests to check.
function(gridlaw_test_plug_in name)
  add_library(plug_in_${name} MODULE ${ARGN})
  gridlaw_configure(plug_in_${name})
  target_link_libraries(plug_in_${name} PRIVATE gridlaw::plugin)
  set_target_properties(plug_in_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    C_STANDARD 99 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plug-ins)
endfunction()

if(BUILD_TESTING AND GRIDLAW_TOOLS)
  gridlaw_test_plug_in(starter_c c/gridlaw_adapter.c)
  gridlaw_test_plug_in(starter_cpp cpp/gridlaw_adapter.cpp)
  gridlaw_test_plug_in(tenten c/examples/adapter.c c/examples/tenten.c)
  gridlaw_test_plug_in(boxes cpp/examples/plugin.cpp)
  gridlaw_test_plug_in(dealing cpp/examples/dealing.cpp)
  add_subdirectory(tests)
endif()
