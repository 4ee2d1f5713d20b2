#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/model/game_model.hpp"

namespace gridlaw {

/// One step of a case as it was answered. Until this step the engine's board was right.
struct AnsweredStep {
  const Case& script;
  const Transcript& transcript;
  std::size_t index;
  std::size_t game;  ///< The index of the step that began this game.

  const Step& step;
  const Reply& reply;
  const GameModel& model;  ///< As it stood before the step; after one that starts a game.
  const Effect& effect;    ///< What the rules make of the step.
  /// Null in a dealt game, and unless a law that compares with it is in force.
  const Reply* reference;

  /// The board that the step found, and the one that the engine then reported.
  const Board& before() const { return model.board(); }
  const Board& after() const { return reply.board.board(); }

  /// Whether the engine took or approved the move. `ok` and `threw` are judged by the board.
  bool accepted;

  bool kept_size() const { return model.rules().fits(after()); }
  /// Whether this is a clear or a legal move that the engine took, and left a board to look at.
  bool done() const {
    return (step.verb == Verb::clear || (accepted && effect.legal())) && kept_size();
  }

  /// By how much the step changed the running score, where the engine shows one.
  std::optional<double> gain() const;
  /// The points of the step's move, as the reply gives them or the score shows.
  std::optional<double> earned() const;
  /// The pieces that the engine dealt itself at this step.
  std::vector<RawShape> freshly_dealt() const;
};

/// What a law says of a step.
struct Ruling {
  enum class Kind { silent, held, broken };

  Kind kind = Kind::silent;  ///< Silent where the law has nothing to say, which counts as no check.
  std::string detail;        ///< What went wrong here, as a sentence.
  /// Names a symptom that several laws share, or one of several that this law has. Findings that no
  /// diagnosis tells apart are grouped by it. Empty for the law's own name.
  std::string_view symptom;

  static Ruling held() { return {Kind::held}; }
  static Ruling broken(std::string detail, std::string_view symptom = {}) {
    return {Kind::broken, std::move(detail), symptom};
  }
};

/// A clear that goes wrong breaks now one law and now another.
inline constexpr std::string_view clear_symptom = "clear";

struct Law {
  enum class Kind {
    direct,       ///< Works out the right answer from the rules.
    cross_check,  ///< Compares answers, so it makes a finding only if nothing broke before it.
    reference,    ///< A cross-check with the reference, which is not applied to the reference.
    authors,      ///< Stands for the author's own invariants, whose names its findings take.
    courtesy,     ///< Breaks no rule of the game, so its findings are all of robustness.
    ragged,       ///< Judges games on a ragged board, as no other does.
    survival,     ///< Judges a step that got no reply, as no other does. Always in force.
  };

  std::string_view name;
  std::string_view clause;
  std::string_view sentence;
  Verbs verbs;  ///< Those that it judges.
  Ruling (*rule)(const AnsweredStep&);
  Kind kind = Kind::direct;
};

/// Something hard that the generators mean to bring about, and that reports count.
struct Situation {
  std::string_view name;
  Verbs verbs;
  bool (*holds)(const AnsweredStep&);
  /// Whether an engine that offers one of the verbs can be brought to it. Null for always.
  bool (*reachable)(const Offer&) = nullptr;
  /// No check passes that misses an essential one, nor a main one for want of time.
  enum class Rank { hard, main, essential } rank = Rank::hard;
};

}  // namespace gridlaw
