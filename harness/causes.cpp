#include "harness/causes.hpp"

#include <algorithm>
#include <iterator>

namespace gridlaw {
namespace {

constexpr std::size_t most_first_moves = 40;

/// Cases that ask single moves in place of the last step.
class Probes {
 public:
  Probes(const Offer& offer, Case prefix) : offer_(offer), prefix_(std::move(prefix)) {
    prefix_.steps.pop_back();
    for (Step& step : prefix_.steps) step.expect.reset();
  }

  void add(const std::vector<Step>& steps) {
    Case probe = prefix_;
    probe.steps.insert(probe.steps.end(), steps.begin(), steps.end());
    if (is_welcome(offer_, probe)) cases_.push_back(std::move(probe));
  }

  void validate(const std::vector<Step>& first, const RawShape& shape,
                const std::vector<Cell>& anchors) {
    const bool asks = offer_.profile().offers(Verb::can);
    std::vector<Step> steps = first;
    for (const Cell anchor : anchors) {
      if (!asks) steps = first;
      steps.push_back({.verb = asks ? Verb::can : Verb::play, .shape = shape, .at = anchor});
      if (!asks) add(steps);
    }
    if (asks) add(steps);
  }

  const std::vector<Case>& cases() const { return cases_; }

 private:
  const Offer& offer_;
  Case prefix_;
  std::vector<Case> cases_;
};

std::vector<Cell> every_cell(const Rules& rules) {
  std::vector<Cell> anchors;
  for (int row = 0; row < rules.rows(); ++row) {
    for (int col = 0; col < rules.cols(); ++col) anchors.push_back({row, col});
  }
  return anchors;
}

void probe_search(Probes& probes, const Table& table, const std::vector<RawShape>& shapes,
                  bool looks_ahead) {
  for (const RawShape& shape : shapes) {
    probes.validate({}, shape, every_cell(table.rules()));
    probes.add({{.verb = Verb::moves, .shape = shape}});
  }
  for (std::size_t first = 0; looks_ahead && shapes.size() > 1 && first < shapes.size(); ++first) {
    std::vector<Cell> anchors = masks::anchors(table.board(), shapes[first]);
    anchors.resize(std::min(anchors.size(), most_first_moves));
    for (const Cell anchor : anchors) {
      const Step play{.verb = Verb::play, .shape = shapes[first], .at = anchor};
      probes.add({play});
      const Board next = masks::after_move(table.rules(), table.board(), shapes[first], anchor);
      const RawShape& second = shapes[(first + 1) % shapes.size()];
      probes.add({play, {.verb = Verb::moves, .shape = second}});
      if (table.profile().offers(Verb::can))
        probes.validate({play}, second, masks::anchors(next, second));
    }
  }
}

/// A drop as a plain move, and a move that clears as one that does not.
void probe_move(Probes& probes, const Table& table, const Step& step) {
  Effect effect;
  table.foresee(step, effect);
  if (effect.shape == nullptr) return;
  const Step play{.verb = Verb::play, .shape = *effect.shape, .at = effect.at};
  if (step.verb == Verb::drop) probes.add({play});
  const Rules& rules = table.rules();
  const Board empty = rules.empty_board();
  if (effect.lines.count > 0 &&
      masks::complete_lines(rules, masks::without(effect.placed, table.board())).count == 0) {
    probes.add({load_step({rules, empty, table.scoring()}), play});
  }
}

}  // namespace

std::optional<Failure> underlying_failure(Trial& trial, const Failure& failure) {
  const Step& step = failure.step();
  if (step.verb == Verb::load || is_death(failure.reply().answer) ||
      failure.violation.law->kind != Law::Kind::direct)
    return std::nullopt;
  const Table table = table_before(trial.offer(), failure.script, failure.violation.step);
  if (table.ragged() || failure.violation.symptom == "score") return std::nullopt;
  if (verbs::queries.has(step.verb) && failure.reply().board != table.board()) return std::nullopt;

  Probes probes(trial.offer(), failure.script);
  if (step.verb == Verb::moves) {
    std::vector<Cell> disputed;
    std::ranges::set_symmetric_difference(masks::anchors(table.board(), step.shape),
                                          *failure.reply().anchors, std::back_inserter(disputed));
    disputed.resize(std::min(disputed.size(), most_first_moves));
    probes.validate({}, step.shape, disputed);
  } else if (step.verb == Verb::hover) {
    probes.add({{.verb = Verb::play, .shape = step.shape, .at = step.at}});
  } else if (verbs::committing.has(step.verb)) {
    probe_move(probes, table, step);
  } else if (verbs::queries.has(step.verb) && step.verb != Verb::can) {
    probe_search(probes, table, step.verb == Verb::perft ? step.shapes : table.tray(),
                 step.verb != Verb::over);
  }
  for (const Case& probe : probes.cases()) {
    for (Failure& found : trial.failures(probe)) {
      const bool at_a_probe = found.violation.step >= failure.violation.step;
      if (at_a_probe && found.violation.severity == failure.violation.severity &&
          found.violation.law->kind == Law::Kind::direct) {
        return std::move(found);
      }
    }
  }
  return std::nullopt;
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
