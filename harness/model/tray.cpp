// What the model knows of the tray.
#include <algorithm>

#include "harness/model/game_model.hpp"

namespace gridlaw {

bool GameModel::same_piece(const RawShape& a, const RawShape& b) const {
  // A game with rotation may show a piece as it was last turned.
  const auto is_b = [&](const RawShape& turn) { return turn.same_outline(b); };
  return a.same_cells(b) || (variant().rotation && std::ranges::any_of(turns_of(a), is_b));
}

std::vector<RawShape> GameModel::playable() const {
  if (!variant().rotation) return tray();
  std::vector<RawShape> all;
  for (const RawShape& piece : tray()) std::ranges::copy(turns_of(piece), std::back_inserter(all));
  return all;
}

bool GameModel::holds(const RawShape& shape) const {
  return std::ranges::count(tray(), shape) > 0 ||
         (dealt_ && variant().rotation && std::ranges::count(playable(), shape) > 0);
}

Tray GameModel::tray_after(const RawShape& shape) const {
  Tray left = now_.tray;
  auto piece = std::ranges::find(left.pieces, shape);
  if (piece == left.pieces.end()) {
    piece = std::ranges::find_if(left.pieces,
                                 [&](const RawShape& held) { return same_piece(held, shape); });
  }
  if (piece != left.pieces.end()) left.pieces.erase(piece);
  left.partial |= left.pieces.empty() || variant().refills_each_move;
  return left;
}

std::optional<std::vector<RawShape>> GameModel::added_to(const Tray& tray,
                                                         const Reply& reply) const {
  std::vector<RawShape> added = reply.tray.value_or(tray.pieces);
  for (const RawShape& piece : tray.pieces) {
    const auto shown = std::ranges::find_if(
        added, [&](const RawShape& other) { return same_piece(piece, other); });
    if (shown == added.end()) return std::nullopt;
    added.erase(shown);
  }
  if (!added.empty() && !tray.partial) return std::nullopt;
  return added;
}

bool GameModel::shows_other_tray(const Reply& reply, const Tray& tray) const {
  // Until a loaded game is given a tray, the engine's own is its own business.
  if (!reply.tray || (!dealt_ && tray.pieces.empty())) return false;
  return *reply.tray != tray.pieces && !added_to(tray, reply);
}

bool GameModel::solvable(const Board& board, std::span<const RawShape> pieces) const {
  return masks::solvable(rules(), board, pieces, variant().rotation);
}

}  // namespace gridlaw
