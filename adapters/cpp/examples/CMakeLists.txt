# A project of its own, built against an installed gridlaw.
cmake_minimum_required(VERSION 3.25)
project(boxes CXX)
enable_testing()
include(GoogleTest)

find_package(gridlaw 0.1 REQUIRED COMPONENTS gtest)

add_executable(laws_test laws_test.cpp)
target_link_libraries(laws_test PRIVATE gridlaw::gtest GTest::gtest_main)
gtest_discover_tests(laws_test)

add_library(boxes MODULE plugin.cpp)
target_link_libraries(boxes PRIVATE gridlaw::plugin)
