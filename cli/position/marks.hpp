#pragma once

#include <map>
#include <vector>

#include "position/reader.hpp"
#include "position/text.hpp"

// A mark is what stands for one cell, in lower case: ".", "x", "7", "null", "red". A blank is "".
namespace gridlaw::position {

struct Row {
  int line = 0;
  std::vector<Text> marks;
};
using Grid = std::vector<Row>;

enum class Meaning { empty, occupied, unknown };

/// What the mark stands for by common use.
Meaning meaning(TextView mark);

/// "7", "-1", "1.0" or "1e+00".
bool is_number(TextView word);

/// "0x1f" or "0b101".
bool has_radix(TextView word);

/// A known mark of several letters, such as "false" or "red".
bool is_known_word(TextView word);

/// Whether the word is a run of one-character marks, such as "x.#", rather than a name or a number.
bool is_drawn(TextView word);

/// Decides which marks of a position are occupied.
class Legend {
 public:
  explicit Legend(const Options& options);

  /// Whether the mark is empty by --empty or by common use.
  bool suggests_empty(TextView mark) const;

  /// Settles the grid's new marks, or asks for --empty. Marks met before keep their meaning.
  void learn(const Grid& grid);

  /// The mark must be of a grid already learnt.
  bool occupied(const Text& mark) const { return occupied_.at(mark); }

  /// "read '0' as empty and '1', '2' as occupied", or nothing for plain '.' and '#'.
  void describe(Notes& notes) const;

 private:
  bool is_declared(TextView mark) const;

  std::vector<Text> declared_;
  std::map<Text, bool> occupied_;
};

/// What stands between cells or around a row, and is never a mark.
inline constexpr TextView separators = U" \t,;|:\"'`[](){}";

/// The line's words, in lower case.
std::vector<Text> words_of(TextView line);

/// Splits words into characters where the rows are written without separators, whole or in groups.
Grid unpack(Grid words);

/// The marks of a line taken alone, less an evident row label. Enough to compare lines by.
std::vector<Text> rough_marks(TextView line);

}  // namespace gridlaw::position
