#pragma once

#include "harness/subject/plugin/engine.hpp"

// Both throw PlugInError.
namespace gridlaw {

/// The plug-in's table at the size that we know, with all that is required.
gridlaw_plugin read_table(PlugInEntry entry);

/// What the table declares and offers. Pieces are left out, since only a game can list them.
Profile declared_profile(const gridlaw_plugin& table);

}  // namespace gridlaw
