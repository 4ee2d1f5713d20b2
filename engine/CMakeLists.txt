# gridlaw::NAME, with the engine's headers.
function(gridlaw_engine_library name)
  add_library(gridlaw_${name} STATIC ${ARGN})
  add_library(gridlaw::${name} ALIAS gridlaw_${name})
  gridlaw_configure(gridlaw_${name})
  set_target_properties(gridlaw_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(gridlaw_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  install(TARGETS gridlaw_${name} EXPORT gridlaw-targets COMPONENT engine)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
gridlaw_engine_library(reference ${sources})

find_package(hwy REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS fast/*.cpp)
gridlaw_engine_library(fast ${sources})
# It takes only the value types from the reference.
target_link_libraries(gridlaw_fast PUBLIC gridlaw::reference PRIVATE hwy::hwy)
# Highway includes vector.cpp again by name.
target_include_directories(gridlaw_fast PRIVATE fast)

# Both in one archive.
gridlaw_engine_library(engine $<TARGET_OBJECTS:gridlaw_reference> $<TARGET_OBJECTS:gridlaw_fast>)
target_link_libraries(gridlaw_engine PRIVATE hwy::hwy)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(gridlaw-config-version.cmake COMPATIBILITY SameMinorVersion)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridlaw)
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
