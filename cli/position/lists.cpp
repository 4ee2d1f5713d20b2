#include "position/lists.hpp"

#include <nlohmann/json.hpp>

#include "harness/support/limits.hpp"

namespace gridlaw::position {
namespace {

constexpr int max_values = 100'000;
constexpr std::size_t max_lists = 32;

/// A bracket that opens data, not a row of a drawing, a type or an aside in a title.
constexpr Regex list_start =
    UR"((?x)
    \( [ \t]*+ [^\s()[\]{}]*+ [ \t]*+ [([{]                  # A call that holds a list.
  | (?<!:) \( [ \t]*+ (?: \n | \z )                          # One that goes on below.
  | [[{] (?! [^()[\]{}\n]*+ [\])}] )                         # It nests, or spans lines.
  | \{ [^()[\]{}\n:]*+ :                                     # An object.
  | = [ \t]*+ \K [[{] [^()[\]{}\n,]*+ ,                      # A flat list, assigned,
  | \A (?: [^[{\n]*+ \n )*+ [ \t]*+ \K [[{] [^()[\]{}\n,]*+ , [^[{]*+ \z  # or alone.
)";

// Tokens. \G holds each to where the last one ended.
constexpr Regex gap = UR"(\G(?:[\s,;]++|//.*+|# [\pL\d].*+|/\*(?s:.*?)(?:\*/|\z))++)";
constexpr Regex quoted = UR"(\G(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`[^`]*+`))";
constexpr Regex bare_word = UR"(\G(?:new )?\K(?:[^\s,;:=[\]{}()]++(?:::)?)++)";
constexpr Regex array_type = UR"(\G(?:\[\])++ *)";
constexpr Regex after_key = UR"(\G\s*+(?::|=>?)\s*+)";

/// What is between the quotes. Escapes are read as JSON's, or else left as they are.
Text unquoted(TextView token) {
  const TextView inside = token.substr(1, token.size() - 2);
  if (!has(inside, UR"(\\)")) return Text(inside);
  const auto string = nlohmann::json::parse('"' + to_utf8(inside) + '"', nullptr, false);
  return string.is_string() ? decode(string.get<std::string>()) : Text(inside);
}

class Parser {
 public:
  explicit Parser(TextView text) : text_(text) {}

  std::size_t offset() const { return at_; }

  /// Moves on to the next match, and gives it. Empty if there is none.
  TextView find(Regex token) {
    const std::vector<TextView> found = search(text_, token, at_);
    if (found.empty()) return {};
    pass(found[0].data() - text_.data() - at_);
    return found[0];
  }

  /// Its opening bracket must be next.
  Value list(int depth) {
    if (depth > limits::json_depth)
      refuse("line {}: lists are nested deeper than the limit of 32", line_);
    Value result{.line = line_, .is_list = true};
    const TextView opener = take(UR"(\G.)");
    for (take(gap); find(UR"(\G[\])}])").empty(); take(gap)) {
      if (at_ == text_.size())
        refuse("the {} on line {} is never closed", shown(opener), result.line);
      Value item = member(depth);
      // A keyword argument, as in array([...], dtype=int), is not part of the data.
      const bool keyword =
          opener == U"(" && !item.key.empty() && !result.items.empty() && !result.is_object();
      if (!keyword) result.items.push_back(std::move(item));
    }
    const TextView closer = take(UR"(\G.)");
    if (!is(Text(opener).append(closer), UR"(\(\)|\[\]|\{\})")) {
      refuse("line {}: {} does not close the {} on line {}", line_, shown(closer), shown(opener),
             result.line);
    }
    const bool wrapper = opener == U"(" && result.items.size() == 1 && !result.is_object();
    return wrapper ? std::move(result.items[0]) : std::move(result);
  }

 private:
  /// The same as find(), but moves past the match.
  TextView take(Regex token) {
    const TextView found = find(token);
    pass(found.size());
    return found;
  }

  void pass(std::size_t count) {
    line_ += static_cast<int>(std::ranges::count(text_.substr(at_, count), '\n'));
    at_ += count;
  }

  Value member(int depth) {
    Value first = value(depth);
    if (first.is_list || take(after_key).empty()) return first;
    Value second = value(depth);
    second.key = first.text.empty() ? U" " : lower(first.text);
    return second;
  }

  Value value(int depth) {
    const int line = line_;
    if (++values_ > max_values)
      refuse("line {}: too many values for a board within the limit of 32x32", line);
    if (const TextView token = take(quoted); !token.empty())
      return {.line = line, .text = unquoted(token), .quoted = true};
    if (!find(UR"(\G["'`])").empty()) refuse("the quote on line {} is never closed", line);
    // A word before a bracket is a constructor: vec![...], listOf(...), int[] {...}.
    const TextView name = take(bare_word);
    if (!name.empty()) take(array_type);
    if (!find(UR"(\G[[({])").empty()) return list(depth + 1);
    if (name.empty()) refuse("line {}: a value is missing", line);
    return {.line = line, .text = Text(name)};
  }

  TextView text_;
  std::size_t at_ = 0;
  int line_ = 1;
  int values_ = 0;
};

}  // namespace

const Value* Value::member(Regex is_wanted) const {
  const Value* found = nullptr;
  for (const Value& item : items) {
    if (!is_wanted(item.key)) continue;
    if (found != nullptr) {
      refuse("line {}: {} repeats {} of line {}; keep one", item.line, shown(item.key),
             shown(found->key), found->line);
    }
    found = &item;
  }
  return found;
}

std::vector<Value> extract_lists(Text& text) {
  const Text whole = text;
  Parser parser(whole);
  std::vector<Value> lists;
  while (!parser.find(list_start).empty()) {
    if (lists.size() > max_lists) refuse("there are more lists than a board and its tray");
    const std::size_t first = whole.rfind('\n', parser.offset()) + 1;
    lists.push_back(parser.list(1));
    const std::size_t end = std::min(whole.find('\n', parser.offset()), whole.size());
    for (std::size_t at = first; at < end; ++at) {
      if (text[at] != '\n') text[at] = '\0';
    }
  }
  std::erase(text, '\0');
  return lists;
}

}  // namespace gridlaw::position
