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

template <int Side>
std::size_t can_vectors(const PieceTable& table, const Batch<Side> batch) {
  const Lookup lookup(table);
  std::size_t i = 0;
  for (; i + lane_count <= batch.size; i += lane_count) {
    store_is_zero(obstacles<Geometry<Side>>(load_boards(batch.boards + i), lookup.footprints(batch.pieces + i), load_lanes(batch.anchors + i)), batch.legal + i);
  }
  return i;
}

template <int Side>
std::size_t anchors_vectors(const PieceTable& table, const Batch<Side> batch) {
  const Lookup lookup(table);
  std::size_t i = 0;
  for (; i + lane_count <= batch.size; i += lane_count) {
    store_boards(
        anchors<Geometry<Side>>(load_boards(batch.boards + i), lookup.stencils(batch.pieces + i)),
        batch.results + i);
  }
  return i;
}

template <int Side, bool CountLines>
std::size_t play_vectors(const PieceTable& table, const Batch<Side> batch) {
  if constexpr (!CountLines) {
    if (batch.lines != nullptr) return play_vectors<Side, true>(table, batch);
  }
  const Lookup lookup(table);
  std::size_t i = 0;
  for (; i + lane_count <= batch.size; i += lane_count) {
    const auto played = play<Geometry<Side>>(load_boards(batch.boards + i), lookup.footprints(batch.pieces + i), load_lanes(batch.anchors + i));
    store_boards(played.board, batch.results + i);
    store_is_zero(played.obstacles, batch.legal + i);
    if constexpr (CountLines) store_bytes(played.lines, batch.lines + i);
  }
  return i;
}

template <int Side>
constexpr detail::Loops<Side> loops{can_vectors<Side>, anchors_vectors<Side>,
                                    play_vectors<Side, false>, Perft<Side>::run};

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
