#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

// Seeded inputs with their answers, made by the reference alone, once, when first asked for.
// Boards are those of random games at 35-50% fill, and shapes those of the preset for the size.
namespace gridlaw::bench {

/// With far fewer, the branch predictor learns the inputs and flatters every engine that branches.
inline constexpr std::size_t input_count = 65'536;

/// Which moves a workload asks about.
enum class Mix {
  realistic,  ///< 50% legal, 40% collisions, 10% out of bounds.
  on_board,   ///< The same without those out of bounds, which no prepared move can be.
  legal,
  collision,
  out_of_bounds,
  malformed,
};

/// Parallel arrays of input_count moves.
struct Workload {
  Rules rules;
  std::vector<Shape> shapes;
  std::vector<Board> boards;
  std::vector<std::uint8_t> pieces;  ///< Indices into `shapes`.
  std::vector<Cell> anchors;
  std::vector<std::uint8_t> legal;
  std::vector<Board> answers;
};

const Workload& validations(const Rules& rules, Mix mix);

/// Evenly chosen pieces, whether they fit or not. The answers mark their legal anchors.
const Workload& listings(const Rules& rules);

/// Legal moves. The answers are the boards that they leave.
const Workload& plays(const Rules& rules);

/// Boards, each with three pieces to place in order.
struct Searches {
  struct Root {
    Board board;
    std::vector<std::uint8_t> pieces;
    std::uint64_t nodes;
  };

  Rules rules;
  std::vector<Shape> shapes;
  std::vector<Root> roots;
  std::uint64_t nodes = 0;
};

/// As many roots as it takes for their searches to list the anchors of input_count boards.
const Searches& searches(const Rules& rules);

}  // namespace gridlaw::bench
