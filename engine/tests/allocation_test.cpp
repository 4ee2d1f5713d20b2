#include <gtest/gtest.h>

#include <cstdlib>
#include <new>
#include <vector>

#include <gridlaw/fast.hpp>
#include <gridlaw/presets.hpp>

namespace {
std::size_t allocations = 0;
}  // namespace

void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
  throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace gridlaw::fast {
namespace {

TEST(FastAllocation, EndsOnceThePiecesArePrepared) {
  using Engine = Tuned<9>;
  const Rules rules = Engine::rules();
  const std::vector<Shape>& shapes = preset_for(rules).pieces;
  for (const Kernel kernel : Kernel::supported()) {
    const std::size_t at_first = allocations;
    const Engine engine(shapes, kernel);
    const std::vector<Piece> pieces(shapes.begin(), shapes.begin() + 2);
    const std::vector<PieceId> ids(19);
    const std::vector<Cell> at(ids.size());
    std::vector<Engine::Bits> boards(ids.size()), moves(ids.size());
    std::vector<std::uint8_t> legal(ids.size()), lines(ids.size());
    Board board = rules.empty_board();
    const std::size_t when_prepared = allocations;
    ASSERT_GT(when_prepared, at_first) << "allocations are not being counted";

    engine.can(boards, ids, at, legal);
    engine.anchors(boards, ids, moves);
    engine.play(boards, ids, at, boards, legal, lines);
    const std::uint64_t tuned_nodes = engine.perft(boards[0], std::span(ids).first(2));
    play(rules, board, pieces[0], at[0]);
    const std::uint64_t general_nodes = perft(rules, board, pieces);

    EXPECT_EQ(allocations, when_prepared) << kernel.name();
    EXPECT_GT(tuned_nodes * general_nodes, 0U);
  }
}

}  // namespace
}  // namespace gridlaw::fast
