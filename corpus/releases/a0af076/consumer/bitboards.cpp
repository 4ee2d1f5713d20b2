#include <gridlaw/fast.hpp>
#include <gridlaw/notation.hpp>
#include <iostream>
#include <vector>

int main() {
  using namespace gridlaw;
  using Engine = fast::Tuned<8>;
  const std::vector shapes{parse_shape("#####"), parse_shape("###"), parse_shape("###/###/###")};
  const Engine engine(shapes);
  const Engine::Bits empty{};

  const Engine::Bits board = engine.play(empty, 0, {0, 0}).board;
  std::cout << Engine::unpack(engine.anchors(board, 2)).count() << " anchors\n";

  const std::vector<Engine::Bits> boards(3, board);
  const std::vector<fast::PieceId> pieces{0, 1, 2};
  const std::vector<Cell> anchors{{0, 3}, {0, 5}, {-1, 0}};
  std::vector<Engine::Bits> after(3);
  std::vector<std::uint8_t> legal(3), lines(3);
  engine.play(boards, pieces, anchors, after, legal, lines);
  for (int i = 0; i < 3; ++i) std::cout << "legal " << +legal[i] << ", lines " << +lines[i] << '\n';

  std::cout << engine.perft(empty, pieces) << " nodes\n";
}
