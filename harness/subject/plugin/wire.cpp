#include "harness/subject/plugin/wire.hpp"

#include "harness/support/text.hpp"

namespace gridlaw::wire {
namespace {

/// But for the rules and the board of a step that starts a game.
void for_each_argument(auto& step, auto visit) {
  const VerbRow& row = row_of(step.verb);
  if (row.takes(Argument::shape)) visit(step.shape);
  if (row.takes(Argument::anchor)) visit(step.at);
  if (row.takes(Argument::shapes)) visit(step.shapes);
  if (row.takes(Argument::action)) visit(step.action);
  if (row.takes(Argument::seed)) visit(step.seed);
}

}  // namespace

void Writer::write(const std::string& text) {
  put(static_cast<std::uint32_t>(text.size()));
  append(text.data(), text.size());
}

void Reader::read(std::string& text) { text = next(take<std::uint32_t>()); }

void Writer::write(const Rules& rules) {
  put(static_cast<std::uint8_t>(rules.rows()), static_cast<std::uint8_t>(rules.cols()),
      rules.boxes());
}

void Reader::read(Rules& rules) try {
  rules = {up_to(max_side), up_to(max_side), up_to(true)};
} catch (const std::invalid_argument&) {
  throw Garbled();
}

// A plug-in can neither be sent an irregular board nor draw one, so each is the board without
// cells.
void Writer::write(const RawBoard& board) {
  const Board& cells = board.board();
  const std::optional<Board> lasting = board.lasting();
  put(static_cast<std::uint8_t>(cells.rows()), static_cast<std::uint8_t>(cells.cols()),
      lasting.has_value());
  for (int row = 0; row < cells.rows(); ++row) put(cells.row_bits(row));
  for (int row = 0; lasting && row < cells.rows(); ++row) put(lasting->row_bits(row));
}

void Reader::read(RawBoard& board) {
  const int rows = up_to(max_side);
  const int cols = up_to(max_side);
  const bool has_lasting = up_to(true);
  const auto cells = [&] {
    Board drawn(rows, cols);
    for (int row = 0; row < rows; ++row) drawn.set_row_bits(row, take<std::uint32_t>());
    return drawn;
  };
  if (rows == 0 || cols == 0) return;
  board = cells();
  if (has_lasting) board = board.with_lasting(cells());
}

void Writer::write(const RawShape& shape) {
  put(static_cast<std::uint32_t>(shape.cells().size()));
  append(shape.cells().data(), shape.cells().size() * sizeof(Cell));
}

void Reader::read(RawShape& shape) {
  shape = cache_.from_bytes(next(take<std::uint32_t>() * sizeof(Cell)));
}

void Writer::write(const Step& step) {
  put(step.verb);
  if (step.setup) put(step.setup->rules, step.setup->board);
  for_each_argument(step, [this](const auto& value) { put(value); });
}

void Reader::read(Step& step) {
  step.verb = up_to(static_cast<Verb>(verb_rows.size() - 1));
  step.at = {};
  step.setup = verbs::opening.has(step.verb)
                   ? std::make_shared<Setup>(Setup{take<Rules>(), take<RawBoard>()})
                   : nullptr;
  for_each_argument(step, [this](auto& value) { get(value); });
}

// A bit for each key says whether the reply has it.
void Writer::write(const Reply& reply) {
  std::uint16_t keys = 0;
  int bit = 0;
  for_each_key([&](const char* /*name*/, auto key, Verbs /*of*/) {
    keys |= (reply.*key ? 1U : 0U) << bit++;
  });
  const bool has_words = !reply.error.empty() || reply.remarks;
  put(reply.answer, reply.board, keys, has_words);
  for_each_key([&](const char* /*name*/, auto key, Verbs /*of*/) {
    if (reply.*key) put(*(reply.*key));
  });
  if (has_words) put(reply.error, reply.remarks ? reply.remarks->broken : "");
}

void Reader::read(Reply& reply) {
  reply.answer = up_to(Answer::threw);
  get(reply.board);
  unsigned keys = take<std::uint16_t>();
  const bool has_words = up_to(true);
  for_each_key([&](const char* /*name*/, auto key, Verbs /*of*/) {
    if ((keys & 1U) != 0) get((reply.*key).emplace());
    keys >>= 1U;
  });
  if (!has_words) return;
  reply.error = one_line(take<std::string>());
  const std::string broken = one_line(take<std::string>());
  if (!broken.empty()) reply.remarks = std::make_shared<Remarks>(Remarks{broken});
}

}  // namespace gridlaw::wire
