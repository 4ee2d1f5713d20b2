#pragma once

#include <array>
#include <compare>
#include <memory>
#include <string>
#include <string_view>

#include <gridlaw/scoring.hpp>

namespace gridlaw {

/// All that the points of a move may depend on.
struct MoveFacts {
  int lines = 0;
  int streak = 0;  ///< Clearing moves in the current streak, this one included.
  int streak_lines = 0;
  int cells = 0;    ///< Placed.
  int cleared = 0;  ///< Cells emptied.
  int emptied = 0;  ///< 1 if the board is left empty.

  friend auto operator<=>(const MoveFacts&, const MoveFacts&) = default;
};

/// The points of one move, as a game declares them; or no formula.
class Formula {
 public:
  struct Variable {
    const char* name;
    int MoveFacts::* fact;
  };
  static constexpr std::array variables{Variable{"cells", &MoveFacts::cells},
                                        Variable{"lines", &MoveFacts::lines},
                                        Variable{"cleared", &MoveFacts::cleared},
                                        Variable{"streak", &MoveFacts::streak},
                                        Variable{"streak_lines", &MoveFacts::streak_lines},
                                        Variable{"emptied", &MoveFacts::emptied}};

  Formula(Scoring named = Scoring::none) : named_(named) {}

  /// "none", "1010", "woodoku" or an expression. Throws InputError, naming the position at fault.
  static Formula parse(std::string_view text);

  explicit operator bool() const { return own_ != nullptr || named_ != Scoring::none; }

  /// As parse() takes it.
  std::string_view text() const { return own_ ? *own_ : to_text(named_); }
  /// With a name spelt out.
  std::string_view expression() const;
  /// None for a game's own formula.
  Scoring named() const { return named_; }

  bool mentions(std::string_view variable) const {
    return expression().find(variable) != std::string_view::npos;
  }

  /// Need not be whole, or finite.
  double points(const MoveFacts& move) const;

  friend bool operator==(const Formula& a, const Formula& b) { return a.text() == b.text(); }

 private:
  Scoring named_;
  std::shared_ptr<const std::string> own_;
};

}  // namespace gridlaw
