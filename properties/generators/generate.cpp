#include "properties/generators/generate.hpp"

#include <algorithm>
#include <array>

#include "harness/support/limits.hpp"
#include "properties/generators/scenarios.hpp"

namespace gridlaw {
namespace {

using namespace generators;

struct Scenario {
  void (*write)(CaseBuilder&);
  int weight;  ///< In cases. Long ones get few, since it is steps that take the time.
  Verbs needs = Verbs::all();  ///< Any one of them.
  bool Profile::* opt_in = nullptr;
};

constexpr Scenario scenarios[] = {
    {clears, 150},
    {biggest_clear, 6, verbs::committing},
    {streak, 7, verbs::committing},
    {edges, 28},
    {collisions, 28},
    {snug_fit, 24},
    {every_anchor, 3, {Verb::can}},
    {lists, 10, {Verb::moves}},
    {images, 6},
    {one_fit, 36, {Verb::over, Verb::solve}},
    {no_fit, 14, {Verb::over, Verb::solve}},
    {clear_makes_room, 16, {Verb::over, Verb::solve, Verb::perft}},
    {forced_order, 8, {Verb::solve, Verb::perft}},
    {searches, 10, {Verb::solve, Verb::perft}},
    {drags, 18, {Verb::drop}},
    {tangle, 36},
    {two_games, 10},
    {last_turns, 6, {Verb::tray}},
    {short_game, 7, verbs::committing},
    {long_game, 1, verbs::committing},
    {idle_before_a_clear, 6, verbs::turns},
    {other_shapes, 12},
    {malformed_shapes, 4},
    {far_anchors, 10},
    {non_integers, 4, Verbs::all(), &Profile::non_integers},
    {ragged_boards, 2, Verbs::all(), &Profile::ragged_boards},
    {complete_lines, 3},
};

constexpr Scenario dealt_scenarios[] = {
    {whole_game, 9},
    {replayed_game, 6},
    {postponed_clear, 2},
    {long_dealt_game, 1},
    {many_actions, 5, {Verb::act}},
    {arranged_boards, 14, {Verb::arrange}},
};

template <std::size_t Count>
const Scenario& next_scenario(const Scenario (&among)[Count], const Profile& profile,
                              Choices& choices) {
  std::array<int, Count> weights{};
  std::ranges::transform(among, weights.begin(), [&](const Scenario& scenario) {
    const bool suits = profile.verbs.has_any(scenario.needs) &&
                       (scenario.opt_in == nullptr || profile.*scenario.opt_in);
    return suits ? scenario.weight : 0;
  });
  return among[choices.take_turn(weights)];
}

Rules next_rules(const Profile& profile, Choices& choices) {
  if (!profile.any_rules()) {
    constexpr std::array<int, 8> even{1, 1, 1, 1, 1, 1, 1, 1};
    if (profile.rules.size() > even.size()) return choices.pick(profile.rules);
    return profile.rules[choices.take_turn(std::span(even).first(profile.rules.size()))];
  }
  static const std::vector<Rules> standard = standard_rules();
  static const std::vector<Rules> varied = varied_rules();
  constexpr std::array weights{4, 5, 4, 3, 1};
  const std::size_t turn = choices.take_turn(weights);
  if (turn < standard.size()) return standard[turn];
  if (turn == standard.size()) return choices.pick(varied);
  const int rows = choices.between(1, 12);
  const int cols = choices.between(1, 12);
  return {rows, cols, rows % box_side == 0 && cols % box_side == 0 && choices.one_in(2)};
}

RawMove uniform_move(CaseBuilder& builder) {
  const std::vector<RawShape>& tray = builder.model().tray();
  return {builder.choices.pick(tray.empty() ? builder.catalogue.pieces() : tray),
          Cell{builder.choices.between(-1, builder.rules.rows()),
               builder.choices.between(-1, builder.rules.cols())}};
}

void uniform(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  builder.load(any_board(builder, 4, 4));
  for (int steps = choices.between(1, 20); steps > 0; --steps) {
    const auto verb = static_cast<Verb>(choices.between(1, static_cast<int>(Verb::perft)));
    if (verbs::with_anchor.has(verb)) {
      builder.ask(verb, uniform_move(builder));
    } else if (verbs::with_shape.has(verb)) {
      builder.ask(verb, uniform_move(builder).shape);
    } else if (verbs::with_shapes.has(verb)) {
      std::vector<RawShape> pieces(choices.between(1, limits::tray_pieces));
      for (RawShape& piece : pieces) piece = choices.pick(builder.catalogue.pieces());
      builder.ask(verb, std::move(pieces));
    } else {
      builder.ask(verb);
    }
  }
}

}  // namespace

Case generate(const Offer& offer, Choices& choices) {
  const Scenario& scenario = next_scenario(scenarios, offer.profile(), choices);
  CaseBuilder builder(offer, next_rules(offer.profile(), choices), choices);
  // The scenarios all build on a piece that fits.
  (builder.catalogue.fitting().empty() ? uniform : scenario.write)(builder);
  return builder.finish().script;
}

Case generate_uniformly(const Offer& offer, Choices& choices) {
  CaseBuilder builder(offer, next_rules(offer.profile(), choices), choices);
  uniform(builder);
  return builder.finish().script;
}

Played play_game(const Offer& offer, Choices& choices, Subject& subject) {
  const Scenario& scenario = next_scenario(dealt_scenarios, offer.profile(), choices);
  CaseBuilder builder(offer, next_rules(offer.profile(), choices), choices, &subject);
  builder.keeps_to_the_board = choices.one_in(2);
  scenario.write(builder);
  return builder.finish();
}

Played play_randomly(const Offer& offer, Choices& choices, Subject& subject) {
  CaseBuilder builder(offer, next_rules(offer.profile(), choices), choices, &subject);
  random_game(builder);
  return builder.finish();
}

}  // namespace gridlaw
