# gridlaw::reference, gridlaw::fast, gridlaw::engine, gridlaw::plugin and gridlaw_add_plugin();
# with COMPONENTS gtest, gridlaw::gtest.
include(CMakeFindDependencyMacro)
if(NOT gridlaw_FIND_COMPONENTS STREQUAL "reference")
  find_dependency(hwy)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/gridlaw-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/GridlawPlugIn.cmake)

if("gtest" IN_LIST gridlaw_FIND_COMPONENTS
   AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/gridlaw-gtest-targets.cmake)
  find_dependency(fmt)
  find_dependency(muparser)
  find_dependency(nlohmann_json)
  find_dependency(pugixml)
  find_dependency(Threads)
  if(NOT TARGET GTest::gtest)
    find_dependency(GTest)
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/gridlaw-gtest-targets.cmake)
endif()

foreach(gridlaw_component IN LISTS gridlaw_FIND_COMPONENTS)
  if(TARGET gridlaw::${gridlaw_component})
    set(gridlaw_${gridlaw_component}_FOUND TRUE)
  elseif(gridlaw_FIND_REQUIRED_${gridlaw_component})
    set(gridlaw_FOUND FALSE)
    set(gridlaw_NOT_FOUND_MESSAGE "There is no component ${gridlaw_component} here. There are \
reference, fast, engine, plugin and, unless gridlaw was built with GRIDLAW_TOOLS=OFF, gtest.")
  endif()
endforeach()
