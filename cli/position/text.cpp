#include "position/text.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::position {
namespace {

/// \x85 to \x97 are the same signs as Windows-1252 has them.
constexpr std::pair<Regex, TextView> plain_forms[] = {
    {UR"([\p{Cf}\x{FE00}-\x{FE0F}\x1A]+)", U""},
    {UR"(\r\r?\n|[\r\f\p{Zl}\p{Zp}])", U"\n"},  // Text mode on Windows makes "\r\r\n".
    {UR"([^\P{Zs} ])", U" "},
    {UR"([…\x85])", U"..."},
    {UR"([‘’\x91\x92])", U"'"},
    {UR"([“”„\x93\x94])", U"\""},
    {UR"(\x95)", U"•"},
    {UR"([‐‑‒–—−\x96\x97])", U"-"},
    {U"[│┃║┆┇┊┋╎╏¦]", U"|"},
    {U"[─-╰]", U"="}};

/// A byte that is no part of a UTF-8 sequence is a mark like any other, and keeps its value.
Text characters(std::string_view bytes) {
  Text text;
  while (!bytes.empty()) {
    rapidjson::MemoryStream input(bytes.data(), bytes.size());
    unsigned c = 0;
    const bool whole = rapidjson::UTF8<>::Decode(input, &c);
    text.push_back(whole ? c : static_cast<unsigned char>(bytes[0]));
    bytes.remove_prefix(whole ? input.Tell() : 1);
  }
  return text;
}

}  // namespace

Text decode(std::string_view bytes) {
  if (bytes.size() > limits::file_bytes) refuse("the input is larger than the limit of 16 MiB");
  Text text = characters(as_utf8(bytes));
  for (const auto& [form, plain] : plain_forms) text = replaced(text, form, plain);
  for (char32_t& c : text) {
    if (c >= U'！' && c <= U'～') c = c - U'！' + '!';  // Full-width forms.
  }
  if (const auto control = search(text, UR"([\x00-\x08\x0B-\x1F\x7F])"); !control.empty()) {
    const unsigned c = control[0][0];
    refuse("line {} holds the control character U+{:04X}; a position is plain text{}",
           std::count(TextView(text).begin(), control[0].begin(), '\n') + 1, c,
           c == 0x1B ? ", without terminal colours"
           : c == 0  ? ", in UTF-8 or with a byte-order mark"
                     : "");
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
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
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
