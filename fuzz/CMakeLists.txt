# What a campaign and its fuzzers share.
gridlaw_layer(fuzz COLD .)
target_link_libraries(gridlaw_fuzz PUBLIC gridlaw_properties)

gridlaw_layer(campaign COLD campaign)
set_target_properties(gridlaw_campaign PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_libraries(gridlaw_campaign PUBLIC gridlaw_fuzz)

if(GRIDLAW_FUZZING_ENGINE OR BUILD_TESTING)
  add_subdirectory(targets)
endif()

if(BUILD_TESTING)
  gridlaw_tests(fuzz_tests FILES tests/*_test.cpp LINK gridlaw_campaign)
  gridlaw_add_plugin(planted tests/planted.c)
  target_include_directories(planted PRIVATE ${PROJECT_SOURCE_DIR}/adapters/c)
endif()

# The fuzzers need a compiler and flags of their own, so they come from a build of their own.
set(GRIDLAW_FUZZERS_FROM "" CACHE PATH "A build of the fuzzers, to install from if it is there")
if(GRIDLAW_FUZZING_ENGINE)
  set(GRIDLAW_FUZZERS_FROM ${PROJECT_BINARY_DIR})
endif()
if(GRIDLAW_FUZZERS_FROM)
  install(DIRECTORY ${GRIDLAW_FUZZERS_FROM}/libexec/gridlaw DESTINATION libexec
          USE_SOURCE_PERMISSIONS OPTIONAL COMPONENT fuzzers)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus/fuzz DESTINATION share/gridlaw/corpus
          COMPONENT fuzzers)
endif()
