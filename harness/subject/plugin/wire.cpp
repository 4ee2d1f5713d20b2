#include "harness/subject/plugin/wire.hpp"

#include "harness/support/text.hpp"

namespace gridlaw::wire {
namespace {

enum Key : std::uint8_t {
  lines = 1,
  points = 2,
  nodes = 4,
  anchors = 8,
  shows = 16,
  tray = 32,
  error = 64
};

std::uint8_t keys_of(const Reply& reply) {
  return (reply.lines ? lines : 0) | (reply.points ? points : 0) | (reply.nodes ? nodes : 0) |
         (reply.anchors ? anchors : 0) | (reply.shows ? shows : 0) | (reply.tray ? tray : 0) |
         (reply.error.empty() ? 0 : error);
}

}  // namespace

void Writer::text(std::string_view text) {
  count(text.size());
  append(text.data(), text.size());
}

void Writer::rule_set(const Rules& rules) {
  plain<std::uint8_t>(rules.rows());
  plain<std::uint8_t>(rules.cols());
  plain(rules.boxes());
}

Rules Reader::rule_set() {
  const int rows = up_to(max_side);
  const int cols = up_to(max_side);
  try {
    return {rows, cols, up_to(true)};
  } catch (const std::invalid_argument&) {
    throw Garbled();
  }
}

void Writer::rules(const std::vector<Rules>& list) {
  count(list.size());
  for (const Rules& each : list) rule_set(each);
}

std::vector<Rules> Reader::rules() {
  std::vector<Rules> list;
  for (auto left = plain<std::uint32_t>(); left > 0; --left) list.push_back(rule_set());
  return list;
}

// A plug-in can neither be sent an irregular board nor draw one, so each is the board without
// cells.
void Writer::board(const RawBoard& board) {
  const Board& drawn = board.board();
  plain<std::uint8_t>(drawn.rows());
  plain<std::uint8_t>(drawn.cols());
  for (int row = 0; row < drawn.rows(); ++row) plain(drawn.row_bits(row));
}

RawBoard Reader::board() {
  const int rows = up_to(max_side);
  const int cols = up_to(max_side);
  if (rows == 0 || cols == 0) return {};
  Board drawn(rows, cols);
  for (int row = 0; row < rows; ++row) drawn.set_row_bits(row, plain<std::uint32_t>());
  return drawn;
}

void Writer::cells(const std::vector<Cell>& cells) {
  text({reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(Cell)});
}

std::vector<Cell> Reader::cells() {
  const std::string_view bytes = text();
  std::vector<Cell> list(bytes.size() / sizeof(Cell));
  if (!list.empty()) std::memcpy(list.data(), bytes.data(), list.size() * sizeof(Cell));
  return list;
}

void Writer::shapes(const std::vector<RawShape>& shapes) {
  count(shapes.size());
  for (const RawShape& shape : shapes) cells(shape.cells());
}

std::vector<RawShape> Reader::shapes() {
  std::vector<RawShape> list;
  for (auto left = plain<std::uint32_t>(); left > 0; --left)
    list.push_back(cache_.from_bytes(text()));
  return list;
}

void Writer::profile(const Profile& profile) {
  text(profile.name);
  rules(profile.rules);
  plain(profile.verbs);
  plain(profile.validates);
  plain(profile.over_after_play);
  plain(static_cast<std::uint8_t>(profile.scoring.value_or(Formula()).named()));
  count(profile.own_pieces.size());
  for (const auto& [played, pieces] : profile.own_pieces) {
    rule_set(played);
    count(pieces.size());
    for (const Shape& piece : pieces) cells(piece);
  }
}

Profile Reader::profile() {
  Profile profile{.name = printable(text()),
                  .rules = rules(),
                  .verbs = plain<Verbs>(),
                  .validates = up_to(true),
                  .over_after_play = up_to(true),
                  .scoring = up_to(Scoring::woodoku)};
  for (auto catalogues = plain<std::uint32_t>(); catalogues > 0; --catalogues) {
    std::vector<Shape>& pieces = profile.own_pieces[rule_set()];
    for (auto left = plain<std::uint32_t>(); left > 0; --left) pieces.push_back(cells());
  }
  return profile;
}

void Writer::step(const Step& step) {
  plain(step.verb);
  if (step.verb == Verb::load) {
    rule_set(step.setup->rules);
    board(step.setup->board);
  }
  if (verbs::with_shape.has(step.verb)) cells(step.shape.cells());
  if (verbs::with_anchor.has(step.verb)) plain(step.at);
  if (verbs::with_shapes.has(step.verb)) shapes(step.shapes);
}

void Reader::step(Step& step) {
  step.verb = up_to(Verb::perft);
  if (step.verb == Verb::load) step.setup = std::make_shared<Setup>(Setup{rule_set(), board()});
  if (verbs::with_shape.has(step.verb)) step.shape = cache_.from_bytes(text());
  step.at = verbs::with_anchor.has(step.verb) ? plain<RawCell>() : RawCell();
  if (verbs::with_shapes.has(step.verb)) step.shapes = shapes();
}

void Writer::reply(const Reply& reply) {
  plain(reply.answer);
  board(reply.board);
  plain(keys_of(reply));
  if (reply.lines) plain(*reply.lines);
  if (reply.points) plain(*reply.points);
  if (reply.nodes) plain(*reply.nodes);
  if (reply.anchors) cells(*reply.anchors);
  if (reply.shows) board(*reply.shows);
  if (reply.tray) shapes(*reply.tray);
  if (!reply.error.empty()) text(reply.error);
}

void Reader::reply(Reply& reply) {
  reply.answer = up_to(Answer::threw);
  reply.board = board();
  const auto has = [keys = plain<std::uint8_t>()](Key key) { return (keys & key) != 0; };
  if (has(lines)) reply.lines = plain<std::int64_t>();
  if (has(points)) reply.points = plain<std::int64_t>();
  if (has(nodes)) reply.nodes = plain<std::uint64_t>();
  if (has(anchors)) reply.anchors = cells();
  if (has(shows)) reply.shows = board();
  if (has(tray)) reply.tray = shapes();
  if (has(error)) reply.error = printable(text());
}

}  // namespace gridlaw::wire
