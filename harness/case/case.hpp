#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gridlaw/rules.hpp>
#include <gridlaw/scoring.hpp>

#include "harness/case/raw.hpp"
#include "harness/case/verb.hpp"

namespace gridlaw {

/// The keys that only some replies carry.
struct Extras {
  std::optional<std::int64_t> lines;
  std::optional<std::int64_t> points;
  std::optional<std::uint64_t> nodes;
  std::optional<std::vector<Cell>> anchors;  ///< Sorted, without repeats.
  std::optional<RawBoard> shows;
  std::optional<std::vector<RawShape>> tray;
};

struct Reply : Extras {
  Answer answer = Answer::ok;
  RawBoard board;     ///< Read back from the engine after the call.
  std::string error;  ///< What it threw, or how it died. Printable.
};

/// One reply for each step, up to the step at which the engine died or the case ended.
using Transcript = std::vector<Reply>;

struct Expectation : Extras {
  std::optional<Answer> answer;
  std::optional<RawBoard> board;  ///< Absent means unchanged.
};

/// What a load starts a game with.
struct Setup {
  Rules rules;
  RawBoard board;  ///< Of the rules' size, or not regular.
  Scoring scoring = Scoring::none;
};

struct Step {
  Verb verb = Verb::can;
  RawShape shape;                      ///< For verbs::with_shape.
  RawCell at;                          ///< For verbs::with_anchor.
  std::vector<RawShape> shapes;        ///< For verbs::with_shapes.
  std::shared_ptr<const Setup> setup;  ///< For load.
  std::shared_ptr<const Expectation> expect;
};

/// A self-contained script. Step 0 is the load that a case file writes as its rules and board, so
/// an index here is the number of the step in the file.
struct Case {
  std::vector<Step> steps;
  std::string note;

  const Setup& setup() const { return *steps.front().setup; }
};

Step load_step(Setup setup);

/// The index of the load that begins the game which this step is part of.
std::size_t game_start(const Case& script, std::size_t step);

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

}  // namespace gridlaw
