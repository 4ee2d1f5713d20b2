#pragma once

#include "position/text.hpp"

// Nested lists as JSON and the usual languages write them. This is looser than any one grammar:
// all three kinds of bracket, either quote, comments, type names and missing or trailing commas.
namespace gridlaw::position {

struct Value {
  int line = 0;
  Text key;   ///< In lower case, where the value is a member of an object.
  Text text;  ///< Of a word or a string.
  bool quoted = false;
  bool is_list = false;
  std::vector<Value> items;

  bool is_object() const { return !items.empty() && !items[0].key.empty(); }

  /// The one member whose key matches, or null. Refuses two.
  const Value* member(Regex is_wanted) const;
};

/// Parses the lists in the text and blanks out the lines that they stand on.
/// A row that merely has brackets around it is left, as part of a drawing.
std::vector<Value> extract_lists(Text& text);

}  // namespace gridlaw::position
