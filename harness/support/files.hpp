#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace gridlaw {

/// The whole file, or standard input for "-". Stops reading at the limit on file size.
/// Throws InputError, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

/// Makes missing folders, and leaves the file either whole or as it was, even on a full disk.
/// Throws as above.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// The folder that holds this program's bin, libexec and share.
std::filesystem::path own_prefix();

/// Renames a file, so that a power cut cannot undo it. Makes missing folders.
std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace gridlaw
