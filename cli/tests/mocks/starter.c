/* The starter plug-in under another name, for plugin.c to wrap. */
#define gridlaw_plugin_entry starter_entry
#include "../../../adapters/c/gridlaw_adapter.c" /* NOLINT(bugprone-suspicious-include) */
