cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)
find_package(gridlaw 0.1 REQUIRED COMPONENTS gtest)

foreach(name game bitboards row_masks)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE gridlaw::engine)
endforeach()

add_executable(laws_test laws_test.cpp)
target_link_libraries(laws_test PRIVATE gridlaw::gtest GTest::gtest_main)

add_library(boxes MODULE plugin.cpp)
target_link_libraries(boxes PRIVATE gridlaw::plugin)

gridlaw_add_plugin(starter starter.c)
