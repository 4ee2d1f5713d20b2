#include <gridlaw/drag.hpp>
#include <gridlaw/notation.hpp>
#include <gridlaw/pointer.hpp>
#include <gridlaw/reference.hpp>
#include <iostream>

int main() {
  using namespace gridlaw;
  const Shape domino = parse_shape("##");
  Game game(Rules(3, 3), parse_board("#../.#./..."), Scoring::ten_ten);
  game.deal({domino, parse_shape("##/##")});
  std::cout << to_text(reference::validate(game.board(), domino, {1, 0})) << '\n';

  const Layout layout{.origin = {0, 0}, .cell_size = 40};
  const Cell anchor = anchor_centred_on(layout, {.x = 85, .y = 20}, domino).value();
  Drag drag;
  if (const auto preview = drag.hover(game, {domino, anchor})) {
    std::cout << to_text(*preview) << '\n';
  }
  if (const auto reward = drag.drop(game)) std::cout << reward->points << " points\n";
  std::cout << (game.over() ? "over" : "not over") << '\n';
}
