#pragma once

#include <map>

#include "position/reader.hpp"
#include "position/text.hpp"

// A mark is what stands for one cell, in lower case: ".", "x", "7", "null", "red". A blank is "".
namespace gridlaw::position {

using Marks = std::vector<Text>;
struct Row {
  int line = 0;
  Marks marks;
};
using Grid = std::vector<Row>;

inline constexpr Regex is_number = UR"(-?\d+(?:\.\d*)?(?:e[+-]\d+)?)";
inline constexpr Regex has_radix = UR"(0[xb][\da-f_uln]+)";

inline constexpr Regex is_usually_empty =
    UR"(|[-._·∙⋅・□▢▫◻◽☐⬜○◯◦⚪░]|false|null|nil|none|nullptr|undefined|empty|free|no)"
    UR"(|-?0+(?:\.0*)?(?:e[+-]\d+)?|0[xb][0_uln]+)";

/// A known mark of several letters, such as "false" or "red".
bool is_known_word(TextView word);

/// Whether the word is a run of one-character marks, such as "x.#", rather than a name or a number.
bool is_drawn(TextView word);

/// What stands between cells or around a row, and is never a mark.
inline constexpr TextView separators = U" \t,;|:\"'`[](){}";

/// What lies between the separators, in lower case.
Marks words_of(TextView line);

/// Every character but the separators, in lower case.
Marks characters_of(TextView line);

/// Whether rows of these words are written with nothing between the cells, whole or in groups.
bool is_packed(const Grid& words);

/// The marks of a line taken alone, less an evident row label. Enough to compare lines by.
Marks rough_marks(TextView line);

/// What the user has said of a position, and what has been made out so far.
class Reading {
 public:
  explicit Reading(Options given);

  /// Whether the mark is empty by --empty or by common use.
  bool suggests_empty(const Text& mark) const;

  /// The cells of a grid, which must be a rectangle within the limits. Marks met before keep their
  /// meaning; if that of the others is not clear, it asks for --empty.
  Board cells(const Grid& grid);

  /// Notes "read '0' as empty and '1', '2' as occupied", unless they are plain '.' and '#'.
  void note_marks();

  /// The size that --rules gives, or else `otherwise`.
  std::size_t rows_or(std::size_t otherwise) const;
  std::size_t cols_or(std::size_t otherwise) const;

  Options options;
  std::vector<std::string> notes;  ///< What was skipped or inferred.

 private:
  void learn(const Grid& grid);

  Marks declared_;
  std::map<Text, bool> occupied_;
};

}  // namespace gridlaw::position
