#pragma once

#include <cstdint>
#include <string_view>

namespace gridlaw {

enum class Scoring { none, ten_ten, woodoku };

/// "1010" or "woodoku". Throws std::invalid_argument for anything else.
Scoring parse_scoring(std::string_view name);

std::string_view to_text(Scoring scoring);

/// The points for one move. `streak` counts the clearing moves in a row, this one included.
std::int64_t points(Scoring scoring, int cells, int lines, int streak);

}  // namespace gridlaw
