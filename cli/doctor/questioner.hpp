#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "harness/model/catalogue.hpp"
#include "harness/subject/subject.hpp"

namespace gridlaw::doctor {

/// A subject under one rule set, and the makings of questions for it. They are the same every time.
class Questioner {
 public:
  Questioner(Subject& subject, const Offer& offer, const Rules& rules)
      : subject_(subject), offer_(offer), rules_(rules) {}

  const Rules& rules() const { return rules_; }
  const Profile& profile() const { return offer_.profile(); }

  /// Those no larger than the board, fewest cells first. May be empty.
  const std::vector<RawShape>& pieces() const { return offer_.catalogue(rules_).fitting(); }

  /// Loads the board, takes the steps, and gives the last reply, which may be a skip or a death.
  /// Nothing if it may not be sent them, or has died too often to be asked more.
  std::optional<Reply> ask(const Board& board, const std::vector<Step>& steps = {});

  /// Whether it has ever replied.
  bool answered() const { return answered_; }
  /// What it had printed when it last died, or else by now.
  std::string output() const { return last_words_.empty() ? subject_.output() : last_words_; }

  /// From 0 to `count` - 1.
  int pick(std::size_t count) { return static_cast<int>(random_() % count); }

  /// About one cell in `rarity` is occupied, and no line or box is complete.
  Board scattered_board(int rarity);

  /// An anchor at which the piece lies on the board.
  Cell anchor_for(const RawShape& piece);

 private:
  Subject& subject_;
  const Offer& offer_;
  Rules rules_;
  std::mt19937 random_{1};
  int lives_ = 3;
  bool answered_ = false;
  std::string last_words_;
};

/// Whether any rule set of its size would clear something from this board.
bool has_complete_line(const Board& board);

/// "threw (its message)", "was killed by signal 11", "answered no".
std::string outcome_text(const Reply& reply);

}  // namespace gridlaw::doctor
