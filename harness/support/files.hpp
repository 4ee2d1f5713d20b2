#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Both throw InputError, naming the file and the cause.
namespace gridlaw {

/// The whole file, or standard input for "-". Stops reading at the limit on file size.
std::string read_file(const std::filesystem::path& path);

/// Makes missing folders, and leaves the file either whole or as it was, even on a full disk.
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace gridlaw
