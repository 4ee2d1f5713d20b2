// Laws that compare an engine's answers with each other, and need no right answer.
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

constexpr std::size_t look_back = 8;

/// The ruling of `compare` on the nearest earlier step that it is not silent on, among those since
/// which the game has stood still.
template <class Compare>
Ruling against_earlier(const AnsweredStep& answered, Compare compare) {
  const std::size_t first = std::max(answered.game + 1 + look_back, answered.index) - look_back;
  for (std::size_t index = answered.index; index-- > first;) {
    const Step& step = answered.script.steps[index];
    const Reply& reply = answered.transcript[index];
    const bool rejected = verbs::committing.has(step.verb) && reply.answer == Answer::no;
    if (!rejected && !verbs::queries.has(step.verb)) break;
    // A move may be refused for coming too soon, and a preview need not say yes or no.
    if (answered.script.steps[index - 1].verb == Verb::hurry) break;
    if (step.verb == Verb::hover && reply.answer == Answer::ok) continue;
    Ruling ruling = compare(step, reply);
    if (ruling.kind != Ruling::Kind::silent) return ruling;
  }
  return {};
}

Ruling repeatable(const AnsweredStep& answered) {
  const Step& now = answered.step;
  return against_earlier(answered, [&](const Step& step, const Reply& reply) -> Ruling {
    if (step.verb != now.verb || step.at != now.at || step.shape != now.shape ||
        step.shapes != now.shapes) {
      return {};
    }
    if (difference(now.verb, reply, answered.reply) == nullptr) return Ruling::held();
    return Ruling::broken("The same question had another answer before.");
  });
}

Ruling verbs_agree(const AnsweredStep& answered) {
  const Step& now = answered.step;
  return against_earlier(answered, [&](const Step& step, const Reply& reply) -> Ruling {
    if (step.verb == now.verb || !verbs::with_shape.has(step.verb)) return {};
    const bool listed = step.verb == Verb::moves;
    if ((listed ? !now.at.exact() : step.at != now.at) || step.shape != now.shape) return {};
    const bool approved = listed ? std::ranges::binary_search(*reply.anchors, *now.at.exact())
                                 : reply.answer == Answer::yes;
    if (approved == answered.accepted) return Ruling::held();
    return Ruling::broken(fmt::format("`{}` {} the move that `{}` {}.", to_text(now.verb),
                                      verdict_text(answered.accepted), to_text(step.verb),
                                      verdict_text(approved)));
  });
}

Ruling offset_order(const AnsweredStep& answered) {
  const Step& now = answered.step;
  return against_earlier(answered, [&](const Step& step, const Reply& reply) -> Ruling {
    if (step.at != now.at || !verbs::with_anchor.has(step.verb) ||
        step.shape.size() != now.shape.size() || step.shape == now.shape ||
        !step.shape.same_cells(now.shape)) {
      return {};
    }
    if ((reply.answer == Answer::yes) == answered.accepted) return Ruling::held();
    return Ruling::broken(fmt::format("A move was {}, but not with its offsets in another order.",
                                      verdict_text(answered.accepted)));
  });
}

/// The cells of a step's move, if they all lie on the board.
std::optional<Board> footprint(const Rules& rules, const Step& step) {
  const Board empty = rules.empty_board();
  if (masks::fit(empty, step.shape, step.at) != masks::Fit::legal) return std::nullopt;
  return masks::with_shape(empty, step.shape, *step.at.exact());
}

/// Compares the first move of a game with that of the game before, if one is the other's image.
Ruling symmetry(const AnsweredStep& answered) {
  if (answered.game == 0 || answered.index != answered.game + 1) return {};
  const std::size_t load = game_start(answered.script, answered.game - 1);
  const Setup& setup = *answered.script.steps[load].setup;
  const Step& step = answered.script.steps[load + 1];
  const Reply& reply = answered.transcript[load + 1];
  if (answered.model.dealt() || is_dealt(answered.script, load)) return {};
  if (step.verb != answered.step.verb || setup.rules.boxes() != answered.model.rules().boxes() ||
      !setup.board.regular() || !reply.board.regular()) {
    return {};
  }
  const std::optional<Board> cells = footprint(setup.rules, step);
  for (const auto& [image, name] :
       {std::pair(&masks::transposed, "transposed"), std::pair(&masks::mirrored, "mirrored")}) {
    if (!cells || image(setup.board.board()) != answered.before() ||
        image(*cells) != footprint(answered.model.rules(), answered.step)) {
      continue;
    }
    if (reply.answer == answered.reply.answer && image(reply.board.board()) == answered.after())
      return Ruling::held();
    return Ruling::broken(fmt::format("This is the game before, {}, but the result is not.", name));
  }
  return {};
}

Ruling clear_again(const AnsweredStep& answered) {
  if (answered.script.steps[answered.index - 1].verb != Verb::clear) return {};
  if (answered.after() == answered.before() && answered.reply.lines.value_or(0) == 0)
    return Ruling::held();
  return Ruling::broken("The second clear found something to clear.");
}

constexpr Law::Kind cross_check = Law::Kind::cross_check;

constexpr Law consistency_laws[] = {
    {"repeatable", "read-only", "The same question on the same board gets the same answer.",
     verbs::queries.without({Verb::hint}), repeatable, cross_check},
    {"verbs-agree", "preview", "Asking, previewing, listing and playing agree on every move.",
     verbs::with_anchor, verbs_agree, cross_check},
    {"offset-order", "well-formed", "The order of a shape's offsets does not matter.",
     verbs::with_anchor, offset_order, cross_check},
    {"symmetry",
     "clear",
     "Transposing or mirroring the board and the move does the same to the result.",
     {Verb::can, Verb::play},
     symmetry,
     cross_check},
    {"clear-again",
     "clear",
     "Clearing twice does no more than clearing once.",
     {Verb::clear},
     clear_again,
     cross_check},
};

}  // namespace

std::span<const Law> consistency() { return consistency_laws; }

}  // namespace gridlaw::laws
