#include "harness/model/catalogue.hpp"

#include <algorithm>

#include "harness/model/masks.hpp"

namespace gridlaw {

Catalogue::Catalogue(const Profile& profile, const Rules& rules)
    : rules_(rules), closed_(profile.own_pieces.contains(rules)) {
  for (const Shape& piece : profile.pieces(rules)) pieces_.emplace_back(piece);
  std::ranges::stable_sort(pieces_, {}, &RawShape::size);
  const Board empty = rules.empty_board();
  std::ranges::copy_if(pieces_, std::back_inserter(fitting_),
                       [&](const RawShape& piece) { return masks::has_room(empty, piece); });
}

bool Catalogue::has(const RawShape& shape) const {
  return std::ranges::find(pieces_, shape) != pieces_.end();
}

const RawShape* Catalogue::lookalike(const RawShape& shape) const {
  const auto found = std::ranges::find_if(
      pieces_, [&](const RawShape& piece) { return piece.same_outline(shape); });
  return found == pieces_.end() ? nullptr : &*found;
}

const std::vector<BiggestClear>& Catalogue::biggest_clears() const {
  if (!most_lines_) find_biggest_clears();
  return biggest_clears_;
}

int Catalogue::most_lines() const {
  if (!most_lines_) find_biggest_clears();
  return *most_lines_;
}

void Catalogue::find_biggest_clears() const {
  most_lines_ = 0;
  const Board empty = rules_.empty_board();
  // Only its place within a box changes how many lines a piece touches.
  const int period = rules_.boxes() ? box_side : 1;
  for (const RawShape& piece : fitting_) {
    for (const Cell anchor : masks::anchors(empty, piece)) {
      if (anchor.row + piece.least().row >= period || anchor.col + piece.least().col >= period)
        continue;
      const Board cells = masks::with_shape(empty, piece, anchor);
      const std::vector<Board> lines = masks::lines_through(rules_, cells);
      // Three full rows would make boxes complete before the move, so try leaving out each line.
      for (std::size_t left_out = 0; left_out <= lines.size(); ++left_out) {
        Board placed = cells;
        for (std::size_t i = 0; i < lines.size(); ++i) {
          if (i != left_out) placed = masks::either(placed, lines[i]);
        }
        const Board before = masks::without(placed, cells);
        const int count = masks::complete_lines(rules_, placed).count;
        if (count < *most_lines_ || masks::complete_lines(rules_, before).count > 0) continue;
        if (count > *most_lines_) biggest_clears_.clear();
        most_lines_ = count;
        biggest_clears_.push_back({before, piece, anchor});
      }
    }
  }
}

const Catalogue& Offer::catalogue(const Rules& rules) const {
  return catalogues_.try_emplace(rules, profile_, rules).first->second;
}

}  // namespace gridlaw
