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

/// What each cell would add to a board's worth if it alone were filled.
using Gains = std::array<std::array<int, max_side>, max_side>;

/// Fills in the gains of its empty cells, and returns the worth of the board.
int appraise(const Board& board, const Aim& aim, Gains* gains = nullptr) {
  std::array<int, max_side> in_row{};
  std::array<int, max_side> in_column{};
  const auto is = [&](int row, int col) {
    return !board.contains(row, col) ? 0 : board.occupied(row, col) ? -1 : 1;
  };
  const auto gain = [&](int row, int col, int borders) {
    return aim.cell + aim.border * borders + aim.fullness * (in_row[row] + in_column[col]);
  };
  int worth = 0;
  for (int row = 0; row < board.rows(); ++row) {
    for (std::uint32_t rest = board.row_bits(row); rest != 0; rest &= rest - 1) {
      const int col = std::countr_zero(rest);
      const int borders = (is(row - 1, col) > 0) + (is(row + 1, col) > 0) + (is(row, col - 1) > 0) +
                          (is(row, col + 1) > 0);
      worth += gain(row, col, borders);
      ++in_row[row];
      ++in_column[col];
    }
  }
  for (int row = 0; gains != nullptr && row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      (*gains)[row][col] =
          gain(row, col, is(row - 1, col) + is(row + 1, col) + is(row, col - 1) + is(row, col + 1));
    }
  }
  return worth;
}

/// What a piece's cells are worth to each other, which their single gains leave out.
int cohesion(const Shape& piece, const Aim& aim) {
  int worth = 0;
  for (const Cell& a : piece) {
    for (const Cell& b : std::span(&piece.front(), &a)) {
      if (a.row == b.row || a.col == b.col) worth += aim.fullness;
      if (std::abs(a.row - b.row) + std::abs(a.col - b.col) == 1) worth -= 2 * aim.border;
    }
  }
  return worth;
}

Prospect extended(const Rules& rules, const Aim& aim, Prospect next, const Held& held, Cell anchor,
                  int worth_unless_it_clears) {
  fast::place(next.board, held.piece, anchor);
  next.worth = worth_unless_it_clears;
  const Board placed = next.board;
  if (const int lines = fast::clear(rules, next.board); lines > 0) {
    const masks::Lines complete = masks::complete_lines(rules, placed);
    next.earned += aim.clear + aim.lines * lines * (lines - 1) / 2 +
                   (complete.rows != 0 && complete.cols != 0 ? aim.crossing : 0) +
                   (masks::is_empty(next.board) ? aim.emptied : 0);
    next.worth = next.earned + appraise(next.board, aim);
  }
  next.moves[next.length++] = {&held, anchor};
  next.spent_slots |= 1U << held.slot;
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
      Gains gains;
      const int standing = prospect.earned + appraise(prospect.board, aim, &gains);
      for (const Held& held : hand) {
        if ((prospect.spent_slots >> held.slot & 1U) != 0) continue;
        std::vector<Cell> corners = occupied_cells(fast::anchors(prospect.board, held.piece));
        choices.shuffle(corners);  // Ties must not all go to the top left.
        corners.resize(std::min(corners.size(), most_places));
        const int bonus = corners.size() == 1 && depth + 1 == tray.size() ? aim.last_fit : 0;
        const int base = standing + cohesion(held.shape.cells(), aim);
        for (const Cell corner : corners) {
          const Cell anchor{corner.row - held.piece.corner().row,
                            corner.col - held.piece.corner().col};
          // Most moves clear nothing, and a sum then shows that they would not join the beam.
          int unless_it_clears = base;
          for (const Cell cell : held.shape.cells())
            unless_it_clears += gains[anchor.row + cell.row][anchor.col + cell.col];
          if (deeper.size() == beam_width && unless_it_clears + bonus <= deeper.back().worth &&
              !masks::clears(model.rules(), prospect.board, held.shape, anchor))
            continue;
          Prospect next = extended(model.rules(), aim, prospect, held, anchor, unless_it_clears);
          next.worth += bonus;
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
