#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include <gridlaw/notation.hpp>

#include "doctor/examinations.hpp"

namespace gridlaw::doctor {
namespace {

constexpr int boards_tried = 6;

struct RoundTrip {
  Board loaded;
  Reply reply;

  bool read_back() const { return reply.answer == Answer::ok; }
  bool survived() const { return read_back() && reply.board == RawBoard(loaded); }
};

/// A way in which an adapter garbles every board.
struct Garbling {
  std::string_view seen;
  std::string_view mend;
  bool (*cell)(const Board& loaded, int row, int col);
  bool transposes = false;

  Board applied_to(const Board& loaded) const {
    Board board = transposes ? Board(loaded.cols(), loaded.rows()) : loaded;
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) board.set(row, col, cell(loaded, row, col));
    }
    return board;
  }
};

constexpr std::array<Garbling, 6> garblings{{
    {"comes back empty",
     "Make load set the cells of the very game that board reads, after any reset.",
     [](const Board&, int, int) { return false; }},
    {"comes back full",
     "The engine's mark for an empty cell is read as occupied: compare each cell with that mark.",
     [](const Board&, int, int) { return true; }},
    {"comes back inverted", "Occupied is 1 or '#', and empty 0 or '.', in both load and board.",
     [](const Board& loaded, int row, int col) { return !loaded.occupied(row, col); }},
    {"comes back transposed: its rows and columns are swapped",
     "If the engine keeps cells[x][y], use transpose() in both load and board; else in neither.",
     [](const Board& loaded, int row, int col) { return loaded.occupied(col, row); }, true},
    {"comes back upside down", "Row 0 is the top. Reverse the rows in both load and board.",
     [](const Board& loaded, int row, int col) {
       return loaded.occupied(loaded.rows() - 1 - row, col);
     }},
    {"comes back mirrored", "Column 0 is the left. Use the same bit order in load and board.",
     [](const Board& loaded, int row, int col) {
       return loaded.occupied(row, loaded.cols() - 1 - col);
     }},
}};

std::string side_by_side(const RoundTrip& trip) {
  const std::vector<std::string> loaded = to_rows(trip.loaded);
  std::vector<std::string> read = trip.reply.board.rows();
  read.resize(std::min<std::size_t>(read.size(), max_side));
  const int width = std::max(trip.loaded.cols(), 6);
  std::string text = fmt::format("\n  {:{}}   read back", "loaded", width);
  for (std::size_t row = 0; row < std::max(loaded.size(), read.size()); ++row) {
    text += fmt::format("\n  {:{}}   {:.64}", row < loaded.size() ? loaded[row] : "", width,
                        row < read.size() ? read[row] : "");
  }
  return text;
}

Result explain(const Rules& rules, std::span<const RoundTrip> trips, const RoundTrip& bad) {
  if (!bad.read_back()) {
    return {
        Check::board, Status::problem,
        fmt::format("Asked to load a board of {}, it {}.", rules.name(), outcome_text(bad.reply)),
        "Make load start a fresh game on any board of the size that the adapter declares."};
  }
  for (const Garbling& garbling : garblings) {
    const auto fits = [&](const RoundTrip& trip) {
      return trip.reply.board == RawBoard(garbling.applied_to(trip.loaded));
    };
    if (!std::ranges::all_of(trips, fits)) continue;
    return {Check::board, Status::problem,
            fmt::format("Every board {}.{}", garbling.seen, side_by_side(trips.back())),
            std::string(garbling.mend)};
  }
  const Board& read = bad.reply.board.board();
  if (bad.reply.board.regular() && !rules.fits(read)) {
    return {Check::board, Status::problem,
            fmt::format("The adapter declares {}, but the board that comes back is {}x{}.",
                        rules.name(), read.rows(), read.cols()),
            fmt::format("Declare the rules that the engine plays, such as {}x{}. If its array has "
                        "a border, leave that out.",
                        read.rows(), read.cols())};
  }
  return {Check::board, Status::problem, "A board does not survive loading." + side_by_side(bad),
          "Make load set every cell, the empty ones too, and board read the engine's own cells."};
}

}  // namespace

Result examine_loading(Questioner& questioner) {
  std::vector<RoundTrip> trips;
  for (int i = 0; i < boards_tried; ++i) {
    const Board board = i == 0 ? questioner.rules.empty_board() : questioner.scattered_board(3);
    const std::optional<Reply> reply = questioner.ask(board);
    if (!reply) break;
    trips.push_back({board, *reply});
    if (is_death(reply->answer)) break;
  }
  if (trips.empty()) return {Check::board};
  // An adapter may skip the boards that its engine cannot hold, so long as it takes some.
  const auto skipped = [](const RoundTrip& trip) { return trip.reply.answer == Answer::skip; };
  if (!std::ranges::all_of(trips, skipped)) std::erase_if(trips, skipped);

  const auto bad = std::ranges::find_if_not(trips, &RoundTrip::survived);
  if (bad == trips.end())
    return {Check::board, Status::ok, "Boards come back as they were loaded."};

  Result result = explain(questioner.rules, trips, *bad);
  // What goes wrong with only some boards, or kills the engine later on, is for the laws to show.
  const bool some_survive = std::ranges::any_of(
      trips, [](const RoundTrip& trip) { return trip.survived() && trip.loaded.count() > 0; });
  const bool died_later = trips.size() > 1 && is_death(trips.back().reply.answer);
  result.fatal = !some_survive && !died_later;
  return result;
}

Result examine_complete_line(Questioner& questioner) {
  Board board = questioner.rules.empty_board();
  board.set_row_bits(0, ~0U);
  const std::optional<Reply> reply = questioner.ask(board);
  if (!reply || reply->answer != Answer::ok ||
      reply->board != RawBoard(questioner.rules.empty_board()))
    return {Check::board};
  return {Check::board, Status::problem, "A complete line is cleared as the board is loaded.",
          "Make load set the cells directly, not by the engine's own moves. If it cannot, have it "
          "skip such a board."};
}

}  // namespace gridlaw::doctor
