// A failing case as a terminal shows it.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/report/scene.hpp"
#include "harness/report/text.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t most_steps_shown = 12;
/// How far off the board a piece is still drawn.
constexpr int margin = 6;

/// The rows and columns that a panel spans, which may reach past the board.
struct Window {
  Cell least;
  Cell end;

  int width() const { return end.col - least.col; }

  void include(Cell cell) {
    least = {std::min(least.row, cell.row), std::min(least.col, cell.col)};
    end = {std::max(end.row, cell.row + 1), std::max(end.col, cell.col + 1)};
  }
};

struct Panel {
  std::string title;
  Window window;
  std::vector<std::string> rows;  ///< One mark for each cell of the window.
};

char mark_at(const std::vector<std::string>& rows, int row, int col) {
  return row >= 0 && row < std::ssize(rows) && col >= 0 && col < std::ssize(rows[row])
             ? rows[row][col]
             : ' ';
}

Window window_of(const std::vector<std::string>& rows) {
  Window window;
  const auto shown = [](std::size_t size) {
    return static_cast<int>(std::min<std::size_t>(size, max_side + margin));
  };
  for (int row = 0; row < shown(rows.size()); ++row)
    window.include({row, shown(rows[row].size()) - 1});
  window.least = {};
  return window;
}

template <class Mark>
Panel panel_of(std::string title, const Window& window, Mark mark) {
  Panel panel{std::move(title), window};
  for (int row = window.least.row; row < window.end.row; ++row) {
    std::string& marks = panel.rows.emplace_back();
    for (int col = window.least.col; col < window.end.col; ++col) marks += mark(row, col);
  }
  return panel;
}

Panel position_panel(std::string title, const Scene& scene) {
  const std::vector<std::string> rows = scene.before.rows();
  Window window = window_of(rows);
  for (const Cell cell : scene.piece) {
    const bool near = cell.row >= -margin && cell.col >= -margin &&
                      cell.row < scene.rules.rows() + margin &&
                      cell.col < scene.rules.cols() + margin;
    if (near) window.include(cell);
  }
  return panel_of(std::move(title), window, [&](int row, int col) {
    const char mark = mark_at(rows, row, col);
    return std::ranges::count(scene.piece, Cell{row, col}) == 0 ? mark : mark == '.' ? '@' : '!';
  });
}

/// The board, with the cells marked in which it is not as `right`.
Panel board_panel(std::string title, const RawBoard& board, const RawBoard& right) {
  const std::vector<std::string> rows = board.rows();
  const std::vector<std::string> right_rows = right.rows();
  return panel_of(std::move(title), window_of(rows), [&](int row, int col) {
    const char mark = mark_at(rows, row, col);
    const char wanted = mark_at(right_rows, row, col);
    return mark == wanted || mark == ' ' ? mark : mark == '#' || wanted == ' ' ? 'X' : 'o';
  });
}

std::string painted(char mark, const Style& style) {
  const std::string text(1, mark);
  if (mark == '@') return style.accent(text);
  if (mark == '.') return style.faint(text);
  return mark == '#' || mark == ' ' ? text : style.bad(text);
}

std::string side_by_side(const std::vector<Panel>& panels, const Style& style) {
  Window all;
  int columns = 0;
  for (const Panel& panel : panels) {
    all.include(panel.window.least);
    all.include({panel.window.end.row - 1, 0});
    columns += panel.window.width();
  }
  const int pitch = columns <= 42 ? 2 : 1;
  std::string text;
  const auto add_line = [&](const std::string& label, const auto& draw) {
    std::string line = style.faint(fmt::format("{:>3} ", label));
    int owed = 1;
    for (const Panel& panel : panels) {
      const auto [drawing, width] = draw(panel);
      if (width > 0) line += std::string(std::exchange(owed, 0), ' ') + drawing;
      owed +=
          std::max(panel.window.width() * pitch, static_cast<int>(panel.title.size())) + 3 - width;
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  };
  const auto spaced = [&](const std::string& marks, bool paint) {
    std::string drawing;
    for (const char mark : marks)
      drawing +=
          (paint ? painted(mark, style) : std::string(1, mark)) + std::string(pitch - 1, ' ');
    return std::pair(paint ? drawing : style.faint(drawing),
                     static_cast<int>(marks.size()) * pitch);
  };
  add_line("", [&](const Panel& panel) {
    return std::pair(style.bold(panel.title), static_cast<int>(panel.title.size()));
  });
  add_line("", [&](const Panel& panel) {
    std::string digits;
    for (int col = panel.window.least.col; col < panel.window.end.col; ++col)
      digits += col < 0 ? '-' : static_cast<char>('0' + col % 10);
    return spaced(digits, false);
  });
  for (int row = all.least.row; row < all.end.row; ++row) {
    add_line(std::to_string(row), [&](const Panel& panel) {
      const bool within = row >= panel.window.least.row && row < panel.window.end.row;
      return spaced(within ? panel.rows[row - panel.window.least.row] : "", true);
    });
  }
  return text;
}

std::string legend(const std::vector<Panel>& panels, bool anchors, const Style& style) {
  std::set<char> used;
  for (const Panel& panel : panels) {
    for (const std::string& row : panel.rows) used.insert(row.begin(), row.end());
  }
  std::vector<std::string> keys;
  const auto add = [&](char mark, const char* meaning) {
    if (used.contains(mark)) keys.push_back(painted(mark, style) + " " + meaning);
  };
  add('@', "the piece");
  add('!', "the piece, where it cannot go");
  add('X', anchors ? "listed, but illegal" : "should not be there");
  add('o', anchors ? "legal, but not listed" : "should be occupied");
  return keys.empty() ? "" : "     " + join(keys, "   ") + "\n";
}

/// Pieces side by side. One that is held by another cell than its corner shows that anchor as +.
std::string pieces_text(const std::string& title, const std::vector<RawShape>& pieces) {
  std::vector<std::string> lines{fmt::format("     {:<9}", title)};
  for (const RawShape& piece : pieces) {
    if (piece.row_masks().empty()) continue;
    const std::size_t left = std::ranges::max(lines, {}, &std::string::size).size() + 2;
    const auto mark = [&](Cell cell, char sign) {
      const std::size_t row = cell.row - piece.least().row;
      const std::size_t col = left + 2 * static_cast<std::size_t>(cell.col - piece.least().col);
      lines.resize(std::max(lines.size(), row + 1));
      lines[row].resize(std::max(lines[row].size(), col + 1), ' ');
      lines[row][col] = sign;
    };
    for (const Cell cell : piece.cells())
      mark(cell, cell == Cell{} && piece.least() != cell ? '+' : '#');
  }
  return pieces.empty() ? "" : "\n" + join(lines, "\n") + "\n";
}

std::string steps_text(const std::vector<Scene>& scenes, const Style& style) {
  std::string text;
  const std::size_t first = scenes.size() > most_steps_shown + 1
                                ? scenes.size() - most_steps_shown
                                : std::min<std::size_t>(1, scenes.size() - 1);
  if (first > 1) text += fmt::format("     ({} before these)\n", counted(first - 1, "step"));
  for (std::size_t i = first; i < scenes.size(); ++i) {
    const std::string& action = scenes[i].action;
    text += fmt::format("{:>3}  {}", scenes.size() > 2 ? std::to_string(i) : "",
                        i + 1 == scenes.size() ? style.bold(action) : action);
    text += scenes[i].remark.empty() ? "\n" : style.faint("   " + scenes[i].remark) + "\n";
  }
  return text;
}

}  // namespace

std::string evidence_text(const Evidence& evidence, const Style& style) {
  const std::vector<Scene> scenes = scenes_of(evidence.script);
  const Step& step = evidence.script.steps.back();
  const Scene& last = scenes.back();
  const Contrast contrast = contrast_of(evidence);
  const bool boards_differ =
      contrast.expected != contrast.got && !is_death(evidence.got.answer) && last.before.regular();

  std::string text = steps_text(scenes, style);
  if (answers_differ(evidence)) {
    text += "     expected: " + reply_text(evidence.expected, evidence.got) + "\n";
    text += "     got:      " + reply_text(evidence.got, evidence.expected) + "\n";
  }
  if (!evidence.got.error.empty()) text += "     error:    " + evidence.got.error + "\n";

  std::vector<Panel> panels;
  if (scenes.front().before != last.before && !masks::is_empty(scenes.front().before.board()))
    panels.push_back(position_panel("start", scenes.front()));
  panels.push_back(position_panel(
      scenes.size() > 2 ? fmt::format("before step {}", scenes.size() - 1) : "before", last));
  const std::string of = contrast.subject == "board" ? "" : " " + contrast.subject;
  if (boards_differ) {
    panels.push_back(board_panel("expected" + of, contrast.expected, contrast.expected));
    panels.push_back(board_panel("got" + of, contrast.got, contrast.expected));
  } else if (last.before.regular() && contrast.expected != last.before) {
    panels.push_back(board_panel("after", contrast.expected, contrast.expected));
  }
  const bool is_bare = panels.size() == 1 && last.piece.empty() && last.before.regular() &&
                       masks::is_empty(last.before.board());
  if (!is_bare)
    text +=
        "\n" + side_by_side(panels, style) + legend(panels, contrast.subject == "anchors", style);
  if (step.verb == Verb::moves) text += pieces_text("piece", {step.shape});
  if (step.verb == Verb::perft) text += pieces_text("pieces", step.shapes);
  const std::string_view clause = evidence.law != nullptr ? evidence.law->clause : "";
  if (clause == "tray" || clause == "dealing" || clause == "saving" || clause == "undo") {
    text += pieces_text("tray", last.tray);
    if (const auto& after = evidence.got.tray; after && *after != last.tray)
      text += pieces_text("became", *after);
  }
  return text;
}

}  // namespace gridlaw
