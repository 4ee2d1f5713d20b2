#pragma once

#include <array>
#include <cstdint>

#include "harness/case/case.hpp"
#include "harness/model/catalogue.hpp"

namespace gridlaw {

/// How much there is to read in a case: steps, then area, then cells, then lesser things. Every
/// step of shrinking lowers it, so shrinking ends.
using Weight = std::array<std::int64_t, 6>;

Weight weight_of(const Case& script);

/// Proposes simpler cases. It knows how cases are made, and nothing of why one is wanted.
class Simplifier {
 public:
  Simplifier(const Offer& offer, Case start);
  virtual ~Simplifier() = default;

  const Offer& offer() const { return offer_; }

  /// A successful attempt() replaces it, so references into it do not outlast one.
  const Case& best() const { return best_; }

  /// Makes the candidate the best if it is lighter, may be sent to the engine, and is wanted.
  bool attempt(Case candidate);

  /// Tries every kind of simplification once. False if none succeeded.
  bool round();

  /// Once true, no further candidate is looked at.
  virtual bool spent() const { return false; }

 protected:
  /// May cut the candidate short.
  virtual bool wants(Case& candidate) = 0;

  void adopt(Case script);

 private:
  const Offer& offer_;
  Case best_;
  Weight weight_;
};

namespace simplify {

void games(Simplifier& simplifier);
void steps(Simplifier& simplifier);
void boards(Simplifier& simplifier);
void pieces(Simplifier& simplifier);
void places(Simplifier& simplifier);

/// The board that a step loads or arranges. Without cells for any other step.
Board board_of(const Step& step);

/// Where the piece could have been the last to come down on this board, adding the fewest cells.
std::optional<Cell> likest_anchor(const Rules& rules, const Board& placed, const RawShape& piece);

/// The case with another board for that step.
Case with_board(Case script, std::size_t load, const RawBoard& board);

}  // namespace simplify
}  // namespace gridlaw
