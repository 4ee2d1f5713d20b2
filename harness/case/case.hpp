#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gridlaw/rules.hpp>

#include "harness/case/formula.hpp"
#include "harness/case/raw.hpp"
#include "harness/case/verb.hpp"

namespace gridlaw {

/// The keys that only some replies carry. Each has its row in for_each_key().
struct Extras {
  std::optional<std::int64_t> lines;
  std::optional<std::int64_t> points;  ///< Of this move.
  std::optional<std::uint64_t> nodes;
  std::optional<std::vector<Cell>> anchors;  ///< Sorted, without repeats.
  std::optional<RawBoard> shows;
  std::optional<std::vector<RawShape>> tray;
  std::optional<std::int64_t> score;  ///< The running total.
  std::optional<RawShape> shape;      ///< With `at`, the move of a hint.
  std::optional<Cell> at;
};

/// Calls `visit(name, member, verbs)` for each key, with the verbs whose replies may carry it.
/// Replies are read, written and compared through this alone.
template <class Visit>
constexpr void for_each_key(Visit visit) {
  constexpr Verbs scored = verbs::clearing | Verbs{Verb::place};
  visit("anchors", &Extras::anchors, Verbs{Verb::moves});
  visit("nodes", &Extras::nodes, Verbs{Verb::perft});
  visit("lines", &Extras::lines, scored);
  visit("points", &Extras::points, scored);
  visit("shows", &Extras::shows, Verbs{Verb::hover});
  visit("tray", &Extras::tray, Verbs::all());
  visit("score", &Extras::score, Verbs::all());
  visit("shape", &Extras::shape, Verbs{Verb::hint});
  visit("at", &Extras::at, Verbs{Verb::hint});
}

/// What an engine adds for the reader. Printable, and never compared.
struct Remarks {
  std::string broken;   ///< The name of an invariant of the author's that does not hold.
  std::string where;    ///< "FILE:LINE" of the author's own code, for that or a throw.
  std::string picture;  ///< A PNG or JPEG, in base64.
  std::string near;     ///< For a fuzzer, and not printable: GOAL:DISTANCE, with commas between.

  friend bool operator==(const Remarks&, const Remarks&) = default;
};

struct Reply : Extras {
  Answer answer = Answer::ok;
  RawBoard board;                          ///< Read back from the engine after the call.
  std::string error;                       ///< What it threw, or how it died. Printable.
  std::shared_ptr<const Remarks> remarks;  ///< Null for none.
};

/// One reply for each step, up to the step at which the engine died or the case ended.
using Transcript = std::vector<Reply>;

struct Expectation : Extras {
  std::optional<Answer> answer;
  std::optional<RawBoard> board;  ///< Absent means unchanged, unless the verb is open-ended.
};

/// What a game starts with.
struct Setup {
  Rules rules;
  RawBoard board;  ///< Of the rules' size, or not regular. Empty for `new`.
  Formula scoring;
};

/// A request. Of its arguments only those count that its verb's row lists.
struct Step {
  Verb verb = Verb::can;
  RawShape shape;
  RawCell at;
  std::vector<RawShape> shapes;
  std::shared_ptr<const Setup> setup;     ///< For verbs::opening.
  std::shared_ptr<const Board> arranged;  ///< For arrange.
  std::string action;
  std::int32_t seed = 0;
  std::shared_ptr<const Expectation> expect;
  /// In a dealt game, the reply that it got: what follows depends on what the engine dealt.
  std::shared_ptr<const Reply> seen;
};

/// A self-contained script of one game or several. Step 0 starts the first. A case file writes a
/// load there as its rules and board, so an index here is then the number of the step in the file.
struct Case {
  std::vector<Step> steps;
  std::string note;

  const Setup& setup() const { return *steps.front().setup; }
};

/// A case, and how an engine answered it.
struct Played {
  Case script;
  Transcript transcript;
};

Step load_step(Setup setup);
Step new_game_step(const Rules& rules, std::int32_t seed, Formula scoring = {});
Step arrange_step(const Board& board);

/// The index of the step that begins the game which this step is part of.
std::size_t game_start(const Case& script, std::size_t step);

/// Whether this step is part of a game that the engine deals.
bool is_dealt(const Case& script, std::size_t step);
bool has_dealt_game(const Case& script);

/// The case up to and including this step.
Case up_to(const Case& script, std::size_t step);

/// Makes a list of anchors what Extras::anchors holds.
std::vector<Cell> as_set(std::vector<Cell> anchors);

/// Whether two trays hold the same pieces, in any order.
bool same_pieces(const std::vector<RawShape>& a, const std::vector<RawShape>& b);

/// The first key in which a reply differs from another, or null. An optional key counts only if
/// both have it; a move answered `ok` or `threw` is judged by its board; `threw` is otherwise `no`.
const char* difference(Verb verb, const Reply& a, const Reply& b);

/// An expectation as the reply that it stands for, taking what it leaves open from `got`.
Reply expected_reply(const Expectation& expect, const RawBoard& unchanged, const Reply& got);

/// The case with these replies as the expectations of its loaded games. A dealt game gets none:
/// its engine may deal otherwise once it is mended.
Case expecting(Case script, const Transcript& right);

}  // namespace gridlaw
