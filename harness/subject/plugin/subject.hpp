#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "harness/subject/plugin/engine.hpp"
#include "harness/subject/subject.hpp"

// A plug-in in a process of its own, so that a crash or a hang is a reply like any other.
// Both factories start it, and throw EngineError, with what it printed, if that fails.
namespace gridlaw {

struct PlugInOptions {
  std::string directory;   ///< For a library. Empty for ours.
  Duration timeout{5000};  ///< For each step, and for loading.
  std::vector<Rules> wanted_rules;
  std::string host = "/proc/self/exe";  ///< The program that is run to host a library.
  Assertions assertions;                ///< For one that is linked in. May be empty.
};

/// The first argument of a program that is run as a host.
inline constexpr std::string_view plug_in_host_flag = "--host-plug-in";

/// A program with threads calls this first thing in main(). It is then run afresh to host each
/// library, in which case this does not return. Any other program is forked, which would leave the
/// copy waiting for whatever locks its other threads held.
void host_plug_in_if_asked(int argc, const char* const* argv);

std::unique_ptr<Subject> plug_in_subject(const std::string& library, PlugInOptions options);

/// For one that is linked into this program, which is forked.
std::unique_ptr<Subject> plug_in_subject(PlugInEntry entry, PlugInOptions options);

}  // namespace gridlaw
