#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace gridlaw {

/// What a step of a case can ask.
enum class Verb : std::uint8_t {
  load,
  can,
  play,
  place,
  clear,
  moves,
  hover,
  drop,
  tray,
  over,
  solve,
  undo,
  perft
};

inline constexpr std::array<std::string_view, 13> verb_names{
    "load", "can",  "play", "place", "clear", "moves", "hover",
    "drop", "tray", "over", "solve", "undo",  "perft"};

/// The protocol's answers, then the two ways of giving none.
enum class Answer : std::uint8_t { yes, no, ok, skip, threw, crashed, hung };

inline constexpr std::array<std::string_view, 7> answer_names{"yes",   "no",      "ok",  "skip",
                                                              "threw", "crashed", "hung"};

constexpr std::string_view to_text(Verb verb) { return verb_names[static_cast<int>(verb)]; }
constexpr std::string_view to_text(Answer answer) { return answer_names[static_cast<int>(answer)]; }

constexpr bool is_death(Answer answer) { return answer >= Answer::crashed; }
constexpr Answer yes_or_no(bool yes) { return yes ? Answer::yes : Answer::no; }

constexpr std::optional<Verb> find_verb(std::string_view name) {
  for (std::size_t i = 0; i < verb_names.size(); ++i) {
    if (verb_names[i] == name) return static_cast<Verb>(i);
  }
  return std::nullopt;
}

/// Only those that an engine can say.
constexpr std::optional<Answer> find_answer(std::string_view name) {
  for (std::size_t i = 0; !is_death(static_cast<Answer>(i)); ++i) {
    if (answer_names[i] == name) return static_cast<Answer>(i);
  }
  return std::nullopt;
}

class Verbs {
 public:
  constexpr Verbs() = default;
  constexpr Verbs(std::initializer_list<Verb> verbs) {
    for (const Verb verb : verbs) add(verb);
  }

  static constexpr Verbs all() { return Verbs((1U << verb_names.size()) - 1); }

  constexpr void add(Verb verb) { bits_ |= 1U << static_cast<int>(verb); }
  constexpr bool has(Verb verb) const { return (bits_ >> static_cast<int>(verb) & 1U) != 0; }
  constexpr bool has_any(Verbs others) const { return (bits_ & others.bits_) != 0; }
  constexpr Verbs operator|(Verbs others) const { return Verbs(bits_ | others.bits_); }
  constexpr Verbs without(Verbs others) const { return Verbs(bits_ & ~others.bits_); }

 private:
  explicit constexpr Verbs(unsigned bits) : bits_(bits) {}

  unsigned bits_ = 0;
};

namespace verbs {

/// Put a shape on the board, if that is legal.
inline constexpr Verbs committing{Verb::play, Verb::place, Verb::drop};
/// Accept or reject one move.
inline constexpr Verbs validating = committing | Verbs{Verb::can, Verb::hover};
/// Whole moves: they clear, score, use up a piece and can be undone.
inline constexpr Verbs turns{Verb::play, Verb::drop};
inline constexpr Verbs clearing = turns | Verbs{Verb::clear};
inline constexpr Verbs queries{Verb::can,  Verb::hover, Verb::moves,
                               Verb::over, Verb::solve, Verb::perft};

inline constexpr Verbs with_anchor{Verb::can, Verb::play, Verb::place, Verb::hover};
inline constexpr Verbs with_shape = with_anchor | Verbs{Verb::moves};
inline constexpr Verbs with_shapes{Verb::tray, Verb::perft};

}  // namespace verbs
}  // namespace gridlaw
