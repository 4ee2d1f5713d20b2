#pragma once

#include <charconv>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridlaw {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::milliseconds;

/// Takes the text up to the next separator off the front of `rest`, and drops the separator.
std::string_view take_until(std::string_view& rest, char separator);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The number, if the whole text is one and it fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || stop != text.end()) return std::nullopt;
  return value;
}

/// Valid UTF-8 that cannot steer a terminal, start a line of a log or break XML: control characters
/// other than tab, direction overrides and stray bytes become \xNN.
std::string printable(std::string_view text);

/// Printable, but for its newlines. A log shows each line behind a mark of ours.
std::string printable_lines(std::string_view text);

/// Printable, with blanks for its newlines.
std::string one_line(std::string_view text);

/// Printable, on one line, cut to a length that suits a message, and in quotes.
std::string excerpt(std::string_view text);

/// One word for a shell, whatever it holds.
std::string shell_quote(std::string_view word);

/// Splits a command line at blanks, honouring quotes and backslashes and expanding nothing.
std::vector<std::string> split_command(std::string_view line);

/// "250ms", "30s", "1.5m", "1h30m", "2d"; a bare number is seconds. Throws InputError.
Duration parse_duration(std::string_view text);

/// "12,345".
std::string with_commas(std::uint64_t number);

/// "1 case", "12,345 cases".
std::string counted(std::uint64_t number, std::string_view noun);

/// How many letters must be added, removed or replaced.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// FNV-1a. Unlike std::hash, it is the same in every build.
std::uint32_t fingerprint(std::string_view text);

/// "5s", "0.25s".
std::string in_seconds(Duration time);

/// " (did you mean 'x'?)" if a known word is close to this one, else nothing.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& known);

}  // namespace gridlaw
