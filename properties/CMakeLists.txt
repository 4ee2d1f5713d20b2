gridlaw_layer(properties HOT .+laws+generators mutants)
target_link_libraries(gridlaw_properties PUBLIC gridlaw_harness)

file(GLOB cases CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/cases/*.json)
gridlaw_embed(gridlaw_properties corpus_files ${cases})

gridlaw_tests(properties_tests FILES *_test.cpp LINK gridlaw_properties rapidcheck)
