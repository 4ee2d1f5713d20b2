// Faults in hovering and dropping.
#include <utility>

#include "harness/model/masks.hpp"
#include "properties/mutants/mutants.hpp"
#include "properties/mutants/sound_engine.hpp"

namespace gridlaw::mutants {
namespace {

struct HoverErases : SoundEngine {
  bool hover(const Move& move) override {
    const bool legal = SoundEngine::hover(move);
    for (const Cell offset : move.shape.cells()) set(now.board, locate(move, offset), false);
    return legal;
  }
};

struct HoverLeavesGhost : SoundEngine {
  bool hover(const Move& move) override {
    const bool legal = SoundEngine::hover(move);
    if (legal) write(now.board, move);
    return legal;
  }
};

struct HoverClears : SoundEngine {
  bool hover(const Move& move) override {
    if (!SoundEngine::hover(move)) return false;
    now.board = masks::both(now.board, foresee(now.board, move));
    return true;
  }
};

struct HoverIgnoresCollisions : SoundEngine {
  bool hover(const Move& move) override {
    hovered = move;
    return fits(rules.empty_board(), move);
  }
};

/// Keeps the board that the latest hover saw.
struct Snapshot : SoundEngine {
  Board seen;

  bool hover(const Move& move) override {
    seen = now.board;
    return SoundEngine::hover(move);
  }
};

struct DropsOnStaleBoard : Snapshot {
  bool drop(Reply& reply) override {
    const Board live = hovered ? std::exchange(now.board, seen) : now.board;
    if (SoundEngine::drop(reply)) return true;
    now.board = live;
    return false;
  }
};

struct DropTrustsHover : Snapshot {
  bool drop(Reply& reply) override {
    const std::optional<Move> move = std::exchange(hovered, std::nullopt);
    if (!move || !fits(seen, *move)) return false;
    previous = now;
    take_turn(*move, reply);
    return true;
  }
};

struct DropRepeats : SoundEngine {
  bool drop(Reply& reply) override { return hovered && play(*hovered, reply); }
};

struct RejectedDropStays : SoundEngine {
  bool drop(Reply& reply) override {
    return hovered && allows(*hovered) && SoundEngine::drop(reply);
  }
};

struct RejectedHoverIgnored : SoundEngine {
  bool hover(const Move& move) override {
    return fits(now.board, move) && SoundEngine::hover(move);
  }
};

struct PlayEndsDrag : SoundEngine {
  void take_turn(const Move& move, Reply& reply) override {
    SoundEngine::take_turn(move, reply);
    hovered.reset();
  }
};

struct AskingMovesDrag : SoundEngine {
  bool can(const Move& move) override { return hovered ? hover(move) : SoundEngine::can(move); }
};

struct HoverOutlivesLoad : SoundEngine {
  void load(const Setup& setup) override {
    const std::optional<Move> kept = hovered;
    SoundEngine::load(setup);
    hovered = kept;
  }
};

constexpr Mutant dragging_mutants[] = {
    {"hover-erases",
     "behaves as if a preview were drawn on the board and then rubbed out, with whatever lay under "
     "it",
     make<HoverErases>},
    {"hover-leaves-ghost", "behaves as if a preview were written to the live board",
     make<HoverLeavesGhost>},
    {"hover-clears", "behaves as if a preview cleared its lines on the live board",
     make<HoverClears>},
    {"hover-ignores-collisions", "behaves as if a preview checked only the bounds",
     make<HoverIgnoresCollisions>},
    {"drop-on-stale-board", "behaves as if a drag kept the board from when it began",
     make<DropsOnStaleBoard>},
    {"drop-trusts-hover", "behaves as if a drop trusted the preview's verdict",
     make<DropTrustsHover>},
    {"drop-repeats", "behaves as if a drop did not end the drag", make<DropRepeats>},
    {"rejected-drop-stays", "behaves as if a rejected drop did not end the drag",
     make<RejectedDropStays>},
    {"rejected-hover-ignored",
     "behaves as if a drop played the latest legal hover instead of the latest",
     make<RejectedHoverIgnored>},
    {"play-ends-drag", "behaves as if any move ended the drag", make<PlayEndsDrag>},
    {"asking-moves-drag", "behaves as if asking about a move replaced the one being dragged",
     make<AskingMovesDrag>},
    {"hover-outlives-load", "behaves as if a new game kept the last one's drag",
     make<HoverOutlivesLoad>},
};

}  // namespace

std::span<const Mutant> dragging() { return dragging_mutants; }

}  // namespace gridlaw::mutants
