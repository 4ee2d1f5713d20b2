#include "cli/tools/perft/counting.hpp"

#include <fmt/format.h>

#include <gridlaw/notation.hpp>

#include "cli/engines.hpp"
#include "cli/output.hpp"
#include "cli/tools/position_flags.hpp"
#include "cli/tools/tools.hpp"
#include "harness/case/case_json.hpp"
#include "harness/report/scene.hpp"
#include "harness/triage/archive.hpp"
#include "position/view.hpp"

namespace gridlaw::cli {
namespace {

using position::Position;

/// The position, with the shapes to place as its tray.
Position question(const Arguments& arguments) {
  Position position;
  if (const std::optional<std::string> board = arguments.text("--board")) {
    position = position_argument(*board, arguments);
  } else if (const std::optional<std::string> name = arguments.text("--rules")) {
    position.rules = at_place("--rules", [&] { return parse_rules(*name); });
    position.board = Board(position.rules.rows(), position.rules.cols());
  } else {
    throw InputError("give --board, or --rules for an empty board");
  }
  if (!arguments.operands.empty()) position.tray.clear();
  for (const std::string& shape : arguments.operands) {
    position.tray.push_back(at_place(fmt::format("shape {}", position.tray.size() + 1),
                                     [&] { return shape_argument(shape, arguments); }));
  }
  if (position.tray.empty()) throw InputError("give a SHAPE to place, such as '##/#.'");
  return position;
}

/// A line for each anchor that either has, with the right count beside a wrong one.
std::string counts_text(const PerftCounts& got, const PerftCounts& right, const Style& style) {
  std::map<Cell, std::uint64_t> all = got.by_anchor;
  for (const auto& [anchor, nodes] : right.by_anchor) all.emplace(anchor, 0);
  std::string text;
  for (const auto& [anchor, nodes] : all) {
    text += fmt::format("{},{}: {}", anchor.row, anchor.col, nodes);
    if (!right.by_anchor.contains(anchor)) {
      text += style.bad("  not a legal anchor");
    } else if (const auto wanted = right.by_anchor.at(anchor); !got.by_anchor.contains(anchor)) {
      text += style.bad(fmt::format("  omitted, expected {}", wanted));
    } else if (wanted != nodes) {
      text += style.bad(fmt::format("  expected {}", wanted));
    }
    text += "\n";
  }
  return text;
}

Json counts_json(const PerftCounts& counts) {
  Json anchors = Json::array();
  for (const auto& [anchor, nodes] : counts.by_anchor) {
    anchors.push_back({{"at", {anchor.row, anchor.col}}, {"nodes", nodes}});
  }
  return {{"nodes", counts.total}, {"anchors", anchors}};
}

std::string divergence_text(const Divergence& divergence, const std::string& replay,
                            const Style& style) {
  std::vector<std::string> moves(divergence.path.size());
  std::ranges::transform(divergence.path, moves.begin(), [](const Move& move) {
    return drawn(RawShape(move.shape)) + " at " + to_text(RawCell(move.anchor));
  });
  const std::string where = moves.empty() ? "on the first board" : "after " + join(moves, ", ");
  return "\n" + style.bad("The engine first differs " + where + ":") + "\n\n" +
         evidence_text(divergence.finding, style) +
         (replay.empty() ? "" : "\nReplay it:\n  " + style.accent(printable(replay)) + "\n");
}

Json divergence_json(const Divergence& divergence, const std::string& replay) {
  const Finding& finding = divergence.finding;
  Json path = Json::array();
  for (const Move& move : divergence.path) path.push_back({move.anchor.row, move.anchor.col});
  Json object{{"path", path},
              {"severity", to_text(finding.severity)},
              {"case", to_json(finding.script)},
              {"expected", to_json(finding.expected)},
              {"got", to_json(finding.got)}};
  if (!finding.file.empty()) object.update({{"file", finding.file}, {"replay", replay}});
  return object;
}

ExitCode count_on_engine(const NamedEngine& engine, const Position& position, Json document,
                         const Arguments& arguments) {
  auto [counts, divergence] =
      perft_on(*engine.make(), position.rules, position.board, position.tray);
  const PerftCounts right = perft_by_anchor(position.rules, position.board, position.tray);
  const Style style = style_for(arguments);
  document["engine"] = engine.name;
  document["expected"] = counts_json(right);
  if (counts) {
    document.update(counts_json(*counts));
    print(arguments, counts_text(*counts, right, style));
  }
  if (divergence) {
    Finding& finding = divergence->finding;
    Archive archive(arguments.text("--out").value_or("gridlaw-findings"));
    finding.file = archive.save(finding.script, "perft");
    Report report;
    label(report, engine, arguments);
    const std::string replay = report.replay_command(finding, finding);
    document["divergence"] = divergence_json(*divergence, replay);
    print(arguments, divergence_text(*divergence, replay, style));
    for (const std::string& trouble : archive.troubles()) print(arguments, trouble + "\n");
    print(arguments, fmt::format("\nThe right total is {}. The engine{}\n", right.total,
                                 counts ? "'s:" : " died before it had one."));
  }
  if (counts) print(arguments, fmt::format("{}\n", counts->total));
  write_json(arguments, document);
  return divergence ? ExitCode::findings : ExitCode::passed;
}

ExitCode run_perft(const Arguments& arguments) {
  const Position position = question(arguments);
  // Standard output is for the counts, which scripts read.
  if (position.rules_assumed || !position.notes.empty()) {
    print_error(position::position_text(position));
  }
  Json document{{"rules", position.rules.name()},
                {"rules_assumed", position.rules_assumed},
                {"board", to_rows(position.board)}};
  if (const std::optional<std::string> name = arguments.text("--engine")) {
    return count_on_engine(name_engine(*name, arguments), position, document, arguments);
  }
  const PerftCounts counts = perft_by_anchor(position.rules, position.board, position.tray);
  print(arguments, fmt::format("{}{}\n", counts_text(counts, counts, {}), counts.total));
  document.update(counts_json(counts));
  write_json(arguments, document);
  return ExitCode::passed;
}

}  // namespace

Command perft_command() {
  return {
      "perft",
      "Count the ways to place shapes in order, and find where an engine miscounts",
      {"SHAPE", "Drawn with / between rows (default: the board's tray)", 0, Operands::many},
      Flags{{"--board", "BOARD", "A drawing or a file (default: the empty board of --rules)"},
            {"--engine", "ENGINE", "Count on this engine, and descend from a wrong count"},
            {"--out", "DIR", "Where the move that differs is saved (default: gridlaw-findings)"}} +
          position_flags() + engine_flags(),
      run_perft};
}

}  // namespace gridlaw::cli
