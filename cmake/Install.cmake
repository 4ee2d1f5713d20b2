# What `cmake --install` and `cpack` give besides the engine and the fuzzers, which install themselves.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
install(TARGETS gridlaw)

add_executable(gridlaw_man cli/man/main.cpp)
gridlaw_configure(gridlaw_man)
target_compile_definitions(gridlaw_man PRIVATE GRIDLAW_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridlaw_man PRIVATE gridlaw_tools)
add_custom_command(OUTPUT gridlaw.1 COMMAND gridlaw_man gridlaw.1 DEPENDS gridlaw_man VERBATIM)
add_custom_target(man ALL DEPENDS gridlaw.1)
install(FILES ${PROJECT_BINARY_DIR}/gridlaw.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# Side by side as in the checkout, so that the manual's links hold.
set(data_dir ${CMAKE_INSTALL_DATADIR}/gridlaw)
install(DIRECTORY adapters corpus docs DESTINATION ${data_dir}
        REGEX "/(tests|__pycache__|node_modules|\\.[^/]*)$" EXCLUDE
        REGEX "/(adapters/CMakeLists\\.txt|corpus/releases)$" EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME gtest)
# The harness and the laws come along because gridlaw::gtest is a static library. They have no headers.
set_target_properties(gridlaw_harness PROPERTIES EXPORT_NAME internal_harness)
set_target_properties(gridlaw_properties PROPERTIES EXPORT_NAME internal_properties)
set_target_properties(gridlaw_doctor PROPERTIES EXPORT_NAME internal_doctor)
install(TARGETS gridlaw_gtest gridlaw_doctor gridlaw_properties gridlaw_harness
        EXPORT gridlaw-gtest-targets FILE_SET HEADERS)
install(EXPORT gridlaw-gtest-targets NAMESPACE gridlaw::
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/gridlaw)

set(CPACK_GENERATOR DEB)
set(GRIDLAW_MAINTAINER "The gridlaw authors <authors@gridlaw.invalid>" CACHE STRING
    "Who answers for the Debian package")
set(CPACK_PACKAGE_CONTACT ${GRIDLAW_MAINTAINER})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian.cmake)
set(CPACK_PACKAGE_DESCRIPTION
    "Holds an engine for Block Blast, 1010! or Blockudoku, in any language, to the
rules of the game, and shows the smallest board on which it goes wrong.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS chromium nodejs node-acorn npm libhwy-dev libfmt-dev
       libmuparser-dev nlohmann-json3-dev libpugixml-dev libgtest-dev)
include(CPack)
