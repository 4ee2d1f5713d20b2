#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "harness/support/encoding.hpp"
#include "harness/support/errors.hpp"

namespace gridlaw::position {

/// Code points, so that an index is a column of the drawing.
using Text = std::u32string;
using TextView = std::u32string_view;

struct Line {
  int number = 0;  ///< From 1.
  Text text;
};
using Lines = std::vector<Line>;

/// What the reader skipped or inferred.
using Notes = std::vector<std::string>;

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

/// Decodes UTF-8, UTF-16, UTF-32 or Windows-1252. Line ends become '\n', invisible characters go,
/// and typographic blanks, quotes, dashes and frames become their ASCII forms.
Text decode(std::string_view bytes);

/// In quotes and cut short, for a message.
std::string shown(TextView text);

Text lower(TextView text);
TextView trim(TextView text, TextView unwanted = U" \t");

/// Every field, the empty ones too.
std::vector<TextView> split(TextView text, char32_t delimiter);

inline bool has(TextView text, char32_t c) { return text.find(c) != TextView::npos; }
inline bool has_any(TextView text, TextView set) {
  return text.find_first_of(set) != TextView::npos;
}
inline bool only(TextView text, TextView set) {
  return text.find_first_not_of(set) == TextView::npos;
}

inline constexpr TextView digits = U"0123456789";
inline bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char32_t c) {
  if (c < 0x80) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  return (c >= 0xC0 && c < 0x2000 && c != U'×' && c != U'÷') || (c >= 0x3040 && c < 0xD800);
}
inline bool is_alphanumeric(char32_t c) { return is_letter(c) || is_digit(c); }

}  // namespace gridlaw::position
