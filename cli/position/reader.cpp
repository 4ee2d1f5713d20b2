#include "position/reader.hpp"

#include <gridlaw/notation.hpp>

#include "harness/support/limits.hpp"
#include "position/boards.hpp"
#include "position/cells.hpp"
#include "position/layout.hpp"
#include "position/shapes.hpp"

namespace gridlaw::position {
namespace {

const Value* board_member(const Value& object) {
  return object.member({U"board", U"grid", U"cells", U"field", U"matrix"});
}

/// The object that has the board: this one, or one inside it as in {"state": {"board": ...}}.
const Value* find_holder(const Value& object) {
  const Value* board = board_member(object);
  if (board != nullptr && !board->is_object()) return &object;
  for (const Value& item : object.items) {
    if (const Value* holder = item.is_object() ? find_holder(item) : nullptr) return holder;
  }
  return nullptr;
}

/// Whether the list is a list of pieces rather than one piece.
bool is_tray(const Value& list) {
  return !list.is_object() && std::ranges::any_of(list.items, [](const Value& item) {
    return has(item.text, '/') || std::ranges::any_of(item.items, &Value::is_list) ||
           (item.is_list && !item.is_object() && !item.items.empty() &&
            is_drawn(lower(item.items[0].text)));
  });
}

class Reader {
 public:
  explicit Reader(const Options& options) : options_(options), legend_(options) {}

  Position read(Text text) {
    std::vector<Value> lists = extract_lists(text);
    std::vector<Block> blocks = find_blocks(split_lines(text), options_, position_.notes);
    if (!lists.empty() && (blocks.empty() || !is_board_before(blocks[0], lists[0]))) {
      std::erase_if(blocks,
                    [&](const Block& block) { return block.rows[0].number < lists[0].line; });
      read_listed_board(lists[0]);
      lists.erase(lists.begin());
    } else if (!blocks.empty()) {
      read_drawn_board(blocks);
    } else {
      refuse(
          "there is no board: draw its rows with '.' for an empty cell and '#' for an "
          "occupied one");
    }

    const Board& board = position_.board;
    position_.rules_assumed = !options_.rules;
    position_.rules = options_.rules.value_or(Rules(board.rows(), board.cols()));
    position_.rules.require_fit(board);
    for (Block& block : blocks) read_drawn_pieces(block.rows);
    for (const Value& list : lists) {
      add(shapes_of(is_tray(list) ? list.items : std::vector{list}, options_, legend_), list.line);
    }
    return std::move(position_);
  }

 private:
  /// One short line of marks above a list, such as "12", is its title.
  static bool is_board_before(const Block& block, const Value& list) {
    const Lines& rows = block.rows;
    return rows[0].number < list.line &&
           (rows.size() > 1 || has(rows[0].text, '/') || rows[0].text.size() > max_side);
  }

  void read_drawn_board(std::vector<Block>& blocks) {
    const std::size_t first_block = blocks[0].rows.size();
    Lines rows = take_board(blocks, options_);
    const bool joined = rows.size() > first_block;
    const int gap = rows[first_block - 1].number + 1;
    if (rows.size() == 1) rows = split_rows(rows[0]);
    if (rows.size() > max_side + 2) refuse("{} rows are more than the limit of 32x32", rows.size());
    strip_labels(rows, options_, position_.notes);
    const Grid grid = cut_cells(rows, Drawing::board, options_);
    position_.board = to_board(grid, options_, legend_, position_.notes);
    if (joined && !options_.rules && position_.board.rows() != position_.board.cols()) {
      refuse(
          "the rows after line {} may be more of the board, or pieces: give the board's size "
          "with --rules",
          gap);
    }
    spaced_ = words_of(rows[0].text).size() == grid[0].marks.size() && has(rows[0].text, ' ');
  }

  void read_listed_board(const Value& list) {
    const Value* holder = list.is_object() ? find_holder(list) : nullptr;
    if (list.is_object() && holder == nullptr) {
      refuse("the object on line {} has no 'board' or 'grid'; its first key is {}", list.line,
             shown(list.items[0].key));
    }
    const Value* rules = holder != nullptr ? holder->member({U"rules"}) : nullptr;
    if (rules != nullptr && !options_.rules)
      options_.rules = parse_rules(to_utf8(lower(rules->text)));
    const Value* board = holder != nullptr ? board_member(*holder) : &list;
    position_.board =
        to_board(grid_of(*board, Drawing::board, options_), options_, legend_, position_.notes);
    if (holder == nullptr) return;

    const Value* tray = holder->member({U"tray", U"pieces", U"shapes", U"hand"});
    if (tray != nullptr) {
      if (!tray->is_list) refuse("line {}: {} is not a list", tray->line, shown(tray->key));
      add(shapes_of(tray->items, options_, legend_), tray->line);
    }
    std::string skipped;
    for (const Value& item : holder->items) {
      if (&item == rules || &item == board || &item == tray || skipped.size() > 200) continue;
      skipped += (skipped.empty() ? "" : ", ") + shown(item.key);
    }
    if (!skipped.empty()) position_.notes.push_back("skipped the keys " + skipped);
  }

  void read_drawn_pieces(Lines& rows) {
    if (is_column_labels(rows[0].text)) rows.erase(rows.begin());  // "1   2   3" above the pieces.
    if (rows.empty()) return;
    const Board& board = position_.board;
    if (board.rows() > 5 && std::cmp_equal(rows.size(), board.rows()) &&
        std::cmp_greater_equal(rough_marks(rows[0].text).size(), board.cols())) {
      refuse("a second board starts on line {}; a position has one", rows[0].number);
    }
    add(pieces_in(rows, spaced_, options_, legend_), rows[0].number);
  }

  void add(const std::vector<Shape>& pieces, int line) {
    position_.tray.insert(position_.tray.end(), pieces.begin(), pieces.end());
    if (position_.tray.size() > limits::tray_pieces) {
      refuse("line {}: there are more pieces than the {} that a tray holds", line,
             limits::tray_pieces);
    }
  }

  Options options_;
  Legend legend_;
  Position position_;
  bool spaced_ = false;
};

}  // namespace

Position read_position(std::string_view bytes, const Options& options) {
  return Reader(options).read(decode(bytes));
}

Shape read_shape(std::string_view bytes, const Options& options) {
  Text text = decode(bytes);
  Legend legend(options);
  // Offsets may come without brackets around them all: "(0,0), (0,1)".
  const TextView inside = trim(text, U" \t\n");
  if (inside.starts_with('(') && !trim(inside.substr(1)).starts_with('('))
    text = U"[" + text + U"]";
  const std::vector<Value> lists = extract_lists(text);
  Lines rows = split_lines(text);
  const auto is_blank = [](const Line& line) { return line.text.empty(); };
  while (!rows.empty() && is_blank(rows.back())) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_blank));
  if (lists.size() + (rows.empty() ? 0 : 1) > 1) refuse("there is more than one shape");
  if (!lists.empty()) return shape_of(lists[0], options, legend);
  if (rows.empty()) refuse("the shape is empty");
  if (rows.size() > max_side) refuse("{} rows are more than the limit of 32x32", rows.size());
  return shape_of(rows.size() == 1 ? split_rows(rows[0]) : rows, options, legend);
}

}  // namespace gridlaw::position
