#pragma once

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "harness/support/encoding.hpp"
#include "harness/support/errors.hpp"
#include "position/regex.hpp"

namespace gridlaw::position {

using std::ranges::all_of;
using std::ranges::any_of;

struct Line {
  int number = 0;  ///< From 1.
  Text text;
};
using Lines = std::vector<Line>;

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

/// The text, with line ends, blanks, quotes, dashes and frames in their ASCII forms.
Text decode(std::string_view bytes);

/// In quotes and cut short, for a message.
std::string shown(TextView text);

Text lower(TextView text);
TextView trim(TextView text, TextView unwanted = U" \t");

/// Every field, the empty ones too.
std::vector<TextView> split(TextView text, char32_t delimiter);

}  // namespace gridlaw::position
