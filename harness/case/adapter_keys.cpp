#include "harness/case/adapter_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <string_view>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

std::string folded(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (letter != '_' && letter != '-') letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

/// One letter more, fewer or other, or two exchanged. Short words have too many honest neighbours
/// for another letter to count: `pieces` has `piece`, but `load` has `lead`.
bool is_typo(const std::string& word, const std::string& meant) {
  const std::size_t edits = edit_distance(word, meant);
  if (edits == 2) return word.size() > 3 && std::ranges::is_permutation(word, meant);
  return edits == 0 ||
         (edits == 1 && (meant.size() > 4 || (meant.size() == 4 && word.size() != 4)));
}

}  // namespace

void refuse_slips(const std::vector<std::string>& keys, const std::vector<std::string>& known) {
  // What games call the things that gridlaw asks for.
  static const std::map<std::string_view, std::string_view> other_names{
      {"move", "play"},        {"makemove", "play"},   {"playmove", "play"},
      {"placepiece", "play"},  {"canplace", "can"},    {"canplay", "can"},
      {"getboard", "board"},   {"setboard", "load"},   {"gameover", "over"},
      {"isover", "over"},      {"isgameover", "over"}, {"legalmoves", "moves"},
      {"validmoves", "moves"}, {"newgame", "new"},     {"getscore", "score"}};
  std::vector<std::string> lacking = known;
  std::erase_if(lacking, [&](const std::string& name) { return std::ranges::count(keys, name); });
  for (const std::string& key : keys) {
    if (key.starts_with('_') || std::ranges::count(known, key) > 0) continue;
    const std::string word = folded(key);
    const auto other = other_names.find(word);
    const auto meant = std::ranges::find_if(lacking, [&](const std::string& name) {
      return (other != other_names.end() && folded(name) == other->second) ||
             ((other == other_names.end() || word == folded(name)) && is_typo(word, folded(name)));
    });
    if (meant == lacking.end()) continue;
    throw EngineError(fmt::format(
        "the adapter's `{0}` is no key; did you mean `{1}`? Name a helper of your own `_{0}`",
        printable(key), printable(*meant)));
  }
}

}  // namespace gridlaw
