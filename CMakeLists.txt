cmake_minimum_required(VERSION 3.25)
project(gridlaw VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Checks block-placement puzzle engines against the rules")

option(GRIDLAW_TOOLS "Build the harness and the command as well as the engine"
       ${PROJECT_IS_TOP_LEVEL})
option(GRIDLAW_BENCHMARKS "Build the benchmarks" OFF)
set(GRIDLAW_FUZZING_ENGINE "" CACHE STRING "Build the fuzzers, and link them with these flags")
option(GRIDLAW_UNITY "Compile each folder as one unit" ON)
option(GRIDLAW_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
else()
  # The parent project's tests are not a request for ours.
  set(BUILD_TESTING OFF)
endif()

if(GRIDLAW_TOOLS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "gridlaw needs g++ 12 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
include(GNUInstallDirs)
include(cmake/GridlawPlugIn.cmake)
include(cmake/Targets.cmake)
include(fuzz/Instrumentation.cmake)

if(BUILD_TESTING)
  enable_testing()
  include(GoogleTest)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
endif()

add_subdirectory(engine)
add_subdirectory(adapters)

if(GRIDLAW_TOOLS)
  add_subdirectory(harness)
  add_subdirectory(properties)
  add_subdirectory(cli/position)
  add_subdirectory(fuzz)
  if(NOT GRIDLAW_FUZZING_ENGINE)
    add_subdirectory(cli/doctor)
    add_subdirectory(properties/gtest)
    add_subdirectory(cli)
  endif()
endif()

if(BUILD_TESTING AND GRIDLAW_TOOLS)
  add_subdirectory(properties/proofs)
endif()

if(GRIDLAW_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(GRIDLAW_TOOLS AND PROJECT_IS_TOP_LEVEL AND NOT GRIDLAW_FUZZING_ENGINE)
  include(cmake/Install.cmake)
endif()
