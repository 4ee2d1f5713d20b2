// Every small position: whole boards where the engine takes them, else the corners of its own.
#include <memory>

#include "properties/generators/case_builder.hpp"
#include "properties/generators/generate.hpp"

namespace gridlaw {
namespace {

constexpr std::uint64_t least_cases = 2'000;
constexpr std::uint64_t cases_for_3x3 = 100'000;
constexpr std::size_t most_rule_sets = 4;

/// A part of a board in which every filling is tried.
struct Window {
  Rules rules;
  Cell corner;
  Cell size;
};

struct Position {
  Window window;
  Board board;
  std::size_t piece;  ///< In the catalogue.
};

/// With `lines_full`, the rest of the window's rows and columns is occupied, so that moves clear.
Board filled_in(const Window& window, std::uint32_t pattern, bool lines_full) {
  const std::uint32_t width = (1U << window.size.col) - 1;
  const std::uint32_t columns = width << window.corner.col;
  Board board = window.rules.empty_board();
  for (int row = 0; row < board.rows(); ++row) {
    const int within = row - window.corner.row;
    if (within < 0 || within >= window.size.row) {
      board.set_row_bits(row, lines_full ? columns : 0);
    } else {
      const std::uint32_t cells = (pattern >> within * window.size.col & width)
                                  << window.corner.col;
      board.set_row_bits(row, cells | (lines_full ? ~columns : 0));
    }
  }
  return board;
}

void add_positions(const Offer& offer, const Window& window, std::vector<Position>& positions) {
  const Catalogue& catalogue = offer.catalogue(window.rules);
  const bool whole = window.size == Cell{window.rules.rows(), window.rules.cols()};
  for (const bool lines_full : {false, true}) {
    for (std::uint32_t pattern = 0; pattern < 1U << window.size.row * window.size.col; ++pattern) {
      const Board board = filled_in(window, pattern, lines_full);
      if ((whole && lines_full) || masks::complete_lines(window.rules, board).count > 0) continue;
      for (std::size_t piece = 0; piece < catalogue.fitting().size(); ++piece) {
        const RawShape& shape = catalogue.fitting()[piece];
        if (shape.most().row - shape.least().row < window.size.row &&
            shape.most().col - shape.least().col < window.size.col) {
          positions.push_back({window, board, piece});
        }
      }
    }
  }
}

/// The piece at every anchor from which its bounding box reaches into the window.
Case case_of(const Offer& offer, const Position& position, std::uint64_t index) {
  const auto& [rules, corner, size] = position.window;
  Choices choices(0, index);
  generators::CaseBuilder builder(offer, rules, choices);
  const RawShape& piece = builder.catalogue.fitting()[position.piece];
  bool moved = true;
  for (int row = corner.row - piece.most().row; row + piece.least().row < corner.row + size.row;
       ++row) {
    for (int col = corner.col - piece.most().col; col + piece.least().col < corner.col + size.col;
         ++col) {
      if (moved) builder.load(position.board);
      const RawMove move{piece, Cell{row, col}};
      moved = builder.is_legal(move);
      builder.ask(Verb::can, move);
      builder.ask(Verb::play, move);
    }
  }
  return builder.finish().script;
}

std::vector<Window> small_boards(int most_cells) {
  std::vector<Window> windows;
  for (int rows = 1; rows <= most_cells; ++rows) {
    for (int cols = 1; rows * cols <= most_cells; ++cols)
      windows.push_back({{rows, cols}, {}, {rows, cols}});
  }
  return windows;
}

std::vector<Window> corners(const std::vector<Rules>& all) {
  std::vector<Window> windows;
  for (const Rules& rules : all) {
    const Cell size{std::min(2, rules.rows()), std::min(2, rules.cols())};
    for (const int row : {0, rules.rows() - size.row}) {
      for (const int col : {0, rules.cols() - size.col})
        windows.push_back({rules, {row, col}, size});
    }
  }
  return windows;
}

}  // namespace

Enumeration enumerate(const Offer& offer, std::uint64_t cases) {
  const Profile& profile = offer.profile();
  if (cases < least_cases || profile.rules.size() > most_rule_sets) return {};
  const int most_cells = cases < cases_for_3x3 ? 6 : 9;
  auto positions = std::make_shared<std::vector<Position>>();
  for (const Window& window :
       profile.any_rules() ? small_boards(most_cells) : corners(profile.rules))
    add_positions(offer, window, *positions);
  if (positions->empty()) return {};

  const std::string where = profile.any_rules()
                                ? "every board of up to " + std::to_string(most_cells) + " cells"
                                : "every filling of each 2x2 corner";
  return {
      where + " with no line complete, and each piece that size or smaller at every anchor near it",
      positions->size(), [positions](const Offer& own, std::uint64_t index) {
        return case_of(own, (*positions)[index], index);
      }};
}

}  // namespace gridlaw
