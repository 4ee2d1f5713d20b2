#include <gridlaw/scoring.hpp>

#include <stdexcept>
#include <string>

namespace gridlaw {

Scoring parse_scoring(std::string_view name) {
  for (const Scoring scoring : {Scoring::ten_ten, Scoring::woodoku}) {
    if (name == to_text(scoring)) return scoring;
  }
  throw std::invalid_argument("'" + std::string(name) +
                              "' is not a scoring profile: there are 1010 and woodoku");
}

std::string_view to_text(Scoring scoring) {
  if (scoring == Scoring::none) return "none";
  return scoring == Scoring::ten_ten ? "1010" : "woodoku";
}

std::int64_t points(Scoring scoring, int cells, int lines, int streak) {
  const std::int64_t k = lines;
  if (scoring == Scoring::none) return 0;
  if (scoring == Scoring::ten_ten) return cells + 5 * k * (k + 1);
  return k == 0 ? cells : cells + 18 + 28 * (k - 1) + 10 * (std::int64_t{streak} - 1);
}

}  // namespace gridlaw
