#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace gridlaw::fuzz {

/// The folder of the fuzzers that have sanitizers. Throws EngineError if there is none.
std::filesystem::path find_fuzzers();

/// The program that must host this plug-in, if it was built for fuzzing. Throws as above.
std::optional<std::filesystem::path> host_for(const std::string& plug_in);

}  // namespace gridlaw::fuzz
