#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/case/profile.hpp"
#include "harness/case/raw.hpp"

namespace gridlaw {

/// A move, and a board on which it completes as many lines as any piece can.
struct BiggestClear {
  Board board;
  RawShape piece;
  Cell anchor;
};

/// The pieces that a player can be dealt under one rule set.
class Catalogue {
 public:
  Catalogue(const Profile& profile, const Rules& rules);

  const Rules& rules() const { return rules_; }

  /// Whether the engine takes no other shape.
  bool closed() const { return closed_; }

  /// Fewest cells first.
  const std::vector<RawShape>& pieces() const { return pieces_; }
  /// Those no larger than the board. May be empty.
  const std::vector<RawShape>& fitting() const { return fitting_; }

  /// Exactly as written, order of offsets included.
  bool has(const RawShape& shape) const;

  /// The piece that is this shape moved and reordered, if there is one.
  const RawShape* lookalike(const RawShape& shape) const;

  const std::vector<BiggestClear>& biggest_clears() const;
  int most_lines() const;

 private:
  void find_biggest_clears() const;

  Rules rules_;
  bool closed_;
  std::vector<RawShape> pieces_;
  std::vector<RawShape> fitting_;
  mutable std::optional<int> most_lines_;
  mutable std::vector<BiggestClear> biggest_clears_;
};

/// A profile with its catalogues, made as they are needed. Each thread has its own, so that no two
/// share the reference counts of the pieces.
class Offer {
 public:
  explicit Offer(Profile profile) : profile_(std::move(profile)) {}

  const Profile& profile() const { return profile_; }
  const Catalogue& catalogue(const Rules& rules) const;

 private:
  Profile profile_;
  mutable std::map<Rules, Catalogue> catalogues_;
};

}  // namespace gridlaw
