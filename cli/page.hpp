#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

// A browser game as ENGINE. It is played by the page engine of adapters/page, a process like any.
namespace gridlaw::cli {

/// The first reply waits for the browser to start and for the page to be learnt.
inline constexpr Duration page_timeout(300'000);

Flags page_flags();

/// The command that plays ENGINE, or nothing if it is not a page: an HTML file, a folder with an
/// index.html, or an address. Throws EngineError if the page engine is not installed.
std::vector<std::string> page_command(const std::string& engine, const Arguments& arguments);

}  // namespace gridlaw::cli
