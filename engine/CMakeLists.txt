file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(gridlaw_engine STATIC ${sources})
add_library(gridlaw::engine ALIAS gridlaw_engine)
gridlaw_configure(gridlaw_engine)
set_target_properties(gridlaw_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_include_directories(gridlaw_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

gridlaw_tests(engine_tests FILES tests/*_test.cpp LINK gridlaw::engine rapidcheck)
