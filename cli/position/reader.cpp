#include "position/reader.hpp"

#include <gridlaw/notation.hpp>

#include "harness/support/limits.hpp"
#include "position/stages.hpp"

namespace gridlaw::position {
namespace {

constexpr Regex board_key = U"board|grid|cells|field|matrix";

/// The object that has the board: this one, or one inside it as in {"state": {"board": ...}}.
const Value* find_holder(const Value& object) {
  const Value* board = object.member(board_key);
  if (board != nullptr && !board->is_object()) return &object;
  for (const Value& item : object.items) {
    if (const Value* holder = item.is_object() ? find_holder(item) : nullptr) return holder;
  }
  return nullptr;
}

/// Whether the list is a list of pieces rather than one piece.
bool is_tray(const Value& list) {
  return !list.is_object() && any_of(list.items, [](const Value& item) {
    return has(item.text, U"/") || any_of(item.items, &Value::is_list) ||
           (!item.items.empty() && !item.is_object() && is_drawn(lower(item.items[0].text)));
  });
}

/// One short line of marks above a list, such as "12", is its title.
bool is_board_before(const Lines& rows, const Value& list) {
  return rows[0].number < list.line && (rows.size() > 1 || has(rows[0].text, U"/|^.{33}"));
}

class Reader {
 public:
  explicit Reader(const Options& options) : reading_(options) {}

  Position read(Text text) {
    std::vector<Value> lists = extract_lists(text);
    std::vector<Block> blocks = find_blocks(split_lines(text), reading_);
    if (!lists.empty() && (blocks.empty() || !is_board_before(blocks[0].rows, lists[0]))) {
      std::erase_if(blocks,
                    [&](const Block& block) { return block.rows[0].number < lists[0].line; });
      read_listed_board(lists[0]);
      lists.erase(lists.begin());
    } else if (!blocks.empty()) {
      read_drawn_board(blocks);
    } else {
      refuse(
          "there is no board: draw its rows with '.' for an empty cell and '#' for an occupied "
          "one");
    }
    const Rules rules = reading_.options.rules.value_or(Rules(board_.rows(), board_.cols()));
    rules.require_fit(board_);
    for (Block& block : blocks) read_drawn_pieces(block.rows);
    for (const Value& list : lists)
      add(shapes_of(is_tray(list) ? list.items : std::vector{list}, reading_), list.line);
    return {rules, !reading_.options.rules, board_, tray_, reading_.notes};
  }

 private:
  void read_drawn_board(std::vector<Block>& blocks) {
    const Lines first_block = blocks[0].rows;
    const Lines lines = take_board(blocks, reading_);
    Lines rows = split_rows(lines);
    strip_labels(rows, reading_);
    const Grid grid = cut_cells(rows, Drawing::board, reading_);
    board_ = to_board(grid, reading_);
    if (lines.size() > first_block.size() && !reading_.options.rules &&
        board_.rows() != board_.cols()) {
      refuse(
          "the rows after line {} may be more of the board, or pieces: give the board's size "
          "with --rules",
          first_block.back().number + 1);
    }
    spaced_ = words_of(rows[0].text).size() == grid[0].marks.size() && has(rows[0].text, U" ");
  }

  void read_listed_board(const Value& list) {
    if (!list.is_object()) {
      board_ = to_board(grid_of(list, Drawing::board, reading_), reading_);
      return;
    }
    const Value* holder = find_holder(list);
    if (holder == nullptr) {
      refuse("the object on line {} has no 'board' or 'grid'; its first key is {}", list.line,
             shown(list.items[0].key));
    }
    const Value* rules = holder->member(U"rules");
    const Value* board = holder->member(board_key);
    const Value* tray = holder->member(U"tray|pieces|shapes|hand");
    if (rules != nullptr && !reading_.options.rules)
      reading_.options.rules = parse_rules(to_utf8(lower(rules->text)));
    read_listed_board(*board);
    if (tray != nullptr) {
      if (!tray->is_list) refuse("line {}: {} is not a list", tray->line, shown(tray->key));
      add(shapes_of(tray->items, reading_), tray->line);
    }
    std::string skipped;
    for (const Value& item : holder->items) {
      if (&item == rules || &item == board || &item == tray || skipped.size() > 200) continue;
      skipped += (skipped.empty() ? "" : ", ") + shown(item.key);
    }
    if (!skipped.empty()) reading_.notes.push_back("skipped the keys " + skipped);
  }

  void read_drawn_pieces(Lines& rows) {
    if (is_column_labels(rows[0].text)) rows.erase(rows.begin());  // "1   2   3" above the pieces.
    if (rows.empty()) return;
    if (board_.rows() > 5 && std::cmp_equal(rows.size(), board_.rows()) &&
        std::cmp_greater_equal(rough_marks(rows[0].text).size(), board_.cols())) {
      refuse("a second board starts on line {}; a position has one", rows[0].number);
    }
    add(pieces_in(rows, spaced_, reading_), rows[0].number);
  }

  void add(const std::vector<Shape>& pieces, int line) {
    tray_.insert(tray_.end(), pieces.begin(), pieces.end());
    if (tray_.size() > limits::tray_pieces)
      refuse("line {}: there are more pieces than the {} that a tray holds", line,
             limits::tray_pieces);
  }

  Reading reading_;
  Board board_;
  std::vector<Shape> tray_;
  bool spaced_ = false;
};

}  // namespace

Position read_position(std::string_view bytes, const Options& options) {
  return Reader(options).read(decode(bytes));
}

Shape read_shape(std::string_view bytes, const Options& options) {
  Text text = decode(bytes);
  Reading reading(options);
  // Offsets may come without brackets around them all: "(0,0), (0,1)".
  if (has(text, UR"(^\s*+\((?![ \t]*\())")) text = U"[" + text + U"]";
  const std::vector<Value> lists = extract_lists(text);
  const TextView drawing = trim(text, U"\n");
  if (lists.size() + (drawing.empty() ? 0 : 1) > 1) refuse("there is more than one shape");
  if (!drawing.empty()) return shape_of(split_rows(split_lines(drawing)), reading);
  const std::vector<Shape> shapes = shapes_of(lists, reading);
  if (shapes.empty()) refuse("the shape is empty");
  return shapes[0];
}

}  // namespace gridlaw::position
