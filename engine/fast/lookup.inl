// A vector of piece ids to a vector of prepared pieces, without the slow gather instructions.
// Included by vector.cpp inside each target's namespace.

using detail::PieceTable;

/// Footprint::limits, from the two bytes that start at this one.
template <std::uint64_t First>
HWY_INLINE Lanes limits_at(Lanes packed) {
  return pick_bytes<0x8080800180808000 + First * every(32, 2)>(packed);
}

#if HWY_TARGET == HWY_AVX3

/// Holds the table in registers. Highway 1.0 has no lookup in two vectors, hence the intrinsics.
class Lookup {
 public:
  HWY_INLINE explicit Lookup(const PieceTable& table) {
#pragma GCC unroll 8
    for (int field = 0; field < PieceTable::fields; ++field) {
      const auto* halves = reinterpret_cast<const __m256i*>(table.stencil_fields[field].data());
      fields_[field] = {_mm512_cvtepu8_epi16(_mm256_loadu_si256(halves)),
                        _mm512_cvtepu8_epi16(_mm256_loadu_si256(halves + 1))};
    }
#pragma GCC unroll 4
    for (int slice = 0; slice < 4; ++slice) {
      const std::uint16_t* entries = table.footprint_slices[slice].data();
      slices_[slice] = {_mm512_loadu_si512(entries), _mm512_loadu_si512(entries + 32)};
    }
  }

  HWY_INLINE Footprint<Lanes> footprints(const PieceId* ids) const {
    const __m512i index = indices(ids);
    // Each step replaces one copy of the index with the slice that it names.
    const __m512i cells = with_slice<2>(with_slice<1>(with_slice<0>(index)));
    return {Vector{cells}, limits_at<0>(entry(slices_[3], index))};
  }

  template <class G>
  HWY_INLINE Stencil<Lanes> stencils(const PieceId* ids) const {
    constexpr int shift = PieceTable::first_shift;
    const __m512i index = indices(ids);
    return {first_columns<G>(field<PieceTable::anchor_cols>(index)),
            field<PieceTable::chained>(index),
            {field<shift>(index), field<shift + 1>(index), field<shift + 2>(index),
             field<shift + 3>(index), field<shift + 4>(index)}};
  }

 private:
  struct Entries {
    __m512i first;
    __m512i second;
  };

  static constexpr __mmask32 first_quarters = 0x11111111;

  /// Each lane has its id in its three low 16-bit quarters.
  HWY_INLINE static __m512i indices(const PieceId* ids) {
    constexpr auto order = [](std::uint64_t lane) {
      return static_cast<long long>(0x8080800080008000 + lane * every(16, 3));
    };
    long long eight = 0;
    std::memcpy(&eight, ids, sizeof eight);
    const __m512i known =
        _mm512_min_epu8(_mm512_set1_epi64(eight), _mm512_set1_epi8(PieceTable::in_registers - 1));
    return _mm512_shuffle_epi8(known, _mm512_set_epi64(order(7), order(6), order(5), order(4),
                                                       order(3), order(2), order(1), order(0)));
  }

  HWY_INLINE static Lanes entry(const Entries& entries, __m512i index) {
    return Vector{
        _mm512_maskz_permutex2var_epi16(first_quarters, entries.first, index, entries.second)};
  }

  template <int Field>
  HWY_INLINE Lanes field(__m512i index) const {
    return entry(fields_[Field], index);
  }

  template <int Slice>
  HWY_INLINE __m512i with_slice(__m512i index) const {
    return _mm512_mask2_permutex2var_epi16(slices_[Slice].first, index, first_quarters << Slice,
                                           slices_[Slice].second);
  }

  Entries fields_[PieceTable::fields];
  Entries slices_[4];
};

#else

/// Loads one packed word for each lane, and unpacks them together.
class Lookup {
 public:
  HWY_INLINE explicit Lookup(const PieceTable& table) : table_(table) {}

  HWY_INLINE Footprint<Lanes> footprints(const PieceId* ids) const {
    const Lanes packed = load(table_.packed_footprints.data(), ids);
    return {packed & Lanes(every(1, 48)), limits_at<6>(packed)};
  }

  template <class G>
  HWY_INLINE Stencil<Lanes> stencils(const PieceId* ids) const {
    constexpr int shift = PieceTable::first_shift;
    const Lanes packed = load(table_.packed_stencils.data(), ids);
    return {first_columns<G>(byte<PieceTable::anchor_cols>(packed)),
            byte<PieceTable::chained>(packed),
            {byte<shift>(packed), byte<shift + 1>(packed), byte<shift + 2>(packed),
             byte<shift + 3>(packed), byte<shift + 4>(packed)}};
  }

 private:
  HWY_INLINE static Lanes load(const std::uint64_t* entries, const PieceId* ids) {
#if HWY_TARGET == HWY_AVX2
    // Broadcasts are plain loads and blends run on any port, which leaves the shuffle ports free.
    const __m256i low =
        _mm256_blend_epi32(Lanes(entries[ids[0]]).v.raw, Lanes(entries[ids[1]]).v.raw, 0x0c);
    const __m256i high =
        _mm256_blend_epi32(Lanes(entries[ids[2]]).v.raw, Lanes(entries[ids[3]]).v.raw, 0xc0);
    return Vector{_mm256_blend_epi32(low, high, 0xf0)};
#else
    static_assert(lane_count == 2);
    return hn::OddEven(Lanes(entries[ids[1]]).v, Lanes(entries[ids[0]]).v);
#endif
  }

  template <int Index>
  HWY_INLINE static Lanes byte(Lanes packed) {
    return pick_bytes<0x8080808080808000 + Index>(packed);
  }

  const PieceTable& table_;
};

#endif
