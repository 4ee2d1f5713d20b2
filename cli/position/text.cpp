#include "position/text.hpp"

#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::position {
namespace {

bool is_invisible(char32_t c) {
  const bool variation_selector = c >= 0xFE00 && c <= 0xFE0F;
  const bool joiner_or_direction =
      (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069);
  return variation_selector || joiner_or_direction || c == 0xFEFF || c == 0xAD || c == 0x1A;
}

char32_t plain(char32_t c) {
  if (c == '\r' || c == '\f' || c == 0x85 || c == 0x2028 || c == 0x2029) return '\n';
  if (c < 0xA0) return c;
  if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000) return ' ';
  if (c >= 0xFF01 && c <= 0xFF5E) return c - 0xFF01 + '!';  // Full-width forms.
  if (has(U"‐‑‒–—−", c)) return '-';
  if (has(U"“”„", c)) return '"';
  if (has(U"‘’", c)) return '\'';
  if (has(U"│┃║┆┇┊┋╎╏¦", c)) return '|';
  if (c >= U'─' && c <= U'╰') return '=';  // The rest of a frame.
  return c;
}

}  // namespace

Text decode(std::string_view bytes) {
  if (bytes.size() > limits::file_bytes) refuse("the input is larger than the limit of 16 MiB");
  const Text raw = code_points(bytes);
  Text text;
  text.reserve(raw.size());
  for (std::size_t at = 0; at < raw.size(); ++at) {
    // Text-mode writers on Windows turn "\r\n" into "\r\r\n".
    const TextView rest = TextView(raw).substr(at);
    if (is_invisible(raw[at]) || rest.starts_with(U"\r\n") || rest.starts_with(U"\r\r\n")) continue;
    const char32_t c = plain(raw[at]);
    if ((c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0)) {
      refuse("line {} holds the control character U+{:04X}; a position is plain text{}",
             std::ranges::count(text, '\n') + 1, static_cast<unsigned>(c),
             c == 0x1B ? ", without terminal colours" : "");
    }
    text += c == U'…' ? TextView(U"...") : TextView(&c, 1);
  }
  return text;
}

std::string shown(TextView text) {
  constexpr std::size_t longest = 40;
  return excerpt(to_utf8(text.substr(0, longest)) + (text.size() > longest ? "..." : ""));
}

Text lower(TextView text) {
  Text result(text);
  for (char32_t& c : result) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return result;
}

TextView trim(TextView text, TextView unwanted) {
  const auto first = text.find_first_not_of(unwanted);
  if (first == TextView::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

std::vector<TextView> split(TextView text, char32_t delimiter) {
  std::vector<TextView> fields;
  for (auto end = text.find(delimiter); end != TextView::npos; end = text.find(delimiter)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

}  // namespace gridlaw::position
