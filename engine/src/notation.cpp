#include <gridlaw/notation.hpp>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <gridlaw/presets.hpp>

namespace gridlaw {
namespace {

std::optional<int> parse_side(std::string_view digits) {
  int side = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.begin(), end, side);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return side;
}

}  // namespace

Board parse_board(std::string_view text) {
  if (text.empty()) throw std::invalid_argument("the drawing is empty");
  const std::size_t cols = std::min(text.find('/'), text.size());
  Board board(static_cast<int>(std::ranges::count(text, '/')) + 1, static_cast<int>(cols));
  for (int row = 0; row < board.rows(); ++row) {
    const std::string_view cells = text.substr(0, text.find('/'));
    if (const auto bad = cells.find_first_not_of(".#"); bad != std::string_view::npos) {
      throw std::invalid_argument("row " + std::to_string(row) + ", column " + std::to_string(bad) +
                                  " is neither '.' nor '#'");
    }
    if (cells.size() != cols) {
      throw std::invalid_argument("row " + std::to_string(row) + " has " +
                                  std::to_string(cells.size()) + " cells, but row 0 has " +
                                  std::to_string(cols));
    }
    for (int col = 0; col < board.cols(); ++col) board.set(row, col, cells[col] == '#');
    text.remove_prefix(std::min(text.size(), cols + 1));
  }
  return board;
}

Shape parse_shape(std::string_view drawing) {
  Shape shape = occupied_cells(parse_board(drawing));
  if (shape.empty()) throw std::invalid_argument("the shape has no '#'");
  return shape;
}

Rules parse_rules(std::string_view text) {
  if (const Preset* preset = find_preset(text)) return preset->rules;

  constexpr std::string_view suffix = "-boxes";
  const bool boxes = text.ends_with(suffix);
  const std::string_view size = text.substr(0, text.size() - (boxes ? suffix.size() : 0));
  if (const auto cross = size.find('x'); cross != std::string_view::npos) {
    const auto rows = parse_side(size.substr(0, cross));
    const auto cols = parse_side(size.substr(cross + 1));
    if (rows && cols) return {*rows, *cols, boxes};
  }
  std::string message = "'" + std::string(text) + "' is not a rule set: write ROWSxCOLS, " +
                        "ROWSxCOLS-boxes (up to 32x32), or one of";
  for (const Preset& preset : presets()) message.append(" ").append(preset.name);
  throw std::invalid_argument(message);
}

std::string to_text(const Board& board) {
  if (board.rows() == 0) return {};
  const int stride = board.cols() + 1;
  std::string text(board.rows() * stride - 1, '/');
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      text[row * stride + col] = ".#"[board.occupied(row, col)];
    }
  }
  return text;
}

std::vector<std::string> to_rows(const Board& board) {
  const std::string text = to_text(board);
  std::vector<std::string> rows;
  for (std::size_t start = 0; start < text.size(); start += board.cols() + 1) {
    rows.push_back(text.substr(start, board.cols()));
  }
  return rows;
}

Shape occupied_cells(const Board& board) {
  Shape cells;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      if (board.occupied(row, col)) cells.push_back({row, col});
    }
  }
  return cells;
}

}  // namespace gridlaw
