#pragma once

#include "harness/subject/plugin/engine.hpp"

// All throw PlugInError.
namespace gridlaw {

/// The plug-in's table at the size that we know, with all that is required.
gridlaw_plugin read_table(PlugInEntry entry);

/// What a table declares and offers, as text that can be sent to another process.
struct Declared {
  std::string name;
  std::string rules;
  std::string scoring;
  std::string pairs;  ///< As in the protocol's hello.

  /// Pieces are left out, since only a game can list them.
  Profile profile() const;
};

Declared declared_by(const gridlaw_plugin& table);

}  // namespace gridlaw
