# Apart from the command, since a fuzz target reads positions too.
gridlaw_layer(position COLD .)
target_link_libraries(gridlaw_position PUBLIC gridlaw_harness)

gridlaw_tests(position_tests FILES *_test.cpp LINK gridlaw_position)
