#pragma once

#include <string>
#include <string_view>

namespace gridlaw {

/// A file's text, less any byte-order mark. UTF-16 and UTF-32 are converted, and throw InputError
/// if they are broken. Other bytes are left as they are, so that a stray one spoils only itself.
std::string as_utf8(std::string_view bytes);

std::string to_utf8(std::u32string_view text);

}  // namespace gridlaw
