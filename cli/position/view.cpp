#include "position/view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::position {
namespace {

/// Lines of ASCII, so that a length is a width.
using Panel = std::vector<std::string>;

constexpr std::size_t page_width = 100;

/// A board with its rows and columns numbered, whose cells can be marked over.
class Picture {
 public:
  Picture(const std::string& title, const Board& board) : width_(board.cols() > 10 ? 3 : 2) {
    lines_ = {"    " + title, "   "};
    for (int col = 0; col < board.cols(); ++col) lines_[1] += fmt::format("{:>{}}", col, width_);
    for (int row = 0; row < board.rows(); ++row) {
      std::string& line = lines_.emplace_back(fmt::format("{:2} ", row));
      for (int col = 0; col < board.cols(); ++col) {
        line += fmt::format("{:>{}}", board.occupied(row, col) ? '#' : '.', width_);
      }
    }
  }

  void mark(Cell cell, char sign) { lines_[cell.row + 2][(cell.col + 1) * width_ + 2] = sign; }

  const Panel& panel() const { return lines_; }

 private:
  std::size_t width_;
  Panel lines_;
};

/// Drawn from its anchor, or listed if it reaches behind that or past any board.
Panel piece_panel(const std::string& title, const Shape& shape) {
  const RawShape raw(shape);
  if (std::min(raw.least().row, raw.least().col) < 0 ||
      std::max(raw.most().row, raw.most().col) >= max_side) {
    return {title, "", raw.text()};
  }
  std::string empty_row = ".";
  for (int col = 0; col < raw.most().col; ++col) empty_row += " .";
  Panel lines{title, ""};
  lines.resize(raw.most().row + 3, empty_row);
  for (const Cell cell : shape) lines[cell.row + 2][std::size_t{2} * cell.col] = '#';
  return lines;
}

/// Side by side, for as long as the page is wide enough.
std::string beside(const std::vector<Panel>& panels) {
  std::string text;
  Panel band;
  std::size_t used = 0;
  const auto flush = [&] {
    text += "\n" + join(std::exchange(band, {}), "\n") + "\n";
    used = 0;
  };
  for (const Panel& panel : panels) {
    const std::size_t width = std::ranges::max(panel, {}, &std::string::size).size();
    if (used > 0 && used + width > page_width) flush();
    band.resize(std::max(band.size(), panel.size()));
    for (std::size_t i = 0; i < panel.size(); ++i) {
      if (!panel[i].empty()) band[i] = fmt::format("{:{}}{}", band[i], used + 2, panel[i]);
    }
    used += width + 4;
  }
  flush();
  return text;
}

template <class Cells>
std::string listed(const Cells& cells) {
  constexpr std::size_t most = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(cells.size(), most); ++i) {
    text += fmt::format("{}({}, {})", i > 0 ? " " : "", cells[i].row, cells[i].col);
  }
  return cells.size() > most ? fmt::format("{} and {} more", text, cells.size() - most) : text;
}

std::string listed(const std::vector<reference::Line>& lines) {
  std::vector<std::string> names(lines.size());
  std::ranges::transform(lines, names.begin(), line_name);
  return join(names, ", ");
}

std::string move_text(const Attempt& tried) {
  return drawn(RawShape(tried.move.shape)) + " at " + to_text(RawCell(tried.move.anchor));
}

std::string clear_text(const Attempt& tried) {
  return "clears " + (tried.lines.empty() ? "nothing" : listed(tried.lines));
}

Panel move_panel(const std::string& title, const Attempt& tried) {
  Picture picture(title, tried.before);
  for (const Cell cell : tried.free) picture.mark(cell, 'o');
  for (const Cell cell : tried.collisions) picture.mark(cell, 'X');
  return picture.panel();
}

std::string fits_text(const Inspection& inspection, const Style& style) {
  const Board& board = inspection.position.board;
  std::string text;
  std::vector<Panel> panels;
  const auto add = [&](const std::string& name, const Inspection::Piece& piece) {
    text += fmt::format("  {}, {}, ", name, drawn(RawShape(piece.shape)));
    if (piece.anchors.empty()) {
      text += "fits nowhere\n";
      return;
    }
    text +=
        fmt::format("has {}: {}\n", counted(piece.anchors.size(), "anchor"), listed(piece.anchors));
    Picture picture(name, board);
    for (const Cell anchor : piece.anchors) {
      if (!board.contains(anchor.row, anchor.col)) continue;
      picture.mark(anchor, board.occupied(anchor.row, anchor.col) ? '@' : '+');
    }
    panels.push_back(picture.panel());
  };
  for (std::size_t i = 0; i < inspection.tray.size(); ++i) {
    add(fmt::format("piece {}", i + 1), inspection.tray[i]);
  }
  if (inspection.guest) add("your piece", *inspection.guest);
  if (text.empty()) return "\nThere is no tray. Give pieces with --tray or --piece.\n";
  text = "\n" + style.bold("Where each piece fits") + "\n" + text;
  if (panels.empty()) return text;
  return text + beside(panels) + style.faint("\n  + an anchor   @ an anchor on an occupied cell") +
         "\n";
}

std::string tray_text(const Inspection& inspection, const Style& style) {
  if (inspection.tray.empty()) return {};
  if (inspection.over()) return "\n" + style.bad("The game is over: no piece fits.") + "\n";
  if (inspection.solution.empty()) {
    return "\n" + style.bad("The whole tray cannot be placed, in any order.") + "\n";
  }
  std::string text = "\n" + style.good("The whole tray can be placed") + "\n";
  std::vector<Panel> panels;
  for (const Attempt& next : inspection.solution) {
    text += fmt::format("  {}. {} {}\n", panels.size() + 1, move_text(next), clear_text(next));
    panels.push_back(move_panel(fmt::format("move {}", panels.size() + 1), next));
  }
  panels.push_back(Picture("after", inspection.solution.back().after).panel());
  return text + beside(panels) + style.faint("\n  o the piece") + "\n";
}

std::string attempt_text(const Attempt& tried, const Style& style) {
  if (tried.accepted()) {
    return fmt::format("\n{} is {}, and {}\n{}", move_text(tried), style.good("accepted"),
                       clear_text(tried),
                       beside({move_panel("move", tried), Picture("after", tried.after).panel()}));
  }
  std::string text = fmt::format("\n{} is {}: {}\n", move_text(tried), style.bad("rejected"),
                                 to_text(tried.verdict));
  if (!tried.off_board.empty()) text += "  off the board: " + listed(tried.off_board) + "\n";
  if (!tried.collisions.empty()) text += "  occupied (X): " + listed(tried.collisions) + "\n";
  return text + beside({move_panel("move", tried)});
}

}  // namespace

std::string reading_text(const Position& position) {
  std::string text = "Rules " + position.rules.name();
  if (position.rules_assumed)
    text += ": the board's own size without boxes, as no --rules was given";
  for (const std::string& note : position.notes) text += "\n  " + note;
  const auto complete = reference::complete_lines(position.rules, position.board);
  if (!complete.empty()) text += "\n  complete already, as in no real game: " + listed(complete);
  return text + "\n";
}

std::string position_text(const Position& position) {
  std::vector<Panel> panels{Picture("board", position.board).panel()};
  for (const Shape& piece : position.tray) {
    panels.push_back(piece_panel(fmt::format("piece {}", panels.size()), piece));
  }
  return reading_text(position) + beside(panels);
}

std::string answers_text(const Inspection& inspection, const Style& style) {
  return fits_text(inspection, style) + tray_text(inspection, style) +
         (inspection.asked ? attempt_text(*inspection.asked, style) : "");
}

}  // namespace gridlaw::position
