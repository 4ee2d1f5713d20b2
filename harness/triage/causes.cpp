#include "harness/triage/causes.hpp"

#include <algorithm>
#include <iterator>

namespace gridlaw {
namespace {

constexpr std::size_t most_disputed = 40;
constexpr std::size_t most_probe_steps = 20'000;

/// Asks the engine about single moves, each on a freshly loaded board, and keeps the first that it
/// gets wrong.
class Prober {
 public:
  Prober(Trial& trial, const GameModel& model, Severity severity)
      : trial_(trial), model_(model), severity_(severity) {}

  std::optional<Failure> found;
  /// Whether a question went unanswered, so that no answer built on it means anything.
  bool gave_up = false;

  /// A reply for each anchor.
  std::vector<Reply> ask(const Board& board, Verb verb, const RawShape& shape,
                         std::span<const RawCell> anchors) {
    Case probe;
    for (const RawCell at : anchors) {
      if (probe.steps.empty() || verbs::committing.has(verb))
        probe.steps.push_back(load_step({model_.rules(), board, model_.scoring()}));
      probe.steps.push_back({.verb = verb, .shape = shape, .at = at});
    }
    steps_ += probe.steps.size();
    gave_up |= steps_ > most_probe_steps || !model_.rules().fits(board) ||
               !is_welcome(trial_.offer(), probe);
    std::vector<Reply> replies;
    if (!gave_up && !anchors.empty()) run(probe, replies);
    replies.resize(anchors.size(), {.answer = Answer::skip});
    return replies;
  }

  Reply ask(const Board& board, Verb verb, const RawShape& shape, RawCell at = {}) {
    return ask(board, verb, shape, {&at, 1}).front();
  }

  /// Those of the anchors that the engine's validator accepts.
  std::vector<RawCell> accepted(const Board& board, const RawShape& shape,
                                std::span<const RawCell> anchors) {
    const Verb verb = model_.profile().offers(Verb::can) ? Verb::can : Verb::play;
    const std::vector<Reply> replies = ask(board, verb, shape, anchors);
    std::vector<RawCell> kept;
    for (std::size_t i = 0; i < anchors.size(); ++i) {
      if (replies[i].answer == Answer::yes ||
          (replies[i].answer == Answer::ok && replies[i].board != board))
        kept.push_back(anchors[i]);
    }
    return kept;
  }

 private:
  void run(const Case& probe, std::vector<Reply>& replies) {
    const Played played = trial_.run(probe);
    const Transcript& transcript = played.transcript;
    for (Failure& failure : trial_.failures(played)) {
      const Violation& violation = failure.violation;
      if (!found && violation.severity == severity_ && violation.law->kind == Law::Kind::direct)
        found = std::move(failure);
    }
    gave_up |= transcript.size() < probe.steps.size() ||
               std::ranges::count(transcript, Answer::skip, &Reply::answer) > 0;
    for (std::size_t i = 0; i < transcript.size(); ++i) {
      if (probe.steps[i].verb != Verb::load) replies.push_back(transcript[i]);
    }
  }

  Trial& trial_;
  const GameModel& model_;
  Severity severity_;
  std::size_t steps_ = 0;
};

/// A search that is right in itself, over the engine's own moves.
struct OwnSearch {
  Prober& prober;
  bool by_list;  ///< Whether anchors come from `moves`, or from the validator.

  std::vector<RawCell> anchors(const Board& board, const RawShape& piece) const {
    if (by_list) {
      const auto listed =
          prober.ask(board, Verb::moves, piece).anchors.value_or(std::vector<Cell>());
      return {listed.begin(), listed.end()};
    }
    std::vector<RawCell> all;
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) all.emplace_back(row, col);
    }
    return prober.accepted(board, piece, all);
  }

  /// With `any`, it stops at the first way.
  std::uint64_t ways(const Board& board, std::span<const RawShape> pieces, bool any) const {
    const std::vector<RawCell> first = anchors(board, pieces.front());
    if (pieces.size() == 1) return first.size();
    std::uint64_t count = 0;
    for (auto at = first.begin(); at != first.end() && !prober.gave_up && !(any && count > 0); ++at)
      count += ways(prober.ask(board, Verb::play, pieces.front(), *at).board.board(),
                    pieces.subspan(1), any);
    return count;
  }

  bool agrees(const GameModel& model, const Step& step, const Reply& reply) const {
    if (step.verb == Verb::perft) return reply.nodes == ways(model.board(), step.shapes, false);
    std::vector<RawShape> tray = model.tray();
    bool room = false;
    if (step.verb == Verb::over) {
      for (const RawShape& piece : tray) room = room || !anchors(model.board(), piece).empty();
      return reply.answer == yes_or_no(!room);
    }
    std::ranges::sort(tray, {}, &RawShape::text);
    do {
      room = ways(model.board(), tray, true) > 0;
    } while (!room && std::ranges::next_permutation(tray, {}, &RawShape::text).found);
    return reply.answer == yes_or_no(room);
  }
};

bool search_follows_moves(Prober& prober, const GameModel& model, const Failure& failure) {
  return OwnSearch{prober, false}.agrees(model, failure.step(), failure.reply()) ||
         (model.profile().offers(Verb::moves) &&
          OwnSearch{prober, true}.agrees(model, failure.step(), failure.reply())) ||
         prober.gave_up;
}

bool list_follows_validator(Prober& prober, const GameModel& model, const Failure& failure) {
  const RawShape& shape = failure.step().shape;
  const std::vector<Cell>& listed = *failure.reply().anchors;
  std::vector<RawCell> disputed;
  std::ranges::set_symmetric_difference(masks::anchors(model.board(), shape), listed,
                                        std::back_inserter(disputed));
  disputed.resize(std::min(disputed.size(), most_disputed));
  const std::vector<RawCell> accepted = prober.accepted(model.board(), shape, disputed);
  std::erase_if(disputed,
                [&](RawCell at) { return !std::ranges::binary_search(listed, *at.exact()); });
  return accepted == disputed;
}

/// A drag as a plain move, or a move that may have cleared as one that cannot.
bool move_follows_simpler(Prober& prober, const GameModel& model, const Failure& failure) {
  const Verb verb = failure.step().verb;
  const Reply& reply = failure.reply();
  Effect effect;
  model.foresee(failure.step(), effect);
  if (effect.shape == nullptr) return false;
  if (verb == Verb::hover || verb == Verb::drop) {
    const Reply played = prober.ask(model.board(), Verb::play, *effect.shape, effect.at);
    if (verb == Verb::drop) return played.board == reply.board;
    return reply.shows ? *reply.shows == played.board : reply.answer == played.answer;
  }
  const bool about_clear =
      failure.violation.law->clause == "clear" || failure.violation.symptom == clear_symptom;
  if (!effect.legal() || !about_clear || masks::is_empty(model.board())) return false;
  if (masks::complete_lines(model.rules(), masks::without(effect.placed, model.board())).count == 0)
    prober.ask(model.rules().empty_board(), Verb::play, *effect.shape, effect.at);
  return true;
}

/// The last move of a longer case, failing without the steps before it or without being dragged.
std::optional<Failure> plainer_failure(Trial& trial, const GameModel& model,
                                       const Failure& failure) {
  const std::size_t last = failure.violation.step;
  std::optional<Case> plainer;
  if (failure.step().verb == Verb::drop && model.hovered()) {
    plainer = failure.script;
    plainer->steps.back() = {Verb::play, model.hovered()->shape, model.hovered()->at};
  } else if (last > 1 && verbs::with_anchor.has(failure.step().verb) && !model.ragged()) {
    plainer = as_loaded(trial.offer(), failure.script, last, false);
  }
  if (!plainer || has_dealt_game(*plainer) || !is_welcome(trial.offer(), *plainer))
    return std::nullopt;
  for (Failure& found : trial.failures(*plainer)) {
    if (found.violation.severity == failure.violation.severity &&
        found.violation.law->kind == Law::Kind::direct && found.step().verb != Verb::drop)
      return std::move(found);
  }
  return std::nullopt;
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
  const GameModel model = model_before(trial.offer(), failure.script, violation.step);
  if (std::optional<Failure> plainer = plainer_failure(trial, model, failure)) return plainer;
  if (model.dealt() || verb == Verb::can ||
      (verbs::queries.has(verb) && failure.reply().board != model.board()))
    return std::nullopt;

  const bool searches = verb == Verb::over || verb == Verb::solve || verb == Verb::perft;
  const auto follows = searches              ? search_follows_moves
                       : verb == Verb::moves ? list_follows_validator
                                             : move_follows_simpler;
  Prober prober(trial, model, violation.severity);
  return follows(prober, model, failure) ? std::move(prober.found) : std::nullopt;
}

std::string symptom_of(const Offer& offer, const Failure& shrunk) {
  const std::size_t last = shrunk.violation.step;
  // These laws compare a game with the one before, so two games are no sign of a leak.
  if (is_dealt(shrunk.script, last) || shrunk.violation.law->name == "idle-move")
    return std::string(shrunk.violation.symptom);
  if (game_start(shrunk.script, last) > 0) return std::string(leak_symptom);
  const char* key =
      difference(shrunk.step().verb, right_replies(offer, shrunk.script).back(), shrunk.reply());
  const std::string_view wrong = key != nullptr ? key : "";
  const Verb verb = shrunk.step().verb;
  const bool board_decides =
      (verbs::with_shape | verbs::clearing | Verbs{Verb::over}).has(verb) &&
      (wrong == "answer" || wrong == "board" || wrong == "anchors" || wrong == "shows");
  if (!board_decides || is_death(shrunk.reply().answer))
    return std::string(shrunk.violation.symptom);
  if (verb == Verb::drop)
    return model_before(offer, shrunk.script, last).hovered() ? "drag" : "second-drop";

  Verbs earlier;
  bool rejected = false;
  GameModel model(offer);
  Effect effect;
  for (const Step& step : std::span(shrunk.script.steps).first(last)) {
    model.foresee(step, effect);
    rejected |= verbs::committing.has(step.verb) && !effect.legal();
    earlier.add(step.verb);
    model.apply(step, effect);
  }
  if (earlier.has(Verb::undo)) return "after-undo";
  if (rejected) return "after-rejection";
  if (verb == Verb::over && !earlier.has_any(verbs::committing))
    return std::string(shrunk.violation.symptom);
  if (earlier.has_any(verbs::committing)) return "after-moves";
  return earlier.has_any(verbs::queries) ? "after-query" : std::string(shrunk.violation.symptom);
}

}  // namespace gridlaw
