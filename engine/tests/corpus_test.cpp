#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include <gridlaw/fast.hpp>
#include <gridlaw/notation.hpp>
#include <gridlaw/presets.hpp>
#include <gridlaw/reference.hpp>

namespace gridlaw {
namespace {

nlohmann::json read_corpus(const std::string& name) {
  return nlohmann::json::parse(std::ifstream(GRIDLAW_SOURCE_DIR "/corpus/" + name));
}

std::vector<Shape> shapes_of(const nlohmann::json& drawings) {
  std::vector<Shape> shapes;
  for (const auto& drawing : drawings) shapes.push_back(parse_shape(drawing.get<std::string>()));
  return shapes;
}

TEST(Corpus, ListsThePiecesOfEveryPreset) {
  const nlohmann::json games = read_corpus("pieces.json");
  EXPECT_EQ(games.size(), presets().size());
  for (const auto& [name, drawings] : games.items()) {
    const Preset* preset = find_preset(name);
    ASSERT_NE(preset, nullptr) << name;
    EXPECT_EQ(preset->pieces, shapes_of(drawings)) << name;
  }
}

TEST(Corpus, PerftCountsHoldOnEveryPath) {
  const nlohmann::json table = read_corpus("perft.json");
  ASSERT_FALSE(table.empty());
  for (const auto& row : table) {
    SCOPED_TRACE(row.dump());
    const Rules rules = parse_rules(row.at("rules").get<std::string>());
    const Board board = parse_board(row.at("board").get<std::string>());
    const std::vector<Shape> shapes = shapes_of(row.at("pieces"));
    const auto nodes = row.at("nodes").get<std::uint64_t>();

    EXPECT_EQ(reference::perft(rules, board, shapes), nodes);
    const std::vector<fast::Piece> pieces(shapes.begin(), shapes.end());
    EXPECT_EQ(fast::perft(rules, board, pieces), nodes);
    for (const fast::Kernel kernel : fast::Kernel::supported()) {
      EXPECT_EQ(fast::perft(rules, board, shapes, kernel), nodes) << kernel.name();
    }
  }
}

}  // namespace
}  // namespace gridlaw
