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

include(CMakePackageConfigHelpers)
write_basic_package_version_file(gridlaw-config-version.cmake COMPATIBILITY SameMinorVersion)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridlaw)
install(TARGETS gridlaw_engine EXPORT gridlaw-targets COMPONENT engine)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT engine)
install(EXPORT gridlaw-targets NAMESPACE gridlaw:: DESTINATION ${package_dir} COMPONENT engine)
install(FILES gridlaw-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gridlaw-config-version.cmake
        ../cmake/GridlawPlugIn.cmake DESTINATION ${package_dir} COMPONENT engine)

if(BUILD_TESTING)
  find_package(nlohmann_json REQUIRED)
  gridlaw_tests(engine_tests FILES tests/*_test.cpp
                LINK gridlaw::engine rapidcheck nlohmann_json::nlohmann_json)
  add_test(NAME Library.ManualBuildsAgainstTheInstalledPackage COMMAND ${CMAKE_COMMAND}
           -DMANUAL=${PROJECT_SOURCE_DIR}/docs/engine.md -DBUILD=${PROJECT_BINARY_DIR}
           -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
           -DFLAGS=${CMAKE_CXX_FLAGS} -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/manual_test.cmake)
endif()
