
// Follows the example's laws_test.cpp: its engine again, with faults.

struct NeverOver : boxes::Adapter {
  bool over() const { return false; }
};

struct Crashing : boxes::Adapter {
  bool undo() { std::abort(); }
};

struct Transposed : boxes::Adapter {
  auto board() const { return gridlaw::plugin::transpose(Adapter::board()); }
};

const bool never_over = gridlaw::laws::add_tests(
    "NeverOver", GRIDLAW_ENTRY(NeverOver, .rules = "9x9-boxes"), {.cases = 300});
const bool crashing = gridlaw::laws::add_tests(
    "Crashing", GRIDLAW_ENTRY(Crashing, .rules = "9x9-boxes"), {.cases = 100});
GRIDLAW_TEST_LAWS(Transposed, Transposed, .rules = "9x9-boxes")

struct Asserting : boxes::Adapter {
  bool undo() {
    ADD_FAILURE() << "the adapter's own check";
    return Adapter::undo();
  }
};

GRIDLAW_TEST_LAWS(Asserting, Asserting, .rules = "9x9-boxes")
