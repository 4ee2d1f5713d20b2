#include "position/lists.hpp"

#include "harness/support/limits.hpp"

namespace gridlaw::position {
namespace {

constexpr TextView openers = U"[{(";
constexpr TextView closers = U"]})";
constexpr TextView brackets = U"[{(]})\n";
constexpr int max_values = 100'000;

class Parser {
 public:
  explicit Parser(TextView text) : text_(text) {}

  std::size_t offset() const { return at_; }

  /// The list that opens at `start`, which must not be before offset().
  Value list_at(std::size_t start) {
    move_to(start);
    return list(1);
  }

 private:
  bool sees(TextView prefix) const { return text_.substr(at_).starts_with(prefix); }
  bool sees_any(TextView set) const { return at_ < text_.size() && has(set, text_[at_]); }

  void move_to(std::size_t end) {
    end = std::min(end, text_.size());
    line_ += static_cast<int>(std::ranges::count(text_.substr(at_, end - at_), '\n'));
    at_ = end;
  }

  bool sees_hash_comment() const {
    if (!sees(U"# ") || at_ + 2 >= text_.size()) return false;
    return is_alphanumeric(text_[at_ + 2]);
  }

  void skip(TextView blanks) {
    while (true) {
      move_to(text_.find_first_not_of(blanks, at_));
      if (sees(U"//") || sees_hash_comment()) {
        move_to(text_.find('\n', at_));
      } else if (sees(U"/*")) {
        move_to(std::min(text_.find(U"*/", at_), text_.size()) + 2);
      } else {
        return;
      }
    }
  }

  Value list(int depth) {
    if (depth > limits::json_depth)
      refuse("line {}: lists are nested deeper than the limit of 32", line_);
    Value result{.line = line_, .is_list = true};
    const char32_t opener = text_[at_++];
    const char32_t closer = closers[openers.find(opener)];
    for (skip(U" \t\n,;"); !sees_any(closers); skip(U" \t\n,;")) {
      if (at_ == text_.size()) {
        refuse("the {} on line {} is never closed", shown({&opener, 1}), result.line);
      }
      Value item = member(depth);
      // A keyword argument, as in array([...], dtype=int), is not part of the data.
      const bool keyword =
          opener == '(' && !item.key.empty() && !result.items.empty() && !result.is_object();
      if (!keyword) result.items.push_back(std::move(item));
    }
    if (text_[at_++] != closer) {
      refuse("line {}: {} does not close the {} on line {}", line_, shown(text_.substr(at_ - 1, 1)),
             shown({&opener, 1}), result.line);
    }
    const bool wrapper = opener == '(' && result.items.size() == 1 && !result.is_object();
    return wrapper ? std::move(result.items[0]) : std::move(result);
  }

  Value member(int depth) {
    Value first = value(depth);
    if (first.is_list) return first;
    skip(U" \t\n");
    if (!sees_any(U":=")) return first;
    at_ += sees(U"=>") ? 2 : 1;
    skip(U" \t\n");
    Value second = value(depth);
    second.key = first.text.empty() ? U" " : lower(first.text);
    return second;
  }

  Value value(int depth) {
    if (++values_ > max_values) {
      refuse("line {}: too many values for a board within the limit of 32x32", line_);
    }
    if (sees_any(U"\"'`")) return string();
    if (sees(U"new ")) at_ += 4;
    const std::size_t start = at_;
    while (at_ < text_.size() && !sees_any(U" \t\n,;:=[]{}()")) {
      ++at_;
      if (sees(U"::")) at_ += 2;
    }
    Value word{.line = line_, .text = Text(text_.substr(start, at_ - start))};
    // A word before a bracket is a constructor: vec![...], listOf(...), int[] {...}.
    if (!word.text.empty() && sees(U"[]")) {
      while (sees(U"[]")) at_ += 2;
      skip(U" ");
    }
    if (sees_any(openers)) return list(depth + 1);
    if (word.text.empty()) refuse("line {}: a value is missing", line_);
    return word;
  }

  Value string() {
    Value result{.line = line_, .quoted = true};
    const char32_t quote = text_[at_++];
    while (at_ < text_.size() && text_[at_] != quote && (text_[at_] != '\n' || quote == '`')) {
      if (text_[at_] == '\n') ++line_;
      const char32_t c = text_[at_++];
      if (c == '\\' && at_ < text_.size()) {
        escape(result.text);
      } else {
        result.text += c;
      }
    }
    if (!sees({&quote, 1})) refuse("the quote on line {} is never closed", result.line);
    ++at_;
    return result;
  }

  void escape(Text& out) {
    const char32_t c = text_[at_++];
    const TextView hex = text_.substr(at_, 4);
    if (c != 'u' || hex.size() < 4 || !only(lower(hex), U"0123456789abcdef")) {
      if (c != 'r') out += c == 'n' ? '\n' : c == 't' ? '\t' : c;
      return;
    }
    at_ += 4;
    const char32_t unit = std::stoi(to_utf8(hex), nullptr, 16);
    if (unit >> 10 == 0xDC00 >> 10 && !out.empty() && out.back() >> 10 == 0xD800 >> 10) {
      out.back() = 0x10000 + ((out.back() & 0x3FF) << 10 | (unit & 0x3FF));
    } else if (unit != 0xFE0F) {
      out += unit;
    }
  }

  TextView text_;
  std::size_t at_ = 0;
  int line_ = 1;
  int values_ = 0;
};

/// Whether the bracket at `at` opens data, not a row of a drawing, a type or an aside in a title.
bool opens_list(TextView text, std::size_t at, bool only_bracket) {
  const auto next = std::min(text.find_first_of(brackets, at + 1), text.size());
  const TextView inside = text.substr(at + 1, next - at - 1);
  const bool nests = next < text.size() && has(openers, text[next]);
  const bool closes = next < text.size() && has(closers, text[next]);
  if (text[at] == '(') {
    const bool smiley = at > 0 && text[at - 1] == ':';
    return nests ? !has(trim(inside), ' ') : !closes && !smiley && trim(inside).empty();
  }
  if (!closes || (text[at] == '{' && has(inside, ':'))) return true;
  const auto before = at == 0 ? TextView::npos : text.find_last_not_of(U" \t", at - 1);
  const bool assigned = before != TextView::npos && text[before] == '=';
  const bool starts_line = before == TextView::npos || text[before] == '\n';
  return has(inside, ',') && (assigned || (only_bracket && starts_line));
}

}  // namespace

const Value* Value::member(std::initializer_list<TextView> keys) const {
  const Value* found = nullptr;
  for (const Value& item : items) {
    if (std::ranges::count(keys, item.key) == 0) continue;
    if (found != nullptr) {
      refuse("line {}: {} repeats {} of line {}; keep one", item.line, shown(item.key),
             shown(found->key), found->line);
    }
    found = &item;
  }
  return found;
}

std::vector<Value> extract_lists(Text& text) {
  const bool only_bracket = text.find_first_of(U"[{") == text.find_last_of(U"[{");
  Parser parser(text);
  std::vector<Value> lists;
  std::vector<std::pair<std::size_t, std::size_t>> spans;
  for (auto at = text.find_first_of(openers); at != Text::npos;
       at = text.find_first_of(openers, std::max(at + 1, parser.offset()))) {
    if (!opens_list(text, at, only_bracket)) continue;
    if (lists.size() > 32) refuse("there are more lists than a board and its tray");
    lists.push_back(parser.list_at(at));
    spans.emplace_back(text.rfind('\n', at) + 1, text.find('\n', parser.offset()));
  }
  // From the back, so that the earlier spans stay where they are. Line numbers are kept.
  std::size_t limit = text.size();
  for (auto span = spans.rbegin(); span != spans.rend(); limit = span++->first) {
    const std::size_t length = std::min(span->second, limit) - span->first;
    const auto line_ends = std::ranges::count(TextView(text).substr(span->first, length), '\n');
    text.replace(span->first, length, line_ends, '\n');
  }
  return lists;
}

}  // namespace gridlaw::position
