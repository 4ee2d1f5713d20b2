#include "../plug-ins/gridlaw_adapter.c"
