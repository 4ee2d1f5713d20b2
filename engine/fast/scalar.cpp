// The kernel for any CPU: a vector of one plain word.

#include "kernel_code.hpp"

namespace gridlaw::fast::detail {
namespace {

using Lanes = std::uint64_t;
constexpr std::size_t lane_count = 1;

template <class Bits>
Bits load_boards(const Bits* from) {
  return *from;
}

template <class Bits>
void store_boards(Bits boards, Bits* to) {
  *to = boards;
}

std::uint64_t sum_of_lanes(Lanes lanes) { return lanes; }

#include "perft.inl"

/// The whole batch is tail.
template <int Side>
std::size_t no_vectors(const PieceTable& /*table*/, Batch<Side> /*batch*/) {
  return 0;
}

template <int Side>
constexpr Loops<Side> loops{no_vectors<Side>, no_vectors<Side>, no_vectors<Side>, no_vectors<Side>,
                            Perft<Side>::run};

}  // namespace

const KernelCode* scalar_kernel() {
  static constexpr KernelCode code{"scalar", {loops<8>, loops<9>, loops<10>}};
  return &code;
}

}  // namespace gridlaw::fast::detail
