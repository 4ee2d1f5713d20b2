#include "harness/support/encoding.hpp"

#include <algorithm>
#include <optional>

#include "harness/support/errors.hpp"

namespace gridlaw {
namespace {

using namespace std::string_view_literals;
using Text = std::u32string;

bool is_surrogate(char32_t c) { return c >= 0xD800 && c < 0xE000; }

std::optional<Text> from_utf8(std::string_view bytes) {
  constexpr char32_t least[] = {0, 0x80, 0x800, 0x10000};
  Text text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size();) {
    char32_t c = static_cast<unsigned char>(bytes[at++]);
    if (c >= 0x80) {
      const int more = c >= 0xF0 ? 3 : c >= 0xE0 ? 2 : 1;
      if (c < 0xC0 || c >= 0xF8 || at + more > bytes.size()) return std::nullopt;
      c &= 0x3FU >> more;
      for (int i = 0; i < more; ++i) {
        const auto next = static_cast<unsigned char>(bytes[at++]);
        if ((next & 0xC0) != 0x80) return std::nullopt;
        c = c << 6 | (next & 0x3FU);
      }
      if (c < least[more] || c > 0x10FFFF || is_surrogate(c)) return std::nullopt;
    }
    text += c;
  }
  return text;
}

/// UTF-16 for a width of 2, UTF-32 for 4.
Text from_units(std::string_view bytes, std::size_t width, bool big_endian) {
  const auto broken = [&] {
    throw InputError("the text is not valid UTF-" + std::to_string(width * 8));
  };
  if (bytes.size() % width != 0) broken();
  Text text;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    char32_t c = 0;
    for (std::size_t i = 0; i < width; ++i) {
      c = c << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
    }
    if (c >> 10 == 0xDC00 >> 10 && !text.empty() && text.back() >> 10 == 0xD800 >> 10) {
      text.back() = 0x10000 + ((text.back() & 0x3FF) << 10 | (c & 0x3FF));
    } else {
      text += c;
    }
  }
  if (std::ranges::any_of(text, [](char32_t c) { return c > 0x10FFFF || is_surrogate(c); })) {
    broken();
  }
  return text;
}

Text from_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view from_0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  Text text;
  for (const unsigned char byte : bytes) {
    text += byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : char32_t{byte};
  }
  return text;
}

}  // namespace

std::u32string code_points(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return from_units(bytes, 4, false);
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return from_units(bytes, 4, true);
  if (bytes.starts_with("\xFF\xFE")) return from_units(bytes, 2, false);
  if (bytes.starts_with("\xFE\xFF")) return from_units(bytes, 2, true);
  // Without a byte-order mark, UTF-16 shows in the zero half of a blank or a line end.
  if (const auto zero = bytes.find('\0'); zero != bytes.npos && bytes.size() % 2 == 0) {
    const auto little = bytes.find("\n\0"sv);
    const bool little_endian = little != bytes.npos ? little % 2 == 0 : zero % 2 == 1;
    return from_units(bytes, 2, !little_endian);
  }
  std::optional<Text> text = from_utf8(bytes);
  return text ? std::move(*text) : from_windows_1252(bytes);
}

std::string to_utf8(std::u32string_view text) {
  constexpr unsigned lead[] = {0, 0xC0, 0xE0, 0xF0};
  std::string bytes;
  bytes.reserve(text.size());
  for (const char32_t c : text) {
    const int more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    bytes += static_cast<char>(lead[more] | c >> 6 * more);
    for (int i = more - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | (c >> 6 * i & 0x3F));
  }
  return bytes;
}

}  // namespace gridlaw
