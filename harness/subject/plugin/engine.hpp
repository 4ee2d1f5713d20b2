#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <gridlaw/plugin.h>

#include "harness/subject/engine.hpp"
#include "harness/support/errors.hpp"

namespace gridlaw {

using PlugInEntry = const gridlaw_plugin* (*)();

/// Asked in the plug-in's process after each step: what a test framework has found wrong since.
using Assertions = std::function<std::string()>;

/// A plug-in that cannot be used, and which of the C header's reasons it is.
class PlugInError : public EngineError {
 public:
  PlugInError(gridlaw_load_error reason, const std::string& cause)
      : EngineError("the plug-in did not load: " + cause), reason_(reason) {}

  gridlaw_load_error reason() const { return reason_; }

 private:
  gridlaw_load_error reason_;
};

/// Loads a shared library into this process, for good. The path is never searched for.
/// Throws PlugInError.
PlugInEntry open_plug_in(const std::string& path);

/// The plug-in as an engine in this process, which dies if the plug-in does. Throws PlugInError.
/// `wanted_rules` will be played, which matters to one that has its own pieces and offers any.
std::unique_ptr<Engine> plug_in_engine(PlugInEntry entry,
                                       const std::vector<Rules>& wanted_rules = {});

}  // namespace gridlaw
