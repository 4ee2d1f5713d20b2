#include <gridlaw/presets.hpp>

#include <algorithm>
#include <array>
#include <initializer_list>

#include <gridlaw/notation.hpp>

namespace gridlaw {
namespace {

// Drawings, each followed by a space.
constexpr std::string_view bars_and_corners =
    "# #/# ## #/#/# ### #/#/#/# #### #/#/#/#/# ##### ##/## ##/.# .#/## #./## ##/#. ###/..#/..# "
    "..#/..#/### #../#../### ###/#../#.. ";
constexpr std::string_view tetrominoes_and_diagonals =
    "##/.#/.# ..#/### #./#./## ###/#.. .#/.#/## #../### ##/#./#. ###/..# .#/##/.# .#./### "
    "#./##/#. ###/.#. .#/##/#. ##./.## #./##/.# .##/##. .#/#. #./.# ..#/.#./#.. #../.#./..# ";
constexpr std::string_view pentominoes =
    "..#/###/..# .#./.#./### #../###/#.. ###/.#./.#. ##/.#/## #.#/### ##/#./## ###/#.# "
    ".#./###/.#. ";
constexpr std::string_view rectangles = "##/##/## ###/### ";
constexpr std::string_view big_square = "###/###/### ";
constexpr std::string_view long_diagonals = "...#/..#./.#../#... #.../.#../..#./...# ";

std::vector<Shape> pieces_of(std::initializer_list<std::string_view> groups) {
  std::vector<Shape> pieces;
  for (std::string_view drawings : groups) {
    while (!drawings.empty()) {
      const std::size_t space = drawings.find(' ');
      pieces.push_back(parse_shape(drawings.substr(0, space)));
      drawings.remove_prefix(space + 1);
    }
  }
  return pieces;
}

}  // namespace

std::span<const Preset> presets() {
  static const std::array all{
      Preset{"block-blast", Rules(8, 8),
             pieces_of({bars_and_corners, tetrominoes_and_diagonals, rectangles, big_square})},
      Preset{"1010", Rules(10, 10), pieces_of({bars_and_corners, big_square})},
      Preset{"blockudoku", Rules(9, 9, true),
             pieces_of({bars_and_corners, tetrominoes_and_diagonals, pentominoes})},
      Preset{"woodoku", Rules(9, 9, true),
             pieces_of({bars_and_corners, tetrominoes_and_diagonals, pentominoes, long_diagonals})},
  };
  return all;
}

const Preset* find_preset(std::string_view name) {
  const auto all = presets();
  const auto found = std::ranges::find(all, name, &Preset::name);
  return found == all.end() ? nullptr : &*found;
}

const Preset& preset_for(const Rules& rules) {
  // Later presets of a size have every piece of the earlier ones.
  const Preset* best = &presets().front();
  for (const Preset& preset : presets()) {
    if (preset.rules.rows() == rules.rows() && preset.rules.cols() == rules.cols()) best = &preset;
  }
  return *best;
}

}  // namespace gridlaw
