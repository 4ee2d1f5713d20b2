find_library(PCRE2_LIBRARY pcre2-32 REQUIRED)
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)

# Apart from the command, since a fuzz target reads positions too.
gridlaw_layer(position COLD .)
target_include_directories(gridlaw_position SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(gridlaw_position PUBLIC gridlaw_harness PRIVATE ${PCRE2_LIBRARY})

gridlaw_tests(position_tests FILES *_test.cpp LINK gridlaw_position)
