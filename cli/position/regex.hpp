#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridlaw::position {

/// Code points, so that an index is a column of the drawing.
using Text = std::u32string;
using TextView = std::u32string_view;

/// A PCRE2 pattern. It must be a literal, and is compiled on its first use.
struct Regex {
  constexpr Regex(const char32_t* literal) : pattern(literal) {}  // NOLINT(*-explicit-*)

  /// Whether the whole text matches, so that a pattern serves as a predicate.
  bool operator()(TextView text) const;

  const char32_t* pattern;
};

/// The first match at or after `from`, and then its groups. Empty if there is none.
std::vector<TextView> search(TextView text, Regex regex, std::size_t from = 0);

inline bool is(TextView text, Regex regex) { return regex(text); }
inline bool has(TextView text, Regex regex) { return !search(text, regex).empty(); }

// For these two, the pattern must not match the empty text.
std::vector<Text> find_all(TextView text, Regex regex);
Text replaced(TextView text, Regex regex, TextView with);

}  // namespace gridlaw::position
