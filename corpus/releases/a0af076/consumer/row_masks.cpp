#include <gridlaw/fast.hpp>
#include <gridlaw/notation.hpp>
#include <iostream>

int main() {
  using namespace gridlaw;
  const Rules rules = parse_rules("3x6-boxes");
  Board board = parse_board("....../.#..#./......");
  const fast::Piece ring(parse_shape("###/#.#/###"));
  std::cout << to_text(fast::anchors(board, ring)) << '\n';
  if (const auto lines = fast::play(rules, board, ring, {0, 3})) {
    std::cout << *lines << " lines leave " << to_text(board) << '\n';
  }
}
