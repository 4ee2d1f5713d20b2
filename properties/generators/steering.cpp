#include "properties/generators/steering.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <gridlaw/fast/general.hpp>
#include <gridlaw/notation.hpp>

namespace gridlaw::generators {
namespace {

constexpr std::size_t beam_width = 5;
constexpr std::size_t most_moves = 3;
/// For one piece, which on a large board could have a thousand.
constexpr std::size_t most_places = 100;

/// One way to hold a piece of the tray.
struct Held {
  std::size_t slot;
  RawShape shape;
  fast::Piece piece;
};

/// Some moves, and where they lead.
struct Prospect {
  Board board;
  std::array<std::pair<const Held*, Cell>, most_moves> moves{};
  std::size_t length = 0;
  unsigned spent_slots = 0;
  int earned = 0;
  int worth = 0;  ///< With that of the board.
};

int worth_of(const Board& board, const Aim& aim) {
  int borders = 0;
  int pairs = 0;
  std::array<int, max_side> in_column{};
  for (int row = 0; row < board.rows(); ++row) {
    const std::uint32_t bits = board.row_bits(row);
    borders += std::popcount((bits ^ bits >> 1) & board.full_row() >> 1);
    if (row > 0) borders += std::popcount(bits ^ board.row_bits(row - 1));
    int in_row = 0;
    for (std::uint32_t rest = bits; rest != 0; rest &= rest - 1)
      pairs += in_row++ + in_column[std::countr_zero(rest)]++;
  }
  return aim.cell * board.count() + aim.border * borders + aim.fullness * pairs;
}

Prospect extended(const Rules& rules, const Aim& aim, Prospect next, const Held& held,
                  Cell anchor) {
  fast::place(next.board, held.piece, anchor);
  const Board placed = next.board;
  if (const int lines = fast::clear(rules, next.board); lines > 0) {
    const masks::Lines complete = masks::complete_lines(rules, placed);
    next.earned += aim.clear + aim.lines * lines * (lines - 1) / 2 +
                   (complete.rows != 0 && complete.cols != 0 ? aim.crossing : 0) +
                   (masks::is_empty(next.board) ? aim.emptied : 0);
  }
  next.moves[next.length++] = {&held, anchor};
  next.spent_slots |= 1U << held.slot;
  next.worth = next.earned + worth_of(next.board, aim);
  return next;
}

/// Keeps the beam in order of worth, with no board twice.
void offer_to(std::vector<Prospect>& beam, const Prospect& prospect) {
  const auto place =
      std::ranges::upper_bound(beam, prospect.worth, std::greater(), &Prospect::worth);
  if (place - beam.begin() == beam_width ||
      std::ranges::count(beam, prospect.board, &Prospect::board) > 0)
    return;
  beam.insert(place, prospect);
  beam.resize(std::min(beam.size(), beam_width));
}

std::vector<Held> ways_to_hold(std::span<const RawShape> tray, bool rotation) {
  std::vector<Held> all;
  for (std::size_t slot = 0; slot < tray.size(); ++slot) {
    const RawShape& piece = tray[slot];
    for (const RawShape& shape : rotation ? turns_of(piece) : std::vector{piece})
      all.push_back({slot, shape, fast::Piece(shape.cells())});
  }
  return all;
}

}  // namespace

std::deque<Placement> plan_moves(const GameModel& model, std::span<const RawShape> tray,
                                 const Aim& aim, Choices& choices) {
  const std::vector<Held> hand = ways_to_hold(tray, model.dealt() && model.variant().rotation);
  std::vector<Prospect> beam{{model.board()}};
  for (std::size_t depth = 0; depth < most_moves; ++depth) {
    std::vector<Prospect> deeper;
    for (const Prospect& prospect : beam) {
      for (const Held& held : hand) {
        if ((prospect.spent_slots >> held.slot & 1U) != 0) continue;
        std::vector<Cell> corners = occupied_cells(fast::anchors(prospect.board, held.piece));
        choices.shuffle(corners);  // Ties must not all go to the top left.
        corners.resize(std::min(corners.size(), most_places));
        const bool barely = corners.size() == 1 && depth + 1 == tray.size();
        for (const Cell corner : corners) {
          const Cell anchor{corner.row - held.piece.corner().row,
                            corner.col - held.piece.corner().col};
          Prospect next = extended(model.rules(), aim, prospect, held, anchor);
          next.worth += barely ? aim.last_fit : 0;
          offer_to(deeper, next);
        }
      }
    }
    if (deeper.empty()) break;
    beam = std::move(deeper);
  }
  std::deque<Placement> plan;
  for (const auto& [held, anchor] : std::span(beam.front().moves).first(beam.front().length))
    plan.push_back({held->shape, anchor});
  return plan;
}

}  // namespace gridlaw::generators
