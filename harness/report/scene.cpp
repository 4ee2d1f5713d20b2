#include "harness/report/scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t longest_shape_text = 120;

std::string anchors_text(const std::vector<Cell>& anchors) {
  return counted(anchors.size(), "anchor");
}

/// Those of the anchors that lie on the board.
Board marked(const Board& like, const std::vector<Cell>& anchors) {
  Board board(like.rows(), like.cols());
  for (const Cell anchor : anchors) {
    if (board.contains(anchor.row, anchor.col)) board.set(anchor.row, anchor.col);
  }
  return board;
}

std::string remark_on(Verb verb, const Effect& effect) {
  std::vector<std::string> remarks;
  if (effect.shape != nullptr && !effect.legal()) remarks.emplace_back("an illegal move");
  if (effect.lines.count > 0) remarks.push_back("completes " + counted(effect.lines.count, "line"));
  if (verb == Verb::hurry) remarks.emplace_back("a play whose timers are not waited for");
  return join(remarks, "; ");
}

}  // namespace

std::string drawn(const RawShape& shape) {
  if (shape.size() == 0) return "(no cells)";
  if (shape.row_masks().empty() || shape.least() != Cell{} ||
      !std::ranges::is_sorted(shape.cells())) {
    const bool long_text = shape.text().size() > longest_shape_text;
    return "[offsets " + shape.text().substr(0, longest_shape_text) + (long_text ? "...]" : "]");
  }
  std::string drawing;
  for (const std::uint32_t mask : shape.row_masks()) {
    if (!drawing.empty()) drawing += '/';
    for (int col = 0; col <= shape.most().col; ++col)
      drawing += (mask >> col & 1U) != 0 ? '#' : '.';
  }
  return drawing;
}

std::string drawn(const std::vector<RawShape>& shapes) {
  std::vector<std::string> drawings(shapes.size());
  std::ranges::transform(shapes, drawings.begin(),
                         [](const RawShape& shape) { return drawn(shape); });
  return join(drawings, " | ");
}

std::string action_text(const Step& step) {
  std::string text(to_text(step.verb));
  if (step.setup) text += " " + step.setup->rules.name();
  if (step.verb == Verb::act) text += " " + step.action;
  if (row_of(step.verb).takes(Argument::seed)) text += fmt::format(", seed {}", step.seed);
  if (row_of(step.verb).takes(Argument::board)) {
    const Board& board = step.setup ? step.setup->board.board() : *step.arranged;
    text += (board.rows() == 0    ? ", ragged"
             : board.count() == 0 ? ", empty"
                                  : ", " + counted(board.count(), "cell") + " occupied");
  }
  if (verbs::with_shape.has(step.verb)) text += " " + drawn(step.shape);
  if (verbs::with_shapes.has(step.verb)) text += " " + drawn(step.shapes);
  if (verbs::with_anchor.has(step.verb)) text += " at " + to_text(step.at);
  return text;
}

std::vector<Scene> scenes_of(const Case& script) {
  const Offer offer(full_profile({}));
  GameModel model(offer);
  std::vector<Scene> scenes;
  RawBoard loaded;
  Effect effect;
  for (const Step& step : script.steps) {
    if (step.setup) {
      model.apply(step);
      loaded = step.setup->board;
    }
    model.foresee(step, effect);
    Scene& scene = scenes.emplace_back(Scene{action_text(step),
                                             model.rules(),
                                             model.ragged() ? loaded : model.board(),
                                             {},
                                             model.tray(),
                                             remark_on(step.verb, effect)});
    if (effect.shape != nullptr) {
      if (step.verb == Verb::drop)
        scene.action += fmt::format(" ({} at {})", drawn(*effect.shape), to_text(effect.at));
      for (const RawCell offset : effect.shape->offsets()) {
        if (const auto cell = exact_cell(effect.at.row + offset.row, effect.at.col + offset.col))
          scene.piece.push_back(*cell);
      }
    }
    model.apply(step, effect);
  }
  return scenes;
}

std::string reply_text(const Reply& reply, const Reply& other) {
  std::vector<std::string> parts{std::string(to_text(reply.answer))};
  const auto add = [&](const char* key, const auto& mine, const auto& theirs) {
    if (mine && theirs && mine != theirs) parts.push_back(fmt::format("{}={}", key, *mine));
  };
  add("lines", reply.lines, other.lines);
  add("points", reply.points, other.points);
  add("score", reply.score, other.score);
  add("nodes", reply.nodes, other.nodes);
  if (reply.anchors && other.anchors && reply.anchors != other.anchors)
    parts.push_back(anchors_text(*reply.anchors));
  if (reply.tray && other.tray && !same_pieces(*reply.tray, *other.tray)) {
    parts.push_back(reply.tray->empty() ? "an empty tray" : "tray " + drawn(*reply.tray));
  }
  return join(parts, ", ");
}

bool answers_differ(const Evidence& evidence) {
  Reply got = evidence.got;
  if (got.answer == Answer::ok) got.answer = evidence.expected.answer;  // It does not say.
  return reply_text(evidence.expected, got) != reply_text(got, evidence.expected);
}

std::string suspects_caption(const Evidence& evidence) {
  if (evidence.suspects.lines.empty()) return {};
  if (evidence.got.remarks && !evidence.got.remarks->where.empty()) {
    // As `init` names it in every language.
    const bool in_adapter = evidence.got.remarks->where.find("dapter.") != std::string::npos;
    return in_adapter ? "It was thrown by the adapter's own code, so the game may be innocent:"
                      : "It was thrown here:";
  }
  switch (evidence.suspects.clue) {
    case Suspects::Clue::only_failing: return "Only the cases that fail run this code:";
    case Suspects::Clue::only_passing:
      return "The cases that fail never get to this code, so look at what decides that it runs:";
    default:
      return "The last step ran this code for the first time, though the fault may lie elsewhere:";
  }
}

Contrast contrast_of(const Evidence& evidence) {
  const Reply& expected = evidence.expected;
  const Reply& got = evidence.got;
  if (expected.board == got.board && expected.board.regular()) {
    if (expected.shows && got.shows && expected.shows != got.shows)
      return {"preview", *expected.shows, *got.shows};
    if (expected.anchors && got.anchors && expected.anchors != got.anchors) {
      return {"anchors", marked(got.board.board(), *expected.anchors),
              marked(got.board.board(), *got.anchors)};
    }
  }
  return {"board", expected.board, got.board};
}

}  // namespace gridlaw
