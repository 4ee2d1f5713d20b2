#include "position/reader.hpp"

#include <filesystem>
#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gridlaw/notation.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::position {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// The board and then each piece, in the command line's notation; or the refusal.
std::string read(std::string_view text, const Options& options = {}) {
  try {
    const Position position = read_position(text, options);
    std::string result = to_text(position.board);
    for (const Shape& piece : position.tray) {
      const int rows = std::ranges::max(piece, {}, &Cell::row).row + 1;
      Board drawing(rows, std::ranges::max(piece, {}, &Cell::col).col + 1);
      for (const Cell cell : piece) drawing.set(cell.row, cell.col);
      result += " " + to_text(drawing);
    }
    return result;
  } catch (const InputError& error) {
    return "refused: "s + error.what();
  }
}

std::string shape(std::string_view text, const Options& options = {}) {
  try {
    std::string result;
    for (const Cell cell : read_shape(text, options)) {
      result += fmt::format("{}{},{}", result.empty() ? "" : ";", cell.row, cell.col);
    }
    return result;
  } catch (const InputError& error) {
    return "refused: "s + error.what();
  }
}

auto refused(const auto&... parts) {
  return AllOf(testing::StartsWith("refused: "), HasSubstr(parts)...);
}

std::string repeat(std::string_view text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

/// One way to write a board. In `row`, {0} is the cells, {1} counts from 0 and {2} from 1.
struct Form {
  std::string empty = ".";
  std::vector<std::string> occupied = {"#"};
  std::string between;
  std::string row = "{0}\n";
  std::string before;
  std::string after;
  char first_column_label = 0;
};

std::string write(const Board& board, const Form& form) {
  std::string text = form.before;
  if (form.first_column_label != 0) {
    text += "   ";
    for (int col = 0; col < board.cols(); ++col) {
      text += static_cast<char>(form.first_column_label + col) + form.between;
    }
    text += "\n";
  }
  for (int row = 0; row < board.rows(); ++row) {
    std::vector<std::string> cells;
    for (int col = 0; col < board.cols(); ++col) {
      const std::string& colour = form.occupied[(row * 5 + col / 2) % form.occupied.size()];
      cells.push_back(board.occupied(row, col) ? colour : form.empty);
    }
    text += fmt::format(fmt::runtime(form.row), fmt::join(cells, form.between), row, row + 1);
  }
  return text + form.after;
}

/// Square boards, with the empty and full rows that pass so easily for frames and titles.
std::vector<Board> sample_boards() {
  std::mt19937 random(7);
  std::vector<Board> boards;
  for (int i = 0; i < 24; ++i) {
    const int side = 8 + i % 3;
    Board& board = boards.emplace_back(side, side);
    for (int row = 0; row < side; ++row) {
      const auto kind = random() % 6;
      board.set_row_bits(row, kind == 0 ? 0 : kind == 1 ? ~0U : random());
    }
    board.set_row_bits(4, 0b10110);
  }
  return boards;
}

void expect_all_read_back(const std::vector<Form>& forms) {
  for (const Form& form : forms) {
    for (const Board& board : sample_boards()) {
      const std::string text = write(board, form);
      const std::string result = read(text);
      EXPECT_EQ(result, to_text(board)) << text;
      if (result != to_text(board)) break;
    }
  }
}

TEST(Reader, ReadsEverySampleFileAsThePlainOne) {
  const std::filesystem::path folder = GRIDLAW_SOURCE_DIR "/corpus/boards";
  std::string plain = read_file(folder / "plain.txt");
  std::ranges::replace(plain, '\n', '/');
  plain.pop_back();
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    EXPECT_EQ(read(read_file(file)), plain) << file;
  }
}

TEST(Reader, TakesEveryCommonMarkWithEverySeparator) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> marks{
      {".", {"#"}}, {"-", {"x", "X"}},      {"_", {"@"}},           {".", {"O"}},
      {"0", {"1"}}, {"0", {"3", "7", "2"}}, {".", {"R", "G", "B"}}, {"·", {"█"}},
      {"□", {"■"}}, {"⬜", {"⬛️"}},         {"⬛", {"🟥", "🟦"}},   {"-", {"+"}}};
  for (const auto& [empty, occupied] : marks) {
    for (const char* between : {"", " ", "\t", ",", "; ", " | "}) {
      expect_all_read_back({{empty, occupied, between}});
    }
  }
}

TEST(Reader, TakesWordsAndNumbersAsCells) {
  expect_all_read_back({{"FALSE", {"TRUE"}, "\t"},
                        {"F", {"T"}, " "},
                        {"None", {"Red", "teal", "gold"}, " "},
                        {"0", {"12", "10", "3"}, ","},
                        {"0.0", {"1.0"}, " "},
                        {"\"0\"", {"\"1\""}, ",", "{0},\r\n"},
                        {"", {"x"}, ","},
                        {"", {"1"}, "\t"},
                        {" ", {"#"}},
                        {"[ ]", {"[x]"}}});
}

TEST(Reader, TakesListsFromSourceCode) {
  expect_all_read_back({
      {"0", {"1"}, ", ", "  [{0}], // row {1}\n", "const board = [\n", "];\n"},
      {"0", {"4"}, ",", "{{{0}}},", "int[][] grid = new int[][] {", "};"},
      {"0.", {"1."}, " ", " [{0}]\n", "array([", "], dtype=float32)"},
      {"None", {"'teal'", "'#ff8800'"}, ", ", "({0}),  # a row\n", "BOARD = (\n", ")\n"},
      {"false", {"true"}, ", ", "vec![{0}],\n", "let board = vec![", "];"},
      {"0", {"1"}, ", ", "intArrayOf({0}),\n", "val board = arrayOf(\n", ")"},
      {"\"\"", {"\"\\u25a0\""}, ",", "[{0}],", R"({"score": 5, "Grid": [)", "]}"},
      {".", {"#"}, "", "\"{0}\",\n", "[", "]"},
      {".", {"#"}, "", "\"{0}\",\n"},
      {"0", {"1"}, ", ", "[{0}]\n"},
      {".", {"#"}, "", "    {0}\n", "board = \"\"\"\n", "\"\"\"\n"},
  });
}

TEST(Reader, SkipsLabelsFramesAndTitles) {
  expect_all_read_back({
      {.between = " ", .row = "{1}  {0}\n", .first_column_label = 'A'},
      {.empty = "0", .occupied = {"1"}, .between = " ", .row = "{2:2} | {0} | {2}\n"},
      {.empty = "0", .occupied = {"1"}, .row = "{1}: {0}\n"},
      {.empty = "0", .occupied = {"5", "2"}, .between = ",", .row = "{1},{0}\n"},
      {.empty = "", .occupied = {"x"}, .between = ",", .row = "{2},{0}\n"},
      {.empty = "0", .occupied = {"1"}, .between = ",", .first_column_label = 'a'},
      {.row = "row {1}: {0}\n"},
      {"-", {"x"}, "", "|{0}|\n", "+--------+\n", "----------\n"},
      {" ", {"#"}, " ", "│ {0} │\n", "┌─────┐\n", "└─────┘\n"},
      {.before = "Position\n--------\n", .after = "\nScore: 120\n"},
      {"-", {"x"}, "", "\t{0}  \r\n", "\xEF\xBB\xBFLevel 3 (hard), 2031-01-02\r\n\r\n"},
      {"0", {"1"}, " ", "{0}\n", "8 8\n"},
      {"0", {"1"}, ",", ",{0},,\n", "My board,,,\n,,,\n", ",,,\n"},
      {.row = "{0}\n\n", .before = "# from a bug report\n```\n", .after = "```\n"},
      {.row = "{0}  <- look here\n"},
      {"0", {"1"}, "", "{0}\n", "position\n"},
      {.row = "> {0}\n"},
      {.between = " ", .row = " * {0}\n"},
      {"0", {"1"}, ", ", "  - [{0}]\n", "board:\n"},
  });
  EXPECT_EQ(read("*****/*#..*/*...*/*..#*/*****"), "#../.../..#");
  EXPECT_EQ(read("#####/##..#/#...#/#...#/#####"), "#####/##..#/#...#/#...#/#####");
  EXPECT_EQ(read("####/#..#/#..#/####"), "####/#..#/#..#/####");
  EXPECT_EQ(read("####/#..#/#..#/####", {.rules = Rules(2, 2)}), "../..");
}

TEST(Reader, TakesOneLine) {
  expect_all_read_back({{.row = "{0}"},
                        {.empty = "0", .occupied = {"1", "6"}, .row = "{0}"},
                        {"0", {"1"}, ",", "{0},", "[", "]"},
                        {"0", {"1"}, " ", "{0}; ", "[", "]"},
                        {.row = "{0}\\n", .before = "\"", .after = "\""}});
  EXPECT_EQ(read("#../.x./..."), "#../.#./...");
  EXPECT_EQ(read("100/010"), "#../.#.");
  EXPECT_EQ(read("#"), "#");
  EXPECT_EQ(read("0, 0.0, 1e+00, 0e+00"), "../#.");
  EXPECT_EQ(read("#..#"), "#./.#");
  EXPECT_EQ(read("#..#", {.rules = Rules(1, 4)}), "#..#");
  EXPECT_EQ(read("#....#", {.rules = Rules(3, 2)}), "#./../.#");
  EXPECT_THAT(read(repeat(".", 63)), refused("63 cells", "--rules"));
}

TEST(Reader, TakesBoxesSetApart) {
  const std::string band = "#.. .#. ..#\n... ... ...\n### ... #.#\n";
  const std::string ruled = "x - - | - x - | - - x\n- - - | - - - | - - -\nx x x | - - - | x - x\n";
  const std::string rule = "------+-------+------\n";
  const std::string rows = "#...#...#/........./###...#.#";
  const std::string expected = rows + "/" + rows + "/" + rows;
  EXPECT_EQ(read(band + "\n" + band + "\n" + band), expected);
  EXPECT_EQ(read(ruled + rule + ruled + rule + ruled), expected);
  EXPECT_THAT(read(band + "\n" + band), refused("--rules"));
}

TEST(Reader, TakesOtherEncodings) {
  EXPECT_EQ(read("\xFF\xFE\xA0\x25\xA1\x25\r\0\n\0\xA1\x25\xA1\x25"s), "#./..");
  EXPECT_EQ(read("\xFE\xFF\0.\xD8\x3D\xDF\xE5\0\n\0.\0."s), ".#/..");
  EXPECT_EQ(read("#\0.\0\n\0.\0.\0"s), "#./..");
  EXPECT_EQ(read("#\xB7\r\xB7\xB7\r"), "#./..");
  EXPECT_EQ(read("０　１\n１\u00A0１"), ".#/##");
  EXPECT_EQ(read("#\0\0\0.\0\0\0/\0\0\0.\0\0\0.\0\0\0"s), "#./..");
  EXPECT_EQ(read("\xD7\xA0\x96\n\x96\xA0\x96"), "#./..");
  EXPECT_THAT(read("\xFF\xFE#\0\x3D\xD8#\0"s), refused("UTF-16"));
  EXPECT_THAT(read("##\n\x1B[31m##"), refused("line 2", "terminal colours"));
}

TEST(Reader, LetsAStrayByteSpoilOnlyItself) {
  const Position position = read_position("Au café \xFF\n■□□\n□□□\n□□□\n");
  EXPECT_EQ(to_text(position.board), "#../.../...");
  EXPECT_THAT(position.notes, Contains(HasSubstr("Au café")));
}

TEST(Reader, TakesTheNameOfTheGameForATitle) {
  expect_all_read_back({{.before = "1010\n"},
                        {.between = " ", .before = "# 1010!\n\n"},
                        {.before = "10x10\n"},
                        {" ", {"#"}, "", "{0}\n", "1010\n"},
                        {"0", {"1"}, "", "{0}\n", "1010\n"},
                        {"0", {"1"}, ",", "{0}\n", "1010,,,\n"}});
  EXPECT_EQ(read("1010\n0000\n0000\n0001"), "#.#./..../..../...#");
  EXPECT_THAT(read("1010\n" + repeat("00000\n", 4)), refused("row 0", "4 cells"));
}

TEST(Reader, SaysWhatItSkippedAndAssumed) {
  const Position position = read_position("Level 4\n0 7 0\n0 0 0\n");
  EXPECT_TRUE(position.rules_assumed);
  EXPECT_EQ(position.rules, Rules(2, 3));
  EXPECT_THAT(position.notes,
              ElementsAre("skipped line 1: 'Level 4'", "read '0' as empty and '7' as occupied"));

  const Position named = read_position(R"({"rules": "3x3-boxes", "board": "#........", "try": 1})");
  EXPECT_FALSE(named.rules_assumed);
  EXPECT_EQ(named.rules, Rules(3, 3, true));
  EXPECT_THAT(named.notes, Contains("skipped the keys 'try'"));
  EXPECT_THAT(read("../..", {.rules = Rules(8, 8)}), refused("2x2", "8x8"));
}

TEST(Reader, TakesPiecesBelowTheBoard) {
  const std::string board = "#...\n....\n....\n..##\n";
  const std::string expected = "#.../..../..../..## ##/#. ### .#/#.";
  EXPECT_EQ(read(board + "\n##\n#.\n\n###\n\n.#\n#.\n"), expected);
  EXPECT_EQ(read(board + "Pieces:\n##  ###   #\n#        #\n"), expected);
  EXPECT_EQ(read(board + "\n1    2    3\nxx   xxx  .x\nx.        x.\n"), expected);
  EXPECT_EQ(read(board + "Piece 1\n##\n#\nPiece 2\n###\nPiece 3\n #\n#"), expected);
  EXPECT_EQ(read(board + "Tray: ##/#. ### .#/#.\n"), expected);
  EXPECT_EQ(read(board + "tray = [[[1,1],[1,0]], [[1,1,1]], [[0,1],[1,0]]]\n"), expected);
  EXPECT_EQ(read("x . . .\n. . . .\n. . . .\n. . x x\n\nx x   x x x     x\nx             x"),
            expected);
  EXPECT_EQ(read("1,0,0,0\n0,0,0,0\n0,0,0,0\n0,0,1,1\n,,,\n1,1,,\n1,0,,\n\n1,1,1\n\n0,1\n1,0"),
            expected);
  EXPECT_EQ(read(R"({"tray": ["##/#.", null, {"shape": ["###"]}, [{"row": 0, "col": 1},
                     {"row": 1, "col": 0}]], "board": ["#...", "....", "....", "..##"]})"),
            expected);
  EXPECT_THAT(read(board + "\n# # # #"), refused("line 6", "more pieces"));
  EXPECT_THAT(read(board + "\n..\n.."), refused("line 6", "no occupied cell"));
}

TEST(Reader, NamesTheRaggedRow) {
  EXPECT_THAT(read("Title\n...\n..\n..."), refused("row 1 (line 3) has 2 cells, but row 0 has 3"));
  EXPECT_THAT(read("..../.../..."), refused("row 0", "has 4 cells"));
  EXPECT_THAT(read("--x-\n---\n-x--\n----"), refused("row 1"));
  EXPECT_THAT(read("..//.."), refused("row 1", "0 cells"));
  EXPECT_THAT(read("[[0,1],\n[0]]"), refused("row 1 (line 2)"));
  EXPECT_THAT(read("0,1,0\n0,,1\n1,1,0"), refused("row 1"));
}

TEST(Reader, LosesNoRowSilently) {
  const std::string half = repeat("..#..#..\n", 4);
  EXPECT_THAT(read(half + "oops a word\n" + half), refused("line 5", "middle of the board"));
  EXPECT_THAT(read(half + half + "\n" + half + half), refused("second board", "line 10"));
  EXPECT_THAT(read("..#q.#..\n" + half), refused("row 0", "'q'"));
}

TEST(Reader, AsksWhichMarkIsEmpty) {
  for (const char* text : {"xo/ox", "12/21", "ab/ba", "⬛⬛/⬛⬛", "[[-1,0],[0,2]]", "#./-#",
                           "[[null,0],[1,0]]", ".x/o."}) {
    EXPECT_THAT(read(text), refused("--empty")) << text;
  }
  EXPECT_EQ(read("xo/ox", {.empty = {"O"}}), "#./.#");
  EXPECT_EQ(read("xo/ox", {.empty = {"x"}}), ".#/#.");
  EXPECT_EQ(read("[[-1,0],[0,2]]", {.empty = {"-1"}}), ".#/##");
  EXPECT_EQ(read("#./-#", {.empty = {".", "-"}}), "#./.#");
  EXPECT_EQ(read("xo\nox\n\nxx\nox", {.empty = {"o"}}), "#./.# ##/.#");
}

TEST(Reader, AsksWhetherBlanksAreCells) {
  EXPECT_THAT(read("# #\n #\n###"), refused("row 1", "--blank-cells"));
  EXPECT_THAT(read("###\n#\n###"), refused("row 1", "--blank-cells"));
  EXPECT_EQ(read("# #\n #\n\n###\n", {.blank_cells = true}), "#.#/.#./.../###");
  EXPECT_EQ(read("\n #\n#\n\n##", {.rules = Rules(3, 3), .blank_cells = true}), ".../.#./#.. ##");
}

TEST(Reader, AsksWhetherCellsAreTwoCharactersWide) {
  const std::string text = repeat("██··········\n", 6);
  EXPECT_THAT(read(text), refused("--rules 6x6"));
  EXPECT_EQ(read(text, {.rules = Rules(6, 6)}), repeat("#...../", 5) + "#.....");
}

TEST(Reader, AsksForTheOrderOfBits) {
  for (const char* text : {"0x0000000000000103", "259", "[0b011, 0b100, 0]", "[3, 4, 0]"}) {
    EXPECT_THAT(read(text), refused("--bit-order")) << text;
  }
  const Options lsb{.rules = Rules(3, 3), .bit_order = BitOrder::lsb};
  const Options msb{.rules = Rules(3, 3), .bit_order = BitOrder::msb};
  for (const char* text : {"0x023", "35n", "0b100011", "000100011", "[3, 4, 0]", "3\n4\n0"}) {
    EXPECT_EQ(read(text, lsb), "##./..#/...") << text;
  }
  EXPECT_EQ(read("0x023", msb), ".../#../.##");
  EXPECT_EQ(read("[3, 4, 0]", msb), ".##/#../...");
  EXPECT_EQ(read("0x8000_0000_0000_0001ULL", {.bit_order = BitOrder::lsb}),
            "#......./" + repeat("......../", 6) + ".......#");
  EXPECT_EQ(read("633825300114114700748351602688", {Rules(10, 10), BitOrder::msb}),  // 2^99
            "#........." + repeat("/..........", 9));
  EXPECT_THAT(read("512", lsb), refused("9 bits"));
  EXPECT_THAT(read("35", {.bit_order = BitOrder::lsb}), refused("--rules"));
}

TEST(Reader, RefusesWhatIsPastTheLimits) {
  const std::string row = repeat(".", 32) + "\n";
  EXPECT_EQ(read_position(repeat(row, 32)).board, Board(32, 32));
  EXPECT_EQ(read_position("[" + repeat("null,\n", 1024) + "]").board, Board(32, 32));
  for (const std::string& text :
       {repeat(row, 33), repeat("." + row, 32), repeat(row, 5000), repeat(".", 33 * 33),
        repeat(".", 100'000), repeat("./", 40) + ".", "[" + repeat("0,", 200'000) + "]"}) {
    EXPECT_THAT(read(text), refused("32x32")) << text.substr(0, 80);
  }
  EXPECT_THAT(read(repeat(repeat("ab ", 5000) + "\n", 100)), refused("too much text"));
  EXPECT_THAT(read(std::string((16 << 20) + 1, '\n')), refused("16 MiB"));
  EXPECT_THAT(read(repeat("[", 100'000)), refused("nested", "32"));
  EXPECT_THAT(shape("[" + repeat("[0,0],", 1025) + "]", {.offsets = Offsets::x_y}),
              refused("1,024"));
}

TEST(Reader, RefusesWhatIsNoBoard) {
  for (const char* text : {"", " \n\n", "[]", "[[]]", "Hello there, world", "{}"}) {
    EXPECT_THAT(read(text), refused("there")) << text;
  }
  EXPECT_THAT(read("[[0,1],\n[1,0]"), refused("line 1", "never closed"));
  EXPECT_THAT(read(R"({"bord": [[0]]})"), refused("'bord'"));
  EXPECT_THAT(read(R"({"board": [[0]], "board": [[1]]})"), refused("repeats"));
  EXPECT_THAT(read(R"([[{"filled": true}]])"), refused("row 0, column 0"));
}

TEST(ShapeReader, TakesDrawingsMatricesAndOffsets) {
  for (const char* text : {"###/#..", "XXX/X--", "111/100", "###\n#  \n", "[[2,2,2],[2,0,0]]",
                           "[\"###\", \"#..\"]", "0,0;0,1;0,2;1,0", "1,1,1;1,0,0", "LLL/L.."}) {
    EXPECT_EQ(shape(text), "0,0;0,1;0,2;1,0") << text;
  }
  EXPECT_EQ(shape("../.#"), "1,1");
  EXPECT_EQ(shape("####"), "0,0;0,1;0,2;0,3");
  EXPECT_EQ(shape("0,0;-1,5"), "0,0;-1,5");
  EXPECT_EQ(shape("[[1,1],[1,1]]"), "0,0;0,1;1,0;1,1");
  EXPECT_EQ(shape("#./##", {.empty = {"o"}}), "0,0;1,0;1,1");
}

TEST(ShapeReader, AsksWhatPairsMean) {
  for (const char* text : {"[[0,1],[1,1]]", "(0,0), (0,1)", "[{x: 0, y: 1}]", "1,1"}) {
    EXPECT_THAT(shape(text), refused("--offsets")) << text;
  }
  EXPECT_EQ(shape("[[0,1],[1,1]]", {.offsets = Offsets::row_col}), "0,1;1,1");
  EXPECT_EQ(shape("[[0,1],[1,1]]", {.offsets = Offsets::x_y}), "1,0;1,1");
  EXPECT_EQ(shape("[[0,1],[1,1]]", {.offsets = Offsets::matrix}), "0,1;1,0;1,1");
  EXPECT_EQ(shape("[{y: 1, x: 0}]", {.offsets = Offsets::x_y}), "1,0");
  EXPECT_EQ(shape("[{y: 1, x: 0}]", {.offsets = Offsets::row_col}), "0,1");
}

TEST(ShapeReader, NeverMakesAMalformedShapeValid) {
  EXPECT_THAT(shape("0,0;0,1;0,0"), refused("repeated"));
  EXPECT_THAT(shape("0,0;0,1.5"), refused("'1.5'"));
  EXPECT_THAT(shape("0,0;0,4294967296"), refused("32-bit"));
  EXPECT_THAT(shape("0,0;1"), refused("row 1"));
  EXPECT_THAT(shape("##/#"), refused("row 1", "--blank-cells"));
  EXPECT_EQ(shape("##/#", {.blank_cells = true}), "0,0;0,1;1,0");
  EXPECT_THAT(shape("# #"), refused("--blank-cells"));
  EXPECT_THAT(shape("../.."), refused("no occupied cell"));
  EXPECT_THAT(shape(""), refused("empty"));
  EXPECT_THAT(shape("T"), refused("'t'"));
}

}  // namespace
}  // namespace gridlaw::position
