#include "harness/subject/plugin/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <span>

#include "harness/subject/plugin/loader.hpp"
#include "harness/subject/plugin/shape_cache.hpp"
#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

static_assert(sizeof(gridlaw_cell) == sizeof(Cell) && GRIDLAW_MAX_SIDE == max_side);
static_assert(std::endian::native == std::endian::little, "cells are packed eight at a time");

constexpr std::size_t listed_cells = 16'384;
constexpr std::size_t listed_shapes = 1024;

gridlaw_rules to_c(const Rules& rules) { return {rules.rows(), rules.cols(), rules.boxes()}; }

void blank(gridlaw_board& board, const Rules& rules) {
  board.rows = rules.rows();
  board.cols = rules.cols();
  std::memset(board.cells, 0, sizeof board.cells);
}

/// A bit for each of eight cells. They are read as bytes, since C may leave any number in a bool.
std::uint32_t pack_eight(const bool* cells) {
  constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, cells, sizeof bytes);
  const std::uint64_t set = (((bytes & low_bits) + low_bits) | bytes) & ~low_bits;
  return (set >> 7) * 0x0102040810204080 >> 56;
}

RawBoard from_c(const gridlaw_board& drawn) {
  if (std::min(drawn.rows, drawn.cols) < 1 || std::max(drawn.rows, drawn.cols) > max_side)
    return {};
  Board board(drawn.rows, drawn.cols);
  for (int row = 0; row < drawn.rows; ++row) {
    std::uint32_t bits = 0;
    for (int col = 0; col < drawn.cols; col += 8) bits |= pack_eight(&drawn.cells[row][col]) << col;
    board.set_row_bits(row, bits);
  }
  return board;
}

[[noreturn]] void broke_interface(std::string_view function, const std::string& how) {
  throw EngineError(fmt::format("the plug-in broke its interface: `{}` {}", function, how));
}

Answer from_c(Verb verb, gridlaw_answer answer) {
  switch (answer) {
    case GRIDLAW_NO: return Answer::no;
    case GRIDLAW_YES: return verbs::answered_yes_or_no.has(verb) ? Answer::yes : Answer::ok;
    case GRIDLAW_OK:
      if (verbs::questions.has(verb))
        broke_interface(to_text(verb), "must answer yes or no, not ok");
      return Answer::ok;
    case GRIDLAW_SKIP: return Answer::skip;
    case GRIDLAW_THREW: return Answer::threw;
    default:
      broke_interface(to_text(verb),
                      fmt::format("returned {}, which is no gridlaw_answer", answer));
  }
}

class PlugInEngine final : public Engine {
 public:
  PlugInEngine(PlugInEntry entry, const std::vector<Rules>& wanted_rules)
      : table_(read_table(entry)), profile_(declared_by(table_).profile()) {
    if (profile_.offers(Verb::act) && table_.act == nullptr)
      throw PlugInError(GRIDLAW_MISSING_FUNCTION, "it declares actions, and has no act function");
    if (table_.create != nullptr) {
      game_ = {table_.create(), table_.destroy != nullptr ? table_.destroy : keep};
      if (!game_) throw PlugInError(GRIDLAW_CREATE_FAILED, "its create function returned null");
    }
    if (table_.pieces != nullptr) ask_for_pieces(wanted_rules);
  }

  Profile profile() const override { return profile_; }

  void answer(const Step& step, Reply& reply) override {
    if (!profile_.offers(step.verb) || !expressible(step)) {
      reply.answer = Answer::skip;
      return;
    }
    prepare_reply(step.verb);
    reply.answer = from_c(step.verb, call(step));
    read_reply(step.verb, reply);
    if (step.verb == Verb::tray) has_tray_ = reply.answer == Answer::ok;
    if (step.verb == Verb::hurry) return;
    if (has_tray_ && table_.remaining != nullptr) read_tray(reply);
    if (deals_ && table_.score != nullptr) reply.score = table_.score(game_.get());
    if (const char* name = table_.broken != nullptr ? table_.broken(game_.get()) : nullptr)
      reply.remarks = std::make_shared<Remarks>(Remarks{one_line({name, strnlen(name, 100)})});
  }

  RawBoard board() const override {
    if (!rules_) return {};
    RawBoard board = drawn_by(table_.board);
    if (!deals_ || table_.lasting == nullptr) return board;
    return board.with_lasting(drawn_by(table_.lasting).board());
  }

 private:
  RawBoard drawn_by(void (*draw)(void*, gridlaw_board*)) const {
    gridlaw_board drawn;
    blank(drawn, *rules_);
    draw(game_.get(), &drawn);
    return from_c(drawn);
  }

  static void keep(void* /*game*/) {}

  static bool expressible(const Step& step) {
    if (step.verb == Verb::load) return step.setup->board.regular();
    return step.shape.integral() && step.at.exact() &&
           std::ranges::all_of(step.shapes, &RawShape::integral);
  }

  gridlaw_answer call(const Step& step) {
    void* const game = game_.get();
    const auto move = [&](auto function) {
      const Cell at = *step.at.exact();
      return function(game, *lend({&step.shape, 1}), {at.row, at.col}, &said_);
    };
    if (step.setup) {
      rules_ = step.setup->rules;
      has_tray_ = deals_ = step.verb == Verb::new_game;
    }
    if (row_of(step.verb).takes(Argument::seed)) std::srand(step.seed);
    switch (step.verb) {
      case Verb::load: return load(*step.setup);
      case Verb::new_game: return table_.new_game(game, to_c(*rules_), step.seed, &said_);
      case Verb::act: return table_.act(game, step.action.c_str(), step.seed, &said_);
      case Verb::hint: return table_.hint(game, &said_.anchors, &hinted_at_, &said_);
      case Verb::reopen: return table_.reopen(game, &said_);
      case Verb::hurry: return move(table_.hurry);
      case Verb::can: return move(table_.can);
      case Verb::play: return move(table_.play);
      case Verb::place: return move(table_.place);
      case Verb::hover: return move(table_.hover);
      case Verb::moves: return table_.moves(game, *lend({&step.shape, 1}), &said_);
      case Verb::tray: return table_.tray(game, lend(step.shapes), step.shapes.size(), &said_);
      case Verb::perft: return table_.perft(game, lend(step.shapes), step.shapes.size(), &said_);
      case Verb::clear: return table_.clear(game, &said_);
      case Verb::drop: return table_.drop(game, &said_);
      case Verb::over: return table_.over(game, &said_);
      case Verb::solve: return table_.solve(game, &said_);
      case Verb::undo: return table_.undo(game, &said_);
      case Verb::arrange: break;
    }
    return GRIDLAW_SKIP;
  }

  gridlaw_answer load(const Setup& setup) {
    const Board& board = setup.board.board();
    gridlaw_board drawn;
    blank(drawn, setup.rules);
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) drawn.cells[row][col] = board.occupied(row, col);
    }
    return table_.load(game_.get(), to_c(setup.rules), &drawn, &said_);
  }

  /// Copies, so that a plug-in which writes to a shape cannot change the case that it is judged by.
  const gridlaw_shape* lend(std::span<const RawShape> shapes) {
    lent_cells_.clear();
    for (const RawShape& shape : shapes) {
      for (const Cell cell : shape.cells()) lent_cells_.push_back({cell.row, cell.col});
    }
    lent_shapes_.clear();
    const gridlaw_cell* next = lent_cells_.data();
    for (const RawShape& shape : shapes) {
      lent_shapes_.push_back({next, shape.size()});
      next += shape.size();
    }
    return lent_shapes_.data();
  }

  void prepare_reply(Verb verb) {
    said_.lines = said_.points = GRIDLAW_UNSAID;
    said_.nodes = 0;
    said_.anchors = {cells_.data(), cells_.size(), 0};
    said_.has_shows = false;
    said_.error[0] = '\0';
    if (verb == Verb::hover && rules_) blank(said_.shows, *rules_);
  }

  void read_reply(Verb verb, Reply& reply) const {
    if (said_.lines != GRIDLAW_UNSAID) reply.lines = said_.lines;
    if (said_.points != GRIDLAW_UNSAID) reply.points = said_.points;
    if (verb == Verb::perft && reply.answer == Answer::ok) reply.nodes = said_.nodes;
    if (verb == Verb::hover && said_.has_shows) reply.shows = from_c(said_.shows);
    if (verb == Verb::moves) reply.anchors = as_set(listed(cells_.size()));
    if (verb == Verb::hint && reply.answer == Answer::yes) {
      reply.shape = RawShape(listed(limits::shape_offsets));
      reply.at = {hinted_at_.row, hinted_at_.col};
    }
    if (reply.answer == Answer::threw)
      reply.error = one_line({said_.error, strnlen(said_.error, sizeof said_.error)});
  }

  /// No right list is as long as `most`, so one that is cut there is wrong enough.
  std::vector<Cell> listed(std::size_t most) const {
    std::vector<Cell> cells(std::min(said_.anchors.size, most));
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = {cells_[i].row, cells_[i].col};
    return cells;
  }

  gridlaw_shape_list empty_list() {
    return {{cells_.data(), cells_.size(), 0}, ends_.data(), ends_.size(), 0};
  }

  /// Throws InputError for a list that overflowed.
  std::vector<RawShape> read_list(const gridlaw_shape_list& list) {
    if (list.size > ends_.size() || list.offsets.size > cells_.size())
      throw InputError("listed more than the limit of 1,024 shapes or 16,384 offsets");
    std::vector<RawShape> shapes;
    shapes.reserve(list.size);
    std::size_t start = 0;
    for (const std::size_t end : std::span(ends_).first(list.size)) {
      if (end < start || end > list.offsets.size || end - start > limits::shape_offsets)
        throw InputError("listed a shape of more than the limit of 1,024 offsets");
      shapes.push_back(shapes_.from_bytes(
          {reinterpret_cast<const char*>(cells_.data() + start), (end - start) * sizeof(Cell)}));
      start = end;
    }
    if (start != list.offsets.size) throw InputError("did not call gridlaw_end_shape for a shape");
    return shapes;
  }

  void read_tray(Reply& reply) {
    gridlaw_shape_list list = empty_list();
    table_.remaining(game_.get(), &list);
    try {
      reply.tray = read_list(list);
    } catch (const InputError& error) {
      broke_interface("remaining", error.what());
    }
    // A spent slot may be listed as the empty shape.
    std::erase(*reply.tray, RawShape());
  }

  void ask_for_pieces(const std::vector<Rules>& wanted_rules) {
    // Catalogues are asked for one by one, so "any" has to become a list.
    if (profile_.any_rules()) {
      profile_.rules = varied_rules();
      for (const Rules& rules : wanted_rules) {
        if (!profile_.offers(rules)) profile_.rules.push_back(rules);
      }
    }
    for (const Rules& rules : profile_.rules) {
      gridlaw_shape_list list = empty_list();
      table_.pieces(game_.get(), to_c(rules), &list);
      try {
        for (const RawShape& piece : read_list(list)) {
          if (!piece.well_formed())
            throw InputError("listed " + excerpt(piece.text()) + ": empty, or an offset twice");
          profile_.own_pieces[rules].push_back(piece.cells());
        }
      } catch (const InputError& error) {
        throw PlugInError(GRIDLAW_BAD_PIECES, fmt::format("`pieces` {}", error.what()));
      }
    }
  }

  gridlaw_plugin table_;
  Profile profile_;
  std::unique_ptr<void, void (*)(void*)> game_{nullptr, keep};
  std::optional<Rules> rules_;  ///< Absent before the first load.
  bool has_tray_ = false;
  bool deals_ = false;

  gridlaw_reply said_{};
  gridlaw_cell hinted_at_{};
  std::vector<gridlaw_cell> cells_ = std::vector<gridlaw_cell>(listed_cells);
  std::vector<std::size_t> ends_ = std::vector<std::size_t>(listed_shapes);
  std::vector<gridlaw_cell> lent_cells_;
  std::vector<gridlaw_shape> lent_shapes_;
  ShapeCache shapes_;
};

}  // namespace

std::unique_ptr<Engine> plug_in_engine(PlugInEntry entry, const std::vector<Rules>& wanted_rules) {
  return std::make_unique<PlugInEngine>(entry, wanted_rules);
}

}  // namespace gridlaw
