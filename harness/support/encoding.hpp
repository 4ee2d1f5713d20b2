#pragma once

#include <string>
#include <string_view>

namespace gridlaw {

/// Decodes UTF-8, UTF-16 or UTF-32, and anything else as Windows-1252. A byte-order mark is kept,
/// as U+FEFF. Throws InputError for UTF-16 or UTF-32 that is cut short or broken.
std::u32string code_points(std::string_view bytes);

std::string to_utf8(std::u32string_view text);

}  // namespace gridlaw
