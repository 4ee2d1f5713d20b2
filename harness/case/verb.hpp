#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace gridlaw {

/// What a step of a case can ask. Each has its row in verb_rows, in this order.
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
  perft,
  new_game,
  reopen,
  hint,
  act,
  hurry,
  arrange
};

/// The parts of a request. The protocol, case files and the plug-in wire each spell a part once.
enum class Argument : std::uint8_t { none, rules, board, shape, anchor, shapes, action, seed };

/// In a loaded game gridlaw chooses the board and the tray; in a dealt one the engine does.
enum class Games : std::uint8_t { loaded, dealt, both };

struct VerbRow {
  std::string_view name;
  std::array<Argument, 2> arguments;
  Games games;
  std::string_view meaning;

  constexpr bool takes(Argument argument) const {
    return arguments[0] == argument || arguments[1] == argument;
  }
};

inline constexpr auto verb_rows = [] {
  using enum Argument;
  using enum Games;
  return std::to_array<VerbRow>({
      {"load", {rules, board}, loaded, "Start a game on this board, with no tray or history"},
      {"can", {shape, anchor}, both, "Say whether the move is legal"},
      {"play", {shape, anchor}, both, "Place the piece, then clear"},
      {"place", {shape, anchor}, loaded, "The first half of play"},
      {"clear", {}, loaded, "The second half of play"},
      {"moves", {shape}, both, "List every legal anchor"},
      {"hover", {shape, anchor}, both, "Preview the move, and hold it for a drop"},
      {"drop", {}, both, "Play the move last hovered, and forget it"},
      {"tray", {shapes}, loaded, "Take these pieces as the tray"},
      {"over", {}, both, "Say whether no piece of the tray fits"},
      {"solve", {}, both, "Say whether some order places the whole tray"},
      {"undo", {}, both, "Take back the latest accepted move"},
      {"perft", {shapes}, loaded, "Count the ways to place these shapes in this order"},
      {"new", {rules, seed}, dealt, "Start a game as the New Game button does, and deal"},
      {"reopen", {}, dealt, "Save the game, and restore it into a fresh instance"},
      {"hint", {}, dealt, "Name a legal move, if there is one"},
      {"act", {action, seed}, dealt, "Do one of the game's own actions"},
      {"hurry", {shape, anchor}, dealt, "Play, and reply before the game's timers have run"},
      {"arrange", {board}, dealt, "Replace the board, and keep the tray and the score"},
  });
}();

constexpr const VerbRow& row_of(Verb verb) { return verb_rows[static_cast<int>(verb)]; }
constexpr std::string_view to_text(Verb verb) { return row_of(verb).name; }

inline constexpr auto verb_names = [] {
  std::array<std::string_view, verb_rows.size()> names;
  std::ranges::transform(verb_rows, names.begin(), &VerbRow::name);
  return names;
}();

/// The protocol's answers, then the two ways of giving none.
enum class Answer : std::uint8_t { yes, no, ok, skip, threw, crashed, hung };

inline constexpr std::array<std::string_view, 7> answer_names{"yes",   "no",      "ok",  "skip",
                                                              "threw", "crashed", "hung"};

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

  template <class Test>
  static constexpr Verbs where(Test test) {
    Verbs found;
    for (std::size_t i = 0; i < verb_rows.size(); ++i) {
      if (test(verb_rows[i])) found.add(static_cast<Verb>(i));
    }
    return found;
  }
  static constexpr Verbs taking(Argument argument) {
    return where([argument](const VerbRow& row) { return row.takes(argument); });
  }
  static constexpr Verbs all() { return Verbs((1U << verb_rows.size()) - 1); }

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

/// Start a game.
inline constexpr Verbs opening = Verbs::taking(Argument::rules);
inline constexpr Verbs with_anchor = Verbs::taking(Argument::anchor);
inline constexpr Verbs with_shape = Verbs::taking(Argument::shape);
inline constexpr Verbs with_shapes = Verbs::taking(Argument::shapes);
inline constexpr Verbs of_loaded_games =
    Verbs::where([](const VerbRow& row) { return row.games != Games::dealt; });
inline constexpr Verbs of_dealt_games =
    Verbs::where([](const VerbRow& row) { return row.games != Games::loaded; });

/// Put a shape on the board, if that is legal, and show the result.
inline constexpr Verbs committing{Verb::play, Verb::place, Verb::drop};
/// Accept or reject one move.
inline constexpr Verbs validating = committing | Verbs{Verb::can, Verb::hover};
/// Whole moves: they clear, score, use up a piece and can be undone.
inline constexpr Verbs turns{Verb::play, Verb::drop};
inline constexpr Verbs clearing = turns | Verbs{Verb::clear};
inline constexpr Verbs queries{Verb::can,   Verb::hover, Verb::moves, Verb::over,
                               Verb::solve, Verb::perft, Verb::hint};
/// Answered yes or no, never ok.
inline constexpr Verbs questions = queries.without({Verb::moves, Verb::perft});
inline constexpr Verbs answered_yes_or_no = questions | committing | Verbs{Verb::undo, Verb::hurry};
/// The rules do not say what board these leave.
inline constexpr Verbs open_ended{Verb::new_game, Verb::act, Verb::hurry};

}  // namespace verbs
}  // namespace gridlaw
