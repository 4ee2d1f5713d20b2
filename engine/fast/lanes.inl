// A Highway vector as the word of logic.inl, and its loads and stores.
// Included by vector.cpp inside each target's namespace.

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::ScalableTag<std::uint64_t>;
using Bytes = hn::Repartition<std::uint8_t, Words>;
using Vector = hn::Vec<Words>;
constexpr std::size_t lane_count = hn::MaxLanes(Words());
[[maybe_unused]] constexpr std::uint8_t all_lanes = 0xff;

struct Lanes {
  HWY_INLINE Lanes(Vector vector) : v(vector) {}
  HWY_INLINE explicit Lanes(std::uint64_t each) : v(hn::Set(Words(), each)) {}

  Vector v;
};

HWY_INLINE Lanes operator&(Lanes a, Lanes b) { return hn::And(a.v, b.v); }
HWY_INLINE Lanes operator|(Lanes a, Lanes b) { return hn::Or(a.v, b.v); }
HWY_INLINE Lanes operator^(Lanes a, Lanes b) { return hn::Xor(a.v, b.v); }
HWY_INLINE Lanes operator~(Lanes a) { return a ^ Lanes(~std::uint64_t{0}); }
HWY_INLINE Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.v, b.v); }
HWY_INLINE Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.v, b.v); }
HWY_INLINE Lanes and_not(Lanes a, Lanes b) { return hn::AndNot(b.v, a.v); }
HWY_INLINE Lanes shift_left(Lanes word, Lanes count) { return hn::Shl(word.v, count.v); }
HWY_INLINE Lanes shift_right(Lanes word, Lanes count) { return hn::Shr(word.v, count.v); }

// On all three targets, the shift instructions give zero for a count from 64 to 127.

HWY_INLINE Lanes shift_left_or_zero(Lanes word, Lanes count) { return shift_left(word, count); }

HWY_INLINE Lanes rotate_left(Lanes word, Lanes count) {
#if HWY_TARGET == HWY_AVX3
  return Vector{_mm512_maskz_rolv_epi64(all_lanes, word.v.raw, count.v.raw)};
#else
  const Lanes within = count & Lanes(63);
  return shift_left(word, within) | shift_right(word, Lanes(64) - within);
#endif
}

HWY_INLINE Lanes if_zero(Lanes test, Lanes yes, Lanes no) {
  return hn::IfThenElse(hn::Eq(test.v, hn::Zero(Words())), yes.v, no.v);
}

HWY_INLINE Lanes count_bits(Lanes word) {
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(Bytes(), word.v)));
}

template <int Count>
HWY_INLINE Lanes shift_left(Lanes word) {
  return hn::ShiftLeft<Count>(word.v);
}

template <int Count>
HWY_INLINE Lanes shift_right(Lanes word) {
  return hn::ShiftRight<Count>(word.v);
}

/// Byte i of each lane becomes the byte of that lane named by byte i of `Order`; 0x80 gives zero.
template <std::uint64_t Order>
HWY_INLINE Lanes pick_bytes(Lanes word) {
  alignas(16) static constexpr std::uint64_t order[2]{Order, Order + 8 * every(8, 8)};
  return hn::BitCast(Words(),
                     hn::TableLookupBytesOr0(hn::BitCast(Bytes(), word.v),
                                             hn::BitCast(Bytes(), hn::LoadDup128(Words(), order))));
}

template <int Count>
HWY_INLINE Lanes rotate_right(Lanes word) {
  static_assert(Count % 8 == 0);
#if HWY_TARGET == HWY_AVX3
  return Vector{_mm512_maskz_ror_epi64(all_lanes, word.v.raw, Count)};
#else
  return pick_bytes<std::rotr(std::uint64_t{0x0706050403020100}, Count)>(word);
#endif
}

template <std::uint64_t Factor>
HWY_INLINE Lanes times(Lanes word) {
#if HWY_TARGET == HWY_AVX3
  // Without the mask, GCC rewrites one multiplication as several shifts and additions.
  return Vector{_mm512_maskz_mullo_epi64(all_lanes, word.v.raw, Lanes(Factor).v.raw)};
#else
  constexpr std::uint64_t rest = Factor & (Factor - 1);
  if constexpr (Factor == 1) {
    return word;
  } else if constexpr (rest == 0) {
    return shift_left<std::countr_zero(Factor)>(word);
  } else {
    return times<Factor - rest>(word) + times<rest>(word);
  }
#endif
}

HWY_INLINE std::uint64_t sum_of_lanes(Lanes word) {
  return hn::GetLane(hn::SumOfLanes(Words(), word.v));
}

#if HWY_TARGET == HWY_AVX2
/// Overloads the one of logic.inl, whose 64-bit product takes AVX2 six instructions. On the board,
/// each term is within a byte of its own, so a sum of differences between bytes adds all three.
template <class G>
HWY_INLINE Lanes position(Lanes at) {
  const __m256i terms = _mm256_mullo_epi16(at.v.raw, Lanes(G::side + (1ULL << 32)).v.raw);
  return Vector{_mm256_sad_epu8(terms, Lanes(G::padding << 16).v.raw)};
}
#endif

#include <gridlaw/fast/logic.inl>

/// Through bytes, which may alias anything and need no alignment.
HWY_INLINE Lanes load_lanes(const void* from) {
  Vector loaded = hn::BitCast(Words(), hn::LoadU(Bytes(), static_cast<const std::uint8_t*>(from)));
#if HWY_ARCH_X86
  // GCC would load it again for each use, which is slow when it straddles two cache lines.
  asm("" : "+v"(loaded.raw));
#endif
  return loaded;
}

HWY_INLINE void store_lanes(Lanes word, void* to) {
  hn::StoreU(hn::BitCast(Bytes(), word.v), Bytes(), static_cast<std::uint8_t*>(to));
}

HWY_INLINE Lanes load_boards(const std::uint64_t* from) { return load_lanes(from); }
HWY_INLINE void store_boards(Lanes boards, std::uint64_t* to) { store_lanes(boards, to); }

HWY_INLINE TwoWords<Lanes> load_boards(const detail::TwoWords<std::uint64_t>* from) {
#if HWY_TARGET == HWY_AVX2
  // Loading by halves spares the slow shuffles across the middle of a vector.
  const auto* board = reinterpret_cast<const __m128i*>(from);
  const __m256i even = _mm256_loadu2_m128i(board + 2, board);
  const __m256i odd = _mm256_loadu2_m128i(board + 3, board + 1);
  return {Vector{_mm256_unpacklo_epi64(even, odd)}, Vector{_mm256_unpackhi_epi64(even, odd)}};
#else
  const Vector first = load_lanes(from).v;
  const Vector second = load_lanes(from + lane_count / 2).v;
  return {hn::ConcatEven(Words(), second, first), hn::ConcatOdd(Words(), second, first)};
#endif
}

HWY_INLINE void store_boards(TwoWords<Lanes> boards, detail::TwoWords<std::uint64_t>* to) {
#if HWY_TARGET == HWY_AVX3
  // Highway takes six shuffles over this.
  const __m512i first = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
  const __m512i second = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
  store_lanes(Vector{_mm512_permutex2var_epi64(boards.low.v.raw, first, boards.high.v.raw)}, to);
  store_lanes(Vector{_mm512_permutex2var_epi64(boards.low.v.raw, second, boards.high.v.raw)},
              to + 4);
#elif HWY_TARGET == HWY_AVX2
  auto* board = reinterpret_cast<__m128i*>(to);
  _mm256_storeu2_m128i(board + 2, board,
                       _mm256_unpacklo_epi64(boards.low.v.raw, boards.high.v.raw));
  _mm256_storeu2_m128i(board + 3, board + 1,
                       _mm256_unpackhi_epi64(boards.low.v.raw, boards.high.v.raw));
#else
  hn::StoreInterleaved2(boards.low.v, boards.high.v, Words(), &to->low);
#endif
}

/// One byte for each lane, which must hold less than 256.
HWY_INLINE void store_bytes(Lanes word, std::uint8_t* to) {
#if HWY_TARGET == HWY_AVX3
  _mm512_mask_cvtepi64_storeu_epi8(to, all_lanes, word.v.raw);
#else
  const hn::Rebind<std::uint8_t, Words> narrow;
  hn::StoreU(hn::TruncateTo(narrow, word.v), narrow, to);
#endif
}

/// One byte for each lane: 1 if it is zero, else 0.
HWY_INLINE void store_is_zero(Lanes word, std::uint8_t* to) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(Words(), hn::Eq(word.v, hn::Zero(Words())), bits);
  std::memcpy(to, bits_as_bytes[bits[0]].data(), lane_count);
}
