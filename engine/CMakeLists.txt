file(GLOB sources CONFIGURE_DEPENDS src/*.cpp fast/*.cpp)
add_library(gridlaw_engine STATIC ${sources})
add_library(gridlaw::engine ALIAS gridlaw_engine)
gridlaw_configure(gridlaw_engine)
set_target_properties(gridlaw_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_include_directories(gridlaw_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

find_package(hwy REQUIRED)
target_link_libraries(gridlaw_engine PRIVATE hwy::hwy)
# Highway includes vector.cpp again by name.
target_include_directories(gridlaw_engine PRIVATE fast)

gridlaw_tests(engine_tests FILES tests/*_test.cpp LINK gridlaw::engine rapidcheck)
