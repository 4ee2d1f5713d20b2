#include "support/property.hpp"

namespace gridlaw::properties {

RC_GTEST_PROP(Previewing, ValidatingIsReadOnly, ()) {
  const Example given = *any_move();
  const auto engine = any_engine(given);

  const bool first_answer = engine->can(given.move);
  engine->preview(given.move);

  RC_ASSERT(engine->board() == given.board);
  RC_ASSERT(engine->can(given.move) == first_answer);
}

RC_GTEST_PROP(Previewing, PreviewAndCommitAgree, ()) {
  const Example given = *any_move();
  const auto engine = any_engine(given);

  const bool allowed = engine->can(given.move);
  const std::optional<Board> promised = engine->preview(given.move);

  RC_ASSERT(promised.has_value() == allowed);
  RC_ASSERT(engine->play(given.move) == allowed);
  RC_ASSERT(engine->board() == promised.value_or(given.board));
}

}  // namespace gridlaw::properties
