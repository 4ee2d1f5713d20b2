// The engine as a plug-in. From this folder:
//   c++ -std=c++20 -O2 -shared -fPIC -I../include -I../../c/include plugin.cpp -o boxes.so
//   gridlaw check ./boxes.so
#include "adapter.hpp"

GRIDLAW_PLUGIN(boxes::Adapter, .name = "boxes", .rules = "9x9-boxes", .scoring = "woodoku")
