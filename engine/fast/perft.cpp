#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <vector>

#include <gridlaw/fast.hpp>

namespace gridlaw::fast {
namespace {

template <int Side>
std::optional<std::uint64_t> tuned_perft(const Rules& rules, const Board& board,
                                         std::span<const Shape> shapes, Kernel kernel) {
  using Engine = Tuned<Side>;
  if (rules != Engine::rules() || shapes.size() > Engine::max_pieces ||
      !std::ranges::all_of(shapes, Engine::holds)) {
    return std::nullopt;
  }
  std::array<PieceId, Engine::max_pieces> in_order{};
  std::iota(in_order.begin(), in_order.end(), PieceId{0});
  return Engine(shapes, kernel)
      .perft(Engine::pack(board), std::span(in_order).first(shapes.size()));
}

}  // namespace

std::uint64_t perft(const Rules& rules, const Board& board, std::span<const Shape> shapes,
                    Kernel kernel) {
  for (const auto tuned : {tuned_perft<8>, tuned_perft<9>, tuned_perft<10>}) {
    if (const auto nodes = tuned(rules, board, shapes, kernel)) return *nodes;
  }
  return perft(rules, board, std::vector<Piece>(shapes.begin(), shapes.end()));
}

}  // namespace gridlaw::fast
