#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

namespace gridlaw {

/// A named game as public engines implement it. None of this is official.
struct Preset {
  std::string_view name;
  Rules rules;
  /// Each is listed row by row, with least row and least column 0.
  std::vector<Shape> pieces;
};

/// block-blast, 1010, blockudoku and woodoku.
std::span<const Preset> presets();

/// Null when no preset has the name.
const Preset* find_preset(std::string_view name);

/// The preset of this size with the most pieces; block-blast for sizes that no preset has.
const Preset& preset_for(const Rules& rules);

}  // namespace gridlaw
