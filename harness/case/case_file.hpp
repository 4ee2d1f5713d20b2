#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "harness/case/case.hpp"

// Case files, format 1. Readers throw InputError, naming the file, the place and the cause.
namespace gridlaw {

Case parse_case(std::string_view text);
std::string format_case(const Case& script);

Case read_case(const std::filesystem::path& file);

/// The format as a JSON Schema.
std::string_view case_schema();

/// The file itself, or every .json file below a folder but a .schema.json, sorted.
std::vector<std::filesystem::path> case_files(const std::filesystem::path& path);

/// "in-bounds-1f2e3d4c.json": the prefix, and a fingerprint of the contents.
std::string saved_case_name(std::string_view prefix, const Case& script);
bool is_saved_case_name(const std::filesystem::path& file);

/// Writes the case under that name, and returns the path.
std::filesystem::path save_case(const std::filesystem::path& folder, std::string_view prefix,
                                const Case& script);

}  // namespace gridlaw
