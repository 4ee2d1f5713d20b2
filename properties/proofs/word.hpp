#pragma once

#include <z3++.h>

#include <cstdint>
#include <utility>

#include <gridlaw/fast/detail.hpp>

// A 64-bit word whose value is a formula, with the operations that the fast engine's templates ask
// of a word. It wraps z3::expr, whose conversion to bool would let a missing operator compile.
namespace gridlaw::proofs {

inline z3::context& context() {
  static z3::context shared;
  return shared;
}

struct Word {
  explicit Word(std::uint64_t value) : bits(context().bv_val(value, 64)) {}
  explicit Word(z3::expr formula) : bits(std::move(formula)) {}

  /// A new word that may have any value.
  static Word any() {
    return Word(z3::expr(context(), Z3_mk_fresh_const(context(), "any", context().bv_sort(64))));
  }

  z3::expr bits;
};

inline Word operator&(const Word& a, const Word& b) { return Word(a.bits & b.bits); }
inline Word operator|(const Word& a, const Word& b) { return Word(a.bits | b.bits); }
inline Word operator^(const Word& a, const Word& b) { return Word(a.bits ^ b.bits); }
inline Word operator+(const Word& a, const Word& b) { return Word(a.bits + b.bits); }
inline Word operator-(const Word& a, const Word& b) { return Word(a.bits - b.bits); }
inline Word operator~(const Word& a) { return Word(~a.bits); }
inline Word and_not(const Word& a, const Word& b) { return a & ~b; }

/// Processors disagree on shifts by large counts, so a proof may not rely on what they give.
inline Word if_count_is_below(int limit, const Word& count, const z3::expr& result) {
  return Word(z3::ite(z3::ult(count.bits, limit), result, Word::any().bits));
}

inline Word shift_left(const Word& word, const Word& count) {
  return if_count_is_below(64, count, z3::shl(word.bits, count.bits));
}

inline Word shift_right(const Word& word, const Word& count) {
  return if_count_is_below(64, count, z3::lshr(word.bits, count.bits));
}

inline Word shift_left_or_zero(const Word& word, const Word& count) {
  return if_count_is_below(128, count, z3::shl(word.bits, count.bits));
}

inline Word rotate_left(const Word& word, const Word& count) {
  const z3::expr within = count.bits & 63;
  return Word(z3::shl(word.bits, within) | z3::lshr(word.bits, 64 - within));
}

template <int Count>
Word shift_left(const Word& word) {
  return Word(z3::shl(word.bits, Count));
}

template <int Count>
Word shift_right(const Word& word) {
  return Word(z3::lshr(word.bits, Count));
}

template <int Count>
Word rotate_right(const Word& word) {
  return shift_right<Count>(word) | shift_left<64 - Count>(word);
}

template <std::uint64_t Factor>
Word times(const Word& word) {
  return Word(word.bits * Word(Factor).bits);
}

/// Kernels disagree on the position of an anchor that is off the board, so that too is left open.
template <class G>
Word position(Word at) {
  const z3::expr on_board =
      z3::ult(at.bits.extract(31, 0), G::side) && z3::ult(at.bits.extract(63, 32), G::side);
  return Word(z3::ite(on_board, fast::detail::position<G>(at).bits, Word::any().bits));
}

inline Word if_zero(const Word& test, const Word& yes, const Word& no) {
  return Word(z3::ite(test.bits == 0, yes.bits, no.bits));
}

inline Word count_bits(const Word& word) {
  z3::expr count = context().bv_val(0, 7);
  for (unsigned bit = 0; bit < 64; ++bit) count = count + z3::zext(word.bits.extract(bit, bit), 6);
  return Word(z3::zext(count, 57));
}

}  // namespace gridlaw::proofs
