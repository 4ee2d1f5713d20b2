#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include <gridlaw/rules.hpp>

#include "harness/case/raw.hpp"
#include "harness/report/html/node.hpp"

// Boards as grids. Every mark differs from the others in its figure as well as its colour.
namespace gridlaw::html {

enum class Mark { empty, full, piece, blocked, cleared, anchor, extra, missing };

struct Picture {
  std::string title;
  std::map<Cell, Mark> cells;  ///< Some may be off the board.
  std::map<Cell, Mark> over;   ///< Drawn on top of those.
  std::optional<Cell> boxes;   ///< The size of the board, if it is divided into boxes.
};

/// The figures that every drawing refers to. Once a page.
void add_marks(Node body);

/// Ragged and oversize boards too, as far as is worth drawing.
Picture picture_of(std::string title, const RawBoard& board, const Rules& rules);

/// Side by side with their rows and columns aligned and numbered, and a key to the marks used.
void add_pictures(Node parent, std::span<const Picture> pictures);

/// A small drawing; or the offsets, where a drawing would not say it all.
void add_shape(Node parent, const RawShape& shape);

/// A square ornament in blocks, drawn as "#./.#".
void add_emblem(Node parent, std::string_view drawing);

}  // namespace gridlaw::html
