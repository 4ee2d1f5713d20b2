#include <cstdlib>
#include <map>
#include <string>

#include <gridlaw/fast.hpp>
#include <gridlaw/reference.hpp>

#include "property.hpp"

namespace gridlaw::properties {
namespace {

class Reference : public Engine {
 public:
  explicit Reference(const Example& example) : game_(example.rules, example.board) {}

  Board board() override { return game_.board(); }

  bool can(const Move& move) override {
    return reference::validate(game_.board(), move.shape, move.anchor) == reference::Verdict::legal;
  }

  std::optional<Board> preview(const Move& move) override { return game_.preview(move); }

  bool place(const Move& move) override {
    const std::optional<Board> placed = reference::place(game_.board(), move.shape, move.anchor);
    if (placed) game_ = Game(game_.rules(), *placed);
    return placed.has_value();
  }

  bool play(const Move& move) override { return game_.play(move).has_value(); }

 private:
  Game game_;
};

class RowMasks : public Engine {
 public:
  explicit RowMasks(const Example& example) : rules_(example.rules), board_(example.board) {}

  Board board() override { return board_; }

  bool can(const Move& move) override {
    return fast::can(board_, fast::Piece(move.shape), move.anchor);
  }

  std::optional<Board> preview(const Move& move) override {
    Board copy = board_;
    if (!fast::place(copy, fast::Piece(move.shape), move.anchor)) return std::nullopt;
    fast::clear(rules_, copy);
    return copy;
  }

  bool place(const Move& move) override {
    return fast::place(board_, fast::Piece(move.shape), move.anchor);
  }

  bool play(const Move& move) override {
    return fast::play(rules_, board_, fast::Piece(move.shape), move.anchor).has_value();
  }

 protected:
  Rules rules_;
  Board board_;
};

template <int Side>
class Bitboards : public Engine {
  using Tuned = fast::Tuned<Side>;

 public:
  static bool holds(const Example& example) {
    return example.rules == Tuned::rules() && Tuned::holds(example.move.shape);
  }

  explicit Bitboards(const Example& example) : bits_(Tuned::pack(example.board)) {}

  Board board() override { return Tuned::unpack(bits_); }

  bool can(const Move& move) override { return tuned_for(move).can(bits_, 0, move.anchor); }

  std::optional<Board> preview(const Move& move) override {
    const auto placed = tuned_for(move).place(bits_, 0, move.anchor);
    if (!placed.legal) return std::nullopt;
    return Tuned::unpack(Tuned::clear(placed.board).board);
  }

  bool place(const Move& move) override {
    return keep(tuned_for(move).place(bits_, 0, move.anchor));
  }

  bool play(const Move& move) override { return keep(tuned_for(move).play(bits_, 0, move.anchor)); }

 private:
  static Tuned tuned_for(const Move& move) { return Tuned({&move.shape, 1}); }

  bool keep(const typename Tuned::Outcome& outcome) {
    bits_ = outcome.board;
    return outcome.legal;
  }

  typename Tuned::Bits bits_;
};

// Mutants: one fault each, to show that the properties can fail.

struct WritesUntilItCollides : RowMasks {
  using RowMasks::RowMasks;

  bool play(const Move& move) override {
    const auto write = [&](Cell offset) { return place({{offset}, move.anchor}); };
    const bool written = is_well_formed(move.shape) && std::ranges::all_of(move.shape, write);
    if (written) fast::clear(rules_, board_);
    return written;
  }
};

struct FillsTheAnchor : RowMasks {
  using RowMasks::RowMasks;

  bool place(const Move& move) override {
    if (!RowMasks::place(move)) return false;
    RowMasks::place({{{0, 0}}, move.anchor});
    return true;
  }
};

struct ClearsRowsBeforeScanningColumns : RowMasks {
  using RowMasks::RowMasks;

  bool play(const Move& move) override {
    if (!place(move)) return false;
    for (int row = 0; row < board_.rows(); ++row) {
      if (board_.row_bits(row) == board_.full_row()) board_.set_row_bits(row, 0);
    }
    fast::clear(rules_, board_);
    return true;
  }
};

struct IgnoresBoxes : RowMasks {
  explicit IgnoresBoxes(const Example& example) : RowMasks(example) {
    rules_ = Rules(rules_.rows(), rules_.cols());
  }
};

struct ValidatesByPlacing : RowMasks {
  using RowMasks::RowMasks;

  bool can(const Move& move) override { return place(move); }
};

struct PreviewsWithoutClearing : RowMasks {
  using RowMasks::RowMasks;

  std::optional<Board> preview(const Move& move) override {
    return reference::place(board_, move.shape, move.anchor);
  }
};

template <class Kind>
std::unique_ptr<Engine> load(const Example& example) {
  return std::make_unique<Kind>(example);
}

using Loaders = std::map<std::string, std::unique_ptr<Engine> (*)(const Example&)>;

Loaders engines_that_hold(const Example& example) {
  Loaders engines{{"reference", load<Reference>}, {"fast: row masks", load<RowMasks>}};
  if (Bitboards<8>::holds(example)) engines["fast: bitboards"] = load<Bitboards<8>>;
  if (Bitboards<9>::holds(example)) engines["fast: bitboards"] = load<Bitboards<9>>;
  if (Bitboards<10>::holds(example)) engines["fast: bitboards"] = load<Bitboards<10>>;
  return engines;
}

Loaders mutants() {
  return {{"writes-until-it-collides", load<WritesUntilItCollides>},
          {"fills-the-anchor", load<FillsTheAnchor>},
          {"rows-before-columns", load<ClearsRowsBeforeScanningColumns>},
          {"boxes-ignored", load<IgnoresBoxes>},
          {"validates-by-placing", load<ValidatesByPlacing>},
          {"previews-without-clearing", load<PreviewsWithoutClearing>}};
}

}  // namespace

std::unique_ptr<Engine> any_engine(const Example& example) {
  if (const char* name = std::getenv("GRIDLAW_MUTANT")) {
    if (!mutants().contains(name)) RC_FAIL("GRIDLAW_MUTANT names no mutant of " __FILE__);
    return mutants().at(name)(example);
  }
  const Loaders engines = engines_that_hold(example);
  std::vector<std::string> names;
  for (const auto& [name, loader] : engines) names.push_back(name);
  return engines.at(*rc::gen::elementOf(names).as("engine"))(example);
}

}  // namespace gridlaw::properties
