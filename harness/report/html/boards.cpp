#include "harness/report/html/boards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::html {
namespace {

/// A cell's side in the drawing's own units.
constexpr double pitch = 10;
constexpr int longest_side = max_side + 6;

struct Figure {
  const char* name;
  const char* meaning;  ///< Null where it needs no key.
  const char* path;     ///< Stroked on the cell's square.
};

/// In the order of Mark.
constexpr std::array<Figure, 8> figures{{
    {"empty", nullptr, nullptr},
    {"full", nullptr, nullptr},
    {"piece", "the piece", "M4.95 5h.1"},
    {"blocked", "the piece, where it cannot go", "M5 2.6v2.6M5 7.3v.1"},
    {"cleared", "cleared", "M2 5l3-3M2.4 7.6l5.2-5.2M5 8l3-3"},
    {"anchor", "an anchor", "M5 3v4M3 5h4"},
    {"extra", "should not be there", "M3.1 3.1l3.8 3.8M6.9 3.1l-3.8 3.8"},
    {"missing", "should be there", "M3.1 5a1.9 1.9 0 1 0 3.8 0a1.9 1.9 0 1 0-3.8 0"},
}};

const Figure& figure_of(Mark mark) { return figures[static_cast<std::size_t>(mark)]; }

void add_cell(Node svg, Cell cell, Mark mark) {
  svg.add("use")
      .set("href", fmt::format("#{}", figure_of(mark).name))
      .set("x", cell.col * pitch)
      .set("y", cell.row * pitch);
}

/// A drawing that spans these cells, at so many pixels each.
Node add_grid(Node parent, std::string_view selector, Cell least, Cell most, int pixels) {
  const int rows = most.row - least.row + 1;
  const int cols = most.col - least.col + 1;
  return parent.add(selector)
      .set("width", cols * pixels)
      .set("viewBox", fmt::format("{} {} {} {}", least.col * pitch, least.row * pitch, cols * pitch,
                                  rows * pitch));
}

/// What a screen reader says of a picture.
std::string description(const Picture& picture) {
  std::map<Mark, std::vector<std::string>> marked;
  for (const auto* layer : {&picture.cells, &picture.over}) {
    for (const auto& [cell, mark] : *layer) marked[mark].push_back(to_text(RawCell(cell)));
  }
  std::string text = picture.title + ": " + counted(marked[Mark::full].size(), "plain block");
  for (const auto& [mark, cells] : marked) {
    if (const char* meaning = figure_of(mark).meaning) {
      text += fmt::format("; {}: {}", meaning, join(cells, " "));
    }
  }
  return text;
}

void add_board(Node parent, const Picture& picture, Cell least, Cell most) {
  const int side = std::max(most.row - least.row, most.col - least.col) + 1;
  const int pixels = side <= 5 ? 34 : side <= 9 ? 26 : side <= 12 ? 22 : 16;
  const Node figure = parent.add("figure");
  figure.add("figcaption", picture.title);
  const Node svg = add_grid(figure, "svg.board", {least.row - 1, least.col - 1}, most, pixels);
  svg.set("role", "img").set("aria-label", description(picture));
  const Node numbers = svg.add("g.numbers").set("font-size", 10.5 * pitch / pixels);
  const auto number = [&](int value, int row, int col) {
    if (side > 12 && value % 2 != 0) return;
    numbers.add("text", std::to_string(value))
        .set("x", (col + 0.5) * pitch)
        .set("y", (row + 0.55) * pitch);
  };
  for (int row = least.row; row <= most.row; ++row) number(row, row, least.col - 1);
  for (int col = least.col; col <= most.col; ++col) number(col, least.row - 1, col);
  for (const auto& [cell, mark] : picture.cells) add_cell(svg, cell, mark);
  for (const auto& [cell, mark] : picture.over) add_cell(svg, cell, mark);
  if (!picture.boxes) return;
  std::string path;
  const auto [rows, cols] = *picture.boxes;
  for (int row = 3; row < rows; row += 3)
    path += fmt::format("M0 {}h{}", row * pitch, cols * pitch);
  for (int col = 3; col < cols; col += 3)
    path += fmt::format("M{} 0v{}", col * pitch, rows * pitch);
  svg.add("path.boxes").set("d", path);
}

}  // namespace

void add_marks(Node body) {
  const Node definitions = body.add("svg.marks").set("aria-hidden", "true").add("defs");
  for (const Figure& figure : figures) {
    const Node group = definitions.add("g").set("id", figure.name).set("class", figure.name);
    const Node square = group.add("rect").set("x", 0.6).set("y", 0.6).set("rx", 1.6);
    square.set("width", pitch - 1.2).set("height", pitch - 1.2);
    if (figure.path != nullptr) group.add("path").set("d", figure.path);
  }
}

Picture picture_of(std::string title, const RawBoard& board, const Rules& rules) {
  Picture picture{std::move(title)};
  if (rules.boxes()) picture.boxes = Cell{rules.rows(), rules.cols()};
  const std::vector<std::string> rows = board.rows();
  for (int row = 0; row < std::min<std::ptrdiff_t>(std::ssize(rows), longest_side); ++row) {
    for (int col = 0; col < std::min<std::ptrdiff_t>(std::ssize(rows[row]), longest_side); ++col) {
      picture.cells[{row, col}] = rows[row][col] == '#' ? Mark::full : Mark::empty;
    }
  }
  return picture;
}

void add_pictures(Node parent, std::span<const Picture> pictures) {
  Cell least;
  Cell most;
  std::set<Mark> used;
  for (const Picture& picture : pictures) {
    for (const auto* layer : {&picture.cells, &picture.over}) {
      for (const auto& [cell, mark] : *layer) {
        least = {std::min(least.row, cell.row), std::min(least.col, cell.col)};
        most = {std::max(most.row, cell.row), std::max(most.col, cell.col)};
        if (figure_of(mark).meaning != nullptr) used.insert(mark);
      }
    }
  }
  const Node row = parent.add("div.boards");
  for (const Picture& picture : pictures) add_board(row, picture, least, most);
  if (used.empty()) return;
  const Node key = parent.add("ul.key");
  for (const Mark mark : used) {
    const Node entry = key.add("li");
    add_cell(add_grid(entry, "svg", {}, {}, 18).set("aria-hidden", "true"), {}, mark);
    entry.text(figure_of(mark).meaning);
  }
}

void add_shape(Node parent, const RawShape& shape) {
  if (shape.row_masks().empty() || shape.least() != Cell{}) {
    parent.add("code", drawn(shape));
    return;
  }
  const Node svg = add_grid(parent, "svg.shape", {}, shape.most(), 11);
  svg.set("role", "img").set("aria-label", drawn(shape));
  for (const Cell cell : shape.cells()) add_cell(svg, cell, Mark::full);
}

void add_emblem(Node parent, std::string_view drawing) {
  const std::vector<std::string_view> rows = split(drawing, '/');
  const int last = static_cast<int>(rows.size()) - 1;
  const Node svg = add_grid(parent, "svg.emblem", {}, {last, last}, 16).set("aria-hidden", "true");
  for (int row = 0; row <= last; ++row) {
    for (int col = 0; col <= last; ++col) {
      add_cell(svg, {row, col}, rows[row][col] == '#' ? Mark::full : Mark::empty);
    }
  }
}

}  // namespace gridlaw::html
