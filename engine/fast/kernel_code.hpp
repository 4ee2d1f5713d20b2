#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include <gridlaw/fast/tuned.hpp>

namespace gridlaw::fast::detail {

template <int Side>
using Bits = Cells<Geometry<Side>, std::uint64_t>;

/// Parallel arrays. Each call reads and writes only the ones that it needs.
template <int Side>
struct Batch {
  std::size_t size;
  const Bits<Side>* boards;
  const PieceId* pieces;
  const Cell* anchors;
  Bits<Side>* results;
  std::uint8_t* legal;
  std::uint8_t* lines;
};

/// One kernel's code for one size. A batch call answers as many whole vectors as there are, and
/// returns how many elements that was; the caller answers the tail with single calls.
template <int Side>
struct Loops {
  std::size_t (*can)(const PieceTable&, Batch<Side>);
  std::size_t (*anchors)(const PieceTable&, Batch<Side>);
  std::size_t (*play)(const PieceTable&, Batch<Side>);
  std::size_t (*play_counting_lines)(const PieceTable&, Batch<Side>);
  /// For one to last_plies pieces.
  std::uint64_t (*perft)(const PieceTable&, Bits<Side>, std::span<const PieceId>);
};

/// How many plies a kernel searches breadth first, each with a buffer on the stack.
inline constexpr std::size_t last_plies = 4;

struct KernelCode {
  std::string_view name;
  std::tuple<Loops<8>, Loops<9>, Loops<10>> loops;
};

/// Those that were compiled and that this CPU runs, fastest first.
std::vector<const KernelCode*> vector_kernels();

const KernelCode* scalar_kernel();

}  // namespace gridlaw::fast::detail
