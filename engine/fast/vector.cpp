// The vector kernels. Highway includes this file again for each instruction set.

#include <array>
#include <bit>
#include <cstring>

#include "kernel_code.hpp"

// SSE has no shift by a count for each lane, and scalable vectors cannot be members of a struct.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Keeps the same kernels in a build with -march=native.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef GRIDLAW_VECTOR_TARGETS
#define GRIDLAW_VECTOR_TARGETS \
  (HWY_TARGETS & (HWY_AVX3 | HWY_AVX2 | (HWY_ARCH_ARM_A64 ? HWY_NEON : 0)))

namespace gridlaw::fast {
/// Entry n has the bits of n, one in each byte.
[[maybe_unused]] constexpr auto bits_as_bytes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    for (unsigned bit = 0; bit < 8; ++bit) table[bits][bit] = bits >> bit & 1U;
  }
  return table;
}();
}  // namespace gridlaw::fast
#endif

#if HWY_TARGET & GRIDLAW_VECTOR_TARGETS
HWY_BEFORE_NAMESPACE();
namespace gridlaw::fast::HWY_NAMESPACE {
namespace {

using detail::Batch;
using detail::every;
using detail::Geometry;

#include "lanes.inl"
#include "lookup.inl"
#include "perft.inl"

// A Cell is loaded as one lane, with its row in the low half.
static_assert(sizeof(Cell) == 8 && std::endian::native == std::endian::little);

/// Runs both halves of a call on each whole vector, the first half one vector ahead. A vector's
/// chain of dependent steps is otherwise too long for the processor to overlap with the next.
template <class Call>
std::size_t pipelined(const PieceTable& table, const typename Call::Arrays batch) {
  if (batch.size < lane_count) return 0;
  Lookup lookup(table);
  auto started = Call::start(lookup, batch, 0);
  std::size_t i = 0;
  const std::size_t last = (batch.size / lane_count - 1) * lane_count;
#pragma GCC unroll 2
  for (; i != last; i += lane_count) {
    auto next = Call::start(lookup, batch, i + lane_count);
    Call::finish(started, batch, i);
    started = next;
  }
  Call::finish(started, batch, i);
  return i + lane_count;
}

template <int Side>
struct Can {
  using Arrays = Batch<Side>;

  static HWY_INLINE Footprint<Lanes> start(const Lookup& lookup, const Arrays& batch,
                                           std::size_t i) {
    return lookup.footprints(batch.pieces + i);
  }

  static HWY_INLINE void finish(const Footprint<Lanes>& pieces, const Arrays& batch,
                                std::size_t i) {
    store_is_zero(obstacles<Geometry<Side>>(load_boards(batch.boards + i), pieces,
                                            load_lanes(batch.anchors + i)),
                  batch.legal + i);
  }
};

template <int Side>
struct Anchors {
  using Arrays = Batch<Side>;

  static HWY_INLINE Stencil<Lanes> start(const Lookup& lookup, const Arrays& batch, std::size_t i) {
    return lookup.stencils<Geometry<Side>>(batch.pieces + i);
  }

  static HWY_INLINE void finish(const Stencil<Lanes>& pieces, const Arrays& batch, std::size_t i) {
    store_boards(anchors<Geometry<Side>>(load_boards(batch.boards + i), pieces), batch.results + i);
  }
};

template <int Side, bool CountLines>
struct Play {
  using Arrays = Batch<Side>;
  using G = Geometry<Side>;

  static HWY_INLINE Attempt<G, Lanes> start(const Lookup& lookup, const Arrays& batch,
                                            std::size_t i) {
    return attempt<G>(load_boards(batch.boards + i), lookup.footprints(batch.pieces + i),
                      load_lanes(batch.anchors + i));
  }

  static HWY_INLINE void finish(const Attempt<G, Lanes>& move, const Arrays& batch, std::size_t i) {
    Played<G, Lanes> played = settle(move);
    store_boards(played.board, batch.results + i);
    store_is_zero(move.obstacles, batch.legal + i);
    if constexpr (CountLines) store_bytes(played.lines, batch.lines + i);
  }
};

template <int Side>
constexpr detail::Loops<Side> loops{pipelined<Can<Side>>, pipelined<Anchors<Side>>,
                                    pipelined<Play<Side, false>>, pipelined<Play<Side, true>>,
                                    Perft<Side>::run};

constexpr detail::KernelCode code{HWY_TARGET == HWY_AVX3   ? "avx512"
                                  : HWY_TARGET == HWY_AVX2 ? "avx2"
                                                           : "neon",
                                  {loops<8>, loops<9>, loops<10>}};

}  // namespace
}  // namespace gridlaw::fast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridlaw::fast::detail {

std::vector<const KernelCode*> vector_kernels() {
  std::vector<const KernelCode*> kernels;
  [[maybe_unused]] const std::int64_t supported = hwy::SupportedTargets();
#if GRIDLAW_VECTOR_TARGETS & HWY_AVX3
  if ((supported & HWY_AVX3) != 0) kernels.push_back(&N_AVX3::code);
#endif
#if GRIDLAW_VECTOR_TARGETS & HWY_AVX2
  if ((supported & HWY_AVX2) != 0) kernels.push_back(&N_AVX2::code);
#endif
#if GRIDLAW_VECTOR_TARGETS & HWY_NEON
  if ((supported & HWY_NEON) != 0) kernels.push_back(&N_NEON::code);
#endif
  return kernels;
}

}  // namespace gridlaw::fast::detail
#endif
