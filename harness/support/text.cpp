#include "harness/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "harness/support/errors.hpp"

namespace gridlaw {
namespace {

/// The length of the first character if it is valid UTF-8 and harmless to show, else 0.
std::size_t harmless_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return (lead >= 0x20 && lead != 0x7f) || lead == '\n' || lead == '\t' ? 1 : 0;
  const std::size_t length = lead >= 0xf8   ? 0
                             : lead >= 0xf0 ? 4
                             : lead >= 0xe0 ? 3
                             : lead >= 0xc0 ? 2
                                            : 0;
  if (length == 0 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3fU);
  }
  // Below these a form is overlong, or one of the C1 controls.
  constexpr std::array<char32_t, 5> least{0, 0, 0xa0, 0x800, 0x10000};
  const auto within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  const bool invalid =
      !within(least[length], 0x10ffff) || within(0xd800, 0xdfff) || within(0xfffe, 0xffff);
  const bool reorders = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return invalid || reorders ? 0 : length;
}

std::string escaped(std::string_view text, std::string_view also) {
  std::string out;
  while (!text.empty()) {
    const std::size_t length = also.find(text.front()) == also.npos ? harmless_length(text) : 0;
    if (length == 0) out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    out += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return out;
}

}  // namespace

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view part = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts(std::ranges::count(text, separator) + 1);
  for (std::string_view& part : parts) part = take_until(text, separator);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string printable(std::string_view text) { return escaped(text, "\n"); }

std::string printable_lines(std::string_view text) { return escaped(text, ""); }

std::string one_line(std::string_view text) {
  std::string line = printable_lines(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 160;
  return "'" + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

std::string shell_quote(std::string_view word) {
  const auto plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+./:,@").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  if (escaped(word, "\n\t") != word) return "$'" + escaped(word, "\n\t\\'") + "'";
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::vector<std::string> split_command(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes =
        letter == '\\' && i + 1 < line.size() &&
        (quote == 0 || (quote == '"' && (line[i + 1] == '"' || line[i + 1] == '\\')));
    if (escapes) {
      words.back() += line[++i];
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote != 0 && letter == quote) {
      quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw InputError("the command " + excerpt(line) + " has an unclosed quote");
  return words;
}

Duration parse_duration(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 6> units{
      {{"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"min", 6e4}, {"h", 3.6e6}, {"d", 8.64e7}}};
  constexpr std::string_view digits = "0123456789.";
  double total = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view number = rest.substr(0, rest.find_first_not_of(digits));
    rest.remove_prefix(number.size());
    const std::string_view name = rest.substr(0, rest.find_first_of(digits));
    rest.remove_prefix(name.size());
    const auto* unit =
        std::ranges::find(units, number == text ? "s" : name, &decltype(units)::value_type::first);
    // Not parse_number(): libc++ 19 reads only integers that way.
    const std::string copy(number);
    char* stop = nullptr;
    const double amount = std::strtod(copy.c_str(), &stop);
    if (copy.empty() || *stop != '\0' || unit == units.end()) {
      throw InputError(excerpt(text) + " is not a length of time, such as 500ms, 30s, 10m or 8h");
    }
    total += amount * unit->second;
  }
  if (total < 1 || total > 366 * 8.64e7)
    throw InputError(excerpt(text) + " is not between 1ms and a year");
  return Duration(static_cast<std::int64_t>(total));
}

std::string with_commas(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i <= to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, replaced}));
    }
  }
  return row.back();
}

std::uint32_t fingerprint(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  return hash;
}

std::string in_seconds(Duration time) {
  return fmt::format("{:g}s", std::chrono::duration<double>(time).count());
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& known) {
  const auto distance = [start = word.substr(0, 64)](std::string_view other) {
    return edit_distance(start, other);
  };
  const auto best = std::ranges::min_element(known, {}, distance);
  if (best == known.end() || distance(*best) > 2) return {};
  return fmt::format(" (did you mean '{}'?)", *best);
}

}  // namespace gridlaw
