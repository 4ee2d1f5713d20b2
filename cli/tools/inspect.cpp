#include <fmt/format.h>

#include <gridlaw/notation.hpp>

#include "cli/output.hpp"
#include "cli/tools/position_flags.hpp"
#include "cli/tools/tools.hpp"
#include "harness/case/case_file.hpp"
#include "harness/support/files.hpp"
#include "harness/support/limits.hpp"
#include "position/view.hpp"

namespace gridlaw::cli {
namespace {

using position::Attempt;
using position::Inspection;

void replace_tray(position::Position& position, const Arguments& arguments) {
  if (!arguments.has("--tray")) return;
  position.tray.clear();
  for (const std::string& shape : arguments.flags.at("--tray")) {
    position.tray.push_back(at_place("--tray", [&] { return shape_argument(shape, arguments); }));
  }
  if (position.tray.size() > limits::tray_pieces) {
    throw InputError("--tray: a tray holds one to three pieces");
  }
}

std::optional<Shape> chosen_piece(const std::vector<Shape>& tray, const Arguments& arguments) {
  const std::optional<std::string> given = arguments.text("--piece");
  if (!given) {
    if (!arguments.has("--at")) return std::nullopt;
    if (tray.size() != 1) throw InputError("--at needs --piece, to say which piece goes there");
    return tray[0];
  }
  const auto number = given->size() == 1 ? parse_number<std::size_t>(*given) : std::nullopt;
  if (!number) return at_place("--piece", [&] { return shape_argument(*given, arguments); });
  if (*number >= 1 && *number <= tray.size()) return tray[*number - 1];
  throw InputError(fmt::format("--piece: there is no piece {}; the tray has {}, counted from 1",
                               *number, counted(tray.size(), "piece")));
}

std::optional<Cell> chosen_anchor(const Arguments& arguments) {
  const std::optional<std::string> given = arguments.text("--at");
  if (!given) return std::nullopt;
  // "(3, 4)" is how anchors are printed, so it is what gets pasted.
  const auto coordinate = [](std::string_view word) {
    word.remove_prefix(std::min(word.find_first_not_of("([ "), word.size()));
    return parse_number<std::int32_t>(word.substr(0, word.find_last_not_of(")] ") + 1));
  };
  const std::vector<std::string_view> words = split(*given, ',');
  const auto row = coordinate(words.front());
  const auto col = coordinate(words.back());
  if (words.size() == 2 && row && col) return Cell{*row, *col};
  throw InputError("--at: " + excerpt(*given) + " is not ROW,COL with two 32-bit integers");
}

template <class Cells>
Json cells_json(const Cells& cells) {
  Json list = Json::array();
  for (const auto& cell : cells) list.push_back({cell.row, cell.col});
  return list;
}

Json piece_json(const Inspection::Piece& piece) {
  return {{"shape", cells_json(piece.shape)}, {"anchors", cells_json(piece.anchors)}};
}

Json attempt_json(const Attempt& tried) {
  Json clears = Json::array();
  for (const reference::Line& line : tried.lines) clears.push_back(position::line_name(line));
  return {{"shape", cells_json(tried.move.shape)},
          {"at", {tried.move.anchor.row, tried.move.anchor.col}},
          {"accepted", tried.accepted()},
          {"verdict", to_text(tried.verdict)},
          {"off_board", cells_json(tried.off_board)},
          {"collisions", cells_json(tried.collisions)},
          {"clears", clears},
          {"board", to_rows(tried.after)}};
}

Json inspection_json(const Inspection& inspection) {
  const position::Position& position = inspection.position;
  Json object{{"rules", position.rules.name()},
              {"rules_assumed", position.rules_assumed},
              {"board", to_rows(position.board)},
              {"notes", position.notes},
              {"tray", Json::array()}};
  for (const Inspection::Piece& piece : inspection.tray)
    object["tray"].push_back(piece_json(piece));
  if (!inspection.tray.empty()) {
    object["over"] = inspection.over();
    object["solvable"] = !inspection.solution.empty();
  }
  for (const Attempt& next : inspection.solution) object["solution"].push_back(attempt_json(next));
  if (inspection.guest) object["piece"] = piece_json(*inspection.guest);
  if (inspection.asked) object["move"] = attempt_json(*inspection.asked);
  return object;
}

ExitCode run_inspect(const Arguments& arguments) {
  position::Position position = position_argument(arguments.operands.front(), arguments);
  replace_tray(position, arguments);
  print(arguments, position_text(position));

  const Inspection inspection =
      inspect(position, chosen_piece(position.tray, arguments), chosen_anchor(arguments));
  print(arguments, answers_text(inspection, style_for(arguments)));
  if (const std::optional<std::string> file = arguments.text("--save")) {
    Case script = at_place("--save", [&] { return as_case(inspection); });
    script.note = arguments.text("--note").value_or("");
    std::error_code error;
    if (std::filesystem::equivalent(*file, arguments.operands.front(), error)) {
      throw InputError("--save: " + excerpt(*file) + " is the position itself");
    }
    write_file(*file, format_case(script));
    print(arguments, fmt::format("\nSaved as a case. To try an engine on it:\n"
                                 "  {} replay {} --engine ENGINE\n",
                                 arguments.program, shell_quote(*file)));
  }
  write_json(arguments, inspection_json(inspection));
  return ExitCode::passed;
}

}  // namespace

Command inspect_command() {
  return {
      "inspect",
      "Show a position: where its pieces fit, and why a move is rejected",
      {"FILE", "A position: a file, - for standard input, or a drawing", 1, 1},
      Flags{{"--tray", "SHAPE", "A piece of the tray, in place of the file's", true},
            {"--piece", "N|SHAPE", "The piece to ask about: its number in the tray, or a shape"},
            {"--at", "ROW,COL", "The anchor at which to try it"},
            {"--save", "FILE", "Save the questions and their answers as a case"},
            {"--note", "TEXT", "The note of the saved case"}} +
          position_flags(),
      run_inspect};
}

}  // namespace gridlaw::cli
