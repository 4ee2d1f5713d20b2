// Every law as a GoogleTest test of the engine.
#include <gridlaw/gtest.hpp>

#include "adapter.hpp"

GRIDLAW_TEST_LAWS(Boxes, boxes::Adapter, .rules = "9x9-boxes", .scoring = "woodoku")
