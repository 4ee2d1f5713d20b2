#include "properties/mutants/sound_engine.hpp"

#include <algorithm>
#include <utility>

namespace gridlaw::mutants {
namespace {

/// A search that is small on the right board can be endless on the one that a fault has left.
constexpr std::int64_t most_searched = 5'000'000;
/// Cells that perft() has scanned for the present step.
thread_local std::int64_t searched = 0;

}  // namespace

void SoundEngine::answer(const Step& step, Reply& reply) {
  if (step.verb == Verb::load) load(*step.setup);
  reply.answer = now.board.rows() == 0 ? Answer::no : respond(step, reply);
  reply.tray = now.tray;
}

Answer SoundEngine::respond(const Step& step, Reply& reply) {
  searched = 0;
  const Move move = verbs::with_shape.has(step.verb) ? read(step.shape, step.at) : Move{};
  switch (step.verb) {
    case Verb::can: return yes_or_no(can(move));
    case Verb::play: return yes_or_no(play(move, reply));
    case Verb::place:
      if (!allows(move)) {
        reject(move);
        return Answer::no;
      }
      write(now.board, last_move = move);
      return Answer::yes;
    case Verb::clear: reply.lines = count(clear(now.board)); break;
    case Verb::moves: reply.anchors = as_set(moves(move.shape)); break;
    case Verb::hover:
      if (!hover(move)) return Answer::no;
      reply.shows = foresee(now.board, move);
      return Answer::yes;
    case Verb::drop: return yes_or_no(drop(reply));
    case Verb::tray: deal(step.shapes); break;
    case Verb::over: return yes_or_no(over());
    case Verb::solve: {
      const bool solved = solve(now.board, now.tray);
      return searched > most_searched ? Answer::skip : yes_or_no(solved);
    }
    case Verb::undo: return yes_or_no(undo());
    case Verb::perft: {
      const std::uint64_t nodes = perft(now.board, step.shapes);
      if (searched > most_searched) return Answer::skip;
      reply.nodes = nodes;
      break;
    }
    default: break;
  }
  return Answer::ok;
}

void SoundEngine::load(const Setup& setup) {
  rules = setup.rules;
  scoring = setup.scoring.named();
  now = {setup.board.board()};
  previous.reset();
  hovered.reset();
  last_move = {};
}

SoundEngine::Move SoundEngine::read(const RawShape& shape, RawCell at) {
  const std::optional<Cell> anchor = at.exact();
  return anchor && shape.well_formed() ? Move{shape, *anchor} : Move{};
}

SoundEngine::Spot SoundEngine::locate(const Move& move, Cell offset) {
  return {std::int64_t{move.at.row} + offset.row, std::int64_t{move.at.col} + offset.col};
}

bool SoundEngine::is_free(const Board& board, Spot spot) {
  return on(board, spot) && !board.occupied(static_cast<int>(spot.row), static_cast<int>(spot.col));
}

bool SoundEngine::fits(const Board& board, const Move& move) {
  return move.shape.size() > 0 && std::ranges::all_of(move.shape.cells(), [&](Cell offset) {
           return is_free(board, locate(move, offset));
         });
}

void SoundEngine::write(Board& board, const Move& move) {
  for (const Cell offset : move.shape.cells()) set(board, locate(move, offset));
}

void SoundEngine::set(Board& board, Spot spot, bool occupied) {
  if (on(board, spot)) board.set(static_cast<int>(spot.row), static_cast<int>(spot.col), occupied);
}

template <class Visit>
void SoundEngine::each_line(Visit visit) {
  for (int row = 0; row < rules.rows(); ++row)
    visit(Line{Kind::row, row, {row, 0}, {1, rules.cols()}});
  for (int col = 0; col < rules.cols(); ++col)
    visit(Line{Kind::column, col, {0, col}, {rules.rows(), 1}});
  const int across = rules.cols() / box_side;
  for (int box = 0; has_boxes() && box < across * (rules.rows() / box_side); ++box)
    visit(Line{
        Kind::box, box, {box / across * box_side, box % across * box_side}, {box_side, box_side}});
}

Shape SoundEngine::cells_of(const Line& line) {
  Shape cells;
  cells.reserve(static_cast<std::size_t>(line.size.row) * line.size.col);
  for (int i = 0; i < line.size.row * line.size.col; ++i)
    cells.push_back({line.corner.row + i / line.size.col, line.corner.col + i % line.size.col});
  return cells;
}

bool SoundEngine::is_complete(const Board& board, const Line& line) {
  for (int row = line.corner.row; row < line.corner.row + line.size.row; ++row) {
    for (int col = line.corner.col; col < line.corner.col + line.size.col; ++col) {
      if (!board.contains(row, col) || !board.occupied(row, col)) return false;
    }
  }
  return true;
}

SoundEngine::Lines SoundEngine::complete_lines(const Board& board) {
  Lines lines;
  each_line([&](const Line& line) {
    if (is_complete(board, line)) lines.push_back(line);
  });
  return lines;
}

void SoundEngine::wipe(Board& board, const Line& line) {
  for (const Cell cell : cells_of(line)) set(board, {cell.row, cell.col}, false);
}

SoundEngine::Lines SoundEngine::clear(Board& board) {
  Lines lines = complete_lines(board);
  for (const Line& line : lines) wipe(board, line);
  return lines;
}

std::vector<Cell> SoundEngine::anchors(const Board& board, const RawShape& shape) {
  std::vector<Cell> all;
  Move move{shape};
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      const std::optional<Cell> at =
          exact_cell(row - RawCell(shape.least()).row, col - RawCell(shape.least()).col);
      if (!at) continue;
      move.at = *at;
      if (fits(board, move)) all.push_back(*at);
    }
  }
  return all;
}

Board SoundEngine::foresee(Board board, const Move& move) {
  write(board, last_move = move);
  clear(board);
  return board;
}

bool SoundEngine::over() {
  return std::ranges::all_of(now.tray, [this](const RawShape& piece) { return is_stuck(piece); });
}

bool SoundEngine::solve(const Board& board, const Pieces& pieces) {
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    Pieces rest(pieces.begin(), piece);
    rest.insert(rest.end(), piece + 1, pieces.end());
    for (const Cell at : anchors(board, *piece)) {
      if (solve(foresee(board, {*piece, at}), rest)) return true;
    }
  }
  return pieces.empty();
}

std::uint64_t SoundEngine::perft(const Board& board, std::span<const RawShape> shapes) {
  if (shapes.empty()) return 1;
  searched += std::int64_t{board.rows()} * board.cols();
  if (searched > most_searched) return 0;
  const std::vector<Cell> all = anchors(board, shapes.front());
  if (shapes.size() == 1) return all.size();
  std::uint64_t nodes = 0;
  for (const Cell at : all) nodes += perft(foresee(board, {shapes.front(), at}), shapes.subspan(1));
  return nodes;
}

bool SoundEngine::play(const Move& move, Reply& reply) {
  if (!allows(move)) {
    reject(move);
    return false;
  }
  previous = now;
  take_turn(move, reply);
  return true;
}

void SoundEngine::take_turn(const Move& move, Reply& reply) {
  write(now.board, last_move = move);
  use_up(move.shape);
  const int lines = count(clear(now.board));
  now.streak = next_streak(lines);
  reply.lines = lines;
  if (scoring != Scoring::none) reply.points = score(static_cast<int>(move.shape.size()), lines);
}

void SoundEngine::use_up(const RawShape& piece) {
  const auto found = std::ranges::find(now.tray, piece);
  if (found != now.tray.end()) now.tray.erase(found);
}

bool SoundEngine::hover(const Move& move) {
  hovered = move;
  return fits(now.board, move);
}

bool SoundEngine::drop(Reply& reply) {
  const std::optional<Move> move = std::exchange(hovered, std::nullopt);
  return move && play(*move, reply);
}

bool SoundEngine::undo() {
  if (!previous) return false;
  now = *std::exchange(previous, std::nullopt);
  return true;
}

}  // namespace gridlaw::mutants
