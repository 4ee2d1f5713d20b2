# The settings that every target of the project shares.
function(gridlaw_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${GRIDLAW_WERROR}>:-Werror>)
  # At -O3, g++ 12 sees overlapping copies in every "text" + std::string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13
     AND CMAKE_CXX_FLAGS_RELEASE MATCHES -O3)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # clang 19 blames the caller of std::stable_sort for a deprecated call within libstdc++ 12.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# gridlaw_precompile(TARGET): reads the headers that all of the harness uses from one precompiled
# copy. A compiler cache would refuse to work with that, so a launcher turns it off.
function(gridlaw_precompile target)
  if(CMAKE_DISABLE_PRECOMPILE_HEADERS OR CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  endif()
  if(NOT TARGET gridlaw_precompiled)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(gridlaw_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    gridlaw_configure(gridlaw_precompiled)
    target_link_libraries(gridlaw_precompiled PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
    # clang stores the JSON library's instantiations, which g++ would make anew in every unit.
    target_precompile_headers(gridlaw_precompiled PRIVATE
      <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <set> <span> <thread>
      <vector> <fmt/format.h> "$<$<CXX_COMPILER_ID:Clang>:<nlohmann/json.hpp$<ANGLE-R>>")
  endif()
  target_precompile_headers(${target} REUSE_FROM gridlaw_precompiled)
endfunction()

# gridlaw_unit(TARGET NAME FILE...): adds the files to the target as one translation unit, since most
# of a small file's time goes on the headers that it shares with its neighbours. Sets `unit` to what
# is compiled. CMake's own unity builds cannot give one group other options than the next.
function(gridlaw_unit target name)
  set(unit ${ARGN})
  if(GRIDLAW_UNITY AND unit)
    # The comment lets scripts/lib/changes.sh find the unit that holds a file.
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    list(TRANSFORM unit REPLACE ".+" "#include \"\\0\"  // NOLINT ${folder}/\\0\n"
         OUTPUT_VARIABLE lines)
    string(JOIN "" lines ${lines})
    string(MAKE_C_IDENTIFIER ${target}_${name} name)
    set(unit ${PROJECT_BINARY_DIR}/units/${name}.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${lines}")
    target_compile_options(${target} PRIVATE -iquote${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  target_sources(${target} PRIVATE ${unit})
  set(unit ${unit} PARENT_SCOPE)
endfunction()

# gridlaw_layer(NAME [HOT folder...] [COLD folder...]): the library gridlaw_NAME, from every .cpp but
# the tests in those folders; "a+b" builds two as one unit. Cold code runs once or seldom, and is
# hardly optimised, which halves its build.
#
# Its headers are included as "NAME/file.hpp" through an include root that holds this layer alone,
# so a layer that includes one which it does not link fails to compile.
function(gridlaw_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HOT;COLD")
  add_library(gridlaw_${name} STATIC)
  gridlaw_configure(gridlaw_${name})
  gridlaw_precompile(gridlaw_${name})
  foreach(folders IN LISTS arg_HOT arg_COLD)
    string(REPLACE "+" "/*.cpp;" patterns ${folders}/*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
    list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
    if(GRIDLAW_FUZZING_ENGINE)
      gridlaw_fuzz_units(gridlaw_${name} ${folders} ${sources})
      continue()
    endif()
    gridlaw_unit(gridlaw_${name} ${folders} ${sources})
    if(folders IN_LIST arg_COLD)
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS -Og)
    endif()
  endforeach()

  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  target_include_directories(gridlaw_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# gridlaw_hot_code_first(PROGRAM): of each inline function the linker keeps the first copy that it
# meets, which would otherwise be an unoptimised one from cold code.
function(gridlaw_hot_code_first program)
  target_sources(${program} PRIVATE $<TARGET_OBJECTS:gridlaw_properties>
                 $<TARGET_OBJECTS:gridlaw_harness>)
endfunction()

# How Python's and Node's test runners end after a skip, which CTest would otherwise call a pass.
set(GRIDLAW_SKIP_PATTERN "\nOK \\(skipped=[0-9]+\\)\n$" " fail 0\n[^\n]*\n[^\n]* skipped [1-9]")

# gridlaw_tests(NAME FILES pattern... LINK library...): a GoogleTest program, known to CTest.
function(gridlaw_tests name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;LINK")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_FILES})
  add_executable(${name})
  gridlaw_unit(${name} all ${sources})
  gridlaw_configure(${name})
  # Test bodies are not hot, and optimising their templates doubles the build.
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE GRIDLAW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# gridlaw_embed(TARGET FUNCTION FILE...): compiles files into the target, so that it needs none at
# run time. Declare `std::span<const EmbeddedFile> FUNCTION();` in namespace gridlaw to get them.
# A file is named by its path from the project's root.
function(gridlaw_embed target function)
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "      {\"${name}\", \"${bytes}\"},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "harness/support/embedded.hpp"

namespace gridlaw {
std::span<const EmbeddedFile> @function@() {
  static constexpr EmbeddedFile files[] = {
@entries@  };
  return files;
}
}  // namespace gridlaw
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
