#include "harness/causes.hpp"

#include <algorithm>
#include <deque>
#include <iterator>

#include <gridlaw/notation.hpp>

namespace gridlaw {
namespace {

constexpr std::size_t most_disputed = 40;
constexpr std::size_t most_probe_steps = 10'000;

/// Asks single moves on boards of their own, and keeps the first that goes wrong.
class Prober {
 public:
  Prober(Trial& trial, const Table& table, Severity severity)
      : trial_(trial), table_(table), severity_(severity) {}

  bool done() const { return found || steps_ >= most_probe_steps; }

  void ask(const Board& board, Verb verb, const RawShape& shape, std::span<const RawCell> anchors) {
    Case probe;
    for (const RawCell at : anchors) {
      if (probe.steps.empty() || verbs::committing.has(verb))
        probe.steps.push_back(load_step({table_.rules(), board, table_.scoring()}));
      probe.steps.push_back({.verb = verb, .shape = shape, .at = at});
    }
    if (done() || probe.steps.empty() || !is_welcome(trial_.offer(), probe)) return;
    steps_ += probe.steps.size();
    for (Failure& failure : trial_.failures(probe)) {
      if (failure.violation.severity != severity_ ||
          failure.violation.law->kind != Law::Kind::direct)
        continue;
      found = std::move(failure);
      return;
    }
  }

  void ask(const Board& board, Verb verb, const RawShape& shape, RawCell at = {}) {
    ask(board, verb, shape, {&at, 1});
  }

  void validate(const Board& board, const RawShape& shape, std::span<const RawCell> anchors) {
    ask(board, table_.profile().offers(Verb::can) ? Verb::can : Verb::play, shape, anchors);
  }

  std::optional<Failure> found;

 private:
  Trial& trial_;
  const Table& table_;
  Severity severity_;
  std::size_t steps_ = 0;
};

std::vector<RawCell> every_cell(const Rules& rules) {
  const Shape cells = occupied_cells(masks::filled(rules));
  return {cells.begin(), cells.end()};
}

/// Walks the positions that a search would, nearest first. If the engine's search is built on its
/// own moves, it first goes wrong at one of them.
void probe_search(Prober& prober, const Table& table, const Step& step) {
  struct Node {
    Board board;
    std::vector<RawShape> pieces;
  };
  const std::vector<RawCell> cells = every_cell(table.rules());
  std::deque<Node> nodes{{table.board(), step.verb == Verb::perft ? step.shapes : table.tray()}};
  for (std::size_t walked = 0; !nodes.empty() && !prober.done() && walked < most_probe_steps;
       ++walked, nodes.pop_front()) {
    const auto& [board, pieces] = nodes.front();
    for (std::size_t i = 0; i < (step.verb == Verb::perft ? 1 : pieces.size()); ++i) {
      prober.validate(board, pieces[i], cells);
      prober.ask(board, Verb::moves, pieces[i]);
      if (step.verb == Verb::over || pieces.size() == 1) continue;
      const std::vector<Cell> anchors = masks::anchors(board, pieces[i]);
      prober.ask(board, Verb::play, pieces[i],
                 std::vector<RawCell>(anchors.begin(), anchors.end()));
      std::vector<RawShape> rest = pieces;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      for (const Cell anchor : anchors) {
        if (nodes.size() < most_probe_steps)
          nodes.push_back({masks::after_move(table.rules(), board, pieces[i], anchor), rest});
      }
    }
  }
}

void probe_list(Prober& prober, const Table& table, const Failure& failure) {
  std::vector<RawCell> disputed;
  std::ranges::set_symmetric_difference(masks::anchors(table.board(), failure.step().shape),
                                        *failure.reply().anchors, std::back_inserter(disputed));
  disputed.resize(std::min(disputed.size(), most_disputed));
  prober.validate(table.board(), failure.step().shape, disputed);
}

/// A drag as a plain move, and a move that may have cleared as one that cannot.
void probe_move(Prober& prober, const Table& table, const Failure& failure) {
  const Verb verb = failure.step().verb;
  Effect effect;
  table.foresee(failure.step(), effect);
  if (effect.shape == nullptr) return;
  if (verb == Verb::hover || verb == Verb::drop)
    prober.ask(table.board(), Verb::play, *effect.shape, effect.at);
  const bool about_clear =
      failure.violation.law->clause == "clear" || failure.violation.symptom == "clear";
  if (!effect.legal() || !about_clear) return;
  const Board own = masks::without(effect.placed, table.board());
  if (!masks::is_empty(table.board()) && masks::complete_lines(table.rules(), own).count == 0)
    prober.ask(table.rules().empty_board(), Verb::play, *effect.shape, effect.at);
}

}  // namespace

std::optional<Failure> underlying_failure(Trial& trial, const Failure& failure) {
  const Verb verb = failure.step().verb;
  const Violation& violation = failure.violation;
  if (verb == Verb::load || violation.law->kind != Law::Kind::direct) return std::nullopt;
  // What shrinking could not take away is needed to bring the failure about.
  for (Failure& earlier : trial.failures(failure.script)) {
    if (earlier.violation.step < violation.step && earlier.violation.law->kind == Law::Kind::direct)
      return std::move(earlier);
  }
  const Table table = table_before(trial.offer(), failure.script, violation.step);
  if (verbs::queries.has(verb) && failure.reply().board != table.board()) return std::nullopt;

  Prober prober(trial, table, violation.severity);
  if (verb == Verb::moves) {
    probe_list(prober, table, failure);
  } else if (verb == Verb::over || verb == Verb::solve || verb == Verb::perft) {
    probe_search(prober, table, failure.step());
  } else if (verb != Verb::can) {
    probe_move(prober, table, failure);
  }
  return std::move(prober.found);
}

std::string symptom_of(const Offer& offer, const Failure& shrunk) {
  const std::size_t last = shrunk.violation.step;
  if (game_start(shrunk.script, last) > 0) return std::string(leak_symptom);
  const char* key =
      difference(shrunk.step().verb, reference_reply(shrunk.script, last), shrunk.reply());
  const std::string_view wrong = key != nullptr ? key : "";
  const bool board_decides = verbs::with_shape.has(shrunk.step().verb) &&
                             (wrong == "answer" || wrong == "board" || wrong == "anchors");
  if (!board_decides || is_death(shrunk.reply().answer))
    return std::string(shrunk.violation.symptom);

  Verbs earlier;
  bool rejected = false;
  Table table(offer);
  Effect effect;
  for (const Step& step : std::span(shrunk.script.steps).first(last)) {
    table.foresee(step, effect);
    rejected |= verbs::committing.has(step.verb) && !effect.legal();
    earlier.add(step.verb);
    table.apply(step, effect);
  }
  if (earlier.has(Verb::undo)) return "after-undo";
  if (rejected) return "after-rejection";
  if (earlier.has_any(verbs::committing)) return "after-moves";
  return earlier.has_any(verbs::queries) ? "after-query" : std::string(shrunk.violation.symptom);
}

}  // namespace gridlaw
